import { grown } from '../base/collections.js';
import { clamp, length } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { HEAT_COST, Jams, squareAt } from './jams.js';
import type { Room } from './room.js';
import type { RoomMap } from './roomMap.js';

/** What going in among blockers costs, in cells: more than any detour. Each further room of them costs a little. */
export const TOLL = 100000;
const CROWDED_ROOM_CELLS = 4;

/** A label's fields. The path comes in at (X, Y), straight from its last bend, between a left and a right corner. */
const X = 0;
const Y = 1;
const COST = 2;
const ESTIMATE = 3;
const BEND_X = 4;
const BEND_Y = 5;
const BEND_COST = 6;
const LEFT_X = 7;
const LEFT_Y = 8;
const RIGHT_X = 9;
const RIGHT_Y = 10;
const TOLLS = 11;
const PARENT = 12;
/** The part of the cost that is due to jams. */
const DELAY = 13;
const FIELDS = 14;
/** The estimate of a label that is final: no other can beat it. */
const CLOSED = -1;
/** A room has one way out for all who are in it, so a way through further rooms must save this many cells. */
const MIN_DETOUR_GAIN = 2;
/** Jams are looked for every other cell across a room, at up to this many places. */
const MAX_SAMPLES = 16;

/**
 * Any-angle A* over rooms. Each label carries the cone that is visible from the path's last bend, so costs are the
 * lengths of taut paths without a single ray cast. Nothing in it outlives a search.
 */
export class Search {
  /** Where the search is heading, in nodes. */
  readonly target: Rect = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  /** How much the way still to go counts against the way so far. Above 1, it trades path length for speed. */
  weight = 1.5;
  /** Rooms expanded by all searches. */
  work = 0;
  readonly jams = new Jams();
  private mesh!: RoomMap;
  private id = 0;
  private count = 0;
  private readonly rooms: Room[] = [];
  private labels = new Float64Array(64 * FIELDS);
  private heapKeys = new Float64Array(64);
  private heapLabels = new Int32Array(64);
  private heapSize = 0;

  /** Starts at a node of a room. Set `target` and `weight` first. */
  begin(mesh: RoomMap, room: Room, x: number, y: number): void {
    this.mesh = mesh;
    this.id++;
    this.count = this.heapSize = 0;
    this.addLabel(room);
    const { labels } = this;
    labels.fill(0, 0, FIELDS);
    labels[X] = labels[BEND_X] = labels[LEFT_X] = labels[RIGHT_X] = x;
    labels[Y] = labels[BEND_Y] = labels[LEFT_Y] = labels[RIGHT_Y] = y;
    labels[PARENT] = -1;
    this.push(0);
  }

  /** Settles the most promising room, labels its neighbours and returns it. */
  next(): Room | undefined {
    while (this.heapSize > 0) {
      const label = this.pop();
      if (this.labels[label * FIELDS + ESTIMATE] === CLOSED) continue;
      this.labels[label * FIELDS + ESTIMATE] = CLOSED;
      const room = this.rooms[label];
      const links = this.mesh.linksOf(room);
      for (let i = 0; i < links.length; i++) if (!this.isSettled(links[i])) this.relax(room, links[i]);
      this.work++;
      return room;
    }
    return undefined;
  }

  isSettled(room: Room): boolean {
    return room.search === this.id && this.labels[room.label * FIELDS + ESTIMATE] === CLOSED;
  }

  /** No path through a room that is still open costs less, when `weight` is 1. */
  get bound(): number {
    return this.heapSize > 0 ? this.heapKeys[0] : Infinity;
  }

  parentOf(room: Room): Room | undefined {
    const parent = this.labels[room.label * FIELDS + PARENT] | 0;
    return parent < 0 ? undefined : this.rooms[parent];
  }

  /** The node nearest to where the path enters the room. */
  entryX(room: Room): number {
    return Math.floor(this.labels[room.label * FIELDS + X] + 0.5) | 0;
  }

