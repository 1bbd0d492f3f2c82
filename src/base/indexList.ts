import { grown } from './collections.js';

/** A list of integers that keeps its memory when it is emptied. */
export class IndexList {
  items = new Int32Array(64);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, 2 * this.length);
    this.items[this.length++] = value;
  }

  /** Lets go of the room that a burst left, such as the first step after a large spawn. */
  clear(): void {
    if (this.items.length > 65536 && this.length < this.items.length >> 3) this.items = new Int32Array(65536);
    this.length = 0;
  }
}
