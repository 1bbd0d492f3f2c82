import { describe, expect, it } from 'vitest';
import { MODES } from '../../bench/sections/routingScenes.js';
import { seededRandom } from '../../scenes/index.js';
import * as api from '../../src/index.js';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';
import { distance, range, Watch } from '../motion/watch.js';

type Place = { x: number; y: number };

const [WEST, EAST] = [0, 800].map((x) => ({ x, y: 20 }));
const IN_PEN = { x: 2140, y: 140 };
const DOOR = { minX: 400, minY: 0, maxX: 440, maxY: 40 };

/** A wall at x 400..440 with a door of 40 at y 0..40 and one of 120 at y 400..520, and a sealed pen at x 2000..2280. */
function town(config: Partial<CrowdConfig> = {}) {
  const watch = new Watch(config).wall(10, -40, 10, -1).wall(10, 1, 10, 9).wall(10, 13, 10, 40);
  return watch.wall(50, 0, 56, 0).wall(50, 6, 56, 6).wall(50, 1, 50, 5).wall(56, 1, 56, 5);
}

function rubble(seed: number, config: Partial<CrowdConfig> = {}) {
  const random = seededRandom(seed);
  const watch = new Watch(config);
  const blocked = new Uint8Array(900).map(() => +(random.next() < 0.25));
  watch.crowd.addWallGrid({ cols: 30, rows: 30, blocked });
  const tiles = watch.crowd.getWallTiles();
  const clearance = ({ x, y }: Place) => {
    let least = Infinity;
    for (let k = 0; k < tiles.length; k += 2) {
      const [dx, dy] = [x - tiles[k] * 40 - 20, y - tiles[k + 1] * 40 - 20].map((d) => Math.max(Math.abs(d) - 20, 0));
      least = Math.min(least, Math.hypot(dx, dy));
    }
    return least;
  };
  return { crowd: watch.crowd, clearance, anywhere: () => ({ x: random.next() * 1200, y: random.next() * 1200 }) };
}

const cornersOf = (xyz: Float32Array) => range(xyz.length / 3).map((k) => ({ x: xyz[3 * k], y: xyz[3 * k + 1] }));
const lengthOf = (corners: Place[]) => corners.slice(1).reduce((sum, at, k) => sum + distance(at, corners[k]), 0);
/** Places at most `step` apart along a line, ends included. */
function along(from: Place, to: Place, step: number) {
  const count = Math.ceil(distance(from, to) / step) || 1;
  return range(count + 1).map((k) => ({
    x: from.x + ((to.x - from.x) * k) / count,
    y: from.y + ((to.y - from.y) * k) / count,
  }));
}

