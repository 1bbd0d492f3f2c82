import { addComponent, addEntity, removeEntity } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { CrowdActor, OrderState } from '../../src/index.js';
import {
  addRoom,
  addWalls,
  at,
  distance,
  DT,
  everyone,
  list,
  ORIGIN,
  pointOf,
  record,
  run,
  settle,
  speedOf,
} from './support.js';

function squad(cols = 1, rows = 1, config = {}) {
  const crowd = new CrowdActor(config);
  crowd.spawnAgentGrid(ORIGIN, cols, rows, 40);
  crowd.simTick(DT);
  return { crowd, all: everyone(crowd), events: record(crowd) };
}

const slotsOf = (crowd: CrowdActor) => everyone(crowd).map((index) => pointOf(crowd.getAgentTargets(), index));

function beacon(crowd: CrowdActor, x: number, y: number) {
  const { Position } = crowd.components;
  const entity = addEntity(crowd.world);
  addComponent(crowd.world, entity, Position);
  [Position.x[entity], Position.y[entity]] = [x, y];
  return entity;
}

describe('setAgentsTarget', () => {
  it.each(['blob', 'box', 'wedge'] as const)('centres a %s on the point, and each member arrives once', (shape) => {
    const { crowd, all, events } = squad(6, 6);
    crowd.setAgentsTarget([...all, 0, 99], { x: 700, y: 100 }, { shape });
    const slots = slotsOf(crowd);
    const mean = (axis: 'x' | 'y') => slots.reduce((sum, slot) => sum + slot[axis], 0) / 36;
    expect(distance({ x: mean('x'), y: mean('y') }, { x: 700, y: 100 })).toBeLessThan(20);
    settle(crowd);
    expect(events.ids('agentsReachedGoal').sort((a, b) => a - b)).toEqual(all);
    expect(events.ids('agentsOrdersCanceled')).toEqual([]);
  });

  it('does nothing for an empty list', () => {
    const { crowd, events } = squad(2);
    for (const nobody of [[], { ids: [] }, [7]]) crowd.setAgentsTarget(nobody, { x: 500, y: 0 });
    run(crowd, 0.2);
    expect([events.log, crowd.getFlowFieldCount(), at(crowd).x]).toEqual([[], 0, 0]);
  });

  it('ends an order to where the agent stands', () => {
    const { crowd, events } = squad();
    crowd.setAgentTarget(0, ORIGIN);
    expect(crowd.getAgentSettled()[0]).toBe(0);
    run(crowd, 0.1);
    expect(events.log).toEqual([['agentsReachedGoal', [0]]]);
  });

  it.each([Math.PI / 2, { x: 0, y: 5 }])('points a wedge and its members along the facing %j', (facing) => {
    const { crowd, all } = squad(3, 2);
    crowd.setAgentsTarget(all, { x: 500, y: 0 }, { shape: 'wedge', facing });
    const [tip, next] = slotsOf(crowd).sort((a, b) => b.y - a.y);
    expect(tip.x).toBeCloseTo(500, 0);
    expect(tip.y - next.y).toBeGreaterThan(20);
    settle(crowd);
    run(crowd, 2);
    for (const heading of crowd.getAgentHeadings()) expect(heading).toBeCloseTo(Math.PI / 2, 2);
  });

  it('keeps to the slowest with matchSpeed, for as long as it is in the group', () => {
    const { crowd, all } = squad(1, 2);
    crowd.setAgentSpeed(1, 40);
    crowd.setAgentsTarget(all, { x: 5000, y: 20 }, { matchSpeed: true });
    run(crowd, 1);
    expect([speedOf(crowd), crowd.getAgentSpeeds()[0]].map(Math.round)).toEqual([40, 100]);
    crowd.stopAgents([1]);
    run(crowd, 1);
    expect(speedOf(crowd)).toBeCloseTo(100, 0);
  });

  it('arrives at full speed with arriveRadius', () => {
    const { crowd, all } = squad();
    const goal = { x: 500, y: 40 };
    const arrivals: number[][] = [];
    crowd.on('agentsReachedGoal', (indices) => {
      for (const index of indices) arrivals.push([distance(at(crowd, index), goal), speedOf(crowd, index)]);
      crowd.removeAgents(indices);
    });
    crowd.setAgentsTarget(all, goal, { arriveRadius: 120 });
    run(crowd, 6);
    expect(arrivals).toHaveLength(1);
    for (const [away, speed] of arrivals) expect([away > 117 && away <= 120, speed > 90]).toEqual([true, true]);
  });

  it('shares the route of orders to one place', () => {
    const { crowd } = squad(3);
    addWalls(crowd, 6, -5, 6, 5);
    for (const index of [0, 1]) crowd.setAgentTarget(index, { x: 600, y: 0 });
    run(crowd, 0.1);
    expect(crowd.getFlowFieldCount()).toBe(1);
    crowd.setAgentTarget(2, { x: 600, y: 300 });
    run(crowd, 0.1);
    expect(crowd.getStats()).toMatchObject({ agents: 3, flowFields: 2, flowFieldBytes: crowd.getFlowFieldBytes() });
    expect(crowd.getFlowFieldBytes()).toBeGreaterThan(0);
  });
});

