// A world's lists of components and queries. Each `removeEntity` walks every query, and a mask for every 31 components,
// and bitECS has no call that takes either out whole. So a crowd tidies them itself, or each would slow the world for good.
import {
  $internal,
  type ComponentData,
  type InternalWorld,
  type Query,
  type QueryTerm,
  registerComponent,
  registerQuery,
  type World,
  type WorldContext,
} from 'bitecs';
import type { ComponentScope } from './scope.js';

const BITS_IN_MASK = 31;

export function contextOf(world: World): WorldContext {
  return (world as InternalWorld)[$internal];
}

function ownComponents({ components, ownsPosition }: ComponentScope): object[] {
  return Object.values(components).filter((component) => ownsPosition || component !== components.Position);
}

/** A component's place in the masks, counted through all of them. */
const bitOf = ({ generationId, bitflag }: ComponentData): number =>
  generationId * BITS_IN_MASK + 31 - Math.clz32(bitflag);

const placeOfBit = (bit: number): Pick<ComponentData, 'generationId' | 'bitflag'> => ({
  generationId: Math.floor(bit / BITS_IN_MASK),
  bitflag: 1 << (bit % BITS_IN_MASK),
});

/** Gives the crowd's components the lowest free bits, which are those of crowds that have gone. */
export function registerOwnComponents(crowd: ComponentScope): void {
  const context = contextOf(crowd.world);
  const taken = new Set(Array.from(context.componentMap.values(), bitOf));
  let bit = 0;
  for (const component of ownComponents(crowd)) {
    while (taken.has(bit)) bit++;
    Object.assign(registerComponent(crowd.world, component), placeOfBit(bit++));
  }
  trimMasks(context);
}

/**
 * A query that is only ever observed. bitECS's own lists of who matches take 20 bytes an entity, so this one has a bit for
 * each instead. It is kept out of the table in which the game's queries are looked up.
 */
export function watchedQuery(world: World, term: QueryTerm): Query {
  const context = contextOf(world);
  const { queriesHashMap } = context;
  context.queriesHashMap = new Map();
  const query = registerQuery(world, [term]);
  context.queriesHashMap = queriesHashMap;
  // Sixteen to a word, so that each is a small integer.
  const words: number[] = [];
  query.has = (entity) => (words[entity >>> 4] & (1 << (entity & 15))) !== 0;
  query.add = (entity) => (words[entity >>> 4] |= 1 << (entity & 15));
  query.remove = (entity) => (words[entity >>> 4] &= ~(1 << (entity & 15)));
  for (const entity of query.dense) query.add(entity);
  query.reset();
  return query;
}

/** Takes out the components that no entity has any more, with the queries that can never match again without them. */
export function retireComponents(crowd: ComponentScope): void {
  const context = contextOf(crowd.world);
  const unused = ownComponents(crowd)
    .flatMap((component) => context.componentMap.get(component) ?? [])
    .filter(({ generationId, bitflag }) => !context.entityMasks[generationId].some((mask) => mask & bitflag));
  const isUnused = (component: object): boolean => unused.some(({ ref }) => ref === component);
  const isDead = ({ masks, orComponents }: Query): boolean =>
    unused.some(({ generationId, bitflag }) => masks[generationId] & bitflag) ||
    (orComponents.length > 0 && orComponents.every(isUnused));
  dropQueries(context, new Set(unused.flatMap(({ queries }) => [...queries].filter(isDead))));
  for (const { ref, queries } of unused) if (queries.size === 0) context.componentMap.delete(ref);
  trimMasks(context);
}

export function dropQueries(context: WorldContext, dead: Set<Query>): void {
  for (const [hash, query] of context.queriesHashMap) if (dead.has(query)) context.queriesHashMap.delete(hash);
  for (const query of dead) {
    for (const list of [context.queries, context.notQueries, context.dirtyQueries]) list.delete(query);
    for (const component of query.allComponents) context.componentMap.get(component)?.queries.delete(query);
  }
}

/** Has the next component follow the last that is registered, and drops the masks after that. */
function trimMasks(context: WorldContext): void {
  let next = 0;
  for (const data of context.componentMap.values()) next = Math.max(next, bitOf(data) + 1);
  const { generationId, bitflag } = placeOfBit(next);
  context.entityMasks.length = generationId + 1;
  context.bitflag = bitflag;
}
