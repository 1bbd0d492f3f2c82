import type { Rect } from '../types.js';

/** Numbers for each triangle in the list that is indexed: x and y of its three corners. */
const CORNER_STRIDE = 6;
/** Numbers for each grid: its low x and y, cells per unit along x and y, columns, rows, and its first cell. */
const GRID_STRIDE = 7;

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
  readonly cells: number[] = [];
  readonly triangles: number[] = [];

  constructor(private readonly corners: number[]) {}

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
  addGrid(members: number[], area: Rect, depth: number): number {
    const { cells, triangles } = this;
    const [cols, rows] = this.chooseSize(members, area);
    const width = (area.maxX - area.minX) / cols;
    const height = (area.maxY - area.minY) / rows;
    const firstCell = cells.length / 2;
    const offset = this.grids.push(area.minX, area.minY, 1 / width, 1 / height, cols, rows, firstCell) - GRID_STRIDE;
    const lists = new Array<number[] | undefined>(cols * rows).fill(undefined);
    for (const triangle of members) this.rasterize(triangle, offset, lists);
    lists.forEach(() => cells.push(0, 0));
    lists.forEach((list = [], cell) => {
      const at = 2 * (firstCell + cell);
      if (depth < MAX_DEPTH && lists.length > 1 && this.isCrowded(list, width, height)) {
        const minX = area.minX + (cell % cols) * width;
        const minY = area.minY + Math.floor(cell / cols) * height;
        cells[at] = -1;
        cells[at + 1] = this.addGrid(list, { minX, minY, maxX: minX + width, maxY: minY + height }, depth + 1);
      } else {
        cells[at] = triangles.length;
        for (const triangle of list) triangles.push(triangle);
        cells[at + 1] = triangles.length;
      }
    });
    return offset;
  }

  private isCrowded(list: number[], width: number, height: number): boolean {
    if (list.length <= MAX_SMALL_TRIANGLES) return false;
    const small = list.filter((triangle) => {
      const { minX, minY, maxX, maxY } = this.bounds(triangle);
      return maxX - minX < width && maxY - minY < height;
    });
    return small.length > Math.max(MAX_SMALL_TRIANGLES, list.length / 2);
  }

  /** Columns and rows of nearly square cells, as many as memory in proportion to the triangles allows. */
  private chooseSize(members: number[], area: Rect): [number, number] {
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

  /** Lists the triangle in each cell that it touches, a row at a time. */
  private rasterize(triangle: number, grid: number, lists: (number[] | undefined)[]): void {
    const [minX, minY, perX, perY, cols, rows] = this.grids.slice(grid, grid + GRID_STRIDE);
    const at = triangle * CORNER_STRIDE;
    const u = [0, 2, 4].map((corner) => (this.corners[at + corner] - minX) * perX);
    const v = [1, 3, 5].map((corner) => (this.corners[at + corner] - minY) * perY);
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
        (lists[row * cols + col] ??= []).push(triangle);
      }
    }
  }
}

/** `corners` holds at least one triangle, and each has some area. */
export function buildTriangleGrid(corners: number[]): TriangleGrid {
  const area = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (let at = 0; at < corners.length; at += 2) {
    area.minX = Math.min(area.minX, corners[at]);
    area.maxX = Math.max(area.maxX, corners[at]);
    area.minY = Math.min(area.minY, corners[at + 1]);
    area.maxY = Math.max(area.maxY, corners[at + 1]);
  }
  const builder = new GridBuilder(corners);
  const all = Array.from({ length: corners.length / CORNER_STRIDE }, (_, triangle) => triangle);
  builder.addGrid(all, area, 0);
  return {
    grids: new Float64Array(builder.grids),
    cells: new Int32Array(builder.cells),
    triangles: new Int32Array(builder.triangles),
  };
}
