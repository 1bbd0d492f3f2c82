import { DT, SPEED, seededRandom, tilesBetween } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { centreOfCell, readLevel, spawnAround, type Level } from '../levels.js';
import type { Bench, Section } from '../section.js';
import { milliseconds } from '../timing.js';

const AGENTS = 5000;
const ORDERS = 200;
const FRAMES = 120;
/** Every run does the same work, so a frame's least time over the runs leaves out the machine's own hiccups. */
const RUNS = 3;
/** Tiles from the goal to the walls that seal it in. */
const ROOM_REACH = 4;

interface Phase {
  name: string;
  /** Milliseconds of each frame's calls and tick. */
  frames: number[];
  /** Seconds until the last agent had set off. */
  allUnderWay: number;
  /** The most that routes held, as a share of their budget. */
  memoryShare: number;
  routeWork: number;
}

function runPhase(crowd: CrowdActor, name: string, calls: (frame: number) => void): Phase {
  const phase: Phase = { name, frames: [], allUnderWay: Infinity, memoryShare: 0, routeWork: 0 };
  const workBefore = crowd.getStats().routeWork;
  const velocities = new Float32Array(3 * AGENTS);
  const standing = new Set(Array.from({ length: AGENTS }, (_, agent) => agent));
  for (let frame = 0; frame < FRAMES; frame++) {
    const time = milliseconds(() => {
      calls(frame);
      crowd.simTick(DT);
    });
    phase.frames.push(time);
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

/** A crowd at the start of the level's longest scenario, and its order to the goal. */
function orderAcross(level: Level, sealed: boolean): { crowd: CrowdActor; everybody: number[]; phase: Phase } {
  const crowd = new CrowdActor();
  const { start, goal } = level.longest;
  crowd.addWallGrid(level.grid, { border: true });
  for (const { x, y } of sealed ? tilesBetween(-ROOM_REACH, -ROOM_REACH, ROOM_REACH, ROOM_REACH) : []) {
    if (Math.max(Math.abs(x), Math.abs(y)) === ROOM_REACH) crowd.addWallTile(goal.x + x, goal.y + y);
  }
  const everybody = spawnAround(crowd, level, start, AGENTS);
  crowd.simTick(DT);
  const phase = runPhase(crowd, sealed ? 'one order to a sealed room' : 'one order across', (frame) => {
    if (frame === 0) crowd.setAgentsTarget(everybody, centreOfCell(goal));
  });
  return { crowd, everybody, phase };
}

function runPhases(level: Level): Phase[] {
  const random = seededRandom(1);
  const { crowd, everybody, phase: across } = orderAcross(level, false);

  // From a standstill, so that whoever moves is following the new order.
  crowd.stopAgents(everybody);
  for (let tick = 0; tick < 60; tick++) crowd.simTick(DT);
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
  crowd.dispose();

  const sealed = orderAcross(level, true);
  sealed.crowd.dispose();
  return [across, scattered, edited, sealed.phase];
}

function reportLevel(bench: Bench, level: Level): void {
  const { report } = bench;
  const runs = Array.from({ length: RUNS }, () => runPhases(level));
  runs[0].forEach(({ name, frames, allUnderWay, memoryShare, routeWork }, phase) => {
    const label = `${level.name}, ${name}`;
    const least = frames.map((_, frame) => Math.min(...runs.map((run) => run[phase].frames[frame])));
    report.atMost(`${label}: worst frame (D(4000))`, Math.max(...least), bench.detourTick(4000), 'ms');
    report.figure(`${label}: in the first run alone`, Math.max(...frames), 'ms');
    if (name.includes('order')) report.atMost(`${label}: all under way`, allUnderWay, 0.5, 's');
    report.atMost(`${label}: route memory ÷ budget`, memoryShare, 1, '×');
    report.figure(`${label}: route work`, routeWork);
  });
}

export const stalls: Section = {
  name: 'stalls',
  title: 'the worst frame of 5,000 agents on 512 × 512 maps',
  needsLevels: true,
  run(bench) {
    for (const name of ['Predators', '32room_004']) reportLevel(bench, readLevel(name));
  },
};