describe('findPath', () => {
  it('is a straight line in the open, with its length on the ground plane', () => {
    const path = new CrowdActor().findPath({ x: 0, y: 0, z: 5 }, { x: 300, y: 400, z: 900 });
    expect(path).toEqual({ points: Float32Array.of(0, 0, 5, 300, 400, 900), length: 500, cost: 500, reached: true });
    expect(town().crowd.findPath(WEST, WEST)).toMatchObject({ length: 0, cost: 0, reached: true });
  });

  it.each([0, 3, 20])('keeps off walls and agrees with isReachable, at a nearWallCost of %i', (nearWallCost) => {
    const answers = new Set();
    for (const radius of [6, 15, 24]) {
      const { crowd, clearance, anywhere } = rubble(radius, { nearWallCost });
      for (let k = 0; k < 12; k++) {
        const [from, to] = [0, 1].map(() => crowd.getNearestWalkable(anywhere(), { radius }));
        const { points, length, cost, reached } = crowd.findPath(from, to, { radius });
        const corners = cornersOf(points);
        answers.add(reached);
        expect(reached).toBe(crowd.isReachable(from, to, { radius }));
        expect(distance(corners[0], from)).toBeLessThan(0.01);
        if (reached) expect(distance(corners.at(-1)!, to)).toBeLessThan(0.01);
        expect(length).toBeCloseTo(lengthOf(corners), 1);
        expect(cost).toBeCloseTo(length, 3);
        const trail = corners.slice(1).flatMap((corner, c) => along(corners[c], corner, 8));
        expect(Math.min(...trail.map(clearance)), JSON.stringify(corners)).toBeGreaterThan(0.9 * radius);
      }
    }
    expect(answers.size).toBe(2);
  });

  it.each(['none', ...MODES] as const)('takes the nearest door that the radius fits, in %s mode', (navigationMode) => {
    const { crowd } = town({ navigationMode });
    expect(crowd.findPath(WEST, EAST).length).toBeCloseTo(800, -1);
    const { length } = crowd.findPath(WEST, EAST, { radius: 25 });
    expect(length).toBeGreaterThan(1140);
    expect(length).toBeLessThan(1220);
    crowd.config.radius = 25;
    expect(crowd.findPath(WEST, EAST).length).toBe(length);
  });

  it('leads to the nearest reachable point where the goal is sealed off or in a wall', () => {
    const { crowd } = town();
    for (const goal of [2020, 2070].map((x) => ({ x, y: 140 }))) {
      const { points, reached } = crowd.findPath(WEST, goal);
      expect(reached).toBe(false);
      expect(distance(cornersOf(points).at(-1)!, { x: 1985, y: 140 })).toBeLessThan(1);
    }
  });

  it('costs what areas cost, to the profile that asks, and goes round where that is cheaper', () => {
    const crowd = new CrowdActor();
    const boat = crowd.defineProfile({ areas: { swamp: { speed: 2 } } });
    const remove = crowd.addArea({ minX: 200, maxX: 400, minY: -4000, maxY: 4000 }, { name: 'swamp', speed: 0.25 });
    expect(crowd.findPath(WEST, EAST).cost).toBeCloseTo(600 + 4 * 200, -1);
    expect(crowd.findPath(WEST, EAST, { profile: boat }).cost).toBeCloseTo(600 + 200 / 2, -1);
    remove();
    crowd.addArea({ minX: 200, maxX: 400, minY: -120, maxY: 120 }, { cost: 50 });
    const { length, cost } = crowd.findPath(WEST, EAST);
    expect(length).toBeGreaterThan(830);
    expect(cost).toBeLessThan(900);
  });

  it('takes a gate that is open to the team or profile, and flies over walls', () => {
    const { crowd } = town();
    const [scout, bird] = [{}, { flyHeight: 100 }].map((options) => crowd.defineProfile(options));
    crowd.addObstacle(DOOR, { openTo: { teams: [2], profiles: [scout] } });
    const askers = [{ team: 2 }, { profile: scout }, { profile: bird }, { team: 1 }, {}];
    expect(askers.map((asker) => crowd.findPath(WEST, EAST, asker).length < 810)).toEqual([
      ...[true, true, true],
      ...[false, false],
    ]);
    expect(crowd.findPath(WEST, IN_PEN, { profile: bird }).reached).toBe(true);
  });

  it('takes a link in its own direction, at its own cost', () => {
    const { crowd } = town();
    const [mouth, outside] = [1900, 1600].map((x) => ({ x, y: 140 }));
    crowd.addLink({ from: mouth, to: IN_PEN, oneWay: true, cost: 1000 });
    const { points, length, cost, reached } = crowd.findPath(outside, { x: 2200, y: 140 });
    expect(reached).toBe(true);
    expect(cornersOf(points)).toEqual([outside, mouth, IN_PEN, { x: 2200, y: 140 }]);
    expect([length, cost].map(Math.round)).toEqual([600, 1360]);
    expect(crowd.findPath(IN_PEN, outside).reached).toBe(false);
  });

  it('takes no notice of agents, even holding ones', () => {
    const watch = town();
    const before = [15, 25].map((radius) => watch.crowd.findPath(WEST, EAST, { radius }));
    for (const y of [20, 420, 460]) watch.crowd.setAgentsHold([watch.add(420, y)], true);
    watch.run(0.1);
    expect([15, 25].map((radius) => watch.crowd.findPath(WEST, EAST, { radius }))).toEqual(before);
  });
});

describe('getNearestWalkable', () => {
  it('leaves a free point alone, and moves another to the nearest face', () => {
    const { crowd } = town();
    expect(crowd.getNearestWalkable({ x: 100, y: -200, z: 7 })).toEqual({ x: 100, y: -200, z: 7 });
    expect(distance(crowd.getNearestWalkable({ x: 410, y: -200 }), { x: 385, y: -200 })).toBeLessThan(0.1);
    const large = crowd.getNearestWalkable({ x: 450, y: -200 }, { radius: 50 });
    expect(distance(large, { x: 490, y: -200 })).toBeLessThan(0.1);
  });

  it.each([6, 15, 30])('gives a point where a radius of %i fits, with none much nearer', (radius) => {
    const { crowd, clearance, anywhere } = rubble(radius);
    for (let k = 0; k < 25; k++) {
      const point = anywhere();
      const found = crowd.getNearestWalkable(point, { radius });
      expect(clearance(found)).toBeGreaterThan(radius - 0.1);
      const nearer = range(120).map((n) => {
        const away = Math.sqrt(n / 120) * (distance(point, found) - 1);
        return { x: point.x + away * Math.cos(2.4 * n), y: point.y + away * Math.sin(2.4 * n) };
      });
      if (distance(point, found) > 1) expect(nearer.filter((place) => clearance(place) >= radius)).toEqual([]);
    }
  });

  it('counts a gate as ground for those it is open to', () => {
    const { crowd } = town();
    crowd.addObstacle(DOOR, { openTo: { teams: [2] } });
    const moved = (team: number) => distance(crowd.getNearestWalkable({ x: 420, y: 20 }, { team }), { x: 420, y: 20 });
    expect([2, 1].map(moved).map(Math.round)).toEqual([0, 35]);
  });
});

