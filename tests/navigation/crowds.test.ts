import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { distance, range, Watch } from '../motion/watch.js';

describe('a crowd on its way', () => {
  it.each([12, 13])('spreads over the ways between pillars instead of queueing at one, on map %i', (seed) => {
    const random = seededRandom(seed);
    const watch = new Watch();
    const { crowd } = watch;
    crowd.addWallGrid({ cols: 256, rows: 256, blocked: new Uint8Array(65536).map(() => Number(random.next() < 0.1)) });
    crowd.spawnAgentGrid({ x: 1020, y: 4820 }, 20, 10, 40);
    const start = watch.places();
    crowd.setAgentsTarget(range(200), { x: 5400, y: 5000 });
    watch.run(20);
    const headway = watch.places().reduce((sum, place, k) => sum + distance(place, start[k]), 0) / 200 / 20;
    expect(headway).toBeGreaterThan(65);
  });

  it('spills over to a second door when there is a queue at the first, which a lone walker does not', () => {
    const [alone, crowded] = [1, 12].map((side) => {
      const watch = new Watch().wall(10, -40, 10, -1).wall(10, 1, 10, 6).wall(10, 8, 10, 40);
      watch.crowd.spawnAgentGrid({ x: 20 - 20 * side, y: 40 - 20 * side }, side, side, 40);
      watch.crowd.setAgentsTarget(range(side * side), { x: 1400, y: 100 });
      const takers = new Set();
      watch.run(30, () => watch.places().forEach(({ x, y }, k) => Math.abs(x - 420) < 10 && y > 200 && takers.add(k)));
      return takers.size;
    });
    expect(alone).toBe(0);
    expect(crowded).toBeGreaterThan(10);
  });

  // Each of the four fields has cells for the ground that the crowd spans.
  it.each([
    ['aStar', 20000],
    ['flowField', 200000],
  ] as const)('shares a few routes among any number of radii, in %s mode', (navigationMode, maxBytes) => {
    const watch = new Watch({ navigationMode }).wall(10, -10, 10, 10);
    const { crowd } = watch;
    crowd.spawnAgentGrid({ x: -1000, y: -500 }, 10, 10, 100);
    for (const k of range(100)) crowd.setAgentsRadius([k], 8 + 0.37 * k);
    crowd.setAgentsTarget(range(100), { x: 1500, y: 0 });
    watch.run(1);
    expect(crowd.crowd.orders.groups.flatMap((group) => group?.routes ?? [])).toHaveLength(2 * 4);
    expect(crowd.getFlowFieldBytes()).toBeLessThan(maxBytes);
    watch.run(60);
    expect(watch.events('agentsReachedGoal')).toHaveLength(100);
  });
});
