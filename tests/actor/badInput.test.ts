import { fileURLToPath } from 'node:url';
import { getAllEntities } from 'bitecs';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';
import { expectRefusal, ORIGIN, record, run, settle } from './support.js';

const CAMERA = { viewProjection: new Array(16).fill(1), width: 9, height: 9 };

const CALLS: [string, unknown[], RegExp][] = [
  ['spawnAgent', [undefined], /^point must be an object/],
  ['spawnAgent', [{ x: NaN, y: 0 }], /^point\.x must be a finite number/],
  ['spawnAgent', [{ x: 0, y: '1' }], /^point\.y/],
  ['spawnAgent', [{ x: 0, y: 0, z: Infinity }], /^point\.z/],
  ['spawnAgent', [{ x: 1_000_001, y: 0 }], /limit of ±1000000/],
  ['spawnAgentGrid', [ORIGIN, 2.5, 1, 40], /^cols must be a whole number/],
  ['spawnAgentGrid', [ORIGIN, 1, -1, 40], /^rows/],
  ['spawnAgentGrid', [ORIGIN, 1, 1], /^spacing/],
  ['spawnAgentGrid', [ORIGIN, 3, 1, 600_000], /limit of ±1000000/],
  ['spawnAgentGrid', [ORIGIN, 1e5, 1e5, 1], /limit of 2000000/],
  ['spawnAgentGrid', [ORIGIN, 2000, 1000, 1], /limit of 2000000/],
  ['spawnAgents', [[0, 0]], /^xyz must be a list of 3/],
  ['spawnAgents', [[0, 0, 0, 1, NaN, 0]], /^xyz\[4\]/],
  ['spawnAgents', ['123'], /^xyz/],
  ['spawnAgents', [{ length: 6_000_003 }], /limit of 2000000/],
  ['removeAgent', [NaN], /^index/],
  ['removeAgents', [[0, 0.5]], /^indices\[1\]/],
  ['removeAgents', [0], /^indices must be a list/],
  ['removeAgents', [{ ids: [0, null] }], /^ids\[1\]/],
  ['getAgentIndex', ['0'], /^id /],
  ['getAgentPositions', [[undefined]], /^indices\[0\]/],
  [
    'setAgentsPosition',
    [
      [0, 1],
      [5, 5, 5],
    ],
    /^xyz/,
  ],
  [
    'setAgentsPosition',
    [
      [0, 1],
      [5, 5, 5, 2e6, 0, 0],
    ],
    /^xyz\[3\].*limit/,
  ],
  ['addAgentsImpulse', [[0], { x: 9 }], /^vector\.y/],
  ['setAgentsActive', [[0], 0], /^active/],
  ['setAgentsHold', [[0]], /^hold/],
  ['setAgentSpeed', [0, Infinity], /^speed/],
  ['setAgentsSpeed', [[0, NaN], 5], /^indices\[1\]/],
  ['setAgentsRadius', [[0], NaN], /^radius/],
  ['setAgentsTeam', [[0], 256], /^team must be from 0 to 255/],
  ['setTeamRule', [0, 1, 'fight'], /^rule must be one of yield, block, ignore/],
  ['setTeamRule', [0, 0.5, 'block'], /^b /],
  ['setAgentsTarget', [[0], { x: 0, y: -2e6 }], /^point\.y.*limit/],
  ['setAgentsTarget', [undefined, ORIGIN], /^indices/],
  ['setAgentsTarget', [[0], ORIGIN, { shape: 'line' }], /^options\.shape/],
  ['setAgentsTarget', [[0], ORIGIN, { queued: true }], /key of options.*"queued"/],
  ['setAgentsTarget', [[0], ORIGIN, { queue: true, interrupt: true }], /queue and options\.interrupt/],
  ['setAgentsTarget', [[0], ORIGIN, { facing: NaN }], /^options\.facing/],
  ['setAgentsTarget', [[0], ORIGIN, { matchSpeed: 'yes' }], /^options\.matchSpeed/],
  ['setAgentsTarget', [[0], ORIGIN, { arriveRadius: -1 }], /^options\.arriveRadius/],
  ['setAgentsTarget', [[0], ORIGIN, { onUnreachable: 'cancel' }], /^options\.onUnreachable/],
  ['setAgentsFollow', [[0], { entity: 77 }], /^options\.entity/],
  ['setAgentsFollow', [[0], { entity: 2, distance: NaN }], /^options\.distance/],
  ['getAgentsInRect', [{ minX: 0, minY: 0, maxX: 1 }], /^rect\.maxY/],
  ['getAgentsInRadius', [ORIGIN, NaN], /^radius/],
  ['getAgentsInScreenRect', [{ ...CAMERA, viewProjection: [1] }, ORIGIN, ORIGIN], /^camera\.viewProjection must be 16/],
  ['getAgentsInScreenRect', [CAMERA, ORIGIN], /^oppositeCorner/],
  ['getNearestAgents', [ORIGIN, 1.5], /^count/],
  ['getNearestEnemies', [[0]], /^range/],
  ['raycastAgents', [ORIGIN, ORIGIN, { team: 'red' }], /^options\.team/],
  ['on', ['agentArrived', () => {}], /event name must be one of agentsSpawned/],
  ['on', ['agentsStuck'], /^listener/],
  ['addWallTile', [0.5, 0], /^x must be a whole number/],
  ['addWallTile', [0, 25_001], /limit of ±1000000/],
  ['addWallTile', [8192, 9], /limit of 8192 × 8192/],
  ['removeWallTile', [0], /^y /],
  ['addObstacle', [{ x: 0, y: 0, radius: NaN }], /^shape\.radius/],
  ['addObstacle', [{ x: 0, y: 0, radius: 900_000 }], /8192/],
  ['addWallGrid', [{ cols: 2, rows: 2, blocked: Uint8Array.of(1) }], /^grid\.blocked/],
  ['addWallGrid', [{ cols: 1e5, rows: 1e5, blocked: Uint8Array.of(1) }], /8192/],
  ['isBlocked', [null], /^point/],
  ['isReachable', [ORIGIN, ORIGIN, { radius: NaN }], /^options\.radius/],
  ['setNavMesh', [{ positions: [0, 0, 0], indices: [0, 0, 1] }], /^navMesh\.indices\[2\]/],
  ['setNavMesh', [{ positions: [0, 0, NaN], indices: [] }], /^navMesh\.positions\[2\]/],
  ['addGround', [{}], /^source\.trace/],
  ['addGround', [{ trace: () => false }, 1], /^channel/],
];

