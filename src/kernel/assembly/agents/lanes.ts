// Short names for arithmetic on four floats at once. A mask has all bits set in the lanes where it holds.
import { Word } from '../../generated/layout';
import { TO_UNITS, word } from '../memory';

// @inline
export function all(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// @inline
export function least(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

// @inline
export function most(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

// @inline
export function below(a: v128, b: v128): v128 {
  return f32x4.lt(a, b);
}

// @inline
export function both(a: v128, b: v128): v128 {
  return v128.and(a, b);
}

// @inline
export function either(a: v128, b: v128): v128 {
  return v128.or(a, b);
}

/** `value`, but 0 in the lanes of `mask`. */
// @inline
export function unless(value: v128, mask: v128): v128 {
  return v128.andnot(value, mask);
}

// @inline
export function pick(mask: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, mask);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}

// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}

// @inline
export function length(x: v128, y: v128): v128 {
  return f32x4.sqrt(dot(x, y, x, y));
}

/** `value`, negated where `sign` is negative. */
// @inline
export function withSignOf(value: v128, sign: v128): v128 {
  return v128.xor(value, both(sign, i32x4.splat(0x80000000)));
}

// @inline
export function lacks(flags: v128, bits: i32): v128 {
  return i32x4.eq(both(flags, i32x4.splat(bits)), i32x4.splat(0));
}

/** Lanes with any of `bits`, which leave out the top one. */
// @inline
export function has(flags: v128, bits: i32): v128 {
  return i32x4.gt_s(both(flags, i32x4.splat(bits)), i32x4.splat(0));
}

// @inline
export function bitsWhere(mask: v128, bits: i32): v128 {
  return both(mask, i32x4.splat(bits));
}

// @inline
export function quantaBetween(from: v128, to: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.sub(to, from));
}

// @inline
export function unitsBetween(from: v128, to: v128): v128 {
  return mul(quantaBetween(from, to), all(TO_UNITS));
}

// @inline
export function indicesFrom(first: i32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
}

// @inline
export function isBefore(first: i32, end: i32): v128 {
  return i32x4.lt_s(indicesFrom(first), i32x4.splat(end));
}

/** Lanes whose dense index is that of an agent. */
// @inline
export function agentsFrom(first: i32): v128 {
  return isBefore(first, word(Word.agentCount));
}

/** To the nearest integers, as `round` does. */
// @inline
export function rounded(values: v128): v128 {
  return roundedBy(values, i32x4.splat(ROUNDER));
}

/** The bits of 1.5 × 2²³. A hot loop passes them to `roundedBy` itself, so that they stay in a register. */
export const ROUNDER = 0x4b400000;

// @inline
export function roundedBy(values: v128, rounder: v128): v128 {
  return i32x4.sub(add(values, rounder), rounder);
}
