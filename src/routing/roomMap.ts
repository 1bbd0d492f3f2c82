import { padded } from '../base/rects.js';
import { ANY_FLOAT, clamp } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { EXTENT, type Lattice, nodesNear, type Obstacles, rasterise, SECTOR_NODES, SECTOR_SHIFT } from './lattice.js';
import { Quad } from './quad.js';
import type { Room } from './room.js';
import { NO_REGION, type Probe } from './types.js';

/** An edit over more sectors than this is cheaper to redo from the walls that exist. */
const MAX_EDIT_SECTORS = 4096;
/** How far from a disc's centre, in cells, its room may be. Less than the way through the thinnest wall. */
const BESIDE = 2.5;
const ANY_REGION = -2;
/** What a room takes with its links and its share of the quadtree, roughly. */
const ROOM_BYTES = 250;

const holds = (box: Rect, x: number, y: number): boolean =>
  x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;

/**
 * The whole plane, for one class of disc, as rooms: small beside walls and ever larger away from them. It follows from
 * the obstacles alone, whatever edits led to them, so it is never saved.
 */
export class RoomMap {
  /** The point of the room that `locate` or `nearest` last found, in nodes. */
  foundX = ANY_FLOAT;
  foundY = ANY_FLOAT;
  /** As of the last numbering of regions. */
  bytes = 0;
  private root = new Quad(-EXTENT, -EXTENT, 2 * EXTENT);
  /** The last leaf seen for each sector of a repeating 64 × 64 pattern; saves walking down the tree. */
  private readonly recent = new Array<Quad>(4096).fill(this.root);
  private readonly dirtySectors = new Set<number>();
  private isAllDirty = true;
  private isDirty = true;
  private hasRegions = false;
  private readonly walled = new Int32Array(SECTOR_NODES);
  private readonly crowded = new Int32Array(SECTOR_NODES);
  /** The state of a nearest-room query. */
  private fromX = ANY_FLOAT;
  private fromY = ANY_FLOAT;
  private squared = ANY_FLOAT;
  private bestSquared = ANY_FLOAT;
  private best: Room | undefined = undefined;

  constructor(
    private readonly obstacles: Obstacles,
    readonly lattice: Lattice,
  ) {}

  /** Notes that obstacles changed in an area, given in simulation units. */
  touch(area: Rect): void {
    if (this.isAllDirty) return;
    this.isDirty = true;
    const nodes = nodesNear(this.lattice, area);
    const sectors = ((nodes.maxX - nodes.minX) / SECTOR_NODES + 1) * ((nodes.maxY - nodes.minY) / SECTOR_NODES + 1);
    if (sectors > MAX_EDIT_SECTORS) this.isAllDirty = true;
    else this.markSectors(nodes);
  }

  roomAt(x: number, y: number): Room | undefined {
    const { rooms } = this.leafAt(x, y);
    for (let i = 0; i < rooms.length; i++) if (holds(rooms[i], x, y)) return rooms[i];
    return undefined;
  }

  isFree(x: number, y: number): boolean {
    const quad = this.leafAt(x, y);
    return quad.isOpen || ((quad.freeRows![y & 31] >>> (x & 31)) & 1) === 1;
  }

  /** The room that the disc at (x, y) is in or beside; if it can, one without blockers. */
  locate(probe: Probe): Room | undefined {
    const x = (this.fromX = clamp(probe.x / this.lattice.cell, -EXTENT, EXTENT - 1));
    const y = (this.fromY = clamp(probe.y / this.lattice.cell, -EXTENT, EXTENT - 1));
    const nodeX = Math.floor(x + 0.5) | 0;
    const nodeY = Math.floor(y + 0.5) | 0;
    let room = this.roomAt(nodeX, nodeY);
    if (!room) {
      this.bestSquared = BESIDE * BESIDE;
      room = this.closest(this.around(nodeX, nodeY, 3), ANY_REGION);
    }
    if (room) this.settleIn(room);
    return room;
  }

  /** After `locate` found a crowded room: the free one beside it that the disc is leaning in from, or the same. */
  stepOut(room: Room): Room {
    const links = this.linksOf(room);
    let best = room;
    this.bestSquared = 2;
    for (let i = 0; i < links.length; i++) {
      if (links[i].isCrowded || !this.isNearer(links[i])) continue;
      best = links[i];
      this.bestSquared = this.squared;
    }
    this.settleIn(best);
    return best;
  }

  /** The nearest room to (x, y), however far. */
  nearest(probe: Probe, region = ANY_REGION): Room | undefined {
    this.locate(probe);
    if (region !== ANY_REGION) this.label();
    this.bestSquared = Infinity;
    const room = this.closest(this.root, region);
    if (room) this.settleIn(room);
    return room;
  }

