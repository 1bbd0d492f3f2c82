// Mass movement by entity.
import type { Rect } from '../base/types.js';
import * as getters from '../commands/getters.js';
import type { Crowd } from '../crowd/crowd.js';
import { startEngine } from '../crowd/handOver.js';
import { noteClimbable } from '../crowd/levelChanges.js';
import { open, openConfigured } from '../crowd/upkeep.js';
import * as kinds from '../mass/kinds.js';
import type { KindOptions } from '../mass/movement.js';
import * as settings from '../mass/settings.js';
import type { NavCellFlags, PlayerOptions } from '../mass/types.js';
import { byEntity, toLivingEntities } from './byEntity.js';

/** Returns the kind's number, which counts up from 0. Kinds last through a reset. */
export function defineKind(crowd: Crowd, options: KindOptions = {}): number {
  const state = openConfigured(crowd);
  const kind = kinds.defineKind(state, options);
  startEngine(state, state.mass!.kinds[kind]);
  return kind;
}

/** Replaces the players. Call it again whenever they move. */
export function setPlayers(crowd: Crowd, players: readonly PlayerOptions[]): void {
  settings.setPlayers(openConfigured(crowd), players);
}

/** What movement classes see of the nav map is clamped to this. Without it they see all of the world. */
export function setNavBounds(crowd: Crowd, rect?: Rect): void {
  settings.setNavBounds(open(crowd), rect);
}

/** For every nav cell that the rectangle reaches into. */
export function setNavCellFlags(crowd: Crowd, rect: Rect, flags: NavCellFlags): void {
  const state = openConfigured(crowd);
  const area = settings.setNavCellFlags(state, rect, flags);
  state.engine?.noteEdit(area, 1);
  if (area.canClimb !== undefined) noteClimbable(state, area);
}

/** -1 for an agent without a kind. */
export const getAgentKinds = /* @__PURE__ */ byEntity(getters.kinds);

export function getAgentsOfKind(crowd: Crowd, kind: number, out?: Int32Array): Int32Array {
  const state = open(crowd);
  return toLivingEntities(state, kinds.agentsOfKind(state, kind, out));
}
