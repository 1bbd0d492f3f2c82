// What an agent is to its neighbours in a step: how large, and how readily pushed.
import {
  ASLEEP,
  Column,
  CONTROLLED,
  ENGAGED,
  FIXED,
  FOLLOWED,
  Handling,
  JOSTLED,
  LOOSE,
  NEAR_SLOT,
  Param,
  PARKED,
  PRESSED,
  RETURNING,
  RIDING,
  SLIPPING,
  Sorted,
  STATIONED,
  WAITING,
  Word,
  YIELDING,
} from '../../generated/layout';
import { Jam } from '../../jams';
import {
  array,
  byte,
  float,
  greater,
  int,
  lengthOf,
  lesser,
  param,
  putFour,
  setFloat,
  setInt,
  setWord,
  TO_QUANTA,
  unitStride,
  valuesAt,
  word,
} from '../memory';
import { offsetsOf } from './grid';
import { all, below, div, either, has, mul, rounded } from './lanes';
import { hasReached, secondsOf } from './marks';
import { handlingOf } from './profiles';
import { isInPassage } from './walls';

/** A traveller's mobility is 1. A parked agent must be light, or a few would hold up a traveller between them. */
const PARKED_MOBILITY: f32 = 16;
const RIDING_MOBILITY: f32 = 8;
/** Later comers walk along a building, and must not sweep off those who stand at it. */
const STATIONED_MOBILITY: f32 = 0.3;
const YIELDING_MOBILITY: f32 = 2.5;
const ENGAGED_MOBILITY: f32 = 12;
const BRACED_MOBILITY: f32 = 0.2;
/** Units a second at which an engaged agent makes way. Faster, it would be seen to slide. */
const SHUFFLING: f32 = 18;
/** This is also for one under direct control. */
const FOLLOWED_MOBILITY: f32 = 0.02;
/** Factors on a parked agent's mobility while it has no slot to keep, goes back to its slot, or is pressed. */
const LOOSE_MOBILITY: f32 = 3;
const RETURNING_MOBILITY: f32 = 0.1;
const PRESSED_MOBILITY: f32 = 0.6;
/** Radii from its slot beyond which a parked agent makes its way back as a traveller would. */
const OFF_SLOT: f32 = 1.3;
/** With none of these an agent has a traveller's mobility, unless it is jammed between walls. */
const MOBILITY_FLAGS = PARKED | FIXED | YIELDING | FOLLOWED | CONTROLLED | RIDING;
const RADIUS_FLAGS = NEAR_SLOT | SLIPPING;

/** The radius that an agent keeps others out of, in units. For one that slips, it cancels out any regular one. */
// @inline
export function contactRadius(agent: i32, flags: i32): f32 {
  const radius = float(Column.radius, agent);
  if (!(flags & RADIUS_FLAGS)) return radius;
  return flags & SLIPPING ? -param(Param.regularRadius) : radius * param(Param.squeeze);
}

// @inline
export function isOffSlot(agent: i32, radius: f32): bool {
  const dx = <f32>(int(Column.slotX, agent) - int(Column.x, agent));
  const dy = <f32>(int(Column.slotY, agent) - int(Column.y, agent));
  const limit = radius * OFF_SLOT * TO_QUANTA;
  return dx * dx + dy * dy > limit * limit;
}

/** Each has a pace of its own, or two that one pushes at would be driven before it side by side. */
export function shufflingOf(agent: i32): f32 {
  return SHUFFLING * (1 - <f32>((agent * 0x9e3779b1) >>> 29) / 12);
}

export function speedOf(agent: i32): f32 {
  return lengthOf(float(Column.velocityX, agent), float(Column.velocityY, agent));
}

