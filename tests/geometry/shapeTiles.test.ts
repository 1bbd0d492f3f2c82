import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CrowdError } from '../../src/base/errors.js';
import { tilesOfShape } from '../../src/level/tiles/shapeTiles.js';
import { block, runKeys, tileKeys, tileOf } from './tiles.js';

const tiles = (shape, size = 40) => runKeys(tilesOfShape(shape, size));

/** The area of a polygon within a unit tile, by clipping it to each side in turn. */
function areaInTile(polygon: number[][], [x, y]: number[]) {
  let points = polygon;
  for (const depth of [(p) => p[0] - x, (p) => x + 1 - p[0], (p) => p[1] - y, (p) => y + 1 - p[1]]) {
    points = points.flatMap((b, i, all) => {
      const a = all.at(i - 1)!;
      const t = depth(a) / (depth(a) - depth(b));
      const crossing = depth(a) < 0 !== depth(b) < 0 ? [[a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]] : [];
      return depth(b) >= 0 ? [...crossing, b] : crossing;
    });
  }
  return Math.abs(points.reduce((sum, b, i) => sum + points.at(i - 1)![0] * b[1] - points.at(i - 1)![1] * b[0], 0)) / 2;
}

describe('tilesOfShape', () => {
  const quarter = fc.integer({ min: -20, max: 20 }).map((n) => n / 4);

  it('takes both forms of a rectangle, and no tile that it only touches', () => {
    expect(tiles({ minX: -40, minY: 0, maxX: 80, maxY: 41 })).toEqual(block(-1, 0, 1, 1));
    expect(tiles({ type: 'rectangle', x: -40, y: 0, width: 120, height: 41 })).toEqual(block(-1, 0, 1, 1));
    expect(tiles({ x: 5, y: 5, width: 0.5, height: 0.5 })).toEqual(['0,0']);
  });

  it('ignores rounding at a tile edge, of doubles and of floats', () => {
    expect(tiles({ minX: 0, minY: 0, maxX: 0.4 * 3, maxY: Math.fround(1.2) }, 0.4)).toEqual(block(0, 0, 2, 2));
    expect(tiles({ minX: 1.2, minY: 1.2, maxX: 1.6, maxY: 1.6 }, 0.4)).toEqual(['3,3']);
  });

  it('leaves the notch of a concave polygon free, in either form', () => {
    const flat = [0, 0, 120, 0, 120, 80, 80, 80, 80, 40, 40, 40, 40, 80, 0, 80];
    const expected = ['0,0', '1,0', '2,0', '0,1', '2,1'];
    expect(tiles({ points: Float32Array.from(flat) })).toEqual(expected);
    expect(
      tiles({
        points: tileKeys(flat)
          .map(tileOf)
          .map(([x, y]) => ({ x, y }))
          .reverse(),
      }),
    ).toEqual(expected);
  });

  it('takes exactly the tiles that share area with a triangle', () => {
    const triangles = fc.array(fc.tuple(quarter, quarter), { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(triangles, (corners) => {
        const expected = block(-5, -5, 5, 5).filter((key) => areaInTile(corners, tileOf(key)) > 1e-9);
        fc.pre(expected.length > 0);
        expect(tiles({ points: corners.flat() }, 1)).toEqual(expected);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('takes exactly the tiles that come nearer than the radius to the centre of a circle', () => {
    fc.assert(
      fc.property(quarter, quarter, fc.integer({ min: 1, max: 20 }), (x, y, quarters) => {
        const radius = quarters / 4;
        const isNear = ([i, j]) =>
          Math.max(0, i - x, x - i - 1) ** 2 + Math.max(0, j - y, y - j - 1) ** 2 < radius ** 2;
        const expected = block(-10, -10, 10, 10).filter((key) => isNear(tileOf(key) as [number, number]));
        expect(tiles({ x, y, radius }, 1)).toEqual(expected);
        expect(tiles({ center: { x, y }, radius }, 1)).toEqual(expected);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it.each([
    [null, /shape must be/],
    [{ x: 1, y: 2 }, /shape must be/],
    [{ type: 'star', x: 0, y: 0, radius: 1 }, /shape\.type/],
    [{ type: 'circle', x: 0, y: 0 }, /shape\.radius/],
    [{ x: 0, y: 0, radius: -1 }, /shape\.radius must be above 0/],
    [{ center: { x: 0 }, radius: 1 }, /shape\.center\.y/],
    [{ x: '0', y: 0, width: 1, height: 1 }, /shape\.x/],
    [{ minX: 5, minY: 0, maxX: 1, maxY: 1 }, /shape\.maxX must be above shape\.minX/],
    [{ points: [0, 0, 1, 1] }, /at least 3 points/],
    [{ points: [0, 0, 1, 1, 2, NaN] }, /shape\.points\[5\]/],
    [{ points: [{ x: 0, y: 0 }, null, { x: 1, y: 1 }] }, /shape\.points\[1\] must be an object/],
    [{ x: 0, y: 0, radius: 1e300 }, /limit is 8192/],
    [{ x: 0, y: 0, width: 40 * 8193, height: 1 }, /8193 × 1 tiles/],
    [{ x: 1e12, y: 0, radius: 5 }, /coordinate limit/],
  ])('refuses %j', (shape, message) => {
    expect(() => tiles(shape)).toThrow(message);
    expect(() => tiles(shape)).toThrow(CrowdError);
  });
});
