import { ANY_FLOAT } from '../base/scalars.js';
import { LevelDouble } from '../kernel/generated/layout.js';
import { type LevelCode, LevelUnit } from '../kernel/levelUnit.js';
import type { TileSet } from './tiles/tileSet.js';

/** A disc and the point that it would move to, in simulation units. It is reused, so that a call boxes no numbers. */
export class Disc {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  radius = ANY_FLOAT;
  /** The far end of a segment, or the point that a call answers with. */
  toX = ANY_FLOAT;
  toY = ANY_FLOAT;
  /** Which walls count for it: 0 for all, or what `layerFor` gave. */
  layer = 0;
}

/** The numbers before a layer's directory. See assembly/level/tiles.ts. */
const LAYER_HEAD = 5;

/** Answers all questions about a disc and the walls, by the kernel's one collider. */
export class Collider {
  /** In simulation units. */
  tileSize = 40;
  private readonly layers: { key: number; open(tiles: TileSet): void }[] = [];
  private copiedVersion = -1;

  constructor(
    readonly walls: TileSet,
    readonly unit = new LevelUnit(),
  ) {}

  /** The layer for a key: the walls without the tiles that `open` deletes from a copy of them. */
  layerFor(key: number, open: (tiles: TileSet) => void): number {
    const known = this.layers.findIndex((layer) => layer.key === key);
    if (known < 0) this.outdate();
    return known < 0 ? this.layers.push({ key, open }) : known + 1;
  }

  /** What some layer opens has changed. */
  outdate(): void {
    this.copiedVersion = -1;
  }

  /** Brings the kernel's copy of the walls up to date. */
  refresh(): LevelCode {
    if (this.copiedVersion !== this.walls.version) this.copyWalls();
    this.unit.doubles[LevelDouble.tileSize] = this.tileSize;
    this.unit.doubles[LevelDouble.tilesPerUnit] = 1 / this.tileSize;
    return this.unit.code;
  }

  /** Whether the disc can slide to (toX, toY). One that touches a wall, or is pressed a little into it, may slide along it. */
  isClear(disc: Disc): boolean {
    return this.walls.size === 0 || this.ask(disc).isClear(disc.layer) === 1;
  }

  fits(disc: Disc): boolean {
    return this.walls.size === 0 || this.ask(disc).fits(disc.layer) === 1;
  }

  /** Sets (toX, toY) to the nearest place that is clear of walls, and returns true, if that is not the disc's own. */
  findFreePlace(disc: Disc): boolean {
    if (this.ask(disc).findFreePlace(disc.layer) === 0) return false;
    this.answer(disc);
    return true;
  }

  private ask({ x, y, toX, toY, radius }: Disc): LevelCode {
    const code = this.refresh();
    const { doubles } = this.unit;
    doubles[LevelDouble.x] = x;
    doubles[LevelDouble.y] = y;
    doubles[LevelDouble.toX] = toX;
    doubles[LevelDouble.toY] = toY;
    doubles[LevelDouble.radius] = radius;
    return code;
  }

  private answer(disc: Disc): void {
    disc.toX = this.unit.doubles[LevelDouble.toX];
    disc.toY = this.unit.doubles[LevelDouble.toY];
  }

  /** Sets up fences for the walls within the disc's reach, in place of any that it had. See assembly/level/fences.ts. */
  fenceWalls(disc: FencedDisc): void {
    const code = this.ask(disc);
    this.unit.doubles[LevelDouble.reach] = disc.reach;
    disc.fences = code.fenceWalls(disc.layer);
    disc.reach = this.unit.doubles[LevelDouble.reach];
  }

  /** Takes (toX, toY) as a move, and bends and shortens it so that all of it stays before the disc's fences. */
  keepWithinFences(disc: FencedDisc): void {
    const code = this.ask(disc);
    this.unit.doubles[LevelDouble.reach] = disc.reach;
    code.keepWithinFences(disc.fences);
    this.answer(disc);
  }

  /** For each fence: its unit normal, toward the disc, and its distance from the disc's centre. */
  get fences(): Float64Array {
    this.refresh();
    return this.unit.near.views.fences;
  }

  private copyWalls(): void {
    const sets = [this.walls];
    for (const { open } of this.layers) open(sets[sets.push(this.walls.copy()) - 1]);
    this.unit.reserveTiles(sets.reduce((sum, set) => sum + 1 + LAYER_HEAD + set.directory.length + set.usedRows, 0));
    const { tiles } = this.unit.walls.views;
    let at = sets.length;
    sets.forEach(({ directory, rows, usedRows, chunkX, chunkY, chunkCols, chunkRows }, layer) => {
      const rowsAt = at + LAYER_HEAD + directory.length;
      tiles[layer] = at;
      tiles.set([chunkX, chunkY, chunkCols, chunkRows, rowsAt], at);
      tiles.set(directory, at + LAYER_HEAD);
      tiles.set(rows.subarray(0, usedRows), rowsAt);
      at = rowsAt + usedRows;
    });
    this.copiedVersion = this.walls.version;
  }
}

/** A disc with the lines that it must stay before for one move. The level holds the lines of one such disc at a time. */
export class FencedDisc extends Disc {
  /** How far from its centre the fences hold. */
  reach = ANY_FLOAT;
  fences = 0;
}
