import type { Rect } from '../base/types.js';
import type { Probe } from './types.js';

/** The height of the bands that discs are sorted into, in simulation units: a few agents. */
const BAND = 128;
/** The share of the summed radii that a disc may brush past a blocker at. */
const BRUSH = 0.95;

const bandOf = (y: number): number => Math.floor(y / BAND);

function compare(a: Float64Array, i: number, b: Float64Array, j: number): number {
  return bandOf(a[i + 1]) - bandOf(b[j + 1]) || a[i] - b[j] || a[i + 1] - b[j + 1] || a[i + 2] - b[j + 2];
}

/** Discs that will not give way, sorted by band and then by x, so that the order they came in does not matter. */
export class Blockers {
  /** x, y, radius triples. */
  discs = new Float64Array(0);
  private lastGiven = this.discs;
  private maxRadius = 0;

  /** Replaces the set and reports the area of each disc that came or went. */
  replace(given: Float64Array, changed: (area: Rect, opened: boolean) => void): void {
    const old = this.discs;
    let same = 0;
    while (same < given.length && given[same] === this.lastGiven[same]) same++;
    if (same === given.length && same === old.length) return;
    this.lastGiven = given.slice();
    const order = Array.from({ length: given.length / 3 }, (_, i) => i * 3);
    order.sort((i, j) => compare(given, i, given, j));
    const discs = (this.discs = new Float64Array(given.length));
    this.maxRadius = 0;
    for (let i = 0; i < discs.length; i++) discs[i] = given[order[(i / 3) | 0] + (i % 3)];
    for (let i = 2; i < discs.length; i += 3) this.maxRadius = Math.max(this.maxRadius, discs[i]);
    for (let i = 0, j = 0; i < old.length || j < discs.length;) {
      const lead = i === old.length ? 1 : j === discs.length ? -1 : compare(old, i, discs, j);
      if (lead !== 0) {
        const [x, y, radius] = lead < 0 ? old.subarray(i, i + 3) : discs.subarray(j, j + 3);
        changed({ minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius }, lead < 0);
      }
      if (lead <= 0) i += 3;
      if (lead >= 0) j += 3;
    }
  }

  /** Visits at least every disc that reaches into an area given in simulation units. */
  forEachNear(area: Rect, visit: (x: number, y: number, radius: number) => void): void {
    const { discs, maxRadius } = this;
    const [left, right] = [Math.floor(area.minX - maxRadius), Math.ceil(area.maxX + maxRadius)];
    const lastBand = bandOf(area.maxY + maxRadius);
    let i = this.seek(0, bandOf(area.minY - maxRadius), left);
    for (; (i = this.within(i, lastBand, left, right)) < discs.length; i += 3) {
      visit(discs[i], discs[i + 1], discs[i + 2]);
    }
  }

  /** Whether the probe's disc runs into one. It may move away from, or round, one that it touches. */
  stops({ x, y, toX, toY, radius }: Probe): boolean {
    const { discs } = this;
    if (discs.length === 0) return false;
    const reach = radius + this.maxRadius;
    const left = Math.floor(Math.min(x, toX) - reach);
    const right = Math.ceil(Math.max(x, toX) + reach);
    const lastBand = bandOf(Math.max(y, toY) + reach);
    const dx = toX - x;
    const dy = toY - y;
    let i = this.seek(0, bandOf(Math.min(y, toY) - reach), left);
    for (; (i = this.within(i, lastBand, left, right)) < discs.length; i += 3) {
      const along = (discs[i] - x) * dx + (discs[i + 1] - y) * dy;
      if (along <= 0) continue;
      const share = Math.min(along / (dx * dx + dy * dy), 1);
      const gapX = x + dx * share - discs[i];
      const gapY = y + dy * share - discs[i + 1];
      const apart = (radius + discs[i + 2]) * BRUSH;
      if (gapX * gapX + gapY * gapY < apart * apart) return true;
    }
    return false;
  }

  /** The first disc from `i` on that lies between `left` and `right`, up to a band; otherwise the end. */
  private within(i: number, lastBand: number, left: number, right: number): number {
    const { discs } = this;
    while (i < discs.length) {
      const band = bandOf(discs[i + 1]);
      if (band > lastBand) break;
      if (discs[i] >= left && discs[i] <= right) return i;
      i = this.seek(i, discs[i] < left ? band : band + 1, left);
    }
    return discs.length;
  }

  /** The first disc from `from` on that does not sort before x in the band. */
  private seek(from: number, band: number, x: number): number {
    const { discs } = this;
    let low = from / 3;
    for (let high = discs.length / 3; low < high;) {
      const middle = (low + high) >> 1;
      if ((bandOf(discs[middle * 3 + 1]) - band || discs[middle * 3] - x) < 0) low = middle + 1;
      else high = middle;
    }
    return low * 3;
  }
}
