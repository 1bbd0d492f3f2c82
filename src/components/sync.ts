// The traffic between the components, which the game reads and writes, and the kernel's dense copy.
import type { PositionFields } from './positionStore.js';
import { CrowdError } from '../base/errors.js';
import {
  ABSENT,
  ASLEEP,
  Column,
  LOOSE,
  MIRROR_FIELDS,
  PARKED,
  SELF_STEERED,
  Sorted,
  UNIT_SCALE,
  Word,
} from '../kernel/layout.js';
import { sendToSlot } from '../orders/lifecycle.js';
import { knock, publishPosition, publishSlot, publishVelocity, setOwnSpeed, teleport, wake } from '../agents/agentState.js';
import type { CrowdState } from '../crowd/crowd.js';
import { LISTED } from '../agents/roster.js';

/** Whether a stored coordinate stands for these quanta, in a store of 64 or of 32 bits. */
export function agrees(stored: number, quanta: number, quantum: number): boolean {
  const exact = quanta * quantum;
  return Math.abs(stored - exact) <= quantum * 0.501 || stored === Math.fround(exact);
}

/** Takes in whatever the game has written since the crowd last looked. */
export function readComponents(crowd: CrowdState): void {
  const near = crowd.mass?.engine?.listNearAgents();
  const count = near?.length ?? crowd.roster.count;
  const listed = near?.items;
  const fields = crowd.positions.fields();
  if (!fields) {
    for (let k = 0; k < count; k++) readAgent(crowd, listed ? listed[k] : k);
    return;
  }
  if (!near && readInKernel(crowd, fields)) return;
  const { x: storedX, y: storedY, height: storedHeight } = fields;
  const { quantum, unitScale } = crowd.space;
  const { entity: entities, x, y, height, velocityX, velocityY, slotX, slotY, ownSpeed } = crowd.agents;
  const { x: storedVelocityX, y: storedVelocityY } = crowd.components.Velocity;
  const { x: storedSlotX, y: storedSlotY } = crowd.components.Slot;
  const storedSpeed = crowd.components.Speed.value;
  for (let k = 0; k < count; k++) {
    const index = listed ? listed[k] : k;
    const entity = entities[index];
    if (entity < 0) continue;
    const isUnchanged =
      agrees(storedX[entity], x[index], quantum) &&
      agrees(storedY[entity], y[index], quantum) &&
      (storedHeight === undefined || Math.fround(storedHeight[entity]) === height[index]) &&
      storedVelocityX[entity] === Math.fround(velocityX[index] * unitScale) &&
      storedVelocityY[entity] === Math.fround(velocityY[index] * unitScale) &&
      storedSlotX[entity] === Math.fround(slotX[index] * quantum) &&
      storedSlotY[entity] === Math.fround(slotY[index] * quantum) &&
      storedSpeed[entity] === ownSpeed[index];
    if (!isUnchanged) readAgent(crowd, index);
  }
}

/**
 * Where most entities are agents, it is quicker to copy the stores whole and let the kernel compare them. The copies
 * borrow the room of the sorted arrays. Returns false where that cannot be done.
 */
function readInKernel(crowd: CrowdState, { x, y, height }: PositionFields): boolean {
  const { kernel, roster, agents } = crowd;
  const { words, params, doubles } = kernel;
  const { Velocity, Slot, Speed } = crowd.components;
  const length = (Math.max(x.length, y.length, height?.length ?? 0, Speed.value.length) + 1) & ~1;
  const isWhole = ArrayBuffer.isView(x) && ArrayBuffer.isView(y) && (!height || ArrayBuffer.isView(height));
  const room = words[Word.cellStarts] - words[Sorted.agent];
  if (!isWhole || length > 2 * roster.count || 4 * MIRROR_FIELDS * length > room || kernel.isSorted || kernel.hasMoved)
    return false;
  const start = words[Sorted.agent] >> 2;
  doubles.set(x, start >> 1);
  doubles.set(y, (start >> 1) + length);
  params.set(Velocity.x, start + 4 * length);
  params.set(Velocity.y, start + 5 * length);
  params.set(Slot.x, start + 6 * length);
  params.set(Slot.y, start + 7 * length);
  params.set(Speed.value, start + 8 * length);
  if (height) params.set(height, start + 9 * length);
  words[Word.mirrorLength] = length;
  words[Word.mirrorsHeight] = height ? 1 : 0;
  doubles[UNIT_SCALE >> 3] = crowd.space.unitScale;
  kernel.run('markWritten', roster.count, LISTED);
  for (let index = -1; (index = kernel.code.findNext(Column.status, LISTED, index + 1)) >= 0;) {
    agents.status[index] &= ~LISTED;
    readAgent(crowd, index);
  }
  return true;
}

