// Steps over long runs of agents that a pass has no use for, sixteen at a time.
import { Column, Word } from '../../generated/layout';
import { array, four, word } from '../memory';
import { both, either, has } from './lanes';

/** From `from` on, the start of the first sixteen agents of which not all have the flag; at least `to` - 15. */
export function pastAllWith(flag: i32, from: i32, to: i32): i32 {
  const column = array(Column.flags);
  const bit = i32x4.splat(flag);
  for (; from + 16 <= to; from += 16) {
    const at = column + (from << 2);
    const shared = both(both(v128.load(at), v128.load(at, 16)), both(v128.load(at, 32), v128.load(at, 48)));
    if (!i32x4.all_true(both(shared, bit))) break;
  }
  return from;
}

/** The same for the first sixteen of which any has one of `bits` in a column. */
// @inline
function pastAllWithout(name: i32, bits: i32, from: i32, to: i32): i32 {
  const column = array(name);
  for (; from + 16 <= to; from += 16) {
    const at = column + (from << 2);
    const any = either(either(v128.load(at), v128.load(at, 16)), either(v128.load(at, 32), v128.load(at, 48)));
    if (v128.any_true(has(any, bits))) break;
  }
  return from;
}

/** The first agent from `from` on with any of `bits` in an integer column, or -1. */
export function findNext(column: i32, bits: i32, from: i32): i32 {
  const count = word(Word.agentCount);
  for (let i = pastAllWithout(column, bits, from, count); i < count; i += 4) {
    const lanes = i32x4.bitmask(has(four(column, i), bits));
    if (lanes != 0) return i + ctz(lanes) < count ? i + ctz(lanes) : -1;
  }
  return -1;
}
