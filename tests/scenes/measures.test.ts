import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  OverlapMeter,
  boundsOf,
  circle,
  corridor,
  cross,
  door,
  march,
  measureMotion,
  sweepScene,
  wallTest,
} from '../../scenes/index.js';

/** A simulator whose agents follow `path(agent, seconds)`, and are settled from `settleTime` on. */
function scripted(targets, path, settleTime) {
  let time = 0;
  return {
    tick: (dt) => (time += dt),
    readPositions: (out) => out.set(targets.flatMap((_, agent) => path(agent, time))),
    readTargets: (out) => out.set(targets.flat()),
    allSettled: () => time >= settleTime,
    dispose() {},
  };
}

const sceneOf = (count, walls = []) => ({
  name: 'scripted',
  agents: Array.from({ length: count }, () => ({ x: 0, y: 0, radius: 15 })),
  walls,
  orders: [],
});

describe('scenes', () => {
  const groupBounds = (scene) => scene.orders.map(({ agents }) => boundsOf(agents.map((agent) => scene.agents[agent])));
  const openWidthAt = (scene, x) => {
    const isWall = wallTest(scene);
    return 40 * Array.from({ length: 100 }, (_, row) => isWall(x, 40 * (row - 50))).filter((wall) => !wall).length;
  };

  it('lays out the standard scenes', () => {
    expect(march(100).orders[0].goal).toEqual({ x: 4000 - 180, y: 0 });

    const [west, east] = groupBounds(cross(200));
    expect([east.minX - west.maxX, east.minY - west.minY, west.maxX - west.minX]).toEqual([400, 7, 360]);
    expect(cross(200).orders[0].goal).toEqual({ x: 380, y: 7 });

    expect(circle(250).agents[0]).toMatchObject({ x: 2000, y: 0 });
    expect(circle(250).orders).toHaveLength(250);

    expect([-1, 0, 39, 40].map((x) => openWidthAt(door(100), x))).toEqual([4000, 240, 240, 4000]);
    expect([groupBounds(door(100))[0].maxX, door(100).orders[0].goal.x]).toEqual([-400, 620]);

    expect([-601, -600, 599, 600].map((x) => openWidthAt(corridor(200), x))).toEqual([4000, 240, 240, 4000]);
    expect(groupBounds(corridor(200))[1].minX).toBe(800);
  });

  it('turns and moves a scene, but does not turn walls', () => {
    const [first] = circle(250, { rotation: 90, offset: { x: 5, y: 7 } }).agents;
    expect([first.x, first.y]).toEqual([expect.closeTo(5), expect.closeTo(2007)]);
    expect(() => door(10, { rotation: 30 })).toThrow('cannot be turned');
  });

  it('repeats a sweep scene from its seed, with everybody on open ground', () => {
    for (let seed = 0; seed < 20; seed++) {
      const scene = sweepScene(seed);
      const isWall = wallTest(scene);
      expect(scene).toEqual(sweepScene(seed));
      expect(scene.agents.filter(({ x, y }) => isWall(x, y))).toEqual([]);
    }
  });
});

describe('measures', () => {
  it('finds the overlaps that comparing all pairs finds', () => {
    const coordinate = fc.integer({ min: -300, max: 300 });
    const disc = fc.record({ x: coordinate, y: coordinate, radius: fc.integer({ min: 8, max: 45 }) });
    const property = fc.property(fc.array(disc, { minLength: 2, maxLength: 60, size: 'max' }), (discs) => {
      const overlap = (a, b) => (a === b ? 0 : 1 - Math.hypot(a.x - b.x, a.y - b.y) / (a.radius + b.radius));
      const deepest = discs.map((a) => Math.max(...discs.map((b) => overlap(a, b)))).sort((a, b) => a - b);
      const meter = new OverlapMeter(discs.map(({ radius }) => radius));
      meter.sample(discs.flatMap(({ x, y }) => [x, y]));
      expect(meter.max).toBeCloseTo(deepest.at(-1), 9);
      expect(meter.percentile(0.5)).toBeCloseTo(deepest[Math.ceil(discs.length / 2) - 1], 3);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('times a straight walk, and sees that it ends still', () => {
    const walk = scripted([[500, 0]], (_, time) => [Math.min(500, 100 * time), 0], 5.1);
    expect(measureMotion(walk, sceneOf(1))).toMatchObject({
      arrived: 1,
      t95: expect.closeTo(4.7, 1),
      topSpeed: expect.closeTo(1),
      meanWalked: expect.closeTo(500),
      settledAt: expect.closeTo(5.1, 1),
      drift: 0,
      reversalRate: 0,
      inWalls: 0,
    });
  });

  it('catches weaving, walls, NaN, and moving after settling', () => {
    const weave = (agent, time) => (agent === 0 ? [100 * time, 20 + 3 * Math.sin(4 * Math.PI * time)] : [NaN, 0]);
    const targets = [
      [5000, 0],
      [0, 0],
    ];
    const motion = measureMotion(scripted(targets, weave, 10), sceneOf(2, [{ x: 3, y: 0 }]));
    expect(motion).toMatchObject({ arrived: 0, t95: Infinity, inWalls: 1, notFinite: 1 });
    expect(motion.reversalRate).toBeCloseTo(4, 0);
    expect(motion.drift).not.toBeLessThan(490);
  });
});