describe('queues', () => {
  const [A, B, C] = [
    { x: 200, y: 0 },
    { x: 200, y: 200 },
    { x: 0, y: 200 },
  ];

  function tour(give: (crowd: CrowdActor) => void) {
    const { crowd, events } = squad();
    const visited: unknown[] = [];
    crowd.on('agentsReachedGoal', () => visited.push([A, B, C].find((place) => distance(place, at(crowd)) < 11)));
    give(crowd);
    settle(crowd);
    run(crowd, 0.5);
    return [visited, events.ids('agentsOrdersCanceled').length];
  }

  it('run in order', () => {
    expect(tour((crowd) => [A, B, C].forEach((place) => crowd.setAgentTarget(0, place, { queue: true })))).toEqual([
      [A, B, C],
      0,
    ]);
  });

  it('resume after an interrupt', () => {
    const outcome = tour((crowd) => {
      crowd.setAgentTarget(0, A);
      crowd.setAgentTarget(0, B, { queue: true });
      run(crowd, 0.5);
      crowd.setAgentTarget(0, C, { interrupt: true });
    });
    expect(outcome).toEqual([[C, A, B], 0]);
  });

  it.each<[string, (crowd: CrowdActor) => void, unknown[]]>([
    ['a new order', (crowd) => crowd.setAgentTarget(0, C), [C]],
    ['a stop', (crowd) => crowd.stopAgents([0]), []],
    ['a hold', (crowd) => crowd.setAgentsHold([0], true), []],
  ])('are cancelled by %s, with an event for each order', (_, end, visited) => {
    const outcome = tour((crowd) => {
      crowd.setAgentTarget(0, A);
      crowd.setAgentTarget(0, B, { queue: true });
      crowd.setAgentTarget(0, C, { interrupt: true });
      end(crowd);
    });
    expect(outcome).toEqual([visited, 3]);
  });

  it('report each of two orders that end in one tick', () => {
    const { crowd, events } = squad();
    for (let k = 0; k < 2; k++) crowd.setAgentTarget(0, ORIGIN, { queue: true });
    crowd.simTick(0.1);
    expect(events.log).toEqual([
      ['agentsReachedGoal', [0]],
      ['agentsReachedGoal', [0]],
    ]);
  });

  it('A3: take the next order from the arrival listener', () => {
    const outcome = tour((crowd) => {
      const rest = [B, C];
      crowd.on('agentsReachedGoal', (indices) => rest.length && crowd.setAgentsTarget(indices, rest.shift()!));
      crowd.setAgentTarget(0, A);
    });
    expect(outcome).toEqual([[A, B, C], 0]);
  });

  it('move a queued goal that has been built over since', () => {
    const { crowd, events } = squad();
    crowd.setAgentTarget(0, A);
    crowd.setAgentTarget(0, { x: 220, y: 410 }, { queue: true });
    addWalls(crowd, 3, 10, 7, 14);
    settle(crowd, 10);
    expect([events.ids('agentsGoalMoved'), events.ids('agentsReachedGoal')]).toEqual([[0], [0, 0]]);
  });
});

