// What `bitecs-crowd` exported in 0.1.0. Never edit it to make a test pass: see ../releasedProgram.ts.
import type { World } from 'bitecs';

/**
 * @result
 * @reachedAs Parameters<NonNullable<GroundSource['traceBatch']>>[0]
 */
interface TraceBatch {
  readonly capacity: number;
  count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly top: Float64Array;
  readonly bottom: Float64Array;
  readonly z: Float64Array;
  readonly nx: Float32Array;
  readonly ny: Float32Array;
  readonly nz: Float32Array;
  readonly hit: GroundHit;
}
/** @input */
export interface ActorOptions<P extends PositionComponent = OwnPosition> extends CreationOptions<P> {
  world?: World;
}
/** @result */
export type AgentId = number;
/** @result */
export type AgentIds = Int32Array & { readonly [position: number]: AgentId };
export type AgentIndex = number;
/** @input */
export interface Camera {
  viewProjection: ArrayLike<number>;
  width: number;
  height: number;
}
export type CellSide = 0 | 1 | 2 | 3;
export type ConfigRule =
  | { type: 'number'; default: number; min: number; max: number; scaled?: boolean }
  | { type: 'boolean'; default: boolean }
  | { type: 'enum'; default: string; values: readonly string[] }
  | { type: 'string'; default: string };
/** @input */
export interface CreationOptions<P extends PositionComponent = OwnPosition> {
  Position?: P;
  upAxis?: UpAxis;
  forwardAxis?: ForwardAxis;
  unitScale?: number;
  seed?: number;
}
/** @result */
export interface Crowd<P extends PositionComponent = PositionComponent> {
  readonly world: World;
  readonly components: CrowdComponents<P>;
  readonly config: CrowdConfig;
}
/** @result */
export interface CrowdComponents<P extends PositionComponent = OwnPosition> {
  Agent: object;
  Position: P;
  Velocity: { x: Float32Array; y: Float32Array };
  Slot: { x: Float32Array; y: Float32Array };
  Speed: { value: Float32Array };
  Settled: object;
}
/** @result */
export interface CrowdConfig {
  radius: number;
  speed: number;
  acceleration: number;
  deceleration: number;
  turnRate: number;
  stuckTimeout: number;
  formationShape: FormationShape;
  settleRadius: number;
  slotSpacing: number;
  navigationMode: 'none' | 'flowField' | 'aStar';
  pathTileSize: number;
  smoothFlow: boolean;
  nearWallCost: number;
  maxFlowFieldBytes: number;
  avoidanceStrength: number;
  settlePush: number;
  wallTileSize: number;
  wallCollision: boolean;
  wallGenerationMethod: 'none' | 'navMesh';
  borderWalls: boolean;
  snapToGround: boolean;
  alignTransformsToGround: boolean;
  groundTraceChannel: string;
  groundTraceUpLimit: number;
  groundTraceDownLimit: number;
  groundOffset: number;
  findGroundOnSpawn: boolean;
  maxGroundTracesPerTick: number;
  transformScale: number;
  maxDeltaSeconds: number;
  fixedStep: number;
  autoTick: boolean;
  maxMoveInterval: number;
  detailDistance: number;
  maxDetailAgents: number;
  navCellSize: number;
  drawWalls: boolean;
  drawAgents: boolean;
  showSlots: boolean;
  showNavGoals: boolean;
  showVelocity: boolean;
  showFlowField: boolean;
  showAStarPaths: boolean;
}
/** @input */
export type CrowdEventName =
  | 'agentsSpawned'
  | 'agentsRemoved'
  | 'agentsProxied'
  | 'agentsUnproxied'
  | 'agentsOrdersCanceled'
  | 'agentsGoalMoved'
  | 'agentsStuck'
  | 'agentsReachedGoal';
