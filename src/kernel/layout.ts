// The kernel's memory, as both sides see it. This file is compiled by TypeScript and by AssemblyScript.

/** Positions are 32-bit integers of this many steps to a simulation unit: as exact at the world's edge as at 0. */
export const QUANTA = 1024;
/** The limit of ±1,000,000 units, in quanta. The difference of two positions still fits in 32 bits. */
export const MAX_QUANTA = 1024000000;

/** Arrays of one 4-byte value for each agent, by dense index. The header holds the address of each. */
export enum Column {
  // Integers. Places are in quanta.
  x,
  y,
  slotX,
  slotY,
  /** The waypoint that a travelling agent walks at. A parked one keeps the place it was sent to. */
  aimX,
  aimY,
  flags,
  status,
  group,
  entity,
  id,
  // Floats, in simulation units and seconds.
  /** How the agent really moved in the last step. */
  velocityX,
  velocityY,
  /** The velocity that its legs give it, before contacts and walls. */
  driveX,
  driveY,
  /** The velocity it would like if it were alone. */
  preferredX,
  preferredY,
  /** What avoidance adds to that. */
  sidestepX,
  sidestepY,
  facingX,
  facingY,
  radius,
  speed,
  /** Length of the route after the waypoint. */
  beyond,
  /** The order's `arriveRadius`, or 0. */
  arriveRadius,
  /** Of two that block each other, the one with less backs out. The same for all who share a goal. */
  rightOfWay,
  /** The least distance left so far, and the seconds since that last improved. */
  best,
  stall,
  // Floats, in world units, as the components hold them.
  height,
  ownSpeed,
  count,
}

/** Arrays over the agents that take part in a step, sorted by grid cell. */
export enum Sorted {
  /** The dense index. */
  agent = 32,
  cell,
  /** Two buffers of positions; each contact pass reads one and writes the other. */
  evenX,
  evenY,
  oddX,
  oddY,
  velocityX,
  velocityY,
  /** In quanta. NaN for a giant, which no distance is less than. */
  radius,
  /** How readily the agent is pushed; 0 is never. */
  mobility,
  flags,
  /** What the contact passes found. */
  touch,
  /** As long as four of the others: 16 bytes for each agent. */
  neighbours,
  end = neighbours + 4,
}

/** Integers in the header. */
export enum Word {
  agentCount = 48,
  awakeCount,
  sleepingCount,
  /** Not 0 while any agent travels. */
  hasTravellers,
  sortedCount,
  giantCount,
  /** Address of each cell's first sorted index, and how many cells there is room for. */
  cellStarts,
  maxCells,
  gridCols,
  gridRows,
  /** The grid's low corner, in quanta, and cells to a quantum × 2³². */
  gridX,
  gridY,
  cellsPerQuantum,
  /** Bit (index & 31) says that it is this agent's turn. */
  avoidTurns,
  huddledTurns,
  negotiateTurns,
  aimTurns,
  unhurriedTurns,
  hasTeamRules,
  /** 0 when nothing collides with walls. */
  hasWalls,
  wallDirectory,
  wallRows,
  wallChunkX,
  wallChunkY,
  wallChunkCols,
  wallChunkRows,
  /** A place, in quanta, that a wall function answers with. */
  placeX,
  placeY,
  /** How many entities the copies of the stores have room for, and whether Position has a height. */
  mirrorLength,
  mirrorsHeight,
}

/** Floats in the header, in simulation units and seconds. */
export enum Param {
  dt = 88,
  acceleration,
  deceleration,
  /** Radians a second, and the cosine and sine of one step's turn. */
  turnRate,
  turnCos,
  turnSin,
  settleRadius,
  stuckTimeout,
  /** 1 at the default config. */
  avoidance,
  settlePush,
  /** `slotSpacing` where it is below 1. */
  squeeze,
  /** Agents with a larger radius are giants, and do not set the size of grid cells. */
  regularRadius,
  tileSize,
}

/** The 32-bit words that those copies take for each entity. */
export const MIRROR_FIELDS = 10;
/** Address of `unitScale`, in 64 bits. */
export const UNIT_SCALE = 504;
/** Address of 512 bytes of tables for packing lanes. */
export const LANE_TABLES = 512;
/** Address of the table of rules, a byte for each pair of teams. */
export const TEAM_RULES = 1024;
export const TEAM_COUNT = 256;
export const RULE_YIELD = 0;
export const RULE_BLOCK = 1;
export const RULE_IGNORE = 2;
export const HEADER_BYTES = TEAM_RULES + TEAM_COUNT * TEAM_COUNT;

// Bits of `Column.flags`.
/** Keeps to its slot rather than travelling. */
export const PARKED = 1 << 0;
export const ASLEEP = 1 << 1;
/** Parked, and takes wherever it ends up as its slot. */
export const LOOSE = 1 << 2;
/** Its waypoint is its slot. */
export const DIRECT = 1 << 3;
export const KNOCKED = 1 << 4;
export const HOLDING = 1 << 5;
export const FROZEN = 1 << 6;
export const INACTIVE = 1 << 7;
/** Moved by something other than the kernel's step, and invisible to it. */
export const FAR = 1 << 8;
/** Its preferred velocity is set from outside, and it has no slot to reach. */
export const SELF_STEERED = 1 << 9;
/** Backing out of a passage. */
export const YIELDING = 1 << 10;
/** Has a slot in a formation, so `Param.squeeze` applies near it. */
export const IN_FORMATION = 1 << 11;
export const NEAR_SLOT = 1 << 12;
// What the last step found.
export const OVERLAPPING = 1 << 13;
export const JOSTLED = 1 << 14;
export const AT_WALL = 1 << 15;
// Requests from the kernel, cleared by the system that serves them.
export const NEEDS_AIM = 1 << 16;
export const ARRIVED = 1 << 17;
export const STUCK = 1 << 18;
export const SLOT_MOVED = 1 << 19;
/** Turning on the spot to its formation's facing. */
export const TURNING = 1 << 20;
/** Squeezed hard in the last step. */
export const PRESSED = 1 << 21;
/** Has been jammed so long that it squeezes past others. */
export const SLIPPING = 1 << 22;
/** Others follow it. They would drive it before them if it stepped aside. */
export const FOLLOWED = 1 << 23;
export const TEAM_SHIFT = 24;

export const FIXED = HOLDING | FROZEN;
export const ABSENT = INACTIVE | FAR;
