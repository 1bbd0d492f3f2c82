import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/random.js';
import { CrowdActor } from '../../src/index.js';
import { block } from '../geometry/tiles.js';
import {
  addRoom,
  addWalls,
  at,
  distance,
  DT,
  expectClose,
  expectRefusal,
  list,
  ORIGIN,
  pointOf,
  record,
  run,
  settle,
} from './support.js';

function tilesOf(crowd: CrowdActor) {
  const pairs = list(crowd.getWallTiles());
  return pairs.flatMap((x, k) => (k % 2 ? [] : [`${x},${pairs[k + 1]}`])).sort();
}

/** Three by three squares of 80 without the middle one. */
function ringMesh(upAxis = 'z') {
  const corners = Array.from({ length: 16 }, (_, k) => [80 * (k % 4), 80 * (k >> 2)]);
  return {
    positions: corners.flatMap(([x, y]) => (upAxis === 'y' ? [x, 9, y] : [x, y, 9])),
    indices: [0, 1, 2, 4, 6, 8, 9, 10].flatMap((k) => [k, k + 1, k + 5, k, k + 5, k + 4]),
  };
}
const HOLE = ['2,2', '2,3', '3,2', '3,3'];

describe('wall tiles', () => {
  it('are idempotent, may be negative, and cover their square', () => {
    const crowd = new CrowdActor();
    for (const x of [-1, -1, 3]) crowd.addWallTile(x, -2);
    for (const x of [3, 3, 2 ** 32 - 1]) crowd.removeWallTile(x, -2);
    expect(crowd.getWallTiles()).toEqual(Int32Array.of(-1, -2));
    expect([-40.01, -40, -0.01, 0].map((x) => crowd.isBlocked({ x, y: -60 }))).toEqual([false, true, true, false]);
  });

  it.each(['none', 'flowField', 'aStar'] as const)(
    'leave no gap where they meet at a corner, with %s',
    (navigationMode) => {
      const crowd = new CrowdActor({ navigationMode, radius: 1 });
      for (let k = -3; k <= 3; k++) for (const side of [-1, 1]) crowd.addWallTile(k, side * (3 - Math.abs(k)));
      crowd.spawnAgent({ x: 40, y: 40 });
      crowd.setAgentTarget(0, { x: 400, y: 400 });
      run(crowd, 4, () => expect(at(crowd).x + at(crowd).y).toBeLessThan(160));
      expect(crowd.isReachable(at(crowd), { x: 400, y: 400 })).toBe(false);
    },
  );

  it.each<[string, (crowd: CrowdActor) => void]>([
    ['sleeping', () => {}],
    ['frozen', (crowd) => crowd.setAgentSpeed(0, 0)],
    ['holding', (crowd) => crowd.setAgentsHold([0], true)],
  ])('put a %s agent out by the nearest way, and its slot with it', (_, prepare) => {
    const crowd = new CrowdActor();
    crowd.spawnAgent({ x: 110, y: 60, z: 3 });
    prepare(crowd);
    run(crowd, 1);
    addWalls(crowd, 0, 0, 2, 2);
    run(crowd, 1);
    expectClose(crowd.getAgentPositions(), [135, 60, 3], 0.1);
    expectClose(crowd.getAgentTargets(), [135, 60, 3], 0.1);
  });

  it('keep their numbers and scale when the tile size changes, and walkers go round them', () => {
    const crowd = new CrowdActor();
    addWalls(crowd, 3, -2, 3, 1);
    const lift = crowd.addObstacle({ x: 0, y: 400, width: 40, height: 40 });
    const before = tilesOf(crowd);
    crowd.spawnAgents([0, 0, 0, 310, 100, 0]);
    crowd.setAgentTarget(0, { x: 600, y: 0 });
    run(crowd, 0.2);
    crowd.config.wallTileSize = 80;
    expect([130, 250].map((x) => crowd.isBlocked({ x, y: 0 }))).toEqual([false, true]);
    expect(tilesOf(crowd)).toEqual(before);
    settle(crowd, 12, () => expect(crowd.isBlocked(at(crowd))).toBe(false));
    expect(at(crowd, 1).x).toBeGreaterThan(334);
    lift();
    expect(tilesOf(crowd)).toHaveLength(4);
  });

  it('come from a grid, with its border, origin and cell size', () => {
    const crowd = new CrowdActor();
    const grid = { cols: 3, rows: 2, blocked: Uint8Array.of(0, 1, 0, 0, 0, 7) };
    expect([crowd.addWallGrid(grid), crowd.addWallGrid(grid)]).toEqual([2, 0]);
    expect(tilesOf(crowd)).toEqual(['1,0', '2,1']);
    expect(crowd.addWallGrid(grid, { border: true })).toBe(14);
    expect(crowd.addWallGrid({ ...grid, origin: { x: 800, y: 0 }, cellSize: 80 })).toBe(8);
    expect(crowd.isBlocked({ x: 950, y: 70 })).toBe(true);
  });
});

