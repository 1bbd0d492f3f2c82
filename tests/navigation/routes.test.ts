import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Navigation } from '../../src/routing/navigation.js';
import { forEachFlowCell } from '../../src/routing/overlay.js';
import { loadNavigation, saveNavigation } from '../../src/routing/snapshot.js';
import { AIM_FOUND, AIM_PENDING, NO_ROUTE } from '../../src/routing/terrain/types.js';
import { createLevel, DT, probeAt, randomLevel, seeded, settle } from './support.js';

/** A deep copy. `structuredClone` would copy all of the kernel's memory for each view of it. */
function copyOf(value) {
  if (ArrayBuffer.isView(value)) return (value as Int32Array).slice();
  if (Array.isArray(value)) return value.map(copyOf);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyOf(part)]));
}

const snapshotOf = (nav) => copyOf(saveNavigation(nav));

/** A free place near a point, in the region that surrounds the level. */
function freeNear(nav, x, y) {
  const probe = probeAt(x, y);
  nav.queries.nearestInRegion(nav.queries.regionAt(probeAt(1e5, 0)), probe);
  return probeAt(probe.toX, probe.toY);
}

describe('routes', () => {
  it('are shared by goals in one cell and radii that fit the same gaps', () => {
    const { nav } = createLevel();
    const route = nav.acquire(100, 100, 15, NO_ROUTE);
    expect(nav.acquire(104, 97, 12, NO_ROUTE)).toBe(route);
    expect(nav.acquire(100, 100, 25, NO_ROUTE)).not.toBe(route);
    expect(nav.acquire(140, 100, 15, NO_ROUTE)).not.toBe(route);
  });

  it('keep their work when released and acquired again', () => {
    const { nav } = randomLevel(1, 100, 0.1);
    const [from, to] = [freeNear(nav, -1800, 0), freeNear(nav, 1800, 900)];
    const route = nav.acquire(to.x, to.y, 15, NO_ROUTE);
    expect(nav.aim(route, from)).toBe(AIM_PENDING);
    settle(nav, route, from);
    nav.release(route);
    for (let tick = 0; tick < 100; tick++) nav.advance(DT);
    const { work } = nav;
    expect(nav.aim(nav.acquire(to.x, to.y, 15, NO_ROUTE), from)).toBe(AIM_FOUND);
    expect(nav.work).toBe(work);
  });

  it('survive a change of mode and of tile size', () => {
    const { nav, fill, settings } = createLevel();
    fill(10, -5, 10, 4);
    const route = nav.acquire(2000, 0, 15, NO_ROUTE);
    const sidewaysWith = (change) => {
      const probe = probeAt(0, 0);
      nav.configure({ ...settings, nearWallCost: 0, ...change });
      expect(settle(nav, route, probe)).toBe(AIM_FOUND);
      return Math.abs(probe.toY);
    };
    expect([{}, { mode: 'none' }, { mode: 'aStar', wallTileSize: 80 }].map(sidewaysWith)).toEqual([220, 0, 420]);
  });

  it('stay within the byte budget, keep the one in use, and serve everybody', () => {
    const maxBytes = 1 << 20;
    const { nav } = randomLevel(2, 128, 0.1, { maxBytes });
    const random = seeded(5);
    const anywhere = () => freeNear(nav, random() * 5000 - 2500, random() * 5000 - 2500);
    const order = () => {
      const goal = anywhere();
      return { route: nav.acquire(goal.x, goal.y, 15, NO_ROUTE), members: Array.from({ length: 15 }, anywhere) };
    };
    const ask = ({ route, members }) => members.every((probe) => settle(nav, route, probe) === AIM_FOUND);
    const [busy, neglected] = [order(), order()];
    expect([ask(busy), ask(neglected)]).toEqual([true, true]);
    for (let i = 0; i < 60; i++) {
      expect(ask(order())).toBe(true);
      expect(nav.bytes).toBeLessThanOrEqual(maxBytes);
      const { work } = nav;
      ask(busy);
      expect(nav.work).toBe(work);
    }
    const { work } = nav;
    expect(ask(neglected)).toBe(true);
    expect(nav.work).toBeGreaterThan(work);
  });

  it.each([1, 25])('pile up nothing for a goal that moves %d a tick', (stride) => {
    const { nav } = randomLevel(3, 256, 0.1);
    const chasers = Array.from({ length: 10 }, (_, i) => freeNear(nav, -4000, i * 60));
    let route = NO_ROUTE;
    let pending = 0;
    let peak = 0;
    for (let tick = 0; tick < 1200; tick++) {
      const goal = freeNear(nav, 0, Math.abs(((tick * stride) % 4000) - 2000));
      const previous = route;
      route = nav.acquire(goal.x, goal.y, 15, previous);
      nav.release(previous);
      nav.advance(DT);
      pending += +chasers.map((probe) => nav.aim(route, probe)).includes(AIM_PENDING);
      peak = Math.max(peak, nav.bytes);
    }
    expect(pending).toBeLessThan(stride === 1 ? 40 : 400);
    expect(nav.work / 1200).toBeLessThan(stride === 1 ? 50 : 500);
    expect(peak).toBeLessThan(1 << 20);
  });

  it('are read as cells or as a path, without a change of state', () => {
    const { nav, fill } = createLevel({ nearWallCost: 0 });
    fill(10, -5, 10, 4);
    const route = nav.acquire(900, 0, 15, NO_ROUTE);
    for (const y of [30, 60, 90]) settle(nav, route, probeAt(100, y));
    for (let tick = 0; tick < 10; tick++) nav.advance(DT);
    const before = snapshotOf(nav);
    const cells: number[][] = [];
    forEachFlowCell(nav, route, (...cell) => cells.push(cell));
    const byTheWall = cells.filter(([x, y]) => x === 380 && y === 100);
    expect(byTheWall).toHaveLength(1);
    expect(byTheWall[0][3]).toBeCloseTo(1, 2);
    const { corners } = nav.queries.findPath(probeAt(100, 60, 15, 900, 0), 100, nav.routes.all[route]);
    expect(corners.at(-1)).toMatchObject({ x: 900, y: 0 });
    corners.slice(1).forEach(({ x, y }, k) => {
      expect(nav.isClear(probeAt(corners[k].x, corners[k].y, 15, x, y), false)).toBe(true);
    });
    expect(snapshotOf(nav)).toEqual(before);
  });
});

