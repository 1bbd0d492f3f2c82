import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { distance, range, Watch } from './watch.js';

describe.each(['flowField', 'aStar'] as const)('walls and routes in %s mode', (navigationMode) => {
  it('takes a group round the tip of a wall', () => {
    const watch = new Watch({ navigationMode }).wall(5, 0, 5, 9);
    watch.crowd.spawnAgentGrid({ x: -20, y: 40 }, 5, 6, 40);
    watch.crowd.setAgentsTarget(range(30), { x: 380, y: 140 });
    watch.expectArrival(25, range(30), () => expect(watch.wallClearance()).toBeGreaterThanOrEqual(14));
  });

  it('moves a goal out of a wall by the nearest way', () => {
    const watch = new Watch({ navigationMode }).wall(10, 0, 14, 4);
    watch.add(100, 100, { x: 420, y: 100 });
    watch.expectArrival(5);
    expect(watch.events('agentsGoalMoved')).toHaveLength(1);
    expect(distance(watch.place(0), { x: 385, y: 100 })).toBeLessThan(3);
    expect(watch.places(watch.crowd.getAgentNavGoals())[0]).toEqual(watch.place(0));
  });

  it.each([
    ['stays', false, 12],
    ['goes again', true, 9.5],
  ])('turns for a new wall that %s', (_, isRemoved, deadline) => {
    const watch = new Watch({ navigationMode });
    watch.add(20, 220, { x: 820, y: 220 });
    watch.run(2);
    watch.wall(10, 2, 10, 8).run(0.5);
    expect(Math.abs(watch.crowd.getAgentVelocities()[1])).toBeGreaterThan(30);
    if (isRemoved) for (const y of range(7, 2)) watch.crowd.removeWallTile(10, y);
    watch.expectArrival(deadline);
  });

  it.each([
    [15, 0, 40],
    [25, 400, 520],
  ])('sends radius %i through the gap from %i to %i', (radius, low, high) => {
    const watch = new Watch({ navigationMode }).wall(10, -40, 10, -1).wall(10, 1, 10, 9).wall(10, 13, 10, 40);
    watch.crowd.setAgentsRadius([watch.add(20, 20)], radius);
    watch.crowd.setAgentTarget(0, { x: 820, y: 20 });
    watch.run(1);
    expect(watch.place(0).y > 50).toBe(low > 0);
    let crossedAt = NaN;
    watch.expectArrival(16, [0], () => watch.place(0).x < 420 && (crossedAt = watch.place(0).y));
    expect(crossedAt).toBeGreaterThan(low);
    expect(crossedAt).toBeLessThan(high);
  });

  it('fills a winding passage with a formation, round its corners', () => {
    const watch = new Watch({ navigationMode }).wall(0, -8, 0, -1).wall(0, 2, 0, 12);
    watch.wall(1, -1, 8, -1).wall(8, 0, 8, 8).wall(1, 2, 5, 2).wall(5, 3, 5, 6).wall(1, 6, 4, 6).wall(1, 9, 8, 9);
    watch.crowd.spawnAgentGrid({ x: -400, y: -80 }, 7, 7, 40);
    watch.crowd.setAgentsTarget(range(49), { x: 280, y: 200 });
    watch.expectArrival(25);
    watch.expectStill();
    expect(watch.places().filter(({ y }) => y > 280).length).toBeGreaterThan(10);
    expect(watch.closestPair()).toBeGreaterThan(28);
  });
});

describe('a maze that a tower seals for a while', () => {
  it('lets no creep arrive meanwhile, and all in the end', () => {
    const watch = new Watch().wall(-1, -1, 24, -1).wall(-1, 12, 24, 12).wall(-1, 0, -1, 11).wall(24, 0, 24, 11);
    watch.wall(7, 0, 7, 7).wall(15, 4, 15, 11).wall(20, 0, 20, 7);
    const { crowd } = watch;
    const exit = { x: 900, y: 60 };
    crowd.on('agentsReachedGoal', (indices) => crowd.removeAgents(indices));
    let [ticks, spawned, mostRoutes] = [0, 0, 0];
    const spawn = () => {
      if (ticks++ % 5 === 0) {
        crowd.setAgentTarget(watch.add(60, 40 + 40 * (spawned++ % 4)), exit, {
          arriveRadius: 60,
          onUnreachable: 'wait',
        });
      }
      mostRoutes = Math.max(mostRoutes, crowd.getFlowFieldCount());
    };
    watch.run(55, spawn);
    const nearExit = crowd.getAgentsInRect({ minX: 840, minY: 0, maxX: 960, maxY: 220 });
    const velocities = watch.places(crowd.getAgentVelocities(nearExit));
    expect(Math.min(...velocities.map(({ x, y }) => Math.hypot(x, y)))).toBeGreaterThan(50);

    const removeTower = crowd.addObstacle({ minX: 600, minY: 0, maxX: 640, maxY: 160 });
    watch.tick();
    const through = watch.places().filter(({ x }) => x > 620).length + watch.events('agentsReachedGoal').length;
    watch.run(10, spawn);
    expect(watch.events('agentsReachedGoal').length).toBeLessThanOrEqual(through);
    removeTower();
    watch.run(55, spawn);
    watch.run(90);
    expect(crowd.getAgentCount()).toBe(0);
    expect(watch.events('agentsReachedGoal')).toHaveLength(spawned);
    expect(mostRoutes).toBeLessThanOrEqual(4);
  });
});

describe('wall collision', () => {
  it.each([100, 3000, 1e6])('holds a crowd that runs at a thin wall at speed %i, through hitches', (speed) => {
    const watch = new Watch({ navigationMode: 'none', speed, acceleration: 0, wallTileSize: 4, maxDeltaSeconds: 1 });
    watch.wall(100, -4000, 100, 4000).crowd.spawnAgentGrid({ x: -200, y: -300 }, 15, 15, 40);
    watch.crowd.setAgentsTarget(range(225), { x: 2000, y: 0 });
    for (const frame of range(60)) watch.tick(frame % 10 === 0 ? 1 : 1 / 60);
    const front = Math.max(...watch.places().map(({ x }) => x));
    expect(front).toBeLessThanOrEqual(385.1);
    expect(front).toBeGreaterThan(384);
  });

  it('leaves no gap between tiles that meet at a corner', () => {
    const watch = new Watch({ navigationMode: 'none', radius: 1, speed: 900 });
    for (const k of range(41, -20)) watch.wall(k, -1 - k, k, -1 - k);
    watch.add(-100, -100, { x: 100, y: 100 });
    watch.run(3);
    expect(watch.place(0)).toEqual({ x: -1, y: -1 });
    expect(watch.events('agentsStuck')).toHaveLength(1);
  });

  it('keeps knocked agents off random pillars', () => {
    const random = seededRandom(3);
    const watch = new Watch();
    for (const k of range(900))
      if (random.next() < 0.2) watch.wall(k % 30, Math.floor(k / 30), k % 30, Math.floor(k / 30));
    watch.crowd.spawnAgentGrid({ x: 400, y: 400 }, 6, 6, 50);
    watch.run(4, () => {
      watch.crowd.addAgentsImpulse([random.integer(0, 35)], {
        x: 2000 * random.next() - 1000,
        y: 2000 * random.next() - 1000,
      });
      expect(watch.wallClearance()).toBeGreaterThan(14.9);
    });
  });
});
