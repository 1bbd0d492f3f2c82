/** Block 0 is never handed out, so that it can stand for none. */
const FIRST_BLOCK = 16;

const sizeFor = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/**
 * Hands out blocks of an arena, each known by its offset in bytes. Freed blocks join their free neighbours, so the arena
 * stays near the most that was ever in use at once. Where a block lies never affects a result.
 */
export class Pool {
  /** Where each free stretch starts and ends, in order. */
  private readonly edges = [FIRST_BLOCK, Infinity];

  /** `reserve` is told where the last block in use is about to end. */
  constructor(private readonly reserve: (bytes: number) => void) {}

  /** The block holds whatever it last did. May move the memory. */
  take(bytes: number): number {
    const { edges } = this;
    const size = sizeFor(bytes);
    let at = 0;
    while (edges[at + 1] - edges[at] < size) at += 2;
    const block = edges[at];
    if (at + 2 === edges.length) this.reserve(block + size);
    this.toggle(block);
    this.toggle(block + size);
    return block;
  }

  /** A block of no bytes changes nothing, so one that was never taken may be given too. */
  give(block: number, bytes: number): void {
    this.toggle(block);
    this.toggle(block + sizeFor(bytes));
  }

  /** Adds an edge, or removes it if it is there, as then the same lies on both of its sides. */
  private toggle(edge: number): void {
    const { edges } = this;
    let at = 0;
    for (let end = edges.length; at < end;) {
      const middle = (at + end) >> 1;
      if (edges[middle] < edge) at = middle + 1;
      else end = middle;
    }
    if (edges[at] === edge) edges.splice(at, 1);
    else edges.splice(at, 0, edge);
  }
}
