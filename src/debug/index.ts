import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { placeOf } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { openConfigured } from '../crowd/upkeep.js';
import { DIRECT, INACTIVE, TRAVELLING } from '../kernel/generated/layout.js';
import { currentGroup } from '../orders/lifecycle.js';
import { forEachFlowCell, forEachPath } from '../routing/overlay.js';
import type { DebugDraw, DebugLine, Overlay } from './types.js';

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
/** The length of a flow arrow, in routing cells. */
const ARROW_CELLS = 0.7;

/** The overlays whose config flags are on, as plain shapes. Takes an actor or a crowd, and changes neither. */
export function getDebugDraw(source: Crowd | { crowd: Crowd }): DebugDraw {
  const crowd = openConfigured((source as { crowd?: Crowd } | undefined)?.crowd ?? (source as Crowd));
  const draw: DebugDraw = { lines: [], circles: [], boxes: [] };
  const { drawWalls, drawAgents, showSlots, showVelocity, showNavGoals, showFlowField, showAStarPaths } =
    crowd.worldConfig;
  if (drawWalls) addWalls(crowd, draw);
  if (drawAgents || showSlots || showVelocity) addAgents(crowd, draw);
  if (showNavGoals) addGoals(crowd, draw);
  if (showFlowField) addFlow(crowd, draw);
  if (showAStarPaths) addPaths(crowd, draw);
  return draw;
}

function addWalls({ walls, worldConfig: { wallTileSize: size } }: CrowdState, { boxes }: DebugDraw): void {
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
  const { agents, worldConfig } = crowd;
  const { unitScale, quantum } = crowd.space;
  for (let index = 0; index < crowd.roster.count; index++) {
    const { x, y, height } = placeOf(crowd, index);
    const radius = agents.radius[index] * unitScale;
    const color = currentGroup(crowd, index) ? COLORS.moving : COLORS.settled;
    if (worldConfig.drawAgents) circles.push({ overlay: 'drawAgents', color, height, x, y, radius });
    if (worldConfig.showSlots) {
      const slot = { x: agents.slotX[index] * quantum, y: agents.slotY[index] * quantum, radius: radius / 3 };
      circles.push({ overlay: 'showSlots', color: COLORS.slot, height, ...slot });
    }
    const toX = x + agents.velocityX[index] * unitScale * VELOCITY_SECONDS;
    const toY = y + agents.velocityY[index] * unitScale * VELOCITY_SECONDS;
    if (worldConfig.showVelocity && (toX !== x || toY !== y)) {
      lines.push({ overlay: 'showVelocity', color: COLORS.velocity, height, fromX: x, fromY: y, toX, toY });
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
      height: 0,
      x: group.anchorX * unitScale,
      y: group.anchorY * unitScale,
      radius,
    });
  }
}

/** From x, y to x, y, in simulation units. */
type Segment = [number, number, number, number];

function lineOf({ space }: CrowdState, overlay: Overlay, color: number, segment: Segment): DebugLine {
  const [fromX, fromY, toX, toY] = segment.map((units) => units * space.unitScale);
  return { overlay, color, height: 0, fromX, fromY, toX, toY };
}

/** Visits the stretch from each travelling agent with these flags to its waypoint. */
function forEachLeg({ agents, roster }: CrowdState, flags: number, visit: (leg: Segment) => void): void {
  const { x, y, aimX, aimY } = agents;
  for (let index = 0; index < roster.count; index++) {
    if ((agents.flags[index] & (TRAVELLING | INACTIVE | flags)) !== (TRAVELLING | flags)) continue;
    if (x[index] === aimX[index] && y[index] === aimY[index]) continue;
    visit([x[index] / QUANTA, y[index] / QUANTA, aimX[index] / QUANTA, aimY[index] / QUANTA]);
  }
}

/** An agent that sees its slot needs no field, and gets an arrow of its own. */
function addFlow(crowd: CrowdState, { lines }: DebugDraw): void {
  const addArrow = (x: number, y: number, alongX: number, alongY: number): void => {
    const scale = (crowd.simConfig.pathTileSize * ARROW_CELLS) / length(alongX, alongY);
    lines.push(lineOf(crowd, 'showFlowField', COLORS.flow, [x, y, x + alongX * scale, y + alongY * scale]));
  };
  forEachFlowCell(crowd.navigation, addArrow);
  if (crowd.simConfig.navigationMode !== 'flowField') return;
  forEachLeg(crowd, DIRECT, ([x, y, toX, toY]) => addArrow(x, y, toX - x, toY - y));
}

/** The shared paths, and the way from each agent to where it joins one. */
function addPaths(crowd: CrowdState, { lines }: DebugDraw): void {
  const addLine = (segment: Segment): void => void lines.push(lineOf(crowd, 'showAStarPaths', COLORS.path, segment));
  forEachPath(crowd.navigation, (points) => {
    for (let k = 2; k < points.length; k += 2) addLine([points[k - 2], points[k - 1], points[k], points[k + 1]]);
  });
  if (crowd.simConfig.navigationMode === 'aStar') forEachLeg(crowd, 0, addLine);
}
