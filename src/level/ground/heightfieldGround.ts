import { checkCounted, checkInteger, checkObject, checkPoint, checkPositive } from '../../base/checks.js';
import type { Point } from '../../base/types.js';
import { BatchedGround } from './batchedGround.js';
import type { GroundSource, TraceBatch } from './types.js';

export interface HeightfieldOptions {
  /** `cols × rows` samples, row by row: sample (i, j) is `heights[j * cols + i]`. */
  heights: ArrayLike<number>;
  /** Samples along the ground plane's x and y, at least 2 each: one more than the cells between them. */
  cols: number;
  rows: number;
  /** The distance between neighbouring samples. */
  cellSize: number;
  /** Where sample (0, 0) is, in ground-plane terms; its z is added to every height. Defaults to (0, 0, 0). */
  origin?: Point;
}

/** In cells. Keeps a point on the far edge inside in spite of rounding. */
const EDGE_TOLERANCE = 1e-9;

class Heightfield extends BatchedGround {
  constructor(
    private readonly heights: Float64Array,
    private readonly cols: number,
    private readonly rows: number,
    private readonly cellSize: number,
    private readonly originX: number,
    private readonly originY: number,
  ) {
    super();
  }

  traceBatch({ count, x, y, top, bottom, z, nx, ny, nz }: TraceBatch): void {
    const { heights, cols, rows, originX, originY } = this;
    const perCell = 1 / this.cellSize;
    const maxU = cols - 1 + EDGE_TOLERANCE;
    const maxV = rows - 1 + EDGE_TOLERANCE;
    for (let i = 0; i < count; i++) {
      const u = (x[i] - originX) * perCell;
      const v = (y[i] - originY) * perCell;
      if (!(u >= 0 && v >= 0 && u <= maxU && v <= maxV)) continue;
      const col = Math.min(u | 0, cols - 2);
      const row = Math.min(v | 0, rows - 2);
      const at = row * cols + col;
      const corner = heights[at];
      const riseX = heights[at + 1] - corner;
      const riseY = heights[at + cols] - corner;
      const twist = heights[at + cols + 1] - corner - riseX - riseY;
      const alongX = riseX + twist * (v - row);
      const height = corner + alongX * (u - col) + riseY * (v - row);
      if (!(height > z[i] && height <= top[i] && height >= bottom[i])) continue;
      const slopeX = alongX * perCell;
      const slopeY = (riseY + twist * (u - col)) * perCell;
      const up = 1 / Math.sqrt(slopeX * slopeX + slopeY * slopeY + 1);
      z[i] = height;
      nx[i] = 0 - slopeX * up;
      ny[i] = 0 - slopeY * up;
      nz[i] = up;
    }
  }
}

/**
 * Ground from a grid of heights, which are copied. Sample (i, j) stands at `origin + (i, j) × cellSize`; between
 * samples the height is bilinear, and beyond the outermost ones a trace misses.
 */
export function heightfieldGround(options: HeightfieldOptions): GroundSource {
  checkObject(options, 'the heightfield');
  const { heights, cols, rows, cellSize, origin = { x: 0, y: 0 } } = options;
  checkInteger(cols, 'cols', 2);
  checkInteger(rows, 'rows', 2);
  checkPositive(cellSize, 'cellSize');
  checkPoint(origin, 'origin');
  checkCounted(heights, 'heights', cols * rows);
  const raised = new Float64Array(heights).map((height) => height + (origin.z ?? 0));
  return new Heightfield(raised, cols, rows, cellSize, origin.x, origin.y);
}
