// The two passes of mass movement that visit every agent. Both take a `from` that is a multiple of 4.
import { ASLEEP, Column, FAR, Param } from '../layout';
import { all, both, either, indicesFrom, mul, unless } from './lanes';
import { array, param, TO_QUANTA } from './memory';

/** The bits of 1.5 × 2²³. Adding that leaves the nearest integer in the low bits. */
const ROUNDER = 0x4b400000;

// @inline
function rounded(value: v128, rounder: v128): v128 {
  return i32x4.sub(f32x4.add(value, rounder), rounder);
}

// @inline
function before(i: i32, to: i32): v128 {
  return i32x4.lt_s(indicesFrom(i), i32x4.splat(to));
}

/** Not 0 in the lanes that lack a flag of `wanted`, or have one of `timed` and are late. */
// @inline
function wanting(flagsAt: usize, deadlinesAt: usize, now: v128, wanted: v128, timed: v128): v128 {
  const flags = v128.load(flagsAt);
  const late = i32x4.shr_s(i32x4.shl(i32x4.sub(v128.load(deadlinesAt), now), 2), 31);
  return either(unless(wanted, flags), both(both(flags, timed), late));
}

/** Lists the agents that lack the flag. With `ASLEEP`, also the far ones whose deadline is before `time`. */
export function listLacking(from: i32, to: i32, list: usize, flag: i32, time: i32): i32 {
  const flagColumn = array(Column.flags);
  const deadlines = array(flag == ASLEEP ? Column.aimY : Column.flags);
  const now = i32x4.splat(time);
  const wanted = i32x4.splat(flag);
  const timed = i32x4.splat(flag == ASLEEP ? FAR : 0);
  let end = list;
  for (let i = from; i < to; i += 16) {
    const flags = flagColumn + (i << 2);
    const due = deadlines + (i << 2);
    const first = wanting(flags, due, now, wanted, timed);
    const second = wanting(flags + 16, due + 16, now, wanted, timed);
    const third = wanting(flags + 32, due + 32, now, wanted, timed);
    const fourth = wanting(flags + 48, due + 48, now, wanted, timed);
    if (!v128.any_true(either(either(first, second), either(third, fourth)))) continue;
    const packed = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.narrow_i32x4_s(third, fourth));
    let lanes = i8x16.bitmask(i8x16.ne(packed, i32x4.splat(0)));
    for (; lanes != 0 && i + ctz(lanes) < to; lanes &= lanes - 1, end += 4) store<i32>(end, i + ctz(lanes));
  }
  return (<i32>(end - list)) >> 2;
}

/** Whether a step from a place leaves its cell, along one axis. All in quanta. */
// @inline
function leavesCell(place: v128, step: v128, cell: v128, perCell: v128, rounder: v128): v128 {
  let offset = i32x4.sub(place, i32x4.mul(rounded(mul(f32x4.convert_i32x4_s(place), perCell), rounder), cell));
  offset = i32x4.add(i32x4.add(offset, both(cell, i32x4.shr_s(offset, 31))), step);
  return i32x4.ge_u(offset, cell);
}

/** The first two of four places in quanta, or the last two, in world units. */
// @inline
function firstTwo(places: v128, quantum: v128): v128 {
  return f64x2.mul(f64x2.convert_low_i32x4_s(places), quantum);
}

// @inline
function lastTwo(places: v128, quantum: v128): v128 {
  return firstTwo(v128.shuffle<i32>(places, places, 2, 3, 2, 3), quantum);
}

/** Whether a Position of 64 or of 32 bits holds this place. */
// @inline
function holds(address: usize, place: i32, quantum: f64): bool {
  const exact = <f64>place * quantum;
  return load<f64>(address) == exact || load<f64>(address) == <f64>(<f32>exact);
}

/**
 * Moves the far agents by their velocity. `stored` and `stored + size` hold the x and y of Position, as 64-bit floats,
 * for the entities that are `offset` above these indices; it updates those that the game has not changed. It lists,
 * with the x and y that it left, index × 4, + 1 for an agent whose Position is not up to date, + 2 for one that entered
 * another nav cell or whose height is changing.
 */
