import type { Vector } from '../../../scenes/index.js';
import type { WallGrid } from '../../index.js';

/** The cells of the largest connected piece of open ground. */
export function largestRegion({ cols, rows, blocked }: WallGrid): Vector[] {
  const seen = blocked.slice();
  let largest: number[] = [];
  for (let start = 0; start < cols * rows; start++) {
    if (seen[start]) continue;
    const region: number[] = [];
    const visit = (index: number): void => {
      if (seen[index] !== 0) return;
      seen[index] = 1;
      region.push(index);
    };
    visit(start);
    for (const index of region) {
      if (index % cols > 0) visit(index - 1);
      if (index % cols < cols - 1) visit(index + 1);
      visit(index - cols);
      visit(index + cols);
    }
    if (region.length > largest.length) largest = region;
  }
  return largest.map((index) => ({ x: index % cols, y: Math.floor(index / cols) }));
}
