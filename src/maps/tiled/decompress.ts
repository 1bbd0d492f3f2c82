import { crc32 } from '@foxglove/crc';
import adler32 from 'adler-32';
import { Gunzip, Unzlib } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';

export const COMPRESSIONS: readonly string[] = ['gzip', 'zlib', 'zstd'];

/** Input is fed in slices, so that data that inflates too far is stopped within about a thousand times this. */
const SLICE_BYTES = 4096;

/** fflate skips both formats' checksums, without which a damaged byte could move a wall unnoticed. */
function hasRightChecksum(packed: Uint8Array, bytes: Uint8Array, compression: string): boolean {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (compression === 'zlib') return view.getInt32(packed.length - 4) === adler32.buf(bytes);
  return compression !== 'gzip' || view.getUint32(packed.length - 8, true) === crc32(bytes);
}

/**
 * fzstd allocates the window that a frame's header asks for (RFC 8878, 3.1.1.1), and shifts all of it after each block.
 * This cuts the window down to what `size` bytes can use. It gives false if the header promises more than that.
 */
function fitZstdWindow(frame: Uint8Array, size: number): boolean {
  const descriptor = frame[4];
  const isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) {
    frame[5] = Math.min(frame[5], Math.max(0, Math.ceil(Math.log2(size)) - 10) << 3);
    return true;
  }
  const start = 5 + [0, 1, 2, 4][descriptor & 3];
  const contentSize = frame.subarray(start, start + (1 << (descriptor >> 6)));
  return contentSize.reduceRight((sum, byte) => sum * 256 + byte, 0) <= size;
}

/** Inflates to at most `size` bytes, and may change `packed`. Throws a plain Error that gives the cause. */
export function decompress(packed: Uint8Array, compression: string, size: number): Uint8Array {
  const tooLarge = new Error(`it inflates past the limit of ${size} bytes that the layer's size sets`);
  if (compression === 'zstd' && packed[0] === 0x28 && !fitZstdWindow(packed, size)) throw tooLarge;
  const bytes = new Uint8Array(size);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > size) throw tooLarge;
    bytes.set(part, length);
    length += part.length;
  };
  const stream =
    compression === 'zstd' ? new Unzstd(append) : compression === 'gzip' ? new Gunzip(append) : new Unzlib(append);
  try {
    for (let at = 0; at < packed.length; at += SLICE_BYTES) {
      stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
    }
  } catch (cause) {
    throw cause === tooLarge ? cause : new Error(`it is damaged or truncated (${(cause as Error).message})`);
  }
  const output = bytes.subarray(0, length);
  if (length && !hasRightChecksum(packed, output, compression))
    throw new Error('it is damaged or truncated (wrong checksum)');
  return output;
}
