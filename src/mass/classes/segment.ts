import { length } from '../../base/scalars.js';
import type { Vector2 } from '../types.js';

/** A straight stretch of a lane or a walkway. */
export class Segment {
  x: number;
  y: number;
  /** A unit vector. */
  dx: number;
  dy: number;
  length: number;

  constructor(from: Vector2, to: Vector2) {
    this.x = from.x;
    this.y = from.y;
    this.length = length(to.x - from.x, to.y - from.y);
    this.dx = (to.x - from.x) / this.length;
    this.dy = (to.y - from.y) / this.length;
  }

  pointAt(along: number): Vector2 {
    return { x: this.x + this.dx * along, y: this.y + this.dy * along };
  }

  /** How far along it the nearest place to a point is. */
  nearestTo(point: Vector2): number {
    return Math.min(Math.max((point.x - this.x) * this.dx + (point.y - this.y) * this.dy, 0), this.length);
  }

  distanceTo(point: Vector2): number {
    const along = this.nearestTo(point);
    return length(this.x + this.dx * along - point.x, this.y + this.dy * along - point.y);
  }

  /** How far along it the other crosses it, or -1. */
  crossing(other: Segment): number {
    const sine = this.dx * other.dy - this.dy * other.dx;
    const along = ((other.x - this.x) * other.dy - (other.y - this.y) * other.dx) / sine;
    const alongOther = ((other.x - this.x) * this.dy - (other.y - this.y) * this.dx) / sine;
    return along >= 0 && along <= this.length && alongOther >= 0 && alongOther <= other.length ? along : -1;
  }

  gapTo(other: Segment): number {
    if (this.crossing(other) >= 0) return 0;
    const [end, otherEnd] = [this.pointAt(this.length), other.pointAt(other.length)];
    return Math.min(this.distanceTo(other), this.distanceTo(otherEnd), other.distanceTo(this), other.distanceTo(end));
  }
}

/** The index of the nearest of some segments. It makes no call and no object, so a `move` may use it. */
export function nearestSegment(segments: readonly Segment[], point: Vector2): number {
  let nearest = -1;
  let least = Infinity;
  for (let k = 0; k < segments.length; k++) {
    const { x, y, dx, dy, length } = segments[k];
    const along = (point.x - x) * dx + (point.y - y) * dy;
    const beside = (point.y - y) * dx - (point.x - x) * dy;
    const beyond = Math.max(-along, along - length, 0);
    const squared = beside * beside + beyond * beyond;
    if (squared >= least) continue;
    least = squared;
    nearest = k;
  }
  return nearest;
}
