// Follows a flow field downhill from a disc, and finds the furthest point of that way which it can walk straight at.
import { LevelArray, LevelDouble, Trace } from '../../generated/layout';
import { array, double, greater, lesser, setDouble } from '../memory';
import { canPass } from './collider';
import { UNREACHED, valueAt } from './fieldTiles';
import { clamped, distanceOf } from './heap';
import { floored } from './tiles';

/** In cells: how far the way may stray from the straight line to the answer. */
const SLEEVE: f64 = 0.4;

/** Where the trace is, in nodes, and the node that it counts as. */
let x: f64 = 0;
let y: f64 = 0;
let nodeX = 0;
let nodeY = 0;
let value: f32 = 0;

/** Starts at the reached node that is nearest to the header's point. Returns whether there is one beside it. */
function start(): bool {
  x = double(LevelDouble.x) / double(LevelDouble.cell);
  y = double(LevelDouble.y) / double(LevelDouble.cell);
  nodeX = floored(x + 0.5);
  nodeY = floored(y + 0.5);
  value = valueAt(nodeX, nodeY);
  if (value != UNREACHED) return true;
  let best: f64 = Infinity;
  for (let k = 0, left = floored(x) - 1, top = floored(y) - 1; k < 16; k++) {
    const away = distanceOf(<f64>(left + (k & 3)) - x, <f64>(top + (k >> 2)) - y);
    if (away >= best || valueAt(left + (k & 3), top + (k >> 2)) == UNREACHED) continue;
    best = away;
    nodeX = left + (k & 3);
    nodeY = top + (k >> 2);
  }
  x = nodeX;
  y = nodeY;
  value = valueAt(nodeX, nodeY);
  return value != UNREACHED;
}

/** Moves about a cell down the gradient. Returns false at a source, where there is no way down. */
function descend(): bool {
  const left = valueAt(nodeX - 1, nodeY);
  const right = valueAt(nodeX + 1, nodeY);
  const up = valueAt(nodeX, nodeY - 1);
  const down = valueAt(nodeX, nodeY + 1);
  const dropX = <f64>greater(value - lesser(left, right), 0);
  const dropY = <f64>greater(value - lesser(up, down), 0);
  if (dropX + dropY == 0) return false;
  const signX = left < right ? -1 : 1;
  const signY = up < down ? -1 : 1;
  const perDrop = 1 / (dropX > dropY ? dropX : dropY);
  // The disc fits at nodes, but maybe not between one and a wall.
  x =
    clamped(x, left == UNREACHED ? <f64>nodeX : -Infinity, right == UNREACHED ? <f64>nodeX : Infinity) +
    <f64>signX * dropX * perDrop;
  y =
    clamped(y, up == UNREACHED ? <f64>nodeY : -Infinity, down == UNREACHED ? <f64>nodeY : Infinity) +
    <f64>signY * dropY * perDrop;
  const next = valueAt(floored(x + 0.5), floored(y + 0.5));
  if (next < value) {
    nodeX = floored(x + 0.5);
    nodeY = floored(y + 0.5);
    value = next;
    return true;
  }
  if (dropX > dropY) nodeX += signX;
  else nodeY += signY;
  x = nodeX;
  y = nodeY;
  value = valueAt(nodeX, nodeY);
  return true;
}

/** Answers with the cost to go from the header's point, which is infinite where the field does not reach. */
export function sampleField(): void {
  setDouble(LevelDouble.cost, start() ? <f64>value : Infinity);
}

/**
 * Answers with the point and the cost to go from there (`beyond`). Returns one of `Trace`. It looks at most `steps`
 * cells ahead.
 */
export function traceField(layer: i32, steps: i32): i32 {
  if (!start()) return Trace.unreached;
  const cell = double(LevelDouble.cell);
  const fromX = double(LevelDouble.x) / cell;
  const fromY = double(LevelDouble.y) / cell;
  const way = array(LevelArray.gaps);
  // The cone of directions that pass near every point so far. While its edges are zero, nothing bounds it.
  let leftX: f64 = 0;
  let leftY: f64 = 0;
  let rightX: f64 = 0;
  let rightY: f64 = 0;
  let count = 0;
  let isAtSource = false;
  while (count < steps) {
    if (!descend()) {
      isAtSource = true;
      break;
    }
    const dx = x - fromX;
    const dy = y - fromY;
    if (leftX * dy > leftY * dx || rightX * dy < rightY * dx) break;
    const squared = dx * dx + dy * dy;
    // An aim within the disc would be reached at once.
    const isAhead = squared * cell * cell > 4 * double(LevelDouble.radius) * double(LevelDouble.radius);
    store<f64>(way + count * 24, x * cell);
    store<f64>(way + count * 24, y * cell, 8);
    store<f64>(way + count++ * 24, value, 16);
    if (!isAhead) continue;
    const width = SLEEVE / sqrt(squared);
    if (leftX * (dy + dx * width) <= leftY * (dx - dy * width)) {
      leftX = dx - dy * width;
      leftY = dy + dx * width;
    }
    if (rightX * (dy - dx * width) >= rightY * (dx + dy * width)) {
      rightX = dx + dy * width;
      rightY = dy - dx * width;
    }
  }
  for (let at = count - 1; at >= 0; at = at == 0 ? -1 : (at * 2) / 3) {
    if (!answerIfClear(layer, load<f64>(way + at * 24), load<f64>(way + at * 24, 8), load<f64>(way + at * 24, 16)))
      continue;
    return isAtSource && at == count - 1 ? Trace.atSource : Trace.onTheWay;
  }
  answerByLattice(layer);
  return count == 0 ? Trace.atSource : Trace.onTheWay;
}

/** Where the gradient cuts a corner: the lowest node beside the disc's own or, to line up for that, its own. */
function answerByLattice(layer: i32): void {
  const cell = double(LevelDouble.cell);
  start();
  let lowest = value;
  let toX = nodeX;
  let toY = nodeY;
  for (let side = 0; side < 4; side++) {
    const besideX = nodeX + (side < 2 ? 2 * side - 1 : 0);
    const besideY = nodeY + (side < 2 ? 0 : 2 * side - 5);
    if (!(valueAt(besideX, besideY) < lowest)) continue;
    lowest = valueAt(besideX, besideY);
    toX = besideX;
    toY = besideY;
  }
  if (!answerIfClear(layer, <f64>toX * cell, <f64>toY * cell, lowest))
    answer(<f64>nodeX * cell, <f64>nodeY * cell, value);
}

function answerIfClear(layer: i32, toX: f64, toY: f64, beyond: f64): bool {
  answer(toX, toY, beyond);
  return canPass(layer, double(LevelDouble.x), double(LevelDouble.y), toX, toY, double(LevelDouble.radius));
}

function answer(toX: f64, toY: f64, beyond: f64): void {
  setDouble(LevelDouble.toX, toX);
  setDouble(LevelDouble.toY, toY);
  setDouble(LevelDouble.beyond, beyond);
}