/** @input */
export interface CrowdOptions<P extends PositionComponent = OwnPosition> extends CreationOptions<P> {
  config?: Partial<CrowdConfig>;
}
/** @result */
export interface CrowdStats {
  systems: Record<string, number>;
  tickMs: number;
  agents: number;
  awakeAgents: number;
  routeWork: number;
  flowFields: number;
  flowFieldBytes: number;
  groundTraces: number;
  agentBytes: number;
}
/** @input */
export type Entities = ArrayLike<number>;
export type EntityGetter<T> = (crowd: Crowd, entities?: Entities, out?: T) => T;
/** @input */
export type Field = Float32Array | Float64Array | number[];
/** @input */
export interface FollowOptions {
  entity: number;
  distance?: number;
  interrupt?: boolean;
}
/** @input */
export type FormationShape = 'blob' | 'box' | 'wedge';
/** @input */
export type ForwardAxis = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';
/** @result */
export interface GroundHit {
  z: number;
  nx: number;
  ny: number;
  nz: number;
}
/** @input */
export interface GroundSource {
  trace(x: number, y: number, top: number, bottom: number, hit: GroundHit): boolean;
  traceBatch?(batch: TraceBatch): void;
}
/** @input */
export interface HeightfieldOptions {
  heights: ArrayLike<number>;
  cols: number;
  rows: number;
  cellSize: number;
  origin?: Point;
}
/** @input */
export interface HordeOptions {
  sightRange?: number;
  stopDistance?: number;
  spacing?: number;
  cliffHeight?: number;
}
/** @input */
export type Indices = ArrayLike<AgentIndex> | { ids: ArrayLike<number> };
/** @input */
export interface KindOptions {
  name?: string;
  movement?: Movement;
  speed?: number;
  speedVariation?: number;
  radius?: number;
  team?: number;
  scale?: number;
  canClimb?: boolean;
  lifetime?: number;
  animations?: readonly (readonly number[])[];
  customData?: readonly number[];
  spawnWeight?: number;
  proxyDistance?: number;
}
/** @input */
export interface Lane {
  points: readonly Vector2[];
  speedLimit?: number;
  givesWay?: boolean;
}
/** @input */
export interface LoadOptions {
  grounds?: Record<string, GroundSource | readonly GroundSource[]> | readonly GroundSource[];
  entityMap?: ReadonlyMap<number, number>;
  movements?: Record<string, Movement>;
}
/** @input */
export interface MeshGroundOptions extends TriangleMesh {
  upAxis?: UpAxis;
}
/** @result */
export interface MoveContext extends StepContext {
  readonly entity: number;
  readonly index: number;
  readonly id: number;
  readonly kind: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly velocity: Readonly<Vector3>;
  readonly facing: Readonly<Vector2>;
  readonly speed: number;
  readonly radius: number;
  readonly deltaSeconds: number;
  readonly isFirstMove: boolean;
  readonly isNear: boolean;
  readonly age: number;
  readonly lifetime: number;
  readonly animation: number;
  readonly animationStart: number;
  readonly closestPlayer: Readonly<Player>;
  readonly closestPlayerDistance: number;
  readonly predictedMovement: Vector3;
  readonly lastMovement: Readonly<Vector2>;
  readonly cell: NavCell;
  readonly lastCell: NavCell;
  readonly cellAhead: NavCell;
  readonly cellAheadLeft: NavCell;
  readonly cellAheadRight: NavCell;
  getCell(x: number, y: number): NavCell;
  cellToward(octant: number): NavCell;
  readonly cellCapacity: number;
  readonly canClimb: boolean;
  readonly groundHeight: number;
  readonly isByWall: boolean;
  readonly cellOccupancy: number;
  awayFromWall(range: number): Readonly<Vector2> | undefined;
  readonly wallInReach: Readonly<Vector2> | undefined;
  readonly wayToPlayer: Readonly<Vector2> | undefined;
  neighbours(radius: number, limit?: number): Neighbours;
  nearNeighbours(radius: number, limit?: number): Neighbours;
  memo: number;
  getState(slot: number): number;
  setState(slot: number, value: number): void;
  trait(salt: number): number;
  setFacing(x: number, y: number): void;
  setScale(scale: number): void;
  setAnimation(animation: number): void;
  getCustomData(slot: number): number;
  setCustomData(slot: number, value: number): void;
  remove(): void;
}
/** @result */
export interface NavCell {
  readonly col: number;
  readonly row: number;
  readonly x: number;
  readonly y: number;
  readonly height: number;
  readonly occupancy: number;
  readonly direction: number;
  readonly blocked: boolean;
  readonly nearWall: boolean;
  readonly canClimb: boolean;
  readonly canFall: boolean;
  flowHint(side: CellSide): number;
  readonly low: number;
  readonly high: number;
}
/** @input */
export interface NavCellFlags {
  canClimb?: boolean;
  canFall?: boolean;
  height?: number;
}
/** @input */
export interface NearestOptions extends ProximityOptions {
  maxDistance?: number;
}
/** @result */
export interface Neighbours {
  readonly count: number;
  readonly index: Int32Array;
  readonly id: Int32Array;
  readonly kind: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly velocityZ: Float64Array;
  readonly radius: Float64Array;
  readonly distance: Float64Array;
  getState(neighbour: number, slot: number): number;
}
/** @input */
export type ObstacleShape = { type?: 'rect' | 'rectangle' | 'circle' | 'polygon' } & (
  | Rect
  | { x: number; y: number; width: number; height: number }
  | { x: number; y: number; radius: number }
  | { center: Point; radius: number }
  | { points: ArrayLike<Point> | ArrayLike<number> }
);
/** @input */
export interface OrderOptions {
  shape?: FormationShape;
  facing?: number | Point;
  matchSpeed?: boolean;
  queue?: boolean;
  interrupt?: boolean;
  arriveRadius?: number;
  onUnreachable?: 'nearest' | 'wait';
}
/** @result */
export interface OwnPosition {
  x: Float32Array | Float64Array;
  y: Float32Array | Float64Array;
  z: Float32Array | Float64Array;
}
/** @input */
export interface PedestrianOptions {
  walkways?: readonly Walkway[];
  places?: readonly Vector2[];
  walkwayWidth?: number;
  placeRadius?: number;
  range?: number;
  pauseSeconds?: number;
  side?: 'left' | 'right';
}
/** @result */
export interface Player extends Vector3 {
  index: number;
  chaseWeight: number;
  radius: number;
  spawnWeight: number;
}
/** @input */
export interface PlayerOptions {
  position: Point;
  chaseWeight?: number;
  radius?: number;
  spawnWeight?: number;
}
export interface Point {
  x: number;
  y: number;
  z?: number;
}
/** @input */
export type PositionComponent =
  { x: Field; y?: Field; z?: Field } | ({ x: number; y?: number; z?: number } | undefined)[];
