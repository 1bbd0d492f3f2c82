import { QUANTA } from '../../base/limits.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import { CAN_CLIMB } from './cellBits.js';
import type { NavState } from './navState.js';

/** Units that a disc may be left inside what it touches, for rounding. */
const TOLERANCE = 0.01;
/** Only a disc very much larger than a tile meets more edges at once. */
const MAX_PLANES = 256;

/**
 * Bends and shortens a disc's straight move so that all of it is clear. Every wall tile and player lies wholly behind
 * the line that touches it at its nearest point, so staying before those lines is enough. In simulation units.
 */
export class WallClip {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  dx = ANY_FLOAT;
  dy = ANY_FLOAT;
  radius = ANY_FLOAT;
  /** Tiles in cells that can be climbed are no obstacle. */
  climbs = false;
  /** For each line: its unit normal, toward the disc, and its distance from the disc's centre. */
  readonly planes = new Float64Array(3 * MAX_PLANES);
  end = 0;
  /** How far `gatherWalls` looks. */
  reach = ANY_FLOAT;

  constructor(private readonly engine: NavState) {}

  /** Starts afresh at an agent. */
  begin(index: number): void {
    const { agents } = this.engine.crowd;
    this.x = agents.x[index] / QUANTA;
    this.y = agents.y[index] / QUANTA;
    this.radius = agents.radius[index];
    this.end = 0;
  }

  /** The bits of the nav cell that the centre of a wall tile is in. */
  bitsOfTile(x: number, y: number): number {
    const { map, crowd } = this.engine;
    const tile = crowd.simConfig.wallTileSize * QUANTA;
    return map.bitsAt(map.lineOf((x + 0.5) * tile), map.lineOf((y + 0.5) * tile));
  }

  /** Adds the lines of the tiles within `reach`, but for those that hide behind a neighbour. */
  gatherWalls(): void {
    const { crowd } = this.engine;
    const { solid } = crowd.walls;
    const size = crowd.simConfig.wallTileSize;
    const { x, y, reach } = this;
    const perTile = 1 / size;
    const minX = Math.floor((x - reach) * perTile) | 0;
    const maxX = Math.floor((x + reach) * perTile) | 0;
    const maxY = Math.floor((y + reach) * perTile) | 0;
    for (let row = Math.floor((y - reach) * perTile) | 0; row <= maxY; row++) {
      for (let chunkX = minX >> 5; chunkX <= maxX >> 5; chunkX++) {
        const left = chunkX << 5;
        let bits = solid.rows[solid.chunkAt(chunkX, row >> 5) + (row & 31)];
        bits &= (-1 << Math.max(minX - left, 0)) & (-1 >>> (31 - Math.min(maxX - left, 31)));
        for (; bits !== 0; bits &= bits - 1) this.addTile(left + 31 - Math.clz32(bits & -bits), row);
      }
    }
  }

  /** Adds the lines of the players within `reach`. */
  gatherPlayers(): void {
    const { players } = this.engine.mass;
    const { unitScale } = this.engine.crowd.space;
    for (let k = 0; k < players.length && this.end < this.planes.length; k++) {
      const awayX = this.x - players[k].x / unitScale;
      const awayY = this.y - players[k].y / unitScale;
      const distance = Math.sqrt(awayX * awayX + awayY * awayY);
      const gap = distance - players[k].radius / unitScale;
      if (gap >= this.reach || players[k].radius === 0) continue;
      this.planes[this.end++] = distance === 0 ? 1 : awayX / distance;
      this.planes[this.end++] = distance === 0 ? 0 : awayY / distance;
      this.planes[this.end++] = gap;
    }
  }

  /** Slides the move along the lines, out of any that the disc overlaps, and then cuts what still crosses one. */
  resolve(): void {
    const { planes, end, radius } = this;
    let { dx, dy } = this;
    for (let k = 0; k < end; k += 3) {
      const missing = radius - planes[k + 2] - (dx * planes[k] + dy * planes[k + 1]);
      if (missing <= 0) continue;
      dx += planes[k] * missing;
      dy += planes[k + 1] * missing;
    }
    const longest = this.reach - radius;
    const squared = dx * dx + dy * dy;
    let share = squared > longest * longest ? longest / Math.sqrt(squared) : 1;
    for (let k = 0; k < end; k += 3) {
      const approach = -(dx * planes[k] + dy * planes[k + 1]);
      const room = Math.max(planes[k + 2] - radius + TOLERANCE, 1e-9);
      if (approach * share > room) share = room / approach;
    }
    this.dx = dx * share;
    this.dy = dy * share;
  }

  private isWall(col: number, row: number): boolean {
    return this.engine.crowd.walls.solid.has(col, row) && !(this.climbs && this.bitsOfTile(col, row) & CAN_CLIMB);
  }

  private addTile(col: number, row: number): void {
    const size = this.engine.crowd.simConfig.wallTileSize;
    const awayX = this.x - Math.min(Math.max(this.x, col * size), (col + 1) * size);
    const awayY = this.y - Math.min(Math.max(this.y, row * size), (row + 1) * size);
    const squared = awayX * awayX + awayY * awayY;
    if (squared >= this.reach * this.reach || squared === 0 || this.end === this.planes.length) return;
    if (awayX !== 0 && this.isWall(awayX > 0 ? col + 1 : col - 1, row)) return;
    if (awayY !== 0 && this.isWall(col, awayY > 0 ? row + 1 : row - 1)) return;
    if (this.climbs && this.bitsOfTile(col, row) & CAN_CLIMB) return;
    const distance = Math.sqrt(squared);
    this.planes[this.end++] = awayX / distance;
    this.planes[this.end++] = awayY / distance;
    this.planes[this.end++] = distance;
  }
}
