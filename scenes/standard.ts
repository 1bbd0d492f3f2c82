import { seededRandom } from './random.js';
import { RADIUS, TILE, centreOf, tilesBetween, type Scene, type Vector } from './scene.js';

export interface SceneOptions {
  /** Degrees about the origin. Only for scenes without walls, since tiles cannot turn. */
  rotation?: number;
  /** Moves the whole scene. Rounded to whole tiles in a scene with walls. */
  offset?: Vector;
  /** Radii drawn evenly from this range. Blocks are spread out, so that the largest start clear of each other. */
  radii?: { min: number; max: number };
  /** A share of the agents gets this radius. Blocks keep their spacing, so that the density stays comparable. */
  giants?: { share: number; radius: number };
  seed?: number;
}

interface Layout {
  groups: { members: Vector[]; goal: Vector }[];
  walls?: Vector[];
}

/** Room between neighbours in a block: at the default radius they stand 40 apart. */
const BLOCK_GAP = 10;
/** Half of the door's and the corridor's width of 240, in tiles. */
const HALF_OPENING = 3;
const HALF_CORRIDOR = 600;

/** A square grid, centred on `y`, whose front rank is at `frontX` and whose other ranks lie toward `side`. */
function block(count: number, spacing: number, frontX: number, side: 1 | -1, y = 0): Vector[] {
  const files = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => ({
    x: frontX + side * Math.floor(index / files) * spacing,
    y: y + ((index % files) - (files - 1) / 2) * spacing,
  }));
}

function swappingBlocks(count: number, spacing: number, frontX: number, shift: number): Layout['groups'] {
  const west = block(Math.ceil(count / 2), spacing, -frontX, -1);
  const east = block(Math.floor(count / 2), spacing, frontX, 1, shift);
  return [
    { members: west, goal: centreOf(east) },
    { members: east, goal: centreOf(west) },
  ];
}

/** A wall down one column, with an opening in the middle, so long that nobody gains by going round it. */
function wallWithOpening(column: number, count: number, spacing: number): Vector[] {
  const reach = Math.ceil(Math.max(2400, 3 * Math.sqrt(count) * spacing) / TILE);
  return [
    ...tilesBetween(column, -reach, column, -HALF_OPENING - 1),
    ...tilesBetween(column, HALF_OPENING, column, reach - 1),
  ];
}

function build(kind: string, count: number, options: SceneOptions, layOut: (spacing: number) => Layout): Scene {
  const { rotation = 0, offset = { x: 0, y: 0 }, radii, giants, seed = 1 } = options;
  const { groups, walls = [] } = layOut(2 * (radii?.max ?? RADIUS) + BLOCK_GAP);
  if (rotation !== 0 && walls.length > 0) throw new Error(`The ${kind} scene has walls, and cannot be turned.`);

  const tileShift = { x: Math.round(offset.x / TILE), y: Math.round(offset.y / TILE) };
  const shift = walls.length > 0 ? { x: tileShift.x * TILE, y: tileShift.y * TILE } : offset;
  const cos = Math.cos((rotation * Math.PI) / 180);
  const sin = Math.sin((rotation * Math.PI) / 180);
  const place = ({ x, y }: Vector): Vector => ({ x: x * cos - y * sin + shift.x, y: x * sin + y * cos + shift.y });

  const random = seededRandom(seed);
  const drawRadius = (): number => {
    if (giants && random.next() < giants.share) return giants.radius;
    return radii ? radii.min + random.next() * (radii.max - radii.min) : RADIUS;
  };

  const scene: Scene = {
    name: `${kind} ${count}`,
    agents: [],
    walls: walls.map(({ x, y }) => ({ x: x + tileShift.x, y: y + tileShift.y })),
    orders: [],
  };
  for (const { members, goal } of groups) {
    const agents = members.map((member) => scene.agents.push({ ...place(member), radius: drawRadius() }) - 1);
    scene.orders.push({ agents, goal: place(goal) });
  }
  return scene;
}

/** One block, ordered 4000 east. */
export function march(count: number, options: SceneOptions = {}): Scene {
  return build('march', count, options, (spacing) => {
    const members = block(count, spacing, 0, -1);
    const { x, y } = centreOf(members);
    return { groups: [{ members, goal: { x: x + 4000, y } }] };
  });
}

/** Two blocks, 400 apart and one shifted 7 sideways, each ordered to the other's centre. */
export function cross(count: number, options: SceneOptions = {}): Scene {
  return build('cross', count, options, (spacing) => ({ groups: swappingBlocks(count, spacing, 200, 7) }));
}

/** A circle of radius 8 × count, each agent with its own order to the opposite point. */
export function circle(count: number, options: SceneOptions = {}): Scene {
  return build('circle', count, options, () => ({
    groups: Array.from({ length: count }, (_, index) => {
      const angle = (2 * Math.PI * index) / count;
      const start = { x: 8 * count * Math.cos(angle), y: 8 * count * Math.sin(angle) };
      return { members: [start], goal: { x: -start.x, y: -start.y } };
    }),
  }));
}

/** One block 400 before a wall with a gap of 240, ordered to its mirror image beyond. */
export function door(count: number, options: SceneOptions = {}): Scene {
  return build('door', count, options, (spacing) => {
    const members = block(count, spacing, -400, -1);
    const { x, y } = centreOf(members);
    return { groups: [{ members, goal: { x: TILE - x, y } }], walls: wallWithOpening(0, count, spacing) };
  });
}

/** Two blocks, each 200 outside one end of a corridor 1200 long and 240 wide, ordered to swap. */
export function corridor(count: number, options: SceneOptions = {}): Scene {
  const end = HALF_CORRIDOR / TILE;
  return build('corridor', count, options, (spacing) => ({
    groups: swappingBlocks(count, spacing, HALF_CORRIDOR + 200, 0),
    walls: [
      ...wallWithOpening(-end, count, spacing),
      ...wallWithOpening(end - 1, count, spacing),
      ...tilesBetween(1 - end, -HALF_OPENING - 1, end - 2, -HALF_OPENING - 1),
      ...tilesBetween(1 - end, HALF_OPENING, end - 2, HALF_OPENING),
    ],
  }));
}

export const STANDARD_SCENES = { march, cross, circle, door, corridor };
export type SceneKind = keyof typeof STANDARD_SCENES;

/** The size at which each scene's motion is judged, and the seconds within which 95% must have arrived. */
export const MOTION_SCENES = [
  { kind: 'cross', count: 1000, t95: 30, reversals: 1.84 },
  { kind: 'circle', count: 250, t95: 47, reversals: 0.33 },
  { kind: 'door', count: 500, t95: 33, reversals: 1.26 },
  { kind: 'corridor', count: 200, t95: 28, reversals: 1.14 },
] as const;
