// Steps over long runs of agents that a pass has no use for, sixteen at a time.
import { Column } from '../layout';
import { both, either, has } from './lanes';
import { array } from './memory';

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
export function pastAllWithout(name: i32, bits: i32, from: i32, to: i32): i32 {
  const column = array(name);
  for (; from + 16 <= to; from += 16) {
    const at = column + (from << 2);
    const any = either(either(v128.load(at), v128.load(at, 16)), either(v128.load(at, 32), v128.load(at, 48)));
    if (v128.any_true(has(any, bits))) break;
  }
  return from;
}
