// Exact obstacles as edges. Each is an `OutlineField` record and then its corners; a circle is one corner with a thickness.
import { LEAF_ITEMS, LevelWord, OutlineField } from '../../generated/layout';
import { word } from '../memory';
import { boxBound, firstItem, isLeaf, itemAt } from './boxTree';
import { shareNearest } from '../segments';
import { edgeCount, enough, fromX, fromY, isWithin, meetEdge, reach, toX, toY } from './edges';
import { addressOf, clamped, distanceOf, read } from './heap';
import { face, floorAt, standOn, walk } from './mesh';

// @inline
export function hasOutlines(): bool {
  return word(LevelWord.outlineTree) != 0;
}

/** Meets the edges near the search's segment or, if it `looksInside`, returns whether an outline holds the segment's start. */
export function searchOutlines(layer: i32, looksInside: bool, node: i32 = 1): bool {
  const tree = addressOf(word(LevelWord.outlineTree));
  const halfX = (boxBound(tree, node, 3) - boxBound(tree, node, 0)) * 0.5 + reach;
  const halfY = (boxBound(tree, node, 4) - boxBound(tree, node, 1)) * 0.5 + reach;
  const offX = boxBound(tree, node, 0) - reach + halfX - (fromX + toX) * 0.5;
  const offY = boxBound(tree, node, 1) - reach + halfY - (fromY + toY) * 0.5;
  const dx = (toX - fromX) * 0.5;
  const dy = (toY - fromY) * 0.5;
  const isNear =
    abs(offX) <= halfX + abs(dx) &&
    abs(offY) <= halfY + abs(dy) &&
    abs(offX * dy - offY * dx) <= halfX * abs(dy) + halfY * abs(dx);
  if (!isNear || edgeCount >= enough) return false;
  if (!isLeaf(tree, node))
    return searchOutlines(layer, looksInside, 2 * node) || searchOutlines(layer, looksInside, 2 * node + 1);
  for (let at = firstItem(tree, node), end = at + LEAF_ITEMS; at < end && itemAt(tree, at) >= 0; at++) {
    const start = load<i32>(
      addressOf(word(LevelWord.outlineStarts)) + ((layer * word(LevelWord.outlineCount) + itemAt(tree, at)) << 2),
    );
    if (start >= 0 && visitOutline(addressOf(word(LevelWord.outlines)) + (start << 3), looksInside)) return true;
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
