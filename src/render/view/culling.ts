import type { CrowdActor, Rect } from '../../index.js';

/** A smaller crowd is drawn whole, which costs less than choosing. */
const MIN_CULLED_AGENTS = 20_000;
/** World units round the view. Half is for the camera to move, and half for agents to walk, while a list is kept. */
const MARGIN = 800;
/** Frames over which the whole crowd is looked at once. */
const FRAMES_PER_SWEEP = 20;
const BATCH = 8192;

function padded({ minX, minY, maxX, maxY }: Rect, by: number): Rect {
  return { minX: minX - by, minY: minY - by, maxX: maxX + by, maxY: maxY + by };
}

function contains(outer: Rect, inner: Rect): boolean {
  return outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;
}

/** Where an agent is in an ascending list, or -1. */
export function placeIn(indices: readonly number[], index: number): number {
  let [low, high] = [0, indices.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (indices[middle] < index) low = middle + 1;
    else high = middle;
  }
  return indices[low] === index ? low : -1;
}

/** The agents below `scanned` that were in an area when they were looked at. */
interface Sweep {
  area: Rect;
  indices: number[];
  scanned: number;
}

/** Finds the agents in view. Looking at a million takes a frame's time, so the next list is made a slice at a time. */
export class Culling {
  private lists?: { crowd: CrowdActor; shown: Sweep; next: Sweep };
  private readonly mask = new Int32Array(BATCH);
  private readonly positions = new Float32Array(3 * BATCH);

  /** Ascending indices, or undefined for every agent. Call it once a frame. */
  inView(crowd: CrowdActor, view: Rect): readonly number[] | undefined {
    const count = crowd.getAgentCount();
    if (count < MIN_CULLED_AGENTS) return (this.lists = undefined);
    const begin = (): Sweep => ({ area: padded(view, MARGIN), indices: [], scanned: 0 });
    let { lists } = this;
    // A removal gives other agents new indices.
    if (
      lists?.crowd !== crowd ||
      count < lists.shown.scanned ||
      !contains(lists.shown.area, padded(view, MARGIN / 2))
    ) {
      lists = this.lists = { crowd, shown: begin(), next: begin() };
    }
    this.scan(crowd, lists.next, Math.min(lists.next.scanned + Math.ceil(count / FRAMES_PER_SWEEP), count));
    if (lists.next.scanned === count) [lists.shown, lists.next] = [lists.next, begin()];
    this.scan(crowd, lists.shown, count);
    return lists.shown.indices.length < count ? lists.shown.indices : undefined;
  }

  private scan(crowd: CrowdActor, sweep: Sweep, to: number): void {
    const { minX, minY, maxX, maxY } = sweep.area;
    const { mask, positions } = this;
    for (let from = sweep.scanned; from < to; from += BATCH) {
      const size = Math.min(BATCH, to - from);
      for (let k = 0; k < size; k++) mask[k] = from + k;
      crowd.getAgentPositions(mask.subarray(0, size), positions);
      for (let k = 0; k < size; k++) {
        const x = positions[3 * k];
        const y = positions[3 * k + 1];
        if (x >= minX && x <= maxX && y >= minY && y <= maxY) sweep.indices.push(from + k);
      }
    }
    sweep.scanned = to;
  }
}
