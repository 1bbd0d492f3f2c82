import { ANY_FLOAT } from '../base/scalars.js';
import { Disc } from '../level/collider.js';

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
export class Probe extends Disc {
  /** The length of the route that is left after (toX, toY). 0 when that point is the route's goal. */
  beyond = ANY_FLOAT;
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
