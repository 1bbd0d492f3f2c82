import type { MassScope } from '../state.js';
import type { Player, Vector2 } from '../types.js';
import { openClimbable } from './wallClip.js';

/** Tiles from the player to the field's edge. */
const REACH = 96;
/** Tiles to its farthest corner. */
export const FIELD_RANGE = 138;
/** With a closed border, so that the search needs no bounds check. */
const SIDE = 2 * REACH + 3;
const CENTRE = (REACH + 1) * SIDE + REACH + 1;
const CLOSED = 0xffff;
const UNSEEN = 0xfffe;
/** The costs of a straight and a diagonal step, and how many lists of tiles the search keeps: one for each cost ahead. */
const STRAIGHT = 2;
const DIAGONAL = 3;
const BUCKETS = 4;
const STEPS = [1, SIDE, -1, -SIDE];

/**
 * The length of the way to one player from each wall tile round it. It follows from the walls and the player's tile
 * alone, and is searched again only when an agent asks after either changed.
 */
export class ChaseField {
  isStale = true;
  private tileX = 0;
  private tileY = 0;
  private hasWalls = false;
  private costs = new Uint16Array(0);

  /** `girth` is how many tiles round its own must be free for the agent. */
  constructor(
    private readonly crowd: MassScope,
    private readonly lists: { tiles: Uint16Array; sizes: Int32Array },
    private readonly girth: number,
    private readonly climbs: boolean,
  ) {}

  /** Replaces a place, in world units, with the unit vector of the way from there. Returns false if it knows none. */
  findWay(player: Player, way: Vector2): boolean {
    const size = this.crowd.worldConfig.wallTileSize;
    const tileX = Math.floor(player.x / size) | 0;
    const tileY = Math.floor(player.y / size) | 0;
    const col = Math.floor(way.x / size) - tileX;
    const row = Math.floor(way.y / size) - tileY;
    if (Math.abs(col) > REACH || Math.abs(row) > REACH) return false;
    if (this.isStale || tileX !== this.tileX || tileY !== this.tileY) this.search(tileX, tileY);

    let toX = player.x;
    let toY = player.y;
    const at = CENTRE + row * SIDE + col;
    if (this.hasWalls && !this.isInSight(col, row)) {
      const next = this.downhill(at);
      if (next === at) return false;
      // Two steps ahead give twice as many directions, and cut no corner that sliding does not mend.
      const after = this.downhill(next);
      toX = (((next % SIDE) + (after % SIDE)) / 2 - REACH - 0.5 + tileX) * size;
      toY = ((((next / SIDE) | 0) + ((after / SIDE) | 0)) / 2 - REACH - 0.5 + tileY) * size;
    }
    const dx = toX - way.x;
    const dy = toY - way.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    way.x = dx / distance;
    way.y = dy / distance;
    return distance > 0;
  }

  /** Whether the way from a tile is as short as with no walls, and its first few tiles straight on are too. */
  private isInSight(col: number, row: number): boolean {
    const tiles = Math.max(Math.abs(col), Math.abs(row));
    for (let step = 0; step <= 3 && step <= tiles; step++) {
      const share = step === 0 ? 1 : 1 - step / tiles;
      const x = Math.floor(col * share + 0.5) | 0;
      const y = Math.floor(row * share + 0.5) | 0;
      const long = Math.max(Math.abs(x), Math.abs(y));
      const short = Math.min(Math.abs(x), Math.abs(y));
      if (this.costs[CENTRE + y * SIDE + x] !== STRAIGHT * long + (DIAGONAL - STRAIGHT) * short) return false;
    }
    return true;
  }

  /** The next tile on the way, or this one. */
  private downhill(at: number): number {
    const { costs } = this;
    let best = at;
    let least = UNSEEN;
    for (let side = 0; side < 4; side++) {
      const next = at + STEPS[side];
      const turn = STEPS[(side + 1) & 3];
      if (costs[next] >= UNSEEN) continue;
      if (costs[next] + STRAIGHT < least) {
        least = costs[next] + STRAIGHT;
        best = next;
      }
      if (costs[at + turn] < UNSEEN && costs[next + turn] + DIAGONAL < least) {
        least = costs[next + turn] + DIAGONAL;
        best = next + turn;
      }
    }
    return costs[best] < costs[at] ? best : at;
  }

