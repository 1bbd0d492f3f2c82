import { distanceTo, holds, overlaps, padded } from '../../base/rects.js';
import type { Rect } from '../../base/types.js';
import { LevelDouble, TileWord, Trace } from '../../kernel/generated/layout.js';
import type { LevelCode, LevelUnit } from '../../kernel/levelUnit.js';
import { profileOfPass } from '../../level/access.js';
import {
  type DiscGround,
  enterLattice,
  findCrowded,
  forEachSector,
  lowestBit,
  nodesOfSector,
  SECTOR_NODES,
  sectorBeside,
  sectorOf,
  sectorsIn,
} from '../terrain/lattice.js';
import type { Probe } from '../terrain/types.js';
import { costOfLink, type Node, type Way } from '../terrain/ways.js';

/** What a field is for: its disc's ground, and the ways that the disc may take. */
export interface FieldGround extends DiscGround {
  readonly ways: Way[];
}

/** A tile as a block of the kernel's heap. It is never changed: a better one takes its place. */
interface Tile {
  block: number;
  words: number;
  /** Its words outside the kernel, once a snapshot holds them. All later snapshots share these. */
  held?: Int32Array;
}

/** All of a field, for a save. Lists are in the order of their sectors' keys. */
export type SavedField = Record<'goalX' | 'goalY' | 'stride' | 'coveredLegs' | 'leastCost', number> &
  Record<'wanted' | 'keys' | 'pendingKeys' | 'pendingValues', Int32Array> & { tiles: readonly Int32Array[] };

const VALUES_AT = TileWord.length + SECTOR_NODES;
/** What the lists take for each sector, roughly, and a tile with all its nodes. */
const SECTOR_BYTES = 64;
export const FULL_TILE_BYTES = 4 * (VALUES_AT + SECTOR_NODES * SECTOR_NODES) + SECTOR_BYTES;
/** Nodes from a source within which it lowers others. */
const SOURCE_NODES = 8;
/** Reading a sector's walls and costs is as much work as settling this many nodes. */
const SECTOR_WORK = 200;
const MAX_OFFER = 2 ** 30 - 1;

/** For the sides in the order of the kernel's offers: left, right, up and down. */
const neighbourOf = (sector: number, side: number): number =>
  side < 2 ? sectorBeside(sector, 2 * side - 1, 0) : sectorBeside(sector, 0, 2 * side - 5);
const offered = new Float32Array(4);

const sorted = (keys: Iterable<number>): Int32Array => new Int32Array([...keys]).sort();

/**
 * The cost to go to one goal, from each node of the sectors that it has been asked to cover. It grows from the goal
 * outward, a tile at a time. Every finite value has a lower one beside it, so it can be followed before it is finished.
 */
export class Field {
  /** How many of its route's legs it has been asked to cover. */
  coveredLegs = 0;
  /** The least that is on offer. Every cost to go below it is final. */
  frontier = Infinity;
  /** No unit of distance has cost less than this in any tile. Links make that 0. */
  private leastCost = 1;
  private readonly wanted = new Set<number>();
  readonly tiles = new Map<number, Tile>();
  /** Sectors that may gain by a neighbour or a source, and the least value that is on offer to each. */
  private readonly pending = new Map<number, number>();
  private tileBytes = 0;
  /** The kernel's hash table of the tiles. */
  private directory = 0;
  private slots = 0;

  /** `stride` is the most nodes between two that a tile keeps. */
  constructor(
    private readonly ground: FieldGround,
    readonly goalX: number,
    readonly goalY: number,
    private readonly stride = ground.lattice.stride,
  ) {}

  get bytes(): number {
    return this.tileBytes + this.wanted.size * SECTOR_BYTES;
  }

  get isFinished(): boolean {
    return this.pending.size === 0;
  }

  private get unit(): LevelUnit {
    return this.ground.terrain.level.unit;
  }

  has(sector: number): boolean {
    return this.tiles.has(sector);
  }

  wants(sector: number): boolean {
    return this.wanted.has(sector);
  }

  /** Whether taking a way leads to less than this cost to go. */
  leadsInto({ exit }: Way, cost: number): boolean {
    return this.costAt(exit) < cost;
  }

