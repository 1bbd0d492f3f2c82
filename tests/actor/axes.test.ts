import { Matrix4, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { type ActorOptions, CrowdActor, type CrowdConfig, heightfieldGround } from '../../src/index.js';
import { addWalls, at, DT, everyone, expectClose, expectRefusal, list, run } from './support.js';

/** Walls, an obstacle, a slope, a giant, a knock and an exit, given in any unit and either way up. */
function play({ unitScale = 1, upAxis = 'z' }: ActorOptions, config: Partial<CrowdConfig>) {
  const crowd = new CrowdActor({ snapToGround: true, ...config }, { unitScale, upAxis });
  const point = (x: number, y: number, z = 0) => {
    const [across, up] = [y * unitScale, z * unitScale];
    return upAxis === 'y' ? { x: x * unitScale, y: up, z: across } : { x: x * unitScale, y: across, z: up };
  };
  const corner = { x: -1000 * unitScale, y: -1000 * unitScale };
  crowd.addGround(
    heightfieldGround({
      heights: [0, 0, 400 * unitScale, 400 * unitScale],
      cols: 2,
      rows: 2,
      cellSize: 4000 * unitScale,
      origin: corner,
    }),
  );
  addWalls(crowd, 6, -2, 6, 3);
  crowd.addObstacle({ center: point(420, 180), radius: 35 * unitScale });
  crowd.spawnAgentGrid(point(0, 0, 100), 4, 3, 40 * unitScale);
  crowd.setAgentsRadius([0], 25 * unitScale);
  crowd.setAgentSpeed(1, 140 * unitScale);
  crowd.addAgentsImpulse([2], point(0, -200));
  crowd.setAgentsTarget(everyone(crowd).slice(0, 10), point(650, 100), { facing: point(0, 1) });
  crowd.setAgentsTarget([10, 11], point(-300, 400), { arriveRadius: 60 * unitScale });
  const arrivals: number[] = [];
  crowd.on('agentsReachedGoal', (indices) => indices.forEach((index) => (arrivals[index] = crowd.getStepCount())));
  run(crowd, 20);
  const swapped = (xyz: Float32Array) => list(xyz).map((_, k) => xyz[upAxis === 'y' ? k + [0, 1, -1][k % 3] : k]);
  const lengths = [crowd.getAgentPositions(), crowd.getAgentTargets(), crowd.getAgentNavGoals()].flatMap(swapped);
  return {
    arrivals,
    lengths: [...lengths, ...crowd.getAgentRadii(), ...crowd.getAgentSpeeds()].map((value) => value / unitScale),
    directions: [...swapped(crowd.getAgentGroundNormals()), ...crowd.getAgentHeadings()],
    selected: crowd.getAgentsInRadius(point(650, 100), 300 * unitScale),
  };
}

describe.each(['flowField', 'aStar'] as const)('the same scene, with %s', (navigationMode) => {
  it.each<ActorOptions>([{ upAxis: 'y' }, { unitScale: 0.01 }, { unitScale: 0.01, upAxis: 'y' }, { unitScale: 32 }])(
    'arrives at the same times and places with %j',
    (options) => {
      const [plain, other] = [play({}, { navigationMode }), play(options, { navigationMode })];
      expect(plain.arrivals.filter(Boolean)).toHaveLength(12);
      expect([other.arrivals, other.selected]).toEqual([plain.arrivals, plain.selected]);
      expectClose(other.lengths, plain.lengths, 0.01);
      expectClose(other.directions, plain.directions);
    },
  );
});

describe('with y up', () => {
  it('points need z, and what is 2D stays on the ground plane', () => {
    const crowd = new CrowdActor({ acceleration: 0, turnRate: 0 }, { upAxis: 'y' });
    expectRefusal(() => crowd.spawnAgent({ x: 0, y: 0 }), /point\.z/);
    crowd.spawnAgent({ x: 0, y: 7, z: 50 });
    crowd.setAgentTarget(0, { x: 0, y: 0, z: 500 });
    crowd.addWallTile(9, 1);
    crowd.simTick(DT);
    const { Position, Velocity, Slot } = crowd.components;
    const entity = crowd.getAgentEntity(0);
    expectClose(
      [Position.y[entity], Position.z[entity], Velocity.y[entity], Slot.y[entity]],
      [7, 51.67, 100, 500],
      0.1,
    );
    expectClose(crowd.getAgentVelocities(), [0, 0, 100], 0.1);
    expect(list(crowd.getAgentsInRect({ minX: 0, minY: 40, maxX: 0, maxY: 60 }))).toEqual([0]);
    expect(crowd.isBlocked({ x: 370, y: 999, z: 50 })).toBe(true);
    expect(crowd.raycastAgents({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 99 })?.point.z).toBeCloseTo(at(crowd).z - 15, 3);
  });
});

describe('forwardAxis', () => {
  it.each([
    ['z', 'x'],
    ['z', '-x'],
    ['z', 'y'],
    ['z', '-y'],
    ['y', 'x'],
    ['y', 'z'],
    ['y', '-z'],
  ] as const)('with %s up turns the %s of a model along its way, upright and not mirrored', (upAxis, forwardAxis) => {
    const crowd = new CrowdActor({}, { upAxis, forwardAxis });
    const axis = (name: string) => Object.assign(new Vector3(), { [name.at(-1)!]: name.startsWith('-') ? -1 : 1 });
    const way = axis(upAxis === 'y' ? 'z' : 'y')
      .multiplyScalar(0.8)
      .setX(-0.6);
    crowd.spawnAgent(new Vector3());
    crowd.setAgentTarget(0, way.clone().multiplyScalar(9000));
    run(crowd, 1);
    const matrix = new Matrix4().fromArray(crowd.getAgentTransforms());
    expectClose(axis(forwardAxis).transformDirection(matrix).toArray(), way.toArray(), 0.01);
    expectClose(axis(upAxis).transformDirection(matrix).toArray(), axis(upAxis).toArray());
    expect(matrix.determinant()).toBeCloseTo(1, 4);
  });
});
