// Cuts the lanes into short pieces, links them, and finds the junctions: the pieces on which two cars could meet.
import { CrowdError } from '../../base/errors.js';
import { mix } from '../../base/random.js';
import type { Vector2 } from '../types.js';
import { nearestSegment, Segment } from './segment.js';
import { SegmentTree } from './segmentTree.js';

const MAX_PIECES = 1_000_000;
// In lane widths.
const PIECE_LENGTH = 0.5;
/** A lane's end joins another lane that passes this near. */
const JOIN_DISTANCE = 0.1;
/** A little under 1, so that lanes which are exactly a width apart run side by side. */
const CONFLICT_DISTANCE = 0.95;
/** Cars that shared a piece this recently are in one file, and keep their distance without taking turns. */
const FILE_LENGTH = 3;
/** Two junctions with a shorter stretch between them become one, unless a car that waits there has a choice of ways. */
const SHORTEST_STRETCH = 1.5;
/** Holds the midpoints of all pieces that conflict with one, in the cells round its own. */
const CELL_SIZE = 1.5;

export interface LaneShape {
  points: Vector2[];
  speedLimit: number;
  givesWay: boolean;
}

export class Piece extends Segment {
  index = -1;
  next: Piece[] = [];
  /** The lane of each of those. */
  nextLanes: number[] = [];
  readonly previous: Piece[] = [];
  readonly conflicts: Piece[] = [];
  isJunction = false;
  /** In a junction that a car could drive round in for good. */
  isEndless = false;
  /** Where its booking is in the shared floats, if it is in a junction or leads into one. */
  booking = -1;

  constructor(
    from: Vector2,
    to: Vector2,
    readonly lane: number,
    readonly shape: LaneShape,
    /** Along its lane. */
    readonly start: number,
  ) {
    super(from, to);
  }
}

export class Lanes {
  readonly pieces: Piece[] = [];

  bookings = 0;
  /** The pieces in and round each cell that has any, by a hash of the cell. */
  private readonly cells = new Map<number, Piece[]>();
  private readonly tree: SegmentTree;

  constructor(
    shapes: readonly LaneShape[],
    readonly width: number,
  ) {
    const firsts = shapes.map((shape, lane) => this.addLane(shape, lane));
    for (const point of shapes.flatMap(({ points }) => [points[0], points[points.length - 1]])) this.cutAt(point);
    this.joinLanes(firsts);
    for (const piece of this.pieces) {
      piece.nextLanes = piece.next.map(({ lane }) => lane);
      for (const next of piece.next) next.previous.push(piece);
    }
    for (const piece of this.pieces) this.findConflicts(piece);
    // A junction begins at the fork before it: a car that waited past one would block the other branch.
    this.widenJunctions(({ next }) => next.length > 1, (FILE_LENGTH + PIECE_LENGTH) * width);
    const shortStretches = this.widenJunctions(({ isJunction }) => isJunction, SHORTEST_STRETCH * width);
    for (const piece of this.pieces) {
      if (piece.isJunction || piece.next.some(({ isJunction }) => isJunction)) piece.booking = this.bookings++;
    }
    // Without these, a town of short streets would be one junction. Saves rely on the numbers of the bookings, so those
    // are given out first.
    const beforeForks = this.findWaysToForks();
    for (const piece of shortStretches) if (beforeForks.has(piece)) piece.isJunction = false;
    for (const piece of this.findJunctionLoops()) piece.isEndless = true;
    this.tree = new SegmentTree(this.pieces);
  }

  nearest(point: Vector2): Piece {
    const near = this.around(point);
    return near ? near[nearestSegment(near, point)] : this.pieces[this.tree.nearestTo(point)];
  }

  private around(point: Vector2): Piece[] | undefined {
    const size = CELL_SIZE * this.width;
    return this.cells.get(mix(Math.floor(point.x / size) | 0, Math.floor(point.y / size) | 0));
  }

  private add(piece: Piece): Piece {
    piece.index = this.pieces.push(piece) - 1;
    const { x, y } = piece.pointAt(piece.length / 2);
    const [col, row] = [x, y].map((value) => Math.floor(value / (CELL_SIZE * this.width)));
    for (let k = 0; k < 9; k++) {
      const key = mix((col + (k % 3) - 1) | 0, (row + Math.floor(k / 3) - 1) | 0);
      if (!this.cells.get(key)?.push(piece)) this.cells.set(key, [piece]);
    }
    return piece;
  }

  /** Returns its first piece. */
  private addLane(shape: LaneShape, lane: number): Piece {
    const first = this.pieces.length;
    let start = 0;
    for (let k = 1; k < shape.points.length; k++) {
      const segment = new Segment(shape.points[k - 1], shape.points[k]);
      const count = Math.ceil(segment.length / (PIECE_LENGTH * this.width));
      if (this.pieces.length + count > MAX_PIECES) {
        throw new CrowdError(`options.lanes are past the limit of ${MAX_PIECES * PIECE_LENGTH} × laneWidth in length`);
      }
      const step = segment.length / count;
      for (let n = 0; n < count; n++, start += step) {
        const piece = this.add(
          new Piece(segment.pointAt(n * step), segment.pointAt((n + 1) * step), lane, shape, start),
        );
        if (piece.index > first) this.pieces[piece.index - 1].next.push(piece);
      }
    }
    return this.pieces[first];
  }

