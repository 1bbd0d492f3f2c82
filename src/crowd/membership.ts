// How entities become agents and stop being them.
import {
  addComponent,
  addEntity,
  entityExists,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  removeComponent,
  removeEntity,
} from 'bitecs';
import { CONFIG_SPEED, growComponents, grown } from '../components/components.js';
import { CrowdError } from '../errors.js';
import { PARKED } from '../kernel/layout.js';
import { NO_GROUP } from '../orders/orders.js';
import { placeOf, publishSlot, refreshSpeed, teleport } from './agentState.js';
import type { CrowdState } from './crowd.js';
import { OWNED, REMOVING } from './roster.js';
import { findPositionFault, readAgent, tooShortFor } from './sync.js';

/** Larger ids carry a version in their high bits, and would size every store by it. */
const MAX_ENTITY = 0xffffff;
const FIRST_CAPACITY = 1024;

/** Makes the crowd's stores long enough for this entity id. */
export function reserveEntity(crowd: CrowdState, entity: number): void {
  const { roster } = crowd;
  const capacity = roster.byEntity.length;
  if (entity < capacity || entity > MAX_ENTITY) return;
  const length = Math.max(entity + 1, capacity + (capacity >> 3), FIRST_CAPACITY);
  roster.byEntity = grown(roster.byEntity, length);
  growComponents(crowd.components, crowd.ownsPosition, length);
}

export function observeWorld(crowd: CrowdState): void {
  const { world, cleanUps } = crowd;
  const { Agent, Position, Speed } = crowd.components;
  const reserve = (entity: number): void => reserveEntity(crowd, entity);
  reserve(0);
  cleanUps.push(
    observe(world, onAdd(Speed), reserve),
    observe(world, onAdd(Agent), (entity: number) => {
      reserve(entity);
      if (crowd.roster.indexOfEntity(entity) < 0) crowd.joining.add(entity);
    }),
    observe(world, onRemove(Agent), (entity: number) => leave(crowd, entity)),
  );
  if (!crowd.ownsPosition) return;
  cleanUps.push(
    observe(world, onAdd(Position), reserve),
    observe(world, onRemove(Position), (entity: number) => {
      // The agent keeps its last place; whoever gets this id next starts at the origin.
      leave(crowd, entity);
      const { place } = crowd;
      place.x = place.y = place.height = 0;
      crowd.positions.write(entity, place);
    }),
  );
}

/** Parts an entity from its agent, which is removed at the next tick. Safe to repeat. */
function leave(crowd: CrowdState, entity: number): void {
  const { agents, roster, space } = crowd;
  const index = roster.indexOfEntity(entity);
  if (index >= 0) {
    const place = placeOf(crowd, index);
    if (Math.abs(place.x) <= space.limit && Math.abs(place.y) <= space.limit) {
      agents.x[index] = space.toQuanta(place.x);
      agents.y[index] = space.toQuanta(place.y);
      agents.height[index] = place.height;
    }
    queueRemoval(crowd, index);
    agents.entity[index] = -1;
    roster.byEntity[entity] = 0;
    crowd.leftovers.push(entity);
  } else if (!crowd.joining.delete(entity)) return;
  const { Velocity, Slot, Speed } = crowd.components;
  Velocity.x[entity] = Velocity.y[entity] = Slot.x[entity] = Slot.y[entity] = 0;
  Speed.value[entity] = CONFIG_SPEED;
}

export function queueRemoval(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  if (agents.status[index] & REMOVING) return;
  agents.status[index] |= REMOVING;
  crowd.events.pending.agentsRemoved.push(agents.id[index]);
}

/** Destroys the agent's entity if the crowd made it, and otherwise takes the crowd's components off it. */
export function releaseEntity(crowd: CrowdState, index: number): void {
  const entity = crowd.agents.entity[index];
  if (entity < 0) return;
  const isOwned = crowd.agents.status[index] & OWNED;
  crowd.agents.status[index] |= REMOVING;
  leave(crowd, entity);
  if (!entityExists(crowd.world, entity)) return;
  if (isOwned) removeEntity(crowd.world, entity);
  else removeComponent(crowd.world, entity, crowd.components.Agent);
}

/** An observer cannot safely change the entity it is told about, so the crowd's other components come off later. */
export function stripLeftovers({ world, components, leftovers, roster, joining }: CrowdState): void {
  const { Agent, Velocity, Slot, Speed, Settled } = components;
  for (const entity of leftovers.splice(0)) {
    // Whoever has the id now without `Slot` is a newcomer, whose components are its own.
    if (roster.indexOfEntity(entity) >= 0 || joining.has(entity) || !entityExists(world, entity)) continue;
    if (hasComponent(world, entity, Slot)) removeComponent(world, entity, Agent, Velocity, Slot, Speed, Settled);
  }
}

