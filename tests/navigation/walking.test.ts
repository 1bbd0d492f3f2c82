import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMovingAiMap, readMovingAiScenarios } from '../../src/maps/movingAi.js';
import { AIM_FOUND, AIM_UNREACHABLE, NO_ROUTE } from '../../src/routing/terrain/types.js';
import { describeWithData, readData } from '../support/data.js';
import { createLevel, DT, nearestWall, probeAt, randomLevel, seeded, settle, walk } from './support.js';

/** A long wall at x 400..440 with a gap of 40 at y 0..40 and one of 120 at y 400..520. */
function twoGaps(overrides = {}) {
  const level = createLevel(overrides);
  level.fill(10, -40, 10, 40);
  level.fill(10, 0, 10, 0, false);
  level.fill(10, 10, 10, 12, false);
  return level;
}
const crossingOf = ({ trail }) => trail.find(([x]) => x > 420)[1];

describe('a lone walker', () => {
  it.each(['flowField', 'aStar'])('takes the nearest gap that fits it, in %s mode', (mode) => {
    const [small, exact, large] = [15, 20, 25].map((radius) => walk(twoGaps({ mode }), [0, 20], [800, 20], { radius }));
    expect([small.arrived, exact.arrived, large.arrived]).toEqual([true, true, true]);
    expect(small.length).toBeCloseTo(800, -1);
    expect(exact.length).toBeCloseTo(800, -1);
    expect(crossingOf(large)).toBeGreaterThan(424);
    expect(large.trail[20][1]).toBeGreaterThan(100);
  });

  it('takes the door nearest to it, though others on its route take another', () => {
    const { nav, fill } = createLevel();
    fill(0, -200, 0, -1);
    for (const y of [-150, -50]) fill(0, y, 0, y, false);
    const route = nav.acquire(3000, -4000, 15, NO_ROUTE);
    const [north, south] = [probeAt(-300, -6000), probeAt(-300, -2000)];
    for (const probe of [north, south]) nav.aim(route, probe);
    for (const probe of [north, south]) settle(nav, route, probe);
    expect(Math.abs(north.toY + 5980)).toBeLessThan(40);
    expect(Math.abs(south.toY + 1980)).toBeLessThan(40);
  });

  it('arrives on random maps, whatever the sizes', () => {
    const sizes = fc.constantFrom([40, 15], [40, 20], [40, 45], [4, 15], [256, 15], [100, 1], [40, 240]);
    let walks = 0;
    const arrives = fc.property(fc.nat(), sizes, fc.constantFrom(4, 20, 256), (seed, [tile, radius], pathTileSize) => {
      const spread = Math.max(1, (2.5 * radius) / tile);
      const level = randomLevel(seed, 24 * spread, 0.2 / spread ** 2, { wallTileSize: tile, pathTileSize });
      const random = seeded(seed + 1);
      const region = level.nav.queries.regionAt(probeAt(1e5, 0, radius));
      const [from, to] = [0, 1].map(() => {
        const probe = probeAt((random() - 0.5) * 24 * spread * tile, (random() - 0.5) * 24 * spread * tile, radius);
        level.nav.queries.nearestInRegion(region, probe);
        return [probe.toX, probe.toY];
      });
      const result = walk(level, from, to, { radius, limit: 30000 });
      expect(result.arrived).toBe(true);
      expect(result.deepest).toBeLessThan(radius * 0.3);
      walks += +(result.length > Math.hypot(from[0] - to[0], from[1] - to[1]) * 1.02);
    });
    fc.assert(arrives, { seed: 3, numRuns: 120 });
    expect(walks).toBeGreaterThan(40);
  });

  it('keeps further from a corner as nearWallCost grows', () => {
    const [none, usual, high] = [0, 3, 12].map((nearWallCost) => {
      const level = createLevel({ nearWallCost });
      level.fill(10, -40, 10, 0);
      const { trail } = walk(level, [0, -400], [800, -400]);
      const gaps = trail.filter(([, y]) => y > 0).map(([x, y]) => nearestWall(level, x, y, 200).distance);
      return { least: Math.min(...gaps), mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length };
    });
    expect(none.least).toBeGreaterThan(15);
    expect(usual.least).toBeGreaterThan(none.least + 8);
    expect(high.mean).toBeGreaterThan(usual.mean + 3);
  });

  it('travels in eight directions without smoothFlow', () => {
    const { arrived, trail } = walk(twoGaps({ smoothFlow: false }), [-300, 700], [900, -170]);
    const moves = trail.slice(1).map(([x, y], i) => Math.atan2(y - trail[i][1], x - trail[i][0]) / (Math.PI / 4));
    expect(arrived).toBe(true);
    expect(moves.filter((eighths) => Math.abs(eighths - Math.round(eighths)) > 0.01).length).toBeLessThan(6);
  });

  // A field has cells for the few sectors round the walker and the wall's end.
  it.each([
    ['aStar', 20000],
    ['flowField', 100000],
  ])('routes from and to a million units away, for little work and memory, in %s mode', (mode, maxBytes) => {
    const { nav, fill } = createLevel({ mode });
    fill(0, -200, 0, 200);
    fill(8000, 7900);
    const probe = probeAt(-100, 3000);
    expect(settle(nav, nav.acquire(1e6, 0, 15, NO_ROUTE), probe)).toBe(AIM_FOUND);
    expect(probe.toY).toBeGreaterThan(4000);
    const afar = probeAt(-1e6, 1e6);
    expect(settle(nav, nav.acquire(100, 0, 15, NO_ROUTE), afar)).toBe(AIM_FOUND);
    expect((Math.hypot(afar.toX - afar.x, afar.toY - afar.y) + afar.beyond) / Math.hypot(1e6, 1e6)).toBeCloseTo(1, 1);
    expect(nav.work).toBeLessThan(2000);
    expect(nav.bytes).toBeLessThan(maxBytes);
  });
});

