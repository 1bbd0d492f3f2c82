import { hasComponent } from 'bitecs';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { DT, expectRefusal, list, ORIGIN } from '../actor/support.js';
import { game, tick } from '../world/support.js';

const STEPPING = [
  api.massSystem,
  api.flowFieldSystem,
  api.steeringSystem,
  api.avoidanceSystem,
  api.movementSystem,
  api.settleSystem,
];

function byHand(crowd: api.Crowd, dt: number, between: (after: unknown) => void = () => {}) {
  const { count, length } = api.beginTick(crowd, dt);
  const steps = Array.from({ length: count }, () => STEPPING).flat();
  for (const system of [api.removalSystem, ...steps, api.groundSystem, api.eventSystem]) {
    system(crowd, length);
    between(system);
  }
}

function walker(config: Partial<api.CrowdConfig> = {}) {
  const scene = game({ config });
  const entity = scene.join(ORIGIN);
  api.orderAgents(scene.crowd, [entity], { x: 400, y: 0 });
  return { ...scene, entity };
}

describe('beginTick', () => {
  it.each([
    [0, 0, 0],
    [DT, 1, DT],
    [1 / 30, 1, 1 / 30],
    [0.05, 2, 0.025],
    [7, 3, 0.1 / 3],
  ])('cuts %d s into %d substeps', (dt, count, length) => {
    expect(api.beginTick(game().crowd, dt)).toEqual({ count, length });
  });

  it('gives whole steps only under fixedStep', () => {
    const { crowd } = game({ config: { fixedStep: 0.04 } });
    expect([0.03, 0.03, 0.1].map((dt) => ({ ...api.beginTick(crowd, dt) }))).toEqual(
      [0, 2, 6].map((count) => ({ count, length: 0.02 })),
    );
    expect(api.getStepCount(crowd)).toBe(4);
  });
});

describe('each system alone', () => {
  it('removalSystem reports spawns and removals and applies them, and moves nobody', () => {
    const { crowd, join, log, entity } = walker();
    const other = join({ x: 5, y: 0 });
    api.removeAgent(crowd, other);
    api.removalSystem(crowd);
    expect(log).toEqual([
      ['agentsSpawned', [entity, other]],
      ['agentsRemoved', [other]],
    ]);
    expect(list(api.getAgentPositions(crowd))).toEqual([0, 0, 0]);
  });

  it('flowFieldSystem finds the way that steering then takes', () => {
    const headingAfter = (systems: typeof STEPPING) => {
      const { crowd } = walker({ turnRate: 0 });
      for (let y = -9; y < 3; y++) api.addWallTile(crowd, 3, y);
      for (let k = 0; k < 5; k++) for (const system of systems) system(crowd, DT);
      expect(list(api.getAgentPositions(crowd))).toEqual([0, 0, 0]);
      return api.getAgentHeadings(crowd)[0];
    };
    expect(headingAfter([api.steeringSystem])).toBe(0);
    expect(headingAfter([api.flowFieldSystem, api.steeringSystem])).toBeGreaterThan(0.7);
  });

  it('movementSystem moves by what steeringSystem chose', () => {
    const { crowd, entity, Position, Velocity } = walker({ acceleration: 0 });
    api.movementSystem(crowd, DT);
    expect(Position.x[entity]).toBe(0);
    api.steeringSystem(crowd, DT);
    api.movementSystem(crowd, DT);
    expect([Position.x[entity] / DT, Velocity.x[entity]].map(Math.round)).toEqual([100, 100]);
  });

  it('avoidanceSystem turns an agent aside before it touches another', () => {
    const asideBeforeTouching = (systems: typeof STEPPING) => {
      const { crowd, join, entity, Position } = walker();
      const other = join({ x: 400, y: 2 });
      api.orderAgents(crowd, [other], { x: 0, y: 2 });
      for (let k = 0; k < 600 && Position.x[other] - Position.x[entity] > 35; k++)
        for (const system of systems) system(crowd, DT);
      return Math.abs(Position.y[entity]);
    };
    expect(asideBeforeTouching(STEPPING.filter((system) => system !== api.avoidanceSystem))).toBe(0);
    expect(asideBeforeTouching(STEPPING)).toBeGreaterThan(3);
  });

  it('settleSystem ends an order, and eventSystem tells of it, once', () => {
    const { world, crowd, entity, log, Position, Settled } = walker();
    Position.x[entity] = 398;
    api.flowFieldSystem(crowd, DT);
    api.settleSystem(crowd, DT);
    expect([hasComponent(world, entity, Settled), log]).toEqual([true, []]);
    api.eventSystem(crowd);
    api.eventSystem(crowd);
    expect(log).toEqual([['agentsReachedGoal', [entity]]]);
  });

  it('groundSystem snaps', () => {
    const { crowd, entity, Position } = walker({ snapToGround: true });
    api.addGround(crowd, api.heightfieldGround({ heights: [9, 9, 9, 9], cols: 2, rows: 2, cellSize: 50 }));
    api.groundSystem(crowd);
    expect([Position.x[entity], Position.z[entity]]).toEqual([0, 9]);
  });

  it("eventSystem keeps one listener's error from the calls of the next", () => {
    const { crowd, entity } = walker();
    const counts: number[] = [];
    api.onCrowdEvent(crowd, 'agentsOrdersCanceled', () => {
      throw new Error('from the game');
    });
    api.onCrowdEvent(crowd, 'agentsOrdersCanceled', () => counts.push(api.getAgentCount(crowd)));
    api.stopAgents(crowd, [entity]);
    expect(() => api.eventSystem(crowd)).toThrow('from the game');
    expect(counts).toEqual([1]);
  });

  it('refuses a bad dt, and what is not a crowd', () => {
    for (const system of STEPPING) {
      expectRefusal(() => system(walker().crowd, NaN), /^dt/);
      expectRefusal(() => system({} as any, DT), /^crowd must be/);
    }
  });
});