describe.each(['flowField', 'aStar'] as const)('a goal out of reach, with %s', (navigationMode) => {
  const inside = { x: 470, y: 20 };

  it.each(['before', 'after'])('moves to the nearest reachable point when sealed %s the order', (when) => {
    const { crowd, events } = squad(1, 1, { navigationMode });
    if (when === 'before') addRoom(crowd, 10, -4, 18, 4);
    crowd.setAgentTarget(0, inside);
    run(crowd, 1);
    addRoom(crowd, 10, -4, 18, 4);
    settle(crowd, 6);
    expect(distance(pointOf(crowd.getAgentNavGoals()), { x: 385, y: 20 })).toBeLessThan(20);
    expect(events.log).toEqual([
      ['agentsGoalMoved', [0]],
      ['agentsReachedGoal', [0]],
    ]);
  });

  it('is waited for without arriving or being stuck, until a way opens', () => {
    const { crowd, events } = squad(1, 1, { navigationMode });
    addRoom(crowd, 10, -4, 18, 4);
    crowd.setAgentTarget(0, inside, { onUnreachable: 'wait' });
    run(crowd, 10);
    expect([crowd.getAgentOrderStates()[0], crowd.getAgentSettled()[0]]).toEqual([OrderState.waiting, 0]);
    expect(at(crowd).x).toBeGreaterThan(360);
    expect(events.log).toEqual([['agentsGoalMoved', [0]]]);
    crowd.setAgentsPosition([0], [100, 0, 0]);
    run(crowd, 5);
    expect(at(crowd).x).toBeGreaterThan(360);
    crowd.removeWallTile(10, 3);
    settle(crowd, 8);
    expect(distance(at(crowd), inside)).toBeLessThan(10);
    expect([events.ids('agentsReachedGoal'), events.ids('agentsOrdersCanceled')]).toEqual([[0], []]);
  });
});

describe('stop and hold', () => {
  it('a stopped agent brakes, stays there and is idle', () => {
    const { crowd, events } = squad(1, 2);
    crowd.setAgentTarget(0, { x: 900, y: 0 });
    run(crowd, 2);
    const place = at(crowd);
    crowd.stopAgents([0, 1]);
    expect([crowd.getAgentSettled()[0], crowd.getAgentOrderStates()[0]]).toEqual([1, OrderState.idle]);
    expect(pointOf(crowd.getAgentTargets())).toEqual(place);
    run(crowd, 2);
    expect(distance(at(crowd), place)).toBeLessThan(10);
    expect([speedOf(crowd), events.log]).toEqual([0, [['agentsOrdersCanceled', [0]]]]);
  });

  it('a holding agent is never pushed, others go round it, and an order ends the hold', () => {
    const { crowd, all } = squad(4, 4);
    const place = { x: 300, y: 60, z: 0 };
    crowd.spawnAgent(place);
    crowd.setAgentsHold([16], true);
    crowd.addAgentsImpulse([16], { x: 300, y: 0 });
    crowd.setAgentsTarget(all, { x: 600, y: 60 });
    settle(crowd, 15, () => expect(at(crowd, 16)).toEqual(place));
    expect(crowd.getAgentOrderStates([16])[0]).toBe(OrderState.holding);
    crowd.setAgentsHold([16], false);
    expect(crowd.getAgentOrderStates([16])[0]).toBe(OrderState.idle);
    crowd.setAgentsHold([16], true);
    crowd.setAgentTarget(16, ORIGIN);
    expect(crowd.getAgentOrderStates([16])[0]).toBe(OrderState.moving);
    settle(crowd, 5);
  });
});

