import type { GroundSource } from '../../src/level/ground/index.js';

export function probe(source: GroundSource, x: number, y: number, top = Infinity, bottom = -Infinity) {
  const hit = { z: NaN, nx: NaN, ny: NaN, nz: NaN };
  return source.trace(x, y, top, bottom, hit) ? hit : undefined;
}
