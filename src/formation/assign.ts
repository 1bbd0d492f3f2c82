import { length } from '../base/scalars.js';
import type { Work } from '../base/work.js';
import { assignExactly } from './assignExactly.js';
import { createSlots } from './layout.js';
import { RankedPoints } from './rankedPoints.js';
import type { FormationRequest, Slots } from './types.js';

/** Up to this many members, the best assignment is about as quick to find as a good one. */
const MAX_EXACT = 20;
/** Trades to offer in a round. Small groups spend them on more distant pairs, and take more rounds. */
const TRADE_BUDGET = 16_384;
const MAX_TRADE_ROUNDS = 6;
/** Members who trade among themselves at a time, few enough to stay in the processor's cache. */
const TRADE_BLOCK = 512;
/** Halving stops at ranges this small; trades sort them out. */
const LEAF_SIZE = 4;

export interface Members {
  count: number;
  x: Float64Array;
  y: Float64Array;
}

/** The direction in which the members spread most, or the facing when they spread much the same in all. */
export function mainAxis({ count, x, y }: Members, { facingX, facingY }: FormationRequest): [number, number] {
  let sumX = 0;
  let sumY = 0;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < count; i++) {
    const dx = x[i] - x[0];
    const dy = y[i] - y[0];
    sumX += dx;
    sumY += dy;
    xx += dx * dx;
    xy += dx * dy;
    yy += dy * dy;
  }
  xx -= (sumX * sumX) / count;
  xy -= (sumX * sumY) / count;
  yy -= (sumY * sumY) / count;
  const gap = Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
  if (gap <= 0.4 * (xx + yy) || gap === 0) return [facingX, facingY];
  const dirX = xx > yy ? xx - yy + gap : 2 * xy;
  const dirY = xx > yy ? 2 * xy : yy - xx + gap;
  return [dirX / length(dirX, dirY), dirY / length(dirX, dirY)];
}

/** Near the middle, where the gaps are widest: a cut through a rank of equals would send some of them far aside. */
function chooseCut(members: RankedPoints, sites: RankedPoints, axis: number, start: number, end: number): number {
  const middle = (start + end) >> 1;
  if (end - start <= 2 * LEAF_SIZE) return middle;
  const reach = Math.floor(0.6 * Math.sqrt(end - start));
  let cut = middle;
  let widest = 0;
  let before = members.along(axis, middle - reach - 1) + sites.along(axis, middle - reach - 1);
  for (let at = middle - reach; at <= middle + reach; at++) {
    const here = members.along(axis, at) + sites.along(axis, at);
    if (here - before > widest) {
      widest = here - before;
      cut = at;
    }
    before = here;
  }
  return cut;
}

/** Halves members and sites alike, across whichever axis both stretch along most, until they pair off in order. */
function halve(members: RankedPoints, sites: RankedPoints, start: number, end: number): void {
  if (end - start <= LEAF_SIZE) return;
  const first = members.extent(0, start, end) * sites.extent(0, start, end);
  const axis = members.extent(1, start, end) * sites.extent(1, start, end) > first ? 1 : 0;
  const middle = chooseCut(members, sites, axis, start, end);
  members.split(axis, start, middle, end);
  sites.split(axis, start, middle, end);
  halve(members, sites, start, middle);
  halve(members, sites, middle, end);
}

/**
 * Swaps the slots of pairs, at most `window` apart in `pairs`, whose summed squared distance that shortens. Two members
 * who have no such trade left never pass through each other. `pairs` holds member x, y and slot x, y.
 */
function trade(pairs: Float64Array, count: number, window: number): boolean {
  let traded = false;
  for (let a = 0; a < 4 * count; a += 4) {
    const x = pairs[a];
    const y = pairs[a + 1];
    let slotX = pairs[a + 2];
    let slotY = pairs[a + 3];
    for (let b = a + 4, last = Math.min(4 * count - 4, a + 4 * window); b <= last; b += 4) {
      const otherX = pairs[b + 2];
      const otherY = pairs[b + 3];
      if ((x - pairs[b]) * (slotX - otherX) + (y - pairs[b + 1]) * (slotY - otherY) >= 0) continue;
      pairs[b + 2] = slotX;
      pairs[b + 3] = slotY;
      pairs[a + 2] = slotX = otherX;
      pairs[a + 3] = slotY = otherY;
      traded = true;
    }
  }
  return traded;
}

/** Gives each member one of as many sites, keeping their arrangement: near the least summed squared distance. */
export function* assignSites(request: FormationRequest, members: Members, sites: Slots): Work<Slots> {
  const { count, x, y } = members;
  if (count <= MAX_EXACT) return assignExactly(members, sites);
  const [axisX, axisY] = mainAxis(members, request);
  const rankedMembers = new RankedPoints(x, y, count, axisX, axisY);
  yield;
  const rankedSites = new RankedPoints(sites.x, sites.y, count, axisX, axisY);
  yield;
  halve(rankedMembers, rankedSites, 0, count);

  const slots = createSlots(count);
  const window = Math.max(2 * LEAF_SIZE, Math.floor(TRADE_BUDGET / count));
  const rounds = Math.min(MAX_TRADE_ROUNDS, Math.floor(window / (2 * LEAF_SIZE)));
  const pairs = new Float64Array(4 * Math.min(count, TRADE_BLOCK));
  for (let start = 0; start < count; start += TRADE_BLOCK) {
    yield;
    const size = Math.min(TRADE_BLOCK, count - start);
    for (let at = 0; at < size; at++) {
      const member = rankedMembers.pointAt(0, start + at);
      const site = rankedSites.pointAt(0, start + at);
      pairs[4 * at] = x[member];
      pairs[4 * at + 1] = y[member];
      pairs[4 * at + 2] = sites.x[site];
      pairs[4 * at + 3] = sites.y[site];
    }
    for (let round = 0; round < rounds && trade(pairs, size, window); round++);
    for (let at = 0; at < size; at++) {
      const member = rankedMembers.pointAt(0, start + at);
      slots.x[member] = pairs[4 * at + 2];
      slots.y[member] = pairs[4 * at + 3];
    }
  }
  return slots;
}
