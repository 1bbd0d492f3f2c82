// The part of mass movement that every crowd ships: plain data. The code that acts on it comes with `Movement`.
import type { CrowdState } from '../crowd/crowd.js';
import type { Rect } from '../base/types.js';
import type { MassEngine } from './engine/engine.js';
import type { Movement } from './movement.js';
import type { KindOptions, NavCellFlags, Player } from './types.js';

// Bits of `Column.status`.
/** Is moved by its class. Its aim, beyond and best columns then belong to the engine. */
export const ROAMING = 1 << 16;
/** Flies, climbs or is a proxy: the ground does not set its height, and walls do not put it out. */
export const AIRBORNE = 1 << 17;
export const PROXY = 1 << 18;
export const KEPT_PROXY = 1 << 19;
/** The bits from here up hold the kind + 1. */
export const KIND_SHIFT = 20;

/** Starts the name of each of mass movement's extra columns in the roster, which its own section of a save holds. */
export const MASS_EXTRA = 'mass ';
/** The time of spawning, and the scale, where 0 stands for 1. */
export const BORN = 'mass born';
export const SCALE = 'mass scale';

export interface Kind {
  /** Checked, with the name filled in, and without the movement. */
  readonly options: Omit<KindOptions, 'movement'> & { name: string };
  readonly movement: Movement | undefined;
  readonly shared: Float64Array;
}

export interface Mass {
  kinds: Kind[];
  players: Player[];
  navBounds: Rect | undefined;
  /** Later entries go over earlier ones. */
  navFlags: (Rect & NavCellFlags)[];
  /** Steps that the engine has run, its clock, and how far through the agents their turns have got, from 0 to 1. */
  steps: number;
  now: number;
  cursor: number;
  /** No agent's lifetime ends before this time. */
  nextExpiry: number;
  engine: MassEngine | undefined;
}

export function massOf(crowd: CrowdState): Mass {
  return (crowd.mass ??= {
    kinds: [],
    players: [],
    navBounds: undefined,
    navFlags: [],
    steps: 0,
    now: 0,
    cursor: 0,
    nextExpiry: 0,
    engine: undefined,
  });
}

/** -1 for none. */
export function kindOf({ agents }: CrowdState, index: number): number {
  return (agents.status[index] >> KIND_SHIFT) - 1;
}

/** Keeps the kinds, the players and the nav bounds. */
export function resetMass(mass: Mass): void {
  mass.navFlags = [];
  mass.steps = mass.now = mass.cursor = mass.nextExpiry = 0;
  for (const { shared } of mass.kinds) shared.fill(0);
  mass.engine?.forget();
}
