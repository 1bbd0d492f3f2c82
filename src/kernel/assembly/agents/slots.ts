// Whose slot is whose: trades within a group, and claims between groups.
import {
  ARRIVED,
  ASLEEP,
  Column,
  DIRECT,
  ENGAGED,
  FIXED,
  HEADS_FOR_LINK,
  IN_FORMATION,
  LOOSE,
  NEEDS_AIM,
  OUSTED,
  OPPOSED,
  Param,
  PARKED,
  RETRACING,
  RIDING,
  SLOT_FIELD,
  TRAVELLING,
  Word,
} from '../../generated/layout';
import { Jam } from '../../jams';
import { float, int, param, setFloat, setInt, TO_UNITS, word } from '../memory';
import { speedOf } from './bodies';
import { areFloorsApart, changeBits, hasReached, unpublish } from './marks';
import { profileOf } from './profiles';
import { layerOf } from './walls';

/** Radii from its slot within which an agent may have a way of its own to it. */
const OUTSKIRTS: f32 = 40;
/** In summed radii. */
const SAME_GOAL: f32 = 6;
/** At this share of its speed, one that gets no nearer is being carried along by others, and does not lack room. */
const CARRIED_ALONG: f32 = 0.3;

/** Along one axis, in units, from one agent's place to another's. */
// @inline
export function offset(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  return <f32>(int(otherName, other) - int(name, agent)) * TO_UNITS;
}

/** The distance between two places, each given by its x column and its agent. */
export function distance(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  const dx = offset(name, agent, otherName, other);
  const dy = offset(name + 1, agent, otherName + 1, other);
  return sqrt(dx * dx + dy * dy);
}

/** What a trade takes off the sum of the squared distances to go, halved; 0 where the two cannot trade. */
// @inline
export function gainOfTrade(agent: i32, flags: i32, other: i32, otherFlags: i32): f32 {
  if (!canTrade(agent, flags, other, otherFlags)) return 0;
  const own = wayLeft(agent, agent);
  const others = wayLeft(other, other);
  const ownAfter = wayLeft(agent, other);
  const othersAfter = wayLeft(other, agent);
  return (own * own + others * others - ownAfter * ownAfter - othersAfter * othersAfter) * 0.5;
}

/** From where one agent stands to the slot of another, by that one's waypoint. */
function wayLeft(agent: i32, owner: i32): f32 {
  if (int(Column.flags, owner) & (DIRECT | PARKED)) return distance(Column.x, agent, Column.slotX, owner);
  return distance(Column.x, agent, Column.aimX, owner) + float(Column.beyond, owner);
}

// @inline
function canTrade(agent: i32, flags: i32, other: i32, otherFlags: i32): bool {
  if (!(flags & otherFlags & IN_FORMATION) || otherFlags & (FIXED | ENGAGED) || int(Column.status, other) & ARRIVED)
    return false;
  if ((flags | otherFlags) & RETRACING || (int(Column.status, agent) | int(Column.status, other)) & HEADS_FOR_LINK)
    return false;
  const radius = float(Column.radius, agent);
  if (!(flags & (DIRECT | PARKED)) || !(otherFlags & (DIRECT | PARKED))) {
    if (hasReached(agent, Jam.crowdedOut) || hasReached(other, Jam.crowdedOut)) return false;
    // A parked agent cannot find its way round a corner, and far from the formation all share one way.
    if (
      (flags | otherFlags) & PARKED ||
      areFloorsApart(Column.z, agent, Column.slotZ, agent) ||
      distance(Column.x, agent, Column.slotX, agent) > radius * OUTSKIRTS
    )
      return false;
  }
  return (
    int(Column.group, agent) == int(Column.group, other) &&
    radius == float(Column.radius, other) &&
    profileOf(agent) == profileOf(other) &&
    layerOf(agent) == layerOf(other)
  );
}

