import type { WallGrid } from '../src/level/tiles/wallGrid.js';
import { TILE, type Vector } from './scene.js';

export function cellCentre(col: number, row: number): Vector {
  return { x: (col + 0.5) * TILE, y: (row + 0.5) * TILE };
}

/** The centres of up to `count` open cells that can be walked to from a cell, nearest first. */
export function openCellsNear({ cols, rows, blocked }: WallGrid, start: Vector, count: number): Vector[] {
  const seen = blocked.slice();
  const found: Vector[] = [];
  const visit = (x: number, y: number): void => {
    if (found.length >= count || x < 0 || y < 0 || x >= cols || y >= rows || seen[y * cols + x]) return;
    seen[y * cols + x] = 1;
    found.push({ x, y });
  };
  visit(start.x, start.y);
  for (const { x, y } of found) {
    visit(x + 1, y);
    visit(x, y + 1);
    visit(x - 1, y);
    visit(x, y - 1);
  }
  return found.map(({ x, y }) => cellCentre(x, y));
}

/** The grid's blocked cells and a fence round it, as wall tiles. */
export function fencedWalls({ cols, rows, blocked }: WallGrid): Vector[] {
  const walls: Vector[] = [];
  for (let y = -1; y <= rows; y++) {
    for (let x = -1; x <= cols; x++) {
      if (x < 0 || y < 0 || x === cols || y === rows || blocked[y * cols + x]) walls.push({ x, y });
    }
  }
  return walls;
}
