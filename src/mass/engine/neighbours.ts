import { MAX_QUANTA } from '../../base/limits.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import { FIXED, PARKED } from '../../kernel/generated/layout.js';
import { hasFloor, isAgentApart } from '../nav/navState.js';
import type { Neighbours } from '../types.js';
import { NEAR_SHIFT } from './nearGrid.js';
import type { Surroundings } from './surroundings.js';

const MAX_NEIGHBOURS = 64;
/** Cells that a search looks either way, whatever its radius. */
const MAX_RINGS = 32;

const floats = (): Float64Array => new Float64Array(MAX_NEIGHBOURS);

/** Searches the lists of the nav cells. Equal distances go by index, so the order of those lists changes nothing. */
export class NeighbourSearch implements Neighbours {
  count = 0;
  readonly index = new Int32Array(MAX_NEIGHBOURS);
  readonly id = new Int32Array(MAX_NEIGHBOURS);
  readonly kind = new Int32Array(MAX_NEIGHBOURS);
  readonly isParked = new Uint8Array(MAX_NEIGHBOURS);
  readonly x = floats();
  readonly y = floats();
  readonly z = floats();
  readonly velocityX = floats();
  readonly velocityY = floats();
  readonly velocityZ = floats();
  readonly radius = floats();
  /** Squared, in quanta, until the search is done. */
  readonly distance = floats();
  /** In quanta. */
  range = ANY_FLOAT;
  private farthest = ANY_FLOAT;
  private squared = ANY_FLOAT;
  /** The agent to whose floor the search keeps, or -1. */
  private floorOf = -1;

  constructor(private readonly engine: Surroundings) {}

  getState(neighbour: number, slot: number): number {
    const columns = this.engine.stateColumns;
    return slot < columns.length ? columns[slot].data[this.index[neighbour]] : 0;
  }

  /** Looks in growing squares of cells, and stops at the first that can hold nobody nearer. */
  search(self: number, wanted: number): void {
    const { map, crowd } = this.engine;
    const limit = Math.min(wanted, MAX_NEIGHBOURS) | 0;
    const { cellQuanta: size } = map;
    const x = crowd.agents.x[self];
    const y = crowd.agents.y[self];
    const col = map.lineOf(x);
    const row = map.lineOf(y);
    this.count = 0;
    if (!(limit > 0 && this.range >= 0)) return;
    this.floorOf = hasFloor(crowd, self) ? self : -1;
    this.farthest = Math.min(this.range, MAX_QUANTA) * Math.min(this.range, MAX_QUANTA);
    const toEdge = Math.min(x - col * size, (col + 1) * size - x, y - row * size, (row + 1) * size - y);
    for (let ring = 0; ring <= MAX_RINGS; ring++) {
      const nearest = toEdge + (ring - 1) * size;
      if (ring > 0 && nearest * nearest > this.farthest) break;
      for (let j = row - ring; j <= row + ring; j++) {
        const gapY = Math.max(j * size - y, y - (j + 1) * size, 0);
        const stride = Math.abs(j - row) === ring ? 1 : 2 * ring;
        for (let i = col - ring; i <= col + ring; i += stride) {
          const gapX = Math.max(i * size - x, x - (i + 1) * size, 0);
          if (gapX * gapX + gapY * gapY <= this.farthest) this.searchCell(self, map.addressOf(i, j), limit);
        }
      }
    }
    this.describe();
  }

  /** The same among the awake agents that have full detail, without the lists of the nav cells. */
  searchNear(self: number, wanted: number): void {
    const { nearGrid, crowd } = this.engine;
    const limit = Math.min(wanted, MAX_NEIGHBOURS) | 0;
    this.count = 0;
    if (!(limit > 0 && this.range >= 0)) return;
    if (nearGrid.isStale) nearGrid.fill(crowd.agents, this.engine.due);
    const { heads, members, bits } = nearGrid;
    const wrap = (1 << bits) - 1;
    const range = Math.min(this.range, MAX_RINGS << NEAR_SHIFT) | 0;
    const x = crowd.agents.x[self];
    const y = crowd.agents.y[self];
    this.floorOf = hasFloor(crowd, self) ? self : -1;
    this.farthest = this.range * this.range;
    for (let row = (y - range) >> NEAR_SHIFT; row <= (y + range) >> NEAR_SHIFT; row++) {
      for (let col = (x - range) >> NEAR_SHIFT; col <= (x + range) >> NEAR_SHIFT; col++) {
        for (let entry = heads[((row & wrap) << bits) | (col & wrap)]; entry !== 0; entry = members[entry + 2]) {
          const dx = members[entry - 1] - x;
          const dy = members[entry] - y;
          this.squared = dx * dx + dy * dy;
          if (this.squared <= this.farthest && members[entry + 1] !== self) this.insert(members[entry + 1], limit);
        }
      }
    }
    this.describe();
  }

  private searchCell(self: number, address: number, limit: number): void {
    const { occupants, crowd } = this.engine;
    let entry = occupants.firstIn(address);
    const { next } = occupants;
    const { x, y } = crowd.agents;
    const selfX = x[self];
    const selfY = y[self];
    for (; entry !== 0; entry = next[entry - 1]) {
      const dx = x[entry - 1] - selfX;
      const dy = y[entry - 1] - selfY;
      this.squared = dx * dx + dy * dy;
      if (this.squared <= this.farthest && entry - 1 !== self) this.insert(entry - 1, limit);
    }
  }

  /** Puts an agent at the distance in `squared` in its place among the nearest. */
  private insert(other: number, limit: number): void {
    if (this.floorOf >= 0 && isAgentApart(this.engine.crowd, this.floorOf, other)) return;
    const { index, distance } = this;
    const squared = +this.squared;
    if (this.count === limit && squared === this.farthest && other > index[limit - 1]) return;
    let at = this.count < limit ? this.count++ : limit - 1;
    for (; at > 0 && (distance[at - 1] > squared || (distance[at - 1] === squared && index[at - 1] > other)); at--) {
      distance[at] = distance[at - 1];
      index[at] = index[at - 1];
    }
    distance[at] = squared;
    index[at] = other;
    if (this.count === limit) this.farthest = distance[limit - 1];
  }

  private describe(): void {
    const { agents, space } = this.engine.crowd;
    const { quantum, unitScale } = space;
    for (let k = 0; k < this.count; k++) {
      const other = this.index[k];
      this.id[k] = agents.id[other];
      this.kind[k] = agents.kind[other];
      this.isParked[k] = (agents.flags[other] & (PARKED | FIXED)) === PARKED ? 1 : 0;
      this.x[k] = agents.x[other] * quantum;
      this.y[k] = agents.y[other] * quantum;
      this.z[k] = agents.height[other];
      this.velocityX[k] = agents.velocityX[other] * unitScale;
      this.velocityY[k] = agents.velocityY[other] * unitScale;
      this.velocityZ[k] = agents.riseRate[other] * unitScale;
      this.radius[k] = agents.radius[other] * unitScale;
      this.distance[k] = Math.sqrt(this.distance[k]) * quantum;
    }
  }
}
