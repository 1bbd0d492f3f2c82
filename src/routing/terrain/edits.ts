import { overlaps, padded, unionOf } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';

/** An area, in simulation units, in which obstacles came or, if `opened`, also went. */
export interface Edit extends Rect {
  opened: boolean;
}

/** Every route is checked against every edit, so past this many they are merged. */
const MAX_EDITS = 8;

const halfPerimeter = ({ minX, minY, maxX, maxY }: Rect): number => maxX - minX + maxY - minY;

/** The ground under tiles of this size, given by their inclusive bounds. */
export function areaOfTiles({ minX, minY, maxX, maxY }: Rect, size: number): Rect {
  return { minX: minX * size, minY: minY * size, maxX: (maxX + 1) * size, maxY: (maxY + 1) * size };
}

/** Adds to a short list: into an edit that it touches, or else, once the list is full, the one it stretches least. */
export function noteEdit(edits: Edit[], area: Rect, opened: boolean): void {
  const rim = padded(area, 1);
  let host = edits.find((edit) => overlaps(edit, rim));
  if (!host && edits.length < MAX_EDITS) {
    edits.push({ ...area, opened });
    return;
  }
  const stretch = (edit: Edit): number => halfPerimeter(unionOf(edit, area)) - halfPerimeter(edit);
  host ??= edits.reduce((best, edit) => (stretch(edit) < stretch(best) ? edit : best));
  Object.assign(host, unionOf(host, area));
  host.opened ||= opened;
}

/** Reports the area of each disc that came or went, in an order that does not depend on theirs. */
export function forEachChange(
  before: ArrayLike<number>,
  after: ArrayLike<number>,
  report: (area: Rect, opened: boolean) => void,
): void {
  const counts = new Map<string, [x: number, y: number, radius: number, gain: number]>();
  for (const [discs, gain] of [
    [before, -1],
    [after, 1],
  ] as const) {
    for (let k = 0; k < discs.length; k += 3) {
      const key = `${discs[k]} ${discs[k + 1]} ${discs[k + 2]}`;
      counts.set(key, [discs[k], discs[k + 1], discs[k + 2], gain + (counts.get(key)?.[3] ?? 0)]);
    }
  }
  const changes = [...counts.values()]
    .filter((disc) => disc[3] !== 0)
    .sort((a, b) => a[1] - b[1] || a[0] - b[0] || a[2] - b[2]);
  for (const [x, y, radius, gain] of changes) report(padded({ minX: x, minY: y, maxX: x, maxY: y }, radius), gain < 0);
}
