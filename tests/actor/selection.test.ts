import { Matrix4, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/random.js';
import { cameraFromPanZoom, CrowdActor } from '../../src/index.js';
import { addWalls, at, distance, everyone, expectRefusal, list, ORIGIN } from './support.js';

/** Whole coordinates, so that there are ties and points on borders. */
function scatter(seed: number, options = {}) {
  const random = seededRandom(seed);
  const pick = (below: number) => random.integer(0, below - 1);
  const crowd = new CrowdActor({}, options);
  crowd.spawnAgents(Array.from({ length: 900 }, () => 10 * pick(60) - 300));
  for (const index of everyone(crowd)) {
    crowd.setAgentsTeam([index], pick(3));
    crowd.setAgentsRadius([index], 2 + pick(20));
  }
  crowd.setAgentsActive([3, 50], false);
  const active = everyone(crowd).filter((index) => index !== 3 && index !== 50);
  const places = everyone(crowd).map((index) => at(crowd, index));
  const point = () => ({ x: 10 * pick(70) - 350, y: 10 * pick(70) - 350 });
  return { crowd, active, places, pick, point, teams: crowd.getAgentTeams() };
}

describe('selections match brute force, before any tick', () => {
  it('in a rectangle and a radius, borders included', () => {
    const { crowd, active, places, pick, point } = scatter(1);
    for (let trial = 0; trial < 100; trial++) {
      const { x, y } = point();
      const size = 10 * pick(30);
      const inRect = active.filter(
        (i) => places[i].x >= x && places[i].x <= x + size && places[i].y >= y && places[i].y <= y + size,
      );
      expect(crowd.getAgentsInRect({ minX: x, minY: y, maxX: x + size, maxY: y + size })).toEqual(
        Int32Array.from(inRect),
      );
      expect(list(crowd.getAgentsInRadius({ x, y }, size))).toEqual(
        active.filter((i) => distance(places[i], { x, y }) <= size + 1e-9),
      );
    }
  });

  it('nearest agents, with filters', () => {
    const { crowd, active, places, pick, point, teams } = scatter(2);
    for (let trial = 0; trial < 60; trial++) {
      const from = point();
      const count = [0, 1, 7, 400][trial % 4];
      const options = [{}, { team: 1 }, { excludeTeam: [0, 2], maxDistance: 10 * pick(30) + 5 }][trial % 3];
      const squared = (i: number) => (places[i].x - from.x) ** 2 + (places[i].y - from.y) ** 2;
      const expected = active
        .filter((i) => (trial % 3 === 0 || teams[i] === 1) && squared(i) <= (options.maxDistance ?? 1e9) ** 2)
        .sort((a, b) => squared(a) - squared(b) || a - b);
      expect(list(crowd.getNearestAgents(from, count, options))).toEqual(expected.slice(0, count));
    }
  });

  it.each([0, 30, 5000])('nearest enemies within %d', (range) => {
    const { crowd, active, places, teams } = scatter(3);
    const expected = [...everyone(crowd), 999].map((own) => {
      if (!active.includes(own)) return -1;
      const squared = (i: number) => (places[i].x - places[own].x) ** 2 + (places[i].y - places[own].y) ** 2;
      const enemies = active.filter((i) => teams[i] !== teams[own] && squared(i) <= range * range);
      return enemies.sort((a, b) => squared(a) - squared(b) || a - b)[0] ?? -1;
    });
    expect(list(crowd.getNearestEnemies([...everyone(crowd), 999], range))).toEqual(expected);
    expect(active.map((index) => crowd.getNearestEnemies([index], range)[0])).toEqual(
      active.map((index) => expected[index]),
    );
  });

  it('rays', () => {
    const { crowd, active, places, point, teams } = scatter(4);
    const radii = crowd.getAgentRadii();
    const targets = active.filter((i) => teams[i] === 2);
    let hits = 0;
    for (let trial = 0; trial < 40; trial++) {
      const [from, to] = [{ ...point(), x: point().x + 0.37 }, point()];
      const reach = distance(from, to);
      const along = (d: number) => ({
        x: from.x + ((to.x - from.x) * d) / reach,
        y: from.y + ((to.y - from.y) * d) / reach,
      });
      let first = 0;
      while (first <= reach && !targets.some((i) => distance(places[i], along(first)) <= radii[i])) first += 0.25;
      const hit = crowd.raycastAgents(from, to, { team: 2 });
      expect(hit !== undefined).toBe(first <= reach);
      if (!hit) continue;
      hits++;
      expect(Math.abs(hit.distance - first)).toBeLessThan(0.26);
      expect(distance(hit.point, places[hit.index])).toBeLessThan(radii[hit.index] + 1e-6);
      expect(hit.entity).toBe(crowd.getAgentEntity(hit.index));
    }
    expect(hits).toBeGreaterThan(10);
  });

  it.each([
    ['perspective', new PerspectiveCamera(70, 4 / 3, 0.01, 9000)],
    ['orthographic', new OrthographicCamera(-400, 400, 300, -300, 0, 9000)],
  ])('on the screen of a %s camera that stands among them', (_, camera) => {
    const { crowd, active, places } = scatter(5, { upAxis: 'y' });
    camera.position.set(21, 103, 47);
    camera.lookAt(-50, 0, -200);
    camera.updateMatrixWorld();
    const viewProjection = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).elements;
    const expected = active.filter((i) => {
      const place = new Vector3().copy(places[i]);
      if (place.clone().applyMatrix4(camera.matrixWorldInverse).z >= 0) return false;
      const { x, y } = place.project(camera);
      return Math.abs((x + 1) * 400 - 400) <= 300 && Math.abs((1 - y) * 300 - 225) <= 175;
    });
    expect(expected.length).toBeGreaterThan(5);
    const found = crowd.getAgentsInScreenRect(
      { viewProjection, width: 800, height: 600 },
      { x: 700, y: 50 },
      { x: 100, y: 400 },
    );
    expect(list(found)).toEqual(expected);
  });

  it('on the screen of a 2D view', () => {
    const { crowd } = scatter(6);
    const camera = cameraFromPanZoom({ x: -100, y: -50, zoom: 2, width: 800, height: 600 });
    expect(crowd.getAgentsInScreenRect(camera, { x: 20, y: 40 }, { x: 600, y: 500 })).toEqual(
      crowd.getAgentsInRect({ minX: -90, minY: -30, maxX: 200, maxY: 200 }),
    );
  });
});