// @inline
export function wantsSameSlot(agent: i32, flags: i32, other: i32, otherFlags: i32, touching: f32): bool {
  const both = flags & otherFlags;
  if (!(both & IN_FORMATION) || !(both & DIRECT) || int(Column.group, agent) == int(Column.group, other)) return false;
  if (areFloorsApart(Column.slotZ, agent, Column.slotZ, other)) return false;
  if (distance(Column.slotX, agent, Column.slotX, other) < touching * 0.7 * param(Param.squeeze)) return true;
  // Two formations for the same ground push each other to a standstill before such a pair need meet.
  const isSameGoal = distance(Column.goalX, agent, Column.goalX, other) < touching * SAME_GOAL;
  return (
    isSameGoal &&
    hasReached(agent, Jam.givesWay) &&
    distance(Column.slotX, agent, Column.x, agent) < touching * OUTSKIRTS
  );
}

/** Whether a standing agent has this agent's slot, stopped short of the same place, or fills the last of the room. */
// @inline
export function keepsFromSlot(other: i32, otherFlags: i32, agent: i32, flags: i32, touching: f32): bool {
  if (float(Column.arriveRadius, agent) > 0 || flags & RIDING) return false;
  const isCrowdedOut =
    hasReached(agent, Jam.crowdedOut) &&
    !(otherFlags & FIXED) &&
    !(int(Column.status, agent) & OPPOSED) &&
    speedOf(agent) < float(Column.speed, agent) * CARRIED_ALONG;
  const isFellow = int(Column.group, other) == int(Column.group, agent);
  if (isFellow && isCrowdedOut) return distance(Column.slotX, other, Column.x, other) < touching;
  if (areFloorsApart(Column.slotZ, agent, Column.z, other)) return false;
  if (otherFlags & FIXED) return distance(Column.slotX, agent, Column.x, other) < touching * 0.9;
  if (!(flags & DIRECT) && !isCrowdedOut) return false;
  if (flags & DIRECT && isCrowdedOut && distance(Column.slotX, agent, Column.x, agent) < touching * 3) return true;
  if (int(Column.group, other) < 0 || isFellow) return false;
  return distance(Column.slotX, agent, Column.aimX, other) < touching * 0.7;
}

/** Swaps the two agents' slots, and the ways to them. */
export function tradeSlots(agent: i32, other: i32): void {
  prepareTrade(agent, other);
  prepareTrade(other, agent);
  const direct = (int(Column.flags, agent) ^ int(Column.flags, other)) & DIRECT;
  changeBits(Column.flags, agent, direct & ~int(Column.flags, agent), direct);
  changeBits(Column.flags, other, direct & ~int(Column.flags, other), direct);
  swap(Column.slotX, agent, other);
  swap(Column.slotY, agent, other);
  swap(Column.aimX, agent, other);
  swap(Column.aimY, agent, other);
  swap(Column.beyond, agent, other);
  if (!word(Word.hasFloors)) return;
  swap(Column.slotZ, agent, other);
  swap(Column.runOut, agent, other);
}

function prepareTrade(agent: i32, other: i32): void {
  const flags = int(Column.flags, agent);
  // A way round a corner is only an estimate. Trusting a longer one would let trades to and fro pass for progress.
  const change = wayLeft(agent, other) - wayLeft(agent, agent);
  const isExact = flags & (DIRECT | PARKED) && int(Column.flags, other) & (DIRECT | PARKED);
  if (isExact || change < 0) setFloat(Column.best, agent, float(Column.best, agent) + change);
  if (flags & PARKED) {
    setFloat(Column.unrest, agent, 0);
    setInt(Column.aimX, agent, int(Column.slotX, agent));
    setInt(Column.aimY, agent, int(Column.slotY, agent));
  }
  changeBits(Column.flags, agent, flags & PARKED ? DIRECT : 0, ASLEEP | LOOSE);
  changeBits(Column.status, agent, flags & TRAVELLING && word(Word.hasWalls) ? NEEDS_AIM : 0, OUSTED);
  unpublish(agent, SLOT_FIELD);
}

function swap(column: i32, agent: i32, other: i32): void {
  const value = int(column, agent);
  setInt(column, agent, int(column, other));
  setInt(column, other, value);
}
