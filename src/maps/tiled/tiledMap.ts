import { checkNumber, checkObject } from '../../base/checks.js';
import type { LevelGrid } from '../reading/levelGrid.js';
import {
  LOAD_RULE,
  checkOptions,
  isListOf,
  isString,
  listNames,
  type LoadFile,
  type OptionRules,
} from '../reading/options.js';
import { quote, type LevelSource } from '../reading/source.js';
import { drawGrid, type WallChoice } from './drawGrid.js';
import { guessWalls } from './guessWalls.js';
import { GID_MASK, readGids } from './layerData.js';
import { fullName, layersNamed, layersOf, tileLayersOf } from './layers.js';
import { openMap, parseMap, type TiledMap } from './openMap.js';
import { groundToPixels, pixelsToGround, type Projection } from './projection.js';

/** With none of `layers`, `property` and `collisionShapes`, the reader looks for what is named like walls. */
export interface TiledOptions {
  /** Tile layers, object layers or groups, by name or as `group/layer`. Hidden ones count too. */
  layers?: readonly string[];
  /** Only tiles that have this property set true are walls. Without `layers`, every tile layer is searched. */
  property?: string;
  /** A tile is a wall only where its collision shapes are. Without `layers`, every tile layer is searched. */
  collisionShapes?: boolean;
  /**
   * Side of a cell of the result, on the ground plane. Default: a map tile, or an eighth of a hexagon. Smaller cells
   * follow shapes more closely.
   */
  cellSize?: number;
  /** Fetches an external tileset or template. It is called only for those that the result depends on. */
  load?: LoadFile;
}

/** A grid on the ground plane, where tiles are not squashed. Orthogonal and hexagonal maps keep their pixels. */
export interface TiledGrid extends Required<LevelGrid> {
  /** From the ground plane to the map as Tiled draws it. */
  toPixels(point: { x: number; y: number }): { x: number; y: number };
  /** From the map as Tiled draws it to the ground plane. */
  fromPixels(point: { x: number; y: number }): { x: number; y: number };
}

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

/** The walls that the options name, if they name any. */
async function chosenWalls(map: TiledMap, options: TiledOptions): Promise<WallChoice | undefined> {
  const { property, collisionShapes } = options;
  if (!options.layers && property === undefined && !collisionShapes) return undefined;
  const layers = options.layers ? layersNamed(map.fields, map.layers, options.layers) : tileLayersOf(map.layers);
  if (property === undefined) return { layers, collisionShapes };
  const names = [...(await map.tilesets.propertyValues(true)).keys()];
  if (names.includes(property)) return { layers, collisionShapes, property: { name: property, value: true } };
  throw map.fields.error(`no tile has the property ${quote(property)}; the tile properties are ${listNames(names)}`);
}

/** The two functions are not enumerable, so that a grid can still be compared, cloned or posted from a worker. */
function withConversions(grid: Required<LevelGrid>, projection: Projection): TiledGrid {
  const method = (convert: typeof groundToPixels): { value: TiledGrid['toPixels'] } => ({
    value(point) {
      checkObject(point, 'point');
      const [x, y] = convert(projection, checkNumber(point.x, 'point.x'), checkNumber(point.y, 'point.y'));
      return { x, y };
    },
  });
  const methods = { toPixels: method(groundToPixels), fromPixels: method(pixelsToGround) };
  return Object.defineProperties(grid, methods) as TiledGrid;
}

/** Reads the walls of a Tiled map, TMX or JSON: orthogonal, isometric, staggered or hexagonal. */
export async function readTiledMap(source: LevelSource, options: TiledOptions = {}): Promise<TiledGrid> {
  checkOptions(options, OPTION_RULES);
  const map = openMap(source, options.load);
  const choice = await chosenWalls(map, options);
  const grid = await (choice ? drawGrid(map, choice, options.cellSize) : guessWalls(map, options.cellSize));
  return withConversions(grid, map.projection);
}

/** The tile and object layers of a Tiled map, in file order. */
export function listTiledLayers(source: LevelSource): TiledLayerInfo[] {
  return layersOf(parseMap(source)).map((layer) => {
    let count = layer.fields.list('objects', []).length;
    for (const chunk of layer.chunks)
      count += readGids(layer.fields, chunk).reduce((sum, gid) => sum + (gid & GID_MASK ? 1 : 0), 0);
    return { name: fullName(layer), type: layer.type, visible: layer.visible, count };
  });
}
