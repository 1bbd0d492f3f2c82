import type { ObstacleShape, OrderOptions, PriorityOptions } from '../../src/index.js';
import { spot, trianglesOf, type Spot } from '../meshes.js';
import { seededRandom, type Random } from '../random.js';
import { MESH_NAMES, storyMesh, type Action, type Deed, type Story } from './story.js';
import { varyStory } from './vary.js';

/** The seconds of a story in which things are done. */
const EVENTFUL_SECONDS = 15;

/** What the parts of one story are drawn from. */
interface Setting {
  random: Random;
  tile: number;
  radius: number;
  hasMesh: boolean;
  hasExact: boolean;
  /** A point of the level, which may be inside a wall. */
  anywhere(): Spot;
}

const chance = (random: Random, share: number): boolean => random.next() < share;
const times = <T>(count: number, make: (k: number) => T): T[] => Array.from({ length: count }, (_, k) => make(k));

function randomShape({ random, anywhere }: Setting, largest: number): ObstacleShape {
  const { x, y } = anywhere();
  const [width, height] = [random.integer(10, largest), random.integer(10, largest)];
  const form = random.pick(['rectangle', 'circle', 'slanting wall']);
  if (form === 'rectangle') return { x: x - random.integer(0, width), y: y - random.integer(0, height), width, height };
  if (form === 'circle') return { x, y, radius: width / 2 };
  const [lean, thickness] = [random.integer(-largest, largest), random.integer(6, 60)];
  return { points: [x, y, x + thickness, y, x + thickness + lean, y + height, x + lean, y + height] };
}

function randomObstacle(setting: Setting): Deed {
  const { random, hasExact, hasMesh } = setting;
  const options = {
    ...(hasExact && chance(random, 0.8) && { exact: true }),
    ...(hasMesh && chance(random, 0.3) && random.pick([{ maxHeight: 100 }, { minHeight: 100 }])),
  };
  return { call: 'addObstacle', args: [randomShape(setting, 200), options] };
}

function randomTile({ anywhere, tile }: Setting): [number, number] {
  const { x, y } = anywhere();
  return [Math.floor(x / tile), Math.floor(y / tile)];
}

function randomArea(setting: Setting): Deed {
  const options = setting.random.pick([{ speed: 0.5 }, { speed: 2 }, { cost: 20 }, { speed: 0.7, cost: 0.5 }]);
  return { call: 'addArea', args: [randomShape(setting, 400), options] };
}

function randomLink({ random, anywhere }: Setting): Deed {
  const options = random.pick([{}, { seconds: 0 }, { seconds: 0.5 }, { seconds: 1, cost: 10 }]);
  return { call: 'addLink', args: [{ from: anywhere(), to: anywhere(), oneWay: chance(random, 0.3), ...options }] };
}

/** A fence, perhaps a wall across with two doors, and pillars. */
function tileWalls(setting: Setting, cols: number, rows: number): Deed[] {
  const { random, tile, radius } = setting;
  const wall = (col: number, row: number, endCol: number, endRow: number): Deed => ({
    call: 'addObstacle',
    args: [{ minX: col * tile, minY: row * tile, maxX: endCol * tile, maxY: endRow * tile }],
  });
  const walls = [
    wall(-1, -1, cols + 1, 0),
    wall(-1, rows, cols + 1, rows + 1),
    wall(-1, 0, 0, rows),
    wall(cols, 0, cols + 1, rows),
  ];
  if (chance(random, 0.5)) {
    const col = random.integer(cols >> 2, cols >> 1);
    const door = Math.ceil((radius * random.pick([2.2, 3, 5])) / tile);
    const row = random.integer(1, rows >> 2);
    walls.push(wall(col, 0, col + 1, row));
    if (row + 2 * door < rows) walls.push(wall(col, row + door, col + 1, rows - door));
  }
  return [...walls, ...times<Deed>(random.integer(0, 40), () => ({ call: 'addWallTile', args: randomTile(setting) }))];
}

function randomEdit(setting: Setting): Deed {
  const { random } = setting;
  const lists = ['getObstacleRemovers', 'getObstacleRemovers', 'getAreaRemovers', 'getLinkRemovers'] as const;
  return random.pick<() => Deed>([
    () => randomObstacle(setting),
    () => randomObstacle(setting),
    () => ({ call: 'addWallTile', args: randomTile(setting) }),
    () => ({ call: 'removeWallTile', args: randomTile(setting) }),
    () => ({ call: 'takeAway', list: random.pick(lists), nth: random.integer(0, 3) }),
    () => ({ call: 'takeAway', list: random.pick(lists), nth: random.integer(0, 3) }),
    () => random.pick([randomArea, randomLink])(setting),
  ])();
}

