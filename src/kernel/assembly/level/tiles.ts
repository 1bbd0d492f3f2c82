// Wall tiles as edges. This is the only place in the kernel that reads their bits.
// `LevelArray.tiles` starts with the offset of each layer. A layer is a TileSet: these five numbers, its directory, its rows.
import { LevelArray, LevelDouble } from '../../generated/layout';
import { array, double } from '../memory';
import { edgeCount, enough, fromX, fromY, meetEdge, reach, toX, toY, use, Use } from './edges';

// In bytes from a layer's start.
const CHUNK_X = 0;
const CHUNK_Y = 4;
const CHUNK_COLS = 8;
const CHUNK_ROWS = 12;
const ROWS_AT = 16;
const DIRECTORY = 20;
/** 1.5 × 2⁵². */
const ROUNDER: f64 = 6755399441055744.0;

// @inline
export function tileOf(units: f64): i32 {
  return floored(units * double(LevelDouble.tilesPerUnit));
}

/** For magnitudes below 2³¹. Adding `ROUNDER` leaves the integer in the low bits. */
// @inline
export function floored(value: f64): i32 {
  return <i32>reinterpret<i64>(floor(value) + ROUNDER);
}

// @inline
function entryAt(at: i32): usize {
  return array(LevelArray.tiles) + (at << 2);
}

/** The address of a layer's five numbers. */
// @inline
function headOf(layer: i32): usize {
  return entryAt(load<i32>(entryAt(layer)));
}

/** The address of the 32 rows of a chunk, or 0 for a chunk without walls. */
// @inline
function chunkAt(layer: i32, chunkX: i32, chunkY: i32): usize {
  const head = headOf(layer);
  const col = chunkX - load<i32>(head, CHUNK_X);
  const row = chunkY - load<i32>(head, CHUNK_Y);
  const cols = load<i32>(head, CHUNK_COLS);
  if (<u32>col >= <u32>cols) return 0;
  if (<u32>row >= load<u32>(head, CHUNK_ROWS)) return 0;
  const start = load<i32>(head + ((row * cols + col) << 2), DIRECTORY);
  return start == 0 ? 0 : entryAt(load<i32>(head, ROWS_AT) + start);
}

// @inline
function rowOf(chunk: usize, row: i32): i32 {
  return load<i32>(chunk + ((row & 31) << 2));
}

// @inline
function rowBits(layer: i32, chunkX: i32, row: i32): i32 {
  const chunk = chunkAt(layer, chunkX, row >> 5);
  return chunk == 0 ? 0 : rowOf(chunk, row);
}

export function hasTile(layer: i32, col: i32, row: i32): bool {
  return ((rowBits(layer, col >> 5, row) >>> (col & 31)) & 1) != 0;
}

/** The column and the row of a point's tile, in the even lanes. See `floored`. */
// @inline
function tilesOf(point: v128): v128 {
  const tiles = f64x2.floor(f64x2.mul(point, f64x2.splat(double(LevelDouble.tilesPerUnit))));
  return f64x2.add(tiles, f64x2.splat(ROUNDER));
}

/** Whether the box between two corners may hold a wall tile. Most that are asked about hold none, so this is all that they cost. */
// @inline
export function mayHoldTile(layer: i32, low: v128, high: v128): bool {
  const minCol = i32x4.extract_lane(tilesOf(low), 0);
  const maxCol = i32x4.extract_lane(tilesOf(high), 0);
  const minRow = i32x4.extract_lane(tilesOf(low), 2);
  const maxRow = i32x4.extract_lane(tilesOf(high), 2);
  if (((minCol ^ maxCol) | (minRow ^ maxRow)) >> 5 != 0) return load<i32>(headOf(layer), CHUNK_COLS) != 0;
  const chunk = chunkAt(layer, minCol >> 5, minRow >> 5);
  if (chunk == 0) return false;
  // Whether a disc lies in one row or two cannot be predicted, so both ends are read without asking.
  let bits = rowOf(chunk, minRow) | rowOf(chunk, maxRow);
  for (let row = minRow + 1; row < maxRow; row++) bits |= rowOf(chunk, row);
  return (bits & (-1 << minCol) & (-1 >>> ~maxCol)) != 0;
}

/** Meets the sides of tiles that face free ground, row by row over the width that the search has in each. */
export function findTileEdges(layer: i32): void {
  const size = double(LevelDouble.tileSize);
  const perTile = double(LevelDouble.tilesPerUnit);
  const head = headOf(layer);
  const firstChunk = load<i32>(head, CHUNK_X);
  const lastChunk = firstChunk + load<i32>(head, CHUNK_COLS) - 1;
  const firstRow = load<i32>(head, CHUNK_Y) << 5;
  const lastRow = firstRow + (load<i32>(head, CHUNK_ROWS) << 5) - 1;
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
