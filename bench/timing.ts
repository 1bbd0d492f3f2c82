import { DT, type Simulator } from '../scenes/index.js';

export type Ticking = Pick<Simulator, 'tick' | 'dispose'>;

/** A span of ticks, counted from 1, both ends included. */
export type Window = readonly [first: number, last: number];

/** When the blocks of `cross` have just met. */
export const TICK: Window = [181, 220];
/** When they are deep in each other. */
export const PACKED_TICK: Window = [1201, 1240];

export function percentile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export function milliseconds(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Plays 600 frames, and gives the milliseconds of frames 121 to 600. */
export function laterFrames(frame: () => void): number[] {
  return Array.from({ length: 600 }, () => milliseconds(frame)).slice(120);
}

/** The median milliseconds of several runs. */
export function medianOf(runs: number, work: () => void): number {
  return median(Array.from({ length: runs }, () => milliseconds(work)));
}

/**
 * The median tick of each freshly loaded simulator over the window, after which they are disposed of.
 * They take turns, so that a noisy moment slows all alike.
 */
export function medianTicks(simulators: Ticking[], [first, last] = TICK): number[] {
  const times = simulators.map((): number[] => []);
  for (let tick = 1; tick <= last; tick++) {
    simulators.forEach((simulator, index) => times[index].push(milliseconds(() => simulator.tick(DT))));
  }
  for (const simulator of simulators) simulator.dispose();
  return times.map((ticks) => median(ticks.slice(first - 1)));
}

export function medianTick(simulator: Ticking, window = TICK): number {
  return medianTicks([simulator], window)[0];
}
