import { describe, expect, it } from 'vitest';
import { distance, range, Watch } from './watch.js';

describe('among other agents', () => {
  it('swaps an exactly mirrored pair without touching', () => {
    const watch = new Watch();
    watch.add(-200, 0, { x: 200, y: 0 });
    watch.add(200, 0, { x: -200, y: 0 });
    watch.expectArrival(6, [0, 1], () => expect(watch.closestPair()).toBeGreaterThanOrEqual(29));
  });

  it('gives more room at a higher avoidance strength', () => {
    const [none, usual, most] = [0, 300, 1000].map((avoidanceStrength) => {
      const watch = new Watch({ avoidanceStrength });
      watch.add(0, 0, { x: 600, y: 0 });
      watch.add(600, 4, { x: 0, y: 4 });
      let nearest = Infinity;
      watch.settle(8, () => (nearest = Math.min(nearest, watch.closestPair())));
      return nearest;
    });
    expect(none).toBeGreaterThanOrEqual(29);
    expect(usual).toBeGreaterThan(none);
    expect(most).toBeGreaterThan(usual + 5);
  });

  it('leaves a sleeper its place when another is teleported onto it', () => {
    const watch = new Watch();
    watch.add(505, 0);
    watch.add(0, 0);
    watch.run(1);
    watch.crowd.setAgentsPosition([1], [500, 0, 0]);
    watch.run(2);
    watch.expectStill();
    expect(watch.place(0)).toEqual({ x: 505, y: 0 });
    expect(watch.closestPair()).toBeGreaterThanOrEqual(29);
  });

  it('swaps eight across a circle', () => {
    const watch = new Watch();
    for (const k of range(8)) {
      const [x, y] = [200 * Math.cos((k * Math.PI) / 4), 200 * Math.sin((k * Math.PI) / 4)];
      watch.add(x, y, { x: -x, y: -y });
    }
    watch.expectArrival(10);
  });

  it.each([
    [2, 1],
    [100, 5],
  ])('parts %i spawned on one point within %i s, the same way each time', (count, seconds) => {
    const [watch, again] = [new Watch(), new Watch()];
    for (const each of [watch, again]) {
      each.crowd.spawnAgents(new Float32Array(3 * count));
      each.run(seconds);
    }
    expect(watch.closestPair()).toBeGreaterThanOrEqual(29);
    expect(Math.max(...watch.places().map(({ x, y }) => Math.hypot(x, y)))).toBeLessThanOrEqual(300);
    expect(again.places()).toEqual(watch.places());
    watch.expectStill();
  });

  it.each([80, 70, 47])('lets one at y = %i through a settled block in a corridor, which then forms again', (y) => {
    const watch = new Watch().wall(-10, -1, 10, -1).wall(-10, 4, 10, 4);
    watch.crowd.spawnAgentGrid({ x: -64, y: 16 }, 5, 5, 32);
    const homes = watch.places();
    watch.expectArrival(12, [watch.add(-300, y, { x: 300, y })]);
    homes.forEach((home, k) => expect(distance(watch.place(k), home)).toBeLessThanOrEqual(15));
    watch.expectStill();
  });

  describe('with one standing in the only door', () => {
    function doorway() {
      const watch = new Watch().wall(0, -8, 0, -1).wall(0, 1, 0, 8);
      watch.wall(-8, -9, 8, -9).wall(-8, 9, 8, 9).wall(-9, -9, -9, 9).wall(9, -9, 9, 9);
      watch.add(20, 20);
      return watch;
    }

    it('an idle one gives way, and goes back', () => {
      const watch = doorway();
      watch.expectArrival(8, [watch.add(-180, 20, { x: 220, y: 20 })]);
      expect(distance(watch.place(0), { x: 20, y: 20 })).toBeLessThan(1);
    });

    it('a holding one does not, and the other is reported stuck', () => {
      const watch = doorway();
      watch.crowd.setAgentsHold([0], true);
      watch.add(-180, 20, { x: 220, y: 20 });
      let contact = Infinity;
      watch.run(12, () => watch.closestPair() < 33 && (contact = Math.min(contact, watch.time)));
      expect(watch.place(0)).toEqual({ x: 20, y: 20 });
      expect(watch.events('agentsStuck')[0].time - contact).toBeLessThanOrEqual(5);
      expect(watch.events('agentsReachedGoal')).toEqual([]);
      expect(watch.crowd.getAgentVelocities().some(Boolean)).toBe(false);
    });
  });

  describe.each([
    [2, 20],
    [1, 60],
  ])('in a corridor %i tiles wide', (tiles, deadline) => {
    it.each([1, 5, 12])('gets %i each way through', (count) => {
      const watch = new Watch().wall(0, -30, 9, -1).wall(0, tiles, 9, 30);
      for (const k of range(count)) watch.add(-60 - 40 * (k % 5), 20 * tiles + 40 * Math.floor(k / 5));
      for (const k of range(count)) watch.add(460 + 40 * (k % 5), 20 * tiles + 40 * Math.floor(k / 5));
      watch.crowd.setAgentsTarget(range(count), { x: 560, y: 20 * tiles });
      watch.crowd.setAgentsTarget(range(count, count), { x: -160, y: 20 * tiles });
      watch.settle(deadline);
      // One that arrived early may have been pushed back through, and needs time to return.
      watch.run(5);
      watch.expectArrival(deadline);
      expect(watch.places().map(({ x }) => x > 200)).toEqual(range(2 * count).map((k) => k < count));
    });
  });

  it.each(['holding', 'frozen'])('goes round a line of %s agents as round a wall', (kind) => {
    const watch = new Watch();
    watch.crowd.spawnAgentGrid({ x: 300, y: -320 }, 1, 21, 32);
    if (kind === 'holding') watch.crowd.setAgentsHold(range(21), true);
    else watch.crowd.setAgentsSpeed(range(21), 0);
    const line = watch.places();
    watch.crowd.spawnAgentGrid({ x: -80, y: -80 }, 4, 5, 40);
    watch.crowd.setAgentsTarget(range(20, 21), { x: 600, y: 0 });
    watch.expectArrival(15, range(20, 21));
    expect(watch.places().slice(0, 21)).toEqual(line);
    expect(watch.events('agentsStuck')).toEqual([]);
  });

  it('stops beside a holder who stands on the goal', () => {
    const watch = new Watch();
    watch.crowd.setAgentsHold([watch.add(300, 0)], true);
    watch.expectArrival(6, [watch.add(0, 0, { x: 300, y: 0 })]);
    expect(watch.closestPair()).toBeLessThan(45);
  });

  it('lets a large agent push a small one more than the reverse', () => {
    const watch = new Watch();
    watch.crowd.setAgentsRadius([watch.add(-300, 0)], 45);
    watch.crowd.setAgentTarget(0, { x: 300, y: 0 });
    watch.add(300, 0, { x: -300, y: 0 });
    const swerve = [0, 0];
    watch.settle(9, () => watch.places().forEach(({ y }, k) => (swerve[k] = Math.max(swerve[k], Math.abs(y)))));
    expect(swerve[1]).toBeGreaterThan(2 * swerve[0]);
  });

  it('keeps a crowd at the near door though a far one is free', () => {
    const watch = new Watch().wall(10, -60, 10, -2).wall(10, 2, 10, 39).wall(10, 46, 10, 60);
    watch.crowd.spawnAgentGrid({ x: -200, y: -220 }, 12, 12, 40);
    watch.crowd.setAgentsTarget(range(144), { x: 900, y: 0 });
    watch.settle(30, () => expect(Math.max(...watch.places().map(({ y }) => y))).toBeLessThan(400));
    expect(watch.events('agentsStuck')).toEqual([]);
  });
});