describe('getRandomWalkable', () => {
  it('gives reachable points within the distance, spread out, and the same for the same seed', () => {
    const [{ crowd }, other] = [town(), town()];
    const center = { x: 1900, y: 140 };
    const points = range(200).map((seed) => crowd.getRandomWalkable(center, 400, seed));
    expect(points.filter((point) => distance(point, center) > 400 || !crowd.isReachable(center, point))).toEqual([]);
    expect(points.map((point) => crowd.getNearestWalkable(point))).toEqual(points);
    expect(new Set(points.map(({ x }) => x)).size).toBe(200);
    expect(new Set(points.map(({ x, y }) => `${x > center.x} ${y > center.y}`)).size).toBe(4);
    expect(other.crowd.getRandomWalkable(center, 400, 17)).toEqual(points[17]);
  });

  it('stays in a pen, however far it may go, and at the centre when it may not', () => {
    const { crowd } = town();
    const points = range(20).map((seed) => crowd.getRandomWalkable(IN_PEN, 1e6, seed, { radius: 40 }));
    for (const { x, y } of points) expect(Math.max(Math.abs(x - 2140), Math.abs(y - 140))).toBeLessThan(60.1);
    expect(new Set(points.map(({ x }) => x)).size).toBe(20);
    expect(crowd.getRandomWalkable(IN_PEN, 0, 1)).toMatchObject(IN_PEN);
  });
});

describe('raycastWalls', () => {
  it('gives where the disc stops, or nothing', () => {
    const { crowd } = town();
    const stop = (y: number, options = {}) => crowd.raycastWalls({ x: 0, y }, { x: 800, y }, options)?.x;
    expect(stop(20)).toBeUndefined();
    expect(stop(-200)).toBeCloseTo(385, 0);
    expect(stop(-200, { radius: 0 })).toBeCloseTo(400, 0);
    expect(stop(20, { radius: 25 })).toBeCloseTo(385, 0);
    expect(stop(-200, { profile: crowd.defineProfile({ flyHeight: 50 }) })).toBeUndefined();
    crowd.addObstacle(DOOR, { openTo: { teams: [2] } });
    expect(stop(20, { team: 2 })).toBeUndefined();
    expect(stop(20, { team: 1 })).toBeCloseTo(385, 0);
  });

  it('stops at once in a wall, and lets a disc that touches one leave it', () => {
    const { crowd } = town();
    expect(crowd.raycastWalls({ x: 420, y: -200 }, EAST)).toMatchObject({ x: 420, y: -200 });
    expect(crowd.raycastWalls(crowd.raycastWalls({ x: 0, y: -200 }, { x: 800, y: -200 })!, WEST)).toBeUndefined();
  });

  it.each([3, 15])('agrees with sampling the line, for a radius of %i', (radius) => {
    const { crowd, clearance, anywhere } = rubble(radius);
    for (let k = 0; k < 40; k++) {
      const [from, to] = [crowd.getNearestWalkable(anywhere(), { radius: radius + 1 }), anywhere()];
      const stop = crowd.raycastWalls(from, to, { radius });
      expect(Math.min(...along(from, stop ?? to, 3).map(clearance))).toBeGreaterThan(0.98 * radius);
      if (!stop) continue;
      expect(clearance(stop)).toBeLessThan(1.02 * radius);
      expect(distance(from, stop) + distance(stop, to)).toBeCloseTo(distance(from, to), 2);
    }
  });
});

