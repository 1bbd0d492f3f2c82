// The game's writes reach class-moved agents in the same way at any size of crowd.
import { describe, expect, test } from 'vitest';
import * as lib from '../../src/index.js';
import { AT_ORIGIN, block, crowdOf, DT, heading, placeOf, run, Scripted } from '../mass/support.js';

/** 40,000 agents that walk along x, nearly all far from the player. The first rows are near it. */
function multitude() {
  const crowd = crowdOf({ movement: heading(60, 0), speed: 100 }, block(100, 100, 200, 200, 50));
  crowd.setPlayers(AT_ORIGIN);
  run(crowd, 3 * DT);
  return crowd;
}

function tickByHand(crowd: lib.Crowd) {
  const { count, length } = lib.beginTick(crowd, DT);
  lib.removalSystem(crowd);
  for (let substep = 0; substep < count; substep++) {
    lib.massSystem(crowd, length);
    lib.flowFieldSystem(crowd, length);
    lib.steeringSystem(crowd, length);
    lib.avoidanceSystem(crowd, length);
    lib.movementSystem(crowd, length);
    lib.settleSystem(crowd, length);
  }
  lib.groundSystem(crowd);
  lib.eventSystem(crowd);
}

describe('in a crowd of 40,000', () => {
  test("the next tick takes in writes to far agents' Position, Velocity and Speed", () => {
    const crowd = multitude();
    const { Position, Velocity, Speed } = crowd.components;
    // Far agents take turns by index, so these cannot all be due in one step.
    const firsts = [5000, 15_000, 25_000, 33_000, 39_990];
    const entityOf = (index: number) => crowd.getAgentEntity(index);
    const frozenAt = firsts.map((first) => placeOf(crowd, first + 3));
    for (const first of firsts) {
      Position.x[entityOf(first)] = -first;
      Position.z[entityOf(first + 1)] = 77;
      Velocity.y[entityOf(first + 2)] = 900;
      Speed.value[entityOf(first + 3)] = 0;
      Speed.value[entityOf(first + 4)] = 20;
    }
    crowd.simTick(DT);
    firsts.forEach((first, k) => {
      expect(Math.abs(placeOf(crowd, first)[0] + first), `place of ${first}`).toBeLessThan(2);
      expect(placeOf(crowd, first + 1)[2], `height of ${first + 1}`).toBe(77);
      expect(Velocity.y[entityOf(first + 2)], `knock of ${first + 2}`).toBeGreaterThan(500);
      expect(placeOf(crowd, first + 3), `frozen ${first + 3}`).toEqual(frozenAt[k]);
      expect(crowd.getAgentSpeeds([first + 4])[0], `top speed of ${first + 4}`).toBe(20);
    });
  });

  test('a far agent keeps to a lower Speed from the next tick on', () => {
    const crowd = multitude();
    const { Velocity, Speed } = crowd.components;
    const entities = [5000, 15_000, 25_000, 39_990].map((index) => crowd.getAgentEntity(index));
    for (const entity of entities) Speed.value[entity] = 20;
    crowd.simTick(DT);
    expect(entities.map((entity) => Math.round(Velocity.x[entity]))).toEqual([20, 20, 20, 20]);
  });

  test('a Position written in the step in which a far agent becomes near is kept', () => {
    const crowd = multitude();
    const { Position } = crowd.components;
    const [x, y] = placeOf(crowd, 39_999);
    crowd.setPlayers([{ position: { x: x + 300, y: y + 300 } }]);
    for (let tick = 0; tick < 16; tick++) {
      Position.y[crowd.getAgentEntity(39_999)] = y + 100 + 5 * tick;
      crowd.simTick(DT);
      expect(placeOf(crowd, 39_999)[1], `tick ${tick}`).toBeCloseTo(y + 100 + 5 * tick, 0);
    }
  });

  test('the systems run one by one give the same hash as crowdSystem', () => {
    const [byHand, whole] = [tickByHand, (crowd: lib.Crowd) => lib.crowdSystem(crowd, DT)].map((tick) => {
      const crowd = multitude();
      // Two squads that cross at once, so that there are slots to negotiate.
      const squad = (x: number) => ({ ids: crowd.spawnAgentGrid({ x, y: -600 }, 6, 6, 32) });
      crowd.setAgentsTarget(squad(-200), { x: 100, y: -520 });
      crowd.setAgentsTarget(squad(0), { x: -100, y: -520 });
      for (let step = 0; step < 30; step++) {
        crowd.components.Position.x[crowd.getAgentEntity(800 * step)] -= 7;
        crowd.components.Velocity.y[crowd.getAgentEntity(800 * step + 1)] = 200;
        tick(crowd.crowd);
      }
      return crowd.hash();
    });
    expect(byHand).toBe(whole);
  });
});

describe.each([
  ["the crowd's own Position", () => undefined],
  ["a game's Position", () => ({ x: new Float32Array(100), y: new Float32Array(100) })],
])('with %s', (_, layout) => {
  test.each([
    ['near', 200],
    ['far', 20_000],
  ])('a Position written inside `move` teleports a %s agent', (_, x) => {
    const crowd: lib.CrowdActor<any> = new lib.CrowdActor({}, { Position: layout() });
    let isWanted = false;
    const movement = new Scripted((m) => {
      m.predictedMovement.x = 60;
      if (!isWanted) return;
      crowd.components.Position.y[m.entity] = -300;
      isWanted = false;
    });
    crowdOf({ movement }, [[x, 0]], crowd).setPlayers(AT_ORIGIN);
    run(crowd, 0.5);
    isWanted = true;
    for (let tick = 0; tick < 60 && isWanted; tick++) crowd.simTick(DT);
    expect(placeOf(crowd)[1]).toBe(-300);
    const [before] = placeOf(crowd);
    run(crowd, 1);
    expect(placeOf(crowd)[1]).toBe(-300);
    expect(placeOf(crowd)[0] - before).toBeGreaterThan(50);
  });
});
