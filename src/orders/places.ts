// Shares out the room round a target among those who follow or approach it. Lengths are in simulation units.
import { areFloorsApart, zOf } from '../agents/floors.js';
import { sendToSlot } from '../agents/modes.js';
import { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { distanceTo, padded } from '../base/rects.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import {
  ABSENT,
  Column,
  ENGAGED,
  FIXED,
  FLYING,
  FOLLOWED,
  IN_RANGE,
  PARKED,
  RULE_IGNORE,
  STATIONED,
  TEAM_COUNT,
} from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { tilesOfShape } from '../level/tiles/shapeTiles.js';
import { NO_REGION, Probe } from '../routing/terrain/types.js';
import { buildOf, FLYER } from './build.js';
import { currentGroup } from './lifecycle.js';
import { anchorOf, GAVE_UP, goalOf, type Group, NO_PLACE, NO_RANGE, NOT_FOLLOWING } from './orders.js';
import { footingOf, probeAt, regionAt, terrainOf } from './reach.js';
import { gapToShape, hugWalls, PITCH, raysAlong, raysRound, ringCapacity, type Shape, spaceOut } from './rings.js';
import type { OrderScope } from './scope.js';

/** Rings in a row without room to stand, after which the rest head for the anchor itself. */
const MAX_EMPTY_RINGS = 4;
/** In radii. One that wants only to be in range claims a place from this near, and until then heads for the nearest. */
const CLAIMS_WITHIN = 6;
/** The share of its radius that such an agent needs free of its own team, who make way for it. */
const ELBOW = 0.5;
/** A place in range is this far inside it, and a place beside the target this far from touching. */
const MARGIN = 4;
const CLEARANCE = 1;
/** In wall tiles: how far out from an outline, or past the nearest free place, the face of a building is looked for. */
const HUGGED_TILES = 3;
/** Ways round to a building that are compared, and how near to the last agent that did so another can go by its answer. */
const SIDES = 8;
const SAME_WAY = 200;

/** A line of sight is this far from the corners that it passes. */
const SIGHT_RADIUS = 1.5;
/** One that wants only to be in range tries this many points of a ring. A place further round is not worth the walk. */
const MAX_TRIES = 36;
const TRADE_WINDOW = 64;

type Finding = 'free' | 'taken' | 'barred';

/** Those who stand their ground, and the places that have been claimed in this step. */
export class Bodies {
  private readonly set = new DiscSet(64);
  /** For each disc: the agent, or for a claim its complement. */
  private readonly owners: number[] = [];

  constructor(private readonly crowd: OrderScope) {
    const { agents, kernel } = crowd;
    const next = (from: number): number =>
      kernel.code.findNext(Column.flags, ENGAGED | FIXED | FOLLOWED | STATIONED, from);
    for (let index = next(0); index >= 0; index = next(index + 1)) {
      if (agents.flags[index] & ABSENT || !(agents.flags[index] & (PARKED | FIXED))) continue;
      const [x, y] = agents.flags[index] & STATIONED ? [agents.slotX, agents.slotY] : [agents.x, agents.y];
      this.add(index, { x: x[index] / QUANTA, y: y[index] / QUANTA, z: zOf(crowd, index) });
    }
  }

  add(owner: number, { x, y, z }: Spot): void {
    this.set.add(x, y, this.crowd.agents.radius[owner < 0 ? ~owner : owner], z);
    this.owners.push(owner);
  }

  /** `barred` is by another team. `elbow` is the share of its radius that the agent needs free of its own engaged team. */
  look(index: number, { x, y, z }: Spot, elbow: number, target: number): Finding {
    const { crowd } = this;
    const { flags, team, radius } = crowd.agents;
    let finding: Finding = 'free';
    this.set.some(
      padded({ minX: x, minY: y, maxX: x, maxY: y }, radius[index]),
      (otherX, otherY, otherRadius, otherZ, disc) => {
        const owner = this.owners[disc];
        const other = owner < 0 ? ~owner : owner;
        const isOwn = team[other] === team[index];
        if (
          other === index ||
          other === target ||
          (flags[other] ^ flags[index]) & FLYING ||
          areFloorsApart(crowd, z, otherZ)
        )
          return false;
        if (crowd.kernel.teamRules[team[index] * TEAM_COUNT + team[other]] === RULE_IGNORE) return false;
        if (
          length(otherX - x, otherY - y) >
          otherRadius + radius[index] * (isOwn && flags[other] & ENGAGED ? elbow : 0.98)
        )
          return false;
        finding = isOwn || owner < 0 ? 'taken' : 'barred';
        return finding === 'barred';
      },
    );
    return finding;
  }
}

