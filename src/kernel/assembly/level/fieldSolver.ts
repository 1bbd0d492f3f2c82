// Works out one tile of a flow field by fast marching, from the tiles round it and from sources such as the goal.
// `LevelArray.values` holds the sector's nodes with a rim of one, in rows of 34. The answer is left in `LevelArray.tile`.
import { LevelArray, LevelDouble, MAX_QUEUED_NODES, TileWord } from '../../generated/layout';
import { array, double, float, greater, int, lesser, putFour, setFloat } from '../memory';
import { canPass } from './collider';
import { keptAfter, keptBefore, tileAt, tileWord, UNREACHED, valueAt } from './fieldTiles';
import { addressOf, dequeue, distanceOf, enqueue, leastKey } from './heap';
import { heatCostAt } from './heat';
import { rasterise } from './sector';

const SIDE = 34;
/** What the cost of a node among blockers is multiplied by. */
const CROWDED_COST: f32 = 200;
/** In cells. A tile is worked on again only for a gain of this much, or neighbours would trade crumbs without end. */
const MIN_GAIN: f32 = 0.3;
/** In cells: how far from a source its nodes are. */
const SOURCE_CELLS: f64 = 2.5;

let keptCols = 0;
let keptRows = 0;
let queueSize = 0;
let nodeX = 0;
let nodeY = 0;
let wallLayer = 0;
let cell: f32 = 0;

// @inline
function placeOf(col: i32, row: i32): i32 {
  return (row + 1) * SIDE + col + 1;
}

// @inline
function isFree(col: i32, row: i32): bool {
  return ((int(LevelArray.freeRows, row) >>> col) & 1) != 0;
}

/**
 * Starts on the sector at a node. `LevelArray.crowdedRows` says where blockers stand. `stride` is the most nodes between two
 * kept lines, and `keptCol` and `keptRow` are lines to keep whatever that allows.
 */
export function beginTile(
  layer: i32,
  profile: i32,
  x: i32,
  y: i32,
  stride: i32,
  keptCol: i32,
  keptRow: i32,
  heat: i32,
): void {
  nodeX = x;
  nodeY = y;
  wallLayer = layer;
  cell = <f32>double(LevelDouble.cell);
  queueSize = 0;
  rasterise(layer, profile, x, y, false);
  addCrowdCosts(heat);
  const earlier = tileAt(x, y);
  keptRows = earlier ? tileWord(earlier, TileWord.rows) : chooseLines(stride, false) | keptRow;
  keptCols = earlier ? tileWord(earlier, TileWord.cols) : chooseLines(stride, true) | keptCol;
  for (let at = 0; at < SIDE * SIDE; at += 4) putFour(LevelArray.values, at, f32x4.splat(UNREACHED));
  for (let rows = earlier ? keptRows : 0; rows != 0; rows &= rows - 1)
    for (let cols = keptCols; cols != 0; cols &= cols - 1)
      setFloat(LevelArray.values, placeOf(ctz(cols), ctz(rows)), valueAt(x + ctz(cols), y + ctz(rows)));
  for (let line = 0; line < 32; line++) setFloat(LevelArray.values, placeOf(line, -1), valueAt(x + line, y - 1));
  for (let line = 0; line < 32; line++) setFloat(LevelArray.values, placeOf(line, 32), valueAt(x + line, y + 32));
  for (let line = 0; line < 32; line++) setFloat(LevelArray.values, placeOf(-1, line), valueAt(x - 1, y + line));
  for (let line = 0; line < 32; line++) setFloat(LevelArray.values, placeOf(32, line), valueAt(x + 32, y + line));
  for (let cols = keptCols; cols != 0; cols &= cols - 1) {
    update(ctz(cols), 0, MIN_GAIN * cell);
    update(ctz(cols), 31, MIN_GAIN * cell);
  }
  for (let rows = keptRows; rows != 0; rows &= rows - 1) {
    update(0, ctz(rows), MIN_GAIN * cell);
    update(31, ctz(rows), MIN_GAIN * cell);
  }
}

