import { describe, expect, it } from 'vitest';
import { distance, range, Watch } from './watch.js';

/** A square grid centred on a point. Returns the indices of the new agents. */
function block(watch: Watch, count: number, x: number, y: number, spacing = 40) {
  const side = Math.ceil(Math.sqrt(count));
  const offset = (k: number) => (k - (side - 1) / 2) * spacing;
  return range(count).map((k) => watch.add(x + offset(k % side), y + offset(Math.floor(k / side))));
}

describe('an agent that new walls close in on', () => {
  it.each([120, 1600])('is put out of a slit %i long that it does not fit, by the slit', (long) => {
    const watch = new Watch({ radius: 25 });
    watch.add(100, long / 2);
    watch.crowd.addObstacle({ minX: 40, minY: 0, maxX: 80, maxY: long });
    watch.crowd.addObstacle({ minX: 120, minY: 0, maxX: 160, maxY: long });
    watch.tick();
    expect(Math.abs(watch.place(0).y - long / 2)).toBeGreaterThan(long / 2);
    watch.crowd.setAgentTarget(0, { x: 500, y: 400 });
    watch.expectArrival(30);
  });

  it('stays in a sealed cell that it does not fit', () => {
    const watch = new Watch({ radius: 25 });
    watch.add(20, 20);
    watch.wall(-1, -1, 1, -1).wall(-1, 1, 1, 1).wall(-1, 0, -1, 0).wall(1, 0, 1, 0).run(1);
    expect(watch.place(0)).toEqual({ x: 20, y: 20 });
  });

  it.each([false, true])('is put out on its own side of an older wall (a tick between them: %s)', (ticks) => {
    const watch = new Watch().wall(-11, -5, -11, 6).wall(0, -5, 0, 6).wall(-11, -5, 0, -5).wall(-11, 6, 0, 6);
    watch.add(-15, 60);
    if (ticks) watch.tick();
    watch.crowd.addObstacle({ minX: -120, minY: 0, maxX: 0, maxY: 120 });
    watch.tick();
    expect(watch.wallClearance()).toBeGreaterThan(14.9);
    expect(watch.place(0).x).toBeLessThan(0);
    expect(distance(watch.place(0), { x: -15, y: 60 })).toBeLessThan(80);
  });
});

describe('coming to rest', () => {
  it.each([10, -25])('arrives while the game shifts it sideways at %i a second', (drift) => {
    const watch = new Watch();
    watch.add(0, 0, { x: 300, y: 0 });
    const { Position } = watch.crowd.components;
    watch.settle(6, () => (Position.y[watch.crowd.getAgentEntity(0)] += drift / 60));
    expect(watch.events('agentsReachedGoal')).toHaveLength(1);
  });

  it.each([5, 7, 8, 11, 12, 15])(
    'leaves none of %i wide agents behind a corridor that another group crosses',
    (count) => {
      const watch = new Watch({ radius: 25 }).wall(-5, 1, 4, 50).wall(-5, -50, 4, -2);
      const groups = [-400, 400].map((x) => ({ members: block(watch, count, x, 0, 60), goal: { x: -x, y: 0 } }));
      for (const { members, goal } of groups) watch.crowd.setAgentsTarget(members, goal);
      watch.settle(120);
      watch.run(20);
      for (const { members, goal } of groups)
        for (const index of members) expect(distance(watch.place(index), goal)).toBeLessThan(200);
    },
  );

  it.each([
    [4, 200, 0],
    [2, 400, 0],
    [5, 200, 3000],
  ])('stills a group of radius %i and speed %i that accelerates at %i', (radius, speed, acceleration) => {
    const watch = new Watch({ radius, speed, acceleration, deceleration: acceleration });
    watch.crowd.setAgentsTarget(block(watch, 100, 0, 0), { x: 600, y: 0 });
    watch.expectArrival(15);
    watch.expectStill();
  });

  it.each([1, -1])('settles a group that is sent to the corner of the world at %i million', (sign) => {
    const watch = new Watch();
    watch.crowd.setAgentsTarget(block(watch, 400, 999_000 * sign, 999_000 * sign), { x: 1e6 * sign, y: 1e6 * sign });
    watch.expectArrival(60);
  });
});

