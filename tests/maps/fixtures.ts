import { expect } from 'vitest';
import { CrowdError } from '../../src/base/errors.js';
import type { WallGrid } from '../../src/maps/index.js';

/** A row of `#` and `.` for each row of the grid. */
export const picture = ({ cols, rows, blocked }: WallGrid) =>
  Array.from({ length: rows }, (_, y) =>
    [...blocked.subarray(y * cols, (y + 1) * cols)].map((cell) => '.#'[cell]).join(''),
  );

export const wallCount = (grid: WallGrid) => grid.blocked.reduce((sum, cell) => sum + cell, 0);

/** Left, top, right and bottom of the blocked cells, in pixels. */
export function wallBox({ cols, blocked, origin, cellSize }: Required<WallGrid>) {
  const cells = [...blocked.keys()].filter((i) => blocked[i]);
  const xs = cells.map((i) => origin.x + (i % cols) * cellSize);
  const ys = cells.map((i) => origin.y + Math.floor(i / cols) * cellSize);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + cellSize, Math.max(...ys) + cellSize];
}

export async function expectRefusal(read: () => unknown, message: RegExp) {
  const result = (async () => read())();
  await expect(result).rejects.toThrow(message);
  await expect(result).rejects.toBeInstanceOf(CrowdError);
}

/** A TMX map of 4 × 3 tiles of 10 pixels, whose content starts on line 3. */
export function tmx(content: string, attributes = {}) {
  const all = { orientation: 'orthogonal', width: 4, height: 3, tilewidth: 10, tileheight: 10, ...attributes };
  const written = Object.entries(all).map(([key, value]) => `${key}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${written.join(' ')}>\n${content}\n</map>\n`;
}

export const tiledJson = (fields) =>
  JSON.stringify(
    { type: 'map', orientation: 'orthogonal', width: 4, height: 3, tilewidth: 10, tileheight: 10, ...fields },
    null,
    1,
  );

export const GIDS = [1, 0, 0, 2, 0, 0x80000001, 0, 0, 0, 0, 0, 3];
export const GIDS_PICTURE = ['#..#', '.#..', '...#'];

export const csvLayer = (name: string, gids = GIDS, attributes = '') =>
  `<layer name="${name}" ${attributes}><data encoding="csv">\n${gids.join(',')}\n</data></layer>`;

export const ldtkLayer = (name: string, intGridCsv, fields = {}) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: 3,
  __cHei: 2,
  __gridSize: 8,
  intGridCsv,
  ...fields,
});

export const MOVING_AI_MAP = 'type octile\nheight 2\nwidth 4\nmap\n.@TG\nSOW.\n';
export const MOVING_AI_SCENARIOS = 'version 1\n0\tmaps/café hall.map\t4\t2\t0\t0\t3\t1\t3.41421\n';
export const OBJ_SQUARE = '# a floor\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0.5 1\nf 1 2 3 4\n';
