import { ANY_FLOAT } from '../base/scalars.js';
import { SparseGrid } from '../base/sparseGrid.js';
import { type Layout, shapeDistance } from './layout.js';
import type { FormationGround, FormationRequest } from './types.js';

/** Stands in a node's distance once it has been visited. */
const VISITED = -1;
/** Tests that only a wall between two points fails, as a share of the radius. The anchor itself may touch a wall. */
const SIGHT_RADIUS = 1e-3;

/** The length of the shortest walk along eight directions. */
function octile(dx: number, dy: number): number {
  const a = Math.abs(dx);
  const b = Math.abs(dy);
  return Math.max(a, b) + (Math.SQRT2 - 1) * Math.min(a, b);
}

/** The terrain's lattice, halved until no coarser than `pitch`, and doubled while far finer than the disc. */
function chooseStep(latticeStep: number, radius: number, pitch: number): number {
  let step = latticeStep;
  while (step * 4 < radius) step *= 2;
  while (step > pitch) step /= 2;
  return step;
}

/**
 * Visits the lattice nodes that a disc can walk to from the anchor. They come in order of rank: the shape's own measure
 * of distance plus the detour that walls force, so the flood has the formation's outline where the ground is open.
 */
export class Flood {
  readonly step: number;
  /** The node that `advance` came to. */
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  detour = ANY_FLOAT;
  /** The rank that the flood has got to. It never falls. */
  rank = ANY_FLOAT;
  /** Whether a disc can go anywhere within a step of the node. */
  open = false;

  private readonly distances = new SparseGrid(Infinity);
  /** Column and row of waiting nodes, by rank in half steps. */
  private readonly buckets: number[][] = [];
  private bucket = 0;
  private cursor = 0;
  /** Bounds the search where ground can be crossed but not stood on. */
  private nodesLeft: number;
  private readonly originX: number;
  private readonly originY: number;

  /** `pitch` is the coarsest that the lattice may be, and `area` about how much ground is looked for. */
  constructor(
    private readonly request: FormationRequest,
    private readonly layout: Layout,
    private readonly terrain: FormationGround,
    private readonly radius: number,
    pitch: number,
    area: number,
    isRough = false,
  ) {
    this.step = isRough ? terrain.roughStep! : chooseStep(terrain.latticeStep, radius, pitch);
    this.nodesLeft = (32 * (area + 1024 * pitch * pitch)) / (this.step * this.step);
    const coarse = Math.max(this.step, terrain.latticeStep);
    const offset = isRough ? terrain.latticeStep : 0;
    this.originX = Math.floor(request.anchorX / coarse) * coarse + offset;
    this.originY = Math.floor(request.anchorY / coarse) * coarse + offset;
    // The anchor may be too near a wall for this disc, so look ever farther for somewhere to start.
    for (let stride = 1; this.buckets.length === 0 && stride * this.step <= 2 * (radius + coarse); stride *= 2) {
      this.seed(stride);
    }
  }

  /** Whether the flood stopped because it had gone too far, rather than for lack of ground. */
  get gaveUp(): boolean {
    return this.nodesLeft < 0;
  }

  /** Moves on to the next node; false when there is none left. */
  advance(): boolean {
    if (this.nodesLeft-- <= 0) return false;
    for (; this.bucket < this.buckets.length; this.bucket++, this.cursor = 0) {
      const nodes = this.buckets[this.bucket];
      while (nodes && this.cursor < nodes.length) {
        if (this.visit(nodes[this.cursor++], nodes[this.cursor++])) return true;
      }
    }
    return false;
  }

  /** Whether the disc can walk to this point from a node that the flood has come to. */
  reaches(x: number, y: number): boolean {
    const { step, distances, originX, originY } = this;
    for (let corner = 0; corner < 4; corner++) {
      const col = Math.floor((x - originX) / step) + (corner & 1);
      const row = Math.floor((y - originY) / step) + (corner >> 1);
      if (distances.values[distances.indexOf(col, row)] === Infinity) continue;
      if (this.terrain.passable(originX + col * step, originY + row * step, x, y, this.radius)) return true;
    }
    return false;
  }

  private seed(stride: number): void {
    const { step, terrain, radius } = this;
    const { anchorX, anchorY } = this.request;
    for (let node = 0; node < 16; node++) {
      const col = (Math.floor((anchorX - this.originX) / step / stride) + (node & 3) - 1) * stride;
      const row = (Math.floor((anchorY - this.originY) / step / stride) + (node >> 2) - 1) * stride;
      const x = this.originX + col * step;
      const y = this.originY + row * step;
      if (!terrain.passable(x, y, x, y, radius) && !terrain.fits(x, y, radius)) continue;
      if (!terrain.passable(anchorX, anchorY, x, y, radius * SIGHT_RADIUS)) continue;
      this.enqueue(col, row, this.distances.indexOf(col, row), octile(x - anchorX, y - anchorY));
    }
  }

  private enqueue(col: number, row: number, node: number, distance: number): void {
    const { request, step, buckets } = this;
    const x = this.originX + col * step;
    const y = this.originY + row * step;
    const rank =
      shapeDistance(request, this.layout, x, y) + distance - octile(x - request.anchorX, y - request.anchorY);
    this.distances.values[node] = distance;
    (buckets[Math.max(this.bucket, Math.floor((2 * rank) / step))] ??= []).push(col, row);
  }

  private visit(col: number, row: number): boolean {
    const { step, distances, terrain, radius } = this;
    const { values } = distances;
    const node = distances.indexOf(col, row);
    const distance = values[node];
    if (distance === VISITED) return false;
    values[node] = VISITED;
    const x = (this.x = this.originX + col * step);
    const y = (this.y = this.originY + row * step);
    const reach = radius + step;
    const open = (this.open = terrain.isOpen(x - reach, y - reach, x + reach, y + reach));
    this.detour = distance - octile(x - this.request.anchorX, y - this.request.anchorY);
    this.rank = (this.bucket * step) / 2;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        const next = distances.indexBeside(node, col, row, across, down);
        const walked = distance + (across && down ? Math.SQRT2 * step : step);
        // Routes that differ only by rounding are not worth a second test.
        if (walked > values[next] - step / 1024) continue;
        if (open || terrain.passable(x, y, x + across * step, y + down * step, radius)) {
          this.enqueue(col + across, row + down, next, walked);
        }
      }
    }
    return true;
  }
}
