import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { pathOfAgent } from '../commands/routes.js';
import { placeOf } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { open, openConfigured } from '../crowd/upkeep.js';
import { DIRECT, INACTIVE, TRAVELLING } from '../kernel/generated/layout.js';
import { CHUNK_TILES } from '../level/tiles/tileSet.js';
import { currentGroup } from '../orders/lifecycle.js';
import { NO_GROUP } from '../orders/orders.js';
import { forEachFlowCell } from '../routing/overlay.js';
import type { DebugDraw, DebugLine, LevelPart, Overlay } from './types.js';

export type * from './types.js';

const COLORS = {
  wall: 0x8792a8,
  gate: 0xd69e2e,
  cheapArea: 0xb7a684,
  dearArea: 0x4a7c59,
  link: 0xb794f4,
  moving: 0xffc857,
  settled: 0x6fcf97,
  slot: 0x56ccf2,
  goal: 0xeb5757,
  velocity: 0xf2f2f2,
  flow: 0x7f9cf5,
  path: 0xf687b3,
};
/** A velocity is drawn as the way that the agent covers in this many seconds. */
const VELOCITY_SECONDS = 0.4;
/** The length of a flow arrow, in routing cells. */
const ARROW_CELLS = 0.7;

const crowdOf = (source: Crowd | { crowd: Crowd }): Crowd =>
  (source as { crowd?: Crowd } | undefined)?.crowd ?? (source as Crowd);

/** The `group` of each agent's shapes, in index order: the number of its current or last order, or -1. */
export function getAgentGroups(source: Crowd | { crowd: Crowd }): Int32Array {
  const { agents, roster } = open(crowdOf(source));
  return agents.group.slice(0, roster.count);
}

/** The overlays whose config flags are on, as plain shapes. Takes an actor or a crowd, and changes neither. */
export function getDebugDraw(source: Crowd | { crowd: Crowd }): DebugDraw {
  const crowd = openConfigured(crowdOf(source));
  const draw: DebugDraw = { lines: [], circles: [], boxes: [] };
  const { drawWalls, drawAgents, showSlots, showVelocity, showNavGoals, showFlowField, showAStarPaths } =
    crowd.worldConfig;
  if (drawWalls) addLevel(crowd, draw);
  if (drawAgents || showSlots || showVelocity) addAgents(crowd, draw);
  if (showNavGoals) addGoals(crowd, draw);
  if (showFlowField) addFlow(crowd, draw);
  if (showAStarPaths) addPaths(crowd, draw);
  return draw;
}

/** A box for each tile of a wall, a gate or an area, and a line for each link with a circle at each mouth. */
function addLevel(crowd: CrowdState, { boxes, lines, circles }: DebugDraw): void {
  const { walls, areas, links } = crowd.level;
  const { wallTileSize: size, radius } = crowd.worldConfig;
  const shape = { overlay: 'drawWalls', group: NO_GROUP, height: 0 } as const;
  const addBox = (part: LevelPart, color: number, x: number, y: number): void =>
    void boxes.push({
      ...shape,
      part,
      color,
      minX: x * size,
      minY: y * size,
      maxX: (x + 1) * size,
      maxY: (y + 1) * size,
    });
  areas.forEachChunk((left, top) => {
    for (let tile = 0; tile < CHUNK_TILES * CHUNK_TILES; tile++) {
      const [x, y] = [left + (tile & 31), top + (tile >> 5)];
      const terrain = areas.terrainAt(x, y);
      if (terrain) addBox('area', terrain.cost < 1 ? COLORS.cheapArea : COLORS.dearArea, x, y);
    }
  });
  const closed = walls.solid.copy();
  walls.openGates(() => true, closed);
  walls.solid.forEach((x, y) =>
    closed.has(x, y) ? addBox('wall', COLORS.wall, x, y) : addBox('gate', COLORS.gate, x, y),
  );
  for (const { ends, oneWay } of links.all.filter((link) => link !== undefined)) {
    const line = lineOf(crowd, 'drawWalls', COLORS.link, NO_GROUP, [ends[0].x, ends[0].y, ends[1].x, ends[1].y]);
    const mouth = { ...shape, part: 'link', color: COLORS.link, radius } as const;
    const [height, toHeight] = ends.map((end) => end.height ?? 0);
    lines.push({ ...line, part: 'link', height });
    circles.push(
      { ...mouth, x: line.fromX, y: line.fromY, height },
      ...(oneWay ? [] : [{ ...mouth, x: line.toX, y: line.toY, height: toHeight }]),
    );
  }
}

