import type { CrowdState } from '../crowd/crowd.js';

/**
 * The roster's extra column of where agents were before the last fixed step: x and y in quanta, the height, and 1.
 * That last is 0 for an agent spawned or teleported since, which is drawn where it is. It is for drawing alone.
 */
export const PREVIOUS_PLACES = 'previousPlaces';

export function rememberPlaces({ agents, roster }: CrowdState): void {
  const { data } = roster.extra(PREVIOUS_PLACES, Float64Array, 4);
  const { x, y, height } = agents;
  for (let index = 0; index < roster.count; index++) {
    data[4 * index] = x[index];
    data[4 * index + 1] = y[index];
    data[4 * index + 2] = height[index];
    data[4 * index + 3] = 1;
  }
}

/** So that switching `fixedStep` on again starts afresh. */
export function forgetPlaces({ roster, clock }: CrowdState): void {
  roster.extras.delete(PREVIOUS_PLACES);
  clock.carry = 0;
}

/** Moves packed x, y, z positions back toward those of the step before, by the frame time not yet simulated. */
export function interpolate(crowd: CrowdState, indices: ArrayLike<number> | undefined, positions: Float32Array): void {
  const { agents, roster, space, clock } = crowd;
  const previous = roster.extras.get(PREVIOUS_PLACES)?.data;
  if (!previous || crowd.settings.fixedStep === 0) return;
  for (let k = 0; 3 * k < positions.length; k++) {
    const index = indices ? indices[k] : k;
    if (!roster.has(index)) continue;
    const back = (1 - clock.blend) * previous[4 * index + 3];
    positions[3 * k] += (previous[4 * index] - agents.x[index]) * space.quantum * back;
    positions[3 * k + space.groundAt] += (previous[4 * index + 1] - agents.y[index]) * space.quantum * back;
    positions[3 * k + space.heightAt] += (previous[4 * index + 2] - agents.height[index]) * back;
  }
}