/** The rings for those of one group who are of one build. */
class Rings {
  /** No ring before this one has a free place. */
  firstOpen = 0;
  /** The last ring in which a place has been taken. */
  deepest = 0;
  /** How many more the first ring takes, for those who would otherwise elbow in without end. */
  quota = Infinity;
  /** The last agent that sought a way round to the target, and where that way ends. */
  lastWay: { from: Spot; end: Spot } | undefined = undefined;
  readonly placeAt: (x: number, y: number) => Spot | undefined;
  private readonly made: { x: number; y: number }[][] = [];
  private readonly hugged: ReturnType<typeof raysAlong> | undefined;
  private readonly radius: number;
  private readonly first: number;
  readonly choices: { index: number; place: Spot & { ring: number } }[] = [];

  /** `evenly` is how many the first ring is to be divided among, if that leaves room. */
  constructor(
    crowd: OrderScope,
    private readonly group: Group,
    shape: Shape,
    index: number,
    evenly: number,
  ) {
    const { agents, navigation, collider, simConfig } = crowd;
    const radius = (this.radius = agents.radius[index]);
    const [anchor, build] = [anchorOf(group), buildOf(crowd, index)];
    const terrain = terrainOf(crowd, [index], anchor, NOBODY);
    const region = regionAt(crowd, footingOf(crowd, index), build);
    this.placeAt = (x, y) => {
      const place = terrain.fits(x, y, radius) ? { x, y, z: terrain.floorAt(x, y) } : undefined;
      if (!place || (region !== NO_REGION && !navigation.queries.canReach(region, probeAt(crowd, place, build))))
        return undefined;
      return place;
    };
    const gap =
      group.range === NO_RANGE
        ? Math.max(radius + CLEARANCE, group.followDistance - shape.thickness)
        : radius + Math.max(group.range - MARGIN, Math.min(group.range / 2, CLEARANCE));
    this.first = gap + shape.thickness;
    const shortfall = distanceBetween(anchor, goalOf(group));
    const isBuilding = group.followed === NOT_FOLLOWING;
    if (isBuilding || (shortfall > this.first && build !== FLYER)) {
      const least = isBuilding ? 0 : shortfall - this.first;
      const most = least + HUGGED_TILES * simConfig.wallTileSize;
      const ground = {
        placeAt: this.placeAt,
        cast: (disc: Disc) => collider.cast(Object.assign(disc, { layer: agents.layer[index] })),
      };
      this.hugged = hugWalls(
        raysAlong(shape, gap, radius, isBuilding ? 2 * radius : most),
        ground,
        radius,
        least,
        most,
      ).filter(isBuilding ? isAtBuilding(crowd, shape, gap, radius) : Boolean);
    } else if (group.range !== NO_RANGE) this.quota = ringCapacity(shape.thickness + radius + group.range, radius);
    else if (evenly < ringCapacity(this.first, radius)) {
      const spread = raysRound(group.goalX, group.goalY, this.first, evenly, group.headingX, group.headingY);
      if (spread.every(({ x, y }) => this.placeAt(x, y))) this.made[0] = spread;
    }
  }

  get hugsWalls(): boolean {
    return this.hugged !== undefined;
  }

  /** Points in order round the target. Not all can be stood on. */
  ring(number: number): { x: number; y: number }[] {
    const { group, radius, hugged } = this;
    const out = number * PITCH * radius;
    if (hugged)
      return (this.made[number] ??= spaceOut(
        hugged.map(({ x, y, outX, outY }) => ({ x: x + outX * out, y: y + outY * out, z: 0 })),
        radius,
      ));
    const capacity = ringCapacity(this.first + out, radius);
    const count = number === 0 && group.range !== NO_RANGE ? 3 * capacity : capacity;
    return (this.made[number] ??= raysRound(
      group.goalX,
      group.goalY,
      this.first + out,
      count,
      group.headingX,
      group.headingY,
    ));
  }
}

const NOBODY = new DiscSet();

