import { createWorld, type World } from 'bitecs';
import type { CrowdEventName } from '../agents/events.js';
import type { TeamRule } from '../agents/teams.js';
import * as autoTick from '../api/autoTick.js';
import * as control from '../api/control.js';
import { getAgentEntity, getEntityIndex } from '../api/entities.js';
import { hash, load, type LoadOptions, rewind, save, type Snapshot, snapshot } from '../api/save.js';
import { useThreads } from '../api/threads.js';
import * as walls from '../api/walls.js';
import { checkInteger, checkObject } from '../base/checks.js';
import { clampConfig, completeConfig, type CrowdConfig } from '../base/config.js';
import type { Camera, CrowdStats, ObstacleShape, Point, Rect, TriangleMesh } from '../base/types.js';
import * as agents from '../commands/agents.js';
import * as getters from '../commands/getters.js';
import type { ApproachOptions, FollowOptions, OrderOptions } from '../commands/orderOptions.js';
import * as orders from '../commands/orders.js';
import * as proximity from '../commands/proximity.js';
import * as selection from '../commands/selection.js';
import { positions, renderPositions, transforms } from '../commands/transforms.js';
import type { CrowdComponents, OwnPosition, PositionComponent } from '../components/components.js';
import { hasLostWorld } from '../components/membership.js';
import { dispose } from '../crowd/clearing.js';
import { assembleCrowd, CREATION_OPTIONS, type CreationOptions } from '../crowd/createCrowd.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { open, openConfigured, stateOf } from '../crowd/upkeep.js';
import type { GroundSource } from '../level/ground/types.js';
import type { WallGrid } from '../level/tiles/wallGrid.js';
import { agentsOfKind } from '../mass/kinds.js';
import { restoreInto, type RestoreOptions } from '../save/restore.js';
import { crowdSystem, step } from '../systems/crowdSystem.js';
import {
  address,
  type AgentId,
  type AgentIds,
  type AgentIndex,
  type Indices,
  indicesOfIds,
  read,
  resolve,
} from './indices.js';
import { TerrainCalls } from './TerrainCalls.js';

export interface ActorOptions<P extends PositionComponent = OwnPosition> extends CreationOptions<P> {
  /** The game's bitECS world. Without it the actor makes its own. */
  world?: World;
}

/** The key under which a world lists its living actors, oldest first. */
const ACTORS = Symbol.for('bitecs-crowd actors');

function actorsOf(world: World): CrowdActor<PositionComponent>[] {
  if (!(ACTORS in checkObject(world, 'world'))) Object.defineProperty(world, ACTORS, { value: [] });
  return (world as Record<symbol, CrowdActor<PositionComponent>[]>)[ACTORS];
}

/** The world's first actor, made now if it has none. */
export function getCrowd<P extends PositionComponent = OwnPosition>(world: World): CrowdActor<P> {
  const first = actorsOf(world).find(({ crowd }) => !hasLostWorld(crowd as CrowdState));
  return (first ?? new CrowdActor({}, { world })) as CrowdActor<P>;
}

/**
 * A crowd whose agents go by dense index. Getters take `(indices?, out?)`: no indices, or an empty list, gives every
 * agent in index order, and an index out of range gives zeros. Commands ignore such an index.
 */
export class CrowdActor<P extends PositionComponent = OwnPosition> extends TerrainCalls {
  readonly world: World;
  readonly components: CrowdComponents<P>;
  /** The crowd behind the facade, for the systems and the functions that take entities. */
  readonly crowd: Crowd<P>;

  constructor(config: Partial<CrowdConfig> = {}, options: ActorOptions<P> = {}) {
    super();
    const { world = createWorld(), ...creation } = checkObject(options, 'options', ['world', ...CREATION_OPTIONS]);
    this.crowd = assembleCrowd(world, { ...creation, config });
    this.world = world;
    this.components = this.crowd.components;

    const actors = actorsOf(world);
    actors.push(this);
    stateOf(this.crowd).cleanUps.push(() => actors.splice(actors.indexOf(this), 1));
    autoTick.followAutoTick(this.crowd, (seconds) => this.simTick(seconds));
  }

  /** Makes a crowd from a save: in the game's world, or in one of its own. */
  static restore<P extends PositionComponent = OwnPosition>(
    bytes: Uint8Array | ArrayBuffer,
    options: RestoreOptions<P> & ActorOptions<P> = {},
  ): CrowdActor<P> {
    const { world, ...rest } = checkObject(options, 'options');
    return restoreInto<P, CrowdActor<P>>(bytes, rest, (creation) => new this({}, { ...creation, world }));
  }

