// On a walkable mesh no wall funnels an agent into a narrow passage, so at full speed it would overshoot the mouth again
// and again. One that has asked the way therefore slows for sharp turns, as an ordered agent does. So does a fast far
// agent among exact obstacles, which have no fences to guide it.
import { handlingOf } from '../../agents/profiles.js';
import { Handling } from '../../kernel/generated/layout.js';
import type { Mover } from './mover.js';

/** A class may keep a near agent to one heading for this many steps, as the horde does. */
const LOOK_STEPS = 4;
/** Its sideways speed ÷ its speed along the way, above which it is still turning. */
const TURNING = 0.5;
/** In radii. While it turns, it gains only the speed that it could lose within this. */
const TURNING_ROOM = 0.15;

/** The top speed of the context's agent for this move. */
export function corneringSpeed({ crowd, context, chaser: { way, toCorner } }: Mover, index: number): number {
  const { speed, radius, driveX, driveY } = crowd.agents;
  if (toCorner === Infinity) return speed[index];
  if (!context.isNear) return Math.min(speed[index], toCorner / Math.max(context.maxMoveInterval, context.stepSeconds));
  const braking = 2 * handlingOf(crowd, index, Handling.deceleration);
  const limit = Math.min(speed[index], Math.sqrt(braking * toCorner), toCorner / (LOOK_STEPS * context.stepSeconds));
  const along = driveX[index] * way.x + driveY[index] * way.y;
  const across = Math.abs(driveX[index] * way.y - driveY[index] * way.x);
  if (across <= TURNING * along) return limit;
  return Math.min(limit, Math.max(along, 0) + Math.sqrt(braking * TURNING_ROOM * radius[index]));
}
