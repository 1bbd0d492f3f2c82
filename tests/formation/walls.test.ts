import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { block, leastSpacing, noise, openGround, request, TILE, tileTerrain, planFormation } from './support.js';

type IsWall = (col: number, row: number) => boolean;

/** Plans round the middle of tile (0, 0), and checks that each slot is distinct and clear of the walls. */
function plan(isWall: IsWall, count: number, options = {}, radiusOf?: (i: number) => number) {
  const terrain = tileTerrain(isWall);
  const members = request(block(count), { anchorX: 20, anchorY: 20, ...options }, radiusOf);
  const slots = planFormation(members, terrain);
  const places = Array.from(slots.x, (x, i) => ({ x, y: slots.y[i], radius: members.radius[i] }));
  expect(places).toHaveLength(count);
  expect(places.filter(({ x, y, radius }) => !terrain.fits(x, y, radius))).toEqual([]);
  const spacing = leastSpacing(members, slots);
  expect(spacing).toBeGreaterThan(1e-3);
  return { places, spacing };
}

function reachableTiles(isWall: IsWall) {
  const tiles = new Set(['0 0']);
  for (const tile of tiles) {
    const [col, row] = tile.split(' ').map(Number);
    for (const step of [-1, 1]) {
      if (!isWall(col + step, row)) tiles.add(`${col + step} ${row}`);
      if (!isWall(col, row + step)) tiles.add(`${col} ${row + step}`);
    }
  }
  return tiles;
}

describe('formations by walls', () => {
  it.each(['blob', 'box', 'wedge'])('a %s stays on its side of a wall whose door is far away', (shape) => {
    const { places, spacing } = plan((col, row) => col === 2 && row !== 30, 200, { shape });
    expect(Math.max(...places.map(({ x }) => x))).toBeLessThan(80);
    expect(spacing).toBeCloseTo(1.1, 6);
  });

  it('spills through a one-tile door that is near, but only discs that fit it', () => {
    const radiusOf = (i: number) => (i % 20 === 19 ? 30 : 15);
    const beyond = plan((col, row) => col === 2 && row !== 0, 400, {}, radiusOf).places.filter(({ x }) => x > 120);
    expect(beyond.length).toBeGreaterThan(50);
    expect(beyond.filter(({ radius }) => radius > 20)).toEqual([]);
  });

  it.each([15, 20])('fills a corridor one tile wide with radius %d, in the order of arrival', (radius) => {
    const inFile = { x: Float64Array.from({ length: 21 }, (_, i) => 40 * i - 3000), y: new Float64Array(21) };
    const { places, spacing } = plan(
      (_, row) => row !== 0,
      21,
      { ...inFile, facingX: 0.8, facingY: 0.6 },
      () => radius,
    );
    const xs = places.map(({ x }) => x);
    expect(spacing).toBeGreaterThan(1.1 - 1e-6);
    expect(xs).toEqual([...xs].sort((a, b) => a - b));
    expect(xs[20] - xs[0]).toBeLessThan(20 * 1.5 * 2.2 * radius);
    expect(Math.abs(xs[10] - 20)).toBeLessThan(100);
  });

  it.each(['blob', 'box', 'wedge'])('a %s keeps its shape round a pillar', (shape) => {
    const count = shape === 'wedge' ? 120 : 121;
    const key = ({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`;
    const ideal = new Set(plan(() => false, count, { shape }).places.map(key));
    const { places } = plan((col, row) => col === -2 && row === 1, count, { shape });
    expect(places.filter((place) => ideal.has(key(place))).length).toBeGreaterThan(0.88 * count);
  });

  it.each([
    [30, 2, () => 15],
    [300, 2, () => 15],
    [500, 0, () => 15],
    [60, 2, (i) => 8 + 20 * noise(i)],
  ])('packs %d tighter in a room that is too small', (count, reach, radiusOf) => {
    const { places, spacing } = plan(
      (col, row) => Math.max(Math.abs(col), Math.abs(row)) === reach + 1,
      count,
      {},
      radiusOf,
    );
    const side = (2 * reach + 1) * TILE;
    for (const { x, y } of places) expect(Math.max(Math.abs(x - 20), Math.abs(y - 20))).toBeLessThan(side / 2);
    expect(spacing * 36).toBeGreaterThan((0.6 * (side - 30)) / Math.sqrt(count));
  });

  it.each([
    ['a disc fits nowhere', tileTerrain((col, row) => col !== 0 || row !== 0)],
    ['all is wall', tileTerrain(() => true)],
    ['there is nowhere to stand', { ...openGround, isOpen: () => false, fits: () => false }],
  ])('gives distinct slots when %s', (_, terrain) => {
    for (const radiusOf of [() => 25, (i) => 25 + 20 * (i % 3)]) {
      const members = request(block(9), { anchorX: 20, anchorY: 20 }, radiusOf);
      const slots = planFormation(members, terrain);
      expect(leastSpacing(members, slots)).toBeGreaterThan(1e-3);
      for (const value of [...slots.x, ...slots.y]) expect(Math.abs(value - 20)).toBeLessThan(20);
    }
  });

  it('puts every slot on reachable ground on random maps', () => {
    const scene = fc.record({
      seed: fc.nat(1e6),
      walls: fc.integer({ min: 5, max: 45 }),
      count: fc.integer({ min: 2, max: 150 }),
      shape: fc.constantFrom('blob', 'box', 'wedge'),
      angle: fc.nat(62),
      mixed: fc.boolean(),
    });
    const property = fc.property(scene, ({ seed, walls, count, shape, angle, mixed }) => {
      const isWall = (col: number, row: number) =>
        Math.max(Math.abs(col), Math.abs(row)) > 15 || (!!(col || row) && 100 * noise(seed + 37 * col + row) < walls);
      const options = { shape, facingX: Math.cos(angle / 10), facingY: Math.sin(angle / 10) };
      const { places, spacing } = plan(isWall, count, options, (i) => (mixed ? 6 + 12 * noise(i) : 15));
      const tiles = reachableTiles(isWall);
      for (const { x, y } of places) expect(tiles).toContain(`${Math.floor(x / TILE)} ${Math.floor(y / TILE)}`);
      if (tiles.size > 2 * count) expect(spacing).toBeGreaterThan(1.1 - 1e-6);
    });
    fc.assert(property, { seed: 5, numRuns: 120 });
  });
});
