import {
  ABSENT,
  ARRIVED,
  ASLEEP,
  AT_WALL,
  Column,
  CONTROLLED,
  DIRECT,
  ENGAGED,
  FIXED,
  IN_FORMATION,
  IN_JAM,
  JOSTLED,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  OVERLAPPING,
  Param,
  PARKED,
  PAUSED,
  PRESSED,
  RIDING,
  SLOT_FIELD,
  STATIONED,
  STEERED,
  STUCK,
  TRAVELLING,
  Word,
  YIELDING,
} from '../../generated/layout';
import { Jam } from '../../jams';
import { four, param, setFour, unitStride, word } from '../memory';
import {
  add,
  agentsFrom,
  all,
  below,
  bitsWhere,
  both,
  div,
  dot,
  either,
  has,
  lacks,
  least,
  length,
  most,
  mul,
  pick,
  rounded,
  sub,
  unitsBetween,
  unless,
} from './lanes';
import { secondsOf, unpublishFour } from './marks';
import { BRISK, RESIGN_SECONDS } from './movement';
import { pastAllWith } from './skipping';

/** Seconds after which a parked agent that gets no nearer to its slot stays where it is. */
const GIVE_UP_SECONDS: f32 = 3;
/** The share of its speed above which a parked agent is being swept along, and how fast its unrest then grows. */
const SWEPT: f32 = 0.05;
const SWEPT_RATE: f32 = 0.25;
/** How fast it grows for one that has found no room in its formation or at a building, once nobody walks who could make any. */
const CRAMPED_RATE: f32 = 4;
/** The share of its speed above which it is being driven before another. */
const DRIVEN: f32 = 0.5;
/** At that speed and this many radii from its slot, it is carried off or on its way back, and its unrest hardly grows. */
const FAR_OFF: f32 = 2;
const UNDER_WAY_RATE: f32 = 0.05;
/** Seconds that a newcomer who had to make room stays ready to make more. */
const LINGER: f32 = 1;
/** In radii. */
const SETBACK: f32 = 10;
const PARKED_SETBACK: f32 = 2;

/** Tracks progress, and flags who has arrived, is stuck, needs a waypoint or may sleep. `from` is a multiple of 4. */
export function settle(from: i32, to: i32): void {
  for (let i = from; i < to; i += 4) {
    const flags = four(Column.flags, i);
    const awake = lacks(flags, ASLEEP | ABSENT);
    if (!v128.any_true(awake)) {
      i = pastAllWith(ASLEEP, i + 4, to) - 4;
      continue;
    }
    const live = both(awake, agentsFrom(i));
    if (v128.any_true(both(live, has(flags, RIDING | CONTROLLED)))) carrySlots(i, flags, live);
    const toSlot = distanceTo(Column.slotX, Column.slotY, i);
    const travellers = unless(both(live, has(flags, TRAVELLING)), has(flags, CONTROLLED));
    const parked = both(live, has(flags, PARKED));
    const steered = both(live, has(flags, STEERED));
    if (v128.any_true(steered)) watchSteered(i, flags, steered);
    if (v128.any_true(travellers)) watchTravellers(i, flags, travellers, toSlot);
    if (v128.any_true(parked)) watchParked(i, flags, parked, toSlot);
  }
}

/** Moves the slots that move. That of an agent under direct control is where it is. */
function carrySlots(i: i32, flags: v128, live: v128): void {
  const lanes = both(live, has(flags, RIDING | CONTROLLED));
  const stride = all(unitStride());
  for (let axis = 0; axis < 2; axis++) {
    const carried = i32x4.add(four(Column.slotX + axis, i), rounded(mul(four(Column.slotVelocityX + axis, i), stride)));
    const slot = pick(has(flags, CONTROLLED), four(Column.x + axis, i), carried);
    setFour(Column.slotX + axis, i, slot, lanes);
    setFour(Column.aimX + axis, i, slot, both(lanes, has(flags, DIRECT)));
  }
  if (word(Word.hasFloors)) setFour(Column.slotZ, i, four(Column.z, i), both(live, has(flags, CONTROLLED)));
  unpublishFour(i, bitsWhere(lanes, SLOT_FIELD));
}

// @inline
function distanceTo(columnX: i32, columnY: i32, i: i32): v128 {
  return length(unitsBetween(four(Column.x, i), four(columnX, i)), unitsBetween(four(Column.y, i), four(columnY, i)));
}

