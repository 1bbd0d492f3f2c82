// Turns an order into groups, anchors and slots.
import type { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { createSlots } from '../formation/layout.js';
import { planFormation } from '../formation/planFormation.js';
import type { Slots } from '../formation/types.js';
import { ORDERED } from '../kernel/generated/layout.js';
import { currentGroup, giveOrder, type Priority, startOrder } from './lifecycle.js';
import type { Group, Order } from './orders.js';
import { ignoresWalls, nearestReachable, regionAt, sixteenthsOf, type Spot, terrainOf, toQuanta } from './reach.js';
import type { OrderScope } from './scope.js';

/** Units. An anchor further than this from where it was meant to be has moved. */
export const MOVED = 0.5;

/** Members with the same anchor. */
interface Party {
  anchor: Spot;
  /** In sixteenths. */
  largest: number;
  members: number[];
}

/** `amend` changes how the members' current order is carried out, without ending it. */
export function placeOrder(crowd: OrderScope, members: number[], order: Order, priority: Priority | 'amend'): void {
  const { agents, orders } = crowd;
  for (const party of formParties(crowd, members, order, priority === 'queue')) {
    const group = orders.createGroup(order, party.anchor.x, party.anchor.y);
    const shortfall = length(group.anchorX - order.goalX, group.anchorY - order.goalY);
    group.isWaiting = order.waitsForWay && !isAsGoodAsThere(order, shortfall, party.largest);
    const slots = planSlots(crowd, group, party.members, priority === 'queue');
    const earlier = priority === 'queue' ? undefined : currentGroup(crowd, party.members[0]);
    if (earlier) orders.inheritRoutes(group, earlier.routes);
    if (priority !== 'queue') orders.routeOf(group, sixteenthsOf(agents.radius[party.members[0]]));
    const isNews =
      priority !== 'amend' || length(group.anchorX - earlier!.anchorX, group.anchorY - earlier!.anchorY) > MOVED;

    let furthest = 0;
    for (let k = 0; k < party.members.length; k++) {
      const index = party.members[k];
      const x = slots ? slots.x[k] : group.anchorX;
      const y = slots ? slots.y[k] : group.anchorY;
      furthest = Math.max(furthest, length(x - group.anchorX, y - group.anchorY));
      if (shortfall > MOVED && isNews) crowd.events.pending.agentsGoalMoved.push(agents.id[index]);
      if (priority === 'amend') {
        group.references++;
        startOrder(crowd, index, group, toQuanta(x), toQuanta(y));
      } else giveOrder(crowd, index, group, toQuanta(x), toQuanta(y), priority);
    }
    group.extent = furthest;
  }
}

/** Whether an anchor this far short of the goal is nothing to wait for: the goal is only close to a wall. */
export function isAsGoodAsThere(order: Order, shortfall: number, sixteenths: number): boolean {
  return shortfall <= Math.max(order.arriveRadius - 1, (sixteenths / 16) * 1.5);
}

/** Where the agent sets out from, in quanta: for an order that is queued, the end of the last one. */
function startOf({ agents, orders }: OrderScope, index: number, isQueued: boolean, axis: 'X' | 'Y'): number {
  if (!isQueued || !(agents.status[index] & ORDERED)) return axis === 'X' ? agents.x[index] : agents.y[index];
  return orders.queues.get(agents.id[index])?.at(-1)?.[`slot${axis}`] ?? agents[`slot${axis}`][index];
}

/** Members that are walled off from each other, or too large for the same place, get an anchor each. */
function formParties(crowd: OrderScope, members: number[], order: Order, isQueued: boolean): Party[] {
  const { goalX, goalY } = order;
  if (ignoresWalls(crowd)) return [{ anchor: { x: goalX, y: goalY }, largest: 0, members }];
  const alike = new Map<number, { region: number; size: number; members: number[] }>();
  for (const index of members) {
    const size = sixteenthsOf(crowd.agents.radius[index]);
    const x = startOf(crowd, index, isQueued, 'X') / QUANTA;
    const region = regionAt(crowd, x, startOf(crowd, index, isQueued, 'Y') / QUANTA, size);
    const key = region * 4096 + size;
    if (!alike.get(key)?.members.push(index)) alike.set(key, { region, size, members: [index] });
  }
  const parties: Party[] = [];
  for (const { region, size, members } of [...alike.values()].sort((a, b) => b.size - a.size)) {
    const anchor = nearestReachable(crowd, region, goalX, goalY, size);
    const party = parties.find(({ anchor: { x, y }, largest }) => {
      const apart = length(x - anchor.x, y - anchor.y);
      return apart <= MOVED || (apart <= largest / 8 && regionAt(crowd, x, y, size) === region);
    });
    if (party) for (const index of members) party.members.push(index);
    else parties.push({ anchor, largest: size, members });
  }
  return parties;
}

/** On its own, as V8 compiles a long loop while it runs, and may then bail out of what follows it on every call. */
function readStarts(
  crowd: OrderScope,
  members: number[],
  isQueued: boolean,
  starts: Slots,
  radius: Float64Array,
): void {
  for (let k = 0; k < members.length; k++) {
    starts.x[k] = startOf(crowd, members[k], isQueued, 'X') / QUANTA;
    starts.y[k] = startOf(crowd, members[k], isQueued, 'Y') / QUANTA;
    radius[k] = crowd.agents.radius[members[k]];
  }
}

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < values.length; k++) sum += values[k];
  return sum;
}

/** Undefined when all head for the anchor itself. No slot overlaps `taken`. */
export function planSlots(
  crowd: OrderScope,
  group: Group,
  members: number[],
  isQueued: boolean,
  taken?: DiscSet,
): Slots | undefined {
  if (group.arriveRadius > 0 && !group.isWaiting) return undefined;
  const count = members.length;
  const { x, y } = createSlots(count);
  const radius = new Float64Array(count);
  const { anchorX, anchorY, shape } = group;
  readStarts(crowd, members, isQueued, { x, y }, radius);
  const travelX = anchorX * count - sumOf(x);
  const travelY = anchorY * count - sumOf(y);
  const travel = length(travelX, travelY);
  let { facingX, facingY } = group;
  if (facingX === 0 && facingY === 0) {
    facingX = travel > MOVED * count ? travelX / travel : 1;
    facingY = travel > MOVED * count ? travelY / travel : 0;
  }
  const spacing = crowd.simConfig.slotSpacing;
  return planFormation(
    { count, x, y, radius, anchorX, anchorY, facingX, facingY, shape, spacing },
    terrainOf(crowd, taken),
  );
}
