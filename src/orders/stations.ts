// Orders to stand by something: to follow an entity, or to approach a building. Lengths are in simulation units.
import { halt } from '../agents/agentState.js';
import { areFloorsApart, slotZOf, zOf } from '../agents/floors.js';
import { hasReached, parkHere, ride, sendToSlot, shiftSlot } from '../agents/modes.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import {
  Column,
  CROSSING,
  ENGAGED,
  FOLLOWED,
  IN_RANGE,
  INACTIVE,
  OVERLAPPING,
  PARKED,
  PAUSED,
  TURNING,
} from '../kernel/generated/layout.js';
import { Jam } from '../kernel/jams.js';
import { Bodies } from './bodies.js';
import { buildOf } from './build.js';
import { abandonOrder, arrive, currentGroup, startOrder } from './lifecycle.js';
import { anchorOf, GAVE_UP, goalOf, type Group, NO_PLACE, NO_RANGE, NOT_FOLLOWING, TARGET_GONE } from './orders.js';
import { isInSight, sharePlaces } from './places.js';
import { gapToShape, PITCH, type Shape } from './rays.js';
import { footingOf, nearestReachable, regionAt } from './reach.js';
import type { OrderScope } from './scope.js';

/** Units that a target must move before its followers' anchor does, and before they choose their places afresh. */
const DRIFT = 2;
/** The flags of a target that stands outside any fight, and that others press on. */
const SHOVED = FOLLOWED | PARKED | OVERLAPPING;
/** Seconds between two sharings of places: while anybody walks or the target moves, and while some only wait for a better. */
const BUSY_INTERVAL = 0.25;
const IDLE_INTERVAL = 1;
/** The share of a target's latest velocity that goes into the one that its followers keep. */
const RESPONSE = 0.4;
/** Units a second. A slower target stands, and a faster one has jumped. */
const STANDING = 8;
const JUMPING = 5000;
/** Units past its range that still count as within it, as two agents never quite touch. */
const TOLERANCE = 0.75;
/** Units from a corner at which a line of sight is lost. It is gained further out, or a nudge would do it again and again. */
const KEPT_SIGHT = 0.1;
/** A target that would be out of range within these seconds, at more than this speed, is kept pace with. */
const LEAVING_SECONDS = 0.4;
const LEAVING_SPEED = 25;

/** An approach ends within this share of the settle radius past its range, and this many radii from its place. */
const REACH = 0.9;
const AT_PLACE = 1.5;

/** Those of all groups who have one target. */
interface Station {
  groups: Group[];
  members: number[];
}

/** Looks at how near their targets these groups' members are, and shares out the places round each target. */
export function reviewStations(crowd: OrderScope, groups: [Group, number[]][]): void {
  const stations = new Map<number | string, Station>();
  for (const [group, members] of groups) {
    if (group.followed === TARGET_GONE) {
      for (const index of members)
        while (currentGroup(crowd, index)?.followed === TARGET_GONE) abandonOrder(crowd, index);
      continue;
    }
    const key =
      group.followed === NOT_FOLLOWING ? `${group.outline} ${group.thickness} ${group.goalZ}` : group.followed;
    const station = stations.get(key) ?? { groups: [], members: [] };
    stations.set(key, station);
    station.groups.push(group);
    for (const index of members)
      if (!(crowd.agents.flags[index] & (INACTIVE | CROSSING | PAUSED))) station.members.push(index);
  }
  let bodies: Bodies | undefined;
  for (const station of stations.values()) {
    const [{ followed, outline, thickness }] = station.groups;
    const target = crowd.roster.indexOfEntity(followed);
    const spot = followed === NOT_FOLLOWING ? undefined : crowd.locate(followed);
    if (spot) keepUp(crowd, station, spot, target < 0 ? 0 : crowd.agents.radius[target]);
    else if (followed === NOT_FOLLOWING) {
      const rings = crowd.roster.extra('ring').data;
      const isFull = station.members.every((index) => rings[index] > 1);
      station.members = station.members.filter((index) => !hasApproached(crowd, index, isFull));
    } else continue;
    if (!isDue(crowd, station)) continue;
    releasePlaces(crowd, station);
    for (const index of station.members) keepAnchorInReach(crowd, index);
    const isRanged = station.groups[0].range !== NO_RANGE;
    const size = target >= 0 ? crowd.agents.radius[target] : isRanged ? 0 : crowd.simConfig.radius / 2;
    const shape: Shape = spot ? { corners: [spot.x, spot.y], thickness: size } : { corners: outline, thickness };
    sharePlaces(crowd, station.members, shape, target, (bodies ??= new Bodies(crowd)));
  }
}

