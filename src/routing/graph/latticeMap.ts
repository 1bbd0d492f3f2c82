import { WORLD } from '../../base/limits.js';
import { holds, padded } from '../../base/rects.js';
import { ANY_FLOAT, clamp, length } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { profileOfPass } from '../../level/access.js';
import { Disc } from '../../level/collider.js';
import { CHUNK_TILES } from '../../level/tiles/tileSet.js';
import { areaOfTiles } from '../terrain/edits.js';
import {
  enterLattice,
  EXTENT,
  findCrowded,
  forEachSector,
  nodesNear,
  nodesOfSector,
  SECTOR_NODES,
  SECTOR_SHIFT,
  sectorOf,
  sectorsIn,
} from '../terrain/lattice.js';
import type { Node } from '../terrain/ways.js';
import { Quad } from './quad.js';
import { type Room, roomsIn, roomsOfSector } from './room.js';
import { ANY_REGION, RoomMap } from './roomMap.js';

/** An edit over more sectors than this is cheaper to redo from the walls that exist. */
const MAX_EDIT_SECTORS = 4096;
/** How far from a disc's centre, in cells, its room may be. Less than the way through the thinnest wall. */
const BESIDE = 2.5;

type Square = { parts?: Quad[]; rooms: Room[] };

/** The rooms of a level of tiles: rectangles of nodes, small beside walls and ever larger away from them. */
export class LatticeMap extends RoomMap {
  private root = new Quad(-EXTENT, -EXTENT, 2 * EXTENT);
  /** The last leaf seen for each sector of a repeating 64 × 64 pattern; saves walking down the tree. */
  private readonly recent = new Array<Quad>(4096).fill(this.root);
  private readonly dirtySectors = new Set<number>();
  private isAllDirty = true;
  private readonly crowded = new Int32Array(SECTOR_NODES);
  /** The state of a nearest-room query. */
  private fromX = ANY_FLOAT;
  private fromY = ANY_FLOAT;
  private squared = ANY_FLOAT;
  private bestSquared = ANY_FLOAT;
  private best: Room | undefined = undefined;

  protected noteEdit(area: Rect): void {
    const nodes = nodesNear(this.lattice, area);
    if (sectorsIn(nodes) > MAX_EDIT_SECTORS) this.isAllDirty = true;
    else forEachSector(nodes, (sector) => this.dirtySectors.add(sector));
  }

  roomAt({ x, y }: Node): Room | undefined {
    return this.roomOn(x, y);
  }

  private roomOn(x: number, y: number): Room | undefined {
    const { rooms } = this.leafAt(x, y);
    // A sector's rooms are cut row by row, so the search goes backward from about where those of the next row end.
    // A whole lap is added, so that the index never falls below 0.
    const start = rooms.length + ((rooms.length * ((y & 31) + 2)) >> SECTOR_SHIFT);
    for (let i = 0; i < rooms.length; i++) {
      const room = rooms[(start - i) % rooms.length];
      if (holds(room, x, y)) return room;
    }
    return undefined;
  }

  /** One does if it lies diagonally from the node, and on neither side. */
  isCorner(node: Node): boolean {
    const x = node.x | 0;
    const y = node.y | 0;
    for (let i = 0; i < 4; i++) {
      const besideX = x + (i & 1 ? 1 : -1);
      const besideY = y + (i & 2 ? 1 : -1);
      if (!this.isFree(besideX, besideY) && this.isFree(besideX, y) && this.isFree(x, besideY)) return true;
    }
    return false;
  }

  private isFree(x: number, y: number): boolean {
    const quad = this.leafAt(x, y);
    return quad.isOpen || ((quad.freeRows![y & 31] >>> (x & 31)) & 1) === 1;
  }

  locate(probe: Spot): Room | undefined {
    this.foundZ = probe.z;
    const x = (this.fromX = clamp(probe.x / this.lattice.cell, -EXTENT, EXTENT - 1));
    const y = (this.fromY = clamp(probe.y / this.lattice.cell, -EXTENT, EXTENT - 1));
    const nodeX = Math.floor(x + 0.5) | 0;
    const nodeY = Math.floor(y + 0.5) | 0;
    let room = this.roomOn(nodeX, nodeY);
    if (!room) {
      this.bestSquared = BESIDE * BESIDE;
      room = this.closest(this.around(nodeX, nodeY, 3), ANY_REGION);
    }
    if (room) this.settleIn(room);
    return room;
  }

