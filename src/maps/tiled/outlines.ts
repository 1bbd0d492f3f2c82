import type { Fields } from '../reading/fields.js';
import type { Transform } from './projection.js';

/** A polygon's corners as x, y pairs. Two corners make a line, which is a wall without thickness. */
export type Outline = number[];

/** A multiple of 4, so that the polygon round a curve touches it at the axes. It is at most 0.03% too large. */
const CURVE_SIDES = 128;

export function mapOutlines(outlines: Outline[], move: Transform): Outline[] {
  return outlines.map((outline) => outline.flatMap((x, i) => (i % 2 ? [] : move(x, outline[i + 1]))));
}

export const rectangle = (width: number, height: number): Outline => [0, 0, width, 0, width, height, 0, height];

function roundedRectangle(width: number, height: number, radiusX: number, radiusY: number): Outline {
  const halfStep = Math.PI / CURVE_SIDES;
  return Array.from({ length: CURVE_SIDES }, (_, i) => {
    const x = Math.cos((2 * i + 1) * halfStep) / Math.cos(halfStep);
    const y = Math.sin((2 * i + 1) * halfStep) / Math.cos(halfStep);
    return [(x > 0 ? width - radiusX : radiusX) + x * radiusX, (y > 0 ? height - radiusY : radiusY) + y * radiusY];
  }).flat();
}

/** Relative to the object's position, before its rotation. Points and text have no outline. */
function localOutlines(object: Fields): Outline[] {
  if (object.has('polygon') || object.has('polyline')) {
    const points = object
      .children(object.has('polygon') ? 'polygon' : 'polyline')
      .map((point) => [point.number('x'), point.number('y')]);
    if (points.length < 2) return [];
    return object.has('polygon') ? [points.flat()] : points.slice(1).map((end, i) => [...points[i], ...end]);
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  if (object.flag('point') || object.has('text') || (!width && !height)) return [];
  if (!width || !height) return [[0, 0, width, height]];
  if (object.flag('ellipse')) return [roundedRectangle(width, height, width / 2, height / 2)];
  const radius = Math.min(width, height) / 2;
  return [object.flag('capsule') ? roundedRectangle(width, height, radius, radius) : rectangle(width, height)];
}

/** Clockwise on the screen, about the origin. */
export function rotation(degrees: number): Transform {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return (x, y) => [x * cos - y * sin, x * sin + y * cos];
}

/** An object that is no tile, in pixels. Tiled turns it about its position after `toPixels`, so on the screen. */
export function shapeOutlines(object: Fields, toPixels: Transform = (x, y) => [x, y]): Outline[] {
  const [left, top] = [object.number('x', 0), object.number('y', 0)];
  const [pivotX, pivotY] = toPixels(left, top);
  const turn = rotation(object.number('rotation', 0));
  return mapOutlines(localOutlines(object), (x, y) => {
    const [pixelX, pixelY] = toPixels(left + x, top + y);
    const [turnedX, turnedY] = turn(pixelX - pivotX, pixelY - pivotY);
    return [pivotX + turnedX, pivotY + turnedY];
  });
}
