// The TypeScript side of kernel/assembly/agents/pairing.ts.
import { length } from '../base/scalars.js';
import type { Kernel } from '../kernel/kernel.js';
import type { FormationRequest, Members, Slots } from './types.js';

/** The first row of the sites. That of the members is 0. */
export const SITES = 2;
/** Room for this many points holds the 16 KB that the kernel's functions may use. */
const LEAST_ROOM = 1024;

/** On its own, as V8 compiles a long loop while it runs, and may then bail out of what follows it on every call. */
function addMoments({ count, x, y }: Members, sums: Float64Array): Float64Array {
  for (let i = 0; i < count; i++) {
    const dx = x[i] - x[0];
    const dy = y[i] - y[0];
    sums[0] += dx;
    sums[1] += dy;
    sums[2] += dx * dx;
    sums[3] += dx * dy;
    sums[4] += dy * dy;
  }
  return sums;
}

/** The direction in which the members spread most, or the facing when they spread much the same in all. */
function mainAxis(members: Members, { facingX, facingY }: FormationRequest): [number, number] {
  const [sumX, sumY, sumXX, sumXY, sumYY] = addMoments(members, new Float64Array(5));
  const xx = sumXX - (sumX * sumX) / members.count;
  const xy = sumXY - (sumX * sumY) / members.count;
  const yy = sumYY - (sumY * sumY) / members.count;
  const gap = Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
  if (gap <= 0.4 * (xx + yy) || gap === 0) return [facingX, facingY];
  const dirX = xx > yy ? xx - yy + gap : 2 * xy;
  const dirY = xx > yy ? 2 * xy : yy - xx + gap;
  return [dirX / length(dirX, dirY), dirY / length(dirX, dirY)];
}

/** Where the kernel takes its numbers from. It is good until the next step or call of the crowd. */
export function inputOf(kernel: Kernel, count = 0): Float64Array {
  kernel.prepareToSort(Math.max(count, LEAST_ROOM));
  kernel.isSorted = false;
  const { buffer, byteOffset, length } = kernel.sorted.views.neighbours;
  return new Float64Array(buffer, byteOffset, length >> 2);
}

/** Sorts both sets along and across the members' main axis. Returns the four rows, which are as short-lived as the input. */
export function rankPoints(request: FormationRequest, members: Members, sites: Slots): Int32Array[] {
  const { kernel } = request;
  const input = inputOf(kernel, sites.x.length);
  const axis = mainAxis(members, request);
  [members, sites].forEach(({ x, y }, set) => {
    const count = set === 0 ? members.count : x.length;
    input.set(x.subarray(0, count));
    input.set(y.subarray(0, count), count);
    kernel.code.rank(set, count, ...axis);
  });
  const { evenX, evenY, oddX, oddY } = kernel.sorted.views;
  return [evenX, evenY, oddX, oddY];
}
