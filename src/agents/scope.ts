import type { ConfigScope } from '../base/config.js';
import type { Columns, Kernel } from '../kernel/kernel.js';
import type { Clock } from './clock.js';
import type { Events } from './events.js';
import type { Roster } from './roster.js';

/** The part of a crowd that the agents' functions work on. It knows nothing of bitECS, orders or movement classes. */
export interface AgentScope extends ConfigScope {
  readonly seed: number;
  readonly kernel: Kernel;
  readonly agents: Columns;
  readonly roster: Roster;
  readonly events: Events;
  readonly clock: Clock;
  /** Entities whose `Settled` tag may be out of date. */
  readonly retagged: number[];
  /** Work that a change has left for the next system to do. */
  readonly stale: { placements: boolean; radii: boolean; blockers: boolean; paces: boolean; goals: boolean };
}
