import { refreshSpeed, topSpeed } from '../agents/agentState.js';
import { areFloorsApart, slotZOf } from '../agents/floors.js';
import { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { ABSENT, FLYING, IN_FORMATION, INACTIVE, PAUSED } from '../kernel/generated/layout.js';
import { NO_REGION } from '../routing/terrain/types.js';
import { buildOf, FLYER, radiusOfBuild } from './build.js';
import { currentGroup, membersByGroup } from './lifecycle.js';
import { anchorOf, goalOf, type Group, isMarch, isStation } from './orders.js';
import { isAsGoodAsThere, MOVED, placeOrder } from './placement.js';
import { footingOf, ignoresWalls, nearestReachable, regionAt } from './reach.js';
import type { OrderScope } from './scope.js';
import { giveSlots, planSlots } from './slots.js';

/** Seconds between reviews, however often walls change. */
const REVIEW_INTERVAL = 0.2;
/** A review looks at this many agents in a step, or an eighth of the crowd. */
const MIN_REVIEWS_PER_STEP = 600;
/** Formations that have been planned together are left as they are for this many seconds for each member. */
const REST_PER_MEMBER = 0.01;

/** Gives a new anchor to whoever has been cut off from theirs, and to whoever waits for a way that is now open. */
export function reviewGoals(crowd: OrderScope, seconds: number): void {
  const { orders, roster, stale } = crowd;
  orders.reviewDelay = Math.max(orders.reviewDelay - seconds, 0);
  if (stale.goals && orders.reviewDelay === 0 && orders.reviewCursor === 0) {
    stale.goals = false;
    orders.reviewDelay = REVIEW_INTERVAL;
    if (orders.groups.length > orders.freeNumbers.length) orders.reviewCursor = roster.count;
  }
  // From the last down, so that a removal moves nobody past it.
  const to = Math.min(orders.reviewCursor, roster.count);
  orders.reviewCursor = Math.max(to - Math.max(MIN_REVIEWS_PER_STEP, roster.count >> 3), 0);
  if (to === 0 || findAmiss(crowd, orders.reviewCursor, to).size === 0) return;
  // All at once, as those who are cut off together get one formation.
  orders.reviewCursor = 0;
  for (const [group, members] of findAmiss(crowd)) placeOrder(crowd, members, group, 'amend');
}

/** Those of a range of agents who need another anchor. */
function findAmiss(crowd: OrderScope, from?: number, to?: number): Map<Group, number[]> {
  const verdicts: { region: number; build: number; isWrong: boolean }[] = new Array(crowd.orders.groups.length);
  const isAmiss = (group: Group, index: number): boolean => {
    if (isStation(group) || isMarch(group)) return false;
    if (ignoresWalls(crowd)) return group.isWaiting;
    const build = buildOf(crowd, index);
    const region = regionAt(crowd, footingOf(crowd, index), build);
    const last = verdicts[group.number];
    // One that has become a flyer has no reason to stop short.
    if (build === FLYER) return distanceBetween(anchorOf(group), goalOf(group)) > MOVED;
    if (region === NO_REGION) return false;
    if (last?.region === region && last.build === build) return last.isWrong;
    return (verdicts[group.number] = { region, build, isWrong: isAnchorWrong(crowd, group, region, build) }).isWrong;
  };
  return membersByGroup(crowd, isAmiss, from, to);
}

function isAnchorWrong(crowd: OrderScope, group: Group, region: number, build: number): boolean {
  const shortfallOf = (spot: Spot): number => distanceBetween(nearestReachable(crowd, region, spot, build), spot);
  if (shortfallOf(anchorOf(group)) > MOVED) return true;
  return group.isWaiting && isAsGoodAsThere(group, shortfallOf(goalOf(group)), radiusOfBuild(build));
}

/** Formations have met on the same ground: all who still walk there get slots together, round those who stand. `flying` is their flag. */
export function shareGround(crowd: OrderScope, group: Group, flying: number): void {
  const { agents } = crowd;
  const members: number[] = [];
  const others: number[] = [];
  const verdicts = new Map<number, boolean>();
  for (let index = 0; index < crowd.roster.count; index++) {
    if ((agents.flags[index] & (IN_FORMATION | ABSENT | FLYING)) !== (IN_FORMATION | flying)) continue;
    const own = currentGroup(crowd, index);
    const key = own ? own.number * 0x40000000 + buildOf(crowd, index) : NaN;
    if (own && !verdicts.has(key)) verdicts.set(key, isSameGround(crowd, own, group, index));
    (verdicts.get(key) ? members : others).push(index);
  }
  const groups = [...new Set(members.map((index) => currentGroup(crowd, index)!))];
  // Those who have arrived count too, as a flood must cross their ground.
  const rest = groups.reduce((sum, { references }) => sum + references * REST_PER_MEMBER, 0);
  if (groups.every(({ plannedAt }) => crowd.clock.time - plannedAt < rest)) return;
  const blockers = crowd.navigation.blockers.all;
  const taken = DiscSet.of(flying ? [] : blockers.discs, blockers.floors, crowd.simConfig.agentHeight);
  for (const index of others)
    taken.add(
      agents.slotX[index] / QUANTA,
      agents.slotY[index] / QUANTA,
      agents.radius[index],
      crowd.level.mesh && slotZOf(crowd, index),
    );
  for (const own of groups) own.plannedAt = crowd.clock.time;
  giveSlots(crowd, members, planSlots(crowd, group, members, anchorOf(group), undefined, { taken }));
}

function isSameGround(crowd: OrderScope, own: Group, group: Group, index: number): boolean {
  if (own === group) return true;
  if (isMarch(own)) return false;
  const radius = crowd.agents.radius[index];
  if (areFloorsApart(crowd, own.anchorZ, group.anchorZ)) return false;
  if (length(own.anchorX - group.anchorX, own.anchorY - group.anchorY) > Math.min(own.extent, group.extent) + radius)
    return false;
  const build = buildOf(crowd, index);
  return regionAt(crowd, anchorOf(own), build) === regionAt(crowd, anchorOf(group), build);
}

/** Sets each `matchSpeed` group's pace to that of its slowest member that moves at all. */
export function matchPaces(crowd: OrderScope): void {
  crowd.stale.paces = false;
  for (const [group, members] of membersByGroup(crowd, (group) => group.matchSpeed)) {
    group.pace = members.reduce(
      (pace, index) =>
        crowd.agents.flags[index] & (INACTIVE | PAUSED) ? pace : Math.min(pace, topSpeed(crowd, index) || Infinity),
      Number.MAX_VALUE,
    );
    for (const index of members) {
      crowd.roster.extra('pace').data[index] = group.pace;
      refreshSpeed(crowd, index);
    }
  }
}
