import type { Clock, Substeps } from '../agents/clock.js';
import { forgetPlaces, rememberPlaces } from '../agents/interpolation.js';
import { checkNumber } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { clamp } from '../base/scalars.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { shareEdits } from '../crowd/levelChanges.js';
import { applyConfigChanges, stateOf } from '../crowd/upkeep.js';
import { generateWalls } from '../level/editing.js';
import { avoidanceSystem } from './avoidanceSystem.js';
import { eventSystem } from './eventSystem.js';
import { flowFieldSystem } from './flowFieldSystem.js';
import { catchUp, leaveSystem, MAX_SUBSTEP, refuseInListener } from './frame.js';
import { groundSystem } from './groundSystem.js';
import { massSystem } from './massSystem.js';
import { movementSystem } from './movementSystem.js';
import { removalSystem } from './removalSystem.js';
import { settleSystem } from './settleSystem.js';
import { steeringSystem } from './steeringSystem.js';

/** The systems in the order they run, as `getStats` names them. `components` is the taking in of the game's writes. */
export const SYSTEM_NAMES = [
  'components',
  'removal',
  'mass',
  'flowField',
  'steering',
  'avoidance',
  'movement',
  'settle',
  'ground',
  'events',
] as const;

/** Seconds. Frame times that add up to a step but for rounding count as one. */
const ROUNDING = 1e-9;

/** Advances the crowd by a frame of `dt` seconds: one tick, or under `fixedStep` as many whole steps as fit. */
export function crowdSystem(crowd: Crowd, dt: number): void {
  const state = prepare(crowd, dt);
  const { clock, events } = state;
  const { maxDeltaSeconds, fixedStep } = state.simConfig;
  const seconds = Math.min(dt, Math.max(maxDeltaSeconds, fixedStep));
  if (fixedStep === 0) tick(state, seconds);
  else {
    clock.carry += seconds;
    while (clock.carry >= fixedStep - ROUNDING && !state.isDisposed && events.failures.length === 0) {
      clock.carry -= fixedStep;
      tick(state, fixedStep);
    }
    clock.blend = clamp(clock.carry / fixedStep, 0, 1);
  }
  leaveSystem(state);
}

/** Runs exactly one `fixedStep`, for lockstep and replays. */
export function step(crowd: Crowd): void {
  const state = prepare(crowd, 0);
  if (state.simConfig.fixedStep === 0) throw new CrowdError('step() needs config.fixedStep above 0, but it is 0');
  tick(state, state.simConfig.fixedStep);
  state.clock.blend = 1;
  leaveSystem(state);
}

/**
 * Starts a tick whose systems the game runs itself. Under `fixedStep` it gives the substeps of as many whole steps as
 * fit, which may be none. The result is reused by the next call.
 */
export function beginTick(crowd: Crowd, dt: number): Readonly<Substeps> {
  const state = prepare(crowd, dt);
  const { clock } = state;
  const { maxDeltaSeconds, fixedStep } = state.simConfig;
  const seconds = Math.min(dt, Math.max(maxDeltaSeconds, fixedStep));
  let steps = 1;
  if (fixedStep > 0) {
    for (steps = 0, clock.carry += seconds; clock.carry >= fixedStep - ROUNDING; steps++) clock.carry -= fixedStep;
    clock.blend = Math.max(clock.carry / fixedStep, 0);
  }
  const substeps = startTick(state, fixedStep || seconds, steps);
  leaveSystem(state);
  return substeps;
}

function tick(crowd: CrowdState, seconds: number): void {
  const { clock } = crowd;
  clock.systemMs.fill(0);
  const start = (clock.lapStart = performance.now());
  clock.isTicking = true;
  try {
    const { count, length } = startTick(crowd, seconds);
    lap(clock, 0);
    removalSystem(crowd);
    lap(clock, 1);
    if (crowd.isDisposed) return;
    for (let substep = 0; substep < count; substep++) {
      massSystem(crowd, length);
      lap(clock, 2);
      flowFieldSystem(crowd, length);
      lap(clock, 3);
      steeringSystem(crowd, length);
      lap(clock, 4);
      avoidanceSystem(crowd, length);
      lap(clock, 5);
      movementSystem(crowd, length);
      lap(clock, 6);
      settleSystem(crowd, length);
      lap(clock, 7);
    }
    groundSystem(crowd);
    lap(clock, 8);
    eventSystem(crowd);
    lap(clock, 9);
  } finally {
    clock.isTicking = false;
    clock.tickMs = clock.lapStart - start;
  }
}

function prepare(crowd: Crowd, dt: number): CrowdState {
  const state = stateOf(crowd);
  checkNumber(dt, 'dt', 0);
  refuseInListener(state);
  if (state.clock.isTicking) throw new CrowdError('The crowd cannot be ticked from inside its own tick');
  applyConfigChanges(state);
  return state;
}

/** Starts `steps` steps of `seconds` each, as one tick. */
function startTick(crowd: CrowdState, seconds: number, steps = 1): Substeps {
  const { clock } = crowd;
  catchUp(crowd);
  if (crowd.walls.isNavMeshPending) {
    generateWalls(crowd);
    shareEdits(crowd);
  }
  if (crowd.simConfig.fixedStep === 0) forgetPlaces(crowd);
  else if (steps > 0) rememberPlaces(crowd);
  const perStep = Math.max(Math.ceil(seconds / MAX_SUBSTEP - ROUNDING), 0);
  clock.steps += steps;
  clock.tickSeconds = seconds * steps;
  clock.substeps.count = perStep * steps;
  clock.substeps.length = seconds / (perStep || 1);
  return clock.substeps;
}

/** Books the clock time since the last lap to a system, by its place in `SYSTEM_NAMES`. */
function lap(clock: Clock, system: number): void {
  const now = performance.now();
  clock.systemMs[system] += now - clock.lapStart;
  clock.lapStart = now;
}
