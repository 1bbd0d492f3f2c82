import {
  addComponent,
  addEntity,
  createWorld,
  getAllEntities,
  hasComponent,
  observe as watch,
  onRemove,
  query,
  removeEntity,
} from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { expect, test } from 'vitest';
import * as api from '../../src/index.js';
import { CrowdActor } from '../../src/index.js';
import { begin, DT, everybody, grounds, hills, observe } from './story.js';

const layouts = {
  'typed arrays': () => ({ x: new Float32Array(200), y: new Float32Array(200) }),
  'plain arrays': () => ({ x: [] as number[], y: [] as number[], z: [] as number[] }),
  objects: () => [] as { x: number; y: number }[],
};

/** Six of the game's units and four of the crowd's own, half of them following a flag that is not an agent. */
function startGame(Position: api.PositionComponent) {
  const world = createWorld();
  const crowd = api.createCrowd(world, { Position });
  const place = (x: number, y: number) => {
    const entity = addEntity(world);
    addComponent(world, entity, Position);
    if (Array.isArray(Position)) Position[entity] = { x, y };
    else [Position.x[entity], Position.y![entity]] = [x, y];
    return entity;
  };
  const flag = place(500, 300);
  const units = Array.from({ length: 6 }, (_, k) => place(40.1 * k, 0));
  for (const unit of units) addComponent(world, unit, crowd.components.Agent);
  const own = api.spawnAgentGrid(crowd, { x: 0, y: 100 }, 4, 1, 40);
  api.setAgentsFollow(crowd, units.slice(1), { entity: flag });
  api.setAgentsFollow(crowd, own, { entity: units[1] });
  run(crowd, 20);
  return { world, crowd, flag, units, own };
}

function run(crowd: api.Crowd, ticks: number) {
  for (let tick = 0; tick < ticks; tick++) api.crowdSystem(crowd, DT);
  return api.hash(crowd);
}

test.each(Object.entries(layouts))('restores into a renumbered world whose Position is %s', (_, makePosition) => {
  const { crowd, flag, units } = startGame(makePosition());
  const world = createWorld();
  for (let k = 0; k < 50; k++) addEntity(world);
  const entityMap = new Map([flag, ...units].reverse().map((entity) => [entity, addEntity(world)]));
  const copy = api.restoreCrowd(world, api.save(crowd), { Position: makePosition(), entityMap });
  expect([...api.getAgentEntities(copy)].slice(0, 6)).toEqual(units.map((unit) => entityMap.get(unit)));
  expect(query(world, [copy.components.Agent])).toHaveLength(10);
  expect([...query(world, [copy.components.Settled])]).toEqual([entityMap.get(units[0])]);
  expect(run(copy, 100)).toBe(run(crowd, 100));
  expect(api.getAgentPositions(copy)).toEqual(api.getAgentPositions(crowd));

  removeEntity(world, entityMap.get(flag)!);
  removeEntity(crowd.world, flag);
  expect(run(copy, 2)).toBe(run(crowd, 2));
  expect(query(world, [copy.components.Settled])).toHaveLength(6);
  api.dispose(copy);
  expect(getAllEntities(world)).toHaveLength(56);
});

test("takes the map of bitECS's own snapshot", () => {
  const Position = { x: new Float32Array(200), y: new Float32Array(200) };
  const { world, crowd } = startGame(Position);
  const snapshot = createSnapshotSerializer(world, [Position])();
  const next = { world: createWorld(), Position: { x: new Float32Array(200), y: new Float32Array(200) } };
  for (let k = 0; k < 9; k++) addEntity(next.world);
  const entityMap = createSnapshotDeserializer(next.world, [next.Position])(snapshot);
  const copy = CrowdActor.restore(api.save(crowd), { ...next, entityMap });
  expect(getAllEntities(next.world)).toHaveLength(9 + 11);
  expect(run(copy.crowd, 60)).toBe(run(crowd, 60));
});

test('names the entities that the map lacks or gets wrong, and leaves the world as it was', () => {
  const { crowd, flag, units } = startGame(layouts.objects());
  const world = createWorld();
  const entityMap = new Map(units.map((entity) => [entity, addEntity(world)]));
  const restore = (options: api.RestoreOptions) => () => api.restoreCrowd(world, api.save(crowd), options);
  expect(restore({})).toThrow(`entityMap has no entry for ${[...units, flag].join(', ')}`);
  expect(restore({ entityMap })).toThrow(new RegExp(`no entry for ${flag}$`));
  expect(restore({ entityMap: new Map([...entityMap, [flag, 99]]) })).toThrow('99, which is not in the world');
  expect(restore({ entityMap: new Map(units.map((unit) => [unit, 1])) })).toThrow('entity 1 to two agents');
  expect(restore({ entityMap: {} as never })).toThrow('options.entityMap');
  expect(getAllEntities(world)).toHaveLength(6);
});

