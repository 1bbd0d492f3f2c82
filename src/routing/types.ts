import type { TileBounds } from '../level/tiles/tileSet.js';
import type { Pilot } from './pilot.js';
import type { Route } from './route.js';

/** Lengths here are in simulation units: world units ÷ `unitScale`. */
export interface NavigationSettings {
  mode: 'none' | 'flowField' | 'aStar';
  wallTileSize: number;
  pathTileSize: number;
  smoothFlow: boolean;
  nearWallCost: number;
  maxBytes: number;
}

/** A question about one disc and its answer. It is reused, so that a call passes no boxed numbers. */
export class Probe {
  x = 0.5;
  y = 0.5;
  radius = 0.5;
  /** The far end of a segment, or the point that a call answers with. */
  toX = 0.5;
  toY = 0.5;
  /** The length of the route that is left after (toX, toY). 0 when that point is the route's goal. */
  beyond = 0.5;
  /** For `aim`: the share of its speed that other agents cost the disc. -0 makes it a double from the start. */
  hindrance = -0;
  /** For `aim`: it asks because its turn has come, as all do equally often. Only then does its hindrance make a jam. */
  isRoutine = false;
}

export const AIM_FOUND = 0;
/** The search has not got to this place yet. Asking has queued the work. */
export const AIM_PENDING = 1;
export const AIM_UNREACHABLE = 2;
export type Aim = typeof AIM_FOUND | typeof AIM_PENDING | typeof AIM_UNREACHABLE;

/** The region of a place with no room for the disc in or beside it. */
export const NO_REGION = -1;
export const NO_ROUTE = -1;

/**
 * Routes over a `TileSet` of walls in a world without bounds. Every answer follows from the walls, the settings and
 * the calls made so far; what happens to be cached never changes one.
 */
export interface Navigation {
  configure(settings: NavigationSettings): void;
  /** Tiles within `bounds` have changed; `opened` says that some were removed. Cheap: `advance` does the work. */
  wallsChanged(bounds: TileBounds, opened: boolean): void;
  /** Does ahead of time, within a bound, what the first order of this radius would have to. Changes no answer. */
  prepare(radius: number): void;
  /**
   * Agents that will not give way, as x, y, radius triples; replaces the last set. Routes go round them where there
   * is another way, and through them where there is none. They never split a region.
   */
  setBlockers(discs: Float64Array): void;

  /**
   * A counted reference to the route to a goal, a small integer. Goals in the same routing cell share one, and so do
   * radii that fit through the same gaps. `previous` is the route that the same agents had, or `NO_ROUTE`: when its
   * goal is near, it steers those who are far away, so that re-ordering every tick piles up no work.
   */
  acquire(goalX: number, goalY: number, radius: number, previous: number): number;
  /** Whether the route is also the one for this radius. */
  suits(route: number, radius: number): boolean;
  retain(route: number): void;
  release(route: number): void;
  /** Spends one step's budget of work on the routes that have been asked about. `seconds` is the step's length. */
  advance(seconds: number): void;
  /**
   * Where the disc at (x, y) should head: fills (toX, toY), which it can walk straight to, and `beyond`. While a
   * route is being redone the old one answers. Allocates nothing once the route is ready.
   */
  aim(route: number, probe: Probe): Aim;
  /**
   * Whether the disc can slide from (x, y) to (toX, toY) past walls and blockers. A disc that touches a wall, or is
   * pressed a little into it, may slide along it or away. `roomy` also asks for the margin of `nearWallCost`, except
   * near the two ends.
   */
  isClear(probe: Probe, roomy: boolean): boolean;

  /** Equal for two places exactly when the disc can get from one to the other. Valid until the walls change. */
  regionAt(probe: Probe): number;
  /** Fills (toX, toY) with the nearest point to (x, y) in the region where the disc fits; (x, y) itself if it does. */
  nearestInRegion(region: number, probe: Probe): boolean;

  /** No wall or blocker has changed lately, so earlier answers still hold. */
  readonly isSteady: boolean;
  /** Bytes held by routes. */
  readonly bytes: number;
  /** Units of search work done so far. */
  readonly work: number;
  clear(): void;
  /** Everything that affects later answers, but for walls and settings. Equal states give equal bytes. */
  snapshot(): Uint8Array;
  /** Call with the same walls and settings in place. Route numbers and their counts come back as they were. */
  restore(snapshot: Uint8Array): void;

  /** For overlays: visits the routes in use, if routing is in this mode. */
  forEachRoute(mode: NavigationSettings['mode'], visit: (route: Route, pilot: Pilot) => void): void;
}
