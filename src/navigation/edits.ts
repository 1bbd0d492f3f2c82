import { type Box, grown, overlaps } from './lattice.js';

/** An area, in simulation units, in which obstacles came or, if `opened`, also went. */
export interface Edit extends Box {
  opened: boolean;
}

/** Every route is checked against every edit, so past this many they are merged. */
const MAX_EDITS = 8;

const halfPerimeter = (a: Box, b: Box): number =>
  Math.max(a.maxX, b.maxX) - Math.min(a.minX, b.minX) + Math.max(a.maxY, b.maxY) - Math.min(a.minY, b.minY);

/** Adds to a short list: into an edit that it touches, or else, once the list is full, the one it stretches least. */
export function noteEdit(edits: Edit[], area: Box, opened: boolean): void {
  const rim = grown(area, 1);
  let host = edits.find((edit) => overlaps(edit, rim));
  if (!host && edits.length < MAX_EDITS) {
    edits.push({ minX: area.minX, minY: area.minY, maxX: area.maxX, maxY: area.maxY, opened });
    return;
  }
  const stretch = (edit: Edit): number => halfPerimeter(edit, area) - halfPerimeter(edit, edit);
  host ??= edits.reduce((best, edit) => (stretch(edit) < stretch(best) ? edit : best));
  host.minX = Math.min(host.minX, area.minX);
  host.minY = Math.min(host.minY, area.minY);
  host.maxX = Math.max(host.maxX, area.maxX);
  host.maxY = Math.max(host.maxY, area.maxY);
  host.opened ||= opened;
}
