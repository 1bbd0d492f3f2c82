import type { ConfigScope } from '../base/config.js';
import type { DiscSet } from '../base/discSet.js';
import type { Columns, Kernel } from '../kernel/kernel.js';
import type { AreaOverrides } from '../level/areas.js';
import type { Clock } from './clock.js';
import type { Events } from './events.js';
import type { Roster } from './roster.js';

/** How some agents handle, and what the ground is to them. Lengths are in world units. */
export interface ProfileOptions {
  name?: string;
  /** These three stand in place of the config's. */
  acceleration?: number;
  deceleration?: number;
  turnRate?: number;
  /** Multiplies the weight that an agent's size gives it, in pushes and in who gives way. Default 1. */
  mass?: number;
  /** A speed and a cost for areas of these names, in place of their own. A `speed` alone implies a cost of 1 ÷ it. */
  areas?: AreaOverrides;
  /** Makes flyers, which go straight over walls, areas and walkers at this height above the ground. */
  flyHeight?: number;
}

/** The part of a crowd that the agents' functions work on. It knows nothing of bitECS, orders or movement classes. */
export interface AgentScope extends ConfigScope {
  readonly seed: number;
  readonly kernel: Kernel;
  readonly agents: Columns;
  readonly roster: Roster;
  readonly events: Events;
  readonly clock: Clock;
  /** By number. A new one replaces the list. */
  profiles: readonly ProfileOptions[];
  /** Entities whose `Settled` tag may be out of date. */
  readonly retagged: number[];
  /** What `currentBlockers` keeps for each team, with each agent's disc by index, until routing next hears of the blockers. */
  readonly blockerSets: Map<number, { discs: DiscSet; discOf: Map<number, number>; changed: number[] }>;
  /** Work that a change has left for the next system to do. */
  readonly stale: Record<'placements' | 'radii' | 'blockers' | 'paces' | 'goals' | 'slots', boolean>;
}