/** Those who are followed must not be driven before their followers. One that is itself closing on a target is in a fight. */
export function markTargets(crowd: OrderScope, groups: [Group, number[]][]): void {
  const { agents, kernel, roster } = crowd;
  const next = (from: number): number => kernel.code.findNext(Column.flags, FOLLOWED, from);
  for (let index = next(0); index >= 0; index = next(index + 1)) agents.flags[index] &= ~FOLLOWED;
  crowd.orders.hasMarkedTargets = false;
  for (const [{ followed }] of groups) {
    const target = roster.indexOfEntity(followed);
    if (target < 0 || (currentGroup(crowd, target)?.range ?? NO_RANGE) !== NO_RANGE) continue;
    agents.flags[target] |= FOLLOWED;
    // It works out no more sidesteps while it stands, so it would keep its last for ever.
    if (agents.flags[target] & PARKED) agents.sidestepX[target] = agents.sidestepY[target] = 0;
    crowd.orders.hasMarkedTargets = true;
  }
}

function isDue({ agents, clock }: OrderScope, { groups, members }: Station): boolean {
  const seekers = members.filter((index) => !(agents.status[index] & IN_RANGE));
  if (seekers.length === 0) return false;
  const since = clock.time - groups.reduce((least, { plannedAt }) => Math.min(least, plannedAt), Infinity);
  if (since >= BUSY_INTERVAL && groups.some((group) => group.drift > DRIFT || group.isOutdated)) return true;
  return since >= (seekers.every((index) => agents.flags[index] & PARKED) ? IDLE_INTERVAL : BUSY_INTERVAL);
}

/** After a change, the members choose afresh. A place by a target that is only to be in range of moves with it, and stays good. */
function releasePlaces(crowd: OrderScope, { groups, members }: Station): void {
  const rings = crowd.roster.extra('ring').data;
  const isChanged = groups.some(({ drift, plannedAt }) => drift > DRIFT || plannedAt < 0);
  for (const index of members) {
    const group = currentGroup(crowd, index)!;
    const staysGood = group.range !== NO_RANGE && rings[index] !== GAVE_UP;
    if (!(crowd.agents.status[index] & IN_RANGE) && (group.isOutdated || (isChanged && !staysGood)))
      rings[index] = NO_PLACE;
  }
  for (const group of groups) {
    group.plannedAt = crowd.clock.time;
    group.isOutdated = false;
    if (isChanged) group.drift = 0;
  }
}