describe('team rules', () => {
  /** A walker of team 0 meets a stander of team 1 in a corridor one agent wide. */
  function meet(rule: 'yield' | 'block' | 'ignore') {
    const crowd = new CrowdActor();
    addRoom(crowd, -1, -1, 20, 1);
    crowd.spawnAgents([20, 20, 0, 200, 20, 0]);
    crowd.setAgentsTeam([1], 1);
    crowd.setTeamRule(1, 0, rule);
    crowd.setAgentTarget(0, { x: 400, y: 20 });
    let shoved = 0;
    run(crowd, 8, () => (shoved = Math.max(shoved, Math.abs(at(crowd, 1).x - 200))));
    return { shoved, reached: at(crowd).x };
  }

  it('yield gives way', () => expect(meet('yield').shoved).toBeGreaterThan(30));

  it('block stands firm', () => {
    const { shoved, reached } = meet('block');
    expect(shoved).toBeLessThan(5);
    expect(reached).toBeLessThan(180);
  });

  it('ignore passes through', () => expect(meet('ignore')).toEqual({ shoved: 0, reached: 400 }));

  it.each(['rule', 'team'])('part sleepers who stand on each other once the %s changes', (change) => {
    const crowd = new CrowdActor();
    crowd.setTeamRule(0, 0, 'ignore');
    crowd.spawnAgents([0, 0, 0, 5, 0, 0]);
    run(crowd, 1);
    expect(at(crowd, 1).x).toBe(5);
    if (change === 'rule') crowd.setTeamRule(0, 0, 'yield');
    else crowd.setAgentsTeam([1], 1);
    run(crowd, 1);
    expect(distance(at(crowd, 0), at(crowd, 1))).toBeGreaterThan(29);
  });
});

describe('setAgentsFollow', () => {
  it('surrounds the entity at the distance, moves with it, and never arrives', () => {
    const { crowd, all, events } = squad(3, 2);
    const entity = beacon(crowd, 400, 0);
    crowd.setAgentsFollow(all, { entity, distance: 70 });
    for (const y of [0, 300]) {
      crowd.components.Position.y[entity] = y;
      run(crowd, 9);
      for (const index of all) expect(Math.abs(distance(at(crowd, index), { x: 400, y }) - 70)).toBeLessThan(12);
    }
    expect(list(crowd.getAgentOrderStates())).toEqual(all.map(() => OrderState.following));
    expect(events.log).toEqual([]);
  });

  it('comes back after a teleport, and makes room when it grows, though the entity stands still', () => {
    const { crowd } = squad();
    const place = { x: 200, y: 0 };
    crowd.setAgentsFollow([0], { entity: beacon(crowd, place.x, place.y) });
    run(crowd, 4);
    crowd.setAgentsPosition([0], [-300, 0, 0]);
    run(crowd, 7);
    expect(distance(at(crowd), place)).toBeLessThan(35);
    crowd.setAgentsRadius([0], 60);
    run(crowd, 3);
    expect(distance(at(crowd), place)).toBeGreaterThan(60);
  });

  it('is cancelled when the entity goes, and the interrupted march resumes', () => {
    const { crowd, events } = squad();
    const entity = beacon(crowd, 0, 200);
    crowd.setAgentTarget(0, { x: 300, y: 0 });
    crowd.setAgentsFollow([0], { entity, interrupt: true });
    run(crowd, 3);
    removeEntity(crowd.world, entity);
    expect(beacon(crowd, -900, 0)).toBe(entity);
    settle(crowd, 6);
    expect(events.log).toEqual([
      ['agentsOrdersCanceled', [0]],
      ['agentsReachedGoal', [0]],
    ]);
  });

  it('is cancelled when a followed agent is removed, which does not follow itself', () => {
    const { crowd, all, events } = squad(2);
    crowd.setAgentsFollow(all, { entity: crowd.getAgentEntity(0) });
    expect(list(crowd.getAgentSettled())).toEqual([1, 0]);
    crowd.removeAgent(0);
    crowd.simTick(DT);
    expect(events.log).toEqual([
      ['agentsRemoved', [0]],
      ['agentsOrdersCanceled', [1]],
    ]);
  });
});
