import { Matrix4, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { CrowdActor, heightfieldGround, positionsToTransforms } from '../../src/index.js';

/** Each agent's matrix, built from what the other getters say. */
function expectedMatrices(
  crowd: CrowdActor,
  upAxis: 'y' | 'z',
  forwardAxis: string,
  isTilted: boolean,
  scaleOf: (index: number) => number,
): number[][] {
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
      .scale(new Vector3().setScalar(scaleOf(index)))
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

  const matrices = expectedMatrices(crowd, upAxis, forwardAxis, isTilted, (index) => (index === 4 ? 6 : 2));
  const near = (numbers: number[]): unknown[] => numbers.map((value) => expect.closeTo(value, 4));
  expect(Array.from(crowd.getAgentTransforms())).toEqual(near(matrices.flat()));
  const mask = [20, 4, 21, 5, -1, 4];
  const masked = mask.flatMap((index) => matrices[index] ?? Array<number>(16).fill(0));
  expect(Array.from(crowd.getAgentTransforms(mask, new Float32Array(96).fill(9)))).toEqual(near(masked));
});

const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  a.length === b.length ? Math.max(...Array.from(a, (value, k) => Math.abs(value - b[k]))) : Infinity;

it.each([
  ['its own Position', undefined],
  ['typed arrays without a height', { x: new Float32Array(2000), y: new Float32Array(2000) }],
  ['plain arrays', { x: [], y: [], z: [] }],
  ['objects', []],
])('draws more agents than one batch holds, whole and by masks, with %s', (_, Position) => {
  const config = { fixedStep: 0.05, snapToGround: true, findGroundOnSpawn: true, alignTransformsToGround: true };
  const crowd = new CrowdActor<any>(config, { Position });
  crowd.addGround(heightfieldGround({ heights: [0, 900, 400, -300], cols: 2, rows: 2, cellSize: 4000 }));
  const everybody = Array.from({ length: 1301 }, (_, index) => index);
  crowd.spawnAgents(everybody.flatMap((k) => [100 + 40 * (k % 37), 100 + 40 * Math.floor(k / 37), 0]));
  crowd.setAgentsTarget(everybody, { x: 3000, y: 2000 });
  for (let step = 0; step < 5; step++) crowd.simTick(0.05);
  const before = crowd.getAgentPositions();
  crowd.simTick(0.06);
  const after = crowd.getAgentPositions();
  const places = crowd.getAgentRenderPositions();
  expect(largestGap(before, after)).toBeGreaterThan(1);
  expect(
    largestGap(
      places,
      before.map((was, k) => was + 0.2 * (after[k] - was)),
    ),
  ).toBeLessThan(1e-3);

  const matrices = expectedMatrices(crowd, 'z', 'x', true, () => 1);
  const poses = { headings: crowd.getAgentHeadings(), normals: crowd.getAgentGroundNormals() };
  expect(largestGap(crowd.getAgentTransforms(), matrices.flat())).toBeLessThan(1e-5);
  expect(largestGap(positionsToTransforms(places, poses), matrices.flat())).toBeLessThan(1e-5);
  for (const length of [1, 97, 700]) {
    const mask = Array.from({ length }, (_, k) => (1299 + 431 * k) % 1310);
    const masked = mask.flatMap((index) => matrices[index] ?? Array<number>(16).fill(0));
    expect(largestGap(crowd.getAgentTransforms(mask), masked)).toBeLessThan(1e-5);
  }

  // A write shows at once, to a small mask and to none.
  const store = crowd.components.Position;
  for (const [x, mask] of [
    [77, [1300]],
    [88, undefined],
  ] as const) {
    if (Array.isArray(store)) store[crowd.getAgentEntity(1300)].x = x;
    else store.x[crowd.getAgentEntity(1300)] = x;
    expect(crowd.getAgentPositions(mask).at(-3)).toBe(x);
  }
});
