// What every system does before and after its own job.
import { writeHandling } from '../agents/profiles.js';
import { checkNumber } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { admitJoiners, publishAll } from '../components/membership.js';
import { publish, takeInWrites } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { flushWalls } from '../crowd/levelChanges.js';
import { applyConfigChanges, stateOf } from '../crowd/upkeep.js';
import { Param } from '../kernel/generated/layout.js';

/** Seconds. */
export const MAX_SUBSTEP = 1 / 30;
/** Seconds. A shorter step could move nobody by a quantum, and its inverse would overflow. */
const MIN_SUBSTEP = 1e-7;

/** Takes in all that the game may have done since the crowd last ran. */
export function catchUp(crowd: CrowdState): void {
  applyConfigChanges(crowd);
  admitJoiners(crowd);
  takeInWrites(crowd);
  publish(crowd);
}

/** Inside `crowdSystem` no game code runs between systems, so there is nothing to catch up with. */
export function enterSystem(crowd: Crowd): CrowdState {
  const state = stateOf(crowd);
  refuseInListener(state);
  if (!state.clock.isTicking) catchUp(state);
  return state;
}

export function leaveSystem(crowd: CrowdState): void {
  if (crowd.clock.isTicking) return publish(crowd);
  publishAll(crowd);
  crowd.events.throwFailure();
}

export function refuseInListener(crowd: CrowdState): void {
  if (crowd.events.isDelivering) throw new CrowdError('A listener cannot tick the crowd or run its systems');
}

/** Makes a system that runs once for each substep. A `dt` of 0 moves nobody. */
export function steppingSystem(job: (crowd: CrowdState, dt: number) => void): (crowd: Crowd, dt: number) => void {
  return (crowd, dt) => {
    checkNumber(dt, 'dt', 0, 1);
    const state = enterSystem(crowd);
    if (dt >= MIN_SUBSTEP) {
      flushWalls(state);
      setStepLength(state, dt);
      job(state, dt);
    }
    leaveSystem(state);
  };
}

function setStepLength(crowd: CrowdState, dt: number): void {
  const { kernel } = crowd;
  if (kernel.params[Param.dt] === Math.fround(dt)) return;
  kernel.params[Param.dt] = dt;
  writeHandling(crowd);
  kernel.isSorted = false;
}
