import { expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { Segment } from '../../src/mass/classes/segment.js';
import { SegmentTree } from '../../src/mass/classes/segmentTree.js';

/** A random walk on whole numbers, so that many segments are equally near to a point. */
function walk(count: number) {
  const random = seededRandom(count);
  let from = { x: 0, y: 0 };
  return Array.from({ length: count }, (_, k) => {
    const step = random.pick([-8, -4, 4, 8]);
    return new Segment(from, (from = k % 2 ? { ...from, x: from.x + step } : { ...from, y: from.y + step }));
  });
}

it.each([1, 8, 9, 1000])('finds the first of the nearest of %i segments', (count) => {
  const random = seededRandom(1);
  const segments = walk(count);
  const tree = new SegmentTree(segments);
  for (let trial = 0; trial < 300; trial++) {
    const point = { x: random.integer(-200, 200), y: random.integer(-200, 200) };
    const distances = segments.map((segment) => segment.distanceTo(point));
    expect(tree.nearestTo(point)).toBe(distances.indexOf(Math.min(...distances)));
  }
});

it('measures few of the segments of a long road', () => {
  let measured = 0;
  class Counted extends Segment {
    override distanceTo(point) {
      measured++;
      return super.distanceTo(point);
    }
  }
  const road = Array.from({ length: 20_000 }, (_, k) => new Counted({ x: 20 * k, y: 0 }, { x: 20 * k + 20, y: 0 }));
  expect(new SegmentTree(road).nearestTo({ x: 123_450, y: 5000 })).toBe(6172);
  expect(measured).toBeLessThan(50);
});
