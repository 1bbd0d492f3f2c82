// Shares out the room round a target among those who follow or approach it. Lengths are in simulation units.
import { sendToSlot, slotOf } from '../agents/modes.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { FLYING, IN_RANGE, PARKED } from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { Probe } from '../routing/terrain/types.js';
import { type Bodies, type Finding, WHOLE } from './bodies.js';
import { buildOf } from './build.js';
import { currentGroup } from './lifecycle.js';
import {
  anchorOf,
  GAVE_UP,
  goalOf,
  type Group,
  isWalking,
  NO_PLACE,
  NO_RANGE,
  NOT_FOLLOWING,
  type Rings,
} from './orders.js';
import { gapToShape, PITCH, ringCapacity, type Shape } from './rays.js';
import { footingOf, probeAt, regionAt } from './reach.js';
import { CLEARANCE, FINENESS, ringsFor } from './rings.js';
import type { OrderScope } from './scope.js';

/** Rings in a row without room to stand, after which the rest head for the anchor itself. */
const MAX_EMPTY_RINGS = 4;
/** So do those beyond this many rings of a target that walks. In a street, most of each further ring is tried in vain. */
const MAX_WALKING_RINGS = 32;
/** In radii. From this near, an agent keeps to its place. Further off, one that wants only to be in range claims none. */
const CLAIMS_WITHIN = 6;
/** The share of its radius that such an agent needs free of its own team, who make way for it. */
const ELBOW = 0.2;
/** It tries this many places of a ring, as does one that will stand behind others at a building. One further round is not worth the walk. */
const MAX_TRIES = 12;
/** Ways round to a building that are compared, and how near to the last agent that did so another can go by its answer. */
const SIDES = 8;
const SAME_WAY = 200;
/** A line of sight is this far from the corners that it passes. */
const SIGHT_RADIUS = 1.5;
const TRADE_WINDOW = 64;

/** `ring` is as in the extra of that name. */
interface Place extends Spot {
  ring: number;
}

interface Choice {
  index: number;
  place: Place;
}

interface Seeker {
  index: number;
  group: Group;
  from: Spot;
  gap: number;
  /** The place that it has. */
  held: Place;
}

/** One sharing of places among those of one build, range and region. */
interface Sharing {
  rings: Rings;
  bodies: Bodies;
  /** The index of the agent that is followed, or -1. */
  target: number;
  /** No ring before this one has a free place. */
  firstOpen: number;
  /** The last ring in which a place has been taken. */
  deepest: number;
  /** How many more the first ring takes, for those who would otherwise elbow in without end. */
  quota: number;
  /** Points of outer rings that have been found to be in or behind a wall. In a corridor nearly all are. */
  walledOff: Set<Spot>;
  /** The last agent that sought a way round to the target, and where that way ends. */
  lastWay?: { from: Spot; end: Spot };
  choices: Choice[];
}