export function carry(
  from: i32,
  to: i32,
  list: usize,
  stored: usize,
  size: usize,
  cellQuanta: i32,
  offset: i32,
  quantum: f64,
): i32 {
  const stride = all(param(Param.dt) * TO_QUANTA);
  const cell = i32x4.splat(cellQuanta);
  const perCell = all(1 / <f32>cellQuanta);
  const quanta = f64x2.splat(quantum);
  const rounder = i32x4.splat(ROUNDER);
  const carried = i32x4.splat(FAR | ASLEEP);
  const fours = i32x4.splat(4);
  let entities = indicesFrom(from + offset);
  const xs = array(Column.x);
  const ys = array(Column.y);
  const flagColumn = array(Column.flags);
  const entityColumn = array(Column.entity);
  const velocitiesX = array(Column.velocityX);
  const velocitiesY = array(Column.velocityY);
  const rates = array(Column.beyond);
  let end = list;
  let at = from << 2;
  let atX = stored;
  // V8 keeps what does not change out of a loop only if the test comes last.
  do {
    let far = i32x4.eq(both(v128.load(flagColumn + at), carried), carried);
    if (at + 16 > to << 2) far = both(far, before(at >> 2, to));
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    const dx = both(far, rounded(mul(v128.load(velocitiesX + at), stride), rounder));
    const dy = both(far, rounded(mul(v128.load(velocitiesY + at), stride), rounder));
    const nextX = i32x4.add(x, dx);
    const nextY = i32x4.add(y, dy);
    v128.store(xs + at, nextX);
    v128.store(ys + at, nextY);
    const rises = f32x4.ne(both(far, v128.load(rates + at)), all(0));
    const crosses = i32x4.bitmask(
      either(rises, either(leavesCell(x, dx, cell, perCell, rounder), leavesCell(y, dy, cell, perCell, rounder))),
    );

    const atY = atX + size;
    const sameX = both(f64x2.eq(v128.load(atX), firstTwo(x, quanta)), f64x2.eq(v128.load(atX, 16), lastTwo(x, quanta)));
    const sameY = both(f64x2.eq(v128.load(atY), firstTwo(y, quanta)), f64x2.eq(v128.load(atY, 16), lastTwo(y, quanta)));
    const inLine = both(far, i32x4.eq(v128.load(entityColumn + at), entities));
    let doubtful = 0;
    if (i32x4.bitmask(both(inLine, both(sameX, sameY))) == 15) {
      v128.store(atX, firstTwo(nextX, quanta));
      v128.store(atX, lastTwo(nextX, quanta), 16);
      v128.store(atY, firstTwo(nextY, quanta));
      v128.store(atY, lastTwo(nextY, quanta), 16);
    } else doubtful = i32x4.bitmask(far);

    if ((crosses | doubtful) != 0) {
      // The places that they left wait just past where this round's entries can reach.
      const left = end + 48;
      v128.store(left, x);
      v128.store(left, y, 16);
      for (let lanes = crosses | doubtful; lanes != 0; lanes &= lanes - 1) {
        const lane = ctz(lanes);
        const oldX = load<i32>(left + (lane << 2));
        const oldY = load<i32>(left + (lane << 2), 16);
        let news = ((doubtful >> lane) & 1) | (((crosses >> lane) & 1) << 1);
        const storedX = atX + (lane << 3);
        if (
          news & (i32x4.bitmask(inLine) >> lane) & 1 &&
          holds(storedX, oldX, quantum) &&
          holds(storedX + size, oldY, quantum)
        ) {
          store<f64>(storedX, <f64>load<i32>(xs + at + (lane << 2)) * quantum);
          store<f64>(storedX + size, <f64>load<i32>(ys + at + (lane << 2)) * quantum);
          news &= 2;
        }
        store<i32>(end, at + (lane << 2) + news);
        store<i32>(end, oldX, 4);
        store<i32>(end, oldY, 8);
        if (news != 0) end += 12;
      }
    }
    at += 16;
    atX += 32;
    entities = i32x4.add(entities, fours);
  } while (at < to << 2);
  return (<i32>(end - list)) >> 2;
}
