import { describe, expect, it } from 'vitest';
import { MODES, tiles } from '../terrain/support.js';
import { Field, sidesOf } from './support.js';

describe('followers', () => {
  it.each([{ distance: 100 }, {}])('keep pace with a walking target without halting, given %o', (options) => {
    const field = new Field();
    const leader = field.add(0, 0, { x: 5000, y: 0 });
    const followers = [-40, 40].map((y) => field.add(-200, y));
    field.crowd.setAgentSpeed(leader, 60);
    field.crowd.setAgentsFollow(followers, { entity: field.entity(leader), ...options });
    field.run(10);
    field.run(20, () => followers.forEach((index) => expect(field.speed(index)).toBeGreaterThan(30)));
    for (const index of followers) expect(field.away(index, field.place(leader))).toBeLessThan(130);
  });

  it.each([5, 8, 12])('come to rest in a chain of %i, where each follows the one before', (count) => {
    const field = new Field();
    const chain = [field.add(600, 0), ...field.block(-1140, -180, 2, 10, 40).slice(0, count)];
    chain.slice(1).forEach((index, k) => field.crowd.setAgentsFollow([index], { entity: field.entity(chain[k]) }));
    field.run(70);
    expect(field.away(chain[0], { x: 600, y: 0 })).toBeLessThan(1);
    expect(Math.max(...chain.map((index) => field.speed(index)))).toBe(0);
    expect(Math.max(...chain.slice(1).map((index, k) => field.gap(index, chain[k])))).toBeLessThan(100);
  });

  it('do not run off together when two follow each other', () => {
    const field = new Field();
    const pair = [field.add(600, 0), field.add(-1100, -180)];
    pair.forEach((index, k) => field.crowd.setAgentsFollow([index], { entity: field.entity(pair[1 - k]) }));
    field.run(60);
    expect(field.gap(pair[0], pair[1])).toBeLessThan(5);
    for (const index of pair) expect(field.speed(index)).toBeLessThan(5);
  });

  /** A column two abreast, in a corridor that leaves no room to pass a leader who walks 600 along its middle. */
  function inCorridor(count: number) {
    const field = new Field();
    for (const y of [-80, 40]) field.crowd.addObstacle({ minX: -4000, maxX: 4000, minY: y, maxY: y + 40 });
    const leader = field.add(0, 0, { x: 600, y: 0 });
    const followers = Array.from({ length: count }, (_, k) => field.add(-100 - 40 * (k >> 1), k & 1 ? 20 : -20));
    field.crowd.setAgentsFollow(followers, { entity: field.entity(leader) });
    return { field, leader, followers };
  }

  it('do not carry off a target that plugs a corridor', () => {
    const { field, leader } = inCorridor(60);
    field.run(25);
    expect(field.away(leader, { x: 600, y: 0 })).toBeLessThan(15);
  });

  it('have places within 32 rings of a target that walks, and further out once it stands', () => {
    const { field, leader, followers } = inCorridor(180);
    const { Slot } = field.crowd.components;
    const slotOf = (index) => ({ x: Slot.x[field.entity(index)], y: Slot.y[field.entity(index)] });
    const furthestPlace = () => Math.max(...followers.map((index) => field.away(leader, slotOf(index))));
    field.run(3);
    expect(furthestPlace()).toBeLessThan(1000);
    field.run(6);
    expect(furthestPlace()).toBeGreaterThan(1500);
  });

  function surround(calls, options) {
    const field = new Field({ radius: 10 });
    const { crowd } = field;
    const target = field.add(400, 0);
    const followers = field.block(0, -60, 6, 5, 30);
    crowd.setAgentsRadius([target], 26);
    crowd.setAgentsTeam([target], 1);
    crowd.setTeamRule(0, 1, 'block');
    for (const indices of calls === 'one call' ? [followers] : followers.map((index) => [index]))
      crowd.setAgentsFollow(indices, { entity: field.entity(target), ...options });
    field.run(20);
    expect(field.away(target, { x: 400, y: 0 })).toBeLessThan(1);
    expect(followers.filter((index) => field.gap(index, target) <= 10).length).toBeGreaterThanOrEqual(11);
    return field;
  }

  it.each([
    ['one call each', {}],
    ['one call', {}],
    ['one call', { range: 5 }],
    ['one call each', { range: 5 }],
  ])('share the room round a target, never shove it and come to rest, in %s with %o', (calls, options) =>
    surround(calls, options).expectStill(),
  );

  it('leave a target standing that was stepping aside when they began to follow it', () => {
    const field = new Field();
    const target = field.add(200, 5);
    field.add(0, 0, { x: 600, y: 0 });
    const follower = field.add(200, 300);
    for (let tick = 0; tick < 300 && field.speed(target) < 10; tick++) field.run(1 / 60);
    expect(field.speed(target)).toBeGreaterThanOrEqual(10);
    field.crowd.setAgentsFollow([follower], { entity: field.entity(target) });
    field.run(15);
    expect(field.away(target, { x: 200, y: 5 })).toBeLessThan(30);
    field.expectStill();
  });

  it('come to rest when one has a place behind a long wall', () => {
    const field = new Field({ radius: 10 });
    field.crowd.addObstacle({ minX: -40, minY: -40, maxX: 1240, maxY: 0 });
    field.crowd.addObstacle({ minX: 1200, minY: 0, maxX: 1240, maxY: 840 });
    const entity = field.entity(field.add(1109, 64));
    field.crowd.setAgentsFollow([field.add(1109, 94), field.add(1190, 634)], { entity, distance: 196 });
    field.run(40);
    field.expectStill();
  });

  it('do not shove a target of their own team', () => {
    const field = new Field();
    const entity = field.entity(field.add(400, 0));
    for (const index of field.block(0, -60, 5, 4)) field.crowd.setAgentsFollow([index], { entity });
    field.run(15);
    expect(field.away(0, { x: 400, y: 0 })).toBeLessThan(5);
  });
});

