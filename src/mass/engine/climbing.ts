import { displace } from '../../agents/agentState.js';
import { QUANTA } from '../../base/limits.js';
import { AIRBORNE } from '../../kernel/generated/layout.js';
import { BLOCKED, CAN_CLIMB, CAN_FALL } from '../nav/cellBits.js';
import type { Mover } from './mover.js';

/** Units a second squared. */
const GRAVITY = 980;
/** Units. Heights this near count as level. */
const LEVEL = 0.01;
const CLIMBABLE_WALL = BLOCKED | CAN_CLIMB;

/**
 * For an agent that can climb. Before a climbable cell that is a wall, or higher than it can step, it rises on the spot
 * to that cell's height; past one it climbs down, or falls if the cell allows. Returns whether it is at such a cell,
 * where it needs a move in every step and must keep out of the kernel, which knows nothing of climbing.
 */
export function planClimb(engine: Mover, index: number): boolean {
  const { crowd, map, plan, context } = engine;
  const { agents, worldConfig } = crowd;
  const isAirborne = (agents.status[index] & AIRBORNE) !== 0;
  if (engine.mass.navFlags.length === 0 && !isAirborne) return false;
  const x = agents.x[index];
  const y = agents.y[index];
  const height = agents.height[index];
  // A wall tile belongs to the cell of its centre, so it may stand out of that by half its size.
  const body = (agents.radius[index] + crowd.simConfig.wallTileSize / 2) * QUANTA;
  const reach = body + agents.speed[index] * Math.max(context.maxMoveInterval, 3 * context.stepSeconds) * QUANTA;
  const stride = context.stepSeconds * QUANTA;
  const nextX = isAirborne ? x : x + plan.x * stride;
  const nextY = isAirborne ? y : y + plan.y * stride;
  const offset = worldConfig.snapToGround ? worldConfig.groundOffset : 0;

  let isClose = false;
  let mayFall = false;
  let support = -Infinity;
  let under = -Infinity;
  for (let row = map.lineOf(y - reach), lastRow = map.lineOf(y + reach); row <= lastRow; row++) {
    for (let col = map.lineOf(x - reach), lastCol = map.lineOf(x + reach); col <= lastCol; col++) {
      const bits = map.bitsAt(col, row);
      mayFall ||= (bits & CAN_FALL) !== 0;
      if (!(bits & CAN_CLIMB)) continue;
      isClose = true;
      const top = map.heightAt(col, row) + offset;
      const gapX = Math.max(col * map.cellQuanta - nextX, nextX - (col + 1) * map.cellQuanta, 0);
      const gapY = Math.max(row * map.cellQuanta - nextY, nextY - (row + 1) * map.cellQuanta, 0);
      const isWall = (bits & CLIMBABLE_WALL) === CLIMBABLE_WALL;
      // One that has begun to climb holds on, even if it stopped a step short.
      if (Math.max(gapX, gapY) > body + (isAirborne ? 2 * agents.speed[index] * stride : 0)) continue;
      if (isWall || (worldConfig.snapToGround && (isAirborne || top - height > worldConfig.groundTraceUpLimit)))
        support = Math.max(support, top);
      if (isWall && gapX + gapY === 0) under = top;
    }
  }
  if (!isAirborne && support === -Infinity) return isClose;
  if (!isAirborne) {
    agents.status[index] |= AIRBORNE;
    crowd.roster.extra('climbBase').data[index] = height;
    engine.refile(index);
  }

  // Without snapping it goes back to the height that it left.
  const floor = worldConfig.snapToGround
    ? context.groundHeight + offset
    : (crowd.roster.valuesOf('climbBase')?.[index] ?? 0);
  const goal = under > -Infinity && support <= height ? under : support > -Infinity ? support : floor;
  const rise = (goal - height) / context.unitScale;
  const tile = crowd.simConfig.wallTileSize * QUANTA;
  const isInWall = support === -Infinity && crowd.walls.solid.has(Math.floor(x / tile), Math.floor(y / tile));
  if (isInWall) displace(crowd, index);
  if (Math.abs(rise) > LEVEL && !isInWall) {
    const falls = rise < 0 && (mayFall || agents.riseRate[index] < -agents.speed[index]);
    const pace = falls ? GRAVITY * context.stepSeconds - Math.min(agents.riseRate[index], 0) : agents.speed[index];
    plan.z = Math.sign(rise) * Math.min(pace, Math.abs(rise) / context.stepSeconds);
    if (!falls || support > -Infinity) plan.x = plan.y = 0;
  } else if (support === -Infinity) {
    agents.status[index] &= ~AIRBORNE;
    engine.refile(index);
  }
  return true;
}
