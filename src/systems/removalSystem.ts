import { EVENTS_BEFORE_TICK } from '../agents/events.js';
import { releaseAgents } from '../components/membership.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { FIXED, REMOVING } from '../kernel/generated/layout.js';
import { forgetOrders } from '../orders/lifecycle.js';
import { catchUp, enterSystem, leaveSystem } from './frame.js';

/** Reports who was spawned and who is about to go, then removes those, highest index first, by swap-and-pop. */
export function removalSystem(crowd: Crowd): void {
  const state = enterSystem(crowd);
  const queued = state.events.pending.agentsRemoved;
  const leaving = queued.length > 0 ? Int32Array.from(queued) : undefined;
  const hasRunGameCode = state.events.deliver(EVENTS_BEFORE_TICK);
  if (leaving && !state.isDisposed) removeAgents(state, leaving);
  // Listeners, and observers of the entities that went, may have written to components.
  if ((hasRunGameCode || leaving) && !state.isDisposed) {
    try {
      catchUp(state);
    } catch (error) {
      state.events.failures.push(error);
    }
  }
  leaveSystem(state);
}

function removeAgents(crowd: CrowdState, ids: Int32Array): void {
  const { roster, agents, stale } = crowd;
  // A listener may have loaded a save in which they stay.
  const indices = ids
    .map((id) => roster.byId.get(id))
    .filter((index) => index >= 0 && agents.status[index] & REMOVING)
    .sort()
    .reverse();
  releaseAgents(crowd, indices, () => {
    for (const index of indices) {
      if (agents.flags[index] & FIXED) stale.blockers = true;
      forgetOrders(crowd, index);
      crowd.engine?.swapAndPop(index);
      roster.swapAndPop(index);
    }
    stale.radii = true;
    crowd.blockerSets.clear();
  });
}
