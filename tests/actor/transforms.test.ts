import { Matrix4, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { CrowdActor, heightfieldGround } from '../../src/index.js';

/** Each agent's matrix, built from what the other getters say. */
function expectedMatrices(crowd: CrowdActor, upAxis: 'y' | 'z', forwardAxis: string, isTilted: boolean): number[][] {
  const axis = (name: string): Vector3 =>
    new Vector3().setComponent('xyz'.indexOf(name.at(-1)!), name.length > 1 ? -1 : 1);
  const basis = (ahead: Vector3, up: Vector3): Matrix4 => new Matrix4().makeBasis(ahead, up.clone().cross(ahead), up);
  const [places, normals] = [crowd.getAgentRenderPositions(), crowd.getAgentGroundNormals()];
  const [up, across] = [axis(upAxis), axis(upAxis === 'y' ? 'z' : 'y')];
  return Array.from(crowd.getAgentHeadings(), (heading, index) => {
    const normal = isTilted ? new Vector3().fromArray(normals, 3 * index) : up;
    const ahead = new Vector3(Math.cos(heading), 0, 0).addScaledVector(across, Math.sin(heading));
    ahead.addScaledVector(up, -ahead.dot(normal) / up.dot(normal)).normalize();
    return basis(ahead, normal)
      .multiply(basis(axis(forwardAxis), up).invert())
      .scale(new Vector3().setScalar(index === 4 ? 6 : 2))
      .setPosition(new Vector3().fromArray(places, 3 * index))
      .toArray();
  });
}

it.each([
  ['z', 'x', true],
  ['z', '-y', false],
  ['z', 'y', true],
  ['y', '-x', true],
  ['y', 'z', false],
  ['y', '-z', true],
] as const)('builds the matrices with %s up and %s forward, tilted: %s', (upAxis, forwardAxis, isTilted) => {
  const crowd = new CrowdActor(
    { transformScale: 2, fixedStep: 0.05, snapToGround: true, alignTransformsToGround: isTilted },
    { upAxis, forwardAxis },
  );
  const heights = [0, 90, 10, 40, -60, 70, 0, 30, 20];
  // Some stand beyond it, and have no normal.
  crowd.addGround(heightfieldGround({ heights, cols: 3, rows: 3, cellSize: 200, origin: { x: -100, y: -100 } }));
  const indices = crowd.getAgentsIndices(crowd.spawnAgentGrid({ x: 0, y: 7, z: 7 }, 7, 3, 90));
  crowd.setAgentsKind([4], crowd.defineKind({ scale: 3 }));
  indices.forEach((index) => crowd.setAgentTarget(index, { x: 500 - 70 * index, y: 300, z: 300 }));
  for (let tick = 0; tick < 31; tick++) crowd.simTick(1 / 60);
  crowd.components.Position.x[crowd.getAgentEntity(5)] = NaN;

  const matrices = expectedMatrices(crowd, upAxis, forwardAxis, isTilted);
  const near = (numbers: number[]): unknown[] => numbers.map((value) => expect.closeTo(value, 4));
  expect(Array.from(crowd.getAgentTransforms())).toEqual(near(matrices.flat()));
  const mask = [20, 4, 21, 5, -1, 4];
  const masked = mask.flatMap((index) => matrices[index] ?? Array<number>(16).fill(0));
  expect(Array.from(crowd.getAgentTransforms(mask, new Float32Array(96).fill(9)))).toEqual(near(masked));
});
