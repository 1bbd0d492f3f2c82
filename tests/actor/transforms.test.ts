import { expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';

it.each([
  ['z', 'x'],
  ['z', '-y'],
  ['y', '-x'],
  ['y', 'z'],
] as const)('gives all agents the matrices that a mask gives, with %s up and %s forward', (upAxis, forwardAxis) => {
  const crowd = new CrowdActor({ transformScale: 2 }, { upAxis, forwardAxis });
  const indices = crowd.getAgentsIndices(crowd.spawnAgentGrid({ x: 0, y: 7, z: 7 }, 7, 3, 90));
  indices.forEach((index) => crowd.setAgentTarget(index, { x: 500 - 70 * index, y: 300, z: 300 }));
  for (let tick = 0; tick < 30; tick++) crowd.simTick(1 / 60);
  expect(crowd.getAgentTransforms()).toEqual(crowd.getAgentTransforms(indices));
  crowd.components.Position.x[crowd.getAgentEntity(5)] = NaN;
  expect(crowd.getAgentTransforms()).toEqual(crowd.getAgentTransforms(indices));
});