function addAgents(crowd: CrowdState, { lines, circles }: DebugDraw): void {
  const { agents, worldConfig } = crowd;
  const { unitScale, quantum } = crowd.space;
  for (let index = 0; index < crowd.roster.count; index++) {
    const { x, y, height } = placeOf(crowd, index);
    const radius = agents.radius[index] * unitScale;
    const group = agents.group[index];
    const color = currentGroup(crowd, index) ? COLORS.moving : COLORS.settled;
    if (worldConfig.drawAgents) circles.push({ overlay: 'drawAgents', color, group, height, x, y, radius });
    if (worldConfig.showSlots) {
      const slot = { x: agents.slotX[index] * quantum, y: agents.slotY[index] * quantum, radius: radius / 3 };
      circles.push({ overlay: 'showSlots', color: COLORS.slot, group, height, ...slot });
    }
    const toX = x + agents.velocityX[index] * unitScale * VELOCITY_SECONDS;
    const toY = y + agents.velocityY[index] * unitScale * VELOCITY_SECONDS;
    if (worldConfig.showVelocity && (toX !== x || toY !== y)) {
      lines.push({ overlay: 'showVelocity', color: COLORS.velocity, group, height, fromX: x, fromY: y, toX, toY });
    }
  }
}

function addGoals({ orders, space: { unitScale }, worldConfig }: CrowdState, { circles }: DebugDraw): void {
  for (const group of orders.groups) {
    if (!group || group.walkers === 0) continue;
    const radius = group.arriveRadius * unitScale || worldConfig.radius;
    circles.push({
      overlay: 'showNavGoals',
      color: COLORS.goal,
      group: group.number,
      height: 0,
      x: group.anchorX * unitScale,
      y: group.anchorY * unitScale,
      radius,
    });
  }
}

/** From x, y to x, y, in simulation units. */
type Segment = [number, number, number, number];

function lineOf({ space }: CrowdState, overlay: Overlay, color: number, group: number, segment: Segment): DebugLine {
  const [fromX, fromY, toX, toY] = segment.map((units) => units * space.unitScale);
  return { overlay, color, group, height: 0, fromX, fromY, toX, toY };
}

/** Each group's field, and an arrow for each agent that sees its slot and so needs none. */
function addFlow(crowd: CrowdState, { lines }: DebugDraw): void {
  const { agents, navigation, simConfig } = crowd;
  const arrows = (group: number) => (x: number, y: number, alongX: number, alongY: number) => {
    const scale = (simConfig.pathTileSize * ARROW_CELLS) / length(alongX, alongY);
    lines.push(lineOf(crowd, 'showFlowField', COLORS.flow, group, [x, y, x + alongX * scale, y + alongY * scale]));
  };
  // Groups with one goal share a field, which is drawn for the first of them.
  const owners = new Map(crowd.mass?.chases.map(({ route }) => [route, NO_GROUP]));
  for (const group of crowd.orders.groups)
    group?.routes.forEach((route, k) => k % 2 === 0 || owners.has(route) || owners.set(route, group.number));
  for (const [route, group] of owners) forEachFlowCell(navigation, route, arrows(group));
  for (let index = 0; index < crowd.roster.count && simConfig.navigationMode === 'flowField'; index++) {
    const [dx, dy] = [agents.aimX[index] - agents.x[index], agents.aimY[index] - agents.y[index]];
    if ((agents.flags[index] & (TRAVELLING | INACTIVE | DIRECT)) !== (TRAVELLING | DIRECT) || (dx === 0 && dy === 0))
      continue;
    arrows(agents.group[index])(agents.x[index] / QUANTA, agents.y[index] / QUANTA, dx, dy);
  }
}

/** Each travelling agent's path. A stretch that several of a group share is drawn once. */
function addPaths(crowd: CrowdState, { lines }: DebugDraw): void {
  const { agents } = crowd;
  const drawn = new Set<string>();
  for (let index = 0; index < crowd.roster.count && crowd.simConfig.navigationMode === 'aStar'; index++) {
    if ((agents.flags[index] & (TRAVELLING | INACTIVE)) !== TRAVELLING) continue;
    pathOfAgent(crowd, index)!.corners.forEach(({ x, y }, k, corners) => {
      const segment: Segment = [corners[k - 1]?.x, corners[k - 1]?.y, x, y];
      const key = `${agents.group[index]} ${segment}`;
      if (k > 0 && !drawn.has(key))
        lines.push(lineOf(crowd, 'showAStarPaths', COLORS.path, agents.group[index], segment));
      drawn.add(key);
    });
  }
}
