// What the crowd does when the game adds, sets, gets or removes one of its components.
import { hasComponent, observe, onAdd, onGet, onRemove, onSet, Or, Prefab } from 'bitecs';
import { mapKeys } from '../base/collections.js';
import { CONFIG_SPEED, type Field, StoredComponent } from './components.js';
import { clearStores, leave, makeRoom } from './membership.js';
import { contextOf, registerOwnComponents } from './registry.js';
import type { ComponentScope } from './scope.js';

/** bitECS keeps tables by entity for each query that is observed, so there are as few as can be: three. */
export function observeWorld(crowd: ComponentScope): void {
  const { world, cleanUps, roster, joining } = crowd;
  const { Agent, Position, Velocity, Slot, Speed } = crowd.components;
  // What an entity brings along when it joins. Its Slot is where it stands.
  const anyMotion = Or(Velocity, Speed);
  /** Those whose values are in the stores. No observer hears of a prefab, so one that does has a newcomer on its id. */
  const prefabs = new Set<number>();
  const welcome = (entity: number): void => {
    const wasPrefab = prefabs.size > 0 && prefabs.delete(entity);
    if (roster.indexOfEntity(entity) >= 0) return;
    makeRoom(crowd, entity);
    if (!wasPrefab) return;
    clearStores(crowd, entity);
    clearHeight(crowd, entity);
  };
  makeRoom(crowd, 0);
  registerOwnComponents(crowd);
  cleanUps.push(
    observe(world, onAdd(anyMotion), welcome),
    observe(world, onRemove(anyMotion), (entity: number) => {
      if (roster.indexOfEntity(entity) < 0 && !joining.has(entity)) clearStores(crowd, entity);
    }),
    observe(world, onAdd(Agent), (entity: number) => {
      if (roster.indexOfEntity(entity) < 0) joining.add(entity);
      welcome(entity);
    }),
    observe(world, onRemove(Agent), (entity: number) => leave(crowd, entity)),
    observe(world, onAdd(Position), welcome),
    observe(world, onRemove(Position), (entity: number) => {
      leave(crowd, entity);
      clearHeight(crowd, entity);
    }),
  );
  for (const component of [Velocity, Slot, Speed]) observeValues(crowd, component, prefabs);
  if (crowd.ownsPosition) observeValues(crowd, Position, prefabs);
}

/** The game's observers may yet read the place. The next to get this id writes one, but maybe not a height. */
function clearHeight({ ownsPosition, positions }: ComponentScope, entity: number): void {
  const heights = ownsPosition && positions.fields()?.height;
  if (heights) heights[entity] = 0;
}

/** bitECS leaves `set`, `getComponent` and the values that a prefab hands down to whoever keeps a component's arrays. */
function observeValues(crowd: ComponentScope, component: object, prefabs: Set<number>): void {
  const { world, cleanUps, entityIndex, roster } = crowd;
  const fields = component as Record<string, Field>;
  const keys = Object.keys(fields);
  const unset = component === crowd.components.Speed ? CONFIG_SPEED : 0;
  const notePrefab = (entity: number): void => {
    if (hasComponent(world, entity, Prefab)) prefabs.add(entity);
  };
  cleanUps.push(
    observe(world, onSet(component), (entity: number, values: Partial<Record<string, number>> | null) => {
      makeRoom(crowd, entity);
      notePrefab(entity);
      for (const key of keys) if (values?.[key] !== undefined) fields[key][entity] = values[key];
    }),
    observe(world, onGet(component), (entity: number) => {
      notePrefab(entity);
      return mapKeys(keys, (key) => fields[key][entity] ?? unset);
    }),
    // The game may write to a prefab straight after this, and which entity that is cannot be told.
    StoredComponent.beforeAdding(component, () => {
      if (entityIndex.maxId >= roster.byEntity.length && contextOf(world).componentMap.has(Prefab))
        makeRoom(crowd, entityIndex.maxId);
    }),
  );
}
