import { wake } from '../agents/agentState.js';
import { checkTeam, RULE_NAMES, storeRule, type TeamRule } from '../agents/teams.js';
import { checkChoice } from '../base/checks.js';
import type { CrowdConfig } from '../base/config.js';
import type { CrowdStats } from '../base/types.js';
import { clearSimulation } from '../crowd/clearing.js';
import type { Crowd } from '../crowd/crowd.js';
import { open, openConfigured, stateOf } from '../crowd/upkeep.js';
import { Word } from '../kernel/generated/layout.js';
import { SYSTEM_NAMES } from '../systems/crowdSystem.js';

/** Copies `crowd.config` into the simulation now, rather than at the next tick, order or wall call. */
export function applyConfig(crowd: Crowd): void {
  openConfigured(crowd);
}

/** A copy of the config, clamped to its ranges. */
export function getEffectiveConfig(crowd: Crowd): CrowdConfig {
  return { ...openConfigured(crowd).worldConfig };
}

/** How two teams, or one with itself, meet: `'yield'` to each other, `'block'` each other or `'ignore'` each other. */
export function setTeamRule(crowd: Crowd, a: number, b: number, rule: TeamRule): void {
  const state = open(crowd);
  storeRule(state.kernel, checkTeam(a, 'a'), checkTeam(b, 'b'), checkChoice(rule, 'rule', RULE_NAMES));
  state.stale.blockers = true;
  state.blockerSets.clear();
  for (let index = 0; index < state.roster.count; index++) if (state.agents.team[index] === a) wake(state, index);
}

/** Clears agents, walls, areas, links, routes and pending events. Keeps the config, listeners, profiles, team rules, grounds and navmesh. */
export function resetSimulation(crowd: Crowd): void {
  const state = stateOf(crowd);
  clearSimulation(state);
  state.events.throwFailure();
}

/** Includes agents that are queued for removal. */
export function getAgentCount(crowd: Crowd): number {
  return open(crowd).roster.count;
}

/** Ticks since the crowd was made or reset; under `fixedStep`, steps. */
export function getStepCount(crowd: Crowd): number {
  return stateOf(crowd).clock.steps;
}

/** The fields that agents are on, with tiles or as yet without. Orders to the same place share one. 0 in the other navigation modes. */
export function getFlowFieldCount(crowd: Crowd): number {
  const { orders, simConfig, mass } = open(crowd);
  if (simConfig.navigationMode !== 'flowField') return 0;
  return (
    new Set(orders.groups.flatMap((group) => group?.routes.filter((_, k) => k % 2 === 1) ?? [])).size +
    (mass?.chases.length ?? 0)
  );
}

/** What routes and their caches hold, which `maxFlowFieldBytes` bounds. */
export function getFlowFieldBytes(crowd: Crowd): number {
  return open(crowd).navigation.bytes;
}

export function getStats(crowd: Crowd): CrowdStats {
  const state = open(crowd);
  const { clock, kernel, roster, navigation } = state;
  const arrays = [kernel.words, roster.byEntity, ...Array.from(roster.extras.values(), ({ data }) => data)];
  const buffers = new Set(arrays.map(({ buffer }) => buffer));
  return {
    systems: Object.fromEntries(SYSTEM_NAMES.map((name, k) => [name, clock.systemMs[k]])),
    tickMs: clock.tickMs,
    agents: roster.count,
    awakeAgents: kernel.words[Word.sortedCount],
    routeWork: navigation.work,
    flowFields: getFlowFieldCount(crowd),
    flowFieldBytes: navigation.bytes,
    groundTraces: state.ground.traces,
    agentBytes: [...buffers].reduce(
      (bytes, buffer) => bytes + buffer.byteLength,
      roster.byId.bytes + (state.engine?.bytes ?? 0),
    ),
  };
}
