import type { DiscSet } from '../base/discSet.js';
import { padded } from '../base/rects.js';
import { clamp } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import type { Collider } from '../level/collider.js';
import type { TileSet } from '../level/tiles/tileSet.js';
import type { NavigationSettings } from './types.js';

/** A sector is 32 × 32 lattice nodes, so that each of its rows is one word. */
export const SECTOR_SHIFT = 5;
export const SECTOR_NODES = 32;
/** Nodes run from -EXTENT to EXTENT - 1. At the finest spacing, 2, that is twice the range of coordinates. */
export const EXTENT = 1 << 20;

/** What routes go round. */
export interface Obstacles {
  walls: TileSet;
  tileSize: number;
  collider: Collider;
  /** Agents that will not give way. */
  blockers: DiscSet;
}

/** The points that discs of one size class route over. Node (i, j) lies at (i × cell, j × cell). */
export interface Lattice {
  cell: number;
  /** The largest radius that fits at the same nodes as every radius in the class. */
  radius: number;
  key: string;
}

/** Finer lattices find no more passages worth having, and cost memory by the square. */
const MAX_CELLS_PER_HALF_TILE = 4;
/** Lets a disc into a gap of exactly its width, whatever the rounding. */
const FIT = 1 - 1e-6;

/** Nodes fall on half tiles where they can, so that the middle of every straight passage is one. */
export function latticeFor(radius: number, { wallTileSize, pathTileSize }: NavigationSettings): Lattice {
  const half = wallTileSize / 2;
  let cell = half / clamp(Math.round(half / pathTileSize), 1, MAX_CELLS_PER_HALF_TILE);
  // Tiles much smaller than the disc: up to this spacing, an edge between two nodes dips under 6% into a corner.
  while (cell * 2 <= Math.min(pathTileSize, (2 * radius) / 3)) cell *= 2;
  const unit = cell > half ? Math.max(half, cell / 4) : cell;
  const reach = (radius * FIT) / unit;
  let squared = Math.ceil(reach) * Math.ceil(reach);
  // A node's distance from a wall is unit × √(a² + b²) for whole a and b; the next such distance names the class.
  for (let a = 1; a < reach && cell <= half; a++) {
    const b = Math.ceil(Math.sqrt(reach * reach - a * a));
    squared = Math.min(squared, a * a + b * b);
  }
  const classRadius = unit * Math.sqrt(squared);
  return { cell, radius: classRadius, key: `${cell} ${classRadius}` };
}

/** The nodes whose freedom can depend on what lies in `area`, which is in simulation units. */
export function nodesNear({ cell, radius }: Lattice, area: Rect): Rect {
  const node = (at: number): number => clamp(Math.round(at / cell), -EXTENT, EXTENT - 1) | 0;
  return {
    minX: node(area.minX - radius),
    minY: node(area.minY - radius),
    maxX: node(area.maxX + radius),
    maxY: node(area.maxY + radius),
  };
}

/** The bits strictly between two positions along a sector's row. */
function bitsBetween(from: number, to: number): number {
  const first = Math.max(Math.floor(from) + 1, 0);
  const last = Math.min(Math.ceil(to) - 1, 31);
  return first > last ? 0 : (-1 << first) & (-1 >>> (31 - last));
}

/** The lowest run of set bits. */
export const lowestRun = (bits: number): number => bits & ~(bits + (bits & -bits));
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Sets the nodes nearer than `reach` to a box. All is in nodes from the sector's corner. */
function stamp(rows: Int32Array, left: number, top: number, right: number, bottom: number, reach: number): void {
  const last = Math.min(Math.ceil(bottom + reach) - 1, 31);
  for (let y = Math.max(Math.floor(top - reach) + 1, 0); y <= last; y++) {
    const gap = Math.max(top - y, y - bottom, 0);
    const spread = Math.sqrt(reach * reach - gap * gap);
    rows[y] |= bitsBetween(left - spread, right + spread);
  }
}

/** Fills in which nodes of the sector at node (x, y) are too near a wall for the disc, and which too near a blocker. */
export function rasterise(
  { walls, tileSize, blockers }: Obstacles,
  { cell, radius }: Lattice,
  x: number,
  y: number,
  walled: Int32Array,
  crowded: Int32Array,
): void {
  walled.fill(0);
  crowded.fill(0);
  const area = padded({ minX: x * cell, minY: y * cell, maxX: (x + 31) * cell, maxY: (y + 31) * cell }, radius);
  const scale = tileSize / cell;
  const reach = (radius * FIT) / cell;
  const firstCol = Math.floor(area.minX / tileSize);
  const lastCol = Math.floor(area.maxX / tileSize);
  for (let row = Math.floor(area.minY / tileSize); row * tileSize <= area.maxY; row++) {
    for (let chunk = firstCol >> 5; chunk <= lastCol >> 5; chunk++) {
      const left = chunk << 5;
      let bits = walls.rows[walls.chunkAt(chunk, row >> 5) + (row & 31)];
      bits &= bitsBetween(firstCol - left - 1, lastCol - left + 1);
      while (bits !== 0) {
        const run = lowestRun(bits);
        bits ^= run;
        const from = (left + lowestBit(run)) * scale - x;
        const to = (left + 32 - Math.clz32(run)) * scale - x;
        stamp(walled, from, row * scale - y, to, (row + 1) * scale - y, reach);
      }
    }
  }
  blockers.some(area, (discX, discY, discRadius) => {
    const [atX, atY] = [discX / cell - x, discY / cell - y];
    stamp(crowded, atX, atY, atX, atY, reach + discRadius / cell);
  });
}
