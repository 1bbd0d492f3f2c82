// Changes to one agent that keep its columns and its components in step.
import {
  ASLEEP,
  DIRECT,
  FIXED,
  FROZEN,
  INACTIVE,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  PARKED,
  SLOT_MOVED,
} from '../kernel/layout.js';
import { length } from '../base/scalars.js';
import { NOT_FOLLOWING } from '../orders/orders.js';
import type { CrowdState } from '../crowd/crowd.js';
import { PREVIOUS_PLACES } from './interpolation.js';
import { ORDERED, UNGROUNDED, UNPLACED } from './roster.js';
import type { Place } from '../base/space.js';

/** Units a second. Faster knocks are cut to this, so that the longest substep's move fits the kernel's rounding. */
const MAX_KNOCK = 75_000;

export function wake(crowd: CrowdState, index: number): void {
  crowd.agents.flags[index] &= ~ASLEEP;
  crowd.agents.stall[index] = 0;
  crowd.kernel.isSorted = false;
}

/** Has the agent put clear of walls, and its route looked at again, after its place or size changed. */
export function displace(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  // One that stands with an unfinished order, waiting or following, sets out again.
  if (agents.status[index] & ORDERED) {
    const group = crowd.orders.groups[agents.group[index]]!;
    if (agents.flags[index] & PARKED) agents.flags[index] &= ~(PARKED | LOOSE | DIRECT);
    if (group.followed !== NOT_FOLLOWING) group.isOutdated = true;
    crowd.orders.needsReview = true;
  }
  const flags = agents.flags[index];
  agents.status[index] |= UNPLACED;
  agents.flags[index] |= flags & PARKED ? LOOSE : NEEDS_AIM;
  crowd.stale.placements = true;
  if (flags & FIXED) crowd.stale.blockers = true;
  wake(crowd, index);
}

/** Moves the agent at once to a place in quanta, and a settled one's slot with it. Leaves Position to the caller. */
export function jump(crowd: CrowdState, index: number, x: number, y: number): void {
  const { agents } = crowd;
  agents.x[index] = x;
  agents.y[index] = y;
  if (agents.flags[index] & PARKED && !(agents.status[index] & ORDERED)) {
    agents.slotX[index] = x;
    agents.slotY[index] = y;
    publishSlot(crowd, index);
  }
  agents.best[index] = Infinity;
  displace(crowd, index);
}

export function teleport(crowd: CrowdState, index: number, place: Place): void {
  const { agents, space } = crowd;
  agents.height[index] = place.height;
  agents.status[index] |= UNGROUNDED;
  jump(crowd, index, space.toQuanta(place.x), space.toQuanta(place.y));
  crowd.roster.extras.get(PREVIOUS_PLACES)?.data.fill(0, 4 * index, 4 * index + 4);
}

/** Sets the velocity that the agent flies with until it has braked, in simulation units. */
export function knock(crowd: CrowdState, index: number, x: number, y: number): void {
  const { agents } = crowd;
  if (agents.flags[index] & (FIXED | INACTIVE)) return;
  const scale = Math.min(1, MAX_KNOCK / length(x, y));
  agents.driveX[index] = x * scale;
  agents.driveY[index] = y * scale;
  agents.flags[index] |= KNOCKED;
  wake(crowd, index);
}

export function halt(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  agents.velocityX[index] = agents.velocityY[index] = agents.driveX[index] = agents.driveY[index] = 0;
  agents.sidestepX[index] = agents.sidestepY[index] = 0;
  publishVelocity(crowd, index);
  crowd.kernel.isSorted = false;
}

/** Its own top speed or the config's, in simulation units. */
export function topSpeed({ agents, space, settings }: CrowdState, index: number): number {
  return agents.ownSpeed[index] < 0 ? settings.speed : space.toUnits(agents.ownSpeed[index]);
}

/** Works out the speed that the kernel uses, from the top speed and the group's pace. */
export function refreshSpeed(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  const pace = agents.status[index] & ORDERED ? crowd.orders.groups[agents.group[index]]!.pace : 0;
  const speed = Math.min(topSpeed(crowd, index), pace || MAX_KNOCK);
  agents.speed[index] = speed;
  if ((speed === 0) === ((agents.flags[index] & FROZEN) !== 0)) return;
  agents.flags[index] ^= FROZEN;
  crowd.stale.blockers = true;
  halt(crowd, index);
  wake(crowd, index);
}

/** In world units; below 0 for the config's. */
export function setOwnSpeed(crowd: CrowdState, index: number, speed: number): void {
  const { agents } = crowd;
  agents.ownSpeed[index] = speed < 0 ? -1 : Math.min(speed, 1e30);
  if (agents.entity[index] >= 0) crowd.components.Speed.value[agents.entity[index]] = agents.ownSpeed[index];
  if (agents.status[index] & ORDERED && crowd.orders.groups[agents.group[index]]!.matchSpeed) crowd.stale.paces = true;
  refreshSpeed(crowd, index);
}

export function publishPosition({ agents, positions, place, space }: CrowdState, index: number): void {
  if (agents.entity[index] < 0) return;
  place.x = agents.x[index] * space.quantum;
  place.y = agents.y[index] * space.quantum;
  place.height = agents.height[index];
  positions.write(agents.entity[index], place);
}

export function publishHeight({ agents, positions, place }: CrowdState, index: number): void {
  if (agents.entity[index] < 0) return;
  positions.read(agents.entity[index], place);
  place.height = agents.height[index];
  positions.write(agents.entity[index], place);
}

export function publishVelocity({ agents, components, space }: CrowdState, index: number): void {
  const entity = agents.entity[index];
  if (entity < 0) return;
  components.Velocity.x[entity] = agents.velocityX[index] * space.unitScale;
  components.Velocity.y[entity] = agents.velocityY[index] * space.unitScale;
}

export function publishSlot({ agents, components, space }: CrowdState, index: number): void {
  const entity = agents.entity[index];
  agents.flags[index] &= ~SLOT_MOVED;
  if (entity < 0) return;
  components.Slot.x[entity] = agents.slotX[index] * space.quantum;
  components.Slot.y[entity] = agents.slotY[index] * space.quantum;
}

/** Where the agent is for the game, in `crowd.place`: Position as last written by either side. Changes nothing. */
export function placeOf({ agents, positions, place, space }: CrowdState, index: number): Place {
  place.height = agents.height[index];
  if (agents.entity[index] >= 0) {
    positions.read(agents.entity[index], place);
    if (Number.isFinite(place.x + place.y + place.height)) return place;
  }
  place.x = agents.x[index] * space.quantum;
  place.y = agents.y[index] * space.quantum;
  place.height = agents.height[index];
  return place;
}
