import { describe, expect, it } from 'vitest';
import { CrowdActor, type CrowdConfig, type GroundSource, heightfieldGround, meshGround } from '../../src/index.js';
import { at, DT, everyone, expectClose, list, ORIGIN, run, settle } from './support.js';

/** Ground whose height depends on x alone; undefined is a hole. It keeps the traces that it was asked for. */
function profile(heightAt: (x: number) => number | undefined) {
  const traces: { x: number; y: number; top: number; bottom: number }[] = [];
  const source: GroundSource = {
    trace(x, y, top, bottom, hit) {
      traces.push({ x, y, top, bottom });
      const z = heightAt(x);
      if (z === undefined || z > top || z < bottom) return false;
      Object.assign(hit, { z, nx: 0, ny: 0, nz: 1 });
      return true;
    },
  };
  return Object.assign(source, { traces });
}

function snapped(config: Partial<CrowdConfig>, ...sources: GroundSource[]) {
  const crowd = new CrowdActor({ snapToGround: true, ...config });
  for (const source of sources) crowd.addGround(source);
  return crowd;
}

const heights = (crowd: CrowdActor) => everyone(crowd).map((index) => at(crowd, index).z);
/** Rises 3 for each 4 along x. */
const slope = () => heightfieldGround({ heights: [0, 3000, 0, 3000], cols: 2, rows: 2, cellSize: 4000 });