  /** Has the field spread into a sector. */
  want(sector: number): void {
    if (this.wanted.has(sector)) return;
    this.wanted.add(sector);
    this.reconsider(sector);
  }

  /** Works out the pending tile with the least on offer. Returns the work that took, in nodes. */
  grow(speed: number): number {
    const least = this.frontier;
    const sector = this.takePending();
    const settled = this.solve(sector, speed);
    if (settled === 0) return SECTOR_WORK;
    const { tile, offers } = this.unit.scratch.views;
    // Copies, as storing the tile may move the memory.
    offered.set(offers);
    this.put(sector, tile.slice(0, VALUES_AT + bitCount(tile[TileWord.cols]) * bitCount(tile[TileWord.rows])));
    for (let side = 0; side < 4; side++) this.offer(neighbourOf(sector, side), offered[side]);
    for (const { mouth, exit } of this.ground.ways)
      if (sectorOf(exit.x, exit.y) === sector) this.offerRound(mouth, least);
    return SECTOR_WORK + settled;
  }

  /** The level has changed at these nodes. Forgets the tiles there, and those with a value that may have come that way. */
  redo(nodes: Rect): void {
    const near = padded(nodes, this.stride);
    const touched: number[] = [];
    const touch = (sector: number): unknown =>
      this.wanted.has(sector) && overlaps(nodesOfSector(sector), nodes) && touched.push(sector);
    if (sectorsIn(nodes) < this.wanted.size) forEachSector(nodes, touch);
    else this.wanted.forEach(touch);
    if (touched.length === 0) return;
    let cheapest = Infinity;
    for (const sector of touched)
      this.visitTile(sector, (x, y, value) => void (holds(near, x, y) && (cheapest = Math.min(cheapest, value))));
    const perNode = this.leastCost * this.ground.lattice.cell;
    const outdated = new Set(touched);
    // A tile is no nearer to the change than its low corner is to this.
    const nearCorners = { ...near, minX: near.minX - SECTOR_NODES, minY: near.minY - SECTOR_NODES };
    for (const sector of cheapest < Infinity ? this.tiles.keys() : []) {
      const { minX, minY } = nodesOfSector(sector);
      this.visitTile(
        sector,
        (x, y, value) => value >= cheapest + perNode * distanceTo(near, x, y) && outdated.add(sector),
        cheapest + perNode * distanceTo(nearCorners, minX, minY),
      );
    }
    for (const sector of outdated) {
      this.offer(sector, this.tiles.has(sector) ? this.boundOf(sector, TileWord.least) : 0);
      this.drop(sector);
    }
    this.index();
  }

  /** Fills in the point that the probe's disc should walk at, looking at most `cells` ahead, and `beyond`. */
  trace(probe: Probe, cells: number): Trace {
    if (this.tiles.size === 0) return Trace.unreached;
    const { collider } = this.ground.terrain.level;
    collider.ask(probe);
    const trace = this.enter().traceField(probe.layer, cells);
    if (trace === Trace.unreached) return trace;
    collider.answer(probe);
    probe.beyond = this.unit.doubles[LevelDouble.beyond];
    return trace;
  }

  dispose(): void {
    for (const { block, words } of this.tiles.values()) this.unit.pool.give(block, 4 * words);
    this.unit.pool.give(this.directory, 8 * this.slots);
  }

  /** For a snapshot the tiles are copies that never change. Otherwise they are views of the kernel's. */
  save(isSnapshot: boolean): SavedField {
    const { goalX, goalY, stride, coveredLegs, leastCost } = this;
    const keys = sorted(this.tiles.keys());
    const tiles = [...keys].map((sector) =>
      isSnapshot ? (this.tiles.get(sector)!.held ??= this.wordsOf(sector).slice()) : this.wordsOf(sector),
    );
    const pendingKeys = sorted(this.pending.keys());
    const pendingValues = pendingKeys.map((sector) => this.pending.get(sector)!);
    return {
      goalX,
      goalY,
      stride,
      coveredLegs,
      leastCost,
      wanted: sorted(this.wanted),
      keys,
      tiles: isSnapshot ? Object.freeze(tiles) : tiles,
      pendingKeys,
      pendingValues,
    };
  }

