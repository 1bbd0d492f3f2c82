import { queueRemoval } from '../../agents/agentState.js';
import { flyHeightOf } from '../../agents/profiles.js';
import { checkInteger, checkNumber } from '../../base/checks.js';
import { mix, PER_HASH } from '../../base/random.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import { CARRIED } from '../../kernel/generated/layout.js';
import { BEATS_PER_SECOND } from '../beats.js';
import { ageOf, animationOf, animationStartOf, customDataOf, setAnimation, setCustomData } from '../looks.js';
import { NEAR_WALL, OCCUPANCY } from '../nav/cellBits.js';
import { CellView } from '../nav/cellView.js';
import { capacityFor, isPlayerApart } from '../nav/navState.js';
import { OCTANT_X, OCTANT_Y, octantOf } from '../nav/octants.js';
import { type MassScope, TRAIT_SALT } from '../state.js';
import type { MoveContext, NavCell, Neighbours, Player, Vector2, Vector3 } from '../types.js';
import { Vector } from '../vector.js';
import { LevelSearch } from './levelSearch.js';
import { NeighbourSearch } from './neighbours.js';
import type { Runner } from './runner.js';
import type { Surroundings } from './surroundings.js';

/** Larger than any length in a world, and still a finite 32-bit float. */
const MAX_FLOAT = 3e38;
const WALL_RADII = 1.4;
const PLAYER_RADII = 3;
const NEIGHBOURS = 8;

class PlayerCopy extends Vector implements Player {
  index = -1;
  chaseWeight = ANY_FLOAT;
  radius = ANY_FLOAT;
  spawnWeight = ANY_FLOAT;
}

/** The one `MoveContext` of a crowd. The engine sets its plain fields; the rest is worked out when read. */
export class Context implements MoveContext {
  time = ANY_FLOAT;
  stepSeconds = ANY_FLOAT;
  step = 0;
  hasGround = false;
  hasFloors = false;
  readonly unitScale: number;
  navCellSize = ANY_FLOAT;
  maxMoveInterval = ANY_FLOAT;
  players: Player[] = [];

  index = -1;
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  speed = ANY_FLOAT;
  radius = ANY_FLOAT;
  memo = ANY_FLOAT;
  isFirstMove = false;
  isNear = false;
  closestPlayerDistance = ANY_FLOAT;
  readonly predictedMovement = new Vector();

  runner!: Runner;
  deltaBeats = 0;
  /** For each player: x, y, and 1 ÷ the square of its chase weight. */
  targets = new Float64Array(0);
  /** The place of `closestPlayer` in `players`, or -1. */
  chased = -1;
  /** To the nearest player, whatever its weight. */
  playerDistance = ANY_FLOAT;
  /** No chase field reaches further. */
  fieldRange = ANY_FLOAT;
  /** Units. The engine's clip holds the walls this near to the agent. */
  wallsSeenTo = ANY_FLOAT;
  cellBits = 0;
  draws = 0;
  hasFacing = false;
  readonly wantedFacing = new Vector();

  /** The arguments of a call. Its method is then small enough always to be inlined, so that they are never boxed. */
  private first = ANY_FLOAT;
  private second = ANY_FLOAT;
  private newState = ANY_FLOAT;
  private readonly crowd: MassScope;
  private readonly nobody = new PlayerCopy();
  private readonly copies: PlayerCopy[] = [];
  private readonly vectors = {
    velocity: new Vector(),
    last: new Vector(),
    facing: new Vector(),
  };
  private readonly level: LevelSearch;
  private readonly views: CellView[];
  private readonly search: NeighbourSearch;

  constructor(private readonly engine: Surroundings) {
    this.crowd = engine.crowd;
    this.unitScale = engine.crowd.space.unitScale;
    this.views = Array.from({ length: 6 }, () => new CellView(engine, this));
    this.level = new LevelSearch(engine);
    this.search = new NeighbourSearch(engine);
    this.nobody.chaseWeight = this.nobody.radius = this.nobody.spawnWeight = 0;
  }