describe('ground snapping', () => {
  it('is off by default', () => {
    const ground = profile(() => 0);
    const crowd = snapped({ snapToGround: false }, ground);
    crowd.spawnAgent({ ...ORIGIN, z: 20 });
    run(crowd, 0.1);
    expect([heights(crowd), ground.traces]).toEqual([[20], []]);
  });

  it('traces once a tick between the limits, adds the offset, and keeps the height on a miss', () => {
    const ground = profile(() => 0);
    const crowd = snapped({ groundOffset: 5 }, ground);
    crowd.spawnAgents([7, 8, -50, 100, 0, -51, 200, 0, 500, 300, 0, 501]);
    crowd.simTick(0.1);
    expect(heights(crowd)).toEqual([5, -51, 5, 501]);
    expect([ground.traces.length, crowd.getStats().groundTraces]).toEqual([4, 4]);
    expect(ground.traces[0]).toEqual({ x: 7, y: 8, top: 0, bottom: -550 });
    Object.assign(crowd.config, { groundTraceUpLimit: 60, groundTraceDownLimit: 600 });
    run(crowd, 0.1);
    expect(heights(crowd)).toEqual([5, 5, 5, 5]);
  });

  it('takes the highest hit of its channel, among the sources that are there', () => {
    const crowd = snapped(
      {},
      profile(() => 10),
    );
    const takeAway = crowd.addGround(profile(() => 30));
    crowd.addGround(profile(() => 20));
    crowd.addGround(
      profile(() => 40),
      'water',
    );
    crowd.spawnAgent(ORIGIN);
    const changes = [() => {}, takeAway, takeAway, () => (crowd.config.groundTraceChannel = 'water')];
    expect(changes.map((change) => (change(), crowd.simTick(DT), at(crowd).z))).toEqual([30, 20, 20, 40]);
  });

  it('ignores the limits on the first trace after a spawn or teleport, with findGroundOnSpawn', () => {
    let level = 9000;
    const crowd = snapped(
      { findGroundOnSpawn: true },
      profile(() => level),
    );
    crowd.spawnAgent(ORIGIN);
    crowd.simTick(DT);
    level = -9000;
    crowd.simTick(DT);
    expect(at(crowd).z).toBe(9000);
    crowd.setAgentsPosition([0], [5, 5, 0]);
    crowd.simTick(DT);
    expect(at(crowd).z).toBe(-9000);
  });

  it('gives normals, tilts transforms when asked, and keeps both through removals', () => {
    const crowd = snapped({}, slope());
    crowd.spawnAgents([-500, 0, 0, 400, 400, 300]);
    crowd.simTick(DT);
    expectClose(crowd.getAgentGroundNormals(), [0, 0, 1, -0.6, 0, 0.8]);
    crowd.config.snapToGround = false;
    crowd.removeAgent(0);
    crowd.simTick(DT);
    crowd.spawnAgent(ORIGIN);
    expectClose(crowd.getAgentGroundNormals(), [-0.6, 0, 0.8, 0, 0, 1]);
    expectClose(crowd.getAgentTransforms([0]), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 400, 400, 300, 1]);
    crowd.config.alignTransformsToGround = true;
    crowd.applyConfig();
    expectClose(crowd.getAgentTransforms([0]), [0.8, 0, 0.6, 0, 0, 1, 0, 0, -0.6, 0, 0.8, 0, 400, 400, 300, 1]);
  });

  it('keeps heights and normals when snapping is switched on late, and as the crowd grows', () => {
    const crowd = snapped({ snapToGround: false, findGroundOnSpawn: true }, slope());
    const row = (y: number) =>
      Array.from({ length: 700 }, (_, k) => [40 * (k % 90), y + 40 * Math.floor(k / 90), 0]).flat();
    crowd.spawnAgents(row(100));
    const { x } = crowd.components.Position;
    crowd.config.snapToGround = true;
    crowd.simTick(DT);
    expect(crowd.components.Position.x).toBe(x);
    crowd.spawnAgents(row(1000));
    expectClose(crowd.getAgentGroundNormals([0, 699, 700]), [-0.6, 0, 0.8, -0.6, 0, 0.8, 0, 0, 1]);
    crowd.simTick(DT);
    expectClose(
      heights(crowd),
      everyone(crowd).map((index) => 0.75 * at(crowd, index).x),
    );
    expectClose(
      crowd.getAgentGroundNormals(),
      everyone(crowd).flatMap(() => [-0.6, 0, 0.8]),
    );
  });

  it('takes the hits of a source that spawns so many agents that the memory moves', () => {
    const crowd = snapped(
      {},
      profile(() => {
        if (crowd.getAgentCount() === 2) crowd.spawnAgentGrid({ x: 900, y: 0, z: 0 }, 40, 40, 40);
        return 9;
      }),
    );
    crowd.spawnAgents([0, 0, 0, 50, 0, 0]);
    crowd.simTick(DT);
    expect(heights(crowd).slice(0, 3)).toEqual([9, 9, 0]);
  });

  it('finishes the tick when a source throws, and then rethrows', () => {
    const broken = profile(() => {
      throw new Error('no collider');
    });
    const crowd = snapped(
      {},
      broken,
      profile(() => 10),
    );
    crowd.spawnAgent(ORIGIN);
    expect(() => crowd.simTick(DT)).toThrow('no collider');
    expect(at(crowd).z).toBe(10);
  });

  it('G1: one walks under a deck and one along it', () => {
    const deck = meshGround({
      positions: [200, -99, 120, 400, -99, 120, 400, 99, 120, 200, 99, 120],
      indices: [0, 1, 2, 0, 2, 3],
    });
    const crowd = snapped(
      {},
      profile(() => 0),
      deck,
    );
    crowd.spawnAgents([0, -50, 0, 210, 50, 120]);
    crowd.setAgentTarget(0, { x: 600, y: -50 });
    crowd.setAgentTarget(1, { x: 390, y: 50 });
    settle(crowd, 8, () => expect(heights(crowd)).toEqual([0, 120]));
  });

  it('G2: nobody falls through the slits between planks', () => {
    const crowd = snapped(
      { groundTraceDownLimit: 50 },
      profile(() => 0),
      profile((x) => (x % 24 < 20 ? 100 : undefined)),
    );
    crowd.spawnAgent({ ...ORIGIN, z: 100 });
    crowd.setAgentTarget(0, { x: 500, y: 0 });
    settle(crowd, 7, () => expect(at(crowd).z).toBe(100));
  });

  it.each([100, 400])('G3: an agent at speed %d stays on a ramp, stairs and the ground below a ledge', (speed) => {
    const heightAt = (x: number) => (x < 200 ? -x : x < 500 ? -200 - 15 * Math.ceil((x - 200) / 30) : -550);
    const crowd = snapped({ speed }, profile(heightAt));
    crowd.spawnAgent(ORIGIN);
    crowd.setAgentTarget(0, { x: 700, y: 0 });
    settle(crowd, 9, () => expect(at(crowd).z).toBeCloseTo(heightAt(at(crowd).x), 2));
  });
});

