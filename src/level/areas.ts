import { BoxIndex } from '../base/boxIndex.js';
import { checkNumber, checkObject, checkString } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { boundsOf, unionOf } from '../base/rects.js';
import type { LevelUnit } from '../kernel/levelUnit.js';
import { type Band, holdsAt } from './exact/outlines.js';
import { checkBounds } from './tiles/tileMask.js';
import { CHUNK_SHIFT, CHUNK_TILES, type TileBounds } from './tiles/tileSet.js';

/** What an area does to those on it. */
export interface AreaOptions {
  /** The name by which profiles give it a speed and a cost of their own. */
  name?: string;
  /** Multiplies the top speed of whoever stands there: 0.05 to 4. Default 1. */
  speed?: number;
  /** Multiplies what a length of route costs: 0.1 to 1000. Default: 1 ÷ `speed`. */
  cost?: number;
}

export type AreaKind = Required<AreaOptions>;
/** A profile's own values, by the name of the area. */
export type AreaOverrides = Record<string, Omit<AreaOptions, 'name'>>;

/** A value for each tile within the bounds, row by row: 0 for none, else a place in `terrains` + 1. */
export interface Area extends Band {
  bounds: TileBounds;
  cells: Uint8Array;
  terrains: AreaKind[];
}

/** Gives only those of `speed` and `cost` that are given or implied. */
export function checkPace({ speed, cost }: AreaOptions, name: string): Omit<AreaOptions, 'name'> {
  const pace = speed === undefined ? {} : { speed: checkNumber(speed, `${name}.speed`, 0.05, 4), cost: 1 / speed };
  return cost === undefined ? pace : { ...pace, cost: checkNumber(cost, `${name}.cost`, 0.1, 1000) };
}

export function checkTerrain(options: AreaOptions, name: string): AreaKind {
  checkObject(options, name, ['name', 'speed', 'cost']);
  return { name: checkString(options.name ?? '', `${name}.name`), speed: 1, cost: 1, ...checkPace(options, name) };
}

/** What covers a tile, and the place of what shows instead on the floors outside its band. */
type Cover = AreaKind & Band & { under?: number };

const PLAIN: AreaKind = { name: '', speed: 1, cost: 1 };
const CHUNK_WORDS = (CHUNK_TILES * CHUNK_TILES) / 2;
/** The numbers before the directory. See assembly/level/areas.ts. */
const HEAD = 7;
const MAX_TERRAINS = 0xffff;

function paceOf(terrain: AreaKind, own: AreaOverrides = {}): AreaKind {
  return terrain.name && Object.hasOwn(own, terrain.name) ? { ...terrain, ...own[terrain.name] } : terrain;
}

const keyOf = (chunkX: number, chunkY: number): number => (chunkY << 16) | (chunkX & 0xffff);
const chunkOf = (key: number): [x: number, y: number] => [(key << 16) >> 16, key >> 16];

/** The areas, of which a later one covers an earlier, and the terrain that this leaves on each tile. */
export class Areas {
  /** By handle, oldest first. */
  readonly all = new Map<number, Area>();
  /** By their bounds, which are in tiles. */
  readonly index = new BoxIndex<Area>(1);
  private overrides: AreaOverrides[] = [];
  /** For each chunk with an area, each tile's place in `terrains`. */
  private readonly chunks = new Map<number, Uint16Array>();
  private terrains: Cover[] = [PLAIN];
  private readonly places = new Map<string, number>();
  /** By profile + 1. */
  private leastCosts = [1];
  /** Whether the kernel has the right directory of chunks and table of terrains, and the chunks that it has wrong. */
  private isCopied = false;
  private readonly repainted = new Set<Uint16Array>();
  private readonly starts = new Map<Uint16Array, number>();

  constructor(private readonly unit: LevelUnit) {}

  /** Whether any tile has an area. */
  get isUneven(): boolean {
    return this.chunks.size > 0;
  }

  add(handle: number, area: Area): void {
    checkBounds(unionOf(this.index.root?.box, area.bounds), 'With this one, the extent of the areas');
    if (this.terrains.length + area.terrains.length > MAX_TERRAINS) this.repaintAll();
    if (this.terrains.length + area.terrains.length > MAX_TERRAINS)
      throw new CrowdError(
        `The areas would be past the limit of ${MAX_TERRAINS - 1} different names, speeds and costs`,
      );
    this.all.set(handle, area);
    this.index.put(area, area.bounds, handle);
    this.lowerCosts(area);
    this.paint(area, area.bounds);
  }

