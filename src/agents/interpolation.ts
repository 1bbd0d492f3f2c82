import type { AgentScope } from './scope.js';

export function rememberPlaces({ agents, roster }: AgentScope): void {
  const { data } = roster.extra('previousPlaces');
  const { x, y, height } = agents;
  for (let index = 0; index < roster.count; index++) {
    data[4 * index] = x[index];
    data[4 * index + 1] = y[index];
    data[4 * index + 2] = height[index];
    data[4 * index + 3] = 1;
  }
}

/** So that switching `fixedStep` on again starts afresh. */
export function forgetPlaces({ roster, clock }: AgentScope): void {
  roster.extras.delete('previousPlaces');
  clock.carry = 0;
}
