// A game may keep the arrays of the components until agents or entities are added, though the kernel's memory moves.
import { addEntity } from 'bitecs';
import { afterEach, describe, expect, test } from 'vitest';
import { CrowdActor, Movement, type PositionComponent } from '../../src/index.js';
import { DT, everyone } from '../actor/support.js';
import { block, heading } from '../mass/support.js';
import { get } from '../world/support.js';

type Actor = CrowdActor<any>;

const LAYOUTS: Record<string, (size: number) => PositionComponent | undefined> = {
  "the crowd's own Position": () => undefined,
  'a Position of Float32Arrays': (size) => ({ x: new Float32Array(size), y: new Float32Array(size) }),
  'a Position of Float64Arrays': (size) => ({
    x: new Float64Array(size),
    y: new Float64Array(size),
    z: new Float64Array(size),
  }),
  'a Position of plain arrays': () => ({ x: [], y: [], z: [] }),
  'a Position of objects': () => [],
};

const crowds: Actor[] = [];
afterEach(() => crowds.splice(0).forEach((crowd) => crowd.dispose()));

function create(Position: PositionComponent | undefined) {
  const crowd: Actor = new CrowdActor({}, { Position });
  crowds.push(crowd);
  return crowd;
}

/** Keeps the arrays as they are now. The result checks that they are still the components', and work both ways. */
function keepArrays(crowd: Actor) {
  const { components } = crowd;
  const keep = (component: any) => (Array.isArray(component) ? component : { ...component });
  const [Position, Velocity, Slot, Speed] = (['Position', 'Velocity', 'Slot', 'Speed'] as const).map((name) =>
    keep(components[name]),
  );
  const write = (entity: number, axis: string, value: number) =>
    Array.isArray(Position) ? (Position[entity][axis] = value) : (Position[axis][entity] = value);
  let round = 0;

  return (after: string) => {
    for (const [name, kept] of Object.entries({ Position, Velocity, Slot, Speed }))
      for (const key of Array.isArray(kept) ? [] : Object.keys(kept))
        expect((components as any)[name][key] === kept[key], `${name}.${key} after ${after}`).toBe(true);

    const [walker, jumper, knocked, shifted] = [0, 1, 2, 3].map((index) => crowd.getAgentEntity(index));
    const far = -1000 * ++round;
    crowd.stopAgents([0, 1, 2, 3]);
    crowd.setAgentsPosition([0, 2, 3], [far, -1000, 0, far, -3000, 0, far, -4000, 0]);
    crowd.setAgentTarget(0, { x: far - 500, y: -1000 });
    crowd.setAgentSpeed(0, 60 + round);
    write(jumper, 'x', far);
    write(jumper, 'y', -2000);
    Speed.value[jumper] = 30 + round;
    Velocity.y[knocked] = -900;
    Slot.x[shifted] = far - 200;
    crowd.simTick(DT);

    const taken = `written after ${after}`;
    const [x, y] = crowd.getAgentPositions([1]);
    expect(Math.hypot(x - far, y + 2000), `Position ${taken}`).toBeLessThan(5);
    expect(crowd.getAgentSpeeds([1])[0], `Speed ${taken}`).toBe(30 + round);
    expect(crowd.getAgentVelocities([2])[1], `Velocity ${taken}`).toBeLessThan(-500);
    expect(crowd.getAgentTargets([3])[0], `Slot ${taken}`).toBe(far - 200);

    const read = `read after ${after}`;
    expect(get(Position, knocked, 'y'), `Position ${read}`).toBeLessThan(-3005);
    expect(get(Position, knocked, 'y'), `Position ${read}`).toBeCloseTo(crowd.getAgentPositions([2])[1], 2);
    expect(Velocity.y[knocked], `Velocity ${read}`).toBe(crowd.getAgentVelocities([2])[1]);
    expect(Slot.x[walker], `Slot ${read}`).toBeCloseTo(far - 500, 2);
    expect(Speed.value[walker], `Speed ${read}`).toBe(60 + round);
  };
}

