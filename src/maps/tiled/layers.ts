import { MAX_LEVEL_BYTES } from '../../base/limits.js';
import type { Fields } from '../reading/fields.js';
import { listNames } from '../reading/options.js';
import { LEVEL_LIMIT, quote } from '../reading/source.js';
import { GID_BYTES, chunksOf, type Chunk } from './layerData.js';

/** A tile or object layer, with what it inherits from its groups. */
export interface Layer {
  /** The names of its groups, then its own. */
  path: string[];
  type: 'tiles' | 'objects';
  visible: boolean;
  /** In pixels. */
  offsetX: number;
  offsetY: number;
  chunks: Chunk[];
  fields: Fields;
}

const MAX_GROUP_DEPTH = 100;

export const fullName = (layer: Layer): string => layer.path.join('/');
export const tileLayersOf = (layers: Layer[]): Layer[] => layers.filter(({ type }) => type === 'tiles');

function layersIn(map: Fields, group: Omit<Layer, 'type' | 'chunks'>): Layer[] {
  if (group.path.length > MAX_GROUP_DEPTH)
    throw map.error(`groups are nested deeper than the limit of ${MAX_GROUP_DEPTH}`);
  return group.fields.children('layers').flatMap((fields): Layer[] => {
    const layer = {
      path: [...group.path, fields.string('name', '')],
      visible: group.visible && fields.flag('visible', true),
      offsetX: group.offsetX + fields.number('offsetx', 0),
      offsetY: group.offsetY + fields.number('offsety', 0),
      fields,
    };
    const type = fields.string('type');
    if (type === 'group') return layersIn(map, layer);
    if (type === 'imagelayer') return [];
    if (type === 'objectgroup') return [{ ...layer, type: 'objects', chunks: [] }];
    if (type !== 'tilelayer') throw fields.error(`unknown layer type ${quote(type)}`);
    // Old versions of Tiled also moved a tile layer by whole tiles.
    const [x, y] = [Math.trunc(fields.number('x', 0)), Math.trunc(fields.number('y', 0))];
    const chunks = chunksOf(fields, map).map((chunk) => ({ ...chunk, x: chunk.x + x, y: chunk.y + y }));
    return [{ ...layer, type: 'tiles', chunks }];
  });
}

/** Every tile and object layer, in file order. Refuses a map whose layers would inflate past the limit. */
export function layersOf(map: Fields): Layer[] {
  const layers = layersIn(map, { path: [], visible: true, offsetX: 0, offsetY: 0, fields: map });
  const tiles = layers.flatMap(({ chunks }) => chunks).reduce((sum, { width, height }) => sum + width * height, 0);
  if (tiles * GID_BYTES > MAX_LEVEL_BYTES)
    throw map.error(`its layers hold ${tiles} tiles, which inflate past ${LEVEL_LIMIT}`);
  return layers;
}

/** A name is a layer's or a group's, alone or as `group/layer`. A full path wins over a namesake inside a group. */
export function layersNamed(map: Fields, layers: Layer[], names: readonly string[]): Layer[] {
  const chosen = names.flatMap((name) => {
    const path = `/${name.normalize()}/`;
    const places = layers.map((layer) => `/${fullName(layer).normalize()}/`);
    for (const matches of [
      (at: string) => at === path,
      (at: string) => at.endsWith(path),
      (at: string) => at.includes(path),
    ]) {
      if (places.some(matches)) return layers.filter((_, i) => matches(places[i]));
    }
    throw map.error(
      `there is no tile or object layer ${quote(name)}; the layers are ${listNames(layers.map(fullName))}`,
    );
  });
  return [...new Set(chosen)];
}
