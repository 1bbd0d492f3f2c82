import { ANY_FLOAT } from './scalars.js';

const CHUNK_BITS = 3;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;
const CHUNK_CELLS = 1 << (2 * CHUNK_BITS);
/** Rows of chunks that keys tell apart: enough for the longest winding corridor that a formation can fill. */
const CHUNK_ROWS = (1 << 24) + 4099;

/** An unbounded grid of numbers whose memory follows the cells that are used. */
export class SparseGrid {
  readonly values: number[] = [];
  private readonly chunks = new Map<number, number>();
  private lastKey = ANY_FLOAT;
  private lastStart = 0;

  constructor(private readonly initial: number) {}

  /** Where in `values` the cell is. */
  indexOf(col: number, row: number): number {
    const key = (col >> CHUNK_BITS) * CHUNK_ROWS + (row >> CHUNK_BITS);
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastStart = this.chunks.get(key) ?? this.addChunk(key);
    }
    return this.lastStart + ((row & CHUNK_MASK) << CHUNK_BITS) + (col & CHUNK_MASK);
  }

  /** Takes no memory for a cell that has not been used. */
  valueAt(col: number, row: number): number {
    const key = (col >> CHUNK_BITS) * CHUNK_ROWS + (row >> CHUNK_BITS);
    return key === this.lastKey || this.chunks.has(key) ? this.values[this.indexOf(col, row)] : this.initial;
  }

  private addChunk(key: number): number {
    const start = this.values.length;
    for (let cell = 0; cell < CHUNK_CELLS; cell++) this.values.push(this.initial);
    this.chunks.set(key, start);
    return start;
  }
}
