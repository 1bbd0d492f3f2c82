import { LatticeMap } from './graph/latticeMap.js';
import type { RoomMap } from './graph/roomMap.js';
import { PolygonMap } from './polygons/polygonMap.js';
import type { Lattice } from './terrain/lattice.js';
import type { Terrain } from './terrain/types.js';

/** Rectangles on a lattice serve tiles, and are much quicker to cut. Exact walls need polygons. */
export function createMap(terrain: Terrain, lattice: Lattice, pass: number): RoomMap {
  // V8 would inline a `new` into the hot readers of `Route.map`, and could then fail again and again to compile them.
  return Reflect.construct(terrain.level.isExact ? PolygonMap : LatticeMap, [terrain, lattice, pass]);
}
