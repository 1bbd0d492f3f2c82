import { expect, it } from 'vitest';
import type { DemoPage } from './demoPage.js';

declare const demo: any;

interface Hands {
  select(from: [number, number], to: [number, number]): Promise<void>;
  send(goal: [number, number]): Promise<void>;
}

/** In the page: brings the westernmost agent near, and finds a free place for it to go. */
function findScout() {
  const { crowd, run } = demo.playing;
  // Some scenes spawn as they go.
  while (crowd.getAgentCount() === 0) run.update(0.1);
  const positions: Float32Array = crowd.getAgentPositions();
  let west = 0;
  for (let at = 0; at < positions.length; at += 3) if (positions[at] < positions[west]) west = at;
  const [x, y] = positions.subarray(west);
  demo.stage.pin({ x, y }, { x: innerWidth / 2, y: innerHeight / 2 }, 0.5);
  const goal = [4, 2, 6, 3, 5, 0, 1, 7]
    .map((eighths) => (eighths * Math.PI) / 4)
    .map((angle) => ({ x: x + 120 * Math.cos(angle), y: y + 120 * Math.sin(angle) }))
    .find((place) => crowd.isReachable({ x, y }, place))!;
  return { x, y, goal };
}

/** In the page: ticks until all of the selection has arrived, and gives each one's distance from the goal then. */
function runUntilArrival(goal: { x: number; y: number }) {
  const { crowd, commander } = demo.playing;
  const travelling = new Set(commander.selected);
  const distances: number[] = [];
  crowd.on('agentsReachedGoal', (indices: Int32Array) => {
    for (const index of indices.filter((arrived) => travelling.delete(arrived))) {
      const [x, y] = crowd.getAgentPositions([index]);
      distances.push(Math.hypot(x - goal.x, y - goal.y));
    }
  });
  for (let tick = 0; tick < 60 * 30 && travelling.size > 0; tick++) crowd.simTick(1 / 30);
  return distances;
}

/** Adds the test that in each scene of the picker, agents can be selected and sent, and arrive. */
export function playEveryScene(demoPage: DemoPage, hands: Hands) {
  it('selects agents in every scene, sends them, and sees them arrive', async () => {
    const { page, errors } = demoPage;
    const ids = await page.$$eval('#scene optgroup option', (options) => options.map((option: any) => option.value));
    expect(ids.length).toBeGreaterThan(15);
    for (const id of ids) {
      await demoPage.openPaused(id);
      const { x, y, goal } = await page.evaluate(findScout);
      await hands.select([x - 25, y - 25], [x + 25, y + 25]);
      const selected = await demoPage.selected();
      expect(selected.length, id).toBeGreaterThan(0);
      await hands.send([goal.x, goal.y]);
      const distances = await page.evaluate(runUntilArrival, goal);
      expect(distances.length, id).toBe(selected.length);
      expect(Math.max(...distances), id).toBeLessThan(80);
      expect(errors, id).toEqual([]);
    }
  }, 600_000);
}
