/** 64 bits, in hexadecimal, over a whole number of 32-bit words. For finding a desync, not for security. */
export function digestOf(bytes: Uint8Array): string {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let high = 0x243f6a88;
  let low = 0x13198a2e;
  // Each round can be undone, so no one changed word leaves the result as it was. The last four only stir.
  for (let k = 0; k < words.length + 4; k++) {
    high = Math.imul(high ^ (k < words.length ? words[k] : 0), 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low + high, 0x85ebca6b);
    low ^= low >>> 13;
    high = (high + low) | 0;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
