import { grown } from '../../base/collections.js';
import { AIRBORNE, INACTIVE, PROXY } from '../../kernel/generated/layout.js';
import type { MassScope } from '../state.js';
import type { NavMap } from './navMap.js';

/** Which nav cell each active agent is in, kept up as they move. */
export class Occupants {
  /** By index: 0 for none, and negated for an agent in the air, which the cell does not count. */
  addresses: Int32Array;
  /** Each cell's agents as a linked list of index + 1, in no set order. Kept only once somebody has asked. */
  heads = new Int32Array(0);
  next = new Int32Array(0);
  private previous = new Int32Array(0);
  private isLinked = false;

  constructor(
    private readonly crowd: MassScope,
    private readonly map: NavMap,
  ) {
    this.addresses = new Int32Array(crowd.roster.capacity);
    for (let index = 0; index < crowd.roster.count; index++) this.update(index);
  }

  get bytes(): number {
    return this.addresses.byteLength + this.heads.byteLength + 2 * this.next.byteLength;
  }

  /** Makes room for the agents that have been added. */
  reserve(): void {
    const { capacity } = this.crowd.roster;
    if (this.addresses.length < capacity) this.addresses = grown(this.addresses, capacity);
    if (!this.isLinked || this.next.length >= capacity) return;
    this.next = grown(this.next, capacity);
    this.previous = grown(this.previous, capacity);
  }

  /** Files the agent under the cell that it stands in. Returns whether that is news. */
  update(index: number): boolean {
    const { agents } = this.crowd;
    const { map } = this;
    let address =
      agents.flags[index] & INACTIVE ? 0 : map.addressOf(map.lineOf(agents.x[index]), map.lineOf(agents.y[index]));
    if ((agents.status[index] & (AIRBORNE | PROXY)) === AIRBORNE) address = -address | 0;
    const before = this.addresses[index];
    if (address === before) return false;
    this.file(index, address);
    return address !== -before;
  }

  file(index: number, address: number): void {
    const before = this.addresses[index];
    if (before > 0) this.map.leave(before);
    if (address > 0) this.map.enter(address);
    this.addresses[index] = address;
    if (!this.isLinked) return;
    if (before !== 0) this.unlink(index, Math.abs(before));
    if (address !== 0) this.link(index, Math.abs(address));
  }

  /** Call before the roster moves its last agent into the place of this one. */
  swapAndPop(index: number): void {
    const last = this.crowd.roster.count - 1;
    this.reserve();
    const address = this.addresses[last];
    this.file(last, 0);
    if (index !== last) this.file(index, address);
  }

  /** The first entry of a cell's list; `next` has the others, by index. 0 ends it. */
  firstIn(address: number): number {
    if (!this.isLinked) this.linkAll();
    return address < this.heads.length ? this.heads[address] : 0;
  }

  private linkAll(): void {
    this.isLinked = true;
    this.reserve();
    for (let index = this.crowd.roster.count - 1; index >= 0; index--) {
      if (this.addresses[index] !== 0) this.link(index, Math.abs(this.addresses[index]));
    }
  }

  private link(index: number, address: number): void {
    if (address >= this.heads.length) this.heads = grown(this.heads, this.map.cells.length);
    const head = this.heads[address];
    this.next[index] = head;
    this.previous[index] = 0;
    if (head !== 0) this.previous[head - 1] = index + 1;
    this.heads[address] = index + 1;
  }

  private unlink(index: number, address: number): void {
    const next = this.next[index];
    const previous = this.previous[index];
    if (previous === 0) this.heads[address] = next;
    else this.next[previous - 1] = next;
    if (next !== 0) this.previous[next - 1] = previous;
  }
}
