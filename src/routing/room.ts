import type { Rect } from '../base/types.js';
import { lowestBit, lowestRun, SECTOR_NODES } from './lattice.js';

/** A rectangle of nodes at all of which the disc fits, so that it can walk straight between any two. */
export class Room implements Rect {
  /** The rooms that share a side with it; found when first needed. */
  links: Room[] | undefined = undefined;
  region = 0;
  /** Which search last reached it, and its label's number in that search. */
  search = 0;
  label = 0;

  constructor(
    readonly minX: number,
    readonly minY: number,
    readonly maxX: number,
    readonly maxY: number,
    /** Blockers stand here: it can be crossed, at a toll. */
    readonly isCrowded: boolean,
  ) {}
}

/** Cuts the set bits of a sector into rooms, each a stack of equal runs. Clears the bits. */
export function cutRooms(rows: Int32Array, x: number, y: number, isCrowded: boolean, rooms: Room[]): void {
  for (let top = 0; top < SECTOR_NODES; top++) {
    while (rows[top] !== 0) {
      const run = lowestRun(rows[top]);
      const withEnds = run | (run << 1) | (run >>> 1);
      let row = top;
      while (row < SECTOR_NODES && (rows[row] & withEnds) === run) rows[row++] ^= run;
      rooms.push(new Room(x + lowestBit(run), y + top, x + 31 - Math.clz32(run), y + row - 1, isCrowded));
    }
  }
}
