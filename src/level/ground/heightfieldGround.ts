import { checkCounted, checkInteger, checkObject, checkPoint, checkPositive } from '../../base/checks.js';
import type { Point } from '../../base/types.js';
import { HeightfieldField } from '../../kernel/generated/layout.js';
import { KernelGround } from './kernelGround.js';
import type { GroundSource } from './types.js';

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
  const record = new Float64Array(HeightfieldField.length + cols * rows);
  record[HeightfieldField.cols] = cols;
  record[HeightfieldField.rows] = rows;
  record[HeightfieldField.perCell] = 1 / cellSize;
  record[HeightfieldField.originX] = origin.x;
  record[HeightfieldField.originY] = origin.y;
  for (let k = 0; k < cols * rows; k++) record[HeightfieldField.length + k] = heights[k] + (origin.z ?? 0);
  return new KernelGround([record], (code, blocks, count) => code.traceHeightfield(blocks[0], count));
}
