import { checkInteger, checkNumber, checkPositive } from '../../base/checks.js';
import { CrowdError } from '../../base/errors.js';
import { boundsOfPoints, checkBounds, EDGE_TOLERANCE } from './tileMask.js';
import type { TileBounds } from './tileSet.js';
import type { WallGrid } from './wallGrid.js';

type Placed = Omit<WallGrid, 'blocked'>;

/** The grid's low corner and the side of a cell, all in tiles. */
function placeInTiles({ origin, cellSize }: Placed, tileSize: number): number[] {
  const unit = cellSize === undefined ? 1 : tileSize;
  return [
    origin === undefined ? 0 : checkNumber(origin?.x, 'grid.origin.x') / unit,
    origin === undefined ? 0 : checkNumber(origin.y, 'grid.origin.y') / unit,
    cellSize === undefined ? 1 : checkPositive(cellSize, 'grid.cellSize') / unit,
  ];
}

/** Validates the grid, and gives the tiles that it lies over, with the fence if `border` is set. */
export function gridTileBounds(grid: Placed, tileSize: number, border: boolean, key = 'blocked'): TileBounds {
  if (typeof grid !== 'object' || !grid || 'then' in grid) {
    throw new CrowdError(`grid must be { cols, rows, ${key} }; await a reader that returns a promise`);
  }
  checkInteger(grid.cols, 'grid.cols', 0);
  checkInteger(grid.rows, 'grid.rows', 0);
  const { cols, rows } = grid;
  const cells = (grid as unknown as Record<string, ArrayLike<number>>)[key];
  const [x, y, cell] = placeInTiles(grid, tileSize);
  const bounds = checkBounds(boundsOfPoints([x, y, x + cols * cell, y + rows * cell], border ? 1 : 0), 'grid');
  const isList = ArrayBuffer.isView(cells) || (Array.isArray(cells) && (cells as unknown[]).every(Number.isFinite));
  if (!isList || cells.length !== cols * rows) {
    const type = key === 'blocked' ? 'a Uint8Array' : 'a list of numbers';
    throw new CrowdError(`grid.${key} must be ${type} of cols × rows = ${cols * rows} cells`);
  }
  return bounds;
}

/** Visits once, row by row, each tile that a blocked cell overlaps; with `border`, also a fence just outside the grid. */
export function tilesOfGrid(
  grid: WallGrid,
  tileSize: number,
  border: boolean,
  visit: (x: number, y: number) => void,
): void {
  const { minX, minY, maxX, maxY } = gridTileBounds(grid, tileSize, border);
  const { cols, rows, blocked } = grid;
  const [originX, originY, cell] = placeInTiles(grid, tileSize);
  const firstCell = (tile: number): number => Math.max(0, Math.floor((tile + EDGE_TOLERANCE) / cell));
  const endCell = (tile: number, count: number): number =>
    Math.min(count, Math.ceil((tile + 1 - EDGE_TOLERANCE) / cell));

  for (let y = minY; y <= maxY; y++) {
    const firstRow = firstCell(y - originY);
    const endRow = endCell(y - originY, rows);
    for (let x = minX; x <= maxX; x++) {
      const firstCol = firstCell(x - originX);
      const endCol = endCell(x - originX, cols);
      let isWall = border && (x === minX || x === maxX || y === minY || y === maxY);
      for (let row = firstRow; row < endRow && !isWall; row++) {
        for (let col = firstCol; col < endCol && !isWall; col++) isWall = blocked[row * cols + col] !== 0;
      }
      if (isWall) visit(x, y);
    }
  }
}

/** Validates a grid whose cells are under `key`. `cellAt` gives the cell at a tile's centre, or -1. */
export function placeGrid(
  grid: Placed,
  key: string,
  tileSize: number,
): { bounds: TileBounds; cellAt(x: number, y: number): number } {
  const bounds = gridTileBounds(grid, tileSize, false, key);
  const [originX, originY, cell] = placeInTiles(grid, tileSize);
  const cellAt = (x: number, y: number): number => {
    const col = Math.floor((x + 0.5 - originX) / cell);
    const row = Math.floor((y + 0.5 - originY) / cell);
    return col >= 0 && col < grid.cols && row >= 0 && row < grid.rows ? row * grid.cols + col : -1;
  };
  return { bounds, cellAt };
}
