import { displace, wake } from '../../agents/agentState.js';
import { AIRBORNE, KEPT_PROXY, PROXY, ROAMING } from '../../kernel/generated/layout.js';
import type { MassScope } from '../state.js';
import type { Mover } from './mover.js';
import { stopRoaming } from './roaming.js';

/** A proxy goes back this many times further out than it was made, so that it does not flicker on the line. */
const RELEASE_FACTOR = 1.2;

function makeProxy(crowd: MassScope, index: number): void {
  const { agents } = crowd;
  if (agents.status[index] & PROXY) return;
  agents.status[index] |= PROXY;
  const returned = crowd.events.pending.agentsUnproxied;
  // A swap back that the game has not heard of yet is simply called off.
  if (returned.includes(agents.id[index])) returned.splice(returned.indexOf(agents.id[index]), 1);
  else crowd.events.pending.agentsProxied.push(agents.id[index]);
}

export function keepAsProxy(crowd: MassScope, index: number, keep: boolean): void {
  const { status } = crowd.agents;
  status[index] = keep ? status[index] | KEPT_PROXY : status[index] & ~KEPT_PROXY;
  if (keep) makeProxy(crowd, index);
  wake(crowd, index);
}

export function makeProxyUntil(crowd: MassScope, index: number, time: number): void {
  const { data } = crowd.roster.extra('proxyUntil');
  data[index] = Math.max(data[index], time);
  makeProxy(crowd, index);
  wake(crowd, index);
}

/** Makes the context's agent a proxy, or ends that. Returns whether the game has it in this step. */
export function reviewProxy(engine: Mover, index: number): boolean {
  const { crowd, context } = engine;
  const { agents } = crowd;
  const { proxyDistance, flies } = context.runner;
  if (context.playerDistance < proxyDistance) makeProxy(crowd, index);
  const status = agents.status[index];
  if (!(status & PROXY)) return false;
  const until = crowd.roster.valuesOf('proxyUntil')?.[index] ?? 0;
  if (status & KEPT_PROXY || context.playerDistance < proxyDistance * RELEASE_FACTOR || context.time < until) {
    if (agents.flags[index] & ROAMING) agents.status[index] |= AIRBORNE;
    return true;
  }
  agents.status[index] &= ~(PROXY | (flies ? 0 : AIRBORNE));
  crowd.events.pending.agentsUnproxied.push(agents.id[index]);
  if (agents.flags[index] & ROAMING) stopRoaming(engine, index);
  displace(crowd, index);
  return true;
}
