// Traces a batch to a `HeightfieldField` record, which its heights follow row by row. Two traces go at a time.
import { GroundArray, HeightfieldField } from '../../generated/layout';
import { array } from '../memory';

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

/** Rounds one part of two normals to 32 bits, and stores it where `hits` are set. */
// @inline
function putNormals(normals: usize, k: i32, parts: v128, hits: v128): void {
  const at = normals + (k << 2);
  v128.store64_lane(at, v128.bitselect(f32x4.demote_f64x2_zero(parts), v128.load64_zero(at), hits), 0);
}

export function traceHeightfield(block: i32, count: i32): void {
  const record = array(GroundArray.heap) + block;
  const heights = record + (HeightfieldField.length << 3);
  const rowBytes = (<i32>load<f64>(record + (HeightfieldField.cols << 3))) << 3;
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const perCell = spread(record, HeightfieldField.perCell);
  const width = f64x2.sub(spread(record, HeightfieldField.cols), one);
  const depth = f64x2.sub(spread(record, HeightfieldField.rows), one);
  const maxU = f64x2.add(width, f64x2.splat(EDGE_TOLERANCE));
  const maxV = f64x2.add(depth, f64x2.splat(EDGE_TOLERANCE));
  const xs = array(GroundArray.x);
  const ys = array(GroundArray.y);
  const zs = array(GroundArray.z);
  const tops = array(GroundArray.top);
  const bottoms = array(GroundArray.bottom);
  const nxs = array(GroundArray.nx);
  const nys = array(GroundArray.ny);
  const nzs = array(GroundArray.nz);
  // A lane past the last trace has a hit that none can beat.
  const pastLast = zs + (count << 3);
  const spared = load<f64>(pastLast);
  store<f64>(pastLast, Infinity);
  for (let k = 0; k < count; k += 2) {
    let u = f64x2.mul(f64x2.sub(pair(xs, k), spread(record, HeightfieldField.originX)), perCell);
    let v = f64x2.mul(f64x2.sub(pair(ys, k), spread(record, HeightfieldField.originY)), perCell);
    const isInside = v128.and(
      v128.and(f64x2.ge(u, zero), f64x2.le(u, maxU)),
      v128.and(f64x2.ge(v, zero), f64x2.le(v, maxV)),
    );
    u = v128.and(u, isInside);
    v = v128.and(v, isInside);
    const col = f64x2.pmin(f64x2.floor(u), f64x2.sub(width, one));
    const row = f64x2.pmin(f64x2.floor(v), f64x2.sub(depth, one));
    // Added to 2^52, a whole number stands in the low bits.
    const cells = f64x2.add(f64x2.add(f64x2.mul(row, f64x2.add(width, one)), col), f64x2.splat(4503599627370496));
    const first = heights + (i32x4.extract_lane(cells, 0) << 3);
    const second = heights + (i32x4.extract_lane(cells, 2) << 3);
    const corner = v128.shuffle<f64>(v128.load(first), v128.load(second), 0, 2);
    const riseX = f64x2.sub(v128.shuffle<f64>(v128.load(first), v128.load(second), 1, 3), corner);
    const beyondFirst = v128.load(first + rowBytes);
    const beyondSecond = v128.load(second + rowBytes);
    const riseY = f64x2.sub(v128.shuffle<f64>(beyondFirst, beyondSecond, 0, 2), corner);
    const far = f64x2.sub(v128.shuffle<f64>(beyondFirst, beyondSecond, 1, 3), corner);
    const twist = f64x2.sub(f64x2.sub(far, riseX), riseY);
    u = f64x2.sub(u, col);
    v = f64x2.sub(v, row);
    const alongX = f64x2.add(riseX, f64x2.mul(twist, v));
    const height = f64x2.add(f64x2.add(corner, f64x2.mul(alongX, u)), f64x2.mul(riseY, v));
    const best = pair(zs, k);
    const hits = v128.and(
      v128.and(isInside, f64x2.gt(height, best)),
      v128.and(f64x2.le(height, pair(tops, k)), f64x2.ge(height, pair(bottoms, k))),
    );
    v128.store(zs + (k << 3), v128.bitselect(height, best, hits));
    const slopeX = f64x2.mul(alongX, perCell);
    const slopeY = f64x2.mul(f64x2.add(riseY, f64x2.mul(twist, u)), perCell);
    const up = f64x2.div(
      one,
      f64x2.sqrt(f64x2.add(f64x2.add(f64x2.mul(slopeX, slopeX), f64x2.mul(slopeY, slopeY)), one)),
    );
    const narrowHits = v128.shuffle<i32>(hits, hits, 0, 2, 0, 2);
    putNormals(nxs, k, f64x2.sub(zero, f64x2.mul(slopeX, up)), narrowHits);
    putNormals(nys, k, f64x2.sub(zero, f64x2.mul(slopeY, up)), narrowHits);
    putNormals(nzs, k, up, narrowHits);
  }
  store<f64>(pastLast, spared);
}
