// The life of one agent's orders. Each ends in exactly one event: reached or cancelled.
import { refreshSpeed } from '../agents/agentState.js';
import { slotZOf } from '../agents/floors.js';
import { park, ride, sendToSlot } from '../agents/modes.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween } from '../base/spots.js';
import {
  ARRIVED,
  CONTROLLED,
  IN_FORMATION,
  IN_RANGE,
  ORDERED,
  STATIONED,
  STUCK,
  TURNING,
  UNPLACED,
  WATCHED,
} from '../kernel/generated/layout.js';
import {
  anchorOf,
  frontOf,
  GAVE_UP,
  goalOf,
  type Group,
  isMarch,
  isStation,
  NO_GROUP,
  NO_PLACE,
  NOT_FOLLOWING,
} from './orders.js';
import type { OrderScope } from './scope.js';

/** `switch` interrupts, in place of any interrupting order that is running. */
export type Priority = 'replace' | 'queue' | 'interrupt' | 'switch';

/** The group of the agent's unfinished order. */
export function currentGroup({ agents, orders }: OrderScope, index: number): Group | undefined {
  return agents.status[index] & ORDERED ? orders.groups[agents.group[index]] : undefined;
}

/** The unfinished orders' members, by group, for the agents of a range that `select` picks. */
export function membersByGroup(
  crowd: OrderScope,
  select: (group: Group, index: number) => boolean,
  from = 0,
  to = crowd.roster.count,
): Map<Group, number[]> {
  const members = new Map<Group, number[]>();
  for (let index = from; index < to; index++) {
    const group = currentGroup(crowd, index);
    if (group && select(group, index) && !members.get(group)?.push(index)) members.set(group, [index]);
  }
  return members;
}

/** Gives the agent its part in an order. The slot is in quanta. */
export function giveOrder(
  crowd: OrderScope,
  index: number,
  group: Group,
  slotX: number,
  slotY: number,
  slotZ: number,
  priority: Priority,
): void {
  const { agents, orders } = crowd;
  group.references++;
  if (priority === 'replace') reportCanceled(crowd, index);
  else if (priority === 'switch' && currentGroup(crowd, index)?.interrupts)
    crowd.events.pending.agentsOrdersCanceled.push(agents.id[index]);
  else if (agents.status[index] & ORDERED) {
    const queue = orders.queues.get(agents.id[index]) ?? [];
    orders.queues.set(agents.id[index], queue);
    if (priority === 'queue') {
      queue.push({ group: group.number, slotX, slotY, slotZ });
      agents.status[index] |= WATCHED;
      return;
    }
    const interrupted = currentGroup(crowd, index)!;
    interrupted.references++;
    queue.unshift({
      group: interrupted.number,
      slotX: agents.slotX[index],
      slotY: agents.slotY[index],
      slotZ: slotZOf(crowd, index),
    });
  }
  startOrder(crowd, index, group, slotX, slotY, slotZ);
}

/** Makes it the agent's current order, without a word about the last. Takes over one reference to the group. */
export function startOrder(
  crowd: OrderScope,
  index: number,
  group: Group,
  slotX: number,
  slotY: number,
  slotZ: number,
): void {
  const { agents } = crowd;
  const wasSettled = !(agents.status[index] & ORDERED);
  if (isMarch(group) && !group.march) {
    // If they stand in ranks, they wheel from the way that those face.
    const last = crowd.orders.groups[agents.group[index]];
    [group.headingX, group.headingY] = last?.march
      ? [last.headingX, last.headingY]
      : last?.extent
        ? frontOf(last)
        : [agents.facingX[index], agents.facingY[index]];
    crowd.orders.isReviewDue = true;
  }
  group.walkers++;
  leaveGroup(crowd, index);
  agents.group[index] = group.number;
  agents.status[index] |= ORDERED;
  if (isStation(group) || isMarch(group) || crowd.orders.queues.has(agents.id[index])) agents.status[index] |= WATCHED;

  const hasSlot = group.arriveRadius === 0 || group.isWaiting;
  agents.status[index] &= ~STUCK;
  // Those with places of their own, or round a target, never trade them.
  if (hasSlot && group.offsets.length === 0 && !isStation(group)) agents.flags[index] |= IN_FORMATION;
  agents.arriveRadius[index] = hasSlot ? 0 : group.arriveRadius;
  // Where even the anchor is not within that radius of the goal, it is from the anchor that the radius counts.
  const goal =
    !hasSlot && distanceBetween(anchorOf(group), goalOf(group)) >= group.arriveRadius - 1
      ? anchorOf(group)
      : goalOf(group);
  agents.goalX[index] = toQuanta(goal.x);
  agents.goalY[index] = toQuanta(goal.y);
  ride(crowd, index, 0, 0);
  sendToSlot(crowd, index, slotX, slotY, slotZ);
  agents.stall[index] = 0;
  if (group.matchSpeed) {
    crowd.roster.extra('pace').data[index] = group.pace;
    crowd.stale.paces = true;
  }
  refreshSpeed(crowd, index);
  if (group.isOutdated) {
    agents.status[index] |= UNPLACED;
    crowd.stale.placements = crowd.stale.goals = true;
  }
  if (wasSettled) crowd.retagged.push(agents.entity[index]);
}

