import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gridTileBounds, tilesOfGrid } from '../../src/level/tiles/gridTiles.js';
import { tilesOfShape } from '../../src/level/tiles/shapeTiles.js';
import { block, runKeys } from './tiles.js';

function tiles(grid, tileSize = 40, border = false) {
  const keys: string[] = [];
  tilesOfGrid(grid, tileSize, border, (x, y) => keys.push(`${x},${y}`));
  return keys;
}

describe('tilesOfGrid', () => {
  const grid = { cols: 3, rows: 2, blocked: Uint8Array.of(1, 0, 0, 0, 0, 7) };

  it('makes a cell a tile, from an origin in tiles', () => {
    expect(tiles(grid)).toEqual(['0,0', '2,1']);
    expect(tiles({ ...grid, origin: { x: -5, y: 2 } })).toEqual(['-5,2', '-3,3']);
  });

  it('fences the grid in from just outside', () => {
    const open = ['1,0', '2,0', '0,1', '1,1'];
    expect(tiles(grid, 40, true)).toEqual(block(-1, -1, 3, 2).filter((key) => !open.includes(key)));
    expect(gridTileBounds(grid, 40, true)).toEqual({ minX: -1, minY: -1, maxX: 3, maxY: 2 });
  });

  it('visits once each tile that a blocked cell of any size overlaps', () => {
    const tenths = (min, max) => fc.integer({ min, max }).map((n) => n * 0.1);
    const cells = fc.uint8Array({ minLength: 20, maxLength: 20, max: 1 });
    fc.assert(
      fc.property(cells, tenths(1, 12), tenths(-20, 20), tenths(-20, 20), (blocked, cellSize, x, y) => {
        const cell = (i) => ({
          x: x + (i % 5) * cellSize,
          y: y + Math.floor(i / 5) * cellSize,
          width: cellSize,
          height: cellSize,
        });
        const expected = new Set([...blocked].flatMap((wall, i) => (wall ? runKeys(tilesOfShape(cell(i), 0.4)) : [])));
        expect(tiles({ cols: 5, rows: 4, blocked, cellSize, origin: { x, y } }, 0.4).sort()).toEqual(
          [...expected].sort(),
        );
      }),
      { seed: 3 },
    );
  });

  it.each([
    [undefined, /grid must be/],
    [Promise.resolve(grid), /await/],
    [{ ...grid, cols: 1.5 }, /grid\.cols/],
    [{ ...grid, rows: 3 }, /grid\.blocked .* 9 cells/],
    [{ ...grid, blocked: '100001' }, /grid\.blocked/],
    [{ ...grid, cellSize: 0 }, /grid\.cellSize/],
    [{ ...grid, origin: { x: 0, y: NaN } }, /grid\.origin\.y/],
    [{ ...grid, cellSize: 200_000 }, /limit is 8192/],
  ])('refuses bad grid %#', (bad, message) => {
    expect(() => gridTileBounds(bad as any, 40, false)).toThrow(message);
  });
});
