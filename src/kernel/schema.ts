// Everything that the agents' memory keeps, and every value that an agent has. scripts/build-kernel.ts turns these lists,
// and those of the other schemas, into the constants of generated/layout.ts, which TypeScript and AssemblyScript both read.
import { type ArraySpec, byte, double, float, int } from './arraySpec.js';
import { GROUND_TRACES } from './groundSchema.js';

/**
 * What every agent has, by dense index. A column is saved, hashed, moved on removal and reset on spawning by being
 * listed here. Places are in quanta, and other lengths in simulation units unless they say otherwise.
 */
export const COLUMNS = {
  x: int,
  y: int,
  slotX: int,
  slotY: int,
  /** The point that it walks straight at, or last did. */
  aimX: int,
  aimY: int,
  /** Where its order sent it, or far along the way that its class wants. It settles who gives way, and whether two want the same ground. */
  goalX: int,
  goalY: int,
  flags: int,
  status: int,
  /** The `FIELDS` whose stores lag behind the columns. */
  unpublished: byte,
  team: byte,
  profile: { Type: Int16Array, initial: -1 },
  /** The layer of walls that stops it. It follows from its team, its profile and the gates. */
  layer: { Type: Uint16Array },
  kind: { Type: Int16Array, initial: -1 },
  group: { ...int, initial: -1 },
  entity: int,
  id: int,
  /** How it really moved in the last step. */
  velocityX: float,
  velocityY: float,
  /** The velocity that its legs give it, before contacts and walls. */
  driveX: float,
  driveY: float,
  /** The velocity it would like if it were alone. */
  preferredX: float,
  preferredY: float,
  /** What avoidance adds to that. */
  sidestepX: float,
  sidestepY: float,
  facingX: { ...float, initial: 1 },
  facingY: float,
  radius: float,
  /** Its top speed on plain ground, and on the ground where it stands. */
  plainSpeed: float,
  speed: float,
  /** The length of its route after the aim. */
  beyond: float,
  /** Its order's `arriveRadius`, or 0. */
  arriveRadius: float,
  /** The least distance that it has had left to go. */
  best: float,
  /** Seconds for which it has been on its way without progress. See jams.ts. */
  stall: float,
  /** Seconds for which it has been parked without getting nearer to its slot. */
  unrest: float,
  /** Its upward speed. */
  riseRate: float,
  /** The beat by which its class must move it again. */
  nextMoveAt: int,
  /** These two are in world units, as the components hold them. */
  height: float,
  ownSpeed: { ...float, initial: -1 },
} as const satisfies Record<string, ArraySpec>;

/** Columns that take no memory until a crowd first needs one of them. Until then TypeScript sees them empty. */
export const OPTIONAL_COLUMNS = {
  /** On a walkable mesh: the height of the floor under it and under its slot, and the face that it was last on + 1. */
  z: float,
  slotZ: float,
  face: int,
  /** On a walkable mesh: it slows for its aim as if it had to stop this far beyond, so as not to overshoot a sharp corner. */
  runOut: float,
  /** With `RIDING`, how fast its slot moves. With `CONTROLLED`, the velocity that the game has asked for. */
  slotVelocityX: float,
  slotVelocityY: float,
  /** How far from its goal an engaged agent lets itself be pushed. */
  leash: float,
} as const satisfies Record<string, ArraySpec>;

/** The extras that the kernel uses. Each has an arena of its own. */
export const KERNEL_EXTRAS = {
  /** 0 until a trace has hit. */
  groundNormals: { ...float, width: 3 },
  /** For drawing: x, y and the bits of the height before the last fixed step, and -1 unless it has since been spawned or teleported. */
  previousPlaces: { ...int, width: 4 },
} as const satisfies Record<string, ArraySpec>;

const ofMass = { ...float, section: 'mass' } as const;

/** Columns that each take no memory until a crowd first uses them. */
const NAMED_EXTRAS = {
  ...KERNEL_EXTRAS,
  /** Units walked since it was last traced. */
  walkedUntraced: float,
  /** In quanta, while `spreadPlanning` has put off its slot: where it stood when it was ordered. */
  orderedAt: { ...int, width: 2 },
  /** The speed that its group keeps to, or 0. */
  pace: float,
  /** The ring round its target that its slot is in. See orders/places.ts. */
  ring: byte,
  /** The way through a link that it is making for. */
  way: int,
  /** The height of the ground under a flyer, in world units. */
  groundBelow: float,
  /** The beat of its class's last move. If that is also `nextMoveAt`, it moves in every step. */
  lastMoveAt: int,
  memo: ofMass,
  /** The height, in world units, from which it began to climb. */
  climbBase: ofMass,
  /** The time at which it got its kind, and until which an impact keeps it a proxy. */
  born: ofMass,
  proxyUntil: ofMass,
  /** 0 stands for 1. */
  scale: ofMass,
  /** Its animation + 1, or 0 for no change yet, and the time at which that began. */
  animation: { ...ofMass, width: 2 },
  /** A bit for each custom float that has been set. */
  customSet: { ...ofMass, Type: Uint16Array },
  /** The last even and the last odd tick after which a change is reported. */
  animationChanged: { ...ofMass, ...int, width: 2 },
  customChanged: { ...ofMass, ...int, width: 2 },
} as const satisfies Record<string, ArraySpec>;

