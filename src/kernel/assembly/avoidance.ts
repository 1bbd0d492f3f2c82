import {
  ASLEEP,
  Column,
  FIXED,
  KNOCKED,
  PARKED,
  Param,
  RULE_IGNORE,
  RULE_YIELD,
  SELF_STEERED,
  Sorted,
  Word,
  YIELDING,
} from '../layout';
import { cellSize, cellStart, MAX_SPAN, RETURNING } from './grid';
import {
  add,
  all,
  below,
  both,
  cross,
  div,
  dot,
  either,
  has,
  indicesFrom,
  lacks,
  least,
  most,
  mul,
  pick,
  quantaBetween,
  rulesWith,
  sub,
  sum,
  unless,
  withSignOf,
} from './lanes';
import {
  changeFlags,
  float,
  four,
  int,
  isTurnOf,
  lesser,
  param,
  round,
  setFloat,
  TO_QUANTA,
  TO_UNITS,
  word,
} from './memory';

/** Seconds added to the time left, so that a sidestep stays finite at the moment of passing. */
export const REACTION: f32 = 0.2;
/** Seconds that travelling and parked agents look ahead. */
export const HORIZON: f32 = 2;
const PARKED_HORIZON: f32 = 0.35;
/** Room beyond touching at the default `avoidanceStrength`, in summed radii. */
const ROOM: f32 = 0.1;
/** How far off centre, in summed radii, an oncoming agent is still passed on the usual side. Lanes come from this. */
export const SIDE_BIAS: f32 = 0.5;
/** How much of its present velocity, rather than its preferred one, an agent plans with. It then keeps to a side. */
const COMMITMENT: f32 = 0.5;
/** The least share of a sidestep that a traveller takes, for another and for a parked agent. */
const MIN_SHARE: f32 = 0.7;
const PARKED_SHARE: f32 = 0.4;
/** The share of a sidestep that a parked agent takes at the default `settlePush`. */
const READINESS: f32 = 0.8;
/** How much of the last sidestep a traveller keeps. Without it, each near miss would be a twitch. */
const SMOOTHING: f32 = 0.75;
/** Between walls, streams cannot swerve at the last moment, so they look every this many cells, this many times. */
const FAR_LOOK: f32 = 6;
const LOOKS: f32 = 3;
/** Half the width of an agent's lane, in radii. */
const LANE: f32 = 3;
/** The longest sidestep, as a share of top speed. */
const MAX_SIDESTEP: f32 = 1.2;
/** The share of that below which a sidestep is dropped. */
const NEGLIGIBLE: f32 = 0.002;

// @inline
export function clearanceFactor(): f32 {
  return 1 + ROOM * param(Param.avoidance);
}

/** Whether the agent works out a new sidestep in this step. */
// @inline
export function looksAround(agent: i32, flags: i32): bool {
  return isTurnOf(agent, word(Word.avoidTurns)) && (flags & (FIXED | YIELDING)) == 0;
}

