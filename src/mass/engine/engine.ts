import type { Field } from '../../components/components.js';
import { publishPosition, publishVelocity } from '../../agents/agentState.js';
import type { CrowdConfig } from '../../base/config.js';
import type { CrowdState } from '../../crowd/crowd.js';
import type { Extra } from '../../agents/roster.js';
import { flushWalls } from '../../crowd/upkeep.js';
import { ASLEEP, Column, FAR, QUANTA, Sorted, Word } from '../../kernel/layout.js';
import { unionOf } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import { ChaseField, FIELD_RANGE } from '../nav/chaseField.js';
import { NavMap } from '../nav/navMap.js';
import { Occupants } from '../nav/occupants.js';
import { mix } from '../random.js';
import { KIND_SHIFT, type Mass, PROXY, ROAMING } from '../state.js';
import { BLOCK, carryAgents } from './carry.js';
import { Context } from './context.js';
import { Detail } from './detail.js';
import { replanAround } from './edits.js';
import { BATCH, takeFarTurns } from './farTurns.js';
import { IndexList } from '../../base/indexList.js';
import { NearGrid } from './nearGrid.js';
import { Plan } from './plan.js';
import type { PositionWindow } from './positionWindow.js';
import { stopRoaming } from './roaming.js';
import { Runner } from './runner.js';
import { BEATS_PER_SECOND, wrapBeats } from './time.js';
import { reportFailure, takeTurn } from './turn.js';
import { WallClip } from './wallClip.js';

/** In a larger crowd, the game's writes to a far agent's Velocity, Speed and height wait for its next move. */
const MAX_READ_IN_FULL = 32768;
const EVERYWHERE: Rect = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };

/** Runs a crowd's movement classes. It holds caches and scratch alone: the state is in `Mass` and in the columns. */
export class MassEngine {
  readonly mass: Mass;
  map!: NavMap;
  occupants!: Occupants;
  runners: Runner[] = [];
  stateColumns: Extra<Float32Array>[] = [];
  readonly context: Context;
  readonly plan = new Plan();
  readonly clip: WallClip = new WallClip(this);
  readonly detail: Detail = new Detail(this);
  searchLists: { tiles: Uint16Array; sizes: Int32Array } | undefined;

  /** In this tick: who entered another nav cell, and the far agents that something other than the carry moved. */
  readonly changedCell = new IndexList();
  readonly displaced = new IndexList();
  /** In this step: the awake agents that no class moves, and the far ones whose Position the game has written. */
  readonly walkers = new IndexList();
  readonly written = new IndexList();

  // For this step.
  isStepping = false;
  stepHash = 0;
  stepBeats = 0;
  /** Between the moves of an agent within twice `detailDistance`, and of one beyond. */
  midBeats = 0;
  farBeats = 0;
  hasWalls = false;
  /** The largest radius of a player. */
  largestPlayer = 0.5;
  storedHeight: Field | undefined;

  readonly due = new IndexList();
  readonly batchBits = new Uint16Array(BATCH);
  readonly nearGrid = new NearGrid();
  readonly windows: PositionWindow[] = [];

  private readonly fields = new Map<number, ChaseField>();
  private readonly edits: Rect[] = [];
  /** What the nav map was baked from; undefined when it has to be made afresh. */
  private baked: { settings: CrowdConfig; sources: unknown } | undefined;
  private kinds: unknown;
  private listedTick = -1;

  constructor(readonly crowd: CrowdState) {
    this.mass = crowd.mass!;
    this.context = new Context(this);
  }

  get bytes(): number {
    return this.baked ? this.map.bytes + this.occupants.bytes : 0;
  }

  step(dt: number): void {
    const { crowd, mass } = this;
    this.isStepping = true;
    this.beginStep(dt);
    const isBusy = this.runners.some(moves) || crowd.kernel.code.findNext(Column.status, ROAMING | PROXY, 0) >= 0;
    if (!isBusy) this.baked = undefined;
    else if (this.isStepping) this.takeTurns();
    // A class may have reset the crowd.
    if (isBusy && this.isStepping) {
      flushWalls(crowd);
      this.refresh();
      this.detail.assign();
      carryAgents(this);
      mass.now = wrapBeats(mass.now + this.stepBeats);
      mass.steps++;
      crowd.kernel.isSorted = crowd.kernel.hasMoved = false;
    }
    this.isStepping = false;
  }

  /** After the kernel has moved its agents. */
  finishStep(): void {
    const { walkers } = this;
    if (!this.baked) return;
    this.detail.finish();
    for (let k = 0; k < walkers.length; k++) this.refile(walkers.items[k]);
    walkers.clear();
  }

