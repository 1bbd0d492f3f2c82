import { CrowdError } from '../base/errors.js';
import { MAX_WALL_SPAN } from '../base/limits.js';
import { unionOf } from '../base/rects.js';
import { type TileBounds, TileSet } from './tiles/tileSet.js';

const spanOf = (bounds: TileBounds): number => Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) + 1;
const keyOf = (x: number, y: number): number => x * 0x200000 + y;

/** A change to the tiles within some bounds. */
export interface WallEdit {
  bounds: TileBounds;
  /** Whether some were removed. */
  opened: boolean;
  /** Whether it came from a grid or a navmesh, rather than from play. */
  isWholeLevel: boolean;
}

/** Wall tiles and obstacles. A tile is solid while either holds it. */
export class Walls {
  readonly solid = new TileSet();
  /** Tiles that were added as tiles. */
  readonly plain = new TileSet();
  /** Each obstacle's tiles as x, y pairs, by its number. Numbers are not reused. */
  readonly obstacles = new Map<number, Int32Array>();
  nextObstacle = 0;
  /** Walkable triangles on the ground plane, in world units, and whether walls are yet to be made from them. */
  navMesh: Float64Array | undefined;
  isNavMeshPending = false;
  /** The height of each corner of `navMesh`. A format-1 save has none. */
  navMeshHeights: Float64Array | undefined;
  /** The log of edits that those who depend on the walls have yet to read. */
  readonly edits: WallEdit[] = [];
  /** Whether the kernel's copy is out of date, and where tiles were added since agents were last put out of walls. */
  isChanged = false;
  added: TileBounds | undefined;
  /** Covers every solid tile, and maybe some that have gone. */
  private extent: TileBounds | undefined;
  private readonly obstacleCounts = new Map<number, number>();

  /** Throws if walls within `bounds` would make all of them span too much. Call before adding any. */
  checkSpan(bounds: TileBounds): void {
    if (spanOf(unionOf(this.extent, bounds)) > MAX_WALL_SPAN) this.extent = this.solid.bounds();
    const span = spanOf(unionOf(this.extent, bounds));
    if (span <= MAX_WALL_SPAN) return;
    throw new CrowdError(`The walls would span ${span} tiles, past the limit of ${MAX_WALL_SPAN} × ${MAX_WALL_SPAN}`);
  }

  /** Logs a finished edit. */
  noteEdit(bounds: TileBounds, opened: boolean, isWholeLevel = false): void {
    this.edits.push({ bounds, opened, isWholeLevel });
    this.touch(bounds, opened);
  }

  /** Has the agents and orders within the bounds looked at again. */
  touch(bounds: TileBounds, opened: boolean): void {
    this.isChanged = true;
    if (opened) return;
    this.added = unionOf(this.added, bounds);
    this.extent = unionOf(this.extent, bounds);
  }

  /** This and the next return whether the tile's solidity changed. */
  addTile(x: number, y: number): boolean {
    this.plain.add(x, y);
    return this.solid.add(x, y);
  }

  removeTile(x: number, y: number): boolean {
    return this.plain.delete(x, y) && !this.obstacleCounts.has(keyOf(x, y)) && this.solid.delete(x, y);
  }

  addObstacle(number: number, tiles: Int32Array): void {
    this.obstacles.set(number, tiles);
    for (let k = 0; k < tiles.length; k += 2) {
      const key = keyOf(tiles[k], tiles[k + 1]);
      this.obstacleCounts.set(key, (this.obstacleCounts.get(key) ?? 0) + 1);
      this.solid.add(tiles[k], tiles[k + 1]);
    }
  }

  /** Returns the obstacle's tiles, or undefined if it has already gone. */
  removeObstacle(number: number): Int32Array | undefined {
    const tiles = this.obstacles.get(number);
    if (!tiles) return undefined;
    this.obstacles.delete(number);
    for (let k = 0; k < tiles.length; k += 2) {
      const key = keyOf(tiles[k], tiles[k + 1]);
      const count = this.obstacleCounts.get(key)! - 1;
      if (count > 0) this.obstacleCounts.set(key, count);
      else this.obstacleCounts.delete(key);
      if (count === 0 && !this.plain.has(tiles[k], tiles[k + 1])) this.solid.delete(tiles[k], tiles[k + 1]);
    }
    return tiles;
  }

  /** Keeps the navmesh, from which the next tick makes walls again. */
  clear(): void {
    this.solid.clear();
    this.plain.clear();
    this.obstacles.clear();
    this.obstacleCounts.clear();
    this.extent = this.added = undefined;
    this.isChanged = true;
    this.isNavMeshPending = this.navMesh !== undefined;
  }
}
