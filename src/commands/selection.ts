// Selections of active agents, as ascending dense indices. Each reads Position as it is now.
import {
  checkChoice,
  checkCounted,
  checkNumber,
  checkObject,
  checkPositive,
  checkRect,
  checkUpAxis,
  outputOf,
} from '../base/checks.js';
import type { Place } from '../base/space.js';
import type { Camera, Point, Rect } from '../base/types.js';
import { placeOf } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { INACTIVE } from '../kernel/generated/layout.js';

function select(crowd: CrowdState, isInside: (place: Place) => boolean, out?: Int32Array): Int32Array {
  const { count } = crowd.roster;
  if (crowd.floatScratch.length < count) crowd.floatScratch = new Float32Array(count + (count >> 3));
  // 32-bit floats hold every index exactly.
  const found = crowd.floatScratch;
  let size = 0;
  for (let index = 0; index < count; index++) {
    if (!(crowd.agents.flags[index] & INACTIVE) && isInside(placeOf(crowd, index))) found[size++] = index;
  }
  const result = outputOf(Int32Array, size, out);
  for (let k = 0; k < size; k++) result[k] = found[k];
  return result;
}

/** Borders are included, also for whoever drew them from the 32-bit positions that the getters give. */
function isBetween(value: number, min: number, max: number): boolean {
  return (
    (value >= min || Math.fround(value) === Math.fround(min)) &&
    (value <= max || Math.fround(value) === Math.fround(max))
  );
}

export function inRect(crowd: CrowdState, rect: Rect, out?: Int32Array): Int32Array {
  const { minX, minY, maxX, maxY } = checkRect(rect);
  return select(crowd, ({ x, y }) => isBetween(x, minX, maxX) && isBetween(y, minY, maxY), out);
}

export function inRadius(crowd: CrowdState, center: Point, radius: number, out?: Int32Array): Int32Array {
  const { x: centreX, y: centreY } = crowd.space.readPoint(center, 'center');
  // The margin keeps the border in when Position or the centre has been rounded to 32 bits.
  const squared = checkNumber(radius, 'radius', 0) * radius * (1 + 4e-7);
  return select(crowd, ({ x, y }) => (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY) <= squared, out);
}

type Depth = NonNullable<Camera['depth']>;

/** Whether a point of this clip-space z and w is on the camera's side of the near plane. */
const IS_CLIPPED: Record<Depth, (z: number, w: number) => boolean> = {
  '-1..1': (z, w) => z < -w,
  '0..1': (z) => z < 0,
  reversed: (z, w) => z > w,
};

export function inScreenRect(
  crowd: CrowdState,
  camera: Camera,
  corner: Point,
  opposite: Point,
  out?: Int32Array,
): Int32Array {
  const { viewProjection: m, width, height, depth = '-1..1' } = checkObject(camera, 'camera');
  const isClipped = IS_CLIPPED[checkChoice(depth, 'camera.depth', Object.keys(IS_CLIPPED) as Depth[])];
  checkCounted(m, 'camera.viewProjection', 16);
  checkPositive(width, 'camera.width');
  checkPositive(height, 'camera.height');
  checkObject(corner, 'corner');
  checkObject(opposite, 'oppositeCorner');
  // A thousandth of a pixel takes up the rounding of a 32-bit matrix.
  const [[minX, maxX], [minY, maxY]] = (['x', 'y'] as const).map((axis) => {
    const ends = [checkNumber(corner[axis], `corner.${axis}`), checkNumber(opposite[axis], `oppositeCorner.${axis}`)];
    return [Math.min(...ends) - 1e-3, Math.max(...ends) + 1e-3];
  });
  const ground = 4 * crowd.space.groundAt;
  const up = 4 * crowd.space.heightAt;
  const clip = (place: Place, row: number): number =>
    m[row] * place.x + m[ground + row] * place.y + m[up + row] * place.height + m[12 + row];
  // Without perspective w is the same everywhere, and only the near plane tells what is behind the camera.
  const isFlat = m[3] === 0 && m[7] === 0 && m[11] === 0;
  const isInside = (place: Place): boolean => {
    const w = clip(place, 3);
    const x = ((clip(place, 0) / w + 1) * width) / 2;
    const y = ((1 - clip(place, 1) / w) * height) / 2;
    const isInFront = w > 0 && !(isFlat && isClipped(clip(place, 2), w));
    return isInFront && x >= minX && x <= maxX && y >= minY && y <= maxY;
  };
  return select(crowd, isInside, out);
}

/** The camera of a 2D view whose top left corner shows the world point (x, y), with y running down the screen. */
export function cameraFromPanZoom(view: {
  x: number;
  y: number;
  zoom: number;
  width: number;
  height: number;
  upAxis?: 'y' | 'z';
}): Camera {
  const { x, y, zoom, width, height, upAxis = 'z' } = checkObject(view, 'view');
  const scaleX = (2 * checkPositive(zoom, 'view.zoom')) / checkPositive(width, 'view.width');
  const scaleY = (-2 * zoom) / checkPositive(height, 'view.height');
  const viewProjection = new Float64Array(16);
  viewProjection[0] = scaleX;
  viewProjection[checkUpAxis(upAxis, 'view.upAxis') === 'y' ? 9 : 5] = scaleY;
  viewProjection[12] = -1 - checkNumber(x, 'view.x') * scaleX;
  viewProjection[13] = 1 - checkNumber(y, 'view.y') * scaleY;
  viewProjection[15] = 1;
  return { viewProjection, width, height };
}
