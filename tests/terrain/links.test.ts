import { hasComponent } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { CrowdActor, HordeMovement, type LinkOptions, OrderState } from '../../src/index.js';
import { distance, range } from '../motion/watch.js';
import { isIn, MODES, Scene, tiles } from './support.js';

const PEN = tiles(5, -6, 18, 5);
const LINK = { from: { x: 140, y: 0 }, to: { x: 300, y: 0 } };
const GOAL = { x: 540, y: 0 };
const HOME = { x: -100, y: 0 };

describe.each(MODES)('links, with %s', (navigationMode) => {
  /** A sealed pen with a link into it. */
  function penned(options: Partial<LinkOptions> = {}) {
    const scene = new Scene({ navigationMode }).pen(5, -6, 18, 5);
    return { scene, crowd: scene.crowd, remove: scene.crowd.addLink({ ...LINK, ...options }) };
  }

  /** The same, with agent 0 just set out on it. */
  function crossing(options: Partial<LinkOptions> = {}, others = 0) {
    const { scene, crowd, remove } = penned({ seconds: 2, ...options });
    crowd.setAgentsTarget([scene.add(60, 0), ...scene.block(0, 0, 1, others)], GOAL);
    scene.until(() => scene.onLinks().length > 0);
    scene.run(0.5);
    expect(scene.onLinks()).toEqual([0]);
    return { scene, crowd, remove };
  }

  const secondsOnLink = (scene: Scene) =>
    scene.events('agentsLinkEnded')[0].time - scene.events('agentsLinkStarted')[0].time;

  it('let 30 agents into a sealed pen one at a time, and none out', () => {
    const { scene, crowd } = penned({ oneWay: true, seconds: 0.5 });
    const all = scene.block(-200, -70, 6, 5);
    crowd.setAgentsTarget(all, GOAL);
    scene.expectArrival(45, all, () => expect(scene.onLinks().length).toBeLessThan(2));
    for (const name of ['agentsLinkStarted', 'agentsLinkEnded']) expect(scene.events(name)).toHaveLength(30);
    expect([...scene.events('agentsStuck'), ...scene.events('agentsGoalMoved')]).toEqual([]);
    expect([crowd.isReachable(HOME, GOAL), crowd.isReachable(GOAL, HOME)]).toEqual([true, false]);
    crowd.setAgentsTarget(all, HOME);
    scene.settle(scene.time + 20);
    expect(scene.places().every((at) => isIn(PEN, at, 40))).toBe(true);
    expect(scene.events('agentsGoalMoved')).toHaveLength(30);
  });

  it('take two groups in opposite directions, one agent at a time', () => {
    const { scene, crowd } = penned({ seconds: 0.3 });
    crowd.setAgentsTarget(scene.block(-100, -50, 3, 4), GOAL);
    crowd.setAgentsTarget(scene.block(470, -50, 3, 4), HOME);
    scene.expectArrival(40, range(24), () => expect(scene.onLinks().length).toBeLessThan(2));
    expect(scene.events('agentsLinkEnded')).toHaveLength(24);
  });

  it.each([
    [undefined, 1.7],
    [3, 3],
    [0, 0],
  ])('carry an agent along the straight line in %s seconds', (seconds, taken) => {
    const { scene } = penned({ seconds });
    const { track } = scene.walk(scene.add(0, 0), GOAL);
    expect(Math.abs(secondsOnLink(scene) - taken)).toBeLessThan(seconds === undefined ? 0.15 : 0.02);
    expect(Math.max(...track.map(({ y }) => Math.abs(y)))).toBeLessThan(5);
    expect(track.some(({ x }) => x > 200 && x < 240)).toBe(seconds !== 0);
  });

  it('report the tag, the state and the events in order', () => {
    const { scene, crowd } = crossing({ tag: 7, to: GOAL });
    expect([crowd.getAgentLinks(), crowd.getAgentOrderStates(), crowd.getAgentSettled()].map(([v]) => v)).toEqual([
      7,
      OrderState.moving,
      0,
    ]);
    scene.settle(5);
    expect(scene.log.map(({ name }) => name)).toEqual(['agentsLinkStarted', 'agentsLinkEnded', 'agentsReachedGoal']);
    expect([...crowd.getAgentLinks()]).toEqual([-1]);
    expect([...crossing().crowd.getAgentLinks()]).toEqual([0]);
  });

  it.each([
    [{}, true],
    [{ cost: 2000 }, false],
    [{ seconds: 20 }, false],
    [{ seconds: 20, cost: 10 }, true],
    [{ seconds: 4 }, true],
    [{ from: LINK.to, to: LINK.from }, true],
    [{ from: LINK.to, to: LINK.from, oneWay: true }, false],
  ])('of %j are taken over a wall: %s', (options, isTaken) => {
    const scene = new Scene({ navigationMode }).wall(5, -10, 5, 9);
    scene.crowd.addLink({ ...LINK, ...options });
    scene.walk(scene.add(0, 0), GOAL);
    expect(scene.events('agentsLinkEnded')).toHaveLength(Number(isTaken));
  });

  it('cost what the agent would walk in their time', () => {
    const scene = new Scene({ navigationMode }).wall(5, -10, 5, 9);
    scene.crowd.addLink({ ...LINK, seconds: 4 });
    scene.crowd.setAgentSpeed(scene.add(0, 40), 300);
    scene.crowd.setAgentsTarget([0, scene.add(0, -40)], GOAL);
    scene.settle(15);
    expect(scene.events('agentsLinkEnded').map(({ index }) => index)).toEqual([1]);
  });

  it('are taken on open ground, one after another, even when added on the way', () => {
    const scene = new Scene({ navigationMode });
    scene.add(0, 0, { x: 6000, y: 0 });
    scene.run(0.5);
    scene.crowd.addLink({ from: { x: -100, y: 100 }, to: { x: 0, y: 3000 }, seconds: 0 });
    scene.crowd.addLink({ from: { x: 100, y: 3000 }, to: { x: 5900, y: 0 }, seconds: 0 });
    scene.expectArrival(7);
    expect(scene.events('agentsLinkEnded')).toHaveLength(2);
  });

  it('are open only to those named', () => {
    const { scene, crowd } = penned({ seconds: 0.2, openTo: { teams: [1] } });
    const all = scene.block(0, 0, 2, 2);
    crowd.setAgentsTeam([0, 1], 1);
    crowd.setAgentsTarget(all, GOAL);
    scene.settle(25);
    expect(scene.places().map((at) => isIn(PEN, at))).toEqual([true, true, false, false]);
    expect([0, 1].map((team) => crowd.isReachable(HOME, GOAL, { team }))).toEqual([false, true]);
  });

  it('have ends in walls moved to the nearest free point', () => {
    const { scene } = penned({ from: { x: 205, y: 0 }, to: { x: 235, y: 0 } });
    scene.walk(scene.add(0, 0), GOAL, 8);
  });

  it('take an agent to the height of their end', () => {
    const { scene } = crossing({ from: { ...LINK.from, z: 0 }, to: { ...LINK.to, z: 200 } });
    expect(scene.height(0)).toBeCloseTo(50, -1);
    scene.settle(10);
    expect(scene.height(0)).toBe(200);
  });

  it('wait for room at the far end', () => {
    const { scene, crowd } = penned();
    crowd.setAgentsHold([scene.add(300, 0)], true);
    scene.add(0, 0, GOAL);
    scene.run(6);
    expect(scene.events('agentsLinkStarted')).toEqual([]);
    crowd.setAgentsHold([0], false);
    crowd.setAgentTarget(0, { x: 300, y: 120 });
    scene.settle(14);
    expect(distance(scene.place(1), GOAL)).toBeLessThan(10);
  });

  it('get past idlers at both ends, and into a formation round the far end', () => {
    const { scene, crowd } = penned({ seconds: 0.3 });
    for (const x of [104, 267]) scene.block(x, -33, 3, 3, 33);
    const group = scene.block(-100, -18, 3, 2);
    crowd.setAgentsTarget(group, LINK.to);
    scene.settle(25);
    expect(group.every((k) => isIn(PEN, scene.place(k), 40))).toBe(true);
  });

  it('keep a slow queue from being reported as stuck', () => {
    const { scene, crowd } = penned({ seconds: 3 });
    crowd.setAgentsTarget(scene.block(0, -18, 2, 2), GOAL);
    scene.settle(20);
    expect(scene.events('agentsStuck')).toEqual([]);
  });

  it('leave a manual crossing to the game', () => {
    const { scene, crowd } = crossing({ manual: true }, 1);
    const start = scene.place(0);
    scene.run(4);
    expect([scene.onLinks(), scene.place(0)]).toEqual([[0], start]);
    crowd.setAgentsPosition([0], [220, 0, 50]);
    scene.run(0.5);
    expect([scene.onLinks(), scene.place(0), scene.height(0)]).toEqual([[0], { x: 220, y: 0 }, 50]);
    crowd.setAgentsPosition([0], [310, 20, 0]);
    crowd.finishLink([0, 1]);
    expect([scene.onLinks(), scene.place(0)]).toEqual([[], { x: 310, y: 20 }]);
    crowd.on('agentsLinkStarted', (indices) => crowd.finishLink(indices));
    scene.expectArrival(15);
    expect(scene.events('agentsLinkEnded')).toHaveLength(2);
  });

  it('strand nobody when removed mid-crossing', () => {
    const { scene, remove } = crossing({}, 3);
    remove();
    scene.settle(25);
    expect(scene.places().map((at) => isIn(PEN, at))).toEqual([true, false, false, false]);
    expect(distance(scene.place(0), GOAL)).toBeLessThan(60);
    expect(secondsOnLink(scene)).toBeCloseTo(2, 1);
    expect(scene.wallClearance()).toBeGreaterThan(14.9);
    expect(scene.events('agentsGoalMoved').map(({ index }) => index)).toEqual([1, 2, 3]);
  });

  it('send the queue to another link when one is replaced', () => {
    const { scene, crowd, remove } = crossing({}, 3);
    remove();
    crowd.addLink({ from: { x: 140, y: 150 }, to: { x: 300, y: 150 }, seconds: 0.2, tag: 2 });
    scene.expectArrival(15);
    expect(Math.max(...scene.places().map((at) => distance(at, GOAL)))).toBeLessThan(60);
  });

  it('are freed when the agent on them is removed, and keep one whose index changes', () => {
    const { scene, crowd } = crossing({}, 3);
    crowd.removeAgent(0);
    scene.tick();
    scene.until(() => scene.onLinks().length > 0, 2);
    const id = crowd.getAgentId(scene.onLinks()[0]);
    crowd.removeAgents(range(3).filter((k) => k !== scene.onLinks()[0]));
    scene.tick();
    expect([crowd.getAgentId(0), scene.onLinks()]).toEqual([id, [0]]);
    scene.settle(12);
    expect(distance(scene.place(0), GOAL)).toBeLessThan(60);
  });

  it('are finished before a new order starts', () => {
    const { scene } = crossing();
    scene.walk(0, HOME);
    expect(scene.events('agentsLinkEnded')).toHaveLength(2);
    expect(secondsOnLink(scene)).toBeCloseTo(2, 1);
  });

  it('judge the reach of a new order from their far end', () => {
    const { scene } = crossing({ oneWay: true });
    scene.walk(0, { x: 400, y: 100 });
    const back = crossing({ oneWay: true }).scene;
    back.crowd.setAgentTarget(0, HOME);
    back.settle(10);
    expect(isIn(PEN, back.place(0), 40)).toBe(true);
    expect([scene, back].map((each) => each.events('agentsGoalMoved').length)).toEqual([0, 1]);
  });

  it.each(['stopAgents', 'setAgentsHold'] as const)('are finished after %s, and the agent stays there', (call) => {
    const { scene, crowd } = crossing();
    const isTagged = () => hasComponent(crowd.world, crowd.getAgentEntity(0), crowd.crowd.components.Settled);
    crowd[call]([0], true);
    expect([...crowd.getAgentSettled()]).toEqual([0]);
    expect(isTagged()).toBe(false);
    scene.run(5);
    expect(distance(scene.place(0), LINK.to)).toBeLessThan(10);
    expect([...crowd.getAgentSettled(), isTagged()]).toEqual([1, true]);
  });

  it('let go of an agent that is teleported', () => {
    const { scene, crowd } = crossing();
    crowd.setAgentsPosition([0], [600, 150, 0]);
    scene.settle(scene.time + 4, () => expect(scene.place(0).x).toBeGreaterThan(500));
    expect(scene.events('agentsLinkEnded')).toHaveLength(1);
  });

  it('are not blocked by an agent that is made inactive on them', () => {
    const { scene, crowd } = crossing({}, 1);
    crowd.setAgentsActive([0], false);
    scene.until(() => distance(scene.place(1), GOAL) < 60, 10);
    crowd.setAgentsActive([0], true);
    scene.run(6);
    expect(scene.onLinks()).toEqual([]);
    expect(scene.wallClearance()).toBeGreaterThan(14.9);
  });

  it('take followers after their target', () => {
    const { scene, crowd } = penned({ seconds: 0.3 });
    const entity = crowd.getAgentEntity(scene.add(60, 0, GOAL));
    crowd.setAgentsFollow(scene.block(-40, 0, 2, 2), { entity });
    scene.run(15);
    expect(Math.max(...scene.places().map((at) => distance(at, GOAL)))).toBeLessThan(90);
  });

  it('go with a reset, even mid-crossing', () => {
    const { scene, crowd } = crossing();
    crowd.resetSimulation();
    expect(crowd.getLinkRemovers()).toEqual([]);
    scene.pen(5, -6, 18, 5);
    expect(crowd.isReachable(HOME, GOAL)).toBe(false);
    crowd.addLink(LINK);
    scene.walk(scene.add(60, 0), GOAL, 6);
  });
});

