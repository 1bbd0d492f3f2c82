import { describe, expect, it } from 'vitest';
import { groundBetween, merge, quad, spot, spotsOf } from '../../scenes/meshes.js';
import { RADIUS, range, Site } from '../mesh/support.js';

describe('a large formation on a mesh', () => {
  it.each([0, 0.15, 0.3, 0.45])('spills out of a small room by a narrow door at %d, rather than cram it', (door) => {
    const site = new Site(merge([quad(-4, -4, 4, 4), quad(4, door, 6, door + 0.9), quad(6, -15, 36, 15)]));
    const starts = range(300).map((k) => spot(15 + (k % 20), 0, Math.floor(k / 20) - 7));
    site.group(starts, spot(0, 0, 0));
    const slots = spotsOf(site.crowd.getAgentTargets());
    const gaps = slots.flatMap((slot, k) => slots.slice(0, k).map((other) => groundBetween(slot, other)));
    expect(gaps.reduce((least, gap) => Math.min(least, gap))).toBeGreaterThan(2 * RADIUS);
    expect(slots.filter(({ x }) => x < 4).length).toBeGreaterThan(120);
  });
});
