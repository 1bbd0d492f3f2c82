import type { Fields } from '../reading/fields.js';
import { WALL_NAME, listNames, type LoadFile } from '../reading/options.js';
import { quote } from '../reading/source.js';
import { fullName, layersNamed, type Layer } from './layers.js';
import type { Tilesets } from './tilesets.js';

/** With none of `layers`, `property` and `collisionShapes`, the reader looks for what is named like walls. */
export interface TiledOptions {
  /** Tile layers, object layers or groups, by name or as `group/layer`. Hidden ones count too. */
  layers?: readonly string[];
  /** Only tiles that have this property set true are walls. Without `layers`, every tile layer is searched. */
  property?: string;
  /** A tile is a wall only where its collision shapes are. Without `layers`, every tile layer is searched. */
  collisionShapes?: boolean;
  /** Side of a cell of the result, in pixels. Default: a map tile. Smaller cells follow shapes more closely. */
  cellSize?: number;
  /** Fetches an external tileset or template. It is called only for those that the result depends on. */
  load?: LoadFile;
}

/** The layers to read, and the property that their tiles must have, as the options say or else by default. */
export async function chooseWalls(
  map: Fields,
  all: Layer[],
  tilesets: Tilesets,
  options: TiledOptions,
): Promise<{ layers: Layer[]; property?: string }> {
  const { property } = options;
  const tileLayers = all.filter(({ type }) => type === 'tiles');
  if (options.layers || property !== undefined || options.collisionShapes) {
    const layers = options.layers ? layersNamed(map, all, options.layers) : tileLayers;
    if (property === undefined) return { layers };
    const names = await tilesets.propertyNames(true);
    if (names.includes(property)) return { layers, property };
    throw map.error(`no tile has the property ${quote(property)}; the tile properties are ${listNames(names)}`);
  }

  const named = all.filter((layer) => WALL_NAME.test(fullName(layer)));
  if (named.length) return { layers: named };
  const wallProperty = (await tilesets.propertyNames(!!options.load)).find((name) => WALL_NAME.test(name));
  if (wallProperty !== undefined || tileLayers.length === 1) return { layers: tileLayers, property: wallProperty };
  if (all.length === 1) return { layers: all };
  throw map.error(
    `cannot tell what the walls are, so pass the "layers" or "property" option; the layers are ${listNames(all.map(fullName))}`,
  );
}