describe('a selection', () => {
  it('fills out, and refuses one that is too short', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgentGrid(ORIGIN, 3, 1, 40);
    crowd.setAgentsTeam([2], 1);
    const camera = cameraFromPanZoom({ ...ORIGIN, zoom: 1, width: 99, height: 99 });
    const calls: [(out: Int32Array) => Int32Array, number[]][] = [
      [(out) => crowd.getAgentsInRect({ minX: 1, minY: 0, maxX: 99, maxY: 0 }, out), [1, 2]],
      [(out) => crowd.getAgentsInRadius(ORIGIN, 40, out), [0, 1]],
      [(out) => crowd.getAgentsInScreenRect(camera, ORIGIN, { x: 50, y: 9 }, out), [0, 1]],
      [(out) => crowd.getNearestAgents({ x: 99, y: 0 }, 2, out), [2, 1]],
      [(out) => crowd.getNearestAgents({ x: 99, y: 0 }, 2, undefined, out), [2, 1]],
      [(out) => crowd.getNearestEnemies([0, 1], 50, out), [-1, 2]],
      [(out) => crowd.getAgentsIds([2, 3], out), [2, -1]],
      [(out) => crowd.getAgentsIndices([2, 3], out), [2, -1]],
    ];
    for (const [call, expected] of calls) {
      const out = new Int32Array(3).fill(9);
      expect(list(call(out))).toEqual(expected);
      expect(list(out)).toEqual([...expected, 9]);
      expectRefusal(() => call(new Int32Array(1)), /^out must be at least 2/);
    }
  });

  it('includes the borders in metres, where a coordinate has been rounded', () => {
    const crowd = new CrowdActor({}, { unitScale: 0.01 });
    crowd.spawnAgents(Float32Array.of(0.3, 0.4, 0));
    expect(list(crowd.getAgentsInRadius(ORIGIN, 0.5))).toEqual([0]);
    expect(list(crowd.getAgentsInRect({ minX: 0.3, minY: 0.4, maxX: 0.3, maxY: 0.4 }))).toEqual([0]);
  });

  it('leaves out whoever is behind a wall when asked to', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgents([0, 0, 0, 100, 0, 0, -300, 0, 0]);
    crowd.setAgentsTeam([1, 2], 1);
    addWalls(crowd, 1, -1, 1, 0);
    for (const [stopAtWalls, seen] of [
      [false, 1],
      [true, 2],
    ] as const) {
      expect(crowd.getNearestEnemies([0], 999, { stopAtWalls })[0]).toBe(seen);
      expect(crowd.getNearestAgents(ORIGIN, 1, { team: 1, stopAtWalls })[0]).toBe(seen);
      const hit = crowd.raycastAgents(ORIGIN, { x: 500, y: 0 }, { excludeTeam: 0, stopAtWalls });
      expect(hit?.distance).toBe(stopAtWalls ? undefined : 85);
    }
  });
});

it.each([1, 2, 3])('finds the nearest enemy in sight among many behind walls, with seed %i', (seed) => {
  const random = seededRandom(seed);
  const crowd = new CrowdActor();
  const anywhere = (): { x: number; y: number } => ({ x: 1200 * random.next() - 600, y: 1200 * random.next() - 600 });
  for (let k = 0; k < 4 * seed; k++)
    crowd.addObstacle({ ...anywhere(), width: random.integer(20, 400), height: random.integer(20, 400) });
  const places = Array.from({ length: 500 }, anywhere);
  crowd.spawnAgents(places.flatMap(({ x, y }) => [x, y, 0]));
  const all = [...places.keys()];
  crowd.setAgentsTeam(all.slice(300), 1);
  const xyz = crowd.getAgentPositions();
  const oneByOne = all.map((index) => {
    const options = { team: index < 300 ? 1 : 0, maxDistance: 500, stopAtWalls: true };
    return crowd.getNearestAgents({ x: xyz[3 * index], y: xyz[3 * index + 1] }, 1, options)[0] ?? -1;
  });
  expect([...crowd.getNearestEnemies(all, 500, { stopAtWalls: true })]).toEqual(oneByOne);
});
