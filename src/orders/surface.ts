import { SparseGrid } from '../base/sparseGrid.js';
import type { Spot } from '../base/spots.js';
import { type Collider, Disc } from '../level/collider.js';

/** The cell itself first. */
const ACROSS = [0, -1, 1, 0, 0, -1, 1, -1, 1];
const DOWN = [0, 0, 0, -1, 1, -1, -1, 1, 1];
/** Of a line that only an edge of the mesh stops. */
const LINE_RADIUS = 1e-3;

/**
 * The part of a walkable mesh that spreads from an anchor, with one floor over each point, so that a formation can be
 * laid out as on a plane. It grows as it is asked about: the first floor to reach a point keeps it.
 */
export class Surface {
  /** x, y and z of one point in each cell that has been reached. */
  private readonly samples: number[] = [];
  private readonly cells = new SparseGrid(-1);
  private readonly line = Object.assign(new Disc(), { radius: LINE_RADIUS, layer: -1 });

  /**
   * `cell` is no less than the steps in which it will be asked about, and `centre` is where those steps start: a point
   * that is its cell's own needs no walk. Floors less than `headroom` apart count as one.
   */
  constructor(
    private readonly collider: Collider,
    anchor: Spot,
    private readonly cell: number,
    private readonly centre: number,
    private readonly headroom: number,
  ) {
    this.claim(anchor.x, anchor.y, anchor.z);
  }

  /** NaN where it has none. */
  floorAt(x: number, y: number): number {
    const { samples, line } = this;
    const col = this.lineOf(x);
    const row = this.lineOf(y);
    // Last of all, straight from the anchor.
    for (let k = 0; k <= ACROSS.length; k++) {
      const at = k < ACROSS.length ? this.cells.valueAt(col + ACROSS[k], row + DOWN[k]) : 0;
      if (at < 0) continue;
      if (samples[at] === x && samples[at + 1] === y) return samples[at + 2];
      line.x = samples[at];
      line.y = samples[at + 1];
      line.z = samples[at + 2];
      line.toX = x;
      line.toY = y;
      line.toZ = NaN;
      if (this.collider.isClear(line) && this.claim(x, y, line.toZ)) return line.toZ;
    }
    return NaN;
  }

  /** Notes a point that has been walked to. Returns false if another floor has its ground. */
  claim(x: number, y: number, z: number): boolean {
    const { samples, cells } = this;
    const cell = cells.indexOf(this.lineOf(x), this.lineOf(y));
    if (cells.values[cell] < 0) cells.values[cell] = samples.push(x, y, z) - 3;
    return Math.abs(samples[cells.values[cell] + 2] - z) <= this.headroom;
  }

  private lineOf(place: number): number {
    return Math.round((place - this.centre) / this.cell);
  }
}
