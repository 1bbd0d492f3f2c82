import { describe, expect, it } from 'vitest';
import { mean, MODES } from '../../bench/sections/routingScenes.js';
import { seededRandom } from '../../scenes/index.js';
import { getDebugDraw } from '../../src/debug/index.js';
import type { CrowdConfig } from '../../src/index.js';
import { distance, range, Watch } from '../motion/watch.js';

type Config = Partial<CrowdConfig>;
type Place = { x: number; y: number };

/** Where a lone agent is after each tick, until it arrives. */
function walk(watch: Watch, from: Place, to: Place, deadline = 60) {
  const trail = [from];
  watch.add(from.x, from.y, to);
  watch.settle(deadline, () => trail.push(watch.place(0)));
  expect(distance(watch.place(0), to)).toBeLessThanOrEqual(10);
  return trail;
}

const lengthOf = (trail: Place[]) => trail.slice(1).reduce((sum, place, k) => sum + distance(place, trail[k]), 0);
const crossingOf = (trail: Place[]) => trail.find(({ x }) => x > 420)!.y;

/** Single tiles over a square of `size` tiles, but for its first and last three columns. */
function pillars(config: Config, size = 60, seed = 1) {
  const watch = new Watch(config);
  const random = seededRandom(seed);
  const isWall = (k: number) => k % size >= 3 && k % size < size - 3 && random.next() < 0.08;
  watch.crowd.addWallGrid({ cols: size, rows: size, blocked: Uint8Array.from(range(size * size), (k) => +isWall(k)) });
  return watch;
}

/** A file of agents along the west side of the pillars, sent to the east side. */
function march(config: Config, seconds = 2) {
  const watch = pillars(config, 120);
  for (const k of range(30)) watch.add(20, 80 + 160 * k);
  watch.crowd.setAgentsTarget(range(30), { x: 5100, y: 2400 });
  watch.run(seconds);
  return watch;
}

describe.each(MODES)('nearWallCost in %s mode', (navigationMode) => {
  it("widens the gap round a wall's end at every step, to at least 45", () => {
    const gaps = [0, 3, 10, 20].map((nearWallCost) => {
      const watch = new Watch({ navigationMode, nearWallCost }).wall(10, -60, 10, 0);
      const trail = walk(watch, { x: -200, y: -600 }, { x: 1040, y: -600 });
      const toWall = ({ x, y }: Place) => Math.hypot(Math.max(Math.abs(x - 420) - 20, 0), Math.max(y - 40, 0));
      return Math.min(...trail.map(toWall)) - 15;
    });
    for (const k of [1, 2, 3]) expect(gaps[k], String(gaps)).toBeGreaterThan(gaps[k - 1]);
    expect(gaps[3]).toBeGreaterThanOrEqual(45);
  });

  it('prefers a wide passage to a narrow one that is a little shorter, as findPath does', () => {
    const [none, high] = [0, 20].map((nearWallCost) => {
      const watch = new Watch({ navigationMode, nearWallCost });
      watch.wall(6, -40, 15, -1).wall(6, 1, 15, 2).wall(6, 11, 15, 40);
      const [from, to] = [-600, 1500].map((x) => ({ x, y: 20 }));
      const path = watch.places(watch.crowd.findPath(from, to).points);
      return [crossingOf(walk(watch, from, to)) > 120, path.some(({ y }) => y > 120)];
    });
    expect({ none, high }).toEqual({ none: [false, false], high: [true, true] });
  });

  it('never closes a gap', () => {
    const watch = new Watch({ navigationMode, nearWallCost: 20, radius: 19 });
    watch.wall(10, -5, 20, -1).wall(10, 1, 20, 5).wall(21, -5, 25, -5).wall(21, 5, 25, 5).wall(25, -4, 25, 4);
    walk(watch, { x: 0, y: 300 }, { x: 920, y: 100 }, 15);
  });

  it('lengthens routes by at most 5% at its default', () => {
    const ratios = [1, 2, 3].map((seed) => {
      const [none, usual] = [{ nearWallCost: 0 }, {}].map((config) =>
        lengthOf(walk(pillars({ navigationMode, ...config }, 60, seed), { x: 20, y: 300 }, { x: 2380, y: 1900 })),
      );
      return usual / none;
    });
    expect(Math.max(...ratios)).toBeLessThanOrEqual(1.05);
  });
});

describe('pathTileSize', () => {
  it('saves memory and work as it grows', () => {
    const stats = [10, 20, 40, 80, 160].map((pathTileSize) => march({ pathTileSize }, 3).crowd.getStats());
    const told = JSON.stringify(stats.map(({ flowFieldBytes, routeWork }) => [flowFieldBytes, routeWork]));
    stats.slice(1).forEach(({ flowFieldBytes, routeWork }, k) => {
      expect(flowFieldBytes, told).toBeLessThan(stats[k].flowFieldBytes);
      expect(routeWork, told).toBeLessThan(stats[k].routeWork);
    });
  });

  it.each([4, 14, 33, 100, 256])('of %i closes no gap that an agent fits, in either mode', (pathTileSize) => {
    for (const navigationMode of MODES) {
      const watch = new Watch({ navigationMode, pathTileSize, radius: 19 }).wall(10, -30, 10, 2).wall(10, 4, 10, 30);
      expect(crossingOf(walk(watch, { x: 0, y: -200 }, { x: 800, y: -200 }, 14))).toBeCloseTo(140, -1);
    }
  });

  it('is the distance between the arrows of a field in the open', () => {
    const spacings = [20, 40, 80].map((pathTileSize) => {
      const watch = new Watch({ pathTileSize, showFlowField: true }).wall(30, -10, 30, 10);
      watch.add(0, 0, { x: 2400, y: 0 });
      watch.run(0.5);
      const open = getDebugDraw(watch.crowd.crowd).lines.filter(({ fromX }) => fromX > 200 && fromX < 600);
      const columns = [...new Set(open.map(({ fromX }) => fromX))].sort((a, b) => a - b);
      return Math.round(mean(columns.slice(1).map((x, k) => x - columns[k])));
    });
    expect(spacings).toEqual([20, 40, 80]);
  });
});

