import { createSlots } from './layout.js';
import { rankPoints, SITES } from './ranking.js';
import type { FormationRequest, Slots } from './types.js';

/**
 * Divides the ground that `samples` cover evenly among the members, in proportion to `areas` and in their own
 * arrangement. Gives the middle of each one's share.
 */
export function shareOut(request: FormationRequest, areas: Float64Array, samples: Slots): Slots {
  const rows = rankPoints(request, request, samples);
  const { code } = request.kernel;
  const middles = createSlots(request.count);

  function areaOf(axis: number, start: number, end: number): number {
    let sum = 0;
    for (let at = start; at < end; at++) sum += areas[rows[axis][at]];
    return sum;
  }

  function divide(start: number, end: number, from: number, to: number): void {
    if (end - start > 1 && to - from > 1) {
      // The ground's proportions count for more than the members', as a disc needs a share that is not a sliver.
      const stretch = (axis: number): number => {
        const extent = code.extentOf(SITES + axis, from, to);
        return end - start > 8 ? extent * extent * code.extentOf(axis, start, end) : extent;
      };
      const axis = stretch(1) > stretch(0) ? 1 : 0;
      const middle = (start + end) >> 1;
      const share = areaOf(axis, start, middle) / areaOf(axis, start, end);
      const cut = from + Math.min(to - from - 1, Math.max(1, Math.round(share * (to - from))));
      code.split(axis, start, middle, end);
      code.split(SITES + axis, from, cut, to);
      divide(start, middle, from, cut);
      divide(middle, end, cut, to);
      return;
    }
    let sumX = 0;
    let sumY = 0;
    for (let at = from; at < to; at++) {
      sumX += samples.x[rows[SITES][at]];
      sumY += samples.y[rows[SITES][at]];
    }
    for (let at = start; at < end; at++) {
      middles.x[rows[0][at]] = sumX / (to - from);
      middles.y[rows[0][at]] = sumY / (to - from);
    }
  }

  divide(0, request.count, 0, samples.x.length);
  return middles;
}