/** The agent has got to its slot, or as near as it can. `mustEnd` is for an approach that has nobody left to wait for. */
export function arrive(crowd: OrderScope, index: number, isShort: boolean, mustEnd = false): void {
  const { agents } = crowd;
  const group = currentGroup(crowd, index)!;
  const rings = isStation(group) && crowd.roster.extra('ring').data;
  // Behind others at a building, it stays easy to push until those of the first ring have got through.
  const waits = rings && (isShort || rings[index] > 1) && group.outline.length > 0 && !mustEnd;
  park(crowd, index, isShort || agents.arriveRadius[index] > 0);
  if (rings && (isShort || waits || rings[index] === NO_PLACE)) rings[index] = GAVE_UP;
  if (waits || group.isWaiting || group.followed !== NOT_FOLLOWING || isMarch(group)) return;
  if (group.outline.length > 0) agents.flags[index] |= STATIONED;
  if (group.facingX !== 0 || group.facingY !== 0) agents.status[index] |= TURNING;
  // The last of a plain order parks at once, but reports when all is still, so that settled means standing.
  const isLast = group.walkers === 1 && (group.references > 1 || isShort);
  if (isLast && group.arriveRadius === 0 && !rings && !crowd.orders.queues.has(agents.id[index]))
    agents.status[index] |= ARRIVED;
  else reportArrival(crowd, index);
}

export function reportArrival(crowd: OrderScope, index: number): void {
  crowd.events.pending.agentsReachedGoal.push(crowd.agents.id[index]);
  moveOn(crowd, index);
}

/** Cancels the current order alone; the queue goes on. */
export function abandonOrder(crowd: OrderScope, index: number): void {
  crowd.events.pending.agentsOrdersCanceled.push(crowd.agents.id[index]);
  park(crowd, index, true);
  moveOn(crowd, index);
}

/** Cancels all of the agent's orders, or ends direct control, and leaves it where it comes to a halt. */
export function stop(crowd: OrderScope, index: number): void {
  if (crowd.agents.flags[index] & CONTROLLED) {
    park(crowd, index, true);
    crowd.retagged.push(crowd.agents.entity[index]);
  }
  if (!(crowd.agents.status[index] & ORDERED)) return;
  reportCanceled(crowd, index);
  park(crowd, index, true);
  moveOn(crowd, index);
  leaveGroup(crowd, index);
}

/** Lets go of everything an agent that is being removed refers to. */
export function forgetOrders(crowd: OrderScope, index: number): void {
  dropQueue(crowd, index);
  leaveGroup(crowd, index);
}

/** Starts the next order in the queue, or settles the agent. It keeps its group, whose members go on trading slots. */
function moveOn(crowd: OrderScope, index: number): void {
  const { agents, orders } = crowd;
  const queue = orders.queues.get(agents.id[index]);
  if (queue) {
    const next = queue.shift()!;
    if (queue.length === 0) orders.queues.delete(agents.id[index]);
    startOrder(crowd, index, orders.groups[next.group]!, next.slotX, next.slotY, next.slotZ);
    return;
  }
  stopWalking(crowd, index);
  refreshSpeed(crowd, index);
  crowd.retagged.push(agents.entity[index]);
}

function reportCanceled(crowd: OrderScope, index: number): void {
  if (!(crowd.agents.status[index] & ORDERED)) return;
  const canceled = crowd.events.pending.agentsOrdersCanceled;
  for (let count = 1 + dropQueue(crowd, index); count > 0; count--) canceled.push(crowd.agents.id[index]);
}

function dropQueue({ agents, orders }: OrderScope, index: number): number {
  const queue = orders.queues.size > 0 ? orders.queues.get(agents.id[index]) : undefined;
  if (!queue) return 0;
  for (const { group } of queue) orders.release(group);
  orders.queues.delete(agents.id[index]);
  return queue.length;
}

function stopWalking(crowd: OrderScope, index: number): void {
  const group = currentGroup(crowd, index);
  crowd.agents.status[index] &= ~(ORDERED | WATCHED | IN_RANGE);
  crowd.roster.resetExtra('ring', index);
  if (group?.matchSpeed) {
    crowd.roster.resetExtra('pace', index);
    crowd.stale.paces = true;
  }
  if (group && --group.walkers === 0) crowd.orders.releaseRoutes(group.routes);
}

function leaveGroup(crowd: OrderScope, index: number): void {
  const { agents } = crowd;
  stopWalking(crowd, index);
  if (agents.group[index] !== NO_GROUP) crowd.orders.release(agents.group[index]);
  agents.group[index] = NO_GROUP;
  agents.flags[index] &= ~IN_FORMATION;
  agents.status[index] &= ~TURNING;
}
