import { entityExists } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { CrowdActor, OrderState } from '../../src/index.js';
import {
  addWalls,
  at,
  distance,
  DT,
  expectClose,
  expectRefusal,
  list,
  ORIGIN,
  pointOf,
  record,
  run,
  settle,
  speedOf,
} from './support.js';

function row(count: number, config = {}) {
  const crowd = new CrowdActor(config);
  crowd.spawnAgentGrid(ORIGIN, count, 1, 100);
  return crowd;
}

describe('spawning', () => {
  it('goes row by row from the origin, keeps the height, and returns ids', () => {
    const crowd = new CrowdActor();
    expect(crowd.spawnAgent({ x: -500, y: 2, z: 3 })).toBe(0);
    expect(crowd.spawnAgentGrid({ x: 10, y: 20, z: 7 }, 2, 2, 50)).toEqual(Int32Array.of(1, 2, 3, 4));
    expect(list(crowd.spawnAgents([900, 0, -4]))).toEqual([5]);
    expect([crowd.spawnAgents([]).length, crowd.spawnAgentGrid(ORIGIN, 0, 5, 40).length]).toEqual([0, 0]);
    const places = [-500, 2, 3, 10, 20, 7, 60, 20, 7, 10, 70, 7, 60, 70, 7, 900, 0, -4];
    expect(list(crowd.getAgentPositions())).toEqual(places);
    const events = record(crowd);
    run(crowd, 1);
    expect(list(crowd.getAgentPositions())).toEqual(places);
    expect(list(crowd.getAgentTargets())).toEqual(places);
    expect(list(crowd.getAgentSettled())).toEqual([1, 1, 1, 1, 1, 1]);
    expect(events.log).toEqual([['agentsSpawned', [0, 1, 2, 3, 4, 5]]]);
  });

  it('moves an agent clear of others and of walls, and makes that its slot', () => {
    const crowd = new CrowdActor();
    addWalls(crowd, 10, -2, 12, 2);
    crowd.spawnAgents([0, 0, 0, 5, 0, 0, 410, 0, 0]);
    const events = record(crowd);
    run(crowd, 2);
    expect(distance(at(crowd, 0), at(crowd, 1))).toBeGreaterThan(29);
    expect(at(crowd, 2).x).toBeCloseTo(385, 0);
    expectClose(crowd.getAgentTargets(), crowd.getAgentPositions(), 0.01);
    expect(events.log.map(([name]) => name)).toEqual(['agentsSpawned']);
  });

  it('keeps walkers as they were when the crowd grows', () => {
    const [grown, alone] = [row(1), row(1)];
    for (const crowd of [grown, alone]) {
      addWalls(crowd, 3, -2, 3, 2);
      crowd.setAgentTarget(0, { x: 400, y: 0 });
      run(crowd, 1);
      if (crowd === grown) crowd.spawnAgentGrid({ x: 5000, y: 5000 }, 50, 50, 40);
      run(crowd, 2);
    }
    expect(at(grown)).toEqual(at(alone));
  });
});