function randomPriority(random: Random): PriorityOptions {
  return random.pick([{}, {}, {}, { queue: true }, { queue: true }, { interrupt: true }, { interrupt: 'replace' }]);
}

function randomFormation({ random, radius }: Setting, count: number): OrderOptions {
  const offsets = times(count, (k) => [-3 * radius * (k >> 1), (k % 2 ? 2 : -2) * radius]).flat();
  const shapes = ['blob', 'box', 'wedge', 'current', { columns: random.integer(1, 5) }, { offsets }] as const;
  return {
    ...(chance(random, 0.6) && { shape: random.pick(shapes) }),
    ...(chance(random, 0.25) && { keepRanks: true }),
    ...(chance(random, 0.15) && { matchSpeed: true }),
    ...(chance(random, 0.15) && { facing: random.integer(-3, 3) }),
    ...(chance(random, 0.08) && { arriveRadius: random.integer(40, 150) }),
    ...(chance(random, 0.05) && { onUnreachable: 'wait' }),
  };
}

function randomMove(setting: Setting, who: number[], priority: PriorityOptions): Deed {
  const options = { ...randomFormation(setting, who.length), ...priority };
  return { call: 'setAgentsTarget', who, args: [setting.anywhere(), options] };
}

function randomCommand(setting: Setting, groups: number[][]): Deed {
  const { random, anywhere } = setting;
  const group = chance(random, 0.15) ? groups.flat() : random.pick(groups);
  const who = chance(random, 0.7) ? group : group.filter(() => chance(random, 0.5));
  const priority = randomPriority(random);
  const follow = (): Deed => {
    const target = random.pick(groups.flat());
    const reach = random.pick([
      {},
      { distance: random.integer(40, 200) },
      { range: random.integer(0, 150) },
      { range: random.integer(50, 300), needsSight: true },
    ]);
    const options = { ...reach, ...(priority.interrupt && priority) };
    return { call: 'follow', who: who.filter((name) => name !== target), target, options };
  };
  const approach = (): Deed => {
    const options = { range: random.pick([0, 0, 30, 120]), ...priority };
    return { call: 'setAgentsApproach', who, args: [randomShape(setting, 150), options] };
  };
  const patrol = (): Deed => {
    const options = { ...randomFormation(setting, who.length), ...priority };
    return { call: 'setAgentsPatrol', who, args: [times(random.integer(2, 4), anywhere), options] };
  };
  const velocity = { x: random.integer(-300, 300), y: random.integer(-300, 300), z: 0 };
  return random.pick<() => Deed>([
    ...times(6, () => () => randomMove(setting, who, priority)),
    follow,
    follow,
    approach,
    approach,
    patrol,
    () => ({ call: 'setAgentsPaused', who, args: [chance(random, 0.7)] }),
    () => ({ call: 'setAgentsHold', who, args: [chance(random, 0.7)] }),
    () => ({ call: 'setAgentsMoveVelocity', who: who.slice(0, 2), args: [velocity] }),
    () => ({ call: 'setAgentsSpeed', who, args: [random.integer(80, 400)] }),
    () => ({ call: 'stopAgents', who, args: [] }),
    () => ({ call: 'removeAgents', who: who.filter(() => chance(random, 0.4)), args: [] }),
  ])();
}

/** A block of agents, named from `firstName` on. */
function randomGroup({ random, radius, anywhere }: Setting, firstName: number, isHorde: boolean): Deed[] {
  const { x, y, z } = anywhere();
  const [hasSizes, hasSpeeds, team] = [!isHorde && chance(random, 0.3), chance(random, 0.3), random.integer(0, 1)];
  return times(random.integer(1, random.pick([3, 8, 18])), (k) => ({
    call: 'spawn',
    name: firstName + k,
    place: spot(x + 3 * radius * (k % 3), y + 3 * radius * Math.floor(k / 3), z),
    ...(hasSizes && { radius: Math.round(radius * random.pick([0.6, 1, 1.6])) }),
    ...(hasSpeeds && { speed: random.integer(80, 300) }),
    ...(team > 0 && { team }),
    ...(isHorde && { isHorde }),
  }));
}

