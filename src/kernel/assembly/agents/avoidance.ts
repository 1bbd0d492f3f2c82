import {
  ASLEEP,
  AT_WALL,
  Column,
  CONTROLLED,
  FIXED,
  FLYING,
  FOLLOWED,
  Handling,
  JOSTLED,
  KNOCKED,
  OVERLAPPING,
  Param,
  PARKED,
  RETURNING,
  RULE_BLOCK,
  RULE_IGNORE,
  Sorted,
  STEERED,
  WAITING,
  Word,
  YIELDING,
} from '../../generated/layout';
import { float, four, greater, int, lesser, param, setFloat, TO_QUANTA, word } from '../memory';
import { cellsAhead, cellSize, cellStart, MAX_SPAN, turnsFrom } from './grid';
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
  isBefore,
  lacks,
  least,
  most,
  mul,
  pick,
  quantaBetween,
  sub,
  unless,
  withSignOf,
} from './lanes';
import { areFloorsApart, areOnOtherFloors, changeBits, hasRules, isTurnOf, ruleBetween } from './marks';
import { handlingOf } from './profiles';
import { LOOK_STEP, sideOfStream } from './streams';

/** Seconds added to the time left, so that a sidestep stays finite at the moment of passing. */
export const REACTION: f32 = 0.2;
/** Seconds that travelling and parked agents look ahead. */
export const HORIZON: f32 = 2;
const PARKED_HORIZON: f32 = 0.35;
/** Room beyond touching at the default `avoidanceStrength`, in summed radii. */
const ROOM: f32 = 0.15;
/** How far off centre, in summed radii, an oncoming agent is still passed on the usual side. Lanes come from this. */
export const SIDE_BIAS: f32 = 0.5;
/** How much of its present velocity, rather than its preferred one, an agent plans with. It then keeps to a side. */
const COMMITMENT: f32 = 0.6;
/** The least share of a sidestep that a traveller takes: for another, unless it is heavy, and for a parked agent. */
const MIN_SHARE: f32 = 0.7;
const PARKED_SHARE: f32 = 0.4;
export const MAX_SHARE: f32 = 1.5;
/** The share of a sidestep that a parked agent takes at the default `settlePush`. */
const READINESS: f32 = 0.8;
/** How much of the last sidestep a traveller keeps. Without it, each near miss would be a twitch. */
const SMOOTHING: f32 = 0.92;
/** How many cells ahead of a traveller the nine cells that it looks at are centred. */
const NEAR_LOOK: f32 = 1;
/** With no more agents than this in them, it also looks this many cells further, and reacts sooner. */
const OPEN_GROUND = 3;
const OPEN_LOOK: f32 = 3;
const OPEN_SMOOTHING: f32 = 0.4;
/** The sideways speed with which an agent leaves an oncoming stream's way, as a share of its preferred speed. */
const SWERVE: f32 = 0.9;
/** The longest sidestep, as a share of top speed: in the open, and between walls, where it may lead into one. */
const MAX_SIDESTEP: f32 = 1.2;
const MAX_WALLED_SIDESTEP: f32 = 0.7;
/** The share of that below which a sidestep is dropped. */
const NEGLIGIBLE: f32 = 0.002;
const NO_CELL = -1;

// @inline
export function clearanceFactor(): f32 {
  return 1 + ROOM * param(Param.avoidance);
}

/** A traveller in touch with others. Contacts decide more of its way than sidesteps do, so it looks half as often. */
// @inline
function isHuddled(flags: i32): bool {
  return (flags & (OVERLAPPING | PARKED)) == OVERLAPPING;
}

/** Whether the agent works out a new sidestep in this step. */
// @inline
export function looksAround(agent: i32, flags: i32, isCalm: bool): bool {
  return (
    isTurnOf(agent, word(isCalm || isHuddled(flags) ? Word.huddledTurns : Word.avoidTurns)) &&
    (flags & (FIXED | YIELDING | WAITING | CONTROLLED)) == 0 &&
    (flags & (PARKED | FOLLOWED)) != (PARKED | FOLLOWED)
  );
}

/** Sidesteps each neighbour on a collision course, across the relative velocity. Takes sorted indices. */
export function avoid(from: i32, to: i32): void {
  const turns = word(Word.avoidTurns) | word(Word.huddledTurns);
  for (let first = from; first < to; first += 32)
    for (let due = turnsFrom(first, to, turns); due != 0; due &= due - 1) {
      const s = first + ctz(due);
      const agent = int(Sorted.agent, s);
      const flags = int(Sorted.flags, s);
      if (looksAround(agent, flags, isCalm(s, agent, flags))) chooseSidestep(s, agent, flags);
    }
}

