// Traces a batch to a `HeightfieldField` record, which its heights follow row by row.
// It takes three short loops, as in one long one each trace would wait for the last.
import { GroundArray, HeightfieldField } from '../../generated/layout';
import { array, setFour } from '../memory';

/** In cells. Keeps a point on the far edge inside in spite of rounding. */
const EDGE_TOLERANCE: f64 = 1e-9;

// @inline
function spread(record: usize, field: i32): v128 {
  return v128.load64_splat(record + (field << 3));
}

// @inline
function pair(values: usize, k: i32): v128 {
  return v128.load(values + (k << 3));
}

/** Two at a time, finds each trace's cell, and leaves the place within that as its x and y. Outside, x is NaN. */
function findCells(record: usize, count: i32): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const perCell = spread(record, HeightfieldField.perCell);
  const originX = spread(record, HeightfieldField.originX);
  const originY = spread(record, HeightfieldField.originY);
  const cols = spread(record, HeightfieldField.cols);
  const width = f64x2.sub(cols, one);
  const depth = f64x2.sub(spread(record, HeightfieldField.rows), one);
  const maxU = f64x2.add(width, f64x2.splat(EDGE_TOLERANCE));
  const maxV = f64x2.add(depth, f64x2.splat(EDGE_TOLERANCE));
  const lastCol = f64x2.sub(width, one);
  const lastRow = f64x2.sub(depth, one);
  // Added to 2^52, a whole number stands in the low bits.
  const rounder = f64x2.splat(4503599627370496);
  const xs = array(GroundArray.x);
  const ys = array(GroundArray.y);
  const cells = array(GroundArray.cell);
  let k = 0;
  do {
    const u = f64x2.mul(f64x2.sub(pair(xs, k), originX), perCell);
    const v = f64x2.mul(f64x2.sub(pair(ys, k), originY), perCell);
    const isInside = v128.and(
      v128.and(f64x2.ge(u, zero), f64x2.le(u, maxU)),
      v128.and(f64x2.ge(v, zero), f64x2.le(v, maxV)),
    );
    const col = v128.and(f64x2.pmin(f64x2.floor(u), lastCol), isInside);
    const row = v128.and(f64x2.pmin(f64x2.floor(v), lastRow), isInside);
    const cell = f64x2.add(f64x2.add(f64x2.mul(row, cols), col), rounder);
    v128.store(cells + (k << 2), v128.shuffle<i32>(cell, cell, 0, 2, 0, 2));
    v128.store(xs + (k << 3), v128.or(f64x2.sub(u, col), v128.not(isInside)));
    v128.store(ys + (k << 3), f64x2.sub(v, row));
  } while ((k += 2) < count);
}

/** Two at a time. */
function findHeights(record: usize, count: i32): void {
  const heights = record + (HeightfieldField.length << 3);
  const rowBytes = (<i32>load<f64>(record + (HeightfieldField.cols << 3))) << 3;
  const perCell = spread(record, HeightfieldField.perCell);
  const cells = array(GroundArray.cell);
  const us = array(GroundArray.x);
  const vs = array(GroundArray.y);
  const zs = array(GroundArray.z);
  const tops = array(GroundArray.top);
  const bottoms = array(GroundArray.bottom);
  const slopes = array(GroundArray.slopes);
  let k = 0;
  do {
    const first = heights + (load<i32>(cells + (k << 2)) << 3);
    const second = heights + (load<i32>(cells + (k << 2), 4) << 3);
    const corner = v128.shuffle<f64>(v128.load(first), v128.load(second), 0, 2);
    const riseX = f64x2.sub(v128.shuffle<f64>(v128.load(first), v128.load(second), 1, 3), corner);
    const beyondFirst = v128.load(first + rowBytes);
    const beyondSecond = v128.load(second + rowBytes);
    const riseY = f64x2.sub(v128.shuffle<f64>(beyondFirst, beyondSecond, 0, 2), corner);
    const far = f64x2.sub(v128.shuffle<f64>(beyondFirst, beyondSecond, 1, 3), corner);
    const twist = f64x2.sub(f64x2.sub(far, riseX), riseY);
    const u = pair(us, k);
    const v = pair(vs, k);
    const alongX = f64x2.add(riseX, f64x2.mul(twist, v));
    const height = f64x2.add(f64x2.add(corner, f64x2.mul(alongX, u)), f64x2.mul(riseY, v));
    const best = pair(zs, k);
    const hits = v128.and(
      f64x2.gt(height, best),
      v128.and(f64x2.le(height, pair(tops, k)), f64x2.ge(height, pair(bottoms, k))),
    );
    v128.store(zs + (k << 3), v128.bitselect(height, best, hits));
    const slopeX = f32x4.demote_f64x2_zero(v128.or(f64x2.mul(alongX, perCell), v128.not(hits)));
    const slopeY = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.add(riseY, f64x2.mul(twist, u)), perCell));
    v128.store(slopes + (k << 3), v128.shuffle<f64>(slopeX, slopeY, 0, 2));
  } while ((k += 2) < count);
}

/** Four at a time. */
function findNormals(count: i32): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const slopes = array(GroundArray.slopes);
  let k = 0;
  do {
    const slopeX = v128.shuffle<f64>(pair(slopes, k), pair(slopes, k + 2), 0, 2);
    const slopeY = v128.shuffle<f64>(pair(slopes, k), pair(slopes, k + 2), 1, 3);
    const hits = f32x4.eq(slopeX, slopeX);
    const squared = f32x4.add(f32x4.add(f32x4.mul(slopeX, slopeX), f32x4.mul(slopeY, slopeY)), one);
    const up = f32x4.div(one, f32x4.sqrt(squared));
    setFour(GroundArray.nx, k, f32x4.sub(zero, f32x4.mul(slopeX, up)), hits);
    setFour(GroundArray.ny, k, f32x4.sub(zero, f32x4.mul(slopeY, up)), hits);
    setFour(GroundArray.nz, k, up, hits);
  } while ((k += 4) < count);
}

export function traceHeightfield(block: i32, count: i32): void {
  const record = array(GroundArray.heap) + block;
  // The lanes past the last trace are outside.
  memory.fill(array(GroundArray.x) + (count << 3), 0xff, 32);
  findCells(record, (count + 3) & ~3);
  findHeights(record, (count + 3) & ~3);
  findNormals(count);
}
