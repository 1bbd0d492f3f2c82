import type { World, WorldContext } from 'bitecs';
import type { CrowdComponents, PositionComponent } from '../components/components.js';
import type { PositionStore } from '../components/positionStore.js';
import type { GroundState } from '../level/ground/groundState.js';
import type { Columns, Kernel } from '../kernel/kernel.js';
import type { Mass } from '../mass/state.js';
import type { Navigation, Probe } from '../routing/types.js';
import type { Orders } from '../orders/orders.js';
import type { Walls } from '../level/walls.js';
import type { Clock } from '../agents/clock.js';
import type { CrowdConfig } from '../base/config.js';
import type { Events } from '../agents/events.js';
import type { Roster } from '../agents/roster.js';
import type { Place, Space } from '../base/space.js';

/** What a game holds and passes to the systems and functions. */
export interface Crowd<P extends PositionComponent = PositionComponent> {
  readonly world: World;
  readonly components: CrowdComponents<P>;
  /** Change it freely: each tick, order and wall call applies it. */
  readonly config: CrowdConfig;
}

/** All of a crowd. Only the library sees this side of it. */
export interface CrowdState extends Crowd {
  readonly space: Space;
  readonly seed: number;
  readonly ownsPosition: boolean;
  readonly positions: PositionStore;
  /** The config as last applied: as it was written, clamped, and clamped in simulation units. */
  applied: CrowdConfig;
  effective: CrowdConfig;
  settings: CrowdConfig;

  readonly kernel: Kernel;
  readonly agents: Columns;
  readonly roster: Roster;
  readonly walls: Walls;
  readonly navigation: Navigation;
  readonly orders: Orders;
  readonly ground: GroundState;
  readonly events: Events;
  readonly clock: Clock;
  /** Made by the first call that has to do with mass movement. */
  mass: Mass | undefined;

  /** Entities that were given `Agent` since the last call or tick. */
  readonly joining: Set<number>;
  /** Entities that have left, and may still carry the crowd's components. */
  readonly leftovers: number[];
  /** Entities whose `Settled` tag may be out of date. */
  readonly retagged: number[];
  /** The world's entity index when the crowd was made. `resetWorld` replaces it. */
  readonly entityIndex: WorldContext['entityIndex'];
  /** Work that a change has left for the next system to do. */
  readonly stale: { placements: boolean; radii: boolean; blockers: boolean; paces: boolean };
  /** Ends the crowd's observers, timers and threads. */
  readonly cleanUps: (() => void)[];
  isDisposed: boolean;
  onConfigApplied: (() => void) | undefined;

  /** Scratch, so that hot calls allocate nothing. */
  readonly place: Place;
  readonly probe: Probe;
  floatScratch: Float32Array;
}
