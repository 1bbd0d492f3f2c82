import type { Vector } from '../../../scenes/index.js';
import { boundsOf, padded } from '../../base/rects.js';
import type { WallGrid } from '../../level/tiles/wallGrid.js';

/** Wall tiles, given as at least one x, y pair, as a grid with `margin` open cells round them. A wall is 255. */
export function gridOfTiles(tiles: Int32Array, margin: number): WallGrid & { origin: Vector } {
  const { minX, minY, maxX, maxY } = padded(boundsOf(tiles), margin);
  const [cols, rows] = [maxX - minX + 1, maxY - minY + 1];
  const blocked = new Uint8Array(cols * rows);
  for (let at = 0; at < tiles.length; at += 2) blocked[(tiles[at + 1] - minY) * cols + tiles[at] - minX] = 255;
  return { cols, rows, blocked, origin: { x: minX, y: minY } };
}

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
