import { describe, expect, it } from 'vitest';
import { HordeMovement } from '../../src/index.js';
import { AT_ORIGIN, heading } from '../mass/support.js';
import { distance, range } from '../motion/watch.js';
import { isIn, MODES, Scene, tiles } from './support.js';

const GATE = tiles(5, -1, 5, 0);
const GOAL = { x: 500, y: 0 };
const isAtGate = (y: number) => Math.abs(y) < 40;

describe.each(MODES)('gates, with %s', (navigationMode) => {
  /** A wall with a gap for the gate, whose ends are 400 from it. */
  const walled = () => new Scene({ navigationMode }).wall(5, -10, 5, -2).wall(5, 1, 5, 9);
  /** A pen with such a gap. */
  const penned = () => walled().wall(5, -10, 20, -10).wall(5, 9, 20, 9).wall(20, -10, 20, 9);

  it.each(['teams', 'profiles'])('let the %s named through and send the rest round, in one order', (key) => {
    const scene = walled();
    const { crowd } = scene;
    const all = scene.block(-200, -70, 6, 5);
    const named = all.filter((k) => k % 2 === 1);
    crowd.defineProfile();
    if (key === 'teams') crowd.setAgentsTeam(named, 1);
    else crowd.setAgentsProfile(named, crowd.defineProfile());
    crowd.addObstacle(GATE, { openTo: { [key]: [1] } });
    crowd.setAgentsTarget(all, GOAL);
    expect(scene.passings(220, 30).map(isAtGate)).toEqual(all.map((k) => k % 2 === 1));
    scene.expectArrival(30);
  });

  it('let no pressure push the others through', () => {
    const scene = penned();
    const { crowd } = scene;
    crowd.addObstacle(GATE, { openTo: { teams: [1] } });
    const others = scene.block(140, -45, 2, 4, 30);
    const pushers = scene.block(-250, -160, 10, 10);
    crowd.setAgentsTeam(pushers, 1);
    crowd.setAgentsProfile(pushers, crowd.defineProfile({ mass: 20 }));
    crowd.setAgentsTarget(pushers, GOAL);
    let ticks = 0;
    let isBreached = false;
    scene.run(25, () => {
      if (ticks++ % 120 === 0) crowd.addAgentsImpulse(others, { x: 3000, y: 0 });
      isBreached ||= scene.places(crowd.getAgentPositions(others)).some((at) => isIn(tiles(5, -10, 20, 9), at, -10));
    });
    expect(isBreached).toBe(false);
    expect(pushers.filter((k) => scene.place(k).x > 240).length).toBeGreaterThan(90);
  });

  it('are out of reach for some of an order, who are told so', () => {
    const scene = penned();
    const all = scene.block(-100, -20, 4, 2);
    scene.crowd.setAgentsTeam(range(4), 1);
    scene.crowd.addObstacle(GATE, { openTo: { teams: [1] } });
    scene.crowd.setAgentsTarget(all, GOAL);
    scene.settle(25);
    expect(all.map((k) => distance(scene.place(k), GOAL) < 90)).toEqual(all.map((k) => k < 4));
    expect(scene.events('agentsGoalMoved').map(({ index }) => index)).toEqual(range(4, 4));
  });

  it('turn walkers back when they shut, and draw them when they open', () => {
    const scene = walled();
    const all = scene.block(-200, -20, 3, 2);
    scene.crowd.setAgentsTarget(all, GOAL);
    scene.run(1);
    const open = scene.crowd.addObstacle(GATE, { openTo: { teams: [1] } });
    expect(scene.passings(220, 25).some(isAtGate)).toBe(false);
    scene.crowd.setAgentsTarget(all, { x: -200, y: 0 });
    scene.run(0.5);
    open();
    scene.settle(scene.time + 10, () => scene.places().forEach(({ y }) => expect(Math.abs(y)).toBeLessThan(150)));
  });

  it('put out those on whom they shut, and leave the rest', () => {
    const scene = walled();
    scene.add(215, -18);
    scene.crowd.setAgentsTeam([scene.add(215, 18)], 1);
    scene.crowd.addObstacle(GATE, { openTo: { teams: [1] } });
    scene.run(0.5);
    expect(isIn(GATE, scene.place(0), -14)).toBe(false);
    expect(scene.place(1)).toEqual({ x: 215, y: 18 });
    scene.crowd.setAgentsTeam([1], 2);
    scene.run(0.5);
    expect(isIn(GATE, scene.place(1), -14)).toBe(false);
  });

  it('heed a change of team on the way', () => {
    const scene = walled();
    scene.crowd.addObstacle(GATE, { openTo: { teams: [1] } });
    scene.add(-200, -60, GOAL);
    scene.crowd.setAgentsTeam([scene.add(-200, 60, { x: 500, y: -60 })], 1);
    scene.run(0.5);
    scene.crowd.setAgentsTeam([0], 1);
    scene.crowd.setAgentsTeam([1], 0);
    expect(scene.passings(220, 20).map(isAtGate)).toEqual([true, false]);
  });

  it('let those who wait in when they open', () => {
    const scene = penned();
    const open = scene.crowd.addObstacle(GATE);
    scene.crowd.setAgentsTarget(scene.block(0, 0, 2, 2), GOAL, { onUnreachable: 'wait' });
    scene.run(4);
    scene.crowd.addObstacle(GATE, { openTo: { teams: [0] } });
    open();
    scene.expectArrival(20);
    expect(distance(scene.place(0), GOAL)).toBeLessThan(60);
  });

  it('are water on which hovercraft form up', () => {
    const scene = new Scene({ navigationMode });
    const lake = tiles(5, -6, 19, 5);
    const hovercraft = scene.crowd.defineProfile();
    scene.crowd.addObstacle(lake, { openTo: { profiles: [hovercraft] } });
    const all = scene.block(0, 0, 3, 3);
    scene.crowd.setAgentsProfile(all, hovercraft);
    scene.crowd.setAgentsTarget(all, GOAL);
    scene.expectArrival(10);
    expect(Math.max(...scene.places().map((at) => distance(at, GOAL)))).toBeLessThan(70);
  });

  it('keep 16 different rules at once', () => {
    const scene = new Scene({ navigationMode }).pen(-5, -1, 15, 32);
    for (const team of range(16)) {
      scene.wall(5, 2 * team + 1, 5, 2 * team + 1);
      scene.crowd.addObstacle(tiles(5, 2 * team, 5, 2 * team), { openTo: { teams: [team] } });
      scene.crowd.setAgentsTeam([scene.add(-100, 1220 - 80 * team)], team);
    }
    scene.crowd.setAgentsTarget(range(16), { x: 450, y: 620 });
    expect(scene.passings(220, 40).map((y) => Math.floor(y / 40))).toEqual(range(16).map((team) => 2 * team));
  });

  it('count in isReachable, open no wall under them, and go with a reset', () => {
    const { crowd } = penned();
    const profile = crowd.defineProfile();
    crowd.addObstacle(GATE, { openTo: { teams: [1], profiles: [profile] } });
    const answers = () =>
      [{}, { team: 2 }, { team: 1 }, { profile }].map((who) => crowd.isReachable({ x: 0, y: 0 }, GOAL, who));
    expect(answers()).toEqual([false, false, true, true]);
    const remove = crowd.addObstacle(GATE, { openTo: { teams: [1, 2] } });
    expect(answers()).toEqual([false, false, true, false]);
    remove();
    for (const y of [-1, 0]) crowd.addWallTile(5, y);
    expect(answers()).toEqual([false, false, false, false]);
    crowd.resetSimulation();
    expect(crowd.getObstacleRemovers()).toEqual([]);
    expect(answers()).toEqual([true, true, true, true]);
  });
});

