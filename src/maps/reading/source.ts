import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import encodings from 'encoding-japanese';
import { CrowdError } from '../../base/errors.js';
import { MAX_LEVEL_BYTES } from '../../base/limits.js';

/** A file's text or its bytes. */
export type LevelSource = string | Uint8Array | ArrayBuffer;

export const LEVEL_LIMIT = `the limit of ${MAX_LEVEL_BYTES / (1024 * 1024)} MiB for a level`;

/** Some of a user's text, cut short, for a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'object' && value ? (Array.isArray(value) ? 'a list' : 'an object') : String(value);
  const short = text.length > 100 ? `${text.slice(0, 100)}…` : text;
  return typeof value === 'string' ? JSON.stringify(short) : short;
}

function bytesOf(source: unknown, file: string): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  // Not `instanceof`, which fails for a buffer from another frame or context.
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(source))) return new Uint8Array(source as ArrayBuffer);
  throw new CrowdError(`${file}: source must be a string, Uint8Array or ArrayBuffer, not ${quote(source)}`);
}

/** The detector's names, in the order that it tries them, with the web's. Any bytes at all pass for its "UNICODE". */
const ENCODINGS = { UTF16LE: 'utf-16le', UTF16BE: 'utf-16be', UTF8: 'utf-8', UNICODE: 'windows-1252' };
type Encoding = keyof typeof ENCODINGS;

/** Not by `TextDecoder`, which in Node 20 takes Windows-1252 for Latin-1. */
const decode = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, ENCODINGS[encodings.detect(bytes, Object.keys(ENCODINGS) as Encoding[]) as Encoding]);

/** The text of a file however it was saved, with `\n` line ends and no byte order mark. `file` names it in errors. */
export function readText(source: LevelSource, file: string): string {
  const content = typeof source === 'string' ? source : bytesOf(source, file);
  if (content.length > MAX_LEVEL_BYTES) throw new CrowdError(`${file}: the file is larger than ${LEVEL_LIMIT}`);
  const text = (typeof content === 'string' ? content : decode(content))
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    .trimEnd();
  if (!text) throw new CrowdError(`${file}: the file is empty`);
  if (text.includes('\0')) throw new CrowdError(`${file}: the file is binary, not UTF-8 or UTF-16 text`);
  if (text.startsWith('version https://git-lfs')) {
    throw new CrowdError(`${file}: the file is a Git LFS pointer; run "git lfs pull" to get its content`);
  }
  return text;
}

/** Counts from 1. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** NaN unless the whole text is a decimal number. `Number` alone would also take "" and "0x10". */
export const parseDecimal = (text: string): number => (DECIMAL.test(text) ? Number(text) : NaN);

/** Walks the lines of a text that are not blank, and knows which one an error is about. */
export class LineReader {
  private offset = 0;
  private line = 0;
  private readonly text: string;
  private readonly file: string;

  constructor(source: LevelSource, file: string) {
    this.text = readText(source, file);
    this.file = file;
  }

  /** The next line, trimmed, or undefined at the end. */
  next(): string | undefined {
    while (this.offset < this.text.length) {
      const found = this.text.indexOf('\n', this.offset);
      const end = found < 0 ? this.text.length : found;
      const content = this.text.slice(this.offset, end).trim();
      this.offset = end + 1;
      this.line++;
      if (content) return content;
    }
    return undefined;
  }

  /** The number of the line last read. */
  get lineNumber(): number {
    return this.line;
  }

  error(cause: string, line = this.line): CrowdError {
    return new CrowdError(`${this.file}, line ${line}: ${cause}`);
  }
}
