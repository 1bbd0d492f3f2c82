// An agent's mode, and the changes between travelling and being parked. docs/architecture.md has the diagram.
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import type { Spot } from '../base/spots.js';
import {
  ARRIVED,
  ASLEEP,
  CONTROLLED,
  DIRECT,
  ENGAGED,
  FIXED,
  HEADS_FOR_LINK,
  IN_JAM,
  LOOSE,
  MODES,
  NEEDS_AIM,
  PARKED,
  RIDING,
  SLIPPING,
  SLOT_FIELD,
  STATIONED,
  STUCK,
  TRAVELLING,
  TURNING,
} from '../kernel/generated/layout.js';
import type { Jam } from '../kernel/jams.js';
import type { Columns } from '../kernel/kernel.js';
import { setSlotZ, slotZOf, zOf } from './floors.js';
import type { AgentScope } from './scope.js';

/** A new slot this near the old one, in quanta, leaves the aim good until there is a better. */
const SAME_WAY = 200 * QUANTA;

/** Puts the agent in one of the `MODES`, awake. `cleared` are further flags that it loses. */
export function setMode({ flags }: Columns, index: number, mode: number, cleared = 0): void {
  flags[index] = (flags[index] & ~(MODES | ASLEEP | LOOSE | ENGAGED | STATIONED | CONTROLLED | cleared)) | mode;
}

/** In quanta. Without `z`, it stays on about the floor that it was on. */
export function setSlot(crowd: AgentScope, index: number, x: number, y: number, z?: number): void {
  const { agents, roster } = crowd;
  if (z !== undefined) setSlotZ(crowd, index, z);
  agents.slotX[index] = x;
  agents.slotY[index] = y;
  roster.unpublish(index, SLOT_FIELD);
}

/** In simulation units. */
export function slotOf(crowd: AgentScope, index: number): Spot {
  return { x: crowd.agents.slotX[index] / QUANTA, y: crowd.agents.slotY[index] / QUANTA, z: slotZOf(crowd, index) };
}

/** Sets the agent travelling to a slot, in quanta. */
export function sendToSlot(crowd: AgentScope, index: number, slotX: number, slotY: number, slotZ?: number): void {
  const { agents } = crowd;
  const flags = agents.flags[index];
  const isSameWay = Math.abs(slotX - agents.slotX[index]) + Math.abs(slotY - agents.slotY[index]) < SAME_WAY;
  setSlot(crowd, index, slotX, slotY, slotZ);
  if (flags & (PARKED | DIRECT) || !isSameWay) aimStraight(agents, index);
  if (flags & PARKED) agents.sidestepX[index] = agents.sidestepY[index] = agents.stall[index] = 0;
  agents.best[index] = remainingDistance(agents, index);
  setMode(agents, index, TRAVELLING, DIRECT | (IN_JAM & ~SLIPPING));
  agents.status[index] = (agents.status[index] & ~(ARRIVED | TURNING)) | NEEDS_AIM;
}

/** Has the agent's slot move at a velocity, and the agent keep pace with it. At none, it is an ordinary slot again. */
export function ride(crowd: AgentScope, index: number, velocityX: number, velocityY: number): void {
  const { agents, kernel } = crowd;
  const isMoving = velocityX !== 0 || velocityY !== 0;
  if (!isMoving && !(agents.flags[index] & (RIDING | CONTROLLED))) return;
  if (isMoving && agents.flags[index] & PARKED) sendToSlot(crowd, index, agents.slotX[index], agents.slotY[index]);
  agents.flags[index] = (agents.flags[index] & ~(RIDING | CONTROLLED)) | (isMoving ? RIDING : 0);
  // Never -0: a save leaves out a column of zeros, and the restored crowd would hash differently.
  kernel.optional.views.slotVelocityX[index] = velocityX || 0;
  kernel.optional.views.slotVelocityY[index] = velocityY || 0;
}

/** Has the agent walk at a velocity, with no slot to make for. */
export function takeControl(crowd: AgentScope, index: number, velocityX: number, velocityY: number): void {
  const { agents, kernel } = crowd;
  setMode(agents, index, TRAVELLING | CONTROLLED | DIRECT, IN_JAM);
  agents.sidestepX[index] = agents.sidestepY[index] = agents.stall[index] = 0;
  kernel.optional.views.slotVelocityX[index] = velocityX || 0;
  kernel.optional.views.slotVelocityY[index] = velocityY || 0;
}

/** Moves the agent's slot a little, in units, without its setting out afresh. */
export function shiftSlot(crowd: AgentScope, index: number, dx: number, dy: number, dz: number): void {
  const { agents } = crowd;
  const x = toQuanta(agents.slotX[index] / QUANTA + dx);
  const y = toQuanta(agents.slotY[index] / QUANTA + dy);
  if (x === agents.slotX[index] && y === agents.slotY[index] && dz === 0) return;
  if (length(dx, dy) > agents.radius[index]) return sendToSlot(crowd, index, x, y, slotZOf(crowd, index) + dz);
  setSlot(crowd, index, x, y, slotZOf(crowd, index) + dz);
  if (agents.flags[index] & (PARKED | DIRECT)) aimStraight(agents, index);
  agents.flags[index] &= ~(ASLEEP | LOOSE);
}

/** Has the agent keep to its slot or, if it is loose, to wherever it comes to a halt. */
export function park(crowd: AgentScope, index: number, isLoose: boolean): void {
  const { agents } = crowd;
  ride(crowd, index, 0, 0);
  // One that is fixed has halted already. Were it loose, the least press of a wall would move it.
  setMode(agents, index, PARKED | (isLoose && !(agents.flags[index] & FIXED) ? LOOSE : 0), IN_JAM);
  agents.status[index] &= ~(ARRIVED | NEEDS_AIM | STUCK);
  aimStraight(agents, index);
  agents.sidestepX[index] = agents.sidestepY[index] = agents.stall[index] = agents.unrest[index] = 0;
}

/** Parks the agent, loose, with its slot where it is. */
export function parkHere(crowd: AgentScope, index: number): void {
  setSlot(crowd, index, crowd.agents.x[index], crowd.agents.y[index], zOf(crowd, index));
  park(crowd, index, true);
}

function aimStraight(agents: Columns, index: number): void {
  agents.aimX[index] = agents.slotX[index];
  agents.aimY[index] = agents.slotY[index];
  agents.beyond[index] = 0;
  agents.status[index] &= ~HEADS_FOR_LINK;
}

export function remainingDistance({ x, y, aimX, aimY, beyond }: Columns, index: number): number {
  return length(aimX[index] - x[index], aimY[index] - y[index]) / QUANTA + beyond[index];
}

export function askAllToAim({ agents, roster }: AgentScope): void {
  for (let index = 0; index < roster.count; index++)
    if (agents.flags[index] & TRAVELLING) agents.status[index] |= NEEDS_AIM;
}

export function hasReached({ stall }: Columns, index: number, stage: Jam): boolean {
  return stall[index] > stage / 1000;
}
