import { LEVEL_BINARY } from './generated/binary.js';
import { Level, LEVEL_HEADER_BYTES } from './generated/layout.js';
import { LEVEL } from './schema.js';
import { Arena, Unit } from './unit.js';

/** The functions of assembly/level that JavaScript calls. Booleans come back as 0 or 1. */
export interface LevelCode {
  findFreePlace(x: number, y: number, radius: number): number;
  fits(x: number, y: number, radius: number): number;
}

/** One crowd's level in WebAssembly. */
export class LevelUnit extends Unit<LevelCode> {
  constructor(readonly tiles = new Arena(LEVEL, Level)) {
    super(LEVEL_BINARY, LEVEL_HEADER_BYTES, [tiles]);
  }
}
