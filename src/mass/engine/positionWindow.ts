import type { PositionFields } from '../../components/positionStore.js';

type Floats = Float32Array | Float64Array;

/** An offset that matches no entity. */
const NO_OFFSET = 1 << 30;

/**
 * A block's part of Position, copied into the kernel and back. Agents that were spawned together have consecutive
 * entities, so a bulk copy and a SIMD pass serve most of them at a fraction of the cost of a loop over the store.
 */
export class PositionWindow {
  /** Entity minus index, for the agents that the window serves. */
  offset = NO_OFFSET;
  // Views are kept from step to step, as making them is garbage.
  private storedX: Floats = new Float64Array(0);
  private storedY: Floats = this.storedX;
  private sourceX: unknown;
  private sourceY: unknown;
  private first = -1;
  private scratchX: Float64Array = new Float64Array(0);
  private scratchY = this.scratchX;
  private words: unknown;
  private address = 0;

  /** Copies the x values to `address`, and the y values to `stride` bytes after it. */
  open(
    fields: PositionFields | undefined,
    entities: Int32Array,
    from: number,
    to: number,
    words: Int32Array,
    address: number,
    stride: number,
  ): void {
    const length = to - from;
    const middle = (from + to) >> 1;
    // Removals leave strangers in a run, so two samples that agree outvote the middle one.
    const offset =
      entities[from] - from === entities[to - 1] - to + 1 ? entities[from] - from : entities[middle] - middle;
    const first = from + offset;
    this.offset = NO_OFFSET;
    if (!fields || Array.isArray(fields.x) || Array.isArray(fields.y)) return;
    if (first < 0 || first + length > Math.min(fields.x.length, fields.y.length)) return;
    if (
      first !== this.first ||
      length !== this.storedX.length ||
      fields.x !== this.sourceX ||
      fields.y !== this.sourceY
    ) {
      this.storedX = fields.x.subarray(first, first + length);
      this.storedY = fields.y.subarray(first, first + length);
      this.sourceX = fields.x;
      this.sourceY = fields.y;
      this.first = first;
    }
    if (
      words !== this.words ||
      address !== this.address ||
      length !== this.scratchX.length ||
      this.scratchY.byteOffset !== address + stride
    ) {
      this.scratchX = new Float64Array(words.buffer, address, length);
      this.scratchY = new Float64Array(words.buffer, address + stride, length);
      this.words = words;
      this.address = address;
    }
    this.scratchX.set(this.storedX);
    this.scratchY.set(this.storedY);
    this.offset = offset;
  }

  close(): void {
    if (this.offset === NO_OFFSET) return;
    this.storedX.set(this.scratchX);
    this.storedY.set(this.scratchY);
  }
}
