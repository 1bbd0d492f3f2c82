import { generateSoloNavMesh as buildWithNavcat } from 'navcat/blocks';
import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';
import { beforeAll, describe, expect, it } from 'vitest';
import { navMeshWallTiles } from '../../src/level/tiles/navMeshTiles.js';
import { readObjMesh } from '../../src/maps/index.js';
import { describeWithData, readData } from '../support/data.js';
import { block, runKeys, tileKeys, tileOf } from './tiles.js';

const quad = (x0, y0, x1, y1) => [x0, y0, x1, y0, x1, y1, x0, y0, x0, y1, x1, y1];
const walls = (triangles, border = false, size = 1) =>
  runKeys(navMeshWallTiles(Float64Array.from(triangles), size, border));
/** Three sides of a 10 × 10 frame round the hole 3..7 × 3..7, open to the right. */
const HORSESHOE = [...quad(0, 0, 10, 3), ...quad(0, 7, 10, 10), ...quad(0, 3, 3, 7)];
const FRAME = [...HORSESHOE, ...quad(7, 3, 10, 7)];
const HOLE = block(3, 3, 6, 6);

describe('navMeshWallTiles', () => {
  it('blocks a hole, and with a border one ring outside', () => {
    expect(walls(FRAME)).toEqual(HOLE);
    const inside = block(0, 0, 9, 9).filter((key) => !HOLE.includes(key));
    expect(walls(FRAME, true)).toEqual(block(-1, -1, 10, 10).filter((key) => !inside.includes(key)));
    expect(walls([], true)).toEqual([]);
  });

  it('leaves a bay open, also one whose mouth lies between tile centres', () => {
    expect(walls(HORSESHOE)).toEqual([]);
    expect(walls([...HORSESHOE, ...quad(7, 3, 10, 4.9), ...quad(7, 5.1, 10, 7)])).toEqual([]);
  });

  it('takes a walkway that covers no tile centre to enclose a hole', () => {
    expect(walls([...HORSESHOE, ...quad(7, 3, 7.01, 7)])).toEqual(HOLE);
    expect(walls([...HORSESHOE, ...quad(7, 3, 7.01, 7)].map((_, i, all) => all[i ^ 1]))).toEqual(HOLE);
  });

  it('blocks no hole that another floor covers, and no island in a hole', () => {
    expect(walls([...FRAME, ...quad(2, 2, 8, 5)])).toEqual(block(3, 5, 6, 6));
    expect(walls([...FRAME, ...quad(4, 4, 6, 6)])).toEqual(HOLE.filter((key) => !block(4, 4, 5, 5).includes(key)));
  });

  it('closes the cracks of a turned float32 mesh with T-junctions, far from the origin', () => {
    for (let degrees = 0; degrees < 90; degrees += 7) {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const turned = tileKeys(FRAME)
        .map(tileOf)
        .flatMap(([x, y]) => [5000 + x * cos - y * sin, 5000 + x * sin + y * cos]);
      const found = walls(turned.map(Math.fround), false, 0.4);
      const isInHole = (key, margin) => {
        const [x, y] = tileOf(key).map((tile) => (tile + 0.5) * 0.4 - 5000);
        return Math.max(Math.abs(x * cos + y * sin - 5), Math.abs(y * cos - x * sin - 5)) < 2 + margin;
      };
      expect(found.filter((key) => !isInHole(key, 0.01))).toEqual([]);
      expect(block(12470, 12470, 12540, 12540).filter((key) => isInHole(key, -0.01) && !found.includes(key))).toEqual(
        [],
      );
    }
  });

  it('refuses a mesh wider than the walls may span', () => {
    expect(() => walls(quad(0, 0, 1e6, 1e6))).toThrow(/navmesh spans .* limit is 8192/);
  });
});

const [HOLE_SAMPLE, COVERED_SAMPLE, OUTSIDE_SAMPLE, EDGE_SAMPLE] = [0, 1, 2, 3];

/**
 * Samples the mesh on a fine grid by point-in-triangle tests, and floods the outside of it. Samples beside an edge
 * stop the flood too, so that it cannot slip between floors that touch at one point.
 */
