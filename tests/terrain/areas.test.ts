import { describe, expect, it } from 'vitest';
import { CrowdActor, HordeMovement } from '../../src/index.js';
import { readMovingAiMap } from '../../src/maps/index.js';
import { distance, range } from '../motion/watch.js';
import { AT_ORIGIN, heading } from '../mass/support.js';
import { isIn, MODES, Scene, tiles } from './support.js';

const SWAMP = tiles(5, -4, 14, 3);
const GOAL = { x: 800, y: 0 };

/** The steady speed of an agent that is put at this place and walks along x, with routing off. */
function speedAt(scene: Scene, x: number, y: number) {
  scene.crowd.config.navigationMode = 'none';
  scene.crowd.config.acceleration = scene.crowd.config.deceleration = 0;
  if (scene.crowd.getAgentCount() === 0) scene.add(x, y);
  scene.crowd.setAgentsPosition([0], [x, y, 0]);
  scene.crowd.setAgentTarget(0, { x: 5000, y });
  scene.run(2 / 60);
  return Math.round(scene.speed(0));
}

describe('areas', () => {
  it.each([0.05, 0.5, 1.5, 4])('multiply the top speed by %f, until they are removed', (speed) => {
    const scene = new Scene();
    const remove = scene.crowd.addArea(tiles(-50, -50, 80, 50), { speed });
    scene.add(0, 0, { x: 3000, y: 0 });
    scene.run(1.5);
    expect(scene.speed(0)).toBeCloseTo(100 * speed, 0);
    expect(scene.crowd.getAgentSpeeds()[0]).toBe(100);
    remove();
    scene.run(1.5);
    expect(scene.speed(0)).toBeCloseTo(100, 0);
  });

  it('cover the cells whose centres they hold, the later over the earlier', () => {
    const scene = new Scene();
    const first = scene.crowd.addArea({ minX: -55, minY: 0, maxX: 105, maxY: 40 }, { speed: 0.5 });
    const second = scene.crowd.addArea({ x: 60, y: 20, radius: 5 }, { speed: 0.2 });
    const speeds = () => [-50, -35, 45, 110, 125].map((x) => speedAt(scene, x, 20));
    expect(speeds()).toEqual([100, 50, 20, 50, 100]);
    second();
    second();
    expect(speeds()).toEqual([100, 50, 50, 50, 100]);
    scene.crowd.addArea({ points: [40, 0, 120, 0, 40, 70] });
    scene.crowd.addArea({ x: 1, y: 1, radius: 2 }, { speed: 2 });
    expect(speeds()).toEqual([100, 50, 100, 50, 100]);
    first();
    expect(speeds()).toEqual([100, 100, 100, 100, 100]);
  });

  it('come from a grid, placed as a wall grid is, with one remover', () => {
    const scene = new Scene();
    const areas = { 1: { name: 'road', speed: 1.5 }, 83: { speed: 0.25 } };
    const grid = { cols: 2, rows: 2, values: [1, 0, 7, 83] };
    const remove = scene.crowd.addAreaGrid({ ...grid, origin: { x: -80, y: 400 }, cellSize: 80 }, areas);
    scene.crowd.addAreaGrid({ ...grid, origin: { x: 10, y: 0 } }, areas);
    const speeds = (x: number, y: number, step: number) =>
      range(4).map((k) => speedAt(scene, x + (k % 2) * step, y + (k >> 1) * step));
    expect(speeds(-20, 460, 40)).toEqual([150, 100, 100, 25]);
    remove();
    expect(speeds(-20, 460, 40)).toEqual([100, 100, 100, 100]);
    expect(speeds(420, 20, 40)).toEqual([150, 100, 100, 25]);
  });

  it('come from the values of a level file', async () => {
    const scene = new Scene();
    const grid = await readMovingAiMap('type octile\nheight 1\nwidth 3\nmap\n.S.\n');
    scene.crowd.addAreaGrid(grid, { ['S'.charCodeAt(0)]: { speed: 0.25 } });
    expect([20, 60, 100].map((x) => speedAt(scene, x, 20))).toEqual([100, 25, 100]);
  });

  it('are in world units, with y up', () => {
    const crowd = new CrowdActor({}, { upAxis: 'y', unitScale: 0.01 });
    crowd.addArea({ minX: -5, maxX: 5, minY: 2, maxY: 9 }, { speed: 0.5, cost: 1 });
    crowd.spawnAgents([0, 0, 4, 0, 4, 0]);
    crowd.setAgentTarget(0, { x: 4, y: 0, z: 4 });
    crowd.setAgentTarget(1, { x: 4, y: 4, z: 0 });
    for (let tick = 0; tick < 60; tick++) crowd.simTick(1 / 60);
    expect(crowd.getAgentVelocities()[0]).toBeCloseTo(0.5);
    expect(crowd.getAgentVelocities()[3]).toBeCloseTo(1);
  });

  it('go with a reset', () => {
    const scene = new Scene();
    const remove = scene.crowd.addArea(SWAMP, { speed: 0.5 });
    expect(speedAt(scene, 300, 0)).toBe(50);
    scene.crowd.resetSimulation();
    expect(scene.crowd.getAreaRemovers()).toEqual([]);
    expect(speedAt(scene, 300, 0)).toBe(100);
    scene.crowd.addArea(SWAMP, { speed: 0.2 });
    remove();
    expect(speedAt(scene, 300, 0)).toBe(20);
  });

  it('do not have a slow wader reported as stuck', () => {
    const scene = new Scene();
    scene.crowd.addArea(tiles(-20, -20, 20, 20), { speed: 0.05 });
    expect(scene.walk(scene.add(0, 0), { x: 100, y: 0 }).seconds).toBeGreaterThan(17);
    expect(scene.events('agentsStuck')).toEqual([]);
  });
});

