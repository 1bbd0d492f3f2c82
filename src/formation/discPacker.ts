import { DiscSet } from '../base/discSet.js';
import { Flood } from './flood.js';
import type { Layout } from './layout.js';
import type { FormationGround, FormationRequest } from './types.js';

/** The golden angle, which spreads the points of a spiral evenly. */
const TURN_COS = -0.7373688780783197;
const TURN_SIN = 0.6754902942615238;
/** Each probe stands for this share of the disc's area at first, and for more the farther out the spiral gets. */
const PROBE_AREA = 0.05;
const PROBE_GROWTH = 1.015;
/** Discs within this ratio of radius share one flood. */
const CLASS_RATIO = 1.3;

/** Puts discs, largest first, on the free ground nearest to where each is wanted. */
export class DiscPacker {
  readonly taken: DiscSet;
  /** Where `place` put the last disc. */
  x = 0;
  y = 0;

  /** The side of a square with a disc's average share of the area. */
  private readonly meanSide: number;
  private flood?: Flood;
  private floodRadius = Infinity;
  /** The radius that the flood keeps from walls: less than `floodRadius` where such a disc fits nowhere. */
  private clearance = 0;
  /** x and y of the flood's nodes. Those before `nextNode` are taken. */
  private nodes: number[] = [];
  private nextNode = 0;

  /** `area` is the ground that all the discs need; `spacing` scales them against each other, but not against walls. */
  constructor(
    private readonly request: FormationRequest,
    private readonly layout: Layout,
    private readonly terrain: FormationGround,
    private readonly area: number,
    private readonly spacing: number,
  ) {
    this.meanSide = Math.sqrt(area / request.count);
    this.taken = new DiscSet(2 * this.meanSide);
  }

  /** False when there is no room left. Within `openReach` of the anchor, along both axes, there are no walls. */
  place(wantedX: number, wantedY: number, radius: number, openReach: number): boolean {
    const footprint = radius * this.spacing;
    if (!this.spiral(wantedX, wantedY, radius, openReach) && !this.firstFreeNode(radius)) return false;
    this.taken.add(this.x, this.y, footprint);
    return true;
  }

  private spiral(wantedX: number, wantedY: number, radius: number, openReach: number): boolean {
    const { taken, request } = this;
    const footprint = radius * this.spacing;
    let dirX = request.facingX;
    let dirY = request.facingY;
    let squared = 0;
    let blocker = -1;
    const probeArea = PROBE_AREA * footprint * Math.max(footprint, this.meanSide / 3);
    while (squared < this.area) {
      const x = wantedX + dirX * Math.sqrt(squared);
      const y = wantedY + dirY * Math.sqrt(squared);
      const turnedX = dirX * TURN_COS - dirY * TURN_SIN;
      dirY = dirX * TURN_SIN + dirY * TURN_COS;
      dirX = turnedX;
      squared = squared * PROBE_GROWTH + probeArea;
      if (blocker >= 0 && taken.overlaps(blocker, x, y, footprint)) continue;
      if ((blocker = taken.findOverlap(x, y, footprint)) >= 0) continue;
      const reach = Math.max(Math.abs(x - request.anchorX), Math.abs(y - request.anchorY)) + radius;
      if (reach <= openReach || (this.floodFor(radius).reaches(x, y) && this.fits(x, y, radius))) {
        this.x = x;
        this.y = y;
        return true;
      }
    }
    return false;
  }

  /** Finds the corridors and distant rooms that a spiral misses. */
  private firstFreeNode(radius: number): boolean {
    const flood = this.floodFor(radius);
    const { nodes } = this;
    for (; this.nextNode < nodes.length || flood.advance(nodes); this.nextNode += 2) {
      const x = (this.x = nodes[this.nextNode]);
      const y = (this.y = nodes[this.nextNode + 1]);
      if (this.taken.findOverlap(x, y, radius * this.spacing) < 0 && this.fits(x, y, radius)) return true;
    }
    return false;
  }

  private fits(x: number, y: number, radius: number): boolean {
    return this.terrain.fits(x, y, Math.min(radius, this.clearance));
  }

  /** The ground that a disc of this size can walk to, as far out as the formation goes. */
  private floodFor(radius: number): Flood {
    // Discs that are narrower than the narrowest passage can all go to the same places.
    const alike = radius * CLASS_RATIO > this.floodRadius || this.floodRadius < 0.8 * this.terrain.latticeStep;
    if (this.flood && alike) return this.flood;
    this.floodRadius = radius;
    this.nodes = [];
    this.nextNode = 0;
    for (this.clearance = radius; ; this.clearance /= 2) {
      const wanted = { count: 0, radius: this.clearance, pitch: this.meanSide };
      const flood = (this.flood = new Flood(this.request, this.layout, this.terrain, wanted, this.area));
      const count = (1.2 * this.area) / (flood.step * flood.step);
      while (this.nodes.length < 2 * count && flood.advance(this.nodes));
      if (this.nodes.length > 0 || this.clearance < radius / 64) return flood;
    }
  }
}
