// All that the collider knows of a level: the edges of its walls near a segment. Lengths are in simulation units.
// A kind of wall joins in by calling `meetEdge` from `findEdges` in walls.ts. Each thread has its own copy of this state.
import { LevelArray, MAX_EDGES } from '../../generated/layout';
import { array } from '../memory';
import { shareNearest } from '../segments';
import { stampEdge } from './stamp';

const ON_EDGE: f64 = 0.004;

/** The segment, which may be a point, and how near it an edge must come. */
export let fromX: f64 = 0;
export let fromY: f64 = 0;
export let toX: f64 = 0;
export let toY: f64 = 0;
export let reach: f64 = 0;
/** How many edges have been met, and how many are enough to end the search. */
export let edgeCount = 0;
export let enough = 0;
/** The square of the least distance so far, and the vector that it measures from an edge to the segment's start. */
export let nearestSquared: f64 = 0;
export let awayX: f64 = 0;
export let awayY: f64 = 0;
/** What is done with them. Only the calling thread may do more than count. */
export enum Use {
  count,
  /** They are kept in `LevelArray.edges`, as their two ends. */
  keep,
  /** They are stamped on a sector, of which the segment is the diagonal. */
  stamp,
}
// A number, as an enum member here would give the module a start function.
export let use: Use = 0;

export function beginSearch(x: f64, y: f64, endX: f64, endY: f64, within: f64, limit: i32, purpose: Use): void {
  fromX = x;
  fromY = y;
  toX = endX;
  toY = endY;
  reach = within;
  enough = limit;
  use = purpose;
  edgeCount = 0;
  nearestSquared = Infinity;
}

export function squaredToSegment(x: f64, y: f64, alongX: f64, alongY: f64): f64 {
  const share = shareNearest(x, y, alongX, alongY);
  return (x - alongX * share) * (x - alongX * share) + (y - alongY * share) * (y - alongY * share);
}

/** The wall stands `thickness` out from the edge. Below 0, a disc may come that much nearer. */
export function meetEdge(x: f64, y: f64, endX: f64, endY: f64, thickness: f64): void {
  if (use == Use.stamp) {
    stampEdge(x, y, endX, endY, fromX, fromY, reach);
    edgeCount++;
    return;
  }
  const alongX = endX - x;
  const alongY = endY - y;
  const share = shareNearest(fromX - x, fromY - y, alongX, alongY);
  let offX = fromX - x - alongX * share;
  let offY = fromY - y - alongY * share;
  let squared = offX * offX + offY * offY;
  const within = reach + thickness;
  if (squared >= within * within && !isNearRestOfSegment(x, y, alongX, alongY, within)) return;
  if (thickness != 0) {
    // From a point on the edge itself, the way out is to the edge's left.
    const isOn = squared < ON_EDGE * ON_EDGE;
    const scale =
      max((isOn ? 0 : sqrt(squared)) - thickness, 0) / sqrt(isOn ? alongX * alongX + alongY * alongY + 1e-12 : squared);
    offX = (isOn ? -alongY : offX) * scale;
    offY = (isOn ? alongX : offY) * scale;
    squared = offX * offX + offY * offY;
  }
  if (squared < nearestSquared) {
    nearestSquared = squared;
    awayX = offX;
    awayY = offY;
  }
  if (use == Use.keep && edgeCount < MAX_EDGES) {
    const at = array(LevelArray.edges) + (edgeCount << 5);
    v128.store(at, f64x2(x, y));
    v128.store(at, f64x2(endX, endY), 16);
  }
  edgeCount++;
}

/** Whether an edge, given by its start and the way along it, comes this near to the segment. */
export function isWithin(x: f64, y: f64, alongX: f64, alongY: f64, within: f64): bool {
  return (
    squaredToSegment(fromX - x, fromY - y, alongX, alongY) < within * within ||
    isNearRestOfSegment(x, y, alongX, alongY, within)
  );
}

function isNearRestOfSegment(x: f64, y: f64, alongX: f64, alongY: f64, within: f64): bool {
  const dx = toX - fromX;
  const dy = toY - fromY;
  if (dx == 0 && dy == 0) return false;
  const startX = x - fromX;
  const startY = y - fromY;
  const crosses =
    (dx * startY - dy * startX) * (dx * (startY + alongY) - dy * (startX + alongX)) < 0 &&
    (alongY * startX - alongX * startY) * (alongY * (startX - dx) - alongX * (startY - dy)) < 0;
  return (
    crosses ||
    squaredToSegment(startX, startY, dx, dy) < within * within ||
    squaredToSegment(startX + alongX, startY + alongY, dx, dy) < within * within ||
    squaredToSegment(toX - x, toY - y, alongX, alongY) < within * within
  );
}
