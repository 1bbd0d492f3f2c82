// Looks at the orders that change while they run: following, approaching, marching, and waypoints on the way to more.
import { slotZOf } from '../agents/floors.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { Column, CROSSING, FIXED, INACTIVE, WATCHED } from '../kernel/generated/layout.js';
import { buildOf, FLYER } from './build.js';
import { arrive, currentGroup } from './lifecycle.js';
import { reviewMarch } from './march.js';
import { type Group, isMarch, isStation } from './orders.js';
import { footingOf, probeAt } from './reach.js';
import type { OrderScope } from './scope.js';
import { markTargets, reviewStations } from './stations.js';

/** Seconds before its place at which an agent counts as level with it, so that it never brakes for a waypoint. */
const LEVEL_SECONDS = 0.15;

export function reviewRunningOrders(crowd: OrderScope, seconds: number): void {
  const { kernel, orders } = crowd;
  if (!crowd.navigation.isSteady && orders.keptRings.size > 0) orders.keptRings.clear();
  const isDue = (crowd.clock.rotas.follow.advance(seconds) & 1) !== 0 || orders.isReviewDue;
  if (!isDue) return;
  orders.isReviewDue = false;
  const index = kernel.code.findNext(Column.status, WATCHED, 0);
  if (index >= 0 || orders.hasMarkedTargets) reviewWatched(crowd, index);
}

function reviewWatched(crowd: OrderScope, first: number): void {
  const groups = new Map<Group, number[]>();
  for (let index = first; index >= 0; index = crowd.kernel.code.findNext(Column.status, WATCHED, index + 1)) {
    const group = currentGroup(crowd, index)!;
    if (!isStation(group) && !isMarch(group)) passWaypoint(crowd, index, group);
    else if (!groups.get(group)?.push(index)) groups.set(group, [index]);
  }
  const marches = [...groups].filter(([group]) => isMarch(group));
  for (const [group, members] of marches) reviewMarch(crowd, group, members, marches);
  const stations = [...groups].filter(([group]) => isStation(group));
  reviewStations(crowd, stations);
  markTargets(crowd, stations);
}

/** A member of a group has reached a waypoint on drawing level with its place there. */
function passWaypoint(crowd: OrderScope, index: number, group: Group): void {
  const { agents } = crowd;
  const isPassable =
    group.extent > 0 && !group.facingX && !group.facingY && group.arriveRadius === 0 && !group.waitsForWay;
  if (!isPassable || !crowd.orders.queues.has(agents.id[index])) return void (agents.status[index] &= ~WATCHED);
  const dx = (agents.slotX[index] - agents.x[index]) / QUANTA;
  const dy = (agents.slotY[index] - agents.y[index]) / QUANTA;
  if (dx * group.headingX + dy * group.headingY > agents.speed[index] * LEVEL_SECONDS) return;
  if (length(dx, dy) > group.extent + agents.radius[index] || agents.flags[index] & (FIXED | INACTIVE | CROSSING))
    return;
  const build = buildOf(crowd, index);
  const line = Object.assign(probeAt(crowd, footingOf(crowd, index), build), {
    toX: agents.slotX[index] / QUANTA,
    toY: agents.slotY[index] / QUANTA,
    toZ: slotZOf(crowd, index),
  });
  if (build === FLYER || crowd.collider.isClear(line)) arrive(crowd, index, false);
}
