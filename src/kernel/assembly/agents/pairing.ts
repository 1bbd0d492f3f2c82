// Pairs the members of a formation with its sites. Each of these two sets of points is sorted along two axes at right
// angles, so that any range of it can be cut in two along either. Row 2 × set + axis has a set's order along an axis.
// The work is done in the sorted arrays that negotiation does not read, as an order may come just before that.
import { Double, Sorted } from '../../generated/layout';
import { array, double, int, setDouble, setInt } from '../memory';

/** The first of four arrays each: the points in a row's order within each range, and their sort keys by point. */
const LISTS = Sorted.evenX;
const KEYS = Sorted.velocityX;
const SPARE = Sorted.touch;
/** The numbers that a call takes, as 64-bit floats. It has room for 16 KB at least. */
const INPUT = Sorted.neighbours;
/** Halving stops at ranges this small; trades sort them out. */
const LEAF_SIZE = 4;

// @inline
function input(at: i32): f64 {
  return load<f64>(array(INPUT) + (at << 3));
}

/** Sorts a set, given as all its x and then all its y, along an axis and across it. */
export function rank(set: i32, count: i32, axisX: f64, axisY: f64): void {
  const digitBits = count < 64 ? 7 : count < 512 ? 9 : 11;
  makeKeys(2 * set, count, 2 * digitBits, axisX, axisY);
  makeKeys(2 * set + 1, count, 2 * digitBits, -axisY, axisX);
  for (let row = 2 * set; row < 2 * set + 2; row++) {
    for (let point = 0; point < count; point++) setInt(LISTS + row, point, point);
    sortByDigit(KEYS + row, LISTS + row, SPARE, count, 0, digitBits);
    sortByDigit(KEYS + row, SPARE, LISTS + row, count, digitBits, digitBits);
  }
}

function makeKeys(row: i32, count: i32, bits: i32, axisX: f64, axisY: f64): void {
  let low: f64 = Infinity;
  let high: f64 = -Infinity;
  for (let point = 0; point < count; point++) {
    const along = input(point) * axisX + input(count + point) * axisY;
    if (along < low) low = along;
    if (along > high) high = along;
  }
  const scale = high > low ? <f64>((1 << bits) - 1) / (high - low) : 0;
  for (let point = 0; point < count; point++)
    setInt(KEYS + row, point, <i32>((input(point) * axisX + input(count + point) * axisY - low) * scale));
  setDouble(Double.keyLength + row, scale > 0 ? 1 / scale : 0);
}

/** A counting sort from one array into another. Ties keep their order. */
function sortByDigit(keys: i32, from: i32, into: i32, count: i32, shift: i32, bits: i32): void {
  const mask = (1 << bits) - 1;
  memory.fill(array(INPUT), 0, 4 << bits);
  for (let at = 0; at < count; at++) {
    const digit = (int(keys, at) >> shift) & mask;
    setInt(INPUT, digit, int(INPUT, digit) + 1);
  }
  for (let digit = 0; digit < mask; digit++) setInt(INPUT, digit + 1, int(INPUT, digit + 1) + int(INPUT, digit));
  while (count-- > 0) {
    const digit = (int(keys, int(from, count)) >> shift) & mask;
    setInt(INPUT, digit, int(INPUT, digit) - 1);
    setInt(into, int(INPUT, digit), int(from, count));
  }
}

/** The coordinate, counted from the lowest, of the point at a position in a row. */
function along(row: i32, position: i32): f64 {
  return <f32>(<f64>int(KEYS + row, int(LISTS + row, position)) * double(Double.keyLength + row));
}

/** How far a range stretches along a row's axis, without its outermost few, which may be strays. */
export function extentOf(row: i32, start: i32, end: i32): f64 {
  const strays = (end - start) >> 3;
  return along(row, end - 1 - strays) - along(row, start + strays);
}

/** Makes two ranges of one, in the set's other row too: the points before `middle` in this row, and the rest. */
export function split(row: i32, start: i32, middle: i32, end: i32): void {
  const list = array(LISTS + (row ^ 1));
  const spare = array(SPARE);
  const pivot = int(LISTS + row, middle);
  const pivotKey = int(KEYS + row, pivot);
  let low = list + (start << 2);
  let high = spare;
  for (let at = start; at < end; at++) {
    const point = load<i32>(list + (at << 2));
    // Writing to both sides avoids a branch that can't be predicted.
    const isLow = <i32>(int(KEYS + row, point) < pivotKey + <i32>(point < pivot));
    store<i32>(low, point);
    store<i32>(high, point);
    low += isLow << 2;
    high += (isLow ^ 1) << 2;
  }
  for (let at = spare; at < high; at += 4) store<i32>(low + at - spare, load<i32>(at));
}

/** Near the middle, where the gaps are widest: a cut through a rank of equals would send some of them far aside. */
function chooseCut(axis: i32, start: i32, end: i32): i32 {
  const middle = (start + end) >> 1;
  if (end - start <= 2 * LEAF_SIZE) return middle;
  const reach = <i32>(0.6 * sqrt(<f64>(end - start)));
  let cut = middle;
  let widest: f64 = 0;
  let before: f64 = Infinity;
  for (let at = middle - reach - 1; at <= middle + reach; at++) {
    const here = along(axis, at) + along(2 + axis, at);
    if (here - before > widest) {
      widest = here - before;
      cut = at;
    }
    before = here;
  }
  return cut;
}

/** Halves both sets alike, across whichever axis both stretch along most, until they pair off in order. */
export function halve(start: i32, end: i32): void {
  if (end - start <= LEAF_SIZE) return;
  const axis = <i32>(
    (extentOf(1, start, end) * extentOf(3, start, end) > extentOf(0, start, end) * extentOf(2, start, end))
  );
  const middle = chooseCut(axis, start, end);
  split(axis, start, middle, end);
  split(2 + axis, start, middle, end);
  halve(start, middle);
  halve(middle, end);
}

/**
 * Takes pairs, each as a member's x and y and then its slot's. Swaps the slots of those, at most `window` apart, whose
 * summed squared distance that shortens. Two members who have no such trade left never pass through each other.
 */
export function trade(count: i32, window: i32, rounds: i32): void {
  const end = array(INPUT) + (count << 5);
  for (let hasTraded = true; hasTraded && rounds-- > 0;) {
    hasTraded = false;
    for (let pair = array(INPUT); pair < end; pair += 32) {
      for (let other = pair + 32; other < end && other <= pair + (window << 5); other += 32) {
        const slot = v128.load(pair, 16);
        const otherSlot = v128.load(other, 16);
        const gains = f64x2.mul(f64x2.sub(v128.load(pair), v128.load(other)), f64x2.sub(slot, otherSlot));
        if (f64x2.extract_lane(gains, 0) + f64x2.extract_lane(gains, 1) >= 0) continue;
        v128.store(pair, otherSlot, 16);
        v128.store(other, slot, 16);
        hasTraded = true;
      }
    }
  }
}
