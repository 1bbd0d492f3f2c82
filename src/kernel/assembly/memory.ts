import { Param, QUANTA_IN_UNIT } from '../generated/layout';

export const TO_QUANTA: f32 = <f32>QUANTA_IN_UNIT;
export const TO_UNITS: f32 = 1 / <f32>QUANTA_IN_UNIT;

/** The address of an array in an arena. */
// @inline
export function array(name: i32): usize {
  return load<usize>(name << 2);
}

// @inline
export function word(name: i32): i32 {
  return load<i32>(name << 2);
}

// @inline
export function setWord(name: i32, value: i32): void {
  store<i32>(name << 2, value);
}

// @inline
export function param(name: Param): f32 {
  return load<f32>(name << 2);
}

/** Quanta that a speed of one unit a second covers in a step. */
// @inline
export function unitStride(): f32 {
  return param(Param.dt) * TO_QUANTA;
}

// @inline
export function double(name: i32): f64 {
  return load<f64>(name << 3);
}

// @inline
export function setDouble(name: i32, value: f64): void {
  store<f64>(name << 3, value);
}

// @inline
export function byte(name: i32, index: i32): i32 {
  return load<u8>(array(name) + index);
}

// @inline
export function int(name: i32, index: i32): i32 {
  return load<i32>(array(name) + (index << 2));
}

// @inline
export function setInt(name: i32, index: i32, value: i32): void {
  store<i32>(array(name) + (index << 2), value);
}

// @inline
export function float(name: i32, index: i32): f32 {
  return load<f32>(array(name) + (index << 2));
}

// @inline
export function setFloat(name: i32, index: i32, value: f32): void {
  store<f32>(array(name) + (index << 2), value);
}

/** Four values from `index` on. */
// @inline
export function four(name: i32, index: i32): v128 {
  return v128.load(array(name) + (index << 2));
}

// @inline
export function putFour(name: i32, index: i32, values: v128): void {
  v128.store(array(name) + (index << 2), values);
}

// @inline
export function fourBytes(name: i32, index: i32): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(array(name) + index)));
}

/** Four values of an array, each `skip` bytes past one of these byte offsets. */
// @inline
export function pluck(name: i32, a: usize, b: usize, c: usize, d: usize, skip: usize = 0): v128 {
  const base = array(name) + skip;
  const low = v128.load32_lane(base + b, v128.load32_zero(base + a), 1);
  return v128.load32_lane(base + d, v128.load32_lane(base + c, low, 2), 3);
}

/** The same, with the offsets in a vector. */
// @inline
export function valuesAt(name: i32, offsets: v128, skip: usize = 0): v128 {
  return pluck(
    name,
    i32x4.extract_lane(offsets, 0),
    i32x4.extract_lane(offsets, 1),
    i32x4.extract_lane(offsets, 2),
    i32x4.extract_lane(offsets, 3),
    skip,
  );
}

/** Writes four values to those offsets. Where two are the same, the earlier lane's value stays. */
// @inline
export function setValuesAt(name: i32, offsets: v128, values: v128): void {
  const base = array(name);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 3), values, 3);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 2), values, 2);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 1), values, 1);
  v128.store32_lane(base + i32x4.extract_lane(offsets, 0), values, 0);
}

/** Writes the lanes of `mask` and keeps the others. */
// @inline
export function setFour(name: i32, index: i32, value: v128, mask: v128): void {
  const address = array(name) + (index << 2);
  v128.store(address, v128.bitselect(value, v128.load(address), mask));
}

/** To the nearest integer, for magnitudes below 2²². Adding 1.5 × 2²³ leaves that integer in the low bits. */
// @inline
export function round(value: f32): i32 {
  return reinterpret<i32>(value + <f32>12582912) - 0x4b400000;
}

export function lengthOf(x: f32, y: f32): f32 {
  return sqrt(x * x + y * y);
}

// Plain comparisons: the built-in min and max pay for their handling of NaN.
// @inline
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

// @inline
export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}