function pointPicker(random: Random, mesh: Story['mesh'], width: number, height: number): () => Spot {
  if (!mesh) return () => spot(random.integer(1, width - 1), random.integer(1, height - 1), 0);
  const triangles = trianglesOf(storyMesh(mesh.name, mesh.unitsPerMetre));
  let total = 0;
  const areasUpTo = triangles.map(
    ([a, b, c]) => (total += Math.abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x))),
  );
  return () => {
    const area = random.next() * total;
    const [a, b, c] = triangles[areasUpTo.findIndex((sum) => sum > area)];
    const [low, high] = [random.next(), random.next()].sort((first, second) => first - second);
    const mix = (axis: keyof Spot): number => Math.round(low * a[axis] + (high - low) * b[axis] + (1 - high) * c[axis]);
    return spot(mix('x'), mix('y'), mix('z'));
  };
}

/** Many points fall by earlier ones, so that groups share goals, and walls land on agents, goals and links. */
function revisiting(random: Random, pickPoint: () => Spot): () => Spot {
  const recent: Spot[] = [];
  return () => {
    const fresh = pickPoint();
    const point = recent.length > 0 && chance(random, 0.4) ? random.pick(recent.slice(-8)) : fresh;
    recent.push(point);
    return point;
  };
}

/** A small level, a few groups, and some seconds of orders and edits. */
export function randomStory(seed: number): Story {
  const random = seededRandom(seed);
  const [tile, radius] = [random.pick([16, 24, 32, 40, 64]), random.integer(5, 22)];
  const dt = random.pick([1 / 60, 1 / 60, 1 / 30, 1 / 30, 1 / 20, 0.1]);
  const config: Story['config'] = {
    radius,
    wallTileSize: tile,
    speed: random.pick([100, 150, 200, 300]),
    ...(chance(random, 0.3) && { navigationMode: 'aStar' }),
    ...(chance(random, 0.15) && { acceleration: 0, deceleration: 0 }),
    ...(chance(random, 0.15) && { pathTileSize: random.pick([10, 40, 80]) }),
    ...(chance(random, 0.1) && { maxHoldDetour: 200 }),
  };
  const mesh = chance(random, 0.4)
    ? { name: random.pick(MESH_NAMES), unitsPerMetre: random.pick([45, 60]), erodedBy: random.pick([0, radius]) }
    : undefined;
  const [cols, rows] = times(2, () => Math.ceil(random.integer(600, 1200) / tile));
  const anywhere = revisiting(random, pointPicker(random, mesh, cols * tile, rows * tile));
  const setting: Setting = { random, tile, radius, anywhere, hasMesh: !!mesh, hasExact: chance(random, 0.45) };

  const opening = mesh ? [] : tileWalls(setting, cols, rows);
  opening.push(...times(random.integer(0, mesh ? 3 : 8), () => randomObstacle(setting)));
  if (chance(random, 0.3)) opening.push(...times(random.integer(1, 3), () => randomArea(setting)));
  if (chance(random, 0.4)) opening.push(...times(random.integer(1, 3), () => randomLink(setting)));
  const groups = times(random.integer(1, 3), (group) => {
    const spawns = randomGroup(setting, 100 * group, false);
    opening.push(...spawns);
    return spawns.map((_, k) => 100 * group + k);
  });
  if (chance(random, 0.2))
    opening.push(...randomGroup(setting, 900, true), { call: 'setPlayers', args: [[{ position: anywhere() }]] });
  opening.push(...groups.map((who) => randomMove(setting, who, {})));

  const endTick = Math.round(EVENTFUL_SECONDS / dt);
  const later = [
    ...times(random.integer(2, 20), () => randomCommand(setting, groups)),
    ...times(random.pick([0, 2, 4, 8]), () => randomEdit(setting)),
  ];
  const actions: Action[] = [
    ...opening.map((deed) => ({ ...deed, tick: 0 })),
    ...later.map((deed) => ({ ...deed, tick: chance(random, 0.15) ? 0 : random.integer(1, endTick - 1) })),
  ].sort((a, b) => a.tick - b.tick);
  return varyStory({ config, dt, mesh, actions, saveTick: random.integer(1, endTick - 1), endTick }, random);
}