/** Why the place just read from an entity's Position cannot be used, if it cannot. */
export function findPositionFault({ place, positions, space }: CrowdState, entity: number): CrowdError | undefined {
  const { limit } = space;
  if (Math.abs(place.x) <= limit && Math.abs(place.y) <= limit && Math.abs(place.height) <= limit) return undefined;
  if (entity >= positions.capacity()) return tooShortFor(entity, positions.capacity());
  const values = `${place.x}, ${place.y} at height ${place.height}`;
  return new CrowdError(
    `Position of entity ${entity} must be finite numbers within the limit of ±${limit}, but is ${values}`,
  );
}

export function tooShortFor(entity: number, capacity: number): CrowdError {
  return new CrowdError(`Position is too short for entity ${entity}: its typed arrays have a length of ${capacity}`);
}

/** A value that cannot be used is put back as it was, and reported once the call or tick is done. */
export function readAgent(crowd: CrowdState, index: number): void {
  const entity = crowd.agents.entity[index];
  if (entity < 0) return;
  readSpeed(crowd, index, entity);
  readSlot(crowd, index, entity);
  readPosition(crowd, index, entity);
  readVelocity(crowd, index, entity);
}

function reject({ events }: CrowdState, component: string, entity: number, ...values: number[]): void {
  events.failures.push(
    new CrowdError(
      `${component} of entity ${entity} must be finite and within the limits, but is ${values.join(', ')}`,
    ),
  );
}

function readPosition(crowd: CrowdState, index: number, entity: number): void {
  const { agents, place } = crowd;
  const { quantum } = crowd.space;
  place.height = agents.height[index];
  crowd.positions.read(entity, place);
  const isOnSpot = agrees(place.x, agents.x[index], quantum) && agrees(place.y, agents.y[index], quantum);
  if (isOnSpot && Math.fround(place.height) === agents.height[index]) return;
  const fault = findPositionFault(crowd, entity);
  if (fault) {
    crowd.events.failures.push(fault);
    publishPosition(crowd, index);
  } else if (isOnSpot) agents.height[index] = place.height;
  else teleport(crowd, index, place);
}

function readVelocity(crowd: CrowdState, index: number, entity: number): void {
  const { agents, space } = crowd;
  const x = crowd.components.Velocity.x[entity];
  const y = crowd.components.Velocity.y[entity];
  if (
    x === Math.fround(agents.velocityX[index] * space.unitScale) &&
    y === Math.fround(agents.velocityY[index] * space.unitScale)
  )
    return;
  if (Number.isFinite(x + y)) {
    knock(crowd, index, x / space.unitScale, y / space.unitScale);
    agents.velocityX[index] = agents.driveX[index];
    agents.velocityY[index] = agents.driveY[index];
  } else reject(crowd, 'Velocity', entity, x, y);
  publishVelocity(crowd, index);
}

function readSpeed(crowd: CrowdState, index: number, entity: number): void {
  const speed = crowd.components.Speed.value[entity];
  if (speed === crowd.agents.ownSpeed[index]) return;
  if (!Number.isFinite(speed)) reject(crowd, 'Speed', entity, speed);
  setOwnSpeed(crowd, index, Number.isFinite(speed) ? speed : crowd.agents.ownSpeed[index]);
}

function readSlot(crowd: CrowdState, index: number, entity: number): void {
  const { agents, space } = crowd;
  const x = crowd.components.Slot.x[entity];
  const y = crowd.components.Slot.y[entity];
  if (x === Math.fround(agents.slotX[index] * space.quantum) && y === Math.fround(agents.slotY[index] * space.quantum))
    return;
  if (!(Math.abs(x) <= space.limit && Math.abs(y) <= space.limit)) reject(crowd, 'Slot', entity, x, y);
  else if (agents.flags[index] & (PARKED | SELF_STEERED)) {
    agents.slotX[index] = space.toQuanta(x);
    agents.slotY[index] = space.toQuanta(y);
    agents.flags[index] &= ~LOOSE;
    wake(crowd, index);
  } else sendToSlot(crowd, index, space.toQuanta(x), space.toQuanta(y));
  publishSlot(crowd, index);
}

/** Writes the step's results. An agent that stood keeps its Position exactly as the game wrote it. */
export function writeMotion(crowd: CrowdState): void {
  const { count } = crowd.roster;
  const { quantum, unitScale } = crowd.space;
  const { entity: entities, flags, x, y, velocityX, velocityY } = crowd.agents;
  const { x: storedVelocityX, y: storedVelocityY } = crowd.components.Velocity;
  const fields = crowd.positions.fields();
  const storedX = fields?.x;
  const storedY = fields?.y;
  const resting = ASLEEP | ABSENT;
  for (let index = 0; index < count; index++) {
    const entity = entities[index];
    if (flags[index] & resting || entity < 0) continue;
    storedVelocityX[entity] = velocityX[index] * unitScale;
    storedVelocityY[entity] = velocityY[index] * unitScale;
    if (velocityX[index] === 0 && velocityY[index] === 0) continue;
    if (storedX && storedY) {
      storedX[entity] = x[index] * quantum;
      storedY[entity] = y[index] * quantum;
    } else publishPosition(crowd, index);
  }
}
