import { describe, expect, it } from 'vitest';
import { arrangements, assignmentCost, block, collidingShare, leastSpacing, mean } from './support.js';
import { noise, openGround, request, planFormation } from './support.js';

const SHAPES = ['blob', 'box', 'wedge'] as const;
const TURNED = { anchorX: 500, anchorY: -70, facingX: 0.6, facingY: 0.8 };

/** Members in each row, from the front. */
function rowSizes(count: number, shape) {
  const { x, y } = planFormation(request(block(count), { ...TURNED, shape }), openGround);
  const ahead = Array.from(x, (_, i) => Math.round(0.6 * x[i] + 0.8 * y[i] + 0.1)).sort((a, b) => b - a);
  return [...new Set(ahead)].map((row) => ahead.filter((value) => value === row).length);
}

describe('shapes on open ground', () => {
  it.each(SHAPES)('a %s of one stands on the anchor, and one of none is empty', (shape) => {
    const { x, y } = planFormation(request([[3, 4]], { ...TURNED, shape }), openGround);
    expect([...x, ...y]).toEqual([500, -70]);
    expect(planFormation(request([], { shape }), openGround).x).toHaveLength(0);
  });

  it('has the rows of a hexagon, a block and a triangle', () => {
    expect(rowSizes(19, 'blob')).toEqual([3, 4, 5, 4, 3]);
    expect(rowSizes(20, 'box')).toEqual([5, 5, 5, 5]);
    expect(rowSizes(13, 'wedge')).toEqual([1, 2, 3, 4, 3]);
  });

  it.each(SHAPES)('a %s of any size is centred and evenly spaced', (shape) => {
    for (let count = 2; count < 260; count++) {
      const members = request(block(count), { ...TURNED, shape, spacing: 0.5 + (count % 4) / 2 });
      const slots = planFormation(members, openGround);
      expect(leastSpacing(members, slots)).toBeCloseTo(members.spacing, 6);
      const offCentre = Math.hypot(mean(slots.x) - 500, mean(slots.y) + 70);
      expect(offCentre, `${count}`).toBeLessThan(shape === 'blob' ? 9 * members.spacing : 1e-6);
    }
  });

  it('a blob is round, with a member on the anchor', () => {
    for (const count of [7, 50, 1000, 30_000]) {
      const { x, y } = planFormation(request(block(count)), openGround);
      const distances = x.map((_, i) => Math.hypot(x[i], y[i])).sort();
      expect(new Set(Array.from(x, (_, i) => `${x[i]} ${y[i]}`)).size).toBe(count);
      expect(distances[0]).toBe(0);
      expect(distances[count - 1] / 33).toBeLessThan(Math.sqrt((count * 0.866) / Math.PI) + 0.3);
    }
  });

  it('reads only `count` members', () => {
    const members = request(block(30), { count: 20 }, (i) => (i < 20 ? 15 : NaN));
    expect(planFormation(members, openGround)).toEqual(planFormation(request(block(30).slice(0, 20)), openGround));
  });
});

describe('assignment', () => {
  it.each([4, 5])('nobody in a box %d deep, ordered 300 to its rear, walks more than 380', (depth) => {
    const members = request(block(20, depth, 0), { shape: 'box', facingX: -1 });
    Object.assign(members, { anchorX: mean(members.x) - 300, anchorY: mean(members.y) });
    const { x, y } = planFormation(members, openGround);
    expect(Math.max(...x.map((_, i) => Math.hypot(x[i] - members.x[i], y[i] - members.y[i])))).toBeLessThan(380);
  });

  it.each(SHAPES)('a settled %s that is ordered on keeps over 99 in 100 in their places', (shape) => {
    for (const count of [20, 100, 1000]) {
      const first = planFormation(request(block(count), { shape }), openGround);
      const settled = Array.from(first.x, (x, i): [number, number] => [x + 8 * noise(i), first.y[i] + 8 * noise(-i)]);
      const { x, y } = planFormation(request(settled, { shape, anchorX: 900 }), openGround);
      const displaced = x.filter((_, i) => Math.hypot(x[i] - 900 - first.x[i], y[i] - first.y[i]) > 1);
      expect(displaced.length).toBeLessThan(count / 100);
    }
  });

  describe.each(Object.entries(arrangements))('from a %s', (_, arrange) => {
    it.each(SHAPES)('to a %s is near the best, and few paths meet', (shape) => {
      for (const count of [20, 90, 200]) {
        const members = request(arrange(count), { shape });
        const slots = planFormation(members, openGround);
        const { actual, optimal } = assignmentCost(members, slots);
        expect(actual).toBeLessThanOrEqual(count <= 32 ? optimal * (1 + 1e-9) : optimal * 1.25);
        expect(collidingShare(members, slots)).toBeLessThanOrEqual(count < 100 ? 0 : 0.1);
      }
    });
  });

  it.each([5, 700])('gives %d members on one point a slot each', (count) => {
    const members = request(block(count, 1, 0, 0));
    expect(leastSpacing(members, planFormation(members, openGround))).toBeCloseTo(1.1, 6);
  });
});

describe('mixed radii', () => {
  describe.each<[string, (i: number) => number, number]>([
    ['8 to 45', (i) => 8 + 37 * noise(i), 0.5],
    ['a few giants', (i) => (i % 97 === 45 ? 60 : 15), 0.7],
    ['nearly equal', (i) => 15 + noise(i), 0.7],
    ['1 to 240', (i) => 1 + 239 * noise(i) ** 4, 0.5],
  ])('%s', (_, radiusOf, leastDensity) => {
    it.each(SHAPES)('never overlap in a %s', (shape) => {
      for (const count of [2, 3, 10, 60, 400]) {
        const members = request(block(count), { ...TURNED, shape }, radiusOf);
        expect(leastSpacing(members, planFormation(members, openGround))).toBeGreaterThan(1.1 - 1e-6);
      }
    });

    it('pack compactly, in the order they came in', () => {
      const members = request(block(400), {}, radiusOf);
      const { x, y } = planFormation(members, openGround);
      const areas = members.radius.map((radius) => (1.1 * radius) ** 2);
      // A disc's mean squared distance from its middle is half its squared radius.
      const squaredRadius = (2 * mean(areas.map((area, i) => area * (x[i] ** 2 + y[i] ** 2)))) / mean(areas);
      expect((400 * mean(areas)) / squaredRadius).toBeGreaterThan(leastDensity);
      const scale = Math.sqrt(squaredRadius * Math.PI) / 800;
      const astray = x.map((_, i) => Math.hypot(x[i] / scale - members.x[i] - 2620, y[i] / scale - members.y[i] + 380));
      expect(mean(astray) / 40).toBeLessThan(2.5);
    });
  });
});
