import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  entityExists,
  getAllEntities,
  getEntityComponents,
  getWorldComponents,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { DT, expectRefusal, list, ORIGIN } from '../actor/support.js';
import { game, tick } from './support.js';

const FAR = { x: 900, y: 0 };
const plain = () => ({ Position: { x: [], y: [], z: [] } });

describe('leaving', () => {
  it('by removeEntity queues the agent, which shows its last values while its id is reused', () => {
    const { world, crowd, join, log } = game();
    const [first, second] = [join({ x: 10, y: 20, z: 30 }), join({ x: 500, y: 0 })];
    api.setAgentSpeed(crowd, first, 7);
    tick(crowd);
    removeEntity(world, first);
    expect(join({ x: -300, y: 0 })).toBe(first);
    expect(list(api.getAgentPositions(crowd))).toEqual([10, 20, 30, 500, 0, 0, -300, 0, 0]);
    expect([...api.getAgentSpeeds(crowd), ...api.getAgentEntities(crowd)]).toEqual([7, 100, 100, -1, second, first]);
    tick(crowd);
    expect(list(api.getAgentEntities(crowd))).toEqual([first, second]);
    expect(log.slice(1)).toEqual([
      ['agentsSpawned', [first]],
      ['agentsRemoved', [-1]],
    ]);
  });

  it.each<[string, (scene: ReturnType<typeof game>, entities: number[]) => void]>([
    ['removeAgents', ({ crowd }, entities) => (api.removeAgents(crowd, entities), tick(crowd))],
    ['a reset', ({ crowd }) => api.resetSimulation(crowd)],
    ['dispose', ({ crowd }) => api.dispose(crowd)],
  ])('by %s destroys what the crowd made, and only strips what the game made', (_, remove) => {
    const scene = game(plain());
    const { world, crowd, join, Position } = scene;
    const Health = {};
    const [mine, theirs] = [api.spawnAgent(crowd, ORIGIN), join({ x: 77, y: 0 })];
    addComponent(world, theirs, Health);
    tick(crowd);
    remove(scene, [mine, theirs]);
    expect([getAllEntities(world), getEntityComponents(world, theirs), Position.x[theirs]]).toEqual([
      [theirs],
      [Position, Health],
      77,
    ]);
  });

  it.each(['Agent', 'Position'])('by removing %s keeps the entity, which stays where it is', (name) => {
    const scene = game(plain());
    const { world, crowd, Position } = scene;
    const entity = api.spawnAgent(crowd, ORIGIN);
    api.orderAgents(crowd, [entity], FAR);
    tick(crowd, 30);
    removeComponent(world, entity, scene[name]);
    const x = Position.x[entity];
    tick(crowd, 5);
    expect([api.getAgentCount(crowd), Position.x[entity]]).toEqual([0, x]);
    expect(getEntityComponents(world, entity)).toEqual(name === 'Agent' ? [Position] : []);
  });

  it('and returning between two ticks makes a new agent, without the old order', () => {
    const { world, crowd, join, Agent, Settled, Position } = game();
    const entity = join({ x: 5, y: 5, z: 5 });
    api.orderAgents(crowd, [entity], FAR);
    removeComponent(world, entity, Agent);
    addComponent(world, entity, Agent);
    tick(crowd, 20);
    expect([api.getAgentCount(crowd), api.getAgentId(crowd, entity), hasComponent(world, entity, Settled)]).toEqual([
      1,
      1,
      true,
    ]);
    expect([Position.x[entity], Position.z[entity]]).toEqual([5, 5]);
  });

  it('before any call leaves no trace, and a reset turns away whoever was about to join', () => {
    const { world, crowd, join, log, Agent } = game();
    removeEntity(world, join(ORIGIN));
    const late = join(ORIGIN);
    api.resetSimulation(crowd);
    tick(crowd);
    expect([api.getAgentCount(crowd), log, hasComponent(world, late, Agent)]).toEqual([0, [], false]);
  });

  it('E2: from inside a query loop, with newcomers on the same ids that inherit nothing', () => {
    const { world, crowd, join, log, Agent, Speed, Velocity } = game();
    const old = Array.from({ length: 6 }, (_, k) => join({ x: 100 * k, y: 0, z: 40 }));
    api.orderAgents(crowd, old, FAR);
    api.setAgentsSpeed(crowd, old, 300);
    api.setAgentsRadius(crowd, old, 30);
    api.setAgentsTeam(crowd, old, 4);
    tick(crowd, 20);
    log.length = 0;
    const visited: number[] = [];
    for (const entity of query(world, [Agent])) {
      visited.push(entity);
      removeEntity(world, entity);
      if (entity % 2) expect(api.getAgentSettled(crowd, [join({ x: 100 * entity, y: 500 })])[0]).toBe(1);
    }
    tick(crowd, 20);
    expect(visited).toEqual(old);
    expect(log).toEqual([
      ['agentsSpawned', [1, 3, 5]],
      ['agentsRemoved', old.map(() => -1)],
    ]);
    expect(list(query(world, [Agent])).sort()).toEqual([1, 3, 5]);
    const values = [api.getAgentPositions, api.getAgentRadii, api.getAgentTeams].flatMap((getter) =>
      list(getter(crowd, [3])),
    );
    expect([...values, Speed.value[3], Velocity.x[3]]).toEqual([300, 500, 0, 15, 0, -1, 0]);
  });
});

