import { displace } from '../../agents/agentState.js';
import type { CrowdState } from '../../crowd/crowd.js';
import { AIRBORNE, KEPT_PROXY, PROXY, ROAMING } from '../state.js';
import type { MassEngine } from './engine.js';
import { stopRoaming } from './roaming.js';

/** The name of the roster's extra column of the times until which an impact keeps agents proxies. */
export const PROXY_UNTIL = 'mass proxyUntil';
/** A proxy goes back this many times further out than it was made, so that it does not flicker on the line. */
const RELEASE_FACTOR = 1.2;

export function makeProxy(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  if (agents.status[index] & PROXY) return;
  agents.status[index] |= PROXY;
  const returned = crowd.events.pending.agentsUnproxied;
  // A swap back that the game has not heard of yet is simply called off.
  if (returned.includes(agents.id[index])) returned.splice(returned.indexOf(agents.id[index]), 1);
  else crowd.events.pending.agentsProxied.push(agents.id[index]);
}

/** Makes the context's agent a proxy, or ends that. Returns whether the game has it in this step. */
export function reviewProxy(engine: MassEngine, index: number): boolean {
  const { crowd, context } = engine;
  const { agents } = crowd;
  const { proxyDistance, flies } = context.runner;
  if (context.playerDistance < proxyDistance) makeProxy(crowd, index);
  const status = agents.status[index];
  if (!(status & PROXY)) return false;
  const until = crowd.roster.extras.get(PROXY_UNTIL)?.data[index] ?? 0;
  if (status & KEPT_PROXY || context.playerDistance < proxyDistance * RELEASE_FACTOR || context.time < until) {
    if (status & ROAMING) agents.status[index] |= AIRBORNE;
    return true;
  }
  agents.status[index] &= ~(PROXY | (flies ? 0 : AIRBORNE));
  crowd.events.pending.agentsUnproxied.push(agents.id[index]);
  if (status & ROAMING) stopRoaming(crowd, index);
  displace(crowd, index);
  return true;
}
