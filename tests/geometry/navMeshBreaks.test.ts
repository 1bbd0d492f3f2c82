import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateSoloNavMesh, generateTiledNavMesh } from 'recast-navigation/generators';
import { beforeAll, describe, expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';
import { navMeshWallTiles } from '../../src/level/tiles/navMeshTiles.js';
import { runKeys, tileKeys } from './tiles.js';

/** In metres. */
const TILE = 0.4;
const OPTIONS = { upAxis: 'y', unitScale: 0.01 } as const;

/** Triangles of three x, height, z corners, in a flat list. */
type Triangles = number[];
/** A rectangle that faces up, and slopes along x from one height to another. */
const slab = (x0, z0, x1, z1, y0 = 0, y1 = y0): Triangles =>
  [
    [x0, y0, z0],
    [x0, y0, z1],
    [x1, y1, z1],
    [x0, y0, z0],
    [x1, y1, z1],
    [x1, y1, z0],
  ].flat();
const face = (x0, z0, x1, z1, height): Triangles =>
  [
    [x0, 0, z0],
    [x1, 0, z1],
    [x1, height, z1],
    [x0, 0, z0],
    [x1, height, z1],
    [x0, height, z0],
  ].flat();
const box = (x0, z0, x1, z1, height): Triangles =>
  [
    slab(x0, z0, x1, z1, height),
    face(x0, z0, x1, z0, height),
    face(x1, z0, x1, z1, height),
    face(x1, z1, x0, z1, height),
    face(x0, z1, x0, z0, height),
  ].flat();
/** A floor of 20 × 20 about the origin, less a rectangle. */
const floorRound = (x0, z0, x1, z1): Triangles =>
  [slab(-10, -10, x0, 10), slab(x1, -10, 10, 10), slab(x0, -10, x1, z0), slab(x0, z1, x1, 10)].flat();
const meshOf = (positions: Triangles) => ({
  positions,
  indices: Array.from({ length: positions.length / 3 }, (_, i) => i),
});

/** Turns a scene about the origin, and moves it by a part of a tile. */
class Placement {
  constructor(
    readonly degrees: number,
    readonly shift: number,
  ) {}

  point(x: number, y: number, z: number) {
    const [cos, sin] = [Math.cos, Math.sin].map((turn) => turn((this.degrees * Math.PI) / 180));
    return { x: this.shift + x * cos - z * sin, y, z: this.shift + x * sin + z * cos };
  }

  triangles(all: Triangles): Triangles {
    return all.flatMap((x, i) => (i % 3 ? [] : Object.values(this.point(x, all[i + 1], all[i + 2])).map(Math.fround)));
  }
}
const PLACEMENTS = [0, 3, 11, 30, 45, 62, 88, 90, 135, 200].flatMap((degrees) =>
  [0, 0.07, 0.2, 0.33].map((shift) => new Placement(degrees, shift)),
);

function wallsOf(triangles: Triangles, border: boolean, withHeights = true) {
  const plan = Float64Array.from(triangles.filter((_, i) => i % 3 !== 1));
  const heights = Float64Array.from(triangles.filter((_, i) => i % 3 === 1));
  return runKeys(navMeshWallTiles(plan, TILE, border, withHeights ? heights : undefined, OPTIONS.unitScale));
}

const keyOf = ({ x, z }) => `${Math.floor(x / TILE)},${Math.floor(z / TILE)}`;

/** Whether steps between tiles that share a side lead from one point to another, within a fence. */
function isJoined(triangles: Triangles, from, to) {
  const walls = new Set(wallsOf(triangles, true));
  expect([walls.has(keyOf(from)), walls.has(keyOf(to))]).toEqual([false, false]);
  const reached = new Set([keyOf(from)]);
  for (const key of reached) {
    const [x, y] = key.split(',').map(Number);
    for (const near of tileKeys([x - 1, y, x + 1, y, x, y - 1, x, y + 1])) if (!walls.has(near)) reached.add(near);
  }
  return reached.has(keyOf(to));
}

const joinedAt = (scene: Triangles) =>
  PLACEMENTS.filter((at) => isJoined(at.triangles(scene), at.point(-7, 0, 0), at.point(7, 0, 0)));

describe('at any angle and place', () => {
  const halves = (gap: number, height = 0) => [...slab(-10, -10, 0, 10), ...slab(gap, -10, 10, 10, height)];

  it.each<[string, Triangles]>([
    ['a wall 2 cm thick', halves(0.02)],
    ['a wall half a tile thick', halves(0.2)],
    ['a wall a tile thick', halves(0.4)],
    ['a wall with a walkable top', [...halves(0.3), ...slab(0.05, -10, 0.25, 10, 3)]],
    ['a wall under a roof', [...halves(0.2), ...slab(-3, -4, 3, 4, 3)]],
    ['a cliff', halves(0, 6)],
    ['a ledge just above a step', halves(0, 0.6)],
    ['a cliff with its face in the mesh', [...halves(0, 6), ...face(0, -10, 0, 10, 6)]],
    ['a cliff whose floors overlap a little', halves(-0.2, 6)],
  ])('%s cannot be crossed', (_, scene) => expect(joinedAt(scene)).toEqual([]));

  it('a door of three tiles in a thin wall stays open, under a lintel too', () => {
    const scene = [...halves(0.2), ...slab(0, -0.6, 0.2, 0.6), ...slab(0, -10, 0.2, 10, 3)];
    expect(joinedAt(scene)).toEqual(PLACEMENTS);
  });

  it('a bridge over a thin wall stays open', () => {
    const bridge = [slab(-6, -1, -2, 1, 0, 3), slab(-2, -1, 2, 1, 3), slab(2, -1, 6, 1, 3, 0)].flat();
    expect(joinedAt([...halves(0.2), ...bridge])).toEqual(PLACEMENTS);
  });

  it.each<[string, Triangles]>([
    ['an outline with a notch', [...slab(-10, -10, 0, 10), ...slab(0, -10, 10, 0)]],
    ['a bay', [...slab(-10, -10, 0, 10), ...slab(0, -10, 10, -1), ...slab(0, 1, 10, 10)]],
    ['a hole', floorRound(-3, -2, 3, 2)],
    ['a hole of a few tiles', floorRound(0, 0, 1, 1)],
    ['a deck over a floor', [...slab(-10, -10, 10, 10), ...slab(-2, -6, 2, 6, 3)]],
    ['a deck that reaches past the floor', [...slab(-10, -5, 10, 5), ...slab(-2, -9, 2, 9, 3)]],
    ['a stair', [0, 1, 2, 3, 4, 5].flatMap((i) => slab(0.3 * i, -2, 0.3 * i + 0.3, 2, 0.4 * i))],
    ['a steep ramp', [...slab(-5, -2, 0, 2), ...slab(0, -2, 2, 2, 0, 4), ...slab(2, -2, 6, 2, 4)]],
  ])('%s adds no tile', (_, scene) => {
    const changed = PLACEMENTS.filter((at) =>
      [false, true].some(
        (border) => `${wallsOf(at.triangles(scene), border)}` !== `${wallsOf(at.triangles(scene), border, false)}`,
      ),
    );
    expect(changed).toEqual([]);
  });
});

describe('a crowd on a mesh that Recast baked', () => {
  beforeAll(() => init());

  function crowdOn(scene: Triangles, config = {}, generate: any = generateSoloNavMesh) {
    const { navMesh } = generate(scene, meshOf(scene).indices, { walkableRadius: 0, ...config });
    const [positions, indices] = getNavMeshPositionsAndIndices(navMesh);
    navMesh.destroy();
    const crowd = new CrowdActor({ radius: 0.5, speed: 3.5, acceleration: 8, borderWalls: true }, OPTIONS);
    crowd.setNavMesh({ positions, indices });
    return crowd;
  }

  describe.each([
    ['a box', 3, 3, {}, generateSoloNavMesh],
    ['a box in a tiled bake', 3, 3, { tileSize: 32 }, generateTiledNavMesh],
    ['a thin wall', 0.1, 3, { cs: 0.1 }, generateSoloNavMesh],
  ])('goes round %s', (_, halfX, halfZ, config, generate) => {
    it.each(PLACEMENTS.filter((_, i) => i % 5 === 0))('turned $degrees° and moved $shift', (at) => {
      const scene = [...slab(-15, -15, 15, 15), ...at.triangles(box(-halfX, -halfZ, halfX, halfZ, 3))];
      const crowd = crowdOn(scene, config, generate);
      crowd.spawnAgent(at.point(-8, 0, 0));
      crowd.setAgentTarget(0, at.point(8, 0, 0));
      const back = new Placement(-at.degrees, 0);
      let nearest = Infinity;
      for (let frame = 0; frame < 300; frame++) {
        crowd.simTick(1 / 30);
        const [worldX, , worldZ] = crowd.getAgentPositions();
        const { x, z } = back.point(worldX - at.shift, 0, worldZ - at.shift);
        nearest = Math.min(nearest, Math.max(Math.abs(x) - halfX, Math.abs(z) - halfZ));
      }
      expect(nearest).toBeGreaterThan(0);
      expect(crowd.getAgentsInRadius(at.point(8, 0, 0), 0.2)).toHaveLength(1);
    });
  });

  it('stops at a cliff, from above and from below', () => {
    const crowd = crowdOn([...slab(-10, -5, 0, 5), ...slab(0, -5, 10, 5, 6)]);
    const places = [
      { x: -5, y: 0, z: 0 },
      { x: 5, y: 6, z: 0 },
    ];
    const moved: number[] = [];
    crowd.on('agentsGoalMoved', (indices) => moved.push(...indices));
    places.forEach((place) => crowd.spawnAgent(place));
    places.forEach((place, i) => crowd.setAgentTarget(1 - i, place));
    for (let frame = 0; frame < 150; frame++) crowd.simTick(1 / 30);
    const [below, , , above] = crowd.getAgentPositions();
    expect(moved.sort()).toEqual([0, 1]);
    for (const fromCliff of [-below, above]) expect(fromCliff).toSatisfy((metres) => metres > 0.45 && metres < 1.5);
  });
});

it.each(['y', 'z'] as const)('a save keeps the heights of a navmesh, with %s up', (upAxis) => {
  const cliff = [...slab(-4, -2, 0, 2), ...slab(0, -2, 4, 2, 6)];
  const crowd = new CrowdActor({}, { ...OPTIONS, upAxis });
  crowd.setNavMesh(meshOf(upAxis === 'y' ? cliff : cliff.map((_, i) => cliff[i + [0, 1, -1][i % 3]])));
  const copy = CrowdActor.restore(crowd.save());
  expect([crowd.generateWallTilesFromNavMesh(), copy.generateWallTilesFromNavMesh()]).toEqual([10, 10]);
  expect(copy.hash()).toBe(crowd.hash());
});
