import { describe, expect, it } from 'vitest';
import { cellCentre, seededRandom } from '../../scenes/index.js';
import { CrowdActor, HordeMovement } from '../../src/index.js';
import { DT, range } from '../motion/watch.js';
import { tiles } from '../terrain/support.js';

function randomLevel(side: number, share: number) {
  const random = seededRandom(7);
  const blocked = new Uint8Array(side * side).map(() => Number(random.next() < share));
  const crowd = new CrowdActor();
  crowd.addWallGrid({ cols: side, rows: side, blocked }, { border: true });
  const open = range(side * side).flatMap((k) => (blocked[k] ? [] : [{ x: k % side, y: Math.floor(k / side) }]));
  const pick = () => random.pick(open);
  const scatter = (count: number) =>
    crowd.spawnAgents(range(count).flatMap(() => (({ x, y }) => [40 * x + 20, 40 * y + 20, 0])(pick())));
  return { crowd, pick, scatter };
}

describe('on a level of random walls', () => {
  it.each([false, true])(
    'withObstacle answers as the obstacle itself does, and leaves no trace (exact: %s)',
    (exact) => {
      const [asked, built] = [0, 1].map(() => randomLevel(24, 0.3));
      for (const { crowd, pick } of [asked, built]) {
        if (exact) crowd.addObstacle({ x: -200, y: -200, radius: 30 }, { exact });
        const { x, y } = pick();
        crowd.spawnAgentGrid(cellCentre(x, y), 2, 2, 5);
        crowd.setAgentsTarget(range(4), cellCentre(12, 12));
      }
      const untouched = CrowdActor.restore(asked.crowd.save());
      let barred = 0;
      for (let round = 0; round < 60; round++) {
        const [from, to, at] = range(3).map(asked.pick);
        const ends = [cellCentre(from.x, from.y), cellCentre(to.x, to.y)] as const;
        const withObstacle = tiles(at.x, at.y - 4, at.x, at.y + 4);
        const remove = built.crowd.addObstacle(withObstacle);
        const isOpen = built.crowd.isReachable(...ends);
        remove();
        expect(asked.crowd.isReachable(...ends, { withObstacle })).toBe(isOpen);
        if (asked.crowd.isReachable(...ends) && !isOpen) barred++;
        for (const crowd of [asked.crowd, untouched]) range(4).forEach(() => crowd.simTick(DT));
      }
      expect(barred).toBeGreaterThan(3);
      expect(asked.crowd.hash()).toBe(untouched.hash());
    },
  );

  it('gives a route its paths over several steps, and goes on bit for bit from a save among them', () => {
    const { crowd, scatter } = randomLevel(256, 0.3);
    scatter(400);
    crowd.setAgentsTarget(range(400), cellCentre(128, 128));
    for (let tick = 0; tick < 60 && !crowd.crowd.navigation.planner.job?.kept; tick++) crowd.simTick(DT);
    expect(crowd.crowd.navigation.planner.job?.kept).toBeGreaterThan(0);
    const restored = CrowdActor.restore(crowd.save());
    for (const each of [crowd, restored]) range(30).forEach(() => each.simTick(DT));
    expect(restored.hash()).toBe(crowd.hash());
  });

  it('keeps a step within the budget of a long search, even the step in which that ends', () => {
    const { crowd, scatter } = randomLevel(420, 0.3);
    scatter(300);
    crowd.setAgentsTarget(range(300), cellCentre(210, 210));
    const totals = range(20).map(() => (crowd.simTick(DT), crowd.getStats().routeWork));
    const works = totals.map((total, k) => total - (totals[k - 1] ?? 0));
    expect(works.at(-1)).toBeLessThan(8000);
    expect(Math.max(...works)).toBeGreaterThanOrEqual(16_000);
    expect(Math.max(...works)).toBeLessThan(16_200);
  });
});

it('cuts no rooms for a horde that is near its player on a vast level with a link', () => {
  const crowd = new CrowdActor();
  for (const at of [5, 4000]) crowd.addObstacle(tiles(at, at - 10, at, at + 5));
  crowd.addLink({ from: { x: 100, y: 900 }, to: { x: 400, y: 900 } });
  crowd.spawnAgents([0, 100, 0], crowd.defineKind({ movement: new HordeMovement() }));
  crowd.setPlayers([{ position: { x: 500, y: 100 } }]);
  range(600).forEach(() => crowd.simTick(DT));
  expect(crowd.getAgentPositions()[0]).toBeGreaterThan(400);
  expect([...crowd.crowd.navigation.routes.maps.values()].map((map) => map.isDirty)).toEqual([true]);
});
