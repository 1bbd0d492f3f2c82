import { describe, expect, it } from 'vitest';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';
import {
  addWalls,
  at,
  distance,
  DT,
  everyone,
  expectRefusal,
  list,
  ORIGIN,
  pointOf,
  record,
  run,
  settle,
  speedOf,
} from './support.js';

const MIB = 1024 * 1024;
/** Default, least, most, and whether `unitScale` applies. */
const NUMBERS: Record<string, [number, number, number, boolean]> = {
  radius: [15, 1, 60, true],
  speed: [100, 0, Infinity, true],
  acceleration: [400, 0, 5000, true],
  deceleration: [600, 0, 5000, true],
  turnRate: [540, 0, 1440, false],
  stuckTimeout: [2, 0, 30, false],
  settleRadius: [10, 1, 50, true],
  slotSpacing: [1.1, 0.5, 2, false],
  pathTileSize: [20, 4, 256, true],
  nearWallCost: [3, 0, 20, false],
  maxFlowFieldBytes: [64 * MIB, MIB, Infinity, false],
  avoidanceStrength: [300, 0, 1000, false],
  settlePush: [50, 0, 1000, false],
  wallTileSize: [40, 4, 256, true],
  groundTraceUpLimit: [50, 0, Infinity, true],
  groundTraceDownLimit: [500, 0, Infinity, true],
  groundOffset: [0, -Infinity, Infinity, true],
  maxGroundTracesPerTick: [0, 0, Infinity, false],
  maxDeltaSeconds: [0.1, 0.01, 1, false],
  fixedStep: [0, 0, 0.1, false],
};

function walker(config: Partial<CrowdConfig>, goal = { x: 600, y: 0 }) {
  const crowd = new CrowdActor(config);
  crowd.spawnAgent(ORIGIN);
  crowd.setAgentTarget(0, goal);
  return crowd;
}

describe('the config', () => {
  it.each(Object.entries(NUMBERS))('has the default and range of %s, in any unit', (key, [usual, min, max, scaled]) => {
    for (const unitScale of [1, 0.01]) {
      const crowd = new CrowdActor({}, { unitScale });
      const scale = scaled ? unitScale : 1;
      expect(crowd.config[key]).toBeCloseTo(usual * scale, 9);
      for (const value of [-1e12, 1e12]) {
        crowd.config[key] = value;
        crowd.applyConfig();
        expect(crowd.getEffectiveConfig()[key]).toBeCloseTo(Math.min(Math.max(value, min * scale), max * scale), 9);
        expect(crowd.config[key]).toBe(value);
      }
    }
  });

  it('has the other defaults', () => {
    const { config } = new CrowdActor();
    expect(config).toMatchObject({
      formationShape: 'blob',
      navigationMode: 'flowField',
      wallGenerationMethod: 'navMesh',
      groundTraceChannel: 'visibility',
      transformScale: 1,
    });
    expect(Object.keys(config).filter((key) => config[key] === true)).toEqual(['smoothFlow', 'wallCollision']);
    expect(Object.getPrototypeOf(config)).toBe(Object.prototype);
  });

  it('keeps transformScale above 0, and a fixed step long enough to end a frame', () => {
    const crowd = new CrowdActor({ transformScale: -1, fixedStep: 1e-15 });
    expect(crowd.getEffectiveConfig().transformScale).toBeGreaterThan(0);
    crowd.simTick(0.1);
    expect(crowd.getStepCount()).toBe(1000);
  });

  it('shares nothing with the object given, with another crowd or with the effective copy', () => {
    const given = { speed: 120 };
    const [a, b] = [new CrowdActor(given), new CrowdActor(given)];
    a.config.speed = 5;
    b.getEffectiveConfig().speed = 7;
    expect([given.speed, b.getEffectiveConfig().speed]).toEqual([120, 120]);
  });

  it.each([
    ['sped', 1, /config\.sped is not a config key/],
    ['speed', NaN, /config\.speed must be a finite number/],
    ['radius', '15', /config\.radius/],
    ['speed', Infinity, /config\.speed/],
    ['smoothFlow', 1, /config\.smoothFlow must be true or false/],
    ['formationShape', 'ring', /config\.formationShape must be one of blob, box, wedge/],
    ['groundTraceChannel', 3, /config\.groundTraceChannel must be a string/],
  ])('refuses %s = %s, at creation and later, and runs again once mended', (key, value, message) => {
    expectRefusal(() => new CrowdActor({ [key]: value }), message);
    const crowd = walker({});
    const before = { ...crowd.config };
    crowd.config[key] = value;
    expectRefusal(() => crowd.applyConfig(), message);
    expectRefusal(() => crowd.simTick(DT), message);
    expectRefusal(() => crowd.addWallTile(0, 0), message);
    expectRefusal(() => crowd.setAgentTarget(0, ORIGIN), message);
    if (key in before) crowd.config[key] = before[key];
    else delete crowd.config[key];
    expect([crowd.getStepCount(), crowd.getWallTiles().length]).toEqual([0, 0]);
    settle(crowd);
    expect(at(crowd).x).toBeGreaterThan(589);
  });

  it('can be assigned whole, and stays the same object', () => {
    const crowd = new CrowdActor({ radius: 20 });
    const { config } = crowd;
    crowd.config = { speed: 50 };
    expectRefusal(() => (crowd.config = { speed: NaN }), /speed/);
    expect(crowd.config).toBe(config);
    expect(config).toMatchObject({ speed: 50, radius: 15 });
  });
});

