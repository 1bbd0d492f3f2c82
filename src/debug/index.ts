import { placeOf } from '../crowd/agentState.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { openConfigured } from '../crowd/upkeep.js';
import { currentGroup } from '../orders/lifecycle.js';
import type { DebugDraw } from './types.js';

export type * from './types.js';

const COLORS = {
  wall: 0x8792a8,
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

/** The overlays whose config flags are on, as plain shapes. Takes an actor or a crowd, and changes neither. */
export function getDebugDraw(source: Crowd | { crowd: Crowd }): DebugDraw {
  const crowd = openConfigured((source as { crowd?: Crowd } | undefined)?.crowd ?? (source as Crowd));
  const draw: DebugDraw = { lines: [], circles: [], boxes: [] };
  const { drawWalls, drawAgents, showSlots, showVelocity, showNavGoals, showFlowField, showAStarPaths } =
    crowd.effective;
  if (drawWalls) addWalls(crowd, draw);
  if (drawAgents || showSlots || showVelocity) addAgents(crowd, draw);
  if (showNavGoals) addGoals(crowd, draw);
  if (showFlowField) addFlow(crowd, draw);
  if (showAStarPaths) addPaths(crowd, draw);
  return draw;
}

function addWalls({ walls, effective: { wallTileSize: size } }: CrowdState, { boxes }: DebugDraw): void {
  walls.solid.forEach((x, y) => {
    boxes.push({
      overlay: 'drawWalls',
      color: COLORS.wall,
      height: 0,
      minX: x * size,
      minY: y * size,
      maxX: (x + 1) * size,
      maxY: (y + 1) * size,
    });
  });
}

function addAgents(crowd: CrowdState, { lines, circles }: DebugDraw): void {
  const { agents, effective } = crowd;
  const { unitScale, quantum } = crowd.space;
  for (let index = 0; index < crowd.roster.count; index++) {
    const { x, y, height } = placeOf(crowd, index);
    const radius = agents.radius[index] * unitScale;
    const color = currentGroup(crowd, index) ? COLORS.moving : COLORS.settled;
    if (effective.drawAgents) circles.push({ overlay: 'drawAgents', color, height, x, y, radius });
    if (effective.showSlots) {
      const slot = { x: agents.slotX[index] * quantum, y: agents.slotY[index] * quantum, radius: radius / 3 };
      circles.push({ overlay: 'showSlots', color: COLORS.slot, height, ...slot });
    }
    const toX = x + agents.velocityX[index] * unitScale * VELOCITY_SECONDS;
    const toY = y + agents.velocityY[index] * unitScale * VELOCITY_SECONDS;
    if (effective.showVelocity && (toX !== x || toY !== y)) {
      lines.push({ overlay: 'showVelocity', color: COLORS.velocity, height, fromX: x, fromY: y, toX, toY });
    }
  }
}

function addGoals({ orders, space: { unitScale }, effective }: CrowdState, { circles }: DebugDraw): void {
  for (const group of orders.groups) {
    if (!group || group.walkers === 0) continue;
    const radius = group.arriveRadius * unitScale || effective.radius;
    circles.push({
      overlay: 'showNavGoals',
      color: COLORS.goal,
      height: 0,
      x: group.anchorX * unitScale,
      y: group.anchorY * unitScale,
      radius,
    });
  }
}

function lineOf(
  unitScale: number,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
): Record<'fromX' | 'fromY' | 'toX' | 'toY' | 'height', number> {
  return { height: 0, fromX: fromX * unitScale, fromY: fromY * unitScale, toX: toX * unitScale, toY: toY * unitScale };
}

function addFlow({ navigation, space, settings }: CrowdState, { lines }: DebugDraw): void {
  const length = settings.pathTileSize * 0.7;
  navigation.forEachFlowCell((x, y, directionX, directionY) => {
    const line = lineOf(space.unitScale, x, y, x + directionX * length, y + directionY * length);
    lines.push({ overlay: 'showFlowField', color: COLORS.flow, ...line });
  });
}

function addPaths({ navigation, space }: CrowdState, { lines }: DebugDraw): void {
  navigation.forEachPath((points) => {
    for (let k = 2; k < points.length; k += 2) {
      const line = lineOf(space.unitScale, points[k - 2], points[k - 1], points[k], points[k + 1]);
      lines.push({ overlay: 'showAStarPaths', color: COLORS.path, ...line });
    }
  });
}