describe.each(MODES)('followers among walls, under %s', (navigationMode) => {
  it('use every side of a building that holds the target', () => {
    const field = new Field({ navigationMode });
    const building = tiles(10, 0, 13, 2);
    field.crowd.addObstacle(building);
    const followers = field.block(0, 0, 6, 5);
    field.crowd.setAgentsFollow(followers, { entity: field.marker(480, 60) });
    field.run(25);
    const sides = followers
      .filter((k) => field.gapTo(k, building) < 15)
      .flatMap((k) => sidesOf(building, field.place(k)));
    for (const side of ['west', 'east', 'north', 'south'])
      expect(sides.filter((other) => other === side).length, side).toBeGreaterThanOrEqual(2);
  });

  it('keep the distance asked from a target behind a long wall', () => {
    const field = new Field({ navigationMode }).wall(10, -15, 10, 14);
    field.crowd.setAgentsFollow([field.add(0, 0)], { entity: field.marker(500, 0), distance: 200 });
    field.run(20);
    expect(Math.abs(field.away(0, { x: 500, y: 0 }) - 200)).toBeLessThanOrEqual(15);
    expect(field.place(0).x).toBeLessThan(400);
  });

  it.each([{}, { range: 20 }, { range: 200, needsSight: true }])(
    'come to rest at a wall that shuts them off from the target, with %o',
    (options) => {
      const field = new Field({ navigationMode, radius: 20 }).pen(0, 0, 8, 8);
      const entity = field.entity(field.add(250, 200));
      const followers = field.block(200, 500, 3, 2, 60);
      field.crowd.setAgentsFollow(followers, { entity, ...options });
      field.run(25);
      field.expectStill();
      for (const index of followers) expect(field.away(index, field.place(0))).toBeLessThan(260);
    },
  );

  it('each go as near as they can, when one is sealed in a pen', () => {
    const field = new Field({ navigationMode }).pen(5, -3, 10, 2);
    const [penned, free] = [field.add(270, 0), field.add(600, 600)];
    field.crowd.setAgentsFollow([penned, free], { entity: field.marker(600, 0) });
    field.run(12);
    expect(field.away(free, { x: 600, y: 0 })).toBeLessThan(45);
    expect(field.away(penned, { x: 385, y: 0 })).toBeLessThan(30);
  });
});