describe('maxGroundTracesPerTick', () => {
  const tracedIn = (crowd: CrowdActor, ground: ReturnType<typeof profile>) => {
    crowd.simTick(DT);
    return ground.traces.splice(0).map(({ x }) => x / 100);
  };

  it('traces the next few, round robin, and spends nothing on the inactive', () => {
    const ground = profile(() => 0);
    const crowd = snapped({ maxGroundTracesPerTick: 2 }, ground);
    crowd.spawnAgentGrid(ORIGIN, 5, 1, 100);
    const next = (ticks: number) => Array.from({ length: ticks }, () => tracedIn(crowd, ground));
    expect(next(5)).toEqual([
      [0, 1],
      [2, 3],
      [4, 0],
      [1, 2],
      [3, 4],
    ]);
    crowd.setAgentsActive([0, 1], false);
    expect(next(3)).toEqual([
      [2, 3],
      [4, 2],
      [3, 4],
    ]);
    crowd.setAgentsActive([2, 3], false);
    expect(next(1)).toEqual([[4]]);
    crowd.setAgentsActive([4], false);
    expect(next(1)).toEqual([[]]);
  });

  it('starves nobody while agents come and go', () => {
    const ground = profile(() => 0);
    const crowd = snapped({ maxGroundTracesPerTick: 3 }, ground);
    crowd.spawnAgentGrid(ORIGIN, 30, 1, 100);
    const waited = new Map<number, number>();
    for (let tick = 0; tick < 300; tick++) {
      crowd.removeAgent((tick * tick) % 20);
      crowd.spawnAgent({ x: 100 * (30 + tick), y: 0 });
      const traced = tracedIn(crowd, ground);
      expect(traced).toHaveLength(3);
      for (const id of list(crowd.getAgentsIds())) waited.set(id, traced.includes(id) ? 0 : (waited.get(id) ?? 0) + 1);
      expect(Math.max(...waited.values())).toBeLessThanOrEqual(20);
    }
  });

  it('widens the limits by the distance walked, so that a slope is not lost', () => {
    const ground = profile((x) => x);
    const crowd = snapped({ maxGroundTracesPerTick: 1, speed: 300, acceleration: 0, groundTraceUpLimit: 10 }, ground);
    crowd.spawnAgentGrid(ORIGIN, 1, 30, 100);
    crowd.setAgentTarget(0, { x: 1500, y: 0 });
    run(crowd, 7);
    expect(at(crowd).z).toBeCloseTo(1500, 0);
    const reachOf = (y: number) =>
      ground.traces.filter((trace) => trace.y === y).map(({ top, bottom }) => top - bottom)[2];
    expect(reachOf(100)).toBe(510);
    expect(Math.abs(reachOf(0) - (510 + 2 * 150))).toBeLessThan(11);
  });

  it('lifts nobody who had to wait onto a deck that they walk under', () => {
    const floor = profile(() => 0);
    const crowd = snapped(
      { maxGroundTracesPerTick: 2, speed: 350 },
      floor,
      profile((x) => (x > 400 ? 220 : undefined)),
    );
    crowd.spawnAgentGrid(ORIGIN, 1, 80, 40);
    for (const index of everyone(crowd)) crowd.setAgentTarget(index, { x: 1500, y: 40 * index });
    settle(crowd, 8, () => expect(floor.traces.splice(0)).toHaveLength(2));
    expect(new Set(heights(crowd))).toEqual(new Set([0]));
  });

  it('counts an agent once, and gives it its own height, where some of a batch are traced again', () => {
    const crowd = snapped(
      { maxGroundTracesPerTick: 4, speed: 300, groundTraceUpLimit: 10 },
      profile((x) => Math.max(x, 0)),
    );
    crowd.spawnAgentGrid(ORIGIN, 1, 60, 100);
    const goalOf = (index: number) => (index % 3 ? 600 + 10 * index : -600);
    for (const index of everyone(crowd)) crowd.setAgentTarget(index, { x: goalOf(index), y: 100 * index });
    run(crowd, 7, () => expect(crowd.getStats().groundTraces).toBe(4));
    expectClose(
      heights(crowd),
      everyone(crowd).map((index) => Math.max(goalOf(index), 0)),
      0.5,
    );
  });
});
