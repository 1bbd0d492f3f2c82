import { MAX_WALL_SPAN } from '../../base/limits.js';
import type { WallGrid } from '../../level/tiles/wallGrid.js';

/** What a level reader gives: the walls for `addWallGrid`, and each cell's value for `addAreaGrid`. */
export interface LevelGrid extends WallGrid {
  /**
   * Row by row, for open cells and walls alike: the LDtk IntGrid value, the Tiled tile id without its flip flags, or
   * the character code of the Moving AI letter. 0 is an empty cell.
   */
  values: Uint8Array | Uint32Array;
}

/** Cells need not be wall tiles, so a reader limits their number, and `addWallGrid` the span that they come to. */
export const MAX_GRID_CELLS = MAX_WALL_SPAN * MAX_WALL_SPAN;

export const tooManyCells = (cols: number, rows: number): string =>
  `${cols} × ${rows} cells are more than the limit of ${MAX_WALL_SPAN} × ${MAX_WALL_SPAN}`;
