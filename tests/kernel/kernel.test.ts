import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { stateOf } from '../../src/crowd/upkeep.js';
import { avoidanceSystem, CrowdActor, flowFieldSystem, movementSystem, steeringSystem } from '../../src/index.js';
import { type Body, move, sidestep } from './reference.js';

const DT = 1 / 60;

/** A crowd in which each body already walks as it says. */
function crowdOf(bodies: Body[]) {
  const actor = new CrowdActor({ acceleration: 0, deceleration: 0, turnRate: 0 });
  actor.spawnAgents(bodies.flatMap(({ x, y }) => [x, y, 0]));
  bodies.forEach(({ x, y, radius, driveX, driveY, isHolding }, index) => {
    actor.setAgentsRadius([index], radius);
    if (!isHolding) actor.setAgentTarget(index, { x: x + 500 * driveX, y: y + 500 * driveY });
  });
  actor.setAgentsHold(
    bodies.flatMap(({ isHolding }, index) => (isHolding ? [index] : [])),
    true,
  );
  actor.config.navigationMode = 'none';
  flowFieldSystem(actor.crowd, DT);
  steeringSystem(actor.crowd, DT);
  return actor;
}

function walker(x: number, y: number, angle: number, radius = 15): Body {
  const snap = (value: number) => Math.round(value * 1024) / 1024;
  return {
    x: snap(x),
    y: snap(y),
    radius,
    driveX: 100 * Math.cos(angle),
    driveY: 100 * Math.sin(angle),
    isHolding: false,
  };
}

describe('the kernel, against a plain reference', () => {
  it.each([
    ['one cluster', 0, 15],
    ['clusters so far apart that the grid folds', 900_000, 15],
    ['mixed radii', 3000, 18],
  ])('moves and separates %s', (_, spread, largest) => {
    let compared = 0;
    const check = (seed: number) => {
      const random = seededRandom(seed);
      const bodies: Body[] = [];
      for (let cluster = 0; cluster < (spread ? 3 : 1); cluster++) {
        const [left, top] = [spread * (2 * random.next() - 1), spread * (2 * random.next() - 1)];
        for (let k = 0; k < 49; k++) {
          const [x, y] = [left + 33 * (k % 7) + 8 * random.next(), top + 33 * Math.floor(k / 7) + 8 * random.next()];
          const body = walker(x, y, 6.28 * random.next(), random.integer(30 - largest, largest));
          bodies.push(random.next() < 0.1 ? { ...body, driveX: 0, driveY: 0, isHolding: true } : body);
        }
      }
      const actor = crowdOf(bodies);
      movementSystem(actor.crowd, DT);
      const { Position } = actor.components;
      const errors = move(bodies, DT, 100).map(({ x, y, neighbours }, index) => {
        const entity = actor.getAgentEntity(index);
        compared += neighbours;
        return Math.hypot(Position.x[entity] - x, Position.y[entity] - y);
      });
      // A pair on the very edge of touching may round either way, which changes a share.
      expect(errors.filter((error) => error > 0.04).length).toBeLessThanOrEqual(0.03 * bodies.length);
      expect(Math.max(...errors)).toBeLessThan(1);
    };
    fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 12 });
    expect(compared).toBeGreaterThan(500);
  });

  it('sidesteps a traveller ahead', () => {
    let swerves = 0;
    const check = (seed: number) => {
      const random = seededRandom(seed);
      const angle = 6.28 * random.next();
      const bearing = angle + random.next() - 0.5;
      const bodies = [
        walker(0, 0, angle),
        walker(45 * Math.cos(bearing), 45 * Math.sin(bearing), 6.28 * random.next()),
      ];
      // Far-off agents stretch the grid, whose edge would otherwise fold the look further ahead back onto the pair.
      const actor = crowdOf([...bodies, walker(-400, -400, 0), walker(400, 400, 0)]);
      avoidanceSystem(actor.crowd, DT);
      const { sidestepX, sidestepY } = stateOf(actor.crowd).agents;
      const { x, y } = sidestep(bodies[0], bodies[1], DT);
      if (x !== 0) swerves++;
      expect(Math.hypot(sidestepX[0] - 0.6 * x, sidestepY[0] - 0.6 * y)).toBeLessThan(0.5);
    };
    fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 60 });
    expect(swerves).toBeGreaterThan(20);
  });
});
