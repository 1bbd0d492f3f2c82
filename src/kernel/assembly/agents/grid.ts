import {
  ABSENT,
  ASLEEP,
  CARRIED,
  Column,
  EDGE_OF_WORLD,
  ENGAGED,
  FIXED,
  FLYING,
  Param,
  PARKED,
  Scratch,
  Sorted,
  Word,
} from '../../generated/layout';
import { array, float, four, int, lesser, param, round, setInt, setWord, TO_QUANTA, word } from '../memory';
import { agentsFrom, both, either, has, lacks, unless } from './lanes';
import { pastAllWith } from './skipping';

/** A cell's side, in regular radii: a diameter, and slack for what the contact passes move. */
const CELL_RADII: f32 = 2.5;
/** Empty cells round the grid, so that a search one cell out needs no bounds check. */
const BORDER = 1;
const MARGIN = 4;
/** The most agents read from one row of cells. Only a pile on one spot has more, and it would cost n². */
export const MAX_SPAN = 192;
/** The buffers of the contact passes, which the sort borrows. */
const UNSORTED_AGENTS = Sorted.oddX;
const UNSORTED_CELLS = Sorted.oddY;
const UNSORTED_X = Sorted.evenX;
const UNSORTED_Y = Sorted.evenY;

/** In quanta. */
// @inline
export function cellSize(): f32 {
  return param(Param.regularRadius) * CELL_RADII * TO_QUANTA;
}

/** The sorted index of the first agent in the cell; those of a row of cells follow each other. */
// @inline
export function cellStart(cell: i32): i32 {
  return int(Scratch.cellStarts, cell);
}

/** Counts the awake and the sleeping agents. */
export function takeCensus(): void {
  let awake = 0;
  let sleeping = 0;
  let travellers = 0;
  let everyFlag = i32x4.splat(0);
  for (let i = 0, count = word(Word.agentCount); i < count; i += 4) {
    const flags = four(Column.flags, i);
    const present = both(lacks(flags, ABSENT), agentsFrom(i));
    if (!v128.any_true(present)) {
      i = pastAllWith(CARRIED, i + 4, count) - 4;
      continue;
    }
    everyFlag = either(everyFlag, both(flags, present));
    const up = lacks(flags, ASLEEP);
    travellers |= i32x4.bitmask(both(present, lacks(flags, PARKED | FIXED)));
    awake += popcnt(i32x4.bitmask(both(present, up)));
    sleeping += popcnt(i32x4.bitmask(unless(present, up)));
  }
  setWord(Word.hasTravellers, travellers);
  setWord(Word.hasFlyers, <i32>v128.any_true(has(everyFlag, FLYING)));
  setWord(Word.hasEngaged, <i32>v128.any_true(has(everyFlag, ENGAGED)));
  setWord(Word.awakeCount, awake);
  setWord(Word.sleepingCount, sleeping);
}

/** Counting-sorts the awake agents, and the sleepers near them, by the cell that their drive takes them to. */
export function sortAgents(): void {
  let count = listAwake();
  if (word(Word.sleepingCount) > 0) count = listSleepersNear(count);
  setWord(Word.sortedCount, count);
  const cells = assignCells(count);

  const starts = array(Scratch.cellStarts);
  let carry = i32x4.splat(0);
  for (let cell = 0; cell <= cells; cell += 4) {
    const zero = i32x4.splat(0);
    let ends = v128.load(starts + (cell << 2));
    ends = i32x4.add(ends, v128.shuffle<i32>(zero, ends, 3, 4, 5, 6));
    ends = i32x4.add(i32x4.add(ends, v128.shuffle<i32>(zero, ends, 2, 3, 4, 5)), carry);
    v128.store(starts + (cell << 2), ends);
    carry = v128.shuffle<i32>(ends, ends, 3, 3, 3, 3);
  }
  const list = array(UNSORTED_AGENTS);
  const listCells = array(UNSORTED_CELLS);
  const agents = array(Sorted.agent);
  const sortedCells = array(Sorted.cell);
  for (let k = count - 1; k >= 0; k--) {
    const cell = load<i32>(listCells + (k << 2));
    const place = load<i32>(starts + (cell << 2)) - 1;
    store<i32>(starts + (cell << 2), place);
    store<i32>(agents + (place << 2), load<i32>(list + (k << 2)));
    store<i32>(sortedCells + (place << 2), cell);
  }
}

