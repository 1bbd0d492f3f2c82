// Profiles and links, by dense index.
import { crossingOf, finishCrossing } from '../agents/crossings.js';
import { checkProfile, checkProfileNumber, setProfile, useProfiles } from '../agents/profiles.js';
import type { ProfileOptions } from '../agents/scope.js';
import { CrowdError } from '../base/errors.js';
import { publishAll } from '../components/membership.js';
import { publish } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { MAX_PROFILES } from '../kernel/generated/layout.js';
import { scalarGetter } from './getters.js';
import { membersOf } from './members.js';

/** Returns the profile's number. */
export function defineProfile(crowd: CrowdState, options: ProfileOptions): number {
  const profile = checkProfile(options, crowd.space);
  if (crowd.profiles.length === MAX_PROFILES)
    throw new CrowdError(`A crowd is at its limit of ${MAX_PROFILES} profiles`);
  useProfiles(crowd, [...crowd.profiles, profile]);
  return crowd.profiles.length - 1;
}

export function setProfiles(crowd: CrowdState, indices: ArrayLike<number>, profile: number): void {
  checkProfileNumber(crowd, profile, 'profile');
  for (const index of membersOf(crowd, indices))
    setProfile(crowd, index, profile, Boolean(crowd.mass?.kinds[crowd.agents.kind[index]]?.movement?.flies));
  publish(crowd);
}

export function finishLinks(crowd: CrowdState, indices: ArrayLike<number>): void {
  for (const index of membersOf(crowd, indices)) finishCrossing(crowd, index);
  publishAll(crowd);
}

export const profiles = scalarGetter<Int32Array>(Int32Array, ({ agents }, index) => agents.profile[index]);
export const linkTags = scalarGetter<Int32Array>(Int32Array, (crowd, index) => crossingOf(crowd, index)?.tag ?? -1);
