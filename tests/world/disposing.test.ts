// What a crowd costs its world and its host, and what it leaves behind.
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  addComponent,
  addEntity,
  addPrefab,
  createWorld,
  getAllEntities,
  hasComponent,
  Not,
  observe,
  onRemove,
  Or,
  query,
  removeEntity,
  type World,
} from 'bitecs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { contextOf } from '../../src/components/registry.js';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor, CrowdError, heightfieldGround, HordeMovement, Movement } from '../../src/index.js';
import { DT, expectRefusal, list, ORIGIN, record, run } from '../actor/support.js';

afterEach(() => void vi.restoreAllMocks());

function busyCrowd(world = createWorld(), options = {}) {
  const crowd = new CrowdActor({ snapToGround: true }, { world, ...options });
  crowd.addGround(heightfieldGround({ heights: [0, 0, 0, 0], cols: 2, rows: 2, cellSize: 999 }));
  crowd.addWallTile(3, 0);
  crowd.spawnAgentGrid(ORIGIN, 2, 2, 40);
  crowd.spawnAgents([0, 300, 0], crowd.defineKind({ movement: new HordeMovement() }));
  crowd.setPlayers([{ position: { x: 400, y: 0 } }]);
  crowd.setAgentsTarget([0, 1], { x: 300, y: 0 });
  crowd.setAgentsFollow([2], { entity: crowd.getAgentEntity(0) });
  run(crowd, 0.05);
  return crowd;
}

describe('a world', () => {
  /** All that `removeEntity` and `addComponent` walk. */
  function burdenOf(world: World) {
    const { queries, queriesHashMap, dirtyQueries, entityMasks, componentMap } = contextOf(world);
    const listed = [...componentMap.values()].reduce((sum, data) => sum + data.queries.size, 0);
    return [queries.size, queriesHashMap.size, dirtyQueries.size, entityMasks.length, componentMap.size, listed];
  }

  it('has three queries for a crowd', () => {
    expect(contextOf(busyCrowd().world).queries.size).toBe(3);
  });

  it.each(['before', 'after'])('answers its own queries, first made %s the crowd, from lists of their own', (when) => {
    const [world, Position] = [createWorld(), { x: [0, 0], y: [0, 0] }];
    const tower = addEntity(world, Position);
    if (when === 'before') query(world, [Position]);
    const crowd = new CrowdActor({}, { world, Position });
    const events = record(crowd);
    crowd.spawnAgentGrid(ORIGIN, 40, 1, 40);
    crowd.setAgentsFollow([0], { entity: tower });
    const entities = Array.from({ length: 40 }, (_, index) => crowd.getAgentEntity(index));
    expect(list(query(world, [Position]))).toEqual([tower, ...entities]);
    expect(list(query(world, [crowd.components.Agent]))).toEqual(entities);
    const { queries, queriesHashMap } = contextOf(world);
    const own = [...queries].filter((each) => ![...queriesHashMap.values()].includes(each));
    expect(own.map(({ dense }) => dense.length)).toEqual([0, 0, 0]);

    for (const entity of [tower, entities[16]]) removeEntity(world, entity);
    crowd.simTick(DT);
    expect([events.ids('agentsOrdersCanceled'), crowd.getAgentCount()]).toEqual([[0], 39]);
  });

  it.each([1, 2, 40])('is as light after 200 crowds, %d at a time, as after one', (together) => {
    for (const options of [{}, { Position: { x: [], y: [] } }]) {
      const [world, Health] = [createWorld(), {}];
      const living: CrowdActor[] = [];
      const burdens = [1, 200].map((count) => {
        for (let made = 0; made < count; made++) {
          const crowd = busyCrowd(world, options);
          query(world, [Health, crowd.components.Agent, Not(crowd.components.Settled)]);
          if (living.push(crowd) === together) living.shift()!.dispose();
          expect(contextOf(world).entityMasks.length).toBeLessThanOrEqual(1 + together / 5);
        }
        for (const crowd of living.splice(0)) crowd.dispose();
        return burdenOf(world);
      });
      expect(burdens[1]).toEqual(burdens[0]);
    }
  });

  it("keeps the game's components, queries and observers as they were", () => {
    const [world, Tower, Later] = [createWorld(), {}, {}];
    const first = busyCrowd(world);
    const { Agent, Position, Speed, Settled } = first.components;
    const heard: number[] = [];
    const [tower, prefab] = [addEntity(world, Tower, Position), addPrefab(world)];
    addComponent(world, prefab, Speed);
    Position.x[tower] = 77;
    observe(world, onRemove(Position), (entity) => void heard.push(Position.x[entity]));
    const queries = () =>
      [[Or(Agent, Tower)], [Tower, Not(Settled)], [Position]].map((terms) => list(query(world, terms)));
    queries();
    first.dispose();

    const second = busyCrowd(world);
    addComponent(world, tower, Later);
    expect(queries()).toEqual([[tower], [tower], [tower]]);
    expect([list(query(world, [Later])), hasComponent(world, prefab, Speed)]).toEqual([[tower], true]);
    for (const component of Object.values(second.components))
      expect([tower, prefab].some((entity) => hasComponent(world, entity, component))).toBe(false);
    expect(list(query(world, [second.components.Agent]))).toHaveLength(5);
    heard.length = 0;
    removeEntity(world, tower);
    expect(heard).toEqual([77]);
  });

  it('loses an entity without a look at the orders that do not follow it', () => {
    const crowd = new CrowdActor();
    const { world } = crowd;
    const events = record(crowd);
    crowd.spawnAgentGrid(ORIGIN, 20, 10, 40);
    for (let index = 0; index < 100; index++) crowd.setAgentTarget(index, { x: 40 * index, y: 900 });
    const follow = (index: number, target: number) =>
      crowd.setAgentsFollow([index], { entity: crowd.getAgentEntity(target) });
    follow(100, 150);
    removeEntity(world, crowd.getAgentEntity(199));
    follow(101, 150);
    follow(102, 151);
    let looks = 0;
    const { orders } = stateOf(crowd.crowd);
    orders.groups = new Proxy(orders.groups, { get: (groups, key) => (looks++, groups[key]) });
    removeEntity(world, crowd.getAgentEntity(150));
    removeEntity(world, addEntity(world, crowd.components.Position));
    expect(looks).toBe(0);
    crowd.simTick(DT);
    expect(events.ids('agentsOrdersCanceled')).toEqual([100, 101]);

    crowd.load(crowd.save());
    removeEntity(world, crowd.getAgentEntity(151));
    crowd.simTick(DT);
    expect(events.ids('agentsOrdersCanceled')).toEqual([100, 101, 102]);
  });
});

