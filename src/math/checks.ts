import { CrowdError } from '../errors.js';
import type { Point, UpAxis } from '../types.js';

function refuse(name: string, expected: string, value: unknown): never {
  const isObject = typeof value === 'object' && value !== null;
  const found = typeof value === 'string' ? `"${value}"` : isObject ? 'an object' : String(value);
  throw new CrowdError(`${name} must be ${expected}, but is ${found}`);
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null) refuse(name, 'an object', value);
}

export function checkPositive(value: number, name: string): void {
  if (!Number.isFinite(value) || value <= 0) refuse(name, 'a finite number above 0', value);
}

export function checkUpAxis(upAxis: UpAxis): void {
  if (upAxis !== 'y' && upAxis !== 'z') refuse('upAxis', '"y" or "z"', upAxis);
}

/** A point whose z may be left out. */
export function checkOffset(point: Point, name: string): void {
  checkObject(point, name);
  const { x, y, z = 0 } = point;
  for (const [axis, value] of Object.entries({ x, y, z })) {
    if (!Number.isFinite(value)) refuse(`${name}.${axis}`, 'a finite number', value);
  }
}

/** An array of finite numbers, and exactly `length` of them if that is given. */
export function checkNumbers(values: ArrayLike<number>, name: string, length?: number): void {
  if (typeof values !== 'object' || !Number.isInteger(values?.length)) refuse(name, 'an array of numbers', values);
  if (length !== undefined && values.length !== length) refuse(`the length of ${name}`, `${length}`, values.length);
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) refuse(`${name}[${i}]`, 'a finite number', values[i]);
  }
}

export function checkTriples(values: ArrayLike<number>, name: string): void {
  checkNumbers(values, name);
  if (values.length % 3 !== 0) refuse(`the length of ${name}`, 'a multiple of 3', values.length);
}
