import { describe, expect, it } from 'vitest';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor, type CrowdConfig, HordeMovement } from '../../src/index.js';
import { DT, range } from '../motion/watch.js';
import { fromAnotherRelease } from '../save/support.js';
import { MODES, Scene, tiles } from './support.js';

const GOAL = { x: 700, y: 0 };
const LAST_TICK = 240;
const movement = new HordeMovement();
const OPTIONS = { movements: { horde: movement } };

/** A pen with a gate and two links, areas, and walkers, tanks, flyers and a horde on their way in. */
function begin(config: Partial<CrowdConfig>) {
  const scene = new Scene(config).wall(5, -8, 5, -2).wall(5, 1, 5, 7).wall(5, -8, 24, -8).wall(5, 7, 24, 7);
  const { crowd } = scene.wall(24, -8, 24, 7);
  const tank = crowd.defineProfile({ name: 'tank', mass: 20, turnRate: 120, areas: { swamp: { speed: 0.1 } } });
  const flyer = crowd.defineProfile({ flyHeight: 300, acceleration: 80, deceleration: 90 });
  crowd.addArea(tiles(9, -3, 12, 2), { name: 'swamp', speed: 0.4 });
  crowd.addAreaGrid(
    { cols: 3, rows: 1, values: [1, 0, 1], cellSize: 80, origin: { x: -80, y: 0 } },
    { 1: { speed: 2 } },
  );
  crowd.addObstacle(tiles(5, -1, 5, 0), { openTo: { teams: [1], profiles: [tank] } });
  crowd.addLink({ from: { x: 150, y: -150 }, to: { x: 290, y: -150, z: 40 }, seconds: 0.7, oneWay: true, tag: 1 });
  crowd.addLink({ from: { x: 150, y: 150 }, to: { x: 290, y: 150 }, openTo: { teams: [0] }, tag: 2 });
  const all = scene.block(-20, -180, 4, 6, 60);
  crowd.setAgentsTeam([1, 6, 11], 1);
  crowd.setAgentsProfile([2, 7], tank);
  crowd.setAgentsProfile([3, 8], flyer);
  crowd.setAgentsTarget(all, GOAL);
  crowd.spawnAgents(
    [100, 220, 0, 100, -240, 0, 60, 220, 0],
    crowd.defineKind({ name: 'horde', movement, profile: tank }),
  );
  crowd.setPlayers([{ position: { x: 800, y: 200 } }]);
  return crowd;
}

/** What the game does, by tick. */
const EDITS: Record<number, (crowd: CrowdActor) => unknown> = {
  40: (crowd) => crowd.addArea({ x: 560, y: 100, radius: 90 }, { cost: 9 }),
  70: (crowd) => crowd.getLinkRemovers()[1](),
  90: (crowd) => crowd.addLink({ from: { x: 100, y: 100 }, to: { x: 600, y: 200 }, manual: true, cost: 5, tag: 3 }),
  110: (crowd) => crowd.getAreaRemovers()[0](),
  120: (crowd) => crowd.setAgentsProfile([0, 3], crowd.defineProfile({ mass: 3 })),
  130: (crowd) => crowd.removeAgents([4, 5]),
  150: (crowd) => crowd.getObstacleRemovers()[0](),
  170: (crowd) => crowd.addObstacle(tiles(5, -1, 5, 0), { openTo: { teams: [0] } }),
  200: (crowd) => crowd.finishLink(range(crowd.getAgentCount())),
};

function play(crowd: CrowdActor, from: number, to: number) {
  for (let tick = from; tick < to; tick++) {
    EDITS[tick]?.(crowd);
    crowd.simTick(DT);
  }
  return crowd;
}

const isCrossing = (crowd: CrowdActor) => crowd.getAgentLinks().some((tag) => tag >= 0);

