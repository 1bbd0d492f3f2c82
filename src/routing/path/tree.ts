import { clamp, length } from '../../base/scalars.js';
import { NO_WAY } from '../../level/links.js';
import type { RoomBounds } from '../graph/roomGraph.js';
import type { Node } from '../terrain/ways.js';

/** A leg's fields. A leg is known by where its fields start. The first four are its room, in nodes. */
export const MIN_X = 0;
export const MIN_Y = 1;
export const MAX_X = 2;
export const MAX_Y = 3;
/** The next leg toward the goal; `NO_LEG` in the goal's room. */
export const NEXT = 4;
/** The node at which the path leaves the room, or the goal's. */
export const EXIT_X = 5;
export const EXIT_Y = 6;
/** From that node to the goal: the cost in cells, and how often it goes in among blockers. */
export const DISTANCE = 7;
export const TOLLS = 8;
/** When an agent in the room last asked the way, in milliseconds of simulated time; 0 for never. */
export const ASKED = 9;
/** The last leg along the way whose room shares a side with this one; mostly the next. */
export const LAST_BESIDE = 10;
/** What a unit of length costs in the room, in `PRICE_STEPS`. */
export const PRICE = 11;
/** The way through a link that leads to the next leg, where that is not beside this one. */
export const WAY = 12;
/** 1 if the next redo is to drop it, and with it every leg that leads through it. */
export const OUTDATED = 13;
export const LEG_FIELDS = 14;
/** A polygon's further fields, in `details`, in cells. They are in the order that `RoomGraph.describe` gives them. */
const SHAPE = 0;
const CENTRE_X = 1;
const CENTRE_Y = 2;
const CENTRE_Z = 3;
const SLOPE_X = 4;
const SLOPE_Y = 5;
/** The left and the right end of its gate to the next leg, and then the point at which the path leaves it: three x, y pairs. */
export const GATE = 6;
export const OUT = 10;
export const PRICE_STEPS = 256;
export const NO_LEG = -1;

const MIN_CAPACITY = 8;
/** How many legs along the way are looked at for `LAST_BESIDE`. */
const LOOK_ALONG = 24;

export function sharesSide(legs: Int32Array, a: number, b: number): boolean {
  const gapX = Math.max(legs[a + MIN_X] - legs[b + MAX_X], legs[b + MIN_X] - legs[a + MAX_X], 0);
  const gapY = Math.max(legs[a + MIN_Y] - legs[b + MAX_Y], legs[b + MIN_Y] - legs[a + MAX_Y], 0);
  return gapX + gapY === 1;
}

/** Powers of two and the sizes half way between them: memory depends only on the count. */
function capacityFor(count: number): number {
  if (count === 0) return 0;
  const power = Math.max(1 << (32 - Math.clz32(count - 1)), MIN_CAPACITY);
  return count <= power * 0.75 ? power * 0.75 : power;
}

/**
 * The rooms on the way from everybody who has asked to one goal. Legs hold their own copies of the rooms, so they
 * keep giving directions while the map changes under them.
 */
export class Tree {
  legs = new Int32Array(0);
  /** Beside `legs`, where the rooms are polygons. */
  details: Float64Array | undefined = undefined;
  /** Where the next leg's fields would start. */
  end = 0;
  /** Open addressing by the room's corner; holds leg + 1. */
  private slots = new Int32Array(0);

  get bytes(): number {
    return 4 * (this.legs.length + this.slots.length) + 8 * (this.details?.length ?? 0);
  }

  find(room: RoomBounds): number {
    const { legs, slots } = this;
    if (this.end === 0) return NO_LEG;
    for (let slot = hash(room.minX, room.minY); ; slot++) {
      const leg = slots[slot & (slots.length - 1)] - 1;
      if (leg === NO_LEG) return leg;
      const isSame =
        legs[leg + MIN_X] === room.minX &&
        legs[leg + MIN_Y] === room.minY &&
        legs[leg + MAX_X] === room.maxX &&
        legs[leg + MAX_Y] === room.maxY;
      if (isSame && (!this.details || this.details[leg + SHAPE] === room.shape)) return leg;
    }
  }

  /** Whether the way from a free room goes in among the blockers of one beside it, rather than round them. */
  leadsThrough(free: RoomBounds, crowded: RoomBounds): boolean {
    const from = this.find(free);
    const through = this.find(crowded);
    return through !== NO_LEG && through < from && this.legs[from + TOLLS] >= this.legs[through + TOLLS];
  }

