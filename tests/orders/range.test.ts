import { removeEntity } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
import { MODES } from '../terrain/support.js';
import { Field } from './support.js';

/** Agent 0 is sent within a range of agent 1, which stands at (500, 0) and is on another team. */
function duel(range: number, field = new Field()) {
  field.add(0, 0);
  field.crowd.setAgentsTeam([field.add(500, 0)], 1);
  field.crowd.setAgentsFollow([0], { entity: field.entity(1), range });
  return field;
}

const engage = (field: Field, seconds = 10) => field.until(() => field.state(0) === 'engaged', seconds);

it('adds two order states and keeps the old numbers', () =>
  expect(OrderState).toEqual({
    idle: 0,
    moving: 1,
    following: 2,
    waiting: 3,
    holding: 4,
    inactive: 5,
    engaged: 6,
    paused: 7,
  }));

describe('following by range', () => {
  it.each([0, 10, 200])('walks until the edges are within %d, then stands and keeps its order', (range) => {
    const field = duel(range);
    field.run(1);
    expect(field.state(0)).toBe('following');
    engage(field);
    expect(field.gap(0, 1)).toBeLessThanOrEqual(range + 1);
    field.run(1);
    expect(field.gap(0, 1)).toBeGreaterThan(Math.max(-1, range - 20));
    field.expectStill();
    expect([field.state(0), field.crowd.getAgentSettled()[0]]).toEqual(['engaged', 0]);
    expect(field.log.map(({ name, index }) => [name, index])).toEqual([['agentsInRange', 0]]);
  });

  it('measures to the centre of a target that is no agent', () => {
    const field = new Field();
    field.crowd.setAgentsFollow([field.add(0, 0)], { entity: field.marker(500, 0), range: 100 });
    engage(field);
    expect(500 - field.place(0).x - 15).toBeLessThanOrEqual(101);
    expect(500 - field.place(0).x - 15).toBeGreaterThan(86);
  });

  it('never backs away, and turns to face the target', () => {
    const field = duel(600);
    field.crowd.setAgentTarget(1, { x: 0, y: 80 });
    field.run(8);
    expect(field.away(0, { x: 0, y: 0 })).toBeLessThan(1);
    expect(field.crowd.getAgentHeadings()[0]).toBeCloseTo(Math.PI / 2, 1);
    expect([field.state(0), field.count('agentsInRange')]).toEqual(['engaged', 1]);
  });

  it('sets off again when the target leaves, and reports each time that it engages', () => {
    const field = duel(50);
    engage(field);
    field.crowd.setAgentsPosition([1], [500, 500, 0]);
    field.run(0.5);
    expect(field.state(0)).toBe('following');
    engage(field);
    expect([field.count('agentsInRange'), field.count('agentsOrdersCanceled')]).toEqual([2, 0]);
  });

  it('is not pushed by another team', () => {
    const field = duel(300);
    field.run(4);
    const stand = field.place(0);
    const column = field.block(stand.x - 54, -400, 4, 5);
    field.crowd.setAgentsTeam(column, 2);
    field.crowd.setAgentsTarget(column, { x: stand.x, y: 400 });
    field.run(12, () => expect(field.away(0, stand)).toBeLessThan(1));
    expect(field.count('agentsReachedGoal')).toBe(20);
  });

  it('makes way for its own team, and stays in range', () => {
    const field = new Field().wall(0, -2, 14, -2).wall(0, 1, 14, 1);
    const archers = [-20, 20].map((y) => field.add(300, y));
    const [melee, enemy] = [field.add(50, 0), field.add(500, 0)];
    field.crowd.setAgentsTeam([enemy], 1);
    field.crowd.setAgentsFollow(archers, { entity: field.entity(enemy), range: 200 });
    field.crowd.setAgentsFollow([melee], { entity: field.entity(enemy), range: 5 });
    field.run(12, () => archers.forEach((archer) => expect(field.gap(archer, enemy)).toBeLessThanOrEqual(201)));
    expect([...archers, melee].map((index) => field.state(index))).toEqual(['engaged', 'engaged', 'engaged']);
  });

  it.each(MODES)('shoots over a wall, but walks round it with needsSight, under %s', (navigationMode) => {
    const [blind, sighted] = [false, true].map((needsSight) => {
      const field = new Field({ navigationMode }).wall(10, -4, 10, 3);
      field.crowd.setAgentsFollow([field.add(300, 0)], { entity: field.marker(500, 0), range: 250, needsSight });
      engage(field);
      return field;
    });
    expect(blind.away(0, { x: 300, y: 0 })).toBeLessThan(1);
    expect(sighted.crowd.raycastWalls(sighted.place(0), { x: 500, y: 0 }, { radius: 1 })).toBeUndefined();
  });

  it('gains sight clear of a corner, and loses it only when the corner is in the way', () => {
    // The line to the target runs along y, past a wall that ends at y = 0.
    const stateAt = (ys) => {
      const field = new Field({ speed: 0 }).wall(10, -4, 10, -1);
      const [follower, target] = [field.add(300, ys[0]), field.marker(500, ys[0])];
      field.crowd.setAgentsFollow([follower], { entity: target, range: 250, needsSight: true });
      return ys.map((y) => {
        field.crowd.setAgentsPosition([follower], [300, y, 0]);
        field.crowd.components.Position.y[target] = y;
        field.run(1);
        return field.state(follower);
      });
    };
    expect(stateAt([0.5, 2, 0.5, -0.5])).toEqual(['following', 'engaged', 'engaged', 'following']);
  });

  it('stands as near as it can to a target out of reach, still following, until a way opens', () => {
    const field = duel(20, new Field().pen(9, -4, 15, 3));
    field.run(8);
    expect(field.away(0, { x: 500, y: 0 })).toBeLessThan(190);
    field.expectStill();
    expect([field.state(0), field.count('agentsInRange'), field.count('agentsOrdersCanceled')]).toEqual([
      'following',
      0,
      0,
    ]);
    for (const y of [-1, 0]) field.crowd.removeWallTile(9, y);
    engage(field);
  });

  it('ends when the target goes', () => {
    const field = duel(50);
    engage(field);
    expect([...field.crowd.getAgentFollowTargets()]).toEqual([field.entity(1), -1]);
    removeEntity(field.crowd.world, field.entity(1));
    field.run(0.1);
    expect([field.state(0), field.count('agentsOrdersCanceled')]).toEqual(['idle', 1]);
    expect([...field.crowd.getAgentFollowTargets()]).toEqual([-1]);
  });
});

