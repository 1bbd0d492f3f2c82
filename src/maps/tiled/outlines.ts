import type { Fields } from '../reading/fields.js';
import { quote } from '../reading/source.js';
import type { Tile } from './tilesets.js';

/** A polygon's corners as x, y pairs in pixels. Two corners make a line, which is a wall without thickness. */
export type Outline = number[];

/** A multiple of 4, so that the polygon round a curve touches it at the axes. It is at most 0.03% too large. */
const CURVE_SIDES = 128;

const FLIPPED_X = 0x80000000;
const FLIPPED_Y = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;

function mapOutlines(outlines: Outline[], move: (x: number, y: number) => number[]): Outline[] {
  return outlines.map((outline) => outline.flatMap((x, i) => (i % 2 ? [] : move(x, outline[i + 1]))));
}

const rectangle = (width: number, height: number): Outline => [0, 0, width, 0, width, height, 0, height];

function roundedRectangle(width: number, height: number, radiusX: number, radiusY: number): Outline {
  const halfStep = Math.PI / CURVE_SIDES;
  return Array.from({ length: CURVE_SIDES }, (_, i) => {
    const x = Math.cos((2 * i + 1) * halfStep) / Math.cos(halfStep);
    const y = Math.sin((2 * i + 1) * halfStep) / Math.cos(halfStep);
    return [(x > 0 ? width - radiusX : radiusX) + x * radiusX, (y > 0 ? height - radiusY : radiusY) + y * radiusY];
  }).flat();
}

/** Relative to the object's position, before its rotation. Points and text have no outline. */
export function localOutlines(object: Fields): Outline[] {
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

/** Turns outlines clockwise about the object's position, and puts them there. */
export function placeOutlines(outlines: Outline[], object: Fields): Outline[] {
  const angle = (object.number('rotation', 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [left, top] = [object.number('x', 0), object.number('y', 0)];
  return mapOutlines(outlines, (x, y) => [left + x * cos - y * sin, top + x * sin + y * cos]);
}

/** A tile's whole box or its collision shapes, drawn at a size and flipped as `gid` says, from its bottom left. */
function drawTile(tile: Tile, gid: number, width: number, height: number, useCollision: boolean): Outline[] {
  if (!(tile.width > 0 && tile.height > 0)) throw tile.tileset.error('"tilewidth" and "tileheight" must be above 0');
  const outlines = useCollision
    ? tile.collision.flatMap((object) => placeOutlines(localOutlines(object), object))
    : [rectangle(tile.width, tile.height)];
  const offset = tile.tileset.child('tileoffset');
  const shiftX = (offset.number('x', 0) * width) / tile.width;
  const shiftY = (offset.number('y', 0) * height) / tile.height;
  const isTransposed = gid & FLIPPED_DIAGONALLY;
  const [boxWidth, boxHeight] = isTransposed ? [height, width] : [width, height];
  return mapOutlines(outlines, (x, y) => {
    const [across, down] = isTransposed ? [y / tile.height, x / tile.width] : [x / tile.width, y / tile.height];
    return [
      shiftX + (gid & FLIPPED_X ? 1 - across : across) * boxWidth,
      shiftY + ((gid & FLIPPED_Y ? 1 - down : down) - 1) * boxHeight,
    ];
  });
}

/** A tile's collision shapes, relative to the top left of its cell. */
export function cellOutlines(tile: Tile, gid: number, cellWidth: number, cellHeight: number): Outline[] {
  let [width, height, marginX, marginY] = [tile.width, tile.height, 0, 0];
  if (tile.tileset.string('tilerendersize', 'tile') === 'grid') {
    const fit = Math.min(cellWidth / width, cellHeight / height);
    const keepsAspect = tile.tileset.string('fillmode', 'stretch') === 'preserve-aspect-fit';
    [width, height] = keepsAspect ? [width * fit, height * fit] : [cellWidth, cellHeight];
    [marginX, marginY] = [(cellWidth - width) / 2, (cellHeight - height) / 2];
  }
  return mapOutlines(drawTile(tile, gid, width, height, true), (x, y) => [x + marginX, y + cellHeight - marginY]);
}

/** A tile object, relative to its position, which is the point of the tile that its tileset's alignment names. */
export function tileObjectOutlines(object: Fields, tile: Tile, gid: number, useCollision: boolean): Outline[] {
  const width = object.number('width', 0) || tile.width;
  const height = object.number('height', 0) || tile.height;
  const alignment = tile.tileset.string('objectalignment', 'unspecified').replace('unspecified', 'bottomleft');
  if (!/^(center|(top|bottom)?(left|right)?)$/.test(alignment))
    throw tile.tileset.error(`unknown objectalignment ${quote(alignment)}`);
  const across = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
  const up = alignment.startsWith('bottom') ? 0 : alignment.startsWith('top') ? 1 : 0.5;
  return mapOutlines(drawTile(tile, gid, width, height, useCollision), (x, y) => [x - across * width, y + up * height]);
}
