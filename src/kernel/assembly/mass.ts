// The two passes of mass movement that visit every agent. Both take a `from` that is a multiple of 4.
import { ASLEEP, Column, FAR, Param } from '../layout';
import { all, both, either, indicesFrom, mul, unless } from './lanes';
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

/** Appends the indices of the lanes that are set. Returns the list's new end. */
// @inline
function append(end: usize, first: i32, lanes: i32): usize {
  for (; lanes != 0; lanes &= lanes - 1, end += 4) store<i32>(end, first + ctz(lanes));
  return end;
}

// @inline
function before(i: i32, to: i32): v128 {
  return i32x4.lt_s(indicesFrom(i), i32x4.splat(to));
}

/** Lists the agents that lack the flag. With `ASLEEP`, also the far ones whose deadline is before `time`. */
export function listLacking(from: i32, to: i32, list: usize, flag: i32, time: i32): i32 {
  const flagColumn = array(Column.flags);
  const deadlines = array(Column.aimY);
  let end = list;
  for (let i = from; i < to; i += 4) {
    const flags = v128.load(flagColumn + (i << 2));
    let content = hasAll(flags, flag);
    if (flag == ASLEEP) {
      const left = i32x4.shl(i32x4.sub(v128.load(deadlines + (i << 2)), i32x4.splat(time)), 2);
      content = unless(content, both(hasAll(flags, FAR), i32x4.shr_s(left, 31)));
    }
    const lanes = i32x4.bitmask(content);
    if (lanes != 15) end = append(end, i, i32x4.bitmask(before(i, to)) & ~lanes);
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

/**
 * Moves the far agents by their velocity, and leaves where every agent was in `oldX` and `oldY`. Lists the far ones
 * that entered another nav cell, or whose height is changing.
 */
export function carry(from: i32, to: i32, list: usize, oldX: usize, oldY: usize, cellQuanta: i32): i32 {
  const stride = all(param(Param.dt) * TO_QUANTA);
  const cell = i32x4.splat(cellQuanta);
  const perCell = all(1 / <f32>cellQuanta);
  const xs = array(Column.x);
  const ys = array(Column.y);
  let end = list;
  for (let i = from; i < to; i += 4) {
    const far = both(hasAll(four(Column.flags, i), FAR | ASLEEP), before(i, to));
    const x = v128.load(xs + (i << 2));
    const y = v128.load(ys + (i << 2));
    const dx = both(far, rounded(mul(four(Column.velocityX, i), stride)));
    const dy = both(far, rounded(mul(four(Column.velocityY, i), stride)));
    v128.store(oldX + ((i - from) << 2), x);
    v128.store(oldY + ((i - from) << 2), y);
    v128.store(xs + (i << 2), i32x4.add(x, dx));
    v128.store(ys + (i << 2), i32x4.add(y, dy));
    const rises = both(far, f32x4.ne(four(Column.beyond, i), all(0)));
    const crosses = either(leavesCell(x, dx, cell, perCell), leavesCell(y, dy, cell, perCell));
    end = append(end, i, i32x4.bitmask(either(rises, crosses)));
  }
  return (<i32>(end - list)) >> 2;
}
