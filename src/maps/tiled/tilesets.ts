import { Fields, type FileRecord } from '../reading/fields.js';
import { resolvePath } from '../reading/options.js';
import type { ExternalFiles } from './document.js';
import { GID_MASK } from './layerData.js';

export interface Tile {
  tileset: Fields;
  /** In pixels. */
  width: number;
  height: number;
  /** A value that is neither true nor false is undefined. */
  properties: Map<string, boolean | undefined>;
  /** The objects drawn in Tiled's collision editor. */
  collision: Fields[];
}

export interface Tileset {
  firstGid: number;
  /** Only the tiles that the file says something about, by local id. */
  tiles: Map<number, Tile>;
  plainTile: Tile;
}

/** Properties had no types before Tiled 1.0, so a flag may be text or a number. */
function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? '' : String(value).trim();
  return /^(true|1)$/i.test(text) ? true : /^(false|0)$/i.test(text) ? false : undefined;
}

/** Before Tiled 1.2, JSON kept tiles, their properties and each property in objects by id or name, not in lists. */
function modernTiles(tileset: Fields): Fields[] {
  if (Array.isArray(tileset.record.tiles)) return tileset.children('tiles');
  const tiles = tileset.child('tiles');
  const properties = tileset.child('tileproperties');
  return Object.keys({ ...tiles.record, ...properties.record }).map((id) => {
    const list = Object.entries(properties.child(id).record).map(([name, value]): FileRecord => ({ name, value }));
    return new Fields({ ...tiles.child(id).record, id, properties: list }, tileset.file, `tile ${id}`);
  });
}

function readTileset(tileset: Fields, firstGid: number): Tileset {
  const plainTile: Tile = {
    tileset,
    width: tileset.number('tilewidth', 0),
    height: tileset.number('tileheight', 0),
    properties: new Map(),
    collision: [],
  };
  const tiles = modernTiles(tileset).map((tile): [number, Tile] => [
    tile.integer('id', 0),
    {
      tileset,
      width: tile.number('width', tile.number('imagewidth', plainTile.width)),
      height: tile.number('height', tile.number('imageheight', plainTile.height)),
      properties: new Map(
        tile.children('properties').map((property) => [property.string('name'), flagOf(property.record.value)]),
      ),
      collision: tile.child('objectgroup').children('objects'),
    },
  ]);
  return { firstGid, tiles: new Map(tiles), plainTile };
}

/** The tilesets of a map or a template, by global tile id. An external one is loaded when first needed. */
export class Tilesets {
  /** Highest first id first. */
  private readonly entries: { firstGid: number; reference: Fields; tileset?: Tileset }[];
  private readonly files: ExternalFiles;
  private readonly ownerPath: string;

  /** `ownerPath` is that of the file that holds the references; '' for the map. */
  constructor(references: Fields[], files: ExternalFiles, ownerPath = '') {
    this.entries = references
      .map((reference) => ({ firstGid: reference.integer('firstgid', 1, 1), reference }))
      .sort((a, b) => b.firstGid - a.firstGid);
    this.files = files;
    this.ownerPath = ownerPath;
  }

  private async open(entry: Tilesets['entries'][number]): Promise<Tileset> {
    const { reference, firstGid } = entry;
    if (entry.tileset) return entry.tileset;
    const fields = reference.has('source')
      ? await this.files.read('tileset', resolvePath(reference.string('source'), this.ownerPath))
      : reference;
    return (entry.tileset = readTileset(fields, firstGid));
  }

  /** `user` is what refers to the tile, for the error if no tileset has it. */
  async tile(gid: number, user: Fields): Promise<Tile> {
    const id = gid & GID_MASK;
    const entry = this.entries.find(({ firstGid }) => firstGid <= id);
    if (!entry) throw user.error(`tile id ${id} is in no tileset`);
    const { tiles, plainTile } = await this.open(entry);
    return tiles.get(id - entry.firstGid) ?? plainTile;
  }

  get hasExternal(): boolean {
    return this.entries.some(({ reference }) => reference.has('source'));
  }

  /** The tiles that the tilesets say something about. Without `mayLoad`, only those of the tilesets inside the map. */
  async describedTiles(mayLoad: boolean): Promise<Tile[]> {
    const tiles: Tile[][] = [];
    for (const entry of this.entries) {
      // Tiled's built-in tilesets, such as that of its automapping rules, have paths that start with a colon.
      const source = entry.reference.string('source', '');
      if (source && (!mayLoad || /^(qrc)?:/.test(source))) continue;
      tiles.push([...(await this.open(entry)).tiles.values()]);
    }
    return tiles.flat();
  }

  /** The name of every property of those tiles, with the values that it has. */
  async propertyValues(mayLoad: boolean): Promise<Map<string, Set<boolean | undefined>>> {
    const values = new Map<string, Set<boolean | undefined>>();
    for (const { properties } of await this.describedTiles(mayLoad))
      properties.forEach((value, name) => values.set(name, (values.get(name) ?? new Set()).add(value)));
    return values;
  }
}