  static load(ground: FieldGround, saved: SavedField): Field {
    const field = new Field(ground, saved.goalX, saved.goalY, saved.stride);
    field.coveredLegs = saved.coveredLegs;
    field.leastCost = saved.leastCost;
    for (const sector of saved.wanted) field.wanted.add(sector);
    const areHeld = Object.isFrozen(saved.tiles);
    saved.tiles.forEach((words, k) => field.put(saved.keys[k], words, areHeld ? words : undefined));
    saved.pendingKeys.forEach((sector, k) => field.offer(sector, saved.pendingValues[k]));
    return field;
  }

  /** Queues a new sector if a source or a tile lies by it. */
  private reconsider(sector: number): void {
    const { cell } = this.ground.lattice;
    const near = padded(nodesOfSector(sector), SOURCE_NODES);
    if (holds(near, this.goalX / cell, this.goalY / cell)) this.offer(sector, 0);
    for (let side = 0; side < 4; side++) this.offerFrom(neighbourOf(sector, side), sector);
    for (const { mouth, exit } of this.ground.ways)
      if (holds(near, mouth.x, mouth.y)) this.offerFrom(sectorOf(exit.x, exit.y), sector);
  }

  private offerFrom(other: number, sector: number): void {
    if (this.tiles.has(other)) this.offer(sector, this.boundOf(other, TileWord.least));
  }

  private offer(sector: number, value: number): void {
    if (value === Infinity || !this.wanted.has(sector)) return;
    // Whole numbers order the tiles well enough, and a map holds them without garbage.
    const whole = Math.min(value, MAX_OFFER, this.pending.get(sector) ?? MAX_OFFER) | 0;
    this.pending.set(sector, whole);
    this.frontier = Math.min(this.frontier, whole);
  }

  /** Removes the sector with the least on offer; of several, the one with the lowest key. */
  private takePending(): number {
    const { pending, frontier } = this;
    let sector = 0x7fffffff;
    for (const key of pending.keys()) if (key < sector && pending.get(key) === frontier) sector = key;
    pending.delete(sector);
    this.frontier = Infinity;
    for (const value of pending.values()) this.frontier = Math.min(this.frontier, value);
    return sector;
  }

  private offerRound({ x, y }: Node, value: number): void {
    for (const down of [-SOURCE_NODES, SOURCE_NODES])
      for (const across of [-SOURCE_NODES, SOURCE_NODES]) this.offer(sectorOf(x + across, y + down), value);
  }

  /** Leaves the tile in the kernel's scratch. Returns how many nodes were settled. */
  private solve(sector: number, speed: number): number {
    const { terrain, lattice, pass, layer, ways } = this.ground;
    const { cell } = lattice;
    const nodes = nodesOfSector(sector);
    const near = padded(nodes, SOURCE_NODES);
    if (this.slots === 0) this.index();
    const leastCost = terrain.level.areas.leastCost(profileOfPass(pass));
    this.leastCost = Math.min(this.leastCost, ways.length > 0 ? 0 : leastCost);
    const code = this.enter();
    const { doubles, scratch } = this.unit;
    const sources = holds(near, this.goalX / cell, this.goalY / cell)
      ? [{ x: this.goalX, y: this.goalY, cost: 0 }]
      : [];
    for (const { mouth, exit, link } of ways) {
      if (!holds(near, mouth.x, mouth.y)) continue;
      sources.push({ x: mouth.x * cell, y: mouth.y * cell, cost: this.costAt(exit) + costOfLink(link, speed) + cell });
    }
    // The lines through every source are kept, reached or not, as a tile never changes its lines.
    let cols = 0;
    let rows = 0;
    for (const { x, y } of sources) {
      cols |= bitOfLine(Math.round(x / cell) - nodes.minX);
      rows |= bitOfLine(Math.round(y / cell) - nodes.minY);
    }
    findCrowded(terrain.blockers.of(pass), lattice, nodes.minX, nodes.minY, scratch.views.crowdedRows);
    doubles[LevelDouble.leastCost] = leastCost;
    code.beginTile(layer, profileOfPass(pass), nodes.minX, nodes.minY, this.stride, cols, rows, terrain.jams.heat);
    for (const { x, y, cost } of sources) {
      if (cost === Infinity) continue;
      doubles[LevelDouble.x] = x;
      doubles[LevelDouble.y] = y;
      doubles[LevelDouble.cost] = cost;
      code.addSource();
    }
    return code.finishTile();
  }