describe("the game's observers", () => {
  it('find a new agent complete, and may order it', () => {
    const { world, crowd, Agent, Settled, Position } = game();
    const seen: number[] = [];
    observe(world, onAdd(Agent), (entity) => {
      seen.push(Position.x[entity]);
      api.orderAgents(crowd, api.getAgentEntities(crowd), FAR);
    });
    api.spawnAgentGrid(crowd, { x: 1, y: 0 }, 3, 1, 50);
    expect([seen, list(query(world, [Settled]))]).toEqual([[1, 51, 101], []]);
  });

  it('may write defaults into Position without moving a spawn', () => {
    const { world, crowd, Position } = game({ Position: [] });
    observe(world, onAdd(Position), (entity) => void (Position[entity] = { x: 0, y: 0 }));
    expect(Position[api.spawnAgent(crowd, { x: 5, y: 6 })]).toEqual({ x: 5, y: 6 });
  });

  it('hear once of an entity that goes, may call the crowd, and can read its place', () => {
    const { world, crowd, join, Agent, Position } = game();
    const Enemy = {};
    const heard: number[] = [];
    for (const component of [Agent, Enemy])
      observe(world, onRemove(component), (entity) => void heard.push(Position.x[entity] + api.getAgentCount(crowd)));
    const entity = join({ x: 70, y: 0 });
    addComponent(world, entity, Enemy);
    tick(crowd);
    removeEntity(world, entity);
    tick(crowd);
    expect(heard).toEqual([71, 71]);
  });

  it('see Settled change only on a real transition', () => {
    const { world, crowd, join, Settled } = game();
    const changes: string[] = [];
    observe(world, onAdd(Settled), () => void changes.push('on'));
    observe(world, onRemove(Settled), () => void changes.push('off'));
    const entity = join(ORIGIN);
    for (const queue of [false, false, true]) api.orderAgents(crowd, [entity], { x: queue ? 0 : 60, y: 0 }, { queue });
    tick(crowd, 300);
    expect(changes).toEqual(['on', 'off', 'on']);
  });

  it('may give other orders while Settled comes off a group, and teleport as it goes on', () => {
    const { world, crowd, log, Settled, Position } = game();
    const entities = api.spawnAgentGrid(crowd, ORIGIN, 3, 1, 50);
    const off = observe(world, onRemove(Settled), (entity) =>
      api.orderAgents(crowd, [entity], { x: 50 * entity, y: 99 }),
    );
    api.orderAgents(crowd, entities, FAR);
    off();
    observe(world, onAdd(Settled), (entity) => void (Position.y[entity] = 5000));
    for (let k = 0; k < 30; k++) api.crowdSystem(crowd, 0.1);
    expect(
      log.flatMap(([name, batch]) => batch.map(() => name)).filter((name) => name === 'agentsReachedGoal'),
    ).toHaveLength(3);
    for (const entity of entities) expect(Position.y[entity]).toBeGreaterThan(4900);
  });

  it('may respawn whoever goes, even in a reset', () => {
    const { world, crowd, Agent } = game();
    observe(world, onRemove(Agent), () => void api.spawnAgent(crowd, FAR));
    api.removeAgents(crowd, api.spawnAgentGrid(crowd, ORIGIN, 3, 1, 50).subarray(1));
    for (const act of [tick, api.resetSimulation]) {
      act(crowd);
      expect(list(api.getAgentEntities(crowd)).sort()).toEqual(list(query(world, [Agent])).sort());
      expect([api.getAgentCount(crowd), getAllEntities(world).length]).toEqual([3, 3]);
    }
  });

  it('may throw: the call or tick is completed, and then rethrows', () => {
    const { world, crowd, Agent, Settled } = game();
    const failOnce = (hook: ReturnType<typeof onAdd>) => {
      const off = observe(world, hook, () => {
        off();
        throw new Error('from the game');
      });
    };
    failOnce(onAdd(Agent));
    expect(() => api.spawnAgentGrid(crowd, ORIGIN, 3, 1, 50)).toThrow('from the game');
    failOnce(onRemove(Settled));
    expect(() => api.orderAgents(crowd, query(world, [Agent]), FAR)).toThrow('from the game');
    expect(list(api.getAgentSettled(crowd))).toEqual([0, 0, 0]);
    failOnce(onRemove(Agent));
    api.removeAgents(crowd, api.getAgentEntities(crowd));
    expect(() => tick(crowd)).toThrow('from the game');
    tick(crowd);
    expect(api.getAgentCount(crowd)).toBe(0);
  });
});

