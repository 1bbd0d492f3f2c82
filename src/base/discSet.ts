import { SparseGrid } from './sparseGrid.js';

/** Lets discs touch in spite of rounding. */
const TOUCHING = 1 - 1e-9;

/** The discs placed so far. Each is listed in every cell that its square covers, so sizes may differ widely. */
export class DiscSet {
  private readonly heads = new SparseGrid(-1);
  /** x, y, radius and the next entry in the cell. */
  private readonly entries: number[] = [];

  constructor(
    private readonly originX: number,
    private readonly originY: number,
    private readonly cellSize: number,
  ) {}

  add(x: number, y: number, radius: number): void {
    const { heads, entries } = this;
    for (let row = this.row(y - radius), lastRow = this.row(y + radius); row <= lastRow; row++) {
      for (let col = this.col(x - radius), lastCol = this.col(x + radius); col <= lastCol; col++) {
        const cell = heads.indexOf(col, row);
        heads.values[cell] = entries.push(x, y, radius, heads.values[cell]) - 4;
      }
    }
  }

  /** The entry of a disc that overlaps this one, or -1. */
  findOverlap(x: number, y: number, radius: number): number {
    const { heads, entries } = this;
    for (let row = this.row(y - radius), lastRow = this.row(y + radius); row <= lastRow; row++) {
      for (let col = this.col(x - radius), lastCol = this.col(x + radius); col <= lastCol; col++) {
        const cell = heads.indexOf(col, row);
        for (let entry = heads.values[cell]; entry >= 0; entry = entries[entry + 3] | 0) {
          if (this.overlaps(entry, x, y, radius)) return entry;
        }
      }
    }
    return -1;
  }

  overlaps(entry: number, x: number, y: number, radius: number): boolean {
    const dx = this.entries[entry] - x;
    const dy = this.entries[entry + 1] - y;
    const reach = this.entries[entry + 2] + radius;
    return dx * dx + dy * dy < reach * reach * TOUCHING;
  }

  private col(x: number): number {
    return Math.floor((x - this.originX) / this.cellSize);
  }

  private row(y: number): number {
    return Math.floor((y - this.originY) / this.cellSize);
  }
}