/** Moves the groups' goals and their members' places with the target, and has those who are in range engage. */
function keepUp(crowd: OrderScope, { groups, members }: Station, target: Spot, targetRadius: number): void {
  const { agents, clock } = crowd;
  const rings = crowd.roster.extra('ring').data;
  for (const index of members) {
    const group = currentGroup(crowd, index)!;
    const seconds = Math.min(clock.time - group.reviewedAt, 1);
    const [dx, dy] = [target.x - group.goalX, target.y - group.goalY];
    agents.goalX[index] = toQuanta(target.x);
    agents.goalY[index] = toQuanta(target.y);
    if (agents.flags[index] & ENGAGED || rings[index] === NO_PLACE) continue;
    // The kernel has carried the slot by the velocity that it was given.
    const { slotVelocityX, slotVelocityY } = crowd.kernel.optional.views;
    shiftSlot(
      crowd,
      index,
      dx - slotVelocityX[index] * seconds,
      dy - slotVelocityY[index] * seconds,
      target.z - group.goalZ,
    );
  }
  for (const group of groups) trackTarget(crowd, group, target);
  for (const index of members) {
    const group = currentGroup(crowd, index)!;
    if (group.range !== NO_RANGE) checkRange(crowd, index, group, targetRadius);
    const keepsPace = !(agents.flags[index] & ENGAGED) && rings[index] !== NO_PLACE && rings[index] !== GAVE_UP;
    ride(crowd, index, keepsPace ? group.velocityX : 0, keepsPace ? group.velocityY : 0);
  }
}

function trackTarget(crowd: OrderScope, group: Group, target: Spot): void {
  const seconds = crowd.clock.time - group.reviewedAt;
  const [alongX, alongY] = [(target.x - group.goalX) / seconds, (target.y - group.goalY) / seconds];
  const { flags, preferredX, preferredY } = crowd.agents;
  const index = crowd.roster.indexOfEntity(group.followed);
  // Followers who kept pace with a target that gives ground, or that is jostled in a chain of them, would drive it on for ever.
  const isDriven =
    alongX * preferredX[index] + alongY * preferredY[index] < 0 ||
    (flags[index] & OVERLAPPING &&
      flags[index] & FOLLOWED &&
      (currentGroup(crowd, index)?.followed ?? NOT_FOLLOWING) !== NOT_FOLLOWING);
  const isWalking = length(alongX, alongY) < JUMPING && !isDriven;
  // Its velocity counts too, so that they choose once more when that has died away. A shove does not: one who is cornered
  // behind the target would try again after each that it gives.
  if ((flags[index] & SHOVED) !== SHOVED)
    group.drift += distanceBetween(target, goalOf(group)) + length(group.velocityX, group.velocityY);
  group.velocityX = isWalking ? group.velocityX + (alongX - group.velocityX) * RESPONSE : 0;
  group.velocityY = isWalking ? group.velocityY + (alongY - group.velocityY) * RESPONSE : 0;
  if (length(group.velocityX, group.velocityY) < STANDING) group.velocityX = group.velocityY = 0;
  const wasAtGoal = distanceBetween(anchorOf(group), goalOf(group)) === 0;
  group.goalX = target.x;
  group.goalY = target.y;
  group.goalZ = target.z;
  group.reviewedAt = crowd.clock.time;
  // With no route there is nothing to redo. Others wait for the next sharing of places.
  if (wasAtGoal && group.routes.length === 0) crowd.orders.moveAnchor(group, target);
}

/** From the agent's edge to its target's. Height counts between floors. */
export function gapToTarget(crowd: OrderScope, index: number, { x, y, z }: Spot, targetRadius: number): number {
  const { agents } = crowd;
  const rise = areFloorsApart(crowd, z, zOf(crowd, index)) ? z - zOf(crowd, index) : 0;
  return (
    length(length(x - agents.x[index] / QUANTA, y - agents.y[index] / QUANTA), rise) -
    agents.radius[index] -
    targetRadius
  );
}