  /** All but the far agents, if the crowd is large enough for it to matter that only their components are read. */
  listNearAgents(): IndexList | undefined {
    const { crowd, due } = this;
    if (crowd.roster.count <= MAX_READ_IN_FULL || this.isStepping) return undefined;
    due.clear();
    this.list(FAR, 0, crowd.roster.count, 0);
    return due;
  }

  /** Writes the kernel's results, if it is quicker to go by its own list than through every agent. */
  writeNearMotion(): boolean {
    const { crowd } = this;
    const { words } = crowd.kernel;
    if (crowd.roster.count <= MAX_READ_IN_FULL || words[Word.sortedCount] * 4 > crowd.roster.count) return false;
    for (let k = 0; k < words[Word.sortedCount]; k++) {
      const index = words[(words[Sorted.agent] >> 2) + k];
      if (crowd.agents.flags[index] & ASLEEP) continue;
      publishVelocity(crowd, index);
      if (crowd.agents.velocityX[index] !== 0 || crowd.agents.velocityY[index] !== 0) publishPosition(crowd, index);
    }
    return true;
  }

  /** An order is about to take the agent over. */
  release(index: number): void {
    if (this.crowd.agents.status[index] & ROAMING) stopRoaming(this.crowd, index);
  }

  /** The roster is about to move its last agent into this one's place. */
  swapAndPop(index: number): void {
    this.walkers.length = this.changedCell.length = this.displaced.length = 0;
    this.detail.clear();
    if (this.baked) this.occupants.swapAndPop(index);
  }

  /** Walls or flags have changed in a rectangle whose units are `scale` world units. */
  noteEdit({ minX, minY, maxX, maxY }: Rect, scale: number): void {
    const rect = { minX: minX * scale, minY: minY * scale, maxX: (maxX + 1) * scale, maxY: (maxY + 1) * scale };
    if (this.edits.length < 64) this.edits.push(rect);
    else this.edits[0] = unionOf(this.edits[0], rect);
  }

  /** Walls have been added on these tiles, across what far agents may have been about to walk. */
  replan(tiles: Rect): void {
    replanAround(this.crowd, tiles);
  }

  /** Drops all caches, after a reset or a load. */
  forget(): void {
    this.baked = this.kinds = undefined;
    this.isStepping = false;
    this.walkers.length = this.changedCell.length = this.displaced.length = 0;
    this.detail.clear();
  }

  /** Brings the nav map up to date with the config, the ground and the edits. */
  refresh(): void {
    const { crowd, baked, edits } = this;
    const { settings, ground } = crowd;
    if (!baked || baked.settings.navCellSize !== settings.navCellSize) {
      this.map = new NavMap(crowd, this.mass);
      this.occupants = new Occupants(crowd, this.map);
      this.context.navCellSize = this.map.cellQuanta * crowd.space.quantum;
      this.fields.clear();
      edits.length = 0;
    } else if (baked.settings.wallTileSize !== settings.wallTileSize) edits.push(EVERYWHERE);
    else if (baked.sources !== ground.sources || baked.settings.groundTraceChannel !== settings.groundTraceChannel)
      this.map.heights.fill(NaN);
    if (baked?.settings !== settings || baked.sources !== ground.sources)
      this.baked = { settings, sources: ground.sources };
    this.occupants.reserve();
    this.hasWalls = crowd.kernel.words[Word.hasWalls] !== 0;
    if (edits.length === 0) return;
    for (const rect of edits.splice(0)) this.map.rebake(rect);
    for (const field of this.fields.values()) field.isStale = true;
  }

  refile(index: number): void {
    if (this.occupants.update(index)) this.changedCell.push(index);
  }

  /** Of an agent that has a kind. */
  runnerOf(index: number): Runner {
    if (this.kinds !== this.mass.kinds) this.takeKinds();
    return this.runners[(this.crowd.agents.status[index] >> KIND_SHIFT) - 1];
  }

  /** The field that leads this agent, the context's, to a player. */
  fieldFor(player: number, index: number): ChaseField {
    const { agents, settings } = this.crowd;
    const girth = Math.min(Math.ceil(agents.radius[index] / settings.wallTileSize - 0.5), 7) | 0;
    const key = (player << 4) | (girth << 1) | Number(this.context.runner.climbs);
    let field = this.fields.get(key);
    if (!field) this.fields.set(key, (field = new ChaseField(this, girth, this.context.runner.climbs)));
    return field;
  }

  private takeKinds(): void {
    const { kinds } = this.mass;
    this.kinds = kinds;
    this.runners = kinds.map(
      (kind, k) => new Runner(kind, k, kinds.findIndex(({ shared }) => shared === kind.shared) === k),
    );
    const length = Math.max(0, ...this.runners.map(({ stateFloats }) => stateFloats));
    this.stateColumns = Array.from({ length }, (_, slot) => this.crowd.roster.extra(`mass state${slot}`, Float32Array));
  }