/** Makes agents of the entities that were given `Agent`, in that order. One that cannot join loses it again. */
export function admitJoiners(crowd: CrowdState): void {
  const { world, joining, roster, place } = crowd;
  if (crowd.leftovers.length > 0) stripLeftovers(crowd);
  if (joining.size === 0) return;
  const admitted: number[] = [];
  for (const entity of [...joining]) {
    try {
      checkEntity(crowd, entity);
      roster.checkRoomFor(admitted.length + 1);
      place.height = 0;
      crowd.positions.read(entity, place);
      const fault = findPositionFault(crowd, entity);
      if (fault) throw fault;
      admitted.push(entity);
    } catch (error) {
      crowd.events.failures.push(error);
      removeComponent(world, entity, crowd.components.Agent);
    }
  }
  joining.clear();
  const first = roster.append(admitted.length);
  admitted.forEach((entity, k) => {
    place.height = 0;
    crowd.positions.read(entity, place);
    enrol(crowd, first + k, entity);
    readAgent(crowd, first + k);
  });
  for (const entity of admitted) addAgentComponents(crowd, entity, true);
}

export function checkEntity({ positions }: CrowdState, entity: number, capacity = positions.capacity()): void {
  if (entity > MAX_ENTITY)
    throw new CrowdError(`Entity ${entity} has a versioned id; a crowd needs a world without id versioning`);
  if (entity >= capacity) throw tooShortFor(entity, capacity);
}

/** New entities that Position has room for, or none. */
export function createEntities(crowd: CrowdState, count: number): Int32Array {
  const capacity = crowd.ownsPosition ? Infinity : crowd.positions.capacity();
  const entities = new Int32Array(count);
  let highest = 0;
  for (let k = 0; k < count; k++) {
    const entity = (entities[k] = addEntity(crowd.world));
    highest = Math.max(highest, entity);
    try {
      checkEntity(crowd, entity, capacity);
    } catch (error) {
      for (; k >= 0; k--) removeEntity(crowd.world, entities[k]);
      throw error;
    }
  }
  reserveEntity(crowd, highest);
  return entities;
}

/** Makes an entity and an agent for each checked x, y, z triple. Returns the first one's index. */
export function spawn(crowd: CrowdState, xyz: ArrayLike<number>): number {
  const { agents, roster, place, positions } = crowd;
  const { Velocity, Speed } = crowd.components;
  roster.checkRoomFor(xyz.length / 3);
  const entities = createEntities(crowd, xyz.length / 3);
  const first = roster.append(entities.length);
  const objects = Array.isArray(crowd.components.Position) ? crowd.components.Position : undefined;
  for (let k = 0; k < entities.length; k++) {
    const entity = entities[k];
    // The game may still hold the object of the entity that last had this id.
    if (objects) objects[entity] = undefined;
    Velocity.x[entity] = Velocity.y[entity] = 0;
    Speed.value[entity] = CONFIG_SPEED;
    crowd.space.readTriple(xyz, k, place);
    positions.write(entity, place);
    positions.read(entity, place);
    agents.status[first + k] = OWNED;
    enrol(crowd, first + k, entity);
  }
  for (const entity of entities) addAgentComponents(crowd, entity, true);
  return first;
}

/** Sets up a fresh agent, settled at `crowd.place`. */
export function enrol(crowd: CrowdState, index: number, entity: number): void {
  const { agents } = crowd;
  agents.entity[index] = entity;
  crowd.roster.byEntity[entity] = index + 1;
  agents.flags[index] = PARKED;
  agents.group[index] = NO_GROUP;
  agents.facingX[index] = 1;
  agents.radius[index] = crowd.settings.radius;
  agents.ownSpeed[index] = CONFIG_SPEED;
  teleport(crowd, index, crowd.place);
  refreshSpeed(crowd, index);
  publishSlot(crowd, index);
  crowd.stale.radii = true;
  crowd.events.pending.agentsSpawned.push(agents.id[index]);
}

/** `Agent` comes last, so that the game's observers of it find the rest in place. */
export function addAgentComponents(crowd: CrowdState, entity: number, isSettled: boolean): void {
  const { world } = crowd;
  const { Agent, Position, Velocity, Slot, Speed, Settled } = crowd.components;
  if (crowd.roster.indexOfEntity(entity) < 0) return;
  addComponent(world, entity, Position);
  addComponent(world, entity, Velocity);
  addComponent(world, entity, Slot);
  addComponent(world, entity, Speed);
  if (isSettled) addComponent(world, entity, Settled);
  addComponent(world, entity, Agent);
}
