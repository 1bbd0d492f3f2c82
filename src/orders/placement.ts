// Turns an order into groups, anchors and slots.
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { FLYING } from '../kernel/generated/layout.js';
import { buildOf, FLYER, radiusOfBuild } from './build.js';
import { currentGroup, giveOrder, type Priority, startOrder } from './lifecycle.js';
import { anchorOf, goalOf, isMarch, isStation, type Order } from './orders.js';
import { putOffSlots } from './putOff.js';
import { ignoresWalls, nearestReachable, regionAt } from './reach.js';
import type { OrderScope } from './scope.js';
import { planSlots, startOf } from './slots.js';

/** Units. An anchor further than this from where it was meant to be has moved. */
export const MOVED = 0.5;
/** Units by which a goal is moved toward its agents, to settle a tie. */
const LEAN = 2;

/** Members with the same anchor. */
interface Party {
  anchor: Spot;
  /** The largest radius. */
  largest: number;
  members: number[];
}

/** Members of one build in one region. */
interface Alike {
  region: number;
  build: number;
  members: number[];
}

/** `amend` changes how the members' current order is carried out, without ending it. */
export function placeOrder(crowd: OrderScope, members: number[], order: Order, priority: Priority | 'amend'): void {
  const { agents, orders } = crowd;
  for (const party of formParties(crowd, members, order, priority === 'queue')) {
    const group = orders.createGroup(order, party.anchor);
    const shortfall = distanceBetween(party.anchor, goalOf(order));
    group.isWaiting = order.waitsForWay && !isAsGoodAsThere(order, shortfall, party.largest);
    const hasSlots = (group.arriveRadius === 0 || group.isWaiting) && !isStation(group);
    if (
      hasSlots &&
      crowd.simConfig.spreadPlanning &&
      priority !== 'queue' &&
      party.members.length > 1 &&
      !isMarch(group)
    )
      putOffSlots(crowd, group, party.members);
    const slots =
      hasSlots && !group.slotsDueAt
        ? planSlots(crowd, group, party.members, party.anchor, undefined, {
            startOf: (index) => startOf(crowd, index, priority === 'queue'),
          })
        : undefined;
    const earlier = priority === 'queue' ? undefined : currentGroup(crowd, party.members[0]);
    if (earlier && !(agents.flags[party.members[0]] & FLYING)) orders.inheritRoutes(group, earlier.routes);
    const build = buildOf(crowd, party.members[0]);
    if (priority !== 'queue' && build !== FLYER && !isStation(group))
      orders.routeOf(group, build, agents.plainSpeed[party.members[0]]);
    const isNews = priority !== 'amend' || distanceBetween(party.anchor, anchorOf(earlier!)) > MOVED;

    let furthest = 0;
    // With a plain loop here, V8 would compile all of this function during the first large order.
    party.members.forEach((index, k) => {
      const x = slots ? slots.x[k] : group.anchorX;
      const y = slots ? slots.y[k] : group.anchorY;
      const z = slots?.z?.[k] ?? group.anchorZ;
      furthest = Math.max(furthest, length(x - group.anchorX, y - group.anchorY));
      if (shortfall > MOVED && isNews && !isStation(group)) crowd.events.pending.agentsGoalMoved.push(agents.id[index]);
      if (priority === 'amend') {
        group.references++;
        startOrder(crowd, index, group, toQuanta(x), toQuanta(y), z);
      } else giveOrder(crowd, index, group, toQuanta(x), toQuanta(y), z, priority);
    });
    group.extent = furthest;
  }
}

/** Whether an anchor this far short of the goal is nothing to wait for: the goal is only close to a wall. */
export function isAsGoodAsThere(order: Order, shortfall: number, radius: number): boolean {
  return shortfall <= Math.max(order.arriveRadius - 1, radius * 1.5);
}

/** Members that are walled off from each other, or too large for the same place, get an anchor each. So do flyers. */
function formParties(crowd: OrderScope, members: number[], order: Order, isQueued: boolean): Party[] {
  const flies = (index: number): boolean => (crowd.agents.flags[index] & FLYING) !== 0;
  const unhindered = (some: number[]): Party[] =>
    some.length > 0 ? [{ anchor: goalOf(order), largest: 0, members: some }] : [];
  const flyers = members.filter(flies);
  const walkers = flyers.length > 0 ? members.filter((index) => !flies(index)) : members;
  return [
    ...(ignoresWalls(crowd) ? unhindered(walkers) : formWalkingParties(crowd, walkers, order, isQueued)),
    ...unhindered(flyers),
  ];
}

function formWalkingParties(crowd: OrderScope, members: number[], order: Order, isQueued: boolean): Party[] {
  const alike = new Map<number, Alike>();
  let last: Alike | undefined;
  members.forEach((index) => {
    const build = buildOf(crowd, index);
    const region = regionAt(crowd, startOf(crowd, index, isQueued), build);
    if (last?.region !== region || last.build !== build) {
      const key = region * 0x40000000 + build;
      alike.set(key, (last = alike.get(key) ?? { region, build, members: [] }));
    }
    last.members.push(index);
  });
  const parties: Party[] = [];
  for (const { region, build, members } of [...alike.values()].sort(
    (a, b) => radiusOfBuild(b.build) - radiusOfBuild(a.build),
  )) {
    const anchor = anchorFor(crowd, region, goalOf(order), startOf(crowd, members[0], isQueued), build);
    const party = parties.find(({ anchor: other, largest }) => {
      const apart = distanceBetween(other, anchor);
      return (
        apart <= MOVED || (apart <= 2 * largest && regionAt(crowd, other, build) === regionAt(crowd, anchor, build))
      );
    });
    if (party) for (const index of members) party.members.push(index);
    else parties.push({ anchor, largest: radiusOfBuild(build), members });
  }
  return parties;
}

/** The nearest to a goal that they can get. Of two places that are as near, it is the one on the side of `start`. */
function anchorFor(crowd: OrderScope, region: number, goal: Spot, start: Spot, build: number): Spot {
  const anchor = nearestReachable(crowd, region, goal, build);
  const shortfall = distanceBetween(anchor, goal);
  const away = length(start.x - goal.x, start.y - goal.y);
  if (shortfall <= radiusOfBuild(build) || away === 0) return anchor;
  const leaning = {
    x: goal.x + ((start.x - goal.x) * LEAN) / away,
    y: goal.y + ((start.y - goal.y) * LEAN) / away,
    z: goal.z,
  };
  const other = nearestReachable(crowd, region, leaning, build);
  return distanceBetween(other, anchor) > shortfall / 2 && distanceBetween(other, goal) < shortfall + 2 * LEAN
    ? other
    : anchor;
}
