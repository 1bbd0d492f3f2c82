// Traces a batch to the triangles of a mesh: a `SurfaceField` record for each, and the grids of level/ground/triangleGrid.ts.
import { GridField, GroundArray, SurfaceField } from '../../generated/layout';
import { array } from '../memory';

/** In corner weights. Triangles overlap by this much, so that no point on a shared edge falls between them. */
const EDGE_TOLERANCE: f64 = 1e-9;

// @inline
function one(record: usize, field: i32): f64 {
  return load<f64>(record + (field << 3));
}

/** A field and the next. */
// @inline
function two(record: usize, field: i32): v128 {
  return v128.load(record + (field << 3));
}

/** The address of the pair of numbers that a grid has for a point. One outside is given to some cell, whose triangles all miss it. */
// @inline
function cellAt(grid: usize, cells: usize, point: v128): usize {
  const size = two(grid, GridField.cols);
  const place = f64x2.mul(f64x2.sub(point, two(grid, GridField.minX)), two(grid, GridField.perX));
  const within = f64x2.pmin(f64x2.pmax(f64x2.splat(0), place), f64x2.sub(size, f64x2.splat(1)));
  const lines = i32x4.trunc_sat_f64x2_s_zero(within);
  const cell = i32x4.extract_lane(lines, 1) * <i32>one(grid, GridField.cols) + i32x4.extract_lane(lines, 0);
  return cells + ((<i32>one(grid, GridField.firstCell) + cell) << 3);
}

/** The first four are blocks of the heap. */
export function traceMesh(surfaces: i32, grids: i32, cells: i32, triangles: i32, count: i32): void {
  const heap = array(GroundArray.heap);
  for (let k = 0; k < count; k++) {
    const point = f64x2(load<f64>(array(GroundArray.x) + (k << 3)), load<f64>(array(GroundArray.y) + (k << 3)));
    let cell = cellAt(heap + grids, heap + cells, point);
    while (load<i32>(cell) < 0) cell = cellAt(heap + grids + (load<i32>(cell, 4) << 3), heap + cells, point);
    for (let entry = load<i32>(cell), end = load<i32>(cell, 4); entry < end; entry++) {
      const surface = heap + surfaces + load<i32>(heap + triangles + (entry << 2)) * (SurfaceField.length << 3);
      const offset = f64x2.sub(point, two(surface, SurfaceField.x));
      const weights = f64x2.add(
        f64x2.mul(v128.shuffle<f64>(offset, offset, 0, 0), two(surface, SurfaceField.uPerX)),
        f64x2.mul(v128.shuffle<f64>(offset, offset, 1, 1), two(surface, SurfaceField.uPerY)),
      );
      const u = f64x2.extract_lane(weights, 0);
      const v = f64x2.extract_lane(weights, 1);
      // One branch to mispredict rather than three.
      if (i64x2.bitmask(f64x2.ge(weights, f64x2.splat(-EDGE_TOLERANCE))) + <i32>(u + v <= 1 + EDGE_TOLERANCE) == 4)
        hit(k, surface, u, v);
    }
  }
}

function hit(k: i32, surface: usize, u: f64, v: f64): void {
  const height =
    one(surface, SurfaceField.z) + u * one(surface, SurfaceField.riseU) + v * one(surface, SurfaceField.riseV);
  const z = array(GroundArray.z) + (k << 3);
  const isWithin =
    height <= load<f64>(array(GroundArray.top) + (k << 3)) && height >= load<f64>(array(GroundArray.bottom) + (k << 3));
  if (!(height > load<f64>(z) && isWithin)) return;
  store<f64>(z, height);
  store<f32>(array(GroundArray.nx) + (k << 2), <f32>one(surface, SurfaceField.nx));
  store<f32>(array(GroundArray.ny) + (k << 2), <f32>one(surface, SurfaceField.ny));
  store<f32>(array(GroundArray.nz) + (k << 2), <f32>one(surface, SurfaceField.nz));
}
