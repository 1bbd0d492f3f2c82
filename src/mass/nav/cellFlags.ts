// Where the flags of `setNavCellFlags` hold.
import { QUANTA } from '../../base/limits.js';
import type { Rect } from '../../base/types.js';
import type { TileSet } from '../../level/tiles/tileSet.js';
import type { MassScope } from '../state.js';

/** The cells that a rectangle in world units reaches into. One that ends on a cell's edge does not. */
export function cellsUnder(rect: Rect, quantum: number, cellQuanta: number): Rect {
  const first = (low: number): number => Math.floor(Math.round(low / quantum) / cellQuanta);
  const last = (low: number, high: number): number =>
    Math.max(Math.ceil(Math.round(high / quantum) / cellQuanta) - 1, first(low));
  return {
    minX: first(rect.minX),
    minY: first(rect.minY),
    maxX: last(rect.minX, rect.maxX),
    maxY: last(rect.minY, rect.maxY),
  };
}

/** Deletes the tiles whose centres lie in nav cells that can be climbed. */
export function openClimbable({ mass, space, simConfig }: MassScope, tiles: TileSet): void {
  const cell = Math.round(simConfig.navCellSize * QUANTA);
  const tile = simConfig.wallTileSize * QUANTA;
  const solid = tiles.bounds();
  const before = tiles.copy();
  for (const flags of mass?.navFlags ?? []) {
    if (!solid || flags.canClimb === undefined) continue;
    const cells = cellsUnder(flags, space.quantum, cell);
    const firstTile = (line: number): number => Math.ceil((line * cell) / tile - 0.5);
    for (let y = Math.max(firstTile(cells.minY), solid.minY); y < firstTile(cells.maxY + 1) && y <= solid.maxY; y++) {
      for (let x = Math.max(firstTile(cells.minX), solid.minX); x < firstTile(cells.maxX + 1) && x <= solid.maxX; x++) {
        if (flags.canClimb) tiles.delete(x, y);
        else if (before.has(x, y)) tiles.add(x, y);
      }
    }
  }
}
