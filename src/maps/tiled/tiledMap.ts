import type { WallGrid } from '../../level/tiles/wallGrid.js';
import type { Fields } from '../reading/fields.js';
import { LOAD_RULE, checkOptions, isListOf, isString, type OptionRules } from '../reading/options.js';
import { quote, readText, type LevelSource } from '../reading/source.js';
import { chooseWalls, type TiledOptions } from './chooseWalls.js';
import { ExternalFiles, parseDocument } from './document.js';
import { GID_MASK, readGids, type Chunk } from './layerData.js';
import { fullName, layersOf, type Layer } from './layers.js';
import { ObjectReader } from './objects.js';
import { cellOutlines, type Outline } from './outlines.js';
import { Tilesets } from './tilesets.js';
import { WallPainter } from './wallPainter.js';

export interface TiledLayerInfo {
  /** With its groups, as `group/layer`: what the `layers` option takes. */
  name: string;
  type: 'tiles' | 'objects';
  visible: boolean;
  /** The cells that are not empty, or the objects. */
  count: number;
}

const OPTION_RULES: OptionRules = {
  layers: ['a list of one or more names', (value) => isListOf(value, isString)],
  property: ['a name', isString],
  collisionShapes: ['true or false', (value) => typeof value === 'boolean'],
  cellSize: ['a number above 0', (value) => Number.isFinite(value) && (value as number) > 0],
  load: LOAD_RULE,
};

/** By default a tile's shorter side is cut into no more cells than this. */
const MAX_CELLS_PER_TILE = 8;

/** What the stages of reading one map share. Sizes are in pixels. */
interface Reading {
  tileWidth: number;
  tileHeight: number;
  tilesets: Tilesets;
  property: string | undefined;
  collisionShapes: boolean;
  painter: WallPainter;
}

/** Painting that waits until everything is measured. */
type Paint = () => void;

function parseMap(source: LevelSource): Fields {
  return parseDocument(readText(source, 'Tiled map'), 'map', 'Tiled map');
}

const commonDivisor = (a: number, b: number): number => (b < 1e-6 ? a : commonDivisor(b, a % b));

/** The largest square cell that puts every tile of the layers on whole cells, unless that would be too small. */
function fittingCellSize(tileWidth: number, tileHeight: number, layers: Layer[]): number {
  const shifts = layers.flatMap((layer) => [layer.offsetX - layers[0].offsetX, layer.offsetY - layers[0].offsetY]);
  const exact = [tileHeight, ...shifts].map(Math.abs).reduce(commonDivisor, tileWidth);
  return Math.max(exact, Math.min(tileWidth, tileHeight) / MAX_CELLS_PER_TILE);
}

function measureChunk(
  { tileWidth, tileHeight, painter }: Reading,
  { x, y, width, height }: Omit<Chunk, 'fields'>,
  layer?: Layer,
): void {
  const diagonal = [x * tileWidth, y * tileHeight, (x + width) * tileWidth, (y + height) * tileHeight];
  painter.measure(diagonal, layer?.offsetX ?? 0, layer?.offsetY ?? 0);
}

/** For each tile id that is a wall, flags included: its outlines within the cell, or true for all of the cell. */
async function wallsOfTiles(reading: Reading, gids: Uint32Array, layer: Layer): Promise<Map<number, Outline[] | true>> {
  const { tilesets, property, collisionShapes, tileWidth, tileHeight } = reading;
  const walls = new Map<number, Outline[] | true>();
  for (const gid of new Set(gids)) {
    if (!(gid & GID_MASK)) continue;
    const tile = await tilesets.tile(gid, layer.fields);
    if (property !== undefined && !tile.properties.get(property)) continue;
    walls.set(gid, collisionShapes ? cellOutlines(tile, gid, tileWidth, tileHeight) : true);
  }
  return walls;
}

