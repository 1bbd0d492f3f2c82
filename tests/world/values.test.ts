// How values get into the crowd's components, and out of them, by bitECS's own means.
import {
  addComponent,
  addEntity,
  addPrefab,
  getComponent,
  IsA,
  observe,
  onSet,
  removeComponent,
  removeEntity,
  set,
  setComponent,
  type World,
} from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { expectRefusal, list, ORIGIN } from '../actor/support.js';
import { game, tick } from './support.js';

/** So that the next id is past the room that the stores start with. */
function useUpIds(world: World) {
  for (let k = 0; k < 2000; k++) addEntity(world);
}

describe('set and getComponent', () => {
  it('place an entity that joins, and give it a speed', () => {
    const { world, crowd, Agent, Position, Speed } = game();
    useUpIds(world);
    addEntity(world, set(Position, { x: 300, y: 200 }), Agent, set(Speed, { value: 30 }));
    expect([...api.getAgentPositions(crowd), ...api.getAgentSpeeds(crowd)]).toEqual([300, 200, 0, 30]);
  });

  it('do to an agent what writing and reading the arrays do, and leave alone the fields not given', () => {
    const writes = { Position: { y: 70 }, Velocity: { x: 200 }, Slot: { x: 90, y: 60 }, Speed: { value: 40 } };
    for (const [name, values] of Object.entries(writes)) {
      const [bySet, byHand] = [game(), game()];
      for (const { crowd } of [bySet, byHand]) tick(crowd, api.spawnAgent(crowd, { x: 5, y: 6, z: 7 }));
      setComponent(bySet.world, 1, bySet[name], values);
      for (const [key, value] of Object.entries(values)) byHand[name][key][1] = value;
      expect(getComponent(bySet.world, 1, bySet[name])).toMatchObject(values);
      for (const { crowd } of [bySet, byHand]) tick(crowd, 20);
      expect(api.hash(bySet.crowd)).toBe(api.hash(byHand.crowd));
      const fields = Object.entries<Float32Array>(byHand[name]).map(([key, field]) => [key, field[1]]);
      expect(getComponent(bySet.world, 1, bySet[name])).toEqual(Object.fromEntries(fields));
    }
  });

  it('report a value that is no number at the next tick', () => {
    const { world, crowd, Speed } = game();
    setComponent(world, api.spawnAgent(crowd, ORIGIN), Speed, { value: 'fast' });
    expectRefusal(() => tick(crowd), /^Speed of entity 1 /);
  });

  it("leave the game's own Position, and the last word, to the game's observers", () => {
    const { world, crowd, Position, Speed } = game({ Position: { x: [], y: [] } });
    const entity = api.spawnAgent(crowd, ORIGIN);
    observe(world, onSet(Speed), (_, { value }) => void (Speed.value[entity] = 2 * value));
    setComponent(world, entity, Speed, { value: 40 });
    setComponent(world, entity, Position, { x: 9 });
    expect([Speed.value[entity], Position.x[entity]]).toEqual([80, 0]);
  });
});

describe('a prefab', () => {
  it.each(['set', 'a write'])('hands down the values that it was given by %s, and is no agent itself', (means) => {
    const { world, crowd, Agent, Position, Speed } = game();
    useUpIds(world);
    const prefab = addPrefab(world);
    addComponent(world, prefab, Agent);
    addComponent(world, prefab, means === 'set' ? set(Speed, { value: 250 }) : Speed);
    if (means !== 'set') Speed.value[prefab] = 250;
    addComponent(world, prefab, set(Position, { x: 10, y: 20, z: 30 }));
    useUpIds(world);
    const instances = [addEntity(world, IsA(prefab)), addEntity(world, IsA(prefab), set(Position, { x: 500 }))];
    tick(crowd);
    expect(list(api.getAgentEntities(crowd))).toEqual(instances);
    expect(list(api.getAgentPositions(crowd))).toEqual([10, 20, 30, 500, 20, 30]);
    expect(list(api.getAgentSpeeds(crowd))).toEqual([250, 250]);
  });
});

describe('an agent on the id of one that was none', () => {
  type Scene = ReturnType<typeof game>;
  const MAKERS: Record<string, (world: World) => number> = { entity: addEntity, prefab: addPrefab };
  const COMERS: Record<string, (scene: Scene) => number> = {
    joins: ({ join }) => join({ x: 1, y: 2 }),
    'is spawned': ({ crowd }) => api.spawnAgent(crowd, { x: 1, y: 2 }),
    'brings the components': ({ world, Agent, Position, Velocity, Speed }) =>
      addEntity(world, Velocity, Speed, set(Position, { x: 1, y: 2 }), Agent),
  };
  const cases = Object.keys(MAKERS).flatMap((maker) => Object.keys(COMERS).map((comer) => [maker, comer]));

  it.each(cases)('inherits nothing from a removed %s when it %s', (maker, comer) => {
    const scene = game();
    const { world, crowd, Position, Velocity, Slot, Speed } = scene;
    for (const component of [Position, Velocity, Slot, Speed]) {
      const old = MAKERS[maker](world);
      setComponent(world, old, component, {});
      for (const field of Object.values<Float32Array>(component)) field[old] = 250;
      removeEntity(world, old);
      expect(COMERS[comer](scene)).toBe(old);
      tick(crowd, 10);
      expect([...api.getAgentPositions(crowd), ...api.getAgentSpeeds(crowd)]).toEqual([1, 2, 0, 100]);
      removeEntity(world, old);
      tick(crowd);
    }
  });

  it('keeps what was written for it, before or after it got the components', () => {
    const { world, crowd, join, Agent, Position, Velocity, Speed } = game();
    const early = addEntity(world);
    Speed.value[early] = 20;
    for (const component of [Speed, set(Position, ORIGIN), Agent]) addComponent(world, early, component);
    const late = join({ x: 99, y: 0 });
    Speed.value[late] = 30;
    addComponent(world, late, Velocity);
    removeComponent(world, late, Velocity);
    const prefab = addPrefab(world);
    setComponent(world, prefab, Position, { z: 1 });
    removeEntity(world, prefab);
    api.spawnAgent(crowd, { x: 300, y: 0, z: 8 });
    tick(crowd);
    expect([...api.getAgentSpeeds(crowd), Position.z[prefab]]).toEqual([20, 30, 100, 8]);
  });
});

it("bitECS's snapshot carries agents to another world's crowd", () => {
  const [from, to] = [game(), game()];
  const listed = ({ Agent, Position, Speed }: typeof from) => [Agent, Position, Speed];
  api.setAgentsSpeed(from.crowd, api.spawnAgentGrid(from.crowd, ORIGIN, 50, 50, 40), 70);
  const packet = createSnapshotSerializer(from.world, listed(from), new ArrayBuffer(1 << 20))();
  createSnapshotDeserializer(to.world, listed(to))(packet);
  for (const getter of [api.getAgentPositions, api.getAgentSpeeds])
    expect(getter(to.crowd)).toEqual(getter(from.crowd));
});
