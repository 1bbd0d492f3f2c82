import { describe, expect, it, vi } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { DT, distance, range, Watch } from '../motion/watch.js';

const GOAL = { x: 900, y: 100 };

/** How many different places these agents make for. */
function countTargets(crowd: CrowdActor, indices?: number[]) {
  const targets = crowd.getAgentTargets(indices);
  return new Set(range(targets.length / 3).map((k) => `${targets[3 * k]} ${targets[3 * k + 1]}`)).size;
}

function squad(spreadPlanning = true) {
  const watch = new Watch({ spreadPlanning }).wall(12, -3, 12, 6);
  watch.crowd.spawnAgentGrid({ x: 0, y: 0 }, 6, 6, 40);
  return watch;
}

describe('spreadPlanning', () => {
  it.each([
    [false, 36],
    [true, 1],
  ])('at %s, an order gives %i targets at once, and ends in a formation', (isSpread, targets) => {
    const watch = squad(isSpread);
    const start = watch.places();
    watch.crowd.setAgentsTarget(range(36), GOAL);
    expect(countTargets(watch.crowd)).toBe(targets);
    watch.tick(DT);
    expect(countTargets(watch.crowd)).toBe(targets);
    expect(watch.places().every((place, k) => distance(place, start[k]) > 0)).toBe(true);
    watch.run(0.1);
    expect(countTargets(watch.crowd)).toBe(36);
    watch.expectArrival(25);
    expect(watch.closestPair()).toBeGreaterThan(29);
  });

  it('plans a few formations in each step, oldest first', () => {
    const { crowd } = new Watch({ spreadPlanning: true });
    crowd.spawnAgentGrid({ x: 0, y: 0 }, 50, 20, 40);
    const squads = range(20).map((k) => range(50, 50 * k));
    squads.forEach((members, k) => crowd.setAgentsTarget(members, { x: 500 * k, y: 5000 }));
    const planned = range(10).map(() => {
      crowd.simTick(DT);
      return squads.findLastIndex((members) => countTargets(crowd, members) === 50) + 1;
    });
    expect(planned).toEqual([0, 0, 0, 4, 8, 12, 16, 20, 20, 20]);
  });

  describe.each([{ isMixed: false }, { isMixed: true }])('with a large formation, mixed: $isMixed', ({ isMixed }) => {
    const play = (target: CrowdActor, count: number) => (range(count).forEach(() => target.simTick(DT)), target.hash());
    function army(spreadPlanning = true) {
      const { crowd } = new Watch({ spreadPlanning }).wall(100, -8, 100, 12).wall(90, 5, 104, 5);
      crowd.spawnAgentGrid({ x: 0, y: 0 }, 50, 40, 50);
      if (isMixed) crowd.setAgentsRadius(range(300), 20);
      crowd.setAgentsTarget(range(2000), { x: 4200, y: 0 });
      return crowd;
    }

    it('gives the slots that planning at once does, and tests the ground a little in each step', () => {
      const crowd = army();
      const tests = vi.spyOn(crowd.crowd.walls.solid, 'anyIn');
      const counts = [];
      while (countTargets(crowd) === 1 && counts.length < 60) {
        tests.mockClear();
        crowd.simTick(DT);
        counts.push(tests.mock.calls.length);
      }
      expect(counts.length).toBeLessThan(15);
      expect(counts.filter((count) => count > 0).length).toBeGreaterThan(4);
      // The ground for the larger of two sizes is searched in one piece.
      if (!isMixed) expect(Math.max(...counts)).toBeLessThan(counts.reduce((sum, count) => sum + count) / 3);
      const expected = army(false).getAgentTargets();
      const same = crowd.getAgentTargets().filter((value, k) => value === expected[k]);
      // Some have traded slots in that very step.
      expect(same.length).toBeGreaterThan(0.9 * expected.length);
    });

    it.each([
      ['nothing', () => {}],
      ['a wall on its ground', (crowd) => crowd.addWallTile(106, 1)],
      ['a holder on its ground', (crowd) => crowd.setAgentsHold([crowd.spawnAgent({ x: 4250, y: 30 })], true)],
      ['a death', (crowd) => crowd.removeAgent(7)],
      ['a new radius', (crowd) => crowd.setAgentsRadius([900], 25)],
      ['a new spacing', (crowd) => (crowd.config.slotSpacing = 1.3)],
    ])('goes on bit for bit from a save, with %s while it is planned', (_, change) => {
      const crowd = army();
      play(crowd, 8);
      change(crowd);
      play(crowd, 1);
      expect(play(CrowdActor.restore(crowd.save()), 8)).toBe(play(crowd, 8));
      expect(countTargets(crowd)).toBeGreaterThan(1990);
    });
  });

  it('spends less on routes in a step', () => {
    const [atOnce, spread] = [false, true].map((spreadPlanning) => {
      const random = seededRandom(4);
      const crowd = new CrowdActor({ spreadPlanning });
      crowd.addWallGrid({
        cols: 256,
        rows: 256,
        blocked: new Uint8Array(65536).map(() => Number(random.next() < 0.2)),
      });
      crowd.spawnAgentGrid({ x: 300, y: 300 }, 10, 10, 1000);
      crowd.setAgentsTarget(range(100), { x: 5000, y: 5000 });
      const works = range(30).map(() => (crowd.simTick(DT), crowd.getStats().routeWork));
      return Math.max(...works.map((work, k) => work - (works[k - 1] ?? 0)));
    });
    expect(spread).toBeLessThan(atOnce / 2);
  });

  it('lets nobody arrive before it has a slot', () => {
    const watch = squad();
    watch.crowd.setAgentsTarget(range(36), watch.place(14));
    watch.run(2 * DT);
    expect(watch.events('agentsReachedGoal')).toHaveLength(0);
    watch.expectArrival(10);
  });

  it.each([{ queue: true }, { interrupt: true }])(
    'keeps the formation of an order that is followed by %o',
    (options) => {
      const watch = squad();
      watch.crowd.setAgentsTarget(range(36), GOAL);
      watch.crowd.setAgentsTarget(range(36), { x: 0, y: 500 }, options);
      watch.settle(60);
      expect(watch.events('agentsReachedGoal')).toHaveLength(72);
      expect(countTargets(watch.crowd)).toBe(36);
      expect(watch.closestPair()).toBeGreaterThan(29);
    },
  );

  it('still plans what it has put off when it is switched off', () => {
    const watch = squad();
    watch.crowd.setAgentsTarget(range(36), GOAL);
    watch.crowd.config.spreadPlanning = false;
    watch.run(0.1);
    expect(countTargets(watch.crowd)).toBe(36);
  });

  it.each([0, 1, 3, 5])('goes on bit for bit from a save or a snapshot %i steps after the order', (steps) => {
    const { crowd } = squad();
    const play = (target: CrowdActor, count: number) => (range(count).forEach(() => target.simTick(DT)), target.hash());
    crowd.setAgentsTarget(range(36), GOAL);
    play(crowd, steps);
    const [bytes, snapshot] = [crowd.save(), crowd.snapshot()];
    const end = play(crowd, 30);
    expect(play(CrowdActor.restore(bytes), 30)).toBe(end);
    crowd.rewind(snapshot);
    expect(play(crowd, 30)).toBe(end);
  });
});
