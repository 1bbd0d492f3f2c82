import { publishRange, takeInWrites } from '../components/sync.js';
import type { Crowd } from '../crowd/crowd.js';
import { flushWalls } from '../crowd/levelChanges.js';
import { BLOCK, PLACE_FIELD } from '../kernel/generated/layout.js';
import { expireAgents } from '../mass/kinds.js';
import { steppingSystem } from './frame.js';

/** Ends lifetimes, calls `move` for the agents whose turn it is, hands the near ones to steering and carries the rest. */
export const massSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { mass, engine } = crowd;
  if (mass) expireAgents(crowd, mass, dt);
  if (!engine?.takeTurns(dt)) return;
  flushWalls(crowd);
  engine.assignDetail();
  const isInStores = !(crowd.stores.apartFields & PLACE_FIELD);
  // A block at a time, so that its part of Position stays in the cache.
  for (let from = 0; from < crowd.roster.count; from += BLOCK) {
    const to = Math.min(from + BLOCK, crowd.roster.count);
    const rest = isInStores ? engine.carry(from, to, true) : from;
    if (rest < to) {
      // A class may have written a Position, which the carry would overwrite.
      takeInWrites(crowd, rest, to, PLACE_FIELD);
      engine.carry(rest, to, false);
    }
    publishRange(crowd, from, to);
  }
  crowd.roster.unpublishedTo = 0;
  engine.endTurns();
});
