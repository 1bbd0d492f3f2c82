import { DT, SPEED, TILE, seededRandom, tilesBetween, type Vector } from '../../scenes/index.js';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';
import { centreOfCell, readLevel, spawnAround, type Level } from '../levels.js';
import { milliseconds } from '../timing.js';

const AGENTS = 5000;
const ORDERS = 200;
const FRAMES = 360;
const SCATTERED = 2000;
/** Tiles along a side of the random level, and the share of them that are walls. */
const RANDOM_SIDE = 1024;
const RANDOM_WALLS = 0.3;
const QUESTIONS = 100;
/** Tiles from the goal to the walls that seal it in. */
const ROOM_REACH = 4;

export interface Phase {
  name: string;
  /** Milliseconds of each frame's calls and tick. */
  frames: number[];
  /** The same for the ticks alone. */
  ticks: number[];
  /** Seconds until the last agent had set off. */
  allUnderWay: number;
  /** The most that routes held, as a share of their budget. */
  memoryShare: number;
  routeWork: number;
}

function runPhase(crowd: CrowdActor, name: string, calls: (frame: number) => void): Phase {
  const phase: Phase = { name, frames: [], ticks: [], allUnderWay: Infinity, memoryShare: 0, routeWork: 0 };
  const workBefore = crowd.getStats().routeWork;
  const velocities = new Float32Array(3 * crowd.getAgentCount());
  const standing = new Set(Array.from({ length: crowd.getAgentCount() }, (_, agent) => agent));
  for (let frame = 0; frame < FRAMES; frame++) {
    const calling = milliseconds(() => calls(frame));
    phase.ticks.push(milliseconds(() => crowd.simTick(DT)));
    phase.frames.push(calling + phase.ticks[frame]);
    phase.memoryShare = Math.max(phase.memoryShare, crowd.getFlowFieldBytes() / crowd.config.maxFlowFieldBytes);
    crowd.getAgentVelocities(undefined, velocities);
    for (const agent of standing) {
      if (Math.hypot(velocities[3 * agent], velocities[3 * agent + 1]) > 0.1 * SPEED) standing.delete(agent);
    }
    if (standing.size === 0) phase.allUnderWay = Math.min(phase.allUnderWay, (frame + 1) * DT);
  }
  phase.routeWork = crowd.getStats().routeWork - workBefore;
  return phase;
}

function framesAlone(name: string, frames: number[]): Phase {
  return { name, frames, ticks: [], allUnderWay: 0, memoryShare: 0, routeWork: 0 };
}

function standASecond(crowd: CrowdActor): void {
  for (let tick = 0; tick < 60; tick++) crowd.simTick(DT);
}

/** A crowd that has stood at the start of the level's longest scenario. */
function gather(level: Level, config: Partial<CrowdConfig>, sealed = false): [CrowdActor, number[]] {
  const crowd = new CrowdActor(config);
  const { start, goal } = level.longest;
  crowd.addWallGrid(level.grid, { border: true });
  for (const { x, y } of sealed ? tilesBetween(-ROOM_REACH, -ROOM_REACH, ROOM_REACH, ROOM_REACH) : []) {
    if (Math.max(Math.abs(x), Math.abs(y)) === ROOM_REACH) crowd.addWallTile(goal.x + x, goal.y + y);
  }
  const everybody = spawnAround(crowd, level, start, AGENTS);
  standASecond(crowd);
  return [crowd, everybody];
}

function orderOnce(crowd: CrowdActor, name: string, members: number[], cell: Vector): Phase {
  return runPhase(crowd, name, (frame) => {
    if (frame === 0) crowd.setAgentsTarget(members, centreOfCell(cell));
  });
}

