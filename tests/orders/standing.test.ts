import { describe, expect, it } from 'vitest';
import { MODES } from '../terrain/support.js';
import { Field } from './support.js';

describe('a paused agent', () => {
  it('stands, is not reported stuck, and carries on with all its orders', () => {
    const field = new Field();
    field.add(0, 0, { x: 300, y: 0 });
    field.crowd.setAgentsTarget([0], { x: 300, y: 300 }, { queue: true });
    field.run(1);
    field.crowd.setAgentsPaused([0], true);
    field.run(0.5);
    field.expectStill();
    expect([field.state(0), field.log]).toEqual(['paused', []]);
    field.crowd.setAgentsPaused([0], false);
    field.settle(field.time + 8);
    expect(field.log.map(({ name }) => name)).toEqual(['agentsReachedGoal', 'agentsReachedGoal']);
    expect(field.away(0, { x: 300, y: 300 })).toBeLessThanOrEqual(10);
  });

  it('keeps a new order until the pause ends', () => {
    const field = new Field();
    field.crowd.setAgentsPaused([field.add(0, 0)], true);
    field.crowd.setAgentTarget(0, { x: 200, y: 0 });
    field.expectStill();
    expect(field.state(0)).toBe('paused');
    field.crowd.setAgentsPaused([0], false);
    field.expectArrival(field.time + 4);
  });

  it('is not pushed', () => {
    const field = new Field();
    field.crowd.setAgentsPaused([field.add(300, 0)], true);
    field.crowd.setAgentsTarget(field.block(0, -72, 4, 5), { x: 700, y: 0 });
    field.run(12, () => expect(field.place(0)).toEqual({ x: 300, y: 0 }));
    expect(field.count('agentsReachedGoal')).toBe(20);
  });
});

describe.each(MODES)('with a door full of agents, under %s', (navigationMode) => {
  /** A wall has a door of 80 on the straight way, in which agents 0 and 1 stand, and another that costs about 1,000 more. */
  function doors(maxHoldDetour = 0) {
    const field = new Field({ navigationMode, maxHoldDetour });
    field.wall(10, -60, 10, -2).wall(10, 1, 10, 19).wall(10, 23, 10, 60);
    field.crowd.setAgentsTeam([field.add(420, -20), field.add(420, 20)], 1);
    return field;
  }

  function takesDetour(field: Field) {
    const walker = field.add(0, 0, { x: 840, y: 0 });
    let farthest = 0;
    field.run(10, () => (farthest = Math.max(farthest, Math.abs(field.place(walker).y))));
    return farthest > 200;
  }

  it.each([
    [0, true],
    [2000, true],
    [400, false],
  ])('at a maxHoldDetour of %d, whether a route goes round holders is %s', (limit, expected) => {
    const field = doors(limit);
    field.crowd.setAgentsHold([0, 1], true);
    expect(takesDetour(field)).toBe(expected);
  });

  it('a route goes straight through holders that the walker ignores', () => {
    const field = doors();
    field.crowd.setAgentsHold([0, 1], true);
    field.crowd.setTeamRule(0, 1, 'ignore');
    expect([takesDetour(field), field.count('agentsReachedGoal')]).toEqual([false, 1]);
  });

  it('a route takes no detour for paused agents', () => {
    const field = doors();
    field.crowd.setAgentsPaused([0, 1], true);
    expect(takesDetour(field)).toBe(false);
  });

  it('a route takes no detour for engaged agents', () => {
    const field = doors();
    field.crowd.setAgentsFollow([0, 1], { entity: field.marker(600, 0), range: 300 });
    field.run(0.5);
    expect([field.state(0), takesDetour(field)]).toEqual(['engaged', false]);
  });
});

it('maxHoldDetour is 0 by default, and is clamped there', () => {
  expect(new Field().crowd.config.maxHoldDetour).toBe(0);
  expect(new Field({ maxHoldDetour: -5 }).crowd.getEffectiveConfig().maxHoldDetour).toBe(0);
});

it('a hold leaves a paused agent exactly where it stands against a wall', () => {
  const field = new Field({ radius: 17, wallTileSize: 16 });
  field.crowd.addObstacle({ x: 144, y: 725, radius: 93 });
  field.crowd.setAgentsRadius([field.add(54.6, 630.7)], 27);
  field.crowd.setAgentsTarget([0], { x: 65, y: 603 });
  field.crowd.setAgentsPaused([0], true);
  field.run(1);
  const before = field.place(0);
  field.crowd.setAgentsHold([0], true);
  field.run(1);
  expect(field.place(0)).toEqual(before);
});
