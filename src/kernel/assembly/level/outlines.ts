// Exact obstacles as edges. Each is an `OutlineField` record and then its corners; a circle is one corner with a thickness.
import { ForkField, LevelWord, OutlineField } from '../../generated/layout';
import { word } from '../memory';
import { shareNearest } from '../segments';
import { edgeCount, enough, fromX, fromY, isWithin, meetEdge, reach, toX, toY } from './edges';
import { addressOf, clamped, distanceOf, read } from './heap';
import { face, floorAt, standOn, walk } from './mesh';

/** In simulation units: how far a search may pass from a box and still look into it. */
const ROUNDING: f64 = 0.01;

// @inline
export function hasOutlines(): bool {
  return word(LevelWord.outlineRoots) != 0;
}

/** Meets the edges near the search's segment or, if it `looksInside`, returns whether an outline holds the segment's start. */
export function searchOutlines(layer: i32, looksInside: bool): bool {
  return searchFork(load<i32>(addressOf(word(LevelWord.outlineRoots)) + (layer << 2)), looksInside);
}

function searchFork(start: i32, looksInside: bool): bool {
  const fork = addressOf(word(LevelWord.outlines)) + (start << 3);
  const halfX = (read(fork, ForkField.maxX) - read(fork, ForkField.minX)) * 0.5 + reach + ROUNDING;
  const halfY = (read(fork, ForkField.maxY) - read(fork, ForkField.minY)) * 0.5 + reach + ROUNDING;
  const offX = (read(fork, ForkField.minX) + read(fork, ForkField.maxX) - fromX - toX) * 0.5;
  const offY = (read(fork, ForkField.minY) + read(fork, ForkField.maxY) - fromY - toY) * 0.5;
  const dx = (toX - fromX) * 0.5;
  const dy = (toY - fromY) * 0.5;
  const isNear =
    abs(offX) <= halfX + abs(dx) &&
    abs(offY) <= halfY + abs(dy) &&
    abs(offX * dy - offY * dx) <= halfX * abs(dy) + halfY * abs(dx);
  if (!isNear || edgeCount >= enough) return false;
  const low = <i32>read(fork, ForkField.low);
  const high = <i32>read(fork, ForkField.high);
  if (low >= 0) return searchFork(low, looksInside) || searchFork(high, looksInside);
  for (let k = 0, outline = fork + (ForkField.length << 3); k < high; k++) {
    if (visitOutline(outline, looksInside)) return true;
    outline += (OutlineField.length + 2 * <i32>read(outline, OutlineField.corners)) << 3;
  }
  return false;
}

function visitOutline(outline: usize, looksInside: bool): bool {
  const thickness = read(outline, OutlineField.thickness);
  const first = outline + (OutlineField.length << 3);
  const end = first + ((<usize>read(outline, OutlineField.corners)) << 4);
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
