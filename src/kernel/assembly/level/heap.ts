// Blocks of `LevelArray.heap`, which JavaScript hands out, and the priority queue that searches and fields both use.
import { LevelArray } from '../../generated/layout';
import { array } from '../memory';

/** The address of a block. Blocks are known by their offset, as the heap moves when the level's memory grows. */
// @inline
export function addressOf(block: i32): usize {
  return array(LevelArray.heap) + block;
}

/** A record is a run of 64-bit floats, named by one of `LEVEL_RECORDS`. */
// @inline
export function read(record: usize, field: i32): f64 {
  return load<f64>(record + (field << 3));
}

// @inline
export function write(record: usize, field: i32, value: f64): void {
  store<f64>(record + (field << 3), value);
}

/** Adds to a binary heap of `size` entries. The bits of a key that is not negative sort as an integer does. */
export function enqueue(queue: usize, size: i32, key: f32, value: i32): void {
  const entry = ((<u64>reinterpret<u32>(key)) << 32) | (<u64>value);
  let hole = size;
  for (; hole > 0 && load<u64>(queue + (((hole - 1) >> 1) << 3)) > entry; hole = (hole - 1) >> 1)
    store<u64>(queue + (hole << 3), load<u64>(queue + (((hole - 1) >> 1) << 3)));
  store<u64>(queue + (hole << 3), entry);
}

// @inline
export function leastKey(queue: usize): f32 {
  return load<f32>(queue, 4);
}

/** Takes the value with the least key off a heap that has `size` entries without it. */
export function dequeue(queue: usize, size: i32): i32 {
  const first = load<i32>(queue);
  const last = load<u64>(queue + (size << 3));
  let hole = 0;
  for (let below = 1; below < size; below = 2 * hole + 1) {
    below += <i32>(load<u64>(queue + (below << 3), 8) < load<u64>(queue + (below << 3)));
    if (load<u64>(queue + (below << 3)) >= last) break;
    store<u64>(queue + (hole << 3), load<u64>(queue + (below << 3)));
    hole = below;
  }
  store<u64>(queue + (hole << 3), last);
  return first;
}

// @inline
export function distanceOf(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

// Plain comparisons: the built-in min and max pay for their handling of NaN.
// @inline
export function clamped(value: f64, low: f64, high: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.pmax(f64x2.splat(value), f64x2.splat(low)), f64x2.splat(high)), 0);
}
