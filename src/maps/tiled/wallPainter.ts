import { extendByEdge, fillPolygon } from '../../level/tiles/rasterize.js';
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
import type { Fields } from '../reading/fields.js';
import { MAX_GRID_CELLS, tooManyCells, type LevelGrid } from '../reading/levelGrid.js';
import type { Outline } from './outlines.js';
import type { Projection } from './projection.js';

/** In cells. A line along the edge between two cells overlaps neither, so it is moved this far right or down. */
const LINE_NUDGE = 10 * EDGE_TOLERANCE;

/** The first cell whose centre is at or past a place. A centre on the edge between two tiles is the later tile's. */
const firstCentre = (cells: number): number => Math.ceil(cells - 0.5 - EDGE_TOLERANCE);

/** The lowest and the highest x of a convex outline at one y. */
function extentAt(outline: Outline, y: number): Float64Array {
  const extent = Float64Array.of(Infinity, -Infinity);
  for (let a = outline.length - 2, b = 0; b < outline.length; a = b, b += 2) extendByEdge(extent, outline, a, b, y, y);
  return extent;
}

/** Paints shapes of the ground plane into a grid of square cells. Every shape is measured before any is painted. */
export class WallPainter {
  private readonly cellSize: number;
  /** A point where four cells meet. */
  private readonly anchorX: number;
  private readonly anchorY: number;
  private bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  private mask: TileMask | undefined;
  private values = new Uint32Array(0);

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
  createGrid(map: Fields): Required<LevelGrid> {
    if (this.bounds.minX === Infinity) this.bounds = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    const { minX, minY, maxX, maxY } = this.bounds;
    const [cols, rows] = [maxX - minX + 1, maxY - minY + 1];
    if (!(Math.max(cols, rows, cols * rows) <= MAX_GRID_CELLS && Math.max(-minX, -minY, maxX, maxY) < 2 ** 31)) {
      throw map.error(
        `${tooManyCells(cols, rows)}, or lie too far out; look for stray content, or pass a larger "cellSize"`,
      );
    }
    this.mask = createMask(this.bounds);
    this.values = new Uint32Array(cols * rows);
    const origin = { x: this.anchorX + minX * this.cellSize, y: this.anchorY + minY * this.cellSize };
    return { cols, rows, blocked: this.mask.cells, values: this.values, origin, cellSize: this.cellSize };
  }

  paintOutline(outline: Outline, left: number, top: number): void {
    fillPolygon(this.mask!, this.toCells(outline, left, top));
  }

  /** Blocks each cell that a whole tile overlaps. (left, top) is the low corner of its box. */
  paintTile({ tileSize: [width, height], hexagon }: Projection, left: number, top: number): void {
    if (hexagon) return this.paintOutline(hexagon, left, top);
    const { anchorX, anchorY, cellSize } = this;
    const first = firstTile((left - anchorX) / cellSize);
    const last = lastTile((left + width - anchorX) / cellSize);
    const lastRow = lastTile((top + height - anchorY) / cellSize);
    for (let y = firstTile((top - anchorY) / cellSize); y <= lastRow; y++) fillRow(this.mask!, y, first, last);
  }

  /** Gives a value to each cell whose centre a tile holds. */
  paintTileValue({ tileSize: [width, height], hexagon }: Projection, left: number, top: number, value: number): void {
    const { anchorX, anchorY, cellSize, values } = this;
    const { minX, minY, cols } = this.mask!;
    const corners = hexagon && this.toCells(hexagon, left, top);
    const endRow = firstCentre((top + height - anchorY) / cellSize);
    for (let y = firstCentre((top - anchorY) / cellSize); y < endRow; y++) {
      const extent = corners && extentAt(corners, y + 0.5 + EDGE_TOLERANCE);
      const end = firstCentre(extent ? extent[1] : (left + width - anchorX) / cellSize);
      for (let x = firstCentre(extent ? extent[0] : (left - anchorX) / cellSize); x < end; x++)
        values[(y - minY) * cols + x - minX] = value;
    }
  }
}