/** Gives each member a place, nearest member first. `target` is the index of the agent that is followed, or -1. */
export function sharePlaces(crowd: OrderScope, members: number[], shape: Shape, target: number, bodies: Bodies): void {
  const { agents } = crowd;
  const numbers = crowd.roster.extra('ring').data;
  const seekers: Seeker[] = [];
  const ranges: number[] = [];
  for (const index of members) {
    const [group, from] = [currentGroup(crowd, index)!, footingOf(crowd, index)];
    if (agents.status[index] & IN_RANGE) {
      ranges.push(group.range);
      continue;
    }
    const held = placeAt(slotOf(crowd, index), numbers[index]);
    seekers.push({ index, group, from, gap: gapToShape(shape, from.x, from.y), held });
    if (agents.flags[index] & PARKED && held.ring !== NO_PLACE) bodies.claim(index, held);
    // The place that it was shut out of looks free, and would draw one after another round the building.
    if (held.ring === GAVE_UP && group.followed === NOT_FOLLOWING)
      bodies.claim(index, { x: agents.aimX[index] / QUANTA, y: agents.aimY[index] / QUANTA, z: held.z });
  }
  // Those of outer rings choose last, or they would take the places of others who are on their way round.
  seekers.sort((a, b) => Number(a.held.ring > 1) - Number(b.held.ring > 1) || a.gap - b.gap);
  const [{ group: lead, from: nearest }] = seekers;
  // The rings stay where they are while the target stands.
  const set = isWalking(lead) ? undefined : seekers.find(({ group }) => group.headingX || group.headingY)?.group;
  const away = length(nearest.x - lead.goalX, nearest.y - lead.goalY);
  const headingX = set?.headingX ?? (away > 0 ? (nearest.x - lead.goalX) / away : 1);
  const headingY = set?.headingY ?? (away > 0 ? (nearest.y - lead.goalY) / away : 0);
  const sharings = new Map<string, Sharing>();

  for (const seeker of seekers) {
    const { index, group, gap } = seeker;
    group.headingX = headingX;
    group.headingY = headingY;
    const [build, radius] = [buildOf(crowd, index), agents.radius[index]];
    const region = regionAt(crowd, seeker.from, build);
    const key = `${build} ${group.range} ${group.followDistance} ${region}`;
    let sharing = sharings.get(key);
    if (!sharing) {
      // A standing target is surrounded. Those who keep pace with a walking one take the nearest places.
      const rings = ringsFor(crowd, index, group, shape, region, isWalking(lead) ? Infinity : seekers.length);
      const quota =
        rings.ground && group.range !== NO_RANGE
          ? ringCapacity(shape.thickness + radius + group.range, radius) -
            ranges.filter((range) => range <= group.range).length
          : Infinity;
      sharings.set(
        key,
        (sharing = { rings, bodies, target, firstOpen: 0, deepest: 0, quota, walledOff: new Set(), choices: [] }),
      );
    }
    const place = choosePlace(crowd, seeker, sharing);
    sharing.choices.push({ index, place: place ?? placeAt(anchorOf(group), NO_PLACE) });
    // One that is far from a building leaves the place to whoever gets there first.
    if (!place || (group.followed === NOT_FOLLOWING && gap > group.range + CLAIMS_WITHIN * radius)) continue;
    if (place !== seeker.held || !(agents.flags[index] & PARKED)) bodies.claim(index, place);
    if (place.ring === 1) sharing.quota--;
    if (place.ring !== GAVE_UP) sharing.deepest = Math.max(sharing.deepest, place.ring - 1);
  }
  for (const { choices } of sharings.values()) {
    if (lead.followed !== NOT_FOLLOWING)
      tradePlaces(
        crowd,
        // A trade goes by straight lines, so one that has a way round walls would be sent to and fro.
        choices.filter(
          ({ index, place }) => place.ring !== NO_PLACE && place.ring !== GAVE_UP && !agents.beyond[index],
        ),
      );
    for (const { index, place } of choices) {
      const group = currentGroup(crowd, index)!;
      numbers[index] = place.ring;
      group.extent = Math.max(group.extent, length(place.x - group.anchorX, place.y - group.anchorY));
      if (distanceBetween(slotOf(crowd, index), place) > CLEARANCE)
        sendToSlot(crowd, index, toQuanta(place.x), toQuanta(place.y), place.z);
    }
  }
}

const placeAt = ({ x, y, z }: Spot, ring: number): Place => ({ x, y, z, ring });

