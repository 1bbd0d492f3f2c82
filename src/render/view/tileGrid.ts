import type { Vector } from '../../../scenes/index.js';
import type { WallGrid } from '../../index.js';

/** Wall tiles, given as at least one x, y pair, as a grid with `margin` open cells round them. A wall is 255. */
export function gridOfTiles(tiles: Int32Array, margin: number): WallGrid & { origin: Vector } {
  const spanOf = (axis: number): [first: number, length: number] => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < tiles.length; at += 2) [low, high] = [Math.min(low, tiles[at]), Math.max(high, tiles[at])];
    return [low - margin, high - low + 1 + 2 * margin];
  };
  const [[minX, cols], [minY, rows]] = [spanOf(0), spanOf(1)];
  const blocked = new Uint8Array(cols * rows);
  for (let at = 0; at < tiles.length; at += 2) blocked[(tiles[at + 1] - minY) * cols + tiles[at] - minX] = 255;
  return { cols, rows, blocked, origin: { x: minX, y: minY } };
}