describe('WebAssembly memory', () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;

  /** Has the host refuse the memories that this picks. */
  function refuse(isRefused: (limits: WebAssembly.MemoryDescriptor) => boolean) {
    const { Memory } = WebAssembly;
    vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
      if (isRefused(limits)) throw new RangeError('could not allocate memory');
      return new Memory(limits);
    });
  }

  it.each([1, 2])('is let go by a disposed crowd on %d threads that is still referenced', async (threads) => {
    const crowd = busyCrowd();
    await crowd.useThreads(threads);
    crowd.spawnAgentGrid({ x: 0, y: 900 }, 40, 40, 40);
    run(crowd, 0.05);
    const { kernel } = stateOf(crowd.crowd);
    const held = [kernel, kernel.level].flatMap(({ memory }) => [new WeakRef(memory!), new WeakRef(memory!.buffer)]);
    crowd.dispose();
    await vi.waitFor(async () => {
      await setImmediate();
      collectGarbage();
      expect(held.map((reference) => reference.deref() === undefined)).toEqual([true, true, true, true]);
    }, 20_000);
    expectRefusal(() => crowd.simTick(DT), /disposed/);
  });

  it.each<[string, (crowd: CrowdActor, end: () => void) => void]>([
    ['a listener before the tick', (crowd, end) => crowd.on('agentsSpawned', end)],
    ['a listener after it', (crowd, end) => crowd.on('agentsReachedGoal', end)],
    [
      'an observer',
      (crowd, end) => (observe(crowd.world, onRemove(crowd.components.Agent), end), crowd.removeAgent(3)),
    ],
    ['a ground source', (crowd, end) => crowd.addGround({ trace: () => (end(), false) })],
    [
      'a movement class',
      (crowd, end) => {
        const movement = new (class extends Movement {
          override move = end;
        })();
        crowd.spawnAgents([0, 500, 0, 40, 500, 0], crowd.defineKind({ movement }));
      },
    ],
  ])('may go in the middle of a tick, from %s', (_, arrange) => {
    const crowd = busyCrowd();
    crowd.spawnAgent({ x: 0, y: -200 });
    crowd.setAgentTarget(5, { x: 30, y: -200 });
    arrange(crowd, () => crowd.dispose());
    expectRefusal(() => run(crowd, 5), /disposed/);
    expect(getAllEntities(crowd.world)).toEqual([]);
  });

  it('that runs short is a CrowdError, which changes nothing', () => {
    const crowd = busyCrowd();
    const before = [crowd.hash(), getAllEntities(crowd.world).length, contextOf(crowd.world).queries.size];
    refuse(() => true);
    expectRefusal(() => crowd.spawnAgentGrid(ORIGIN, 50, 50, 40), /no memory/);
    expect(() => new CrowdActor({}, { world: crowd.world })).toThrow(CrowdError);
    expect([crowd.hash(), getAllEntities(crowd.world).length, contextOf(crowd.world).queries.size]).toEqual(before);
    run(crowd, 0.1);
  });

  it('is not reserved ahead by a small crowd, which stays on one thread where the host refuses that', async () => {
    refuse(({ maximum = Infinity }) => maximum > 64);
    const crowd = busyCrowd();
    expect(await crowd.useThreads(2)).toBe(1);
    run(crowd, 0.1);
  });
});
