import { clamp } from './scalars.js';
import { SparseGrid } from './sparseGrid.js';
import type { Rect } from './types.js';

/** Lets discs touch in spite of rounding. */
export const TOUCHING = 1 - 1e-9;
/** The share of the summed radii at which a moving disc may brush past one of the set. */
const BRUSH = 0.95;

/** Discs to look up by place. Each is listed in every cell that its square covers, so sizes may differ widely. */
export class DiscSet {
  /** x, y, radius triples. A disc is known by where its triple starts. */
  readonly discs: number[] = [];
  /** The height of each one's floor; NaN on the open plane. Those more than `headroom` off a height are not met there. */
  readonly floors: number[] = [];
  headroom = Infinity;
  private readonly heads = new SparseGrid(-1);
  /** Pairs of a disc and the next entry in its cell. */
  private readonly entries: number[] = [];

  /** The default cell holds a few agents. */
  constructor(private readonly cellSize = 128) {}

  static of(triples: ArrayLike<number>, floors?: ArrayLike<number>, headroom = Infinity): DiscSet {
    const set = new DiscSet();
    set.headroom = headroom;
    for (let k = 0; k < triples.length; k += 3) set.add(triples[k], triples[k + 1], triples[k + 2], floors?.[k / 3]);
    return set;
  }

  add(x: number, y: number, radius: number, z = NaN): void {
    this.floors.push(z);
    const { heads, entries } = this;
    const disc = this.discs.push(x, y, radius) - 3;
    for (let row = this.line(y - radius), lastRow = this.line(y + radius); row <= lastRow; row++) {
      for (let col = this.line(x - radius), lastCol = this.line(x + radius); col <= lastCol; col++) {
        const cell = heads.indexOf(col, row);
        heads.values[cell] = entries.push(disc, heads.values[cell]) - 2;
      }
    }
  }

  /** It keeps its place in the lists, with a radius that meets nothing. */
  remove(disc: number): void {
    this.discs[disc + 2] = NaN;
  }

  /** A disc that overlaps this one, or -1. */
  findOverlap(x: number, y: number, radius: number, z = NaN): number {
    const { heads, entries } = this;
    if (entries.length === 0) return -1;
    for (let row = this.line(y - radius), lastRow = this.line(y + radius); row <= lastRow; row++) {
      for (let col = this.line(x - radius), lastCol = this.line(x + radius); col <= lastCol; col++) {
        for (let entry = heads.valueAt(col, row); entry >= 0; entry = entries[entry + 1]) {
          if (
            this.overlaps(entries[entry], x, y, radius) &&
            !(Math.abs(this.floors[entries[entry] / 3] - z) > this.headroom)
          )
            return entries[entry];
        }
      }
    }
    return -1;
  }

  overlaps(disc: number, x: number, y: number, radius: number): boolean {
    const dx = this.discs[disc] - x;
    const dy = this.discs[disc + 1] - y;
    const reach = this.discs[disc + 2] + radius;
    return dx * dx + dy * dy < reach * reach * TOUCHING;
  }

  /** Whether the test holds for any disc whose square reaches into the rectangle. It may be given a disc twice. */
  some(rect: Rect, test?: DiscTest): boolean {
    const { discs, heads, entries } = this;
    if (discs.length === 0) return false;
    const [left, right] = [this.line(rect.minX), this.line(rect.maxX)];
    const [top, bottom] = [this.line(rect.minY), this.line(rect.maxY)];
    if ((right - left + 1) * (bottom - top + 1) * 3 > discs.length) {
      for (let disc = 0; disc < discs.length; disc += 3) if (this.passes(disc, rect, test)) return true;
      return false;
    }
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) {
        for (let entry = heads.valueAt(col, row); entry >= 0; entry = entries[entry + 1])
          if (this.passes(entries[entry], rect, test)) return true;
      }
    }
    return false;
  }

  /** Whether a disc that moves to (toX, toY) runs into one. It may move away from, or round, one that it touches. */
  stops(mover: MovingDisc): boolean {
    const { discs, heads, entries, cellSize } = this;
    const { x, y, toX, toY, radius } = mover;
    if ((Math.abs(toX - x) + Math.abs(toY - y)) * 6 >= discs.length * cellSize) {
      for (let disc = 0; disc < discs.length; disc += 3) if (this.isInWay(disc, mover)) return true;
      return false;
    }
    for (let row = this.line(Math.min(y, toY) - radius); row <= this.line(Math.max(y, toY) + radius); row++) {
      const enters = toY === y ? x : x + (toX - x) * clamp((row * cellSize - radius - y) / (toY - y), 0, 1);
      const leaves = toY === y ? toX : x + (toX - x) * clamp(((row + 1) * cellSize + radius - y) / (toY - y), 0, 1);
      for (
        let col = this.line(Math.min(enters, leaves) - radius);
        col <= this.line(Math.max(enters, leaves) + radius);
        col++
      ) {
        for (let entry = heads.valueAt(col, row); entry >= 0; entry = entries[entry + 1])
          if (this.isInWay(entries[entry], mover)) return true;
      }
    }
    return false;
  }

  private passes(disc: number, rect: Rect, test: DiscTest | undefined): unknown {
    const x = this.discs[disc];
    const y = this.discs[disc + 1];
    const radius = this.discs[disc + 2];
    return (
      x + radius > rect.minX &&
      x - radius < rect.maxX &&
      y + radius > rect.minY &&
      y - radius < rect.maxY &&
      (!test || test(x, y, radius, this.floors[disc / 3], disc / 3))
    );
  }

  private isInWay(disc: number, { x, y, z, toX, toY, toZ, radius }: MovingDisc): boolean {
    const { discs } = this;
    const dx = toX - x;
    const dy = toY - y;
    const along = (discs[disc] - x) * dx + (discs[disc + 1] - y) * dy;
    const share = Math.min(along / (dx * dx + dy * dy), 1);
    const gapX = x + dx * share - discs[disc];
    const gapY = y + dy * share - discs[disc + 1];
    const apart = (radius + discs[disc + 2]) * BRUSH;
    if (!(along > 0 && gapX * gapX + gapY * gapY < apart * apart)) return false;
    return !(Math.abs(z + ((toZ - z) * share || 0) - this.floors[disc / 3]) > this.headroom);
  }

  private line(place: number): number {
    return Math.floor(place / this.cellSize) | 0;
  }
}

type MovingDisc = Record<'x' | 'y' | 'z' | 'toX' | 'toY' | 'toZ' | 'radius', number>;
type DiscTest = (x: number, y: number, radius: number, z: number, number: number) => unknown;
