// The level as the collider sees it: tiles, exact obstacles and the edges of the walkable mesh.
// A layer is the first two as they are for some agents, such as those that can climb. `NO_LAYER` has none of them.
import { LevelDouble, MAX_EDGES, NO_LAYER } from '../../generated/layout';
import { double, setDouble } from '../memory';
import { awayX, awayY, beginSearch, edgeCount, Use } from './edges';
import { allowance, findMeshEdges, hasMesh } from './mesh';
import { Goal, hasOutlines, searchOutlines } from './outlines';
import { findTileEdges, hasTile, mayHoldTile, tileOf } from './tiles';

/** Meets the edges that come within `reach` of a segment, until `limit` are met. Returns how many were. */
export function findEdges(layer: i32, x: f64, y: f64, toX: f64, toY: f64, reach: f64, limit: i32): i32 {
  beginSearch(x, y, toX, toY, reach, limit, Use.count);
  findMeshEdges();
  if (layer == NO_LAYER) return edgeCount;
  findTileEdges(layer);
  if (hasOutlines()) searchOutlines(layer, Goal.edges);
  return edgeCount;
}

/** Keeps or stamps the edges of the tiles within `reach` of a box. Returns how many there may be. */
export function useTileEdges(
  layer: i32,
  minX: f64,
  minY: f64,
  maxX: f64,
  maxY: f64,
  reach: f64,
  limit: i32,
  use: Use,
): i32 {
  beginSearch(minX, minY, maxX, maxY, reach, limit, use);
  findTileEdges(layer);
  return edgeCount;
}

/**
 * Keeps the edges of the tiles within `reach` of the disc, and returns how many they are. It stops at one more than it has
 * room for. It answers with the vector from the nearest to the disc's centre.
 */
export function keepTileEdges(layer: i32): i32 {
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  useTileEdges(layer, x, y, x, y, double(LevelDouble.reach), MAX_EDGES + 1, Use.keep);
  setDouble(LevelDouble.toX, awayX);
  setDouble(LevelDouble.toY, awayY);
  return edgeCount;
}

export function isInWall(layer: i32, x: f64, y: f64): bool {
  return layer != NO_LAYER && (hasTile(layer, tileOf(x), tileOf(y)) || (hasOutlines() && isInOutline(layer, x, y)));
}

function isInOutline(layer: i32, x: f64, y: f64): bool {
  beginSearch(x, y, x, y, 0, 1, Use.count);
  return searchOutlines(layer, Goal.inside);
}

/** False only where no wall is within `reach` of the segment between two points. It is much quicker than `findEdges`. */
// @inline
export function mayMeetWall(layer: i32, from: v128, to: v128, reach: f64): bool {
  if (hasMesh() && reach > allowance) return true;
  if (layer == NO_LAYER) return false;
  if (hasOutlines()) {
    beginSearch(
      f64x2.extract_lane(from, 0),
      f64x2.extract_lane(from, 1),
      f64x2.extract_lane(to, 0),
      f64x2.extract_lane(to, 1),
      reach,
      1,
      Use.count,
    );
    if (searchOutlines(layer, Goal.boxes)) return true;
  }
  const margin = f64x2.splat(reach);
  return mayHoldTile(layer, f64x2.sub(f64x2.pmin(from, to), margin), f64x2.add(f64x2.pmax(from, to), margin));
}
