import { AGENTS_BINARY } from './generated/binary.js';
import {
  BLOCK,
  Column,
  Drawn,
  FIRST_COLUMN,
  FIRST_OPTIONAL_COLUMN,
  FIRST_SORTED,
  FIRST_STORE,
  HEADER_BYTES,
  Scratch,
  TEAM_COUNT,
  TEAM_RULES,
  Traced,
  Word,
} from './generated/layout.js';
import { LevelUnit } from './levelUnit.js';
import { COLUMNS, DRAWN, KERNEL_EXTRAS, OPTIONAL_COLUMNS, SCRATCH, SORTED, STORES, TRACED } from './schema.js';
import { Arena, Unit, type Views } from './unit.js';

/** Work on a range of agents that touches nothing outside the range which another part of it reads. */
export type Pass =
  | 'noteWrites'
  | 'publish'
  | 'readGround'
  | 'steer'
  | 'project'
  | 'locate'
  | 'gather'
  | 'avoid'
  | 'separate'
  | 'commit'
  | 'settle';

/** The functions of assembly/agents. Those that fill `Scratch.list` take at most a `BLOCK`, and return its length. */
export interface AgentsCode extends Record<Pass, (from: number, to: number, argument: number) => void> {
  writeLaneTables(): void;
  takeCensus(): void;
  listPresent(): number;
  sizeGrid(count: number): void;
  sortAgents(count: number): void;
  avoidGiants(): void;
  separateGiants(pass: number): void;
  negotiate(): void;
  findNext(column: Column, bits: number, from: number): number;
  rank(set: number, count: number, axisX: number, axisY: number): void;
  extentOf(row: number, start: number, end: number): number;
  split(row: number, start: number, middle: number, end: number): void;
  halve(start: number, end: number): void;
  trade(count: number, window: number, rounds: number): void;
  listWrites(from: number, to: number, fields: number): number;
  publish(from: number, to: number, listedFields: number): number;
  listActive(from: number, to: number): number;
  aimTraces(count: number, up: number, down: number, unlimited: number): void;
  applyHits(count: number, offset: number, spared: number): void;
  rememberPlaces(count: number): void;
  writePlaces(count: number, width: number, heightAt: number, isHeightStored: number, lag: number): void;
  writePoses(count: number, heightAt: number, forwardAt: number, ahead: number, isTilted: boolean): void;
}

/** Runs a pass in chunks on several threads, and returns when all are done. */
export interface Crew {
  run(pass: Pass, count: number, argument: number): void;
  end(): void;
}

/** Growth replaces the arrays, so none is kept across a call that may add agents or entities, or that sorts them. */
export type Columns = Views<typeof COLUMNS>;
export type OptionalColumns = Views<typeof OPTIONAL_COLUMNS>;
export type Stores = Views<typeof STORES>;

export const COLUMN_NAMES = Object.keys(COLUMNS) as (keyof Columns)[];

const CELLS_PER_AGENT = 3;
const MIN_CELLS = 1024;
/** A block's list, and a byte for each four of its agents to work with. */
const LIST_LENGTH = BLOCK + BLOCK / 16;
/** Agents that are traced or drawn at a time. Their places take as many values as a whole number of matrices. */
const BATCH_LENGTH = 512;
/** A pass over fewer agents is over in about the time that it takes to wake a thread. */
const MIN_SHARED_AGENTS = 4096;

const cellsFor = (agents: number): number => Math.max(MIN_CELLS, agents * CELLS_PER_AGENT);

/**
 * V8 keeps an access fast for at most four types of array, so floats have one of their own. `fround` changes nothing, but
 * keeps a minifier from merging the two.
 */
function copyRow(columns: Arena['arrays'], from: number, to: number): void {
  for (const column of columns) {
    if (column.constructor === Float32Array) column[to] = Math.fround(column[from]);
    else column[to] = column[from];
  }
}

