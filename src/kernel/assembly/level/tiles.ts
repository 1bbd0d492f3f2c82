// Wall tiles as edges. This is the only place in the kernel that reads their bits.
// `LevelArray.tiles` starts with the offset of each layer. A layer is a TileSet: these five numbers, its directory, its rows.
import { LevelArray, LevelDouble } from '../../generated/layout';
import { double, int } from '../memory';
import { edgeCount, enough, fromX, fromY, meetEdge, reach, toX, toY, use, Use } from './edges';

const CHUNK_X = 0;
const CHUNK_Y = 1;
const CHUNK_COLS = 2;
const CHUNK_ROWS = 3;
const ROWS_AT = 4;
const DIRECTORY = 5;

// @inline
export function tileOf(units: f64): i32 {
  return floored(units * double(LevelDouble.tilesPerUnit));
}

/** For magnitudes below 2³¹. Adding 1.5 × 2⁵² leaves the integer in the low bits. */
// @inline
export function floored(value: f64): i32 {
  return <i32>reinterpret<i64>(floor(value) + 6755399441055744.0);
}

/** Where the 32 rows of a chunk start in `LevelArray.tiles`, or 0 for a chunk without walls. */
// @inline
function chunkAt(layer: i32, chunkX: i32, chunkY: i32): i32 {
  const set = int(LevelArray.tiles, layer);
  const col = chunkX - int(LevelArray.tiles, set + CHUNK_X);
  const row = chunkY - int(LevelArray.tiles, set + CHUNK_Y);
  const cols = int(LevelArray.tiles, set + CHUNK_COLS);
  if (<u32>col >= <u32>cols || <u32>row >= <u32>int(LevelArray.tiles, set + CHUNK_ROWS)) return 0;
  const start = int(LevelArray.tiles, set + DIRECTORY + row * cols + col);
  return start == 0 ? 0 : int(LevelArray.tiles, set + ROWS_AT) + start;
}

// @inline
function rowBits(layer: i32, chunkX: i32, row: i32): i32 {
  const start = chunkAt(layer, chunkX, row >> 5);
  return start == 0 ? 0 : int(LevelArray.tiles, start + (row & 31));
}

export function hasTile(layer: i32, col: i32, row: i32): bool {
  return ((rowBits(layer, col >> 5, row) >>> (col & 31)) & 1) != 0;
}

/** Whether a box may hold a wall tile. Most boxes that are asked about hold none, so this is all that they cost. */
// @inline
export function mayHoldTile(layer: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): bool {
  if (int(LevelArray.tiles, int(LevelArray.tiles, layer) + CHUNK_COLS) == 0) return false;
  const minCol = tileOf(minX);
  const maxCol = tileOf(maxX);
  const minRow = tileOf(minY);
  const maxRow = tileOf(maxY);
  if (((minCol ^ maxCol) | (minRow ^ maxRow)) >> 5 != 0) return true;
  const start = chunkAt(layer, minCol >> 5, minRow >> 5);
  let bits = 0;
  for (let row = minRow; start != 0 && row <= maxRow; row++) bits |= int(LevelArray.tiles, start + (row & 31));
  return (bits & (-1 << minCol) & (-1 >>> ~maxCol)) != 0;
}

/** Meets the sides of tiles that face free ground, row by row over the width that the search has in each. */
export function findTileEdges(layer: i32): void {
  const size = double(LevelDouble.tileSize);
  const perTile = double(LevelDouble.tilesPerUnit);
  const set = int(LevelArray.tiles, layer);
  const firstChunk = int(LevelArray.tiles, set + CHUNK_X);
  const lastChunk = firstChunk + int(LevelArray.tiles, set + CHUNK_COLS) - 1;
  const firstRow = int(LevelArray.tiles, set + CHUNK_Y) << 5;
  const lastRow = firstRow + (int(LevelArray.tiles, set + CHUNK_ROWS) << 5) - 1;
  const top = fromY < toY ? fromY : toY;
  const bottom = fromY < toY ? toY : fromY;
  const left = (fromX < toX ? fromX : toX) - reach;
  const right = (fromX < toX ? toX : fromX) + reach;
  // A slanting segment is an endless strip of this half width, along a row.
  const isSlanting = bottom - top > size && use != Use.stamp;
  const slope = isSlanting ? (toX - fromX) / (toY - fromY) : 0;
  const half = isSlanting ? reach * sqrt(1 + slope * slope) + abs(slope) * size * 0.5 : <f64>Infinity;
  const end = min(floored((bottom + reach) * perTile), lastRow);
  for (let row = max(floored((top - reach) * perTile), firstRow); row <= end && edgeCount < enough; row++) {
    const centre = fromX + ((<f64>row + 0.5) * size - fromY) * slope;
    const minCol = floored((centre - half > left ? centre - half : left) * perTile);
    const maxCol = floored((centre + half < right ? centre + half : right) * perTile);
    for (let chunkX = max(minCol >> 5, firstChunk); chunkX <= min(maxCol >> 5, lastChunk); chunkX++) {
      const mask = (-1 << max(minCol - (chunkX << 5), 0)) & (-1 >>> (31 - min(maxCol - (chunkX << 5), 31)));
      const bits = rowBits(layer, chunkX, row);
      if (bits & mask) meetRow(layer, chunkX, row, bits, mask);
    }
  }
}

function meetRow(layer: i32, chunkX: i32, row: i32, bits: i32, mask: i32): void {
  const size = double(LevelDouble.tileSize);
  const left = chunkX << 5;
  const top = <f64>row * size;
  const bottom = <f64>(row + 1) * size;
  const near = bits & mask;
  // A side that faces away from all of the segment is hidden by another.
  if (fromY <= top || toY <= top) meetRuns(near & ~rowBits(layer, chunkX, row - 1), left, top);
  if (fromY >= bottom || toY >= bottom) meetRuns(near & ~rowBits(layer, chunkX, row + 1), left, bottom);
  const before = near & 1 ? rowBits(layer, chunkX - 1, row) >>> 31 : 0;
  const after = near < 0 ? rowBits(layer, chunkX + 1, row) << 31 : 0;
  for (let open = near & ~((bits << 1) | before); open != 0; open &= open - 1) {
    const x = <f64>(left + ctz(open)) * size;
    if (fromX <= x || toX <= x) meetEdge(x, top, x, bottom, 0);
  }
  for (let open = near & ~((bits >>> 1) | after); open != 0; open &= open - 1) {
    const x = <f64>(left + ctz(open) + 1) * size;
    if (fromX >= x || toX >= x) meetEdge(x, top, x, bottom, 0);
  }
}

/** Each run of set bits is one edge along a row. */
function meetRuns(bits: i32, left: i32, y: f64): void {
  const size = double(LevelDouble.tileSize);
  while (bits != 0) {
    const run = bits & ~(bits + (bits & -bits));
    meetEdge(<f64>(left + ctz(run)) * size, y, <f64>(left + 32 - clz(run)) * size, y, 0);
    bits ^= run;
  }
}