describe('removal', () => {
  it('waits for the next tick, then swaps and pops from the highest index', () => {
    const crowd = row(6);
    const entity = crowd.getAgentEntity(1);
    crowd.removeAgents([1, 4, 4, 99, -1]);
    crowd.removeAgent(0);
    expect([crowd.getAgentCount(), crowd.getAgentPositions().length, crowd.getAgentIndex(4)]).toEqual([6, 18, 4]);
    expect(list(crowd.getAgentsInRadius({ x: 100, y: 0 }, 1))).toEqual([1]);
    crowd.simTick(DT);
    expect(list(crowd.getAgentsIds())).toEqual([3, 5, 2]);
    expect(list(crowd.getAgentsIndices([0, 1, 2, 3, 4, 5, 77, -1]))).toEqual([-1, -1, 2, 0, -1, 1, -1, -1]);
    expect(list(crowd.getAgentPositions())).toEqual([300, 0, 0, 500, 0, 0, 200, 0, 0]);
    expect([entityExists(crowd.world, entity), crowd.getEntityIndex(entity)]).toEqual([false, -1]);
  });

  it('carries all of the last agent into the gap, and leaves nothing to the next to spawn', () => {
    const crowd = row(2);
    crowd.setAgentSpeed(1, 70);
    crowd.setAgentsRadius([1], 22);
    crowd.setAgentsTeam([1], 200);
    crowd.setAgentTarget(1, { x: 100, y: 200 });
    crowd.setAgentTarget(1, { x: 300, y: 200 }, { queue: true });
    crowd.removeAgent(0);
    run(crowd, 0.5);
    crowd.spawnAgent({ x: -500, y: 0 });
    const values = [crowd.getAgentSpeeds(), crowd.getAgentRadii(), crowd.getAgentTeams(), crowd.getAgentSettled()];
    expect(values.flatMap(list)).toEqual([70, 100, 22, 15, 200, 0, 0, 1]);
    settle(crowd);
    expect(distance(at(crowd), { x: 300, y: 200 })).toBeLessThan(10);
  });

  it('takes a selection by ids across removals', () => {
    const crowd = row(4);
    const ids = crowd.getAgentsIds([0, 3]);
    crowd.removeAgent(0);
    crowd.simTick(DT);
    crowd.setAgentsSpeed({ ids }, 5);
    expect(list(crowd.getAgentSpeeds())).toEqual([5, 100, 100]);
    expect(list(crowd.getAgentPositions({ ids }))).toEqual([0, 0, 0, 300, 0, 0]);
  });

  it('gives -1 for each miss, parallel to the input', () => {
    const crowd = row(2);
    expect([crowd.getAgentId(2), crowd.getAgentId(-1), crowd.getAgentIndex(2), crowd.getAgentIndex(2 ** 32)]).toEqual([
      -1, -1, -1, -1,
    ]);
    expect([crowd.getAgentEntity(2), crowd.getEntityIndex(0), crowd.getEntityIndex(1e9)]).toEqual([-1, -1, -1]);
    expect(list(crowd.getAgentsIds([1, 5, 1, 2 ** 32]))).toEqual([1, -1, 1, -1]);
    expect([crowd.getAgentsIds([]).length, crowd.getAgentsIndices([]).length]).toEqual([0, 0]);
    expect(new CrowdActor().getAgentIndex(0)).toBe(-1);
  });
});

describe.each([
  ['getAgentPositions', Float32Array, 3],
  ['getAgentVelocities', Float32Array, 3],
  ['getAgentRenderPositions', Float32Array, 3],
  ['getAgentTargets', Float32Array, 3],
  ['getAgentNavGoals', Float32Array, 3],
  ['getAgentGroundNormals', Float32Array, 3],
  ['getAgentTransforms', Float32Array, 16],
  ['getAgentHeadings', Float32Array, 1],
  ['getAgentSettled', Uint8Array, 1],
  ['getAgentSpeeds', Float32Array, 1],
  ['getAgentRadii', Float32Array, 1],
  ['getAgentOrderStates', Int32Array, 1],
  ['getAgentTeams', Int32Array, 1],
  ['getAgentKinds', Int32Array, 1],
] as const)('%s', (name, Type, width) => {
  it('takes a mask and an out, and gives an array that the caller owns', () => {
    const crowd = row(3);
    crowd.setAgentTarget(2, { x: 500, y: 500 });
    crowd.setAgentsTeam([2], 3);
    run(crowd, 0.5);
    const get = (...args: unknown[]) => (crowd as any)[name](...args);
    const all = get();
    const of = (index: number) => list(all).slice(width * index, width * (index + 1));
    const zeros = new Array(width).fill(0);
    expect(all).toBeInstanceOf(Type);
    expect(all).toHaveLength(3 * width);
    expect(get([])).toEqual(all);
    expect(list(get(Uint16Array.of(2, 7, 0, 2)))).toEqual([...of(2), ...zeros, ...of(0), ...of(2)]);

    const out = new Type(2 * width).fill(9);
    expect(get([-1, 2], out)).toBe(out);
    expect(list(out)).toEqual([...zeros, ...of(2)]);
    const roomy = new Type(4 * width).fill(9);
    expect(get(undefined, roomy)).toEqual(all);
    expect(list(roomy)).toEqual([...all, ...zeros.map(() => 9)]);
    expectRefusal(() => get(undefined, out), /^out must be at least/);
    expectRefusal(() => get(undefined, new Float64Array(99)), /^out must be a/);

    const copy = all.slice();
    all.fill(7);
    expect(get()).toEqual(copy);
    expect(new CrowdActor()[name]()).toHaveLength(0);
    expect(list(new CrowdActor()[name]([0]))).toEqual(zeros);
  });
});

