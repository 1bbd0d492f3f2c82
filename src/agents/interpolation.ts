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

/** Moves packed x, y, z positions back toward those of the step before, by the frame time not yet simulated. */
export function interpolate(crowd: AgentScope, indices: ArrayLike<number> | undefined, positions: Float32Array): void {
  const { agents, roster, space, clock } = crowd;
  const previous = roster.valuesOf('previousPlaces');
  if (!previous || crowd.simConfig.fixedStep === 0) return;
  for (let k = 0; 3 * k < positions.length; k++) {
    const index = indices ? indices[k] : k;
    if (!roster.has(index)) continue;
    const back = (1 - clock.blend) * previous[4 * index + 3];
    positions[3 * k] += (previous[4 * index] - agents.x[index]) * space.quantum * back;
    positions[3 * k + space.groundAt] += (previous[4 * index + 1] - agents.y[index]) * space.quantum * back;
    positions[3 * k + space.heightAt] += (previous[4 * index + 2] - agents.height[index]) * back;
  }
}
