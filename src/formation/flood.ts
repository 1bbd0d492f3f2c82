// The TypeScript side of kernel/assembly/level/flood.ts and sites.ts.
import { FORMATION_SHAPES } from '../base/config.js';
import type { DiscSet } from '../base/discSet.js';
import { FloodField, GroundTest, LevelWord } from '../kernel/generated/layout.js';
import type { LevelCode, Surveyor } from '../kernel/levelUnit.js';
import type { Layout } from './layout.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** Tests that only a wall between two points fails, as a share of the radius. The anchor itself may touch a wall. */
const SIGHT_RADIUS = 1e-3;
const NODES_PER_SLICE = 128;
/** About what a flood uses for each node that it visits. */
const NODE_BYTES = 128;
/** A block has this many times what is in use, as one call may add a larger hash table and a square for every spare. */
const HEADROOM = 2;

/** Places for `count` equal discs. `pitch` is the distance between neighbours. */
export interface SiteRequest {
  count: number;
  radius: number;
  pitch: number;
  /** Discs to keep half a pitch away from. */
  taken?: DiscSet;
}

/** The terrain's lattice, halved until no coarser than `pitch`, and doubled while far finer than the disc. */
function chooseStep(latticeStep: number, radius: number, pitch: number): number {
  let step = latticeStep;
  while (step * 4 < radius) step *= 2;
  while (step > pitch) step /= 2;
  return step;
}

/** Spreads from the anchor over the ground that a disc can walk to. The kernel holds one at a time, and the others wait here. */
export class Flood implements Surveyor {
  readonly step: number;
  /** The used part of its block, while the kernel does not have it. */
  private parked: Float64Array = new Float64Array(FloodField.length);
  private bytes: number;
  /** The most that one node adds to the block, in bytes. */
  private readonly margin: number;

  /** `area` is about how much ground is looked for. */
  constructor(
    private readonly request: FormationRequest,
    { rowSizes, front, left, rowStep, stagger }: Layout,
    private readonly terrain: FormationGround,
    private readonly wanted: SiteRequest,
    area: number,
    isRough?: boolean,
  ) {
    const { anchorX, anchorY, facingX, facingY, shape } = request;
    const { count, radius, pitch, taken } = wanted;
    const step = (this.step = isRough ? terrain.roughStep! : chooseStep(terrain.latticeStep, radius, pitch));
    const coarse = Math.max(step, terrain.latticeStep);
    const origin = [anchorX, anchorY].map(
      (anchor) => Math.floor(anchor / coarse) * coarse + (isRough ? terrain.latticeStep : 0),
    );
    // Bounds the search where ground can be crossed but not stood on.
    const nodesLeft = (32 * (area + 1024 * pitch * pitch)) / (step * step);
    this.margin = NODE_BYTES * (32 + (2 * step * step) / (pitch * pitch));
    this.bytes = (HEADROOM * NODE_BYTES * area) / (step * step) + 2 * this.margin;
    // In the order of `FloodField`.
    this.parked.set([
      ...[anchorX, anchorY, facingX, facingY, FORMATION_SHAPES.indexOf(shape), rowSizes[0], rowSizes.length],
      ...[front, left, rowStep, stagger, ...origin, step, radius, pitch],
      ...[taken ? 1 : 0, 8 * FloodField.length, nodesLeft, count, Infinity],
    ]);
    // The anchor may be too near a wall for this disc, so look ever farther for somewhere to start.
    for (let stride = 1; stride * step <= 2 * (radius + coarse) && !this.code.seedFlood(stride);) stride *= 2;
  }

  /** Whether the flood, when it last ran, stopped because it had gone too far rather than for lack of ground. */
  get gaveUp(): boolean {
    return this.block[FloodField.nodesLeft] < 0;
  }

  /** Moves on to the next node, and adds its x and y to a list. Returns false when there is none left. */
  advance(nodes: number[]): boolean {
    return this.code.advanceFlood() === 1 && nodes.push(this.block[FloodField.x], this.block[FloodField.y]) > 0;
  }

  /** Whether the disc can walk to this point from a node that the flood has come to. */
  reaches(x: number, y: number): boolean {
    return this.code.floodReaches(x, y) === 1;
  }

  /** Takes the flood a slice further, and gathers sites on the way. Returns whether it has further to go. */
  gather(): boolean {
    return this.code.gatherSites(NODES_PER_SLICE, (this.bytes - this.margin) / HEADROOM) === 1;
  }

  /** Ends the flood, and returns the best `count` sites, or all that there are. */
  best(): Slots {
    const list = (axis: number, worst: number, ties: number): Float64Array => {
      const count = this.code.listSites(axis, worst, ties);
      return this.block.subarray(this.block[FloodField.used] >> 3).slice(0, count);
    };
    const ranks = list(2, Infinity, 0).sort();
    const count = Math.min(this.wanted.count, ranks.length);
    const worst = ranks[count - 1];
    const [x, y] = [0, 1].map((axis) => list(axis, worst, count - ranks.indexOf(worst)));
    // It is over, so the next flood need not park it.
    this.request.level.unit.surveyor = undefined;
    return { x, y };
  }

  answer(question: GroundTest, x: number, y: number, toX: number, toY: number): boolean {
    const { terrain, request } = this;
    const { radius, pitch, taken } = this.wanted;
    if (question === GroundTest.isOpen) return terrain.isOpen(x, y, toX, toY);
    if (question === GroundTest.passable) return terrain.passable(x, y, toX, toY, radius);
    if (question === GroundTest.fits) return terrain.fits(x, y, radius);
    if (question === GroundTest.isTaken) return taken!.findOverlap(x, y, pitch / 2) >= 0;
    return (
      (terrain.passable(x, y, x, y, radius) || terrain.fits(x, y, radius)) &&
      terrain.passable(request.anchorX, request.anchorY, x, y, radius * SIGHT_RADIUS)
    );
  }

  park(): void {
    this.parked = this.block.slice(0, this.block[FloodField.used] >> 3);
  }

  /** The kernel's functions, with this flood in its block and room for a call. */
  private get code(): LevelCode {
    const { level } = this.request;
    const { unit } = level;
    // Were an answer to bring the walls up to date, the memory might move under the call that asked.
    level.refresh();
    if (unit.surveyor === this && HEADROOM * this.block[FloodField.used] + this.margin < this.bytes) return unit.code;
    unit.surveyor?.park();
    unit.surveyor = this;
    this.bytes = Math.max(this.bytes, 2 * HEADROOM * this.parked.byteLength + this.margin);
    unit.putBlock(LevelWord.flood, this.parked, this.bytes);
    return unit.code;
  }

  private get block(): Float64Array {
    const { heap, words } = this.request.level.unit;
    return heap.doubles.subarray(words[LevelWord.flood] >> 3);
  }
}