describe('worlds', () => {
  function marchers(world = createWorld()) {
    const scene = game({}, world);
    const entities = Array.from({ length: 12 }, (_, k) => scene.join({ x: 28 * (k % 4), y: 28 * (k >> 2) }));
    api.addWallTile(scene.crowd, 5, 0);
    api.orderAgents(scene.crowd, entities, { x: 400, y: 30 });
    return scene.crowd;
  }
  const alone = () => {
    const crowd = marchers();
    tick(crowd, 200);
    return api.getAgentPositions(crowd);
  };

  it.each(['two worlds', 'one world', 'two worlds with one entity index'])(
    'E1: two crowds in %s each match a solo run',
    (where) => {
      const index = createEntityIndex();
      const worlds = [0, 1].map(() => (where.endsWith('index') ? createWorld(index) : createWorld()));
      const [a, b] = [marchers(worlds[0]), marchers(worlds[where === 'one world' ? 0 : 1])];
      for (let k = 0; k < 100; k++) [a, b].forEach((crowd) => tick(crowd));
      tick(a, 100);
      expect(api.getAgentPositions(a)).toEqual(alone());
      api.dispose(a);
      tick(b, 100);
      expect(api.getAgentPositions(b)).toEqual(alone());
    },
  );

  it('give the same result whatever the entity ids, and gain no component or buffered query', () => {
    const world = createWorld();
    const used = Array.from({ length: 40 }, () => addEntity(world));
    for (let k = 0; k < 30; k++) removeEntity(world, used[(7 * k) % 40]);
    const crowd = marchers(world);
    tick(crowd, 200);
    expect(api.getAgentPositions(crowd)).toEqual(alone());
    expect(new Set(getWorldComponents(world))).toEqual(new Set(Object.values(crowd.components)));
    expect(Array.isArray(query(world, [crowd.components.Agent]))).toBe(true);
  });

  it.each([8, 12])('with %d version bits are refused at the first versioned id', (bits) => {
    const { world, crowd, join } = game(plain(), createWorld(createEntityIndex(withVersioning(bits))));
    removeEntity(world, join(ORIGIN));
    join(ORIGIN);
    expectRefusal(() => tick(crowd), /versioned id/);
    expect(api.getAgentCount(crowd)).toBe(0);
  });

  it('that are reset end their crowds, which then leave the new entities alone', () => {
    const world = createWorld();
    const old = api.getCrowd(world);
    old.spawnAgent(ORIGIN);
    resetWorld(world);
    expectRefusal(() => old.simTick(DT), /world has been reset/);
    const fresh = api.getCrowd(world);
    fresh.spawnAgent(ORIGIN);
    old.dispose();
    expect([fresh.getAgentEntity(0), entityExists(world, 1)]).toEqual([1, true]);
  });

  it('have a first actor, which getCrowd finds or makes', () => {
    const world = createWorld();
    const Position = { x: [], y: [] };
    const [first, second] = [0, 1].map(() => new api.CrowdActor({}, { world, Position }));
    expect(
      [first.world, first.components.Position, api.getCrowd(world)].every(
        (value, k) => value === [world, Position, first][k],
      ),
    ).toBe(true);
    expect(first.config).toBe(first.crowd.config);
    first.dispose();
    expect(api.getCrowd(world)).toBe(second);
    second.dispose();
    expect(api.getCrowd(world)).toBe(api.getCrowd(world));
    expect([api.getCrowd(world).getAgentCount(), Object.keys(world)]).toEqual([0, []]);
  });
});

describe('the functions by entity', () => {
  it('cover every method of the actor', () => {
    const renamed = { on: 'onCrowdEvent', getAgentIndex: 'getAgentEntities', getAgentsIndices: 'getAgentEntities' };
    const methods = Object.entries(Object.getOwnPropertyDescriptors(api.CrowdActor.prototype))
      .filter(([name, { value }]) => value && !['constructor', 'address', 'read', 'idsOf'].includes(name))
      .map(([name]) => renamed[name] ?? name);
    expect(methods.filter((name) => typeof api[name] !== 'function')).toEqual([]);
  });

  it('take and give entities, and pass over those that are no agents', () => {
    const { world, crowd, log } = game();
    const bystander = addEntity(world);
    const [a, b, c] = api.spawnAgentGrid(crowd, ORIGIN, 3, 1, 50);
    api.setAgentsTeam(crowd, [c, bystander], 1);
    removeEntity(world, b);
    expect(list(api.getAgentPositions(crowd, [c, bystander]))).toEqual([100, 0, 0, 0, 0, 0]);
    expect(list(api.getAgentsInRect(crowd, { minX: 0, minY: 0, maxX: 200, maxY: 0 }))).toEqual([a, c]);
    expect(list(api.getNearestAgents(crowd, { x: 60, y: 0 }, 2))).toEqual([c, a]);
    expect(list(api.getNearestEnemies(crowd, [c, bystander], 200))).toEqual([a, -1]);
    expect(api.raycastAgents(crowd, { x: 25, y: 0 }, FAR)?.entity).toBe(c);
    expect(list(api.getAgentEntities(crowd, api.getAgentsIds(crowd, [c, bystander])))).toEqual([c, -1]);
    api.setAgentTarget(crowd, c, { x: 100, y: 0 });
    tick(crowd, 2);
    expect(log.at(-1)).toEqual(['agentsReachedGoal', [c]]);
  });
});
