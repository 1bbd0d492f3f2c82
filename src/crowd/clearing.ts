import { hasLostWorld, releaseAgents, turnAway } from '../components/membership.js';
import { retireComponents } from '../components/registry.js';
import { Word } from '../kernel/generated/layout.js';
import { resetMass } from '../mass/state.js';
import type { Crowd, CrowdState } from './crowd.js';
import { stateOf } from './upkeep.js';

/** `refill` runs on the empty crowd before the game's observers do. The entities that it takes on again are spared. */
export function clearSimulation(crowd: CrowdState, keepsLevel = false, refill?: () => void): void {
  const joiners = hasLostWorld(crowd) ? [] : [...crowd.joining];
  crowd.joining.clear();
  releaseAgents(crowd, crowd.agents.id.subarray(0, crowd.roster.count).keys(), () => {
    clearState(crowd, keepsLevel);
    refill?.();
  });
  turnAway(crowd, joiners);
}

function clearState(crowd: CrowdState, keepsLevel: boolean): void {
  crowd.roster.clear();
  if (crowd.mass) resetMass(crowd.mass);
  crowd.engine?.forget();
  crowd.orders.clear();
  crowd.stale.goals = crowd.stale.slots = false;
  crowd.blockerSets.clear();
  crowd.navigation.clear(keepsLevel);
  if (!keepsLevel) crowd.level.clear();
  Object.assign(crowd.traffic, { crossings: [], waits: [], lastWays: [] });
  crowd.events.clearPending();
  crowd.clock.reset();
  crowd.ground.cursor = crowd.ground.traces = crowd.kernel.words[Word.sortedCount] = 0;
}

/** Removes the crowd's own entities, observers and queries, stops its timers and threads, and frees its memory. Safe to repeat. */
export function dispose(crowd: Crowd): void {
  if ((crowd as CrowdState | undefined)?.isDisposed) return;
  const state = stateOf(crowd, true);
  clearSimulation(state);
  state.isDisposed = true;
  state.events.clearListeners();
  for (const cleanUp of state.cleanUps.splice(0)) cleanUp();
  if (!hasLostWorld(state)) retireComponents(state);
  freeMemory(state);
  state.events.throwFailure();
}

/** The game may keep the crowd and its components, so nothing in them may still lead to a WebAssembly memory. */
function freeMemory({ stores, kernel }: CrowdState): void {
  stores.release();
  kernel.teamRules = new Uint8Array(0);
  kernel.level.release();
  kernel.release();
}
