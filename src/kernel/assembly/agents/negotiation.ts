// What neighbours agree on when walking alone does not get them there: trading slots, stopping short, backing out.
import {
  ARRIVED,
  ASLEEP,
  AT_WALL,
  Column,
  CONTROLLED,
  ENGAGED,
  FIXED,
  Handling,
  IN_JAM,
  JOSTLED,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  OPPOSED,
  OUSTED,
  Param,
  PARKED,
  RETRACING,
  RULE_IGNORE,
  RULE_YIELD,
  SLIPPING,
  Sorted,
  STEERED,
  TRAVELLING,
  WAITING,
  Word,
  YIELDING,
} from '../../generated/layout';
import { Jam } from '../../jams';
import { float, int, lesser, param, setFloat, TO_QUANTA, word } from '../memory';
import { isOffSlot, speedOf } from './bodies';
import { cellSize, cellStart, MAX_SPAN, turnsFrom } from './grid';
import { areFloorsApart, changeBits, hasReached, isTurnOf, ruleBetween } from './marks';
import { handlingOf } from './profiles';
import { distance, gainOfTrade, keepsFromSlot, offset, tradeSlots, wantsSameSlot } from './slots';
import { canSlideToSlot, isInPassage } from './walls';

/** An agent that makes less than this share of its preferred velocity is hindered. */
const HINDERED: f32 = 0.92;
/** Seconds of stall for each place further back in a queue whose head moves. */
const QUEUE_LAG: f32 = 0.05;
/** Radii from its slot within which an agent is arriving. */
const APPROACH: f32 = 10;
/** Times as far off as `isOffSlot` asks, a parked agent has been swept away. */
const SWEPT_OFF: f32 = 2;
/**
 * One that backs out takes along only those within `FILE` summed radii of its line, so that a wide block does not all turn
 * back. If it makes less than `BLOCKED` of its speed, it takes all who are behind it.
 */
const FILE: f32 = 0.2;
const BLOCKED: f32 = 0.25;
/** Neighbours count up to this many summed radii apart. */
const EARSHOT: f32 = 1.6;

// What a neighbour can be to an agent.
const NEAR = 1;
const IMMOVABLE = 2;
const ENTANGLED = 4;
const OPPOSES = 8;
/** The agent must back away from it. */
const PUSHES = 16;
const KEEPS_SLOT = 32;
const WANTS_SLOT = 64;
/** It stands in the way on one side or the other, and will not move. */
const SHUTS_LEFT = 128;
const SHUTS_RIGHT = 256;
const SHUT_OUT = SHUTS_LEFT | SHUTS_RIGHT;

/** Runs on one thread, as it changes both sides of a pair. */
export function negotiate(): void {
  const turns = word(Word.negotiateTurns) | word(Word.unhurriedTurns);
  for (let first = 0, count = word(Word.sortedCount); first < count; first += 32)
    for (let due = turnsFrom(first, count, turns); due != 0; due &= due - 1) {
      const s = first + ctz(due);
      const agent = int(Sorted.agent, s);
      const flags = int(Column.flags, agent);
      if (flags & (ASLEEP | FIXED | LOOSE | KNOCKED | CONTROLLED | ENGAGED) || !isHindered(agent, flags)) continue;
      // Far from its slot and not jammed between walls, it has little to gain, and takes fewer turns.
      const isUnhurried =
        !(flags & (PARKED | IN_JAM)) &&
        (!hasReached(agent, Jam.givesWay) || !word(Word.hasWalls)) &&
        isOffSlot(agent, float(Column.radius, agent) * APPROACH);
      if (isTurnOf(agent, word(isUnhurried ? Word.unhurriedTurns : Word.negotiateTurns))) meetNeighbours(s, agent);
    }
}

// @inline
function isHindered(agent: i32, flags: i32): bool {
  if (flags & IN_JAM) return true;
  if (flags & STEERED) return word(Word.hasWalls) && hasReached(agent, Jam.givesWay);
  if (flags & PARKED) return isOffSlot(agent, float(Column.radius, agent));
  const x = float(Column.preferredX, agent);
  const y = float(Column.preferredY, agent);
  return x * float(Column.velocityX, agent) + y * float(Column.velocityY, agent) < (x * x + y * y) * HINDERED;
}

