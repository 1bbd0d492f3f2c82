import { expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';
import { addRoom, DT, everyone } from '../actor/support.js';

/** Four agents by the origin, with the first indices, and 3,000 more far off. All are under one order. */
function marchingCrowd() {
  const crowd = new CrowdActor();
  crowd.addWallTile(-50, -50);
  crowd.spawnAgents([0, 0, 0, 40, 0, 0, 0, 40, 0, 40, 40, 0]);
  crowd.spawnAgentGrid({ x: 0, y: 4000 }, 60, 50, 40);
  crowd.setAgentsTarget(everyone(crowd), { x: 9000, y: 3000 });
  for (let tick = 0; tick < 20; tick++) crowd.simTick(DT);
  return crowd;
}

it('finds the few who are cut off in a large crowd over several steps, though agents are removed meanwhile', () => {
  const crowd = marchingCrowd();
  const reports: [tick: number, ids: number[]][] = [];
  let tick = 0;
  crowd.on('agentsGoalMoved', (ids) => reports.push([tick, [...ids].sort()]));
  addRoom(crowd, -5, -5, 6, 6);
  while (++tick <= 30) {
    crowd.removeAgents([10, 20, 30]);
    crowd.simTick(DT);
  }
  expect(reports).toEqual([[5, [0, 1, 2, 3]]]);
});

it('goes on from a save that is made in the middle of that search', () => {
  const crowd = marchingCrowd();
  addRoom(crowd, -5, -5, 6, 6);
  crowd.simTick(DT);
  const copy = new CrowdActor();
  copy.load(crowd.save());
  for (let tick = 0; tick < 10; tick++) for (const each of [crowd, copy]) each.simTick(DT);
  expect(copy.getAgentNavGoals([0])[0]).toBeLessThan(300);
  expect(copy.hash()).toBe(crowd.hash());
});