  /** Takes copies, so that a class which writes to a player changes no state, and all have one shape. */
  copyPlayers(players: readonly Player[]): void {
    const { copies } = this;
    if (copies.length > players.length) copies.length = players.length;
    if (this.targets.length !== 3 * players.length) this.targets = new Float64Array(3 * players.length);
    for (let k = 0; k < players.length; k++) {
      const copy = (copies[k] ??= new PlayerCopy());
      const player = players[k];
      const spot = this.engine.spots[k];
      this.targets[3 * k] = copy.x = this.hasFloors ? spot.x * this.unitScale : player.x;
      this.targets[3 * k + 1] = copy.y = this.hasFloors ? spot.y * this.unitScale : player.y;
      this.targets[3 * k + 2] = 1 / (player.chaseWeight * player.chaseWeight);
      copy.z = this.hasFloors ? spot.z * this.unitScale : player.z;
      copy.index = k;
      copy.chaseWeight = player.chaseWeight;
      copy.radius = player.radius;
      copy.spawnWeight = player.spawnWeight;
    }
    this.players = copies;
  }

  get shared(): Float64Array {
    return this.runner.kind.shared;
  }

  get entity(): number {
    return this.crowd.agents.entity[this.index];
  }

  get id(): number {
    return this.index < 0 ? -1 - this.runner.number : this.crowd.agents.id[this.index];
  }

  get kind(): number {
    return this.runner.number;
  }

  get deltaSeconds(): number {
    return this.deltaBeats / BEATS_PER_SECOND;
  }

  get z(): number {
    return this.crowd.agents.height[this.index];
  }

  get velocity(): Vector3 {
    const { agents } = this.crowd;
    const { velocity } = this.vectors;
    velocity.x = agents.velocityX[this.index] * this.unitScale;
    velocity.y = agents.velocityY[this.index] * this.unitScale;
    velocity.z = agents.riseRate[this.index] * this.unitScale;
    return velocity;
  }

  get lastMovement(): Vector2 {
    const { agents } = this.crowd;
    const { last } = this.vectors;
    const isFar = agents.flags[this.index] & CARRIED;
    last.x = (isFar ? agents.velocityX : agents.preferredX)[this.index] * this.unitScale;
    last.y = (isFar ? agents.velocityY : agents.preferredY)[this.index] * this.unitScale;
    return last;
  }

  get facing(): Vector2 {
    const { facing } = this.vectors;
    facing.x = this.crowd.agents.facingX[this.index];
    facing.y = this.crowd.agents.facingY[this.index];
    return facing;
  }

  get age(): number {
    return ageOf(this.crowd, this.index);
  }

  get lifetime(): number {
    return this.runner.kind.options.lifetime ?? Infinity;
  }

  get animation(): number {
    return animationOf(this.crowd, this.index);
  }

  get animationStart(): number {
    return animationStartOf(this.crowd, this.index);
  }

  get closestPlayer(): Player {
    if (this.chased >= 0) return this.players[this.chased];
    const { nobody } = this;
    nobody.x = this.x;
    nobody.y = this.y;
    nobody.z = this.z;
    return nobody;
  }

  isOnOtherFloor({ index }: Readonly<Player>): boolean {
    return this.hasFloors && index >= 0 && isPlayerApart(this.engine, this.index, index);
  }

  get cell(): NavCell {
    return this.cellBeside(0, 0, 0);
  }

  /** Traced back along its velocity, which has not changed since unless it was stopped or is near. */
  get lastCell(): NavCell {
    const { x, y } = this.velocity;
    const { map } = this.engine;
    return this.views[1].show(map.lineAt(this.x - x * this.deltaSeconds), map.lineAt(this.y - y * this.deltaSeconds));
  }

  get cellAhead(): NavCell {
    return this.cellOfFan(0);
  }

  get cellAheadLeft(): NavCell {
    return this.cellOfFan(1);
  }

  get cellAheadRight(): NavCell {
    return this.cellOfFan(-1);
  }

  getCell(x: number, y: number): NavCell {
    this.first = x;
    this.second = y;
    return this.findCell();
  }

  cellToward(octant: number): NavCell {
    return this.cellBeside(5, OCTANT_X[octant & 7], OCTANT_Y[octant & 7]);
  }

  get cellCapacity(): number {
    return capacityFor(this.engine, this.index);
  }

  get isFlyer(): boolean {
    return flyHeightOf(this.crowd, this.index) !== undefined;
  }

  get canClimb(): boolean {
    return this.runner.climbs;
  }

  get groundHeight(): number {
    this.level.findGround(this);
    return this.engine.map.probe.z[0];
  }

  get isByWall(): boolean {
    return (this.cellBits & NEAR_WALL) !== 0;
  }

  get isByPlayer(): boolean {
    return this.playerDistance < PLAYER_RADII * (this.radius + this.engine.largestPlayer);
  }

  get cellOccupancy(): number {
    return this.cellBits & OCCUPANCY;
  }

