/** Mixes a value into a hash. The result has 30 bits, which every engine passes round without boxing. */
export function mix(hash: number, value: number): number {
  let bits = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.imul(value, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 2;
}

/** Turns a hash into a number from 0 up to 1. */
export const PER_HASH = 1 / 0x40000000;