describe('what the getters show', () => {
  it('velocity is the real motion, and 0 at rest', () => {
    const crowd = row(1);
    crowd.setAgentTarget(0, { x: 150, y: 200 });
    let before = at(crowd);
    run(crowd, 5, () => {
      const now = at(crowd);
      expectClose(crowd.getAgentVelocities(), [(now.x - before.x) / DT, (now.y - before.y) / DT, 0], 0.01);
      before = now;
    });
    expect(speedOf(crowd)).toBe(0);
  });

  it('transforms and headings face the way of travel, keep it at rest, and are scaled', () => {
    const crowd = new CrowdActor({ transformScale: 2 });
    crowd.spawnAgent({ x: 0, y: 0, z: 5 });
    crowd.setAgentTarget(0, { x: 0, y: 400 });
    run(crowd, 7);
    expectClose(crowd.getAgentTransforms(), [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0, 400, 5, 1], 0.05);
    expect(crowd.getAgentHeadings()[0]).toBeCloseTo(Math.PI / 2, 1);
    expect(list(crowd.getAgentGroundNormals())).toEqual([0, 0, 1]);
  });

  it('targets are the own slots, and nav goals the shared anchor', () => {
    const crowd = row(2);
    crowd.setAgentsTarget([0, 1], { x: 700, y: 300 });
    expect(list(crowd.getAgentNavGoals())).toEqual([700, 300, 0, 700, 300, 0]);
    expect(distance(pointOf(crowd.getAgentTargets(), 0), pointOf(crowd.getAgentTargets(), 1))).toBeGreaterThan(30);
    expect(list(crowd.getAgentSettled())).toEqual([0, 0]);
  });
});

