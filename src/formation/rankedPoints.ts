/** Below this many points an insertion sort beats clearing a radix sort's counters. */
const MIN_RADIX_COUNT = 40;

/** Fills `order` with the indices of `keys` (non-negative, of `bits` bits), least first; ties keep their order. */
function sortIndices(keys: Int32Array, bits: number, order: Int32Array, spare: Int32Array): void {
  const count = keys.length;
  if (count < MIN_RADIX_COUNT) {
    for (let i = 0; i < count; i++) {
      let at = i;
      for (; at > 0 && keys[order[at - 1]] > keys[i]; at--) order[at] = order[at - 1];
      order[at] = i;
    }
    return;
  }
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
  private readonly spare: Int32Array;
  /** By axis, the rank along the other axis of the point that has each rank. */
  private readonly crossRanks: Int32Array[];

  constructor(
    private readonly x: Float64Array,
    private readonly y: Float64Array,
    count: number,
    private readonly axisX: number,
    private readonly axisY: number,
  ) {
    const buffer = new ArrayBuffer(28 * count);
    const part = (index: number): Int32Array => new Int32Array(buffer, 4 * count * index, count);
    this.lists = [part(0), part(1)];
    this.orders = [part(2), part(3)];
    this.crossRanks = [part(4), part(5)];
    this.spare = part(6);
    this.sortAlong(0, axisX, axisY);
    this.sortAlong(1, -axisY, axisX);
    const { spare, orders, crossRanks } = this;
    const [first, second] = orders;
    const [firstToSecond, secondToFirst] = crossRanks;
    for (let rank = 0; rank < count; rank++) spare[first[rank]] = rank;
    for (let rank = 0; rank < count; rank++) firstToSecond[(secondToFirst[rank] = spare[second[rank]])] = rank;
    this.lists[0].set(firstToSecond);
    this.lists[1].set(secondToFirst);
  }

  /** The index of the point at a position in an axis's order. */
  pointAt(axis: number, position: number): number {
    return this.orders[1 - axis][this.lists[axis][position]];
  }

  /** How far the range stretches along an axis, without its outermost few, which may be strays. */
  extent(axis: number, start: number, end: number): number {
    const strays = (end - start) >> 3;
    const low = this.pointAt(axis, start + strays);
    const high = this.pointAt(axis, end - 1 - strays);
    const dx = this.x[high] - this.x[low];
    const dy = this.y[high] - this.y[low];
    return Math.abs(axis ? dy * this.axisX - dx * this.axisY : dx * this.axisX + dy * this.axisY);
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

  private sortAlong(axis: number, dirX: number, dirY: number): void {
    const { x, y } = this;
    const keys = this.lists[axis];
    const count = keys.length;
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < count; i++) {
      const along = x[i] * dirX + y[i] * dirY;
      if (along < min) min = along;
      if (along > max) max = along;
    }
    const bits = count < 512 ? 18 : 22;
    const scale = max > min ? ((1 << bits) - 1) / (max - min) : 0;
    for (let i = 0; i < count; i++) keys[i] = (x[i] * dirX + y[i] * dirY - min) * scale;
    sortIndices(keys, bits, this.orders[axis], this.spare);
  }
}
