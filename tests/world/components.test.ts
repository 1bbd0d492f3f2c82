import { addComponent, addEntity, hasComponent, query, setComponent } from 'bitecs';
// @ts-expect-error bitECS ships no types for this entry point.
import { defineComponent, Types } from 'bitecs/legacy';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { expectClose, expectRefusal, list } from '../actor/support.js';
import { game, get, put, tick } from './support.js';

const fields = (axes: string[], make: () => unknown) => Object.fromEntries(axes.map((axis) => [axis, make()]));
const LAYOUTS: Record<string, (axes: string[]) => unknown> = {
  Float32Array: (axes) => fields(axes, () => new Float32Array(64)),
  Float64Array: (axes) => fields(axes, () => new Float64Array(64)),
  'plain arrays': (axes) => fields(axes, () => []),
  objects: () => [],
  'bitecs/legacy': (axes) =>
    defineComponent(
      fields(axes, () => Types.f32),
      64,
    ),
};
const CASES = Object.keys(LAYOUTS).flatMap((layout) =>
  (['z', 'y'] as const).flatMap((upAxis) => [true, false].map((hasHeight) => ({ layout, upAxis, hasHeight }))),
);

describe.each(CASES)('Position as $layout, $upAxis up, with height: $hasHeight', ({ layout, upAxis, hasHeight }) => {
  const across = upAxis === 'y' ? 'z' : 'y';
  const place = (x: number, y: number) => ({ x, [across]: y, ...(hasHeight && { [upAxis]: 0 }) });
  const point = (x: number, y: number) => ({ [upAxis]: 0, ...place(x, y) }) as api.Point;
  const make = () => LAYOUTS[layout](['x', across, ...(hasHeight ? [upAxis] : [])]);

  function play(Position: unknown) {
    const { crowd, join, ...components } = game({ Position, upAxis, config: { snapToGround: true } });
    api.addGround(crowd, api.heightfieldGround({ heights: [0, 99, 0, 99], cols: 2, rows: 2, cellSize: 990 }));
    const entities = [join(place(10, 100)), join(place(10, 140)), api.spawnAgent(crowd, point(50, 120))];
    api.orderAgents(crowd, entities, point(400, 200));
    tick(crowd, 60);
    put(components.Position, entities[0], place(200, 400));
    tick(crowd, 400);
    return { crowd, entities, positions: api.getAgentPositions(crowd, entities) };
  }

  it('is kept up to date, and gives the same motion as the own store', () => {
    const Position = make();
    const { crowd, entities, positions } = play(Position);
    expect(positions).toEqual(play(undefined).positions);
    expect(list(api.getAgentSettled(crowd))).toEqual([1, 1, 1]);
    const stored = (axis: string) => get(Position, entities[0], axis);
    expectClose([stored('x'), stored(across)], [positions[0], positions[upAxis === 'y' ? 2 : 1]]);
    if (hasHeight) expect(stored(upAxis)).toBeCloseTo(stored('x') / 10, 3);
    else expect(stored(upAxis)).toBeUndefined();
  });

  it('E3: NaN is reported with its entity and put back, and the others are unharmed', () => {
    const [hurt, twin] = [0, 1].map(() => {
      const { crowd, join, Position } = game({ Position: make(), upAxis });
      const entities = [join(place(0, 0)), join(place(0, 35))];
      api.orderAgents(crowd, entities, point(400, 0));
      tick(crowd, 30);
      return { crowd, entities, Position };
    });
    put(hurt.Position, hurt.entities[1], place(NaN, 0));
    expectRefusal(() => tick(hurt.crowd), /^Position of entity 2 .*NaN/);
    tick(hurt.crowd, 9);
    tick(twin.crowd, 10);
    expect(api.getAgentPositions(hurt.crowd)).toEqual(api.getAgentPositions(twin.crowd));
  });
});

