import { Column, Param, QUANTA, TEAM_RULES, TEAM_SHIFT, Word } from '../layout';

export const TO_QUANTA: f32 = <f32>QUANTA;
export const TO_UNITS: f32 = 1 / <f32>QUANTA;

/** The address of a `Column` or `Sorted` array. */
// @inline
export function array(name: i32): usize {
  return load<usize>(name << 2);
}

// @inline
export function word(name: Word): i32 {
  return load<i32>(name << 2);
}

// @inline
export function setWord(name: Word, value: i32): void {
  store<i32>(name << 2, value);
}

// @inline
export function param(name: Param): f32 {
  return load<f32>(name << 2);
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

/** Writes the lanes of `mask` and keeps the others. */
// @inline
export function setFour(name: i32, index: i32, value: v128, mask: v128): void {
  const address = array(name) + (index << 2);
  v128.store(address, v128.bitselect(value, v128.load(address), mask));
}

// @inline
export function changeFlags(agent: i32, set: i32, clear: i32): void {
  setInt(Column.flags, agent, (int(Column.flags, agent) & ~clear) | set);
}

// @inline
export function isTurnOf(agent: i32, turns: i32): bool {
  return ((turns >>> (agent & 31)) & 1) != 0;
}

// @inline
export function ruleBetween(flags: i32, otherFlags: i32): i32 {
  return load<u8>(((flags >>> TEAM_SHIFT) << 8) + (otherFlags >>> TEAM_SHIFT), TEAM_RULES);
}

/** To the nearest integer, for magnitudes below 2²². Adding 1.5 × 2²³ leaves that integer in the low bits. */
// @inline
export function round(value: f32): i32 {
  return reinterpret<i32>(value + <f32>12582912) - 0x4b400000;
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
