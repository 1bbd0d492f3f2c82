// Which bitECS entity each saved agent and followed target is, in the world that the save is opened in.
import { addComponent, entityExists, hasComponent } from 'bitecs';
import { queueRemoval } from '../agents/agentState.js';
import { checkFunction, checkObject } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { checkEntity, createEntities, makeRoom } from '../components/membership.js';
import type { CrowdState } from '../crowd/crowd.js';
import { OWNED } from '../kernel/generated/layout.js';
import { marksOf } from './agents.js';
import type { Fields } from './fields.js';
import { groupsOf } from './orders.js';
import type { Loading, Part } from './part.js';

const GONE = -1;
const TO_BE_MADE = -2;

export const entitiesPart: Part = {
  name: 'entities',
  isLocal: true,
  write(crowd) {
    const { agents, roster, place, positions, walls } = crowd;
    const groups = groupsOf(crowd);
    const targetPlaces = groups.flatMap(({ followed }) => {
      place.x = place.y = place.height = 0;
      if (followed >= 0) positions.read(followed, place);
      return [place.x, place.y, place.height];
    });
    return {
      agents: agents.entity.subarray(0, roster.count),
      isOwned: marksOf(agents.status, roster.count, OWNED),
      targets: Int32Array.from(groups, ({ followed }) => Math.max(followed, GONE)),
      targetPlaces: new Float64Array(targetPlaces),
      obstacles: Int32Array.from(walls.obstacles.keys()),
    };
  },
  read(fields, loading) {
    const { crowd, entities } = loading;
    const isOwned = fields.array('isOwned', Uint8Array, entities.length);
    const orders = loading.section('orders');
    const { length } = orders.array('number', Float64Array);
    const followedAgents = orders.array('followedAgent', Int32Array, length, -1, entities.length - 1);
    const places = fields.array('targetPlaces', Float64Array, 3 * length);
    const targets = findEntities(fields, loading, isOwned, followedAgents);
    return () => {
      const { agents, place, world } = crowd;
      const { Position } = crowd.components;
      entities.forEach((entity, index) => {
        if (isOwned[index]) agents.status[index] |= OWNED;
        if (entity < 0) queueRemoval(crowd, index);
      });
      groupsOf(crowd).forEach((group, k) => {
        const target = followedAgents[k] < 0 ? targets[k] : entities[followedAgents[k]];
        if (target < 0 || !entityExists(world, target)) return;
        group.followed = target;
        if (followedAgents[k] >= 0 || hasComponent(world, target, Position)) return;
        crowd.events.shield((_, entity) => addComponent(world, entity, Position), world, target);
        [place.x, place.y, place.height] = places.subarray(3 * k, 3 * k + 3);
        crowd.positions.write(target, place);
      });
    };
  },
};

/** Fills `loading.entities`, and returns each order's target where that is not an agent. */
function findEntities(fields: Fields, loading: Loading, isOwned: Uint8Array, followedAgents: Int32Array): Int32Array {
  const { crowd, ids, entities, isRollback } = loading;
  const { agents, roster, world } = crowd;
  const { entityMap } = loading.options;
  if (entityMap !== undefined) checkFunction(checkObject(entityMap, 'options.entityMap').get, 'options.entityMap.get');
  const saved = fields.array('agents', Int32Array, ids.length);
  const missing = new Set<number>();
  /** 1 for each entity that an agent has. */
  const taken = new Uint8Array(crowd.entityIndex.maxId + 1);

  const mapped = (entity: number): number | undefined => {
    const now = entityMap?.get(entity);
    if (now === undefined) return undefined;
    if (!entityExists(world, now))
      throw new CrowdError(`options.entityMap takes entity ${entity} to ${now}, which is not in the world`);
    checkEntity(crowd, now);
    return now;
  };
  /** A rollback takes the game's entities to be what they were, where nothing says otherwise. */
  const unmoved = (entity: number): number => {
    const isThere = entityExists(world, entity) && hasComponent(world, entity, crowd.components.Position);
    const isOurs = agents.status[roster.indexOfEntity(entity)] & OWNED;
    if (!isRollback || !isThere || isOurs || taken[entity]) missing.add(entity);
    return entity;
  };

  saved.forEach((entity, index) => {
    const now = entity < 0 ? GONE : (mapped(entity) ?? TO_BE_MADE);
    if (now >= 0 && taken[now]) throw new CrowdError(`options.entityMap gives entity ${now} to two agents`);
    if (now >= 0) taken[now] = 1;
    entities[index] = now;
  });
  ids.forEach((id, index) => {
    const living = entities[index] === TO_BE_MADE ? roster.byId.get(id) : -1;
    const entity = agents.entity[living] ?? GONE;
    if (entity < 0 || taken[entity] || !(agents.status[living] & OWNED) !== !isOwned[index]) return;
    taken[(entities[index] = entity)] = 1;
  });
  saved.forEach((entity, index) => {
    if (entities[index] === TO_BE_MADE && !isOwned[index]) taken[(entities[index] = unmoved(entity))] = 1;
  });
  const targets = fields
    .array('targets', Int32Array, followedAgents.length)
    .map((entity, k) => (entity < 0 || followedAgents[k] >= 0 ? GONE : (mapped(entity) ?? unmoved(entity))));
  if (missing.size === 0) return targets;
  const names = [...missing].slice(0, 8).join(', ') + (missing.size > 8 ? ` and ${missing.size - 8} more` : '');
  throw new CrowdError(`The save refers to the game's entities, and options.entityMap has no entry for ${names}`);
}

/** Makes the entities that the crowd is to own and lacks. It is the last step of a load that can fail. */
export function claimEntities(crowd: CrowdState, entities: Int32Array): void {
  const { Position } = crowd.components;
  const made = createEntities(
    crowd,
    entities.filter((entity) => entity === TO_BE_MADE).length,
    entities.length - crowd.roster.count,
  );
  let next = 0;
  entities.forEach((entity, index) => {
    if (entity === TO_BE_MADE) {
      entities[index] = made[next++];
      if (Array.isArray(Position)) Position[entities[index]] = undefined;
    } else if (entity >= 0) {
      makeRoom(crowd, entity);
      crowd.joining.delete(entity);
    }
  });
}
