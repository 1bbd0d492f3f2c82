import { publishAll } from '../components/membership.js';
import { publish, takeInWrites } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { LISTED } from '../kernel/generated/layout.js';

function listOnce({ agents, roster }: CrowdState, indices: ArrayLike<number>): number[] {
  const members: number[] = [];
  for (let k = 0; k < indices.length; k++) {
    const index = indices[k];
    if (!roster.has(index) || agents.status[index] & LISTED) continue;
    agents.status[index] |= LISTED;
    members.push(index);
  }
  return members;
}

/**
 * The agents that a command applies to: each valid index once, in the order given, with the game's latest writes to
 * their components taken in. Call it once the other arguments are checked.
 */
export function membersOf(crowd: CrowdState, indices: ArrayLike<number>): number[] {
  const members = listOnce(crowd, indices);
  let first = 0;
  members.forEach((index, k) => {
    crowd.agents.status[index] &= ~LISTED;
    if (k + 1 < members.length && members[k + 1] === index + 1) return;
    takeInWrites(crowd, members[first], index + 1);
    first = k + 1;
  });
  publish(crowd);
  crowd.events.throwFailure();
  return members;
}

/** Ends a command that may have changed what the components show. */
export function finishCommand(crowd: CrowdState): void {
  publishAll(crowd);
  crowd.events.throwFailure();
}
