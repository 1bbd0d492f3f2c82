import type { Crowd } from '../crowd/crowd.js';
import { expireAgents } from '../mass/kinds.js';
import { steppingSystem } from './frame.js';

/** Ends lifetimes, calls `move` for the agents whose turn it is, hands the near ones to steering and carries the rest. */
export const massSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { mass } = crowd;
  if (!mass) return;
  expireAgents(crowd, mass, dt);
  mass.engine?.step(dt);
});