function meetNeighbours(s: i32, agent: i32): void {
  const flags = int(Column.flags, agent);
  const radius = float(Column.radius, agent);
  const width = word(Word.gridCols);
  const reach = <i32>((radius * 2 * TO_QUANTA) / cellSize()) + 1;
  const row = int(Sorted.cell, s) / width;
  const col = int(Sorted.cell, s) - row * width;
  let found = 0;
  let partner = -1;
  let bestGain = radius * radius * 0.5;
  let pusher = -1;
  for (let r = max(row - reach, 0), last = min(row + reach, word(Word.gridRows) - 1); r <= last; r++) {
    const first = cellStart(r * width + max(col - reach, 0));
    const end = min(cellStart(r * width + min(col + reach + 1, width)), first + MAX_SPAN);
    for (let j = first; j < end; j++) {
      if (j == s || areFloorsApart(Sorted.z, s, Sorted.z, j)) continue;
      const other = int(Sorted.agent, j);
      const finding = isInEarshot(agent, other) ? sizeUp(agent, flags, other, ruleBetween(s, j)) : 0;
      if (finding == 0) continue;
      found |= finding;
      if (finding & PUSHES) pusher = other;
      const gain = gainOfTrade(agent, flags, other, int(Column.flags, other));
      if (gain <= bestGain) continue;
      bestGain = gain;
      partner = other;
    }
  }
  // In the open it can always shove its way through in the end, unless parked agents hardly give way.
  const canBeTrapped = word(Word.hasWalls) || param(Param.settlePush) < 0.5;
  const isDeadlocked = found & OPPOSES && hasReached(agent, Jam.slips) && canBeTrapped;
  const slips = !(found & IMMOVABLE) && (isDeadlocked || (flags & SLIPPING && found & ENTANGLED));
  const isShutOut =
    (found & SHUT_OUT) == SHUT_OUT || (found & SHUT_OUT && (hasReached(agent, Jam.slips) || isInPassage(agent)));
  const waits = isShutOut && (flags & WAITING || hasReached(agent, Jam.crowdedOut));
  changeBits(Column.flags, agent, waits ? WAITING : slips ? SLIPPING : 0, IN_JAM);
  changeBits(Column.status, agent, pusher >= 0 ? OPPOSED : 0, hasReached(agent, Jam.givesWay) ? 0 : OPPOSED);
  if (flags & PARKED) askWayBack(agent, flags, radius);
  if (waits) {
    setFloat(Column.sidestepX, agent, 0);
    setFloat(Column.sidestepY, agent, 0);
  } else if (pusher >= 0 && !(isDeadlocked && slips)) backAway(agent, pusher);
  if (partner >= 0) tradeSlots(agent, partner);
  else if (found & KEEPS_SLOT) changeBits(Column.status, agent, ARRIVED | OUSTED, 0);
  else if (found & WANTS_SLOT) changeBits(Column.status, agent, OUSTED, 0);
}

/** A parked agent has no route, so one that is swept round a corner asks the way at each wall and waypoint that it meets. */
function askWayBack(agent: i32, flags: i32, radius: f32): void {
  if (!word(Word.hasWalls) || !isOffSlot(agent, radius * SWEPT_OFF) || canSlideToSlot(agent)) return;
  changeBits(Column.flags, agent, RETRACING, 0);
  if (!(flags & JOSTLED) && (flags & AT_WALL || distance(Column.x, agent, Column.aimX, agent) < radius))
    changeBits(Column.status, agent, NEEDS_AIM, 0);
}

// @inline
function isInEarshot(agent: i32, other: i32): bool {
  const dx = offset(Column.x, agent, Column.x, other);
  const dy = offset(Column.y, agent, Column.y, other);
  const touching = float(Column.radius, agent) + float(Column.radius, other);
  return dx * dx + dy * dy <= touching * touching * EARSHOT * EARSHOT;
}

