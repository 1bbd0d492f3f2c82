import type { MoveContext, StepContext } from './types.js';

/**
 * How the agents of a kind move by themselves. Override `move`. An instance holds settings alone: whatever changes
 * belongs in the context's state and shared floats, which are saved, so one instance can serve any number of crowds.
 */
export class Movement {
  // `defineKind` reads these four once.
  /** Floats of private state for each agent, at most 16: see `getState`. */
  stateFloats = 0;
  /** Length of `shared`. Kinds that are given the same instance share it. */
  sharedFloats = 0;
  /** Its agents are not snapped to the ground, and pass over walls and other agents. */
  flies = false;
  /** Its agents go exactly where `move` sends them, walls allowing: others give way, and nothing pushes them. */
  keepsToPath = false;

  /** Runs when a crowd takes this instance, before those four are read, for tables that depend on its `unitScale`. */
  prepare(unitScale: number): void {
    void unitScale;
  }

  /** Sets `m.predictedMovement` for one agent. */
  move(m: MoveContext): void {
    void m;
  }

  /** Runs once in each step, before any `move` of this instance. */
  beginStep(step: StepContext): void {
    void step;
  }

  /** Asked in each step. While it is false, the kind's agents stand as agents without a kind do. */
  hasMovement(): boolean {
    return this.move !== Movement.prototype.move;
  }
}

export interface KindOptions {
  /** How a save finds the kind's movement again. Default: `kind 0`, `kind 1` and so on. */
  name?: string;
  /** Without one, the agents stand until they are ordered. */
  movement?: Movement;
  /** Top speed. Default: the config's. */
  speed?: number;
  /** 0 to 1. Each agent's speed is off by up to this share, either way. */
  speedVariation?: number;
  radius?: number;
  team?: number;
  /** What `defineProfile` returned. */
  profile?: number;
  /** Multiplies `transformScale`. */
  scale?: number;
  /** May walk over blocked nav cells that are flagged `canClimb`. */
  canClimb?: boolean;
  /** Seconds after which an agent is removed. */
  lifetime?: number;
  /** The clip numbers of each animation, of which every agent picks one. Agents start in animation 0. */
  animations?: readonly (readonly number[])[];
  /** The first values of each agent's custom floats. */
  customData?: readonly number[];
  /** How often `spawnAroundPlayers` picks this kind, against the others. Default 1. */
  spawnWeight?: number;
  /** Nearer than this to a player, an agent becomes a proxy. */
  proxyDistance?: number;
}