  add(
    room: RoomBounds,
    next: number,
    exitX: number,
    exitY: number,
    distance: number,
    tolls: number,
    way: number,
    details?: Float64Array,
  ): number {
    const leg = this.end;
    if (leg === this.legs.length) this.load(this.legs, details && (this.details ?? []), 1);
    const { legs } = this;
    if (details) this.details!.set(details, leg);
    legs[leg + MIN_X] = room.minX;
    legs[leg + MIN_Y] = room.minY;
    legs[leg + MAX_X] = room.maxX;
    legs[leg + MAX_Y] = room.maxY;
    legs[leg + NEXT] = next;
    legs[leg + EXIT_X] = clamp(Math.round(exitX), room.minX, room.maxX);
    legs[leg + EXIT_Y] = clamp(Math.round(exitY), room.minY, room.maxY);
    legs[leg + DISTANCE] = Math.min(Math.round(distance), 1 << 30);
    legs[leg + PRICE] = room.cost * PRICE_STEPS;
    legs[leg + WAY] = way;
    legs[leg + TOLLS] = tolls;
    legs[leg + LAST_BESIDE] = next;
    // Leaving by a later room is a short cut only on ground of one price.
    for (
      let along = 0, later = way === NO_WAY && !details ? next : NO_LEG;
      along < LOOK_ALONG && later !== NO_LEG;
      along++, later = legs[later + NEXT]
    ) {
      if (legs[later + PRICE] !== legs[leg + PRICE] || legs[later + WAY] !== NO_WAY) break;
      if (sharesSide(legs, leg, later)) legs[leg + LAST_BESIDE] = later;
    }
    this.end += LEG_FIELDS;
    this.index(leg);
    return leg;
  }

  /** Has the next redo drop every leg. */
  outdate(): void {
    for (let leg = 0; leg < this.end; leg += LEG_FIELDS) this.legs[leg + OUTDATED] = 1;
  }

  /** Marks the legs that lead through an outdated one. A leg always comes after its next. */
  spreadOutdated(): void {
    const { legs } = this;
    for (let leg = 0; leg < this.end; leg += LEG_FIELDS)
      if (legs[leg + NEXT] !== NO_LEG) legs[leg + OUTDATED] |= legs[legs[leg + NEXT] + OUTDATED];
  }

  dropOutdated(): void {
    this.spreadOutdated();
    const { legs, details } = this;
    const places = new Map([[NO_LEG, NO_LEG]]);
    let end = 0;
    for (let leg = 0; leg < this.end; leg += LEG_FIELDS) {
      if (legs[leg + OUTDATED]) continue;
      places.set(leg, end);
      legs[leg + NEXT] = places.get(legs[leg + NEXT])!;
      legs[leg + LAST_BESIDE] = places.get(legs[leg + LAST_BESIDE])!;
      legs.copyWithin(end, leg, leg + LEG_FIELDS);
      details?.copyWithin(end, leg, leg + LEG_FIELDS);
      end += LEG_FIELDS;
    }
    this.load(legs.subarray(0, end), details?.subarray(0, end));
  }

  /** Replaces the legs with a copy of these. */
  load(legs: ArrayLike<number>, details?: ArrayLike<number>, spare = 0): void {
    const capacity = capacityFor(legs.length / LEG_FIELDS + spare);
    this.legs = new Int32Array(capacity * LEG_FIELDS);
    this.legs.set(legs);
    this.details = details && capacity > 0 ? new Float64Array(this.legs.length) : undefined;
    this.details?.set(details!);
    this.end = legs.length;
    this.slots = new Int32Array(capacity && 1 << (32 - Math.clz32(capacity * 1.25)));
    for (let leg = 0; leg < this.end; leg += LEG_FIELDS) this.index(leg);
  }

  /** A point in the middle of a leg's room. */
  middleOf(leg: number): Node {
    const { legs, details } = this;
    if (details) return { x: details[leg + CENTRE_X], y: details[leg + CENTRE_Y], z: details[leg + CENTRE_Z] };
    return { x: (legs[leg + MIN_X] + legs[leg + MAX_X]) >> 1, y: (legs[leg + MIN_Y] + legs[leg + MAX_Y]) >> 1, z: 0 };
  }

  private index(leg: number): void {
    const { legs, slots } = this;
    let slot = hash(legs[leg + MIN_X], legs[leg + MIN_Y]);
    while (slots[slot & (slots.length - 1)] !== 0) slot++;
    slots[slot & (slots.length - 1)] = leg + 1;
  }
}

function hash(x: number, y: number): number {
  return (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b)) >>> 12;
}

/** In cells: the cost to go from a point, in nodes, in a leg's room. */
export function costFrom(legs: Int32Array, leg: number, x: number, y: number): number {
  return (
    legs[leg + DISTANCE] + (length(x - legs[leg + EXIT_X], y - legs[leg + EXIT_Y]) * legs[leg + PRICE]) / PRICE_STEPS
  );
}

/** The height of a polygon's floor at a point in cells. */
export function floorIn(details: Float64Array, leg: number, x: number, y: number): number {
  return (
    details[leg + CENTRE_Z] +
    (x - details[leg + CENTRE_X]) * details[leg + SLOPE_X] +
    (y - details[leg + CENTRE_Y]) * details[leg + SLOPE_Y]
  );
}