function checkRange(crowd: OrderScope, index: number, group: Group, targetRadius: number): void {
  const { agents } = crowd;
  const [here, goal] = [footingOf(crowd, index), goalOf(group)];
  const slack = group.range + TOLERANCE - gapToTarget(crowd, index, goal, targetRadius);
  const sight = agents.status[index] & IN_RANGE ? KEPT_SIGHT : undefined;
  const isInRange = slack >= 0 && (!group.needsSight || isInSight(crowd, index, here, goal, sight));
  const leaving =
    ((goal.x - here.x) * group.velocityX + (goal.y - here.y) * group.velocityY) / distanceBetween(goal, here);
  const stands = isInRange && !(leaving > LEAVING_SPEED && leaving * LEAVING_SECONDS > slack);
  if (isInRange && !(agents.status[index] & IN_RANGE)) crowd.events.pending.agentsInRange.push(agents.id[index]);
  if (!isInRange && agents.status[index] & IN_RANGE) group.plannedAt = -Infinity;
  agents.status[index] = (agents.status[index] & ~IN_RANGE) | (isInRange ? IN_RANGE : 0);
  if (stands) {
    if (!(agents.flags[index] & ENGAGED)) {
      parkHere(crowd, index);
      halt(crowd, index);
      crowd.roster.extra('ring').data[index] = NO_PLACE;
    }
    agents.flags[index] |= ENGAGED;
    agents.status[index] |= TURNING;
    crowd.kernel.optional.views.leash[index] = group.range + TOLERANCE / 2 + agents.radius[index] + targetRadius;
  } else if (isInRange && agents.flags[index] & PARKED) {
    // It keeps the place that it has, and that goes with the target.
    sendToSlot(crowd, index, agents.x[index], agents.y[index], zOf(crowd, index));
    crowd.roster.extra('ring').data[index] = 1;
  } else if (agents.flags[index] & ENGAGED) sendToSlot(crowd, index, toQuanta(goal.x), toQuanta(goal.y), goal.z);
}

/** Ends the approach of an agent that has come within range of the shape, or that stands behind a first ring that `isFull`. */
function hasApproached(crowd: OrderScope, index: number, isFull: boolean): boolean {
  const { agents, simConfig } = crowd;
  const group = currentGroup(crowd, index)!;
  const { x, y, z } = footingOf(crowd, index);
  const gap = gapToShape({ corners: group.outline, thickness: group.thickness }, x, y) - agents.radius[index];
  // One that only brushes past on its way to a free place would be in the way of those who follow.
  const toSlot = length(agents.slotX[index] / QUANTA - x, agents.slotY[index] / QUANTA - y);
  const isInside = gap < group.range - agents.radius[index] && gap > -agents.radius[index];
  const isThere =
    gap <= group.range + simConfig.settleRadius * REACH &&
    !areFloorsApart(crowd, z, slotZOf(crowd, index)) &&
    (toSlot <= AT_PLACE * agents.radius[index] || isInside);
  const ring = crowd.roster.extra('ring').data[index];
  const isShutOut =
    isFull && hasReached(agents, index, Jam.givesWay) && gap < group.range + ring * PITCH * agents.radius[index];
  // One that had given up may since have been given the place where it stands.
  const isDone = (isFull || ring === 1) && agents.flags[index] & PARKED;
  if (!isThere && !isShutOut && !isDone) return false;
  arrive(crowd, index, isInside || isShutOut, true);
  return true;
}

/** Gives the agent's group the reachable point nearest to its target. One that is walled off from the others gets a group of its own. */
function keepAnchorInReach(crowd: OrderScope, index: number): void {
  const { agents, orders } = crowd;
  const group = currentGroup(crowd, index)!;
  if (agents.status[index] & IN_RANGE) return;
  const build = buildOf(crowd, index);
  const region = regionAt(crowd, footingOf(crowd, index), build);
  if (group.anchoredAt === crowd.clock.time) {
    if (
      distanceBetween(nearestReachable(crowd, region, anchorOf(group), build), anchorOf(group)) <
      2 * agents.radius[index]
    )
      return;
    const own = orders.createGroup(group, nearestReachable(crowd, region, goalOf(group), build));
    own.references++;
    return startOrder(crowd, index, own, toQuanta(own.anchorX), toQuanta(own.anchorY), own.anchorZ);
  }
  group.anchoredAt = crowd.clock.time;
  const anchor = nearestReachable(crowd, region, goalOf(group), build);
  if (distanceBetween(anchor, anchorOf(group)) > DRIFT || group.routes.length === 0) orders.moveAnchor(group, anchor);
}
