// How entities become agents and stop being them.
import {
  $internal,
  addComponent,
  addEntity,
  entityExists,
  hasComponent,
  type InternalWorld,
  removeComponent,
  removeEntity,
  type World,
  type WorldContext,
} from 'bitecs';
import { enrol, queueRemoval } from '../agents/agentState.js';
import { CrowdError } from '../base/errors.js';
import { MAX_AGENTS } from '../base/limits.js';
import { CONTROLLED, CROSSING, ORDERED, OWNED } from '../kernel/generated/layout.js';
import { CONFIG_SPEED } from './components.js';
import type { ComponentScope } from './scope.js';
import { findPositionFault, placeOf, publish, takeInWrites, tooShortFor } from './sync.js';

/**
 * Growth copies every agent, which stalls a frame once they are this many. So a crowd that swells on by thousands at a
 * time gets room for so many times its size at once, if the host has it. Pages that nobody uses take no real memory.
 */
const LARGE = 1 << 17;
const SWELL = 8;

/** Undefined for anything but a living bitECS world. */
export function entityIndexOf(world: World): WorldContext['entityIndex'] | undefined {
  return (world as Partial<InternalWorld>)[$internal]?.entityIndex;
}

/** `resetWorld` and `deleteWorld` drop the crowd's entities and observers without telling it. */
export function hasLostWorld(crowd: ComponentScope): boolean {
  return entityIndexOf(crowd.world) !== crowd.entityIndex;
}

/** Makes room for this entity id, and for so many more agents. Only this and `spawn` replace the arrays of the components. */
export function makeRoom(crowd: ComponentScope, entity: number, added = 0): void {
  const { roster } = crowd;
  // Larger ids carry a version in their high bits, and would size every store by it.
  const entities = entity > crowd.entityIndex.entityMask ? 1 : entity + 1;
  const agents = Math.min(Math.max(roster.count + crowd.joining.size + added, 1), MAX_AGENTS);
  if (entities <= roster.byEntity.length && agents <= roster.capacity) return;
  const isSwelling = roster.count >= LARGE && added >= roster.count >> 6 && added < roster.count >> 3;
  const ahead = isSwelling && crowd.clock.steps > 0 ? Math.min(SWELL * roster.count, MAX_AGENTS) - agents : 0;
  try {
    crowd.stores.regrow(() => roster.reserve(entities + ahead, agents + ahead));
  } catch {
    crowd.stores.regrow(() => roster.reserve(entities, agents));
  }
}

/** Parts an entity from its agent, which is removed at the next tick. Safe to repeat. */
export function leave(crowd: ComponentScope, entity: number): void {
  const { agents, roster, space } = crowd;
  const index = roster.indexOfEntity(entity);
  if (index >= 0) {
    const place = placeOf(crowd, index);
    if (Math.max(Math.abs(place.x), Math.abs(place.y)) <= space.limit) {
      agents.x[index] = space.toQuanta(place.x);
      agents.y[index] = space.toQuanta(place.y);
      agents.height[index] = place.height;
    }
    queueRemoval(crowd, index);
    agents.entity[index] = -1;
    roster.byEntity[entity] = 0;
    crowd.leftovers.push(entity);
    clearStores(crowd, entity);
  } else if (crowd.joining.delete(entity)) clearStores(crowd, entity);
}

/** bitECS never clears component data, and whoever gets this id next must inherit nothing. */
export function clearStores({ components: { Velocity, Slot, Speed } }: ComponentScope, entity: number): void {
  Velocity.x[entity] = Velocity.y[entity] = Slot.x[entity] = Slot.y[entity] = 0;
  Speed.value[entity] = CONFIG_SPEED;
}

/**
 * Parts agents from their entities, and then has `drop` take the agents away. The game's observers run only after that,
 * on a crowd that is sound: entities that the crowd made are destroyed, and the others lose its components.
 */
export function releaseAgents(crowd: ComponentScope, indices: Iterable<number>, drop: () => void): void {
  const { agents, roster, leftovers } = crowd;
  const owned: number[] = [];
  for (const index of indices) {
    const entity = agents.entity[index];
    if (entity < 0) continue;
    (agents.status[index] & OWNED ? owned : leftovers).push(entity);
    agents.entity[index] = -1;
    roster.byEntity[entity] = 0;
    clearStores(crowd, entity);
  }
  const departed = leftovers.splice(0);
  drop();
  if (hasLostWorld(crowd)) return;
  for (const entity of owned) if (isLeftover(crowd, entity)) crowd.events.shield(removeEntity, crowd.world, entity);
  for (const entity of departed) if (isLeftover(crowd, entity)) crowd.events.shield(strip, crowd, entity);
}

/** Whoever has the id now without `Slot`, or has joined with it, is a newcomer. */
function isLeftover({ world, roster, joining, components }: ComponentScope, entity: number): boolean {
  if (roster.indexOfEntity(entity) >= 0 || joining.has(entity)) return false;
  return entityExists(world, entity) && hasComponent(world, entity, components.Slot);
}

function strip({ world, components: { Agent, Velocity, Slot, Speed, Settled } }: ComponentScope, entity: number): void {
  removeComponent(world, entity, Agent, Velocity, Slot, Speed, Settled);
}

