import { describe, expect, it } from 'vitest';
import { heightfieldGround, HordeMovement, type ProfileOptions } from '../../src/index.js';
import { distance, range } from '../motion/watch.js';
import { MODES, Scene, tiles } from './support.js';

/** Agent 0 has the profile, and agent 1, far off, has none. */
function pair(options: ProfileOptions) {
  const scene = new Scene();
  scene.crowd.setAgentsProfile([scene.add(0, 0)], scene.crowd.defineProfile(options));
  scene.add(0, 2000);
  const send = (x: number, y: number) => [0, 1].forEach((k) => scene.crowd.setAgentTarget(k, { x, y: y + 2000 * k }));
  return { scene, send };
}

describe('profiles', () => {
  it('are set, read, taken away and given by kinds, and last through a reset', () => {
    const { crowd } = new Scene();
    expect([crowd.defineProfile(), crowd.defineProfile({ name: 'tank' })]).toEqual([0, 1]);
    const ids = crowd.spawnAgentGrid({ x: 0, y: 0 }, 3, 1, 50);
    crowd.setAgentsProfile({ ids: [ids[1], ids[2]] }, 1);
    crowd.setAgentsProfile([2], -1);
    const kind = crowd.defineKind({ profile: 0 });
    crowd.spawnAgents([0, 200, 0], kind);
    expect([...crowd.getAgentProfiles()]).toEqual([-1, 1, -1, 0]);
    crowd.setAgentsKind([0], kind);
    crowd.removeAgent(2);
    crowd.simTick(1 / 60);
    expect([...crowd.getAgentProfiles()]).toEqual([0, 1, 0]);
    crowd.resetSimulation();
    crowd.spawnAgentGrid({ x: 0, y: 0 }, 2, 1, 50);
    crowd.setAgentsProfile([1], 1);
    expect([...crowd.getAgentProfiles()]).toEqual([-1, 1]);
  });

  it('change nothing while they are empty', () => {
    const [plain, profiled] = [false, true].map((hasProfile) => {
      const scene = new Scene().wall(5, -2, 5, 2);
      const all = scene.block(0, -50, 4, 4);
      if (hasProfile) scene.crowd.setAgentsProfile(all, scene.crowd.defineProfile());
      scene.crowd.setAgentsTarget(all, { x: 500, y: 0 });
      scene.run(4);
      return scene.places();
    });
    expect(profiled).toEqual(plain);
  });

  it('have an acceleration of their own', () => {
    const { scene, send } = pair({ acceleration: 40 });
    send(1000, 0);
    scene.run(1);
    expect(scene.speed(0)).toBeCloseTo(40, -0.5);
    expect(scene.speed(1)).toBeCloseTo(100, 0);
  });

  it('have a deceleration of their own, and brake in time', () => {
    const { scene, send } = pair({ deceleration: 25 });
    send(600, 0);
    const speeds: number[] = [];
    scene.settle(15, () => {
      for (const k of [0, 1]) if (scene.place(k).x > 550) speeds[k] ??= scene.speed(k);
      expect(scene.place(0).x).toBeLessThan(610);
    });
    expect(speeds[0]).toBeLessThan(55);
    expect(speeds[1]).toBeGreaterThan(99);
  });

  it('have a turn rate of their own, on the way and on arrival', () => {
    const { scene, send } = pair({ turnRate: 60 });
    send(1000, 0);
    scene.run(1);
    send(100, 600);
    scene.run(0.5);
    const degrees = (k: number) => (scene.crowd.getAgentHeadings()[k] * 180) / Math.PI;
    expect(degrees(0)).toBeCloseTo(30, -0.5);
    expect(degrees(1)).toBeGreaterThan(80);
    scene.crowd.setAgentTarget(0, { x: 200, y: 200 }, { facing: -1 });
    let last = degrees(0);
    scene.run(10, () => {
      expect(Math.abs(degrees(0) - last)).toBeLessThan(1.05);
      last = degrees(0);
    });
    expect(scene.crowd.getAgentHeadings()[0]).toBeCloseTo(-1, 2);
  });

  it.each([15, 30])('keep a tank of mass 20 and radius %i within that of its place as 100 infantry pass', (radius) => {
    const [light, heavy] = [1, 20].map((mass) => {
      const scene = new Scene();
      const infantry = scene.block(-500, -160, 10, 10);
      const tank = scene.add(0, 0);
      scene.crowd.setAgentsRadius([tank], radius);
      scene.crowd.setAgentsProfile([tank], scene.crowd.defineProfile({ mass }));
      scene.crowd.setAgentsTarget(infantry, { x: 500, y: 0 });
      let furthest = 0;
      scene.settle(30, () => (furthest = Math.max(furthest, distance(scene.place(tank), { x: 0, y: 0 }))));
      return furthest;
    });
    expect(heavy).toBeLessThan(radius);
    expect(heavy).toBeLessThan(light);
  });

  it('have the lighter of two who meet give way', () => {
    const scene = new Scene();
    scene.add(-300, 0, { x: 300, y: 0 });
    scene.add(300, 0, { x: -300, y: 0 });
    scene.crowd.setAgentsProfile([0], scene.crowd.defineProfile({ mass: 20 }));
    const swerves = [0, 0];
    scene.settle(10, () => scene.places().forEach(({ y }, k) => (swerves[k] = Math.max(swerves[k], Math.abs(y)))));
    expect(swerves[0]).toBeLessThan(swerves[1] / 4);
  });
});

