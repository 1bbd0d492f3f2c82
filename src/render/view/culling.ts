import type { CrowdActor } from '../../index.js';
import type { Rect } from '../../types.js';

/** A smaller crowd is drawn whole, which costs less than choosing. */
const MIN_CULLED_AGENTS = 20_000;
/** World units round the view: more than an agent walks while a list is kept. */
const MARGIN = 400;
const KEEP_TICKS = 20;

function contains(outer: Rect, inner: Rect): boolean {
  return outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;
}

function padded({ minX, minY, maxX, maxY }: Rect, margin: number): Rect {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

/** Where an agent is in an ascending list, or -1. */
export function placeIn(indices: Int32Array, index: number): number {
  let [low, high] = [0, indices.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (indices[middle] < index) low = middle + 1;
    else high = middle;
  }
  return indices[low] === index ? low : -1;
}

/** Finds the agents in view. A search reads the whole crowd, so it takes in a margin and serves several frames. */
export class Culling {
  private last?: { crowd: CrowdActor; count: number; step: number; area: Rect; indices: Int32Array };

  /** Ascending indices, or undefined for every agent. */
  inView(crowd: CrowdActor, view: Rect): Int32Array | undefined {
    const [count, step] = [crowd.getAgentCount(), crowd.getStepCount()];
    if (count < MIN_CULLED_AGENTS) return (this.last = undefined);
    let { last } = this;
    const isStale = last?.crowd !== crowd || last.count !== count || step - last.step >= KEEP_TICKS;
    if (!last || isStale || !contains(last.area, padded(view, MARGIN / 2))) {
      const area = padded(view, MARGIN);
      last = this.last = { crowd, count, step, area, indices: crowd.getAgentsInRect(area) };
    }
    return last.indices.length < count ? last.indices : undefined;
  }
}
