// The bytes of a save: a header, a JSON directory of named sections, and their typed arrays. See docs/saves.md.
import { crc32 } from '@foxglove/crc';
import { expected } from '../base/checks.js';
import type { NumberArray } from '../base/collections.js';
import { CrowdError } from '../base/errors.js';
import { MAX_SAVE_BYTES } from '../base/limits.js';

/** Fields by name: typed arrays, or anything that JSON holds. */
export type Section = Record<string, unknown>;
export type Sections = Record<string, Section>;

export const SAVE_VERSION = 1;
/** As in PNG, the first byte and the line ends show up a file that was handled as text. */
const MAGIC = [0x89, 0x43, 0x52, 0x57, 0x0d, 0x0a, 0x1a, 0x0a];
/** Offsets of the header's 32-bit fields. The checksum covers all that follows it. */
const VERSION_AT = 8;
const LENGTH_AT = 12;
const CHECKSUM_AT = 16;
const DIRECTORY_LENGTH_AT = 20;
const HEADER_LENGTH = 24;
const ARRAY_TYPES = [Uint8Array, Uint16Array, Int16Array, Int32Array, Float32Array, Float64Array];

const padded = (length: number): number => Math.ceil(length / 8) * 8;

export const damaged = (cause: string): CrowdError => new CrowdError(`The save is corrupted: ${cause}`);

const checksumOf = (bytes: Uint8Array): number => crc32(bytes.subarray(DIRECTORY_LENGTH_AT));

function checkLength(length: number): void {
  if (length > MAX_SAVE_BYTES) throw new CrowdError(`A save of ${length} bytes is past the limit of 1 GiB`);
}

/** Leaves the checksum 0, for `seal`. The length is a multiple of 8. */
export function pack(sections: Sections): Uint8Array<ArrayBuffer> {
  const arrays: [NumberArray, number][] = [];
  let end = 0;
  const directory = new TextEncoder().encode(
    JSON.stringify(sections, (_, value: NumberArray) => {
      const Type = ARRAY_TYPES.find((Type) => value instanceof Type);
      if (!Type) return value;
      const at = end;
      arrays.push([value, at]);
      end += padded(value.byteLength);
      return { $array: Type.name, at, length: value.length };
    }),
  );
  const start = padded(HEADER_LENGTH + directory.length);
  checkLength(start + end);
  const bytes = new Uint8Array(start + end);
  const header = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  header.setUint32(VERSION_AT, SAVE_VERSION, true);
  header.setUint32(LENGTH_AT, bytes.length, true);
  header.setUint32(DIRECTORY_LENGTH_AT, directory.length, true);
  bytes.set(directory, HEADER_LENGTH);
  for (const [array, at] of arrays) bytes.set(bytesOf(array), start + at);
  return bytes;
}

export function seal(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  new DataView(bytes.buffer).setUint32(CHECKSUM_AT, checksumOf(bytes), true);
  return bytes;
}

/** The arrays are copies, so the caller may keep them and the game may reuse its bytes. */
export function unpack(input: Uint8Array | ArrayBuffer): Sections {
  const bytes = bytesOf(input);
  const end = HEADER_LENGTH + checkHeader(bytes);
  const revive = (_: string, value: { $array?: string; at: number; length: number } | null): unknown => {
    if (!value?.$array) return value;
    const Type = ARRAY_TYPES.find(({ name }) => name === value.$array)!;
    const from = padded(end) + value.at;
    const size = value.length * Type.BYTES_PER_ELEMENT;
    // Arrays don't overlap, so a small file cannot ask for a lot of memory.
    if (!(from >= taken && size >= 0 && from + size <= bytes.length)) throw new RangeError();
    taken = from + size;
    return new Type(bytes.slice(from, taken).buffer);
  };
  let taken = end;
  try {
    return { ...JSON.parse(new TextDecoder().decode(bytes.slice(HEADER_LENGTH, end)), revive) };
  } catch {
    throw damaged('its directory cannot be read');
  }
}

export function bytesOf(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw expected('bytes', 'a Uint8Array or an ArrayBuffer that holds a save', input);
}

/** Returns the length of the directory. */
function checkHeader(bytes: Uint8Array): number {
  const { length } = bytes;
  checkLength(length);
  if (MAGIC.some((byte, k) => k < length && bytes[k] !== byte))
    throw new CrowdError('This is not a crowd save, or one that was corrupted, compressed or stored as text');
  const truncated = (needed: number): CrowdError =>
    new CrowdError(`The save is truncated or corrupted: it has ${length} bytes, and needs ${needed}`);
  if (length < HEADER_LENGTH) throw truncated(HEADER_LENGTH);
  const field = (at: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at, true);
  if (field(VERSION_AT) > SAVE_VERSION)
    throw new CrowdError(`The save is of version ${field(VERSION_AT)}, newer than this release's ${SAVE_VERSION}`);
  if (field(VERSION_AT) === 0) throw damaged('its version is 0');
  if (length < field(LENGTH_AT)) throw truncated(field(LENGTH_AT));
  if (length > field(LENGTH_AT)) throw damaged(`${length - field(LENGTH_AT)} bytes follow its end`);
  if (checksumOf(bytes) !== field(CHECKSUM_AT)) throw damaged('its checksum does not match');
  return field(DIRECTORY_LENGTH_AT);
}
