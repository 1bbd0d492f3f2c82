import type { Columns } from '../kernel/kernel.js';

/** Finds an agent's index by its id. An open-addressed table of index + 1, so its size follows the living agents. */
export class IdIndex {
  private table = new Int32Array(1);

  constructor(private readonly columns: Columns) {}

  get bytes(): number {
    return this.table.byteLength;
  }

  rebuild(capacity: number, count: number): void {
    this.table = new Int32Array(capacity + (capacity >> 1) + 1);
    for (let index = 0; index < count; index++) this.set(index);
  }

  get(id: number): number {
    return this.table[this.find(id)] - 1;
  }

  /** Records where the agent at this index is. */
  set(index: number): void {
    this.table[this.find(this.columns.id[index])] = index + 1;
  }

  /** Shifts later entries back into the hole, so that no run is ever broken or left with a marker in it. */
  delete(id: number): void {
    const { table } = this;
    let hole = this.find(id);
    for (let at = this.after(hole); table[at] !== 0; at = this.after(at)) {
      const home = this.home(this.columns.id[table[at] - 1]);
      if (hole < at ? home > hole && home <= at : home > hole || home <= at) continue;
      table[hole] = table[at];
      hole = at;
    }
    table[hole] = 0;
  }

  private home(id: number): number {
    return (Math.imul(id, 0x9e3779b1) >>> 1) % this.table.length;
  }

  private after(at: number): number {
    return at + 1 === this.table.length ? 0 : at + 1;
  }

  private find(id: number): number {
    const { table } = this;
    let at = this.home(id);
    while (table[at] !== 0 && this.columns.id[table[at] - 1] !== id) at = this.after(at);
    return at;
  }
}
