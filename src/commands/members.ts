import { publishAll } from '../components/membership.js';
import { publish, takeInWrites } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { LISTED } from '../kernel/generated/layout.js';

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
  for (let k = 0, first = 0; k < members.length; k++) {
    agents.status[members[k]] &= ~LISTED;
    if (k + 1 < members.length && members[k + 1] === members[k] + 1) continue;
    takeInWrites(crowd, members[first], members[k] + 1);
    first = k + 1;
  }
  publish(crowd);
  crowd.events.throwFailure();
  return members;
}

/** Ends a command that may have changed what the components show. */
export function finishCommand(crowd: CrowdState): void {
  publishAll(crowd);
  crowd.events.throwFailure();
}