/** @input */
export interface ProximityOptions {
  team?: number | ArrayLike<number>;
  excludeTeam?: number | ArrayLike<number>;
  stopAtWalls?: boolean;
}
/** @result */
export interface RayHit {
  index: number;
  entity: number;
  distance: number;
  point: Required<Point>;
}
/** @input */
export interface ReachOptions {
  radius?: number;
  withObstacle?: ObstacleShape;
}
export interface Rect {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}
/** @input */
export interface RestoreOptions<P extends PositionComponent = OwnPosition> extends LoadOptions, CreationOptions<P> {}
/** @input */
export interface SpawnOptions {
  minDistance?: number;
  maxDistance: number;
  kinds?: ArrayLike<number>;
}
/** @result */
export interface StepContext {
  readonly time: number;
  readonly stepSeconds: number;
  readonly step: number;
  readonly unitScale: number;
  readonly navCellSize: number;
  readonly maxMoveInterval: number;
  readonly hasGround: boolean;
  readonly players: readonly Readonly<Player>[];
  readonly shared: Float64Array;
  random(): number;
}
/** @result */
export interface Substeps {
  count: number;
  length: number;
}
/** @input */
export interface SwarmOptions {
  target?: Vector2;
  orbitRadius?: number;
  height?: number;
  heightVariation?: number;
  sight?: number;
  spacing?: number;
  separation?: number;
  alignment?: number;
  cohesion?: number;
  attraction?: number;
  agility?: number;
}
/** @input */
export type TeamRule = 'yield' | 'block' | 'ignore';
/** @input */
export interface TrafficOptions {
  lanes?: readonly Lane[];
  laneWidth?: number;
  gap?: number;
  headway?: number;
  acceleration?: number;
  braking?: number;
  turnSeconds?: number;
  atEnd?: 'remove' | 'stop';
}
/** @input */
export interface TransformOptions {
  upAxis?: UpAxis;
  forwardAxis?: ForwardAxis;
  headings?: ArrayLike<number>;
  normals?: ArrayLike<number>;
  scale?: number | ArrayLike<number>;
}
/** @input */
export interface TriangleMesh {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}
/** @input */
export type UpAxis = 'y' | 'z';
export interface Vector2 {
  x: number;
  y: number;
}
export interface Vector3 extends Vector2 {
  z: number;
}
/** @input */
export interface Walkway {
  points: readonly Vector2[];
  width?: number;
}
export interface WallGrid {
  cols: number;
  rows: number;
  blocked: Uint8Array;
  origin?: { x: number; y: number };
  cellSize?: number;
}
/** @input */
export interface WildlifeOptions {
  fleeDistance?: number;
  calmSeconds?: number;
  herdRadius?: number;
  sight?: number;
  spacing?: number;
  grazeSeconds?: number;
  walkPace?: number;
  wander?: number;
}
export class CrowdActor<P extends PositionComponent = OwnPosition> {
  readonly world: World;
  readonly components: CrowdComponents<P>;
  readonly crowd: Crowd<P>;
  constructor(config?: Partial<CrowdConfig>, options?: ActorOptions<P>);
  static restore<P extends PositionComponent = OwnPosition>(
    bytes: Uint8Array | ArrayBuffer,
    options?: RestoreOptions<P> & ActorOptions<P>,
  ): CrowdActor<P>;
  get config(): CrowdConfig;
  set config(config: Partial<CrowdConfig>);
  applyConfig(): void;
  getEffectiveConfig(): CrowdConfig;
  simTick(dt: number): void;
  step(): void;
  getStepCount(): number;
  start(): void;
  stop(): void;
  resetSimulation(): void;
  dispose(): void;
  on(name: CrowdEventName, listener: (indices: Int32Array) => void): () => void;
  spawnAgent(point: Point): AgentId;
  spawnAgentGrid(origin: Point, cols: number, rows: number, spacing: number): AgentIds;
  spawnAgents(xyz: ArrayLike<number>, kind?: number): AgentIds;
  defineKind(options?: KindOptions): number;
  setPlayers(players: readonly PlayerOptions[]): void;
  setNavBounds(rect?: Rect): void;
  setNavCellFlags(rect: Rect, flags: NavCellFlags): void;
  removeAgent(index: AgentIndex): void;
  removeAgents(indices: Indices): void;
  getAgentCount(): number;
  getAgentId(index: AgentIndex): AgentId;
  getAgentIndex(id: number): number;
  getAgentsIds(indices?: Indices, out?: Int32Array): AgentIds;
  getAgentsIndices(ids: ArrayLike<number>, out?: Int32Array): Int32Array;
  getAgentEntity(index: AgentIndex): number;
  getEntityIndex(entity: number): number;
  getAgentPositions(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentRenderPositions(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentVelocities(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentTargets(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentNavGoals(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentGroundNormals(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentTransforms(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentHeadings(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentSettled(indices?: Indices, out?: Uint8Array): Uint8Array;
  getAgentSpeeds(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentRadii(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentOrderStates(indices?: Indices, out?: Int32Array): Int32Array;
  getAgentTeams(indices?: Indices, out?: Int32Array): Int32Array;
  getAgentKinds(indices?: Indices, out?: Int32Array): Int32Array;
  getAgentsOfKind(kind: number, out?: Int32Array): Int32Array;
  getAgentsInRect(rect: Rect, out?: Int32Array): Int32Array;
  getAgentsInRadius(center: Point, radius: number, out?: Int32Array): Int32Array;
  getAgentsInScreenRect(camera: Camera, corner: Point, oppositeCorner: Point, out?: Int32Array): Int32Array;
  getNearestAgents(point: Point, count: number, options?: NearestOptions | Int32Array, out?: Int32Array): Int32Array;
  getNearestEnemies(
    indices: Indices,
    range: number,
    options?: ProximityOptions | Int32Array,
    out?: Int32Array,
  ): Int32Array;
  raycastAgents(from: Point, to: Point, options?: ProximityOptions): RayHit | undefined;
  setAgentsTarget(indices: Indices, point: Point, options?: OrderOptions): void;
  setAgentTarget(index: AgentIndex, point: Point, options?: OrderOptions): void;
  setAgentsFollow(indices: Indices, options: FollowOptions): void;
  stopAgents(indices: Indices): void;
  setAgentsHold(indices: Indices, hold: boolean): void;
  setAgentsSpeed(indices: Indices, speed: number): void;
  setAgentSpeed(index: AgentIndex, speed: number): void;
  setAgentsRadius(indices: Indices, radius: number): void;
  setAgentsTeam(indices: Indices, team: number): void;
  setTeamRule(a: number, b: number, rule: TeamRule): void;
  setAgentsPosition(indices: Indices, xyz: ArrayLike<number>): void;
  addAgentsImpulse(indices: Indices, vector: Point): void;
  setAgentsActive(indices: Indices, active: boolean): void;
  addWallTile(x: number, y: number): void;
  removeWallTile(x: number, y: number): void;
  addWallGrid(grid: WallGrid, options?: { border?: boolean }): number;
  addObstacle(shape: ObstacleShape): () => void;
  getObstacleRemovers(): (() => void)[];
  getWallTiles(): Int32Array;
  isBlocked(point: Point): boolean;
  isReachable(from: Point, to: Point, options?: ReachOptions): boolean;
  setNavMesh(navMesh: TriangleMesh): void;
  generateWallTilesFromNavMesh(): number;
  generateWallTiles(): number;
  addGround(source: GroundSource, channel?: string): () => void;
  getFlowFieldCount(): number;
  getFlowFieldBytes(): number;
  getStats(): CrowdStats;
  save(): Uint8Array<ArrayBuffer>;
  load(bytes: Uint8Array | ArrayBuffer, options?: LoadOptions): void;
  hash(): string;
  useThreads(count: number): Promise<number>;
}
export class CrowdError extends Error {
  readonly name = 'CrowdError';
}
export class HordeMovement extends Movement {
  readonly sightRange: number;
  readonly stopDistance: number;
  readonly spacing: number;
  readonly cliffHeight: number | undefined;
  constructor(options?: HordeOptions);
  move(m: MoveContext): void;
}
export class MassView {
  constructor(actor: { crowd: Crowd });
  spawnAroundPlayers(count: number, options: SpawnOptions): AgentIds;
  getAgentAges(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentAnimations(indices?: Indices, out?: Int32Array): Int32Array;
  getAgentAnimationClips(indices?: Indices, out?: Int32Array): Int32Array;
  getAgentAnimationStarts(indices?: Indices, out?: Float32Array): Float32Array;
  getAgentCustomData(slot: number, indices?: Indices, out?: Float32Array): Float32Array;
  setAgentsKind(indices: Indices, kind: number): void;
  setAgentsAnimation(indices: Indices, animation: number): void;
  setAgentsCustomData(indices: Indices, slot: number, value: number): void;
  keepAsProxy(indices: Indices, keep: boolean): void;
  getMovedAgents(out?: Int32Array): Int32Array;
  getAgentsInNewCell(out?: Int32Array): Int32Array;
  getAgentsWithNewAnimation(out?: Int32Array): Int32Array;
  getAgentsWithNewCustomData(out?: Int32Array): Int32Array;
  getProxyAgents(out?: Int32Array): Int32Array;
  getAgentsTouchingPlayer(player: number, out?: Int32Array): Int32Array;
  proxyImpact(center: Point, radius: number, seconds: number): Int32Array;
  getSimulatedTime(): number;
  getNavCell(x: number, y: number): NavCell;
  getNavBounds(): Rect;
}
export class Movement {
  stateFloats: number;
  sharedFloats: number;
  flies: boolean;
  keepsToPath: boolean;
  prepare(unitScale: number): void;
  move(m: MoveContext): void;
  beginStep(step: StepContext): void;
  hasMovement(): boolean;
}
export class PedestrianMovement extends Movement {
  stateFloats: number;
  constructor(options?: PedestrianOptions);
  prepare(unitScale: number): void;
  move(m: MoveContext): void;
  protected choosePlace(m: MoveContext, count: number): number;
}
export class SwarmMovement extends Movement {
  stateFloats: number;
  flies: boolean;
  constructor(options?: SwarmOptions);
  move(m: MoveContext): void;
  protected findTarget(m: MoveContext, target: Vector2): void;
}
export class TrafficMovement extends Movement {
  stateFloats: number;
  keepsToPath: boolean;
  constructor(options?: TrafficOptions);
  prepare(unitScale: number): void;
  move(m: MoveContext): void;
  protected chooseLane(m: MoveContext, lanes: readonly number[], draw: number): number;
  protected reachEnd(m: MoveContext): void;
}
export class WildlifeMovement extends Movement {
  stateFloats: number;
  constructor(options?: WildlifeOptions);
  move(m: MoveContext): void;
  protected fears(m: MoveContext, player: Readonly<Player>): boolean;
}
export function addAgentsImpulse(crowd: Crowd, entities: Entities, vector: Point): void;
export function addGround(crowd: Crowd, source: GroundSource, channel?: string): () => void;
export function addObstacle(crowd: Crowd, shape: ObstacleShape): () => void;
export function addWallGrid(crowd: Crowd, grid: WallGrid, options?: { border?: boolean }): number;
export function addWallTile(crowd: Crowd, x: number, y: number): void;
export function applyConfig(crowd: Crowd): void;
export function avoidanceSystem(crowd: Crowd, dt: number): void;
export function beginTick(crowd: Crowd, dt: number): Readonly<Substeps>;
export function cameraFromPanZoom(view: {
  x: number;
  y: number;
  zoom: number;
  width: number;
  height: number;
  upAxis?: 'y' | 'z';
}): Camera;
export const CONFIG_SCHEMA: Readonly<Record<keyof CrowdConfig, Readonly<ConfigRule>>>;
export function createCrowd<P extends PositionComponent = OwnPosition>(
  world: World,
  options?: CrowdOptions<P>,
): Crowd<P>;
export function crowdSystem(crowd: Crowd, dt: number): void;
export function defineKind(crowd: Crowd, options?: KindOptions): number;
export function dispose(crowd: Crowd): void;
export function eventSystem(crowd: Crowd): void;
export function flowFieldSystem(crowd: Crowd, dt: number): void;
export function generateWallTiles(crowd: Crowd): number;
export function generateWallTilesFromNavMesh(crowd: Crowd): number;
export function getAgentAges(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentAnimationClips(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentAnimations(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentAnimationStarts(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentCount(crowd: Crowd): number;
export function getAgentCustomData(crowd: Crowd, slot: number, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentEntities(crowd: Crowd, ids?: ArrayLike<number>): Int32Array;
export function getAgentEntity(crowd: Crowd, index: number): number;
export function getAgentGroundNormals(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentHeadings(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentId(crowd: Crowd, entity: number): number;
export function getAgentKinds(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentNavGoals(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentOrderStates(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentPositions(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentRadii(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentRenderPositions(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentSettled(crowd: Crowd, entities?: Entities, out?: Uint8Array): Uint8Array;
export function getAgentsIds(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentsInNewCell(crowd: Crowd, out?: Int32Array): Int32Array;
export function getAgentsInRadius(crowd: Crowd, center: Point, radius: number, out?: Int32Array): Int32Array;
export function getAgentsInRect(crowd: Crowd, rect: Rect, out?: Int32Array): Int32Array;
export function getAgentsInScreenRect(
  crowd: Crowd,
  camera: Camera,
  corner: Point,
  oppositeCorner: Point,
  out?: Int32Array,
): Int32Array;
export function getAgentsOfKind(crowd: Crowd, kind: number, out?: Int32Array): Int32Array;
export function getAgentSpeeds(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentsTouchingPlayer(crowd: Crowd, player: number, out?: Int32Array): Int32Array;
export function getAgentsWithNewAnimation(crowd: Crowd, out?: Int32Array): Int32Array;
export function getAgentsWithNewCustomData(crowd: Crowd, out?: Int32Array): Int32Array;
export function getAgentTargets(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentTeams(crowd: Crowd, entities?: Entities, out?: Int32Array): Int32Array;
export function getAgentTransforms(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getAgentVelocities(crowd: Crowd, entities?: Entities, out?: Float32Array): Float32Array;
export function getCrowd<P extends PositionComponent = OwnPosition>(world: World): CrowdActor<P>;
export function getEffectiveConfig(crowd: Crowd): CrowdConfig;
export function getEntityIndex(crowd: Crowd, entity: number): number;
export function getFlowFieldBytes(crowd: Crowd): number;
export function getFlowFieldCount(crowd: Crowd): number;
export function getMovedAgents(crowd: Crowd, out?: Int32Array): Int32Array;
export function getNavBounds(crowd: Crowd): Rect;
export function getNavCell(crowd: Crowd, x: number, y: number): NavCell;
export function getNearestAgents(
  crowd: Crowd,
  point: Point,
  count: number,
  options?: NearestOptions | Int32Array,
  out?: Int32Array,
): Int32Array;
export function getNearestEnemies(
  crowd: Crowd,
  entities: Entities,
  range: number,
  options?: ProximityOptions | Int32Array,
  out?: Int32Array,
): Int32Array;
export function getObstacleRemovers(crowd: Crowd): (() => void)[];
export function getProxyAgents(crowd: Crowd, out?: Int32Array): Int32Array;
export function getSimulatedTime(crowd: Crowd): number;
export function getStats(crowd: Crowd): CrowdStats;
export function getStepCount(crowd: Crowd): number;
export function getWallTiles(crowd: Crowd): Int32Array;
export function groundSystem(crowd: Crowd): void;
export function hash(crowd: Crowd): string;
export function heightfieldGround(options: HeightfieldOptions): GroundSource;
export function isBlocked(crowd: Crowd, point: Point): boolean;
export function isReachable(crowd: Crowd, from: Point, to: Point, options?: ReachOptions): boolean;
export function keepAsProxy(crowd: Crowd, entities: Entities, keep: boolean): void;
export function load(crowd: Crowd, bytes: Uint8Array | ArrayBuffer, options?: LoadOptions): void;
export function massSystem(crowd: Crowd, dt: number): void;
export function meshGround(options: MeshGroundOptions): GroundSource;
export function movementSystem(crowd: Crowd, dt: number): void;
export function offsetPositions(positions: ArrayLike<number>, offset: Point, out?: Float32Array): Float32Array;
export function onCrowdEvent(crowd: Crowd, name: CrowdEventName, listener: (entities: Int32Array) => void): () => void;
export function orderAgents(crowd: Crowd, entities: Entities, point: Point, options?: OrderOptions): void;
export const OrderState: Readonly<{ idle: 0; moving: 1; following: 2; waiting: 3; holding: 4; inactive: 5 }>;
export function positionsToTransforms(positions: ArrayLike<number>, out?: Float32Array): Float32Array;
export function positionsToTransforms(
  positions: ArrayLike<number>,
  options?: TransformOptions,
  out?: Float32Array,
): Float32Array;
export function proxyImpact(crowd: Crowd, center: Point, radius: number, seconds: number): Int32Array;
export function raycastAgents(crowd: Crowd, from: Point, to: Point, options?: ProximityOptions): RayHit | undefined;
export function removalSystem(crowd: Crowd): void;
export function removeAgent(crowd: Crowd, entity: number): void;
export function removeAgents(crowd: Crowd, entities: Entities): void;
export function removeWallTile(crowd: Crowd, x: number, y: number): void;
export function resetSimulation(crowd: Crowd): void;
export function restoreCrowd<P extends PositionComponent = OwnPosition>(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options?: RestoreOptions<P>,
): Crowd<P>;
export function save(crowd: Crowd): Uint8Array<ArrayBuffer>;
export function setAgentsActive(crowd: Crowd, entities: Entities, active: boolean): void;
export function setAgentsAnimation(crowd: Crowd, entities: Entities, animation: number): void;
export function setAgentsCustomData(crowd: Crowd, entities: Entities, slot: number, value: number): void;
export function setAgentsFollow(crowd: Crowd, entities: Entities, options: FollowOptions): void;
export function setAgentsHold(crowd: Crowd, entities: Entities, hold: boolean): void;
export function setAgentsKind(crowd: Crowd, entities: Entities, kind: number): void;
export function setAgentSpeed(crowd: Crowd, entity: number, speed: number): void;
export function setAgentsPosition(crowd: Crowd, entities: Entities, xyz: ArrayLike<number>): void;
export function setAgentsRadius(crowd: Crowd, entities: Entities, radius: number): void;
export function setAgentsSpeed(crowd: Crowd, entities: Entities, speed: number): void;
export function setAgentsTarget(crowd: Crowd, entities: Entities, point: Point, options?: OrderOptions): void;
export function setAgentsTeam(crowd: Crowd, entities: Entities, team: number): void;
export function setAgentTarget(crowd: Crowd, entity: number, point: Point, options?: OrderOptions): void;
export function setNavBounds(crowd: Crowd, rect?: Rect): void;
export function setNavCellFlags(crowd: Crowd, rect: Rect, flags: NavCellFlags): void;
export function setNavMesh(crowd: Crowd, navMesh: TriangleMesh): void;
export function setPlayers(crowd: Crowd, players: readonly PlayerOptions[]): void;
export function setTeamRule(crowd: Crowd, a: number, b: number, rule: TeamRule): void;
export function settleSystem(crowd: Crowd, dt: number): void;
export function simTick(crowd: Crowd, dt: number): void;
export function spawnAgent(crowd: Crowd, point: Point): number;
export function spawnAgentGrid(crowd: Crowd, origin: Point, cols: number, rows: number, spacing: number): Int32Array;
export function spawnAgents(crowd: Crowd, xyz: ArrayLike<number>, kind?: number): Int32Array;
export function spawnAroundPlayers(crowd: Crowd, count: number, options: SpawnOptions): Int32Array;
export function start(crowd: Crowd): void;
export function steeringSystem(crowd: Crowd, dt: number): void;
export function step(crowd: Crowd): void;
export function stop(crowd: Crowd): void;
export function stopAgents(crowd: Crowd, entities: Entities): void;
export function transformPositions(
  positions: ArrayLike<number>,
  matrix: ArrayLike<number>,
  out?: Float32Array,
): Float32Array;
export function useThreads(crowd: Crowd, count: number): Promise<number>;
