import { createWorld, getAllEntities } from 'bitecs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createCrowd, CrowdActor, type CrowdConfig, dispose, getStepCount, start, stop } from '../../src/index.js';
import { addWalls, at, DT, everyone, expectRefusal, list, ORIGIN, record, run, settle } from './support.js';

function cruiser(config: Partial<CrowdConfig> = {}) {
  const crowd = new CrowdActor({ acceleration: 0, ...config });
  crowd.spawnAgent(ORIGIN);
  crowd.setAgentTarget(0, { x: 1000, y: 0 });
  return crowd;
}

describe('simTick', () => {
  it('clamps a long frame to maxDeltaSeconds', () => {
    const crowd = cruiser();
    crowd.simTick(5);
    expect(at(crowd).x).toBeCloseTo(10, 1);
    crowd.config.maxDeltaSeconds = 1;
    crowd.simTick(5);
    expect(at(crowd).x).toBeCloseTo(110, 1);
  });

  it('moves nobody at 0, not even out of a wall or a neighbour, but still removes and reports', () => {
    const crowd = cruiser();
    crowd.spawnAgents([1, 0, 0, 220, 20, 0, 900, 900, 0]);
    crowd.addWallTile(5, 0);
    crowd.removeAgent(3);
    const events = record(crowd);
    const before = crowd.getAgentPositions([0, 1, 2]);
    crowd.simTick(0);
    expect(crowd.getAgentPositions()).toEqual(before);
    expect(events.ids('agentsRemoved')).toEqual([3]);
  });

  it('A4: refuses a bad dt in mid-walk, changes nothing, and the walk finishes', () => {
    const crowd = cruiser();
    const events = record(crowd);
    run(crowd, 2);
    const before = crowd.hash();
    for (const dt of [undefined, NaN, -1, Infinity, '0.1', null])
      expectRefusal(() => crowd.simTick(dt as any), /^dt must/);
    expect(crowd.hash()).toBe(before);
    settle(crowd, 9);
    expect(events.ids('agentsReachedGoal')).toEqual([0]);
  });

  it.each([3000, 1e6, 1e30])('keeps an agent at speed %d out of a thin wall in a frame of a second', (speed) => {
    const crowd = cruiser({ speed, maxDeltaSeconds: 1, navigationMode: 'none', wallTileSize: 4, radius: 1 });
    addWalls(crowd, 100, -300, 100, 300);
    for (let tick = 0; tick < 3; tick++) crowd.simTick(1);
    expect(at(crowd).x).toBeLessThan(399.1);
    expect(at(crowd).x).toBeGreaterThan(350);
  });

  it.each([0, 999_000])('walks at a speed of 10 within 2 in 100 at %d from the origin', (far) => {
    const crowd = new CrowdActor({ speed: 10, acceleration: 0, turnRate: 0 });
    crowd.spawnAgent({ x: far, y: -far });
    crowd.setAgentTarget(0, { x: far + 600, y: 800 - far });
    run(crowd, 10);
    expect(Math.abs(Math.hypot(at(crowd).x - far, at(crowd).y + far) - 100)).toBeLessThan(2);
  });
});

describe('fixedStep', () => {
  it('runs whole steps and carries the rest over', () => {
    const crowd = cruiser({ fixedStep: 0.02 });
    const counts = [0.015, 0.015, 0.01, 0.065, 7].map((dt) => (crowd.simTick(dt), crowd.getStepCount()));
    expect(counts).toEqual([0, 1, 2, 5, 10]);
    expect(at(crowd).x).toBeCloseTo(20, 2);
  });

  it('gives the same state whatever the frame times, listeners included', () => {
    const outcome = (frames?: number[]) => {
      const crowd = new CrowdActor({ fixedStep: DT });
      crowd.spawnAgentGrid(ORIGIN, 4, 4, 35);
      crowd.setAgentsTarget(everyone(crowd), { x: 250, y: 0 });
      crowd.on('agentsReachedGoal', (indices) => crowd.removeAgents(indices.subarray(0, 1)));
      for (let k = 0; frames && crowd.getStepCount() < 200; k++) crowd.simTick(frames[k % frames.length]);
      while (crowd.getStepCount() < 210) crowd.step();
      return [crowd.getAgentPositions(), crowd.getAgentsIds()];
    };
    expect(outcome([0.004, 0.09, 0.021])).toEqual(outcome());
    expect(outcome([1 / 144])).toEqual(outcome());
  });

  it('is needed by step()', () => expectRefusal(() => cruiser().step(), /fixedStep/));

  it('interpolates render positions and transforms, and nothing else', () => {
    const crowd = cruiser({ fixedStep: 0.05 });
    crowd.simTick(0.1);
    for (const drawn of [6, 7, 8, 9, 10, 11]) {
      crowd.simTick(0.01);
      expect(crowd.getAgentRenderPositions()[0]).toBeCloseTo(drawn, 2);
      expect(crowd.getAgentTransforms()[12]).toBeCloseTo(drawn, 2);
      expect(at(crowd).x).toBeCloseTo(drawn < 10 ? 10 : 15, 2);
    }
  });

  it('draws an agent that was teleported, spawned or moved to another index where it belongs', () => {
    const crowd = cruiser({ fixedStep: 0.05 });
    crowd.spawnAgents([0, 500, 0, 0, 900, 0]);
    crowd.simTick(0.06);
    crowd.removeAgent(0);
    crowd.simTick(0.05);
    crowd.setAgentsPosition([1], [-70, -70, 5]);
    crowd.spawnAgent({ x: 300, y: 300 });
    expect(list(crowd.getAgentRenderPositions())).toEqual([0, 900, 0, -70, -70, 5, 300, 300, 0]);
  });

  it('starts afresh when switched off and on', () => {
    const crowd = cruiser({ fixedStep: 0.05 });
    crowd.simTick(0.09);
    crowd.config.fixedStep = 0;
    run(crowd, 1);
    crowd.config.fixedStep = 0.05;
    const before = crowd.getAgentPositions();
    crowd.simTick(0.02);
    expect(crowd.getAgentRenderPositions()).toEqual(before);
  });
});

