import { grown } from '../../base/collections.js';
import { MAX_QUANTA, QUANTA } from '../../base/limits.js';
import type { Rect } from '../../base/types.js';
import { NO_TRACE_LIMIT } from '../../kernel/generated/layout.js';
import { traceBatch } from '../../level/ground/traceBatch.js';
import { TraceBatch } from '../../level/ground/types.js';
import type { Mass, MassScope } from '../state.js';
import { bakeChunk, HINT_REACH, touches } from './bake.js';
import { CHUNK_CELLS, CHUNK_SHIFT, CHUNK_SIDE, OCCUPANCY } from './cellBits.js';

/** Added to chunk coordinates, which the smallest cells keep within ±3200, so that two make a small positive key. */
const KEY_BIAS = 8192;
const KEY_SHIFT = 14;

const keyOf = (chunkX: number, chunkY: number): number => ((chunkY + KEY_BIAS) << KEY_SHIFT) | (chunkX + KEY_BIAS);
const firstCol = (key: number): number => ((key & ((1 << KEY_SHIFT) - 1)) - KEY_BIAS) << CHUNK_SHIFT;
const firstRow = (key: number): number => ((key >> KEY_SHIFT) - KEY_BIAS) << CHUNK_SHIFT;

/**
 * Square cells on the ground plane, in chunks that are baked when first touched. All of it follows from the walls,
 * the ground, the flags and where agents stand, so none is saved. Address 0 is no cell.
 */
export class NavMap {
  readonly cellQuanta: number;
  private readonly perCell: number;
  private readonly perQuantum: number;
  cells = new Uint16Array(4 * CHUNK_CELLS);
  /** Empty until a height is read. NaN where none has been traced. */
  heights = new Float32Array(0);
  /** Takes cells that are read only to bring them into the cache. */
  fetched = 0;
  readonly bakeRows = new Int32Array(32);
  /** One trace: fill its first x and y, call `traceGround`, and read its first z. */
  readonly probe = new TraceBatch(1);
  private readonly starts = new Map<number, number>();
  private readonly free: number[] = [];
  private end = CHUNK_CELLS;
  /** Key and start of the chunk last seen at each place of a wrapping square, which spares the Map most look-ups. */
  private recent = new Int32Array(2 << 8);
  private recentBits = 4;
  /** Occupants beyond the 255 that a cell counts itself. */
  private readonly overflow = new Map<number, number>();
  private sweepAt = 256;

  constructor(
    readonly crowd: MassScope,
    readonly mass: Mass,
  ) {
    this.cellQuanta = Math.round(crowd.simConfig.navCellSize * QUANTA);
    this.perCell = 1 / this.cellQuanta;
    this.perQuantum = 1 / crowd.space.quantum;
  }

  get bytes(): number {
    return this.cells.byteLength + this.heights.byteLength + this.recent.byteLength;
  }

  /** The column or row of a coordinate in quanta, to the nearest whole one. The half also outweighs the rounding of `perCell`. */
  lineOf(quanta: number): number {
    return Math.floor((quanta + 0.5) * this.perCell) | 0;
  }

  /** The same in world units, for any number. */
  lineAt(place: number): number {
    const quanta = place * this.perQuantum;
    return this.lineOf(Math.abs(quanta) > MAX_QUANTA ? Math.sign(quanta) * MAX_QUANTA : quanta);
  }

  /** May replace `cells`. */
  addressOf(col: number, row: number): number {
    const { recent, recentBits } = this;
    const wrap = (1 << recentBits) - 1;
    const at = ((((row >> CHUNK_SHIFT) & wrap) << recentBits) | ((col >> CHUNK_SHIFT) & wrap)) << 1;
    const key = keyOf(col >> CHUNK_SHIFT, row >> CHUNK_SHIFT);
    const start = recent[at] === key ? recent[at + 1] : this.fetch(key, at);
    return start | ((row & 15) << CHUNK_SHIFT) | (col & 15);
  }

  bitsAt(col: number, row: number): number {
    const address = this.addressOf(col, row);
    return this.cells[address];
  }

  enter(address: number): void {
    if ((this.cells[address] & OCCUPANCY) < OCCUPANCY) this.cells[address]++;
    else this.overflow.set(address, (this.overflow.get(address) ?? 0) + 1);
  }

