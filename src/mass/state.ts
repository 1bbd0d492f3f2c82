// What a crowd keeps for mass movement: plain data.
import type { AgentScope } from '../agents/scope.js';
import type { Rect } from '../base/types.js';
import type { LevelScope } from '../level/scope.js';
import type { Navigation } from '../routing/navigation.js';
import type { KindOptions, Movement } from './movement.js';
import type { NavCellFlags, Player } from './types.js';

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
  /** The routes to players that classes have lately asked for, and when. */
  chases: { player: number; route: number; askedAt: number }[];
  /** Whether classes are taking their turns. A reset or a load from inside one ends that. */
  isStepping: boolean;
}

/** The part of a crowd that mass movement works on. */
export interface MassScope extends AgentScope, LevelScope {
  readonly navigation: Navigation;
  /** Made by the first call that has to do with mass movement. */
  mass: Mass | undefined;
}

export function massOf(crowd: MassScope): Mass {
  return (crowd.mass ??= {
    kinds: [],
    players: [],
    navBounds: undefined,
    navFlags: [],
    steps: 0,
    now: 0,
    cursor: 0,
    nextExpiry: 0,
    chases: [],
    isStepping: false,
  });
}

/** Keeps the kinds, the players and the nav bounds. */
export function resetMass(mass: Mass): void {
  mass.navFlags = [];
  mass.chases = [];
  mass.steps = mass.now = mass.cursor = mass.nextExpiry = 0;
  for (const { shared } of mass.kinds) shared.fill(0);
  mass.isStepping = false;
}

/** What the crowd itself draws for an agent. A class's own salts are mixed once more, so they never meet these. */
export const SPEED_SALT = -1;
export const CLIP_SALT = -2;
export const TRAIT_SALT = -3;
export const SPAWN_SALT = -4;
