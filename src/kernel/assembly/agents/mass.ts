// The two passes of mass movement that visit every agent.
import { ASLEEP, CARRIED, Column, Param, PLACE_FIELD, Scratch } from '../../generated/layout';
import { array, four, int, param, setInt, TO_QUANTA } from '../memory';
import { all, bitsWhere, both, either, isBefore, mul, rounded, unless } from './lanes';
import { unpublishFour } from './marks';

/** Not 0 in the lanes that are awake, or are carried and late for their move. Beats wrap at 30 bits. */
// @inline
function isDue(i: i32, beat: v128): v128 {
  const flags = four(Column.flags, i);
  const late = i32x4.shr_s(i32x4.shl(i32x4.sub(four(Column.nextMoveAt, i), beat), 2), 31);
  return either(unless(i32x4.splat(ASLEEP), flags), bitsWhere(both(flags, late), CARRIED));
}

/** Lists the agents that are awake, and the carried ones whose next move is due before this beat. */
export function listDue(from: i32, to: i32, beat: i32): i32 {
  const now = i32x4.splat(beat);
  let count = 0;
  for (let i = from; i < to; i += 16) {
    const first = i16x8.narrow_i32x4_s(isDue(i, now), isDue(i + 4, now));
    const second = i16x8.narrow_i32x4_s(isDue(i + 8, now), isDue(i + 12, now));
    let lanes = i8x16.bitmask(i8x16.ne(i8x16.narrow_i16x8_s(first, second), i32x4.splat(0)));
    for (; lanes != 0 && i + ctz(lanes) < to; lanes &= lanes - 1) setInt(Scratch.list, count++, i + ctz(lanes));
  }
  return count;
}

/** Whether a step from a place leaves its cell, along one axis. All in quanta. */
// @inline
function leavesCell(place: v128, step: v128, cell: v128, perCell: v128): v128 {
  let offset = i32x4.sub(place, i32x4.mul(rounded(mul(f32x4.convert_i32x4_s(place), perCell)), cell));
  offset = i32x4.add(i32x4.add(offset, both(cell, i32x4.shr_s(offset, 31))), step);
  return i32x4.ge_u(offset, cell);
}

/**
 * Moves the carried agents by their velocity. For each that entered another nav cell or whose height is changing, it
 * lists the index and the x and y that it left.
 */
export function carry(from: i32, to: i32, cellQuanta: i32): i32 {
  const stride = all(param(Param.dt) * TO_QUANTA);
  const cell = i32x4.splat(cellQuanta);
  const perCell = all(1 / <f32>cellQuanta);
  const undisturbed = i32x4.splat(CARRIED | ASLEEP);
  let count = 0;
  for (let i = from; i < to; i += 4) {
    const carried = both(i32x4.eq(both(four(Column.flags, i), undisturbed), undisturbed), isBefore(i, to));
    const x = four(Column.x, i);
    const y = four(Column.y, i);
    const dx = both(carried, rounded(mul(four(Column.velocityX, i), stride)));
    const dy = both(carried, rounded(mul(four(Column.velocityY, i), stride)));
    const rises = f32x4.ne(both(carried, four(Column.riseRate, i)), all(0));
    const crosses = either(leavesCell(x, dx, cell, perCell), leavesCell(y, dy, cell, perCell));
    for (let lanes = i32x4.bitmask(either(rises, crosses)); lanes != 0; lanes &= lanes - 1) {
      const agent = i + ctz(lanes);
      setInt(Scratch.list, count++, agent);
      setInt(Scratch.list, count++, int(Column.x, agent));
      setInt(Scratch.list, count++, int(Column.y, agent));
    }
    v128.store(array(Column.x) + (i << 2), i32x4.add(x, dx));
    v128.store(array(Column.y) + (i << 2), i32x4.add(y, dy));
    unpublishFour(i, unless(i32x4.splat(PLACE_FIELD), i32x4.eq(either(dx, dy), i32x4.splat(0))));
  }
  return count;
}
