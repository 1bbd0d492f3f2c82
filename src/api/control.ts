import { checkTeam } from '../commands/agents.js';
import { wake } from '../crowd/agentState.js';
import { checkChoice } from '../crowd/checks.js';
import type { CrowdConfig } from '../crowd/config.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { hasLostWorld, releaseAgents, turnAway } from '../crowd/membership.js';
import { open, openConfigured, stateOf } from '../crowd/upkeep.js';
import { TEAM_COUNT, TEAM_SHIFT, Word } from '../kernel/layout.js';
import { resetMass } from '../mass/state.js';
import { SYSTEM_NAMES } from '../systems/crowdSystem.js';
import type { CrowdStats } from '../types.js';

/** In the order of the kernel's numbers for them. */
export const TEAM_RULES = ['yield', 'block', 'ignore'] as const;
export type TeamRule = (typeof TEAM_RULES)[number];

/** Copies `crowd.config` into the simulation now, rather than at the next tick, order or wall call. */
export function applyConfig(crowd: Crowd): void {
  openConfigured(crowd);
}

/** A copy of the config, clamped to its ranges. */
export function getEffectiveConfig(crowd: Crowd): CrowdConfig {
  return { ...openConfigured(crowd).effective };
}

/** How two teams, or one with itself, meet: `'yield'` to each other, `'block'` each other or `'ignore'` each other. */
export function setTeamRule(crowd: Crowd, a: number, b: number, rule: TeamRule): void {
  const state = open(crowd);
  const { teamRules, words } = state.kernel;
  checkTeam(a, 'a');
  checkTeam(b, 'b');
  teamRules[a * TEAM_COUNT + b] = teamRules[b * TEAM_COUNT + a] = TEAM_RULES.indexOf(
    checkChoice(rule, 'rule', TEAM_RULES),
  );
  words[Word.hasTeamRules] = Number(rule !== 'yield' || teamRules.some(Boolean));
  for (let index = 0; index < state.roster.count; index++)
    if (state.agents.flags[index] >>> TEAM_SHIFT === a) wake(state, index);
}

/** Clears agents, walls, routes and pending events. Keeps the config, listeners, team rules, grounds and navmesh. */
export function resetSimulation(crowd: Crowd): void {
  const state = stateOf(crowd);
  clearSimulation(state);
  if (!state.clock.isTicking) state.events.throwFailure();
}

/** `refill` runs on the empty crowd before the game's observers do. The entities that it takes on again are spared. */
export function clearSimulation(crowd: CrowdState, refill?: () => void): void {
  const joiners = hasLostWorld(crowd) ? [] : [...crowd.joining];
  crowd.joining.clear();
  releaseAgents(crowd, crowd.agents.id.subarray(0, crowd.roster.count).keys(), () => {
    clearState(crowd);
    refill?.();
  });
  turnAway(crowd, joiners);
}

function clearState(crowd: CrowdState): void {
  crowd.roster.clear();
  if (crowd.mass) resetMass(crowd.mass);
  crowd.orders.clear();
  crowd.navigation.clear();
  crowd.walls.clear();
  crowd.events.clearPending();
  crowd.clock.reset();
  crowd.ground.cursor = crowd.ground.traces = crowd.kernel.words[Word.sortedCount] = 0;
}

/** Removes the crowd's own entities and observers, and stops its timers and threads. Safe to repeat. */
export function dispose(crowd: Crowd): void {
  if ((crowd as CrowdState | undefined)?.isDisposed) return;
  const state = stateOf(crowd, true);
  clearSimulation(state);
  state.isDisposed = true;
  state.events.clearListeners();
  for (const cleanUp of state.cleanUps.splice(0)) cleanUp();
  if (!state.clock.isTicking) state.events.throwFailure();
}

/** Includes agents that are queued for removal. */
export function getAgentCount(crowd: Crowd): number {
  return open(crowd).roster.count;
}

/** Ticks since the crowd was made or reset; under `fixedStep`, steps. */
export function getStepCount(crowd: Crowd): number {
  return stateOf(crowd).clock.steps;
}

/** The routes that agents are on. Orders to the same place share one. 0 in the other navigation modes. */
export function getFlowFieldCount(crowd: Crowd): number {
  const { orders, settings } = open(crowd);
  if (settings.navigationMode !== 'flowField') return 0;
  return new Set(orders.groups.flatMap((group) => group?.routes.filter((_, k) => k % 2 === 1) ?? [])).size;
}

/** What routes and their caches hold, which `maxFlowFieldBytes` bounds. */
export function getFlowFieldBytes(crowd: Crowd): number {
  return open(crowd).navigation.bytes;
}

export function getStats(crowd: Crowd): CrowdStats {
  const state = open(crowd);
  const { clock, kernel, roster, navigation } = state;
  const { Position, Velocity, Slot, Speed } = state.components;
  const stores = [Velocity, Slot, Speed, ...(state.ownsPosition ? [Position] : [])].flatMap(
    Object.values,
  ) as ArrayBufferView[];
  const arrays = [kernel.words, roster.byEntity, ...stores, ...Array.from(roster.extras.values(), ({ data }) => data)];
  return {
    systems: Object.fromEntries(SYSTEM_NAMES.map((name, k) => [name, clock.systemMs[k]])),
    tickMs: clock.tickMs,
    agents: roster.count,
    awakeAgents: kernel.words[Word.sortedCount],
    routeWork: navigation.work,
    flowFields: getFlowFieldCount(crowd),
    flowFieldBytes: navigation.bytes,
    groundTraces: state.ground.traces,
    agentBytes: arrays.reduce(
      (bytes, array) => bytes + array.byteLength,
      roster.byId.bytes + (state.mass?.engine?.bytes ?? 0),
    ),
  };
}
