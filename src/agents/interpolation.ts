import type { AgentScope } from './scope.js';

export function rememberPlaces({ kernel, roster }: AgentScope): void {
  roster.extra('previousPlaces');
  kernel.code.rememberPlaces(roster.count);
}

/** So that switching `fixedStep` on again starts afresh. */
export function forgetPlaces({ roster, clock }: AgentScope): void {
  roster.extras.delete('previousPlaces');
  clock.carry = 0;
}