/** Takes `Agent` off entities that are not to join after all. */
export function turnAway(crowd: ComponentScope, entities: number[]): void {
  for (const entity of entities) clearStores(crowd, entity);
  for (const entity of entities) crowd.events.shield(takeAgentOff, crowd, entity);
}

function takeAgentOff({ world, roster, joining, components }: ComponentScope, entity: number): void {
  if (roster.indexOfEntity(entity) >= 0 || joining.has(entity) || !entityExists(world, entity)) return;
  removeComponent(world, entity, components.Agent);
}

/** Makes agents of the entities that were given `Agent`, in that order. One that cannot join loses it again. */
export function admitJoiners(crowd: ComponentScope): void {
  if (crowd.joining.size > 0) admit(crowd);
}

function admit(crowd: ComponentScope): void {
  const { joining, roster, place, positions } = crowd;
  const admitted: number[] = [];
  const refused: number[] = [];
  const capacity = positions.capacity();
  for (const entity of joining) {
    try {
      checkEntity(crowd, entity, capacity);
      roster.checkRoomFor(admitted.length + 1);
      place.height = 0;
      positions.read(entity, place);
      const fault = findPositionFault(crowd, entity);
      if (fault) throw fault;
      admitted.push(entity);
    } catch (error) {
      crowd.events.failures.push(error);
      refused.push(entity);
    }
  }
  joining.clear();
  const first = roster.append(admitted.length);
  admitted.forEach((entity, k) => {
    place.height = 0;
    positions.read(entity, place);
    enrol(crowd, first + k, entity, place);
  });
  takeInWrites(crowd, first);
  publish(crowd);
  for (const entity of admitted) addAgentComponents(crowd, entity);
  turnAway(crowd, refused);
}

export function checkEntity(
  { entityIndex, positions }: ComponentScope,
  entity: number,
  capacity = positions.capacity(),
): void {
  if (entity > entityIndex.entityMask)
    throw new CrowdError(`Entity ${entity} has a versioned id; a crowd needs a world without id versioning`);
  if (entity >= capacity) throw tooShortFor(entity, capacity);
}

/** New entities that Position has room for, or none. Also makes room for so many more agents. */
export function createEntities(crowd: ComponentScope, count: number, added = count): Int32Array {
  const capacity = crowd.ownsPosition ? Infinity : crowd.positions.capacity();
  const entities = new Int32Array(count);
  let highest = 0;
  let made = 0;
  try {
    while (made < count) {
      const entity = addEntity(crowd.world);
      entities[made++] = entity;
      highest = Math.max(highest, entity);
      checkEntity(crowd, entity, capacity);
    }
    makeRoom(crowd, highest, added);
  } catch (error) {
    while (made > 0) removeEntity(crowd.world, entities[--made]);
    throw error;
  }
  return entities;
}

/** Makes an entity and an agent for each checked x, y, z triple. `equip` runs before the game's observers. Returns the first index. */
export function spawn(crowd: ComponentScope, xyz: ArrayLike<number>, equip?: (index: number) => void): number {
  const { agents, roster, place, positions } = crowd;
  const { Velocity, Speed } = crowd.components;
  roster.checkRoomFor(xyz.length / 3);
  const entities = createEntities(crowd, xyz.length / 3);
  // If the kernel has moved, this is a chance to stop copying the components in every tick.
  if (entities.length > 0) crowd.stores.regrow();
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
    enrol(crowd, first + k, entity, place);
    equip?.(first + k);
  }
  publish(crowd);
  for (const entity of entities) addAgentComponents(crowd, entity);
  crowd.events.throwFailure();
  return first;
}

/** Gives the entity of a new agent the components that it lacks. */
export function addAgentComponents(crowd: ComponentScope, entity: number): void {
  crowd.events.shield(dress, crowd, entity);
}

/** `Agent` comes last, so that the game's observers of it find the rest in place. */
function dress(crowd: ComponentScope, entity: number): void {
  const { world, roster } = crowd;
  const { Agent, Position, Velocity, Slot, Speed } = crowd.components;
  if (roster.indexOfEntity(entity) < 0) return;
  // An observer of an earlier entity has removed this one, before it had a component to tell of that.
  if (!entityExists(world, entity)) return leave(crowd, entity);
  if (!crowd.ownsPosition && !hasComponent(world, entity, Position)) {
    // The game's observers of its own Position may write defaults over the agent's place.
    const place = { ...placeOf(crowd, roster.indexOfEntity(entity)) };
    addComponent(world, entity, Position);
    crowd.positions.write(entity, place);
  } else addComponent(world, entity, Position);
  addComponent(world, entity, Velocity);
  addComponent(world, entity, Slot);
  addComponent(world, entity, Speed);
  retag(crowd, entity);
  addComponent(world, entity, Agent);
}

/** Brings the stores and `Settled` up to date. It runs the game's observers, so it waits until a command or a step is complete. */
export function publishAll(crowd: ComponentScope): void {
  const { retagged, events } = crowd;
  publish(crowd);
  while (retagged.length > 0) events.shield(retag, crowd, retagged.pop()!);
}

export function retag({ world, roster, agents, components }: ComponentScope, entity: number): void {
  const index = roster.indexOfEntity(entity);
  if (index < 0) return;
  if (agents.status[index] & ORDERED || agents.flags[index] & (CROSSING | CONTROLLED))
    removeComponent(world, entity, components.Settled);
  else addComponent(world, entity, components.Settled);
}
