/** Fills `order` with the indices of `keys` (non-negative, of `bits` bits), least first; ties keep their order. */
function sortIndices(keys: Int32Array, bits: number, order: Int32Array, spare: Int32Array): void {
  const count = keys.length;
  const half = bits >> 1;
  const digits = 1 << half;
  const mask = digits - 1;
  const starts = new Int32Array(2 * digits);
  for (let i = 0; i < count; i++) {
    starts[keys[i] & mask]++;
    starts[digits + (keys[i] >> half)]++;
  }
  for (let digit = 0, sum = 0; digit < 2 * digits; digit++) {
    const size = starts[digit];
    starts[digit] = sum;
    sum += size;
  }
  for (let i = 0; i < count; i++) spare[starts[keys[i] & mask]++] = i;
  for (let i = 0; i < count; i++) order[starts[digits + (keys[spare[i]] >> half)]++ - count] = spare[i];
}

/**
 * Points sorted along two axes at right angles, arranged so that any range can be cut in two along either axis in one
 * sequential pass. `lists[axis]` is in that axis's order within each range, and holds each point's rank along the other.
 */
export class RankedPoints {
  private readonly lists: Int32Array[];
  /** By axis, the point that has each rank. */
  private readonly orders: Int32Array[];
  /** By axis, the rank along the other axis of the point that has each rank. */
  private readonly crossRanks: Int32Array[];
  /** By axis, the coordinates along it, by rank along the other. They count from the lowest. */
  private readonly coordinates: Float32Array[];
  private readonly spare: Int32Array;

  constructor(x: Float64Array, y: Float64Array, count: number, axisX: number, axisY: number) {
    const buffer = new ArrayBuffer(36 * count);
    const part = (index: number): Int32Array => new Int32Array(buffer, 4 * count * index, count);
    this.lists = [part(0), part(1)];
    this.orders = [part(2), part(3)];
    this.crossRanks = [part(4), part(5)];
    this.spare = part(6);
    this.coordinates = [7, 8].map((index) => new Float32Array(buffer, 4 * count * index, count));
    const units = [this.sortAlong(0, x, y, axisX, axisY), this.sortAlong(1, x, y, -axisY, axisX)];
    for (const axis of [0, 1]) this.link(axis, units[axis]);
    for (const axis of [0, 1]) this.lists[axis].set(this.crossRanks[axis]);
  }

  /** The index of the point at a position in an axis's order. */
  pointAt(axis: number, position: number): number {
    return this.orders[1 - axis][this.lists[axis][position]];
  }

  /** The coordinate along an axis of the point at a position in that axis's order. */
  along(axis: number, position: number): number {
    return this.coordinates[axis][this.lists[axis][position]];
  }

  /** How far the range stretches along an axis, without its outermost few, which may be strays. */
  extent(axis: number, start: number, end: number): number {
    const strays = (end - start) >> 3;
    return this.along(axis, end - 1 - strays) - this.along(axis, start + strays);
  }

  /** Makes two ranges of one: the points before `middle` along the axis, and the rest. */
  split(axis: number, start: number, middle: number, end: number): void {
    const { spare } = this;
    const list = this.lists[1 - axis];
    const pivot = this.crossRanks[1 - axis][this.lists[axis][middle]];
    let low = start;
    let high = 0;
    for (let at = start; at < end; at++) {
      // Writing to both sides avoids a branch that can't be predicted.
      const rank = list[at];
      const isLow = (rank - pivot) >>> 31;
      list[low] = spare[high] = rank;
      low += isLow;
      high += 1 - isLow;
    }
    for (let at = 0; at < high; at++) list[low + at] = spare[at];
  }

  private link(axis: number, unit: number): void {
    const { spare } = this;
    const keys = this.lists[axis];
    const order = this.orders[axis];
    const otherOrder = this.orders[1 - axis];
    const coordinates = this.coordinates[axis];
    const ranks = this.crossRanks[1 - axis];
    for (let rank = 0; rank < order.length; rank++) spare[order[rank]] = rank;
    for (let rank = 0; rank < order.length; rank++) {
      ranks[rank] = spare[otherOrder[rank]];
      coordinates[rank] = keys[otherOrder[rank]] * unit;
    }
  }

  /** Leaves the points' sort keys in the axis's list, and returns the length that a key's unit stands for. */
  private sortAlong(axis: number, x: Float64Array, y: Float64Array, dirX: number, dirY: number): number {
    const keys = this.lists[axis];
    const count = keys.length;
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < count; i++) {
      const along = x[i] * dirX + y[i] * dirY;
      if (along < min) min = along;
      if (along > max) max = along;
    }
    const bits = count < 64 ? 14 : count < 512 ? 18 : 22;
    const scale = max > min ? ((1 << bits) - 1) / (max - min) : 0;
    for (let i = 0; i < count; i++) keys[i] = (x[i] * dirX + y[i] * dirY - min) * scale;
    sortIndices(keys, bits, this.orders[axis], this.spare);
    return scale && 1 / scale;
  }
}
