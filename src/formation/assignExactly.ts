import { createSlots } from './layout.js';
import type { Slots } from './types.js';

/** Packed x, y of the points about their mean, scaled to a mean squared distance of 1. */
function standardize({ x, y }: Slots, count: number): number[] {
  let meanX = 0;
  let meanY = 0;
  for (let i = 0; i < count; i++) {
    meanX += x[i] / count;
    meanY += y[i] / count;
  }
  const points: number[] = [];
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const dx = x[i] - meanX;
    const dy = y[i] - meanY;
    points.push(dx, dy);
    squares += dx * dx + dy * dy;
  }
  const scale = squares > 0 ? Math.sqrt(count / squares) : 0;
  return points.map((value) => value * scale);
}

/**
 * The assignment with the least summed squared distance, by shortest augmenting paths; cubic at worst. Moving or
 * scaling either set doesn't change the answer, and laying one over the other keeps the paths short.
 */
export function assignExactly(members: Slots, sites: Slots): Slots {
  const count = sites.x.length;
  const from = standardize(members, count);
  const to = standardize(sites, count);
  /** Sites that the search has finished with come first. */
  const queue = [...sites.x.keys()];
  const owner = queue.map(() => -1);
  const cameFrom = queue.map(() => -1);
  const price = queue.map((site) => to[2 * site] * to[2 * site] + to[2 * site + 1] * to[2 * site + 1]);

  for (let newcomer = 0; newcomer < count; newcomer++) {
    const distance = queue.map(() => Infinity);
    let done = 0;
    let last = -1;
    for (let member = newcomer; member >= 0; member = owner[last]) {
      const x = 2 * from[2 * member];
      const y = 2 * from[2 * member + 1];
      const base = last < 0 ? 0 : distance[last] - (price[last] - x * to[2 * last] - y * to[2 * last + 1]);
      let nearest = done;
      let least = Infinity;
      for (let at = done; at < count; at++) {
        const site = queue[at];
        const through = base + price[site] - x * to[2 * site] - y * to[2 * site + 1];
        if (through < distance[site]) {
          distance[site] = through;
          cameFrom[site] = last;
        }
        if (distance[site] < least) {
          least = distance[site];
          nearest = at;
        }
      }
      last = queue[nearest];
      queue[nearest] = queue[done];
      queue[done++] = last;
    }
    for (let at = 0; at < done; at++) price[queue[at]] += distance[last] - distance[queue[at]];
    for (; last >= 0; last = cameFrom[last]) owner[last] = cameFrom[last] < 0 ? newcomer : owner[cameFrom[last]];
  }

  const slots = createSlots(count);
  owner.forEach((member, site) => {
    slots.x[member] = sites.x[site];
    slots.y[member] = sites.y[site];
  });
  return slots;
}
