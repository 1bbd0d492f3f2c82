// Exact obstacles as edges. Each is an `OutlineField` record and then its corners; a circle is one corner with a thickness.
import { ForkField, LevelWord, OutlineField } from '../../generated/layout';
import { word } from '../memory';
import { shareNearest } from '../segments';
import { edgeCount, enough, fromX, fromY, isWithin, meetEdge, reach, toX, toY } from './edges';
import { addressOf, clamped, distanceOf, read } from './heap';
import { face, floorAt, standOn, walk } from './mesh';
import { floored } from './tiles';

/** In simulation units: how far a search may pass from a box and still look into it. */
const ROUNDING: f64 = 0.01;

// @inline
export function hasOutlines(): bool {
  return word(LevelWord.outlineRoots) != 0;
}

/** What a search does with the outlines whose boxes are near its segment. */
export enum Goal {
  /** It only says whether there are any. */
  boxes,
  /** It meets their edges. */
  edges,
  /** It says whether one holds the segment's start. */
  inside,
}

export function searchOutlines(layer: i32, goal: Goal): bool {
  const half = f64x2.mul(f64x2(toX - fromX, toY - fromY), f64x2.splat(0.5));
  const root = load<i32>(addressOf(word(LevelWord.outlineRoots)) + (layer << 2));
  return searchFork(root, f64x2.add(f64x2(fromX, fromY), half), half, goal);
}

/** The segment is given by its middle, and the way from there to its end. */
function searchFork(start: i32, middle: v128, half: v128, goal: Goal): bool {
  const margin = f64x2.splat(reach + ROUNDING);
  const extent = f64x2.abs(half);
  while (edgeCount < enough) {
    const fork = addressOf(word(LevelWord.outlines)) + (start << 3);
    const low = f64x2.sub(f64x2.sub(v128.load(fork, ForkField.minX << 3), margin), middle);
    const high = f64x2.sub(f64x2.add(v128.load(fork, ForkField.maxX << 3), margin), middle);
    if (v128.any_true(f64x2.gt(f64x2.pmax(low, f64x2.neg(high)), extent))) break;
    // A slanting segment may pass the box by: its corners are then all on one side of the line.
    const across = v128.shuffle<f64>(half, f64x2.neg(half), 1, 2);
    const first = f64x2.mul(low, across);
    const second = f64x2.mul(high, across);
    if (sumOf(f64x2.pmin(first, second)) * sumOf(f64x2.pmax(first, second)) > 0) break;
    const part = floored(read(fork, ForkField.low));
    start = floored(read(fork, ForkField.high));
    if (part >= 0) {
      if (searchFork(part, middle, half, goal)) return true;
      continue;
    }
    for (let left = start, outline = fork + (ForkField.length << 3); left > 0; left--) {
      if (goal == Goal.boxes || visitOutline(outline, goal == Goal.inside)) return true;
      outline += (OutlineField.length + 2 * floored(read(outline, OutlineField.corners))) << 3;
    }
    break;
  }
  return false;
}

// @inline
function sumOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function visitOutline(outline: usize, looksInside: bool): bool {
  const thickness = read(outline, OutlineField.thickness);
  const first = outline + (OutlineField.length << 3);
  const end = first + (floored(read(outline, OutlineField.corners)) << 4);
  let isInside = false;
  for (let at = first, last = end - 16; at < end; last = at, at += 16) {
    const x = load<f64>(last);
    const y = load<f64>(last, 8);
    const endX = load<f64>(at);
    const endY = load<f64>(at, 8);
    if (!looksInside) {
      if (isWithin(x, y, endX - x, endY - y, reach + thickness) && holdsThere(outline, x, y, endX - x, endY - y))
        meetEdge(x, y, endX, endY, thickness);
    } else if (distanceOf(fromX - x, fromY - y) < thickness) isInside = true;
    else if (y <= fromY != endY <= fromY && fromX < x + ((endX - x) * (fromY - y)) / (endY - y)) isInside = !isInside;
  }
  return isInside && holdsThere(outline, fromX, fromY, 0, 0);
}

/** Whether the floor is within the outline's heights where the search's segment passes an edge. */
function holdsThere(outline: usize, x: f64, y: f64, alongX: f64, alongY: f64): bool {
  const low = read(outline, OutlineField.minZ);
  const high = read(outline, OutlineField.maxZ);
  if (low == -Infinity && high == Infinity) return true;
  const dx = toX - fromX;
  const dy = toY - fromY;
  const across = dx * alongY - dy * alongX;
  const along = across == 0 ? 0 : clamped(((x - fromX) * dy - (y - fromY) * dx) / across, 0, 1);
  const share = shareNearest(x + alongX * along - fromX, y + alongY * along - fromY, dx, dy);
  const start = face;
  walk(fromX, fromY, fromX + dx * share, fromY + dy * share);
  const z = floorAt(fromX + dx * share, fromY + dy * share);
  standOn(start);
  return !(z < low || z > high);
}
