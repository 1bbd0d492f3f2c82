import { HEAT_SQUARE } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import type { Disc } from '../../level/collider.js';

/** The heat that an agent at a standstill adds each time it asks the way: where it is, and where it is heading. */
const HEAT_HERE = 20;
const HEAT_AHEAD = 30;
/** Heat loses a quarter this often, in ms. */
export const COOLING_MS = 256;
export const HEAT_BYTES = 1 << 16;

const squareAt = (x: number, y: number): number =>
  ((Math.floor(y / HEAT_SQUARE) & 255) << 8) | (Math.floor(x / HEAT_SQUARE) & 255);

/** Where agents have lately held each other up. Searches and fields pay to cross such ground. See assembly/level/heat.ts. */
export class Jams {
  private block = 0;
  /** While it is false, all heat is 0. */
  private isWarm = false;

  constructor(private readonly unit: LevelUnit) {}

  /** The block that holds the heat, or 0 while there is none. */
  get heat(): number {
    return this.isWarm ? this.block : 0;
  }

  /** Takes a disc that is held up on its way to (toX, toY), and the share of its speed that this costs it. */
  note({ x, y, toX, toY, hindrance }: Disc & { hindrance: number }): void {
    if (!this.isWarm) this.load([0]);
    const { bytes } = this.unit.heap;
    const here = this.block + squareAt(x, y);
    const ahead = this.block + squareAt(toX, toY);
    bytes[here] = Math.min(bytes[here] + hindrance * HEAT_HERE + 0.5, 255);
    bytes[ahead] = Math.min(bytes[ahead] + hindrance * HEAT_AHEAD + 0.5, 255);
  }

  cool(): void {
    const { bytes } = this.unit.heap;
    const end = this.block + (this.isWarm ? HEAT_BYTES : 0);
    this.isWarm = false;
    for (let at = this.block; at < end; at++)
      if (bytes[at] > 0 && (bytes[at] = (bytes[at] * 3) >> 2)) this.isWarm = true;
  }

  copy(other: Jams): void {
    if (this.setWarm(other.isWarm)) this.unit.heap.bytes.copyWithin(this.block, other.block, other.block + HEAT_BYTES);
  }

  /** Each warm square's number × 256 + its heat. A 0 comes first, unless all is cold. */
  list(): Int32Array {
    const packed = this.isWarm ? [0] : [];
    const { block } = this;
    const { bytes, ints } = this.unit.heap;
    // Most squares are cold, so they are looked at sixteen at a time.
    for (let word = block >> 2, end = this.isWarm ? word + HEAT_BYTES / 4 : 0; word < end; word += 4) {
      if ((ints[word] | ints[word + 1] | ints[word + 2] | ints[word + 3]) === 0) continue;
      for (let at = 4 * word; at < 4 * word + 16; at++) if (bytes[at] > 0) packed.push(((at - block) << 8) | bytes[at]);
    }
    return new Int32Array(packed);
  }

  load(packed: Iterable<number> & ArrayLike<number>): void {
    if (!this.setWarm(packed.length > 0)) return;
    const heat = this.unit.heap.bytes.subarray(this.block, this.block + HEAT_BYTES).fill(0);
    for (const both of packed) heat[both >> 8] = both & 255;
  }

  /** Returns `isWarm`. If so there is a block, which the caller must fill. May move the memory. */
  private setWarm(isWarm: boolean): boolean {
    if (isWarm) this.block ||= this.unit.pool.take(HEAT_BYTES);
    return (this.isWarm = isWarm);
  }
}
