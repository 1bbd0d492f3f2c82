import { CrowdError } from '../../base/errors.js';
import { parseDecimal, quote } from './source.js';

/** A record made from XML carries a function under this key that gives its line. */
export const LINE = Symbol('line');

export type FileRecord = Record<string, unknown> & { [LINE]?: () => number };

/** An object of a parsed file. It reads values with checks, and its errors say where in the file they arose. */
export class Fields {
  readonly record: FileRecord;
  readonly file: string;
  /** The way to this object from the root, such as `layers[2] "Walls"`. */
  private readonly path: string;

  constructor(record: unknown, file: string, path = '') {
    this.record = (record ?? {}) as FileRecord;
    this.file = file;
    this.path = path;
    if (typeof record !== 'object' || !record || Array.isArray(record))
      throw this.error(`expected an object, not ${quote(record)}`);
  }

  /** `linesBelow` counts from the line on which the object starts. */
  error(cause: string, linesBelow = 0): CrowdError {
    const line = this.record[LINE]?.();
    const place = [this.file, line && `line ${line + linesBelow}`, this.path];
    return new CrowdError(`${place.filter(Boolean).join(', ')}: ${cause}`);
  }

  has(key: string): boolean {
    return this.record[key] !== undefined && this.record[key] !== null;
  }

  private required(key: string, fallback: unknown): unknown {
    const value = this.record[key] ?? fallback;
    if (value === undefined) throw this.error(`"${key}" is missing`);
    return value;
  }

  /** XML has only strings, so a number may be written as one. A null is a number that was lost, not a default. */
  number(key: string, fallback?: number): number {
    const value = this.record[key] === null ? null : this.required(key, fallback);
    const number = typeof value === 'string' ? parseDecimal(value.trim()) : value;
    if (!Number.isFinite(number)) throw this.error(`"${key}" must be a finite number, not ${quote(value)}`);
    return number as number;
  }

  integer(key: string, least = -Infinity, fallback?: number): number {
    const value = this.number(key, fallback);
    if (Number.isInteger(value) && value >= least) return value;
    throw this.error(`"${key}" must be a whole number${least > -Infinity ? `, ${least} or more` : ''}, not ${value}`);
  }

  string(key: string, fallback?: string): string {
    const value = this.required(key, fallback);
    if (typeof value !== 'string') throw this.error(`"${key}" must be a string, not ${quote(value)}`);
    return value;
  }

  /** The first of the choices is the default. */
  oneOf(key: string, choices: string[]): string {
    const value = this.string(key, choices[0]);
    if (choices.includes(value)) return value;
    throw this.error(`"${key}" must be ${choices.map(quote).join(' or ')}, not ${quote(value)}`);
  }

  flag(key: string, fallback = false): boolean {
    const value = this.required(key, fallback);
    const text = typeof value === 'object' ? '' : String(value).trim();
    if (!/^(true|false|1|0)$/i.test(text)) throw this.error(`"${key}" must be true or false, not ${quote(value)}`);
    return /^(true|1)$/i.test(text);
  }

  list(key: string, fallback?: unknown[]): unknown[] {
    const value = this.required(key, fallback);
    if (!Array.isArray(value)) throw this.error(`"${key}" must be a list, not ${quote(value)}`);
    return value;
  }

  /** An object that is absent reads as an empty one. */
  child(key: string): Fields {
    return this.nested(this.record[key] ?? {}, key);
  }

  /** A list that is absent reads as an empty one. */
  children(key: string): Fields[] {
    return this.list(key, []).map((item, i) => this.nested(item, `${key}[${i}]`));
  }

  private nested(item: unknown, step: string): Fields {
    const { name, identifier, __identifier } = Object(item) as FileRecord;
    const label = name || identifier || __identifier;
    return new Fields(item, this.file, `${this.path && `${this.path} > `}${step}${label ? ` ${quote(label)}` : ''}`);
  }
}
