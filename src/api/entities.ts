// What the actor does by index, by entity. An entity that is not an agent is ignored, or gives zeros or -1.
import type { CrowdEventName } from '../agents/events.js';
import { checkFunction, checkInteger, checkIntegers } from '../base/checks.js';
import type { Camera, Point, Rect } from '../base/types.js';
import * as agents from '../commands/agents.js';
import * as getters from '../commands/getters.js';
import type { OrderOptions } from '../commands/orderOptions.js';
import * as orders from '../commands/orders.js';
import * as proximity from '../commands/proximity.js';
import * as selection from '../commands/selection.js';
import { positions, renderPositions, transforms } from '../commands/transforms.js';
import type { Crowd } from '../crowd/crowd.js';
import { open, openConfigured } from '../crowd/upkeep.js';
import { byEntity, command, type Entities, indicesOfEntities, toEntities, toLivingEntities } from './byEntity.js';

export type { Entities, EntityGetter } from './byEntity.js';

/**
 * Returns the function that unsubscribes. In `agentsSpawned` and `agentsRemoved`, an agent whose entity the game has
 * already removed is -1, since bitECS may have reused its id; the other events leave it out.
 */
export function onCrowdEvent(crowd: Crowd, name: CrowdEventName, listener: (entities: Int32Array) => void): () => void {
  const state = open(crowd);
  const convert = name === 'agentsSpawned' || name === 'agentsRemoved' ? toEntities : toLivingEntities;
  checkFunction(listener, 'listener');
  return state.events.on(name, (indices) => {
    const entities = convert(state, indices);
    if (entities.length > 0) listener(entities);
  });
}

/** Makes an entity that is an agent, and returns it. */
export function spawnAgent(crowd: Crowd, point: Point): number {
  const state = openConfigured(crowd);
  const { first } = agents.spawnGrid(state, point, 1, 1, 0, 'point');
  return state.agents.entity[first];
}

/** Row by row from `origin`. Returns the entities. */
export function spawnAgentGrid(crowd: Crowd, origin: Point, cols: number, rows: number, spacing: number): Int32Array {
  const state = openConfigured(crowd);
  const { first, end } = agents.spawnGrid(state, origin, cols, rows, spacing);
  return state.agents.entity.slice(first, end);
}

/** Three numbers for each agent. Returns the entities. */
export function spawnAgents(crowd: Crowd, xyz: ArrayLike<number>, kind?: number): Int32Array {
  const state = openConfigured(crowd);
  const { first, end } = agents.spawnAt(state, xyz, kind);
  return state.agents.entity.slice(first, end);
}

/** Queues the agents for removal at the start of the next tick. */
export const removeAgents = /* @__PURE__ */ command(agents.queueRemovals);
/** Sends the agents to a formation centred on the point. */
export const orderAgents = /* @__PURE__ */ command(orders.orderTo);
export const setAgentsTarget = orderAgents;
export const setAgentsFollow = /* @__PURE__ */ command(orders.orderToFollow);
/** Sends the agents to the outline of a building. */
export const setAgentsApproach = /* @__PURE__ */ command(orders.orderToApproach);
/** Has the agents walk the points in a loop, as a group, until the order is cancelled. */
export const setAgentsPatrol = /* @__PURE__ */ command(orders.orderToPatrol);
export const setAgentsPaused = /* @__PURE__ */ command(orders.setPaused);
/** Direct control: cancels orders, and has the agents walk at this velocity until their next order or `stopAgents`. */
export const setAgentsMoveVelocity = /* @__PURE__ */ command(orders.setMoveVelocity);
/** The entity that each agent follows, or -1. */
export const getAgentFollowTargets = /* @__PURE__ */ byEntity(getters.followTargets);
export const stopAgents = /* @__PURE__ */ command(orders.orderToStop);
export const setAgentsHold = /* @__PURE__ */ command(orders.setHold);
export const setAgentsPosition = /* @__PURE__ */ command(agents.setPositions);
export const addAgentsImpulse = /* @__PURE__ */ command(agents.addImpulse);
export const setAgentsActive = /* @__PURE__ */ command(agents.setActive);
export const setAgentsSpeed = /* @__PURE__ */ command(agents.setSpeeds);
export const setAgentsRadius = /* @__PURE__ */ command(agents.setRadii);
export const setAgentsTeam = /* @__PURE__ */ command(agents.setTeams);

export function removeAgent(crowd: Crowd, entity: number): void {
  removeAgents(crowd, [checkInteger(entity, 'entity')]);
}

