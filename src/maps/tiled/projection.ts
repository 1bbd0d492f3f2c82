// Where a map's tiles and objects lie, in the pixels that Tiled draws and on the ground plane. The sums follow
// IsometricRenderer and HexagonalRenderer of libtiled, whole-number division included.
import type { Fields } from '../reading/fields.js';
import { listNames } from '../reading/options.js';
import { quote } from '../reading/source.js';

export type Pair = [x: number, y: number];
export type Transform = (x: number, y: number) => Pair;

export interface Projection {
  orientation: string;
  /** The box round a tile on the ground plane. */
  tileSize: Pair;
  /** The low corner of that box. */
  tileCorner: Transform;
  /** The corners of a tile that does not fill its box, as x, y pairs from the low corner. */
  hexagon?: number[];
  /** In pixels: the map's tile size, and where a tile's image has its bottom left, from the low corner of its box. */
  imageSize: Pair;
  imageCorner: Pair;
  /** The pixel at which the ground plane has its origin. */
  originPixel: Pair;
  /** These two turn offsets, not places: they leave `originPixel` out. */
  offsetToGround: Transform;
  offsetToPixels: Transform;
  /** From the units that objects are saved in. */
  objectToPixels: Transform;
}

const unchanged: Transform = (x, y) => [x, y];

/** Objects on isometric ground are saved along its axes, in units of which `height` make the side of a tile. */
export const isometricToPixels =
  (width: number, height: number, originX: number): Transform =>
  (x, y) => [originX + ((x - y) * width) / (2 * height), (x + y) / 2];

function orthogonal(map: Fields): Projection {
  const [width, height] = [map.integer('tilewidth', 1), map.integer('tileheight', 1)];
  return {
    orientation: map.string('orientation', 'orthogonal'),
    tileSize: [width, height],
    tileCorner: (col, row) => [col * width, row * height],
    imageSize: [width, height],
    imageCorner: [0, height],
    originPixel: [0, 0],
    offsetToGround: unchanged,
    offsetToPixels: unchanged,
    objectToPixels: unchanged,
  };
}

/** Diamonds of this size in pixels are squares on the ground, whose x runs down to the right and y down to the left. */
function diamonds(map: Fields, width: number, height: number, originPixel: Pair): Projection {
  const side = width / Math.SQRT2;
  return {
    ...orthogonal(map),
    tileSize: [side, side],
    tileCorner: (col, row) => [col * side, row * side],
    imageCorner: [-width / 2, height],
    originPixel,
    offsetToGround: (x, y) => [(y / height + x / width) * side, (y / height - x / width) * side],
    offsetToPixels: (x, y) => [((x - y) / side) * (width / 2), ((x + y) / side) * (height / 2)],
  };
}

function isometric(map: Fields): Projection {
  const [width, height] = orthogonal(map).tileSize;
  const originX = Math.floor((map.integer('height', 0) * width) / 2);
  return { ...diamonds(map, width, height, [originX, 0]), objectToPixels: isometricToPixels(width, height, originX) };
}

/** Every other row or column is shifted by half a tile. `flatSide` is 0 for diamonds. All is in pixels. */
function staggeredLayout(map: Fields, flatSide: number): { size: Pair; slant: Pair; boxCorner: Transform } {
  const staggersColumns = map.oneOf('staggeraxis', ['y', 'x']) === 'x';
  const shiftedParity = map.oneOf('staggerindex', ['odd', 'even']) === 'odd' ? 1 : 0;
  const [flatX, flatY] = staggersColumns ? [flatSide, 0] : [0, flatSide];
  const slantX = Math.trunc((map.integer('tilewidth', 2) - flatX) / 2);
  const slantY = Math.trunc((map.integer('tileheight', 2) - flatY) / 2);
  const shift = (index: number): number => ((index & 1) === shiftedParity ? 1 : 0);
  return {
    size: [2 * slantX + flatX, 2 * slantY + flatY],
    slant: [slantX, slantY],
    boxCorner: staggersColumns
      ? (col, row) => [col * (slantX + flatX), (2 * row + shift(col)) * slantY]
      : (col, row) => [(2 * col + shift(row)) * slantX, row * (slantY + flatY)],
  };
}

function staggered(map: Fields): Projection {
  const { size, boxCorner } = staggeredLayout(map, 0);
  const [firstX, firstY] = boxCorner(0, 0);
  const projection = diamonds(map, ...size, [firstX + size[0] / 2, firstY]);
  const tileCorner: Transform = (col, row) => {
    const [x, y] = boxCorner(col, row);
    return projection.offsetToGround(x - firstX, y - firstY);
  };
  return { ...projection, tileCorner };
}

function hexagonal(map: Fields): Projection {
  const { size, slant, boxCorner } = staggeredLayout(map, map.integer('hexsidelength', 0, 0));
  const [[width, height], [left, top]] = [size, slant];
  const [right, bottom] = [width - left, height - top];
  // Of these eight corners, two pairs coincide: which two depends on the stagger axis.
  const hexagon = [0, top, left, 0, right, 0, width, top, width, bottom, right, height, left, height, 0, bottom];
  return { ...orthogonal(map), tileSize: size, tileCorner: boxCorner, hexagon, imageCorner: [0, height] };
}

const PROJECTIONS: Record<string, (map: Fields) => Projection> = { orthogonal, isometric, staggered, hexagonal };

export function projectionOf(map: Fields): Projection {
  const orientation = map.string('orientation', 'orthogonal');
  if (Object.hasOwn(PROJECTIONS, orientation)) return PROJECTIONS[orientation](map);
  throw map.error(`${quote(orientation)} maps are not supported, only ${listNames(Object.keys(PROJECTIONS))}`);
}

export function pixelsToGround({ offsetToGround, originPixel }: Projection, x: number, y: number): Pair {
  return offsetToGround(x - originPixel[0], y - originPixel[1]);
}

export function groundToPixels({ offsetToPixels, originPixel }: Projection, x: number, y: number): Pair {
  const [right, down] = offsetToPixels(x, y);
  return [originPixel[0] + right, originPixel[1] + down];
}
