import { checkInteger } from '../base/checks.js';
import { RULE_IGNORE, TEAM_COUNT, Word } from '../kernel/generated/layout.js';
import type { Kernel } from '../kernel/kernel.js';

/** In the order of the kernel's numbers for them. */
export const RULE_NAMES = ['yield', 'block', 'ignore'] as const;
export type TeamRule = (typeof RULE_NAMES)[number];

export const checkTeam = (team: unknown, name: string): number => checkInteger(team, name, 0, TEAM_COUNT - 1);

export function storeRule({ teamRules, words }: Kernel, a: number, b: number, rule: TeamRule): void {
  teamRules[a * TEAM_COUNT + b] = teamRules[b * TEAM_COUNT + a] = RULE_NAMES.indexOf(rule);
  words[Word.hasTeamRules] = Number(rule !== 'yield' || teamRules.some(Boolean));
}

export function ignores({ teamRules }: Kernel, team: number, other: number): boolean {
  return teamRules[team * TEAM_COUNT + other] === RULE_IGNORE;
}

/** For each team that ignores any of a list of teams: that team, and their places in the list. */
export function whoIgnores(kernel: Kernel, teams: number[]): [team: number, places: number[]][] {
  const found: [number, number[]][] = [];
  const present = [...new Set(teams)];
  for (let team = 0; team < TEAM_COUNT && kernel.words[Word.hasTeamRules]; team++) {
    const isIgnored = (other: number): boolean => ignores(kernel, team, other);
    if (present.some(isIgnored)) found.push([team, teams.flatMap((other, place) => (isIgnored(other) ? place : []))]);
  }
  return found;
}
