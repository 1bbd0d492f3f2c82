import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BoxIndex } from '../../src/base/boxIndex.js';
import { overlaps } from '../../src/base/rects.js';

// Near places share cells, and far ones wrap round the keys.
const place = fc.oneof(fc.integer({ min: -150, max: 150 }), fc.integer({ min: -3e6, max: 3e6 }));
const size = fc.oneof(fc.nat(100), fc.nat(4e6));
const box = fc
  .tuple(place, place, size, size)
  .map(([minX, minY, width, height]) => ({ minX, minY, maxX: minX + width, maxY: minY + height }));
const shapeOf = (fork) => fork && [fork.box, fork.entries, fork.parts.map(shapeOf)];

it('a box index lists by rank what a scan would, and has the same shape whatever came and went', () => {
  const items = fc.array(fc.record({ box, stays: fc.boolean() }), { maxLength: 60, size: 'max' });
  const property = fc.property(items, box, (all, asked) => {
    const [edited, fresh] = [new BoxIndex(), new BoxIndex()];
    const entries = all.map((item, rank) => [item, rank, item.box] as const);
    const standing = entries.filter(([item]) => item.stays);
    for (const [item, rank] of [...entries].reverse()) edited.put(item, item.box, rank);
    for (const item of all) if (!item.stays) edited.put(item, item.box);
    for (const [item, rank] of standing) fresh.put(item, item.box, rank);

    const found = standing.filter(([item]) => overlaps(item.box, asked));
    expect(edited.within(asked)).toEqual(found);
    expect(edited.anyIn(asked)).toBe(found.length > 0);
    expect(shapeOf(edited.root)).toEqual(shapeOf(fresh.root));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
