import { XmlElement, XmlError, parseXml } from '@rgrove/parse-xml';
import { CrowdError } from '../../base/errors.js';
import { LINE, type FileRecord } from '../reading/fields.js';
import { lineAt } from '../reading/source.js';

/** The `type` that Tiled's JSON gives each kind of layer. */
const LAYER_TYPES: Readonly<Record<string, string>> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

const elementsOf = (parent: XmlElement | undefined, name?: string): XmlElement[] =>
  parent?.children.filter((node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name)) ??
  [];
const childOf = (parent: XmlElement, name: string): XmlElement | undefined => elementsOf(parent, name)[0];

/** Restates XML elements in the shape of Tiled's JSON, so that one reader serves both. Values stay strings. */
class TmxConverter {
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  root(element: XmlElement): FileRecord {
    if (element.name === 'tileset') return { ...this.tileset(element), type: 'tileset' };
    const tilesets = elementsOf(element, 'tileset').map((tileset) => this.tileset(tileset));
    const object = childOf(element, 'object');
    const content =
      element.name === 'template'
        ? { tileset: tilesets[0], object: object && this.object(object) }
        : { tilesets, layers: this.layers(element) };
    return { ...this.attributes(element), ...content, type: element.name };
  }

  private attributes(element: XmlElement): FileRecord {
    return { ...element.attributes, [LINE]: () => lineAt(this.text, element.start) };
  }

  private layers(parent: XmlElement): FileRecord[] {
    return elementsOf(parent)
      .filter(({ name }) => Object.hasOwn(LAYER_TYPES, name))
      .map((layer) => {
        const data = childOf(layer, 'data');
        return {
          ...this.attributes(layer),
          ...(data && this.layerData(data)),
          type: LAYER_TYPES[layer.name],
          layers: this.layers(layer),
          objects: this.objects(layer),
        };
      });
  }

  private layerData(data: XmlElement): FileRecord {
    const { encoding, compression } = data.attributes;
    const cells = (parent: XmlElement): FileRecord => ({
      data: encoding ? parent.text : elementsOf(parent, 'tile').map((tile) => tile.attributes.gid ?? 0),
    });
    const chunks = elementsOf(data, 'chunk').map((chunk) => ({ ...this.attributes(chunk), ...cells(chunk) }));
    return {
      encoding,
      compression,
      ...(chunks.length ? { chunks } : { '<data>': { ...this.attributes(data), ...cells(data) } }),
    };
  }

  private objects(group: XmlElement | undefined): FileRecord[] {
    return elementsOf(group, 'object').map((object) => this.object(object));
  }

  private object(element: XmlElement): FileRecord {
    const object = this.attributes(element);
    for (const shape of elementsOf(element)) {
      if (['ellipse', 'capsule', 'point', 'text'].includes(shape.name)) object[shape.name] = true;
      if (shape.name !== 'polygon' && shape.name !== 'polyline') continue;
      const line = this.attributes(shape)[LINE];
      object[shape.name] = (shape.attributes.points?.match(/\S+/g) ?? []).map((pair) => {
        const [x, ...rest] = pair.split(',');
        return { x, y: rest.join(), [LINE]: line };
      });
    }
    return object;
  }

  private tileset(element: XmlElement): FileRecord {
    const tiles = elementsOf(element, 'tile').map((tile) => ({
      ...this.attributes(tile),
      imagewidth: childOf(tile, 'image')?.attributes.width,
      imageheight: childOf(tile, 'image')?.attributes.height,
      objectgroup: { objects: this.objects(childOf(tile, 'objectgroup')) },
      properties: elementsOf(childOf(tile, 'properties'), 'property').map((property) => ({
        value: property.text,
        ...this.attributes(property),
      })),
    }));
    const [tileoffset, grid] = ['tileoffset', 'grid'].map((name) => childOf(element, name)?.attributes);
    return { ...this.attributes(element), tileoffset, grid, tiles };
  }
}

function describeFault(error: unknown, text: string, file: string): CrowdError {
  if (!(error instanceof XmlError))
    return new CrowdError(`${file}: the XML is nested too deeply to read`, { cause: error });
  const cause = error.message.split(' (line', 1)[0];
  const isCutShort = !/<\/(map|tileset|template)>$/.test(text) || (text.includes('<map') && !text.endsWith('</map>'));
  return new CrowdError(
    `${file}, line ${error.line}: invalid XML${isCutShort ? ', which may be truncated' : ''}: ${cause}`,
  );
}

/** Parses a map, tileset or template. Its `type` is the name of the root element. */
export function parseTmx(source: string, file: string): FileRecord {
  // The text is already decoded, and XML allows no blank before the declaration, so it goes, but its lines stay.
  const text = source.replace(/^\s*(<\?xml\s[^>]*\?>)?/, (start) => start.replace(/[^\n]/g, ''));
  try {
    return new TmxConverter(text).root(parseXml(text, { includeOffsets: true }).root!);
  } catch (error) {
    throw describeFault(error, text, file);
  }
}
