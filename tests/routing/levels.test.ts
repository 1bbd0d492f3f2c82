import { describe, expect, it } from 'vitest';
import { centreOfCell, readLevel } from '../../bench/levels.js';
import {
  againstDijkstra,
  crowdOn,
  dijkstraSeconds,
  mean,
  MODES,
  readUnevenLevel,
  sampleRows,
  UNEVEN_LEVELS,
  walkRow,
} from '../../bench/sections/routingScenes.js';
import { DT, openCellsNear, seededRandom, SPEED, TILE } from '../../scenes/index.js';
import type { CrowdActor } from '../../src/index.js';
import { range } from '../motion/watch.js';
import { describeWithData } from '../support/data.js';

describeWithData('over swamps and roads', () => {
  it('the reference gives the listed optimum on plain ground', () => {
    const level = { ...readLevel('Berlin_0_256'), values: new Uint8Array(256 * 256) };
    for (const row of sampleRows(level, 3))
      expect((dijkstraSeconds(level, row) * SPEED) / TILE).toBeCloseTo(row.optimalLength, 3);
  });

  it('a lone agent does not dither between a road and a short cut that cost about the same', () => {
    const crowd = crowdOn(readUnevenLevel('Predators'), { navigationMode: 'aStar' });
    // It depends on the steps in which the agent has its turns to aim.
    for (let tick = 0; tick < 3; tick++) crowd.simTick(DT);
    const row = readLevel('Predators').rows.find(({ start }) => start.x === 87 && start.y === 107)!;
    expect(walkRow(crowd, row, 220).seconds).toBeLessThan(220);
  });

  describe.each(UNEVEN_LEVELS)('on %s', (name) => {
    let made: ReturnType<typeof againstDijkstra> | undefined;
    const compared = () => {
      if (made) return made;
      const level = readUnevenLevel(name);
      return (made = againstDijkstra(level, sampleRows(level, 8, 40, 200)));
    };

    it.each(MODES)("lone agents take at most 1.05 times Dijkstra's time, in %s mode", (mode) => {
      expect(compared().walks(mode)).toBeLessThanOrEqual(1.05);
    });

    it("findPath costs at most 1.02 times Dijkstra's", () => {
      expect(compared().paths()).toBeLessThanOrEqual(1.02);
    });
  });
});

describeWithData('without areas', () => {
  it.each(['den312d', 'Berlin_0_256', 'Predators'])('walks and paths on %s are within the listed optimum', (name) => {
    const level = readLevel(name);
    const rows = sampleRows(level, 6, 20, 200);
    const ratio = (lengthOf: (row: (typeof rows)[number]) => number) =>
      mean(rows.map((row) => lengthOf(row) / TILE / row.optimalLength));
    for (const navigationMode of MODES) {
      const crowd = crowdOn(level, { navigationMode });
      expect(ratio((row) => walkRow(crowd, row, 200).length)).toBeLessThanOrEqual(1);
      expect(
        ratio(({ start, goal }) => crowd.findPath(centreOfCell(start), centreOfCell(goal)).length),
      ).toBeLessThanOrEqual(1.02);
      crowd.dispose();
    }
  });
});

describeWithData('agents scattered over a city and sent to one point', () => {
  /** Over the `cells` open cells that are nearest to the goal on foot. */
  function scatter(count: number, cells = Infinity, config = {}) {
    const level = readLevel('Berlin_0_256');
    const goal = sampleRows(level, 1)[0].goal;
    const places = openCellsNear(level.grid, goal, cells);
    const random = seededRandom(count);
    const crowd = crowdOn(level, config);
    const pick = () => places.splice(random.integer(0, places.length - 1), 1).flatMap(({ x, y }) => [x, y, 0]);
    crowd.spawnAgents(range(count).flatMap(pick));
    crowd.setAgentsTarget(range(count), centreOfCell(goal));
    return crowd;
  }

  /** Ticks until the cache has stopped growing. */
  function build(crowd: CrowdActor) {
    let peak = 0;
    for (let tick = 0, grewAt = 0; tick < grewAt + 10; tick++) {
      crowd.simTick(DT);
      if (crowd.getFlowFieldBytes() > peak) [peak, grewAt] = [crowd.getFlowFieldBytes(), tick];
    }
    return { work: crowd.getStats().routeWork, fields: crowd.getFlowFieldCount(), bytes: peak };
  }

  it('share one field, which costs little more for 10,000 than for 1,000', () => {
    const [few, many] = [1000, 10000].map((count) => build(scatter(count)));
    expect([few.fields, many.fields]).toEqual([1, 1]);
    expect(few.work).toBeGreaterThan(0);
    expect(many.work / few.work).toBeLessThanOrEqual(1.5);
  });

  it('need a cache that grows with the region that they span', () => {
    const [near, middling, far] = [300, 5000, Infinity].map((cells) => build(scatter(200, cells)).bytes);
    expect(near).toBeLessThan(100_000);
    expect(middling).toBeGreaterThan(2 * near);
    expect(far).toBeGreaterThan(3 * middling);
  });

  it('keep within maxFlowFieldBytes with many goals, and none stands waiting', () => {
    const [free, bounded] = [64 << 20, 1 << 20].map((maxFlowFieldBytes) => {
      const crowd = scatter(200, Infinity, { maxFlowFieldBytes });
      sampleRows(readLevel('Berlin_0_256'), 5, 100).forEach(({ goal }, k) =>
        crowd.setAgentsTarget(range(40, 40 * k), centreOfCell(goal)),
      );
      return crowd;
    });
    const [before, starts] = [bounded.getAgentDistances(), bounded.getAgentPositions()];
    for (let tick = 0; tick < 360; tick++) {
      if (free.getFlowFieldBytes() <= 2 << 20) free.simTick(DT);
      bounded.simTick(DT);
      expect(bounded.getFlowFieldBytes()).toBeLessThanOrEqual(1 << 20);
    }
    expect(free.getFlowFieldBytes()).toBeGreaterThan(1 << 20);
    const gains = bounded.getAgentDistances().map((left, k) => (left > 0 ? before[k] - left : 600));
    expect(mean([...gains])).toBeGreaterThan(500);
    const ends = bounded.getAgentPositions();
    const moved = (k: number) => Math.hypot(ends[3 * k] - starts[3 * k], ends[3 * k + 1] - starts[3 * k + 1]);
    expect(range(200).filter((k) => before[k] > 600 && moved(k) < 150)).toEqual([]);
  });
});