describe('changing walls', () => {
  it('are gone round when added, and forgotten within half a second when removed', () => {
    const { nav, fill } = createLevel();
    fill(50, 50);
    const route = nav.acquire(820, 220, 15, NO_ROUTE);
    const probe = probeAt(220, 220);
    const headingAfter = (ticks) => {
      for (let tick = 0; tick < ticks; tick++) {
        nav.advance(DT);
        expect(nav.aim(route, probe)).toBe(AIM_FOUND);
      }
      return Math.abs(Math.atan2(probe.toY - probe.y, probe.toX - probe.x));
    };
    expect(headingAfter(1)).toBe(0);
    fill(10, 2, 10, 8);
    expect(headingAfter(2)).toBeGreaterThan(0.5);
    fill(10, 2, 10, 8, false);
    expect(headingAfter(15)).toBe(0);
  });

  it('open a shortcut far from the route', () => {
    const level = createLevel();
    level.fill(-100, 0, 100, 0);
    level.fill(0, -60, 0, -1);
    const onMove = (move) => move === 20 && level.fill(0, -40, 0, -40, false);
    const { arrived, length } = walk(level, [-2000, -100], [2000, -100], { onMove });
    expect(arrived).toBe(true);
    expect(length).toBeLessThan(5300);
  });

  it('cost a route nothing when they are elsewhere', () => {
    const { nav, fill } = twoGaps();
    const route = nav.acquire(800, 300, 15, NO_ROUTE);
    settle(nav, route, probeAt(0, -900));
    for (let tick = 0; tick < 10; tick++) nav.advance(DT);
    const { work } = nav;
    for (let tick = 0; tick < 60; tick++) {
      fill(300, 300, 300, 300, tick % 2 === 0);
      nav.advance(DT);
      nav.aim(route, probeAt(0, -900));
    }
    expect(nav.work).toBe(work);
  });

  it('make a sealed room unreachable, without a search, until it opens', () => {
    const { nav, fill } = createLevel();
    fill(0, 0, 6, 6);
    fill(1, 1, 5, 5, false);
    const route = nav.acquire(140, 140, 15, NO_ROUTE);
    expect(nav.aim(route, probeAt(-900, 0))).toBe(AIM_UNREACHABLE);
    expect(nav.work).toBe(0);
    fill(6, 3, 6, 3, false);
    expect(settle(nav, route, probeAt(-900, 0))).toBe(AIM_FOUND);
  });
});