describe('flyers', () => {
  function flying(scene: Scene, indices: number[], flyHeight = 120) {
    scene.crowd.setAgentsProfile(indices, scene.crowd.defineProfile({ flyHeight }));
    return indices;
  }

  describe.each(MODES)('with %s', (navigationMode) => {
    it('cross walls and areas in a straight line at full speed, and ignore links', () => {
      const scene = new Scene({ navigationMode }).wall(5, -10, 6, 10);
      scene.crowd.addArea(tiles(8, -10, 12, 10), { speed: 0.1 });
      scene.crowd.addLink({ from: { x: 0, y: 60 }, to: { x: 760, y: 200 }, seconds: 0 });
      const { track, seconds } = scene.walk(flying(scene, [scene.add(0, 0)])[0], { x: 800, y: 200 });
      expect(Math.max(...track.map(({ x, y }) => Math.abs(y - x / 4)))).toBeLessThan(1);
      expect(seconds).toBeGreaterThan(8);
      expect(seconds).toBeLessThan(8.7);
      expect(scene.events('agentsLinkStarted')).toEqual([]);
    });

    it('form up over a wall, apart from each other', () => {
      const scene = new Scene({ navigationMode }).wall(5, -10, 6, 10).wall(12, -2, 16, 2);
      scene.crowd.setAgentsTarget(flying(scene, scene.block(-100, -80, 5, 5)), { x: 580, y: 20 }, { shape: 'box' });
      scene.expectArrival(12);
      expect(scene.closestPair()).toBeGreaterThan(28);
      expect(Math.max(...scene.places().map((at) => distance(at, { x: 580, y: 20 })))).toBeLessThan(110);
      expect(scene.events('agentsGoalMoved')).toEqual([]);
    });

    it('go straight in an order that sends walkers round', () => {
      const scene = new Scene({ navigationMode }).wall(5, -8, 5, 8);
      const all = scene.block(-100, -40, 4, 3);
      flying(scene, range(6));
      scene.crowd.setAgentsTarget(all, { x: 600, y: 0 });
      const ys = scene.passings(220, 25).map(Math.abs);
      expect(Math.max(...ys.slice(0, 6))).toBeLessThan(120);
      expect(Math.min(...ys.slice(6))).toBeGreaterThan(320);
    });

    it('enter a sealed pen in an order whose walkers stop outside', () => {
      const scene = new Scene({ navigationMode }).pen(5, -5, 15, 5);
      const all = scene.block(-100, -40, 4, 2);
      flying(scene, range(4));
      scene.crowd.setAgentsTarget(all, { x: 420, y: 20 });
      scene.settle(25);
      for (const k of range(4)) expect(distance(scene.place(k), { x: 420, y: 20 })).toBeLessThan(100);
      expect(scene.events('agentsGoalMoved').map(({ index }) => index)).toEqual(range(4, 4));
    });
  });

  it('neither push walkers nor are turned by them, but avoid each other', () => {
    const scene = new Scene();
    const walkers = scene.block(-54, -54, 4, 4);
    scene.crowd.setAgentsHold(walkers.slice(0, 8), true);
    const before = scene.places();
    const [a, b] = flying(scene, [scene.add(-300, 0), scene.add(900, 0)]);
    expect(Math.max(...scene.walk(a, { x: 300, y: 0 }).track.map(({ y }) => Math.abs(y)))).toBe(0);
    scene.walk(a, { x: 0, y: 0 });
    expect(scene.places().slice(0, 16)).toEqual(before);
    scene.crowd.setAgentTarget(a, { x: 900, y: 0 });
    scene.crowd.setAgentTarget(b, { x: 0, y: 0 });
    scene.settle(40, () => expect(distance(scene.place(a), scene.place(b))).toBeGreaterThan(27));
  });

  it('take queued orders, and follow', () => {
    const scene = new Scene().pen(5, -3, 11, 3);
    const [flyer] = flying(scene, [scene.add(0, 0)]);
    const target = scene.add(340, 20);
    scene.crowd.setAgentTarget(flyer, { x: 220, y: 0 });
    scene.crowd.setAgentTarget(flyer, { x: 600, y: 0 }, { queue: true });
    scene.settle(9);
    expect(scene.events('agentsReachedGoal')).toHaveLength(2);
    scene.crowd.setAgentsFollow([flyer], { entity: scene.crowd.getAgentEntity(target) });
    scene.run(5);
    expect(distance(scene.place(flyer), scene.place(target))).toBeLessThan(50);
  });

  it('climb at their speed from their spawn height, and land beside a wall when the profile goes', () => {
    const scene = new Scene().wall(5, -1, 7, 1);
    scene.crowd.spawnAgent({ x: 0, y: 0, z: 30 });
    flying(scene, [0]);
    scene.run(0.5);
    expect(scene.height(0)).toBeCloseTo(80, 1);
    scene.walk(0, { x: 260, y: 20 });
    expect(scene.height(0)).toBe(150);
    scene.crowd.setAgentsProfile([0], -1);
    scene.run(2);
    expect(scene.height(0)).toBe(30);
    expect(scene.wallClearance()).toBeGreaterThan(14.9);
  });

  it('keep their height above traced ground', () => {
    const scene = new Scene({ snapToGround: true });
    scene.crowd.addGround(heightfieldGround({ cols: 2, rows: 2, cellSize: 1000, heights: [0, 400, 0, 400] }));
    scene.walk(flying(scene, [scene.add(100, 500)])[0], { x: 800, y: 500 });
    expect(scene.height(0)).toBeCloseTo(0.4 * scene.place(0).x + 120, 0);
    scene.walk(0, { x: 200, y: 500 });
    expect(scene.height(0)).toBeCloseTo(0.4 * scene.place(0).x + 120, 0);
  });

  it('keep their height above where they are teleported to', () => {
    const scene = new Scene();
    flying(scene, [scene.add(0, 0)]);
    scene.run(2);
    scene.crowd.setAgentsPosition([0], [500, 0, 120]);
    scene.run(2);
    expect(scene.height(0)).toBe(120);
  });

  it('fly over a cliff as a horde', () => {
    const scene = new Scene({ snapToGround: true });
    const { crowd } = scene;
    const heights = range(10).map((k) => (k % 5 === 2 ? 900 : 0));
    crowd.addGround(heightfieldGround({ cols: 5, rows: 2, cellSize: 200, heights }));
    const profile = crowd.defineProfile({ flyHeight: 80 });
    crowd.spawnAgents([750, 100, 0], crowd.defineKind({ movement: new HordeMovement(), profile }));
    crowd.setPlayers([{ position: { x: 50, y: 100 } }]);
    scene.until(() => scene.place(0).x < 100, 8);
  });

  it('fly as a horde, by the profile of their kind', () => {
    const scene = new Scene().pen(-5, -5, 4, 4);
    const { crowd } = scene;
    const profile = crowd.defineProfile({ flyHeight: 80 });
    crowd.spawnAgents([600, 0, 0, 600, 50, 0], crowd.defineKind({ movement: new HordeMovement(), profile }));
    crowd.setPlayers([{ position: { x: 0, y: 0 } }]);
    scene.run(8);
    for (const k of [0, 1]) expect(distance(scene.place(k), { x: 0, y: 0 })).toBeLessThan(100);
    expect(scene.height(0)).toBe(80);
  });
});
