import { hasReached, remainingDistance } from '../agents/modes.js';
import { handlingOf } from '../agents/profiles.js';
import { length } from '../base/scalars.js';
import { publish } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import {
  ABSENT,
  ARRIVED,
  ASLEEP,
  Column,
  ENGAGED,
  FLYING,
  FROZEN,
  Handling,
  IN_FORMATION,
  OUSTED,
  PARKED,
  PAUSED,
  STUCK,
  TURNING,
  Word,
} from '../kernel/generated/layout.js';
import { Jam } from '../kernel/jams.js';
import { arrive, currentGroup, reportArrival } from '../orders/lifecycle.js';
import { type Group, isMarch, isStation } from '../orders/orders.js';
import { shareGround } from '../orders/review.js';
import { steppingSystem } from './frame.js';

const REQUESTS = ARRIVED | STUCK | OUSTED | TURNING;
/** Units from its slot within which an agent finishes its walk before it settles. */
const LAST_STEPS = 10;
/** Seconds between two plannings of contested ground. */
const SHARING_INTERVAL = 0.5;

/** Lets neighbours trade slots and give way, ends the orders of those who arrive, and puts the still to sleep. */
export const settleSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { kernel, clock, orders, simConfig } = crowd;
  const { code, words } = kernel;
  const aimTurns = clock.rotas.aim.advance(dt);
  words[Word.aimTurns] = orders.isRouting || !simConfig.smoothFlow ? aimTurns : 0;
  words[Word.negotiateTurns] = clock.rotas.negotiate.advance(dt);
  words[Word.unhurriedTurns] = clock.rotas.unhurried.advance(dt);
  if (kernel.hasMoved) code.negotiate();
  kernel.hasMoved = false;
  kernel.run('settle', crowd.roster.count);
  let contested: Group | undefined;
  let flying = 0;
  for (
    let index = code.findNext(Column.status, REQUESTS, 0);
    index >= 0;
    index = code.findNext(Column.status, REQUESTS, index + 1)
  ) {
    const group = serveRequests(crowd, index, dt);
    if (!group) continue;
    contested = group;
    flying = crowd.agents.flags[index] & FLYING;
  }
  publish(crowd, true);
  orders.sharingDelay = Math.max(orders.sharingDelay - dt, 0);
  if (!contested || orders.sharingDelay > 0) return;
  orders.sharingDelay = SHARING_INTERVAL;
  shareGround(crowd, contested, flying);
});

/** Returns the agent's group if it has found that another wants the same ground. */
function serveRequests(crowd: CrowdState, index: number, dt: number): Group | undefined {
  const { agents } = crowd;
  const requests = agents.status[index];
  if (requests & TURNING) turnToFacing(crowd, index);
  agents.status[index] &= ~(ARRIVED | STUCK | OUSTED);
  const group = currentGroup(crowd, index);
  if (!group || group.slotsDueAt) return undefined;
  const isOusted = (requests & OUSTED) !== 0;
  const isContested =
    isOusted &&
    !hasReached(agents, index, Jam.standsStill) &&
    !group.isWaiting &&
    (agents.flags[index] & IN_FORMATION) !== 0 &&
    !isMarch(group);
  if (requests & ARRIVED) {
    // One that approaches a building has yet to be given its place.
    if (group.outline.length > 0 && group.plannedAt < 0) return undefined;
    if (agents.flags[index] & PARKED) awaitStillness(crowd, index, dt);
    else if (isOusted || !isFinishing(crowd, index, group)) arrive(crowd, index, isOusted);
  } else if (requests & STUCK && !group.isWaiting) crowd.events.pending.agentsStuck.push(agents.id[index]);
  return isContested ? group : undefined;
}

/** Whether an agent within the settle radius is free to take its last steps before it parks. */
function isFinishing({ agents, orders }: CrowdState, index: number, group: Group): boolean {
  if (agents.arriveRadius[index] > 0 || group.isWaiting || isStation(group) || isMarch(group)) return false;
  if (orders.queues.has(agents.id[index]) || remainingDistance(agents, index) > LAST_STEPS) return false;
  const { velocityX, velocityY, driveX, driveY } = agents;
  const isMoving = velocityX[index] !== 0 || velocityY[index] !== 0 || driveX[index] !== 0 || driveY[index] !== 0;
  return isMoving && !hasReached(agents, index, Jam.settlesShort);
}

/** The last of an order has parked. It waits for its group to sleep or, if nobody else walks, for all who made way. */
function awaitStillness(crowd: CrowdState, last: number, dt: number): void {
  const { agents, kernel, roster } = crowd;
  const isAnyWalking = kernel.words[Word.hasTravellers];
  let isWaiting = false;
  for (let index = 0; index < roster.count && !isWaiting; index++) {
    if ((agents.flags[index] & (PARKED | ASLEEP | ABSENT | ENGAGED)) === PARKED)
      isWaiting = !isAnyWalking || agents.group[index] === agents.group[last];
  }
  agents.stall[last] += dt;
  if ((isWaiting && !hasReached(agents, last, Jam.stopsWaiting)) || agents.flags[last] & PAUSED)
    agents.status[last] |= ARRIVED;
  else reportArrival(crowd, last);
}

function turnToFacing(crowd: CrowdState, index: number): void {
  const { agents, orders } = crowd;
  let { facingX, facingY } = orders.groups[agents.group[index]]!;
  if (agents.flags[index] & ENGAGED) {
    const away = length(agents.goalX[index] - agents.x[index], agents.goalY[index] - agents.y[index]);
    facingX = away > 0 ? (agents.goalX[index] - agents.x[index]) / away : agents.facingX[index];
    facingY = away > 0 ? (agents.goalY[index] - agents.y[index]) / away : agents.facingY[index];
  }
  const x = agents.facingX[index];
  const y = agents.facingY[index];
  const cos = handlingOf(crowd, index, Handling.turnCos);
  const sin = handlingOf(crowd, index, Handling.turnSin) * (x * facingY < y * facingX ? -1 : 1);
  const isDone = x * facingX + y * facingY >= cos - 1e-6;
  if (agents.flags[index] & (FROZEN | PAUSED)) return;
  agents.facingX[index] = isDone ? facingX : x * cos - y * sin;
  agents.facingY[index] = isDone ? facingY : y * cos + x * sin;
  if (isDone) agents.status[index] &= ~TURNING;
}
