import { fillPolygon } from '../../level/tiles/rasterize.js';
import {
  EDGE_TOLERANCE,
  boundsOfPoints,
  createMask,
  fillRow,
  firstTile,
  lastTile,
  type TileMask,
} from '../../level/tiles/tileMask.js';
import { unionOf } from '../../base/rects.js';
import type { WallGrid } from '../../level/tiles/wallGrid.js';
import type { Fields } from '../reading/fields.js';
import { MAX_GRID_CELLS, tooManyCells } from '../reading/gridLimits.js';
import type { Outline } from './outlines.js';

/** In cells. A line along the edge between two cells overlaps neither, so it is moved this far right or down. */
const LINE_NUDGE = 10 * EDGE_TOLERANCE;

/** Paints shapes, given in pixels, into a grid of square cells. Every shape is measured before any is painted. */
export class WallPainter {
  private readonly cellSize: number;
  /** A point, in pixels, where four cells meet. */
  private readonly anchorX: number;
  private readonly anchorY: number;
  private bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  private mask: TileMask | undefined;

  constructor(cellSize: number, anchorX: number, anchorY: number) {
    this.cellSize = cellSize;
    this.anchorX = anchorX;
    this.anchorY = anchorY;
  }

  private toCells(outline: Outline, left: number, top: number): number[] {
    const points = outline.map(
      (value, i) => (value + (i % 2 ? top - this.anchorY : left - this.anchorX)) / this.cellSize,
    );
    const nudge = (axis: number): number =>
      Math.abs(points[axis] - points[axis + 2]) < EDGE_TOLERANCE ? LINE_NUDGE : 0;
    return points.length === 4 ? points.map((value, i) => value + nudge(i % 2)) : points;
  }

  /** Makes the grid large enough for an outline that is moved by (left, top). */
  measure(outline: Outline, left: number, top: number): void {
    this.bounds = unionOf(this.bounds, boundsOfPoints(this.toCells(outline, left, top)));
  }

  /** Ends the measuring. The grid that it returns is the one painted from then on. */
  createGrid(map: Fields): Required<WallGrid> {
    if (this.bounds.minX === Infinity) this.bounds = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    const { minX, minY, maxX, maxY } = this.bounds;
    const [cols, rows] = [maxX - minX + 1, maxY - minY + 1];
    if (!(Math.max(cols, rows, cols * rows) <= MAX_GRID_CELLS && Math.max(-minX, -minY, maxX, maxY) < 2 ** 31)) {
      throw map.error(
        `${tooManyCells(cols, rows)}, or lie too far out; look for stray content, or pass a larger "cellSize"`,
      );
    }
    this.mask = createMask(this.bounds);
    const origin = { x: this.anchorX + minX * this.cellSize, y: this.anchorY + minY * this.cellSize };
    return { cols, rows, blocked: this.mask.cells, origin, cellSize: this.cellSize };
  }

  paintOutline(outline: Outline, left: number, top: number): void {
    fillPolygon(this.mask!, this.toCells(outline, left, top));
  }

  paintRectangle(left: number, top: number, width: number, height: number): void {
    const { anchorX, anchorY, cellSize } = this;
    const first = firstTile((left - anchorX) / cellSize);
    const last = lastTile((left + width - anchorX) / cellSize);
    const lastRow = lastTile((top + height - anchorY) / cellSize);
    for (let y = firstTile((top - anchorY) / cellSize); y <= lastRow; y++) fillRow(this.mask!, y, first, last);
  }
}
