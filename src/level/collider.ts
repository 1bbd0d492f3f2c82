import { ANY_FLOAT } from '../base/scalars.js';
import { LevelDouble } from '../kernel/generated/layout.js';
import type { LevelCode, LevelUnit } from '../kernel/levelUnit.js';
import type { ExactWalls } from './exact/exactWalls.js';
import { forEachWord, type TileRuns, type TileSet } from './tiles/tileSet.js';
import type { Walls } from './walls.js';

/** A disc and the point that it would move to, in simulation units. It is reused, so that a call boxes no numbers. */
export class Disc {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  /** On a walkable mesh, the height of its floor, or one near enough to tell that from the others. */
  z = ANY_FLOAT;
  radius = ANY_FLOAT;
  /** The far end of a segment, or the point that a call answers with. */
  toX = ANY_FLOAT;
  toY = ANY_FLOAT;
  /** The same for that end, or NaN for whatever floor the segment leads to. */
  toZ = NaN;
  /** Which walls count for it: 0 for all, or what `layerFor` gave. */
  layer = 0;
}

/** A weight of height, in the search for the nearest floor, so low that one under or over a point comes before one beside it. */
export const PLUMB = 0.01;

/** The numbers before a layer's directory. See assembly/level/tiles.ts. */
const LAYER_HEAD = 5;

/** Answers all questions about a disc and the walls, by the kernel's one collider. */
export class Collider {
  /** In simulation units. */
  tileSize = 40;
  /** The pass of each layer from 1 on. */
  private readonly passes: number[] = [];
  private trial: TileRuns | undefined = undefined;
  private copiedVersion = -1;
  private layers: TileSet[] = [];

  private readonly walls: TileSet;
  private readonly exact: ExactWalls;

  /** `open` deletes from a copy of the walls the tiles that do not stop those with a pass. */
  constructor(
    private readonly all: Walls,
    readonly unit: LevelUnit,
    private readonly open: (pass: number, tiles: TileSet) => void,
  ) {
    this.walls = all.solid;
    this.exact = all.exact;
  }

  /** Whether there is no wall of any kind. */
  get isEmpty(): boolean {
    return this.walls.size === 0 && !this.exact.isInUse && !this.trial;
  }

  tilesOf(layer: number): TileSet {
    this.refresh();
    return this.layers[layer];
  }

  layerFor(pass: number): number {
    const known = this.passes.indexOf(pass);
    if (known < 0) this.outdate();
    return known < 0 ? this.passes.push(pass) : known + 1;
  }

  /** Has these tiles as walls too, in every layer, for the length of one call. */
  withWalls<T>(tiles: TileRuns, use: () => T): T {
    this.trial = tiles;
    this.outdate();
    try {
      return use();
    } finally {
      this.trial = undefined;
      this.copyWalls();
    }
  }

  /** What some layer opens has changed. */
  outdate(): void {
    this.copiedVersion = -1;
  }

  /** Brings the kernel's copy of the walls up to date. */
  refresh(): LevelCode {
    if (this.copiedVersion !== this.walls.version) this.copyWalls();
    this.exact.refreshMesh(this.unit);
    this.unit.doubles[LevelDouble.tileSize] = this.tileSize;
    this.unit.doubles[LevelDouble.tilesPerUnit] = 1 / this.tileSize;
    return this.unit.code;
  }

  /** Whether the disc can slide to (toX, toY). One that touches a wall, or is pressed a little into it, may slide along it. If so, `toZ` becomes exact. */
  isClear(disc: Disc): boolean {
    if (this.isEmpty) return true;
    if (this.ask(disc).isClear(disc.layer) === 0) return false;
    if (this.exact.mesh) disc.toZ = this.unit.doubles[LevelDouble.toZ];
    return true;
  }

  /** The face of the mesh under the disc, or the nearest. */
  faceUnder(disc: Disc): number {
    return this.ask(disc).faceUnder();
  }

  /** Whether the disc overlaps no wall, but for the rounding of its place to quanta. */
  fits(disc: Disc): boolean {
    return this.isEmpty || this.ask(disc).fits(disc.layer, true) === 1;
  }

  /** Whether its centre is in a wall, or off the mesh. */
  isInWall(disc: Disc): boolean {
    return !this.isEmpty && this.ask(disc).holdsCentre(disc.layer) === 1;
  }

  fitsExactly(disc: Disc): boolean {
    return this.isEmpty || this.ask(disc).fits(disc.layer, false) === 1;
  }

  /** Sets (toX, toY) to the nearest place that is clear of walls, and returns true, if that is not the disc's own. */
  findFreePlace(disc: Disc, mustFit = false): boolean {
    if (this.isEmpty || this.ask(disc).findFreePlace(disc.layer, mustFit) === 0) return false;
    this.answer(disc);
    return true;
  }

  /** Whether a wall stops the disc on its way. If so, (toX, toY) becomes where. */
  cast(disc: Disc): boolean {
    if (this.isEmpty || this.ask(disc).castDisc(disc.layer) === 0) return false;
    this.answer(disc);
    return true;
  }

  /** Puts the disc in the kernel's header, for a call of one of the functions that it returns. */
  ask({ x, y, z, toX, toY, toZ, radius }: Disc): LevelCode {
    const code = this.refresh();
    const { doubles } = this.unit;
    doubles[LevelDouble.x] = x;
    doubles[LevelDouble.y] = y;
    doubles[LevelDouble.toX] = toX;
    doubles[LevelDouble.toY] = toY;
    doubles[LevelDouble.z] = z;
    doubles[LevelDouble.toZ] = toZ;
    doubles[LevelDouble.radius] = radius;
    return code;
  }

  answer(disc: Disc): void {
    disc.toX = this.unit.doubles[LevelDouble.toX];
    disc.toY = this.unit.doubles[LevelDouble.toY];
    disc.toZ = this.unit.doubles[LevelDouble.toZ];
  }

  private copyWalls(): void {
    const sets = (this.layers = [this.trial ? this.walls.copy() : this.walls]);
    for (const pass of this.passes) this.open(pass, sets[sets.push(this.walls.copy()) - 1]);
    if (this.trial) forEachWord(this.trial, (x, y, mask) => sets.forEach((set) => set.put(x, y, mask, -1)));
    this.unit.makeRoom(
      sets.reduce((sum, set) => sum + 1 + LAYER_HEAD + set.directory.length + set.usedRows, 0),
      0,
      0,
    );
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
    this.exact.copyOutlines(
      this.unit,
      [0, ...this.passes].map((pass) => (obstacle) => this.all.isOpenTo(obstacle, pass)),
    );
    this.copiedVersion = this.walls.version;
  }
}