it('takes links in world units, with y up', () => {
  const crowd = new CrowdActor({}, { upAxis: 'y', unitScale: 0.01 });
  crowd.addLink({ from: { x: 1, y: 0, z: 0 }, to: { x: 1, y: 3, z: 40 }, seconds: 1, cost: 30 });
  crowd.spawnAgent({ x: 0, y: 0, z: 0 });
  crowd.setAgentTarget(0, { x: 2, y: 3, z: 40 });
  for (let tick = 0; tick < 300; tick++) crowd.simTick(1 / 60);
  [2, 3, 40].forEach((value, axis) => expect(crowd.getAgentPositions()[axis]).toBeCloseTo(value, 0.6));
});

it.each([
  [false, -100],
  [false, -3500],
  [true, -100],
])('has a horde take only a link that is not manual (%s, from %i)', (manual, x) => {
  const scene = new Scene().pen(5, -6, 18, 5);
  const { crowd } = scene;
  crowd.addLink({ ...LINK, seconds: 0.3, manual });
  const places = range(10).flatMap((k) => [x, 40 * k - 200, 0]);
  crowd.spawnAgents(places, crowd.defineKind({ movement: new HordeMovement() }));
  crowd.setPlayers([{ position: GOAL }]);
  scene.run(15 - x / 90, () => expect(scene.onLinks().length).toBeLessThan(2));
  expect(scene.places().filter((at) => distance(at, GOAL) < 120)).toHaveLength(manual ? 0 : 10);
  expect(scene.events('agentsLinkEnded')).toHaveLength(manual ? 0 : 10);
});

describe('a path in the open, beside a link', () => {
  it.each([
    [{}, 1000],
    [{ cost: 2000 }, 1000],
    [{ cost: 10 }, 210],
    [{ seconds: 0.1 }, 210],
  ])('with %o costs %i, and the straight line once the link has gone', (options, cost) => {
    const crowd = new CrowdActor();
    const remove = crowd.addLink({ from: { x: 0, y: 100 }, to: { x: 1000, y: 100 }, ...options });
    const ask = () => crowd.findPath({ x: 0, y: 0 }, { x: 1000, y: 0 }).cost;
    expect(ask()).toBeCloseTo(cost, 0);
    remove();
    expect(ask()).toBeCloseTo(1000, 0);
  });
});