describe('a bad argument', () => {
  it.each(CALLS)('to %s(%j) is named, and changes nothing', (method, args, message) => {
    const crowd = new CrowdActor();
    crowd.addWallTile(0, 9);
    crowd.spawnAgentGrid(ORIGIN, 2, 1, 40);
    crowd.setAgentsTarget([0, 1], { x: 100, y: 0 });
    run(crowd, 0.1);
    const events = record(crowd);
    const before = crowd.hash();
    expectRefusal(() => crowd[method](...args), message);
    expect([crowd.hash(), getAllEntities(crowd.world).length]).toEqual([before, 2]);
    settle(crowd, 3);
    expect(events.log.flatMap(([name, ids]) => ids.map(() => name))).toEqual([
      'agentsReachedGoal',
      'agentsReachedGoal',
    ]);
  });

  it.each([
    [{ upAxis: 'x' }, /upAxis/],
    [{ forwardAxis: 'z' }, /forwardAxis/],
    [{ unitScale: 0 }, /unitScale/],
    [{ seed: NaN }, /seed/],
    [{ world: {} }, /world must be a bitECS world/],
    [{ Position: { x: [] } }, /Position\.y/],
    [{ scale: 2 }, /key of options/],
  ])('in the creation options %j is named', (options: any, message) => {
    expectRefusal(() => new CrowdActor({}, options), message);
  });
});

describe('the limits', () => {
  it('scale with unitScale, and may be reached', () => {
    const crowd = new CrowdActor({}, { unitScale: 0.01 });
    expectRefusal(() => crowd.spawnAgent({ x: 10_001, y: 0 }), /limit of ±10000/);
    crowd.spawnAgents([10_000, -10_000, 0, 10_000, -10_000, 0]);
    crowd.addAgentsImpulse([0], { x: 50, y: -50 });
    run(crowd, 1);
    expect(Math.max(...crowd.getAgentPositions().map(Math.abs))).toBe(10_000);
  });

  it('refuse the walls of a navmesh that spans too many tiles, at the tick just once', () => {
    const crowd = new CrowdActor();
    crowd.setNavMesh({ positions: [0, 0, 0, 9e5, 0, 0, 0, 9e5, 0], indices: [0, 1, 2] });
    expectRefusal(() => crowd.simTick(0.01), /8192/);
    crowd.simTick(0.01);
    expectRefusal(() => crowd.generateWallTiles(), /8192/);
    expect([crowd.getStepCount(), crowd.getWallTiles().length]).toEqual([1, 0]);
  });

  it('leave memory to the agents and walls that exist, however far apart', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgents([-999_000, -999_000, 0, 999_000, 999_000, 0]);
    crowd.addWallTile(-4096, -4096);
    crowd.addWallTile(4095, 4095);
    crowd.setAgentTarget(0, { x: 999_000, y: 999_000 });
    crowd.setAgentTarget(1, { x: -999_000, y: -999_000 });
    run(crowd, 2);
    const { agentBytes, flowFieldBytes } = crowd.getStats();
    expect(agentBytes + flowFieldBytes).toBeLessThan(8 * 1024 * 1024);
    expect(crowd.getAgentPositions()[0]).toBeGreaterThan(-998_950);
  });
});

describe('the types', () => {
  it('keep ids from being passed as indices', () => {
    const file = fileURLToPath(new URL('./brands.ts', import.meta.url));
    const { ES2022 } = ts.ScriptTarget;
    const options = { strict: true, types: [], target: ES2022, moduleResolution: ts.ModuleResolutionKind.Bundler };
    const program = ts.createProgram([file], options);
    const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
    expect(
      problems.map(({ messageText, start }) => [start, ts.flattenDiagnosticMessageText(messageText, '\n')]),
    ).toEqual([]);
  });
});