it.each([-200, -3500])('lets one horde through a gate and sends another round, from %i', (x) => {
  const scene = new Scene().wall(5, -10, 5, -2).wall(5, 1, 5, 9);
  const { crowd } = scene;
  const profile = crowd.defineProfile();
  crowd.addObstacle(GATE, { openTo: { profiles: [profile], teams: [3] } });
  crowd.spawnAgents([x, -40, 0, x, 40, 0], crowd.defineKind({ movement: new HordeMovement(), profile }));
  crowd.spawnAgents([x, 0, 0, x, 80, 0, x, -80, 0], crowd.defineKind({ movement: new HordeMovement() }));
  crowd.setAgentsTeam([4], 3);
  crowd.setPlayers([{ position: GOAL }]);
  const ys: number[] = [];
  scene.until(() => {
    scene.places().forEach((at, k) => at.x > 220 && (ys[k] ??= at.y));
    return scene.places().every((at) => distance(at, GOAL) < 100);
  }, 70);
  expect(ys.map(isAtGate)).toEqual([true, true, false, false, true]);
});

it.each([0, 20000])('stops only those of a class whom a gate is shut to, %i from the player', (y) => {
  const scene = new Scene();
  const { crowd } = scene;
  crowd.addObstacle({ minX: 200, maxX: 240, minY: y, maxY: y + 800 }, { openTo: { teams: [1] } });
  for (const team of [0, 1])
    crowd.spawnAgents([0, y + 200 + 400 * team, 0], crowd.defineKind({ movement: heading(100, 0), team }));
  crowd.setPlayers(AT_ORIGIN);
  scene.run(5);
  expect(scene.place(0).x).toBeLessThan(186);
  expect(scene.place(1).x).toBeGreaterThan(450);
});
