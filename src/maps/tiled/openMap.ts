import type { Fields } from '../reading/fields.js';
import type { LoadFile } from '../reading/options.js';
import { readText, type LevelSource } from '../reading/source.js';
import { ExternalFiles, parseDocument } from './document.js';
import { layersOf, type Layer } from './layers.js';
import { projectionOf, type Projection } from './projection.js';
import { Tilesets } from './tilesets.js';

/** What the stages of reading one map share. */
export interface TiledMap {
  fields: Fields;
  projection: Projection;
  /** In file order, which is from the bottom up. */
  layers: Layer[];
  tilesets: Tilesets;
  files: ExternalFiles;
}

export const parseMap = (source: LevelSource): Fields =>
  parseDocument(readText(source, 'Tiled map'), 'map', 'Tiled map');

export function openMap(source: LevelSource, load: LoadFile | undefined): TiledMap {
  const fields = parseMap(source);
  const projection = projectionOf(fields);
  const files = new ExternalFiles(load);
  const tilesets = new Tilesets(fields.children('tilesets'), files);
  return { fields, projection, layers: layersOf(fields), tilesets, files };
}
