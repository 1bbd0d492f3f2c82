// Positions and matrices for the agents in `Drawn.agent`, four at a time, in world units and axes. An index below 0 gives
// zeros. `heightAt` is where the height stands in an x, y, z: 1 or 2.
import { Column, Double, Drawn, Store } from '../../generated/layout';
import { array, double, four, TO_UNITS, valuesAt } from '../memory';
import {
  add,
  all,
  below,
  both,
  cross,
  div,
  dot,
  either,
  length,
  mul,
  pick,
  quantaBetween,
  sub,
  unless,
  withSignOf,
} from './lanes';
import { narrowed } from './stores';

/** Four values of a store of 64 bits, by the byte offsets in one of 32. */
// @inline
function storedAt(name: i32, offsets: v128): v128 {
  const base = array(name);
  return narrowed(
    v128.load64_lane(
      base + 2 * i32x4.extract_lane(offsets, 1),
      v128.load64_zero(base + 2 * i32x4.extract_lane(offsets, 0)),
      1,
    ),
    v128.load64_lane(
      base + 2 * i32x4.extract_lane(offsets, 3),
      v128.load64_zero(base + 2 * i32x4.extract_lane(offsets, 2)),
      1,
    ),
  );
}

/** An index below 0 counts as 0. */
// @inline
function offsetsOf(indices: v128): v128 {
  return i32x4.shl(i32x4.max_s(indices, all(0)), 2);
}

/** Stores four vectors, `stride` bytes apart. */
// @inline
function putVectors(at: usize, stride: i32, heightAt: i32, x: v128, y: v128, height: v128, w: v128): void {
  const second = heightAt == 1 ? height : y;
  const third = heightAt == 1 ? y : height;
  let starts = v128.shuffle<f32>(x, second, 0, 4, 1, 5);
  let ends = v128.shuffle<f32>(third, w, 0, 4, 1, 5);
  v128.store(at, v128.shuffle<f64>(starts, ends, 0, 2));
  v128.store(at + stride, v128.shuffle<f64>(starts, ends, 1, 3));
  starts = v128.shuffle<f32>(x, second, 2, 6, 3, 7);
  ends = v128.shuffle<f32>(third, w, 2, 6, 3, 7);
  v128.store(at + 2 * stride, v128.shuffle<f64>(starts, ends, 0, 2));
  v128.store(at + 3 * stride, v128.shuffle<f64>(starts, ends, 1, 3));
}

/** Fills `previousPlaces` for the first `count` agents. */
export function rememberPlaces(count: i32): void {
  for (let i = 0; i < count; i += 4) {
    const at = array(Column.previousPlaces) + (i << 4);
    putVectors(at, 16, 2, four(Column.x, i), four(Column.y, i), four(Column.height, i), i32x4.splat(-1));
  }
}

/**
 * Ends each `width` values with a place: Position, or the agent's own while that is unusable. Each is moved `lag` of the
 * way back to its previous place.
 */
