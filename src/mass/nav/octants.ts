import type { Vector2 } from '../types.js';

/** The steps to the eight cells round one, by eighths of a turn from +x toward +y. */
export const OCTANT_X: readonly number[] = [1, 1, 0, -1, -1, -1, 0, 1];
export const OCTANT_Y: readonly number[] = [0, 1, 1, 1, 0, -1, -1, -1];
/** The tangent of a sixteenth of a turn. */
const HALF_OCTANT = 0.41421356;

/** The eighth of a turn that is nearest to a direction. */
export function octantOf({ x, y }: Vector2): number {
  if (Math.abs(y) <= Math.abs(x) * HALF_OCTANT) return x < 0 ? 4 : 0;
  if (Math.abs(x) <= Math.abs(y) * HALF_OCTANT) return y < 0 ? 6 : 2;
  return y > 0 ? (x > 0 ? 1 : 3) : x > 0 ? 7 : 5;
}
