import { CrowdError } from '../../base/errors.js';
import { MAX_COORDINATE, MAX_WALL_SPAN } from '../../base/limits.js';
import { boundsOf } from '../../base/rects.js';
import type { TileBounds, TileRuns } from './tileSet.js';

/** How far, in tiles, a shape must reach into a tile to take it. Rounding alone, as in 0.4 × 3, stays below this. */
export const EDGE_TOLERANCE = 1e-4;

/** The first tile of an interval that starts here. Both ends are in tiles. */
export const firstTile = (low: number): number => Math.floor(low + EDGE_TOLERANCE);
export const lastTile = (high: number): number => Math.ceil(high - EDGE_TOLERANCE) - 1;

/** A byte for each tile within the bounds, row by row. */
export interface TileMask extends TileBounds {
  cols: number;
  cells: Uint8Array;
}

/** The tiles that x, y pairs (in tiles) reach into, and `margin` more all round. */
export function boundsOfPoints(points: ArrayLike<number>, margin = 0): TileBounds {
  const { minX, minY, maxX, maxY } = boundsOf(points);
  return {
    minX: firstTile(minX) - margin,
    minY: firstTile(minY) - margin,
    maxX: lastTile(maxX) + margin,
    maxY: lastTile(maxY) + margin,
  };
}

/** Refuses bounds that no crowd can hold. The crowd checks its own, tighter, coordinate limit in world units. */
export function checkBounds(bounds: TileBounds, name: string): TileBounds {
  const { minX, minY, maxX, maxY } = bounds;
  if (maxX - minX >= MAX_WALL_SPAN || maxY - minY >= MAX_WALL_SPAN) {
    throw new CrowdError(
      `${name} spans ${maxX - minX + 1} × ${maxY - minY + 1} tiles; the limit is ${MAX_WALL_SPAN} × ${MAX_WALL_SPAN}`,
    );
  }
  if (!(Math.max(-minX, -minY, maxX, maxY) <= MAX_COORDINATE)) {
    throw new CrowdError(`${name} lies beyond the coordinate limit of ±${MAX_COORDINATE}`);
  }
  return bounds;
}

export function createMask(bounds: TileBounds): TileMask {
  const cols = bounds.maxX - bounds.minX + 1;
  return { ...bounds, cols, cells: new Uint8Array(Math.max(cols, 0) * Math.max(bounds.maxY - bounds.minY + 1, 0)) };
}

/** Sets tiles `first..last` of row `y`, as far as they lie in the mask. */
export function fillRow(mask: TileMask, y: number, first: number, last: number, value = 1): void {
  const start = Math.max(first, mask.minX);
  const end = Math.min(last, mask.maxX) + 1;
  const row = (y - mask.minY) * mask.cols - mask.minX;
  if (y >= mask.minY && y <= mask.maxY && start < end) mask.cells.fill(value, row + start, row + end);
}

/** The tiles that are 1. */
export function tilesOfMask({ cells, cols, minX, minY }: TileMask): TileRuns {
  const runs: number[] = [];
  for (let at = 0; (at = cells.indexOf(1, at)) >= 0;) {
    const y = minY + Math.floor(at / cols);
    const rowStart = at - (at % cols);
    runs.push(minX + at - rowStart, y);
    while (at < rowStart + cols && cells[at] === 1) at++;
    runs.push(minX + at - rowStart - 1, y);
  }
  return new Int32Array(runs);
}
