// Everything that the level's memory keeps. See schema.ts.
import { FORMATION_SHAPES } from '../base/config.js';
import { TOUCHING } from '../base/discSet.js';
import { type ArraySpec, byte, double, float, int } from './arraySpec.js';

/** Edges that are kept for one disc. Only one very much larger than a tile has more near it. */
const MAX_EDGES = 1024;
/** Nodes that may wait to be settled in one tile of a flow field. */
const MAX_QUEUED_NODES = 4096;
/** A flow field's tile has the lines that it keeps, and the range of its finite values as floats. The rest is 32 rows of free nodes, and then the values. */
const TILE_WORDS = ['cols', 'rows', 'least', 'most'];

export const LEVEL_CONSTANTS = {
  MAX_EDGES,
  MAX_QUEUED_NODES,
  /** What going in among blockers costs a route, in cells: more than any detour. */
  TOLL: 100000,
  /** The side of a square of the map of jams, in simulation units: about one agent. */
  HEAT_SQUARE: 40,
  /** What lies beyond a side of the walkable mesh that joins no other. */
  WALL: -1,
  NO_LAYER: -1,
  /** Items in a leaf of a tree of boxes. */
  LEAF_ITEMS: 4,
  /** Between the rows of a hexagonal lattice, in pitches: √3 ÷ 2. */
  HEX_ROW_STEP: 0.8660254037844386,
  TOUCHING,
};

export const LEVEL_RECORDS = {
  /** 32-bit words for each room. The last two say where its neighbours are listed. */
  RoomWord: ['minX', 'minY', 'maxX', 'maxY', 'cost', 'isCrowded', 'isMouth', 'firstNeighbour', 'endNeighbour'],
  /** A polygon's entry for a neighbour: its number, and the ends of the side between them, as four 64-bit floats. */
  GateWord: ['room', 'unused', 'leftX', 'leftX2', 'leftY', 'leftY2', 'rightX', 'rightX2', 'rightY', 'rightY2'],
  /** 32-bit words for each face of the mesh. Its corners run anticlockwise, in quanta, and side k starts at corner k. */
  FaceWord: [
    ...['x0', 'y0', 'x1', 'y1', 'x2', 'y2', 'span0', 'span1', 'span2'],
    ...['perLength0', 'perLength1', 'perLength2', 'z', 'slopeX', 'slopeY', 'minZ', 'maxZ'],
  ],
  /** A fork of the tree of exact obstacles: its box, and where its parts start. In a leaf, `low` is -1 and `high` outlines follow. */
  ForkField: ['minX', 'minY', 'maxX', 'maxY', 'low', 'high'],
  /** 64-bit floats before the corners of an exact obstacle. */
  OutlineField: ['corners', 'thickness', 'minZ', 'maxZ'],
  TileWord: TILE_WORDS,
  /** This and the next two are of 64-bit floats. A search has its blocks, then its target, then its progress. */
  SearchField: [
    ...['rooms', 'isExact', 'slots', 'labels', 'queue', 'heat', 'ways', 'wayCount'],
    ...['minX', 'minY', 'maxX', 'maxY', 'cell', 'weight', 'leastCost', 'shortcut', 'toll'],
    ...['labelCount', 'queueSize', 'lastRoom', 'bound'],
  ],
  /** The path comes in at (x, y), straight from its last bend, between a left and a right corner. */
  Label: [
    ...['room', 'estimate', 'x', 'y', 'cost', 'bendX', 'bendY', 'bendCost', 'leftX', 'leftY', 'rightX', 'rightY'],
    ...['parent', 'way', 'tolls', 'delay'],
  ],
  /** A formation's flood: its shape, its layout, its lattice, the bytes in use, its limits, its hash table and its progress. */
  FloodField: [
    ...['anchorX', 'anchorY', 'facingX', 'facingY', 'shape', 'columns', 'rows'],
    ...['front', 'left', 'rowStep', 'stagger', 'originX', 'originY', 'step', 'radius', 'pitch'],
    ...[
      'hasTaken',
      'used',
      'nodesLeft',
      'sitesLeft',
      'lastRank',
      'free',
      'table',
      'slots',
      'level',
      'waiting',
      'x',
      'y',
    ],
  ],
  Shape: FORMATION_SHAPES,
  /** What a flood asks about its ground. The first takes a box, the second a line, and the others a point. */
  GroundTest: ['isOpen', 'passable', 'fits', 'isTaken', 'startsAt'],
  /** A way through a link, from the room that the search reaches first. */
  WayField: ['near', 'far', 'farX', 'farY', 'cost', 'name'],
  /** How following a flow field ended. */
  Trace: ['unreached', 'onTheWay', 'atSource'],
};

/** The level's memory. It is apart from the agents', so that it can grow while the stores stay where they are. */
export const LEVEL = { tiles: int, areas: int, heap: byte } as const satisfies Record<string, ArraySpec>;

/** What the level's functions work in and answer with. There is one of each, for the calling thread. */
export const LEVEL_SCRATCH = {
  /** The edges near one disc, and the lines that it must stay before. */
  edges: { ...double, width: 4 * MAX_EDGES },
  fences: { ...double, width: 3 * MAX_EDGES },
  /** One sector's nodes. `gaps` is lent to whichever function runs after `rasterise`. */
  gaps: { ...float, width: 1024 },
  costs: { ...float, width: 1024 },
  freeRows: { ...int, width: 32 },
  crowdedRows: { ...int, width: 32 },
  /** One tile of a flow field in the making, what it offers its four neighbours, and the tile when it is done. */
  values: { ...float, width: 34 * 34 },
  queue: { ...double, width: MAX_QUEUED_NODES },
  offers: { ...float, width: 4 },
  tile: { ...int, width: TILE_WORDS.length + 32 + 1024 },
} as const satisfies Record<string, ArraySpec>;

/** 64-bit floats in the level's header: its settings, a lattice, and the numbers that a call takes and gives. */
export const LEVEL_DOUBLES = [
  ...['tileSize', 'tilesPerUnit', 'erodedBy', 'stepHeight'],
  ...['cell', 'classRadius', 'nearWallCost', 'nearWallRange', 'leastCost'],
  ...['x', 'y', 'z', 'toX', 'toY', 'toZ', 'radius', 'reach', 'cost', 'beyond'],
];

/** Integers in the level's header: the blocks and the counts of the walkable mesh, the exact obstacles and the flood. A block is 0 for none. */
export const LEVEL_WORDS = [
  ...['faces', 'spans', 'faceTree', 'marks', 'faceCount', 'meshVersion'],
  ...['outlines', 'outlineRoots', 'flood'],
];
