import {
  checkChoice,
  checkCounted,
  checkNumbers,
  checkObject,
  checkPoint,
  checkPositive,
  checkUpAxis,
  outputOf,
} from './checks.js';
import { CrowdError } from './errors.js';
import type { ForwardAxis, Point, UpAxis } from './types.js';

export interface Axes {
  upAxis: UpAxis;
  forwardAxis: ForwardAxis;
}

export interface TransformOptions extends Partial<Axes> {
  /** Radians for each position: h faces the ground-plane direction (cos h, sin h). Without them nothing is turned. */
  headings?: ArrayLike<number>;
  /** Packed x, y, z in world axes, as `getAgentGroundNormals` gives them. A zero normal is straight up. */
  normals?: ArrayLike<number>;
  /** One for all, or one for each position. */
  scale?: number | ArrayLike<number>;
}

const FORWARD_AXES = ['x', 'y', 'z', '-x', '-y', '-z'];
const OPTION_NAMES = ['headings', 'normals', 'scale', 'upAxis', 'forwardAxis'];

/** Throws unless both are known names and the model's forward axis lies on the ground plane. */
export function checkAxes({ upAxis, forwardAxis }: Axes): void {
  checkUpAxis(upAxis);
  const onGround = FORWARD_AXES.filter((axis) => !axis.endsWith(upAxis));
  checkChoice(forwardAxis, `With upAxis ${upAxis}, forwardAxis`, onGround);
}

/** A copy of `input` if writing to `out` could change it before it is read. */
function apartFrom(out: Float32Array, input: ArrayLike<number>): ArrayLike<number> {
  return input !== out && ArrayBuffer.isView(input) && input.buffer === out.buffer ? Array.from(input) : input;
}

/** Packed x, y, z positions moved by `offset`. `out` may be `positions` itself. */
export function offsetPositions(positions: ArrayLike<number>, offset: Point, out?: Float32Array): Float32Array {
  checkNumbers(positions, 'positions', 3);
  checkPoint(offset, 'offset');
  const result = outputOf(Float32Array, positions.length, out);
  const from = apartFrom(result, positions);
  const { x, y, z = 0 } = offset;
  for (let at = 0; at < from.length; at += 3) {
    result[at] = from[at] + x;
    result[at + 1] = from[at + 1] + y;
    result[at + 2] = from[at + 2] + z;
  }
  return result;
}

/** Packed x, y, z positions through a column-major 4 × 4 matrix, divided by w. `out` may be `positions` itself. */
export function transformPositions(
  positions: ArrayLike<number>,
  matrix: ArrayLike<number>,
  out?: Float32Array,
): Float32Array {
  checkNumbers(positions, 'positions', 3);
  checkCounted(matrix, 'matrix', 16);
  const result = outputOf(Float32Array, positions.length, out);
  const from = apartFrom(result, positions);
  const m = Array.from(matrix);
  for (let at = 0; at < from.length; at += 3) {
    const x = from[at];
    const y = from[at + 1];
    const z = from[at + 2];
    const perW = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
    result[at] = (m[0] * x + m[4] * y + m[8] * z + m[12]) * perW;
    result[at + 1] = (m[1] * x + m[5] * y + m[9] * z + m[13]) * perW;
    result[at + 2] = (m[2] * x + m[6] * y + m[10] * z + m[14]) * perW;
  }
  return result;
}

/** How each of `count` models is turned and sized, in ground-plane terms. */
export interface Poses {
  count: number;
  /** A unit vector. Seen from above, a tilted model still points along it. */
  facingX: Float32Array;
  facingY: Float32Array;
  /** Packed unit x, y, z. A zero normal is straight up. */
  normals: Float32Array | undefined;
  scale: number;
  /** These multiply `scale`, and a 0 among them stands for `zeroScale`. */
  scales: Float32Array | undefined;
  zeroScale: number;
}

/** Fills `out` with column-major matrices, all but their translations, checking nothing. An index out of range gives zeros. */
export function writePoses(
  out: Float32Array,
  { count, facingX, facingY, normals, scale, scales, zeroScale }: Poses,
  indices: ArrayLike<number> | undefined,
  { upAxis, forwardAxis }: Axes,
): void {
  // World axes: `up` is up, and `across` is the ground plane's y. The model's are `up`, `forward` and `side`.
  const up = upAxis === 'y' ? 1 : 2;
  const across = 3 - up;
  const top = 4 * up;
  const forward = forwardAxis.endsWith('x') ? 0 : 4 * across;
  const side = 4 * across - forward;
  const isReversed = forwardAxis.startsWith('-');
  // Clearing in bulk is quicker than writing the zeros one by one.
  out.fill(0);
  for (let at = 0; at < out.length; at += 16) {
    const index = indices === undefined ? at >> 4 : indices[at >> 4];
    if (!(index >= 0 && index < count)) continue;
    const size = scales === undefined ? scale : scale * (scales[index] || zeroScale);
    const ahead = isReversed ? -size : size;
    // Swapping y and z mirrors the world and the model alike, so this holds for either up axis.
    const aside = forward === 0 ? ahead : -ahead;
    let fx = facingX[index];
    let fy = facingY[index];
    let sx = -fy;
    let sy = fx;
    let nz = 1;
    if (normals !== undefined) {
      const first = Math.imul(index, 3);
      const nx = normals[first];
      const ny = normals[(first + 1) | 0];
      nz = normals[(first + 2) | 0];
      if (nz === 0 && nx === 0 && ny === 0) nz = 1;
      const drop = fx * nx + fy * ny;
      const squared = nz * nz + drop * drop;
      let fz = 0;
      if (squared > 0) {
        const toUnit = (nz < 0 ? -1 : 1) / Math.sqrt(squared);
        fx *= nz * toUnit;
        fy *= nz * toUnit;
        fz = -drop * toUnit;
      }
      sx = ny * fz - nz * fy;
      sy = nz * fx - nx * fz;
      out[at | forward | up] = fz * ahead + 0;
      out[at | side | up] = (nx * fy - ny * fx) * aside + 0;
      out[at | top] = nx * size;
      out[at | top | across] = ny * size;
    }
    // Adding 0 turns -0 into 0.
    out[at | forward] = fx * ahead + 0;
    out[at | forward | across] = fy * ahead + 0;
    out[at | side] = sx * aside + 0;
    out[at | side | across] = sy * aside + 0;
    out[at | top | up] = nz * size;
    out[at | 15] = 1;
  }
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
  const result = outputOf(Float32Array, 16 * count, out);
  const places = new Float32Array(positions);
  writePoses(result, { count, facingX, facingY, normals: units, scale: 1, scales, zeroScale: 0 }, undefined, axes);
  for (let k = 0; k < count; k++)
    for (let axis = 0; axis < 3; axis++) result[16 * k + 12 + axis] = places[3 * k + axis];
  return result;
}