describe.each(MODES)('getAgentPath and getAgentDistances in %s mode', (navigationMode) => {
  it('give the way that is left, from the order to the arrival', () => {
    const watch = town({ navigationMode, radius: 25 });
    const { crowd } = watch;
    watch.add(-500, -500);
    watch.add(WEST.x, WEST.y, EAST);
    const [idle, whole] = crowd.getAgentDistances();
    expect([idle, crowd.getAgentPath(0).length]).toEqual([0, 0]);
    expect(whole).toBeCloseTo(crowd.findPath(WEST, EAST).length, 0);
    for (let second = 1; second <= 10; second++) {
      watch.run(1);
      const corners = cornersOf(crowd.getAgentPath(1));
      expect(distance(corners[0], watch.place(1)) + distance(corners.at(-1)!, EAST)).toBeLessThan(0.1);
      expect(crowd.getAgentDistances([1])[0]).toBeCloseTo(lengthOf(corners), 1);
      expect(Math.abs(lengthOf(corners) - (whole - 100 * second))).toBeLessThan(0.05 * whole);
    }
    watch.settle(15);
    const out = Float32Array.of(9, 9);
    crowd.getAgentDistances(undefined, out);
    expect([...out]).toEqual([0, 0]);
  });

  it('lead each member of a group to its own slot', () => {
    const watch = town({ navigationMode });
    watch.crowd.spawnAgentGrid({ x: -600, y: -600 }, 4, 4, 40);
    watch.crowd.setAgentsTarget(range(16), { x: 1200, y: -400 });
    watch.run(1);
    watch.places(watch.crowd.getAgentTargets()).forEach((slot, index) => {
      const corners = cornersOf(watch.crowd.getAgentPath(index));
      expect(distance(corners.at(-1)!, slot)).toBeLessThan(0.1);
      corners.slice(1).forEach((to, k) => expect(watch.crowd.raycastWalls(corners[k], to)).toBeUndefined());
    });
  });
});

function askAll(crowd: CrowdActor, at = (x: number, y: number) => ({ x, y, z: 0 }), scale = 1) {
  const options = { radius: 25 * scale };
  return [
    crowd.findPath(at(0, 20), at(800, 20), options),
    crowd.getNearestWalkable(at(410, -200), options),
    crowd.getRandomWalkable(at(0, 20), 900 * scale, 3, options),
    crowd.raycastWalls(at(0, 20), at(800, 20), options)!,
    crowd.getAgentDistances(),
    crowd.getAgentPath(0),
  ] as const;
}

describe('every query', () => {
  it.each(MODES)('changes no hash, then or later, in %s mode', (navigationMode) => {
    const [asked, calm] = [0, 1].map(() => town({ navigationMode }));
    for (const { crowd } of [asked, calm]) {
      crowd.spawnAgentGrid({ x: -600, y: -600 }, 3, 3, 40);
      crowd.setAgentsTarget(range(9), { x: 1200, y: -400 });
    }
    for (let tick = 0; tick < 60; tick++) {
      if (tick === 30) for (const { crowd } of [asked, calm]) crowd.addObstacle(DOOR);
      askAll(asked.crowd);
      expect(asked.crowd.hash()).toBe(calm.crowd.hash());
      for (const watch of [asked, calm]) watch.tick();
    }
    expect(asked.crowd.getFlowFieldBytes()).toBe(calm.crowd.getFlowFieldBytes());
  });

  it('answers the same in metres with y up', () => {
    const plain = town().crowd;
    const scaled = new CrowdActor({}, { unitScale: 0.01, upAxis: 'y' });
    const tiles = plain.getWallTiles();
    for (let k = 0; k < tiles.length; k += 2) scaled.addWallTile(tiles[k], tiles[k + 1]);
    const [path, ...points] = askAll(plain);
    const [inMetres, ...others] = askAll(scaled, (x, y) => ({ x: x / 100, y: 0, z: y / 100 }), 0.01);
    expect(inMetres.length * 100).toBeCloseTo(path.length, 2);
    expect(inMetres.cost * 100).toBeCloseTo(path.cost, 2);
    expect(inMetres.points[5] * 100).toBeCloseTo(path.points[4], 2);
    for (const k of [0, 1, 2] as const)
      expect(distance(points[k], { x: others[k].x * 100, y: others[k].z * 100 })).toBeLessThan(0.01);
  });

  it('has a function by entity', () => {
    const watch = town();
    const { crowd } = watch.crowd;
    watch.add(0, 300, EAST);
    const entity = api.getAgentEntity(crowd, 0);
    expect(api.findPath(crowd, WEST, EAST)).toEqual(watch.crowd.findPath(WEST, EAST));
    expect(api.getAgentPath(crowd, entity)).toEqual(watch.crowd.getAgentPath(0));
    expect(api.getAgentDistances(crowd, [entity])).toEqual(watch.crowd.getAgentDistances());
  });
});
