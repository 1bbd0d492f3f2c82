import { createWorld } from 'bitecs';
import { expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { DT } from '../motion/watch.js';
import { tiles } from './support.js';

it('has a function by entity for each call', () => {
  const crowd = api.createCrowd(createWorld());
  const [walker, hovercraft] = [0, 200].map((y) => api.spawnAgent(crowd, { x: 0, y }));
  const profile = api.defineProfile(crowd, { name: 'hovercraft' });
  api.setAgentsProfile(crowd, [hovercraft], profile);
  expect([...api.getAgentProfiles(crowd, [hovercraft, walker])]).toEqual([profile, -1]);
  api.addObstacle(crowd, tiles(5, -30, 6, 30), { openTo: { profiles: [profile] } });
  api.addArea(crowd, tiles(5, -30, 6, 30), { speed: 2 });
  api.addAreaGrid(crowd, { cols: 1, rows: 1, values: [1] }, { 1: { speed: 1.5 } });
  api.addLink(crowd, { from: { x: 150, y: 0 }, to: { x: 330, y: 0 }, manual: true, tag: 4 });
  expect([api.getAreaRemovers(crowd).length, api.getLinkRemovers(crowd).length]).toEqual([2, 1]);

  const log: [string, number[]][] = [];
  for (const name of ['agentsLinkStarted', 'agentsLinkEnded', 'agentsReachedGoal'] as const)
    api.onCrowdEvent(crowd, name, (entities) => log.push([name, [...entities]]));
  const run = (seconds: number) => {
    for (let tick = 0; tick < seconds / DT; tick++) api.crowdSystem(crowd, DT);
  };
  api.setAgentsTarget(crowd, [walker], { x: 400, y: 0 });
  api.setAgentsTarget(crowd, [hovercraft], { x: 400, y: 200 });
  run(5);
  expect([...api.getAgentLinks(crowd, [hovercraft, walker])]).toEqual([-1, 4]);
  // The game moves it by writing its Position.
  crowd.components.Position.x[walker] = 240;
  run(0.1);
  expect([...api.getAgentLinks(crowd, [walker]), crowd.components.Position.x[walker]]).toEqual([4, 240]);
  crowd.components.Position.x[walker] = 330;
  api.finishLink(crowd, [walker]);
  run(2);
  expect(log).toEqual([
    ['agentsLinkStarted', [walker]],
    ['agentsReachedGoal', [hovercraft]],
    ['agentsLinkEnded', [walker]],
    ['agentsReachedGoal', [walker]],
  ]);
});
