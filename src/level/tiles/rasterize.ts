import { boundsOfPoints, EDGE_TOLERANCE, fillRow, firstTile, lastTile, type TileMask } from './tileMask.js';

/** Widens `extent` (low x, high x) to hold the part of an edge between two heights. `a` and `b` index x, y pairs. */
export function extendByEdge(
  extent: Float64Array,
  points: ArrayLike<number>,
  a: number,
  b: number,
  lowY: number,
  highY: number,
): void {
  const rise = points[b + 1] - points[a + 1];
  const from = Math.max(lowY, Math.min(points[a + 1], points[b + 1]));
  const to = Math.min(highY, Math.max(points[a + 1], points[b + 1]));
  if (from > to) return;
  const run = points[b] - points[a];
  const fromX = points[a] + (rise ? (from - points[a + 1]) / rise : 0) * run;
  const toX = points[a] + (rise ? (to - points[a + 1]) / rise : 1) * run;
  extent[0] = Math.min(extent[0], fromX, toX);
  extent[1] = Math.max(extent[1], fromX, toX);
}

/** Where the outline of a polygon (x, y pairs) crosses a height, from left to right. */
export function crossingsAt(points: ArrayLike<number>, y: number): number[] {
  const crossings: number[] = [];
  for (let a = points.length - 2, b = 0; b < points.length; a = b, b += 2) {
    if (points[a + 1] <= y !== points[b + 1] <= y)
      crossings.push(points[a] + ((y - points[a + 1]) / (points[b + 1] - points[a + 1])) * (points[b] - points[a]));
  }
  return crossings.sort((left, right) => left - right);
}

/**
 * Sets each tile whose interior a polygon (x, y pairs, in tiles) overlaps: those that an edge passes through, and those
 * whose centre is inside by the even-odd rule.
 */
export function fillPolygon(mask: TileMask, points: ArrayLike<number>): void {
  const { minY, maxY } = boundsOfPoints(points);
  const extent = new Float64Array(2);
  for (let y = minY; y <= maxY; y++) {
    for (let a = points.length - 2, b = 0; b < points.length; a = b, b += 2) {
      extent[0] = Infinity;
      extent[1] = -Infinity;
      extendByEdge(extent, points, a, b, y + EDGE_TOLERANCE, y + 1 - EDGE_TOLERANCE);
      fillRow(mask, y, firstTile(extent[0]), lastTile(extent[1]));
    }
    const crossings = crossingsAt(points, y + 0.5);
    for (let i = 0; i < crossings.length; i += 2) {
      fillRow(mask, y, Math.ceil(crossings[i] - 0.5), Math.floor(crossings[i + 1] - 0.5));
    }
  }
}

/** Sets each tile whose interior a circle (in tiles) overlaps. */
export function fillCircle(mask: TileMask, centerX: number, centerY: number, radius: number): void {
  for (let y = firstTile(centerY - radius); y <= lastTile(centerY + radius); y++) {
    const distance = Math.max(0, y + EDGE_TOLERANCE - centerY, centerY - (y + 1 - EDGE_TOLERANCE));
    const halfWidth = Math.sqrt(Math.max(0, radius * radius - distance * distance));
    fillRow(mask, y, firstTile(centerX - halfWidth), lastTile(centerX + halfWidth));
  }
}