describe('blockers', () => {
  it('are gone round where there is another way, and through where there is none', () => {
    const level = twoGaps();
    level.fill(-40, -40, 40, -40);
    level.fill(-40, 40, 40, 40);
    for (const x of [-40, 40]) level.fill(x, -40, x, 40);
    level.nav.setBlockers(Float64Array.of(420, 20, 15));
    expect(level.nav.isClear(probeAt(0, 20, 15, 800, 20), false)).toBe(false);
    expect(crossingOf(walk(level, [0, 20], [800, 20]))).toBeGreaterThan(400);
    level.fill(10, 10, 10, 12);
    level.nav.advance(DT);
    expect(level.nav.queries.regionAt(probeAt(0, 20))).toBe(level.nav.queries.regionAt(probeAt(800, 20)));
    expect(walk(level, [0, 20], [800, 20]).length).toBeCloseTo(800, -1);
  });

  it('trap nobody, however thick they stand', () => {
    const arrives = fc.property(fc.nat(), (seed) => {
      const level = createLevel();
      const random = seeded(seed);
      const at = () => random() * 800 - 400;
      level.nav.setBlockers(Float64Array.from({ length: 450 }, (_, i) => (i % 3 === 2 ? 15 : at())));
      expect(walk(level, [-500, at()], [500, at()], { limit: 2000 }).arrived).toBe(true);
    });
    fc.assert(arrives, { seed: 5, numRuns: 60 });
  });

  it('in a line on open ground are passed like a wall, until they leave', () => {
    const level = createLevel();
    const line = Array.from({ length: 21 }, (_, i) => [400, (i - 10) * 31, 15]);
    level.nav.setBlockers(Float64Array.from(line.flat()));
    const { arrived, trail } = walk(level, [369, 0], [800, 0]);
    expect(arrived).toBe(true);
    expect(Math.min(...trail.flatMap(([x, y]) => line.map((at) => Math.hypot(x - at[0], y - at[1]))))).toBeGreaterThan(
      28,
    );
    level.nav.setBlockers(new Float64Array(0));
    expect(walk(level, [369, 0], [800, 0]).length).toBeCloseTo(431, -1);
  });
});

describeWithData('Moving AI maps', () => {
  it.each(['arena', 'den312d', 'Berlin_0_256', 'brc202d', '32room_004', 'Predators'])('%s', (name) => {
    const { cols, rows, blocked } = readMovingAiMap(readData(`movingai/${name}.map`));
    const level = createLevel();
    level.fill(-1, -1, cols, rows);
    blocked.forEach((isWall, i) => isWall || level.walls.delete(i % cols, Math.floor(i / cols)));
    const scenarios = readMovingAiScenarios(readData(`movingai/${name}.map.scen`));
    const centre = ({ x, y }) => [x * 40 + 20, y * 40 + 20];
    const ratios = scenarios
      .filter((row, i) => i % Math.ceil(scenarios.length / 16) === 5 && row.optimalLength > 0)
      .filter(({ start, goal }) => !level.walls.has(start.x, start.y) && !level.walls.has(goal.x, goal.y))
      .map(({ start, goal, optimalLength }) => {
        const { arrived, length } = walk(level, centre(start), centre(goal));
        expect(arrived).toBe(true);
        return length / 40 / optimalLength;
      });
    expect(ratios.length).toBeGreaterThan(10);
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThanOrEqual(1.05);
  });
});