describe('an obstacle', () => {
  it.each([
    { minX: 0, minY: 0, maxX: 80, maxY: 80 },
    { x: 40, y: 40, radius: 30 },
    {
      points: [
        { x: 0, y: 0 },
        { x: 80, y: 20 },
        { x: 50, y: 80 },
      ],
    },
  ])('%j leaves other walls on its tiles standing when it goes', (shape) => {
    const crowd = new CrowdActor();
    crowd.addWallTile(0, 0);
    const lift = crowd.addObstacle(shape);
    const liftOther = crowd.addObstacle({ x: 50, y: 50, width: 9, height: 9 });
    crowd.addWallTile(1, 0);
    crowd.removeWallTile(0, 1);
    expect(tilesOf(crowd)).toEqual(['0,0', '0,1', '1,0', '1,1']);
    lift();
    lift();
    expect(tilesOf(crowd)).toEqual(['0,0', '1,0', '1,1']);
    liftOther();
    expect(tilesOf(crowd)).toEqual(['0,0', '1,0']);
  });

  it('holds its tiles however many others lie on them, in whatever order they go', () => {
    const crowd = new CrowdActor();
    const random = seededRandom(1);
    const pick = (count: number) => random.integer(0, count - 1);
    const standing: { keys: string[]; lift(): void }[] = [];
    for (let edit = 0; edit < 300; edit++) {
      if (random.next() < (edit < 150 ? 0.8 : 0.1)) {
        const [x, y, cols, rows] = [pick(90) - 70, pick(4) - 2, 1 + pick(80), 1 + pick(3)];
        const lift = crowd.addObstacle({ x: 40 * x, y: 40 * y, width: 40 * cols, height: 40 * rows });
        standing.push({ keys: block(x, y, x + cols - 1, y + rows - 1), lift });
      } else standing.splice(pick(standing.length), 1)[0]?.lift();
      expect(tilesOf(crowd)).toEqual([...new Set(standing.flatMap(({ keys }) => keys))].sort());
    }
  });

  it('may be 4200 tiles on a side, and is saved by its outline', () => {
    const built = new CrowdActor();
    built.addObstacle({ minX: 0, minY: 0, maxX: 4200 * 40, maxY: 4200 * 40 });
    built.spawnAgent({ x: -100, y: 200 });
    built.setAgentTarget(0, { x: 200, y: -100 });
    const bytes = built.save();
    expect(bytes.length).toBeLessThan(100_000);
    const crowd = CrowdActor.restore(bytes);
    settle(crowd);
    expect(distance(at(crowd), { x: 200, y: -100 })).toBeLessThan(10);
    const corner = { x: 4200 * 40 - 1, y: 4200 * 40 - 1 };
    expect(crowd.isBlocked(corner)).toBe(true);
    crowd.getObstacleRemovers()[0]();
    expect(crowd.getWallTiles()).toHaveLength(0);
  });
});