export function writePlaces(count: i32, width: i32, heightAt: i32, isHeightStored: bool, lag: f32): void {
  const quantum = all(<f32>double(Double.unitScale) * TO_UNITS);
  // A matrix has a 1 after its place. Without room for that, the next place overwrites it.
  let at = array(Drawn.values) + (max(width - 4, 0) << 2);
  for (let k = 0; k < count; k += 4, at += width << 4) {
    const agents = offsetsOf(four(Drawn.agent, k));
    const entities = valuesAt(Column.entity, agents);
    const stored = offsetsOf(entities);
    let x = storedAt(Store.x, stored);
    let y = storedAt(Store.y, stored);
    let height = valuesAt(isHeightStored ? Store.height : Column.height, isHeightStored ? stored : agents);
    const sum = add(add(x, y), height);
    const isUnusable = either(f32x4.ne(sub(sum, sum), all(0)), i32x4.shr_s(entities, 31));
    if (lag != 0 || v128.any_true(isUnusable)) {
      const ownX = valuesAt(Column.x, agents);
      const ownY = valuesAt(Column.y, agents);
      const ownHeight = valuesAt(Column.height, agents);
      x = pick(isUnusable, mul(f32x4.convert_i32x4_s(ownX), quantum), x);
      y = pick(isUnusable, mul(f32x4.convert_i32x4_s(ownY), quantum), y);
      height = pick(isUnusable, ownHeight, height);
      if (lag != 0) {
        const previous = i32x4.shl(agents, 2);
        const back = both(valuesAt(Column.previousPlaces, previous, 12), all(lag));
        x = add(x, mul(quantaBetween(ownX, valuesAt(Column.previousPlaces, previous)), mul(quantum, back)));
        y = add(y, mul(quantaBetween(ownY, valuesAt(Column.previousPlaces, previous, 4)), mul(quantum, back)));
        height = add(height, mul(sub(valuesAt(Column.previousPlaces, previous, 8), ownHeight), back));
      }
    }
    const isNone = i32x4.shr_s(four(Drawn.agent, k), 31);
    putVectors(
      at,
      width << 2,
      heightAt,
      unless(x, isNone),
      unless(y, isNone),
      unless(height, isNone),
      unless(all(1), isNone),
    );
  }
}

/** One column of four matrices. Adding 0 turns -0 into 0. */
// @inline
function putAxis(at: usize, heightAt: i32, x: v128, y: v128, height: v128, size: v128): void {
  putVectors(
    at,
    64,
    heightAt,
    add(mul(x, size), all(0)),
    add(mul(y, size), all(0)),
    add(mul(height, size), all(0)),
    all(0),
  );
}

/**
 * Writes column-major matrices, all but their translations. The model's forward axis is `forwardAt`, times `ahead`, which
 * is ±1. Seen from above, a tilted model still points along its facing.
 */
export function writePoses(count: i32, heightAt: i32, forwardAt: i32, ahead: f32, isTilted: bool): void {
  for (let k = 0, at = array(Drawn.values); k < count; k += 4, at += 256) {
    const agents = offsetsOf(four(Drawn.agent, k));
    let forwardX = valuesAt(Column.facingX, agents);
    let forwardY = valuesAt(Column.facingY, agents);
    let forwardZ = all(0);
    let upX = all(0);
    let upY = all(0);
    let upZ = all(1);
    if (isTilted) {
      const normals = i32x4.add(i32x4.add(agents, agents), agents);
      upX = valuesAt(Column.groundNormals, normals);
      upY = valuesAt(Column.groundNormals, normals, 4);
      upZ = valuesAt(Column.groundNormals, normals, 8);
      upZ = pick(f32x4.eq(either(either(upX, upY), upZ), all(0)), all(1), upZ);
      const drop = dot(forwardX, forwardY, upX, upY);
      const toUnit = withSignOf(div(all(1), length(upZ, drop)), upZ);
      // Along a wall that it stands on, its facing is good as it is.
      const turns = below(f32x4.abs(toUnit), all(Infinity));
      const shortening = pick(turns, mul(upZ, toUnit), all(1));
      forwardX = mul(forwardX, shortening);
      forwardY = mul(forwardY, shortening);
      forwardZ = sub(forwardZ, both(turns, mul(drop, toUnit)));
    }
    const size = four(Drawn.size, k);
    putAxis(at + (heightAt << 4), heightAt, upX, upY, upZ, size);
    putAxis(at + (forwardAt << 4), heightAt, forwardX, forwardY, forwardZ, mul(size, all(ahead)));
    // Swapping y and z mirrors the world and the model alike, so this holds for either up axis.
    putAxis(
      at + ((3 - heightAt - forwardAt) << 4),
      heightAt,
      cross(upY, upZ, forwardY, forwardZ),
      cross(upZ, upX, forwardZ, forwardX),
      cross(upX, upY, forwardX, forwardY),
      mul(size, all(forwardAt == 0 ? ahead : -ahead)),
    );
  }
}