function addCrowdCosts(heat: i32): void {
  for (let row = 0; row < 32; row++) {
    for (let cols = int(LevelArray.crowdedRows, row); cols != 0; cols &= cols - 1)
      setFloat(
        LevelArray.costs,
        (row << 5) + ctz(cols),
        float(LevelArray.costs, (row << 5) + ctz(cols)) * CROWDED_COST,
      );
    for (let col = 0; heat != 0 && col < 32; col++) {
      const delay = heatCostAt(addressOf(heat), <f64>(nodeX + col) * <f64>cell, <f64>(nodeY + row) * <f64>cell);
      setFloat(LevelArray.costs, (row << 5) + col, float(LevelArray.costs, (row << 5) + col) + delay);
    }
  }
}

/**
 * The columns or rows to keep. A line may be left out if it is free wherever both kept lines round it are, and adds
 * nothing to one of them: then no gap closes, and none opens. Blockers count as walls for that too.
 */
function chooseLines(stride: i32, areColumns: bool): i32 {
  if (stride == 1) return -1;
  const lines = array(LevelArray.gaps);
  for (let line = 0; line < 32; line++) {
    const free = areColumns ? columnOf(LevelArray.freeRows, line) : int(LevelArray.freeRows, line);
    const crowded = areColumns ? columnOf(LevelArray.crowdedRows, line) : int(LevelArray.crowdedRows, line);
    store<u64>(lines + (line << 3), ((<u64>(<u32>(free & ~crowded))) << 32) | (<u64>(<u32>free)));
  }
  let kept = 1;
  for (let from = 0; from < 31; kept |= 1 << from) {
    let to = min(from + stride, 31);
    while (!canSkipBetween(lines, from, to)) to--;
    from = to;
  }
  return kept;
}

function columnOf(rows: i32, col: i32): i32 {
  let bits = 0;
  for (let row = 0; row < 32; row++) bits |= ((int(rows, row) >>> col) & 1) << row;
  return bits;
}

function canSkipBetween(lines: usize, from: i32, to: i32): bool {
  const first = load<u64>(lines + (from << 3));
  const last = load<u64>(lines + (to << 3));
  let isWithinFirst = true;
  for (let line = from + 1; line < to; line++) {
    const bits = load<u64>(lines + (line << 3));
    const earlier = load<u64>(lines + ((line - 1) << 3));
    const later = load<u64>(lines + ((line + 1) << 3));
    // The lines narrow from the first and then widen to the last, so each reaches one of them straight.
    isWithinFirst = isWithinFirst && (bits & ~earlier) == 0;
    if ((first & last & ~bits) != 0 || (!isWithinFirst && (bits & ~later) != 0)) return false;
  }
  return true;
}

/** Has the nodes in sight of the header's point cost its `cost` and the way there. */
export function addSource(): void {
  const x = double(LevelDouble.x) / <f64>cell - <f64>nodeX;
  const y = double(LevelDouble.y) / <f64>cell - <f64>nodeY;
  const reach = SOURCE_CELLS + double(LevelDouble.classRadius) / <f64>cell;
  for (let rows = keptRows; rows != 0; rows &= rows - 1) {
    for (let cols = keptCols & int(LevelArray.freeRows, ctz(rows)); cols != 0; cols &= cols - 1) {
      const col = ctz(cols);
      const row = ctz(rows);
      const away = distanceOf(<f64>col - x, <f64>row - y);
      if (away > reach) continue;
      const value = <f32>(double(LevelDouble.cost) + away * <f64>(cell * float(LevelArray.costs, (row << 5) + col)));
      const fromX = <f64>(nodeX + col) * <f64>cell;
      const fromY = <f64>(nodeY + row) * <f64>cell;
      if (canPass(wallLayer, fromX, fromY, double(LevelDouble.x), double(LevelDouble.y), 0.5))
        lower(col, row, value, MIN_GAIN * cell);
    }
  }
}

// @inline
function lower(col: i32, row: i32, value: f32, gain: f32): void {
  if (!(value + gain < float(LevelArray.values, placeOf(col, row))) || queueSize == MAX_QUEUED_NODES) return;
  setFloat(LevelArray.values, placeOf(col, row), value);
  enqueue(array(LevelArray.queue), queueSize++, value, (row << 5) + col);
}

