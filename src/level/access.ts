// Who may pass a gate or take a link, and what about an agent decides its way.
import { checkIntegers, checkObject, expected } from '../base/checks.js';
import { MAX_PROFILES, TEAM_COUNT } from '../kernel/generated/layout.js';

/** Open to agents of any of these teams, and to those with any of these profiles. */
export interface OpenTo {
  teams?: ArrayLike<number>;
  profiles?: ArrayLike<number>;
}

export type Access = Record<'teams' | 'profiles', number[]>;

/**
 * A pass is a number for all who meet the same walls, costs and links. Its low bits hold the team + 1, and those above
 * the profile + 1. Either is 0 where nothing in the level names it.
 */
const PROFILE_SHIFT = 9;
/** Bits of a pass: it may climb flagged walls, and it takes no `manual` link. */
export const CLIMBS = 1 << 17;
export const SHUNS_MANUAL_LINKS = 1 << 18;

export const teamOfPass = (pass: number): number => (pass & 511) - 1;
export const profileOfPass = (pass: number): number => ((pass >> PROFILE_SHIFT) & 255) - 1;

export function admits({ teams, profiles }: Access, pass: number): boolean {
  return teams.includes(teamOfPass(pass)) || profiles.includes(profileOfPass(pass));
}

export function checkAccess(openTo: OpenTo, name: string, profileCount: number): Access {
  checkObject(openTo, name, ['teams', 'profiles']);
  const listOf = (key: keyof OpenTo, count: number, what: string): number[] =>
    Array.from(checkIntegers(openTo[key] ?? [], `${name}.${key}`), (value, k) => {
      if (value < 0 || value >= count) throw expected(`${name}.${key}[${k}]`, what, value);
      return value;
    });
  return {
    teams: listOf('teams', TEAM_COUNT, `from 0 to ${TEAM_COUNT - 1}`),
    profiles: listOf('profiles', profileCount, 'what defineProfile returned'),
  };
}

/** The teams and profiles that the level treats unlike others. */
export class Passes {
  /** How many rules name each. */
  private readonly teams = new Int32Array(TEAM_COUNT);
  private readonly profiles = new Int32Array(MAX_PROFILES);

  count({ teams, profiles }: Access, change: number): void {
    for (const team of teams) this.teams[team] += change;
    for (const profile of profiles) this.profiles[profile] += change;
  }

  /** Either may be -1, for none. */
  of(team: number, profile: number): number {
    return (
      (team >= 0 && this.teams[team] ? team + 1 : 0) |
      (profile >= 0 && this.profiles[profile] ? (profile + 1) << PROFILE_SHIFT : 0)
    );
  }
}