  entryY(room: Room): number {
    return Math.floor(this.labels[room.label * FIELDS + Y] + 0.5) | 0;
  }

  /** In cells up to where the path enters the room, tolls and delays included. */
  costOf(room: Room): number {
    return this.labels[room.label * FIELDS + COST];
  }

  delayOf(room: Room): number {
    return this.labels[room.label * FIELDS + DELAY];
  }

  tollsOf(room: Room): number {
    return this.labels[room.label * FIELDS + TOLLS] | 0;
  }

  private addLabel(room: Room): void {
    room.search = this.id;
    room.label = this.count++;
    this.rooms[room.label] = room;
    if (this.count * FIELDS > this.labels.length) this.labels = grown(this.labels, 2 * this.labels.length);
  }

  private relax(room: Room, next: Room): void {
    const { target } = this;
    let { labels } = this;
    const at = room.label * FIELDS;
    // The side they share, midway between their nodes and half a cell longer at each end, so never a single point.
    const minX = Math.max(room.minX, next.minX) - 0.5;
    const maxX = Math.min(room.maxX, next.maxX) + 0.5;
    const minY = Math.max(room.minY, next.minY) - 0.5;
    const maxY = Math.min(room.maxY, next.maxY) + 0.5;
    let bendX = labels[at + BEND_X];
    let bendY = labels[at + BEND_Y];
    let bendCost = labels[at + BEND_COST];

    // Cross it where the way from the bend to the target is shortest.
    const towardX = clamp(labels[at + X], target.minX, target.maxX);
    const towardY = clamp(labels[at + Y], target.minY, target.maxY);
    const isUpright = minX === maxX;
    const before = Math.abs(isUpright ? minX - bendX : minY - bendY);
    const share = before / (before + Math.abs(isUpright ? minX - towardX : minY - towardY) + 1e-9);
    const x = clamp(bendX + (towardX - bendX) * share, minX, maxX);
    const y = clamp(bendY + (towardY - bendY) * share, minY, maxY);

    const leftX = labels[at + LEFT_X] - bendX;
    const leftY = labels[at + LEFT_Y] - bendY;
    const rightX = labels[at + RIGHT_X] - bendX;
    const rightY = labels[at + RIGHT_Y] - bendY;
    const isPastLeft = leftX * (y - bendY) > leftY * (x - bendX);
    const isPastRight = rightX * (y - bendY) < rightY * (x - bendX);
    // A cone that is flat sees only along the side it came through.
    const isFlat = rightX * leftY <= rightY * leftX;
    const isBent = isPastLeft || isPastRight || isFlat;
    if (isBent) {
      const viaLeft = length(leftX, leftY) + length(x - bendX - leftX, y - bendY - leftY);
      const viaRight = length(rightX, rightY) + length(x - bendX - rightX, y - bendY - rightY);
      const isLeft = viaLeft < viaRight;
      bendCost += isLeft ? length(leftX, leftY) : length(rightX, rightY);
      bendX += isLeft ? leftX : rightX;
      bendY += isLeft ? leftY : rightY;
    }
    const toll = next.isCrowded && !room.isCrowded ? 1 : 0;
    if (next.isCrowded) bendCost += toll ? TOLL : CROWDED_ROOM_CELLS;
    let delay = 0;
    if (this.jams.isWarm) {
      const { cell } = this.mesh.lattice;
      const span = length(x - labels[at + X], y - labels[at + Y]);
      const samples = Math.min(Math.floor(span / 2) + 1, MAX_SAMPLES);
      const stepX = (labels[at + X] - x) / samples;
      const stepY = (labels[at + Y] - y) / samples;
      for (let i = 0.5; i < samples; i++)
        delay += this.jams.heat[squareAt((x + stepX * i) * cell, (y + stepY * i) * cell)];
      bendCost += delay *= (HEAT_COST * Math.min(span, 2 * MAX_SAMPLES)) / samples;
    }
    const cost = bendCost + length(x - bendX, y - bendY);
    const rest = length(x - clamp(x, target.minX, target.maxX), y - clamp(y, target.minY, target.maxY));
    if (next.search !== this.id) {
      this.addLabel(next);
      labels = this.labels;
    } else {
      const gain = labels[next.label * FIELDS + ESTIMATE] - cost - rest;
      if (gain <= 0 || (gain < MIN_DETOUR_GAIN && this.descendsFromParentOf(room, next))) return;
    }

    const to = next.label * FIELDS;
    const isMaxLeft = isUpright ? next.minX > room.maxX : next.maxY < room.minY;
    const endLeftX = isMaxLeft ? maxX : minX;
    const endLeftY = isMaxLeft ? maxY : minY;
    const endRightX = isMaxLeft ? minX : maxX;
    const endRightY = isMaxLeft ? minY : maxY;
    const keepsLeft = !isBent && leftX * (endLeftY - bendY) > leftY * (endLeftX - bendX);
    const keepsRight = !isBent && rightX * (endRightY - bendY) < rightY * (endRightX - bendX);
    labels[to + X] = x;
    labels[to + Y] = y;
    labels[to + COST] = cost;
    labels[to + ESTIMATE] = cost + rest;
    labels[to + BEND_X] = bendX;
    labels[to + BEND_Y] = bendY;
    labels[to + BEND_COST] = bendCost;
    labels[to + LEFT_X] = keepsLeft ? bendX + leftX : endLeftX;
    labels[to + LEFT_Y] = keepsLeft ? bendY + leftY : endLeftY;
    labels[to + RIGHT_X] = keepsRight ? bendX + rightX : endRightX;
    labels[to + RIGHT_Y] = keepsRight ? bendY + rightY : endRightY;
    labels[to + TOLLS] = labels[at + TOLLS] + toll;
    labels[to + DELAY] = labels[at + DELAY] + delay;
    labels[to + PARENT] = room.label;
    this.push(next.label);
  }

