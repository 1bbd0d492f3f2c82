// A barrier is an agent that stands and does not give way. Contacts are soft, so a crowd could press one of its own
// between two barriers; this makes them as hard as a wall.
import { Column, FIXED, PARKED, Sorted } from '../../generated/layout';
import { float, greater, int, lengthOf, lesser, round } from '../memory';
import { bufferX, bufferY, SLOP } from './contacts';
import { BLOCKS, listOf, rulesOf, YIELDS } from './neighbours';

/** Sweeps over the barriers that push an agent out. If one more still finds it in one, it stays where it was. */
const SWEEPS = 2;

/** Takes a sorted index, a pass whose buffer no longer changes, and the addresses of the agent's next place. */
export function keepOffBarriers(s: i32, pass: i32, addressX: usize, addressY: usize): void {
  const x = int(Column.x, int(Sorted.agent, s));
  const y = int(Column.y, int(Sorted.agent, s));
  for (let sweep = 0, isPushed = true; isPushed; sweep++) {
    isPushed = false;
    for (let entry = listOf(s), rules = <i32>load<u16>(rulesOf(s)); rules != 0; entry += 2, rules >>= 2) {
      const other = s + load<i16>(entry);
      if (!isBarrier(other, s, rules)) continue;
      const otherX = int(bufferX(pass), other);
      const otherY = int(bufferY(pass), other);
      const dx = <f32>(load<i32>(addressX) - otherX);
      const dy = <f32>(load<i32>(addressY) - otherY);
      const distance = greater(lengthOf(dx, dy), 1);
      // One that is in a barrier already, as after a teleport, only gets no deeper.
      const touching = float(Sorted.radius, s) + float(Sorted.radius, other) - 2 * SLOP;
      const nearest = lesser(touching, lengthOf(<f32>(x - otherX), <f32>(y - otherY)));
      if (distance > nearest - 2) continue;
      store<i32>(addressX, sweep < SWEEPS ? otherX + round((dx * nearest) / distance) : x);
      store<i32>(addressY, sweep < SWEEPS ? otherY + round((dy * nearest) / distance) : y);
      isPushed = sweep < SWEEPS;
    }
  }
}

/** The lowest two bits of `rules` are the other's. */
function isBarrier(other: i32, s: i32, rules: i32): bool {
  const flags = int(Sorted.flags, other);
  if (flags & FIXED) return (rules & (YIELDS | BLOCKS)) != 0;
  return rules & BLOCKS && (flags & ~int(Sorted.flags, s) & PARKED) != 0;
}
