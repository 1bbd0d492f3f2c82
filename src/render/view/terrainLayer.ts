import { SCALE_MODES, Sprite, Texture } from 'pixi.js';
import type { GroundSource, Rect } from '../../index.js';

export interface Terrain {
  source: GroundSource;
  bounds: Rect;
}

/** Samples along the terrain's longer side. */
const RESOLUTION = 1024;
const CONTOURS = 14;
/** Toward the sun: low, in the top left. */
const SUN = { x: -0.55, y: -0.55, z: 0.63 };
/** From the lowest ground to the highest. */
const TINTS = [
  [24, 58, 66],
  [38, 88, 70],
  [88, 116, 72],
  [138, 122, 88],
  [186, 180, 170],
];
/** Above and below any level. */
const FAR = 1e6;

interface Relief {
  cols: number;
  rows: number;
  /** NaN where there is no ground. */
  heights: Float32Array;
  sunlight: Float32Array;
  lowest: number;
  highest: number;
}

function survey({ source, bounds }: Terrain): Relief {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxY - bounds.minY];
  const step = Math.max(width, depth) / RESOLUTION;
  const [cols, rows] = [Math.ceil(width / step), Math.ceil(depth / step)];
  const [heights, sunlight] = [new Float32Array(cols * rows).fill(NaN), new Float32Array(cols * rows)];
  const hit = { z: 0, nx: 0, ny: 0, nz: 1 };
  let [lowest, highest] = [FAR, -FAR];
  for (let index = 0; index < heights.length; index++) {
    const x = bounds.minX + ((index % cols) + 0.5) * step;
    const y = bounds.minY + (Math.floor(index / cols) + 0.5) * step;
    if (!source.trace(x, y, FAR, -FAR, hit)) continue;
    heights[index] = hit.z;
    sunlight[index] = Math.max(0, hit.nx * SUN.x + hit.ny * SUN.y + hit.nz * SUN.z);
    lowest = Math.min(lowest, hit.z);
    highest = Math.max(highest, hit.z);
  }
  return { cols, rows, heights, sunlight, lowest, highest: Math.max(highest, lowest + 1) };
}

function paint({ cols, rows, heights, sunlight, lowest, highest }: Relief): Uint8Array {
  const pixels = new Uint8Array(4 * cols * rows);
  const shareAt = (index: number): number => (heights[index] - lowest) / (highest - lowest);
  for (let index = 0; index < heights.length; index++) {
    const share = shareAt(index);
    if (Number.isNaN(share)) continue;
    const rise = Math.hypot(shareAt(index + 1) - share, shareAt(index + cols) - share) * CONTOURS;
    const samplesToContour = Math.abs(((share * CONTOURS) % 1) - 0.5) / rise;
    const contour = samplesToContour < 1 ? 1 - samplesToContour : 0;
    const light = (0.35 + 0.85 * sunlight[index]) * (1 - 0.3 * contour);
    const along = Math.min(Math.max(share, 0), 0.999) * (TINTS.length - 1);
    const [below, above] = [TINTS[Math.floor(along)], TINTS[Math.floor(along) + 1]];
    for (let channel = 0; channel < 3; channel++) {
      pixels[4 * index + channel] = light * (below[channel] + (along % 1) * (above[channel] - below[channel]));
    }
    pixels[4 * index + 3] = 255;
  }
  return pixels;
}

/** Any ground source seen from above: tinted by height, lit by slope, with contour lines. */
export class TerrainLayer {
  readonly sprite = new Sprite();

  setTerrain(terrain: Terrain | undefined): void {
    const { sprite } = this;
    const previous = sprite.texture;
    sprite.texture = Texture.EMPTY;
    if (previous !== Texture.EMPTY) previous.destroy(true);
    sprite.visible = terrain !== undefined;
    if (!terrain) return;

    const relief = survey(terrain);
    const { minX, minY, maxX, maxY } = terrain.bounds;
    sprite.texture = Texture.fromBuffer(paint(relief), relief.cols, relief.rows, { scaleMode: SCALE_MODES.LINEAR });
    sprite.position.set(minX, minY);
    sprite.scale.set(Math.max(maxX - minX, maxY - minY) / RESOLUTION);
  }
}