/** Those, and the sixteen numbered floats of movement classes and of games. */
export const EXTRAS = {
  ...NAMED_EXTRAS,
  ...Object.fromEntries(Array.from({ length: 32 }, (_, k) => [(k < 16 ? 'state' : 'custom') + (k % 16), ofMass])),
} as typeof NAMED_EXTRAS & Record<`state${number}` | `custom${number}`, typeof ofMass>;

/** The components' arrays, by entity id and in world units. Where a game brings its own Position, a copy of that. */
export const STORES = {
  x: double,
  y: double,
  height: float,
  velocityX: float,
  velocityY: float,
  slotX: float,
  slotY: float,
  speed: { ...float, initial: -1 },
} as const satisfies Record<string, ArraySpec>;

/**
 * What neighbours read of the agents in a step, sorted by grid cell. Nothing here outlives the step.
 * assembly/agents/pairing.ts borrows the eight from `evenX` to `mobility` by their order, so `negotiate` must read none of them.
 */
export const SORTED = {
  /** The dense index. */
  agent: int,
  cell: int,
  /** Two buffers of places: each contact pass reads one and writes the other. Until then they are lent to the sort. */
  evenX: int,
  evenY: int,
  oddX: int,
  oddY: int,
  velocityX: float,
  velocityY: float,
  /** In quanta. NaN for a giant, which no distance is less than. */
  radius: float,
  /** How readily it is pushed; 0 is never. */
  mobility: float,
  z: float,
  flags: int,
  team: byte,
  /** Whom it may touch, as offsets from its own sorted index. */
  neighbours: { Type: Int16Array, width: 8 },
  /** Two bits for each of those, lowest first: see assembly/agents/neighbours.ts. */
  neighbourRules: { Type: Uint16Array },
  /** The flags that the step has found for it. `commit` adds those that it keeps. */
  touch: int,
  /** On a walkable mesh, the face under its next place. */
  face: int,
} as const satisfies Record<string, ArraySpec>;

/** The first sorted index of each grid cell, and the list that a pass over one block of agents answers with. */
export const SCRATCH = { cellStarts: int, list: int } as const satisfies Record<string, ArraySpec>;

/** The agents that a getter asks about, their scales, and its answer: a place each, or fewer matrices. */
export const DRAWN = {
  agent: int,
  size: float,
  values: { ...float, width: 3 },
} as const satisfies Record<string, ArraySpec>;

/** A copy of one `TraceBatch`, and the agent that each of its entries is for. */
export const TRACED = { ...GROUND_TRACES, agent: int } as const satisfies Record<string, ArraySpec>;

/** Bits of the `flags` column: what the passes of a step read. An agent is in exactly one of the first four modes. */
export const FLAGS = [
  'TRAVELLING', // Walks at its aim, on the way to its slot.
  'PARKED', // Keeps to its slot.
  'STEERED', // Its class sets its preferred velocity, and it avoids others.
  'CARRIED', // Its class sets its velocity, and it takes no part in avoidance or contacts.
  'ASLEEP', // Parked or carried, and nothing has disturbed it.
  'LOOSE', // Parked, and takes wherever it ends up as its slot.
  'RETURNING', // Parked, and on its way back to its slot. Worked out in each step, for the sorted flags.
  'DIRECT', // Its aim is its slot.
  'KNOCKED',
  'HOLDING',
  'FROZEN',
  'PAUSED', // Stands, and keeps its mode and its orders.
  'INACTIVE',
  'RIDING', // Its slot moves, and it keeps pace with that.
  'CONTROLLED', // Travels at the game's velocity, with no order.
  'ENGAGED', // Parked within range of its target.
  'STATIONED', // Has approached a building, and stands there.
  'CROSSING', // Is on a link. It keeps its mode and its orders for when it is across.
  'FLYING', // Passes over walls and walkers.
  'YIELDING', // Backs out of a passage.
  'SLIPPING', // Has been jammed so long that it squeezes past others.
  'WAITING', // Is shut out by those who do not give way, and stands until they do.
  'RETRACING', // Parked, and swept round a corner. Its aim is a corner on the way back.
  'IN_FORMATION', // Has a slot in a formation, so `Param.squeeze` applies near it.
  'NEAR_SLOT',
  'FOLLOWED', // Others follow it. They would drive it before them if it stepped aside.
  'OVERLAPPING', // This and the next four are what the last step found.
  'JOSTLED',
  'PRESSED',
  'AT_WALL',
  'AT_BARRIER', // Touches an agent that does not give way to it.
];

