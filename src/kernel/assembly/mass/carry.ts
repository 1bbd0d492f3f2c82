// Moves the far agents by their velocity. At a million agents this waits for memory, so it reads each array once.
import { ASLEEP, BLOCK, CARRIED, Column, Double, PLACE_FIELD, Scratch, Store } from '../../generated/layout';
import { all, both, either, isBefore, mul, roundedBy, ROUNDER, unless } from '../agents/lanes';
import { unpublish, unpublishFour } from '../agents/marks';
import { array, double, float, four, int, round, setInt, TO_UNITS, unitStride } from '../memory';

/** Whether a step from a place leaves its cell, along one axis. All in quanta. */
// @inline
function leavesCell(place: v128, step: v128, cell: v128, perCell: v128, rounder: v128): v128 {
  let offset = i32x4.sub(place, i32x4.mul(roundedBy(mul(f32x4.convert_i32x4_s(place), perCell), rounder), cell));
  offset = i32x4.add(i32x4.add(offset, both(cell, i32x4.shr_s(offset, 31))), step);
  return i32x4.ge_u(offset, cell);
}

/** The first two of four places, and the last two, as a store holds them. */
// @inline
function firstTwo(places: v128, quantum: v128): v128 {
  return f64x2.mul(f64x2.convert_low_i32x4_s(places), quantum);
}

// @inline
function lastTwo(places: v128, quantum: v128): v128 {
  return firstTwo(v128.shuffle<i32>(places, places, 2, 3, 2, 3), quantum);
}

/** Not 0 where a store differs from four places. The entities are given as byte offsets, and `isRun` if they follow each other. */
// @inline
function differences(stored: usize, at: v128, isRun: bool, places: v128, quantum: v128): v128 {
  const first = isRun
    ? v128.load(stored + i32x4.extract_lane(at, 0))
    : v128.load64_lane(stored + i32x4.extract_lane(at, 1), v128.load64_zero(stored + i32x4.extract_lane(at, 0)), 1);
  const last = isRun
    ? v128.load(stored + i32x4.extract_lane(at, 0), 16)
    : v128.load64_lane(stored + i32x4.extract_lane(at, 3), v128.load64_zero(stored + i32x4.extract_lane(at, 2)), 1);
  return either(v128.xor(first, firstTwo(places, quantum)), v128.xor(last, lastTwo(places, quantum)));
}

// @inline
function storePlaces(stored: usize, at: v128, isRun: bool, places: v128, quantum: v128): void {
  const first = firstTwo(places, quantum);
  const last = lastTwo(places, quantum);
  if (isRun) {
    v128.store(stored + i32x4.extract_lane(at, 0), first);
    v128.store(stored + i32x4.extract_lane(at, 0), last, 16);
  } else {
    v128.store64_lane(stored + i32x4.extract_lane(at, 0), first, 0);
    v128.store64_lane(stored + i32x4.extract_lane(at, 1), first, 1);
    v128.store64_lane(stored + i32x4.extract_lane(at, 2), last, 0);
    v128.store64_lane(stored + i32x4.extract_lane(at, 3), last, 1);
  }
}

/** Moves four agents' places in the stores, unless the game may have written one of those. Returns whether it did. */
// @inline
function moveInStores(at: v128, isRun: bool, x: v128, y: v128, toX: v128, toY: v128, quantum: v128): bool {
  const xs = array(Store.x);
  const ys = array(Store.y);
  if (v128.any_true(either(differences(xs, at, isRun, x, quantum), differences(ys, at, isRun, y, quantum))))
    return false;
  storePlaces(xs, at, isRun, toX, quantum);
  storePlaces(ys, at, isRun, toY, quantum);
  return true;
}

