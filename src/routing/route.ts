import { ANY_FLOAT } from '../base/scalars.js';
import type { RoomMap } from './roomMap.js';
import { Tree } from './tree.js';
import { NO_ROUTE } from './types.js';

/** What a route takes before it has any steps, roughly, and what each waiting place adds. */
const ROUTE_BYTES = 512;
const WAITING_BYTES = 16;

/** The way to one goal for one class of disc. Times are in milliseconds of simulated time. */
export class Route {
  /** The goal and the largest radius that has asked for it. */
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  radius = ANY_FLOAT;
  references = 0;
  /** An earlier route that steers those who are far away, and how far the goal has travelled from that one's. */
  base = NO_ROUTE;
  drift = ANY_FLOAT;
  usedAt = 0;
  /** 0 until the first search. */
  searchedAt = 0;
  /** Since when it has been out of date, and since when somebody has been waiting; 0 for not. */
  staleSince = 0;
  waitingSince = 0;
  /** The name that orders find it by; empty when another route has that. */
  key = '';
  mesh!: RoomMap;
  readonly tree = new Tree();
  /** A node for each room in which somebody waits for a search, by the room's corner. Both are packed. */
  readonly waiting = new Map<number, number>();

  get bytes(): number {
    return ROUTE_BYTES + this.tree.bytes + this.waiting.size * WAITING_BYTES;
  }

  /** Drops all that searches found or were to find. */
  forget(): void {
    this.tree.load([]);
    this.waiting.clear();
    this.searchedAt = this.staleSince = this.waitingSince = 0;
  }
}

const PACK = 1 << 22;
export const packNode = (x: number, y: number): number => y * PACK + x;
export const unpackY = (packed: number): number => Math.round(packed / PACK) | 0;
export const unpackX = (packed: number): number => (packed - unpackY(packed) * PACK) | 0;
