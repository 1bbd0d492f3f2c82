import { LEVEL_BINARY } from './generated/binary.js';
import { Level, LEVEL_HEADER_BYTES, MAX_EDGES } from './generated/layout.js';
import { LEVEL } from './schema.js';
import { Arena, Unit } from './unit.js';

/** The functions of assembly/level that JavaScript calls. Booleans come back as 0 or 1. */
export interface LevelCode {
  isClear(layer: number): number;
  fits(layer: number): number;
  findFreePlace(layer: number): number;
  fenceWalls(layer: number): number;
  keepWithinFences(count: number): void;
}

/** One crowd's level in WebAssembly. */
export class LevelUnit extends Unit<LevelCode> {
  constructor(
    readonly near = new Arena({ edges: LEVEL.edges, fences: LEVEL.fences }, Level),
    readonly walls = new Arena({ tiles: LEVEL.tiles }, Level),
  ) {
    super(LEVEL_BINARY, LEVEL_HEADER_BYTES, [near, walls]);
  }

  /** With slack, as growth moves the memory. */
  reserveTiles(words: number): void {
    this.reserve(MAX_EDGES, words > this.walls.length ? words + (words >> 1) : 0);
  }
}