describe('a restored copy', () => {
  it.each([30000, 1 << 20])('answers like the original on every later call, within %i bytes', (maxBytes) => {
    const aims = new Set();
    const matches = fc.property(fc.nat(), (seed) => {
      const { nav, walls, settings } = randomLevel(seed, 70, 0.2, { maxBytes });
      const random = seeded(seed);
      const pick = (items) => items[Math.floor(random() * items.length)];
      const at = () => (random() - 0.5) * 3200;
      const held: { route: number; x: number; y: number }[] = [];
      const { level } = nav.terrain;
      let copy = new Navigation(level, settings);
      const both = (call) => {
        const answer = call(nav);
        if (held.length > 0) expect(call(copy)).toEqual(answer);
        return answer;
      };
      for (let call = 0; call < 500; call++) {
        const [kind, x, y, radius, some] = [random(), at(), at(), pick([15, 15, 25]), pick(held)];
        const ask = (question) => (target) => {
          const probe = probeAt(x, y, radius);
          return [question(target, probe), probe.toX, probe.toY, probe.beyond, target.bytes, target.work];
        };
        if (!some || kind < 0.06) {
          const goal = some && kind < 0.04 ? { x: some.x + x / 40, y: some.y } : { x, y };
          held.push({ ...goal, route: both((n) => n.acquire(goal.x, goal.y, radius, some?.route ?? NO_ROUTE)) });
        } else if (kind < 0.1 && held.length > 1) {
          held.splice(held.indexOf(some), 1);
          both((n) => n.release(some.route));
        } else if (kind < 0.18) {
          const [minX, minY] = [Math.floor(x / 40), Math.floor(y / 40)];
          const opened = !walls.add(minX, minY) && walls.delete(minX, minY);
          both((n) => n.levelChanged({ minX, minY, maxX: minX, maxY: minY }, opened));
        } else if (kind < 0.2) both((n) => n.setBlockers(Float64Array.of(x, y, radius, 0, 0, 15)));
        else if (kind < 0.203) {
          settings.pathTileSize = pick([10, 20]);
          both((n) => n.configure(settings));
        } else if (kind < 0.35) both((n) => n.advance(0.03));
        else if (kind < 0.4)
          both(
            ask(({ queries }, probe) => {
              // Regions are told apart by their numbers, which mean nothing else.
              const region = queries.regionAt(probeAt(some.x, some.y, radius));
              return [queries.regionAt(probe) === region, queries.nearestInRegion(region, probe)];
            }),
          );
        else aims.add(both(ask((n, probe) => n.aim(some.route, probe)))[0]);
        if (call % 45 !== 0) continue;
        const snapshot = snapshotOf(nav);
        if (call > 0) expect(isDeepStrictEqual(snapshotOf(copy), snapshot)).toBe(true);
        copy = new Navigation(level, settings);
        loadNavigation(copy, snapshot);
      }
    });
    fc.assert(matches, { seed: 11, numRuns: maxBytes < 1 << 20 ? 5 : 2 });
    expect(aims.size).toBe(3);
  });
});