  stepOut(room: Room): Room {
    const neighbours = this.neighboursOf(room);
    let best = room;
    this.bestSquared = 2;
    for (let i = 0; i < neighbours.length; i++) {
      if (neighbours[i].isCrowded || !this.isNearer(neighbours[i])) continue;
      best = neighbours[i];
      this.bestSquared = this.squared;
    }
    this.settleIn(best);
    return best;
  }

  nearest(probe: Spot, region = ANY_REGION): Room | undefined {
    const beside = this.locate(probe);
    // The tree would lead past every room that is nearer than a far pocket.
    const isElsewhere =
      region !== ANY_REGION && this.regionOf(beside) !== region && this.terrain.level.links.count === 0;
    const rooms = isElsewhere && this.joinUp().pocketOf(region);
    this.bestSquared = Infinity;
    const room = this.closest(rooms ? { rooms } : this.root, region);
    if (room) this.settleIn(room);
    return room;
  }

  /** The nearest node at which the disc fits, in sight of the spot. */
  nodeBy({ x, y }: Spot): Node | undefined {
    const { terrain, lattice, layer } = this;
    const { cell, radius } = lattice;
    const { collider } = terrain.level;
    const nodes = Array.from({ length: 16 }, (_, k) => ({
      x: Math.floor(x / cell) - 1 + (k & 3),
      y: Math.floor(y / cell) - 1 + (k >> 2),
      z: 0,
    }));
    const offBy = (node: Node): number => length(node.x * cell - x, node.y * cell - y);
    return nodes
      .sort((a, b) => offBy(a) - offBy(b))
      .find((node) => {
        const disc = Object.assign(new Disc(), { x: node.x * cell, y: node.y * cell, toX: x, toY: y, radius, layer });
        return collider.fits(disc) && collider.isClear(Object.assign(disc, { radius: 0.5 }));
      });
  }

  protected placeMouths(): void {
    for (const { x, y } of this.mouths.refresh()) this.dirtySectors.add(sectorOf(x, y));
  }

  protected listRooms(box?: Rect): Room[] {
    return roomsIn(this.root, box);
  }

  protected findNeighbours(room: Room): Room[] {
    const rim = padded(room, 1);
    let quad = this.leafAt(room.minX, room.minY);
    while (quad.parent && !(holds(quad, rim.minX, rim.minY) && holds(quad, rim.maxX, rim.maxY))) quad = quad.parent;
    const sharesSide = (other: Room): boolean =>
      (other.minX <= room.maxX && room.minX <= other.maxX) !== (other.minY <= room.maxY && room.minY <= other.maxY);
    return roomsIn(quad, rim).filter(sharesSide).slice();
  }

  private leafAt(x: number, y: number): Quad {
    if (this.isDirty) this.update();
    const slot = ((x >> SECTOR_SHIFT) & 63) | (((y >> SECTOR_SHIFT) & 63) << 6);
    let quad = this.recent[slot];
    if (quad.rooms.length > 0 && holds(quad, x, y)) return quad;
    for (quad = this.root; quad.parts;) quad = quad.partAt(x, y);
    return (this.recent[slot] = quad);
  }

  /** The smallest square that holds everything within `reach` nodes. */
  private around(x: number, y: number, reach: number): Quad {
    let quad = this.leafAt(x, y);
    while (quad.parent && !(holds(quad, x - reach, y - reach) && holds(quad, x + reach, y + reach))) quad = quad.parent;
    return quad;
  }

  settleIn(room: Room): void {
    this.foundX = clamp(this.fromX, room.minX, room.maxX);
    this.foundY = clamp(this.fromY, room.minY, room.maxY);
  }

  /** Whether the box is nearer than the best so far. Leaves its distance in a field, as a result would be boxed. */
  private isNearer(box: Rect): boolean {
    const dx = this.fromX - clamp(this.fromX, box.minX, box.maxX);
    const dy = this.fromY - clamp(this.fromY, box.minY, box.maxY);
    return (this.squared = dx * dx + dy * dy) < this.bestSquared;
  }

  private closest(quad: Square, region: number): Room | undefined {
    this.best = undefined;
    this.descend(quad, region);
    return this.best;
  }