describe.each(MODES)('routes over areas, with %s', (navigationMode) => {
  const wades = (track: { x: number; y: number }[]) => track.some((at) => isIn(SWAMP, at, 20));

  it.each([
    [{ speed: 0.25 }, false],
    [{ cost: 4 }, false],
    [{ speed: 0.25, cost: 1 }, true],
    [{ speed: 0.95 }, true],
  ])('go through a swamp of %o: %s', (options, isWaded) => {
    const scene = new Scene({ navigationMode });
    scene.crowd.addArea(SWAMP, options);
    const { track, seconds } = scene.walk(scene.add(0, 0), GOAL);
    expect(wades(track)).toBe(isWaded);
    if (!isWaded) expect(seconds).toBeLessThan(10);
  });

  it('go along a road that is longer but quicker', () => {
    const scene = new Scene({ navigationMode });
    scene.crowd.addArea(tiles(0, 3, 39, 4), { speed: 2 });
    const { track, seconds } = scene.walk(scene.add(0, 0), { x: 1600, y: 0 });
    expect(track.find(({ x }) => x > 800)!.y).toBeGreaterThan(120);
    expect(seconds).toBeLessThan(11.2);
  });

  it('take a group round a swamp, and into one', () => {
    const scene = new Scene({ navigationMode });
    scene.crowd.addArea(SWAMP, { speed: 0.25 });
    const all = scene.block(-150, -70, 5, 5);
    scene.crowd.setAgentsTarget(all, { x: 850, y: 0 });
    scene.expectArrival(20, all, () => expect(scene.places().some((at) => isIn(SWAMP, at, 60))).toBe(false));
    scene.log = [];
    scene.crowd.setAgentsTarget(all, { x: 450, y: 0 });
    scene.expectArrival(scene.time + 30);
  });

  it('follow edits at once', () => {
    const scene = new Scene({ navigationMode });
    scene.add(0, 0, GOAL);
    scene.run(0.5);
    const remove = scene.crowd.addArea(SWAMP, { speed: 0.25 });
    scene.run(0.7);
    expect(Math.abs(scene.crowd.getAgentVelocities()[1])).toBeGreaterThan(50);
    remove();
    scene.run(0.7);
    const track: { x: number; y: number }[] = [];
    scene.settle(9, () => track.push(scene.place(0)));
    expect(Math.max(...track.map(({ y }) => Math.abs(y)))).toBeLessThan(90);
  });

  it('differ by profile within one order', () => {
    const scene = new Scene({ navigationMode });
    const { crowd } = scene;
    crowd.addArea(SWAMP, { name: 'swamp', speed: 0.25 });
    const all = scene.block(0, -36, 1, 3);
    crowd.setAgentsProfile([1], crowd.defineProfile({ areas: { swamp: { speed: 1.2 } } }));
    crowd.setAgentsProfile([2], crowd.defineProfile({ areas: { road: { speed: 2 } } }));
    crowd.setAgentsTarget(all, GOAL);
    scene.run(4);
    expect(scene.speed(1)).toBeCloseTo(120, 0);
    expect(scene.places().map((at) => isIn(SWAMP, at, 20))).toEqual([false, true, false]);
    scene.expectArrival(12);
  });

  it.each([{ speed: 0.1 }, { cost: 10 }])('avoid an area that only a profile gives %o', (swamp) => {
    const scene = new Scene({ navigationMode });
    scene.crowd.addArea(SWAMP, { name: 'swamp' });
    expect(wades(scene.walk(scene.add(0, 0), GOAL).track)).toBe(true);
    scene.crowd.setAgentTarget(0, { x: 0, y: 0 });
    scene.run(0.5);
    scene.crowd.setAgentsProfile([0], scene.crowd.defineProfile({ areas: { swamp } }));
    scene.settle(25, () => expect(isIn(SWAMP, scene.place(0), 20)).toBe(false));
  });
});

