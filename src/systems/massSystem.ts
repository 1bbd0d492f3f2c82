import { publish, takeInWrites } from '../components/sync.js';
import type { Crowd } from '../crowd/crowd.js';
import { flushWalls } from '../crowd/levelChanges.js';
import { PLACE_FIELD } from '../kernel/generated/layout.js';
import { moveAgents, takeTurns } from '../mass/engine/step.js';
import { expireAgents } from '../mass/kinds.js';
import { steppingSystem } from './frame.js';

/** Ends lifetimes, calls `move` for the agents whose turn it is, hands the near ones to steering and carries the rest. */
export const massSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { mass, engine } = crowd;
  if (mass) expireAgents(crowd, mass, dt);
  if (!engine || !takeTurns(engine, dt)) return;
  // A class may have written a Position, which the carry would overwrite.
  takeInWrites(crowd, 0, crowd.roster.count, PLACE_FIELD);
  flushWalls(crowd);
  moveAgents(engine);
  publish(crowd, true);
});
