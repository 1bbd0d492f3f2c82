import { boundsOf, distanceTo, unionOf } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import type { Vector2 } from '../types.js';
import type { Segment } from './segment.js';

const LEAF_SEGMENTS = 8;

/** The segments from `start` to before `end`, with two halves unless they are few. */
interface Run {
  start: number;
  end: number;
  box: Rect;
  halves?: [Run, Run];
}

/** Finds the nearest of many segments. Those that follow each other in a list lie along one path, so it boxes runs of them. */
export class SegmentTree {
  private readonly root: Run;
  /** The answer so far, and its distance. */
  private nearest = -1;
  private least = Infinity;

  constructor(private readonly segments: readonly Segment[]) {
    this.root = this.runOf(0, segments.length);
  }

  /** Its index. Of two that are as near, it is the earlier. */
  nearestTo(point: Vector2): number {
    this.least = Infinity;
    this.search(this.root, point);
    return this.nearest;
  }

  private runOf(start: number, end: number): Run {
    if (end - start <= LEAF_SEGMENTS) {
      const ends = this.segments.slice(start, end).flatMap((one) => [one, one.pointAt(one.length)]);
      return { start, end, box: boundsOf(ends.flatMap(({ x, y }) => [x, y])), halves: undefined };
    }
    const middle = (start + end) >> 1;
    const halves: [Run, Run] = [this.runOf(start, middle), this.runOf(middle, end)];
    return { start, end, box: unionOf(halves[0].box, halves[1].box), halves };
  }

  private search({ start, end, box, halves }: Run, point: Vector2): void {
    const { x, y } = point;
    if (distanceTo(box, x, y) > this.least) return;
    if (halves) {
      const nearer = distanceTo(halves[1].box, x, y) < distanceTo(halves[0].box, x, y) ? 1 : 0;
      this.search(halves[nearer], point);
      return this.search(halves[1 - nearer], point);
    }
    for (let index = start; index < end; index++) {
      const distance = this.segments[index].distanceTo(point);
      if (distance > this.least || (distance === this.least && index > this.nearest)) continue;
      this.least = distance;
      this.nearest = index;
    }
  }
}
