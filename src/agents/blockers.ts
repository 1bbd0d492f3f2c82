// Agents that will not give way. Routing hears of them once a step, but an order must plan round them at once.
import { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { ABSENT, Column, FIXED, FLYING, HOLDING, Word } from '../kernel/generated/layout.js';
import { zOf } from './floors.js';
import type { AgentScope } from './scope.js';
import { ignores } from './teams.js';

/** Those that a config speed of 0 freezes are left out: then nobody else has anywhere to go round them. */
function isBlocker({ agents: { flags, ownSpeed } }: AgentScope, index: number): boolean {
  return !(flags[index] & (ABSENT | FLYING)) && ((flags[index] & HOLDING) !== 0 || ownSpeed[index] === 0);
}

export function findBlockers(crowd: AgentScope): number[] {
  const found: number[] = [];
  for (let index = -1; (index = crowd.kernel.code.findNext(Column.flags, FIXED, index + 1)) >= 0;)
    if (isBlocker(crowd, index)) found.push(index);
  return found;
}

/** The agent may have become a blocker, stopped being one, or changed as one. */
export function noteBlocker({ stale, blockerSets }: AgentScope, index: number): void {
  stale.blockers = true;
  for (const { changed } of blockerSets.values()) changed.push(index);
}

/** The blockers that stop a team, or with -1 all of them, as they are now. It costs only what has changed since it was last asked. */
export function currentBlockers(crowd: AgentScope, team: number): DiscSet {
  const { agents, kernel, blockerSets } = crowd;
  if (!kernel.words[Word.hasTeamRules]) team = -1;
  if (!blockerSets.has(team))
    blockerSets.set(team, { discs: new DiscSet(), discOf: new Map(), changed: findBlockers(crowd) });
  const { discs, discOf, changed } = blockerSets.get(team)!;
  discs.headroom = crowd.simConfig.agentHeight;
  for (const index of changed.splice(0)) {
    if (discOf.has(index)) discs.remove(discOf.get(index)!);
    if (!isBlocker(crowd, index) || ignores(kernel, team, agents.team[index])) continue;
    discOf.set(index, discs.discs.length);
    discs.add(agents.x[index] / QUANTA, agents.y[index] / QUANTA, agents.radius[index], zOf(crowd, index));
  }
  return discs;
}
