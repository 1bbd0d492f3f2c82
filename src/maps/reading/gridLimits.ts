import { MAX_WALL_SPAN } from '../../base/limits.js';

/** Cells need not be wall tiles, so a reader limits their number, and `addWallGrid` the span that they come to. */
export const MAX_GRID_CELLS = MAX_WALL_SPAN * MAX_WALL_SPAN;

export const tooManyCells = (cols: number, rows: number): string =>
  `${cols} × ${rows} cells are more than the limit of ${MAX_WALL_SPAN} × ${MAX_WALL_SPAN}`;
