import { addEntity, createWorld, removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { CrowdActor, type CrowdConfig, OrderState } from '../../src/index.js';
import { begin, command, DT, everybody, grounds, listen, observe, play } from './story.js';
import { fromAnotherRelease } from './support.js';

const CONFIGS: Partial<CrowdConfig>[] = [
  {},
  { fixedStep: 1 / 45, navigationMode: 'aStar' },
  { smoothFlow: false, slotSpacing: 0.8, findGroundOnSpawn: true },
  { navigationMode: 'none', maxGroundTracesPerTick: 0 },
];

describe.each(CONFIGS.map((config, seed) => ({ config, seed })))('with $config', ({ config, seed }) => {
  test('a crowd restored at any tick matches the original on every later tick', () => {
    const original = begin(config);
    const heard = listen(original);
    const copies: { crowd: CrowdActor; heard: string[] }[] = [];
    for (let tick = 0; tick < 150; tick++) {
      const crowd = CrowdActor.restore(original.save(), { grounds });
      // The first copy runs to the end; of the others, the newest two.
      copies.push({ crowd, heard: listen(crowd) });
      if (copies.length > 3) copies.splice(1, 1)[0].crowd.dispose();
      const hash = play(original, seed, tick, tick + 1).hash();
      const events = heard.splice(0);
      for (const copy of copies) {
        expect(play(copy.crowd, seed, tick, tick + 1).hash(), `tick ${tick}`).toBe(hash);
        expect(copy.heard.splice(0)).toEqual(events);
      }
      if (tick % 20 > 0) continue;
      expect(observe(crowd)).toEqual(observe(original));
      expect(crowd.getAgentTransforms()).toEqual(original.getAgentTransforms());
    }
    // Saving and hashing on every tick have changed nothing.
    expect(play(begin(config), seed, 0, 150).hash()).toBe(original.hash());
  });

  test('load rolls back, again and again, and keeps listeners', () => {
    const crowd = begin(config);
    const heard = listen(crowd);
    for (let tick = 0; tick < 240; tick += 40) {
      const bytes = crowd.save();
      const before = { hash: crowd.hash(), seen: observe(crowd) };
      const hash = play(crowd, seed, tick, tick + 40).hash();
      const events = heard.splice(0);
      play(crowd, seed + 50, 0, 30).load(bytes);
      expect({ hash: crowd.hash(), seen: observe(crowd) }).toEqual(before);
      heard.length = 0;
      expect(play(crowd, seed, tick, tick + 40).hash()).toBe(hash);
      expect(heard.splice(0)).toEqual(events);
    }
  });

  test('another release opens it whole', () => {
    const original = begin(config);
    for (let tick = 0; tick < 300; tick += 30) {
      const copy = CrowdActor.restore(fromAnotherRelease(play(original, seed, tick, tick + 30).save()), { grounds });
      expect(observe(copy)).toEqual(observe(original));
      expect(play(copy, seed, 0, 10).getAgentPositions().every(Number.isFinite)).toBe(true);
    }
  });
});

test('in another release, orders in flight and queued each end once, and the settled stand still', () => {
  const original = begin({ slotSpacing: 0.8 });
  original.setAgentsTarget([0, 1, 2, 3, 4, 5], { x: -200, y: -200 });
  original.setAgentsTarget([6, 7], { x: 200, y: -1500 });
  original.setAgentsTarget([6, 7], { x: 900, y: -900 }, { queue: true });
  original.setAgentsHold([8], true);
  for (let tick = 0; tick < 540; tick++) original.simTick(DT);
  const unfinished = everybody(original).filter((index) => !original.getAgentSettled([index])[0]);
  expect(unfinished).toEqual(expect.arrayContaining([6, 7]));

  const copy = CrowdActor.restore(fromAnotherRelease(original.save()), { grounds });
  const arrivals = [original, copy].map((crowd) => {
    const arrived: number[] = [];
    crowd.on('agentsReachedGoal', (indices) => arrived.push(...indices));
    for (let tick = 0; tick < 1500; tick++) crowd.simTick(1 / 30);
    return arrived.sort((a, b) => a - b);
  });
  expect(arrivals[1]).toEqual(arrivals[0]);
  expect([...new Set(arrivals[1])]).toEqual(unfinished);
  const goalsOf = (crowd: CrowdActor) => crowd.getAgentNavGoals(unfinished).filter((_, k) => k % 3 < 2);
  expect(goalsOf(copy)).toEqual(goalsOf(original));
  expect(copy.getAgentOrderStates([8])[0]).toBe(OrderState.holding);
  const stood = original.getAgentPositions([0, 1, 2, 3, 4, 5]);
  copy.getAgentPositions([0, 1, 2, 3, 4, 5]).forEach((value, k) => expect(value).toBeCloseTo(stood[k], 0));
});

test('a crowd that was once much larger goes on like its copy, which never was', () => {
  const crowd = new CrowdActor();
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 100, 100, 95);
  crowd.simTick(DT);
  crowd.removeAgents(everybody(crowd).filter((index) => index % 23 > 0));
  for (let tick = 0; tick < 30; tick++) crowd.simTick(DT);
  crowd.setAgentsTarget(crowd.getAgentsIndices(crowd.getAgentsIds(everybody(crowd).slice(0, 60))), { x: 0, y: 0 });
  const copy = CrowdActor.restore(crowd.save());
  for (let tick = 0; tick < 200; tick++) for (const each of [crowd, copy]) each.simTick(0.1);
  expect(copy.getStats().awakeAgents).toBe(crowd.getStats().awakeAgents);
  expect(copy.hash()).toBe(crowd.hash());
});

