// How the built-in classes check their options and scale their defaults.
import { checkInteger, checkNumber, checkObject, checkPositive, expected } from '../../base/checks.js';
import type { Vector2 } from '../types.js';

export interface NumberRule {
  fallback: number;
  /** A length, speed or acceleration: the default is multiplied by `unitScale`, and a given value is not. */
  scales?: boolean;
  /** Otherwise it may be 0. */
  isPositive?: boolean;
  max?: number;
}

/** Far above any useful setting, and low enough that no product of a few overflows a state float. */
const MAX_SETTING = 1e9;

/** Checks the keys and the numbers now. Returns what fills in the defaults for a `unitScale`. */
export function readNumbers<Key extends string>(
  options: Partial<Record<NoInfer<Key>, number>>,
  rules: Record<Key, NumberRule>,
  otherKeys: readonly string[] = [],
): (unitScale: number) => Record<Key, number> {
  const keys = Object.keys(rules) as Key[];
  const given = { ...checkObject(options, 'options', [...keys, ...otherKeys]) };
  for (const key of keys) {
    if (given[key] === undefined) continue;
    if (rules[key].isPositive) checkPositive(given[key], `options.${key}`);
    checkNumber(given[key], `options.${key}`, 0, rules[key].max ?? MAX_SETTING);
  }
  return (unitScale) => {
    const values = {} as Record<Key, number>;
    for (const key of keys) values[key] = given[key] ?? rules[key].fallback * (rules[key].scales ? unitScale : 1);
    return values;
  };
}

/** Returns a copy. A height is refused: a y-up game's point would otherwise lose its z without a word. */
export function readPlace(place: Vector2, name: string): Vector2 {
  const { x, y, z = 0 } = checkObject<Vector2 & { z?: number }>(place, name);
  if (z !== 0) throw expected(`${name}.z`, 'left out, as x and y are on the ground plane whichever axis is up', z);
  return {
    x: checkNumber(x, `${name}.x`, -MAX_SETTING, MAX_SETTING),
    y: checkNumber(y, `${name}.y`, -MAX_SETTING, MAX_SETTING),
  };
}

export function readList<Item, Result>(
  list: readonly Item[],
  name: string,
  read: (item: Item, name: string) => Result,
): Result[] {
  if (!Array.isArray(list)) throw expected(name, 'an array', list);
  return Array.from(list, (item, k) => read(item, `${name}[${k}]`));
}

/** A line through places, without those that repeat the one before. */
export function readPath(points: readonly Vector2[], name: string): Vector2[] {
  const path = readList(points, name, readPlace).filter(
    ({ x, y }, k, all) => k === 0 || x !== all[k - 1].x || y !== all[k - 1].y,
  );
  checkInteger(path.length, `The number of different places in ${name}`, 2);
  return path;
}

/** Keeps what a class works out for each `unitScale`, so that one instance can serve crowds of several. */
export class PerScale<T> {
  private readonly built = new Map<number, T>();
  private unitScale = NaN;
  private current!: T;

  constructor(private readonly build: (unitScale: number) => T) {}

  at(crowd: { readonly unitScale: number }): T {
    if (crowd.unitScale !== this.unitScale) this.change(crowd.unitScale);
    return this.current;
  }

  private change(unitScale: number): void {
    if (!this.built.has(unitScale)) this.built.set(unitScale, this.build(unitScale));
    this.current = this.built.get(unitScale)!;
    this.unitScale = unitScale;
  }
}
