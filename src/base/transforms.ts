import { checkChoice, checkCounted, checkNumbers, checkPoint, checkUpAxis, outputOf } from './checks.js';
import type { ForwardAxis, Point, UpAxis } from './types.js';

export interface Axes {
  upAxis: UpAxis;
  forwardAxis: ForwardAxis;
}

const FORWARD_AXES = ['x', 'y', 'z', '-x', '-y', '-z'];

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
