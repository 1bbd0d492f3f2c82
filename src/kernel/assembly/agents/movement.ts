import {
  ASLEEP,
  AT_BARRIER,
  AT_WALL,
  Column,
  EDGE_OF_WORLD,
  ENGAGED,
  Handling,
  JOSTLED,
  KNOCKED,
  LOOSE,
  OVERLAPPING,
  PARKED,
  PLACE_FIELD,
  PRESSED,
  Sorted,
  VELOCITY_FIELD,
  WAITING,
  Word,
} from '../../generated/layout';
import { Jam } from '../../jams';
import {
  array,
  float,
  four,
  greater,
  int,
  lengthOf,
  lesser,
  putFour,
  round,
  setFour,
  setInt,
  setValuesAt,
  TO_QUANTA,
  unitStride,
  valuesAt,
  word,
} from '../memory';
import { keepOffBarriers } from './barriers';
import { shufflingOf } from './bodies';
import { bufferX, bufferY } from './contacts';
import { offsetsOf } from './grid';
import {
  add,
  all,
  below,
  bitsWhere,
  both,
  div,
  dot,
  either,
  has,
  isBefore,
  lacks,
  least,
  length,
  most,
  mul,
  pick,
  quantaBetween,
  rounded,
  sub,
  unless,
} from './lanes';
import { faceReached } from './level';
import { secondsOf, unpublish } from './marks';
import { fourHandling } from './profiles';
import { keepOffWalls, takeFloor } from './walls';

/** The most that a push makes of an agent's top speed. */
const PUSHED_SPEED: f32 = 1.45;
/** A blocked agent that would creep slower than this share of its speed stands instead. */
const CREEP: f32 = 0.02;
/** The same after a second against something that stands, where it would only tremble, and while it waits. */
const STALLED_CREEP: f32 = 0.06;
const WAITING_CREEP: f32 = 0.3;
/** Units a second. What counts as creeping stops growing with an agent's speed here. */
export const BRISK: f32 = 200;
/** Seconds after which agents with too little room put up with more and more of a push, until they stand still. */
export const RESIGN_SECONDS: f32 = 4.5;

/** The flags that each step finds afresh. */
const FOUND = OVERLAPPING | JOSTLED | PRESSED | AT_WALL | AT_BARRIER;

/**
 * Takes each agent to where the last of `passes` contact passes left it, walls allowing. Takes sorted indices, `from` a
 * multiple of 4.
 */
export function commit(from: i32, to: i32, passes: i32): void {
  for (let s = from; s < to; s += 4)
    for (let lanes = limitPushes(s, passes, isBefore(s, to)); lanes != 0; lanes &= lanes - 1)
      meetObstacles(s + ctz(lanes), passes);
  for (let s = from; s < to; s += 4) {
    const moved = move(s, passes);
    if (!word(Word.hasFloors)) continue;
    for (let lanes = i32x4.bitmask(both(moved, isBefore(s, to))); lanes != 0; lanes &= lanes - 1) {
      const agent = int(Sorted.agent, s + ctz(lanes));
      takeFloor(agent, int(Sorted.face, s + ctz(lanes)), int(Column.x, agent), int(Column.y, agent));
    }
  }
}