/** Tells whether a place is at `gap` from a shape, or against the tiles that the shape blocks rather than any other wall. */
function isAtBuilding(
  { simConfig }: OrderScope,
  shape: Shape,
  gap: number,
  radius: number,
): (place: { x: number; y: number }) => boolean {
  const { corners, thickness } = shape;
  const size = simConfig.wallTileSize;
  let tiles: Int32Array | undefined;
  return ({ x, y }) => {
    if (gapToShape(shape, x, y) < gap + CLEARANCE) return true;
    tiles ??= tilesOfShape(
      thickness > 0 ? { x: corners[0], y: corners[1], radius: thickness } : { points: corners },
      size,
    );
    for (let k = 0; k < tiles.length; k += 4)
      if (
        distanceTo(
          { minX: tiles[k], minY: tiles[k + 1], maxX: tiles[k + 2] + 1, maxY: tiles[k + 1] + 1 },
          x / size,
          y / size,
        ) *
          size <
        radius + CLEARANCE
      )
        return true;
    return false;
  };
}

/**
 * Gives each member a place, nearest member first. The rings stay where they are while the target stands, so asking again
 * changes nothing. `target` is the index of the agent that is followed, or -1.
 */
export function sharePlaces(crowd: OrderScope, members: number[], shape: Shape, target: number, bodies: Bodies): void {
  const { agents } = crowd;
  const numbers = crowd.roster.extra('ring').data;
  const seekers = members
    .filter((index) => !(agents.status[index] & IN_RANGE))
    .map((index) => ({
      index,
      group: currentGroup(crowd, index)!,
      from: footingOf(crowd, index),
      gap: gapToShape(shape, agents.x[index] / QUANTA, agents.y[index] / QUANTA),
    }))
    .sort((a, b) => a.gap - b.gap);
  const [{ group: lead, from: nearest }] = seekers;
  const isWalking = lead.velocityX !== 0 || lead.velocityY !== 0;
  const set = isWalking ? undefined : seekers.find(({ group }) => group.headingX || group.headingY)?.group;
  const away = length(nearest.x - lead.goalX, nearest.y - lead.goalY);
  const [headingX, headingY] = set
    ? [set.headingX, set.headingY]
    : away > 0
      ? [(nearest.x - lead.goalX) / away, (nearest.y - lead.goalY) / away]
      : [1, 0];
  const known = new Map<string, Rings>();

  for (const { index, group, from, gap } of seekers) {
    Object.assign(group, { headingX, headingY });
    if (numbers[index] === GAVE_UP && group.range === NO_RANGE) {
      bodies.add(~index, from);
      continue;
    }
    const build = buildOf(crowd, index);
    const key = `${build} ${group.range} ${group.followDistance} ${regionAt(crowd, from, build)}`;
    if (!known.has(key)) {
      // A standing target is surrounded. Those who keep pace with a walking one take the nearest places.
      known.set(key, new Rings(crowd, group, shape, index, isWalking ? Infinity : seekers.length));
      known.get(key)!.quota -= members.filter(
        (other) => agents.status[other] & IN_RANGE && currentGroup(crowd, other)!.range <= group.range,
      ).length;
    }
    const rings = known.get(key)!;
    const look = (spot: Spot, ring: number): Finding =>
      bodies.look(index, spot, ring === 0 && rings.quota < Infinity ? ELBOW : 1, target);
    // In a fight the free places change long before one that is far off gets there.
    const isFar =
      group.range !== NO_RANGE &&
      !rings.hugsWalls &&
      gap > group.range + (CLAIMS_WITHIN + PITCH * rings.deepest) * agents.radius[index];
    const [place, ring] = isFar
      ? [undefined, NO_PLACE]
      : findPlace(crowd, index, rings, rings.hugsWalls ? endOfWay(crowd, index, rings) : from, look);
    rings.choices.push({ index, place: { ...(place ?? anchorOf(group)), ring } });
    // One that is far from a building leaves the place to whoever gets there first.
    if (!place || (group.followed === NOT_FOLLOWING && gap > group.range + CLAIMS_WITHIN * agents.radius[index]))
      continue;
    bodies.add(~index, place);
    if (ring === 1) rings.quota--;
    rings.deepest = Math.max(rings.deepest, ring - 1);
  }
  for (const { choices } of known.values()) {
    if (lead.followed !== NOT_FOLLOWING)
      tradePlaces(
        crowd,
        choices.filter(({ place }) => place.ring !== NO_PLACE),
      );
    for (const { index, place } of choices) {
      const group = currentGroup(crowd, index)!;
      numbers[index] = place.ring;
      group.extent = Math.max(group.extent, length(place.x - group.anchorX, place.y - group.anchorY));
      if (length(agents.slotX[index] / QUANTA - place.x, agents.slotY[index] / QUANTA - place.y) > CLEARANCE)
        sendToSlot(crowd, index, toQuanta(place.x), toQuanta(place.y), place.z);
    }
  }
}

