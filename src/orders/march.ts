// Regiments and patrols. The members' slots move as one body along the group's way, and the members ride them. Where
// the body cannot pass, it is set down further on, and its members flow there as to any formation.
// Lengths are in simulation units.
import { setSlotZ } from '../agents/floors.js';
import { hasReached, remainingDistance, ride, sendToSlot, slotOf } from '../agents/modes.js';
import { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { boundsOf, holds, padded } from '../base/rects.js';
import { clamp, length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { cos, sin } from '../base/trig.js';
import { ABSENT, FIXED, FLYING, INACTIVE, LOOSE, RIDING } from '../kernel/generated/layout.js';
import { Jam } from '../kernel/jams.js';
import { NO_WAY } from '../level/links.js';
import type { Corner } from '../routing/path/corners.js';
import { Probe } from '../routing/terrain/types.js';
import { buildOf, FLYER } from './build.js';
import { arrive } from './lifecycle.js';
import { anchorOf, frontOf, goalOf, type Group, type QueuedOrder } from './orders.js';
import { MOVED, placeOrder } from './placement.js';
import { footingOf, ignoresWalls, nearestReachable, probeAt, regionAt, terrainOf } from './reach.js';
import type { OrderScope } from './scope.js';
import { OPEN_GROUND, planSlots } from './slots.js';

/** The share of the slowest member's speed that the body keeps, which leaves the rest for getting back into place. */
const PACE = 0.93;
/** Seconds in which it gets up to that pace, and that it looks ahead for walls. */
const START_SECONDS = 0.3;
const LOOK_SECONDS = 0.6;
/** In radii: it slows once a member is this far from its place, and stands at the second. */
const SLOWS_AT = 1;
const WAITS_AT = 5;
/** In radii: with a member this far from its place, it looks so many times a second whether it is in a crowd. */
const BROKEN_AT = 3;
const CROWD_CHECKS = 2;
/** Strangers that touch it, for each member, when it is. */
const CROWDED = 0.1;
/** Radians off its way at which it only wheels, and the cosine past which it faces about rather than wheel. */
const WHEELS_AT = 0.5;
const ABOUT_FACE = -0.5;
/** Places further on are tried this far apart, up to the second. With none, it is set down at the third as well as it fits. */
const HOP_STEP = 40;
const MAX_HOP = 1000;
const NARROW_HOP = 400;
/** Seconds for which it keeps places that some cannot get to. */
const REFORM_SECONDS = 1;

/** The longest that it stands to let another body go first, and the gap that it leaves, in radii. */
const GIVES_WAY_SECONDS = 10;
const BERTH = 3;

const rollOf = ({ agents }: OrderScope, members: number[]): number =>
  members.reduce((sum, index) => sum + agents.id[index] * 1024 + 1, 0);
const isRigid = (group: Group): boolean => group.keepRanks || group.shape !== 'blob' || group.offsets.length > 0;

function meanOf(spots: Spot[]): Spot {
  const sumOf = (axis: keyof Spot): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  return { x: sumOf('x'), y: sumOf('y'), z: sumOf('z') };
}

/** `marches` are all groups on the march, with their members. */
export function reviewMarch(crowd: OrderScope, group: Group, all: number[], marches: [Group, number[]][]): void {
  const { agents, clock } = crowd;
  const members = all.filter((index) => !(agents.flags[index] & (INACTIVE | FIXED)));
  for (const index of all) if (agents.flags[index] & (INACTIVE | FIXED)) ride(crowd, index, 0, 0);
  const seconds = Math.min(clock.time - group.reviewedAt, 1);
  group.reviewedAt = clock.time;
  if (members.length === 0) return;
  const isBroken =
    clock.time - group.plannedAt > REFORM_SECONDS &&
    (group.isOutdated || members.some((index) => agents.flags[index] & LOOSE));
  if (group.march?.roll !== rollOf(crowd, members) || isBroken) return setOut(crowd, group, members, all);

  const { march } = group;
  const [turnCos, turnSin] = [cos(march.turn * seconds), sin(march.turn * seconds)];
  [group.headingX, group.headingY] = [
    group.headingX * turnCos - group.headingY * turnSin,
    group.headingY * turnCos + group.headingX * turnSin,
  ];
  const slots = members.map((index) => slotOf(crowd, index));
  const centre = march.isNarrow ? anchorOf(group) : meanOf(slots);
  const radius = agents.radius[members[0]];
  const lags = members
    .filter((index) => !hasReached(agents, index, Jam.crowdedOut))
    .map((index) => remainingDistance(agents, index) / radius);
  const lag = lags.reduce((most, own) => Math.max(most, own), 0);
  // Ranks that others have broken up would only crawl, so their places keep ahead of them until they are through.
  const isDue = Math.floor(clock.time * CROWD_CHECKS) > Math.floor((clock.time - seconds) * CROWD_CHECKS);
  if (
    isDue &&
    lag > BROKEN_AT &&
    distanceBetween(centre, march.way.at(-1)!) > HOP_STEP &&
    isInCrowd(crowd, group, members, centre)
  )
    return hop(crowd, group, members, centre, NARROW_HOP);
  if (
    (march.isNarrow || !(agents.flags[members[0]] & RIDING)) &&
    lags.length > 0 &&
    lags.every((lag) => lag > WAITS_AT)
  )
    return;

  const near = Math.max(march.speed * 0.1, 2);
  while (
    march.way.length > 1 &&
    march.way[0].way === NO_WAY &&
    length(march.way[0].x - centre.x, march.way[0].y - centre.y) < near
  )
    march.way.shift();
  const [next] = march.way;
  const left = length(next.x - centre.x, next.y - centre.y);
  if (march.way.length === 1 && left < Math.max(near, group.turnsWithin)) return finishLeg(crowd, group, members, all);
  if (march.isNarrow || left < near) return hop(crowd, group, members, centre, HOP_STEP);

  const [alongX, alongY] = [(next.x - centre.x) / left, (next.y - centre.y) / left];
  const facing = group.headingX * alongX + group.headingY * alongY;
  if (!isRigid(group) || members.length === 1) [group.headingX, group.headingY] = [alongX, alongY];
  else if (facing < ABOUT_FACE) return hop(crowd, group, members, centre, 0);
  const aside = group.headingX * alongY - group.headingY * alongX;
  const off = isRigid(group) && facing < 0 ? (aside < 0 ? -1 : 1) : aside;
  const extent = slots.reduce((most, { x, y }) => Math.max(most, length(x - centre.x, y - centre.y)), radius);
  const isBehind = isBehindOther(crowd, group, slots, marches);
  march.waited = isBehind ? march.waited + seconds : 0;
  const pace =
    isBehind && march.waited < GIVES_WAY_SECONDS
      ? 0
      : group.pace * (members.length > 1 ? PACE : 1) * clamp((WAITS_AT - lag) / (WAITS_AT - SLOWS_AT), 0, 1);
  // The outer file has to march as well as wheel.
  const wheeling = Math.min(Math.abs(off) / WHEELS_AT, 1);
  march.speed = Math.min(pace * (1 - wheeling), march.speed + (group.pace * seconds) / START_SECONDS);
  march.turn = (Math.sign(off) * wheeling * pace) / Math.max(extent, 4 * radius);
  // The last term keeps a wheeling slot on its circle until the next review.
  const inward = (march.turn * march.turn * seconds) / 2;
  const velocities = slots.map(({ x, y }) => [
    alongX * march.speed - (y - centre.y) * march.turn - (x - centre.x) * inward,
    alongY * march.speed + (x - centre.x) * march.turn - (y - centre.y) * inward,
  ]);
  const ahead = Math.min(LOOK_SECONDS, left / group.pace);
  if (!ignoresWalls(crowd) || !crowd.navigation.blockers.isEmpty) {
    const isClear = members.every((index, k) => {
      const build = buildOf(crowd, index);
      const probe = Object.assign(probeAt(crowd, slots[k], build), {
        toX: slots[k].x + velocities[k][0] * ahead,
        toY: slots[k].y + velocities[k][1] * ahead,
        toZ: NaN,
      });
      if (build !== FLYER && !crowd.navigation.isClear(probe, false)) return false;
      if (crowd.level.mesh) setSlotZ(crowd, index, crowd.level.onFloor(slots[k], 0.1).z);
      return true;
    });
    if (!isClear) return hop(crowd, group, members, centre, HOP_STEP);
  }
  members.forEach((index, k) => ride(crowd, index, velocities[k][0], velocities[k][1]));
  // Stragglers find their way by the anchor.
  if (distanceBetween(centre, anchorOf(group)) > extent) crowd.orders.moveAnchor(group, crowd.level.onFloor(centre));
  group.extent = 2 * extent;
}

/** Whether its members are about level with their slots, and many others touch them. */
function isInCrowd(crowd: OrderScope, group: Group, members: number[], centre: Spot): boolean {
  const { agents } = crowd;
  const places = members.map((index) => footingOf(crowd, index));
  const mean = meanOf(places);
  if ((centre.x - mean.x) * group.headingX + (centre.y - mean.y) * group.headingY > NARROW_HOP / 2) return false;
  const discs = DiscSet.of(places.flatMap(({ x, y }, k) => [x, y, 1.3 * agents.radius[members[k]]]));
  let strangers = 0;
  for (let other = 0; other < crowd.roster.count; other++) {
    const isApart = agents.flags[other] & ABSENT || (agents.flags[other] ^ agents.flags[members[0]]) & FLYING;
    if (isApart || agents.group[other] === group.number) continue;
    if (discs.findOverlap(agents.x[other] / QUANTA, agents.y[other] / QUANTA, agents.radius[other]) >= 0) strangers++;
  }
  return strangers > CROWDED * members.length;
}

/** Whether its slots are about to run into the members of a body that goes much the same way, and is ahead. */
function isBehindOther({ agents }: OrderScope, group: Group, slots: Spot[], marches: [Group, number[]][]): boolean {
  const { headingX, headingY } = group;
  const own = meanOf(slots);
  const turned: number[] = [];
  for (const { x, y } of slots) turned.push(x * headingX + y * headingY, y * headingX - x * headingY);
  const bounds = boundsOf(turned);
  return marches.some(([other, theirs]) => {
    if (other === group || !other.march) return false;
    if (distanceBetween(anchorOf(group), anchorOf(other)) > 2 * (group.extent + other.extent)) return false;
    if (headingX * other.headingX + headingY * other.headingY < ABOUT_FACE) return false;
    const radius = agents.radius[theirs[0]];
    const box = padded(bounds, 1.6 * radius);
    box.maxX += BERTH * radius;
    let lead = 0;
    let isMet = false;
    for (const index of theirs) {
      const x = agents.x[index] / QUANTA;
      const y = agents.y[index] / QUANTA;
      lead += (x - own.x) * (headingX + other.headingX) + (y - own.y) * (headingY + other.headingY);
      isMet ||= holds(box, x * headingX + y * headingY, y * headingX - x * headingY);
    }
    return isMet && lead > 0;
  });
}

/** Finds the way from where the members stand, and forms them up there. */
function setOut(crowd: OrderScope, group: Group, members: number[], all: number[]): void {
  const { agents, navigation } = crowd;
  const places = members.map((index) => footingOf(crowd, index));
  const mean = meanOf(places);
  const widest = members.reduce((best, index) => (agents.radius[index] > agents.radius[best] ? index : best));
  const build = buildOf(crowd, widest);
  const middle = places.reduce((best, place) =>
    distanceBetween(place, mean) < distanceBetween(best, mean) ? place : best,
  );
  const probe = Object.assign(new Probe(), probeAt(crowd, middle, build), { toX: mean.x, toY: mean.y, toZ: NaN });
  const isOpen = build === FLYER || ignoresWalls(crowd);
  const start = isOpen || crowd.collider.isClear(probe) ? { ...mean, z: probe.toZ || mean.z } : middle;
  const end = nearestReachable(crowd, regionAt(crowd, start, build), goalOf(group), build);
  const before = group.march?.way.at(-1) ?? anchorOf(group);
  if (group.beat.length === 0 && distanceBetween(end, before) > 2 * agents.radius[widest] + MOVED && group.march)
    return placeOrder(crowd, all, group, 'amend');
  Object.assign(probe, start, { toX: end.x, toY: end.y, toZ: end.z });
  const way =
    build === FLYER ? [{ ...end, way: NO_WAY }] : navigation.queries.findPath(probe, group.pace).corners.slice(1);
  const { speed = 0 } = group.march ?? {};
  // Members that already stand in ranks wheel from the way that they face. Others form up facing their way.
  const isInRanks = (): boolean => {
    const { x, y } = planSlots(crowd, group, members, start, [group.headingX, group.headingY], { ground: OPEN_GROUND });
    return (
      places.reduce((sum, place, k) => sum + length(place.x - x[k], place.y - y[k]), 0) <
      members.length * agents.radius[widest]
    );
  };
  const keepsHeading = group.march !== null || (length(group.headingX, group.headingY) > 0 && isInRanks());
  group.march = { way, roll: rollOf(crowd, members), speed, turn: 0, waited: 0, isNarrow: false };
  group.isOutdated = false;
  hop(crowd, group, members, start, 0, keepsHeading);
}

/** Sets the body down at the first place on its way, at least `least` on, where it fits and can go further. */
function hop(
  crowd: OrderScope,
  group: Group,
  members: number[],
  from: Spot,
  least: number,
  keepsHeading = false,
): void {
  const march = group.march!;
  const { radius } = crowd.agents;
  const stopAt = (distance: number): { spot: Spot; heading: [number, number]; way: Corner[] } => {
    const way = march.way.slice();
    let [spot, isOnLink] = [from, false];
    for (;;) {
      const leg = length(way[0].x - spot.x, way[0].y - spot.y);
      const heading: [number, number] =
        leg > MOVED && !(keepsHeading && distance === 0)
          ? [(way[0].x - spot.x) / leg, (way[0].y - spot.y) / leg]
          : [group.headingX || Number(!group.headingY), group.headingY];
      if (way.length === 1 && leg <= distance) return { spot: way[0], heading, way };
      if (leg > distance && !isOnLink) {
        const share = distance / leg;
        return {
          spot: crowd.level.onFloor(
            {
              x: spot.x + (way[0].x - spot.x) * share,
              y: spot.y + (way[0].y - spot.y) * share,
              z: spot.z + (way[0].z - spot.z) * share,
            },
            0.1,
          ),
          heading,
          way,
        };
      }
      distance = Math.max(distance - leg, 0);
      isOnLink = way[0].way !== NO_WAY;
      spot = way.shift()!;
    }
  };
  const ideal = planSlots(crowd, group, members, { x: 0, y: 0, z: 0 }, [1, 0], { ground: OPEN_GROUND });
  const fitsAt = ({ spot, heading: [alongX, alongY] }: ReturnType<typeof stopAt>): boolean => {
    const ground = terrainOf(crowd, members, spot);
    return members.every((index, k) => {
      const x = spot.x + ideal.x[k] * alongX - ideal.y[k] * alongY;
      const y = spot.y + ideal.x[k] * alongY + ideal.y[k] * alongX;
      return ground.fits(x, y, radius[index]) && ground.passable(spot.x, spot.y, x, y, radius[index] / 2);
    });
  };
  let stop = stopAt(least);
  let fits = fitsAt(stop);
  for (
    let distance = least + HOP_STEP;
    !fits && distance <= MAX_HOP && stop.spot !== stop.way.at(-1);
    distance += HOP_STEP
  )
    fits = fitsAt((stop = stopAt(distance)));
  if (!fits) stop = stopAt(NARROW_HOP);
  Object.assign(march, { way: stop.way, isNarrow: !fits, turn: 0 });
  setDown(crowd, group, members, stop.spot, stop.heading);
}

/** `away` is for the end of the march, and has the waiting orders of those members that are on another. */
function setDown(
  crowd: OrderScope,
  group: Group,
  members: number[],
  spot: Spot,
  heading: [number, number],
  away?: Map<number, QueuedOrder>,
): void {
  const { x, y, z } = planSlots(crowd, group, members, spot, heading, { isCentred: !away });
  [group.headingX, group.headingY] = heading;
  group.plannedAt = crowd.clock.time;
  group.extent = 0;
  crowd.orders.moveAnchor(group, spot);
  const choices = members.map((index, k) => ({ index, place: { x: x[k], y: y[k], z: z?.[k] ?? spot.z } }));
  if (group.offsets.length === 0) keepPlaces(crowd, choices);
  for (const { index, place } of choices) {
    group.extent = Math.max(group.extent, length(place.x - spot.x, place.y - spot.y));
    const slot = { slotX: toQuanta(place.x), slotY: toQuanta(place.y), slotZ: place.z };
    if (away?.has(index)) Object.assign(away.get(index)!, slot);
    else {
      ride(crowd, index, 0, 0);
      sendToSlot(crowd, index, slot.slotX, slot.slotY, slot.slotZ);
    }
  }
}

/** A large formation's assignment is only near the best. If all stand by places already, they keep those. */
function keepPlaces({ agents }: OrderScope, choices: { index: number; place: Spot }[]): void {
  const places = choices.map(({ place }) => place);
  const discs = DiscSet.of(choices.flatMap(({ index, place }) => [place.x, place.y, agents.radius[index]]));
  const found = choices.map(({ index }) => discs.findOverlap(agents.x[index] / QUANTA, agents.y[index] / QUANTA, 0));
  const suits = (disc: number, k: number): boolean =>
    disc >= 0 && discs.discs[disc + 2] === agents.radius[choices[k].index];
  if (found.every(suits) && new Set(found).size === found.length)
    choices.forEach((choice, k) => (choice.place = places[found[k] / 3]));
}

/** A patrol goes on to its next point, and a regiment with a further order starts that as one. Any other takes its last places. */
function finishLeg(crowd: OrderScope, group: Group, members: number[], all: number[]): void {
  const { beat, march } = group;
  if (beat.length > 0) {
    if (beat.length === 3) return members.forEach((index) => ride(crowd, index, 0, 0));
    group.beat = [...beat.slice(3), ...beat.slice(0, 3)];
    [group.goalX, group.goalY, group.goalZ] = group.beat;
    return setOut(crowd, group, members, all);
  }
  group.keepRanks = false;
  group.march = null;
  // Members that are away on another order have slots from along the way. They get their places now, too.
  const away = new Map<number, QueuedOrder>();
  for (const [id, queue] of group.references > all.length ? crowd.orders.queues : [])
    for (const order of queue) if (order.group === group.number) away.set(crowd.roster.byId.get(id), order);
  const isPassed =
    group.facingX === 0 &&
    group.facingY === 0 &&
    members.every((index) => crowd.orders.queues.has(crowd.agents.id[index]));
  setDown(crowd, group, [...all, ...[...away.keys()].sort((a, b) => a - b)], march!.way[0], frontOf(group), away);
  if (isPassed) for (const index of members) arrive(crowd, index, false);
}
