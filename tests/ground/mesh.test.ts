import fc from 'fast-check';
import { Box3, Ray, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { CrowdError } from '../../src/base/errors.js';
import { meshGround } from '../../src/level/ground/index.js';
import { readObjMesh } from '../../src/maps/obj.js';
import { describeWithData, readData } from '../support/data.js';
import { probe } from './support.js';

/** Strips across y 0..100, each from one x and height to another. Every second triangle is wound the other way. */
function strips(...spans: [x0: number, z0: number, x1: number, z1: number][]) {
  return meshGround({
    positions: spans.flatMap(([x0, z0, x1, z1]) => [x0, 0, z0, x1, 0, z1, x1, 100, z1, x0, 100, z0]),
    indices: spans.flatMap((_, i) => [0, 1, 2, 0, 3, 2].map((corner) => 4 * i + corner)),
  });
}

/** The heights of an agent that is snapped at every step along y = 50. */
function walk(ground, from: number, to: number, step: number, z: number, downLimit = 500) {
  const path: { x: number; z: number }[] = [];
  for (let x = from; x <= to; x += step) path.push({ x, z: (z = probe(ground, x, 50, z + 50, z - downLimit)?.z ?? z) });
  return path;
}

function unitRandoms(count: number) {
  return fc.sample(fc.noBias(fc.integer({ min: 1, max: 1e9 })), { numRuns: count, seed: 1 }).map((n) => n / 1e9);
}

/** Compares a y-up mesh with three.js's ray test against every triangle, and counts the hits. */
function compareWithRays({ positions, indices }, box: Box3, count: number) {
  const ground = meshGround({ positions, indices, upAxis: 'y' });
  const corners = Array.from(indices, (index: number) => new Vector3().fromArray(positions, 3 * index));
  const randoms = unitRandoms(3 * count);
  const point = new Vector3();
  let hits = 0;
  for (let i = 0; i < count; i++) {
    const from = new Vector3()
      .fromArray(randoms, 3 * i)
      .multiply(box.getSize(point))
      .add(box.min);
    if (i % 2) from.y = box.max.y + 1;
    const ray = new Ray(from, new Vector3(0, -1, 0));
    let highest = -Infinity;
    for (let at = 0; at < corners.length; at += 3) {
      if (ray.intersectTriangle(corners[at], corners[at + 1], corners[at + 2], false, point)) {
        highest = Math.max(highest, point.y);
      }
    }
    expect(probe(ground, from.x, from.z, from.y)?.z ?? -Infinity).toBeCloseTo(highest, 5);
    if (highest > -Infinity) hits++;
  }
  return hits;
}

describe('meshGround', () => {
  it('keeps one agent under a bridge and another on it', () => {
    const ground = strips([0, 0, 600, 0], [200, 120, 400, 120]);
    expect(new Set(walk(ground, 0, 600, 2, 0).map(({ z }) => z))).toEqual(new Set([0]));
    expect(new Set(walk(ground, 200, 400, 2, 120).map(({ z }) => z))).toEqual(new Set([120]));
  });

  it('misses through the slits between planks when the ground is below the limit', () => {
    const planks = Array.from({ length: 10 }, (_, i): any => [24 * i, 100, 24 * i + 20, 100]);
    const ground = strips([0, 0, 240, 0], ...planks);
    expect(probe(ground, 22, 50)?.z).toBe(0);
    expect(new Set(walk(ground, 0, 236, 1, 100, 50).map(({ z }) => z))).toEqual(new Set([100]));
  });

  it.each([100, 400])('follows a ramp, stairs with risers and a ledge at speed %d', (speed) => {
    const stairs = Array.from({ length: 10 }, (_, i): any => [
      [100 + 30 * i, 350 - 15 * i, 100 + 30 * i, 335 - 15 * i],
      [100 + 30 * i, 335 - 15 * i, 130 + 30 * i, 335 - 15 * i],
    ]);
    const ground = strips([0, 450, 100, 350], ...stairs.flat(), [400, 0, 500, 0]);
    for (const { x, z } of walk(ground, 0.1, 500, speed / 60, 450)) {
      expect(z).toBeCloseTo(x < 100 ? 450 - x : x < 400 ? 350 - 15 * Math.ceil((x - 100) / 30) : 0, 6);
    }
  });

  it('points normals up for either winding, in ground-plane terms for either up axis', () => {
    const slope = { z: 5, nx: 0, ny: expect.closeTo(-Math.SQRT1_2, 6), nz: expect.closeTo(Math.SQRT1_2, 6) };
    for (const indices of [
      [0, 1, 2],
      [2, 1, 0],
    ]) {
      expect(probe(meshGround({ positions: [0, 0, 1, 16, 0, 1, 0, 16, 17], indices }), 1, 4)).toEqual(slope);
      expect(probe(meshGround({ positions: [0, 1, 0, 16, 1, 0, 0, 17, 16], indices, upAxis: 'y' }), 1, 4)).toEqual(
        slope,
      );
    }
  });

  it('has no cracks along shared edges, far from the origin', () => {
    const rim = Array.from({ length: 97 }, (_, i) => [9e5 + 33 * Math.cos(i / 15.44), 33 * Math.sin(i / 15.44), i]);
    const indices = rim.flatMap((_, i) => [97, i, (i + 1) % 97]);
    const ground = meshGround({ positions: [...rim.flat(), 9e5, 0, 0], indices });
    for (const [x, y, z] of rim) {
      for (let t = 0; t <= 1; t += 1 / 8) expect(probe(ground, 9e5 + t * (x - 9e5), t * y)?.z).toBeCloseTo(t * z, 5);
    }
  });

  it('ignores vertical and degenerate triangles, and copies its input', () => {
    const positions = [0, 0, 0, 8, 0, 0, 0, 8, 0, 0, 0, 9, 8, 0, 9, 4, 0, 9];
    const ground = meshGround({ positions, indices: [0, 1, 2, 0, 1, 3, 3, 4, 5, 3, 3, 3] });
    expect(probe(meshGround({ positions, indices: [0, 1, 3] }), 2, 0)).toBeUndefined();
    positions.fill(5);
    expect(probe(ground, 2, 0)?.z).toBe(0);
    for (const x of [-0.01, 8.01, 1e12, NaN]) expect(probe(ground, x, 0)).toBeUndefined();
  });

  it('matches a ray test where tiny triangles lie on a huge one', () => {
    const randoms = unitRandoms(12 * 1500);
    const positions = [-1e6, 0, -1e6, 1e6, 0, -1e6, 0, 0, 1e6];
    for (let at = 0; at < randoms.length; at += 12) {
      const size = at % 240 ? 0.05 : 1;
      for (let i = 0; i < 9; i++) positions.push(randoms[at + (i % 3)] + size * randoms[at + 3 + i]);
    }
    const indices = Array.from({ length: positions.length / 3 }, (_, i) => i);
    expect(compareWithRays({ positions, indices }, new Box3(new Vector3(), new Vector3(1, 2, 1)), 600)).toBe(600);
  });

  it.each([
    [{ positions: [0, 0] }, /positions must be a list of 3 numbers/],
    [{ positions: [0, 0, 0, 1, 0, 0, 0, NaN, 0] }, /positions\[7\]/],
    [{ indices: undefined }, /indices must be a list/],
    [{ indices: [0, 1, 3] }, /indices\[2\].*3 vertices/],
    [{ indices: [0, 1.5, 2] }, /indices\[1\]/],
    [{ upAxis: 'x' }, /upAxis/],
  ])('refuses %j', (change: any, message) => {
    const build = () => meshGround({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2], ...change });
    expect(build).toThrow(CrowdError);
    expect(build).toThrow(message);
  });
});

describeWithData('meshGround on real levels', () => {
  it.each(['dungeon', 'nav_test', 'undulating'])('matches a ray test on %s', async (name) => {
    const mesh = await readObjMesh(readData(`meshes/${name}.obj`));
    expect(compareWithRays(mesh, new Box3().setFromArray(mesh.positions), 600)).toBeGreaterThan(100);
  });
});
