import { tilesBetween, type Vector } from '../../../scenes/index.js';
import type { CrowdActor } from '../../index.js';

const TERRAINS = ['plain', 'road', 'swamp'] as const;
export type TerrainName = (typeof TERRAINS)[number];

/** By place in `TERRAINS`. */
const AREAS = { 1: { name: 'road', speed: 1.6 }, 2: { name: 'swamp', speed: 0.25 } };

/** Roads and swamps that can be painted. The crowd has them as one area, however many strokes there have been. */
export class TerrainCanvas {
  private readonly values: Uint8Array;
  private removeArea?: () => void;

  constructor(
    private readonly crowd: CrowdActor,
    private readonly cols: number,
    private readonly rows: number,
  ) {
    this.values = new Uint8Array(cols * rows);
  }

  /** Paints the cells whose centres are within `radius` of a line. All are in world units. */
  paint(terrain: TerrainName, radius: number, from: Vector, to = from): void {
    const { crowd, cols, rows, values } = this;
    const value = TERRAINS.indexOf(terrain);
    // Areas scale with the tiles, as walls do.
    const size = crowd.getEffectiveConfig().wallTileSize;
    const changed = tilesBetween(0, 0, cols - 1, rows - 1).filter(
      ({ x, y }) =>
        values[y * cols + x] !== value &&
        distanceToLine({ x: (x + 0.5) * size, y: (y + 0.5) * size }, from, to) <= radius,
    );
    if (changed.length === 0) return;
    for (const { x, y } of changed) values[y * cols + x] = value;
    this.removeArea?.();
    this.removeArea = crowd.addAreaGrid({ cols, rows, values }, AREAS);
  }
}

function distanceToLine({ x, y }: Vector, from: Vector, to: Vector): number {
  const [alongX, alongY] = [to.x - from.x, to.y - from.y];
  const share = ((x - from.x) * alongX + (y - from.y) * alongY) / (alongX ** 2 + alongY ** 2 || 1);
  const within = Math.min(Math.max(share, 0), 1);
  return Math.hypot(x - from.x - within * alongX, y - from.y - within * alongY);
}
