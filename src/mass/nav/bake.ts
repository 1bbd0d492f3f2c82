// Works out a chunk's flags and hints from the walls and the game's flags.
import { QUANTA } from '../../base/limits.js';
import { overlaps, padded } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import { WALL } from '../../kernel/generated/layout.js';
import { cellsUnder } from './cellFlags.js';
import type { Mass, MassScope } from '../state.js';
import { BLOCKED, CAN_CLIMB, CAN_FALL, CHUNK_CELLS, CHUNK_SIDE, HINT_SHIFT, NEAR_WALL, OCCUPANCY } from './cellBits.js';

/** Cells that a hint looks along a wall, either way. With the chunk they make a row of 32 bits. */
export const HINT_REACH = 8;
const SIDE_X = [1, 0, -1, 0];
const SIDE_Y = [0, 1, 0, -1];

/** As much of the nav map as baking needs. */
interface Baked {
  readonly crowd: MassScope;
  readonly mass: Mass;
  readonly cellQuanta: number;
  readonly cells: Uint16Array;
  readonly heights: Float32Array;
  readonly bakeRows: Int32Array;
}

/** Whether a wall lies in a square whose corner and side are in half cells. */
function hasWall({ crowd, cellQuanta }: Baked, left: number, top: number, side: number): boolean {
  const half = cellQuanta / 2;
  const tile = crowd.simConfig.wallTileSize * QUANTA;
  return crowd.walls.solid.anyIn(
    Math.floor((left * half) / tile),
    Math.floor((top * half) / tile),
    Math.ceil(((left + side) * half) / tile) - 1,
    Math.ceil(((top + side) * half) / tile) - 1,
  );
}

/** Leaves the occupancy as it is. `col` and `row` are those of the chunk's first cell. */
export function bakeChunk(map: Baked, start: number, col: number, row: number): void {
  const { cells } = map;
  for (let k = 0; k < CHUNK_CELLS; k++) cells[start + k] &= OCCUPANCY;
  if (map.heights.length > start) map.heights.fill(NaN, start, start + CHUNK_CELLS);
  if (hasWall(map, 2 * col - 1, 2 * row - 1, 2 * CHUNK_SIDE + 2)) bakeWalls(map, start, col, row);
  if (map.crowd.level.isExact) bakeExactWalls(map, start, col, row);
  const { navFlags } = map.mass;
  for (let k = 0; k < navFlags.length; k++) {
    const { canClimb, canFall } = navFlags[k];
    if (!touches(map, navFlags[k], col, row, CHUNK_SIDE)) continue;
    const set = (canClimb ? CAN_CLIMB : 0) | (canFall ? CAN_FALL : 0);
    const cleared = (canClimb === false ? CAN_CLIMB : 0) | (canFall === false ? CAN_FALL : 0);
    for (let cell = 0; cell < CHUNK_CELLS; cell++) {
      if (touches(map, navFlags[k], col + (cell & 15), row + (cell >> 4), 1))
        cells[start + cell] = (cells[start + cell] & ~cleared) | set;
    }
  }
}

/** Whether it reaches into a square of cells. */
export function touches({ crowd, cellQuanta }: Baked, rect: Rect, col: number, row: number, side: number): boolean {
  const square = { minX: col, minY: row, maxX: col + side - 1, maxY: row + side - 1 };
  return overlaps(cellsUnder(rect, crowd.space.quantum, cellQuanta), square);
}

