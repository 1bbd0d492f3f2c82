import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { latticeFor } from '../../src/routing/terrain/lattice.js';
import { NO_REGION } from '../../src/routing/terrain/types.js';
import { createLevel, nearestWall, probeAt, randomLevel, seeded } from './support.js';

const seeds = fc.integer({ min: 1, max: 1e9 });
const check = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });

describe('isClear', () => {
  it('agrees with sampling the clearance along the segment', () => {
    const answers = new Set();
    check(
      fc.property(seeds, fc.constantFrom(8, 40, 100), fc.constantFrom(2, 15, 33), (seed, wallTileSize, radius) => {
        const random = seeded(seed);
        const level = createLevel({ wallTileSize });
        for (let i = 0; i < 30; i++) level.fill(Math.floor(random() * 80 - 40), Math.floor(random() * 80 - 40));
        const at = () => (random() - 0.5) * 100 * wallTileSize;
        for (let i = 0; i < 6; i++) {
          const [x, y] = [at(), at()];
          const [toX, toY] = [i === 0 ? x : at(), i === 1 ? y : at()];
          if (nearestWall(level, x, y, radius).distance < radius) continue;
          let least = radius * 2;
          for (let along = 0, span = Math.hypot(toX - x, toY - y); along <= span;) {
            const share = along / span;
            const { distance } = nearestWall(level, x + (toX - x) * share, y + (toY - y) * share, radius * 2);
            least = Math.min(least, distance);
            along += Math.max(distance - radius, radius / 50);
          }
          if (Math.abs(least - radius) < radius * 0.03) continue;
          const isClear = level.nav.isClear(probeAt(x, y, radius, toX, toY), false);
          expect(isClear).toBe(least > radius);
          answers.add(isClear);
        }
      }),
      100,
    );
    expect(answers.size).toBe(2);
  });

  it('lets a pressed disc slide along a wall or leave it, but not go in', () => {
    const { nav, fill } = createLevel();
    fill(0, 0, 20, 0);
    expect(nav.isClear(probeAt(100, 53, 15, 700, 53), false)).toBe(true);
    expect(nav.isClear(probeAt(100, 53, 15, 100, 300), false)).toBe(true);
    expect(nav.isClear(probeAt(100, 53, 15, 700, 50), false)).toBe(false);
  });

  it('asks for a margin only when roomy, and not at the ends', () => {
    const { nav, fill } = createLevel();
    fill(10, 0);
    const grazing = probeAt(0, 57, 15, 800, 57);
    expect([nav.isClear(grazing, false), nav.isClear(grazing, true)]).toEqual([true, false]);
    expect(nav.isClear(probeAt(420, 500, 15, 420, 55), true)).toBe(true);
  });

  it('finds a single tile on a segment two million long', () => {
    const { nav, fill } = createLevel();
    fill(-4000, -4000);
    fill(4000, 3000);
    expect(nav.isClear(probeAt(-1e6, -1e6, 15, 1e6, 1e6), false)).toBe(false);
    expect(nav.isClear(probeAt(-1e6, -1e6 + 100, 15, 1e6 - 100, 1e6), false)).toBe(true);
  });
});

/** Numbers the 4-connected lattice nodes at which the disc fits. */
function floodFill(level, radius, cell, half) {
  const labels = new Map();
  const fits = (i, j) =>
    Math.max(Math.abs(i), Math.abs(j)) <= half &&
    nearestWall(level, i * cell, j * cell, radius).distance >= radius * 0.99999;
  const nodes: number[][] = [];
  for (let i = -half; i <= half; i++) {
    for (let j = -half; j <= half; j++) {
      const label = nodes.length;
      for (const stack = [[i, j]]; stack.length > 0;) {
        const [x, y] = stack.pop()!;
        if (labels.has(x * 1000 + y) || !fits(x, y)) continue;
        labels.set(x * 1000 + y, label);
        nodes.push([x * cell, y * cell, label]);
        stack.push([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]);
      }
    }
  }
  return nodes;
}