describe('the systems one by one', () => {
  function busy(config: Partial<api.CrowdConfig>) {
    const scene = game({
      config: { snapToGround: true, maxGroundTracesPerTick: 9, ...config },
      Position: { x: [], y: [], z: [] },
    });
    const { crowd } = scene;
    api.addGround(crowd, api.heightfieldGround({ heights: [0, 90, 40, 0], cols: 2, rows: 2, cellSize: 900 }));
    for (let y = -2; y < 5; y++) api.addWallTile(crowd, 7, y);
    const entities = api.spawnAgentGrid(crowd, ORIGIN, 6, 6, 29);
    api.setAgentsRadius(crowd, [entities[8]], 50);
    api.orderAgents(crowd, entities.subarray(3), { x: 500, y: 100 }, { matchSpeed: true });
    api.setAgentsFollow(crowd, entities.subarray(0, 3), { entity: entities[35] });
    api.onCrowdEvent(crowd, 'agentsReachedGoal', ([entity]) => {
      api.removeAgent(crowd, entity);
      api.orderAgents(crowd, [scene.join({ x: 0, y: 0, z: 0 })], { x: 290, y: 0 });
    });
    return scene;
  }

  it.each([{}, { navigationMode: 'aStar' }, { fixedStep: 0.05 }] as const)(
    "give the bits of crowdSystem, with the game's in between: %j",
    (config) => {
      const [whole, split] = [busy(config), busy(config)];
      const look = () => api.getNearestAgents(split.crowd, ORIGIN, 3);
      for (let frame = 0; frame < 250; frame++) {
        const dt = 'fixedStep' in config ? 0.05 : [DT, 0.09, 0, 0.04][frame % 4];
        if (frame === 60) for (const { crowd } of [whole, split]) api.addWallTile(crowd, 7, 5);
        api.crowdSystem(whole.crowd, dt);
        byHand(split.crowd, dt, look);
        expect(split.Position, `frame ${frame}`).toEqual(whole.Position);
      }
      expect(whole.log.length).toBeGreaterThan(10);
      expect([api.hash(split.crowd), split.log]).toEqual([api.hash(whole.crowd), whole.log]);
    },
  );

  it.each([api.removalSystem, ...STEPPING].map((system, k) => [k, system] as const))(
    "take in the game's writes and joins after system %d",
    (_, writer) => {
      const { crowd, entity, join, Position, Speed } = walker();
      tick(crowd, 30);
      byHand(crowd, DT, (system) => {
        if (system !== writer) return;
        Position.y[entity] = 700;
        Speed.value[entity] = 20;
        for (let k = 0; k < 200; k++) join({ x: 5000 + 40 * k, y: 0 });
      });
      tick(crowd, 60);
      expect(Math.abs(Position.y[entity] - 685)).toBeLessThan(15);
      expect(Math.hypot(...api.getAgentVelocities(crowd, [entity]))).toBeCloseTo(20, 0);
      expect(api.getAgentsInRect(crowd, { minX: 5000, minY: 0, maxX: 1e5, maxY: 0 })).toHaveLength(200);
    },
  );
});
