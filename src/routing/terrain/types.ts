import { ANY_FLOAT } from '../../base/scalars.js';
import { Disc } from '../../level/collider.js';
import type { Level } from '../../level/level.js';
import { NO_WAY } from '../../level/links.js';
import type { Blockers } from './blockers.js';
import type { Jams } from './jams.js';

/** Lengths in routing are in simulation units, unless they are said to be in cells or nodes. */
export interface NavigationSettings {
  mode: 'none' | 'flowField' | 'aStar';
  wallTileSize: number;
  pathTileSize: number;
  smoothFlow: boolean;
  nearWallCost: number;
  agentHeight: number;
  maxHoldDetour: number;
  maxBytes: number;
  spreadPlanning?: boolean;
}

/** The share of each budget of work that a step may spend. */
export const budgetShare = ({ spreadPlanning }: NavigationSettings): number => (spreadPlanning ? 0.25 : 1);

/** What routes are planned over. */
export interface Terrain {
  readonly level: Level;
  readonly settings: NavigationSettings;
  readonly jams: Jams;
  blockers: Blockers;
}

/** A question about one disc, and its answer. */
export class Probe extends Disc {
  /** What the level makes of it. `layer` must be this pass's. */
  pass = 0;
  /** What the route costs after (toX, toY). 0 when that point is the route's goal. */
  beyond = ANY_FLOAT;
  /** How far past (toX, toY) it may need to stop, and still take the corner there well. */
  runOut = ANY_FLOAT;
  /** The way through a link that starts at (toX, toY), if the route takes one there. */
  way = NO_WAY;
  /** For `aim`: the share of its speed that other agents cost the disc. -0 makes it a double from the start. */
  hindrance = -0;
  /** For `aim`: it asks because its turn has come, as all do equally often. Only then does its hindrance make a jam. */
  isRoutine = false;
  /** The `beyond` of the answer that the agent had. One that is much further from the goal is looked at again. */
  lastBeyond = Infinity;
}

export const AIM_FOUND = 0;
/** The search has not got to this place yet. Asking has queued the work. */
export const AIM_PENDING = 1;
export const AIM_UNREACHABLE = 2;
export type Aim = typeof AIM_FOUND | typeof AIM_PENDING | typeof AIM_UNREACHABLE;

/** The region of a place with no room for the disc in or beside it. */
export const NO_REGION = -1;
export const NO_ROUTE = -1;
