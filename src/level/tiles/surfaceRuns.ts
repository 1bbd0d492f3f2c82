// Cuts a navmesh along the lines through the tile centres, into the stretches that can be walked without a break.
import { extendByEdge } from './rasterize.js';

/** A navmesh with its ground plane in tiles. Heights stay in world units. */
export interface Surface {
  /** Three x, y pairs for each triangle. */
  corners: Float64Array;
  /** Three for each triangle. */
  heights: Float64Array;
  /** Triangles that meet within this height are one surface. */
  stepHeight: number;
  /** In tiles. Triangles are grown by this much, which closes T-junctions and unwelded vertices. */
  crack: number;
}

/** A stretch of a line that one surface covers. */
export interface Run {
  from: number;
  to: number;
  fromHeight: number;
  toHeight: number;
  /** Any one of its triangles. */
  triangle: number;
}

/** Sets of whole numbers that can be joined. */
export class Groups {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = Int32Array.from({ length: count }, (_, i) => i);
  }

  rootOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    this.parents[this.rootOf(a)] = this.rootOf(b);
  }
}

/** Sets `extent` to the x range that the triangle at `corners[at]` has between two ys. False if it has none. */
export function extentOfTriangle(
  extent: Float64Array,
  corners: Float64Array,
  at: number,
  lowY: number,
  highY: number,
): boolean {
  extent[0] = Infinity;
  extent[1] = -Infinity;
  for (let a = 4, b = 0; b < 6; a = b, b += 2) extendByEdge(extent, corners, at + a, at + b, lowY, highY);
  return extent[0] <= extent[1];
}

/** Gives the height of a triangle over a point, or nothing for a triangle that has no area seen from above. */
function planeOf(
  { corners, heights, crack }: Surface,
  triangle: number,
): ((x: number, y: number) => number) | undefined {
  const [ax, ay, bx, by, cx, cy] = corners.subarray(6 * triangle, 6 * triangle + 6);
  const [a, b, c] = heights.subarray(3 * triangle, 3 * triangle + 3);
  const doubleArea = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const extent = Math.max(ax, bx, cx) - Math.min(ax, bx, cx) + Math.max(ay, by, cy) - Math.min(ay, by, cy);
  // The upright face of a cliff must not join its top to its foot.
  if (Math.abs(doubleArea) <= (crack * extent) / 2) return undefined;
  const slopeX = ((b - a) * (cy - ay) - (c - a) * (by - ay)) / doubleArea;
  const slopeY = ((c - a) * (bx - ax) - (b - a) * (cx - ax)) / doubleArea;
  const [lowest, highest] = [Math.min(a, b, c), Math.max(a, b, c)];
  return (x, y) => Math.min(highest, Math.max(lowest, a + (x - ax) * slopeX + (y - ay) * slopeY));
}

function heightAt({ from, to, fromHeight, toHeight }: Run, at: number): number {
  return fromHeight + ((at - from) / (to - from)) * (toHeight - fromHeight);
}

/** Joins the pieces that single triangles give into runs, in order of their starts. */
function joinPieces(pieces: Run[], stepHeight: number, sheets: Groups): Run[] {
  pieces.sort((a, b) => a.from - b.from);
  const groups = new Groups(pieces.length);
  let touching: number[] = [];
  pieces.forEach((piece, i) => {
    touching = touching.filter((k) => pieces[k].to >= piece.from);
    for (const k of touching) {
      const meetsAt = (at: number): boolean => Math.abs(heightAt(pieces[k], at) - heightAt(piece, at)) <= stepHeight;
      if (!meetsAt(piece.from) && !meetsAt(Math.min(piece.to, pieces[k].to))) continue;
      groups.join(i, k);
      sheets.join(piece.triangle, pieces[k].triangle);
    }
    touching.push(i);
  });
  const runs = new Map<number, Run>();
  pieces.forEach((piece, i) => {
    const run = runs.get(groups.rootOf(i));
    if (!run) runs.set(groups.rootOf(i), piece);
    else if (piece.to > run.to) [run.to, run.toHeight] = [piece.to, piece.toHeight];
  });
  return [...runs.values()];
}

/**
 * The runs along the middle of each row of tiles from `firstRow` to `lastRow`, which must hold the whole mesh.
 * Triangles that share a run are joined in `sheets`.
 */
export function runsOfRows(surface: Surface, firstRow: number, lastRow: number, sheets: Groups): Run[][] {
  const { corners, crack } = surface;
  const rowCount = lastRow - firstRow + 1;
  const ys = (triangle: number): number[] => [1, 3, 5].map((at) => corners[6 * triangle + at]);
  const startingAt = Array.from({ length: rowCount }, (): number[] => []);
  for (let triangle = 0; triangle < corners.length / 6; triangle++)
    startingAt[Math.ceil(Math.min(...ys(triangle)) - crack - 0.5) - firstRow]?.push(triangle);

  const extent = new Float64Array(2);
  let active: { triangle: number; plane: ReturnType<typeof planeOf> }[] = [];
  return startingAt.map((starting, row) => {
    const y = firstRow + row + 0.5;
    const pieces: Run[] = [];
    for (const triangle of starting) active.push({ triangle, plane: planeOf(surface, triangle) });
    active = active.filter(({ triangle, plane }) => {
      if (!plane || !extentOfTriangle(extent, corners, 6 * triangle, y - crack, y + crack)) return false;
      const [from, to] = [extent[0] - crack, extent[1] + crack];
      pieces.push({ from, to, fromHeight: plane(from, y), toHeight: plane(to, y), triangle });
      return true;
    });
    return joinPieces(pieces, surface.stepHeight, sheets);
  });
}
