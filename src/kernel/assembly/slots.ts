// Whose slot is whose: trades within a group, and claims between groups.
import {
  ARRIVED,
  ASLEEP,
  Column,
  DIRECT,
  FIXED,
  IN_FORMATION,
  LOOSE,
  NEEDS_AIM,
  Param,
  PARKED,
  SLOT_MOVED,
  Word,
} from '../layout';
import { changeFlags, float, int, param, setFloat, setInt, TO_UNITS, word } from './memory';

/** Seconds without progress among parked agents before one accepts that there is no room nearer. */
const CROWDED_OUT: f32 = 3;

/** Along one axis, in units, from one agent's place to another's. */
// @inline
export function offset(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  return <f32>(int(otherName, other) - int(name, agent)) * TO_UNITS;
}

/** The distance between two places, each given by its x column and its agent. */
// @inline
function distance(name: i32, agent: i32, otherName: i32, other: i32): f32 {
  const dx = offset(name, agent, otherName, other);
  const dy = offset(name + 1, agent, otherName + 1, other);
  return sqrt(dx * dx + dy * dy);
}

/** What a trade takes off the sum of the squared distances to go, halved; 0 where the two cannot trade. */
// @inline
export function gainOfTrade(agent: i32, flags: i32, other: i32, otherFlags: i32): f32 {
  if (!canTrade(agent, flags, other, otherFlags)) return 0;
  const alongX = offset(Column.x, agent, Column.x, other) * offset(Column.slotX, agent, Column.slotX, other);
  return -alongX - offset(Column.y, agent, Column.y, other) * offset(Column.slotY, agent, Column.slotY, other);
}

// @inline
function canTrade(agent: i32, flags: i32, other: i32, otherFlags: i32): bool {
  if (!(flags & otherFlags & IN_FORMATION) || otherFlags & (FIXED | ARRIVED)) return false;
  if (!(flags & (DIRECT | PARKED)) || !(otherFlags & (DIRECT | PARKED))) return false;
  const radius = float(Column.radius, agent);
  return int(Column.group, agent) == int(Column.group, other) && radius == float(Column.radius, other);
}

// @inline
export function wantsSameSlot(agent: i32, flags: i32, other: i32, otherFlags: i32, touching: f32): bool {
  const both = flags & otherFlags;
  if (!(both & IN_FORMATION) || !(both & DIRECT) || int(Column.group, agent) == int(Column.group, other)) return false;
  return distance(Column.slotX, agent, Column.slotX, other) < touching * 0.7 * param(Param.squeeze);
}

/** Whether a standing agent has this agent's slot, stopped short of the same place, or fills the last of the room. */
// @inline
export function keepsFromSlot(other: i32, otherFlags: i32, agent: i32, flags: i32, touching: f32): bool {
  if (float(Column.arriveRadius, agent) > 0) return false;
  const isCrowdedOut = float(Column.stall, agent) > CROWDED_OUT && !(otherFlags & FIXED);
  const isFellow = int(Column.group, other) == int(Column.group, agent);
  if (isFellow && isCrowdedOut) return distance(Column.slotX, other, Column.x, other) < touching;
  if (otherFlags & FIXED) return distance(Column.slotX, agent, Column.x, other) < touching * 0.9;
  if (!(flags & DIRECT) && !isCrowdedOut) return false;
  if (flags & DIRECT && isCrowdedOut && distance(Column.slotX, agent, Column.x, agent) < touching * 3) return true;
  if (int(Column.group, other) < 0 || isFellow) return false;
  return distance(Column.slotX, agent, Column.aimX, other) < touching * 0.7;
}

export function tradeSlots(agent: i32, other: i32): void {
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
