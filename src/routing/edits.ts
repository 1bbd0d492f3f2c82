import { overlaps, padded, unionOf } from '../base/rects.js';
import type { Rect } from '../base/types.js';

/** An area, in simulation units, in which obstacles came or, if `opened`, also went. */
export interface Edit extends Rect {
  opened: boolean;
}

/** Every route is checked against every edit, so past this many they are merged. */
const MAX_EDITS = 8;

const halfPerimeter = ({ minX, minY, maxX, maxY }: Rect): number => maxX - minX + maxY - minY;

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