describe.each(MODES)('with all terrain in use and %s', (navigationMode) => {
  it('goes on bit for bit from a save, in a fresh crowd and after a rollback', () => {
    const crowd = begin({ navigationMode });
    const stops = [1, 41, 71, 92, 131, 195];
    const saves = stops.map((tick, k) => {
      play(crowd, stops[k - 1] ?? 0, tick);
      return { tick, bytes: crowd.save(), hash: crowd.hash(), isCrossing: isCrossing(crowd) };
    });
    const end = play(crowd, stops.at(-1)!, LAST_TICK).hash();
    expect(play(begin({ navigationMode }), 0, LAST_TICK).hash()).toBe(end);
    expect(saves.filter((save) => save.isCrossing).length).toBeGreaterThan(3);
    for (const { tick, bytes, hash } of saves)
      for (const target of [new CrowdActor(), crowd]) {
        target.load(bytes, OPTIONS);
        expect(target.hash(), `at ${tick}`).toBe(hash);
        expect(play(target, tick, LAST_TICK).hash(), `from ${tick}`).toBe(end);
      }
  });

  it('goes on bit for bit from a save taken mid-search', () => {
    const crowd = new CrowdActor({ navigationMode });
    const values = range(180 * 180).map((k) => (Math.imul(k * k, 0x9e3779b1) >>> 13) % 5);
    crowd.addAreaGrid({ cols: 180, rows: 180, values }, { 1: { speed: 0.3 }, 2: { cost: 6 }, 3: { speed: 1.2 } });
    crowd.addObstacle(tiles(80, 0, 80, 150), { openTo: { teams: [1] } });
    crowd.addLink({ from: { x: 3000, y: 900 }, to: { x: 3500, y: 900 } });
    crowd.spawnAgents([100, 100, 0, 100, 7000, 0]);
    crowd.setAgentsTarget([0, 1], { x: 7000, y: 3000 });
    const { planner } = stateOf(crowd.crowd).navigation;
    for (let tick = 0; tick < 5 && !planner.job; tick++) crowd.simTick(DT);
    expect(planner.job).toBeDefined();
    const bytes = crowd.save();
    const end = play(crowd, 0, 12).hash();
    for (const target of [new CrowdActor(), crowd]) {
      target.load(bytes);
      expect(play(target, 0, 12).hash()).toBe(end);
    }
  });

  it('gives the same bits on 1 and 3 threads', async () => {
    const hashes = [];
    for (const count of [1, 3]) {
      const crowd = begin({ navigationMode });
      expect(await crowd.useThreads(count)).toBe(count);
      play(crowd, 0, 60).spawnAgentGrid({ x: -1700, y: -800 }, 56, 56, 29);
      const more = range(56 * 56, 27);
      crowd.addArea(tiles(-30, -10, -10, 10), { name: 'swamp', speed: 0.5 });
      [0, 1].forEach((profile) =>
        crowd.setAgentsProfile(
          more.filter((k) => k % 7 === profile),
          profile,
        ),
      );
      crowd.setAgentsTarget(more.slice(0, 900), { x: -900, y: 1500 });
      hashes.push(play(crowd, 60, 75).hash());
      crowd.dispose();
    }
    expect(new Set(hashes).size).toBe(1);
  });

  it('keeps profiles, areas, gates, links and crossings for another build', () => {
    const crowd = play(begin({ navigationMode }), 0, 65);
    const restored = new CrowdActor();
    restored.load(fromAnotherRelease(crowd.save()), OPTIONS);
    const factsOf = (each: CrowdActor) => ({
      profiles: each.getAgentProfiles(),
      links: each.getAgentLinks(),
      positions: each.getAgentPositions(),
      removers: [each.getAreaRemovers(), each.getLinkRemovers(), each.getObstacleRemovers()].map((all) => all.length),
      paths: [{}, { team: 1 }, { team: 2 }, { profile: 0 }].map((who) => each.findPath({ x: 0, y: 0 }, GOAL, who)),
    });
    expect(isCrossing(crowd)).toBe(true);
    expect(factsOf(restored)).toEqual(factsOf(crowd));
    for (let tick = 0; tick < 30 / DT && restored.getAgentSettled(range(24)).includes(0); tick++) restored.simTick(DT);
    const xyz = restored.getAgentPositions();
    expect(Math.max(...range(24).map((k) => Math.hypot(xyz[3 * k] - GOAL.x, xyz[3 * k + 1])))).toBeLessThan(150);
    expect(xyz[3 * 3 + 2]).toBe(300);
  });
});

it('keeps removers good across a rollback', () => {
  const crowd = new CrowdActor();
  const link = { from: { x: 0, y: 0 }, to: { x: 100, y: 0 } };
  const kept = [crowd.addArea(tiles(0, 0, 1, 1)), crowd.addLink(link)];
  const bytes = crowd.save();
  const undone = [crowd.addArea(tiles(0, 0, 1, 1)), crowd.addLink(link)];
  crowd.load(bytes);
  crowd.addArea(tiles(0, 0, 2, 2));
  crowd.addLink(link);
  const counts = () => [crowd.getAreaRemovers().length, crowd.getLinkRemovers().length];
  undone.forEach((remove) => remove());
  expect(counts()).toEqual([2, 2]);
  kept.forEach((remove) => remove());
  expect(counts()).toEqual([1, 1]);
});

it('has each setting in the hash', () => {
  const link = { from: { x: 0, y: 0 }, to: { x: 100, y: 0 } };
  const shape = tiles(3, 3, 4, 4);
  const settings: ((crowd: CrowdActor) => unknown)[] = [
    () => {},
    (crowd) => crowd.setAgentsProfile([0], 0),
    ...[{}, { mass: 2 }, { flyHeight: 0 }, { areas: { a: { cost: 2 } } }].map(
      (options) => (crowd: CrowdActor) => crowd.defineProfile(options),
    ),
    ...[{}, { name: 'a' }, { speed: 2 }, { cost: 2 }].map(
      (options) => (crowd: CrowdActor) => crowd.addArea(shape, options),
    ),
    ...[undefined, { teams: [1] }, { teams: [2] }, { profiles: [0] }].map(
      (openTo) => (crowd: CrowdActor) => crowd.addObstacle(shape, { openTo }),
    ),
    ...[{}, { oneWay: true }, { seconds: 0 }, { cost: 0 }, { manual: true }, { tag: 1 }, { openTo: {} }].map(
      (options) => (crowd: CrowdActor) => crowd.addLink({ ...link, ...options }),
    ),
  ];
  const hashes = settings.map((set) => {
    const crowd = new CrowdActor();
    crowd.defineProfile();
    crowd.spawnAgent({ x: 0, y: 0 });
    set(crowd);
    return crowd.hash();
  });
  expect(new Set(hashes).size).toBe(settings.length);
});