async function readChunk(reading: Reading, layer: Layer, chunk: Chunk): Promise<Paint> {
  const { tileWidth, tileHeight, painter } = reading;
  const gids = readGids(layer.fields, chunk);
  const walls =
    reading.property !== undefined || reading.collisionShapes ? await wallsOfTiles(reading, gids, layer) : undefined;
  const eachWall = (visit: (wall: Outline[] | true, left: number, top: number) => void): void => {
    for (let i = 0; i < gids.length; i++) {
      const wall = walls ? walls.get(gids[i]) : (gids[i] & GID_MASK) !== 0;
      if (!wall) continue;
      const left = layer.offsetX + (chunk.x + (i % chunk.width)) * tileWidth;
      visit(wall, left, layer.offsetY + (chunk.y + Math.floor(i / chunk.width)) * tileHeight);
    }
  };
  measureChunk(reading, chunk, layer);
  // Collision shapes may stick out of their cell, and so out of the layer.
  if (reading.collisionShapes)
    eachWall((wall, left, top) => (wall as Outline[]).forEach((outline) => painter.measure(outline, left, top)));
  return () =>
    eachWall((wall, left, top) => {
      if (wall === true) painter.paintRectangle(left, top, tileWidth, tileHeight);
      else for (const outline of wall) painter.paintOutline(outline, left, top);
    });
}

async function readObject({ painter }: Reading, objects: ObjectReader, layer: Layer, object: Fields): Promise<Paint> {
  const outlines = await objects.outlines(object);
  for (const outline of outlines) painter.measure(outline, layer.offsetX, layer.offsetY);
  return () => outlines.forEach((outline) => painter.paintOutline(outline, layer.offsetX, layer.offsetY));
}

/** Reads the walls of an orthogonal Tiled map, TMX or JSON, into a grid that is placed in the map's pixels. */
export async function readTiledMap(source: LevelSource, options: TiledOptions = {}): Promise<Required<WallGrid>> {
  checkOptions(options, OPTION_RULES);
  const map = parseMap(source);
  const orientation = map.string('orientation', 'orthogonal');
  if (orientation !== 'orthogonal')
    throw map.error(`${quote(orientation)} maps are not supported, only "orthogonal" ones`);
  const [tileWidth, tileHeight] = [map.integer('tilewidth', 1), map.integer('tileheight', 1)];
  const files = new ExternalFiles(options.load);
  const tilesets = new Tilesets(map.children('tilesets'), files);
  const all = layersOf(map);
  const { layers, property } = await chooseWalls(map, all, tilesets, options);

  const tileLayers = layers.filter(({ type }) => type === 'tiles');
  const cellSize = options.cellSize ?? fittingCellSize(tileWidth, tileHeight, tileLayers);
  const painter = new WallPainter(cellSize, tileLayers[0]?.offsetX ?? 0, tileLayers[0]?.offsetY ?? 0);
  const reading: Reading = {
    tileWidth,
    tileHeight,
    tilesets,
    property,
    collisionShapes: !!options.collisionShapes,
    painter,
  };
  // The grid covers the whole level, not only its walls, so that a border goes round all of it.
  if (map.flag('infinite'))
    for (const layer of all) layer.chunks.forEach((chunk) => measureChunk(reading, chunk, layer));
  else measureChunk(reading, { x: 0, y: 0, width: map.integer('width', 1), height: map.integer('height', 1) });

  const objects = new ObjectReader(files, tilesets, reading.collisionShapes);
  const paints: Paint[] = [];
  for (const layer of layers) {
    for (const chunk of layer.chunks) paints.push(await readChunk(reading, layer, chunk));
    for (const object of layer.fields.children('objects'))
      paints.push(await readObject(reading, objects, layer, object));
  }
  const grid = painter.createGrid(map);
  for (const paint of paints) paint();
  return grid;
}

/** The tile and object layers of a Tiled map of any orientation, in file order. */
export function listTiledLayers(source: LevelSource): TiledLayerInfo[] {
  return layersOf(parseMap(source)).map((layer) => {
    let count = layer.fields.list('objects', []).length;
    for (const chunk of layer.chunks)
      count += readGids(layer.fields, chunk).reduce((sum, gid) => sum + (gid & GID_MASK ? 1 : 0), 0);
    return { name: fullName(layer), type: layer.type, visible: layer.visible, count };
  });
}
