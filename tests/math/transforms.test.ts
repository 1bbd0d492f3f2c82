import { Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { positionsToTransforms } from '../../src/api/positionsToTransforms.js';
import { CrowdError } from '../../src/base/errors.js';
import { offsetPositions, transformPositions } from '../../src/base/transforms.js';

const POSITIONS = [1, 2, 3, -40, 50, -6];
const expectClose = (actual, expected) =>
  expect([...actual]).toEqual([...expected].map((value) => expect.closeTo(value, 4)));

function axisVector(name: string) {
  return new Vector3().setComponent('xyz'.indexOf(name.at(-1)!), name.startsWith('-') ? -1 : 1);
}

describe('offsetPositions and transformPositions', () => {
  it('leave their input alone unless it is out', () => {
    const input = new Float32Array(POSITIONS);
    expect([...offsetPositions(input, { x: 1, y: -2 })]).toEqual([2, 0, 3, -39, 48, -6]);
    expect([...input]).toEqual(POSITIONS);
    expect(offsetPositions(input, { x: 0, y: 0, z: 4 }, input)).toBe(input);
    expect([...input]).toEqual([1, 2, 7, -40, 50, -2]);
  });

  it('write into a view that overlaps the input', () => {
    const memory = new Float32Array([...POSITIONS, 0, 0, 0]);
    expect([...offsetPositions(memory.subarray(0, 6), { x: 0, y: 0 }, memory.subarray(3))]).toEqual(POSITIONS);
  });

  it.each([
    ['an affine', new Matrix4().makeRotationAxis(new Vector3(1, 2, 3).normalize(), 1).setPosition(4, 5, 6)],
    ['a perspective', new PerspectiveCamera(60, 1.5, 1, 100).projectionMatrix],
  ])('apply %s matrix as three.js does', (_, matrix) => {
    const input = new Float32Array(POSITIONS);
    const expected = [0, 3].flatMap((at) => new Vector3().fromArray(input, at).applyMatrix4(matrix).toArray());
    expectClose(transformPositions(input, matrix.elements, input), expected);
  });
});

describe('positionsToTransforms', () => {
  const axes = [
    ...['x', '-x', 'y', '-y'].map((forwardAxis) => ({ upAxis: 'z', forwardAxis })),
    ...['x', '-x', 'z', '-z'].map((forwardAxis) => ({ upAxis: 'y', forwardAxis })),
  ] as any[];

  it.each(axes)('only moves a model without headings (up $upAxis, forward $forwardAxis)', (options) => {
    expect([...positionsToTransforms([1, 2, 3], options)]).toEqual(new Matrix4().setPosition(1, 2, 3).elements);
  });

  it.each(axes)('turns, tilts and scales (up $upAxis, forward $forwardAxis)', (options) => {
    const world = (x, y, up) => (options.upAxis === 'z' ? new Vector3(x, y, up) : new Vector3(x, up, y));
    for (const heading of [0, 0.7, 2.5, -1.9]) {
      for (const normal of [world(0, 0, 1), world(1, -2, 3)]) {
        const pose = { ...options, headings: [heading], normals: normal.toArray(), scale: [2.5] };
        const matrix = new Matrix4().fromArray(positionsToTransforms([1, 2, 3], pose));
        const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
        matrix.decompose(position, rotation, scale);
        expectClose(position, [1, 2, 3]);
        expectClose(scale, [2.5, 2.5, 2.5]);
        expectClose(new Matrix4().compose(position, rotation, scale).elements, matrix.elements);
        expectClose(axisVector(options.upAxis).applyQuaternion(rotation), normal.clone().normalize());
        const forward = axisVector(options.forwardAxis).applyQuaternion(rotation);
        expectClose(forward.projectOnPlane(world(0, 0, 1)).normalize(), world(Math.cos(heading), Math.sin(heading), 0));
      }
    }
  });

  it('takes out in the place of options, and overwrites all that was there', () => {
    const out = new Float32Array(32).fill(9);
    expect(positionsToTransforms(POSITIONS, out)).toBe(out);
    expect(out).toEqual(positionsToTransforms(POSITIONS));
  });

  it('stays a rotation for a zero normal and for a level one', () => {
    const matrices = positionsToTransforms(POSITIONS, { normals: [0, 0, 0, 0, 1, 0] });
    for (const at of [0, 16]) expect(new Matrix4().fromArray(matrices, at).determinant()).toBeCloseTo(1);
  });
});

describe('bad input', () => {
  it.each<[RegExp, (out: Float32Array) => unknown]>([
    [/positions must be a list/, (out) => offsetPositions(undefined as any, { x: 0, y: 0 }, out)],
    [/3 numbers for each/, (out) => offsetPositions([1, 2], { x: 0, y: 0 }, out)],
    [/positions\[5\]/, (out) => offsetPositions([1, 2, 3, 4, 5, NaN], { x: 0, y: 0 }, out)],
    [/offset\.y/, (out) => offsetPositions(POSITIONS, { x: 0 } as any, out)],
    [/matrix must be 16/, (out) => transformPositions(POSITIONS, [1, 0, 0], out)],
    [/out must be at least 32/, (out) => positionsToTransforms(POSITIONS, out.subarray(1))],
    [/out must be a Float32Array/, () => positionsToTransforms(POSITIONS, new Float64Array(32) as any)],
    [/headings must be 2/, (out) => positionsToTransforms(POSITIONS, { headings: [0] }, out)],
    [/scale/, (out) => positionsToTransforms(POSITIONS, { scale: 0 }, out)],
    [/scale/, (out) => positionsToTransforms(POSITIONS, { scale: [1, -1] }, out)],
    [/key of options.*"heading"/, (out) => positionsToTransforms(POSITIONS, { heading: 1 } as any, out)],
    [/upAxis must/, (out) => positionsToTransforms(POSITIONS, { upAxis: 'x' as any }, out)],
    [/forwardAxis must/, (out) => positionsToTransforms(POSITIONS, { upAxis: 'y', forwardAxis: '-y' }, out)],
  ])('is refused with %s before anything is written', (message, call) => {
    const out = new Float32Array(32);
    expect(() => call(out)).toThrow(CrowdError);
    expect(() => call(out)).toThrow(message);
    expect(out).toEqual(new Float32Array(32));
  });
});
