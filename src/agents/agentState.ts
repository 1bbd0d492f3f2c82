// Changes to one agent. They write its columns alone, and note which of its components have to follow.
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import type { Place } from '../base/space.js';
import {
  ASLEEP,
  CARRIED,
  DIRECT,
  FIXED,
  FROZEN,
  IN_FORMATION,
  INACTIVE,
  KNOCKED,
  LOOSE,
  NEEDS_AIM,
  ORDERED,
  PARKED,
  REMOVING,
  SPEED_FIELD,
  STATIONED,
  TRAVELLING,
  UNGROUNDED,
  UNPLACED,
  VELOCITY_FIELD,
} from '../kernel/generated/layout.js';
import type { LevelScope } from '../level/scope.js';
import { noteBlocker } from './blockers.js';
import { setZ, zOf } from './floors.js';
import { setMode, setSlot } from './modes.js';
import type { AgentScope } from './scope.js';

/** Units a second. Faster knocks are cut to this, so that the longest substep's move fits the kernel's rounding. */
const MAX_KNOCK = 75_000;
/** In radii. */
const NUDGE = 0.25;

/** Sets up a fresh agent, settled at a place. */
export function enrol(crowd: AgentScope & LevelScope, index: number, entity: number, place: Place): void {
  const { agents } = crowd;
  agents.entity[index] = entity;
  crowd.roster.byEntity[entity] = index + 1;
  agents.flags[index] = PARKED;
  agents.radius[index] = crowd.simConfig.radius;
  agents.layer[index] = crowd.level.layerOf(crowd.level.passes.of(0, -1));
  teleport(crowd, index, place);
  refreshSpeed(crowd, index);
  crowd.stale.radii = true;
  crowd.events.pending.agentsSpawned.push(agents.id[index]);
}

export function queueRemoval({ agents, events }: AgentScope, index: number): void {
  if (agents.status[index] & REMOVING) return;
  agents.status[index] |= REMOVING;
  events.pending.agentsRemoved.push(agents.id[index]);
}

export function wake({ agents, kernel }: AgentScope, index: number): void {
  agents.flags[index] &= ~ASLEEP;
  agents.stall[index] = agents.unrest[index] = 0;
  kernel.isSorted = false;
}

/** Has the agent put clear of walls, and its route looked at again, after its place or size changed. */
export function displace(crowd: AgentScope, index: number): void {
  const { agents, stale } = crowd;
  if (agents.status[index] & ORDERED) {
    // One that stands with an unfinished order, waiting or following, sets out again.
    if (agents.flags[index] & PARKED) setMode(agents, index, TRAVELLING, DIRECT);
    agents.status[index] |= NEEDS_AIM;
    stale.goals = true;
  }
  if (agents.flags[index] & PARKED) agents.flags[index] |= LOOSE;
  agents.status[index] |= UNPLACED;
  stale.placements = true;
  if (agents.flags[index] & FIXED) noteBlocker(crowd, index);
  wake(crowd, index);
}

/** Moves the agent at once to a place in quanta, and a settled one's slot with it. Leaves Position to the caller. */
export function jump(crowd: AgentScope, index: number, x: number, y: number): void {
  const { agents } = crowd;
  agents.x[index] = x;
  agents.y[index] = y;
  if (!(agents.status[index] & ORDERED)) setSlot(crowd, index, x, y, zOf(crowd, index));
  agents.best[index] = Infinity;
  crowd.roster.resetExtra('memo', index);
  displace(crowd, index);
}

export function teleport(crowd: AgentScope, index: number, place: Place): void {
  const { agents, space } = crowd;
  // An unchanged height has `groundOffset` in it, and says nothing new of the floor.
  setZ(
    crowd,
    index,
    Math.fround(place.height) === agents.height[index] ? zOf(crowd, index) : place.height / space.unitScale,
  );
  agents.height[index] = place.height;
  agents.status[index] |= UNGROUNDED;
  const [x, y] = [space.toQuanta(place.x), space.toQuanta(place.y)];
  const isNudge = length(x - agents.x[index], y - agents.y[index]) < NUDGE * agents.radius[index] * QUANTA;
  const [best, stall] = [agents.best[index], agents.stall[index]];
  jump(crowd, index, x, y);
  // A game that shifts it a little in every tick, as a current does, must not keep it from ever settling.
  if (isNudge && agents.flags[index] & TRAVELLING) [agents.best[index], agents.stall[index]] = [best, stall];
  // One that has settled has left its formation.
  if (!isNudge && !(agents.status[index] & ORDERED)) agents.flags[index] &= ~(IN_FORMATION | STATIONED);
  crowd.roster.resetExtra('previousPlaces', index);
}

/** Sets the velocity that the agent flies with until it has braked, in simulation units. */
export function knock(crowd: AgentScope, index: number, x: number, y: number): void {
  const { agents } = crowd;
  if (agents.flags[index] & (FIXED | INACTIVE)) return;
  const scale = Math.min(1, MAX_KNOCK / length(x, y));
  agents.driveX[index] = x * scale;
  agents.driveY[index] = y * scale;
  agents.flags[index] |= KNOCKED;
  wake(crowd, index);
}

export function halt({ agents, roster, kernel }: AgentScope, index: number): void {
  agents.velocityX[index] = agents.velocityY[index] = agents.driveX[index] = agents.driveY[index] = 0;
  agents.sidestepX[index] = agents.sidestepY[index] = 0;
  roster.unpublish(index, VELOCITY_FIELD);
  kernel.isSorted = false;
}

/** Its own top speed or the config's, in simulation units. */
export function topSpeed({ agents, space, simConfig }: AgentScope, index: number): number {
  return agents.ownSpeed[index] < 0 ? simConfig.speed : space.toUnits(agents.ownSpeed[index]);
}

/** Works out the speed that the kernel uses, from the top speed and the group's pace. */
export function refreshSpeed(crowd: AgentScope, index: number): void {
  const { agents } = crowd;
  const speed = Math.min(topSpeed(crowd, index), crowd.roster.valuesOf('pace')?.[index] || MAX_KNOCK);
  // A carried agent keeps its velocity until its class is asked again.
  if (agents.flags[index] & CARRIED && Math.fround(speed) !== agents.plainSpeed[index]) wake(crowd, index);
  agents.speed[index] = agents.plainSpeed[index] = speed;
  if ((speed === 0) === ((agents.flags[index] & FROZEN) !== 0)) return;
  agents.flags[index] ^= FROZEN;
  noteBlocker(crowd, index);
  halt(crowd, index);
  wake(crowd, index);
}

/** In world units; below 0 for the config's. */
export function setOwnSpeed(crowd: AgentScope, index: number, speed: number): void {
  crowd.agents.ownSpeed[index] = speed < 0 ? -1 : Math.min(speed, 1e30);
  crowd.roster.unpublish(index, SPEED_FIELD);
  if (crowd.roster.valuesOf('pace')?.[index]) crowd.stale.paces = true;
  refreshSpeed(crowd, index);
}

export function setRadius(crowd: AgentScope, index: number, radius: number): void {
  if (crowd.agents.radius[index] === radius) return;
  crowd.agents.radius[index] = radius;
  crowd.stale.radii = true;
  displace(crowd, index);
}
