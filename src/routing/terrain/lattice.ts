import type { DiscSet } from '../../base/discSet.js';
import { padded } from '../../base/rects.js';
import { clamp } from '../../base/scalars.js';
import type { Rect } from '../../base/types.js';
import { LevelDouble } from '../../kernel/generated/layout.js';
import type { LevelCode } from '../../kernel/levelUnit.js';
import type { Level } from '../../level/level.js';
import type { NavigationSettings, Terrain } from './types.js';

/** The terrain as it is for one class of disc with one pass. */
export interface DiscGround {
  readonly terrain: Terrain;
  readonly lattice: Lattice;
  readonly pass: number;
  readonly layer: number;
}

/** A sector is 32 × 32 lattice nodes, so that each of its rows is one word. */
export const SECTOR_SHIFT = 5;
export const SECTOR_NODES = 32;
/** Nodes run from -EXTENT to EXTENT - 1. At the finest spacing, 2, that is twice the range of coordinates. */
export const EXTENT = 1 << 20;

/** A sector is known by a key made of its column and row. These take nodes. */
export const sectorOf = (x: number, y: number): number => ((y >> SECTOR_SHIFT) << 16) | ((x >> SECTOR_SHIFT) & 0xffff);

export function nodesOfSector(sector: number): Rect {
  const minX = (sector << 16) >> (16 - SECTOR_SHIFT);
  const minY = (sector >> 16) << SECTOR_SHIFT;
  return { minX, minY, maxX: minX + SECTOR_NODES - 1, maxY: minY + SECTOR_NODES - 1 };
}

/** About how many sectors hold any of these nodes. */
export const sectorsIn = (nodes: Rect): number =>
  ((nodes.maxX - nodes.minX) / SECTOR_NODES + 1) * ((nodes.maxY - nodes.minY) / SECTOR_NODES + 1);

/** Visits the sectors that hold any of these nodes. */
export function forEachSector(nodes: Rect, visit: (sector: number) => void): void {
  for (let y = nodes.minY & -SECTOR_NODES; y <= nodes.maxY; y += SECTOR_NODES)
    for (let x = nodes.minX & -SECTOR_NODES; x <= nodes.maxX; x += SECTOR_NODES) visit(sectorOf(x, y));
}

export const sectorBeside = (sector: number, across: number, down: number): number =>
  (((sector >> 16) + down) << 16) | ((sector + across) & 0xffff);

/** The points that discs of one size class route over. Node (i, j) lies at (i × cell, j × cell). */
export interface Lattice {
  cell: number;
  /** The largest radius that fits at the same nodes as every radius in the class. */
  radius: number;
  /** How many nodes make the side of a routing cell. A flow field keeps one of them where that closes no gap. */
  stride: number;
  nearWallCost: number;
  /** How far from touching a wall the ground still costs more, and whether it costs enough more for rooms to tell. */
  nearWallRange: number;
  hasBand: boolean;
  /** Among exact walls: how far from touching one that dearer ground reaches, or 0. */
  bandWidth: number;
  key: string;
}

/** Finer lattices find no more passages worth having, and cost memory by the square. */
const MAX_CELLS_PER_HALF_TILE = 4;
/** In simulation units: the range of `nearWallCost`, and what each unit of it adds. */
const BASE_RANGE = 20;
const RANGE_PER_COST = 5;
/** Above this `nearWallCost`, ground at a wall costs double. See assembly/level/sector.ts. */
const BAND_FROM = Math.sqrt(5 / 0.3);
/** Lets a disc into a gap of exactly its width, whatever the rounding. */
const FIT = 1 - 1e-6;

/** In simulation units. */
const EXACT_CELL = 16;

/** Nodes fall on half tiles where they can, so that the middle of every straight passage is one. */
export function latticeFor(radius: number, { wallTileSize, pathTileSize, nearWallCost }: NavigationSettings): Lattice {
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
  return {
    cell,
    radius: classRadius,
    stride: Math.max(Math.round(pathTileSize / cell), 1),
    nearWallCost,
    nearWallRange: nearWallCost > 0 ? BASE_RANGE + RANGE_PER_COST * nearWallCost : 0,
    hasBand: nearWallCost > BAND_FROM,
    bandWidth: 0,
    key: `${cell} ${classRadius}`,
  };
}

/** Among exact walls there are no nodes, and a cell is only the unit of routing. A class is 1/16 of a doubling of the radius. */
function exactLatticeFor(radius: number, settings: NavigationSettings, erodedBy: number): Lattice {
  const roundUp = (units: number): number => {
    let step = 1 / 16;
    while (step * 32 < units) step *= 2;
    return Math.ceil(units / step) * step;
  };
  const classRadius = radius > erodedBy ? erodedBy + roundUp(radius - erodedBy) : Math.min(roundUp(radius), erodedBy);
  const lattice = latticeFor(radius, settings);
  const bandWidth = lattice.hasBand ? lattice.nearWallRange * (1 - BAND_FROM / settings.nearWallCost) : 0;
  return { ...lattice, cell: EXACT_CELL, radius: classRadius, bandWidth, key: `exact ${classRadius}` };
}

/** The lattice for a radius on the level as it is. */
export function latticeOn({ isExact, mesh }: Level, radius: number, settings: NavigationSettings): Lattice {
  return isExact ? exactLatticeFor(radius, settings, mesh?.source.erodedBy ?? 0) : latticeFor(radius, settings);
}

/** Tells the kernel of the lattice, for the calls that follow. */
export function enterLattice(level: Level, lattice: Lattice): LevelCode {
  const { code } = level;
  const { doubles } = level.unit;
  doubles[LevelDouble.cell] = lattice.cell;
  doubles[LevelDouble.classRadius] = lattice.radius;
  doubles[LevelDouble.nearWallCost] = lattice.nearWallCost;
  doubles[LevelDouble.nearWallRange] = lattice.nearWallRange;
  return code;
}

/** The nodes whose freedom or cost can depend on what lies in `area`, which is in simulation units. */
export function nodesNear(lattice: Lattice, area: Rect): Rect {
  const { cell } = lattice;
  const radius = lattice.radius + lattice.nearWallRange;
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

/** Fills in which nodes of the sector at node (x, y) are too near a blocker for the disc. */
export function findCrowded(
  blockers: DiscSet,
  { cell, radius }: Lattice,
  x: number,
  y: number,
  rows: Int32Array,
): void {
  rows.fill(0);
  if (blockers.discs.length === 0) return;
  const area = padded({ minX: x * cell, minY: y * cell, maxX: (x + 31) * cell, maxY: (y + 31) * cell }, radius);
  blockers.some(area, (discX, discY, discRadius) => {
    const [atX, atY, reach] = [discX / cell - x, discY / cell - y, (radius * FIT + discRadius) / cell];
    for (let row = Math.max(Math.floor(atY - reach) + 1, 0); row < Math.min(atY + reach, SECTOR_NODES); row++) {
      const spread = Math.sqrt(reach * reach - (row - atY) * (row - atY));
      rows[row] |= bitsBetween(atX - spread, atX + spread);
    }
  });
}
