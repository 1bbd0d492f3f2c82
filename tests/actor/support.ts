import { expect } from 'vitest';
import { type CrowdActor, CrowdError, type CrowdEventName } from '../../src/index.js';

export const DT = 1 / 60;
export const ORIGIN = { x: 0, y: 0 };
export const EVENTS: CrowdEventName[] = [
  'agentsSpawned',
  'agentsRemoved',
  'agentsOrdersCanceled',
  'agentsGoalMoved',
  'agentsStuck',
  'agentsReachedGoal',
];

type Actor = CrowdActor<any>;

export const list = (values: ArrayLike<number>) => Array.from(values);
export const everyone = (crowd: Actor) => Array.from({ length: crowd.getAgentCount() }, (_, index) => index);

export function run(crowd: Actor, seconds: number, afterTick?: () => void) {
  for (let tick = 0; tick < Math.round(seconds / DT); tick++) {
    crowd.simTick(DT);
    afterTick?.();
  }
}

/** Ticks until everybody has settled, and returns the seconds that took. */
export function settle(crowd: Actor, limit = 30, afterTick?: () => void) {
  let ticks = 0;
  for (; crowd.getAgentSettled().includes(0); ticks++) {
    if (ticks * DT > limit) throw new Error(`Not settled within ${limit} s`);
    crowd.simTick(DT);
    afterTick?.();
  }
  return ticks * DT;
}

export function pointOf(xyz: ArrayLike<number>, entry = 0) {
  return { x: xyz[3 * entry], y: xyz[3 * entry + 1], z: xyz[3 * entry + 2] };
}

export const at = (crowd: Actor, index = 0) => pointOf(crowd.getAgentPositions([index]));
export const speedOf = (crowd: Actor, index = 0) => Math.hypot(...crowd.getAgentVelocities([index]));
export const distance = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);

/** Every event from now on, as its name and the ids in its batch. */
export function record(crowd: Actor) {
  const log: [CrowdEventName, number[]][] = [];
  for (const name of EVENTS) crowd.on(name, (indices) => log.push([name, list(crowd.getAgentsIds(indices))]));
  return { log, ids: (name: CrowdEventName) => log.flatMap(([other, ids]) => (other === name ? ids : [])) };
}

export function addWalls(crowd: Actor, minX: number, minY: number, maxX: number, maxY: number) {
  for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) crowd.addWallTile(x, y);
}

/** A closed ring of tiles. */
export function addRoom(crowd: Actor, minX: number, minY: number, maxX: number, maxY: number) {
  for (const y of [minY, maxY]) addWalls(crowd, minX, y, maxX, y);
  for (const x of [minX, maxX]) addWalls(crowd, x, minY, x, maxY);
}

export function expectRefusal(call: () => unknown, message: RegExp) {
  let thrown: unknown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(CrowdError);
  expect((thrown as Error).message).toMatch(message);
}

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-3) {
  expect(actual.length).toBe(expected.length);
  list(actual).forEach((value, k) => expect(Math.abs(value - expected[k]), `entry ${k}`).toBeLessThan(tolerance));
}
