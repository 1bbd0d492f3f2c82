// Sorts the agents that take part in a step by the cell that their drive takes them to. The exports run in their order.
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
import {
  array,
  float,
  four,
  int,
  param,
  putFour,
  round,
  setInt,
  setWord,
  TO_QUANTA,
  unitStride,
  valuesAt,
  word,
} from '../memory';
import { BORDER, cellsAt, cellSize } from './grid';
import { agentsFrom, all, both, either, has, lacks, mul, rounded, unless } from './lanes';
import { pastAllWith } from './skipping';

/** Cells beyond the outermost agents. */
const MARGIN = 4;
/** The buffers of the contact passes, which the sort borrows. */
const UNSORTED_AGENTS = Sorted.oddX;
const UNSORTED_CELLS = Sorted.oddY;
const UNSORTED_X = Sorted.evenX;
const UNSORTED_Y = Sorted.evenY;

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

/** Lists the awake agents, and the sleepers near them. Returns how many they are. */
export function listPresent(): i32 {
  let count = listAwake();
  if (word(Word.sleepingCount) > 0) count = listSleepersNear(count);
  // Passes take four at a time.
  putFour(UNSORTED_AGENTS, count, i32x4.splat(int(UNSORTED_AGENTS, 0)));
  return count;
}

/** Finds where the listed agents' drives take them. `from` is a multiple of 4. */
export function project(from: i32, to: i32): void {
  const stride = all(unitStride());
  for (let k = from; k < to; k += 4) {
    const at = i32x4.shl(four(UNSORTED_AGENTS, k), 2);
    putFour(UNSORTED_X, k, i32x4.add(valuesAt(Column.x, at), rounded(mul(valuesAt(Column.driveX, at), stride))));
    putFour(UNSORTED_Y, k, i32x4.add(valuesAt(Column.y, at), rounded(mul(valuesAt(Column.driveY, at), stride))));
  }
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

/** Finds the listed agents' cells. `from` is a multiple of 4. */
export function locate(from: i32, to: i32): void {
  for (let k = from; k < to; k += 4) putFour(UNSORTED_CELLS, k, cellsAt(four(UNSORTED_X, k), four(UNSORTED_Y, k)));
}

/** Counts the agents in each cell, and then puts each in its place. */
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
  putFour(Sorted.agent, count, i32x4.splat(int(Sorted.agent, count - 1)));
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
