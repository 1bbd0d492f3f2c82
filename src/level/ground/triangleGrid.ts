import { boundsOf } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import { GridField } from '../../kernel/generated/layout.js';

/** Numbers for each triangle in the list that is indexed: x and y of its three corners. */
export const CORNER_STRIDE = 6;

const CELLS_PER_TRIANGLE = 6;
/** Cells listed for the average triangle, by its bounding box, before a grid is made coarser. */
const MAX_CELLS_COVERED = 48;
/** A cell with more triangles than this that are smaller than itself gets a grid of its own. */
const MAX_SMALL_TRIANGLES = 8;
const MAX_DEPTH = 8;
/** In cells. A triangle is listed in cells that it misses by this little, so that rounding loses no edge. */
const MARGIN = 1e-4;

/**
 * Finds the triangles over a point. Grid 0 covers them all, and a cell that is crowded with small ones holds another
 * grid. `cells` has two numbers for each: a range of `triangles`, or -1 and the offset of a grid in `grids`.
 */
export interface TriangleGrid {
  grids: Float64Array;
  cells: Int32Array;
  triangles: Int32Array;
}

class GridBuilder {
  readonly grids: number[] = [];
  /** Each grid's part of the result. */
  readonly cells: Int32Array[] = [];
  readonly triangles: Int32Array[] = [];
  private cellCount = 0;
  private triangleCount = 0;

  constructor(private readonly corners: Float64Array) {}

  private bounds(triangle: number): Rect {
    const { corners } = this;
    const at = triangle * CORNER_STRIDE;
    return {
      minX: Math.min(corners[at], corners[at + 2], corners[at + 4]),
      minY: Math.min(corners[at + 1], corners[at + 3], corners[at + 5]),
      maxX: Math.max(corners[at], corners[at + 2], corners[at + 4]),
      maxY: Math.max(corners[at + 1], corners[at + 3], corners[at + 5]),
    };
  }

  /** Returns the grid's offset. */
  addGrid(members: Int32Array, area: Rect, depth: number): number {
    const [cols, rows] = this.chooseSize(members, area);
    const width = (area.maxX - area.minX) / cols;
    const height = (area.maxY - area.minY) / rows;
    const grid =
      this.grids.push(area.minX, area.minY, 1 / width, 1 / height, cols, rows, this.cellCount) - GridField.length;

    // Count each cell's triangles in the place of its end, then let the end run up from the start as they are listed.
    const cells = new Int32Array(2 * cols * rows);
    this.rasterize(members, grid, (cell) => cells[2 * cell + 1]++);
    const first = this.triangleCount;
    for (let at = 0; at < cells.length; at += 2) {
      cells[at] = this.triangleCount;
      this.triangleCount += cells[at + 1];
      cells[at + 1] = cells[at];
    }
    const listed = new Int32Array(this.triangleCount - first);
    this.rasterize(members, grid, (cell, triangle) => (listed[cells[2 * cell + 1]++ - first] = triangle));
    this.cellCount += cols * rows;
    this.cells.push(cells);
    this.triangles.push(listed);

    for (let cell = 0; depth < MAX_DEPTH && cell < cols * rows; cell++) {
      if (cells[2 * cell + 1] - cells[2 * cell] <= MAX_SMALL_TRIANGLES) continue;
      const list = listed.subarray(cells[2 * cell] - first, cells[2 * cell + 1] - first);
      if (!this.isCrowded(list, width, height)) continue;
      const minX = area.minX + (cell % cols) * width;
      const minY = area.minY + Math.floor(cell / cols) * height;
      cells[2 * cell] = -1;
      cells[2 * cell + 1] = this.addGrid(list, { minX, minY, maxX: minX + width, maxY: minY + height }, depth + 1);
    }
    return grid;
  }

  private isCrowded(list: Int32Array, width: number, height: number): boolean {
    const small = list.filter((triangle) => {
      const { minX, minY, maxX, maxY } = this.bounds(triangle);
      return maxX - minX < width && maxY - minY < height;
    });
    return small.length > Math.max(MAX_SMALL_TRIANGLES, list.length / 2);
  }

  /** Columns and rows of nearly square cells, as many as memory in proportion to the triangles allows. */
  private chooseSize(members: Int32Array, area: Rect): [number, number] {
    const width = area.maxX - area.minX;
    const height = area.maxY - area.minY;
    let covered = 0;
    for (const triangle of members) {
      const { minX, minY, maxX, maxY } = this.bounds(triangle);
      covered += Math.min(1, (maxX - minX) / width) * Math.min(1, (maxY - minY) / height);
    }
    const count = members.length * Math.min(CELLS_PER_TRIANGLE, MAX_CELLS_COVERED / covered);
    const cols = Math.ceil(Math.min(count, Math.sqrt((count * width) / height)));
    return [cols, Math.ceil(count / cols)];
  }

  /** Visits each cell that each triangle touches, a row at a time. */
  private rasterize(members: Int32Array, grid: number, visit: (cell: number, triangle: number) => void): void {
    const [minX, minY, perX, perY, cols, rows] = this.grids.slice(grid, grid + GridField.length);
    const u = new Float64Array(3);
    const v = new Float64Array(3);
    for (const triangle of members) {
      for (let corner = 0, at = triangle * CORNER_STRIDE; corner < 3; corner++, at += 2) {
        u[corner] = (this.corners[at] - minX) * perX;
        v[corner] = (this.corners[at + 1] - minY) * perY;
      }
      const lastRow = Math.min(rows - 1, Math.max(v[0], v[1], v[2]) + MARGIN);
      for (let row = Math.max(0, Math.floor(Math.min(v[0], v[1], v[2]) - MARGIN)); row <= lastRow; row++) {
        let left = Infinity;
        let right = -Infinity;
        for (let a = 0, b = 2; a < 3; b = a++) {
          // The part of the edge inside the row. The ends of a level edge are covered by the other two.
          const low = Math.max(row - MARGIN, Math.min(v[a], v[b]));
          const high = Math.min(row + 1 + MARGIN, Math.max(v[a], v[b]));
          if (low > high || v[a] === v[b]) continue;
          const run = (u[b] - u[a]) / (v[b] - v[a]);
          left = Math.min(left, u[a] + run * (low - v[a]), u[a] + run * (high - v[a]));
          right = Math.max(right, u[a] + run * (low - v[a]), u[a] + run * (high - v[a]));
        }
        const lastCol = Math.min(cols - 1, right + MARGIN);
        for (let col = Math.max(0, Math.floor(left - MARGIN)); col <= lastCol; col++) {
          visit(row * cols + col, triangle);
        }
      }
    }
  }
}

function join(parts: Int32Array[]): Int32Array {
  const whole = new Int32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** `corners` holds at least one triangle, and each has some area. */
export function buildTriangleGrid(corners: Float64Array): TriangleGrid {
  const builder = new GridBuilder(corners);
  const all = new Int32Array(corners.length / CORNER_STRIDE).map((_, triangle) => triangle);
  builder.addGrid(all, boundsOf(corners), 0);
  return { grids: new Float64Array(builder.grids), cells: join(builder.cells), triangles: join(builder.triangles) };
}