function orders(name: string, config: Partial<CrowdConfig>): Phase[] {
  const random = seededRandom(1);
  const level = readLevel(name);
  const [crowd, everybody] = gather(level, config);
  const across = orderOnce(crowd, 'one order across', everybody, level.longest.goal);

  // From a standstill, so that whoever moves is following the new order.
  crowd.stopAgents(everybody);
  standASecond(crowd);
  const size = AGENTS / ORDERS;
  const positions = crowd.getAgentPositions();
  everybody.sort((a, b) => positions[3 * a] - positions[3 * b]);
  const squads = Array.from({ length: ORDERS }, (_, squad) => everybody.slice(squad * size, (squad + 1) * size));
  const scattered = runPhase(crowd, `${ORDERS} orders in one frame`, (frame) => {
    if (frame > 0) return;
    for (const squad of squads) crowd.setAgentsTarget(squad, centreOfCell(random.pick(level.rows).goal));
  });

  const built: { x: number; y: number }[] = [];
  const edited = runPhase(crowd, 'a wall edit every tick', (frame) => {
    const tile = frame % 3 === 2 ? built.shift()! : random.pick(level.rows).start;
    if (frame % 3 === 2) return crowd.removeWallTile(tile.x, tile.y);
    built.push(tile);
    crowd.addWallTile(tile.x, tile.y);
  });
  return [across, scattered, edited];
}

/** The first order, after the loading screen that docs/routing.md describes. */
function rehearsed(name: string, config: Partial<CrowdConfig>): Phase[] {
  const random = seededRandom(4);
  const level = readLevel(name);
  const [crowd, everybody] = gather(level, config);
  const start = crowd.snapshot();
  const rehearsal = milliseconds(() => {
    for (let round = 0; round < 3; round++) {
      crowd.setAgentsTarget(everybody, centreOfCell(random.pick(level.rows).goal));
      for (let tick = 0; tick < 10; tick++) crowd.simTick(DT);
      crowd.rewind(start);
    }
  });
  standASecond(crowd);
  return [
    framesAlone('the rehearsal', [rehearsal]),
    orderOnce(crowd, 'the order after it', everybody, level.longest.goal),
  ];
}

function sealed(name: string, config: Partial<CrowdConfig>): Phase[] {
  const level = readLevel(name);
  const [crowd, everybody] = gather(level, config, true);
  return [orderOnce(crowd, 'one order to a sealed room', everybody, level.longest.goal)];
}

/** A cursor that carries a building of 3 × 3 tiles over the level, and asks in each frame whether it would bar the way. */
function cursor(name: string, config: Partial<CrowdConfig>): Phase[] {
  const random = seededRandom(2);
  const level = readLevel(name);
  const [crowd] = gather(level, config);
  const [from, to] = [level.longest.start, level.longest.goal].map(centreOfCell);
  const frames = Array.from({ length: QUESTIONS }, () => {
    const { x, y } = random.pick(level.rows).start;
    const withObstacle = { minX: x * TILE, minY: y * TILE, maxX: (x + 3) * TILE, maxY: (y + 3) * TILE };
    return milliseconds(() => crowd.isReachable(from, to, { withObstacle }));
  });
  return [framesAlone('isReachable withObstacle', frames)];
}

/** Agents all over a level of random walls, some of them walled in, get one order to its middle. */
function scattered(_: string, config: Partial<CrowdConfig>): Phase[] {
  const random = seededRandom(3);
  const blocked = new Uint8Array(RANDOM_SIDE * RANDOM_SIDE).map(() => Number(random.next() < RANDOM_WALLS));
  const crowd = new CrowdActor(config);
  crowd.addWallGrid({ cols: RANDOM_SIDE, rows: RANDOM_SIDE, blocked }, { border: true });
  while (crowd.getAgentCount() < SCATTERED) {
    const cell = Math.floor(random.next() * blocked.length);
    const { x, y } = centreOfCell({ x: cell % RANDOM_SIDE, y: Math.floor(cell / RANDOM_SIDE) });
    if (!blocked[cell]) crowd.spawnAgents([x, y, 0]);
  }
  standASecond(crowd);
  const everybody = Array.from({ length: SCATTERED }, (_, agent) => agent);
  return [orderOnce(crowd, `${SCATTERED} scattered`, everybody, { x: RANDOM_SIDE / 2, y: RANDOM_SIDE / 2 })];
}

/** Each takes a level's name, and is played once in a process. */
export const STALL_SCENES = { orders, rehearsed, sealed, cursor, scattered };
