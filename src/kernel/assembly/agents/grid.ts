// The neighbour grid, as a step reads it. sorting.ts fills it.
import { Param, Scratch, Sorted, Word } from '../../generated/layout';
import { array, four, int, param, TO_QUANTA, word } from '../memory';
import { all, div, least, mul, rounded } from './lanes';

/** A cell's side, in regular radii: a diameter, and slack for what the contact passes move. */
const CELL_RADII: f32 = 2.5;
/** Empty cells round the grid, so that a search one cell out needs no bounds check. */
export const BORDER = 1;
/** The most agents read from one row of cells. Only a pile on one spot has more, and it would cost n². */
export const MAX_SPAN = 192;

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

/** Where four sorted agents, from `s` on, are in a column of 32 bits, in bytes. Those past the last are the last again. */
// @inline
export function offsetsOf(s: i32): v128 {
  return i32x4.shl(four(Sorted.agent, s), 2);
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
export function cellsAt(x: v128, y: v128): v128 {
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
