// Orders by dense index.
import { entityExists, hasComponent } from 'bitecs';
import { halt, wake } from '../agents/agentState.js';
import { noteBlocker } from '../agents/blockers.js';
import { zOf } from '../agents/floors.js';
import { parkHere, ride, setSlot, takeControl } from '../agents/modes.js';
import { checkBoolean, checkInteger, checkObject, expected, isList } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { boundsOf } from '../base/rects.js';
import { toQuanta } from '../base/space.js';
import type { ObstacleShape, Point } from '../base/types.js';
import { locateTarget } from '../components/targets.js';
import type { CrowdState } from '../crowd/crowd.js';
import { takeFromClasses } from '../crowd/handOver.js';
import { flushWallsFor } from '../crowd/levelChanges.js';
import { CONTROLLED, HOLDING, PAUSED } from '../kernel/generated/layout.js';
import { exactOutline } from '../level/editing.js';
import { currentGroup, forgetOrders, giveOrder, type Priority, stop } from '../orders/lifecycle.js';
import { NO_RANGE, type Order, PLAIN_ORDER } from '../orders/orders.js';
import { placeOrder } from '../orders/placement.js';
import { footingOf } from '../orders/reach.js';
import { planPutOffSlots } from '../orders/putOff.js';
import { gapToTarget } from '../orders/stations.js';
import { finishCommand, membersOf } from './members.js';
import {
  type ApproachOptions,
  currentOffsets,
  type FollowOptions,
  type OrderOptions,
  readLength,
  readOrder,
  readPriority,
} from './orderOptions.js';

/** An order ends a hold, and must not plan round those who are about to leave. */
function makeReady(crowd: CrowdState, members: number[], priority: Priority = 'replace'): void {
  members.forEach((index) => {
    if (crowd.agents.flags[index] & HOLDING) noteBlocker(crowd, index);
    crowd.agents.flags[index] &= ~HOLDING;
  });
  flushWallsFor(crowd, members);
  takeFromClasses(crowd, members);
  // An order that they keep goes into their queues, or is what the next one starts from, so it needs its slots.
  if (priority !== 'replace' && members.some((index) => currentGroup(crowd, index)?.slotsDueAt)) planPutOffSlots(crowd);
}

export function orderTo(crowd: CrowdState, indices: ArrayLike<number>, point: Point, options: OrderOptions = {}): void {
  const goal = crowd.level.onFloor(crowd.space.readSpot(point, 'point'));
  issue(crowd, indices, readOrder(crowd, indices, goal, options), options);
}

export function orderToPatrol(
  crowd: CrowdState,
  indices: ArrayLike<number>,
  points: ArrayLike<Point>,
  options: OrderOptions = {},
): void {
  if (!isList(points) || points.length === 0) throw expected('points', 'a list of at least one point', points);
  const spots = Array.from(points, (point, k) => crowd.level.onFloor(crowd.space.readSpot(point, `points[${k}]`)));
  const order = readOrder(crowd, indices, spots[0], options);
  const beat = spots.flatMap(({ x, y, z }) => [x, y, z]);
  // Only at one pace do they stay together.
  issue(
    crowd,
    indices,
    { ...order, beat, matchSpeed: true, turnsWithin: order.arriveRadius, arriveRadius: 0, waitsForWay: false },
    options,
  );
}

export function orderToApproach(
  crowd: CrowdState,
  indices: ArrayLike<number>,
  shape: ObstacleShape,
  options: ApproachOptions = {},
): void {
  const { range = 0, interrupt } = checkObject(options, 'options', ['range', 'queue', 'interrupt']);
  const { corners, thickness } = exactOutline(crowd, shape);
  const { minX, minY, maxX, maxY } = boundsOf(corners);
  // A shape has no floor of its own, so it is on that of the first agent, or the nearest to that.
  const first = Array.from(indices).find((index) => crowd.roster.has(index));
  const middle = { x: (minX + maxX) / 2, y: (minY + maxY) / 2, z: first === undefined ? 0 : zOf(crowd, first) };
  const goal = { goalX: middle.x, goalY: middle.y, goalZ: crowd.level.onFloor(middle, 0.1).z };
  const order = {
    ...PLAIN_ORDER,
    ...goal,
    outline: corners,
    thickness,
    range: readLength(crowd, range, 'options.range'),
    interrupts: Boolean(interrupt),
  };
  issue(crowd, indices, order, options);
}

