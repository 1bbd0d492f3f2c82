import { grown } from '../../base/collections.js';
import { boundsOf, unionOf } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';

/** Inclusive tile coordinates. */
export type TileBounds = Rect;

/** A chunk is 32 × 32 tiles, so that each of its rows is one word. */
export const CHUNK_SHIFT = 5;
export const CHUNK_TILES = 32;

/**
 * Tiles as runs along x, row by row: the x and y of each run's first tile, and then those of its last. Read as x, y pairs,
 * they have the bounds of the tiles.
 */
export type TileRuns = Int32Array;

/** Visits each chunk's share of each run, as one tile of it and a mask for `put`. */
export function forEachWord(runs: TileRuns, visit: (x: number, y: number, mask: number) => void): void {
  for (let k = 0; k < runs.length; k += 4) {
    for (let x = runs[k], last = runs[k + 2]; x <= last; x = (x | 31) + 1)
      visit(x, runs[k + 1], (-1 << x) & (-1 >>> (31 - Math.min(last - (x & ~31), 31))));
  }
}

/** The tile of the highest bit, in a row or a column of a chunk. */
const lastTile = (chunk: number, bits: number): number => (chunk << CHUNK_SHIFT) + 31 - Math.clz32(bits);

/** A sparse set of tiles, kept as bits in chunks. Both arrays can be copied into the kernel as they are. */
export class TileSet {
  /** The chunk coordinates of the directory's first entry, and its size in chunks. */
  chunkX = 0;
  chunkY = 0;
  chunkCols = 0;
  chunkRows = 0;
  /** For each chunk, where its 32 rows start in `rows`. 0 is the shared empty chunk. */
  directory = new Int32Array(0);
  /** Bit i of a row is the chunk's tile i along x. */
  rows = new Int32Array(CHUNK_TILES);
  usedRows = CHUNK_TILES;
  size = 0;
  /** Goes up with every change. */
  version = 0;
  /** Where the rows of chunks that became empty start. New chunks take those first. */
  private spare: number[] = [];

  /** The area of the chunks that hold a tile, in tiles. */
  get area(): number {
    return (this.usedRows - CHUNK_TILES * (this.spare.length + 1)) * CHUNK_TILES;
  }

  /** Where a chunk's rows start in `rows`; 0 for one that is empty. */
  chunkAt(chunkX: number, chunkY: number): number {
    const entry = this.entryOf(chunkX, chunkY);
    return entry < 0 ? 0 : this.directory[entry];
  }

  /** The row of the chunk that holds a tile. */
  wordAt(x: number, y: number): number {
    return this.rows[this.chunkAt(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT) + (y & 31)];
  }

  has(x: number, y: number): boolean {
    return ((this.wordAt(x, y) >>> x) & 1) === 1;
  }

  /** Returns whether the tile is new. */
  add(x: number, y: number): boolean {
    return this.put(x, y, 1 << x, -1);
  }

  /** Returns whether the tile was there. */
  delete(x: number, y: number): boolean {
    return this.put(x, y, 1 << x, 0);
  }

  /** Copies the bits under a mask into the row of the chunk that holds a tile. Returns whether any changed. */
  put(x: number, y: number, mask: number, bits: number): boolean {
    let flips = (this.wordAt(x, y) ^ bits) & mask;
    if (flips === 0) return false;
    const chunkX = x >> CHUNK_SHIFT;
    const chunkY = y >> CHUNK_SHIFT;
    const start = this.chunkAt(chunkX, chunkY) || this.createChunk(chunkX, chunkY);
    if ((this.rows[start + (y & 31)] ^= flips) === 0 && this.isEmpty(start)) {
      this.directory[this.entryOf(chunkX, chunkY)] = 0;
      this.spare.push(start);
    }
    for (; flips !== 0; flips &= flips - 1) this.size += bits & flips & -flips ? 1 : -1;
    this.version++;
    return true;
  }

  clear(): void {
    Object.assign(this, new TileSet(), { version: this.version + 1 });
  }

  copy(): TileSet {
    return Object.assign(new TileSet(), this, {
      directory: this.directory.slice(),
      rows: this.rows.slice(),
      spare: this.spare.slice(),
    });
  }