  /** Makes every lane that passes a point have a piece that starts there. */
  private cutAt(point: Vector2): void {
    const sliver = 0.01 * this.width;
    for (const piece of [...this.around(point)!]) {
      const along = piece.nearestTo(point);
      if (piece.distanceTo(point) > JOIN_DISTANCE * this.width || along < sliver || along > piece.length - sliver)
        continue;
      const { lane, shape, start, length, next } = piece;
      const rest = this.add(new Piece(piece.pointAt(along), piece.pointAt(length), lane, shape, start + along));
      rest.next = next;
      piece.next = [rest];
      piece.length = along;
    }
  }

  /** Lanes that merely cross stay apart: only the start or the end of a lane joins it to another. */
  private joinLanes(firsts: readonly Piece[]): void {
    const lasts = this.pieces.filter(({ next }) => next.length === 0);
    const links: [Piece, Piece][] = [];
    for (const last of lasts) {
      for (const to of this.meeting(last, last.pointAt(last.length), false)) links.push([last, to]);
    }
    for (const first of firsts) for (const from of this.meeting(first, first, true)) links.push([from, first]);
    for (const [from, to] of links) if (!from.next.includes(to)) from.next.push(to);
  }

  /** Of each lane, the piece that starts, or ends, nearest to a piece's tip. One that goes the opposite way is none. */
  private meeting(piece: Piece, tip: Vector2, byEnd: boolean): Piece[] {
    const nearest = new Map<number, { other: Piece; squared: number }>();
    const reach = 1.01 * JOIN_DISTANCE * this.width;
    for (const other of this.around(tip)!) {
      const { x, y } = byEnd ? other.pointAt(other.length) : other;
      const squared = (x - tip.x) * (x - tip.x) + (y - tip.y) * (y - tip.y);
      const isItself = other.lane === piece.lane && Math.abs(other.start - piece.start) < this.width;
      if (isItself || piece.dx * other.dx + piece.dy * other.dy < -0.95) continue;
      if (squared < (nearest.get(other.lane)?.squared ?? reach * reach)) nearest.set(other.lane, { other, squared });
    }
    return [...nearest.values()].map(({ other }) => other);
  }

  private findConflicts(piece: Piece): void {
    let file: Set<Piece> | undefined;
    for (const other of this.around(piece.pointAt(piece.length / 2))!) {
      if (other.index <= piece.index) continue;
      // Round a bend sharper than a right angle, cars of one file drive at each other.
      const isAlike = piece.dx * other.dx + piece.dy * other.dy > -0.1;
      if (isAlike && other.lane === piece.lane && Math.abs(other.start - piece.start) < FILE_LENGTH * this.width)
        continue;
      if (piece.gapTo(other) >= CONFLICT_DISTANCE * this.width) continue;
      const mine = (file ??= this.behind(piece));
      if (isAlike && [...this.behind(other)].some((shared) => mine.has(shared))) continue;
      piece.conflicts.push(other);
      other.conflicts.push(piece);
    }
    piece.isJunction = piece.conflicts.length > 0;
  }

  /** A piece and those that lead to it within `FILE_LENGTH`. */
  private behind(piece: Piece): Set<Piece> {
    const distances = new Map([[piece, 0]]);
    for (const [{ previous }, distance] of distances) {
      if (distance >= FILE_LENGTH * this.width) continue;
      for (const before of previous) if (!distances.has(before)) distances.set(before, distance + before.length);
    }
    return new Set(distances.keys());
  }

  /** Takes into a junction whatever leads to it within `reach` from the end of certain pieces, and returns that. */
  private widenJunctions(isStart: (piece: Piece) => boolean, reach: number): Piece[] {
    const taken: Piece[] = [];
    const leadsThere = (piece: Piece, left: number): boolean => {
      if (piece.isJunction) return true;
      const found =
        piece.length < left && piece.next.filter((next) => leadsThere(next, left - piece.length)).length > 0;
      if (found) taken.push(piece);
      return found;
    };
    for (const start of this.pieces.filter(isStart)) for (const next of start.next) leadsThere(next, reach);
    for (const piece of taken) piece.isJunction = true;
    return taken;
  }

  /** The pieces of junctions from which a car comes to a fork before it is out. */
  private findWaysToForks(): Set<Piece> {
    const ways = new Set(this.pieces.filter(({ isJunction, next }) => isJunction && next.length > 1));
    for (const { previous } of ways) for (const before of previous) if (before.isJunction) ways.add(before);
    return ways;
  }

  /** The pieces on and before the loops within junctions: what is left when all that must lead out is cut off. */
  private findJunctionLoops(): Set<Piece> {
    const left = new Set(this.pieces.filter(({ isJunction }) => isJunction));
    const isLeft = (piece: Piece): boolean => left.has(piece);
    const unchecked = [...left];
    for (let piece = unchecked.pop(); piece; piece = unchecked.pop()) {
      if (piece.next.some(isLeft)) continue;
      if (left.delete(piece)) unchecked.push(...piece.previous);
    }
    return left;
  }
}
