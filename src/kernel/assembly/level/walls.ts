// The level as the collider sees it. A layer is the walls as they are for some agents, such as those that can climb.
import { beginSearch, edgeCount, Use } from './edges';
import { findTileEdges, hasTile, mayHoldTile, tileOf } from './tiles';

/** Meets the edges that come within `reach` of a segment, until `limit` are met. Returns how many were. */
export function findEdges(layer: i32, x: f64, y: f64, toX: f64, toY: f64, reach: f64, limit: i32, keeps: bool): i32 {
  beginSearch(x, y, toX, toY, reach, limit, keeps ? Use.keep : Use.count);
  findTileEdges(layer);
  return edgeCount;
}

/** Stamps the edges within `reach` of a sector on its nodes. Returns how many there may be. */
export function stampEdges(layer: i32, minX: f64, minY: f64, maxX: f64, maxY: f64, reach: f64): i32 {
  beginSearch(minX, minY, maxX, maxY, reach, i32.MAX_VALUE, Use.stamp);
  findTileEdges(layer);
  return edgeCount;
}

// @inline
export function isInWall(layer: i32, x: f64, y: f64): bool {
  return hasTile(layer, tileOf(x), tileOf(y));
}

/** False only where no wall is within `reach` of the segment. It is much quicker than `findEdges`. */
// @inline
export function mayMeetWall(layer: i32, x: f64, y: f64, toX: f64, toY: f64, reach: f64): bool {
  const low = f64x2.sub(f64x2.pmin(f64x2(x, y), f64x2(toX, toY)), f64x2.splat(reach));
  const high = f64x2.add(f64x2.pmax(f64x2(x, y), f64x2(toX, toY)), f64x2.splat(reach));
  return mayHoldTile(
    layer,
    f64x2.extract_lane(low, 0),
    f64x2.extract_lane(low, 1),
    f64x2.extract_lane(high, 0),
    f64x2.extract_lane(high, 1),
  );
}