function sampleMesh(triangles: number[], tileSize: number, samplesPerTile: number) {
  const scaled = triangles.map((value) => (value / tileSize) * samplesPerTile - 0.5);
  const range = (values: number[], axis, margin) => {
    const along = values.filter((_, i) => i % 2 === axis);
    return [
      Math.floor(along.reduce((a, b) => Math.min(a, b))) - margin,
      Math.ceil(along.reduce((a, b) => Math.max(a, b))) + margin,
    ];
  };
  const [[minX, maxX], [minY, maxY]] = [0, 1].map((axis) => range(scaled, axis, 3 * samplesPerTile));
  const width = maxX - minX + 1;
  const samples = new Uint8Array(width * (maxY - minY + 1));
  for (let at = 0; at < scaled.length; at += 6) {
    const t = scaled.slice(at, at + 6);
    const [[left, right], [top, bottom]] = [range(t, 0, 0), range(t, 1, 0)];
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const side = (a, b) =>
          ((t[b] - t[a]) * (y - t[a + 1]) - (t[b + 1] - t[a + 1]) * (x - t[a])) /
          Math.hypot(t[b] - t[a], t[b + 1] - t[a + 1]);
        const [a, b, c] = [side(0, 2), side(2, 4), side(4, 0)];
        const isFlat = Math.abs((t[2] - t[0]) * (t[5] - t[1]) - (t[3] - t[1]) * (t[4] - t[0])) < 1e-3;
        const depth = Math.max(Math.min(a, b, c), -Math.max(a, b, c));
        const sample = (y - minY) * width + x - minX;
        if (!isFlat && depth > -1e-3) samples[sample] = COVERED_SAMPLE;
        else if (depth > -0.51) samples[sample] ||= EDGE_SAMPLE;
      }
    }
  }
  for (const stack = [0]; stack.length;) {
    const at = stack.pop()!;
    if (samples[at] !== HOLE_SAMPLE) continue;
    samples[at] = OUTSIDE_SAMPLE;
    stack.push(at - 1, at + 1, at - width, at + width);
  }
  const sampleOf = (tile) => tile * samplesPerTile + (samplesPerTile - 1) / 2;
  const [x0, y0, x1, y1] = [minX, minY, maxX, maxY].map((sample) => Math.floor(sample / samplesPerTile));
  const tiles = block(x0 + 1, y0 + 1, x1 - 1, y1 - 1);
  const ofKind = (kind) =>
    tiles.filter((key) => {
      const [x, y] = tileOf(key).map(sampleOf);
      return samples[(y - minY) * width + x - minX] === kind;
    });
  return { holes: ofKind(HOLE_SAMPLE), covered: ofKind(COVERED_SAMPLE), outside: ofKind(OUTSIDE_SAMPLE) };
}

const groundPlane = (positions, indices) => [...indices].flatMap((i) => [positions[3 * i], positions[3 * i + 2]]);

function fromRecast(generate, config) {
  return ({ positions, indices }) => {
    const { navMesh } = generate(positions, indices, {
      cs: 0.3,
      ch: 0.2,
      walkableRadius: 2,
      walkableClimb: 4,
      walkableHeight: 10,
      ...config,
    });
    const triangles = groundPlane(...getNavMeshPositionsAndIndices(navMesh));
    navMesh.destroy();
    return triangles;
  };
}

function fromNavcat(mesh) {
  const { navMesh } = buildWithNavcat(mesh, {
    ...{ cellSize: 0.4, cellHeight: 0.2, walkableSlopeAngleDegrees: 45, borderSize: 0, maxVerticesPerPoly: 6 },
    ...{ walkableRadiusVoxels: 1, walkableClimbVoxels: 4, walkableHeightVoxels: 10 },
    ...{ walkableRadiusWorld: 0.4, walkableClimbWorld: 0.8, walkableHeightWorld: 2 },
    ...{ minRegionArea: 8, mergeRegionArea: 20, maxSimplificationError: 1.3, maxEdgeLength: 12 },
    ...{ detailSampleDistance: 2.4, detailSampleMaxError: 0.2 },
  });
  const fan = (corners: number[]) => corners.slice(2).flatMap((corner, i) => [corners[0], corners[i + 1], corner]);
  return Object.values(navMesh.tiles).flatMap((tile) =>
    groundPlane(
      tile.vertices,
      tile.polys.flatMap((poly) => fan(poly.vertices)),
    ),
  );
}

describeWithData('navMeshWallTiles on navmeshes that are really built', () => {
  beforeAll(() => init());
  const builders = {
    recast: fromRecast(generateSoloNavMesh, {}),
    'tiled recast': fromRecast(generateTiledNavMesh, { tileSize: 32 }),
    navcat: fromNavcat,
  };
  const TILE_SIZE = 0.4713;

  it.each([
    ['dungeon', 'recast'],
    ['dungeon', 'navcat'],
    ['nav_test', 'tiled recast'],
    ['nav_test', 'navcat'],
    ['undulating', 'tiled recast'],
  ])('%s by %s: the holes match a fine sampling, and the fence cannot leak', { timeout: 60_000 }, (name, builder) => {
    const triangles = builders[builder](readObjMesh(readData(`meshes/${name}.obj`)));
    const { holes, covered, outside } = sampleMesh(triangles, TILE_SIZE, 5);
    const found = new Set(walls(triangles, false, TILE_SIZE));
    const fenced = new Set(walls(triangles, true, TILE_SIZE));
    expect(holes.length).toBeGreaterThan(20);
    expect(holes.filter((key) => !found.has(key))).toEqual([]);
    expect(covered.length).toBeGreaterThan(1000);
    expect(covered.filter((key) => fenced.has(key))).toEqual([]);
    expect(outside.filter((key) => found.has(key))).toEqual([]);

    const offMesh = new Set([...holes, ...outside]);
    const reached = new Set(covered);
    for (const key of reached) {
      const [x, y] = tileOf(key);
      if (offMesh.has(key)) expect.fail(`steps in eight directions lead off the mesh, to ${key}`);
      for (const near of block(x - 1, y - 1, x + 1, y + 1)) if (!fenced.has(near)) reached.add(near);
    }
  });
});
