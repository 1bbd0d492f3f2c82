// What neighbours agree on when walking alone does not get them there: trading slots, stopping short, backing out.
import {
  ARRIVED,
  ASLEEP,
  Column,
  DIRECT,
  FIXED,
  IN_FORMATION,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  Param,
  PARKED,
  RULE_IGNORE,
  RULE_YIELD,
  SELF_STEERED,
  SLIPPING,
  SLOT_MOVED,
  Sorted,
  Word,
  YIELDING,
} from '../layout';
import { cellSize, cellStart, isOffSlot, MAX_SPAN } from './grid';
import {
  changeFlags,
  float,
  int,
  isTurnOf,
  lesser,
  param,
  ruleBetween,
  setFloat,
  setInt,
  TO_QUANTA,
  TO_UNITS,
  word,
} from './memory';
import { isBesideWall } from './walls';

/** An agent that makes less than this share of its preferred velocity is hindered. */
const HINDERED: f32 = 0.85;
/** Seconds without progress before one side backs out: beside a wall, and anywhere on a map that has walls. */
const PATIENCE: f32 = 0.5;
const OPEN_PATIENCE: f32 = 3;
/** Seconds without progress before an agent slips through those who stand against it. The last resort. */
const SLIP_SECONDS: f32 = 10;
/** Seconds without progress among parked agents before one accepts that there is no room nearer. */
const CROWDED_OUT: f32 = 3;
/** Seconds of stall for each place further back in a queue whose head moves. */
const QUEUE_LAG: f32 = 0.05;
/** Radii from its slot within which an agent is arriving. */
const APPROACH: f32 = 10;
/** Neighbours count up to this many summed radii apart. */
const EARSHOT: f32 = 1.4;

// @inline
function offset(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  return <f32>(int(otherName, other) - int(name, agent)) * TO_UNITS;
}

/** The distance between two places, each given by its x column and its agent. */
// @inline
function distance(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  const dx = offset(name, agent, otherName, other);
  const dy = offset(name + 1, agent, otherName + 1, other);
  return sqrt(dx * dx + dy * dy);
}

/** Runs on one thread, as it changes both sides of a pair. */
export function negotiate(): void {
  const turns = word(Word.negotiateTurns) | word(Word.unhurriedTurns);
  for (let s = 0, count = word(Word.sortedCount); s < count; s++) {
    const agent = int(Sorted.agent, s);
    if (!isTurnOf(agent, turns)) continue;
    const flags = int(Column.flags, agent);
    if (flags & (ASLEEP | FIXED | LOOSE | KNOCKED | SELF_STEERED) || !isHindered(agent, flags)) continue;
    // Far from its slot and not jammed between walls, it has little to gain, and takes fewer turns.
    const isUnhurried =
      !(flags & (PARKED | YIELDING | SLIPPING)) &&
      (float(Column.stall, agent) < PATIENCE || !word(Word.hasWalls)) &&
      isOffSlot(agent, float(Column.radius, agent) * APPROACH);
    if (isTurnOf(agent, word(isUnhurried ? Word.unhurriedTurns : Word.negotiateTurns))) meetNeighbours(s, agent);
  }
}

// @inline
function isHindered(agent: i32, flags: i32): bool {
  if (flags & (YIELDING | SLIPPING)) return true;
  const radius = float(Column.radius, agent);
  if (flags & PARKED) return isOffSlot(agent, radius);
  const x = float(Column.preferredX, agent);
  const y = float(Column.preferredY, agent);
  return x * float(Column.velocityX, agent) + y * float(Column.velocityY, agent) < (x * x + y * y) * HINDERED;
}

function meetNeighbours(s: i32, agent: i32): void {
  const flags = int(Column.flags, agent);
  const radius = float(Column.radius, agent);
  const preferredX = float(Column.preferredX, agent);
  const preferredY = float(Column.preferredY, agent);
  const width = word(Word.gridCols);
  const reach = <i32>((radius * 2 * TO_QUANTA) / cellSize()) + 1;
  const row = int(Sorted.cell, s) / width;
  const col = int(Sorted.cell, s) - row * width;
  let isContested = false;
  let isOpposed = false;
  let isHemmedIn = false;
  let isEntangled = false;
  let partner = -1;
  let bestGain = radius * radius * 0.5;
  let pusher = -1;
  let isClaimed = false;
  let stall = float(Column.stall, agent);

  for (let r = max(row - reach, 0), last = min(row + reach, word(Word.gridRows) - 1); r <= last; r++) {
    const first = cellStart(r * width + max(col - reach, 0));
    const end = min(cellStart(r * width + min(col + reach + 1, width)), first + MAX_SPAN);
    for (let j = first; j < end; j++) {
      const other = int(Sorted.agent, j);
      const dx = offset(Column.x, agent, Column.x, other);
      const dy = offset(Column.y, agent, Column.y, other);
      const touching = radius + float(Column.radius, other);
      if (j == s || dx * dx + dy * dy > touching * touching * EARSHOT * EARSHOT) continue;
      const otherFlags = int(Column.flags, other);
      const rule = ruleBetween(flags, otherFlags);
      if (rule == RULE_IGNORE) continue;

      if (canTrade(agent, flags, other, otherFlags)) {
        // What the trade takes off the sum of the squared distances to go, halved.
        const gain = -(
          dx * offset(Column.slotX, agent, Column.slotX, other) +
          dy * offset(Column.slotY, agent, Column.slotY, other)
        );
        if (gain > bestGain) {
          bestGain = gain;
          partner = other;
        }
      }
      if (otherFlags & FIXED || rule != RULE_YIELD) isHemmedIn = true;
      if (dx * dx + dy * dy < touching * touching * 0.8) isEntangled = true;
      if (flags & PARKED || dx * preferredX + dy * preferredY <= 0) continue;
      if (otherFlags & (PARKED | FIXED)) {
        if (keepsFromSlot(other, otherFlags, agent, flags, touching)) isClaimed = true;
        isOpposed = true;
        continue;
      }
      if (wantsSameSlot(agent, flags, other, otherFlags, touching)) isContested = true;
      const isFellow = float(Column.rightOfWay, agent) == float(Column.rightOfWay, other);
      const isSameWay = preferredX * float(Column.preferredX, other) + preferredY * float(Column.preferredY, other) > 0;
      if (otherFlags & YIELDING) {
        if (isFellow || isSameWay) pusher = other;
        else isOpposed = true;
      } else if (isSameWay) {
        stall = lesser(stall, float(Column.stall, other) + QUEUE_LAG);
      } else {
        isOpposed = true;
        const givesWay = rule == RULE_YIELD && float(Column.rightOfWay, agent) < float(Column.rightOfWay, other);
        if (givesWay && (flags & YIELDING || isJammed(agent, stall))) pusher = other;
      }
    }
  }
  setFloat(Column.stall, agent, stall);
  const slips =
    !isHemmedIn &&
    ((isOpposed && stall > SLIP_SECONDS && word(Word.hasWalls) != 0) || (flags & SLIPPING && isEntangled));
  changeFlags(agent, slips ? SLIPPING : 0, SLIPPING);
  if (pusher >= 0) backAway(agent, pusher);
  else changeFlags(agent, 0, YIELDING);
  if (partner >= 0) tradeSlots(agent, partner);
  else if (isClaimed) changeFlags(agent, ARRIVED | LOOSE, 0);
  else if (isContested) changeFlags(agent, SLOT_MOVED | LOOSE, 0);
}