  private descend(quad: Square, region: number): void {
    const { parts, rooms } = quad;
    if (parts) {
      const nearest = (this.fromX < parts[1].minX ? 0 : 1) + (this.fromY < parts[2].minY ? 0 : 2);
      for (let i = 0; i < 4; i++) {
        if (this.isNearer(parts[nearest ^ i])) this.descend(parts[nearest ^ i], region);
      }
    }
    for (let i = 0; i < rooms.length; i++) {
      if (region !== ANY_REGION && !this.canReach(region, this.regionOf(rooms[i]))) continue;
      if (!this.isNearer(rooms[i])) continue;
      this.bestSquared = this.squared;
      this.best = rooms[i];
    }
  }

  protected cutRooms(): void {
    const { level, settings, blockers } = this.terrain;
    if (this.isAllDirty) {
      const mark = (x: number, y: number, reach: number): void =>
        forEachSector(nodesNear(this.lattice, padded({ minX: x, minY: y, maxX: x, maxY: y }, reach)), (sector) =>
          this.dirtySectors.add(sector),
        );
      const markChunk = (x: number, y: number): void =>
        mark((x + 16) * settings.wallTileSize, (y + 16) * settings.wallTileSize, 16 * settings.wallTileSize);
      this.recent.fill((this.root = new Quad(-EXTENT, -EXTENT, 2 * EXTENT)));
      level.collider.tilesOf(this.layer).forEachChunk((x, y) => markChunk(x * CHUNK_TILES, y * CHUNK_TILES));
      level.areas.forEachChunk(markChunk);
      this.mouths.touch(WORLD);
      const { discs } = blockers.of(this.pass);
      for (let i = 0; i < discs.length; i += 3) mark(discs[i], discs[i + 1], discs[i + 2]);
      this.regions = undefined;
    }
    this.placeMouths();
    for (const sector of this.dirtySectors) this.rebuild(sector);
    this.dirtySectors.clear();
    this.isAllDirty = false;
  }

  private rebuild(key: number): void {
    const { crowded, lattice } = this;
    const { level, blockers } = this.terrain;
    const nodes = nodesOfSector(key);
    const { minX: x, minY: y } = nodes;
    const isUneven = enterLattice(level, lattice).rasterise(this.layer, profileOfPass(this.pass), x, y, true) === 1;
    const { freeRows: clear, costs } = level.unit.scratch.views;
    const mouths = this.mouths
      .nodesNear(areaOfTiles(nodes, lattice.cell))
      .filter((node) => holds(nodes, node.x, node.y));
    findCrowded(blockers.of(this.pass), lattice, x, y, crowded);
    let taken = mouths.length | Number(isUneven);
    for (let row = 0; row < SECTOR_NODES; row++) {
      crowded[row] &= clear[row];
      taken |= ~(clear[row] ^= crowded[row]);
    }
    const wasOpen = this.leafAt(x, y).isOpen;
    if (wasOpen && taken === 0) return;
    if (wasOpen) this.count(this.root, x, y, 1);
    const sector = this.leafAt(x, y);
    if (taken === 0) {
      sector.open();
      this.count(this.root, x, y, -1);
    } else sector.fill(clear.slice(), roomsOfSector(x, y, clear, crowded, isUneven ? costs : undefined, mouths));
    this.forgetNeighbours(sector);
  }

  /**
   * Counts a sector with obstacles in or out of the squares near it. Only squares near none stay whole, so that a room
   * is never large beside a wall, where one way out would not suit all of it.
   */
  private count(quad: Quad, x: number, y: number, change: number): void {
    const reach = quad.size >> 1;
    const isNear = x >= quad.minX - reach && x <= quad.maxX + reach && y >= quad.minY - reach && y <= quad.maxY + reach;
    if (!isNear || quad.size === SECTOR_NODES) return;
    const wasWhole = quad.nearSectors === 0;
    quad.nearSectors += change;
    if (wasWhole) quad.split();
    for (const part of quad.parts!) this.count(part, x, y, change);
    if (quad.nearSectors === 0) quad.open();
    if (wasWhole || quad.nearSectors === 0) this.forgetNeighbours(quad);
  }

  private forgetNeighbours(quad: Quad): void {
    if (!this.isAllDirty) this.noteChange(padded(quad, 1));
  }
}