describe('a config key', () => {
  it('speed and radius reach walking agents that have none of their own', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgentGrid(ORIGIN, 1, 2, 400);
    crowd.setAgentSpeed(1, 60);
    crowd.setAgentsRadius([1], 8);
    crowd.setAgentsTarget([0, 1], { x: 9000, y: 200 });
    run(crowd, 1);
    Object.assign(crowd.config, { speed: 250, radius: 30 });
    run(crowd, 1);
    expect([speedOf(crowd, 0), speedOf(crowd, 1)].map(Math.round)).toEqual([250, 60]);
    expect(list(crowd.getAgentRadii())).toEqual([30, 8]);
    crowd.config.speed = 0;
    const stopped = at(crowd);
    run(crowd, 1);
    expect(at(crowd)).toEqual(stopped);
  });

  it('radius pushes sleeping neighbours apart when it grows', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgentGrid(ORIGIN, 2, 1, 35);
    run(crowd, 1);
    crowd.config.radius = 30;
    run(crowd, 2);
    expect(distance(at(crowd, 0), at(crowd, 1))).toBeGreaterThan(58);
  });

  it.each([
    [100, 25],
    [200, 50],
    [0, 100],
  ])('acceleration %d gives a speed of %d after a quarter second', (acceleration, speed) => {
    const crowd = walker({ acceleration });
    run(crowd, 0.25);
    expect(speedOf(crowd)).toBeCloseTo(speed, 0);
  });

  it('deceleration sets where braking starts', () => {
    for (const deceleration of [50, 100]) {
      const crowd = walker({ deceleration });
      let lastAtSpeed = 0;
      settle(crowd, 30, () => speedOf(crowd) > 99.5 && (lastAtSpeed = at(crowd).x));
      expect(Math.abs(600 - lastAtSpeed - 100 ** 2 / (2 * deceleration))).toBeLessThan(4);
    }
  });

  it.each([
    [90, 45],
    [0, 90],
  ])('turnRate %d turns %d degrees in half a second', (turnRate, degrees) => {
    const crowd = walker({ turnRate }, { x: 0, y: 5000 });
    run(crowd, 0.5);
    expect((crowd.getAgentHeadings()[0] * 180) / Math.PI).toBeCloseTo(degrees, 0);
  });

  it.each([
    [2, 4],
    [4, 2],
    [0, 0],
  ])('stuckTimeout %d reports a blocked agent %d times in 9 s', (stuckTimeout, times) => {
    const crowd = walker({ stuckTimeout, navigationMode: 'none' }, { x: 600, y: 0 });
    addWalls(crowd, 1, -20, 1, 20);
    const events = record(crowd);
    run(crowd, 9.5);
    expect(events.ids('agentsStuck')).toHaveLength(times);
    expect(speedOf(crowd)).toBe(0);
  });

  it.each([
    [2, -1],
    [40, 30],
  ])('settleRadius %d is how near an agent must come to arrive', (settleRadius, least) => {
    const crowd = walker({ settleRadius });
    settle(crowd);
    expect(600 - at(crowd).x).toBeLessThanOrEqual(settleRadius);
    expect(600 - at(crowd).x).toBeGreaterThan(least);
  });

  it.each([0.7, 1.1, 2])('slotSpacing %d is the distance between slots, in diameters', (slotSpacing) => {
    const crowd = new CrowdActor({ slotSpacing });
    crowd.spawnAgentGrid(ORIGIN, 3, 3, 40);
    crowd.setAgentsTarget(everyone(crowd), { x: 500, y: 0 });
    const slots = everyone(crowd).map((index) => pointOf(crowd.getAgentTargets(), index));
    const least = Math.min(...slots.flatMap((a, k) => slots.slice(0, k).map((b) => distance(a, b))));
    expect(least).toBeCloseTo(30 * slotSpacing, 1);
    settle(crowd);
  });

  it('formationShape is the shape of orders that name none', () => {
    const slotsOf = (config: Partial<CrowdConfig>, options = {}) => {
      const crowd = new CrowdActor(config);
      crowd.spawnAgentGrid(ORIGIN, 4, 4, 40);
      crowd.setAgentsTarget(everyone(crowd), { x: 900, y: 60 }, options);
      return list(crowd.getAgentTargets());
    };
    for (const shape of ['box', 'wedge'] as const) {
      expect(slotsOf({ formationShape: shape })).toEqual(slotsOf({}, { shape }));
      expect(slotsOf({ formationShape: shape })).not.toEqual(slotsOf({}));
    }
  });

  it.each(['flowField', 'aStar'] as const)('navigationMode %s takes over an agent that none left at a wall', (mode) => {
    const crowd = walker({ navigationMode: 'none' });
    addWalls(crowd, 3, -4, 3, 3);
    run(crowd, 3);
    expect(at(crowd).x).toBeCloseTo(105, 0);
    crowd.config.navigationMode = mode;
    settle(crowd, 12);
    expect(at(crowd).x).toBeGreaterThan(589);
  });

  it('smoothFlow off keeps travel to eight directions', () => {
    const slopeAfterASecond = (smoothFlow: boolean) => {
      const crowd = walker({ smoothFlow }, { x: 900, y: 300 });
      run(crowd, 1);
      const { x, y } = pointOf(crowd.getAgentVelocities());
      return y / x;
    };
    expect(slopeAfterASecond(true)).toBeCloseTo(1 / 3, 1);
    expect(slopeAfterASecond(false)).toBeCloseTo(Math.round(slopeAfterASecond(false)), 1);
  });

  it('nearWallCost and pathTileSize change the way round a wall', () => {
    const clearance = (config: Partial<CrowdConfig>) => {
      const crowd = walker(config);
      addWalls(crowd, 7, -20, 7, 3);
      let least = Infinity;
      settle(crowd, 20, () => (least = Math.min(least, distance(at(crowd), { x: 300, y: 160 }))));
      return least;
    };
    expect(clearance({ nearWallCost: 20 })).toBeGreaterThan(clearance({ nearWallCost: 0 }) + 3);
    expect(clearance({ nearWallCost: 20, pathTileSize: 5 })).not.toBe(clearance({ nearWallCost: 20 }));
  });

  it('avoidanceStrength is the room between passers, who never walk through each other', () => {
    const closest = (avoidanceStrength: number) => {
      const crowd = walker({ avoidanceStrength });
      crowd.spawnAgent({ x: 600, y: 20 });
      crowd.setAgentTarget(1, { x: 0, y: 20 });
      let least = Infinity;
      settle(crowd, 15, () => (least = Math.min(least, distance(at(crowd, 0), at(crowd, 1)))));
      return least;
    };
    expect(closest(0)).toBeGreaterThan(28);
    expect(closest(1000)).toBeGreaterThan(closest(0) + 1);
  });

  it('settlePush is how far a settled agent steps aside, and it stays settled and comes back', () => {
    const stepAside = (settlePush: number) => {
      const crowd = walker({ settlePush });
      const place = { x: 300, y: 2 };
      crowd.spawnAgent(place);
      let most = 0;
      run(crowd, 12, () => {
        most = Math.max(most, distance(at(crowd, 1), place));
        expect(crowd.getAgentSettled([1])[0]).toBe(1);
      });
      expect(distance(at(crowd, 1), place)).toBeLessThan(10);
      return most;
    };
    expect(stepAside(1000)).toBeGreaterThan(stepAside(0) + 2);
  });

  it('wallCollision off lets agents through, and on again puts them out', () => {
    const crowd = walker({ navigationMode: 'none', wallCollision: false }, { x: 130, y: 0 });
    addWalls(crowd, 3, -5, 6, 5);
    settle(crowd, 3);
    run(crowd, 1);
    expect(crowd.isBlocked(at(crowd))).toBe(true);
    crowd.config.wallCollision = true;
    run(crowd, 1);
    expect(at(crowd).x).toBeLessThan(105.1);
  });
});
