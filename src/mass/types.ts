// What movement classes see. All of it is in world units and ground-plane terms: z is up whatever `upAxis` is.
import type { Point } from '../base/types.js';

export interface Vector2 {
  x: number;
  y: number;
}

export interface Vector3 extends Vector2 {
  z: number;
}

export interface PlayerOptions {
  position: Point;
  /** Distances to this player count as that many times shorter; 0 is never chased. Default 1. */
  chaseWeight?: number;
  /** Agents that move by themselves keep out of it. Default: the config's radius. */
  radius?: number;
  /** Its share of `spawnAroundPlayers`. Default 1. */
  spawnWeight?: number;
}

export interface Player extends Vector3 {
  /** Its place in the list given to `setPlayers`; -1 stands for no player. */
  index: number;
  chaseWeight: number;
  radius: number;
  spawnWeight: number;
}

/** What is left out stays as it was. */
export interface NavCellFlags {
  /** Kinds that can climb may scale these cells, walls and cliffs included. */
  canClimb?: boolean;
  /** Agents may drop off these cells. */
  canFall?: boolean;
  /** Stands for the ground's height, as on top of a wall that no ground source covers. */
  height?: number;
}

/** The sides of a nav cell, in the order of its flow hints: those that face +x, +y, -x and -y. */
export type CellSide = 0 | 1 | 2 | 3;

/** A view of one nav cell. It is reused, so read it before asking for the next. */
export interface NavCell {
  readonly col: number;
  readonly row: number;
  /** Its centre. */
  readonly x: number;
  readonly y: number;
  /** Of the highest ground at its centre; 0 where there is none. */
  readonly height: number;
  /** Agents on the ground in it, counted up to 255. On a walkable mesh a class sees only those on its agent's floor. */
  readonly occupancy: number;
  /** The way that its first occupant faces, in eighths of a turn from +x toward +y; -1 when it is empty. */
  readonly direction: number;
  /** A wall tile covers some or all of it. */
  readonly blocked: boolean;
  /** A wall tile, or an edge of an exact obstacle or of the walkable mesh, lies in it or within half a cell of it. */
  readonly nearWall: boolean;
  readonly canClimb: boolean;
  readonly canFall: boolean;
  /** The shorter way round for whoever walks into that side: 1 turns from +x toward +y, -1 the other way; else 0. */
  flowHint(side: CellSide): number;
  /** Bits 0 to 31 and 32 to 63 of the packed cell. */
  readonly low: number;
  readonly high: number;
}

/** The first `count` entries of each array, nearest first. Reused by the next search. */
export interface Neighbours {
  readonly count: number;
  readonly index: Int32Array;
  /** Stable ids, for breaking ties. */
  readonly id: Int32Array;
  /** -1 for an agent without a kind. */
  readonly kind: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly velocityZ: Float64Array;
  readonly radius: Float64Array;
  /** Between centres, on the ground plane. */
  readonly distance: Float64Array;
  /** 1 for an agent that stands where it was spawned or sent, and steps aside for whoever walks into it. */
  readonly isParked: Uint8Array;
  /** A neighbour's `state` float. It means something only if that agent's class is yours. */
  getState(neighbour: number, slot: number): number;
}

/** What is the same for all agents of a class in one step. */
export interface StepContext {
  /** Simulated seconds at the start of the step, and its length. */
  readonly time: number;
  readonly stepSeconds: number;
  /** Counts up by 1 with each step. */
  readonly step: number;
  /** Multiply default lengths and speeds by it. */
  readonly unitScale: number;
  readonly navCellSize: number;
  /** The config's: no agent waits longer for its next `move`. */
  readonly maxMoveInterval: number;
  /** Whether agents are snapped to a ground source. */
  readonly hasGround: boolean;
  /** Whether the crowd has a walkable mesh. Each of the `players` then stands on its nearest point of that. */
  readonly hasFloors: boolean;
  readonly players: readonly Readonly<Player>[];
  /** The class's `sharedFloats` in this crowd. They start at 0, and are saved and hashed. */
  readonly shared: Float64Array;
  /** From 0 up to 1. Follows from the crowd's seed, the step, the agent and the number of calls. */
  random(): number;
}