/** Sidesteps each neighbour on a collision course, across the relative velocity. Takes sorted indices. */
export function avoid(from: i32, to: i32): void {
  const width = word(Word.gridCols);
  const range = cellSize() * 2;
  for (let s = from; s < to; s++) {
    const agent = int(Sorted.agent, s);
    const flags = int(Sorted.flags, s);
    if (!looksAround(agent, flags)) continue;
    const parked = (flags & (PARKED | RETURNING)) == PARKED;
    const preferredX = float(Column.preferredX, agent);
    const preferredY = float(Column.preferredY, agent);
    const preferred = sqrt(preferredX * preferredX + preferredY * preferredY);
    const ownX = preferredX + (float(Sorted.velocityX, s) - preferredX) * COMMITMENT;
    const ownY = preferredY + (float(Sorted.velocityY, s) - preferredY) * COMMITMENT;
    const x = i32x4.splat(int(Sorted.evenX, s));
    const y = i32x4.splat(int(Sorted.evenY, s));
    const radius = all(float(Sorted.radius, s));
    const mobility = all(float(Sorted.mobility, s));
    const horizon = all(parked ? PARKED_HORIZON : HORIZON);
    const worthAvoiding = distanceWorthAvoiding(agent, flags);
    const reach = all(worthAvoiding);
    let sidestepX = all(0);
    let sidestepY = all(0);

    for (let row = 0, cell = int(Sorted.cell, s) - 2 * width; row < 5; row++, cell += width) {
      const first = cellStart(cell - 2);
      const end = min(cellStart(cell + 3), first + MAX_SPAN);
      for (let j = first; j < end; j += 4) {
        const dx = quantaBetween(x, four(Sorted.evenX, j));
        const dy = quantaBetween(y, four(Sorted.evenY, j));
        const closingX = sub(all(ownX), four(Sorted.velocityX, j));
        const closingY = sub(all(ownY), four(Sorted.velocityY, j));
        const approach = dot(dx, dy, closingX, closingY);
        const squared = dot(dx, dy, dx, dy);
        const closingSquared = dot(closingX, closingY, closingX, closingY);
        let threat = both(below(squared, all(range * range)), i32x4.lt_s(indicesFrom(j), i32x4.splat(end)));
        threat = both(threat, below(all(0), approach));
        threat = both(threat, below(mul(approach, all(TO_UNITS)), mul(closingSquared, horizon)));
        if (!v128.any_true(threat)) continue;

        const otherFlags = four(Sorted.flags, j);
        if (parked) threat = both(threat, either(lacks(otherFlags, PARKED), has(otherFlags, RETURNING)));
        if (word(Word.hasTeamRules)) {
          const rules = rulesWith(flags, j);
          threat = unless(threat, i32x4.eq(rules, i32x4.splat(RULE_IGNORE)));
          if (parked) threat = both(threat, i32x4.eq(rules, i32x4.splat(RULE_YIELD)));
        }
        const touching = add(radius, four(Sorted.radius, j));
        const inverse = div(all(1), f32x4.sqrt(closingSquared));
        const ahead = mul(approach, inverse);
        const beside = mul(cross(closingX, closingY, dx, dy), inverse);
        const side = add(beside, mul(touching, all(SIDE_BIAS)));
        const missing = sub(mul(touching, all(clearanceFactor())), withSignOf(beside, side));
        const distance = f32x4.sqrt(squared);
        const gap = sub(distance, touching);
        threat = both(threat, both(below(all(0), missing), below(gap, reach)));

        const share = least(div(add(mobility, mobility), add(mobility, four(Sorted.mobility, j))), all(1.5));
        const time = add(mul(ahead, inverse), all(REACTION * TO_QUANTA));
        const push = withSignOf(
          div(
            mul(
              mul(missing, inverse),
              parked ? share : most(share, pick(lacks(otherFlags, PARKED), all(MIN_SHARE), all(PARKED_SHARE))),
            ),
            time,
          ),
          side,
        );
        sidestepX = add(sidestepX, both(threat, mul(closingY, push)));
        sidestepY = sub(sidestepY, both(threat, mul(closingX, push)));
      }
    }
    let totalX = sum(sidestepX);
    let totalY = sum(sidestepY);
    if (parked) {
      const readiness = flags & KNOCKED ? <f32>0 : lesser(param(Param.settlePush), 2) * READINESS;
      totalX *= readiness;
      totalY *= readiness;
    }
    const limit = float(Column.speed, agent) * MAX_SIDESTEP;
    const squared = totalX * totalX + totalY * totalY;
    if (squared > limit * limit) {
      const scale = limit / sqrt(squared);
      totalX *= scale;
      totalY *= scale;
    }
    if (
      !(flags & PARKED) &&
      word(Word.hasWalls) &&
      preferred > 0 &&
      seesOncoming(s, preferredX / preferred, preferredY / preferred)
    ) {
      totalX += preferredY;
      totalY -= preferredX;
    }
    if (!parked && worthAvoiding > 0) {
      totalX += (float(Column.sidestepX, agent) - totalX) * SMOOTHING;
      totalY += (float(Column.sidestepY, agent) - totalY) * SMOOTHING;
    }
    if (worthAvoiding <= 0 || totalX * totalX + totalY * totalY < limit * limit * NEGLIGIBLE * NEGLIGIBLE) {
      totalX = 0;
      totalY = 0;
    }
    setFloat(Column.sidestepX, agent, totalX);
    setFloat(Column.sidestepY, agent, totalY);
    if (flags & ASLEEP && (totalX != 0 || totalY != 0)) changeFlags(agent, 0, ASLEEP);
  }
}

/** In quanta. Whoever stands beyond the agent's slot is not in its way. */
// @inline
export function distanceWorthAvoiding(agent: i32, flags: i32): f32 {
  if (flags & SELF_STEERED || (flags & (PARKED | RETURNING)) == PARKED) return <f32>Infinity;
  const dx = <f32>(int(Column.slotX, agent) - int(Column.x, agent));
  const dy = <f32>(int(Column.slotY, agent) - int(Column.y, agent));
  return sqrt(dx * dx + dy * dy) - float(Column.radius, agent) * TO_QUANTA;
}

/** Whether somebody comes the other way in the agent's lane, further ahead than a sidestep looks. */
function seesOncoming(s: i32, directionX: f32, directionY: f32): bool {
  const width = word(Word.gridCols);
  const lastCell = width * word(Word.gridRows) - 2;
  const lane = all(float(Sorted.radius, s) * LANE);
  const x = i32x4.splat(int(Sorted.evenX, s));
  const y = i32x4.splat(int(Sorted.evenY, s));
  for (let look: f32 = FAR_LOOK; look <= FAR_LOOK * LOOKS; look += FAR_LOOK) {
    const cell = int(Sorted.cell, s) + round(directionY * look) * width + round(directionX * look);
    if (cell < 1 || cell > lastCell) break;
    const first = cellStart(cell - 1);
    const end = cellStart(cell + 2);
    if (first == end) continue;
    const dx = quantaBetween(x, four(Sorted.evenX, first));
    const dy = quantaBetween(y, four(Sorted.evenY, first));
    let isOncoming = both(i32x4.lt_s(indicesFrom(first), i32x4.splat(end)), lacks(four(Sorted.flags, first), PARKED));
    isOncoming = both(isOncoming, below(f32x4.abs(cross(all(directionX), all(directionY), dx, dy)), lane));
    const velocityX = four(Sorted.velocityX, first);
    const velocityY = four(Sorted.velocityY, first);
    const along = dot(all(directionX), all(directionY), velocityX, velocityY);
    isOncoming = both(
      isOncoming,
      below(add(along, f32x4.abs(cross(all(directionX), all(directionY), velocityX, velocityY))), all(0)),
    );
    if (v128.any_true(isOncoming)) return true;
  }
  return false;
}