  private descendsFromParentOf(room: Room, other: Room): boolean {
    const { labels } = this;
    const parent = labels[other.label * FIELDS + PARENT] | 0;
    let label = room.label;
    for (let up = 0; up < 8 && label > parent; up++) label = labels[label * FIELDS + PARENT] | 0;
    return label === parent;
  }

  private push(label: number): void {
    if (this.heapSize === this.heapKeys.length) {
      this.heapKeys = grown(this.heapKeys, 2 * this.heapKeys.length);
      this.heapLabels = grown(this.heapLabels, 2 * this.heapLabels.length);
    }
    const { heapKeys, heapLabels } = this;
    const cost = this.labels[label * FIELDS + COST];
    const key = cost + (this.labels[label * FIELDS + ESTIMATE] - cost) * this.weight;
    let hole = this.heapSize++;
    for (let above = (hole - 1) >> 1; hole > 0 && heapKeys[above] > key; hole = above, above = (hole - 1) >> 1) {
      heapKeys[hole] = heapKeys[above];
      heapLabels[hole] = heapLabels[above];
    }
    heapKeys[hole] = key;
    heapLabels[hole] = label;
  }

  private pop(): number {
    const { heapKeys, heapLabels } = this;
    const first = heapLabels[0];
    const last = --this.heapSize;
    const key = heapKeys[last];
    let hole = 0;
    for (let below = 1; below < last; hole = below, below = 2 * hole + 1) {
      if (below + 1 < last && heapKeys[below + 1] < heapKeys[below]) below++;
      if (heapKeys[below] >= key) break;
      heapKeys[hole] = heapKeys[below];
      heapLabels[hole] = heapLabels[below];
    }
    heapKeys[hole] = key;
    heapLabels[hole] = heapLabels[last];
    return first;
  }
}