function bakeWalls(map: Baked, start: number, col: number, row: number): void {
  const { cells, bakeRows: rows } = map;
  rows.fill(0);
  for (let top = 0; top < 32; top += 4) {
    for (let left = 0; left < 32; left += 4) {
      const firstCol = col - HINT_REACH + left;
      const firstRow = row - HINT_REACH + top;
      if (!hasWall(map, 2 * firstCol, 2 * firstRow, 8)) continue;
      for (let k = 0; k < 16; k++) {
        if (hasWall(map, 2 * (firstCol + (k & 3)), 2 * (firstRow + (k >> 2)), 2))
          rows[top + (k >> 2)] |= 1 << (left + (k & 3));
      }
    }
  }
  for (let k = 0; k < CHUNK_CELLS; k++) {
    const x = (k & 15) + HINT_REACH;
    const y = (k >> 4) + HINT_REACH;
    if (isSet(rows, x, y)) cells[start + k] |= BLOCKED | NEAR_WALL | (hintsAt(rows, x, y) << HINT_SHIFT);
    else if (
      ((rows[y - 1] | rows[y] | rows[y + 1]) >>> (x - 1)) & 7 &&
      hasWall(map, 2 * (col + (k & 15)) - 1, 2 * (row + (k >> 4)) - 1, 4)
    )
      cells[start + k] |= NEAR_WALL;
  }
}

/** Marks the cells near an edge of an exact obstacle or of the mesh, on whatever floor. */
function bakeExactWalls({ crowd, cells, cellQuanta }: Baked, start: number, col: number, row: number): void {
  const { exact } = crowd.walls;
  const size = cellQuanta / QUANTA;
  const mark = (x: number, y: number, toX: number, toY: number, thickness: number): void => {
    // From a cell's centre to half a cell beyond its side.
    const reach = size + thickness;
    const first = (low: number, line: number): number => Math.max(Math.ceil((low - reach) / size - 0.5) - line, 0);
    const last = (high: number, line: number): number =>
      Math.min(Math.floor((high + reach) / size - 0.5) - line, CHUNK_SIDE - 1);
    for (let j = first(Math.min(y, toY), row); j <= last(Math.max(y, toY), row); j++) {
      for (let i = first(Math.min(x, toX), col); i <= last(Math.max(x, toX), col); i++) {
        const across = ((col + i + 0.5) * size - x) * (toY - y) - ((row + j + 0.5) * size - y) * (toX - x);
        if (Math.abs(across) <= reach * (Math.abs(toX - x) + Math.abs(toY - y)))
          cells[start + j * CHUNK_SIDE + i] |= NEAR_WALL;
      }
    }
  };
  const chunk = {
    minX: col * size,
    minY: row * size,
    maxX: (col + CHUNK_SIDE) * size,
    maxY: (row + CHUNK_SIDE) * size,
  };
  const around = padded(chunk, size);
  for (const [{ corners, thickness }] of exact.index.within(around))
    for (let k = 0; k < corners.length; k += 2)
      mark(corners.at(k - 2)!, corners.at(k - 1)!, corners[k], corners[k + 1], thickness);
  for (const face of exact.mesh?.tree.collect(around) ?? [])
    for (const { x, y, toX, toY, beyond } of exact.mesh!.sidesOf(face)) if (beyond === WALL) mark(x, y, toX, toY, 0);
}

function isSet(rows: Int32Array, x: number, y: number): boolean {
  return ((rows[y] >>> x) & 1) === 1;
}

function hintsAt(rows: Int32Array, x: number, y: number): number {
  let hints = 0;
  for (let side = 0; side < 4; side++) {
    if (detour(rows, x, y, side, 1) <= detour(rows, x, y, side, -1)) hints |= 1 << side;
  }
  return hints;
}

/** Cells to walk along a side before the wall ends. An inner corner counts as further than any end, or none. */
function detour(rows: Int32Array, x: number, y: number, side: number, turn: number): number {
  const outX = SIDE_X[side];
  const outY = SIDE_Y[side];
  for (let steps = 1; steps <= HINT_REACH; steps++) {
    x += outY * turn;
    y -= outX * turn;
    if (!isSet(rows, x, y)) return steps;
    if (isSet(rows, x + outX, y + outY)) return HINT_REACH + 1 + steps;
  }
  return HINT_REACH + 1;
}