// @inline
function mobilityOf(agent: i32, flags: i32, radius: f32): f32 {
  if (flags & FIXED) return 0;
  // It is light only while it can still go faster, or those who push would sink into it.
  if (flags & ENGAGED)
    return flags & PRESSED
      ? BRACED_MOBILITY
      : BRACED_MOBILITY + ENGAGED_MOBILITY * greater(1 - speedOf(agent) / shufflingOf(agent), 0);
  if (flags & (FOLLOWED | CONTROLLED)) return FOLLOWED_MOBILITY;
  if (flags & YIELDING) return YIELDING_MOBILITY;
  // One that is in its place in moving ranks lets a fellow through to theirs.
  if (flags & RIDING && !isOffSlot(agent, radius * 0.5)) return RIDING_MOBILITY;
  if (!(flags & PARKED)) {
    // Equals can wedge each other in a doorway like the stones of an arch, so the stalled draw lots each second.
    if (flags & WAITING || !hasReached(agent, Jam.drawsLots)) return 1;
    const draw = (word(Word.lotteryTurn) + agent) >> 5;
    return <f32>(1 << ((((agent + 1) * (draw + 7) * 0x9e3779b1) >>> 30) << 1)) * 0.125;
  }
  if (flags & STATIONED) return STATIONED_MOBILITY;
  // A heavy one is not made light by standing still, or a tank would be swept along like a soldier.
  const perMass = lesser(handlingOf(agent, Handling.perMass), 1);
  const mobility = <f32>0.05 + PARKED_MOBILITY * param(Param.settlePush) * perMass * perMass;
  // Swept far off, it fights its way back; but in a passage it lets itself be pushed out first.
  if (flags & RETURNING) return isOffSlot(agent, radius * 4) && !isInPassage(agent) ? 1 : mobility * RETURNING_MOBILITY;
  return mobility * (flags & LOOSE ? LOOSE_MOBILITY : flags & PRESSED ? PRESSED_MOBILITY : 1);
}

/** Copies what neighbours read of each other into the sorted arrays. `from` is a multiple of 4. */
export function gather(from: i32, to: i32): void {
  const stride = all(unitStride());
  const isNonePlain = word(Word.hasProfiles) | word(Word.hasTeamRules) | word(Word.hasEngaged);
  for (let s = from; s < to; s += 4) {
    const at = offsetsOf(s);
    const flags = valuesAt(Column.flags, at);
    const driveX = valuesAt(Column.driveX, at);
    const driveY = valuesAt(Column.driveY, at);
    const radius = valuesAt(Column.radius, at);
    putFour(Sorted.evenX, s, i32x4.add(valuesAt(Column.x, at), rounded(mul(driveX, stride))));
    putFour(Sorted.evenY, s, i32x4.add(valuesAt(Column.y, at), rounded(mul(driveY, stride))));
    putFour(Sorted.velocityX, s, driveX);
    putFour(Sorted.velocityY, s, driveY);
    if (word(Word.hasFloors)) putFour(Sorted.z, s, valuesAt(Column.z, at));
    // These are for a plain traveller, as most are.
    putFour(Sorted.radius, s, mul(radius, all(TO_QUANTA)));
    putFour(Sorted.mobility, s, div(all(1), mul(radius, radius)));
    putFour(Sorted.flags, s, flags);
    store<i32>(array(Sorted.team) + s, 0);
    let others = either(has(flags, MOBILITY_FLAGS | RADIUS_FLAGS), below(all(param(Param.regularRadius)), radius));
    if (word(Word.hasWalls)) others = either(others, below(all(secondsOf(Jam.drawsLots)), valuesAt(Column.stall, at)));
    for (let lanes = isNonePlain ? 15 : i32x4.bitmask(others); lanes != 0; lanes &= lanes - 1) describe(s + ctz(lanes));
  }
}

/** Sets the radius, the mobility, the flags and the team of any sorted agent, and notes a giant. */
function describe(s: i32): void {
  const agent = int(Sorted.agent, s);
  let flags = int(Sorted.flags, s);
  const radius = float(Column.radius, agent);
  if ((flags & (PARKED | FIXED | ASLEEP)) == PARKED && isOffSlot(agent, flags & JOSTLED ? radius * 4 : radius))
    flags |= RETURNING;
  const own = flags & MOBILITY_FLAGS || word(Word.hasWalls) ? mobilityOf(agent, flags, radius) : <f32>1;
  const mobility = own * handlingOf(agent, Handling.perMass);
  const isGiant = radius > param(Param.regularRadius);
  if (isGiant) setWord(Word.hasGiants, 1);
  setFloat(Sorted.radius, s, isGiant ? <f32>NaN : contactRadius(agent, flags) * TO_QUANTA);
  setFloat(Sorted.mobility, s, mobility / (radius * radius));
  setInt(Sorted.flags, s, flags);
  store<u8>(array(Sorted.team) + s, byte(Column.team, agent));
}