/**
 * Whether each has got nearer than ever, or has an excuse. Ground lost to a push must be won back, so that being shoved
 * to and fro is not progress; but only `setback` radii of it.
 */
// @inline
function makesProgress(i: i32, lanes: v128, remaining: v128, setback: f32, isExcused: v128): v128 {
  const radius = four(Column.radius, i);
  const best = most(four(Column.best, i), sub(remaining, mul(radius, all(setback))));
  const enough = least(mul(radius, all(0.3)), mul(four(Column.speed, i), all(0.2)));
  const progresses = either(below(remaining, sub(best, enough)), isExcused);
  setFour(Column.best, i, pick(progresses, remaining, best), lanes);
  return progresses;
}

// @inline
function watchTravellers(i: i32, flags: v128, lanes: v128, toSlot: v128): void {
  const dt = param(Param.dt);
  const speed = four(Column.speed, i);
  const toAim = distanceTo(Column.aimX, Column.aimY, i);
  const remaining = add(toAim, four(Column.beyond, i));
  const keepsUp = both(has(flags, RIDING), below(remaining, mul(four(Column.radius, i), all(2))));
  // Only others set an agent back. One that turns back of its own accord may be going to and fro.
  const isSetBack = both(
    below(four(Column.best, i), sub(remaining, mul(four(Column.radius, i), all(SETBACK)))),
    has(flags, JOSTLED | YIELDING),
  );
  const progresses = makesProgress(i, lanes, remaining, SETBACK, either(has(flags, FIXED | KNOCKED), keepsUp));
  // One that walks on is not stalling, though its way may have grown longer.
  const headway = dot(
    four(Column.velocityX, i),
    four(Column.velocityY, i),
    four(Column.preferredX, i),
    four(Column.preferredY, i),
  );
  const before = four(Column.stall, i);
  let stall = unless(add(before, unless(all(dt), below(mul(mul(speed, speed), all(0.5)), headway))), progresses);
  stall = pick(isSetBack, least(stall, all(secondsOf(Jam.retreats))), stall);
  setFour(Column.stall, i, stall, lanes);

  const direct = has(flags, DIRECT);
  const arriveRadius = four(Column.arriveRadius, i);
  const arrived = pick(
    below(all(0), arriveRadius),
    unless(below(distanceTo(Column.goalX, Column.goalY, i), arriveRadius), unless(isOffSlotsFloor(i), direct)),
    both(direct, below(toSlot, all(param(Param.settleRadius)))),
  );
  const timeout = all(param(Param.stuckTimeout));
  const stuck = both(
    below(f32x4.floor(div(before, timeout)), f32x4.floor(div(stall, timeout))),
    lacks(flags, YIELDING),
  );
  const itsTurn = i32x4.ne(both(i32x4.splat(word(Word.aimTurns) >>> (i & 31)), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  const atWaypoint = unless(below(toAim, most(four(Column.radius, i), mul(speed, all(2 * dt)))), direct);
  const requests = either(
    either(bitsWhere(unless(arrived, has(flags, RIDING | PAUSED)), ARRIVED), bitsWhere(stuck, STUCK)),
    bitsWhere(either(itsTurn, atWaypoint), NEEDS_AIM),
  );
  setFour(Column.status, i, requests, both(requests, lanes));
}

// @inline
function isOffSlotsFloor(i: i32): v128 {
  if (!word(Word.hasFloors)) return all(0);
  return below(all(param(Param.agentHeight)), f32x4.abs(sub(four(Column.z, i), four(Column.slotZ, i))));
}

/** With no slot to measure progress by, one stalls while something in its way keeps it from the pace that it wants. */
// @inline
function watchSteered(i: i32, flags: v128, lanes: v128): void {
  const speed = least(four(Column.speed, i), all(BRISK));
  const wanted = add(f32x4.abs(four(Column.preferredX, i)), f32x4.abs(four(Column.preferredY, i)));
  const isSlow = below(length(four(Column.velocityX, i), four(Column.velocityY, i)), mul(speed, all(0.2)));
  const stalls = both(both(below(mul(speed, all(0.5)), wanted), isSlow), has(flags, OVERLAPPING | AT_WALL));
  const stall = pick(
    has(flags, YIELDING),
    four(Column.stall, i),
    both(stalls, add(four(Column.stall, i), all(param(Param.dt)))),
  );
  setFour(Column.stall, i, stall, lanes);
}

// @inline
function watchParked(i: i32, flags: v128, lanes: v128, toSlot: v128): void {
  const dt = param(Param.dt);
  const progresses = makesProgress(i, lanes, toSlot, PARKED_SETBACK, has(flags, FIXED | KNOCKED | JOSTLED));
  // Kept off its slot, it waits while it is jostled. Were that progress, it could go on dislodging a follower for ever.
  // In a formation, being within a radius of the slot is only making room for fellows.
  const leeway = both(has(flags, IN_FORMATION), four(Column.radius, i));
  const waits = both(both(has(flags, JOSTLED), lacks(flags, LOOSE)), below(leeway, toSlot));
  // One that a crowd sweeps about keeps its slot for longer.
  const pace = length(four(Column.velocityX, i), four(Column.velocityY, i));
  const isSwept = both(
    lacks(flags, LOOSE),
    either(has(flags, PRESSED), below(mul(four(Column.speed, i), all(SWEPT)), pace)),
  );
  const isCramped = either(both(has(flags, LOOSE), has(flags, IN_FORMATION)), has(flags, STATIONED));
  const rate = word(Word.hasTravellers)
    ? pick(isSwept, all(SWEPT_RATE), all(1))
    : pick(isCramped, all(CRAMPED_RATE), all(1));
  const isDriven = below(mul(four(Column.speed, i), all(DRIVEN)), pace);
  const isUnderWay = both(isDriven, below(mul(four(Column.radius, i), all(FAR_OFF)), toSlot));
  const grown = add(four(Column.unrest, i), mul(pick(isUnderWay, all(UNDER_WAY_RATE), rate), all(dt)));
  let unrest = pick(waits, four(Column.unrest, i), unless(grown, progresses));

  const hasGivenUp = below(all(GIVE_UP_SECONDS), unrest);
  flags = either(flags, bitsWhere(either(hasGivenUp, has(flags, ENGAGED)), LOOSE));
  const offSlot = below(all(0), toSlot);
  const adopts = both(both(lanes, offSlot), has(flags, LOOSE | FIXED));
  setFour(Column.slotX, i, four(Column.x, i), adopts);
  setFour(Column.slotY, i, four(Column.y, i), adopts);
  if (word(Word.hasFloors)) setFour(Column.slotZ, i, four(Column.z, i), adopts);
  unpublishFour(i, bitsWhere(adopts, SLOT_FIELD));
  // One that is driven along a wall may be in a passage, and would be taken all the way through with its slot.
  const keepsSlot = both(both(has(flags, JOSTLED), has(flags, AT_WALL)), unless(isDriven, has(flags, ENGAGED)));
  flags = unless(flags, bitsWhere(keepsSlot, LOOSE));

  const free = lacks(flags, OVERLAPPING);
  const content = unless(either(free, below(all(RESIGN_SECONDS), unrest)), either(offSlot, isInMotion(i)));
  const lingers = both(has(flags, LOOSE), both(below(all(dt * 1.5), unrest), below(unrest, all(LINGER))));
  const sleeps = unless(both(lanes, content), lingers);
  // Sleep does not restore the patience of one that has given up, so that a crowded spot calms down for good.
  unrest = pick(both(sleeps, free), both(hasGivenUp, all(GIVE_UP_SECONDS + 0.1)), unrest);
  flags = either(unless(flags, bitsWhere(sleeps, LOOSE | JOSTLED | KNOCKED | IN_JAM)), bitsWhere(sleeps, ASLEEP));
  setFour(Column.preferredX, i, all(0), sleeps);
  setFour(Column.preferredY, i, all(0), sleeps);
  setFour(Column.unrest, i, unrest, lanes);
  setFour(Column.flags, i, flags, lanes);
}

// @inline
function isInMotion(i: i32): v128 {
  const velocity = either(four(Column.velocityX, i), four(Column.velocityY, i));
  const drive = either(four(Column.driveX, i), four(Column.driveY, i));
  const sidestep = either(four(Column.sidestepX, i), four(Column.sidestepY, i));
  return has(either(velocity, either(drive, sidestep)), 0x7fffffff);
}