function listAwake(): i32 {
  const list = array(UNSORTED_AGENTS);
  let count = 0;
  for (let i = 0, end = word(Word.agentCount); i < end; i += 4) {
    let lanes = i32x4.bitmask(both(lacks(four(Column.flags, i), ABSENT | ASLEEP), agentsFrom(i)));
    if (lanes == 0) i = pastAllWith(ASLEEP, i + 4, end) - 4;
    for (; lanes != 0; lanes &= lanes - 1) store<i32>(list + (count++ << 2), i + ctz(lanes));
  }
  return count;
}

/** Marks coarse blocks round the awake agents on a wrapping map, and lists the sleepers that stand on a mark. */
function listSleepersNear(awake: i32): i32 {
  const marks = array(Scratch.cellStarts);
  const sideBits = (31 - clz(word(Word.maxCells) << 2)) >> 1;
  const wrap = (1 << sideBits) - 1;
  const blockBits = 32 - clz(<i32>(cellSize() * 2));
  const regular = param(Param.regularRadius);
  memory.fill(marks, 0, 1 << (sideBits << 1));
  const NEAR: u8 = 1;
  const SURROUNDED: u8 = 2;
  for (let k = 0; k < awake; k++) {
    const agent = int(UNSORTED_AGENTS, k);
    const col = int(Column.x, agent) >> blockBits;
    const row = int(Column.y, agent) >> blockBits;
    const centre = marks + (((row & wrap) << sideBits) | (col & wrap));
    const radius = float(Column.radius, agent);
    if (radius <= regular && load<u8>(centre) & SURROUNDED) continue;
    const reach = radius <= regular ? 1 : min(2 + (round(radius * TO_QUANTA) >> blockBits), wrap);
    for (let y = row - reach; y <= row + reach; y++) {
      for (let x = col - reach; x <= col + reach; x++) {
        const mark = marks + (((y & wrap) << sideBits) | (x & wrap));
        store<u8>(mark, load<u8>(mark) | NEAR);
      }
    }
    store<u8>(centre, NEAR | SURROUNDED);
  }
  let count = awake;
  for (let i = 0, end = word(Word.agentCount); i < end; i += 4) {
    const flags = four(Column.flags, i);
    let lanes = i32x4.bitmask(unless(both(lacks(flags, ABSENT), agentsFrom(i)), lacks(flags, ASLEEP)));
    if (lanes == 0) i = pastAllWith(CARRIED, i + 4, end) - 4;
    for (; lanes != 0; lanes &= lanes - 1) {
      const agent = i + ctz(lanes);
      const block =
        (((int(Column.y, agent) >> blockBits) & wrap) << sideBits) | ((int(Column.x, agent) >> blockBits) & wrap);
      if (load<u8>(marks + block) != 0 || float(Column.radius, agent) > regular)
        setInt(UNSORTED_AGENTS, count++, agent);
    }
  }
  return count;
}

/** Folds a line of cells like a paper fan onto `size` of them. Neighbours stay neighbours, whatever the distances. */
// @inline
function fold(cell: u32, size: u32): i32 {
  if (cell < size) return cell;
  const phase = cell % (size << 1);
  return phase < size ? phase : (size << 1) - 1 - phase;
}