/** Answers with the index that it got to, counted from `from`, × 2¹⁶ + the length of its list. */
// @inline
function carryRange(from: i32, to: i32, cellQuanta: i32, isInStores: bool): i32 {
  const stride = all(unitStride());
  const cell = i32x4.splat(cellQuanta);
  const perCell = all(1 / <f32>cellQuanta);
  const quantum = f64x2.splat(double(Double.unitScale) * <f64>TO_UNITS);
  const undisturbed = i32x4.splat(CARRIED | ASLEEP);
  const rounder = i32x4.splat(ROUNDER);
  // A byte for each four agents, after the room for the list.
  const lanesAt = array(Scratch.list) + (BLOCK << 2);
  const xs = array(Column.x);
  const ys = array(Column.y);
  let i = from;
  // V8 keeps what does not change out of a loop only if the test comes last.
  do {
    let carried = i32x4.eq(both(four(Column.flags, i), undisturbed), undisturbed);
    if (!isInStores && i + 4 > to) carried = both(carried, isBefore(i, to));
    const x = v128.load(xs + (i << 2));
    const y = v128.load(ys + (i << 2));
    const dx = both(carried, roundedBy(mul(four(Column.velocityX, i), stride), rounder));
    const dy = both(carried, roundedBy(mul(four(Column.velocityY, i), stride), rounder));
    const rises = f32x4.ne(both(carried, four(Column.riseRate, i)), all(0));
    const crosses = either(leavesCell(x, dx, cell, perCell, rounder), leavesCell(y, dy, cell, perCell, rounder));
    // Written whether or not they count, as a branch here would be missed often.
    store<u8>(lanesAt + ((i - from) >> 2), i32x4.bitmask(either(rises, both(carried, crosses))));
    const toX = i32x4.add(x, dx);
    const toY = i32x4.add(y, dy);
    if (isInStores) {
      const entities = array(Column.entity) + (i << 2);
      const at = i32x4.shl(v128.load(entities), 3);
      const pairs = load<i64>(entities);
      const first = <i32>pairs;
      const isRun = (<i32>(pairs >> 32) == first + 1) & (load<i64>(entities, 8) == pairs + 0x200000002) & (first >= 0);
      if (isRun) {
        if (!moveInStores(at, true, x, y, toX, toY, quantum)) break;
      } else if (i32x4.bitmask(at) != 0 || !moveInStores(at, false, x, y, toX, toY, quantum)) break;
    } else unpublishFour(i, unless(i32x4.splat(PLACE_FIELD), i32x4.eq(either(dx, dy), all(0))));
    v128.store(xs + (i << 2), toX);
    v128.store(ys + (i << 2), toY);
    i += 4;
  } while (i < to);
  return ((min(i, to) - from) << 16) | listLanes(from, min(i, to), lanesAt);
}

function listLanes(from: i32, to: i32, lanesAt: usize): i32 {
  let count = 0;
  for (let first = from; first < to; first += 32) {
    for (let lanes = load<u64>(lanesAt + ((first - from) >> 2)); lanes != 0; lanes &= lanes - 1) {
      const agent = first + ((<i32>ctz(lanes)) >> 3) * 4 + ((<i32>ctz(lanes)) & 7);
      if (agent < to) setInt(Scratch.list, count++, agent);
    }
  }
  return count;
}

/** Moves the carried agents, to be published. Lists those that entered another nav cell or whose height is changing. */
export function carry(from: i32, to: i32, cellQuanta: i32): i32 {
  return carryRange(from, to, cellQuanta, false);
}

/** The same, straight into the stores. It takes whole fours, and stops before one whose stored places are not exactly its own. */
export function carryInStores(from: i32, to: i32, cellQuanta: i32): i32 {
  return to - from < 4 ? 0 : carryRange(from, to - ((to - from) & 3), cellQuanta, true);
}

/** Takes back the last carry of one agent. */
export function uncarry(agent: i32): void {
  const stride = unitStride();
  setInt(Column.x, agent, int(Column.x, agent) - round(float(Column.velocityX, agent) * stride));
  setInt(Column.y, agent, int(Column.y, agent) - round(float(Column.velocityY, agent) * stride));
  unpublish(agent, PLACE_FIELD);
}
