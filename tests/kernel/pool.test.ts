import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Pool } from '../../src/kernel/pool.js';

function newPool() {
  const arena = { end: 0, most: 0 };
  const pool = new Pool((bytes) => Object.assign(arena, { end: bytes, most: Math.max(arena.most, bytes) }));
  return { pool, arena };
}

describe('the pool of blocks', () => {
  it('hands out aligned blocks that lie in the arena and never overlap, and is whole again once they are back', () => {
    const moves = fc.array(
      fc.record({ bytes: fc.integer({ min: 1, max: 5000 }), gives: fc.boolean(), which: fc.nat() }),
      {
        maxLength: 200,
        size: 'max',
      },
    );
    const property = fc.property(moves, (moves) => {
      const { pool, arena } = newPool();
      const held = [];
      for (const { bytes, gives, which } of moves) {
        if (gives && held.length > 0) {
          pool.give(...held.splice(which % held.length, 1)[0]);
          continue;
        }
        const block = pool.take(bytes);
        expect(block > 0 && block % 16 === 0).toBe(true);
        expect(held.filter(([other, size]) => other <= block + bytes - 1 && block < other + size)).toEqual([]);
        held.push([block, bytes]);
        expect(Math.max(...held.map(([start, size]) => start + size))).toBeLessThanOrEqual(arena.end);
      }
      for (const [block, bytes] of held) pool.give(block, bytes);
      expect(pool.take(1 << 24)).toBe(16);
    });
    fc.assert(property, { seed: 5, numRuns: 100 });
  });

  it('takes back a block that was never taken, of no bytes', () => {
    const { pool } = newPool();
    pool.give(0, 0);
    expect([pool.take(1), pool.take(1)]).toEqual([16, 32]);
  });

  it('leaves nothing behind a block that keeps outgrowing its place', () => {
    const { pool, arena } = newPool();
    for (let bytes = 1024; bytes <= 65536; bytes += 1024) pool.give(pool.take(bytes), bytes);
    expect(arena.most).toBe(16 + 65536);
  });
});
