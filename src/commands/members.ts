import type { CrowdState } from '../crowd/crowd.js';
import { publishTags } from '../components/membership.js';
import { LISTED } from '../agents/roster.js';
import { readAgent } from '../components/sync.js';

/**
 * The agents that a command applies to: each valid index once, in the order given, with the game's latest writes to
 * their components taken in. Call it once the other arguments are checked.
 */
export function membersOf(crowd: CrowdState, indices: ArrayLike<number>): number[] {
  const { agents, roster } = crowd;

  const members: number[] = [];
  for (let k = 0; k < indices.length; k++) {
    const index = indices[k];
    if (!roster.has(index) || agents.status[index] & LISTED) continue;
    agents.status[index] |= LISTED;
    members.push(index);
  }
  for (const index of members) {
    agents.status[index] &= ~LISTED;
    readAgent(crowd, index);
  }
  crowd.events.throwFailure();
  return members;
}

/** Ends a command that has begun or ended orders. */
export function finishCommand(crowd: CrowdState): void {
  publishTags(crowd);
  crowd.events.throwFailure();
}