// @inline
function chooseSidestep(s: i32, agent: i32, flags: i32): void {
  const preferredX = float(Column.preferredX, agent);
  const preferredY = float(Column.preferredY, agent);
  const perPreferred = <f32>1 / greater(sqrt(preferredX * preferredX + preferredY * preferredY), 0.001);
  const directionX = preferredX * perPreferred;
  const directionY = preferredY * perPreferred;
  const worthAvoiding = distanceWorthAvoiding(agent, flags);
  let side: f32 = 0;
  let total = all(0);
  let smoothing = isHuddled(flags) ? SMOOTHING * SMOOTHING : SMOOTHING;
  for (let look = NEAR_LOOK, seen = NO_CELL; ; look += OPEN_LOOK) {
    const cells = cellsAhead(s, directionX, directionY, f32x4(look, LOOK_STEP, 2 * LOOK_STEP, 3 * LOOK_STEP));
    if (seen == NO_CELL && !(flags & (PARKED | FLYING))) side = sideOfStream(s, directionX, directionY, cells);
    const bias = copysign(SIDE_BIAS, side);
    const centre = i32x4.extract_lane(cells, 0);
    const range = cellSize() * (look + 2);
    total = add(total, sumSidesteps(s, flags, preferredX, preferredY, centre, seen, range, worthAvoiding, bias));
    if (look > NEAR_LOOK || standsBy(flags) || agentsRound(s, centre) > OPEN_GROUND) break;
    seen = centre;
    smoothing = OPEN_SMOOTHING;
  }
  // Most that march had nothing to avoid, and still have nothing.
  if (!v128.any_true(total) && side == 0 && (int(Column.sidestepX, agent) | int(Column.sidestepY, agent)) == 0) return;

  let scale: f32 = 1;
  if (standsBy(flags)) scale = flags & KNOCKED ? 0 : lesser(param(Param.settlePush), 2) * READINESS;
  let x = f32x4.extract_lane(total, 0) * scale;
  let y = f32x4.extract_lane(total, 1) * scale;
  const limit = float(Column.speed, agent) * (word(Word.hasWalls) ? MAX_WALLED_SIDESTEP : MAX_SIDESTEP);
  scale = limit / greater(sqrt(x * x + y * y), limit);
  x *= scale;
  y *= scale;
  if (!(flags & AT_WALL)) {
    x += preferredY * side * SWERVE;
    y -= preferredX * side * SWERVE;
  }
  if (!standsBy(flags)) {
    x += (float(Column.sidestepX, agent) - x) * smoothing;
    y += (float(Column.sidestepY, agent) - y) * smoothing;
  }
  const matters = worthAvoiding > 0 && x * x + y * y > limit * limit * (NEGLIGIBLE * NEGLIGIBLE);
  setFloat(Column.sidestepX, agent, select<f32>(x, 0, matters));
  setFloat(Column.sidestepY, agent, select<f32>(y, 0, matters));
  if (flags & ASLEEP && matters) changeBits(Column.flags, agent, 0, ASLEEP);
}

/** A traveller among others that had nothing to avoid when it last looked, as in a marching block. It looks as seldom as a huddled one. */
// @inline
function isCalm(s: i32, agent: i32, flags: i32): bool {
  const cell = int(Sorted.cell, s);
  const sidestep = int(Column.sidestepX, agent) | int(Column.sidestepY, agent);
  return (
    (sidestep | (flags & (PARKED | JOSTLED | STEERED | AT_WALL))) == 0 && cellStart(cell + 2) - cellStart(cell - 1) > 1
  );
}

/** Parked, and on or by its slot. */
// @inline
function standsBy(flags: i32): bool {
  return (flags & (PARKED | RETURNING)) == PARKED;
}

/** On the agent's floor. It may stop counting once they are more than on open ground. */
// @inline
function agentsRound(s: i32, centre: i32): i32 {
  let count = 0;
  for (let row = 0, cell = centre - word(Word.gridCols); row < 3; row++, cell += word(Word.gridCols)) {
    const end = cellStart(cell + 2);
    if (!word(Word.hasFloors)) count += end - cellStart(cell - 1);
    else
      for (let j = cellStart(cell - 1); j < end && count <= OPEN_GROUND; j += 4)
        count += popcnt(i32x4.bitmask(unless(isBefore(j, end), areOnOtherFloors(s, j))));
  }
  return count;
}

/** Of four sorted agents from `first` on, those in the nine cells round `centre`. */
// @inline
function areRound(centre: i32, first: i32): v128 {
  const apart = i32x4.abs(i32x4.sub(four(Sorted.cell, first), i32x4.splat(centre)));
  const inRow = i32x4.min_s(apart, i32x4.abs(i32x4.sub(apart, i32x4.splat(word(Word.gridCols)))));
  return i32x4.lt_s(inRow, i32x4.splat(2));
}