export function setAgentTarget(crowd: Crowd, entity: number, point: Point, options?: OrderOptions): void {
  orderAgents(crowd, [checkInteger(entity, 'entity')], point, options);
}

export function setAgentSpeed(crowd: Crowd, entity: number, speed: number): void {
  setAgentsSpeed(crowd, [checkInteger(entity, 'entity')], speed);
}

/** The stable id of an entity's agent, or -1. */
export function getAgentId(crowd: Crowd, entity: number): number {
  return getAgentsIds(crowd, [checkInteger(entity, 'entity')])[0];
}

export function getAgentsIds(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array {
  const state = open(crowd);
  return getters.ids(state, entities === undefined ? undefined : indicesOfEntities(state, entities), out);
}

/** The entities of the agents with these ids, or without ids of all agents in index order; -1 for each miss. */
export function getAgentEntities(crowd: Crowd, ids?: ArrayLike<number>): Int32Array {
  const state = open(crowd);
  if (ids === undefined) return state.agents.entity.slice(0, state.roster.count);
  return toEntities(
    state,
    Int32Array.from(checkIntegers(ids, 'ids'), (id) => state.roster.byId.get(id)),
  );
}

/** The entity at a dense index, or -1. */
export function getAgentEntity(crowd: Crowd, index: number): number {
  const state = open(crowd);
  return state.roster.has(checkInteger(index, 'index')) ? state.agents.entity[index] : -1;
}

/** The dense index of an entity's agent, or -1. */
export function getEntityIndex(crowd: Crowd, entity: number): number {
  return open(crowd).roster.indexOfEntity(checkInteger(entity, 'entity'));
}

export const getAgentPositions = /* @__PURE__ */ byEntity(positions);
export const getAgentRenderPositions = /* @__PURE__ */ byEntity(renderPositions);
export const getAgentVelocities = /* @__PURE__ */ byEntity(getters.velocities);
export const getAgentTargets = /* @__PURE__ */ byEntity(getters.targets);
export const getAgentNavGoals = /* @__PURE__ */ byEntity(getters.navGoals);
export const getAgentGroundNormals = /* @__PURE__ */ byEntity(getters.groundNormals);
export const getAgentTransforms = /* @__PURE__ */ byEntity(transforms);
export const getAgentHeadings = /* @__PURE__ */ byEntity(getters.headings);
export const getAgentSettled = /* @__PURE__ */ byEntity(getters.settled);
export const getAgentSpeeds = /* @__PURE__ */ byEntity(getters.speeds);
export const getAgentRadii = /* @__PURE__ */ byEntity(getters.radii);
export const getAgentOrderStates = /* @__PURE__ */ byEntity(getters.orderStates);
export const getAgentTeams = /* @__PURE__ */ byEntity(getters.teams);

export function getAgentsInRect(crowd: Crowd, rect: Rect, out?: Int32Array): Int32Array {
  const state = open(crowd);
  return toLivingEntities(state, selection.inRect(state, rect, out));
}

export function getAgentsInRadius(crowd: Crowd, center: Point, radius: number, out?: Int32Array): Int32Array {
  const state = open(crowd);
  return toLivingEntities(state, selection.inRadius(state, center, radius, out));
}

export function getAgentsInScreenRect(
  crowd: Crowd,
  camera: Camera,
  corner: Point,
  oppositeCorner: Point,
  out?: Int32Array,
): Int32Array {
  const state = open(crowd);
  return toLivingEntities(state, selection.inScreenRect(state, camera, corner, oppositeCorner, out));
}

export function getNearestAgents(
  crowd: Crowd,
  point: Point,
  count: number,
  options?: proximity.NearestOptions | Int32Array,
  out?: Int32Array,
): Int32Array {
  const state = open(crowd);
  return toEntities(state, proximity.nearestAgents(state, point, count, options, out, true));
}

/** For each entity, the nearest agent of another team within `range`, or -1. */
export function getNearestEnemies(
  crowd: Crowd,
  entities: Entities,
  range: number,
  options?: proximity.ProximityOptions | Int32Array,
  out?: Int32Array,
): Int32Array {
  const state = open(crowd);
  return toEntities(
    state,
    proximity.nearestEnemies(state, indicesOfEntities(state, entities), range, options, out, true),
  );
}

/** The first agent that the segment meets, or undefined. */
export function raycastAgents(
  crowd: Crowd,
  from: Point,
  to: Point,
  options?: proximity.ProximityOptions,
): proximity.RayHit | undefined {
  return proximity.raycast(open(crowd), from, to, options, true);
}