  regionOf(room: Room | undefined): number {
    if (!this.hasRegions) this.label();
    return room ? room.region : NO_REGION;
  }

  linksOf(room: Room): Room[] {
    return (room.links ??= this.findLinks(room));
  }

  /** Numbers the regions, in an order that depends only on the rooms. */
  label(): void {
    if (this.isDirty) this.update();
    if (this.hasRegions) return;
    this.hasRegions = true;
    const rooms = this.root.collect(this.root, []);
    this.bytes = rooms.length * ROOM_BYTES;
    for (const room of rooms) room.region = NO_REGION;
    const stack: Room[] = [];
    let region = 0;
    for (const seed of rooms) {
      if (seed.region !== NO_REGION) continue;
      seed.region = region;
      for (let room: Room | undefined = seed; room; room = stack.pop()) {
        for (const next of this.linksOf(room)) {
          if (next.region !== NO_REGION) continue;
          next.region = region;
          stack.push(next);
        }
      }
      region++;
    }
  }

  private findLinks(room: Room): Room[] {
    const rim = padded(room, 1);
    let quad = this.leafAt(room.minX, room.minY);
    while (quad.parent && !(holds(quad, rim.minX, rim.minY) && holds(quad, rim.maxX, rim.maxY))) quad = quad.parent;
    const sharesSide = (other: Room): boolean =>
      (other.minX <= room.maxX && room.minX <= other.maxX) !== (other.minY <= room.maxY && room.minY <= other.maxY);
    return quad.collect(rim, []).filter(sharesSide).slice();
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

  /** Moves the found point into another room. */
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

  private closest(quad: Quad, region: number): Room | undefined {
    this.best = undefined;
    this.descend(quad, region);
    return this.best;
  }

  private descend(quad: Quad, region: number): void {
    const { parts, rooms } = quad;
    if (parts) {
      const nearest = (this.fromX < parts[1].minX ? 0 : 1) + (this.fromY < parts[2].minY ? 0 : 2);
      for (let i = 0; i < 4; i++) {
        if (this.isNearer(parts[nearest ^ i])) this.descend(parts[nearest ^ i], region);
      }
    }
    for (let i = 0; i < rooms.length; i++) {
      if (region !== ANY_REGION && rooms[i].region !== region) continue;
      if (!this.isNearer(rooms[i])) continue;
      this.bestSquared = this.squared;
      this.best = rooms[i];
    }
  }

  private markSectors(nodes: Rect): void {
    for (let y = nodes.minY >> SECTOR_SHIFT; y <= nodes.maxY >> SECTOR_SHIFT; y++) {
      for (let x = nodes.minX >> SECTOR_SHIFT; x <= nodes.maxX >> SECTOR_SHIFT; x++) {
        this.dirtySectors.add((y << 16) | (x & 0xffff));
      }
    }
  }

  private update(): void {
    this.isDirty = this.hasRegions = false;
    if (this.isAllDirty) {
      const { walls, tileSize, blockers } = this.obstacles;
      const mark = (x: number, y: number, reach: number): void =>
        this.markSectors(nodesNear(this.lattice, padded({ minX: x, minY: y, maxX: x, maxY: y }, reach)));
      this.recent.fill((this.root = new Quad(-EXTENT, -EXTENT, 2 * EXTENT)));
      walls.forEachChunk((x, y) => mark((x * 32 + 16) * tileSize, (y * 32 + 16) * tileSize, 16 * tileSize));
      const { discs } = blockers;
      for (let i = 0; i < discs.length; i += 3) mark(discs[i], discs[i + 1], discs[i + 2]);
    }
    for (const key of this.dirtySectors) this.rebuild((key << 16) >> (16 - SECTOR_SHIFT), (key >> 16) << SECTOR_SHIFT);
    this.dirtySectors.clear();
    this.isAllDirty = false;
  }

  private rebuild(x: number, y: number): void {
    const { walled, crowded } = this;
    rasterise(this.obstacles, this.lattice, x, y, walled, crowded);
    let taken = 0;
    for (let row = 0; row < SECTOR_NODES; row++) {
      const either = walled[row] | crowded[row];
      crowded[row] &= ~walled[row];
      walled[row] = ~either;
      taken |= either;
    }
    const wasOpen = this.leafAt(x, y).isOpen;
    if (wasOpen && taken === 0) return;
    if (wasOpen) this.count(this.root, x, y, 1);
    const sector = this.leafAt(x, y);
    if (taken === 0) {
      sector.open();
      this.count(this.root, x, y, -1);
    } else sector.fill(walled, crowded);
    this.unlink(sector);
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
    if (wasWhole || quad.nearSectors === 0) this.unlink(quad);
  }

  private unlink(quad: Quad): void {
    if (!this.isAllDirty) for (const room of this.root.collect(padded(quad, 1), [])) room.links = undefined;
  }
}
