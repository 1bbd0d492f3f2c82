import type { World, WorldContext } from 'bitecs';
import type { AgentScope } from '../agents/scope.js';
import type { Place } from '../base/space.js';
import type { LevelScope } from '../level/scope.js';
import type { CrowdComponents, PositionComponent } from './components.js';
import type { PositionStore } from './positionStore.js';
import type { StoreLinks } from './storeLinks.js';

/** The part of a crowd that has to do with bitECS. */
export interface ComponentScope extends AgentScope, LevelScope {
  readonly world: World;
  readonly components: CrowdComponents<PositionComponent>;
  readonly ownsPosition: boolean;
  readonly positions: PositionStore;
  readonly stores: StoreLinks;
  /** Entities that were given `Agent` since the last call or tick. */
  readonly joining: Set<number>;
  /** Entities that have left, and may still carry the crowd's components. */
  readonly leftovers: number[];
  /** The world's entity index when the crowd was made. `resetWorld` replaces it. */
  readonly entityIndex: WorldContext['entityIndex'];
  /** Ends the crowd's observers, timers and threads. */
  readonly cleanUps: (() => void)[];
  /** Scratch, so that hot calls allocate nothing. */
  readonly place: Place;
}
