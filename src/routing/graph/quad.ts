import type { Rect } from '../../base/types.js';
import { Room } from './room.js';

/** A square of the quadtree: four smaller ones, a sector's rooms, or open ground as a single room. */
export class Quad implements Rect {
  readonly maxX: number;
  readonly maxY: number;
  readonly box: Rect = this;
  parts: Quad[] | undefined = undefined;
  rooms: Room[] = [];
  isOpen = false;
  /** How many sectors with obstacles lie within half its size of it. */
  nearSectors = 0;
  /** For a sector that is not open: a bit for each node that is clear of walls and blockers. */
  freeRows: Int32Array | undefined = undefined;

  constructor(
    readonly minX: number,
    readonly minY: number,
    readonly size: number,
    readonly parent?: Quad,
  ) {
    this.maxX = minX + size - 1;
    this.maxY = minY + size - 1;
    this.open();
  }

  open(): void {
    // Leaves that are merged away lose their rooms, which tells those who remember them.
    if (this.parts) for (const part of this.parts) part.rooms = [];
    this.parts = undefined;
    this.rooms = [new Room(this.minX, this.minY, this.maxX, this.maxY)];
    this.isOpen = true;
  }

  split(): void {
    const half = this.size >> 1;
    this.parts = [0, 1, 2, 3].map((i) => new Quad(this.minX + (i & 1) * half, this.minY + (i >> 1) * half, half, this));
    this.rooms = [];
    this.isOpen = false;
  }

  /** Makes it a sector of these rooms. */
  fill(freeRows: Int32Array, rooms: Room[]): void {
    this.isOpen = false;
    this.freeRows = freeRows;
    this.rooms = rooms;
  }

  partAt(x: number, y: number): Quad {
    const half = this.size >> 1;
    return this.parts![(x - this.minX < half ? 0 : 1) + (y - this.minY < half ? 0 : 2)];
  }
}