describe('changing an agent', () => {
  it('below 0 goes back to the speed and radius of the config, and a radius is clamped', () => {
    const crowd = row(3);
    crowd.setAgentsSpeed([0, 1], 30);
    crowd.setAgentSpeed(1, -5);
    crowd.setAgentsRadius([0, 1], 0);
    crowd.setAgentsRadius([1], -1);
    crowd.setAgentsRadius([2], 999);
    Object.assign(crowd.config, { speed: 80, radius: 20 });
    crowd.applyConfig();
    expect([...crowd.getAgentSpeeds(), ...crowd.getAgentRadii()]).toEqual([30, 80, 80, 1, 20, 240]);
  });

  it('speed 0 freezes: nothing moves it, it is not stuck, and it goes on afterwards', () => {
    const crowd = row(2);
    const events = record(crowd);
    crowd.setAgentTarget(1, { x: 900, y: 0 });
    run(crowd, 0.5);
    crowd.setAgentSpeed(1, 0);
    const place = at(crowd, 1);
    crowd.setAgentTarget(0, { x: 400, y: 0 });
    crowd.addAgentsImpulse([1], { x: 0, y: 900 });
    crowd.spawnAgent({ x: place.x + 3, y: 3 });
    run(crowd, 8, () => expect([at(crowd, 1), speedOf(crowd, 1)]).toEqual([place, 0]));
    expect(events.ids('agentsStuck')).toEqual([]);
    crowd.setAgentSpeed(1, -1);
    settle(crowd);
    expect(events.ids('agentsReachedGoal')).toEqual([0, 1]);
  });

  it('a teleport moves a settled agent for good, and a walker goes on from there', () => {
    const crowd = row(2);
    addWalls(crowd, 5, 10, 5, 20);
    crowd.setAgentTarget(1, { x: 500, y: 600 });
    run(crowd, 0.5);
    crowd.setAgentsPosition([0, 9, 1], [-900, -900, 4, 1, 1, 1, 100, 600, 8]);
    expect(list(crowd.getAgentsInRadius({ x: 100, y: 600 }, 1))).toEqual([1]);
    settle(crowd, 10, () => expect(speedOf(crowd, 1)).toBeLessThan(101));
    expect(at(crowd, 0)).toEqual({ x: -900, y: -900, z: 4 });
    expect(distance(at(crowd, 1), { x: 500, y: 600 })).toBeLessThan(10);
    expect(at(crowd, 1).z).toBe(8);
  });

  it.each([600, 300])('a knock-back fades at a deceleration of %d, and adds up', (deceleration) => {
    const crowd = row(1, { deceleration });
    run(crowd, 0.2);
    crowd.addAgentsImpulse([0], { x: 0, y: 100 });
    crowd.addAgentsImpulse([0], { x: 0, y: 200 });
    run(crowd, 0.25);
    expect(speedOf(crowd)).toBeCloseTo(300 - deceleration / 4, 0);
    let furthest = 0;
    run(crowd, 2, () => (furthest = Math.max(furthest, at(crowd).y)));
    expect(Math.abs(furthest - 300 ** 2 / (2 * deceleration))).toBeLessThan(4);
    expect(crowd.getAgentSettled()[0]).toBe(1);
  });

  it.each([2000, 1e6])('a knock-back of %d is stopped by a wall, and the order goes on', (x) => {
    const crowd = row(1);
    addWalls(crowd, 3, -9, 3, 9);
    crowd.setAgentTarget(0, { x: -200, y: 0 });
    crowd.addAgentsImpulse([0], { x, y: 0 });
    let furthest = 0;
    settle(crowd, 6, () => (furthest = Math.max(furthest, at(crowd).x)));
    expect(furthest).toBeCloseTo(105, 0);
  });

  it('an inactive agent keeps its index, transform and order, but is not moved, avoided or selected', () => {
    const crowd = row(2);
    const events = record(crowd);
    crowd.setAgentsTeam([1], 1);
    crowd.setAgentTarget(1, { x: 100, y: 300 });
    crowd.setAgentsActive([1], false);
    crowd.addAgentsImpulse([1], { x: 500, y: 0 });
    crowd.setAgentTarget(0, { x: 300, y: 0 });
    run(crowd, 5, () => expect(at(crowd, 0).y).toBe(0));
    expect([crowd.getAgentTransforms([1])[12], crowd.getAgentOrderStates()[1]]).toEqual([100, OrderState.inactive]);
    expect(list(crowd.getAgentsInRadius(ORIGIN, 999))).toEqual([0]);
    expect(list(crowd.getNearestAgents(ORIGIN, 5))).toEqual([0]);
    expect(list(crowd.getNearestEnemies([0], 999))).toEqual([-1]);
    expect(crowd.raycastAgents(ORIGIN, { x: 200, y: 0 })).toBeUndefined();
    crowd.setAgentsActive([1], true);
    settle(crowd, 4);
    expect([events.ids('agentsReachedGoal'), events.ids('agentsStuck')]).toEqual([[0, 1], []]);
  });

  it('an agent that wakes under a wall or another agent moves clear', () => {
    const crowd = row(2);
    crowd.setAgentsActive([0, 1], false);
    crowd.addWallTile(2, 0);
    crowd.spawnAgent(ORIGIN);
    run(crowd, 1);
    expect(list(crowd.getAgentPositions())).toEqual([0, 0, 0, 100, 0, 0, 0, 0, 0]);
    crowd.setAgentsActive([0, 1], true);
    run(crowd, 2);
    expect(distance(at(crowd, 0), at(crowd, 2))).toBeGreaterThan(29);
    expect(at(crowd, 1).y).toBeCloseTo(-15, 0);
  });
});
