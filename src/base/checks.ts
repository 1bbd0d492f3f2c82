// The argument checks of the whole library. Each throws a `CrowdError` that names the argument and what was expected.
import { CrowdError } from './errors.js';
import type { Point, Rect, UpAxis } from './types.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return isList(value) ? `a list of ${value.length}` : 'an object';
}

export function expected(name: string, what: string, value: unknown): CrowdError {
  return new CrowdError(`${name} must be ${what}, but is ${describe(value)}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);
}

export function checkNumber(value: unknown, name: string, min = -Infinity, max = Infinity): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) throw expected(name, 'a finite number', value);
  if (value < min || value > max)
    throw expected(name, max === Infinity ? `at least ${min}` : `from ${min} to ${max}`, value);
  return value;
}

export function checkPositive(value: unknown, name: string): number {
  if (checkNumber(value, name) <= 0) throw expected(name, 'above 0', value);
  return value as number;
}

export function checkInteger(value: unknown, name: string, min?: number, max?: number): number {
  if (!Number.isInteger(checkNumber(value, name, min, max))) throw expected(name, 'a whole number', value);
  return value as number;
}

export function checkBoolean(value: unknown, name: string): boolean {
  if (typeof value !== 'boolean') throw expected(name, 'true or false', value);
  return value;
}

export function checkString(value: unknown, name: string): string {
  if (typeof value !== 'string') throw expected(name, 'a string', value);
  return value;
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw expected(name, 'a function', value);
}

export function checkChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (!choices.includes(value as T)) throw expected(name, `one of ${choices.join(', ')}`, value);
  return value as T;
}

/** With `keys`, also refuses any other key, which is most often a typing error. */
export function checkObject<T>(value: T, name: string, keys?: readonly string[]): T {
  if (typeof value !== 'object' || value === null) throw expected(name, 'an object', value);
  if (keys) for (const key of Object.keys(value)) checkChoice(key, `A key of ${name}`, keys);
  return value;
}

/** A list of finite numbers whose length is a multiple of `stride`. */
export function checkNumbers(value: unknown, name: string, stride = 1): ArrayLike<number> {
  if (!isList(value)) throw expected(name, 'a list of numbers', value);
  if (value.length % stride !== 0) throw expected(name, `a list of ${stride} numbers for each entry`, value);
  for (let k = 0; k < value.length; k++) if (!Number.isFinite(value[k])) checkNumber(value[k], `${name}[${k}]`);
  return value as ArrayLike<number>;
}

/** A list of exactly `count` finite numbers. */
export function checkCounted(value: unknown, name: string, count: number): ArrayLike<number> {
  if (isList(value) && value.length !== count) throw expected(name, `${count} numbers`, value);
  return checkNumbers(value, name);
}

/** A point whose z may be left out. */
export function checkPoint(point: Point, name: string): Point {
  checkNumber(checkObject(point, name).x, `${name}.x`);
  checkNumber(point.y, `${name}.y`);
  if (point.z !== undefined) checkNumber(point.z, `${name}.z`);
  return point;
}

export function checkRect(rect: Rect): Rect {
  checkObject(rect, 'rect');
  for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) checkNumber(rect[side], `rect.${side}`);
  return rect;
}

export function checkUpAxis(value: unknown, name = 'upAxis'): UpAxis {
  return checkChoice<UpAxis>(value, name, ['y', 'z']);
}

/** Three vertex numbers for each triangle. */
export function checkTriangles(value: unknown, name: string, vertexCount: number): void {
  const list = checkNumbers(value, name, 3);
  for (let k = 0; k < list.length; k++) {
    if (Number.isInteger(list[k]) && list[k] >= 0 && list[k] < vertexCount) continue;
    throw expected(`${name}[${k}]`, `the index of one of the ${vertexCount} vertices`, list[k]);
  }
}

export function checkIntegers(value: unknown, name: string): ArrayLike<number> {
  if (value instanceof Int32Array) return value;
  const list = checkNumbers(value, name);
  for (let k = 0; k < list.length; k++) if (!Number.isInteger(list[k])) checkInteger(list[k], `${name}[${k}]`);
  return list;
}

export type Output = Float32Array | Int32Array | Uint8Array;

/** The caller's `out` when given, else a new array. A longer `out` comes back as a view of the part that is filled. */
export function outputOf<T extends Output>(Type: new (length: number) => T, length: number, out: T | undefined): T {
  if (out === undefined) return new Type(length);
  if (!(out instanceof Type)) throw expected('out', `a ${Type.name}`, out);
  if (out.length < length) throw expected('out', `at least ${length} long`, out);
  return out.length === length ? out : (out.subarray(0, length) as T);
}

/** Refuses one whose sides are the wrong way round. */
export function copyRect(rect: Rect): Rect {
  const { minX, minY, maxX, maxY } = checkRect(rect);
  return { minX, minY, maxX: checkNumber(maxX, 'rect.maxX', minX), maxY: checkNumber(maxY, 'rect.maxY', minY) };
}
