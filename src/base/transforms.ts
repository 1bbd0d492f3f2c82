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

/**
 * Writes `count` column-major matrices, checking nothing. `positions` are packed x, y, z in world axes; `facings` are
 * packed unit x, y and `normals` packed unit x, y, z, both in ground-plane terms. Seen from above, a tilted model still
 * points along its facing.
 */
export function writeTransforms(
  out: Float32Array,
  count: number,
  positions: Float32Array,
  facings: Float32Array,
  normals: Float32Array | undefined,
  scale: number | Float32Array,
  { upAxis, forwardAxis }: Axes,
): void {
  // World axes: `up` is up, and `across` is the ground plane's y. The model's are `up`, `forward` and `side`.
  const up = upAxis === 'y' ? 1 : 2;
  const across = 3 - up;
  const forward = forwardAxis.endsWith('x') ? 0 : across;
  const side = across - forward;
  const forwardSign = forwardAxis.startsWith('-') ? -1 : 1;
  // Swapping y and z mirrors the world and the model alike, so this holds for either up axis.
  const sideSign = forward === 0 ? forwardSign : -forwardSign;
  const scales = typeof scale === 'number' ? undefined : scale;
  const sharedScale = typeof scale === 'number' ? scale : 1;
  for (let i = 0; i < count; i++) {
    const size = scales ? scales[i] : sharedScale;
    let fx = facings[2 * i];
    let fy = facings[2 * i + 1];
    let fz = 0;
    let nx = 0;
    let ny = 0;
    let nz = 1;
    if (normals) {
      nx = normals[3 * i];
      ny = normals[3 * i + 1];
      nz = normals[3 * i + 2];
      const run = Math.abs(nz);
      const rise = (fx * nx + fy * ny) * (nz < 0 ? 1 : -1);
      const squared = run * run + rise * rise;
      if (squared > 0) {
        const toUnit = 1 / Math.sqrt(squared);
        fx *= run * toUnit;
        fy *= run * toUnit;
        fz = rise * toUnit;
      }
    }
    // Adding 0 turns -0 into 0.
    const at = 16 * i;
    const ahead = size * forwardSign;
    const aside = size * sideSign;
    out[at + 4 * forward] = fx * ahead + 0;
    out[at + 4 * forward + across] = fy * ahead + 0;
    out[at + 4 * forward + up] = fz * ahead + 0;
    out[at + 4 * side] = (ny * fz - nz * fy) * aside + 0;
    out[at + 4 * side + across] = (nz * fx - nx * fz) * aside + 0;
    out[at + 4 * side + up] = (nx * fy - ny * fx) * aside + 0;
    out[at + 4 * up] = nx * size;
    out[at + 4 * up + across] = ny * size;
    out[at + 4 * up + up] = nz * size;
    out[at + 3] = out[at + 7] = out[at + 11] = 0;
    out[at + 12] = positions[3 * i];
    out[at + 13] = positions[3 * i + 1];
    out[at + 14] = positions[3 * i + 2];
    out[at + 15] = 1;
  }
}

function toFacings(headings: ArrayLike<number> | undefined, count: number, forwardAxis: ForwardAxis): Float32Array {
  if (headings !== undefined) checkCounted(headings, 'headings', count);
  const facings = new Float32Array(2 * count);
  const ownAxis = forwardAxis.endsWith('x') ? 0 : 1;
  const ownSign = forwardAxis.startsWith('-') ? -1 : 1;
  for (let i = 0; i < count; i++) {
    if (headings) {
      facings[2 * i] = Math.cos(headings[i]);
      facings[2 * i + 1] = Math.sin(headings[i]);
    } else {
      facings[2 * i + ownAxis] = ownSign;
    }
  }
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
    units[at + 2] = length ? normals[at + up] / length : 1;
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
  const scales = typeof scale === 'number' ? scale : new Float32Array(scale);
  if (typeof scales === 'object' && scales.some((size) => size < 0)) throw new CrowdError('scale must not be negative');
  const facings = toFacings(headings, count, forwardAxis);
  const groundNormals = normals === undefined ? undefined : toGroundNormals(normals, count, upAxis);
  const result = outputOf(Float32Array, 16 * count, out);
  writeTransforms(result, count, new Float32Array(positions), facings, groundNormals, scales, axes);
  return result;
}