describe('the components', () => {
  it('show the state after each tick and order', () => {
    const { world, crowd, join, Agent, Position, Velocity, Slot, Speed, Settled } = game();
    const entity = join({ x: 0, y: 0 });
    tick(crowd);
    expect(list(query(world, [Agent, Position, Velocity, Slot, Speed, Settled]))).toEqual([entity]);
    api.orderAgents(crowd, [entity], { x: 300, y: 0 });
    expect([Slot.x[entity], Speed.value[entity], hasComponent(world, entity, Settled)]).toEqual([300, -1, false]);
    api.setAgentSpeed(crowd, entity, 150);
    tick(crowd, 60);
    expectClose([Velocity.x[entity], Speed.value[entity]], [150, 150], 0.1);
    tick(crowd, 200);
    expect([Position.x[entity], Velocity.x[entity], hasComponent(world, entity, Settled)]).toEqual([300, 0, true]);
  });

  it('honour Position and Speed right after addComponent, also past the first capacity', () => {
    const { world, crowd, join, Speed } = game({ config: { acceleration: 0 } });
    for (let k = 0; k < 5000; k++) addEntity(world);
    const entity = join({ x: 70, y: 80, z: 9 });
    Speed.value[entity] = 30;
    expect([...api.getAgentPositions(crowd), ...api.getAgentSpeeds(crowd)]).toEqual([70, 80, 9, 30]);
    api.orderAgents(crowd, [entity], { x: 900, y: 80 });
    tick(crowd, 60);
    expect(api.getAgentPositions(crowd)[0]).toBeCloseTo(100, 1);
    Speed.value[entity] = -1;
    tick(crowd, 60);
    expect(api.getAgentPositions(crowd)[0]).toBeCloseTo(200, 1);
  });

  it('writing Position teleports a sleeper, at once and for good, and wakes whoever is there', () => {
    const { crowd, join, Position, Slot } = game();
    const [mover, other] = [join({ x: 0, y: 0 }), join({ x: 505, y: 0 })];
    tick(crowd, 30);
    Position.x[mover] = 500;
    expect(list(api.getAgentsInRadius(crowd, { x: 500, y: 0 }, 1))).toEqual([mover]);
    tick(crowd, 360);
    expect(Position.x[other] - Position.x[mover]).toBeGreaterThan(29);
    expect(Slot.x[mover]).toBeCloseTo(Position.x[mover], 3);
    expect(Position.x[mover]).toBeGreaterThan(470);
  });

  it('writing Velocity knocks an agent along, and writing Slot sends it there', () => {
    const { crowd, join, Position, Velocity, Slot } = game();
    const [knocked, sent] = [join({ x: 0, y: 0 }), join({ x: 0, y: 500 })];
    tick(crowd, 30);
    Velocity.x[knocked] = 300;
    Slot.x[sent] = 60;
    tick(crowd, 30);
    expect(Position.x[knocked]).toBeGreaterThan(70);
    tick(crowd, 90);
    expect(Position.x[sent]).toBe(60);
  });

  it.each(['Velocity', 'Slot', 'Speed'])('NaN in %s is reported once, and put back', (name) => {
    const scene = game();
    const entity = scene.join({ x: 0, y: 0 });
    tick(scene.crowd);
    const field = Object.values(scene[name])[0] as Float32Array;
    const before = field[entity];
    field[entity] = NaN;
    expectRefusal(() => tick(scene.crowd), new RegExp(`^${name} of entity 1 `));
    tick(scene.crowd);
    expect(field[entity]).toBe(before);
  });

  it('leave the Position of an agent that stands exactly as the game wrote it', () => {
    const { crowd, join, Position } = game({ Position: { x: [], y: [] } });
    const entity = join({ x: 0.1234567, y: Math.PI });
    tick(crowd, 20);
    expect([Position.x[entity], Position.y[entity]]).toEqual([0.1234567, Math.PI]);
  });

  it('keep a slow walk right at the far edge of a 32-bit Position', () => {
    const Position = LAYOUTS.Float32Array(['x', 'y']);
    const { crowd, join } = game({ Position, config: { speed: 10, acceleration: 0 } });
    api.orderAgents(crowd, [join({ x: 999_000, y: 0 })], { x: 1_000_000, y: 0 });
    tick(crowd, 600);
    expect(Math.abs(get(Position, 1, 'x') - 999_100)).toBeLessThan(2);
  });

  it('follow a game that replaces the arrays of its Position', () => {
    const { crowd, join, Position } = game({ Position: LAYOUTS.Float32Array(['x', 'y']) });
    api.orderAgents(crowd, [join({ x: 0, y: 0 })], { x: 90, y: 0 });
    tick(crowd, 20);
    Position.x = Position.x.slice();
    tick(crowd, 120);
    expect(Position.x[1]).toBe(90);
  });

  it('E3: a typed Position that is too short is named with the entity, which alone is left out', () => {
    const { world, crowd, join, Agent } = game({ Position: fields(['x', 'y'], () => new Float32Array(3)) });
    const entities = [0, 1, 2].map((k) => join({ x: 50 * k, y: 0 }));
    expectRefusal(() => tick(crowd), /too short for entity 3/);
    expect(entities.map((entity) => hasComponent(world, entity, Agent))).toEqual([true, true, false]);
    expectRefusal(() => api.spawnAgent(crowd, { x: 0, y: 0 }), /too short for entity 4/);
    tick(crowd);
    expect([api.getAgentCount(crowd), addEntity(world)]).toEqual([2, 4]);
  });

  it('have no field that addComponent takes for something else, and accept setComponent', () => {
    const { world, crowd, Agent, Position } = game();
    expect(Object.values(crowd.components).flatMap(Object.keys)).not.toContainEqual(
      expect.stringMatching(/^(component|data)$/),
    );
    const entity = addEntity(world);
    addComponent(world, entity, Position);
    setComponent(world, entity, Agent, {});
    expect(api.getEntityIndex(crowd, entity)).toBe(0);
  });
});
