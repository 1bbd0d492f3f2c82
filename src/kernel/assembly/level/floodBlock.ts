// The block that holds all of a flood, so that it can stop, move and go on: a `FloodField` record, and then cells, points
// and hash tables of the cells, in the order of their making. Each is known by its offset in the block, and 0 is none.
import { FloodField, LevelWord } from '../../generated/layout';
import { word } from '../memory';
import { addressOf, read, write } from './heap';

/** A cell is a node of the lattice, a list of waiting nodes of one rank, the sites in a square, or one of two more lists. */
export enum Kind {
  node,
  waiting,
  square,
  spares,
  sites,
}

/** In bytes. A cell has a column, a row, a kind, the next cell of its hash, a node's distance, and the ends of a list. */
const ROW = 4;
const KIND = 8;
const SAME_HASH = 12;
export const DISTANCE = 16;
export const FIRST = 24;
const LAST = 28;
/** A point has x, y and a rank, and the next point of its list. A site is in a second list too. */
export const Y = 8;
export const RANK = 16;
export const NEXT = 24;
export const NEXT_SITE = 28;
const RECORD_BYTES = 32;

export let flood: usize = 0;

/** Call before each step. Once records outnumber slots, it makes a new table, which adds at most a quarter to the block. */
export function enterFlood(): void {
  flood = addressOf(word(LevelWord.flood));
  const used = <i32>field(FloodField.used);
  let slot = flood + <i32>field(FloodField.table);
  const end = slot + ((<i32>field(FloodField.slots)) << 2);
  if (used <= <i32>field(FloodField.slots) * RECORD_BYTES) return;
  const bytes = 1 << (29 - clz(used));
  write(flood, FloodField.table, used);
  write(flood, FloodField.slots, bytes >> 2);
  addTo(FloodField.used, bytes);
  memory.fill(flood + used, 0, bytes);
  for (; slot < end; slot += 4) {
    for (let cell = load<i32>(slot); cell != 0;) {
      const next = load<i32>(flood + cell, SAME_HASH);
      file(cell, load<i32>(flood + cell), load<i32>(flood + cell, ROW), load<i32>(flood + cell, KIND));
      cell = next;
    }
  }
}

function slotOf(col: i32, row: i32, kind: Kind): usize {
  const hash = (col + row * 40503 + kind * 7919) & (<i32>field(FloodField.slots) - 1);
  return flood + <i32>field(FloodField.table) + (hash << 2);
}

function file(cell: i32, col: i32, row: i32, kind: Kind): void {
  const slot = slotOf(col, row, kind);
  v128.store(flood + cell, i32x4(col, row, kind, load<i32>(slot)));
  store<i32>(slot, cell);
}

// @inline
export function field(name: i32): f64 {
  return read(flood, name);
}

export function addTo(name: i32, change: f64): void {
  write(flood, name, field(name) + change);
}

/** Makes a record that is in no list. It starts as a point. */
export function makePoint(x: f64, y: f64, rank: f64): i32 {
  let point = <i32>field(FloodField.free);
  if (point != 0) write(flood, FloodField.free, load<i32>(flood + point, NEXT));
  else {
    point = <i32>field(FloodField.used);
    addTo(FloodField.used, RECORD_BYTES);
  }
  v128.store(flood + point, f64x2(x, y));
  v128.store(flood + point, f64x2(rank, 0), RANK);
  return point;
}

/** The address of a cell. If there is none, it `makes` one or gives 0. A new node's distance is infinite. */
export function cellAt(kind: Kind, col: i32, row: i32, makes: bool): usize {
  let cell = load<i32>(slotOf(col, row, kind));
  for (; cell != 0; cell = load<i32>(flood + cell, SAME_HASH))
    if (load<i32>(flood + cell) == col && load<i32>(flood + cell, ROW) == row && load<i32>(flood + cell, KIND) == kind)
      return flood + cell;
  if (!makes) return 0;
  file((cell = makePoint(0, 0, Infinity)), col, row, kind);
  return flood + cell;
}

/** Puts a point at the end of a cell's list. `link` is `NEXT` or `NEXT_SITE`. */
export function append(kind: Kind, col: i32, row: i32, point: i32, link: i32): void {
  const cell = cellAt(kind, col, row, true);
  store<i32>(load<i32>(cell, FIRST) == 0 ? cell + FIRST : flood + load<i32>(cell, LAST) + link, point);
  store<i32>(cell, point, LAST);
}

/**
 * Takes the first point off a list, unless its rank is higher than this. Returns its address, or 0. It can be read until
 * the next record is made, which reuses it.
 */
export function takeFirst(kind: Kind, col: i32, upToRank: f64): usize {
  const cell = cellAt(kind, col, 0, false);
  if (!cell) return 0;
  const point = flood + load<i32>(cell, FIRST);
  if (point == flood || load<f64>(point, RANK) > upToRank) return 0;
  store<i32>(cell, load<i32>(point, NEXT), FIRST);
  store<i32>(point, <i32>field(FloodField.free), NEXT);
  write(flood, FloodField.free, <i32>(point - flood));
  return point;
}
