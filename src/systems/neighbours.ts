import { MAX_RADIUS } from '../base/limits.js';
import type { CrowdState } from '../crowd/crowd.js';
import { Param, Word } from '../kernel/generated/layout.js';

/** Grid cells are sized for all but this share of the agents, and for at most this many times the median radius. */
const GIANT_SHARE = 0.04;
const MAX_SPREAD = 3;

/** Sorts the agents that take part in this step by grid cell, unless that is done. Returns how many they are. */
export function sortNeighbours(crowd: CrowdState): number {
  const { kernel } = crowd;
  if (kernel.isSorted) return kernel.words[Word.sortedCount];
  if (crowd.stale.radii) chooseRegularRadius(crowd);
  kernel.code.takeCensus();
  kernel.words[Word.sortedCount] = kernel.words[Word.hasGiants] = 0;
  if (kernel.words[Word.awakeCount] > 0) {
    kernel.prepareToSort(kernel.words[Word.awakeCount] + kernel.words[Word.sleepingCount]);
    const count = (kernel.words[Word.sortedCount] = kernel.code.listPresent());
    kernel.run('project', count);
    kernel.code.sizeGrid(count);
    kernel.run('locate', count);
    kernel.code.sortAgents(count);
    kernel.words[Word.lotteryTurn] = crowd.clock.time * 32;
    kernel.run('gather', count);
  }
  kernel.isSorted = true;
  return kernel.words[Word.sortedCount];
}

function chooseRegularRadius({ agents: { radius }, roster: { count }, kernel, stale }: CrowdState): void {
  stale.radii = false;
  let same = 1;
  while (same < count && radius[same] === radius[0]) same++;
  kernel.params[Param.regularRadius] =
    count === 0 ? 1 : same === count ? radius[0] : regularRadiusOf(radius.subarray(0, count));
}

function regularRadiusOf(radii: Float32Array): number {
  const counts = new Int32Array(MAX_RADIUS + 1);
  for (let index = 0; index < radii.length; index++) counts[Math.ceil(radii[index])]++;
  const covering = (share: number): number => {
    let radius = 0;
    for (let covered = 0; covered < radii.length * share; covered += counts[radius]) radius++;
    return radius;
  };
  const largest = covering(1);
  const regular = Math.min(covering(1 - GIANT_SHARE), covering(0.5) * MAX_SPREAD);
  // Cells a little larger cost less than a separate search.
  return largest <= regular * 1.25 ? largest : regular;
}
