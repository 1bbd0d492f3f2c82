// The level as the collider sees it. A layer is the walls as they are for some agents, such as those that can climb.
import { beginSearch, edgeCount } from './edges';
import { findTileEdges, hasTile, tileOf } from './tiles';

/** Meets the edges that come within `reach` of a segment, until `limit` are met. Returns how many were. */
export function findEdges(layer: i32, x: f64, y: f64, toX: f64, toY: f64, reach: f64, limit: i32, keeps: bool): i32 {
  beginSearch(x, y, toX, toY, reach, limit, keeps);
  findTileEdges(layer);
  return edgeCount;
}

// @inline
export function isInWall(layer: i32, x: f64, y: f64): bool {
  return hasTile(layer, tileOf(x), tileOf(y));
}