  private beginStep(dt: number): void {
    const { crowd, mass, context } = this;
    if (this.kinds !== mass.kinds) this.takeKinds();
    if (this.listedTick !== crowd.clock.steps) {
      this.listedTick = crowd.clock.steps;
      this.changedCell.clear();
      this.displaced.clear();
    }
    this.walkers.clear();
    this.detail.clear();
    this.stepHash = mix(crowd.seed, mass.steps);
    this.stepBeats = Math.round(dt * BEATS_PER_SECOND);
    this.farBeats = Math.round(crowd.settings.maxMoveInterval * BEATS_PER_SECOND);
    this.midBeats = this.farBeats >> 1;
    this.storedHeight = crowd.positions.fields()?.height;
    this.largestPlayer = 0;
    for (let k = 0; k < mass.players.length; k++)
      this.largestPlayer = Math.max(this.largestPlayer, mass.players[k].radius);
    context.time = crowd.clock.time;
    context.stepSeconds = dt;
    context.step = (mass.steps % 0x40000000) | 0;
    context.hasGround = crowd.settings.snapToGround && crowd.ground.sources.length > 0;
    context.fieldRange = FIELD_RANGE * crowd.effective.wallTileSize;
    context.maxMoveInterval = crowd.settings.maxMoveInterval;
    context.navCellSize = Math.round(crowd.settings.navCellSize * QUANTA) * crowd.space.quantum;
    context.copyPlayers(mass.players);
    context.index = -1;
    for (let k = 0; k < this.runners.length; k++) {
      const runner = (context.runner = this.runners[k]);
      context.draws = 0;
      runner.moves = false;
      try {
        runner.moves = Boolean(runner.movement?.hasMovement());
        if (runner.moves && runner.isFirstOfClass) runner.movement!.beginStep(context);
      } catch (error) {
        reportFailure(this, 'start of a step', error);
      }
      runner.isUsual = runner.moves && !runner.flies && !runner.climbs && runner.proxyDistance < 0;
    }
  }

  /**
   * Far agents take turns in runs of indices, which is what keeps the cache warm and the load even. Whoever is awake,
   * or would miss its deadline, goes as well.
   */
  private takeTurns(): void {
    const { crowd, mass, due } = this;
    const { count } = crowd.roster;
    this.refresh();
    this.map.sweep(this.occupants.addresses, count);
    const share = 1 / Math.max(Math.floor(this.farBeats / this.stepBeats), 1);
    const from = Math.round(mass.cursor * count);
    mass.cursor = mass.cursor + share > 1 - share / 2 ? 0 : mass.cursor + share;
    const to = mass.cursor === 0 ? count : Math.round(mass.cursor * count);
    due.clear();
    this.list(ASLEEP, 0, from, this.stepBeats);
    // No deadline is this long past, so only the awake are listed among those whose turn it is anyway.
    this.list(ASLEEP, from, to, -2 * BEATS_PER_SECOND);
    this.list(ASLEEP, to, count, this.stepBeats);
    this.nearGrid.isStale = true;
    // Before any move, so that the cells are as a restored crowd would find them.
    for (let k = 0; k < due.length; k++) this.refile(due.items[k]);

    let k = 0;
    for (; k < due.length && due.items[k] < from && this.isStepping; k++) takeTurn(this, due.items[k]);
    for (let index = from; index < to && this.isStepping;) {
      const next = k < due.length ? due.items[k] : to;
      if (next > index) index = takeFarTurns(this, index, Math.min(next, to, index + BATCH));
      else {
        takeTurn(this, index++);
        k++;
      }
    }
    for (; k < due.length && this.isStepping; k++) takeTurn(this, due.items[k]);
  }

  /** Adds to `due` the agents that lack the flag, and with `ASLEEP` the far ones whose deadline is within `beats`. */
  private list(flag: number, first: number, end: number, beats: number): void {
    const { due } = this;
    const { kernel, roster } = this.crowd;
    kernel.reserveSorted(Math.min(BLOCK, roster.count));
    kernel.isSorted = kernel.hasMoved = false;
    const { words } = kernel;
    const list = words[Sorted.agent];
    const time = wrapBeats(this.mass.now + beats);
    for (let from = first; from < end; from += BLOCK) {
      const listed = kernel.code.listLacking(from, Math.min(from + BLOCK, end), list, flag, time);
      for (let k = 0; k < listed; k++) due.push(words[(list >> 2) + k]);
    }
  }
}

function moves(runner: Runner): boolean {
  return runner.moves || runner.proxyDistance >= 0;
}
