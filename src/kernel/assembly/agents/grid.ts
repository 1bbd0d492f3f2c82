import {
  ABSENT,
  ASLEEP,
  CARRIED,
  Column,
  ENGAGED,
  FIXED,
  FLYING,
  Param,
  PARKED,
  Scratch,
  Sorted,
  Word,
} from '../../generated/layout';
import { array, float, four, int, param, pluck, round, setInt, setWord, TO_QUANTA, word } from '../memory';
import { agentsFrom, all, below, both, div, either, has, lacks, least, mul, rounded, unless } from './lanes';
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

/** Lists the awake agents, and the sleepers near them. The three steps after it sort those by the cell that their drive takes them to. */
export function listPresent(): i32 {
  let count = listAwake();
  if (word(Word.sleepingCount) > 0) count = listSleepersNear(count);
  // Passes take four at a time.
  v128.store(array(UNSORTED_AGENTS) + (count << 2), i32x4.splat(int(UNSORTED_AGENTS, 0)));
  return count;
}

/** Finds where the listed agents' drives take them, and notes any giant. `from` is a multiple of 4. */
export function project(from: i32, to: i32): void {
  const stride = all(param(Param.dt) * TO_QUANTA);
  for (let k = from; k < to; k += 4) {
    const a = int(UNSORTED_AGENTS, k) << 2;
    const b = int(UNSORTED_AGENTS, k + 1) << 2;
    const c = int(UNSORTED_AGENTS, k + 2) << 2;
    const d = int(UNSORTED_AGENTS, k + 3) << 2;
    const x = i32x4.add(pluck(Column.x, a, b, c, d), rounded(mul(pluck(Column.driveX, a, b, c, d), stride)));
    const y = i32x4.add(pluck(Column.y, a, b, c, d), rounded(mul(pluck(Column.driveY, a, b, c, d), stride)));
    v128.store(array(UNSORTED_X) + (k << 2), x);
    v128.store(array(UNSORTED_Y) + (k << 2), y);
    if (v128.any_true(below(all(param(Param.regularRadius)), pluck(Column.radius, a, b, c, d))))
      setWord(Word.hasGiants, 1);
  }
}

/** Finds the listed agents' cells. `from` is a multiple of 4. */
export function locate(from: i32, to: i32): void {
  for (let k = from; k < to; k += 4)
    v128.store(array(UNSORTED_CELLS) + (k << 2), cellsAt(four(UNSORTED_X, k), four(UNSORTED_Y, k)));
}

/** A counting sort. */
export function sortAgents(count: i32): void {
  const cells = word(Word.gridCols) * word(Word.gridRows);
  const starts = array(Scratch.cellStarts);
  const listCells = array(UNSORTED_CELLS);
  memory.fill(starts, 0, (cells + 4) << 2);
  for (let k = 0; k < count; k++) {
    const start = starts + (load<i32>(listCells + (k << 2)) << 2);
    store<i32>(start, load<i32>(start) + 1);
  }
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
function fold(cells: v128, size: i32): v128 {
  if (i32x4.all_true(i32x4.lt_s(cells, i32x4.splat(size)))) return cells;
  const folds = rounded(f32x4.floor(div(f32x4.convert_i32x4_s(cells), all(2 * <f32>size))));
  const phase = i32x4.sub(cells, i32x4.mul(folds, i32x4.splat(2 * size)));
  return i32x4.min_s(phase, i32x4.sub(i32x4.splat(2 * size - 1), phase));
}

/** Along one axis. A place before the grid's low corner counts as on its edge. */
// @inline
function linesAt(places: v128, corner: i32, lines: i32): v128 {
  const offsets = i32x4.sub(i32x4.max_s(places, i32x4.splat(corner)), i32x4.splat(corner));
  const perQuantum = i32x4.splat(word(Word.cellsPerQuantum));
  const low = i64x2.extmul_low_i32x4_u(offsets, perQuantum);
  const high = i64x2.extmul_high_i32x4_u(offsets, perQuantum);
  return fold(v128.shuffle<i32>(low, high, 1, 3, 5, 7), lines - 2 * BORDER);
}

/** The cells of four places in quanta. */
// @inline
function cellsAt(x: v128, y: v128): v128 {
  const width = word(Word.gridCols);
  const rows = i32x4.mul(linesAt(y, word(Word.gridY), word(Word.gridRows)), i32x4.splat(width));
  return i32x4.add(i32x4.add(rows, linesAt(x, word(Word.gridX), width)), i32x4.splat((width + 1) * BORDER));
}

/** The cells that lie four distances, in cells, from a sorted agent in a direction. */
// @inline
export function cellsAhead(s: i32, directionX: f32, directionY: f32, distances: v128): v128 {
  const quanta = least(mul(all(cellSize()), distances), all(4000000));
  return cellsAt(
    i32x4.add(i32x4.splat(int(Sorted.evenX, s)), rounded(mul(all(directionX), quanta))),
    i32x4.add(i32x4.splat(int(Sorted.evenY, s)), rounded(mul(all(directionY), quanta))),
  );
}

/** A bit for each of 32 sorted agents from `first` on, and before `end`, whose turn it is. */
export function turnsFrom(first: i32, end: i32, turns: i32): i32 {
  const agents = array(Sorted.agent);
  let bits = 0;
  let s = min(first + 32, end);
  do bits = (bits << 1) | ((turns >>> load<i32>(agents + (--s << 2))) & 1);
  while (s > first);
  return bits;
}

/** Along one axis: sets the grid's low corner before all these places, and returns how many cells reach past them. */
function spanOf(places: i32, count: i32, corner: Word): i32 {
  let low = four(places, 0);
  let high = low;
  for (let k = 0; k < count; k += 4) {
    low = i32x4.min_s(low, four(places, k));
    high = i32x4.max_s(high, four(places, k));
  }
  for (let turn = 0; turn < 3; turn++) {
    low = i32x4.min_s(low, v128.shuffle<i32>(low, low, 1, 2, 3, 0));
    high = i32x4.max_s(high, v128.shuffle<i32>(high, high, 1, 2, 3, 0));
  }
  // Cells lie where they do whoever else is about, and there are enough round the agents for a sidestep to look at.
  const size = <i32>cellSize();
  const first = i32x4.extract_lane(low, 0);
  setWord(corner, first - (((first % size) + size) % size) - MARGIN * size);
  const quanta = <u64>(<u32>(i32x4.extract_lane(high, 0) - word(corner)));
  return <i32>((quanta * <u64>word(Word.cellsPerQuantum)) >> 32) + 1 + MARGIN;
}

/** Lays the grid over the projected places. */
export function sizeGrid(count: i32): void {
  setWord(Word.cellsPerQuantum, <i32>(4294967296.0 / <f64>(<i32>cellSize())));
  const rows = spanOf(UNSORTED_Y, count, Word.gridY);
  const room = min(word(Word.maxCells), max(2048, count * 3));
  const side = <i32>sqrt(<f64>room) - 2 * BORDER;
  const width = min(spanOf(UNSORTED_X, count, Word.gridX) + 2 * BORDER, room / (min(rows, side) + 2 * BORDER));
  setWord(Word.gridCols, width);
  setWord(Word.gridRows, min(rows + 2 * BORDER, room / width));
}