  get wallInReach(): Vector2 | undefined {
    this.level.range = this.radius * WALL_RADII + this.speed * this.maxMoveInterval;
    return this.level.findWall(this);
  }

  awayFromWall(range: number): Vector2 | undefined {
    this.level.range = range;
    return this.level.findWall(this);
  }

  get wayToPlayer(): Vector2 | undefined {
    const { chaser } = this.engine;
    return this.closestPlayerDistance < this.fieldRange && chaser.findNear(this.index, this.chased, this.runner.climbs)
      ? chaser.way
      : undefined;
  }

  get longWayToPlayer(): Vector2 | undefined {
    const { chaser } = this.engine;
    return this.chased >= 0 && chaser.findFar(this.index, this.chased, this.runner.climbs) ? chaser.way : undefined;
  }

  neighbours(radius: number, limit?: number): Neighbours {
    this.first = radius;
    return this.findNeighbours(limit, false);
  }

  nearNeighbours(radius: number, limit?: number): Neighbours {
    this.first = radius;
    return this.findNeighbours(limit, true);
  }

  // V8 boxes a fraction that crosses a call. It inlines these four however long the caller is, as they are so short.
  getState(slot: number): number {
    return this.stateColumn(slot)[this.index];
  }

  setState(slot: number, value: number): void {
    this.newState = value;
    this.storeState(slot);
  }

  random(): number {
    return this.nextHash() * PER_HASH;
  }

  trait(salt: number): number {
    return this.traitHash(salt) * PER_HASH;
  }

  setFacing(x: number, y: number): void {
    const size = Math.sqrt(x * x + y * y);
    if (!(size < Infinity)) checkNumber(size, 'The length of a facing');
    if (size === 0) return;
    this.hasFacing = true;
    this.wantedFacing.x = x / size;
    this.wantedFacing.y = y / size;
  }

  setScale(scale: number): void {
    if (!(scale >= 0 && scale <= MAX_FLOAT)) checkNumber(scale, 'scale', 0, MAX_FLOAT);
    this.crowd.roster.extra('scale').data[this.index] = Math.max(scale, 1e-30);
  }

  setAnimation(animation: number): void {
    setAnimation(this.crowd, this.index, animation);
  }

  getCustomData(slot: number): number {
    return customDataOf(this.crowd, this.index, slot);
  }

  setCustomData(slot: number, value: number): void {
    if (!(Math.abs(value) <= MAX_FLOAT)) checkNumber(value, 'A custom float', -MAX_FLOAT, MAX_FLOAT);
    setCustomData(this.crowd, this.index, slot, value);
  }

  remove(): void {
    queueRemoval(this.crowd, this.index);
  }

  private stateColumn(slot: number): Float32Array {
    if (!(slot >= 0 && slot < this.runner.stateFloats)) this.refuseSlot(slot);
    return this.engine.stateColumns[slot].data;
  }

  private storeState(slot: number): void {
    const column = this.stateColumn(slot);
    if (!(Math.abs(this.newState) <= MAX_FLOAT)) checkNumber(this.newState, 'A state float', -MAX_FLOAT, MAX_FLOAT);
    column[this.index] = this.newState;
  }

  private nextHash(): number {
    return mix(mix(this.engine.stepHash, this.id), this.draws++);
  }

  private traitHash(salt: number): number {
    return mix(mix(mix(this.crowd.seed, this.id), TRAIT_SALT), salt);
  }

  private refuseSlot(slot: number): void {
    checkInteger(slot, 'A state slot, by stateFloats,', 0, this.runner.stateFloats - 1);
  }

  private cellBeside(view: number, cols: number, rows: number): NavCell {
    const { map } = this.engine;
    const { x, y } = this.crowd.agents;
    return this.views[view].show(map.lineOf(x[this.index]) + cols, map.lineOf(y[this.index]) + rows);
  }

  private cellOfFan(turn: number): NavCell {
    const octant = (octantOf(this.facing) + turn) & 7;
    return this.cellBeside(3 + turn, OCTANT_X[octant], OCTANT_Y[octant]);
  }

  private findCell(): NavCell {
    const { map } = this.engine;
    return this.views[5].show(map.lineAt(this.first), map.lineAt(this.second));
  }

  private findNeighbours(limit: number | undefined, isNearOnly: boolean): Neighbours {
    const { search } = this;
    search.range = this.first / this.crowd.space.quantum;
    if (isNearOnly) search.searchNear(this.index, limit ?? NEIGHBOURS);
    else search.search(this.index, limit ?? NEIGHBOURS);
    return search;
  }
}
