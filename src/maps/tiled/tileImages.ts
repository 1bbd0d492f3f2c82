// The outlines of a tile where its image is drawn, as CellRenderer of libtiled draws it.
import type { Fields } from '../reading/fields.js';
import { quote } from '../reading/source.js';
import { mapOutlines, rectangle, rotation, shapeOutlines, type Outline } from './outlines.js';
import { isometricToPixels, type Pair, type Projection } from './projection.js';
import type { Tile } from './tilesets.js';

const FLIPPED_X = 0x80000000;
const FLIPPED_Y = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;
/** On a hexagonal map, the diagonal flag and the one below it turn the tile instead. */
const TURNED_60 = FLIPPED_DIAGONALLY;
const TURNED_120 = 0x10000000;

/** In pixels of the tile's image. A tileset with an isometric grid has them drawn on a diamond at the image's foot. */
function collisionOutlines({ tileset, collision, height }: Tile): Outline[] {
  const grid = tileset.child('grid');
  if (grid.string('orientation', '') !== 'isometric') return collision.flatMap((shape) => shapeOutlines(shape));
  const [gridWidth, gridHeight] = [grid.integer('width', 1), grid.integer('height', 1)];
  const toPixels = isometricToPixels(gridWidth, gridHeight, Math.floor(gridWidth / 2));
  const outlines = collision.flatMap((shape) => shapeOutlines(shape, toPixels));
  return mapOutlines(outlines, (x, y) => [x, y + height - gridHeight]);
}

/** A tile's whole box or its collision shapes, drawn at a size and flipped as `gid` says, from its bottom left. */
function drawTile(
  projection: Projection,
  tile: Tile,
  gid: number,
  [width, height]: Pair,
  useCollision: boolean,
): Outline[] {
  const { tileset } = tile;
  if (!(tile.width > 0 && tile.height > 0)) throw tileset.error('"tilewidth" and "tileheight" must be above 0');
  let [scaleX, scaleY] = [width / tile.width, height / tile.height];
  if (tileset.string('fillmode', 'stretch') === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const isTransposed = !projection.hexagon && gid & FLIPPED_DIAGONALLY;
  const turn = rotation(projection.hexagon ? (gid & TURNED_60 ? 60 : 0) + (gid & TURNED_120 ? 120 : 0) : 0);
  const offset = tileset.child('tileoffset');
  const centreX = offset.number('x', 0) * scaleX + (isTransposed ? height : width) / 2;
  const centreY = offset.number('y', 0) * scaleY - (isTransposed ? width : height) / 2;
  return mapOutlines(useCollision ? collisionOutlines(tile) : [rectangle(tile.width, tile.height)], (x, y) => {
    const fromCentre = [(x - tile.width / 2) * scaleX, (y - tile.height / 2) * scaleY];
    const [across, down] = isTransposed ? fromCentre.reverse() : fromCentre;
    const [turnedX, turnedY] = turn(gid & FLIPPED_X ? -across : across, gid & FLIPPED_Y ? -down : down);
    return [centreX + turnedX, centreY + turnedY];
  });
}

/** The collision shapes of a tile in a layer, on the ground plane, from the low corner of the tile's box. */
export function cellOutlines(projection: Projection, tile: Tile, gid: number): Outline[] {
  const fillsCell = tile.tileset.string('tilerendersize', 'tile') === 'grid';
  const outlines = drawTile(projection, tile, gid, fillsCell ? projection.imageSize : [tile.width, tile.height], true);
  const [left, bottom] = projection.imageCorner;
  return mapOutlines(outlines, (x, y) => projection.offsetToGround(left + x, bottom + y));
}

/** A tile object, in pixels. It stands upright on any map, with the point that its alignment names at its position. */
export function tileObjectOutlines(
  projection: Projection,
  object: Fields,
  tile: Tile,
  gid: number,
  useCollision: boolean,
): Outline[] {
  const width = object.number('width', 0) || tile.width;
  const height = object.number('height', 0) || tile.height;
  const usual = projection.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = tile.tileset.string('objectalignment', usual).replace('unspecified', usual);
  if (!/^(center|(top|bottom)?(left|right)?)$/.test(alignment))
    throw tile.tileset.error(`unknown objectalignment ${quote(alignment)}`);
  const across = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
  const up = alignment.startsWith('bottom') ? 0 : alignment.startsWith('top') ? 1 : 0.5;
  const [anchorX, anchorY] = projection.objectToPixels(object.number('x', 0), object.number('y', 0));
  const turn = rotation(object.number('rotation', 0));
  return mapOutlines(drawTile(projection, tile, gid, [width, height], useCollision), (x, y) => {
    const [turnedX, turnedY] = turn(x - across * width, y + up * height);
    return [anchorX + turnedX, anchorY + turnedY];
  });
}
