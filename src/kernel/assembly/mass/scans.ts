// The passes of mass movement that visit every agent.
import { AIRBORNE, ASLEEP, BLOCK, CARRIED, Column, Scratch, VELOCITY_FIELD, Word } from '../../generated/layout';
import { array, float, four, int, round, setFloat, setInt, unitStride, word } from '../memory';
import { bitsWhere, both, either, unless } from '../agents/lanes';
import { faceReached } from '../agents/level';
import { unpublish } from '../agents/marks';
import { keepOffWalls, takeFloor } from '../agents/walls';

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

/** Room for an x and a y after the list, which the caller may be going through. */
// @inline
function sparePlace(): usize {
  return array(Scratch.list) + (BLOCK << 2);
}

/** Fences hold only tiles. Among exact walls, this cuts the velocity of each listed agent that is carried to what the next carry can safely add. */
export function clipCarries(count: i32): void {
  const stride = unitStride();
  const place = sparePlace();
  for (let k = 0; k < count; k++) {
    const agent = int(Scratch.list, k);
    if ((int(Column.flags, agent) & (CARRIED | ASLEEP)) != (CARRIED | ASLEEP) || int(Column.status, agent) & AIRBORNE)
      continue;
    const x = int(Column.x, agent);
    const y = int(Column.y, agent);
    store<i32>(place, x + round(float(Column.velocityX, agent) * stride));
    store<i32>(place, y + round(float(Column.velocityY, agent) * stride), 4);
    if (load<i32>(place) == x && load<i32>(place, 4) == y) continue;
    if (keepOffWalls(agent, place, place + 4)) {
      setFloat(Column.velocityX, agent, <f32>(load<i32>(place) - x) / stride);
      setFloat(Column.velocityY, agent, <f32>(load<i32>(place, 4) - y) / stride);
      unpublish(agent, VELOCITY_FIELD);
    }
    if (word(Word.hasFloors)) takeFloor(agent, faceReached(), load<i32>(place), load<i32>(place, 4));
  }
}

/** Takes an agent toward a place, as far as the walls let it. */
export function shift(agent: i32, toX: i32, toY: i32): void {
  const place = sparePlace();
  store<i32>(place, toX);
  store<i32>(place, toY, 4);
  keepOffWalls(agent, place, place + 4);
  setInt(Column.x, agent, load<i32>(place));
  setInt(Column.y, agent, load<i32>(place, 4));
  if (word(Word.hasFloors)) takeFloor(agent, faceReached(), load<i32>(place), load<i32>(place, 4));
}
