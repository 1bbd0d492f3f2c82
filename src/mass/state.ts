// What a crowd keeps for mass movement, and all that it knows of movement classes and of their engine.
import type { AgentScope } from '../agents/scope.js';
import type { IndexList } from '../base/indexList.js';
import type { Rect } from '../base/types.js';
import type { LevelScope } from '../level/scope.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import type { Navigation } from '../routing/navigation.js';
import type { KindSettings } from './kindSettings.js';
import type { MoveContext, NavCell, NavCellFlags, Player, StepContext } from './types.js';

/** By index: what a save says of the agents that their classes were moving. */
export interface Roaming {
  isRoaming: ArrayLike<number>;
  isAirborne: ArrayLike<number>;
  memo?: Float32Array;
  climbBase?: Float32Array;
}

/** The calls that the rest of a crowd makes to the engine that runs its movement classes. */
export interface MassEngine {
  readonly bytes: number;
  /** In this tick: the carried agents that something other than the carry moved, and those who entered another nav cell. */
  readonly displaced: IndexList;
  readonly changedCell: IndexList;
  /** Calls `move` for the agents whose turn it is. If any may have to be moved, it returns true and the next three follow. */
  takeTurns(dt: number): boolean;
  /** Hands the agents nearest to the players to the kernel. */
  assignDetail(): void;
  /**
   * Carries the far agents of one `BLOCK`, and returns the index that it got to. With `isInStores` it moves their stored
   * places too, and stops early where one of those may have been written.
   */
  carry(from: number, to: number, isInStores: boolean): number;
  endTurns(): void;
  /** After the kernel has moved its agents. */
  finishStep(): void;
  /** Takes an agent from its class, and parks it. */
  stopRoaming(index: number): void;
  /** For a save from another build: gives parked agents to their classes again, unless something else has them. */
  takeBack(saved: Roaming): void;
  /** These two are for an agent whose kind has a movement. The time is the crowd's, in seconds. */
  keepAsProxy(index: number, keep: boolean): void;
  makeProxyUntil(index: number, time: number): void;
  /** The roster is about to move its last agent into this one's place. */
  swapAndPop(index: number): void;
  /** Walls or flags have changed in a rectangle whose units are `scale` world units. */
  noteEdit(rect: Rect, scale: number): void;
  /** Brings on the turn of every far agent that could get to these tiles before its next move. */
  replanAround(tiles: TileBounds): void;
  /** A copy of the nav cell at a place in world units. */
  copyCell(x: number, y: number): NavCell;
  /** Drops all caches, after a reset or a load. */
  forget(): void;
}

/** The key of the method by which a `Movement` brings the engine with it. */
export const CREATE_ENGINE = Symbol('createEngine');

/** A `Movement`, which says what each member means. That class imports the engine, so the engine cannot name it. */
export interface MovementClass {
  readonly stateFloats: number;
  readonly flies: boolean;
  readonly keepsToPath: boolean;
  move(m: MoveContext): void;
  beginStep(step: StepContext): void;
  hasMovement(): boolean;
  readonly sharedFloats: number;
  prepare(unitScale: number): void;
  [CREATE_ENGINE](crowd: MassScope, beforeRoaming: (index: number) => void): MassEngine;
}

export interface Kind {
  /** Checked, with the name filled in, and without the movement. */
  readonly options: KindSettings & { name: string };
  readonly movement: MovementClass | undefined;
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