/** Over the agents in the nine cells round `centre`, but not those round `seen`. The result's first two lanes are x and y. */
// @inline
function sumSidesteps(
  s: i32,
  flags: i32,
  preferredX: f32,
  preferredY: f32,
  centre: i32,
  seen: i32,
  range: f32,
  reach: f32,
  bias: f32,
): v128 {
  const ownX = all(preferredX + (float(Sorted.velocityX, s) - preferredX) * COMMITMENT);
  const ownY = all(preferredY + (float(Sorted.velocityY, s) - preferredY) * COMMITMENT);
  const x = i32x4.splat(int(Sorted.evenX, s));
  const y = i32x4.splat(int(Sorted.evenY, s));
  const mobility = all(float(Sorted.mobility, s));
  const leastShare = all(MIN_SHARE * lesser(handlingOf(int(Sorted.agent, s), Handling.perMass), 1));
  const isStanding = standsBy(flags);
  const horizon = all((isStanding ? PARKED_HORIZON : HORIZON) * TO_QUANTA);
  const width = word(Word.gridCols);
  let sumX = all(0);
  let sumY = all(0);
  for (let row = 0, cell = centre - width; row < 3; row++, cell += width) {
    const first = cellStart(cell - 1);
    const end = min(cellStart(cell + 2), first + MAX_SPAN);
    for (let j = first; j < end; j += 4) {
      const dx = quantaBetween(x, four(Sorted.evenX, j));
      const dy = quantaBetween(y, four(Sorted.evenY, j));
      const closingX = sub(ownX, four(Sorted.velocityX, j));
      const closingY = sub(ownY, four(Sorted.velocityY, j));
      const approach = dot(dx, dy, closingX, closingY);
      const closingSquared = dot(closingX, closingY, closingX, closingY);
      let threat = unless(isBefore(j, end), f32x4.le(approach, all(0)));
      threat = both(threat, below(approach, mul(closingSquared, horizon)));
      if (word(Word.hasFloors)) threat = unless(threat, areOnOtherFloors(s, j));
      if (!v128.any_true(threat)) continue;

      if (seen != NO_CELL) threat = unless(threat, areRound(seen, j));
      const otherFlags = four(Sorted.flags, j);
      const otherTravels = lacks(otherFlags, PARKED);
      if (isStanding) threat = both(threat, either(otherTravels, has(otherFlags, RETURNING)));
      if (hasRules()) {
        const rules = i32x4(ruleBetween(s, j), ruleBetween(s, j + 1), ruleBetween(s, j + 2), ruleBetween(s, j + 3));
        threat = unless(threat, has(rules, isStanding ? RULE_IGNORE | RULE_BLOCK : RULE_IGNORE));
      }
      const touching = add(all(float(Sorted.radius, s)), four(Sorted.radius, j));
      const inverse = div(all(1), f32x4.sqrt(closingSquared));
      const beside = mul(cross(closingX, closingY, dx, dy), inverse);
      const side = add(beside, mul(touching, all(bias)));
      const missing = sub(mul(touching, all(clearanceFactor())), withSignOf(beside, side));
      const furthest = least(add(touching, all(reach)), all(range));
      threat = both(threat, below(all(0), least(missing, touching)));
      threat = both(threat, below(dot(dx, dy, dx, dy), mul(furthest, furthest)));

      let share = least(div(add(mobility, mobility), add(mobility, four(Sorted.mobility, j))), all(MAX_SHARE));
      if (!isStanding) share = most(share, pick(otherTravels, leastShare, all(PARKED_SHARE)));
      const time = add(mul(mul(approach, inverse), inverse), all(REACTION * TO_QUANTA));
      const push = both(threat, withSignOf(div(mul(mul(missing, inverse), share), time), side));
      sumX = add(sumX, both(threat, mul(closingY, push)));
      sumY = sub(sumY, both(threat, mul(closingX, push)));
    }
  }
  const halves = add(v128.shuffle<f32>(sumX, sumY, 0, 4, 1, 5), v128.shuffle<f32>(sumX, sumY, 2, 6, 3, 7));
  return add(halves, v128.shuffle<f32>(halves, halves, 2, 3, 0, 1));
}

/** In quanta. Whoever stands beyond the agent's slot is not in its way. */
// @inline
export function distanceWorthAvoiding(agent: i32, flags: i32): f32 {
  if (flags & STEERED || standsBy(flags) || areFloorsApart(Column.z, agent, Column.slotZ, agent)) return <f32>Infinity;
  const dx = <f32>(int(Column.slotX, agent) - int(Column.x, agent));
  const dy = <f32>(int(Column.slotY, agent) - int(Column.y, agent));
  return sqrt(dx * dx + dy * dy) - float(Column.radius, agent) * TO_QUANTA;
}