test("load keeps agents' entities, and what the game has put on them", () => {
  const { world, crowd, units, own } = startGame(layouts['typed arrays']());
  const Health = {};
  addComponent(world, own[0], Health);
  const bytes = api.save(crowd);
  const hash = run(crowd, 30);
  api.removeAgents(crowd, [units[2], own[3]]);
  api.stopAgents(crowd, units);
  api.spawnAgentGrid(crowd, { x: 0, y: 900 }, 3, 3, 40);
  run(crowd, 5);

  api.load(crowd, bytes);
  expect([...api.getAgentEntities(crowd)].slice(0, 9)).toEqual([...units, ...own.slice(0, 3)]);
  expect(hasComponent(world, own[0], Health)).toBe(true);
  expect(getAllEntities(world)).toHaveLength(11);
  expect(query(world, [crowd.components.Agent])).toHaveLength(10);
  expect([...query(world, [crowd.components.Settled])]).toEqual([units[0]]);
  expect(run(crowd, 30)).toBe(hash);
});

test('load asks for an entity that the game has destroyed, and takes its replacement', () => {
  const { world, crowd, units } = startGame(layouts['plain arrays']());
  const bytes = api.save(crowd);
  const hash = run(crowd, 30);
  const replacement = addEntity(world);
  removeEntity(world, units[3]);
  const before = run(crowd, 1);
  expect(() => api.load(crowd, bytes)).toThrow(`no entry for ${units[3]}`);
  expect(api.hash(crowd)).toBe(before);
  api.load(crowd, bytes, { entityMap: new Map([[units[3], replacement]]) });
  expect(api.getAgentEntity(crowd, 3)).toBe(replacement);
  expect(run(crowd, 30)).toBe(hash);
});

test('an agent whose entity was removed before the save is still reported and removed', () => {
  const crowd = begin();
  removeEntity(crowd.world, crowd.getAgentEntity(4));
  const copy = CrowdActor.restore(crowd.save(), { grounds });
  expect(copy.getAgentEntity(4)).toBe(-1);
  expect(observe(copy)).toEqual(observe(crowd));
  const removed: number[] = [];
  copy.on('agentsRemoved', (indices) => removed.push(...indices));
  copy.simTick(DT);
  expect(removed).toEqual([4]);
  expect(getAllEntities(copy.world)).toHaveLength(everybody(copy).length);
});

test('names a ground channel that is not handed back', () => {
  const crowd = begin();
  const takeAway = crowd.addGround(hills, 'water');
  const bytes = crowd.save();
  expect(() => CrowdActor.restore(bytes)).toThrow(/"visibility".*options\.grounds/);
  expect(() => CrowdActor.restore(bytes, { grounds })).toThrow('"water"');
  expect(() => CrowdActor.restore(bytes, { grounds: [hills, {} as never] })).toThrow(/trace.*"water"/);
  expect(CrowdActor.restore(bytes, { grounds: [hills, hills] }).hash()).toBe(crowd.hash());
  takeAway();
  expect(() => crowd.load(bytes)).toThrow('"water"');
  crowd.load(bytes, { grounds: { visibility: hills, water: [hills] } });
  expect(crowd.save()).toEqual(bytes);
});

test('after a load, removers work for the obstacles in the save and for no others', () => {
  const crowd = new CrowdActor();
  const removeKept = crowd.addObstacle({ center: { x: 0, y: 0 }, radius: 50 });
  const bytes = crowd.save();
  const removeUndone = crowd.addObstacle({ center: { x: 300, y: 0 }, radius: 50 });
  crowd.config.drawWalls = true;
  crowd.load(bytes);
  crowd.addObstacle({ center: { x: 600, y: 0 }, radius: 50 });
  removeUndone();
  removeKept();
  expect([0, 300, 600].map((x) => crowd.isBlocked({ x, y: 0 }))).toEqual([false, false, true]);
  expect(crowd.config.drawWalls).toBe(true);
});

test("the game's observers run on a loaded crowd, and may spawn or throw", () => {
  const crowd = new CrowdActor();
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 3, 1, 40);
  const bytes = crowd.save();
  crowd.spawnAgent({ x: 500, y: 0 });
  const stop = watch(crowd.world, onRemove(crowd.components.Agent), () => {
    crowd.spawnAgent({ x: 900, y: 0 });
    throw new Error('from the game');
  });
  expect(() => crowd.load(bytes)).toThrow('from the game');
  stop();
  crowd.simTick(DT);
  expect([...crowd.getAgentPositions()].filter((_, k) => k % 3 === 0)).toEqual([0, 40, 80, 900]);
});
