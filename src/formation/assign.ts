import type { Work } from '../base/work.js';
import { assignExactly } from './assignExactly.js';
import { createSlots } from './layout.js';
import { inputOf, rankPoints, SITES } from './ranking.js';
import type { FormationRequest, Members, Slots } from './types.js';

/** Up to this many members, the best assignment is about as quick to find as a good one. */
const MAX_EXACT = 20;
/** Trades to offer in a round. Small groups spend them on more distant pairs, and take more rounds. */
const TRADE_BUDGET = 16_384;
const MAX_TRADE_ROUNDS = 6;
/** Twice the size of the ranges at which halving stops. */
const LEAST_WINDOW = 8;
/** Members who trade among themselves at a time, few enough to stay in the processor's cache. */
const TRADE_BLOCK = 512;

/** Gives each member one of as many sites, keeping their arrangement: near the least summed squared distance. */
export function* assignSites(request: FormationRequest, members: Members, sites: Slots): Work<Slots> {
  const { kernel } = request;
  const { count } = members;
  if (count <= MAX_EXACT) return assignExactly(members, sites);
  yield;
  const rows = rankPoints(request, members, sites);
  kernel.code.halve(0, count);
  const [memberOrder, siteOrder] = [0, SITES].map((row) => rows[row].slice(0, count));

  const slots = createSlots(count);
  const window = Math.max(LEAST_WINDOW, Math.floor(TRADE_BUDGET / count));
  const rounds = Math.min(MAX_TRADE_ROUNDS, Math.floor(window / LEAST_WINDOW));
  for (let start = 0; start < count; start += TRADE_BLOCK) {
    yield;
    const block = memberOrder.subarray(start, start + TRADE_BLOCK);
    const pairs = inputOf(kernel);
    putPoints(pairs, 0, members, block);
    putPoints(pairs, 2, sites, siteOrder.subarray(start, start + TRADE_BLOCK));
    kernel.code.trade(block.length, window, rounds);
    takeSlots(pairs, slots, block);
  }
  return slots;
}

// Apart from the generator, which V8 would otherwise spend long on compiling whole.
function putPoints(pairs: Float64Array, first: number, { x, y }: Slots, points: Int32Array): void {
  for (let k = 0; k < points.length; k++) {
    pairs[4 * k + first] = x[points[k]];
    pairs[4 * k + first + 1] = y[points[k]];
  }
}

function takeSlots(pairs: Float64Array, { x, y }: Slots, members: Int32Array): void {
  for (let k = 0; k < members.length; k++) {
    x[members[k]] = pairs[4 * k + 2];
    y[members[k]] = pairs[4 * k + 3];
  }
}
