import { overlaps, unionOf } from './rects.js';
import type { Rect } from './types.js';

/** Of two items, the one of lower rank is listed first. */
export type Entry<T> = [item: T, rank: number, box: Rect];

/** A part of the tree, which never changes. It has two parts, or else the entries whose centres are in one cell. */
export interface Fork<T> {
  readonly box: Rect;
  /** The cell of one of its entries along a Morton curve. All of them agree on it but for the lowest `bits`. */
  readonly key: number;
  readonly bits: number;
  readonly parts: Fork<T>[];
  readonly entries: Entry<T>[];
}

/** Keys repeat after this many bits along each axis, which only slows a search. */
const AXIS_BITS = 15;

const byRank = <T>(a: Entry<T>, b: Entry<T>): number => a[1] - b[1];

/**
 * Items that come and go, to look up by their boxes. It is a binary radix tree, so an edit remakes only one path of it,
 * and its shape depends on what it holds and not on how that came about.
 */
export class BoxIndex<T> {
  root: Fork<T> | undefined = undefined;

  constructor(private readonly cellSize = 64) {}

  /** Without a rank, it takes out the item that was put in with this box. */
  put(item: T, box: Rect, rank?: number): void {
    const [col, row] = [box.minX + box.maxX, box.minY + box.maxY].map((sum) => sum / 2 / this.cellSize);
    let key = 0;
    for (let bit = 0; bit < AXIS_BITS; bit++) key |= (((col >> bit) & 1) + 2 * ((row >> bit) & 1)) << (2 * bit);
    const remake = (fork: Fork<T> | undefined): Fork<T> | undefined => {
      if (!fork || (fork.key === key && fork.bits === 0)) {
        const entries = fork?.entries.filter(([other]) => other !== item) ?? [];
        if (rank !== undefined) entries.push([item, rank, box]);
        const bounds = entries.sort(byRank).reduce<Rect | undefined>((all, entry) => unionOf(all, entry[2]), undefined);
        return bounds && { box: bounds, key, bits: 0, parts: [], entries };
      }
      const bits = Math.max(32 - Math.clz32(fork.key ^ key), fork.bits);
      const side = (key >> (bits - 1)) & 1;
      const parts = bits > fork.bits ? [fork, fork] : [...fork.parts];
      const part = remake(bits > fork.bits ? undefined : parts[side]);
      if (!part) return parts[1 - side];
      parts[side] = part;
      return { box: unionOf(parts[0].box, parts[1].box), key, bits, parts, entries: [] };
    };
    this.root = remake(this.root);
  }

  /** The entries that reach into a box, by rank. It stops looking once it has `enough`. */
  within(box: Rect, enough = Infinity): Entry<T>[] {
    const found: Entry<T>[] = [];
    const visit = (fork: Fork<T> | undefined): void => {
      if (!fork || found.length >= enough || !overlaps(fork.box, box)) return;
      fork.parts.forEach(visit);
      for (const entry of fork.entries) if (overlaps(entry[2], box)) found.push(entry);
    };
    visit(this.root);
    return found.sort(byRank);
  }

  anyIn(box: Rect): boolean {
    return this.root !== undefined && this.within(box, 1).length > 0;
  }
}
