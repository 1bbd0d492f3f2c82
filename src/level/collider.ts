import { LevelDouble } from '../kernel/generated/layout.js';
import type { LevelUnit } from '../kernel/levelUnit.js';
import type { TileSet } from './tiles/tileSet.js';

/** Discs against the walls. Places are in quanta. */
export class Collider {
  constructor(private readonly unit: LevelUnit) {}

  /** Gives the kernel the walls as they are now. */
  copyWalls(
    { directory, rows, usedRows, chunkX, chunkY, chunkCols, chunkRows, size }: TileSet,
    tileSize: number,
  ): void {
    const { unit } = this;
    if (size === 0 && !unit.memory) return;
    const needed = 5 + directory.length + usedRows;
    if (needed > unit.tiles.length) unit.reserve(needed + (needed >> 1));
    const { tiles } = unit.tiles.views;
    tiles.set([chunkX, chunkY, chunkCols, chunkRows, 5 + directory.length]);
    tiles.set(directory, 5);
    tiles.set(rows.subarray(0, usedRows), 5 + directory.length);
    unit.doubles[LevelDouble.tileSize] = tileSize;
  }

  fits(x: number, y: number, radius: number): boolean {
    return this.unit.code.fits(x, y, radius) === 1;
  }

  /** The nearest place that is clear of walls, or undefined if that is this one. */
  findFreePlace(x: number, y: number, radius: number): [x: number, y: number] | undefined {
    const { code, doubles } = this.unit;
    return code.findFreePlace(x, y, radius) ? [doubles[LevelDouble.placeX], doubles[LevelDouble.placeY]] : undefined;
  }
}
