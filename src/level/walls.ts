import { CrowdError } from '../base/errors.js';
import { MAX_WALL_SPAN } from '../base/limits.js';
import { unionOf } from '../base/rects.js';
import { type Access, admits } from './access.js';
import { ExactWalls } from './exact/exactWalls.js';
import type { Outline } from './exact/outlines.js';
import { forEachWord, type TileBounds, type TileRuns, TileSet } from './tiles/tileSet.js';

const spanOf = (bounds: TileBounds): number => Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) + 1;

/** A larger level is more likely for masses than for orders, and its rooms take 4 bytes a tile, so they wait for an order. */
const MAX_SMALL_TILES = 2048 * 2048;
const MAX_SMALL_FACES = 100_000;

/** Wall tiles and obstacles. A tile is solid while either holds it. */
export class Walls {
  readonly solid = new TileSet();
  /** Tiles that were added as tiles. */
  readonly plain = new TileSet();
  /** Each obstacle's tiles, by its number. Numbers are not reused. */
  readonly obstacles = new Map<number, TileRuns>();
  /** Whom each obstacle that is a gate is open to. */
  readonly gates = new Map<number, Access>();
  /** An obstacle that has outlines here has no tiles. */
  readonly exact = new ExactWalls();
  nextObstacle = 0;
  /** Walkable triangles on the ground plane, in world units, and whether walls are yet to be made from them. */
  navMesh: Float64Array | undefined;
  isNavMeshPending = false;
  /** The height of each corner of `navMesh`. A format-1 save has none. */
  navMeshHeights: Float64Array | undefined;
  /** Whether agents and orders have yet to hear of a change, and where tiles were added since agents were last put out of walls. */
  isChanged = false;
  added: TileBounds | undefined;
  /** The latest edit's part of that. */
  lastAdded: TileBounds | undefined;
  /** Covers every solid tile, and maybe some that have gone. */
  private extent: TileBounds | undefined;
  /** How many obstacles cover each tile, as a set for each binary digit, so that 32 tiles are counted at once. */
  private digits: TileSet[] = [];

  /** Whether the level is small enough to have its rooms made before any order needs them. */
  get isSmall(): boolean {
    return this.solid.area <= MAX_SMALL_TILES && (this.exact.mesh?.faceCount ?? 0) <= MAX_SMALL_FACES;
  }

  /** Throws if walls within `bounds` would make all of them span too much. Call before adding any. */
  checkSpan(bounds: TileBounds): void {
    if (spanOf(unionOf(this.extent, bounds)) > MAX_WALL_SPAN) this.extent = this.solid.bounds();
    const span = spanOf(unionOf(this.extent, bounds));
    if (span <= MAX_WALL_SPAN) return;
    throw new CrowdError(`The walls would span ${span} tiles, past the limit of ${MAX_WALL_SPAN} × ${MAX_WALL_SPAN}`);
  }

  /** Has the agents and orders within the bounds looked at again. */
  touch(bounds: TileBounds, opened: boolean): void {
    this.isChanged = true;
    if (opened) return;
    this.added = unionOf(this.added, (this.lastAdded = bounds));
    this.extent = unionOf(this.extent, bounds);
  }

  /** This and the next return whether the tile may have changed for anybody. Under a gate it does without a trace in `solid`. */
  addTile(x: number, y: number): boolean {
    const isNew = this.plain.add(x, y);
    return this.solid.add(x, y) || (isNew && this.gates.size > 0);
  }

  removeTile(x: number, y: number): boolean {
    if (!this.plain.delete(x, y)) return false;
    return this.solid.put(x, y, 1 << x, this.heldAt(x, y)) || this.gates.size > 0;
  }

  addObstacle(number: number, tiles: TileRuns, openTo?: Access, outlines?: Outline[]): void {
    this.exact.setOutlines(number, outlines);
    if (openTo) this.gates.set(number, openTo);
    this.obstacles.set(number, tiles);
    this.count(tiles, true);
  }

  /** Returns the obstacle's tiles, or undefined if it has already gone. */
  removeObstacle(number: number): TileRuns | undefined {
    const tiles = this.obstacles.get(number);
    if (!tiles) return undefined;
    this.obstacles.delete(number);
    this.gates.delete(number);
    this.exact.setOutlines(number);
    this.count(tiles, false);
    return tiles;
  }

  isOpenTo(obstacle: number, pass: number): boolean {
    return this.gates.has(obstacle) && admits(this.gates.get(obstacle)!, pass);
  }

  /** Deletes from a copy of the walls the tiles that only gates which are open hold. */
  openGates(isOpen: (access: Access) => boolean, copy: TileSet): void {
    const open = [...this.gates].flatMap(([number, access]) => (isOpen(access) ? this.obstacles.get(number)! : []));
    for (const tiles of open) this.count(tiles, false, copy);
    for (const tiles of open) this.count(tiles, true);
  }

  /** Keeps the walkable mesh, and the navmesh, from which the next tick makes walls again. */
  clear(): void {
    this.solid.clear();
    this.plain.clear();
    for (const number of this.obstacles.keys()) this.exact.setOutlines(number);
    this.obstacles.clear();
    this.gates.clear();
    this.digits = [];
    this.extent = this.added = this.lastAdded = undefined;
    this.isChanged = true;
    this.isNavMeshPending = this.navMesh !== undefined;
  }

  /** The row of a chunk, with the tiles that were added as tiles or that an obstacle covers. */
  private heldAt(x: number, y: number): number {
    return this.digits.reduce((bits, digit) => bits | digit.wordAt(x, y), this.plain.wordAt(x, y));
  }

  /** Counts one obstacle more or less on these tiles, and writes to `shown` which of them are then held. */
  private count(tiles: TileRuns, isMore: boolean, shown = this.solid): void {
    forEachWord(tiles, (x, y, mask) => {
      for (let place = 0, carry = mask; carry !== 0; place++) {
        const digit = (this.digits[place] ??= new TileSet());
        const before = digit.wordAt(x, y);
        digit.put(x, y, carry, ~before);
        carry &= isMore ? before : ~before;
      }
      shown.put(x, y, mask, this.heldAt(x, y));
    });
  }
}
