import {
  ABSENT,
  ASLEEP,
  Column,
  CONTROLLED,
  DIRECT,
  FIXED,
  FOLLOWED,
  Handling,
  IN_FORMATION,
  KNOCKED,
  LOOSE,
  NEAR_SLOT,
  OVERLAPPING,
  OVERSHOT,
  Param,
  PARKED,
  PRESSED,
  RETRACING,
  RIDING,
  STEERED,
  WAITING,
  Word,
  YIELDING,
} from '../../generated/layout';
import { four, param, setFour, word } from '../memory';
import {
  add,
  agentsFrom,
  all,
  below,
  bitsWhere,
  both,
  cross,
  div,
  dot,
  either,
  has,
  indicesFrom,
  lacks,
  least,
  length,
  most,
  mul,
  pick,
  sub,
  unitsBetween,
  unless,
  withSignOf,
} from './lanes';
import { fourHandling } from './profiles';
import { pastAllWith } from './skipping';

/** Keeps divisions finite; far below any length or speed that matters. */
const TINY: f32 = 1e-6;
/** Units. */
const SHUFFLE: f32 = 2;
/** Units. A longer step would overflow `round`. */
const MAX_STEP: f32 = 2500;
/** The longest step, in radii, of one that takes its place among others. With longer ones they would bounce for ever. */
const PLACING_STEP: f32 = 0.25;
/** The acceleration of an agent that is squeezed hard, in top speeds a second. It keeps the pressure in a crowd down. */
const PRESSED_EFFORT: f32 = 1;
/** The share of the way to a moving slot that an agent makes up in a second. More would make it weave. */
const CATCH_UP: f32 = 3;
/** In radii: how far one that has missed a turn may run on past its aim. */
const WARY_RUN_OUT: f32 = 0.25;

/** Turns each awake agent's waypoint into the velocity of its legs. `from` is a multiple of 4. */
export function steer(from: i32, to: i32): void {
  // The drive of each four is worked out beside the preference of the next, so that neither waits for its square roots.
  let last = -1;
  let lastFlags = all(0);
  let lastLive = all(0);
  let lastDistance = all(0);
  for (let i = from; i < to || last >= 0; i += 4) {
    const flags = four(Column.flags, i);
    const live = both(lacks(flags, ASLEEP | ABSENT), agentsFrom(i));
    const isLive = i < to && v128.any_true(live);
    const distance = isLive ? prefer(i, flags, live) : all(0);
    if (last >= 0) drive(last, lastFlags, lastLive, lastDistance);
    last = isLive ? i : -1;
    lastFlags = flags;
    lastLive = live;
    lastDistance = distance;
    if (!isLive) i = pastAllWith(ASLEEP, i + 4, to) - 4;
  }
}

/** Sets the preferred velocity, on the braking curve. Returns the distance to the waypoint. */
// @inline
function prefer(i: i32, flags: v128, live: v128): v128 {
  const dt = param(Param.dt);
  const parked = has(flags, PARKED);
  const seeksSlot = unless(parked, has(flags, RETRACING));
  const dx = unitsBetween(four(Column.x, i), pick(seeksSlot, four(Column.slotX, i), four(Column.aimX, i)));
  const dy = unitsBetween(four(Column.y, i), pick(seeksSlot, four(Column.slotY, i), four(Column.aimY, i)));
  const distance = length(dx, dy);
  const remaining = add(distance, unless(four(Column.beyond, i), parked));

  // The speed from which whole steps of braking end on the slot.
  const deceleration = fourHandling(indicesFrom(i), Handling.deceleration);
  const halfStep = mul(mul(deceleration, all(dt)), all(0.5));
  const speed = four(Column.speed, i);
  let room = remaining;
  if (word(Word.hasWalls)) {
    const radius = four(Column.radius, i);
    const runOut = word(Word.hasFloors) ? four(Column.runOut, i) : remaining;
    const isWary = unless(has(four(Column.status, i), OVERSHOT), parked);
    // It gets its next aim a radius or two steps before this one.
    const early = most(radius, mul(speed, all(2 * dt)));
    room = least(room, add(most(sub(distance, early), all(0)), pick(isWary, mul(radius, all(WARY_RUN_OUT)), runOut)));
  }
  const energy = mul(room, add(deceleration, deceleration));
  const braking = div(energy, add(f32x4.sqrt(add(mul(halfStep, halfStep), energy)), halfStep));
  const neverBrakes = unless(below(all(0), four(Column.arriveRadius, i)), parked);

  let wanted = least(pick(neverBrakes, speed, least(speed, braking)), mul(distance, all(1 / dt)));
  wanted = unless(wanted, either(has(flags, LOOSE | FIXED), both(parked, has(flags, KNOCKED))));

  const scale = div(wanted, most(distance, all(TINY)));
  const selfSteered = has(flags, STEERED);
  setFour(Column.preferredX, i, mul(dx, scale), unless(live, selfSteered));
  setFour(Column.preferredY, i, mul(dy, scale), unless(live, selfSteered));
  const rides = both(live, either(has(flags, CONTROLLED), both(has(flags, RIDING), has(flags, DIRECT))));
  if (v128.any_true(rides))
    keepPace(i, unless(rides, has(flags, FIXED)), dx, dy, unless(least(scale, all(CATCH_UP)), has(flags, CONTROLLED)));

  const nearSlot = both(has(flags, IN_FORMATION), below(remaining, mul(four(Column.radius, i), all(6))));
  setFour(Column.flags, i, nearSlot, bitsWhere(live, NEAR_SLOT));
  return pick(either(selfSteered, rides), all(MAX_STEP), distance);
}