test('keeps axes, scale, seed and a navmesh whose walls are still to be made', () => {
  const crowd = new CrowdActor({ borderWalls: true }, { upAxis: 'y', forwardAxis: 'z', unitScale: 0.01, seed: 7 });
  crowd.setNavMesh({ positions: [0, 0, 0, 9, 0, 0, 0, 0, 9], indices: [0, 1, 2] });
  crowd.spawnAgentGrid({ x: 1.11, y: 2, z: 1.23 }, 4, 4, 0.4);
  crowd.setAgentsTarget(everybody(crowd), { x: 20, y: 0, z: 3 });
  const copy = CrowdActor.restore(crowd.save());
  for (let tick = 0; tick < 60; tick++) for (const each of [crowd, copy]) each.simTick(DT);
  expect(copy.getWallTiles().length).toBeGreaterThan(0);
  expect(copy.hash()).toBe(crowd.hash());
  expect(copy.getAgentTransforms()).toEqual(crowd.getAgentTransforms());
});

test('a listener may save and load', () => {
  const crowd = new CrowdActor();
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 3, 1, 40);
  const whole = crowd.save();
  let midway = whole;
  crowd.removeAgent(1);
  crowd.on('agentsRemoved', () => {
    midway = crowd.save();
    crowd.load(whole);
  });
  crowd.simTick(DT);
  expect(crowd.getAgentCount()).toBe(3);
  const copy = CrowdActor.restore(midway);
  copy.simTick(DT);
  expect([...copy.getAgentsIds(everybody(copy))]).toEqual([0, 2]);
});

describe('hash', () => {
  test('is the same whatever the entity ids', () => {
    const world = createWorld();
    const entities = Array.from({ length: 500 }, () => addEntity(world));
    for (const entity of entities) if (entity % 3 > 0) removeEntity(world, entity);
    const [plain, shuffled] = [begin(), begin({}, { world })];
    expect(shuffled.getAgentEntity(0)).not.toBe(plain.getAgentEntity(0));
    for (let tick = 0; tick < 300; tick += 10)
      expect(play(shuffled, 9, tick, tick + 10).hash()).toBe(play(plain, 9, tick, tick + 10).hash());
  });

  test('is the same under fixedStep whatever the frame times', () => {
    const hashes = [[], [1 / 144], [0.003, 0.0161, 0.05, 0, 0.0277]].map((frames) => {
      const crowd = begin({ fixedStep: 0.02 });
      for (let frame = 0, end = 5; end <= 200; end += 5) {
        while (crowd.getStepCount() < end) {
          const room = (end - crowd.getStepCount()) * 0.02;
          if (frames.length === 0) crowd.step();
          else crowd.simTick(Math.min(frames[frame++ % frames.length], room - 1e-4));
        }
        command(crowd, 3, end);
      }
      expect(crowd.getStepCount()).toBe(200);
      return crowd.hash();
    });
    expect(new Set(hashes).size).toBe(1);
  });

  test('leaves out debug flags and autoTick', () => {
    const [plain, watched] = [begin(), begin({ autoTick: true, drawWalls: true })];
    watched.config.showFlowField = true;
    expect(play(watched, 1, 0, 30).hash()).toBe(play(plain, 1, 0, 30).hash());
    watched.dispose();
  });

  test.each<[string, (crowd: CrowdActor) => unknown]>([
    ['a thousandth of a unit', (crowd) => (crowd.components.Position.x[crowd.getAgentEntity(3)] += 0.002)],
    ['a queued order', (crowd) => crowd.setAgentsTarget([20], { x: 0, y: 0 }, { queue: true })],
    ['a queued removal', (crowd) => crowd.removeAgent(0)],
    ['a wall', (crowd) => crowd.addWallTile(-90, -90)],
    ['a team rule', (crowd) => crowd.setTeamRule(7, 9, 'block')],
    ['the config', (crowd) => (crowd.config.settlePush += 1)],
  ])('notices %s', (_, change) => {
    const crowd = begin();
    const before = crowd.hash();
    change(crowd);
    expect(crowd.hash()).toMatch(/^[0-9a-f]{16}$/);
    expect(crowd.hash()).not.toBe(before);
  });
});
