// Lines of sight on the ground plane, in world units. On a walkable mesh they run along the floor, and its edges stop them.
import { areFloorsApart, zOf } from '../agents/floors.js';
import { length } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import type { CrowdState } from '../crowd/crowd.js';
import { FLYING } from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { distanceToWall } from '../level/tiles/ray.js';

/** Simulation units. The collider knows only discs, so a line is a very small one. */
const THICKNESS = 1e-3;
/** The most screens that are kept, and the most tiles that one is grown to each side. */
const MAX_SCREENS = 8;
const SCREEN_TILES = 12;

/** What can be seen from one place. */
export class Sight {
  private x = 0;
  private y = 0;
  private readonly line = new Disc();
  /** Solid blocks of wall that have hidden somebody, as the least x and y and the greatest. */
  private readonly screens: number[][] = [];
  private screen: number[] | undefined;

  constructor(private readonly crowd: CrowdState) {
    this.line.radius = THICKNESS;
  }

  /** On a walkable mesh it looks from the nearest point of that. */
  lookFrom(x: number, y: number, height: number): this {
    const { level, space } = this.crowd;
    this.x = x;
    this.y = y;
    if (level.isExact)
      Object.assign(
        this.line,
        level.onFloor({ x: x / space.unitScale, y: y / space.unitScale, z: height / space.unitScale }),
      );
    return this;
  }

  /** How far it is to the first wall on the way to a place, or Infinity. */
  distanceToWall(toX: number, toY: number): number {
    const { crowd, line } = this;
    const toTile = this.distanceToTile(toX, toY);
    if (!crowd.level.isExact || !crowd.collider.cast(this.lineTo(toX, toY))) return toTile;
    const { unitScale } = crowd.space;
    return Math.min(toTile, length(line.toX * unitScale - this.x, line.toY * unitScale - this.y));
  }

  /** Whether the way to a place is open, and ends on the floor of the agent that is there. */
  sees(index: number, x: number, y: number): boolean {
    return this.distanceToTile(x, y) === Infinity && this.reachesFloorOf(index, x, y);
  }

  /** The same without the tiles. A flyer is on no floor, and so is seen from any. */
  reachesFloorOf(index: number, x: number, y: number): boolean {
    const { crowd, line } = this;
    if (!crowd.level.isExact) return true;
    if (!crowd.collider.isClear(this.lineTo(x, y))) return false;
    return (crowd.agents.flags[index] & FLYING) !== 0 || !areFloorsApart(crowd, line.toZ, zOf(crowd, index));
  }

  /** Makes the block of wall that hides a place the one that `hides` goes by. */
  findScreen(x: number, y: number): void {
    const { screens, crowd } = this;
    for (this.screen of screens) if (this.isScreened(x, y)) return;
    const size = crowd.worldConfig.wallTileSize;
    const share = this.distanceToTile(x, y) / length(x - this.x, y - this.y) + THICKNESS;
    const col = Math.floor((this.x + (x - this.x) * share) / size);
    const row = Math.floor((this.y + (y - this.y) * share) / size);
    if (screens.length === MAX_SCREENS || !(share < 2 && crowd.walls.solid.has(col, row))) return;
    const box = [col, row, col, row];
    for (let turn = 0; turn < 4 * SCREEN_TILES; turn++) {
      const side = turn & 3;
      const next = box[side] + (side & 2) - 1;
      let along = box[~side & 1];
      while (
        along <= box[(~side & 1) + 2] &&
        (side & 1 ? crowd.walls.solid.has(along, next) : crowd.walls.solid.has(next, along))
      )
        along++;
      if (along > box[(~side & 1) + 2]) box[side] = next;
    }
    screens.push((this.screen = box.map((tile, side) => (tile + (side >> 1)) * size)));
  }

  /** Whether all of a rectangle is behind the screen, which spares a line to each of an army there. */
  hides({ minX, minY, maxX, maxY }: Rect): boolean {
    return (
      this.isScreened(minX, minY) &&
      this.isScreened(maxX, maxY) &&
      this.isScreened(minX, maxY) &&
      this.isScreened(maxX, minY)
    );
  }

  private isScreened(toX: number, toY: number): boolean {
    const { x, y, screen } = this;
    if (!screen) return false;
    const acrossX = toX < x ? 2 : 0;
    const acrossY = toY < y ? 2 : 0;
    const enters = Math.max((screen[acrossX] - x) / (toX - x), (screen[1 + acrossY] - y) / (toY - y), 0);
    const leaves = Math.min((screen[2 - acrossX] - x) / (toX - x), (screen[3 - acrossY] - y) / (toY - y), 1);
    return enters + THICKNESS < leaves;
  }

  private distanceToTile(toX: number, toY: number): number {
    return distanceToWall(this.crowd.walls.solid, this.crowd.worldConfig.wallTileSize, this.x, this.y, toX, toY);
  }

  private lineTo(x: number, y: number): Disc {
    const { line } = this;
    line.toX = x / this.crowd.space.unitScale;
    line.toY = y / this.crowd.space.unitScale;
    line.toZ = NaN;
    return line;
  }
}