/** Has them prefer their slot's velocity, and on top of that close `rate` of the way (dx, dy) to it in a second. */
function keepPace(i: i32, lanes: v128, dx: v128, dy: v128, rate: v128): void {
  const x = add(four(Column.slotVelocityX, i), mul(dx, rate));
  const y = add(four(Column.slotVelocityY, i), mul(dy, rate));
  const scale = least(div(four(Column.speed, i), most(length(x, y), all(TINY))), all(1));
  setFour(Column.preferredX, i, mul(x, scale), lanes);
  setFour(Column.preferredY, i, mul(y, scale), lanes);
}

/** Moves the facing and the drive toward the preferred velocity plus the sidestep, within their rates. */
// @inline
function drive(i: i32, flags: v128, live: v128, distance: v128): void {
  const dt = param(Param.dt);
  const yielding = has(flags, YIELDING | WAITING);
  const desiredX = add(unless(four(Column.preferredX, i), yielding), four(Column.sidestepX, i));
  const desiredY = add(unless(four(Column.preferredY, i), yielding), four(Column.sidestepY, i));
  const desired = length(desiredX, desiredY);
  const inverse = div(all(1), most(desired, all(TINY)));
  let directionX = mul(desiredX, inverse);
  let directionY = mul(desiredY, inverse);
  const isPlacing = unless(
    either(has(flags, PARKED), both(has(flags, NEAR_SLOT), has(flags, OVERLAPPING))),
    has(flags, RIDING),
  );
  const longestStep = pick(isPlacing, mul(four(Column.radius, i), all(PLACING_STEP)), all(MAX_STEP));
  let pace = least(desired, least(four(Column.speed, i), mul(longestStep, all(1 / dt))));

  // Parked agents shuffle without turning, and so does any that is all but on its waypoint.
  const turns = both(
    both(live, lacks(flags, PARKED | FIXED)),
    both(below(all(0.001), desired), below(all(SHUFFLE), distance)),
  );
  const facingX = four(Column.facingX, i);
  const facingY = four(Column.facingY, i);
  const cos = fourHandling(indicesFrom(i), Handling.turnCos);
  const tooSharp = both(turns, below(dot(facingX, facingY, directionX, directionY), cos));
  if (v128.any_true(tooSharp)) {
    const sin = withSignOf(
      fourHandling(indicesFrom(i), Handling.turnSin),
      cross(facingX, facingY, directionX, directionY),
    );
    let turnedX = sub(mul(facingX, cos), mul(facingY, sin));
    let turnedY = add(mul(facingY, cos), mul(facingX, sin));
    const renormalise = sub(all(1.5), mul(all(0.5), dot(turnedX, turnedY, turnedX, turnedY)));
    turnedX = mul(turnedX, renormalise);
    turnedY = mul(turnedY, renormalise);
    // Slow enough that the turning circle never encloses the waypoint, which would be an orbit.
    const aligned = most(dot(turnedX, turnedY, directionX, directionY), all(0));
    pace = pick(
      tooSharp,
      least(mul(pace, aligned), mul(distance, mul(fourHandling(indicesFrom(i), Handling.turnRate), all(0.5)))),
      pace,
    );
    directionX = pick(tooSharp, turnedX, directionX);
    directionY = pick(tooSharp, turnedY, directionY);
  }
  setFour(Column.facingX, i, directionX, turns);
  setFour(Column.facingY, i, directionY, turns);

  const driveX = four(Column.driveX, i);
  const driveY = four(Column.driveY, i);
  const targetX = mul(directionX, pace);
  const targetY = mul(directionY, pace);
  const changeX = sub(targetX, driveX);
  const changeY = sub(targetY, driveY);
  const change = length(changeX, changeY);
  const slowing = below(dot(changeX, changeY, driveX, driveY), all(0));
  let allowed = mul(
    pick(
      slowing,
      fourHandling(indicesFrom(i), Handling.deceleration),
      fourHandling(indicesFrom(i), Handling.acceleration),
    ),
    all(dt),
  );
  // One that is followed would otherwise coast off before those who press on it.
  const pressed = unless(has(flags, PRESSED), has(flags, KNOCKED | CONTROLLED | FOLLOWED));
  allowed = pick(pressed, least(allowed, mul(four(Column.speed, i), all(PRESSED_EFFORT * dt))), allowed);
  const limited = below(allowed, change);
  const share = div(allowed, most(change, all(TINY)));
  const fixed = has(flags, FIXED);
  setFour(Column.driveX, i, unless(pick(limited, add(driveX, mul(changeX, share)), targetX), fixed), live);
  setFour(Column.driveY, i, unless(pick(limited, add(driveY, mul(changeY, share)), targetY), fixed), live);
  setFour(Column.flags, i, all(0), bitsWhere(unless(live, both(limited, slowing)), KNOCKED));
}
