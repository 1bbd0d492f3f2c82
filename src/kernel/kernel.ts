import { mapKeys } from '../base/collections.js';
import type { TileSet } from '../level/tiles/tileSet.js';
import { KERNEL_TEXT } from './generated/binary.js';
import { Column, HEADER_BYTES, Sorted, TEAM_COUNT, TEAM_RULES, Word } from './layout.js';

/** Work on a range of agents that touches nothing outside the range which another part of it reads. */
export type Pass = 'steer' | 'gather' | 'avoid' | 'separate' | 'commit' | 'settle' | 'markWritten';

/** The functions of src/kernel/assembly. Booleans come back as 0 or 1. */
export interface KernelCode extends Record<Pass, (from: number, to: number, argument: number) => void> {
  writeLaneTables(): void;
  takeCensus(): void;
  sortAgents(): void;
  avoidGiants(): void;
  separateGiants(pass: number): void;
  negotiate(): void;
  findNext(column: Column, bits: number, from: number): number;
  findFreePlace(x: number, y: number, radius: number): number;
  fits(x: number, y: number, radius: number): number;
  listLacking(from: number, to: number, list: number, flag: number, time: number): number;
  carry(
    from: number,
    to: number,
    list: number,
    stored: number,
    size: number,
    cellQuanta: number,
    offset: number,
    quantum: number,
  ): number;
}

/** Runs a pass in chunks on several threads, and returns when all are done. */
export interface Crew {
  run(pass: Pass, count: number, argument: number): void;
  end(): void;
}

type IntegerColumn = 'x' | 'y' | 'slotX' | 'slotY' | 'aimX' | 'aimY' | 'flags' | 'status' | 'group' | 'entity' | 'id';
/** Views of the columns. Growth replaces them, so none is kept across a call that may add agents or walls. */
export type Columns = Record<IntegerColumn, Int32Array> &
  Record<Exclude<keyof typeof Column, IntegerColumn | 'count'>, Float32Array>;

const PAGE_BYTES = 65536;
export const MAX_PAGES = 32768;
const CELLS_PER_AGENT = 3;
const MIN_CELLS = 1024;
/** A pass over fewer agents is over in about the time that it takes to wake a thread. */
const MIN_SHARED_AGENTS = 4096;

/** Undoes `toText` in scripts/build-kernel.js. */
export function kernelBinary(): Uint8Array<ArrayBuffer> {
  const binary = new Uint8Array(KERNEL_TEXT.length);
  let size = 0;
  for (let at = 0; at < KERNEL_TEXT.length; at++) {
    const digit = KERNEL_TEXT.charCodeAt(at) - 38;
    if (digit < 0) binary[size] = -88 * digit;
    else binary[size++] += digit;
  }
  return binary.subarray(0, size);
}

function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): KernelCode {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as KernelCode;
}

const cellsFor = (agents: number): number => Math.max(MIN_CELLS, agents * CELLS_PER_AGENT);

/** Bytes for an array that may be read four at a time. An odd number of cache lines keeps arrays off one cache set. */
function strideOf(capacity: number): number {
  return ((((capacity + 4) >> 4) + 1) | 1) << 6;
}

/** One crowd's WebAssembly instance and the arrangement of its memory: header, columns, walls, sorted arrays, cells. */
export class Kernel {
  memory = new WebAssembly.Memory({ initial: Math.ceil(HEADER_BYTES / PAGE_BYTES), maximum: MAX_PAGES });
  code: KernelCode;
  /** The whole memory, whose first entries are the header's `Word`s and `Param`s. */
  words!: Int32Array;
  params!: Float32Array;
  doubles!: Float64Array;
  teamRules!: Uint8Array;
  /** The threads that share the passes, after `useThreads`. */
  crew: Crew | undefined = undefined;
  /** The last call of `useThreads`. */
  hiring: Promise<number> | undefined = undefined;
  capacity = 0;
  /** Whether the sorted arrays hold this step's agents. */
  isSorted = false;
  /** Whether they hold the agents that this step has just moved. */
  hasMoved = false;
  private module = new WebAssembly.Module(kernelBinary());
  private sortedCapacity = 0;
  private wallWords = 0;
  private wallsStart = HEADER_BYTES;

  constructor(private readonly columns: Columns) {
    this.code = instantiate(this.module, this.memory);
    this.arrange(0, 0, 0);
    this.code.writeLaneTables();
  }

  /** Runs a pass over the first `count` agents, dense or sorted as the pass takes them. `argument` is an integer. */
  run(pass: Pass, count: number, argument = 0): void {
    if (this.crew && count >= MIN_SHARED_AGENTS) this.crew.run(pass, count, argument);
    else this.code[pass](0, count, argument);
  }

  /** Carries on in another memory, with the module that imports its kind. Replaces every view. */
  moveTo(memory: WebAssembly.Memory, module: WebAssembly.Module): void {
    const missing = this.memory.buffer.byteLength - memory.buffer.byteLength;
    if (missing > 0) memory.grow(missing / PAGE_BYTES);
    this.module = module;
    this.code = instantiate(module, memory);
    new Int32Array(memory.buffer).set(this.words);
    this.memory = memory;
    this.makeViews();
  }

