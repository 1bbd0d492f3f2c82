// An agent too large for the grid's cells searches as far as it must, and settles each pair for both sides.
import {
  ASLEEP,
  Column,
  FIXED,
  JOSTLED,
  OVERLAPPING,
  PARKED,
  RULE_BLOCK,
  RULE_IGNORE,
  Sorted,
  Word,
} from '../../generated/layout';
import { float, four, int, lesser, round, setFloat, setInt, TO_QUANTA, TO_UNITS, word } from '../memory';
import {
  clearanceFactor,
  distanceWorthAvoiding,
  HORIZON,
  looksAround,
  MAX_SHARE,
  REACTION,
  SIDE_BIAS,
} from './avoidance';
import { contactRadius } from './bodies';
import { blockedShare, bufferX, bufferY, SLOP } from './contacts';
import { cellSize, cellStart } from './grid';
import { all, below, both, dot, isBefore, quantaBetween } from './lanes';
import { ruleBetween } from './marks';

/** In place of a contact pass's number. */
const AVOIDANCE_PASS = -1;

export function avoidGiants(): void {
  separateGiants(AVOIDANCE_PASS);
}

/** Runs after `separate` of the same pass, and adds to what that wrote. */
export function separateGiants(pass: i32): void {
  for (let s = 0, count = word(Word.sortedCount); s < count; s += 4) {
    const radii = four(Sorted.radius, s);
    let lanes = i32x4.bitmask(both(f32x4.ne(radii, radii), isBefore(s, count)));
    for (; lanes != 0; lanes &= lanes - 1) meetSmallerAgents(s + ctz(lanes), pass);
  }
}

function meetSmallerAgents(giant: i32, pass: i32): void {
  const radius = float(Column.radius, int(Sorted.agent, giant));
  const range = radius * 2 * TO_QUANTA + (pass == AVOIDANCE_PASS ? cellSize() : 0);
  const reach = <i32>(range / cellSize()) + 1;
  const width = word(Word.gridCols);
  const row = int(Sorted.cell, giant) / width;
  const col = int(Sorted.cell, giant) - row * width;
  const xs = bufferX(max(pass, 0));
  const ys = bufferY(max(pass, 0));
  const x = i32x4.splat(int(xs, giant));
  const y = i32x4.splat(int(ys, giant));
  for (let r = max(row - reach, 0), last = min(row + reach, word(Word.gridRows) - 1); r <= last; r++) {
    const end = cellStart(r * width + min(col + reach + 1, width));
    for (let j = cellStart(r * width + max(col - reach, 0)); j < end; j += 4) {
      const dx = quantaBetween(x, four(xs, j));
      const dy = quantaBetween(y, four(ys, j));
      const near = both(below(dot(dx, dy, dx, dy), all(range * range)), isBefore(j, end));
      for (let lanes = i32x4.bitmask(near); lanes != 0; lanes &= lanes - 1) {
        const other = j + ctz(lanes);
        const otherRadius = float(Column.radius, int(Sorted.agent, other));
        if (otherRadius > radius || (otherRadius == radius && other <= giant)) continue;
        const towardX = <f32>(int(xs, other) - int(xs, giant));
        const towardY = <f32>(int(ys, other) - int(ys, giant));
        if (pass == AVOIDANCE_PASS) {
          sidestep(giant, other, towardX, towardY);
          sidestep(other, giant, -towardX, -towardY);
        } else {
          pushApart(giant, other, towardX, towardY, pass);
        }
      }
    }
  }
}

/** In quanta. */
function touchingDistance(s: i32, other: i32): f32 {
  const radius = contactRadius(int(Sorted.agent, s), int(Sorted.flags, s));
  return (radius + contactRadius(int(Sorted.agent, other), int(Sorted.flags, other))) * TO_QUANTA;
}

function mobilityShare(s: i32, other: i32): f32 {
  return float(Sorted.mobility, s) / (float(Sorted.mobility, s) + float(Sorted.mobility, other));
}

function sidestep(s: i32, other: i32, dx: f32, dy: f32): void {
  const agent = int(Sorted.agent, s);
  const flags = int(Sorted.flags, s);
  if (flags & PARKED || !looksAround(agent, flags, false)) return;
  if (ruleBetween(s, other) == RULE_IGNORE) return;
  const closingX = float(Column.preferredX, agent) - float(Sorted.velocityX, other);
  const closingY = float(Column.preferredY, agent) - float(Sorted.velocityY, other);
  const approach = dx * closingX + dy * closingY;
  const closingSquared = closingX * closingX + closingY * closingY;
  if (approach <= 0 || approach * TO_UNITS >= closingSquared * HORIZON) return;
  const touching = touchingDistance(s, other);
  const inverse = <f32>1 / sqrt(closingSquared);
  const beside = (closingX * dy - closingY * dx) * inverse;
  const side = copysign<f32>(1, beside + touching * SIDE_BIAS);
  const missing = touching * clearanceFactor() - beside * side;
  if (missing <= 0 || sqrt(dx * dx + dy * dy) - touching >= distanceWorthAvoiding(agent, flags)) return;
  const share = lesser(2 * mobilityShare(s, other), MAX_SHARE);
  const push = (side * missing * inverse * share) / (approach / closingSquared + REACTION * TO_QUANTA);
  setFloat(Column.sidestepX, agent, float(Column.sidestepX, agent) + closingY * push);
  setFloat(Column.sidestepY, agent, float(Column.sidestepY, agent) - closingX * push);
}

function pushApart(giant: i32, other: i32, dx: f32, dy: f32, pass: i32): void {
  const towardX: f32 = dx == 0 && dy == 0 ? 1 : dx;
  const distance = sqrt(towardX * towardX + dy * dy);
  const overlap = touchingDistance(giant, other) - distance;
  if (overlap <= SLOP || int(Sorted.flags, giant) & int(Sorted.flags, other) & ASLEEP) return;
  takeShare(giant, other, (-towardX * overlap) / distance, (-dy * overlap) / distance, pass);
  takeShare(other, giant, (towardX * overlap) / distance, (dy * overlap) / distance, pass);
}

function takeShare(s: i32, other: i32, pushX: f32, pushY: f32, pass: i32): void {
  const flags = int(Sorted.flags, s);
  const otherFlags = int(Sorted.flags, other);
  const rule = ruleBetween(s, other);
  if (flags & FIXED || rule == RULE_IGNORE) return;
  const blocked = f32x4.extract_lane(blockedShare(i32x4.splat(flags), i32x4.splat(otherFlags)), 0);
  const share = rule == RULE_BLOCK ? blocked : mobilityShare(s, other);
  setInt(bufferX(pass + 1), s, int(bufferX(pass + 1), s) + round(pushX * share));
  setInt(bufferY(pass + 1), s, int(bufferY(pass + 1), s) + round(pushY * share));
  setInt(Sorted.touch, s, int(Sorted.touch, s) | OVERLAPPING | (otherFlags & (PARKED | FIXED) ? 0 : JOSTLED));
}
