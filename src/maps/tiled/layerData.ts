import type { Fields } from '../reading/fields.js';
import { listNames } from '../reading/options.js';
import { lineAt, parseDecimal, quote } from '../reading/source.js';
import { COMPRESSIONS, decompress } from './decompress.js';

/** The top four bits of a global tile id say how the tile is flipped or turned. */
export const GID_MASK = 0x0fffffff;
export const GID_BYTES = 4;

/** A rectangle of a layer's cells, in tiles: all of a finite layer, or one chunk of an infinite one. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Holds `data`. */
  fields: Fields;
}

export function chunksOf(layer: Fields, map: Fields): Chunk[] {
  const fields = layer.has('<data>') ? layer.child('<data>') : layer;
  const data = fields.record.data ?? '';
  const isBlank = typeof data === 'string' ? !data.trim() : Array.isArray(data) && !data.length;
  if (layer.has('chunks') || (isBlank && map.flag('infinite'))) {
    return layer.children('chunks').map((chunk) => ({
      x: chunk.integer('x'),
      y: chunk.integer('y'),
      width: chunk.integer('width', 1),
      height: chunk.integer('height', 1),
      fields: chunk,
    }));
  }
  const size = (key: string): number => (layer.has(key) ? layer : map).integer(key, 1);
  return [{ x: 0, y: 0, width: size('width'), height: size('height'), fields }];
}

function checkCount({ width, height, fields }: Chunk, count: number): void {
  if (count === width * height) return;
  throw fields.error(
    `the data has ${count} tiles but the size is ${width} × ${height}${count < width * height ? '; it may be truncated' : ''}`,
  );
}

/** -1 unless the value is a 32-bit id. Some exporters write one whose top flag is set as a negative number. */
export function parseGid(value: unknown): number {
  const gid = typeof value === 'string' ? parseDecimal(value.trim()) : value;
  return typeof gid === 'number' && (gid === gid >>> 0 || (gid === (gid | 0) && gid < -GID_MASK)) ? gid >>> 0 : -1;
}

function readList(chunk: Chunk, values: unknown[]): Uint32Array {
  checkCount(chunk, values.length);
  return new Uint32Array(values.length).map((_, i) => {
    const gid = parseGid(values[i]);
    if (gid < 0) throw chunk.fields.error(`tile ${i} must be a tile id, not ${quote(values[i])}`);
    return gid;
  });
}

function readCsv(chunk: Chunk, text: string): Uint32Array {
  const gids = new Uint32Array(chunk.width * chunk.height);
  let count = 0;
  for (const { 0: word, index } of text.matchAll(/[^\s,]+/g)) {
    const gid = parseGid(word);
    if (gid < 0) throw chunk.fields.error(`expected a tile id, not ${quote(word)}`, lineAt(text, index) - 1);
    gids[count++] = gid;
  }
  checkCount(chunk, count);
  return gids;
}

function readBase64(chunk: Chunk, text: string, compression: string): Uint32Array {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw chunk.fields.error('the data is not valid base64; it is damaged or truncated');
  }
  let bytes: Uint8Array = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  try {
    if (compression) bytes = decompress(bytes, compression, chunk.width * chunk.height * GID_BYTES);
  } catch (cause) {
    throw chunk.fields.error(`cannot read the ${compression} data: ${(cause as Error).message}`);
  }
  checkCount(chunk, bytes.length / GID_BYTES);
  // Tiled writes little-endian ids, as every JavaScript platform stores them.
  return new Uint32Array(bytes.buffer, 0, bytes.length / GID_BYTES);
}

/** A chunk's global tile ids, row by row, flags included. */
export function readGids(layer: Fields, chunk: Chunk): Uint32Array {
  const encoding = layer.string('encoding', '') || 'csv';
  const compression = layer.string('compression', '');
  if (encoding !== 'csv' && encoding !== 'base64')
    throw layer.error(`unknown encoding ${quote(encoding)}; expected "csv" or "base64"`);
  if (compression && !COMPRESSIONS.includes(compression)) {
    throw layer.error(`unknown compression ${quote(compression)}; expected one of ${listNames([...COMPRESSIONS])}`);
  }
  const { data } = chunk.fields.record;
  if (typeof data !== 'string') return readList(chunk, chunk.fields.list('data'));
  return encoding === 'csv' ? readCsv(chunk, data) : readBase64(chunk, data, compression);
}
