import { expect, it } from 'vitest';
import { GroundUnit } from '../../src/kernel/groundUnit.js';
import { heightfieldGround } from '../../src/level/ground/index.js';
import { TraceBatch } from '../../src/level/ground/types.js';
import { probe } from './support.js';

const flat = (side, height) =>
  heightfieldGround({ heights: new Float32Array(side * side).fill(height), cols: side, rows: side, cellSize: 1 });
const tenantOf = (length) => ({ arrays: [new Float64Array(length)], blocks: [], filling: 0 });

it('hundreds of ground sources answer by turns, while others are made and dropped', () => {
  const kept = Array.from({ length: 300 }, (_, k) => flat(2 + (k % 40), k));
  for (let round = 0; round < 8; round++) {
    expect(probe(flat(500, -round - 1), 499, 499, 1000, -1000)?.z).toBe(-round - 1);
    expect(kept.map((ground) => probe(ground, 1, 1, 1000, -1000)?.z)).toEqual(kept.map((_, k) => k));
  }
});

it('the memory of ground sources follows those in use, and they stay in it once they fit', () => {
  const unit = new GroundUnit();
  const kept = [tenantOf(50_000), tenantOf(80_000)];
  for (let round = 0; round < 200; round++) for (const tenant of [tenantOf(100_000), ...kept]) unit.admit(tenant, 1);
  expect(unit.memory!.buffer.byteLength).toBeLessThan(2 * 8 * 230_000);

  const fillings = kept.map(({ filling }) => filling);
  for (const tenant of [...kept, ...kept]) unit.admit(tenant, 1);
  expect(kept.map(({ filling }) => filling)).toEqual(fillings);
});

it('a heightfield gives what plain bilinear blending does, and leaves the entries past an odd count alone', () => {
  const [cols, rows, count] = [7, 5, 101];
  const heights = Array.from({ length: cols * rows }, (_, k) => 10 * Math.sin(k * k));
  const batch = new TraceBatch(count + 1);
  batch.count = count;
  batch.x.forEach((_, k) => (batch.x[k] = 9 + 10 * Math.sin(k + 2)));
  batch.y.forEach((_, k) => (batch.y[k] = 6 + 7 * Math.cos(1.7 * k)));
  [batch.x[count], batch.y[count]] = [1, 1];
  batch.top.fill(100);
  batch.bottom.fill(-100);
  heightfieldGround({ heights, cols, rows, cellSize: 3 }).traceBatch!(batch);

  const blended = (u, v) => {
    const weight = (k) =>
      Math.max(1 - Math.abs((k % cols) - u), 0) * Math.max(1 - Math.abs(Math.floor(k / cols) - v), 0);
    const isInside = u >= 0 && v >= 0 && u <= cols - 1 && v <= rows - 1;
    return isInside
      ? expect.closeTo(
          heights.reduce((sum, height, k) => sum + height * weight(k), 0),
          9,
        )
      : -Infinity;
  };
  expect([...batch.z]).toEqual([...batch.x].map((x, k) => (k < count ? blended(x / 3, batch.y[k] / 3) : -Infinity)));
});