describe('a settled block', () => {
  it.each([0, 13, 200])('lets one through at y = %i, at two thirds of its speed or better', (y) => {
    const watch = new Watch();
    watch.crowd.setAgentsTarget(block(watch, 900, 0, 0), { x: 100, y: 0 });
    watch.settle(20);
    const passer = watch.add(-500, y, { x: 2000, y });
    watch.run(18);
    expect(watch.place(passer).x).toBeGreaterThan(700);
  });
});

describe('agents that do not give way', () => {
  /** Holders across a corridor, with gaps of 22 between them, and a crowd that is sent past them. */
  function shutOut(count: number) {
    const watch = new Watch().wall(-30, -1, 20, -1).wall(-30, 8, 20, 8).wall(-31, -1, -31, 8);
    const holders = range(6).map((k) => watch.add(0, 30 + 52 * k));
    watch.crowd.setAgentsHold(holders, true);
    const members = range(count).map((k) => watch.add(-100 - 40 * Math.floor(k / 7), 40 + 40 * (k % 7)));
    watch.crowd.setAgentsTarget(members, { x: 500, y: 160 });
    return { watch, holders, members };
  }

  it.each([12, 150])('shut out a crowd of %i, which waits still and is reported, until they go', (count) => {
    const { watch, holders, members } = shutOut(count);
    watch.run(45);
    expect(watch.places().filter(({ x }) => x > 0)).toEqual([]);
    expect(new Set(watch.events('agentsStuck').map(({ index }) => index)).size).toBe(count);
    watch.expectStill();
    watch.crowd.setAgentsHold(holders, false);
    // The crowd fills the corridor, so it carries the holders along. Its last member waits 16 s as they walk back through it.
    watch.settle(watch.time + 27);
    watch.run(10);
    watch.expectArrival(watch.time, members);
  });

  it.each([100, 500])('leave nobody struggling when two armies of %i that block each other swap places', (count) => {
    const watch = new Watch();
    const reach = 200 + 20 * Math.sqrt(count);
    const armies = [block(watch, count, -reach, 0), block(watch, count, reach, 7)];
    watch.crowd.setAgentsTeam(armies[1], 1);
    watch.crowd.setTeamRule(0, 1, 'block');
    armies.forEach((army, side) => watch.crowd.setAgentsTarget(army, { x: side ? -reach : reach, y: 0 }));
    watch.run(90);
    watch.expectStill();
    const reported = watch.events('agentsStuck').map(({ index }) => index);
    const left = range(2 * count).filter((index) => !watch.crowd.getAgentSettled([index])[0]);
    expect(reported).toEqual(expect.arrayContaining(left));
    expect(left.length).toBeLessThan(count / 10);
  });
});

it('moves a pair alike whether or not others walk far away', () => {
  const trailOfPair = (others: number) => {
    const watch = new Watch();
    watch.add(-200, 0, { x: 200, y: 0 });
    watch.add(200, 3, { x: -200, y: 3 });
    if (others > 0)
      watch.crowd.setAgentsTarget(block(watch, others, -200, 400 + 20 * Math.sqrt(others)), { x: 600, y: 600 });
    const trail: number[] = [];
    watch.run(5, () => trail.push(...watch.crowd.getAgentPositions([0, 1])));
    return trail;
  };
  const alone = trailOfPair(0);
  for (const others of [1, 9, 100])
    expect(
      Math.max(...trailOfPair(others).map((value, k) => Math.abs(value - alone[k]))),
      `with ${others}`,
    ).toBeLessThan(0.01);
});
