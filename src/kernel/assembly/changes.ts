import { Column, MIRROR_FIELDS, Sorted, UNIT_SCALE, Word } from '../layout';
import { array, float, int, setInt, TO_UNITS, word } from './memory';

// @inline
function differs(address: usize, value: f32): i32 {
  return load<i32>(address) ^ reinterpret<i32>(value);
}

/** As `agrees` in src/crowd/sync.ts. */
// @inline
function strays(stored: f64, exact: f64, tolerance: f64): i32 {
  return <i32>!(abs(stored - exact) <= tolerance || stored == <f64>(<f32>exact));
}

/**
 * Sets `bit` in the status of each agent whose components may have been written. It reads copies of the stores, by
 * entity, that lie one after another where the sorted arrays do: x and y in 64 bits, then the others in 32.
 */
export function markWritten(from: i32, to: i32, bit: i32): void {
  const scale = load<f64>(UNIT_SCALE);
  const quantum = scale * <f64>TO_UNITS;
  const stride = word(Word.mirrorLength) << 2;
  for (let i = from; i < to; i++) {
    const entity = int(Column.entity, i);
    if (entity < 0) continue;
    const place = array(Sorted.agent) + (entity << 3);
    const field = array(Sorted.agent) + stride * (MIRROR_FIELDS - 6) + (entity << 2);
    const change =
      strays(load<f64>(place), <f64>int(Column.x, i) * quantum, quantum * 0.5) |
      strays(load<f64>(place + 2 * stride), <f64>int(Column.y, i) * quantum, quantum * 0.5) |
      differs(field, <f32>(<f64>float(Column.velocityX, i) * scale)) |
      differs(field + stride, <f32>(<f64>float(Column.velocityY, i) * scale)) |
      differs(field + 2 * stride, <f32>(<f64>int(Column.slotX, i) * quantum)) |
      differs(field + 3 * stride, <f32>(<f64>int(Column.slotY, i) * quantum)) |
      differs(field + 4 * stride, float(Column.ownSpeed, i)) |
      (word(Word.mirrorsHeight) ? differs(field + 5 * stride, float(Column.height, i)) : 0);
    if (change != 0) setInt(Column.status, i, int(Column.status, i) | bit);
  }
}
