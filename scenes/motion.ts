import { GaitMeter } from './gait.js';
import { OverlapMeter } from './overlap.js';
import { DT, SPEED, wallTest, type Scene } from './scene.js';
import type { Simulator } from './simulator.js';

/** Times are simulated seconds, and `Infinity` for what never happened. */
export interface Motion {
  /** The share that ended within one diameter of its own slot. */
  arrived: number;
  /** When 95% had arrived. */
  t95: number;
  /** Each agent's deepest overlap, as a share of the pair's summed radii, sampled until 99% have arrived. */
  overlapP99: number;
  overlapMax: number;
  /** Agents whose centre was ever inside a wall. */
  inWalls: number;
  /** Agents whose position was ever not a finite number. */
  notFinite: number;
  /** The fastest that anybody moved in one tick, as a share of the allowed speed. */
  topSpeed: number;
  /** When all were settled. */
  settledAt: number;
  /** The farthest that anybody walked in the 5 s after that: 0 is perfectly still. */
  drift: number;
  /** When anybody last moved. */
  lastMovedAt: number;
  /** Sideways reversals for each second that an agent spends moving. */
  reversalRate: number;
  meanWalked: number;
}

export interface MotionOptions {
  dt?: number;
  /** Gives up after this long. */
  maxSeconds?: number;
  /** Gets x, y per agent at the start and at every sample, as `Trails.record` does. */
  onSample?: (positions: Float64Array) => void;
}

const TICKS_PER_SAMPLE = 10;
const STILL_SECONDS = 5;

/** The share of agents within one diameter of their targets. */
export function arrivedShare(scene: Scene, positions: Float64Array, targets: Float64Array): number {
  let arrived = 0;
  for (let agent = 0; agent < scene.agents.length; agent++) {
    const dx = positions[2 * agent] - targets[2 * agent];
    const dy = positions[2 * agent + 1] - targets[2 * agent + 1];
    const diameter = 2 * scene.agents[agent].radius;
    if (dx * dx + dy * dy <= diameter * diameter) arrived++;
  }
  return arrived / scene.agents.length;
}

/** Runs a freshly loaded scene until 5 s after all have settled or, without a notion of settling, all have arrived. */
export function measureMotion(simulator: Simulator, scene: Scene, options: MotionOptions = {}): Motion {
  const { dt = DT, maxSeconds = 120, onSample } = options;
  const positions = new Float64Array(2 * scene.agents.length);
  const targets = new Float64Array(positions.length);
  simulator.readPositions(positions);
  onSample?.(positions);

  const gait = new GaitMeter(positions);
  const overlap = new OverlapMeter(scene.agents.map(({ radius }) => radius));
  const isWall = wallTest(scene);
  const [inWalls, notFinite] = [new Set<number>(), new Set<number>()];
  let [arrived, lastMovedAt] = [0, 0];
  let [t95, t99, settledAt] = [Infinity, Infinity, Infinity];
  let walkedWhenSettled: Float64Array | undefined;

  for (let tick = 1, end = maxSeconds; tick * dt <= end; tick++) {
    const time = tick * dt;
    simulator.tick(dt);
    simulator.readPositions(positions);
    simulator.readTargets(targets);
    gait.sample(positions, dt);
    if (gait.longestStep > 0) lastMovedAt = time;
    for (let agent = 0; agent < scene.agents.length; agent++) {
      if (!Number.isFinite(positions[2 * agent] + positions[2 * agent + 1])) notFinite.add(agent);
      else if (isWall(positions[2 * agent], positions[2 * agent + 1])) inWalls.add(agent);
    }
    if (tick % TICKS_PER_SAMPLE === 0) {
      if (time < t99) overlap.sample(positions);
      onSample?.(positions);
    }

    arrived = arrivedShare(scene, positions, targets);
    if (arrived >= 0.95) t95 = Math.min(t95, time);
    if (arrived >= 0.99) t99 = Math.min(t99, time);
    if (!simulator.allSettled && arrived === 1) break;
    if (!walkedWhenSettled && simulator.allSettled?.()) {
      settledAt = time;
      end = time + STILL_SECONDS;
      walkedWhenSettled = gait.walked.slice();
    }
  }

  return {
    arrived,
    t95,
    overlapP99: overlap.percentile(0.99),
    overlapMax: overlap.max,
    inWalls: inWalls.size,
    notFinite: notFinite.size,
    topSpeed: gait.topSpeed / SPEED,
    settledAt,
    drift: walkedWhenSettled?.reduce((most, before, i) => Math.max(most, gait.walked[i] - before), 0) ?? Infinity,
    lastMovedAt,
    reversalRate: gait.reversalRate,
    meanWalked: gait.walked.reduce((total, length) => total + length, 0) / scene.agents.length,
  };
}

/** One line, for a log or a failed assertion. */
export function describeMotion(motion: Motion): string {
  const seconds = (time: number): string => (time === Infinity ? 'never' : `${time.toFixed(1)} s`);
  const parts = [
    `arrived ${(100 * motion.arrived).toFixed(1)}%`,
    `t95 ${seconds(motion.t95)}`,
    `overlap ${motion.overlapP99.toFixed(3)} / ${motion.overlapMax.toFixed(3)}`,
    `in walls ${motion.inWalls}`,
    `top speed ${motion.topSpeed.toFixed(2)}×`,
    `reversals ${motion.reversalRate.toFixed(3)}/s`,
  ];
  if (motion.settledAt < Infinity) {
    parts.push(`settled ${seconds(motion.settledAt)}`);
    parts.push(motion.drift > 0 ? `drift ${motion.drift.toFixed(2)} until ${seconds(motion.lastMovedAt)}` : 'still');
  }
  return parts.join(', ');
}
