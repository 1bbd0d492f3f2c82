// The traffic between the components and the agents' columns: one pass finds what the game wrote, and one publishes.
import { knock, setOwnSpeed, teleport, wake } from '../agents/agentState.js';
import { sendToSlot, setSlot } from '../agents/modes.js';
import { CrowdError } from '../base/errors.js';
import type { Place } from '../base/space.js';
import {
  ALL_FIELDS,
  BLOCK,
  HEIGHT_FIELD,
  LOOSE,
  PLACE_FIELD,
  SLOT_FIELD,
  SPEED_FIELD,
  TRAVELLING,
  UNPLACED,
  VELOCITY_FIELD,
  Word,
} from '../kernel/generated/layout.js';
import type { ComponentScope } from './scope.js';

type WriteVisitor = (crowd: ComponentScope, index: number, fields: number) => void;

/** Visits the agents in a range for which the game has written any of these `FIELDS`. Changes no state. */
export function forEachWrite(
  crowd: ComponentScope,
  from: number,
  to: number,
  fields: number,
  visit: WriteVisitor,
): void {
  const { kernel, stores } = crowd;
  stores.copyIn(from, to, fields);
  if (kernel.crew && from === 0) {
    kernel.words[Word.hasWrites] = 0;
    kernel.run('noteWrites', to, fields & stores.fields);
    if (!kernel.words[Word.hasWrites]) return;
  }
  for (let first = from; first < to; first += BLOCK) {
    const count = kernel.code.listWrites(first, Math.min(first + BLOCK, to), fields & stores.fields);
    for (let k = 0; k < count; k++) visit(crowd, kernel.list[k] >> 8, kernel.list[k] & ALL_FIELDS);
  }
}

/** Takes in what the game has written. A value that cannot be used is put back, and reported once the call is done. */
export function takeInWrites(crowd: ComponentScope, from = 0, to = crowd.roster.count, fields = ALL_FIELDS): void {
  forEachWrite(crowd, from, to, fields, takeIn);
}

/** Brings the components up to date with what commands and systems have noted. After a pass, that may be any agent. */
export function publish(crowd: ComponentScope, isAfterPass = false): void {
  const { roster } = crowd;
  if (isAfterPass) publishRange(crowd, 0, roster.count);
  else publishRange(crowd, roster.unpublishedFrom, Math.min(roster.unpublishedTo, roster.count));
  roster.unpublishedTo = 0;
}

export function publishRange({ kernel, stores }: ComponentScope, from: number, to: number): void {
  if (from >= to) return;
  const bulkFields = stores.findBulkFields(from, to);
  const listedFields = stores.apartFields & ~bulkFields;
  if (bulkFields) stores.copyWhole(bulkFields, 'in');
  if (from === 0 && listedFields === 0) kernel.run('publish', to);
  else
    for (let first = from; first < to; first += BLOCK) {
      const listed = kernel.code.publish(first, Math.min(first + BLOCK, to), listedFields);
      if (listed > 0) stores.copyOut(listed, listedFields);
    }
  if (bulkFields) stores.copyWhole(bulkFields, 'out');
}

/** Where the agent is for the game, in `crowd.place`: Position as last written by either side. Changes nothing. */
export function placeOf({ agents, positions, place, space }: ComponentScope, index: number): Place {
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

/** Why the place just read from an entity's Position cannot be used, if it cannot. */
export function findPositionFault({ place, positions, space }: ComponentScope, entity: number): CrowdError | undefined {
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

function takeIn(crowd: ComponentScope, index: number, fields: number): void {
  const entity = crowd.agents.entity[index];
  if (fields & SPEED_FIELD) readSpeed(crowd, index, entity);
  if (fields & SLOT_FIELD) readSlot(crowd, index, entity);
  if (fields & (PLACE_FIELD | HEIGHT_FIELD)) readPosition(crowd, index, entity, (fields & PLACE_FIELD) !== 0);
  if (fields & VELOCITY_FIELD) readVelocity(crowd, index, entity);
}

function reject({ events }: ComponentScope, component: string, entity: number, ...values: number[]): void {
  const message = `${component} of entity ${entity} must be finite and within the limits, but is ${values.join(', ')}`;
  events.failures.push(new CrowdError(message));
}

function readPosition(crowd: ComponentScope, index: number, entity: number, hasMoved: boolean): void {
  const { agents, place } = crowd;
  place.height = agents.height[index];
  crowd.positions.read(entity, place);
  const fault = findPositionFault(crowd, entity);
  if (fault) {
    crowd.events.failures.push(fault);
    crowd.roster.unpublish(index, PLACE_FIELD | HEIGHT_FIELD);
  } else if (hasMoved || crowd.level.mesh) teleport(crowd, index, place);
  else agents.height[index] = place.height;
}

function readVelocity(crowd: ComponentScope, index: number, entity: number): void {
  const { agents, space } = crowd;
  const x = crowd.components.Velocity.x[entity];
  const y = crowd.components.Velocity.y[entity];
  if (Number.isFinite(x + y)) {
    knock(crowd, index, x / space.unitScale, y / space.unitScale);
    agents.velocityX[index] = agents.driveX[index];
    agents.velocityY[index] = agents.driveY[index];
  } else reject(crowd, 'Velocity', entity, x, y);
  crowd.roster.unpublish(index, VELOCITY_FIELD);
}

function readSpeed(crowd: ComponentScope, index: number, entity: number): void {
  const speed = crowd.components.Speed.value[entity];
  if (!Number.isFinite(speed)) reject(crowd, 'Speed', entity, speed);
  setOwnSpeed(crowd, index, Number.isFinite(speed) ? speed : crowd.agents.ownSpeed[index]);
}

function readSlot(crowd: ComponentScope, index: number, entity: number): void {
  const { agents, space } = crowd;
  const x = crowd.components.Slot.x[entity];
  const y = crowd.components.Slot.y[entity];
  if (!(Math.abs(x) <= space.limit && Math.abs(y) <= space.limit)) {
    reject(crowd, 'Slot', entity, x, y);
    crowd.roster.unpublish(index, SLOT_FIELD);
  } else if (agents.flags[index] & TRAVELLING) sendToSlot(crowd, index, space.toQuanta(x), space.toQuanta(y));
  else {
    setSlot(crowd, index, space.toQuanta(x), space.toQuanta(y));
    agents.flags[index] &= ~LOOSE;
    wake(crowd, index);
  }
  if (!crowd.level.mesh) return;
  agents.status[index] |= UNPLACED;
  crowd.stale.placements = true;
}
