// The two passes of mass movement that visit every agent. Both take a `from` that is a multiple of 4.
import { ASLEEP, Column, FAR, Param } from '../layout';
import { all, both, either, indicesFrom, mul, pick, unless } from './lanes';
import { array, four, param, TO_QUANTA } from './memory';

/** Adding 1.5 × 2²³ leaves the nearest integer in the low bits. */
// @inline
function rounded(value: v128): v128 {
  return i32x4.sub(f32x4.add(value, all(12582912)), i32x4.splat(0x4b400000));
}

// @inline
function hasAll(flags: v128, bits: i32): v128 {
  return i32x4.eq(both(flags, i32x4.splat(bits)), i32x4.splat(bits));
}

// @inline
function before(i: i32, to: i32): v128 {
  return i32x4.lt_s(indicesFrom(i), i32x4.splat(to));
}

// @inline
function wanting(flags: v128, deadlines: v128, now: v128, toFlag: i32, timed: v128): i32 {
  const late = both(both(i32x4.shl(i32x4.sub(deadlines, now), 2), i32x4.shl(flags, clz(FAR))), timed);
  return i32x4.bitmask(unless(i32x4.shl(flags, toFlag), late)) ^ 15;
}

/** Lists the agents that lack the flag. With `ASLEEP`, also the far ones whose deadline is before `time`. */
export function listLacking(from: i32, to: i32, list: usize, flag: i32, time: i32): i32 {
  const flagColumn = array(Column.flags);
  const deadlines = array(Column.aimY);
  const now = i32x4.splat(time);
  // Each test leaves its answer in the sign bit, so sixteen agents who are content cost one branch.
  const toFlag = clz(flag);
  const timed = i32x4.splat(flag == ASLEEP ? -1 : 0);
  let end = list;
  for (let i = from; i < to; i += 16) {
    const flags = flagColumn + (i << 2);
    const due = deadlines + (i << 2);
    let lanes = wanting(v128.load(flags), v128.load(due), now, toFlag, timed);
    lanes |= wanting(v128.load(flags, 16), v128.load(due, 16), now, toFlag, timed) << 4;
    lanes |= wanting(v128.load(flags, 32), v128.load(due, 32), now, toFlag, timed) << 8;
    lanes |= wanting(v128.load(flags, 48), v128.load(due, 48), now, toFlag, timed) << 12;
    for (; lanes != 0 && i + ctz(lanes) < to; lanes &= lanes - 1, end += 4) store<i32>(end, i + ctz(lanes));
  }
  return (<i32>(end - list)) >> 2;
}

/** Whether a step from a place leaves its cell, along one axis. All in quanta. */
// @inline
function leavesCell(place: v128, step: v128, cell: v128, perCell: v128): v128 {
  let offset = i32x4.sub(place, i32x4.mul(rounded(mul(f32x4.convert_i32x4_s(place), perCell)), cell));
  offset = i32x4.add(i32x4.add(offset, both(cell, i32x4.shr_s(offset, 31))), step);
  return i32x4.ge_u(offset, cell);
}

/** Two places in quanta, as a Position of 64 or of 32 bits holds them. */
// @inline
function stored(places: v128, quantum: v128, isSingle: bool): v128 {
  const exact = f64x2.mul(f64x2.convert_low_i32x4_s(places), quantum);
  return isSingle ? f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(exact)) : exact;
}

// @inline
function upper(lanes: v128): v128 {
  return v128.shuffle<i32>(lanes, lanes, 2, 3, 2, 3);
}

/** The lanes in which four 64-bit coordinates are these places. */
// @inline
function holds(address: usize, places: v128, quantum: v128, isSingle: bool): v128 {
  const low = f64x2.eq(v128.load(address), stored(places, quantum, isSingle));
  return v128.shuffle<i32>(low, f64x2.eq(v128.load(address, 16), stored(upper(places), quantum, isSingle)), 0, 2, 4, 6);
}

// @inline
function publish(address: usize, places: v128, quantum: v128, mask: v128): void {
  v128.store(address, pick(i64x2.extend_low_i32x4_s(mask), stored(places, quantum, false), v128.load(address)));
  v128.store(
    address,
    pick(i64x2.extend_high_i32x4_s(mask), stored(upper(places), quantum, false), v128.load(address, 16)),
    16,
  );
}

/**
 * Moves the far agents by their velocity. `scratch` has arrays of `size` bytes: a list; where every agent was, x and y;
 * and, two each, the x and y of Position for the entities that are `offset` above these indices. It updates those
 * where the game has not changed them. The list is of index × 4, + 1 for an agent whose Position is not up to date,
 * + 2 for one that entered another nav cell or whose height is changing.
 */
export function carry(
  from: i32,
  to: i32,
  scratch: usize,
  size: usize,
  cellQuanta: i32,
  offset: i32,
  unitScale: f64,
  isSingle: bool,
): i32 {
  const stride = all(param(Param.dt) * TO_QUANTA);
  const cell = i32x4.splat(cellQuanta);
  const perCell = all(1 / <f32>cellQuanta);
  const quantum = f64x2.splat(unitScale / <f64>TO_QUANTA);
  let end = scratch;
  for (let i = from; i < to; i += 4) {
    const far = both(hasAll(four(Column.flags, i), FAR | ASLEEP), before(i, to));
    const x = four(Column.x, i);
    const y = four(Column.y, i);
    const dx = both(far, rounded(mul(four(Column.velocityX, i), stride)));
    const dy = both(far, rounded(mul(four(Column.velocityY, i), stride)));
    v128.store(scratch + size + ((i - from) << 2), x);
    v128.store(scratch + 2 * size + ((i - from) << 2), y);
    v128.store(array(Column.x) + (i << 2), i32x4.add(x, dx));
    v128.store(array(Column.y) + (i << 2), i32x4.add(y, dy));

    const atX = scratch + 3 * size + ((i - from) << 3);
    const atY = atX + 2 * size;
    let current = both(far, i32x4.eq(four(Column.entity, i), indicesFrom(i + offset)));
    current = both(current, both(holds(atX, x, quantum, isSingle), holds(atY, y, quantum, isSingle)));
    publish(atX, i32x4.add(x, dx), quantum, current);
    publish(atY, i32x4.add(y, dy), quantum, current);

    const rises = both(far, f32x4.ne(four(Column.beyond, i), all(0)));
    const crosses = i32x4.bitmask(
      either(rises, either(leavesCell(x, dx, cell, perCell), leavesCell(y, dy, cell, perCell))),
    );
    const stale = i32x4.bitmask(unless(far, current));
    for (let lanes = crosses | stale; lanes != 0; lanes &= lanes - 1, end += 4) {
      const lane = ctz(lanes);
      store<i32>(end, ((i + lane) << 2) | ((stale >> lane) & 1) | (((crosses >> lane) & 1) << 1));
    }
  }
  return (<i32>(end - scratch)) >> 2;
}
