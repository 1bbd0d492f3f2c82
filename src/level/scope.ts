import type { ConfigScope } from '../base/config.js';
import type { Collider } from './collider.js';
import type { GroundSource, TraceBatch } from './ground/types.js';
import type { Level } from './level.js';
import type { Walls } from './walls.js';

export interface GroundState {
  sources: { source: GroundSource; channel: string }[];
  /** Where the round robin goes on. */
  cursor: number;
  /** Agents traced in the last tick. */
  traces: number;
  /** What the sources are given. Made on first use. */
  batch?: TraceBatch;
}

/** The part of a crowd that the level's functions work on. */
export interface LevelScope extends ConfigScope {
  readonly level: Level;
  /** These two are the level's. */
  readonly walls: Walls;
  readonly collider: Collider;
  readonly ground: GroundState;
}