/** Members near each other in the list swap places where that shortens their ways, so that neither has to get past the other. */
function tradePlaces({ agents: { x, y } }: OrderScope, choices: Rings['choices']): void {
  for (let first = 0; first < choices.length; first++) {
    for (let second = first + 1; second < Math.min(first + TRADE_WINDOW, choices.length); second++) {
      const [a, b] = [choices[first], choices[second]];
      if ((x[a.index] - x[b.index]) * (a.place.x - b.place.x) + (y[a.index] - y[b.index]) * (a.place.y - b.place.y) < 0)
        [a.place, b.place] = [b.place, a.place];
    }
  }
}

/** The free place nearest to `from`, in the first ring that has one, and that ring's number + 1. */
function findPlace(
  crowd: OrderScope,
  index: number,
  rings: Rings,
  from: Spot,
  look: (spot: Spot, ring: number) => Finding,
): [Spot | undefined, number] {
  const group = currentGroup(crowd, index)!;
  const isRanged = group.range !== NO_RANGE;
  const tries = isRanged && !rings.hugsWalls ? MAX_TRIES : Infinity;
  for (let number = rings.firstOpen, empty = 0; number + 1 < GAVE_UP && empty < MAX_EMPTY_RINGS; number++) {
    if (number === 0 && rings.quota <= 0) continue;
    const points = rings.ring(number);
    const distanceOf = (k: number): number => length(points[k].x - from.x, points[k].y - from.y);
    const nearest = points.reduce((best, _, k) => (distanceOf(k) < distanceOf(best) ? k : best), 0);
    // An enemy's body ends the search on its side, as there is no getting round a battle line.
    const isBarred = [false, false];
    let hasGround = false;
    for (let turn = 0; turn < Math.min(points.length, tries); turn++) {
      const side = turn & 1;
      if (isBarred[side]) continue;
      const { x, y } = points[(nearest + (side ? (turn + 1) >> 1 : points.length - (turn >> 1))) % points.length];
      const finding = look({ x, y, z: group.anchorZ }, number);
      const place = finding === 'free' ? rings.placeAt(x, y) : undefined;
      if (
        place &&
        (number > 0 && !rings.hugsWalls
          ? isInSight(crowd, index, place, anchorOf(group))
          : !group.needsSight || isInSight(crowd, index, place, goalOf(group)))
      )
        return [place, number + 1];
      isBarred[side] = isRanged && finding === 'barred';
      hasGround ||= finding !== 'free';
    }
    // With nowhere in range to stand, it goes nearer rather than further.
    if (isRanged && number === 0 && !hasGround) break;
    empty = hasGround ? 0 : empty + 1;
    if (number === rings.firstOpen && !isBarred.includes(true) && points.length <= tries) rings.firstOpen++;
  }
  return [undefined, NO_PLACE];
}

/** Whether no wall lies between two places. A target that stands in a wall is seen where that wall is. */
export function isInSight({ agents, collider, simConfig }: OrderScope, index: number, from: Spot, to: Spot): boolean {
  const line = Object.assign(new Disc(), from, {
    toX: to.x,
    toY: to.y,
    toZ: to.z,
    radius: SIGHT_RADIUS,
    layer: agents.layer[index],
  });
  if (agents.flags[index] & FLYING || collider.isClear(line)) return true;
  if (!collider.cast(line)) return false;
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
function endOfWay(crowd: OrderScope, index: number, rings: Rings): Spot {
  const { agents, collider, navigation } = crowd;
  const from = footingOf(crowd, index);
  const places = rings.ring(0).flatMap(({ x, y }) => rings.placeAt(x, y) ?? []);
  const probeTo = ({ x, y, z }: Spot): Probe =>
    Object.assign(new Probe(), probeAt(crowd, from, buildOf(crowd, index)), { toX: x, toY: y, toZ: z });
  const nearest = places.reduce(
    (best, place) => (distanceBetween(place, from) < distanceBetween(best, from) ? place : best),
    places[0],
  );
  if (!nearest || agents.flags[index] & FLYING || collider.isClear(probeTo(nearest))) return from;
  const last = rings.lastWay;
  if (last && distanceBetween(last.from, from) < SAME_WAY && collider.isClear(probeTo(last.from))) return last.end;
  const stride = Math.ceil(places.length / SIDES);
  const ways = places
    .filter((_, k) => k % stride === 0)
    .map((place) => navigation.queries.findPath(probeTo(place), agents.plainSpeed[index]));
  const { corners } = ways.reduce((best, way) => (way.cost < best.cost ? way : best));
  return (rings.lastWay = { from, end: corners.at(-1)! }).end;
}