/** The cell of a place in quanta. One before the grid's low corner counts as on its edge. */
// @inline
function cellAt(x: i32, y: i32): i32 {
  const perQuantum = <i64>word(Word.cellsPerQuantum);
  const col = <u32>((max(<i64>x - word(Word.gridX), 0) * perQuantum) >> 32);
  const row = <u32>((max(<i64>y - word(Word.gridY), 0) * perQuantum) >> 32);
  const width = word(Word.gridCols);
  return (fold(row, word(Word.gridRows) - 2 * BORDER) + BORDER) * width + fold(col, width - 2 * BORDER) + BORDER;
}

/** The cell that lies `cells` from a sorted agent in a direction. */
// @inline
export function cellAhead(s: i32, directionX: f32, directionY: f32, cells: f32): i32 {
  const distance = lesser(cellSize() * cells, 4000000);
  return cellAt(
    int(Sorted.evenX, s) + round(directionX * distance),
    int(Sorted.evenY, s) + round(directionY * distance),
  );
}

/** Sizes the grid, finds each listed agent's cell and counts the agents in each. Returns the number of cells. */
function assignCells(count: i32): i32 {
  const list = array(UNSORTED_AGENTS);
  const nextX = array(UNSORTED_X);
  const nextY = array(UNSORTED_Y);
  const stride = param(Param.dt) * TO_QUANTA;
  const regular = param(Param.regularRadius);
  let minX = i32.MAX_VALUE;
  let minY = i32.MAX_VALUE;
  let maxX = -EDGE_OF_WORLD;
  let maxY = -EDGE_OF_WORLD;
  let giants = 0;
  for (let k = 0; k < count; k++) {
    const agent = load<i32>(list + (k << 2));
    const x = int(Column.x, agent) + round(float(Column.driveX, agent) * stride);
    const y = int(Column.y, agent) + round(float(Column.driveY, agent) * stride);
    store<i32>(nextX + (k << 2), x);
    store<i32>(nextY + (k << 2), y);
    minX = min(minX, x);
    minY = min(minY, y);
    maxX = max(maxX, x);
    maxY = max(maxY, y);
    giants += <i32>(float(Column.radius, agent) > regular);
  }
  setWord(Word.giantCount, giants);

  // Cells lie where they do whoever else is about, and there are enough round the agents for a sidestep to look at.
  const size = <i32>cellSize();
  minX -= (((minX % size) + size) % size) + MARGIN * size;
  minY -= (((minY % size) + size) % size) + MARGIN * size;
  const perCell = <u64>(4294967296.0 / <f64>size);
  let cols = <i32>((<u64>(<u32>(maxX - minX)) * perCell) >> 32) + 1 + MARGIN;
  let rows = <i32>((<u64>(<u32>(maxY - minY)) * perCell) >> 32) + 1 + MARGIN;
  const room = min(word(Word.maxCells), max(2048, count * 3));
  const side = <i32>sqrt(<f64>room) - 2 * BORDER;
  cols = min(cols, room / (min(rows, side) + 2 * BORDER) - 2 * BORDER);
  rows = min(rows, room / (cols + 2 * BORDER) - 2 * BORDER);
  const width = cols + 2 * BORDER;
  const cells = width * (rows + 2 * BORDER);
  setWord(Word.gridCols, width);
  setWord(Word.gridRows, rows + 2 * BORDER);

  setWord(Word.gridX, minX);
  setWord(Word.gridY, minY);
  setWord(Word.cellsPerQuantum, <i32>perCell);

  const starts = array(Scratch.cellStarts);
  const listCells = array(UNSORTED_CELLS);
  memory.fill(starts, 0, (cells + 4) << 2);
  for (let k = 0; k < count; k++) {
    const cell = cellAt(load<i32>(nextX + (k << 2)), load<i32>(nextY + (k << 2)));
    store<i32>(listCells + (k << 2), cell);
    store<i32>(starts + (cell << 2), load<i32>(starts + (cell << 2)) + 1);
  }
  return cells;
}
