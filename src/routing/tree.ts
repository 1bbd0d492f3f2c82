import { clamp } from '../base/scalars.js';
import type { Rect } from '../base/types.js';

/** A step's fields. A step is known by where its fields start. The first four are its room, in nodes. */
export const MIN_X = 0;
export const MIN_Y = 1;
export const MAX_X = 2;
export const MAX_Y = 3;
/** The next step toward the goal; `NO_STEP` in the goal's room. */
export const NEXT = 4;
/** The node at which the path leaves the room, or the goal's. */
export const EXIT_X = 5;
export const EXIT_Y = 6;
/** From that node to the goal: the length in cells, and how often it goes in among blockers. */
export const DISTANCE = 7;
export const TOLLS = 8;
/** When an agent in the room last asked the way, in milliseconds of simulated time; 0 for never. */
export const ASKED = 9;
/** The last step along the way whose room shares a side with this one; mostly the next. */
export const LAST_BESIDE = 10;
export const STEP_FIELDS = 11;
export const NO_STEP = -1;

const MIN_CAPACITY = 8;
/** How many steps along the way are looked at for `LAST_BESIDE`. */
const LOOK_ALONG = 24;

export function sharesSide(steps: Int32Array, a: number, b: number): boolean {
  const gapX = Math.max(steps[a + MIN_X] - steps[b + MAX_X], steps[b + MIN_X] - steps[a + MAX_X], 0);
  const gapY = Math.max(steps[a + MIN_Y] - steps[b + MAX_Y], steps[b + MIN_Y] - steps[a + MAX_Y], 0);
  return gapX + gapY === 1;
}

/** Powers of two and the sizes half way between them: memory depends only on the count. */
function capacityFor(count: number): number {
  if (count === 0) return 0;
  const power = Math.max(1 << (32 - Math.clz32(count - 1)), MIN_CAPACITY);
  return count <= power * 0.75 ? power * 0.75 : power;
}

/**
 * The rooms on the way from everybody who has asked to one goal. Steps hold their own copies of the rooms, so they
 * keep giving directions while the mesh changes under them.
 */
export class Tree {
  steps = new Int32Array(0);
  /** Where the next step's fields would start. */
  end = 0;
  /** Open addressing by the room's corner; holds step + 1. */
  private slots = new Int32Array(0);

  get bytes(): number {
    return this.steps.byteLength + this.slots.byteLength;
  }

  find(room: Rect): number {
    const { steps, slots } = this;
    if (this.end === 0) return NO_STEP;
    for (let slot = hash(room.minX, room.minY); ; slot++) {
      const step = slots[slot & (slots.length - 1)] - 1;
      if (step === NO_STEP) return step;
      const isSame =
        steps[step + MIN_X] === room.minX &&
        steps[step + MIN_Y] === room.minY &&
        steps[step + MAX_X] === room.maxX &&
        steps[step + MAX_Y] === room.maxY;
      if (isSame) return step;
    }
  }

  /** Whether the way from a free room goes in among the blockers of one beside it, rather than round them. */
  leadsThrough(free: Rect, crowded: Rect): boolean {
    const from = this.find(free);
    const through = this.find(crowded);
    return through !== NO_STEP && through < from && this.steps[from + TOLLS] >= this.steps[through + TOLLS];
  }

  add(room: Rect, next: number, exitX: number, exitY: number, distance: number, tolls: number): number {
    const step = this.end;
    if (step === this.steps.length) this.load(this.steps, 1);
    const { steps } = this;
    steps[step + MIN_X] = room.minX;
    steps[step + MIN_Y] = room.minY;
    steps[step + MAX_X] = room.maxX;
    steps[step + MAX_Y] = room.maxY;
    steps[step + NEXT] = next;
    steps[step + EXIT_X] = clamp(exitX, room.minX, room.maxX);
    steps[step + EXIT_Y] = clamp(exitY, room.minY, room.maxY);
    steps[step + DISTANCE] = distance;
    steps[step + TOLLS] = tolls;
    steps[step + LAST_BESIDE] = next;
    for (let along = 0, later = next; along < LOOK_ALONG && later !== NO_STEP; along++, later = steps[later + NEXT]) {
      if (sharesSide(steps, step, later)) steps[step + LAST_BESIDE] = later;
    }
    this.end += STEP_FIELDS;
    this.index(step);
    return step;
  }

  /** Replaces the steps with a copy of these. */
  load(steps: ArrayLike<number>, spare = 0): void {
    const capacity = capacityFor(steps.length / STEP_FIELDS + spare);
    this.steps = new Int32Array(capacity * STEP_FIELDS);
    this.steps.set(steps);
    this.end = steps.length;
    this.slots = new Int32Array(capacity && 1 << (32 - Math.clz32(capacity * 1.25)));
    for (let step = 0; step < this.end; step += STEP_FIELDS) this.index(step);
  }

  roomOf(step: number): Rect {
    const { steps } = this;
    return {
      minX: steps[step + MIN_X],
      minY: steps[step + MIN_Y],
      maxX: steps[step + MAX_X],
      maxY: steps[step + MAX_Y],
    };
  }

  private index(step: number): void {
    const { steps, slots } = this;
    let slot = hash(steps[step + MIN_X], steps[step + MIN_Y]);
    while (slots[slot & (slots.length - 1)] !== 0) slot++;
    slots[slot & (slots.length - 1)] = step + 1;
  }
}

function hash(x: number, y: number): number {
  return (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b)) >>> 12;
}