  /** Change it freely: each tick, order and wall call applies it. Assigning an object sets every key. */
  get config(): CrowdConfig {
    return this.crowd.config;
  }

  set config(config: Partial<CrowdConfig>) {
    const { unitScale } = stateOf(this.crowd).space;
    const complete = completeConfig(config, unitScale);
    clampConfig(complete, unitScale);
    Object.assign(this.crowd.config, complete);
  }

  applyConfig(): void {
    control.applyConfig(this.crowd);
  }

  /** A copy of the config, clamped to its ranges. */
  getEffectiveConfig(): CrowdConfig {
    return control.getEffectiveConfig(this.crowd);
  }

  /** Advances by a frame of `dt` seconds. */
  simTick(dt: number): void {
    crowdSystem(this.crowd, dt);
  }

  /** Runs exactly one `fixedStep`. */
  step(): void {
    step(this.crowd);
  }

  getStepCount(): number {
    return control.getStepCount(this.crowd);
  }

  /** Switches `autoTick` on. */
  start(): void {
    autoTick.start(this.crowd);
  }

  stop(): void {
    autoTick.stop(this.crowd);
  }

  /** Clears agents, walls, routes and pending events. */
  resetSimulation(): void {
    control.resetSimulation(this.crowd);
  }

  dispose(): void {
    dispose(this.crowd);
  }

  /** Returns the function that unsubscribes. */
  on(name: CrowdEventName, listener: (indices: Int32Array) => void): () => void {
    return open(this.crowd).events.on(name, listener);
  }

  spawnAgent(point: Point): AgentId {
    return this.idsOf(agents.spawnGrid(openConfigured(this.crowd), point, 1, 1, 0, 'point'))[0];
  }

  /** Row by row from `origin`. */
  spawnAgentGrid(origin: Point, cols: number, rows: number, spacing: number): AgentIds {
    return this.idsOf(agents.spawnGrid(openConfigured(this.crowd), origin, cols, rows, spacing));
  }

  /** Three numbers for each agent. */
  spawnAgents(xyz: ArrayLike<number>, kind?: number): AgentIds {
    return this.idsOf(agents.spawnAt(openConfigured(this.crowd), xyz, kind));
  }

  removeAgent(index: AgentIndex): void {
    this.removeAgents([checkInteger(index, 'index')]);
  }

  /** Queues them for the start of the next tick. Until then they count, and every getter includes them. */
  removeAgents(indices: Indices): void {
    agents.queueRemovals(...address(this.crowd, indices));
  }

  getAgentCount(): number {
    return control.getAgentCount(this.crowd);
  }

  /** This and the other look-ups give -1 for a miss. */
  getAgentId(index: AgentIndex): AgentId {
    return this.getAgentsIds([checkInteger(index, 'index')])[0];
  }

  getAgentIndex(id: number): number {
    return open(this.crowd).roster.byId.get(checkInteger(id, 'id'));
  }

  /** Without indices, every agent's. */
  getAgentsIds(indices?: Indices, out?: Int32Array): AgentIds {
    const state = open(this.crowd);
    return getters.ids(state, indices === undefined ? undefined : resolve(state, indices), out) as AgentIds;
  }

  getAgentsIndices(ids: ArrayLike<number>, out?: Int32Array): Int32Array {
    return indicesOfIds(open(this.crowd), ids, out);
  }

  getAgentEntity(index: AgentIndex): number {
    return getAgentEntity(this.crowd, index);
  }

  getEntityIndex(entity: number): number {
    return getEntityIndex(this.crowd, entity);
  }

