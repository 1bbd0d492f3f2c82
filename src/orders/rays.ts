// The geometry of rings: points round a circle or along an outline, whatever the walls. Lengths are in simulation units.
import { clamp, length } from '../base/scalars.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { cos, sin, TURN } from '../base/trig.js';

/** A polygon as x, y pairs, or a circle as its centre and a thickness. */
export interface Shape {
  corners: readonly number[];
  thickness: number;
}

/** A point, and the unit vector that leads away from the target there. */
export interface Ray extends Spot {
  outX: number;
  outY: number;
}

/** Between neighbours in a ring and between rings, in radii. */
export const PITCH = 2.04;
/** In radii: how finely an outline is followed. */
const FINE = 0.25;
const MAX_RAYS = 2048;
const LEAST_CORNER_RAYS = 32;

/** From a point to a shape: 0 inside it. */
export function gapToShape({ corners, thickness }: Shape, x: number, y: number): number {
  let least = Infinity;
  let isInside = false;
  for (let k = 0, last = corners.length - 2; k < corners.length; last = k, k += 2) {
    const alongX = corners[k] - corners[last];
    const alongY = corners[k + 1] - corners[last + 1];
    const offX = x - corners[last];
    const offY = y - corners[last + 1];
    const share = clamp((offX * alongX + offY * alongY) / (alongX * alongX + alongY * alongY || 1), 0, 1);
    least = Math.min(least, length(offX - alongX * share, offY - alongY * share));
    if (offY < 0 !== offY < alongY && offX < (alongX * offY) / alongY) isInside = !isInside;
  }
  return isInside ? 0 : Math.max(least - thickness, 0);
}

/** How many discs fit side by side with their centres on a circle. */
export function ringCapacity(distance: number, radius: number): number {
  const half = Math.min((radius * PITCH) / 2 / distance, 1);
  // The first terms of the arc sine, which engines round differently.
  return Math.max(Math.floor(Math.PI / (half + (half * half * half) / 5)), 1);
}

/** Evenly round a circle about a point, starting in its direction. */
export function raysRound({ x, y, z, outX, outY }: Ray, distance: number, count: number): Ray[] {
  const [turnCos, turnSin] = [cos(TURN / count), sin(TURN / count)];
  const rays: Ray[] = [];
  while (rays.length < count) {
    rays.push({ x: x + outX * distance, y: y + outY * distance, z, outX, outY });
    const turnedX = outX * turnCos - outY * turnSin;
    outY = outY * turnCos + outX * turnSin;
    outX = turnedX;
  }
  return rays;
}

/** Finely along the curve that lies `gap` outside a shape. `beyond` is how much further out they may be taken. */
export function raysAlong(shape: Shape, gap: number, radius: number, beyond: number): Ray[] {
  const { corners, thickness } = shape;
  const distance = gap + thickness;
  const round = clamp(Math.ceil((TURN * (distance + beyond)) / (FINE * radius)), LEAST_CORNER_RAYS, MAX_RAYS);
  if (corners.length === 2) return raysRound({ x: corners[0], y: corners[1], z: 0, outX: 1, outY: 0 }, distance, round);
  const rays: Ray[] = [];
  for (let k = 0, last = corners.length - 2; k < corners.length; last = k, k += 2) {
    const [x, y] = [corners[last], corners[last + 1]];
    const [alongX, alongY] = [corners[k] - x, corners[k + 1] - y];
    const size = length(alongX, alongY);
    if (size === 0) continue;
    // Both sides, as the corners may run either way. What falls too near the shape is dropped below.
    const [outX, outY] = [alongY / size, -alongX / size];
    rays.push(...raysRound({ x, y, z: 0, outX: outY, outY: -outX }, distance, round));
    const steps = Math.min(Math.ceil(size / (FINE * radius)), MAX_RAYS);
    for (let step = 0; step < steps; step++)
      for (const side of [1, -1])
        rays.push({
          x: x + (alongX * step) / steps + side * outX * distance,
          y: y + (alongY * step) / steps + side * outY * distance,
          z: 0,
          outX: side * outX,
          outY: side * outY,
        });
  }
  return rays.filter(({ x, y }) => gapToShape(shape, x, y) > gap - 0.01);
}

/** Of a list of places along a curve, those that leave each other room. */
export function spaceOut(places: Spot[], radius: number): Spot[] {
  const kept: Spot[] = [];
  for (const place of places)
    if (![kept[0], kept.at(-1), kept.at(-2)].some((other) => other && distanceBetween(other, place) < PITCH * radius))
      kept.push(place);
  return kept;
}