  /** Whether any tile lies within the inclusive bounds. */
  anyIn(minX: number, minY: number, maxX: number, maxY: number): boolean {
    const lastCol = Math.min(maxX >> CHUNK_SHIFT, this.chunkX + this.chunkCols - 1);
    const lastRow = Math.min(maxY >> CHUNK_SHIFT, this.chunkY + this.chunkRows - 1);
    for (let row = Math.max(minY >> CHUNK_SHIFT, this.chunkY); row <= lastRow; row++) {
      for (let col = Math.max(minX >> CHUNK_SHIFT, this.chunkX); col <= lastCol; col++) {
        const start = this.chunkAt(col, row);
        if (start === 0) continue;
        const left = col << CHUNK_SHIFT;
        const top = row << CHUNK_SHIFT;
        const mask = (-1 << Math.max(minX - left, 0)) & (-1 >>> (31 - Math.min(maxX - left, 31)));
        for (let y = Math.max(minY - top, 0), end = Math.min(maxY - top, 31); y <= end; y++) {
          if ((this.rows[start + y] & mask) !== 0) return true;
        }
      }
    }
    return false;
  }

  /** Visits the chunks that hold a tile, row by row, whatever order they were made in. */
  forEachChunk(visit: (chunkX: number, chunkY: number, start: number) => void): void {
    for (let entry = 0; entry < this.directory.length; entry++) {
      const start = this.directory[entry];
      if (start === 0) continue;
      visit(this.chunkX + (entry % this.chunkCols), this.chunkY + Math.floor(entry / this.chunkCols), start);
    }
  }

  forEach(visit: (x: number, y: number) => void): void {
    this.forEachChunk((chunkX, chunkY, start) => {
      for (let y = 0; y < CHUNK_TILES; y++) {
        for (let bits = this.rows[start + y]; bits !== 0; bits &= bits - 1) {
          visit(lastTile(chunkX, bits & -bits), (chunkY << CHUNK_SHIFT) + y);
        }
      }
    });
  }

  /** The tight bounds, or undefined when empty. Visits every chunk. */
  bounds(): TileBounds | undefined {
    let bounds: TileBounds | undefined;
    this.forEachChunk((chunkX, chunkY, start) => {
      let across = 0;
      let down = 0;
      for (let y = 0; y < CHUNK_TILES; y++) {
        across |= this.rows[start + y];
        if (this.rows[start + y] !== 0) down |= 1 << y;
      }
      const corners = [across & -across, down & -down, across, down].map((bits, k) =>
        lastTile(k & 1 ? chunkY : chunkX, bits),
      );
      bounds = unionOf(bounds, boundsOf(corners));
    });
    return bounds;
  }

  private isEmpty(start: number): boolean {
    for (let y = 0; y < CHUNK_TILES; y++) if (this.rows[start + y] !== 0) return false;
    return true;
  }

  private createChunk(chunkX: number, chunkY: number): number {
    if (this.entryOf(chunkX, chunkY) < 0) this.refitDirectory(chunkX, chunkY);
    if (this.usedRows === this.rows.length)
      this.rows = grown(this.rows, this.usedRows + CHUNK_TILES * (1 + (this.usedRows >> 8)));
    const start = this.spare.pop() ?? (this.usedRows += CHUNK_TILES) - CHUNK_TILES;
    this.directory[this.entryOf(chunkX, chunkY)] = start;
    return start;
  }

  /** A chunk's place in the directory, or -1 outside that. */
  private entryOf(chunkX: number, chunkY: number): number {
    const col = chunkX - this.chunkX;
    const row = chunkY - this.chunkY;
    return col < 0 || row < 0 || col >= this.chunkCols || row >= this.chunkRows ? -1 : row * this.chunkCols + col;
  }

  /** Fits the directory round the chunks in use and one more, so that walls since removed take no room in it. */
  private refitDirectory(chunkX: number, chunkY: number): void {
    const kept = [chunkX, chunkY, 0];
    this.forEachChunk((x, y, start) => kept.push(x, y, start));
    const { minX, minY, maxX, maxY } = boundsOf(kept, 3);
    this.chunkX = minX;
    this.chunkY = minY;
    this.chunkCols = maxX - minX + 1;
    this.chunkRows = maxY - minY + 1;
    this.directory = new Int32Array(this.chunkCols * this.chunkRows);
    for (let k = 0; k < kept.length; k += 3) this.directory[this.entryOf(kept[k], kept[k + 1])] = kept[k + 2];
  }
}
