import { LEVEL_BINARY } from './generated/binary.js';
import {
  FIRST_LEVEL_SCRATCH,
  type GroundTest,
  LEVEL_HEADER_BYTES,
  LevelArray,
  type LevelWord,
  type Trace,
} from './generated/layout.js';
import { LEVEL, LEVEL_SCRATCH } from './levelSchema.js';
import { Pool } from './pool.js';
import { Arena, Unit } from './unit.js';

/** The functions of assembly/level that JavaScript calls. Fractions go through the header. Booleans come back as 0 or 1. */
export interface LevelCode {
  isClear(layer: number): number;
  fits(layer: number, isRounded: boolean): number;
  findFreePlace(layer: number, mustFit: boolean): number;
  faceUnder(): number;
  findNearestFloor(weight: number): void;
  findNearestWall(layer: number): number;
  holdsCentre(layer: number): number;
  castDisc(layer: number): number;
  speedAt(profile: number, x: number, y: number, z: number): number;
  costOfLine(profile: number): void;
  rasterise(layer: number, profile: number, x: number, y: number, isForRooms: boolean): number;
  beginRoomSearch(search: number, room: number, x: number, y: number): void;
  searchRooms(search: number, until: number, budget: number): number;
  labelOfRoom(search: number, room: number): number;
  enterField(directory: number, slots: number): void;
  beginTile(
    layer: number,
    profile: number,
    x: number,
    y: number,
    stride: number,
    cols: number,
    rows: number,
    heat: number,
  ): void;
  addSource(): void;
  finishTile(): number;
  sampleField(): void;
  traceField(layer: number, steps: number): Trace;
  seedFlood(stride: number): number;
  advanceFlood(): number;
  floodReaches(x: number, y: number): number;
  gatherSites(nodes: number, bytes: number): number;
  listSites(axis: number, worst: number, ties: number): number;
}

/** The owner of the flood that the kernel holds. */
export interface Surveyor {
  answer(question: GroundTest, x: number, y: number, toX: number, toY: number): boolean;
  /** Copies the flood out, before another takes its place. */
  park(): void;
}

/** With slack, as growth moves the memory. */
const roomFor = (needed: number, { length }: Arena): number => (needed > length ? needed + (needed >> 2) : 0);

/** One crowd's level in WebAssembly. */
export class LevelUnit extends Unit<LevelCode> {
  readonly pool = new Pool((bytes) => {
    this.makeRoom(0, 0, bytes);
    this.blocks.kept = bytes;
  });
  /** How many threads may call it at once. */
  lanes = 1;
  surveyor: Surveyor | undefined = undefined;
  private readonly lent = new Map<LevelWord, number>();
  /** The heap, which `Pool` hands out, as each type that its blocks hold. */
  heap = {
    bytes: new Uint8Array(0),
    ints: new Int32Array(0),
    floats: new Float32Array(0),
    doubles: new Float64Array(0),
  };

  constructor(
    readonly scratch = new Arena(LEVEL_SCRATCH, FIRST_LEVEL_SCRATCH),
    readonly walls = new Arena({ tiles: LEVEL.tiles }, LevelArray.tiles),
    readonly areas = new Arena({ areas: LEVEL.areas }, LevelArray.areas),
    private readonly blocks = new Arena({ heap: LEVEL.heap }, LevelArray.heap, 0),
  ) {
    super(LEVEL_BINARY, LEVEL_HEADER_BYTES, [scratch, walls, areas, blocks]);
    const ask: Surveyor['answer'] = (question, x, y, toX, toY) => this.surveyor!.answer(question, x, y, toX, toY);
    this.imports = { ground: { ask } };
    this.onArranged = () => {
      const { buffer, byteOffset, length } = blocks.views.heap;
      this.heap = {
        bytes: blocks.views.heap,
        ints: new Int32Array(buffer, byteOffset, length >> 2),
        floats: new Float32Array(buffer, byteOffset, length >> 2),
        doubles: new Float64Array(buffer, byteOffset, length >> 3),
      };
    };
  }

  override release(): void {
    super.release();
    this.onArranged?.();
  }

  /** Puts a copy of an array, an empty block or nothing in place of the block that a word of the header names. `bytes` may leave room after it. */
  putBlock(word: LevelWord, array?: ArrayBufferView, bytes = array?.byteLength ?? 0): void {
    this.pool.give(this.words[word], this.lent.get(word) ?? 0);
    const block = bytes > 0 ? this.pool.take(bytes) : 0;
    if (array) this.heap.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
    this.lent.set(word, bytes);
    this.words[word] = block;
  }

  /** Lets the pool hand out this many more bytes without moving the memory. Pages cost nothing until they are used. */
  spare(bytes: number): void {
    this.makeRoom(0, 0, this.blocks.kept + bytes);
  }

  /** For at least so many words of tiles and of areas, and bytes of heap. */
  makeRoom(tiles: number, areas: number, heap: number): void {
    this.reserve(1, roomFor(tiles, this.walls), roomFor(Math.max(areas, 16), this.areas), roomFor(heap, this.blocks));
  }
}
