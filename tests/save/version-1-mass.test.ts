// Every release must open this file, with the values in version-1-mass.json. If a test here fails, mend the reader.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CrowdActor, MassView, OrderState } from '../../src/index.js';
import { AGENTS, createMovements, readClasses, readGetters, readKinds, readTargets } from './massSave.js';
import { fromAnotherRelease } from './support.js';

const file = readFileSync(new URL('version-1-mass.crowd', import.meta.url));
const recorded = JSON.parse(readFileSync(new URL('version-1-mass.json', import.meta.url), 'utf8'));

function open(bytes: Uint8Array) {
  const movements = createMovements();
  const crowd = CrowdActor.restore(bytes, { movements });
  const placeOf = (id: number) => {
    const [x, y, z] = crowd.getAgentPositions({ ids: [id] });
    return { x, y, z };
  };
  const distance = (id: number, x = 0, y = 0) => Math.hypot(placeOf(id).x - x, placeOf(id).y - y);
  const run = (seconds: number) => {
    for (let step = Math.round(seconds / crowd.config.fixedStep); step > 0; step--) crowd.step();
  };
  return { crowd, mass: new MassView(crowd), movements, placeOf, distance, run };
}

describe.each([
  ['as it was written', file],
  ['as another release sees it', fromAnotherRelease(file)],
])('%s', (_, bytes) => {
  test('holds its agents, proxies and nav map', () => {
    expect(readGetters(open(bytes).crowd)).toEqual(recorded.getters);
  });

  test('holds its targets: that of an agent which its class moves is where it stands', () => {
    expect(readTargets(open(bytes).crowd)).toEqual(recorded.targets);
  });

  test("holds its players, and every class's state and shared floats", () => {
    const { crowd, movements } = open(bytes);
    expect(readClasses(crowd, movements)).toEqual(recorded.classes);
  });

  test("holds its kinds, and their and the players' spawn weights", () => {
    const { crowd, mass, distance } = open(bytes);
    const ids = mass.spawnAroundPlayers(30, { maxDistance: 300 });
    expect([...crowd.getAgentKinds({ ids })]).toEqual(Array(30).fill(0));
    for (const id of ids) expect(distance(id)).toBeLessThan(301);
    for (const speed of crowd.getAgentSpeeds({ ids })) expect(Math.abs(speed - 90)).toBeLessThanOrEqual(18);
    expect(readKinds(crowd)).toEqual(recorded.kinds);
  });

  test('can be saved again without loss', () => {
    const { crowd, movements } = open(open(bytes).crowd.save());
    expect(readGetters(crowd)).toEqual(recorded.getters);
    expect(readClasses(crowd, movements)).toEqual(recorded.classes);
  });

  test('ends each proxy when its own reason ends', () => {
    const { crowd, mass, run } = open(bytes);
    const { proxyByDistance, keptProxy, proxyByImpact } = AGENTS;
    const returned: number[] = [];
    crowd.on('agentsUnproxied', (indices) => returned.push(...crowd.getAgentsIds(indices)));
    run(1.4);
    expect([...mass.getProxyAgents()]).toEqual([proxyByDistance, keptProxy, proxyByImpact]);
    run(0.5);
    expect(returned).toEqual([proxyByImpact]);
    crowd.setPlayers([{ position: { x: 0, y: -1500 } }]);
    run(0.5);
    expect(returned).toEqual([proxyByImpact, proxyByDistance]);
    mass.keepAsProxy([keptProxy], false);
    run(0.5);
    expect(returned).toEqual([proxyByImpact, proxyByDistance, keptProxy]);
  });

  test('removes agents as their lifetimes end', () => {
    const { crowd, run } = open(bytes);
    const left = () => AGENTS.crates.filter((id) => crowd.getAgentIndex(id) >= 0);
    run(1.9);
    expect(left()).toEqual(AGENTS.crates);
    run(0.5);
    expect(left()).toEqual([AGENTS.crates[1]]);
    run(1);
    expect(left()).toEqual([]);
  });

  test('finishes the order of an agent with a kind, and hands it back to its class', () => {
    const { crowd, distance, run } = open(bytes);
    const { orderedZombie } = AGENTS;
    const misses: number[] = [];
    crowd.on('agentsReachedGoal', (indices) => {
      expect([...crowd.getAgentsIds(indices)]).toEqual([orderedZombie]);
      misses.push(distance(orderedZombie, -500, 1400));
    });
    run(14);
    expect(misses).toHaveLength(1);
    expect(misses[0]).toBeLessThan(30);
    expect(crowd.getAgentOrderStates({ ids: [orderedZombie] })[0]).toBe(OrderState.idle);
    expect(distance(orderedZombie)).toBeLessThan(1100);
  });

  test('takes the climber up and over its wall', () => {
    const { placeOf, run } = open(bytes);
    run(0.5);
    expect(placeOf(AGENTS.climber).x).toBeGreaterThan(500);
    expect(placeOf(AGENTS.climber).z).toBeGreaterThan(140);
    run(10);
    expect(placeOf(AGENTS.climber).x).toBeLessThan(300);
  });

  test('has every class go on', () => {
    const { crowd, mass, placeOf, distance, run } = open(bytes);
    const { nearZombies, farZombies, bats, deer, walkers, cars, vans, tagged, withoutKind } = AGENTS;
    const before = Array.from(crowd.getAgentsIds(), placeOf);
    const travelled = (id: number) => distance(id, before[id].x, before[id].y);
    let longestWalk = walkers.map(() => 0);
    for (let step = 0; step < 400; step++) {
      run(0.02);
      longestWalk = walkers.map((id, k) => Math.max(longestWalk[k], travelled(id)));
      for (const { x, y } of walkers.map(placeOf)) expect(Math.min(Math.abs(x + 3000), Math.abs(y))).toBeLessThan(90);
      for (const car of cars.map(placeOf))
        for (const van of vans) expect(distance(van, car.x, car.y), 'at the junction').toBeGreaterThan(29);
    }
    for (const id of nearZombies) expect(distance(id)).toBeLessThan(85);
    for (const id of farZombies) expect(Math.hypot(before[id].x, before[id].y) - distance(id)).toBeGreaterThan(500);
    for (const id of bats) {
      expect(distance(id)).toBeLessThan(500);
      expect(Math.abs(placeOf(id).z - 120)).toBeLessThan(40);
    }
    expect(distance(deer[0])).toBeGreaterThan(400);
    expect(mass.getAgentAnimations({ ids: [deer[0]] })[0], 'has stopped running').not.toBe(2);
    for (const id of [deer[1], deer[2], ...tagged]) expect(travelled(id)).toBeLessThan(500);
    for (const length of longestWalk) expect(length).toBeGreaterThan(50);
    for (const id of cars) expect(placeOf(id)).toMatchObject({ x: expect.toSatisfy((x) => x > 300), y: 3000 });
    for (const id of vans) expect(placeOf(id)).toMatchObject({ x: 0, y: expect.toSatisfy((y) => y > 3300) });
    expect([...mass.getAgentCustomData(0, { ids: tagged })]).toEqual([1.5, 2.5]);
    expect(travelled(withoutKind)).toBeLessThan(50);
  });
});

describe.each([
  ['the file', () => file],
  ['a save of it by this build, in another', () => fromAnotherRelease(open(file).crowd.save())],
])('%s', (_, bytes) => {
  test('the climber comes back down to the floor', () => {
    const { placeOf, run } = open(bytes());
    run(10.5);
    expect(placeOf(AGENTS.climber).z).toBeCloseTo(0);
  });

  // The built-in classes would start afresh at a first move, over the state floats that the save gave back.
  test('the next move of an agent that its class was moving is not a first move', () => {
    const { movements, run } = open(bytes());
    const restarted: number[] = [];
    for (const movement of new Set(Object.values(movements)))
      movement.move = (m) => void (m.isFirstMove && restarted.push(m.id));
    run(0.5);
    expect(restarted).toEqual([]);
  });
});
