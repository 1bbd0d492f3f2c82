/** Block 0 is never handed out, so that it can stand for none. */
const FIRST_BLOCK = 16;

/** Sizes go up in four steps to a doubling, so that a freed block soon finds another use. */
function sizeFor(bytes: number): number {
  const step = Math.max(1 << (29 - Math.clz32(bytes | 64)), 16);
  return Math.ceil(Math.max(bytes, 1) / step) * step;
}

/** Hands out blocks of an arena, each known by its offset in bytes. Where a block lies never affects a result. */
export class Pool {
  private end = FIRST_BLOCK;
  private readonly free = new Map<number, number[]>();

  constructor(private readonly reserve: (bytes: number) => void) {}

  /** The block holds whatever it last did. May move the memory. */
  take(bytes: number): number {
    const size = sizeFor(bytes);
    const block = this.free.get(size)?.pop();
    if (block !== undefined) return block;
    this.reserve(this.end + size);
    return (this.end += size) - size;
  }

  give(block: number, bytes: number): void {
    const size = sizeFor(bytes);
    if (block !== 0 && !this.free.get(size)?.push(block)) this.free.set(size, [block]);
  }
}
