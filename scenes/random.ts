export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** Both ends included. */
  integer(min: number, max: number): number;
  pick<T>(items: readonly T[]): T;
}

/** A 32-bit linear congruential generator, of which only the high bits matter. */
export function seededRandom(seed: number): Random {
  // Scrambled, so that neighbouring seeds don't start alike.
  let state = Math.imul(seed + 1, 0x9e3779b1);
  state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
  const next = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 0x100000000;
  const integer = (min: number, max: number): number => min + Math.floor(next() * (max - min + 1));
  return { next, integer, pick: (items) => items[integer(0, items.length - 1)] };
}
