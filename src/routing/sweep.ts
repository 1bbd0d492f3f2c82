import { ANY_FLOAT, clamp } from '../base/scalars.js';
import type { Obstacles } from './lattice.js';
import { Probe } from './types.js';

/** The share of its radius that a disc is tested at, so that one that touches a wall can slide along it. */
const TOUCH = 0.995;
/** A disc pressed into a wall is tested at the radius that it has left, down to this share. */
const MIN_PRESSED = 0.75;
const SCAN_ROWS = 32;

/** Slides a disc from (x, y) to (toX, toY). Exact: each row of tiles is tested over the swept shape's width in it. */
export class Sweep extends Probe {
  /** The swept shape, in tiles: from the upper end (x0, y0) to the lower, and its sides' offset from that line. */
  private x0 = ANY_FLOAT;
  private y0 = ANY_FLOAT;
  private x1 = ANY_FLOAT;
  private y1 = ANY_FLOAT;
  private reach = ANY_FLOAT;
  private slope = ANY_FLOAT;
  private sideX = ANY_FLOAT;
  private sideY = ANY_FLOAT;
  /** The share of `radius` that is being tested. */
  private share = ANY_FLOAT;

  constructor(private readonly obstacles: Obstacles) {
    super();
  }

  set(probe: Probe): this {
    this.x = probe.x;
    this.y = probe.y;
    this.toX = probe.toX;
    this.toY = probe.toY;
    this.radius = probe.radius;
    return this;
  }

  isClear(): boolean {
    return this.passesWalls() && !this.obstacles.blockers.stops(this);
  }

  /** Whether the disc has room at (toX, toY). */
  fitsAtEnd(): boolean {
    this.share = 1 - 1e-9;
    this.x0 = this.x1 = this.toX;
    this.y0 = this.y1 = this.toY;
    return !this.hits();
  }

  passesWalls(): boolean {
    if (this.obstacles.walls.size === 0) return true;
    this.share = TOUCH;
    if (!this.hitsOnTheWay()) return true;
    if (!this.hitsAtStart()) return false;
    let fitting = MIN_PRESSED;
    for (let step = (TOUCH - MIN_PRESSED) / 2; step > 0.005; step /= 2) {
      this.share = fitting + step;
      if (!this.hitsAtStart()) fitting += step;
    }
    this.share = fitting * TOUCH;
    return !this.hitsOnTheWay();
  }

  private hitsAtStart(): boolean {
    this.x0 = this.x1 = this.x;
    this.y0 = this.y1 = this.y;
    return this.hits();
  }

  private hitsOnTheWay(): boolean {
    const isDown = this.y <= this.toY;
    this.x0 = isDown ? this.x : this.toX;
    this.y0 = isDown ? this.y : this.toY;
    this.x1 = isDown ? this.toX : this.x;
    this.y1 = isDown ? this.toY : this.y;
    return this.hits();
  }

  /** Takes the ends in simulation units. */
  private hits(): boolean {
    const { walls, tileSize } = this.obstacles;
    const perUnit = 1 / tileSize;
    const dx = (this.x1 *= perUnit) - (this.x0 *= perUnit);
    const dy = (this.y1 *= perUnit) - (this.y0 *= perUnit);
    const reach = (this.reach = this.radius * this.share * perUnit);
    const top = Math.max(Math.floor(this.y0 - reach), walls.chunkY << 5) | 0;
    const bottom = Math.min(Math.floor(this.y1 + reach), ((walls.chunkY + walls.chunkRows) << 5) - 1) | 0;
    const span = Math.sqrt(dx * dx + dy * dy);
    this.slope = dy > 1e-9 ? dx / dy : 0;
    this.sideX = span > 0 ? (dy * reach) / span : reach;
    this.sideY = span > 0 ? (-dx * reach) / span : 0;
    return top <= bottom && this.hitsRows(top, bottom);
  }

  /** A long way is halved wherever the box round it may hold a wall, so that open ground costs little. */
  private hitsRows(top: number, bottom: number): boolean {
    if (bottom - top < SCAN_ROWS) return this.scan(top, bottom);
    const left = this.edge(top, bottom, -1);
    const right = this.edge(top, bottom, 1);
    if (!this.hasChunks(left >> 5, top >> 5, right >> 5, bottom >> 5)) return false;
    const middle = (top + bottom) >> 1;
    return this.hitsRows(top, middle) || this.hitsRows(middle + 1, bottom);
  }

  /** Says yes without looking when there are many. */
  private hasChunks(left: number, top: number, right: number, bottom: number): boolean {
    if ((right - left) * (bottom - top) > 64) return true;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) if (this.obstacles.walls.chunkAt(x, y) !== 0) return true;
    }
    return false;
  }

  /** Tests each row over the width of an endless strip first, which is quicker to find than the shape's own. */
  private scan(top: number, bottom: number): boolean {
    const { walls } = this.obstacles;
    const { rows } = walls;
    const { slope, reach } = this;
    const minX = Math.min(this.x0, this.x1) - reach;
    const maxX = Math.max(this.x0, this.x1) + reach;
    const half = this.y1 - this.y0 > 1e-9 ? (reach * reach) / this.sideX + Math.abs(slope) / 2 : maxX - minX;
    for (let row = top; row <= bottom; row++) {
      const centre = this.x0 + (row + 0.5 - this.y0) * slope;
      const left = Math.floor(centre - half > minX ? centre - half : minX) | 0;
      const right = Math.floor(centre + half < maxX ? centre + half : maxX) | 0;
      if (left >> 5 === right >> 5) {
        const bits = rows[walls.chunkAt(left >> 5, row >> 5) + (row & 31)];
        if ((bits >>> left) << (31 - right + left) === 0) continue;
      }
      if (walls.anyIn(this.edge(row, row, -1), row, this.edge(row, row, 1), row)) return true;
    }
    return false;
  }

  /** The last column that the shape reaches within these rows, to the left (-1) or the right (1). */
  private edge(top: number, bottom: number, side: number): number {
    const { x0, y0, x1, y1, reach } = this;
    const y = clamp((x1 - x0) * side > 0 ? y1 : y0, top, bottom + 1);
    const onLine = y - this.sideY * side;
    if (onLine > y0 && onLine < y1) return Math.floor(x0 + (onLine - y0) * this.slope + this.sideX * side) | 0;
    const gap = y - (onLine <= y0 ? y0 : y1);
    return Math.floor((onLine <= y0 ? x0 : x1) + side * Math.sqrt(Math.max(reach * reach - gap * gap, 0))) | 0;
  }
}