/** Bits of the `status` column: what the systems read. The first five are requests from the kernel. */
export const STATUS = [
  'NEEDS_AIM',
  'ARRIVED',
  'STUCK',
  'OUSTED', // Somebody else has its slot, or there is no room left.
  'TURNING', // Turns on the spot to its formation's facing.
  'OPPOSED', // Has backed out for others since it last made progress, so its stall says nothing of the room ahead.
  'ORDERED', // Has an unfinished order. Exactly the others carry the `Settled` tag.
  'WATCHED', // Its order needs looking at while it runs.
  'IN_RANGE', // Of its target. It is engaged, or keeps pace with one that walks away.
  'OWN_RADIUS',
  'OWNED', // The crowd made its entity, and so destroys it.
  'REMOVING',
  'UNPLACED', // It or its slot may overlap a wall.
  'UNGROUNDED', // Has not been traced to the ground since it was spawned or teleported.
  'UNTRACED', // Is still to be traced in this round of the trace cap.
  'LISTED', // Is in a list that is being made.
  'AIRBORNE', // Flies, climbs or is a proxy: the ground does not set its height, and walls do not put it out.
  'HEADS_FOR_LINK', // Its aim is the mouth of its `way`.
  'OVERSHOT', // Has swung past a turn, and brakes for its aim until it is well round that.
  'PROXY',
  'KEPT_PROXY',
];

/** Bits for the parts of the components, as the passes that compare and publish them tell them apart. */
export const FIELDS = ['PLACE_FIELD', 'HEIGHT_FIELD', 'VELOCITY_FIELD', 'SLOT_FIELD', 'SPEED_FIELD'];

export const MASKS = {
  MODES: ['TRAVELLING', 'PARKED', 'STEERED', 'CARRIED'],
  ROAMING: ['STEERED', 'CARRIED'],
  FIXED: ['HOLDING', 'FROZEN', 'PAUSED'],
  ABSENT: ['INACTIVE', 'CARRIED', 'CROSSING'],
  IN_JAM: ['YIELDING', 'SLIPPING', 'WAITING', 'RETRACING'],
  ALL_FIELDS: FIELDS,
};

/** Integers in the header. */
export const WORDS = [
  'agentCount',
  'awakeCount',
  'sleepingCount',
  'hasTravellers',
  'sortedCount',
  'hasGiants',
  'hasWrites',
  'maxCells',
  'gridCols',
  'gridRows',
  'gridX', // The grid's low corner, in quanta.
  'gridY',
  'cellsPerQuantum', // Times 2³².
  'avoidTurns', // In this and the next four, bit (index & 31) says that it is this agent's turn.
  'huddledTurns',
  'negotiateTurns',
  'aimTurns',
  'unhurriedTurns',
  'lotteryTurn', // Goes up 32 times a second.
  'hasTeamRules',
  'hasFlyers',
  'hasEngaged',
  'hasProfiles',
  'hasWalls', // 0 when nothing collides with walls.
  'hasFloors', // There is a walkable mesh.
  'passesWalls', // On that mesh, only its own edges stop agents.
  'isSnapping',
];

/** 32-bit floats in the header, in simulation units and seconds. */
export const PARAMS = [
  'dt',
  'settleRadius',
  'stuckTimeout',
  'avoidance', // This and the next are 1 at the default config.
  'settlePush',
  'squeeze', // `slotSpacing` where it is below 1.
  'agentHeight',
  'groundOffset',
  'regularRadius', // Agents with a larger radius are giants, and do not set the size of grid cells.
];

/** 64-bit floats in the header. The last four are the length that a sort key's unit stands for, in each row of a pairing. */
export const DOUBLES = ['unitScale', 'keyLength', 'keyLength1', 'keyLength2', 'keyLength3'];

/** This and `RECORDS` are for the build alone. An array's spec that read either would put all of it in a game's bundle. */
export const CONSTANTS = {
  /** Agents that a pass lists at a time. */
  BLOCK: 4096,
  /** Far agents whose turns are prepared together. */
  BATCH: 256,
  /** World units. As good as no limit to a trace, and still a number that a source can do arithmetic with. */
  NO_TRACE_LIMIT: 1e9,
  MAX_PROFILES: 255,
  TEAM_COUNT: 256,
  RULE_YIELD: 0,
  RULE_BLOCK: 1,
  RULE_IGNORE: 2,
};

/** The names of the places in records and tables. Each also gets a `length`. */
export const RECORDS = {
  /** 32-bit floats for the config and for each profile. Turns are in radians, and the last two are of one step's turn. */
  Handling: ['acceleration', 'deceleration', 'perMass', 'turnRate', 'turnCos', 'turnSin'],
  /** Rows of 64-bit floats for a `BATCH`. `reach` is how far an agent could get before its next move, or Infinity if it needs a full plan. */
  Look: ['chased', 'closest', 'nearest', 'reach'],
  LookParam: ['seconds', 'openReach', 'farDistance'],
};

/** The sizes in bytes of the tables after the header: for packing lanes, for handling, and a rule for each pair of teams. */
export const tableSizes = (): Record<string, number> => ({
  LANE_TABLES: 512,
  HANDLING: 4 * RECORDS.Handling.length * (CONSTANTS.MAX_PROFILES + 1),
  TEAM_RULES: CONSTANTS.TEAM_COUNT * CONSTANTS.TEAM_COUNT,
});
