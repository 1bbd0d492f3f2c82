// Pairing members with slots borrows the arrays in which a step keeps its neighbours.
import { expect, test } from 'vitest';
import { cross, DT, loadScene } from '../../scenes/index.js';
import * as lib from '../../src/index.js';

const STEP = ['flowFieldSystem', 'steeringSystem', 'avoidanceSystem', 'movementSystem', 'settleSystem'] as const;
const CROSSING = 200;

/** Two blocks cross, while a squad that stays out of the step gets an order after one of the systems. */
function crossingWithOrders(after?: string) {
  const actor = new lib.CrowdActor();
  loadScene(actor, cross(CROSSING));
  actor.spawnAgentGrid({ x: 0, y: 5000 }, 15, 20, 40);
  const squad = Array.from({ length: 300 }, (_, k) => CROSSING + k);
  actor.setAgentsActive(squad, false);
  for (let tick = 0; tick < 300; tick++) {
    lib.beginTick(actor.crowd, DT);
    for (const name of STEP) {
      lib[name](actor.crowd, DT);
      if (name === after) actor.setAgentsTarget(squad, { x: tick, y: 9000 });
    }
  }
  const places = actor.getAgentPositions().slice(0, 3 * CROSSING);
  actor.dispose();
  return places;
}

test.each(STEP)('an order given after %s does not disturb other agents', (name) => {
  expect(crossingWithOrders(name)).toEqual(crossingWithOrders());
});
