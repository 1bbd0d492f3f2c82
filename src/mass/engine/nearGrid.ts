import type { IndexList } from '../../base/indexList.js';
import { ABSENT } from '../../kernel/generated/layout.js';
import type { Columns } from '../../kernel/kernel.js';

/** A cell is 2¹⁶ quanta, or 64 units, a side. */
export const NEAR_SHIFT = 16;

/** The awake agents that the kernel moves, in linked lists over a wrapping grid. Filled in a step when first asked. */
export class NearGrid {
  isStale = true;
  /** Entries are a place in `members` + 1; 0 ends a list. */
  heads = new Int32Array(0);
  bits = 0;
  /** For each: its x and y in quanta, its index, and the next entry. */
  members = new Int32Array(0);

  fill({ x, y, flags }: Columns, due: IndexList): void {
    this.isStale = false;
    let count = 0;
    for (let k = 0; k < due.length; k++) if (!(flags[due.items[k]] & ABSENT)) count++;
    // At least 128 cells a side, so that no search meets a cell twice.
    const bits = (this.bits = Math.max((33 - Math.clz32(count)) >> 1, 7));
    if (this.heads.length !== 1 << (2 * bits)) this.heads = new Int32Array(1 << (2 * bits));
    if (this.members.length < 4 * count || this.members.length > 64 * count + 65536)
      this.members = new Int32Array(6 * count);
    const { heads, members } = this;
    const wrap = (1 << bits) - 1;
    heads.fill(0);
    for (let k = 0, at = 0; k < due.length; k++) {
      const index = due.items[k];
      if (flags[index] & ABSENT) continue;
      const cell = (((y[index] >> NEAR_SHIFT) & wrap) << bits) | ((x[index] >> NEAR_SHIFT) & wrap);
      members[at] = x[index];
      members[at + 1] = y[index];
      members[at + 2] = index;
      members[at + 3] = heads[cell];
      heads[cell] = at + 1;
      at += 4;
    }
  }
}