  leave(address: number): void {
    const beyond = (this.cells[address] & OCCUPANCY) === OCCUPANCY ? this.overflow.get(address) : 0;
    if (!beyond) this.cells[address]--;
    else if (beyond > 1) this.overflow.set(address, beyond - 1);
    else this.overflow.delete(address);
  }

  /** In world units. */
  heightAt(col: number, row: number): number {
    if (this.crowd.ground.sources.length === 0 && this.mass.navFlags.length === 0) return 0;
    const address = this.addressOf(col, row);
    if (address >= this.heights.length) this.heights = grown(this.heights, this.cells.length, NaN);
    if (Number.isNaN(this.heights[address])) this.bakeHeight(address, col, row);
    return this.heights[address];
  }

  /** Finds the highest ground at the probe, or 0. */
  traceGround(): void {
    const { probe } = this;
    const { sources } = this.crowd.ground;
    probe.count = 1;
    probe.top[0] = NO_TRACE_LIMIT;
    probe.bottom[0] = -NO_TRACE_LIMIT;
    probe.z[0] = -Infinity;
    for (let k = 0; k < sources.length; k++) {
      try {
        if (sources[k].channel === this.crowd.simConfig.groundTraceChannel) traceBatch(sources[k].source, probe);
      } catch (error) {
        if (this.crowd.events.failures.length === 0) this.crowd.events.failures.push(error);
      }
    }
    if (probe.z[0] === -Infinity) probe.z[0] = 0;
  }

  /** Bakes again the chunks that an edit within this rectangle, in world units, can have changed. */
  rebake(rect: Rect): void {
    const size = this.cellQuanta * this.crowd.space.quantum;
    const chunkOf = (place: number, margin: number): number => Math.floor((place / size + margin) / CHUNK_SIDE);
    const [minX, minY] = [chunkOf(rect.minX, -HINT_REACH - 1), chunkOf(rect.minY, -HINT_REACH - 1)];
    const [maxX, maxY] = [chunkOf(rect.maxX, HINT_REACH + 1), chunkOf(rect.maxY, HINT_REACH + 1)];
    const bake = (start: number | undefined, key: number): void => {
      if (start) bakeChunk(this, start, firstCol(key), firstRow(key));
    };
    if ((maxX - minX + 1) * (maxY - minY + 1) > this.starts.size || Math.max(-minX, -minY, maxX, maxY) >= KEY_BIAS)
      return this.starts.forEach(bake);
    for (let y = minY; y <= maxY; y++)
      for (let x = minX; x <= maxX; x++) bake(this.starts.get(keyOf(x, y)), keyOf(x, y));
  }

  /** Once the chunks have doubled, frees those that no agent has its address in. */
  sweep(addresses: Int32Array, count: number): void {
    if (this.starts.size < this.sweepAt) return;
    const isUsed = new Uint8Array(this.end / CHUNK_CELLS);
    for (let index = 0; index < count; index++) isUsed[Math.abs(addresses[index]) >> 8] = 1;
    const before = this.starts.size;
    for (const [key, start] of this.starts) {
      if (isUsed[start >> 8]) continue;
      this.starts.delete(key);
      this.free.push(start);
    }
    this.recent.fill(0);
    // Chunks that are only read come straight back, so the mark never falls far.
    this.sweepAt = Math.max(2 * this.starts.size + 256, before);
  }

  private fetch(key: number, at: number): number {
    let start = this.starts.get(key);
    if (start === undefined) {
      start = this.free.pop() ?? (this.end += CHUNK_CELLS) - CHUNK_CELLS;
      if (this.end > this.cells.length) this.cells = grown(this.cells, this.end + ((this.end >> 12) << 8));
      this.starts.set(key, start);
      bakeChunk(this, start, firstCol(key), firstRow(key));
    }
    this.recent[at] = key;
    this.recent[at + 1] = start;
    if (this.starts.size * 4 > this.recent.length) this.recent = new Int32Array(2 << (2 * ++this.recentBits));
    return start;
  }

  private bakeHeight(address: number, col: number, row: number): void {
    const { navFlags } = this.mass;
    for (let k = navFlags.length - 1; k >= 0; k--) {
      const { height } = navFlags[k];
      if (height === undefined || !touches(this, navFlags[k], col, row, 1)) continue;
      this.heights[address] = height;
      return;
    }
    const size = this.cellQuanta * this.crowd.space.quantum;
    this.probe.x[0] = (col + 0.5) * size;
    this.probe.y[0] = (row + 0.5) * size;
    this.traceGround();
    this.heights[address] = this.probe.z[0];
  }
}
