// Visits the lattice nodes that a disc can walk to from a formation's anchor. They come in order of rank: the shape's own
// measure of distance plus the detour that walls force, so the flood has the formation's outline where the ground is open.
import { FloodField, GroundTest, HEX_ROW_STEP, Shape } from '../../generated/layout';
import {
  addTo,
  append,
  cellAt,
  DISTANCE,
  enterFlood,
  field,
  flood,
  Kind,
  makePoint,
  NEXT,
  takeFirst,
  Y,
} from './floodBlock';
import { ask } from './ground';
import { distanceOf, write } from './heap';

/** Stands in a node's distance once it has been visited. */
const VISITED: f64 = -1;

/** Of the node that the flood has just come to: the detour to it, and whether a disc can go anywhere within a step of it. */
export let detour: f64 = 0;
export let isOpen = false;

/** The length of the shortest walk from the anchor along eight directions. */
function octile(x: f64, y: f64): f64 {
  const across = abs(x - field(FloodField.anchorX));
  const down = abs(y - field(FloodField.anchorY));
  return max(across, down) + (Math.SQRT2 - 1) * min(across, down);
}

/** How far the shape must grow to take in a point: the radius of a disc with the same area, so that it compares with a walk. */
export function shapeDistance(x: f64, y: f64): f64 {
  const dx = x - field(FloodField.anchorX);
  const dy = y - field(FloodField.anchorY);
  if (field(FloodField.shape) == Shape.blob) return distanceOf(dx, dy);
  const ahead = dx * field(FloodField.facingX) + dy * field(FloodField.facingY);
  const aside = abs(dy * field(FloodField.facingX) - dx * field(FloodField.facingY));
  if (field(FloodField.shape) == Shape.wedge) return 1.286 * max(-ahead, ahead / 2 + aside * HEX_ROW_STEP);
  return 1.128 * max((abs(ahead) * field(FloodField.columns)) / field(FloodField.rows), aside);
}

/** A node's place along x, or with `axis` 1 along y. */
function placeOf(line: i32, axis: i32): f64 {
  return field(FloodField.originX + axis) + <f64>line * field(FloodField.step);
}

function lineOf(place: f64, axis: i32, stride: i32): i32 {
  return <i32>floor((place - field(FloodField.originX + axis)) / field(FloodField.step) / <f64>stride);
}

function offer(col: i32, row: i32, distance: f64): void {
  const x = placeOf(col, 0);
  const y = placeOf(row, 1);
  const rank = shapeDistance(x, y) + distance - octile(x, y);
  store<f64>(cellAt(Kind.node, col, row, true), distance, DISTANCE);
  const level = max(field(FloodField.level), floor((2 * rank) / field(FloodField.step)));
  append(Kind.waiting, <i32>level, 0, makePoint(col, row, 0), NEXT);
  addTo(FloodField.waiting, 1);
}

/** Starts from those of the 4 × 4 nodes round the anchor, `stride` apart, that are in its sight. Returns whether any are. */
export function seedFlood(stride: i32): bool {
  enterFlood();
  for (let node = 0; node < 16; node++) {
    const col = (lineOf(field(FloodField.anchorX), 0, stride) + (node & 3) - 1) * stride;
    const row = (lineOf(field(FloodField.anchorY), 1, stride) + (node >> 2) - 1) * stride;
    const x = placeOf(col, 0);
    const y = placeOf(row, 1);
    if (ask(GroundTest.startsAt, x, y, x, y)) offer(col, row, octile(x, y));
  }
  return field(FloodField.waiting) > 0;
}

/** Moves on to the next node; false when there is none left. */
export function advanceFlood(): bool {
  enterFlood();
  addTo(FloodField.nodesLeft, -1);
  while (field(FloodField.nodesLeft) > -1 && field(FloodField.waiting) > 0) {
    const point = takeFirst(Kind.waiting, <i32>field(FloodField.level), 0);
    addTo(point ? FloodField.waiting : FloodField.level, point ? -1 : 1);
    if (point && visit(<i32>load<f64>(point), <i32>load<f64>(point, Y))) return true;
  }
  return false;
}

function visit(col: i32, row: i32): bool {
  const node = cellAt(Kind.node, col, row, true);
  const distance = load<f64>(node, DISTANCE);
  if (distance == VISITED) return false;
  store<f64>(node, VISITED, DISTANCE);
  const step = field(FloodField.step);
  const x = placeOf(col, 0);
  const y = placeOf(row, 1);
  const reach = field(FloodField.radius) + step;
  write(flood, FloodField.x, x);
  write(flood, FloodField.y, y);
  isOpen = ask(GroundTest.isOpen, x - reach, y - reach, x + reach, y + reach);
  detour = distance - octile(x, y);
  for (let k = 0; k < 9; k++) {
    const across = (k % 3) - 1;
    const down = k / 3 - 1;
    const walked = distance + (k & 1 ? step : Math.SQRT2 * step);
    // Routes that differ only by rounding are not worth a second test.
    if (walked > load<f64>(cellAt(Kind.node, col + across, row + down, true), DISTANCE) - step / 1024) continue;
    if (isOpen || ask(GroundTest.passable, x, y, x + <f64>across * step, y + <f64>down * step))
      offer(col + across, row + down, walked);
  }
  return true;
}

/** Whether the disc can walk to this point from a node that the flood has come to. */
export function floodReaches(x: f64, y: f64): bool {
  enterFlood();
  for (let corner = 0; corner < 4; corner++) {
    const col = lineOf(x, 0, 1) + (corner & 1);
    const row = lineOf(y, 1, 1) + (corner >> 1);
    const isMet = load<f64>(cellAt(Kind.node, col, row, true), DISTANCE) < Infinity;
    if (isMet && ask(GroundTest.passable, placeOf(col, 0), placeOf(row, 1), x, y)) return true;
  }
  return false;
}
