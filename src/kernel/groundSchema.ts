// Everything that the memory of the built-in ground sources keeps. See schema.ts.
import { type ArraySpec, byte, double, float, int } from './arraySpec.js';

/** These are of 64-bit floats. */
export const GROUND_RECORDS = {
  /** `perCell` is the inverse of the cell size. */
  HeightfieldField: ['cols', 'rows', 'perCell', 'originX', 'originY'],
  /** A triangle of a ground mesh: its first corner, how the weights u and v of the other two grow from it, its heights and its normal. */
  SurfaceField: ['x', 'y', 'uPerX', 'vPerX', 'uPerY', 'vPerY', 'z', 'riseU', 'riseV', 'nx', 'ny', 'nz'],
  /** A grid over such triangles. `perX` and `perY` are its cells to a unit. */
  GridField: ['minX', 'minY', 'perX', 'perY', 'cols', 'rows', 'firstCell'],
};

/** A copy of one `TraceBatch`, and copies of the sources. */
export const GROUND_TRACES = {
  x: double,
  y: double,
  top: double,
  bottom: double,
  z: double,
  nx: float,
  ny: float,
  nz: float,
} as const satisfies Record<string, ArraySpec>;
/** What the steps of a heightfield's trace hand on: its cell, and for each two traces both slopes along x and then along y. NaN is a miss. */
export const GROUND_SCRATCH = { cell: int, slopes: { ...float, width: 2 } } as const satisfies Record<
  string,
  ArraySpec
>;
export const GROUND_HEAP = { heap: byte } as const satisfies Record<string, ArraySpec>;
