// Matrices for positions that need not be a crowd's.
import { checkCounted, checkNumbers, checkObject, checkPositive, outputOf } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { type Axes, checkAxes } from '../base/transforms.js';
import type { ForwardAxis, UpAxis } from '../base/types.js';
import { MATRIX, writePoses } from '../commands/transforms.js';
import { Kernel } from '../kernel/kernel.js';

export interface TransformOptions extends Partial<Axes> {
  /** Radians for each position: h faces the ground-plane direction (cos h, sin h). Without them nothing is turned. */
  headings?: ArrayLike<number>;
  /** Packed x, y, z in world axes, as `getAgentGroundNormals` gives them. A zero normal is straight up. */
  normals?: ArrayLike<number>;
  /** One for all, or one for each position. */
  scale?: number | ArrayLike<number>;
}

const OPTION_NAMES = ['headings', 'normals', 'scale', 'upAxis', 'forwardAxis'];

/** Its agents stand in for a batch of positions at a time. */
let sharedKernel: Kernel | undefined;

function createKernel(): Kernel {
  const kernel = new Kernel();
  kernel.makeRoom(0, kernel.drawn.length, 0);
  kernel.useOptionalColumns(kernel.extras.groundNormals);
  kernel.drawn.views.agent.forEach((_, k, agents) => (agents[k] = k));
  return kernel;
}

function toFacings(headings: ArrayLike<number> | undefined, count: number, forwardAxis: ForwardAxis): Float32Array[] {
  if (headings !== undefined) {
    checkCounted(headings, 'headings', count);
    return [Math.cos, Math.sin].map((part) => new Float32Array(count).map((_, k) => part(headings[k])));
  }
  const facings = [new Float32Array(count), new Float32Array(count)];
  facings[forwardAxis.endsWith('x') ? 0 : 1].fill(forwardAxis.startsWith('-') ? -1 : 1);
  return facings;
}

function toGroundNormals(normals: ArrayLike<number>, count: number, upAxis: UpAxis): Float32Array {
  checkCounted(normals, 'normals', 3 * count);
  const up = upAxis === 'y' ? 1 : 2;
  const units = new Float32Array(3 * count);
  for (let at = 0; at < units.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    units[at] = length && normals[at] / length;
    units[at + 1] = length && normals[at + 3 - up] / length;
    units[at + 2] = length && normals[at + up] / length;
  }
  return units;
}

/** A column-major 4 × 4 matrix for each of the packed x, y, z positions, ready for instanced drawing. */
export function positionsToTransforms(positions: ArrayLike<number>, out?: Float32Array): Float32Array;
export function positionsToTransforms(
  positions: ArrayLike<number>,
  options?: TransformOptions,
  out?: Float32Array,
): Float32Array;
export function positionsToTransforms(
  positions: ArrayLike<number>,
  options: TransformOptions | Float32Array = {},
  out?: Float32Array,
): Float32Array {
  if (ArrayBuffer.isView(options)) return positionsToTransforms(positions, {}, options);
  checkNumbers(positions, 'positions', 3);
  checkObject(options, 'options', OPTION_NAMES);
  const { headings, normals, scale = 1, upAxis = 'z', forwardAxis = 'x' } = options;
  const axes = { upAxis, forwardAxis };
  checkAxes(axes);
  const count = positions.length / 3;
  if (typeof scale === 'object') checkCounted(scale, 'scale', count);
  else checkPositive(scale, 'scale');
  const scales = typeof scale === 'number' ? new Float32Array(count).fill(scale) : new Float32Array(scale);
  if (scales.some((size) => size < 0)) throw new CrowdError('scale must not be negative');
  const [facingX, facingY] = toFacings(headings, count, forwardAxis);
  const units = normals === undefined ? undefined : toGroundNormals(normals, count, upAxis);
  const result = outputOf(Float32Array, MATRIX * count, out);
  const places = new Float32Array(positions);

  const kernel = (sharedKernel ??= createKernel());
  const { size, values } = kernel.drawn.views;
  for (let first = 0; first < count; first += values.length / MATRIX) {
    const end = Math.min(first + values.length / MATRIX, count);
    kernel.columns.views.facingX.set(facingX.subarray(first, end));
    kernel.columns.views.facingY.set(facingY.subarray(first, end));
    if (units) kernel.extras.groundNormals.views.data.set(units.subarray(3 * first, 3 * end));
    size.set(scales.subarray(first, end));
    writePoses(kernel, end - first, axes, units !== undefined);
    result.set(values.subarray(0, MATRIX * (end - first)), MATRIX * first);
  }
  for (let k = 0; k < count; k++) {
    for (let axis = 0; axis < 3; axis++) result[MATRIX * k + 12 + axis] = places[3 * k + axis];
    result[MATRIX * k + 15] = 1;
  }
  return result;
}