  reserveAgents(capacity: number): void {
    this.arrange(capacity, this.sortedCapacity, this.wallWords);
  }

  reserveSorted(count: number): void {
    if (count > this.sortedCapacity)
      this.arrange(this.capacity, Math.min(this.capacity, count + (count >> 2)), this.wallWords);
    // Not all the room there is: that depends on the crowd's past, and the grid's size affects the result.
    this.words[Word.maxCells] = cellsFor(count);
  }

  copyWalls({ directory, rows, usedRows, chunkX, chunkY, chunkCols, chunkRows }: TileSet): void {
    const needed = directory.length + usedRows;
    if (needed > this.wallWords) this.arrange(this.capacity, this.sortedCapacity, ((needed + (needed >> 3)) | 15) + 1);
    const { words } = this;
    words[Word.wallDirectory] = this.wallsStart;
    words[Word.wallRows] = this.wallsStart + directory.byteLength;
    words.set(directory, words[Word.wallDirectory] >> 2);
    words.set(rows.subarray(0, usedRows), words[Word.wallRows] >> 2);
    words.set([chunkX, chunkY, chunkCols, chunkRows], Word.wallChunkX);
  }

  /** Copies every column of one agent over another's. */
  copyAgent(from: number, to: number): void {
    const { words } = this;
    for (let column = 0; column < Column.count; column++) {
      const start = words[column] >> 2;
      words[start + to] = words[start + from];
    }
  }

  clearAgents(from: number, to: number): void {
    const { words } = this;
    for (let column = 0; column < Column.count; column++) {
      for (let at = (words[column] >> 2) + from, end = at + to - from; at < end; at++) words[at] = 0;
    }
  }

  /** Sizes only grow, so the walls and columns move up, last first, without overwriting each other. */
  private arrange(capacity: number, sortedCapacity: number, wallWords: number): void {
    const stride = strideOf(capacity);
    const wallsStart = HEADER_BYTES + stride * Column.count;
    const sortedStart = wallsStart + wallWords * 4;
    const cellsStart = sortedStart + strideOf(sortedCapacity) * (Sorted.end - Sorted.agent);
    const missing = cellsStart + strideOf(cellsFor(sortedCapacity)) - this.memory.buffer.byteLength;
    if (missing > 0) this.grow(Math.ceil(missing / PAGE_BYTES));

    const words = new Int32Array(this.memory.buffer);
    words.copyWithin(wallsStart >> 2, this.wallsStart >> 2, (this.wallsStart >> 2) + this.wallWords);
    words[Word.wallDirectory] += wallsStart - this.wallsStart;
    words[Word.wallRows] += wallsStart - this.wallsStart;
    for (let column = Column.count - 1; column >= 0; column--) {
      const start = HEADER_BYTES + stride * column;
      if (start !== words[column])
        words.copyWithin(start >> 2, words[column] >> 2, (words[column] >> 2) + this.capacity);
      words[column] = start;
    }
    for (let name = Sorted.agent; name < Sorted.end; name++) {
      words[name] = sortedStart + strideOf(sortedCapacity) * (name - Sorted.agent);
    }
    words[Word.cellStarts] = cellsStart;
    this.capacity = capacity;
    this.sortedCapacity = sortedCapacity;
    this.wallWords = wallWords;
    this.wallsStart = wallsStart;
    this.isSorted = this.hasMoved = false;
    this.makeViews();
  }

  /**
   * Growing an unshared memory detaches its buffer, after which V8 checks every use of any typed array in the process
   * for that: loops over them take twice as long. So the kernel moves to a larger memory where it can.
   */
  private grow(pages: number): void {
    const { buffer } = this.memory;
    try {
      if (buffer instanceof ArrayBuffer && this.words) {
        // The slack spares a large crowd a copy each time that the sorted arrays grow.
        const needed = buffer.byteLength / PAGE_BYTES + pages;
        const initial = needed + (needed >> 7);
        return this.moveTo(new WebAssembly.Memory({ initial, maximum: MAX_PAGES }), this.module);
      }
    } catch {
      // There is no room for both at once.
    }
    this.memory.grow(pages);
  }

  private makeViews(): void {
    const { buffer } = this.memory;
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.params = new Float32Array(buffer);
    this.teamRules = new Uint8Array(buffer, TEAM_RULES, TEAM_COUNT * TEAM_COUNT);
    const views = this.columns as Record<string, Int32Array | Float32Array>;
    for (let column = 0; column < Column.count; column++) {
      const Type = column < Column.velocityX ? Int32Array : Float32Array;
      views[Column[column]] = new Type(buffer, this.words[column], this.capacity);
    }
  }
}

/** An object for the kernel to keep its views in. Made whole at once, so that engines give it a fast fixed shape. */
export function createColumns(): Columns {
  const names = Array.from({ length: Column.count }, (_, column) => Column[column]);
  return { ...mapKeys(names, () => undefined) } as unknown as Columns;
}
