// Lists whom each agent may touch in this step, once for all the contact passes.
import { FIXED, LANE_TABLES, RULE_BLOCK, RULE_YIELD, Scratch, Sorted, Word } from '../../generated/layout';
import { array, int, setInt, word } from '../memory';
import { MAX_SPAN } from './grid';
import { add, all, below, both, dot, indicesFrom, mul, quantaBetween, unless } from './lanes';
import { areOnOtherFloors, hasRules, ruleBetween } from './marks';

/** A list holds this many sorted indices, as 16-bit offsets from the agent's own. 0 is an empty place. */
const LIST_LENGTH = 8;
const MAX_OFFSET = 0x7000;
/** In summed radii: as far as a traveller's skin reaches. */
const CLOSE: f32 = 1.1;
/** An agent with too many neighbours keeps the nearest: it looks again, this much less far, up to this many times. */
const NARROWING: f32 = 0.8;
const MAX_LOOKS = 6;

/** A neighbour's two bits of `neighbourRules`. It has neither if the agent ignores it, and nor has an empty place. */
export const YIELDS = 1;
export const BLOCKS = 2;
const ALL_YIELD = 0x5555;

// @inline
export function listOf(s: i32): usize {
  return array(Sorted.neighbours) + (s << 4);
}

// @inline
export function rulesOf(s: i32): usize {
  return array(Sorted.neighbourRules) + (s << 1);
}

/** For each set of four lanes, the byte shuffles that pack those lanes together and that make room for them in a list. */
export function writeLaneTables(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    const table = LANE_TABLES + (lanes << 5);
    for (let byte = 0, left = lanes; byte < 16; byte++) {
      store<u8>(table + byte, left != 0 ? (ctz(left) << 2) + (byte & 1) : 0x80);
      store<u8>(table + 16 + byte, byte - 2 * popcnt(lanes));
      if (byte & 1) left &= left - 1;
    }
  }
}

/** Takes sorted indices, and leaves empty lists up to the next multiple of 4. */
export function listNeighbours(from: i32, to: i32): void {
  const xs = array(Sorted.evenX);
  const ys = array(Sorted.evenY);
  const radii = array(Sorted.radius);
  const rowBytes = word(Word.gridCols) << 2;
  const hasFloors = word(Word.hasFloors) != 0;
  // From a cell's place in this, the starts of the cells before it and after the next are 0 and 12 bytes on.
  const starts = array(Scratch.cellStarts) - 4;
  for (let s = from; s < ((to + 3) & ~3); s++) {
    let list = i32x4.splat(0);
    let count = 0;
    if (s < to && !(int(Sorted.flags, s) & FIXED)) {
      const x = v128.load32_splat(xs + (s << 2));
      const y = v128.load32_splat(ys + (s << 2));
      const radius = v128.load32_splat(radii + (s << 2));
      const own = i32x4.splat(s);
      const lastRow = starts + (int(Sorted.cell, s) << 2) + rowBytes;
      let close = all(CLOSE * CLOSE);
      let look = 0;
      do {
        list = i32x4.splat(0);
        count = 0;
        let row = lastRow - 2 * rowBytes;
        do {
          let j = load<i32>(row);
          let end = load<i32>(row, 12);
          if ((end - j > MAX_SPAN) | (<u32>(j - s + MAX_OFFSET) > 2 * MAX_OFFSET)) {
            j = max(min(max(s - MAX_SPAN / 2, j), end - MAX_SPAN), j);
            end = abs(j - s) > MAX_OFFSET ? j : min(end, j + MAX_SPAN);
          }
          do {
            const dx = quantaBetween(v128.load(xs + (j << 2)), x);
            const dy = quantaBetween(v128.load(ys + (j << 2)), y);
            const touching = add(radius, v128.load(radii + (j << 2)));
            const indices = indicesFrom(j);
            let others = unless(i32x4.lt_s(indices, i32x4.splat(end)), i32x4.eq(indices, own));
            if (hasFloors) others = unless(others, areOnOtherFloors(s, j));
            const lanes = i32x4.bitmask(both(others, below(dot(dx, dy, dx, dy), mul(mul(touching, touching), close))));
            const moved = i8x16.swizzle(list, v128.load(lanes << 5, LANE_TABLES + 16));
            list = v128.or(moved, i8x16.swizzle(i32x4.sub(indices, own), v128.load(lanes << 5, LANE_TABLES)));
            count += popcnt(lanes);
            j += 4;
          } while (j < end);
          row += rowBytes;
        } while (row <= lastRow);
        if (count <= LIST_LENGTH) break;
        close = mul(close, all(look < 2 ? NARROWING : NARROWING / 2));
      } while (++look < MAX_LOOKS);
    }
    v128.store(listOf(s), list);
    store<u16>(rulesOf(s), ALL_YIELD >> (2 * max(LIST_LENGTH - count, 0)));
    setInt(Sorted.touch, s, 0);
  }
  if (hasRules()) for (let s = from; s < to; s++) applyRules(s);
}

/** Done here once, as a call from the loop of a contact pass would slow that even where it is not made. */
function applyRules(s: i32): void {
  let rules = 0;
  for (let bit = 0; load<u16>(rulesOf(s)) >> bit; bit += 2) {
    const rule = ruleBetween(s, s + load<i16>(listOf(s) + bit));
    rules |= (rule == RULE_YIELD ? YIELDS : rule == RULE_BLOCK ? BLOCKS : 0) << bit;
  }
  store<u16>(rulesOf(s), rules);
}
