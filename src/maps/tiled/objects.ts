import { Fields } from '../reading/fields.js';
import { resolvePath } from '../reading/options.js';
import { quote } from '../reading/source.js';
import { GID_MASK, parseGid } from './layerData.js';
import type { TiledMap } from './openMap.js';
import { mapOutlines, shapeOutlines, type Outline } from './outlines.js';
import { pixelsToGround } from './projection.js';
import { tileObjectOutlines } from './tileImages.js';
import { Tilesets } from './tilesets.js';

/** Finds the outlines of a map's objects, through their templates and tiles. */
export class ObjectReader {
  private readonly map: TiledMap;
  private readonly useCollision: boolean;
  /** By the path of the template that refers to them; '' for the map's own. */
  private readonly tilesets = new Map<string, Tilesets>();

  constructor(map: TiledMap, useCollision: boolean) {
    this.map = map;
    this.useCollision = useCollision;
    this.tilesets.set('', map.tilesets);
  }

  /** On the ground plane, before the offset of the object's layer. */
  async outlines(instance: Fields): Promise<Outline[]> {
    return mapOutlines(await this.inPixels(instance), (x, y) => pixelsToGround(this.map.projection, x, y));
  }

  private async inPixels(instance: Fields): Promise<Outline[]> {
    const { projection } = this.map;
    const path = resolvePath(instance.string('template', ''));
    const object = path ? await this.withTemplate(instance, path) : instance;
    const gid = parseGid(object.record.gid ?? 0);
    if (gid < 0) throw object.error(`"gid" must be a tile id, not ${quote(object.record.gid)}`);
    if (!(gid & GID_MASK)) return shapeOutlines(object, projection.objectToPixels);
    // A tile id counts in the tilesets of the file that gives it.
    const tile = await this.tilesets.get(instance.has('gid') ? '' : path)!.tile(gid, object);
    return tileObjectOutlines(projection, object, tile, gid, this.useCollision);
  }

  private async withTemplate(instance: Fields, path: string): Promise<Fields> {
    const template = await this.map.files.read('template', path);
    if (!this.tilesets.has(path)) {
      this.tilesets.set(
        path,
        new Tilesets(template.has('tileset') ? [template.child('tileset')] : [], this.map.files, path),
      );
    }
    const record = { ...template.child('object').record, ...instance.record };
    return new Fields(record, instance.file, `object from template ${quote(path)}`);
  }
}
