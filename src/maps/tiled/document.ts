import { CrowdError } from '../../base/errors.js';
import { Fields } from '../reading/fields.js';
import { parseJson } from '../reading/json.js';
import { loadText, type LoadFile } from '../reading/options.js';
import { lineAt, quote } from '../reading/source.js';
import { parseTmx } from './tmx.js';

type DocumentType = 'map' | 'tileset' | 'template';

/** Parses XML or JSON, whichever the text is. */
export function parseDocument(text: string, type: DocumentType, file: string): Fields {
  const start = text.search(/\S/);
  if (text[start] !== '<' && text[start] !== '{') {
    throw new CrowdError(
      `${file}, line ${lineAt(text, start)}: expected XML or a JSON object, not ${quote(text.slice(start, start + 20))}`,
    );
  }
  const root = new Fields(text[start] === '<' ? parseTmx(text, file) : parseJson(text, file), file);
  const found = root.string('type', type);
  if (found !== type) throw root.error(`expected a ${type}, but the file holds a ${quote(found)}`);
  const telltale = { map: 'layers', tileset: 'tilewidth', template: 'object' }[type];
  if (!root.has(telltale)) throw root.error(`not a Tiled ${type}: it has no "${telltale}"`);
  return root;
}

/** The tilesets and templates that a map refers to. Each is fetched once, and only if it is asked for. */
export class ExternalFiles {
  private readonly load: LoadFile | undefined;
  private readonly documents = new Map<string, Fields>();

  constructor(load: LoadFile | undefined) {
    this.load = load;
  }

  get canLoad(): boolean {
    return !!this.load;
  }

  async read(type: DocumentType, path: string): Promise<Fields> {
    const file = `Tiled ${type} ${JSON.stringify(path)}`;
    if (!this.documents.has(file))
      this.documents.set(file, parseDocument(await loadText(this.load, path, file), type, file));
    return this.documents.get(file)!;
  }
}