describe('the modes', () => {
  it('differ: only flowField keeps fields, and the walks are not the same', () => {
    const [field, star] = MODES.map((navigationMode) => march({ navigationMode }).crowd);
    expect([field.getFlowFieldCount(), star.getFlowFieldCount()]).toEqual([1, 0]);
    expect(star.getFlowFieldBytes()).toBeLessThan(field.getFlowFieldBytes() / 2);
    expect(star.getAgentPositions()).not.toEqual(field.getAgentPositions());
  });

  it('need no cells for ground with a plain view of the goal', () => {
    const watch = new Watch().wall(0, 50, 50, 50);
    watch.add(0, 0, { x: 5000, y: 0 });
    watch.run(1);
    expect(watch.crowd.getFlowFieldBytes()).toBeLessThan(2000);
  });

  it('can be switched, like every routing key, under an agent on its way', () => {
    const watch = pillars({});
    watch.add(20, 300, { x: 2380, y: 1900 });
    const changes: Config[] = [
      ...[{ navigationMode: 'aStar' }, { pathTileSize: 80 }, { navigationMode: 'flowField' }],
      ...[{ nearWallCost: 12 }, { smoothFlow: false }, { maxFlowFieldBytes: 1 << 20 }],
    ];
    for (const change of changes) {
      const before = watch.place(0);
      Object.assign(watch.crowd.config, change);
      watch.run(2);
      expect(distance(before, watch.place(0)), JSON.stringify(change)).toBeGreaterThan(150);
    }
    watch.expectArrival(40);
  });

  it('go in eight directions without smoothFlow, and at any angle with it', () => {
    const [eight, smooth] = [false, true].map((smoothFlow) => {
      const watch = new Watch({ smoothFlow }).wall(30, -40, 30, 10);
      const trail = walk(watch, { x: 0, y: 0 }, { x: 2400, y: 0 });
      const eighths = trail.slice(1).map(({ x, y }, k) => Math.atan2(y - trail[k].y, x - trail[k].x) / (Math.PI / 4));
      return mean(eighths.map((turn) => +(Math.abs(turn - Math.round(turn)) < 0.1)));
    });
    expect(eight).toBeGreaterThan(0.8);
    expect(smooth).toBeLessThan(0.2);
  });
});

describe.each([
  ['a wall', (watch: Watch, x: number, y: number) => watch.crowd.addObstacle(square(x, y))],
  ['an area', (watch: Watch, x: number, y: number) => watch.crowd.addArea(square(x, y), { speed: 0.25 })],
])('adding and removing %s', (_, edit) => {
  /** The work of building a field, and what the edits at a place add to the next two seconds. */
  function workOf(x: number, y: number) {
    const [edited, calm] = [true, false].map((isEdited) => {
      const watch = march({});
      // Both have had one before: a level's first area changes how every search weighs its ways.
      edit(watch, -20000, -20000);
      watch.run(0.5);
      const built = watch.crowd.getStats().routeWork;
      const remove = isEdited ? edit(watch, x, y) : undefined;
      watch.run(1);
      remove?.();
      watch.run(1);
      return { built, after: watch.crowd.getStats().routeWork - built };
    });
    return { built: calm.built, added: edited.after - calm.after };
  }

  it('far from a field costs it nothing', () => {
    expect(workOf(20000, 20000).added).toBe(0);
  });

  it('at the far edge of a field redoes a small part of it', () => {
    const { built, added } = workOf(600, 200);
    expect(added).toBeGreaterThan(0);
    expect(added / 2 / built).toBeLessThan(0.25);
  });

  it.each(MODES)('turns an agent on its way at once, in %s mode', (navigationMode) => {
    const watch = new Watch({ navigationMode }).wall(0, 50, 0, 50);
    watch.add(0, 0, { x: 3000, y: 0 });
    watch.run(1);
    const removers = [-160, -80, 0, 80].flatMap((y) => [500, 580].map((x) => edit(watch, x, y)));
    const slope = () => {
      watch.run(0.75);
      const [x, y] = watch.crowd.getAgentVelocities();
      return Math.abs(y / x);
    };
    expect(slope()).toBeGreaterThan(0.25);
    for (const remove of removers) remove();
    expect(slope()).toBeLessThan(0.1);
  });
});

function square(x: number, y: number) {
  return { minX: x, minY: y, maxX: x + 80, maxY: y + 80 };
}