  /** Returns the area's bounds, or undefined if it has already gone. */
  remove(handle: number): TileBounds | undefined {
    const gone = this.all.get(handle);
    if (!gone) return undefined;
    const { bounds } = gone;
    this.all.delete(handle);
    this.index.put(gone, bounds);
    const chunks = { minX: bounds.minX & ~31, minY: bounds.minY & ~31, maxX: bounds.maxX | 31, maxY: bounds.maxY | 31 };
    for (let y = chunks.minY; y < chunks.maxY; y += CHUNK_TILES)
      for (let x = chunks.minX; x < chunks.maxX; x += CHUNK_TILES)
        this.chunks.delete(keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT));
    this.isCopied = false;
    for (const [area] of this.index.within(chunks)) this.paint(area, chunks);
    if (this.terrains.length > 64 + 2 * [...this.all.values()].reduce((sum, area) => sum + area.terrains.length, 0))
      this.repaintAll();
    return bounds;
  }

  clear(): void {
    this.all.clear();
    this.index.root = undefined;
    this.repaintAll();
  }

  /** One entry for each profile. */
  override(overrides: AreaOverrides[]): void {
    this.overrides = overrides;
    this.isCopied = false;
  }

  /** No ground costs less than this, which is at most 1. `profile` is -1 for none. */
  leastCost(profile: number): number {
    if (!this.isUneven) return 1;
    this.refresh();
    return this.leastCosts[profile + 1];
  }

  /** Visits the tile at the low corner of each chunk that has an area. */
  forEachChunk(visit: (x: number, y: number) => void): void {
    for (const [x, y] of Array.from(this.chunks.keys(), chunkOf)) visit(x << CHUNK_SHIFT, y << CHUNK_SHIFT);
  }

  /** A number that is equal for two tiles only if they have the same terrain on every floor, and 0 on plain ground. */
  placeAt(x: number, y: number): number {
    return this.chunks.get(keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT))?.[((y & 31) << 5) | (x & 31)] ?? 0;
  }

  /** Undefined on plain ground. Without a height, it is the terrain that came last. */
  terrainAt(x: number, y: number, z = NaN): AreaKind | undefined {
    let place = this.placeAt(x, y);
    while (!holdsAt(this.terrains[place], z)) place = this.terrains[place].under!;
    return place ? this.terrains[place] : undefined;
  }

  costAt(x: number, y: number, z: number, profile: number): number {
    return paceOf(this.terrainAt(x, y, z) ?? PLAIN, this.overrides[profile]).cost;
  }

  /** Brings the kernel's copy up to date. */
  refresh(): void {
    if (!this.isCopied) this.copy();
    if (this.repainted.size === 0) return;
    for (const chunk of this.repainted)
      this.unit.areas.views.areas.set(new Int32Array(chunk.buffer), this.starts.get(chunk));
    this.repainted.clear();
  }

  private repaintAll(): void {
    this.chunks.clear();
    this.places.clear();
    this.terrains = [PLAIN];
    this.isCopied = false;
    for (const area of this.all.values()) this.paint(area, area.bounds);
  }

  private paint({ bounds, cells, terrains, minZ, maxZ }: Area, within: TileBounds): void {
    const placeOf = (cover: Cover): number => {
      const key = JSON.stringify(cover);
      this.isCopied &&= this.places.has(key);
      if (!this.places.has(key)) this.places.set(key, this.terrains.push(cover) - 1);
      return this.places.get(key)!;
    };
    const isBanded = (minZ ?? maxZ) !== undefined;
    const places = isBanded ? [] : terrains.map(placeOf);
    const cols = bounds.maxX - bounds.minX + 1;
    for (let y = Math.max(bounds.minY, within.minY); y <= Math.min(bounds.maxY, within.maxY); y++) {
      let chunk: Uint16Array | undefined;
      for (let x = Math.max(bounds.minX, within.minX); x <= Math.min(bounds.maxX, within.maxX); x++) {
        if ((x & 31) === 0) chunk = undefined;
        const value = cells[(y - bounds.minY) * cols + x - bounds.minX];
        if (value === 0) continue;
        chunk ??= this.chunkAt(x, y);
        const at = ((y & 31) << 5) | (x & 31);
        chunk[at] = isBanded ? placeOf({ ...terrains[value - 1], minZ, maxZ, under: chunk[at] }) : places[value - 1];
      }
    }
  }

  private chunkAt(x: number, y: number): Uint16Array {
    const key = keyOf(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    const chunk = this.chunks.get(key) ?? new Uint16Array(CHUNK_TILES * CHUNK_TILES);
    this.isCopied &&= this.chunks.has(key);
    this.chunks.set(key, chunk);
    this.repainted.add(chunk);
    return chunk;
  }

  private lowerCosts({ terrains }: Area): void {
    this.leastCosts = this.leastCosts.map((least, k) =>
      terrains.reduce((less, terrain) => Math.min(less, paceOf(terrain, this.overrides[k - 1]).cost), least),
    );
  }

  private copy(): void {
    const { chunks, terrains, unit } = this;
    const { minX, minY, maxX, maxY } = boundsOf(this.isUneven ? [...chunks.keys()].flatMap(chunkOf) : [0, 0]);
    const [cols, rows] = [maxX - minX + 1, maxY - minY + 1];
    const tableAt = HEAD + cols * rows + chunks.size * CHUNK_WORDS;
    const profiles = [{}, ...this.overrides];
    const paces = profiles.flatMap((own) =>
      terrains.map((terrain) => paceOf(terrain, own)).flatMap(({ speed, cost }) => [speed, cost]),
    );
    const table = Float32Array.from(
      paces.concat(terrains.flatMap(({ minZ = -Infinity, maxZ = Infinity, under = 0 }) => [minZ, maxZ, under])),
    );
    unit.makeRoom(0, tableAt + table.length, 0);
    const { areas } = unit.areas.views;
    areas
      .fill(0, 0, HEAD + cols * rows)
      .set([minX, minY, cols, rows, tableAt, terrains.length, tableAt + paces.length]);
    let at = HEAD + cols * rows;
    this.repainted.clear();
    this.starts.clear();
    for (const [key, chunk] of chunks) {
      const [x, y] = chunkOf(key);
      areas[HEAD + (y - minY) * cols + x - minX] = at;
      this.repainted.add(chunk);
      this.starts.set(chunk, at);
      at += CHUNK_WORDS;
    }
    areas.set(new Int32Array(table.buffer), tableAt);
    // Of the areas that stand, as `terrains` may still hold others.
    this.leastCosts = profiles.map(() => 1);
    for (const area of this.all.values()) this.lowerCosts(area);
    this.isCopied = true;
  }
}
