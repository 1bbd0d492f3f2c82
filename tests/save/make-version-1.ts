// Made version-1.crowd: `npx tsx tests/save/make-version-1.ts`. Once released, that file is never made again.
import { writeFileSync } from 'node:fs';
import { addComponent, addEntity } from 'bitecs';
import { CrowdActor } from '../../src/index.js';
import { SAVE_VERSION } from '../../src/save/container.js';

if (SAVE_VERSION !== 1) throw new Error('This release no longer writes version 1');

const crowd = new CrowdActor({ speed: 120, fixedStep: 0.02, snapToGround: true, showSlots: true }, { seed: 5 });
const { Agent, Position } = crowd.components;
crowd.addGround({ trace: (x, y, top, bottom, hit) => Boolean(Object.assign(hit, { z: 7, nx: 0.6, ny: 0, nz: 0.8 })) });
for (let y = -3; y <= 3; y++) crowd.addWallTile(10, y);
crowd.addObstacle({ minX: -400, minY: -400, maxX: -320, maxY: -320 });
crowd.setNavMesh({ positions: [2000, 0, 0, 2400, 0, 0, 2000, 400, 0], indices: [0, 1, 2] });
crowd.setTeamRule(1, 2, 'ignore');

const [flag, hero] = [-600, -200].map((x) => {
  const entity = addEntity(crowd.world);
  addComponent(crowd.world, entity, Position);
  [Position.x[entity], Position.y[entity]] = [x, 600];
  return entity;
});
crowd.spawnAgentGrid({ x: 0, y: 0 }, 4, 4, 70);
addComponent(crowd.world, hero, Agent);
crowd.setAgentsTarget([0, 1, 2, 3], { x: 800, y: 0 }, { shape: 'box', matchSpeed: true });
crowd.setAgentsTarget([0, 1], { x: 800, y: 600 }, { queue: true, facing: Math.PI / 2 });
crowd.setAgentsFollow([12, 13], { entity: flag, distance: 80 });
crowd.setAgentsTarget([11], { x: 900, y: 900 });
crowd.setAgentsHold([4], true);
crowd.setAgentsActive([5], false);
crowd.setAgentsRadius([6], 25);
crowd.setAgentsSpeed([3], 90);
crowd.setAgentsTeam([8], 1);
crowd.setAgentsTeam([16], 2);
for (let step = 0; step < 50; step++) crowd.step();
crowd.stopAgents([11]);
crowd.removeAgent(15);

writeFileSync(new URL('version-1.crowd', import.meta.url), crowd.save());