/** One that is at or near its place leaves it only for a nearer ring, so that all come to rest round a target that stands. */
function choosePlace(crowd: OrderScope, seeker: Seeker, sharing: Sharing): Place | undefined {
  const { index, group, from, held } = seeker;
  const { rings } = sharing;
  const radius = crowd.agents.radius[index];
  const isParked = (crowd.agents.flags[index] & PARKED) !== 0;
  const elbows = sharing.quota < Infinity;
  // At a place in range it would be engaged, had it got in. Pushed off any other for good, it would only be pushed off again.
  if (isParked && held.ring === 1 && (elbows || (group.followed !== NOT_FOLLOWING && !isOnRing(rings, held, radius))))
    held.ring = GAVE_UP;
  if (held.ring === GAVE_UP) {
    // It tries again only for a place that it can walk straight to.
    const place = findPlace(crowd, seeker, sharing, from, 0, 1);
    return place && isInSight(crowd, index, from, place) && !sharing.bodies.isAnyoneBetween(index, from, place)
      ? place
      : held;
  }
  const isNear = seeker.gap < group.range + group.followDistance + (CLAIMS_WITHIN + PITCH * sharing.deepest) * radius;
  // In a fight it got its place when it was near, and the way there may lead further out. A place at another
  // height than the target's does not count, as it may be out of range.
  const wasNear = elbows && Math.abs(held.z - group.goalZ) < radius;
  // A place goes with its target, which may have taken it into a wall, or away from the walls that its ring hugs.
  const keeps =
    held.ring !== NO_PLACE &&
    (isParked || isNear || wasNear) &&
    look(seeker, sharing, held, held.ring - 1) === 'free' &&
    isOnRing(rings, held, radius);
  if (keeps)
    return (
      (held.ring > 1 && findPlace(crowd, seeker, sharing, from, 0, 1)) ||
      (held.ring > 2 &&
        group.followed !== NOT_FOLLOWING &&
        findPlace(crowd, seeker, sharing, from, held.ring - 2, held.ring - 1)) ||
      held
    );
  // In a fight the free places change long before one that is far off gets there.
  if (elbows && !isNear) return undefined;
  const near = rings.ground ? from : endOfWay(crowd, seeker, sharing);
  return findPlace(crowd, seeker, sharing, near, 0, isWalking(group) ? MAX_WALKING_RINGS : GAVE_UP - 1);
}

function isOnRing(rings: Rings, place: Place, radius: number): boolean {
  return rings.ground
    ? Boolean(rings.ground(place.x, place.y))
    : rings.pointsOf(place.ring - 1).some((point) => distanceBetween(point, place) < radius);
}

/** Members near each other in the list swap places where that shortens their ways, so that neither has to get past the other. */
function tradePlaces({ agents: { x, y } }: OrderScope, choices: Choice[]): void {
  for (let first = 0; first < choices.length; first++) {
    for (let second = first + 1; second < Math.min(first + TRADE_WINDOW, choices.length); second++) {
      const [a, b] = [choices[first], choices[second]];
      if ((x[a.index] - x[b.index]) * (a.place.x - b.place.x) + (y[a.index] - y[b.index]) * (a.place.y - b.place.y) < 0)
        [a.place, b.place] = [b.place, a.place];
    }
  }
}

/** The free place nearest to `near`, in the first ring from `start` to before `end` that has one. */
function findPlace(
  crowd: OrderScope,
  seeker: Seeker,
  sharing: Sharing,
  near: Spot,
  start: number,
  end: number,
): Place | undefined {
  const { index, group } = seeker;
  const { rings } = sharing;
  const elbows = sharing.quota < Infinity;
  for (let ring = Math.max(start, sharing.firstOpen), empty = 0; ring < end && empty < MAX_EMPTY_RINGS; ring++) {
    if (ring === 0 && sharing.quota <= 0) continue;
    const points = rings.pointsOf(ring);
    const isLimited = elbows || ((ring > 0 || seeker.held.ring > 1) && group.followed === NOT_FOLLOWING);
    const tries = isLimited ? MAX_TRIES * (ring === 0 && elbows ? FINENESS : 1) : Infinity;
    const nearest = nearestOf(points, near);
    const mustSeeAnchor = ring > 0 && rings.ground;
    // An enemy's body ends the search on its side, as there is no getting round a battle line.
    const isBarred = [false, false];
    let hasGround = false;
    for (let turn = 0; turn < Math.min(points.length, tries); turn++) {
      const side = turn & 1;
      const point = points[(nearest + (side ? (turn + 1) >> 1 : points.length - (turn >> 1))) % points.length];
      if (isBarred[side] || sharing.walledOff.has(point)) continue;
      const finding = look(seeker, sharing, point, ring);
      const place = finding === 'free' && (rings.ground ? rings.ground(point.x, point.y) : point);
      if (
        place &&
        (mustSeeAnchor
          ? isInSight(crowd, index, place, anchorOf(group), SIGHT_RADIUS, false)
          : !group.needsSight || isInSight(crowd, index, place, goalOf(group)))
      )
        return placeAt(place, ring + 1);
      if (mustSeeAnchor && finding === 'free') sharing.walledOff.add(point);
      isBarred[side] = group.range !== NO_RANGE && finding === 'barred';
      hasGround ||=
        finding !== 'free' && (ring > 0 || !group.needsSight || isInSight(crowd, index, point, goalOf(group)));
    }
    // With nowhere in range to stand, it goes nearer rather than further.
    if (group.range !== NO_RANGE && ring === 0 && !hasGround) break;
    empty = hasGround ? 0 : empty + 1;
    if (
      ring === sharing.firstOpen &&
      seeker.held.ring !== GAVE_UP &&
      !isBarred.includes(true) &&
      points.length <= tries
    )
      sharing.firstOpen++;
  }
  return undefined;
}