describe("interrupt: 'replace'", () => {
  it('cancels the interrupting order that is running, and keeps the one beneath', () => {
    const field = new Field();
    const { crowd } = field;
    field.add(0, 0, { x: 400, y: 0 });
    const targets = [1, 2, 3, 4, 5].map((k) => field.marker(40 * k, 300));
    for (const entity of targets) {
      crowd.setAgentsFollow([0], { entity, range: 20, interrupt: 'replace' });
      field.run(0.2);
      expect(crowd.getAgentFollowTargets()[0]).toBe(entity);
    }
    expect(field.count('agentsOrdersCanceled')).toBe(4);
    removeEntity(crowd.world, targets[4]);
    field.expectArrival(10);
    expect(field.away(0, { x: 400, y: 0 })).toBeLessThanOrEqual(10);
    expect(field.count('agentsOrdersCanceled')).toBe(5);
  });

  it('holds for a move and an approach too', () => {
    const field = new Field();
    field.add(0, 0, { x: 400, y: 0 });
    field.crowd.setAgentsTarget([0], { x: 0, y: -5000 }, { interrupt: true });
    field.crowd.setAgentsApproach([0], { x: -5000, y: 0, radius: 50 }, { interrupt: 'replace' });
    field.crowd.setAgentsTarget([0], { x: 0, y: 100 }, { interrupt: 'replace' });
    field.settle(10);
    expect([field.count('agentsOrdersCanceled'), field.count('agentsReachedGoal')]).toEqual([2, 2]);
    expect(field.away(0, { x: 400, y: 0 })).toBeLessThanOrEqual(10);
  });
});
