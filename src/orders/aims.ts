// Gives an agent the waypoint that has been chosen for it, and keeps its measure of progress in step.
import { headFor } from '../agents/crossings.js';
import { slotZOf, zOf } from '../agents/floors.js';
import { remainingDistance } from '../agents/modes.js';
import { handlingOf } from '../agents/profiles.js';
import { QUANTA } from '../base/limits.js';
import { toQuanta } from '../base/space.js';
import { DIRECT, FLYING, Handling, JOSTLED, OVERSHOT, RIDING } from '../kernel/generated/layout.js';
import { NO_WAY } from '../level/links.js';
import type { OrderScope } from './scope.js';

/** Units. A waypoint that is this much further on is past the turn at the last one. */
const PAST_TURN = 50;
/** How far a stalled agent must get along a longer way for that to be progress. More would count as being pushed back. */
const PROVING_RADII = 8;

export function probeToSlot(crowd: OrderScope, index: number): void {
  const { agents, probe } = crowd;
  probe.z = zOf(crowd, index);
  probe.toZ = slotZOf(crowd, index);
  probe.x = agents.x[index] / QUANTA;
  probe.y = agents.y[index] / QUANTA;
  probe.toX = agents.slotX[index] / QUANTA;
  probe.toY = agents.slotY[index] / QUANTA;
}

export function aimAtSlot(crowd: OrderScope, index: number): true {
  const { agents, navigation, probe } = crowd;
  if (
    agents.flags[index] & DIRECT &&
    agents.aimX[index] === agents.slotX[index] &&
    agents.aimY[index] === agents.slotY[index]
  )
    return true;
  probeToSlot(crowd, index);
  probe.beyond = 0;
  probe.way = NO_WAY;
  if (!(agents.flags[index] & (FLYING | RIDING))) navigation.snap(probe);
  aimAtProbe(crowd, index);
  if (probe.beyond === 0) agents.flags[index] |= DIRECT;
  return true;
}

/** One that is too fast for a turn is sent back to it, and at full pace would swing past a narrow door time after time. */
function noteOvershoot(crowd: OrderScope, index: number): void {
  const { agents, probe } = crowd;
  const isBehind =
    agents.velocityX[index] * (probe.toX - probe.x) + agents.velocityY[index] * (probe.toY - probe.y) < 0;
  // With a new slot it has yet to be on any way.
  const isOnWay = agents.beyond[index] > 0 || agents.flags[index] & DIRECT;
  // It needs more than its own width to stop in.
  const isFast =
    agents.speed[index] * agents.speed[index] > 4 * probe.radius * handlingOf(crowd, index, Handling.deceleration);
  if (isBehind && isOnWay && isFast && probe.beyond > 0 && !(agents.flags[index] & JOSTLED))
    agents.status[index] |= OVERSHOT;
  else if (!isOnWay || probe.beyond <= Math.max(agents.beyond[index] - PAST_TURN, 0)) agents.status[index] &= ~OVERSHOT;
}

export function aimAtProbe(crowd: OrderScope, index: number): true {
  const { agents, probe } = crowd;
  const before = remainingDistance(crowd.agents, index);
  noteOvershoot(crowd, index);
  agents.aimX[index] = toQuanta(probe.toX);
  agents.aimY[index] = toQuanta(probe.toY);
  agents.beyond[index] = probe.beyond;
  if (crowd.level.mesh) crowd.kernel.optional.views.runOut[index] = probe.runOut;
  agents.flags[index] &= ~DIRECT;
  headFor(crowd, index, probe.way);
  // Another way altogether is neither progress nor a setback. Small changes count, or dithering would pass for progress.
  // So would the first steps along each of two ways by turns, so one that has stalled must first prove a longer way.
  const change = remainingDistance(crowd.agents, index) - before;
  if (Math.abs(change) > 4 * probe.radius)
    agents.best[index] =
      change < 0 || agents.stall[index] === 0
        ? agents.best[index] + change
        : Math.max(agents.best[index], before + change - PROVING_RADII * probe.radius);
  return true;
}