describe('autoTick', () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  });

  it('follows the clock, and start, stop and dispose switch it', () => {
    vi.useFakeTimers();
    const crowd = cruiser({ autoTick: true });
    vi.advanceTimersByTime(1000);
    expect(at(crowd).x).toBeCloseTo(99, -0.7);
    crowd.stop();
    expect([crowd.config.autoTick, vi.getTimerCount()]).toEqual([false, 0]);
    vi.advanceTimersByTime(5000);
    crowd.start();
    crowd.start();
    vi.advanceTimersByTime(1000);
    expect(at(crowd).x).toBeCloseTo(198, -0.8);
    crowd.dispose();
    expect(vi.getTimerCount()).toBe(0);
  });

  it('works without the actor', () => {
    vi.useFakeTimers();
    const crowd = createCrowd(createWorld(), { config: { autoTick: true } });
    vi.advanceTimersByTime(170);
    stop(crowd);
    vi.advanceTimersByTime(170);
    expect(getStepCount(crowd)).toBe(10);
    start(crowd);
    vi.advanceTimersByTime(170);
    expect(getStepCount(crowd)).toBe(20);
    dispose(crowd);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('does not keep Node alive', () => {
    const timers = vi.spyOn(globalThis, 'setTimeout');
    const crowd = cruiser({ autoTick: true });
    expect(timers.mock.results.at(-1)!.value.hasRef()).toBe(false);
    crowd.dispose();
  });

  it('uses animation frames where there are any, and ends when a listener stops it', () => {
    const frames = new Map<number, () => void>();
    let next = 0;
    vi.stubGlobal('requestAnimationFrame', (callback: () => void) => (frames.set(++next, callback), next));
    vi.stubGlobal('cancelAnimationFrame', (frame: number) => frames.delete(frame));
    const crowd = cruiser({ autoTick: true });
    crowd.on('agentsSpawned', () => crowd.stop());
    const first = frames.get(1)!;
    frames.delete(1);
    first();
    expect([crowd.getStepCount(), frames.size]).toEqual([1, 0]);
  });
});

describe('resetSimulation', () => {
  it('clears agents, walls, routes and pending events, and keeps config, listeners and used ids', () => {
    const crowd = cruiser({ speed: 77 });
    const events = record(crowd);
    addWalls(crowd, 5, -3, 5, 3);
    const lift = crowd.addObstacle({ x: 0, y: 900, radius: 30 });
    run(crowd, 0.2);
    crowd.spawnAgent({ x: 0, y: 99 });
    crowd.stopAgents([0]);
    crowd.removeAgent(0);
    events.log.length = 0;
    crowd.resetSimulation();
    expect([crowd.getAgentCount(), crowd.getWallTiles().length, crowd.getFlowFieldCount()]).toEqual([0, 0, 0]);
    expect([crowd.getFlowFieldBytes(), crowd.getAgentIndex(0), getAllEntities(crowd.world).length]).toEqual([0, -1, 0]);
    crowd.addWallTile(0, 22);
    lift();
    expect(crowd.spawnAgent(ORIGIN)).toBe(2);
    run(crowd, 0.1);
    expect(events.log).toEqual([['agentsSpawned', [2]]]);
    expect([crowd.getAgentSpeeds()[0], ...crowd.getWallTiles()]).toEqual([77, 0, 22]);
  });

  it('leaves a crowd that moves exactly as a new one', () => {
    const play = (crowd: CrowdActor) => {
      addWalls(crowd, 5, -2, 5, 4);
      crowd.spawnAgentGrid(ORIGIN, 4, 4, 33);
      crowd.setAgentsHold([5], true);
      crowd.setAgentsRadius([2], 40);
      crowd.setAgentsTarget(everyone(crowd).slice(6), { x: 500, y: 40 });
      run(crowd, 3.3);
      return crowd.getAgentPositions();
    };
    const crowd = new CrowdActor();
    const first = play(crowd);
    crowd.resetSimulation();
    expect(play(crowd)).toEqual(first);
  });
});

describe('dispose', () => {
  it('removes the entities, is safe to repeat, and makes every other call throw', () => {
    const crowd = cruiser();
    const undo = [crowd.on('agentsStuck', () => {}), crowd.addObstacle({ x: 0, y: 900, radius: 30 })];
    crowd.dispose();
    crowd.dispose();
    undo.forEach((call) => call());
    expect(getAllEntities(crowd.world)).toEqual([]);
    const methods = Object.entries(Object.getOwnPropertyDescriptors(CrowdActor.prototype))
      .filter(([name, { value }]) => value && !['constructor', 'dispose', 'idsOf', 'useThreads'].includes(name))
      .map(([name]) => name);
    expect(methods.length).toBeGreaterThan(60);
    for (const name of methods) expectRefusal(() => crowd[name](0, 0), /disposed/);
  });
});
