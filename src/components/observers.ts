// What the crowd does when the game adds, sets, gets or removes one of its components.
import { hasComponent, observe, onGet, onSet, Or, Prefab } from 'bitecs';
import { mapKeys } from '../base/collections.js';
import { CONFIG_SPEED, type Field, StoredComponent } from './components.js';
import { clearStores, leave, makeRoom } from './membership.js';
import { contextOf, dropQueries, registerOwnComponents, watchedQuery } from './registry.js';
import type { ComponentScope } from './scope.js';

/** Each query slows the game's own `removeEntity`, so there are as few as can be: three. */
export function observeWorld(crowd: ComponentScope, onPositionLost: (entity: number) => void): void {
  const { world, cleanUps, roster, joining } = crowd;
  const { Agent, Position, Velocity, Slot, Speed } = crowd.components;
  const context = contextOf(world);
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
  const queries = [anyMotion, Agent, Position].map((term) => watchedQuery(world, term));
  const [movers, agents, placed] = queries;
  cleanUps.push(
    movers.addObservable.subscribe(welcome),
    movers.removeObservable.subscribe((entity) => {
      if (roster.indexOfEntity(entity) < 0 && !joining.has(entity)) clearStores(crowd, entity);
    }),
    agents.addObservable.subscribe((entity) => {
      if (roster.indexOfEntity(entity) < 0) joining.add(entity);
      welcome(entity);
    }),
    agents.removeObservable.subscribe((entity) => leave(crowd, entity)),
    placed.addObservable.subscribe(welcome),
    placed.removeObservable.subscribe((entity) => {
      leave(crowd, entity);
      clearHeight(crowd, entity);
      onPositionLost(entity);
    }),
    () => dropQueries(context, new Set(queries)),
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