/** Cuts the steps of four agents to their speed, and adds their other flags to `touch`. Returns a bit for each that something may stop. */
// @inline
function limitPushes(s: i32, passes: i32, live: v128): i32 {
  const at = offsetsOf(s);
  const touch = four(Sorted.touch, s);
  const flags = valuesAt(Column.flags, at);
  const sleeps = both(has(both(flags, four(Sorted.flags, s)), ASLEEP), lacks(touch, OVERLAPPING));
  putFour(Sorted.touch, s, pick(sleeps, flags, either(unless(flags, i32x4.splat(FOUND)), touch)));
  const pushed = both(has(touch, OVERLAPPING), lacks(flags, KNOCKED));
  if (v128.any_true(pushed)) {
    const x = valuesAt(Column.x, at);
    const y = valuesAt(Column.y, at);
    const dx = quantaBetween(x, four(bufferX(passes), s));
    const dy = quantaBetween(y, four(bufferY(passes), s));
    const limit = mul(mul(valuesAt(Column.speed, at), all(PUSHED_SPEED)), all(unitStride()));
    const isTooFar = both(pushed, below(mul(limit, limit), dot(dx, dy, dx, dy)));
    const scale = div(limit, length(dx, dy));
    setFour(bufferX(passes), s, i32x4.add(x, rounded(mul(dx, scale))), isTooFar);
    setFour(bufferY(passes), s, i32x4.add(y, rounded(mul(dy, scale))), isTooFar);
  }
  const mayStop = word(Word.hasWalls) ? live : both(live, either(has(touch, AT_BARRIER), has(flags, ENGAGED)));
  return i32x4.bitmask(unless(mayStop, sleeps));
}

/** Keeps a sorted agent's next place within its leash, and out of barriers and walls. */
// @inline
function meetObstacles(s: i32, passes: i32): void {
  const agent = int(Sorted.agent, s);
  const flags = int(Sorted.touch, s);
  const addressX = array(bufferX(passes)) + (s << 2);
  const addressY = array(bufferY(passes)) + (s << 2);
  const holdsGround = (flags & (ENGAGED | KNOCKED)) == ENGAGED;
  if (holdsGround) holdGround(agent, addressX, addressY);
  if (flags & AT_BARRIER) keepOffBarriers(s, passes - 1, addressX, addressY);
  if (!word(Word.hasWalls)) return;
  const isAtWall = keepOffWalls(agent, addressX, addressY);
  if (word(Word.hasFloors)) setInt(Sorted.face, s, faceReached());
  if (!isAtWall) return;
  setInt(Sorted.touch, s, flags | AT_WALL);
  // Sliding along a wall could take it past its leash.
  const x = int(Column.x, agent);
  const y = int(Column.y, agent);
  if (!holdsGround || slackOf(agent, <f32>(load<i32>(addressX) - x), <f32>(load<i32>(addressY) - y)) >= 1) return;
  store<i32>(addressX, x);
  store<i32>(addressY, y);
}

/** Gives four sorted agents their next places, their velocities and their flags. Returns the lanes of those that moved. */
// @inline
function move(s: i32, passes: i32): v128 {
  const at = offsetsOf(s);
  const x = valuesAt(Column.x, at);
  const y = valuesAt(Column.y, at);
  const dx = i32x4.sub(withinWorld(four(bufferX(passes), s)), x);
  const dy = i32x4.sub(withinWorld(four(bufferY(passes), s)), y);
  const perStride = all(<f32>1 / unitStride());
  const velocityX = mul(f32x4.convert_i32x4_s(dx), perStride);
  const velocityY = mul(f32x4.convert_i32x4_s(dy), perStride);
  const flags = four(Sorted.touch, s);
  const touches = has(flags, OVERLAPPING | AT_WALL);
  let moves = i32x4.ne(either(dx, dy), i32x4.splat(0));
  if (v128.any_true(touches)) moves = unless(moves, reactToContact(s, touches, velocityX, velocityY));
  setValuesAt(Column.x, at, i32x4.add(x, both(dx, moves)));
  setValuesAt(Column.y, at, i32x4.add(y, both(dy, moves)));
  setValuesAt(Column.velocityX, at, both(velocityX, moves));
  setValuesAt(Column.velocityY, at, both(velocityY, moves));
  setValuesAt(Column.flags, at, unless(flags, bitsWhere(moves, ASLEEP)));
  const fields = either(
    bitsWhere(moves, PLACE_FIELD | VELOCITY_FIELD),
    bitsWhere(lacks(flags, ASLEEP), VELOCITY_FIELD),
  );
  unpublish(int(Sorted.agent, s), i32x4.extract_lane(fields, 0));
  unpublish(int(Sorted.agent, s + 1), i32x4.extract_lane(fields, 1));
  unpublish(int(Sorted.agent, s + 2), i32x4.extract_lane(fields, 2));
  unpublish(int(Sorted.agent, s + 3), i32x4.extract_lane(fields, 3));
  return moves;
}