describe.each(Object.entries(LAYOUTS))('with %s, the arrays outlast', (_, layout) => {
  function squad(cols = 5, rows = 4) {
    const crowd = create(layout(2000));
    crowd.spawnAgentGrid({ x: 0, y: 0 }, cols, rows, 40);
    return { crowd, check: keepArrays(crowd) };
  }

  test('orders, ticks and removals', () => {
    const { crowd, check } = squad();
    check('spawning');
    crowd.setAgentsTarget(everyone(crowd), { x: 900, y: 0 }, { matchSpeed: true });
    check('an order');
    for (let tick = 0; tick < 30; tick++) crowd.simTick(DT);
    check('ticks');
    crowd.removeAgents([0, 7]);
    crowd.simTick(DT);
    check('a removal');
  });

  test('small and huge wall edits', () => {
    const { crowd, check } = squad();
    crowd.addWallTile(10, 10);
    check('the first wall');
    const demolish = crowd.addObstacle({ minX: 600, minY: 600, maxX: 900, maxY: 900 });
    check('an obstacle');
    demolish();
    check('its removal');
    // A tile in each of 1,600 chunks, so that the level's memory grows many times over.
    for (const [x, y] of block(64, 64, 40, 40, 32)) crowd.addWallTile(x, y);
    check('a huge edit');
  });

  test('the start and end of threads', async () => {
    const { crowd, check } = squad();
    expect(await crowd.useThreads(2)).toBe(2);
    check('useThreads(2)');
    crowd.addWallTile(10, 10);
    check('a wall under threads');
    await crowd.useThreads(1);
    check('useThreads(1)');
  });

  test('a load of a save with no more agents', () => {
    // So many that the room for agents has no slack for a second set of them.
    const { crowd, check } = squad(40, 25);
    const full = crowd.save();
    check('a save');
    crowd.load(full);
    check('a load of the same agents');
    crowd.removeAgents(everyone(crowd).slice(500));
    crowd.simTick(DT);
    crowd.load(crowd.save());
    check('a load of fewer');
    // Their entities are made again, on ids that the stores already have room for.
    crowd.load(full);
    check('a load of those that were removed');
  });
});

// Room in a step is made ahead for only 65,536 agents of a mass, so these orders make the kernel's memory grow.
test.each([
  ["the crowd's own Position", 1],
  ['a Position of Float32Arrays', 2],
])('with %s and %i threads, the arrays outlast an order to 67,600 class-moved agents', async (layout, threads) => {
  const crowd = create(LAYOUTS[layout](70_000));
  await crowd.useThreads(threads);
  const kind = crowd.defineKind({ movement: heading(50, 0) });
  crowd.spawnAgentGrid({ x: -400, y: -400 }, 4, 1, 40);
  crowd.spawnAgents(
    block(0, 0, 260, 260, 40).flatMap(([x, y]) => [x, y, 0]),
    kind,
  );
  crowd.simTick(DT);
  const check = keepArrays(crowd);
  const kernelBytes = () => (crowd.crowd as any).kernel.words.byteLength;
  const before = kernelBytes();
  crowd.setAgentsTarget(everyone(crowd), { x: 90_000, y: 0 }, { arriveRadius: 100 });
  crowd.simTick(DT);
  expect(kernelBytes()).toBeGreaterThan(before);
  check('the order');
});

test('the next spawn ends the copying that a late setting began, and loses no write', () => {
  const crowd = create(undefined);
  const apartFields = () => (crowd.crowd as any).stores.apartFields;
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 2, 1, 40);
  crowd.config.fixedStep = DT;
  crowd.simTick(DT);
  crowd.spawnAgents([]);
  expect(apartFields()).not.toBe(0);
  crowd.components.Position.x[crowd.getAgentEntity(0)] = -500;
  crowd.spawnAgents([0, 200, 0]);
  expect(apartFields()).toBe(0);
  crowd.simTick(DT);
  expect([...crowd.getAgentPositions()]).toEqual([-500, 0, 0, 40, 0, 0, 0, 200, 0]);
});

test('a write made before the kernel moves, or before agents are added, is not lost', async () => {
  const crowd = create(undefined);
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 2, 1, 40);
  const { Position } = crowd.components;
  Position.x[crowd.getAgentEntity(0)] = -500;
  await crowd.useThreads(2);
  Position.x[crowd.getAgentEntity(1)] = -900;
  crowd.spawnAgentGrid({ x: 0, y: 200 }, 50, 50, 40);
  crowd.simTick(DT);
  expect([...crowd.getAgentPositions([0, 1])]).toEqual([-500, 0, 0, -900, 0, 0]);
});

test.each([
  ["the crowd's own Position", 2],
  ['a Position of Float32Arrays', 1],
  ['a Position of Float64Arrays', 1],
])('with %s and %i threads, a tick keeps what a class writes for other entities', async (layout, threads) => {
  const crowd = create(LAYOUTS[layout](200));
  const tower = addEntity(crowd.world);
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 10, 10, 40);
  crowd.setAgentsTarget(everyone(crowd), { x: 9000, y: 0 });
  const { Position, Velocity } = crowd.components;
  let written = 0;
  const movement = new (class extends Movement {
    override move() {
      Position.x[tower] = Velocity.x[tower] = ++written;
    }
  })();
  crowd.spawnAgents([0, -900, 0], crowd.defineKind({ movement }));
  await crowd.useThreads(threads);
  for (let tick = 0; tick < 60; tick++) {
    crowd.simTick(DT);
    expect([Position.x[tower], Velocity.x[tower]]).toEqual([written, written]);
  }
  expect(written).toBeGreaterThan(1);
  expect(Position.x[crowd.getAgentEntity(0)]).toBeCloseTo(crowd.getAgentPositions([0])[0], 2);
});
