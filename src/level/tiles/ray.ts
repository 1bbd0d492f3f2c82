import { length } from '../../base/scalars.js';
import type { TileSet } from './tileSet.js';

/** How far along the segment the first wall is, or Infinity. Tiles that meet at a corner stop it there. */
export function distanceToWall(
  walls: TileSet,
  tileSize: number,
  x: number,
  y: number,
  toX: number,
  toY: number,
): number {
  if (walls.size === 0) return Infinity;
  const dx = toX - x;
  const dy = toY - y;
  const stepX = Math.sign(dx);
  const stepY = Math.sign(dy);
  let col = Math.floor(x / tileSize);
  let row = Math.floor(y / tileSize);
  for (let share = 0; share <= 1;) {
    if (walls.has(col, row)) return share * length(dx, dy);
    const nextX = dx === 0 ? Infinity : ((col + (dx > 0 ? 1 : 0)) * tileSize - x) / dx;
    const nextY = dy === 0 ? Infinity : ((row + (dy > 0 ? 1 : 0)) * tileSize - y) / dy;
    share = Math.min(nextX, nextY);
    if (nextX === nextY && share <= 1 && walls.has(col + stepX, row) && walls.has(col, row + stepY))
      return share * length(dx, dy);
    if (nextX === share) col += stepX;
    if (nextY === share) row += stepY;
  }
  return Infinity;
}
