// The walkways as a graph, with the distance from every corner to every place.
import { CrowdError } from '../../base/errors.js';
import type { Vector2 } from '../types.js';
import { nearestSegment, Segment } from './segment.js';
import { SegmentTree } from './segmentTree.js';

/** The most corners that serve as places when the game names none. */
const MAX_DEFAULT_PLACES = 256;
/** 64 MiB. */
const MAX_DISTANCES = 1 << 24;
/** Corners that round to the same share of the default width are one. */
const WELD = 1 / 64;

export interface WalkwayShape {
  points: Vector2[];
  width: number | undefined;
}

/** One way along a straight stretch between two corners. The way back is the leg whose index differs in bit 0. */
export class Leg extends Segment {
  constructor(
    from: Vector2,
    to: Vector2,
    readonly halfWidth: number,
    /** The corner that it leads to. */
    readonly end: number,
  ) {
    super(from, to);
  }
}

class Stretch extends Segment {
  /** Where, along it, a corner lies. */
  readonly cuts = [0, this.length];
  readonly minX = Math.min(this.x, this.x + this.dx * this.length);
  readonly maxX = Math.max(this.x, this.x + this.dx * this.length);
  halfWidth = 0.5;
  /** Its ends that are also its walkway's. */
  readonly tips: Vector2[] = [];
}

export class Walkways {
  readonly legs: Leg[] = [];
  readonly legTree: SegmentTree;
  /** The indices of the legs that leave each corner. */
  readonly exits: number[][] = [];
  /** The corner of each place. */
  readonly places: number[];
  /** For each place, the length of the shortest walk from each corner; Infinity where there is none. */
  readonly distances: Float32Array[];
  private readonly corners: Vector2[] = [];
  private readonly cornerByKey = new Map<string, number>();

  constructor(
    shapes: readonly WalkwayShape[],
    places: readonly Vector2[],
    private readonly width: number,
  ) {
    const stretches = shapes.flatMap((shape) => toStretches(shape, width));
    this.joinUp(stretches);
    const given = places.map((place) => {
      const stretch = stretches[nearestSegment(stretches, place)];
      stretch.cuts.push(stretch.nearestTo(place));
      return this.cornerAt(stretch.pointAt(stretch.nearestTo(place)));
    });
    for (const stretch of stretches) {
      const corners = stretch.cuts.sort((a, b) => a - b).map((along) => this.cornerAt(stretch.pointAt(along)));
      for (let k = 1; k < corners.length; k++) this.link(corners[k - 1], corners[k], stretch.halfWidth);
    }
    if (this.legs.length === 0) throw new CrowdError(`options.walkways are far shorter than their width of ${width}`);
    this.legTree = new SegmentTree(this.legs);
    const stride = Math.ceil(this.corners.length / MAX_DEFAULT_PLACES);
    this.places = given.length > 0 ? given : [...this.corners.keys()].filter((corner) => corner % stride === 0);
    if (this.places.length * this.corners.length > MAX_DISTANCES) {
      const size = `${this.places.length} places × ${this.corners.length} corners of walkways`;
      throw new CrowdError(`${size} are past the limit of ${MAX_DISTANCES}`);
    }
    this.distances = this.places.map((corner) => this.measureFrom(corner));
  }

  /** Cuts stretches where they cross, and where a walkway ends on another. */
  private joinUp(stretches: readonly Stretch[]): void {
    const sorted = [...stretches].sort((a, b) => a.minX - b.minX);
    const margin = stretches.reduce((widest, { halfWidth }) => Math.max(widest, halfWidth), 0);
    for (let i = 0; i < sorted.length; i++) {
      for (let j = i + 1; j < sorted.length && sorted[j].minX <= sorted[i].maxX + margin; j++) {
        const along = sorted[i].crossing(sorted[j]);
        if (along >= 0) this.join(sorted[j], sorted[i], sorted[i].pointAt(along));
        for (const [a, b] of [
          [sorted[i], sorted[j]],
          [sorted[j], sorted[i]],
        ]) {
          // Another's bend must touch the centre line; its tip need only be on the paving.
          for (const end of [a, a.pointAt(a.length)]) if (b.distanceTo(end) < this.width * WELD) this.join(b, a, end);
          if (along < 0) for (const tip of a.tips) if (b.distanceTo(tip) <= b.halfWidth) this.join(b, a, tip);
        }
      }
    }
  }

  /** Links a point of one stretch to the nearest point of another. */
  private join(to: Stretch, from: Stretch, point: Vector2): void {
    const [here, there] = [from.nearestTo(point), to.nearestTo(point)];
    from.cuts.push(here);
    to.cuts.push(there);
    this.link(
      this.cornerAt(from.pointAt(here)),
      this.cornerAt(to.pointAt(there)),
      Math.min(from.halfWidth, to.halfWidth),
    );
  }

  private cornerAt(point: Vector2): number {
    const key = `${Math.round(point.x / (this.width * WELD))} ${Math.round(point.y / (this.width * WELD))}`;
    if (!this.cornerByKey.has(key)) {
      this.cornerByKey.set(key, this.corners.push(point) - 1);
      this.exits.push([]);
    }
    return this.cornerByKey.get(key)!;
  }

  private link(a: number, b: number, halfWidth: number): void {
    const { legs, exits, corners } = this;
    if (a === b || exits[a].some((leg) => legs[leg].end === b)) return;
    exits[a].push(legs.push(new Leg(corners[a], corners[b], halfWidth, b)) - 1);
    exits[b].push(legs.push(new Leg(corners[b], corners[a], halfWidth, a)) - 1);
  }

  private measureFrom(start: number): Float32Array {
    const distances = new Float32Array(this.corners.length).fill(Infinity);
    distances[start] = 0;
    // A set is walked in the order of adding, also of what is added meanwhile.
    const open = new Set([start]);
    for (const corner of open) {
      open.delete(corner);
      for (const leg of this.exits[corner]) {
        const { end, length } = this.legs[leg];
        const distance = Math.fround(distances[corner] + length);
        if (distance >= distances[end]) continue;
        distances[end] = distance;
        open.add(end);
      }
    }
    return distances;
  }
}

function toStretches({ points, width }: WalkwayShape, defaultWidth: number): Stretch[] {
  const stretches = points.slice(1).map((point, k) => new Stretch(points[k], point));
  for (const stretch of stretches) stretch.halfWidth = (width ?? defaultWidth) / 2;
  stretches[0].tips.push(points[0]);
  stretches[stretches.length - 1].tips.push(points[points.length - 1]);
  return stretches;
}
