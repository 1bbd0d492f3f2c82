import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { distance, range, Watch } from './watch.js';

describe('arriving', () => {
  it.each([
    [{}, 6.1],
    [{ speed: 600, acceleration: 0, deceleration: 0 }, 1],
    [{ speed: 3000, acceleration: 0, deceleration: 0 }, 0.3],
  ])('stops on its goal without overshooting, with %o', (config, deadline) => {
    const watch = new Watch(config);
    watch.add(0, 0, { x: 507, y: 0 });
    watch.settle(deadline, () => expect(watch.place(0).x).toBeLessThanOrEqual(509));
    watch.expectStill();
    expect(watch.events('agentsReachedGoal')).toHaveLength(1);
    expect(watch.place(0)).toEqual({ x: 507, y: 0 });
  });

  it.each([30, 90, 540])('never orbits a goal beside it at a turn rate of %i', (turnRate) => {
    const watch = new Watch({ turnRate, speed: 300 });
    watch.add(0, 0, { x: 5000, y: 0 });
    watch.run(2);
    watch.crowd.setAgentTarget(0, { x: watch.place(0).x, y: 40 });
    watch.settle(4 + 270 / turnRate);
  });

  it('turns the corner of a corridor without scraping it', () => {
    const watch = new Watch().wall(-1, -1, 11, -1).wall(-1, 2, 8, 2).wall(8, 2, 8, 11).wall(11, -1, 11, 11);
    watch.add(0, 40, { x: 400, y: 440 });
    watch.expectArrival(10, [0], () => expect(watch.wallClearance()).toBeGreaterThanOrEqual(14));
  });

  it('takes as long at any frame rate, and cruises evenly', () => {
    const random = seededRandom(5);
    const times = [() => 1 / 30, () => 1 / 60, () => 1 / 144, () => 0.008 + 0.032 * random.next()].map((frameTime) => {
      const watch = new Watch();
      watch.add(0, 0, { x: 1000, y: 0 });
      while (watch.log.length === 0 && watch.time < 20) {
        const [before, dt] = [watch.place(0).x, frameTime()];
        watch.tick(dt);
        if (before > 50 && before < 950) expect((watch.place(0).x - before) / (100 * dt)).toBeCloseTo(1, 1);
      }
      return watch.events('agentsReachedGoal')[0].time;
    });
    expect(Math.max(...times) - Math.min(...times)).toBeLessThanOrEqual(0.1);
  });

  it('moves a box to its rear without anybody crossing it', () => {
    const watch = new Watch({ formationShape: 'box' });
    watch.crowd.spawnAgentGrid({ x: -380, y: -60 }, 5, 4, 40);
    watch.crowd.setAgentsTarget(range(20), { x: 0, y: 0 });
    watch.run(8);
    [watch.time, watch.log] = [0, []];
    watch.crowd.setAgentsTarget(range(20), { x: -300, y: 0 });
    const walked = range(20).fill(0);
    let last = watch.places();
    watch.expectArrival(6, range(20), () => {
      const now = watch.places();
      now.forEach((place, k) => (walked[k] += distance(place, last[k])));
      last = now;
    });
    expect(Math.max(...walked)).toBeLessThanOrEqual(380);
  });

  it.each([0.6, 1, 2])('packs a formation at a slot spacing of %d, and leaves it still', (slotSpacing) => {
    const watch = new Watch({ slotSpacing });
    watch.crowd.spawnAgentGrid({ x: 0, y: 0 }, 8, 8, 40);
    watch.crowd.setAgentsTarget(range(64), { x: 900, y: 100 });
    watch.expectArrival(15);
    watch.expectStill();
    expect(watch.closestPair()).toBeCloseTo(30 * slotSpacing, 0);
  });

  it('settles separate orders to one point round it', () => {
    const watch = new Watch();
    for (const k of range(100)) watch.add((k % 10) * 40, Math.floor(k / 10) * 40, { x: 900, y: 0 });
    watch.expectArrival(20);
    watch.expectStill();
    expect(watch.closestPair()).toBeGreaterThan(28);
    expect(Math.max(...watch.places().map((place) => distance(place, { x: 900, y: 0 })))).toBeLessThan(320);
  });

  it('settles two groups that are sent to the same place', () => {
    const watch = new Watch();
    watch.crowd.spawnAgentGrid({ x: -900, y: 0 }, 12, 12, 40);
    watch.crowd.spawnAgentGrid({ x: 700, y: -300 }, 12, 12, 40);
    watch.crowd.setAgentsTarget(range(144), { x: 0, y: 0 });
    watch.crowd.setAgentsTarget(range(144, 144), { x: 0, y: 0 });
    watch.settle(30);
    watch.run(15);
    watch.expectStill();
    expect(watch.closestPair()).toBeGreaterThan(27);
  });

  it('plans large groups for one place together, but not again and again', () => {
    const watch = new Watch();
    const { crowd } = watch;
    crowd.spawnAgentGrid({ x: -600, y: -600 }, 30, 30, 40);
    for (const half of [0, 1])
      crowd.setAgentsTarget(
        range(450).map((k) => 2 * k + half),
        { x: 20 * half, y: 0 },
      );
    let plannings = 0;
    let last = crowd.getAgentTargets();
    watch.run(5, () => {
      // A trade brings no new place.
      const [known, now] = [new Set(last), crowd.getAgentTargets()];
      if (now.filter((value) => !known.has(value)).length > 100) plannings++;
      last = now;
    });
    expect(plannings).toBe(1);
    watch.settle(30);
    expect(watch.closestPair()).toBeGreaterThan(27);
  });

  it('puts no slot behind a thin wall when it plans two groups together round a third', () => {
    const watch = new Watch({ wallTileSize: 4 }).wall(25, -400, 25, 400);
    const { crowd } = watch;
    crowd.spawnAgentGrid({ x: -700, y: -200 }, 12, 10, 40);
    crowd.setAgentsTarget(range(30), { x: 60, y: 0 });
    watch.settle(30);
    for (const first of [30, 75]) crowd.setAgentsTarget(range(45, first), { x: 40, y: 0 });
    watch.run(15, () => expect(Math.max(...crowd.getAgentTargets().filter((_, k) => k % 3 === 0))).toBeLessThan(100));
  });

  it('settles more agents than a sealed room has slots for', () => {
    const watch = new Watch().wall(-1, -1, 5, -1).wall(-1, 5, 5, 5).wall(-1, 0, -1, 4).wall(5, 0, 5, 4);
    watch.crowd.spawnAgentGrid({ x: 16, y: 16 }, 7, 7, 28);
    watch.crowd.setAgentsTarget(range(49), { x: 30, y: 30 });
    watch.settle(30);
    watch.run(30);
    watch.expectStill();
    expect(watch.wallClearance()).toBeGreaterThan(14.9);
  });
});