describe.each(['none', 'flowField', 'aStar'] as const)('isReachable, with %s', (navigationMode) => {
  const [inside, outside] = [
    { x: 100, y: 100 },
    { x: 9000, y: -700 },
  ];

  it('is true in the open, and false into a wall', () => {
    const crowd = new CrowdActor({ navigationMode });
    expect(crowd.isReachable(inside, outside)).toBe(true);
    expect(crowd.isReachable(inside, outside, { withObstacle: { ...outside, radius: 50 } })).toBe(false);
    crowd.addWallTile(2, 2);
    expect([crowd.isReachable(inside, outside), crowd.isReachable({ x: 79, y: 100 }, outside)]).toEqual([false, true]);
  });

  it('respects the radius, and tells whether a tower would seal the door without placing it', () => {
    const crowd = new CrowdActor({ navigationMode });
    addRoom(crowd, 0, 0, 5, 5);
    expect(crowd.isReachable(inside, outside)).toBe(false);
    crowd.removeWallTile(5, 2);
    const before = crowd.hash();
    expect([15, 19, 25].map((radius) => crowd.isReachable(inside, outside, { radius }))).toEqual([true, true, false]);
    const towerAt = (x: number) => ({ withObstacle: { x, y: 80, width: 40, height: 40 } });
    expect([240, 280].map((x) => crowd.isReachable(inside, outside, towerAt(x)))).toEqual([false, true]);
    expect(crowd.hash()).toBe(before);
  });
});

describe('isReachable with an obstacle', () => {
  it('answers as it would with the obstacle standing', () => {
    const { integer, pick } = seededRandom(1);
    const crowd = new CrowdActor();
    addRoom(crowd, 0, 0, 40, 12);
    addWalls(crowd, 20, 0, 20, 8);
    const answers = Array.from({ length: 200 }, () => {
      const [from, to, place] = [0, 1, 2].map(() => ({ x: integer(40, 1600), y: integer(40, 480) }));
      const [radius, withObstacle] = [pick([5, 15, 50]), { ...place, radius: pick([20, 60, 200]) }];
      const foreseen = crowd.isReachable(from, to, { radius, withObstacle });
      const lift = crowd.addObstacle(withObstacle);
      expect(crowd.isReachable(from, to, { radius })).toBe(foreseen);
      lift();
      return foreseen;
    });
    expect(new Set(answers).size).toBe(2);
  });
});

describe('walls from a navmesh', () => {
  it.each(['z', 'y'] as const)('block its holes, and with borderWalls fence it in, with %s up', (upAxis) => {
    const crowd = new CrowdActor({}, { upAxis });
    crowd.setNavMesh(ringMesh(upAxis));
    expect([crowd.generateWallTilesFromNavMesh(), crowd.generateWallTilesFromNavMesh()]).toEqual([4, 0]);
    expect(tilesOf(crowd)).toEqual(HOLE);
    crowd.config.borderWalls = true;
    expect(crowd.generateWallTiles()).toBe(28);
    expect(crowd.isReachable({ x: 40, y: 40, z: 40 }, { x: 400, y: 40, z: 40 })).toBe(false);
  });

  it('need a navmesh and a method', () => {
    const crowd = new CrowdActor();
    expectRefusal(() => crowd.generateWallTilesFromNavMesh(), /setNavMesh/);
    expect(crowd.generateWallTiles()).toBe(0);
    crowd.config.wallGenerationMethod = 'none';
    crowd.setNavMesh(ringMesh());
    crowd.simTick(DT);
    expect([crowd.generateWallTiles(), crowd.generateWallTilesFromNavMesh()]).toEqual([0, 4]);
  });

  it('come by themselves before the first tick after setNavMesh or a reset, and only then', () => {
    const crowd = new CrowdActor();
    const mesh = ringMesh();
    crowd.setNavMesh(mesh);
    mesh.positions.fill(0);
    for (let round = 0; round < 2; round++) {
      crowd.simTick(DT);
      expect(tilesOf(crowd)).toEqual(HOLE);
      crowd.removeWallTile(2, 2);
      crowd.simTick(DT);
      expect(tilesOf(crowd)).toHaveLength(3);
      crowd.resetSimulation();
    }
  });

  it('count for an order that is given before that tick', () => {
    const crowd = new CrowdActor();
    const events = record(crowd);
    crowd.setNavMesh(ringMesh());
    crowd.spawnAgent(ORIGIN);
    crowd.setAgentTarget(0, { x: 90, y: 120 });
    settle(crowd, 5);
    expect(distance(pointOf(crowd.getAgentNavGoals()), { x: 65, y: 120 })).toBeLessThan(10);
    expect([events.ids('agentsGoalMoved'), events.ids('agentsReachedGoal')]).toEqual([[0], [0]]);
  });
});