/** What the other is to the agent; 0 if they ignore each other. Passes on the progress of one ahead in the same queue. */
function sizeUp(agent: i32, flags: i32, other: i32, rule: i32): i32 {
  const dx = offset(Column.x, agent, Column.x, other);
  const dy = offset(Column.y, agent, Column.y, other);
  const touching = float(Column.radius, agent) + float(Column.radius, other);
  const otherFlags = int(Column.flags, other);
  if (rule == RULE_IGNORE) return 0;

  let finding = NEAR;
  if (otherFlags & FIXED || rule != RULE_YIELD) finding |= IMMOVABLE;
  if (dx * dx + dy * dy < touching * touching * 0.8) finding |= ENTANGLED;
  const preferredX = float(Column.preferredX, agent);
  const preferredY = float(Column.preferredY, agent);
  if (flags & PARKED || dx * preferredX + dy * preferredY <= 0) return finding;
  if (otherFlags & FIXED || (otherFlags & PARKED && rule != RULE_YIELD))
    finding |= dx * preferredY > dy * preferredX ? SHUTS_LEFT : SHUTS_RIGHT;
  if (otherFlags & (PARKED | FIXED)) {
    return (
      finding |
      OPPOSES |
      (flags & TRAVELLING && keepsFromSlot(other, otherFlags, agent, flags, touching) ? KEEPS_SLOT : 0)
    );
  }
  if (wantsSameSlot(agent, flags, other, otherFlags, touching)) finding |= WANTS_SLOT;

  const rank = rightOfWay(agent, other);
  const isSameWay = preferredX * float(Column.preferredX, other) + preferredY * float(Column.preferredY, other) > 0;
  if (otherFlags & WAITING && isSameWay) {
    // Of two who wait, only one can be ahead along both their ways, so neither waits for the other for ever.
    const ahead =
      dx * (preferredX + float(Column.preferredX, other)) + dy * (preferredY + float(Column.preferredY, other));
    return ahead > 0 ? finding | IMMOVABLE | SHUT_OUT : finding;
  }
  if (otherFlags & YIELDING) {
    if (rank != 0 && !isSameWay) return finding | OPPOSES;
    const isInFile = abs(dx * preferredY - dy * preferredX) < FILE * touching * float(Column.speed, agent);
    return isInFile || speedOf(other) < BLOCKED * float(Column.speed, other) ? finding | PUSHES : finding;
  }
  if (isSameWay) {
    // One that is by its slot leads no queue, and stands in none.
    if (isOffSlot(other, touching) && isOffSlot(agent, touching / 2))
      setFloat(Column.stall, agent, lesser(float(Column.stall, agent), float(Column.stall, other) + QUEUE_LAG));
    // One that steers itself may press for ever at a gap that is too narrow for it.
    return otherFlags & ~flags & STEERED ? finding | OPPOSES : finding;
  }
  const backsOut = rule == RULE_YIELD && rank < 0 && (flags & YIELDING || isJammed(agent));
  return finding | OPPOSES | (backsOut ? PUSHES : 0);
}

/** Below 0 where the agent is the one to back out, and 0 for those with one goal. The lighter does, or else any order of goals would do. */
function rightOfWay(agent: i32, other: i32): f32 {
  const heavier = handlingOf(other, Handling.perMass) - handlingOf(agent, Handling.perMass);
  if (heavier != 0) return heavier;
  return (
    offset(Column.goalX, other, Column.goalX, agent) + <f32>0.37 * offset(Column.goalY, other, Column.goalY, agent)
  );
}

function isJammed(agent: i32): bool {
  return (
    word(Word.hasWalls) != 0 &&
    (hasReached(agent, Jam.crowdedOut) || (hasReached(agent, Jam.standsStill) && isInPassage(agent)))
  );
}

/** Retreats a little to one side, so as to slip out of the way where the passage opens. */
function backAway(agent: i32, pusher: i32): void {
  const awayX = offset(Column.x, pusher, Column.x, agent);
  const awayY = offset(Column.y, pusher, Column.y, agent);
  const scale = (float(Column.speed, agent) * 0.7) / (sqrt(awayX * awayX + awayY * awayY) + <f32>0.001);
  const side = copysign<f32>(0.5, awayX * float(Column.preferredY, agent) - awayY * float(Column.preferredX, agent));
  setFloat(Column.sidestepX, agent, (awayX - awayY * side) * scale);
  setFloat(Column.sidestepY, agent, (awayY + awayX * side) * scale);
  changeBits(Column.flags, agent, YIELDING, 0);
}
