// Obstacles that keep their true outline. Lengths are in simulation units.
import { checkNumber } from '../../base/checks.js';
import { CrowdError } from '../../base/errors.js';
import { boundsOf, padded } from '../../base/rects.js';
import type { Space } from '../../base/space.js';
import type { Rect } from '../../base/types.js';
import type { TileRuns } from '../tiles/tileSet.js';

/** On a walkable mesh, the heights of the floors on which something holds. */
export interface HeightRange {
  minHeight?: number;
  maxHeight?: number;
}

/** The same in simulation units. An end that is open is left out, as JSON has no infinity. */
export interface Band {
  minZ?: number;
  maxZ?: number;
}

/** A polygon as x, y pairs, or a circle as its centre and a thickness. */
export interface Outline extends Band {
  corners: number[];
  thickness: number;
}

/** A floor at just the height given is within the range, whatever the rounding. */
const ROUNDING = 0.05;

/** Undefined where it holds on every floor. */
export function checkBand({ minHeight, maxHeight }: HeightRange, { unitScale }: Space): Band | undefined {
  const band: Band = {};
  if (minHeight !== undefined && minHeight !== -Infinity)
    band.minZ = checkNumber(minHeight, 'options.minHeight') / unitScale - ROUNDING;
  if (maxHeight !== undefined && maxHeight !== Infinity)
    band.maxZ = checkNumber(maxHeight, 'options.maxHeight') / unitScale + ROUNDING;
  if (minHeight! > maxHeight!) throw new CrowdError('options.maxHeight must not be below options.minHeight');
  return (band.minZ ?? band.maxZ) === undefined ? undefined : band;
}

export const isBand = ({ minZ = 0, maxZ = 0 }: Band): boolean => Number.isFinite(minZ) && Number.isFinite(maxZ);

/** NaN is the height of the open plane, where everything holds. */
export const holdsAt = ({ minZ, maxZ }: Band, z: number): boolean => !(z < minZ! || z > maxZ!);

export const boundsOfOutline = ({ corners, thickness }: Outline): Rect => padded(boundsOf(corners), thickness);

/** Tiles as few rectangles. */
export function outlinesOfTiles(tiles: TileRuns, size: number): Outline[] {
  const outlines: Outline[] = [];
  const open = new Map<string, number[]>();
  for (let k = 0; k < tiles.length; k += 4) {
    const [left, top, right, bottom] = [tiles[k], tiles[k + 1], tiles[k + 2] + 1, tiles[k + 3] + 1].map(
      (line) => line * size,
    );
    let corners = open.get(`${left} ${right} ${top}`);
    if (corners) corners[5] = corners[7] = bottom;
    else outlines.push({ corners: (corners = [left, top, right, top, right, bottom, left, bottom]), thickness: 0 });
    open.set(`${left} ${right} ${bottom}`, corners);
  }
  return outlines;
}