function issue(crowd: CrowdState, indices: ArrayLike<number>, order: Order, options: OrderOptions): void {
  const priority = readPriority(options);
  const members = membersOf(crowd, indices);
  if (members.length === 0) return;
  if (options.shape === 'current') order.offsets = currentOffsets(crowd, members, priority === 'queue');
  if (order.keepRanks || order.beat.length > 0) crowd.kernel.useOptionalColumns();
  makeReady(crowd, members, priority);
  placeOrder(crowd, members, order, priority);
  finishCommand(crowd);
}

export function orderToFollow(crowd: CrowdState, indices: ArrayLike<number>, options: FollowOptions): void {
  const {
    entity,
    distance = 0,
    range,
    needsSight = false,
    interrupt,
  } = checkObject(options, 'options', ['entity', 'distance', 'range', 'needsSight', 'interrupt']);
  const priority = readPriority({ interrupt });
  if (range !== undefined && options.distance !== undefined)
    throw new CrowdError('options.range and options.distance cannot both be given');
  const order = {
    ...PLAIN_ORDER,
    followed: entity,
    interrupts: Boolean(interrupt),
    followDistance: readLength(crowd, distance, 'options.distance'),
    range: range === undefined ? NO_RANGE : readLength(crowd, range, 'options.range'),
    needsSight: checkBoolean(needsSight, 'options.needsSight'),
  };
  const exists = entityExists(crowd.world, checkInteger(entity, 'options.entity'));
  const target = exists && hasComponent(crowd.world, entity, crowd.components.Position) && locateTarget(crowd, entity);
  if (!target) throw expected('options.entity', "an entity with a finite value in the crowd's Position", entity);
  const members = membersOf(crowd, indices).filter((index) => crowd.agents.entity[index] !== entity);
  if (members.length === 0) return;
  crowd.kernel.useOptionalColumns();
  makeReady(crowd, members, priority);
  order.goalX = target.x;
  order.goalY = target.y;
  order.goalZ = target.z;
  const group = crowd.orders.createGroup(order, target);
  const targetRadius = crowd.agents.radius[crowd.roster.indexOfEntity(entity)] ?? 0;
  for (const index of members) {
    // One that is in range already takes no step.
    const { x, y, z } =
      gapToTarget(crowd, index, target, targetRadius) <= order.range && range !== undefined
        ? footingOf(crowd, index)
        : target;
    giveOrder(crowd, index, group, toQuanta(x), toQuanta(y), z, priority);
  }
  finishCommand(crowd);
}

export function setMoveVelocity(crowd: CrowdState, indices: ArrayLike<number>, vector: Point): void {
  const { agents, space } = crowd;
  const { x, y } = space.readPoint(vector, 'vector');
  const members = membersOf(crowd, indices);
  if (members.length === 0) return;
  crowd.kernel.useOptionalColumns();
  makeReady(crowd, members);
  for (const index of members) {
    if (!(agents.flags[index] & CONTROLLED)) {
      stop(crowd, index);
      forgetOrders(crowd, index);
      crowd.retagged.push(agents.entity[index]);
    }
    takeControl(crowd, index, x / space.unitScale, y / space.unitScale);
  }
  finishCommand(crowd);
}

export function setPaused(crowd: CrowdState, indices: ArrayLike<number>, paused: boolean): void {
  const { agents } = crowd;
  checkBoolean(paused, 'paused');
  const members = membersOf(crowd, indices).filter((index) => paused !== ((agents.flags[index] & PAUSED) !== 0));
  takeFromClasses(crowd, members);
  for (const index of members) {
    agents.flags[index] ^= PAUSED;
    if (!(agents.flags[index] & CONTROLLED)) ride(crowd, index, 0, 0);
    halt(crowd, index);
    wake(crowd, index);
    crowd.stale.paces = true;
  }
  finishCommand(crowd);
}

export function orderToStop(crowd: CrowdState, indices: ArrayLike<number>): void {
  for (const index of membersOf(crowd, indices)) {
    if (!currentGroup(crowd, index) && !(crowd.agents.flags[index] & CONTROLLED)) continue;
    stop(crowd, index);
    parkHere(crowd, index);
  }
  finishCommand(crowd);
}

export function setHold(crowd: CrowdState, indices: ArrayLike<number>, hold: boolean): void {
  const { agents } = crowd;
  checkBoolean(hold, 'hold');
  for (const index of membersOf(crowd, indices)) {
    if (hold === ((agents.flags[index] & HOLDING) !== 0)) continue;
    agents.flags[index] ^= HOLDING;
    stop(crowd, index);
    halt(crowd, index);
    setSlot(crowd, index, agents.x[index], agents.y[index], zOf(crowd, index));
    wake(crowd, index);
    noteBlocker(crowd, index);
  }
  finishCommand(crowd);
}