/** Solves the Eikonal equation at a node, from the lower neighbour along each axis. */
function update(col: i32, row: i32, gain: f32): void {
  if (!isFree(col, row)) return;
  const left = keptBefore(keptCols, col);
  const right = keptAfter(keptCols, col);
  const up = keptBefore(keptRows, row);
  const down = keptAfter(keptRows, row);
  const price = float(LevelArray.costs, (row << 5) + col) * cell;
  const isLeft =
    float(LevelArray.values, placeOf(left, row)) + <f32>(col - left) * price <
    float(LevelArray.values, placeOf(right, row)) + <f32>(right - col) * price;
  const isUp =
    float(LevelArray.values, placeOf(col, up)) + <f32>(row - up) * price <
    float(LevelArray.values, placeOf(col, down)) + <f32>(down - row) * price;
  const besideCol = select(left, right, isLeft);
  const besideRow = select(up, down, isUp);
  const across = float(LevelArray.values, placeOf(besideCol, row));
  const along = float(LevelArray.values, placeOf(col, besideRow));
  const stepX = <f32>abs(col - besideCol) * price;
  const stepY = <f32>abs(row - besideRow) * price;
  let value = lesser(across + stepX, along + stepY);
  if (value > greater(across, along)) {
    const squared = stepX * stepX + stepY * stepY;
    const apart = along - across;
    value = across + (apart * stepX * stepX + stepX * stepY * sqrt(greater(squared - apart * apart, 0))) / squared;
    value = lesser(value, float(LevelArray.values, placeOf(besideCol, besideRow)) + sqrt(squared));
  }
  // Far from the goal a step on cheap ground may be lost in rounding, which would leave no way down.
  lower(col, row, greater(value, lesser(across, along) * <f32>1.0000003), gain);
}

/** Finishes the tile, and returns how many nodes were settled. For 0, nothing has changed and there is no answer. */
export function finishTile(): i32 {
  const queue = array(LevelArray.queue);
  const tile = array(LevelArray.tile);
  let settled = 0;
  // For each side, the least value that the neighbour there could gain by.
  v128.store(array(LevelArray.offers), f32x4.splat(UNREACHED));
  while (queueSize > 0) {
    const value = leastKey(queue);
    const node = dequeue(queue, --queueSize);
    const col = node & 31;
    const row = node >> 5;
    if (value != float(LevelArray.values, placeOf(col, row))) continue;
    settled++;
    visit(keptBefore(keptCols, col), row, value, 0);
    visit(keptAfter(keptCols, col), row, value, 1);
    visit(col, keptBefore(keptRows, row), value, 2);
    visit(col, keptAfter(keptRows, row), value, 3);
  }
  store<i32>(tile + (TileWord.cols << 2), keptCols);
  store<i32>(tile + (TileWord.rows << 2), keptRows);
  memory.copy(tile + (TileWord.length << 2), array(LevelArray.freeRows), 128);
  let at = tile + ((TileWord.length + 32) << 2);
  let least = UNREACHED;
  let most: f32 = 0;
  for (let rows = settled > 0 ? keptRows : 0; rows != 0; rows &= rows - 1) {
    for (let cols = keptCols; cols != 0; cols &= cols - 1, at += 4) {
      const value = float(LevelArray.values, placeOf(ctz(cols), ctz(rows)));
      store<f32>(at, value);
      if (value < least) least = value;
      if (value > most && value != UNREACHED) most = value;
    }
  }
  store<f32>(tile + (TileWord.least << 2), least);
  store<f32>(tile + (TileWord.most << 2), most);
  return settled;
}

// @inline
function visit(col: i32, row: i32, value: f32, side: i32): void {
  const there = float(LevelArray.values, placeOf(col, row));
  if (there <= value) return;
  if (<u32>(col | row) < 32) update(col, row, 0.01);
  else if (there > value + cell * <f32>double(LevelDouble.leastCost) + MIN_GAIN * cell)
    setFloat(LevelArray.offers, side, lesser(float(LevelArray.offers, side), value));
}