/** One crowd's agents in WebAssembly. The stores come first, so that growth of the rest leaves them in their place. */
export class Kernel extends Unit<AgentsCode> {
  readonly level = new LevelUnit();
  /** The threads that share the passes, after `useThreads`, and the last call of that. */
  crew: Crew | undefined = undefined;
  hiring: Promise<number> | undefined = undefined;
  /** Whether the sorted arrays hold this step's agents, and whether they hold those that it has just moved. */
  isSorted = false;
  hasMoved = false;
  teamRules = new Uint8Array(0);

  constructor(
    readonly stores = new Arena(STORES, FIRST_STORE),
    readonly columns = new Arena(COLUMNS, FIRST_COLUMN),
    readonly optional = new Arena(OPTIONAL_COLUMNS, FIRST_OPTIONAL_COLUMN),
    readonly extras = {
      groundNormals: new Arena({ data: KERNEL_EXTRAS.groundNormals }, Column.groundNormals),
      previousPlaces: new Arena({ data: KERNEL_EXTRAS.previousPlaces }, Column.previousPlaces),
    },
    private readonly onDemand: Arena[] = [optional, ...Object.values(extras)],
    readonly traced = new Arena(TRACED, Traced.x),
    readonly drawn = new Arena(DRAWN, Drawn.agent),
    readonly sorted = new Arena(SORTED, FIRST_SORTED, 0),
    private readonly answer = new Arena({ list: SCRATCH.list }, Scratch.list, 0),
  ) {
    const grid = new Arena({ cellStarts: SCRATCH.cellStarts }, Scratch.cellStarts, 0);
    super(AGENTS_BINARY, HEADER_BYTES, [stores, columns, ...onDemand, traced, drawn, answer, sorted, grid]);
    this.onInstantiated = () => {
      this.teamRules = new Uint8Array(this.words.buffer, TEAM_RULES, TEAM_COUNT * TEAM_COUNT);
      this.isSorted = this.hasMoved = false;
    };
    // No pass calls the level until it has walls or areas, and a crowd that has neither is spared its memory.
    this.imports = { level: new Proxy({}, { get: () => () => 0 }) };
    this.level.onInstantiated = () => {
      this.imports = { level: { ...this.level.code } };
      this.instantiate();
    };
    this.makeRoom(0, 0, 0);
    this.code.writeLaneTables();
  }

  /** What the last pass listed. */
  get list(): Int32Array {
    return this.answer.views.list;
  }

  /** Runs a pass over the first `count` agents, dense or sorted as the pass takes them. `argument` is an integer. */
  run(pass: Pass, count: number, argument = 0): void {
    if (this.crew && count >= MIN_SHARED_AGENTS) this.crew.run(pass, count, argument);
    else this.code[pass](0, count, argument);
  }

  /** For at least so many entity ids, agents, and agents that take part in one step. */
  makeRoom(entities: number, agents: number, stepped: number): void {
    const inUse = this.onDemand.map(({ length }) => length && agents);
    this.reserve(entities, agents, ...inUse, BATCH_LENGTH, BATCH_LENGTH, LIST_LENGTH, stepped, cellsFor(stepped));
    this.isSorted = this.hasMoved = false;
  }

  /** Makes the optional columns, or the arena of an extra, if that is yet to be done. */
  useOptionalColumns(wanted: Arena = this.optional): void {
    if (wanted.length > 0) return;
    this.reserve(...this.arenas.map((arena) => (arena === wanted ? Math.max(this.columns.length, 1) : 0)));
    this.isSorted = this.hasMoved = false;
  }

  /** Copies every column of one agent over another's. */
  copyAgent(from: number, to: number): void {
    copyRow(this.columns.arrays, from, to);
    if (this.optional.length > 0) copyRow(this.optional.arrays, from, to);
  }

  prepareToSort(count: number): void {
    if (count > this.sorted.length) this.makeRoom(0, 0, Math.min(this.columns.length, count + (count >> 1)));
    // Not all the room there is: that depends on the crowd's past, and the grid's size affects the result.
    this.words[Word.maxCells] = cellsFor(count);
  }
}
