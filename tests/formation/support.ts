import { finish } from '../../src/base/work.js';
import { planFormation as workOut } from '../../src/formation/planFormation.js';
import type { FormationRequest, Slots, FormationGround } from '../../src/formation/types.js';
import { Kernel } from '../../src/kernel/kernel.js';
import { Level } from '../../src/level/level.js';

const kernel = new Kernel();
kernel.makeRoom(0, 100_000, 0);
const level = new Level();

export const TILE = 40;
export type Place = [x: number, y: number];

export const planFormation = (request: FormationRequest, ground: FormationGround) => finish(workOut(request, ground));

export const openGround: FormationGround = {
  isOpen: () => true,
  fits: () => true,
  passable: () => true,
  latticeStep: TILE / 2,
};

/** A plain, slow terrain over wall tiles. */
export function tileTerrain(isWall: (col: number, row: number) => boolean): FormationGround {
  function anyWall(minX, minY, maxX, maxY, touches: typeof isWall = () => true) {
    for (let row = Math.floor(minY / TILE); row * TILE < maxY; row++) {
      for (let col = Math.floor(minX / TILE); col * TILE < maxX; col++) {
        if (isWall(col, row) && touches(col, row)) return true;
      }
    }
    return false;
  }
  const gap = (value: number, tile: number) => Math.max(tile * TILE - value, 0, value - (tile + 1) * TILE);
  const fits = (x: number, y: number, r: number) =>
    !anyWall(x - r, y - r, x + r, y + r, (col, row) => gap(x, col) ** 2 + gap(y, row) ** 2 < r * r - 1e-9);
  return {
    latticeStep: TILE / 2,
    isOpen: (minX, minY, maxX, maxY) => !anyWall(minX, minY, maxX, maxY),
    fits,
    passable(fromX, fromY, toX, toY, radius) {
      const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / 5) || 1;
      for (let i = 0; i <= steps; i++) {
        if (!fits(fromX + ((toX - fromX) * i) / steps, fromY + ((toY - fromY) * i) / steps, radius)) return false;
      }
      return true;
    },
  };
}

export function request(
  places: Place[],
  options: Partial<FormationRequest> = {},
  radiusOf: (i: number) => number = () => 15,
) {
  return {
    kernel,
    level,
    count: places.length,
    x: Float64Array.from(places, (place) => place[0]),
    y: Float64Array.from(places, (place) => place[1]),
    radius: Float64Array.from(places, (_, i) => radiusOf(i)),
    anchorX: 0,
    anchorY: 0,
    facingX: 1,
    facingY: 0,
    shape: 'blob',
    spacing: 1.1,
    ...options,
  } satisfies FormationRequest;
}

/** The same number in 0..1 for the same integer. */
export const noise = (i: number) => Math.abs(Math.sin(i * 12.9898 + 1) * 43758.5453) % 1;

const each = (count: number, place: (i: number) => Place) => Array.from({ length: count }, (_, i) => place(i));

export function block(count: number, cols = Math.ceil(Math.sqrt(count)), x = -3000, apart = 40) {
  return each(count, (i) => [x + (i % cols) * apart, Math.floor(i / cols) * apart]);
}

export const arrangements: Record<string, (count: number) => Place[]> = {
  block: (count) => block(count),
  turnedBlock: (count) => block(count).map(([x, y]) => [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y]),
  scatter: (count) => each(count, (i) => [noise(i) * 60 * Math.sqrt(count), noise(-i - 1) * 40 * Math.sqrt(count)]),
  line: (count) => each(count, (i) => [-900 + 30 * i + noise(i), 25 * i]),
  ring: (count) =>
    each(count, (i) => [
      8 * count * Math.cos((i / count) * 2 * Math.PI),
      8 * count * Math.sin((i / count) * 2 * Math.PI),
    ]),
  clumps: (count) => block(count).map(([x, y], i) => (i % 3 ? [x, y] : [x + 9000, y + 7000])),
};

/** The least distance between two slots, in summed radii. */
export function leastSpacing({ count, radius }: FormationRequest, { x, y }: Slots) {
  let least = Infinity;
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      least = Math.min(least, Math.sqrt((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2) / (radius[a] + radius[b]));
    }
  }
  return least;
}

export const mean = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The summed squared distance to the slots, less the group's travel as a whole, and its least by the Hungarian method. */
export function assignmentCost(members: FormationRequest, slots: Slots) {
  const n = members.count;
  const shiftX = mean(slots.x) - mean(members.x);
  const shiftY = mean(slots.y) - mean(members.y);
  const cost = (a: number, b: number) =>
    (members.x[a] + shiftX - slots.x[b]) ** 2 + (members.y[a] + shiftY - slots.y[b]) ** 2;
  const owner = new Int32Array(n + 1).fill(-1);
  const memberPrice = new Float64Array(n);
  const slotPrice = new Float64Array(n + 1);
  for (let member = 0; member < n; member++) {
    const slack = new Float64Array(n).fill(Infinity);
    const cameFrom = new Int32Array(n);
    const seen = new Uint8Array(n + 1);
    let slot = n;
    for (owner[n] = member; owner[slot] >= 0;) {
      seen[slot] = 1;
      let next = -1;
      for (let b = 0; b < n; b++) {
        if (seen[b]) continue;
        const reduced = cost(owner[slot], b) - memberPrice[owner[slot]] - slotPrice[b];
        if (reduced < slack[b]) [slack[b], cameFrom[b]] = [reduced, slot];
        if (next < 0 || slack[b] < slack[next]) next = b;
      }
      const step = slack[next];
      for (let b = 0; b <= n; b++) {
        if (!seen[b]) slack[b] -= step;
        else [memberPrice[owner[b]], slotPrice[b]] = [memberPrice[owner[b]] + step, slotPrice[b] - step];
      }
      slot = next;
    }
    for (; slot !== n; slot = cameFrom[slot]) owner[slot] = owner[cameFrom[slot]];
  }
  let actual = 0;
  let optimal = 0;
  for (let b = 0; b < n; b++) [actual, optimal] = [actual + cost(b, b), optimal + cost(owner[b], b)];
  return { actual, optimal };
}

/** The share of members who would meet another if all walked straight and arrived together. */
export function collidingShare({ count, x, y }: FormationRequest, slots: Slots, distance = 10) {
  const colliding = new Set<number>();
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < a; b++) {
      const dx = x[a] - x[b];
      const dy = y[a] - y[b];
      const vx = slots.x[a] - slots.x[b] - dx;
      const vy = slots.y[a] - slots.y[b] - dy;
      const t = Math.min(1, -(dx * vx + dy * vy) / (vx * vx + vy * vy));
      if (t > 0 && (dx + t * vx) ** 2 + (dy + t * vy) ** 2 < Math.min(distance ** 2, (dx * dx + dy * dy) / 4)) {
        colliding.add(a).add(b);
      }
    }
  }
  return colliding.size / count;
}
