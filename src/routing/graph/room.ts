import { overlaps } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import { lowestBit, lowestRun, SECTOR_NODES } from '../terrain/lattice.js';
import type { Node } from '../terrain/ways.js';

export const NO_NUMBER = -1;

/** Convex ground of one cost, on all of which the disc fits: a rectangle of nodes, or a polygon within those bounds. */
export class Room implements Rect {
  /** Its bounds in the units of the tree that holds it. */
  box: Rect = this;
  /** The rooms that share a side with it; found when first needed. */
  neighbours: Room[] | undefined = undefined;
  /** Its number in the map's graph. */
  number = NO_NUMBER;
  /** For `Regions` to read: its region, or one that has since become part of another. */
  region = 0;
  /** For a polygon: a hash of its corners, which is never 0. */
  shape = 0;
  /** For a polygon, in cells: its centre, the height there, and the rise in a cell along x and along y. */
  floor: number[] | undefined = undefined;
  /** For a polygon, in cells: the left and the right end of the side that leads to each neighbour. */
  gates: number[] | undefined = undefined;

  constructor(
    readonly minX: number,
    readonly minY: number,
    readonly maxX: number,
    readonly maxY: number,
    /** Of a unit of length. */
    readonly cost = 1,
    /** Blockers stand here: it can be crossed, at a toll. */
    readonly isCrowded = false,
    /** It is the one node at an end of a link. */
    readonly isMouth = false,
  ) {}
}

/** A node of a tree that finds rooms by place. */
export interface Branch<R> {
  readonly box: Rect;
  parts: Branch<R>[] | undefined;
  rooms: R[];
}

/** The rooms under a branch that reach into a box, or all of them. */
export function roomsIn<R extends Room>({ parts, rooms }: Branch<R>, box?: Rect, found: R[] = []): R[] {
  for (let k = 0; parts && k < parts.length; k++)
    if (!box || overlaps(parts[k].box, box)) roomsIn(parts[k], box, found);
  for (let k = 0; k < rooms.length; k++) if (!box || overlaps(rooms[k].box, box)) found.push(rooms[k]);
  return found;
}

/** Cuts the set bits of a sector into rooms, each a stack of equal runs. Clears the bits. */
function cutRooms(rows: Int32Array, x: number, y: number, cost: number, isCrowded: boolean, rooms: Room[]): void {
  for (let top = 0; top < SECTOR_NODES; top++) {
    while (rows[top] !== 0) {
      const run = lowestRun(rows[top]);
      const withEnds = run | (run << 1) | (run >>> 1);
      let row = top;
      while (row < SECTOR_NODES && (rows[row] & withEnds) === run) rows[row++] ^= run;
      rooms.push(new Room(x + lowestBit(run), y + top, x + 31 - Math.clz32(run), y + row - 1, cost, isCrowded));
    }
  }
}

/** The rooms of the sector at node (x, y). `costs` has one for each node, unless all are 1. Clears the rows. */
export function roomsOfSector(
  x: number,
  y: number,
  clear: Int32Array,
  crowded: Int32Array,
  costs: Float32Array | undefined,
  mouths: Node[],
): Room[] {
  const rooms: Room[] = [];
  for (const { x: mouthX, y: mouthY } of mouths) {
    const row = mouthY - y;
    const bit = 1 << (mouthX - x);
    if (((clear[row] | crowded[row]) & bit) === 0) continue;
    rooms.push(
      new Room(mouthX, mouthY, mouthX, mouthY, costs?.[32 * row + mouthX - x], (crowded[row] & bit) !== 0, true),
    );
    clear[row] &= ~bit;
    crowded[row] &= ~bit;
  }
  const alike = costs && new Int32Array(SECTOR_NODES);
  for (let top = 0; alike && top < SECTOR_NODES; top++) {
    while (clear[top] !== 0) {
      const cost = costs[32 * top + lowestBit(clear[top])];
      for (let row = top; row < SECTOR_NODES; row++) {
        for (let bits = clear[row]; bits !== 0; bits &= bits - 1)
          if (costs[32 * row + lowestBit(bits)] === cost) alike[row] |= bits & -bits;
        clear[row] ^= alike[row];
      }
      cutRooms(alike, x, y, cost, false, rooms);
    }
  }
  cutRooms(clear, x, y, 1, false, rooms);
  cutRooms(crowded, x, y, 1, true, rooms);
  return rooms;
}