  private costAt({ x, y }: Node): number {
    const code = this.enter();
    const { doubles } = this.unit;
    doubles[LevelDouble.x] = x * this.ground.lattice.cell;
    doubles[LevelDouble.y] = y * this.ground.lattice.cell;
    code.sampleField();
    return doubles[LevelDouble.cost];
  }

  private enter(): LevelCode {
    const code = enterLattice(this.ground.terrain.level, this.ground.lattice);
    code.enterField(this.directory, this.slots);
    return code;
  }

  /** Visits the nodes with a finite value of at least `least`, until a visit returns something. None may move the memory. */
  visitTile(sector: number, visit: (x: number, y: number, value: number) => unknown, least = 0): void {
    if (!this.tiles.has(sector) || this.boundOf(sector, TileWord.most) < least) return;
    const { minX, minY } = nodesOfSector(sector);
    const [cols, rows] = this.wordsOf(sector);
    const { floats } = this.unit.heap;
    for (let at = (this.tiles.get(sector)!.block >> 2) + VALUES_AT, down = rows; down !== 0; down &= down - 1) {
      for (let across = cols; across !== 0; across &= across - 1) {
        const value = floats[at++];
        if (value >= least && value < Infinity && visit(minX + lowestBit(across), minY + lowestBit(down), value))
          return;
      }
    }
  }

  /** The least or the most of the values that a tile has reached. */
  private boundOf(sector: number, word: TileWord.least | TileWord.most): number {
    return this.unit.heap.floats[(this.tiles.get(sector)!.block >> 2) + word];
  }

  private wordsOf(sector: number): Int32Array {
    const { block, words } = this.tiles.get(sector)!;
    return this.unit.heap.ints.subarray(block >> 2, (block >> 2) + words);
  }

  private put(sector: number, words: Int32Array, held?: Int32Array): void {
    this.drop(sector);
    const block = this.unit.pool.take(words.byteLength);
    this.unit.heap.ints.set(words, block >> 2);
    this.tiles.set(sector, { block, words: words.length, held });
    this.tileBytes += words.byteLength;
    if (2 * this.tiles.size < this.slots) this.enlist(sector);
    else this.index();
  }

  /** Takes away a sector's tile, if it has one. The directory still lists it. */
  private drop(sector: number): void {
    if (!this.tiles.has(sector)) return;
    const { block, words } = this.tiles.get(sector)!;
    this.tiles.delete(sector);
    this.tileBytes -= 4 * words;
    this.unit.pool.give(block, 4 * words);
  }

  private index(): void {
    this.unit.pool.give(this.directory, 8 * this.slots);
    this.slots = 1 << (34 - Math.clz32(this.tiles.size | 4));
    this.directory = this.unit.pool.take(8 * this.slots);
    this.unit.heap.ints.fill(0, this.directory >> 2, (this.directory >> 2) + 2 * this.slots);
    for (const sector of this.tiles.keys()) this.enlist(sector);
  }

  /** As `lookUp` in assembly/level/fieldTiles.ts finds it. */
  private enlist(sector: number): void {
    const { ints } = this.unit.heap;
    for (let slot = Math.imul(sector, 0x9e3779b1) >>> 12; ; slot++) {
      const at = (this.directory >> 2) + 2 * (slot & (this.slots - 1));
      if (ints[at + 1] !== 0 && ints[at] !== sector) continue;
      ints[at] = sector;
      ints[at + 1] = this.tiles.get(sector)!.block;
      return;
    }
  }
}

const bitOfLine = (line: number): number => (line >> 5 === 0 ? 1 << line : 0);

function bitCount(bits: number): number {
  let count = 0;
  for (; bits !== 0; bits &= bits - 1) count++;
  return count;
}