  private search(tileX: number, tileY: number): void {
    this.isStale = false;
    this.tileX = tileX;
    this.tileY = tileY;
    this.hasWalls = this.crowd.walls.solid.anyIn(tileX - REACH, tileY - REACH, tileX + REACH, tileY + REACH);
    if (!this.hasWalls) return;
    if (this.costs.length === 0) this.costs = new Uint16Array(SIDE * SIDE);
    this.costs.fill(CLOSED);
    for (let row = 1; row < SIDE - 1; row++) this.costs.fill(UNSEEN, row * SIDE + 1, (row + 1) * SIDE - 1);
    this.closeWalls();
    this.flood();
  }

  private closeWalls(): void {
    const solid = this.climbs ? this.crowd.walls.solid.copy() : this.crowd.walls.solid;
    if (this.climbs) openClimbable(this.crowd, solid);
    const { costs, girth, tileX, tileY } = this;
    for (let y = tileY - REACH; y <= tileY + REACH; y++) {
      for (let chunkX = (tileX - REACH) >> 5; chunkX <= (tileX + REACH) >> 5; chunkX++) {
        for (let bits = solid.rows[solid.chunkAt(chunkX, y >> 5) + (y & 31)]; bits !== 0; bits &= bits - 1) {
          const x = (chunkX << 5) + 31 - Math.clz32(bits & -bits);
          const col = x - tileX;
          const row = y - tileY;
          // The player may stand nearer to a wall than this agent could.
          const margin = Math.abs(col) <= girth + 1 && Math.abs(row) <= girth + 1 ? 0 : girth;
          for (let j = Math.max(row - margin, -REACH); j <= Math.min(row + margin, REACH); j++) {
            for (let i = Math.max(col - margin, -REACH); i <= Math.min(col + margin, REACH); i++)
              costs[CENTRE + j * SIDE + i] = CLOSED;
          }
        }
      }
    }
  }

  /** Dijkstra's search, with a ring of lists in place of a heap. A diagonal step needs both tiles beside it free. */
  private flood(): void {
    const { costs } = this;
    if (this.lists.sizes.length === 0)
      Object.assign(this.lists, { tiles: new Uint16Array(BUCKETS << 16), sizes: new Int32Array(BUCKETS) });
    const { tiles, sizes } = this.lists;
    costs[CENTRE] = 0;
    tiles[0] = CENTRE;
    sizes.fill(0)[0] = 1;
    for (let cost = 0; cost < UNSEEN - DIAGONAL && (sizes[0] | sizes[1] | sizes[2] | sizes[3]) !== 0; cost++) {
      const bucket = cost & 3;
      const near = (cost + STRAIGHT) & 3;
      const far = (cost + DIAGONAL) & 3;
      let nearEnd = (near << 16) + sizes[near];
      let farEnd = (far << 16) + sizes[far];
      for (let k = bucket << 16, end = k + sizes[bucket]; k < end; k++) {
        const at = tiles[k];
        if (costs[at] !== cost) continue;
        for (let side = 0, step = 1, turn = SIDE; side < 4; side++) {
          const next = at + step;
          if (costs[next] !== CLOSED) {
            if (costs[next] > cost + STRAIGHT) {
              costs[next] = cost + STRAIGHT;
              tiles[nearEnd++] = next;
            }
            if (costs[next + turn] > cost + DIAGONAL && costs[next + turn] !== CLOSED && costs[at + turn] !== CLOSED) {
              costs[next + turn] = cost + DIAGONAL;
              tiles[farEnd++] = next + turn;
            }
          }
          const back = -step;
          step = turn;
          turn = back;
        }
      }
      sizes[bucket] = 0;
      sizes[near] = nearEnd - (near << 16);
      sizes[far] = farEnd - (far << 16);
    }
  }
}