// @inline
function canTrade(agent: i32, flags: i32, other: i32, otherFlags: i32): bool {
  if (!(flags & otherFlags & IN_FORMATION) || otherFlags & (FIXED | ARRIVED)) return false;
  if (!(flags & (DIRECT | PARKED)) || !(otherFlags & (DIRECT | PARKED))) return false;
  const radius = float(Column.radius, agent);
  return int(Column.group, agent) == int(Column.group, other) && radius == float(Column.radius, other);
}

// @inline
function wantsSameSlot(agent: i32, flags: i32, other: i32, otherFlags: i32, touching: f32): bool {
  const both = flags & otherFlags;
  if (!(both & IN_FORMATION) || !(both & DIRECT) || int(Column.group, agent) == int(Column.group, other)) return false;
  return distance(Column.slotX, agent, Column.slotX, other) < touching * 0.7 * param(Param.squeeze);
}

/** Whether a standing agent has this agent's slot, stopped short of the same place, or fills the last of the room. */
// @inline
function keepsFromSlot(other: i32, otherFlags: i32, agent: i32, flags: i32, touching: f32): bool {
  if (float(Column.arriveRadius, agent) > 0) return false;
  const isCrowdedOut = float(Column.stall, agent) > CROWDED_OUT && !(otherFlags & FIXED);
  if (int(Column.group, other) == int(Column.group, agent) && isCrowdedOut) return true;
  if (otherFlags & FIXED) return distance(Column.slotX, agent, Column.x, other) < touching * 0.9;
  if (!(flags & DIRECT) && !isCrowdedOut) return false;
  if (flags & DIRECT && isCrowdedOut && distance(Column.slotX, agent, Column.x, agent) < touching * 3) return true;
  if (int(Column.group, other) < 0 || int(Column.group, other) == int(Column.group, agent)) return false;
  return distance(Column.slotX, agent, Column.aimX, other) < touching * 0.7;
}

// @inline
function isJammed(agent: i32, stall: f32): bool {
  return word(Word.hasWalls) != 0 && (stall > OPEN_PATIENCE || (stall > PATIENCE && isBesideWall(agent)));
}

/** Retreats a little to one side, so as to slip out of the way where the passage opens. */
function backAway(agent: i32, pusher: i32): void {
  const awayX = offset(Column.x, pusher, Column.x, agent);
  const awayY = offset(Column.y, pusher, Column.y, agent);
  const scale = (float(Column.speed, agent) * 0.7) / (sqrt(awayX * awayX + awayY * awayY) + <f32>0.001);
  const side = copysign<f32>(0.5, awayX * float(Column.preferredY, agent) - awayY * float(Column.preferredX, agent));
  setFloat(Column.sidestepX, agent, (awayX - awayY * side) * scale);
  setFloat(Column.sidestepY, agent, (awayY + awayX * side) * scale);
  changeFlags(agent, YIELDING, 0);
}

function tradeSlots(agent: i32, other: i32): void {
  const x = int(Column.slotX, agent);
  const y = int(Column.slotY, agent);
  takeSlot(agent, int(Column.slotX, other), int(Column.slotY, other));
  takeSlot(other, x, y);
}

function takeSlot(agent: i32, x: i32, y: i32): void {
  const before = distance(Column.x, agent, Column.slotX, agent);
  setInt(Column.slotX, agent, x);
  setInt(Column.slotY, agent, y);
  setInt(Column.aimX, agent, x);
  setInt(Column.aimY, agent, y);
  setFloat(Column.best, agent, float(Column.best, agent) + distance(Column.x, agent, Column.slotX, agent) - before);
  const parked = int(Column.flags, agent) & PARKED;
  if (parked) setFloat(Column.stall, agent, 0);
  changeFlags(agent, SLOT_MOVED | (!parked && word(Word.hasWalls) ? NEEDS_AIM : 0), ASLEEP | LOOSE);
}
