import { describe, expect, it } from 'vitest';
import { CrowdError } from '../../src/base/errors.js';
import { heightfieldGround } from '../../src/level/ground/index.js';
import { probe } from './support.js';

const FIELD = { heights: [0, 10, 40, 5, 25, 0], cols: 3, rows: 2, cellSize: 10, origin: { x: -20, y: 100 } };

describe('heightfieldGround', () => {
  const ground = heightfieldGround(FIELD);

  it('has sample (i, j) at origin + (i, j) × cellSize, edges included', () => {
    FIELD.heights.forEach((height, at) => {
      expect(probe(ground, -20 + 10 * (at % 3), 100 + 10 * Math.floor(at / 3))?.z).toBeCloseTo(height, 9);
    });
  });

  it('is bilinear between samples, with the normal of that surface', () => {
    expect(probe(ground, -15, 105)?.z).toBeCloseTo(10);
    const { z, nx, ny, nz } = probe(ground, -7, 102)!;
    expect(-nx / nz).toBeCloseTo((probe(ground, -6, 102)?.z ?? NaN) - z, 4);
    expect(-ny / nz).toBeCloseTo((probe(ground, -7, 103)?.z ?? NaN) - z, 4);
    expect(Math.hypot(nx, ny, nz)).toBeCloseTo(1, 6);
  });

  it.each([
    [-20.01, 105],
    [0.01, 105],
    [-10, 99.99],
    [-10, 110.01],
    [NaN, 105],
  ])('misses outside, at %d, %d', (x, y) => expect(probe(ground, x, y)).toBeUndefined());

  it('hits only between the limits', () => {
    expect(probe(ground, -10, 100, 10, 10)?.z).toBe(10);
    expect(probe(ground, -10, 100, 9, -50)).toBeUndefined();
    expect(probe(ground, -10, 100, 50, 11)).toBeUndefined();
  });

  it('copies the heights, raised by the origin', () => {
    const heights = new Float64Array([1, 1, 1, 1]);
    const flat = heightfieldGround({ heights, cols: 2, rows: 2, cellSize: 1, origin: { x: 0, y: 0, z: 2 } });
    heights.fill(7);
    expect(probe(flat, 0.5, 0.5)).toEqual({ z: 3, nx: 0, ny: 0, nz: 1 });
  });

  it.each([
    [{ cols: 1 }, /cols/],
    [{ rows: 2.5 }, /rows/],
    [{ cellSize: 0 }, /cellSize/],
    [{ origin: { x: 0, y: NaN } }, /origin\.y/],
    [{ rows: 1e9 }, /heights must be 3000000000 numbers/],
    [{ heights: [0, 0, 0, Infinity, 0, 0] }, /heights\[3\]/],
  ])('refuses %j', (change, message) => {
    expect(() => heightfieldGround({ ...FIELD, ...change })).toThrow(CrowdError);
    expect(() => heightfieldGround({ ...FIELD, ...change })).toThrow(message);
  });
});