describe('a horde', () => {
  function chase(x: number, setUp: (crowd: CrowdActor) => { profile: number } | void) {
    const scene = new Scene();
    const kind = scene.crowd.defineKind({ movement: new HordeMovement(), ...setUp(scene.crowd) });
    scene.crowd.spawnAgents([x, -40, 0, x, 0, 0, x, 40, 0], kind);
    scene.crowd.setPlayers([{ position: { x: 0, y: 0 } }]);
    let hasWaded = false;
    scene.until(() => {
      hasWaded ||= scene.places().some((at) => isIn(SWAMP, at, 40));
      return scene.places().every((at) => distance(at, { x: 0, y: 0 }) < 100);
    }, 80);
    return { hasWaded, seconds: scene.time };
  }

  it.each([800, 2500])('goes round a swamp from %i away, unless its profile is at home there', (x) => {
    expect(chase(x, (crowd) => void crowd.addArea(SWAMP, { speed: 0.25 })).hasWaded).toBe(false);
    const atHome = chase(x, (crowd) => {
      crowd.addArea(SWAMP, { name: 'swamp', speed: 0.25 });
      return { profile: crowd.defineProfile({ areas: { swamp: { speed: 1 } } }) };
    });
    expect(atHome.hasWaded).toBe(true);
    expect(atHome.seconds).toBeLessThan(1.1 * chase(x, () => {}).seconds);
  });

  it.each([0.5, 2])('moves at %f times its speed on such an area', (speed) => {
    const { seconds } = chase(1500, (crowd) => void crowd.addArea(tiles(-20, -20, 60, 20), { speed }));
    expect((seconds * speed) / chase(1500, () => {}).seconds).toBeCloseTo(1, 0.7);
  });
});

it.each([0, 20000])('slows and speeds a class of the game’s own, %i from the player', (y) => {
  const scene = new Scene();
  const { crowd } = scene;
  [0.5, 2].forEach((speed, k) =>
    crowd.addArea({ minX: -100, maxX: 2000, minY: y + 400 * k, maxY: y + 400 * k + 400 }, { speed }),
  );
  crowd.spawnAgents([0, y + 200, 0, 0, y + 600, 0], crowd.defineKind({ movement: heading(1000, 0) }));
  crowd.setPlayers(AT_ORIGIN);
  scene.run(3);
  expect([0, 1].map((k) => Math.round(scene.speed(k)))).toEqual([50, 200]);
});