/** One agent at its turn to move. The object is reused for every agent, so keep nothing from it. */
export interface MoveContext extends StepContext {
  readonly entity: number;
  readonly index: number;
  readonly id: number;
  readonly kind: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** How it really moved in the last step. */
  readonly velocity: Readonly<Vector3>;
  /** A unit vector. */
  readonly facing: Readonly<Vector2>;
  /** Its top speed, with its own variation. */
  readonly speed: number;
  readonly radius: number;
  /** Since its last `move`; one step at its first. */
  readonly deltaSeconds: number;
  /** Whether this is its first `move` since it was spawned, or since an order, a hold or a time as a proxy. */
  readonly isFirstMove: boolean;
  /** Whether it moves in every step, being near a player. */
  readonly isNear: boolean;
  /** Seconds since it was spawned, and the age at which it is removed, or Infinity. */
  readonly age: number;
  readonly lifetime: number;
  readonly animation: number;
  /** The simulated time at which that began. */
  readonly animationStart: number;

  /** The closest by distance ÷ `chaseWeight`, and the true distance to it. With none, its own place and Infinity. */
  readonly closestPlayer: Readonly<Player>;
  readonly closestPlayerDistance: number;
  /** False only if every player, chased or not, is at least three times the sum of their two radii away. It costs nothing. */
  readonly isByPlayer: boolean;
  /** On a walkable mesh, whether the player is more than `agentHeight` above or below. Its distance then includes that height. */
  isOnOtherFloor(player: Readonly<Player>): boolean;

  /**
   * The velocity that carries it until its next `move`; 0 at the start of each. On the ground plane it is cut to
   * `speed`. With `hasGround` or `hasFloors`, z counts only for a class that `flies`.
   */
  readonly predictedMovement: Vector3;
  /** What became of its last `predictedMovement` at walls, players and full cells, before any avoidance. */
  readonly lastMovement: Readonly<Vector2>;

  /** The nav cell under it, and the one it was in at its last `move`. */
  readonly cell: NavCell;
  readonly lastCell: NavCell;
  /** The next cell the way it faces, and those an eighth of a turn toward +y from +x (left) and the other way. */
  readonly cellAhead: NavCell;
  readonly cellAheadLeft: NavCell;
  readonly cellAheadRight: NavCell;
  /** Clamped to the nav bounds. */
  getCell(x: number, y: number): NavCell;
  /** The next cell that way, in eighths of a turn from +x toward +y. It reuses the view of `getCell`. */
  cellToward(octant: number): NavCell;
  /** How many agents of its size a nav cell takes before far agents wait outside. */
  readonly cellCapacity: number;
  /** Whether its kind can climb, which none does on a walkable mesh. */
  readonly canClimb: boolean;
  /** Whether its profile has a `flyHeight`. It then sees no walls, and its way to a player is straight. */
  readonly isFlyer: boolean;
  /** Of the highest ground exactly under it; 0 where there is none. Each read is a trace. On a walkable mesh, of its floor. */
  readonly groundHeight: number;
  /** `cell.nearWall` and `cell.occupancy`, at no cost. */
  readonly isByWall: boolean;
  readonly cellOccupancy: number;
  /** From the nearest wall that stops it to its centre, if one is within `range`. */
  awayFromWall(range: number): Readonly<Vector2> | undefined;
  /** The same within 1.4 radii and its longest move. The engine needs that search anyway, so it costs little. */
  readonly wallInReach: Readonly<Vector2> | undefined;
  /** A unit vector along the cheapest way to `closestPlayer`, if that is known: within 96 wall tiles, or anywhere on a walkable mesh. */
  readonly wayToPlayer: Readonly<Vector2> | undefined;
  /** The same at any distance, on a level of up to 2048 × 2048 wall tiles. It costs ten times as much to ask. */
  readonly longWayToPlayer: Readonly<Vector2> | undefined;

  /** The nearest other active agents within `radius`, at any detail level: `limit` of them, 8 by default, 64 at most. */
  neighbours(radius: number, limit?: number): Neighbours;
  /** The same among the awake agents that have full avoidance. It is faster, and needs no memory for far agents. */
  nearNeighbours(radius: number, limit?: number): Neighbours;

  /** A float for the class, beside its `stateFloats`. It is 0 at a first move and after a teleport, and is saved. */
  memo: number;
  /** One of the class's `stateFloats` for this agent. They start at 0, last through orders, and are saved and hashed. */
  getState(slot: number): number;
  setState(slot: number, value: number): void;
  /** From 0 up to 1, and the same for this agent and `salt`, a whole number, all its life. */
  trait(salt: number): number;

  /** Faces it this way until its next `move`, rather than the way of travel. */
  setFacing(x: number, y: number): void;
  setScale(scale: number): void;
  /** Starts one of its kind's animations, unless that is playing. One that the kind lacks is ignored. */
  setAnimation(animation: number): void;
  getCustomData(slot: number): number;
  setCustomData(slot: number, value: number): void;
  /** Queues it for removal at the start of the next tick. */
  remove(): void;
}