  /** x, y, z. */
  getAgentPositions(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, positions, indices, out);
  }

  /** x, y, z, interpolated between steps under `fixedStep`. */
  getAgentRenderPositions(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, renderPositions, indices, out);
  }

  /** x, y, z: how each agent really moves. */
  getAgentVelocities(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.velocities, indices, out);
  }

  /** x, y, z of each agent's own slot. */
  getAgentTargets(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.targets, indices, out);
  }

  /** x, y, z of the anchor that each agent's group routes to. */
  getAgentNavGoals(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.navGoals, indices, out);
  }

  getAgentGroundNormals(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.groundNormals, indices, out);
  }

  /** A column-major 4 × 4 matrix each, ready for instanced drawing. */
  getAgentTransforms(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, transforms, indices, out);
  }

  /** Radians on the ground plane. */
  getAgentHeadings(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.headings, indices, out);
  }

  getAgentSettled(indices?: Indices, out?: Uint8Array): Uint8Array {
    return read(this.crowd, getters.settled, indices, out);
  }

  getAgentSpeeds(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.speeds, indices, out);
  }

  getAgentRadii(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, getters.radii, indices, out);
  }

  /** Values of `OrderState`. */
  getAgentOrderStates(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, getters.orderStates, indices, out);
  }

  getAgentTeams(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, getters.teams, indices, out);
  }

  /** -1 for an agent without a kind. */
  getAgentKinds(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, getters.kinds, indices, out);
  }

  getAgentsOfKind(kind: number, out?: Int32Array): Int32Array {
    return agentsOfKind(open(this.crowd), kind, out);
  }

  getAgentsInRect(rect: Rect, out?: Int32Array): Int32Array {
    return selection.inRect(open(this.crowd), rect, out);
  }

  getAgentsInRadius(center: Point, radius: number, out?: Int32Array): Int32Array {
    return selection.inRadius(open(this.crowd), center, radius, out);
  }

  /** The corners are in pixels from the top left. */
  getAgentsInScreenRect(camera: Camera, corner: Point, oppositeCorner: Point, out?: Int32Array): Int32Array {
    return selection.inScreenRect(open(this.crowd), camera, corner, oppositeCorner, out);
  }

  /** Nearest first. `out` may stand in the place of `options`. */
  getNearestAgents(
    point: Point,
    count: number,
    options?: proximity.NearestOptions | Int32Array,
    out?: Int32Array,
  ): Int32Array {
    return proximity.nearestAgents(open(this.crowd), point, count, options, out);
  }

  /** For each, the nearest agent of another team within `range`, or -1. `out` may stand in the place of `options`. */
  getNearestEnemies(
    indices: Indices,
    range: number,
    options?: proximity.ProximityOptions | Int32Array,
    out?: Int32Array,
  ): Int32Array {
    return proximity.nearestEnemies(...address(this.crowd, indices), range, options, out);
  }

  /** The first agent that the segment meets. */
  raycastAgents(from: Point, to: Point, options?: proximity.ProximityOptions): proximity.RayHit | undefined {
    return proximity.raycast(open(this.crowd), from, to, options);
  }

  /** Sends them to a formation centred on the point. */
  setAgentsTarget(indices: Indices, point: Point, options?: OrderOptions): void {
    orders.orderTo(...address(this.crowd, indices), point, options);
  }

  setAgentTarget(index: AgentIndex, point: Point, options?: OrderOptions): void {
    this.setAgentsTarget([checkInteger(index, 'index')], point, options);
  }

  /** Has them chase an entity and surround it, until it goes. */
  setAgentsFollow(indices: Indices, options: FollowOptions): void {
    orders.orderToFollow(...address(this.crowd, indices), options);
  }

  /** The entity that each follows, or -1. */
  getAgentFollowTargets(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, getters.followTargets, indices, out);
  }

  /** Sends them to a building. Each arrives on coming within `range` of its outline. */
  setAgentsApproach(indices: Indices, shape: ObstacleShape, options?: ApproachOptions): void {
    orders.orderToApproach(...address(this.crowd, indices), shape, options);
  }

  /** Has them walk the points in a loop, as a group, until the order is cancelled. */
  setAgentsPatrol(indices: Indices, points: ArrayLike<Point>, options?: OrderOptions): void {
    orders.orderToPatrol(...address(this.crowd, indices), points, options);
  }

  /** A paused agent stands, is never pushed, and keeps all its orders. */
  setAgentsPaused(indices: Indices, paused: boolean): void {
    orders.setPaused(...address(this.crowd, indices), paused);
  }

  /** Direct control: cancels orders, and has them walk at this velocity until their next order or `stopAgents`. */
  setAgentsMoveVelocity(indices: Indices, vector: Point): void {
    orders.setMoveVelocity(...address(this.crowd, indices), vector);
  }

  stopAgents(indices: Indices): void {
    orders.orderToStop(...address(this.crowd, indices));
  }

  /** A holding agent is never pushed. Its next order ends the hold. */
  setAgentsHold(indices: Indices, hold: boolean): void {
    orders.setHold(...address(this.crowd, indices), hold);
  }

  /** Below 0 goes back to the config's; 0 freezes. */
  setAgentsSpeed(indices: Indices, speed: number): void {
    agents.setSpeeds(...address(this.crowd, indices), speed);
  }

  setAgentSpeed(index: AgentIndex, speed: number): void {
    this.setAgentsSpeed([checkInteger(index, 'index')], speed);
  }

  /** 1 to 240; below 0 goes back to the config's. */
  setAgentsRadius(indices: Indices, radius: number): void {
    agents.setRadii(...address(this.crowd, indices), radius);
  }

  /** 0 to 255. */
  setAgentsTeam(indices: Indices, team: number): void {
    agents.setTeams(...address(this.crowd, indices), team);
  }

  setTeamRule(a: number, b: number, rule: TeamRule): void {
    control.setTeamRule(this.crowd, a, b, rule);
  }

  /** Teleports. */
  setAgentsPosition(indices: Indices, xyz: ArrayLike<number>): void {
    agents.setPositions(...address(this.crowd, indices), xyz);
  }

  /** Knocks them back with this velocity, which fades at the rate of `deceleration`. */
  addAgentsImpulse(indices: Indices, vector: Point): void {
    agents.addImpulse(...address(this.crowd, indices), vector);
  }

  /** An inactive agent keeps its index and its orders, but is not moved, avoided or selected. */
  setAgentsActive(indices: Indices, active: boolean): void {
    agents.setActive(...address(this.crowd, indices), active);
  }

  addWallTile(x: number, y: number): void {
    walls.addWallTile(this.crowd, x, y);
  }

  removeWallTile(x: number, y: number): void {
    walls.removeWallTile(this.crowd, x, y);
  }

  /** Returns the number of tiles added. */
  addWallGrid(grid: WallGrid, options?: { border?: boolean }): number {
    return walls.addWallGrid(this.crowd, grid, options);
  }

  /** Returns the function that takes it away. */
  addObstacle(shape: ObstacleShape, options?: walls.ObstacleOptions): () => void {
    return walls.addObstacle(this.crowd, shape, options);
  }

  /** Those functions for the obstacles that stand, oldest first, as after a restore. */
  getObstacleRemovers(): (() => void)[] {
    return walls.getObstacleRemovers(this.crowd);
  }

  /** x, y pairs. */
  getWallTiles(): Int32Array {
    return walls.getWallTiles(this.crowd);
  }

  isBlocked(point: Point): boolean {
    return walls.isBlocked(this.crowd, point);
  }

  setNavMesh(navMesh: TriangleMesh): void {
    walls.setNavMesh(this.crowd, navMesh);
  }

  generateWallTilesFromNavMesh(): number {
    return walls.generateWallTilesFromNavMesh(this.crowd);
  }

  generateWallTiles(): number {
    return walls.generateWallTiles(this.crowd);
  }

  /** Returns the function that takes it away. */
  addGround(source: GroundSource, channel?: string): () => void {
    return walls.addGround(this.crowd, source, channel);
  }

  getFlowFieldCount(): number {
    return control.getFlowFieldCount(this.crowd);
  }

  getFlowFieldBytes(): number {
    return control.getFlowFieldBytes(this.crowd);
  }

  getStats(): CrowdStats {
    return control.getStats(this.crowd);
  }

  /** All that affects the crowd's future, but for code: listeners, ground sources and movement classes. */
  save(): Uint8Array<ArrayBuffer> {
    return save(this.crowd);
  }

  /** Rolls back to a save. Keeps listeners, debug flags, `autoTick`, and the entities of agents that are in both. */
  load(bytes: Uint8Array | ArrayBuffer, options?: LoadOptions): void {
    load(this.crowd, bytes, options);
  }

  /** A save in memory, for rollback. Given an earlier snapshot of this crowd, it overwrites and returns that one. */
  snapshot(reuse?: Snapshot): Snapshot {
    return snapshot(this.crowd, reuse);
  }

  /** Rolls back, or forward, to one of this crowd's snapshots, by the rules of `load`. The snapshot stays good. */
  rewind(taken: Snapshot, options?: LoadOptions): void {
    rewind(this.crowd, taken, options);
  }

  /** Of the simulation's state, without entity ids, debug flags or leftover frame time. */
  hash(): string {
    return hash(this.crowd);
  }

  /** Spreads ticks over this many threads. Resolves to the number in use: 1 where shared memory is not to be had. */
  useThreads(count: number): Promise<number> {
    return useThreads(this.crowd, count);
  }

  private idsOf({ first, end }: agents.Spawned): AgentIds {
    return stateOf(this.crowd).agents.id.slice(first, end) as AgentIds;
  }
}