function nearestOf(points: Spot[], { x, y }: Spot): number {
  let nearest = 0;
  for (let k = 0, least = Infinity; k < points.length; k++) {
    const distance = length(points[k].x - x, points[k].y - y);
    if (distance >= least) continue;
    least = distance;
    nearest = k;
  }
  return nearest;
}

function look({ index, held }: Seeker, { bodies, target, quota }: Sharing, point: Spot, ring: number): Finding {
  return bodies.look(index, point, quota < Infinity && ring === 0 && held.ring !== GAVE_UP ? ELBOW : WHOLE, target);
}

/** Whether no wall lies between two places. A target that stands in a wall is seen where that wall is, which is dear to find. */
export function isInSight(
  { agents, collider, simConfig }: OrderScope,
  index: number,
  from: Spot,
  to: Spot,
  radius = SIGHT_RADIUS,
  mayBeInWall = true,
): boolean {
  const line = Object.assign(new Disc(), from, {
    toX: to.x,
    toY: to.y,
    toZ: to.z,
    radius,
    layer: agents.layer[index],
  });
  if (agents.flags[index] & FLYING || collider.isClear(line)) return true;
  if (!mayBeInWall || !collider.cast(line)) return false;
  const left = length(to.x - line.toX, to.y - line.toY);
  for (let back = 0; back < left - 4 * SIGHT_RADIUS; back += simConfig.wallTileSize / 2) {
    Object.assign(line, {
      x: to.x + ((line.toX - to.x) * back) / left,
      y: to.y + ((line.toY - to.y) * back) / left,
      z: to.z,
    });
    if (!collider.isInWall(line)) return false;
  }
  return true;
}

/** The agent's own place if it can walk straight to the nearest of the first ring, or else the end of its shortest way to that ring. */
function endOfWay(crowd: OrderScope, { index, from, held }: Seeker, sharing: Sharing): Spot {
  const { agents, collider, navigation } = crowd;
  const places = sharing.rings.pointsOf(0);
  const probeTo = ({ x, y, z }: Spot): Probe =>
    Object.assign(new Probe(), probeAt(crowd, from, buildOf(crowd, index)), { toX: x, toY: y, toZ: z });
  const nearest = places[nearestOf(places, from)];
  if (!nearest || agents.flags[index] & FLYING || collider.isClear(probeTo(nearest))) return from;
  // It has found that way before.
  if (held.ring !== NO_PLACE) return held;
  const last = sharing.lastWay;
  if (last && distanceBetween(last.from, from) < SAME_WAY && collider.isClear(probeTo(last.from))) return last.end;
  const stride = Math.ceil(places.length / SIDES);
  const ways = places
    .filter((_, k) => k % stride === 0)
    .map((place) => navigation.queries.findPath(probeTo(place), agents.plainSpeed[index]));
  const { corners } = ways.reduce((best, way) => (way.cost < best.cost ? way : best));
  return (sharing.lastWay = { from, end: corners.at(-1)! }).end;
}
