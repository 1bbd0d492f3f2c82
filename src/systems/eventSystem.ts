import { EVENTS_AFTER_TICK } from '../agents/events.js';
import { publishAll } from '../components/membership.js';
import type { Crowd } from '../crowd/crowd.js';
import { enterSystem, leaveSystem } from './frame.js';

/** Tells the listeners of proxies, cancelled orders, moved goals, stuck agents, links and arrivals, in that order. */
export function eventSystem(crowd: Crowd): void {
  const state = enterSystem(crowd);
  publishAll(state);
  state.events.deliver(EVENTS_AFTER_TICK);
  leaveSystem(state);
}
