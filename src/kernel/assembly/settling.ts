import {
  ABSENT,
  ARRIVED,
  ASLEEP,
  Column,
  DIRECT,
  FIXED,
  JOSTLED,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  OVERLAPPING,
  Param,
  PARKED,
  PRESSED,
  SELF_STEERED,
  SLOT_MOVED,
  STUCK,
  Word,
  YIELDING,
} from '../layout';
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
  sub,
  unitsBetween,
  unless,
} from './lanes';
import { four, param, setFour, word } from './memory';
import { RESIGN_SECONDS } from './movement';
import { pastAllWith, pastAllWithout } from './skipping';

/** Seconds after which a parked agent that gets no nearer to its slot stays where it is. */
const GIVE_UP_SECONDS: f32 = 3;
/** The most seconds of stall for one that is being carried backward, which is not a deadlock. */
const RETREAT_STALL: f32 = 4.5;
/** The share of its speed above which it is carried, and how fast its stall then grows. */
const CARRIED: f32 = 0.05;
const CARRIED_RATE: f32 = 0.25;
/** Seconds that a newcomer who had to make room stays ready to make more. */
const LINGER: f32 = 1;
/** In radii. */
const SETBACK: f32 = 10;

/** Tracks progress, and flags who has arrived, is stuck, needs a waypoint or may sleep. `from` is a multiple of 4. */
export function settle(from: i32, to: i32): void {
  const dt = param(Param.dt);
  const aimTurns = word(Word.aimTurns);
  for (let i = from; i < to; i += 4) {
    let flags = four(Column.flags, i);
    const awake = lacks(flags, ASLEEP | ABSENT | SELF_STEERED);
    if (!v128.any_true(awake)) {
      i = pastAllWith(ASLEEP, i + 4, to) - 4;
      continue;
    }
    const live = both(awake, agentsFrom(i));
    const x = four(Column.x, i);
    const y = four(Column.y, i);
    const parked = has(flags, PARKED);
    const radius = four(Column.radius, i);
    const speed = four(Column.speed, i);
    const toSlot = length(unitsBetween(x, four(Column.slotX, i)), unitsBetween(y, four(Column.slotY, i)));
    const toAim = length(unitsBetween(x, four(Column.aimX, i)), unitsBetween(y, four(Column.aimY, i)));
    const remaining = pick(parked, toSlot, add(toAim, four(Column.beyond, i)));

    // Ground lost to a push must be won back, so that being shoved to and fro is not progress; but only so much.
    const best = most(four(Column.best, i), sub(remaining, mul(radius, pick(parked, all(2), all(SETBACK)))));
    const progress = least(mul(radius, all(0.3)), mul(speed, all(0.2)));
    let restarts = either(below(remaining, sub(best, progress)), has(flags, FIXED | KNOCKED));
    restarts = either(restarts, both(parked, has(flags, JOSTLED)));
    const before = four(Column.stall, i);
    let stall = unless(add(before, mul(stallRate(i, flags), all(dt))), restarts);
    stall = pick(unless(below(four(Column.best, i), best), parked), least(stall, all(RETREAT_STALL)), stall);
    setFour(Column.best, i, pick(restarts, remaining, best), live);

    const direct = has(flags, DIRECT);
    const arriveRadius = four(Column.arriveRadius, i);
    const arrived = pick(
      below(all(0), arriveRadius),
      below(toSlot, arriveRadius),
      both(direct, below(toSlot, all(param(Param.settleRadius)))),
    );
    const timeout = all(param(Param.stuckTimeout));
    const stuck = both(
      below(f32x4.floor(div(before, timeout)), f32x4.floor(div(stall, timeout))),
      lacks(flags, YIELDING),
    );
    const itsTurn = i32x4.ne(both(i32x4.splat(aimTurns >>> (i & 31)), i32x4(1, 2, 4, 8)), i32x4.splat(0));
    const atWaypoint = unless(below(toAim, most(radius, mul(speed, all(2 * dt)))), direct);
    const requests = either(
      either(bitsWhere(arrived, ARRIVED), bitsWhere(stuck, STUCK)),
      bitsWhere(either(itsTurn, atWaypoint), NEEDS_AIM),
    );
    flags = either(flags, unless(requests, parked));

    const parkedHere = both(parked, live);
    if (v128.any_true(parkedHere)) {
      flags = either(flags, bitsWhere(both(parked, below(all(GIVE_UP_SECONDS), stall)), LOOSE));
      const offSlot = below(all(0), toSlot);
      const adopts = both(both(parkedHere, offSlot), has(flags, LOOSE | FIXED));
      setFour(Column.slotX, i, x, adopts);
      setFour(Column.slotY, i, y, adopts);
      flags = either(flags, bitsWhere(adopts, SLOT_MOVED));

      const free = lacks(flags, OVERLAPPING);
      const content = unless(either(free, below(all(RESIGN_SECONDS), stall)), either(offSlot, isInMotion(i)));
      const lingers = both(has(flags, LOOSE), both(below(all(dt * 1.5), stall), below(stall, all(LINGER))));
      const sleeps = unless(both(parkedHere, content), lingers);
      // One that gave up stays resigned, so that a crowded spot calms down for good.
      const rested = both(below(all(GIVE_UP_SECONDS), stall), all(GIVE_UP_SECONDS + 0.1));
      stall = pick(both(sleeps, free), rested, stall);
      flags = either(unless(flags, bitsWhere(sleeps, LOOSE | JOSTLED | KNOCKED)), bitsWhere(sleeps, ASLEEP));

      setFour(Column.preferredX, i, all(0), sleeps);
      setFour(Column.preferredY, i, all(0), sleeps);
    }
    setFour(Column.stall, i, stall, live);
    setFour(Column.flags, i, flags, live);
  }
}

/** A traveller that walks on is not stalling. A parked agent that a crowd carries about keeps its slot for longer. */
// @inline
function stallRate(i: i32, flags: v128): v128 {
  const velocityX = four(Column.velocityX, i);
  const velocityY = four(Column.velocityY, i);
  const speed = four(Column.speed, i);
  const headway = dot(velocityX, velocityY, four(Column.preferredX, i), four(Column.preferredY, i));
  const walksOn = below(mul(mul(speed, speed), all(0.5)), headway);
  const isSwept = either(has(flags, PRESSED), below(mul(speed, all(CARRIED)), length(velocityX, velocityY)));
  const isCarried = both(lacks(flags, LOOSE), isSwept);
  return pick(
    has(flags, PARKED),
    pick(isCarried, all(word(Word.hasTravellers) ? CARRIED_RATE : 1), all(1)),
    unless(all(1), walksOn),
  );
}

// @inline
function isInMotion(i: i32): v128 {
  const velocity = either(four(Column.velocityX, i), four(Column.velocityY, i));
  const drive = either(four(Column.driveX, i), four(Column.driveY, i));
  const sidestep = either(four(Column.sidestepX, i), four(Column.sidestepY, i));
  return has(either(velocity, either(drive, sidestep)), 0x7fffffff);
}

/** The first agent from `from` on with any of `bits` in an integer column, or -1. */
export function findNext(column: i32, bits: i32, from: i32): i32 {
  const count = word(Word.agentCount);
  for (let i = pastAllWithout(column, bits, from, count); i < count; i += 4) {
    const lanes = i32x4.bitmask(has(four(column, i), bits));
    if (lanes != 0) return i + ctz(lanes) < count ? i + ctz(lanes) : -1;
  }
  return -1;
}