// @inline
function withinWorld(places: v128): v128 {
  return i32x4.min_s(i32x4.max_s(places, i32x4.splat(-EDGE_OF_WORLD)), i32x4.splat(EDGE_OF_WORLD));
}

/** An engaged agent only shuffles, and no further from its target than its leash. Takes the addresses of its next place. */
function holdGround(agent: i32, addressX: usize, addressY: usize): void {
  const x = int(Column.x, agent);
  const y = int(Column.y, agent);
  let dx = <f32>(load<i32>(addressX) - x);
  let dy = <f32>(load<i32>(addressY) - y);
  const scale = lesser((shufflingOf(agent) * unitStride()) / greater(lengthOf(dx, dy), 1), 1);
  dx *= scale;
  dy *= scale;
  const taut = lesser(slackOf(agent, dx, dy), 1);
  store<i32>(addressX, x + round(dx * taut + <f32>(x - int(Column.goalX, agent)) * (taut - 1)));
  store<i32>(addressY, y + round(dy * taut + <f32>(y - int(Column.goalY, agent)) * (taut - 1)));
}

/** Its leash over the distance from its target at which a move, in quanta, would leave it. */
function slackOf(agent: i32, dx: f32, dy: f32): f32 {
  const offX = <f32>(int(Column.x, agent) - int(Column.goalX, agent));
  const offY = <f32>(int(Column.y, agent) - int(Column.goalY, agent));
  const leash = greater(float(Column.leash, agent) * TO_QUANTA, lengthOf(offX, offY));
  return leash / greater(lengthOf(offX + dx, offY + dy), 1);
}

/** Feeds the velocities that contacts left back into the drives. Returns the lanes in which that is too little to move. */
// @inline
function reactToContact(s: i32, lanes: v128, velocityX: v128, velocityY: v128): v128 {
  const at = offsetsOf(s);
  const flags = four(Sorted.touch, s);
  const speed = valuesAt(Column.speed, at);
  const isStalled = both(
    lacks(flags, JOSTLED | PARKED),
    below(all(secondsOf(Jam.standsStill)), valuesAt(Column.stall, at)),
  );
  const resigned = most(sub(valuesAt(Column.unrest, at), all(RESIGN_SECONDS)), all(0));
  const isIdle = has(flags, LOOSE | ASLEEP | WAITING);
  const share = pick(
    isIdle,
    pick(has(flags, WAITING), all(WAITING_CREEP), add(all(0.002), mul(mul(all(0.003), resigned), resigned))),
    pick(isStalled, all(STALLED_CREEP), all(CREEP)),
  );
  const creep = mul(least(speed, all(BRISK)), share);
  const squared = dot(velocityX, velocityY, velocityX, velocityY);
  const stands = below(squared, mul(creep, creep));

  // A push leaves no more speed than the agent had, or than it can brake from within its own width.
  const driveX = four(Sorted.velocityX, s);
  const driveY = four(Sorted.velocityY, s);
  const deceleration = fourHandling(four(Sorted.agent, s), Handling.deceleration);
  const brakable = least(mul(speed, speed), mul(mul(deceleration, all(4)), valuesAt(Column.radius, at)));
  const allowed = most(dot(driveX, driveY, driveX, driveY), brakable);
  const scale = pick(below(allowed, squared), f32x4.sqrt(div(allowed, squared)), all(1));
  const halts = both(isIdle, stands);
  setValuesAt(Column.driveX, at, pick(lanes, unless(mul(velocityX, scale), halts), driveX));
  setValuesAt(Column.driveY, at, pick(lanes, unless(mul(velocityY, scale), halts), driveY));
  return both(lanes, stands);
}