describe('regions', () => {
  it('match a flood fill, also after edits', () => {
    let most = 0;
    check(
      fc.property(seeds, fc.constantFrom(5, 15, 20, 25, 45), (seed, radius) => {
        const level = randomLevel(seed, 30, 8 / radius / 2.2);
        const random = seeded(seed);
        level.nav.prepare(radius);
        for (let i = 0; i < 20; i++) {
          const [x, y] = [Math.floor(random() * 30 - 15), Math.floor(random() * 30 - 15)];
          level.fill(x, y, x + (i % 3), y + (i % 4), i % 2 === 0);
          if (i % 5 === 0) level.nav.queries.regionAt(probeAt(0, 0, radius));
        }
        const pairs = floodFill(level, radius, latticeFor(radius, level.settings).cell, 44).map(([x, y, label]) => [
          label,
          level.nav.queries.regionAt(probeAt(x, y, radius)),
        ]);
        const count = (key) => new Set(pairs.map(key)).size;
        expect([count(([, region]) => region), count(String)]).toEqual(Array(2).fill(count(([label]) => label)));
        most = Math.max(most, count(String));
      }),
      25,
    );
    expect(most).toBeGreaterThan(5);
  });

  it('leave no gap between tiles that meet at a corner', () => {
    const { nav, fill } = createLevel();
    for (const [x, y] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ]) {
      fill(x, y);
    }
    expect(nav.queries.regionAt(probeAt(38.9, 38.9, 1))).toBe(nav.queries.regionAt(probeAt(20, 20, 1)));
    expect(nav.queries.regionAt(probeAt(41.1, 41.1, 1))).toBe(nav.queries.regionAt(probeAt(1e6, -1e6, 1)));
    expect(nav.queries.regionAt(probeAt(20, 20, 1))).not.toBe(nav.queries.regionAt(probeAt(60, 60, 1)));
  });

  it('move a point in a block to its nearest face, and leave a free one alone', () => {
    const { nav, fill } = createLevel();
    fill(10, 0, 14, 4);
    const region = nav.queries.regionAt(probeAt(100, 100));
    expect(nav.queries.regionAt(probeAt(500, 100))).toBe(NO_REGION);
    const [inside, free] = [probeAt(420, 100), probeAt(384, 101)];
    expect([inside, free].map((probe) => nav.queries.nearestInRegion(region, probe))).toEqual([true, true]);
    expect(inside.toX).toBeGreaterThan(384.5);
    expect(inside.toX).toBeLessThanOrEqual(385.001);
    expect([inside.toY, free.toX, free.toY]).toEqual([100, 384, 101]);
    expect(nav.queries.nearestInRegion(NO_REGION, free)).toBe(false);
  });

  it('give a nearest point that fits, is in the region and is as near as any node', () => {
    check(
      fc.property(seeds, (seed) => {
        const level = randomLevel(seed, 20, 0.4);
        const random = seeded(seed);
        const nodes = floodFill(level, 15, 20, 24);
        const [startX, startY, label] = nodes[Math.floor(random() * nodes.length)];
        const region = level.nav.queries.regionAt(probeAt(startX, startY));
        const probe = probeAt(random() * 800 - 400, random() * 800 - 400);
        expect(level.nav.queries.nearestInRegion(region, probe)).toBe(true);
        expect(level.nav.queries.regionAt(probeAt(probe.toX, probe.toY))).toBe(region);
        expect(nearestWall(level, probe.toX, probe.toY, 15).distance).toBeGreaterThan(14.999);
        const away = ([x, y]) => Math.hypot(x - probe.x, y - probe.y);
        const nearestNode = Math.min(...nodes.filter((node) => node[2] === label).map(away));
        expect(away([probe.toX, probe.toY])).toBeLessThanOrEqual(nearestNode + 1e-6);
      }),
      30,
    );
  });
});
