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
import { cellSize, cellStart, MAX_SPAN } from './grid';
import {
  add,
  all,
  below,
  both,
  cross,
  div,
  dot,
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
  greater,
  int,
  isTurnOf,
  lesser,
  param,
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
export const SIDE_BIAS: f32 = 0.15;
/** Seconds of headway to whoever is in the way. */
const HEADWAY: f32 = 0.15;
const QUEUEING: f32 = 0.5;
/** The longest sidestep, as a share of top speed. */
const MAX_SIDESTEP: f32 = 1.2;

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
    const parked = (flags & PARKED) != 0;
    const preferredX = float(Column.preferredX, agent);
    const preferredY = float(Column.preferredY, agent);
    const preferred = sqrt(preferredX * preferredX + preferredY * preferredY);
    const x = i32x4.splat(int(Sorted.evenX, s));
    const y = i32x4.splat(int(Sorted.evenY, s));
    const radius = all(float(Sorted.radius, s));
    const mobility = all(float(Sorted.mobility, s));
    const horizon = all(parked ? PARKED_HORIZON : HORIZON);
    const reach = all(distanceWorthAvoiding(agent, flags));
    let sidestepX = all(0);
    let sidestepY = all(0);
    let brake = all(0);

    for (let row = 0, cell = int(Sorted.cell, s) - 2 * width; row < 5; row++, cell += width) {
      const first = cellStart(cell - 2);
      const end = min(cellStart(cell + 3), first + MAX_SPAN);
      for (let j = first; j < end; j += 4) {
        const dx = quantaBetween(x, four(Sorted.evenX, j));
        const dy = quantaBetween(y, four(Sorted.evenY, j));
        const closingX = sub(all(preferredX), four(Sorted.velocityX, j));
        const closingY = sub(all(preferredY), four(Sorted.velocityY, j));
        const approach = dot(dx, dy, closingX, closingY);
        const squared = dot(dx, dy, dx, dy);
        const closingSquared = dot(closingX, closingY, closingX, closingY);
        let threat = both(below(squared, all(range * range)), i32x4.lt_s(indicesFrom(j), i32x4.splat(end)));
        threat = both(threat, below(all(0), approach));
        threat = both(threat, below(mul(approach, all(TO_UNITS)), mul(closingSquared, horizon)));
        if (!v128.any_true(threat)) continue;

        const otherFlags = four(Sorted.flags, j);
        if (parked) threat = both(threat, lacks(otherFlags, PARKED));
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
        const push = withSignOf(div(mul(mul(missing, inverse), parked ? share : most(share, all(0.7))), time), side);
        sidestepX = add(sidestepX, both(threat, mul(closingY, push)));
        sidestepY = sub(sidestepY, both(threat, mul(closingX, push)));

        // Queue behind whoever goes the same way more slowly, rather than lean on them.
        const sameWay = below(
          all(0),
          dot(all(preferredX), all(preferredY), four(Sorted.velocityX, j), four(Sorted.velocityY, j)),
        );
        const inFront = div(dot(dx, dy, all(preferredX), all(preferredY)), mul(distance, all(preferred)));
        const excess = sub(div(approach, distance), mul(most(gap, all(0)), all(TO_UNITS / HEADWAY)));
        const queues = both(both(threat, sameWay), lacks(otherFlags, PARKED));
        brake = most(brake, both(queues, mul(excess, pick(below(all(0), inFront), inFront, all(0)))));
      }
    }
    let totalX = sum(sidestepX);
    let totalY = sum(sidestepY);
    if (parked) {
      const readiness = flags & KNOCKED ? <f32>0 : lesser(param(Param.settlePush), 2) * 0.5;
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
    if (!parked && preferred > 0) {
      const pairs = most(brake, v128.shuffle<f32>(brake, brake, 2, 3, 0, 1));
      const hardest = greater(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
      const slowing = lesser(hardest / preferred, 1) * QUEUEING;
      totalX -= preferredX * slowing;
      totalY -= preferredY * slowing;
    }
    setFloat(Column.sidestepX, agent, totalX);
    setFloat(Column.sidestepY, agent, totalY);
    if (flags & ASLEEP && squared > 0) changeFlags(agent, 0, ASLEEP);
  }
}

/** In quanta. Whoever stands beyond the agent's slot is not in its way. */
// @inline
export function distanceWorthAvoiding(agent: i32, flags: i32): f32 {
  if (flags & (PARKED | SELF_STEERED)) return <f32>Infinity;
  const dx = <f32>(int(Column.slotX, agent) - int(Column.x, agent));
  const dy = <f32>(int(Column.slotY, agent) - int(Column.y, agent));
  return sqrt(dx * dx + dy * dy) - float(Column.radius, agent) * TO_QUANTA;
}
