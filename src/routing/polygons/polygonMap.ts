import { MAX_COORDINATE } from '../../base/limits.js';
import { mix } from '../../base/random.js';
import { boundsOf, distanceTo, overlaps, padded } from '../../base/rects.js';
import { ANY_FLOAT, length } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { FaceWord, WALL } from '../../kernel/generated/layout.js';
import { Disc } from '../../level/collider.js';
import type { Link } from '../../level/links.js';
import { type Branch, Room, roomsIn } from '../graph/room.js';
import { ANY_REGION, RoomMap } from '../graph/roomMap.js';
import type { Node } from '../terrain/ways.js';
import { centreOf, Closest, type Polygon, type Segment, sidesOf, split, stretchAlong } from './convex.js';
import { Cutter, type Piece } from './cutter.js';

/** A patch with anything on it is halved until it is no wider than this many wall tiles, and this many radii. */
const LEAF_TILES = 16;
const LEAF_RADII = 8;
/** A patch counts as near what lies within this share of its size, so that rooms grow by steps away from walls. */
const GRADING = 0.25;
/** In simulation units. The ends of a gate are moved in this far, so that a bend is plainly on one side of a wall. */
const INSET = 0.05;
/** In radii: how far from a disc's centre its room may be. Less than the way through the thinnest wall. */
const BESIDE = 0.95;
/** In simulation units: a bend this near to touching a wall is a corner. */
const TOUCHING = 2;
/** The open plane, off the round numbers where walls stand, so that halving it leaves no slivers beside them. */
const [LOW, HIGH] = [-1.25 * MAX_COORDINATE - 0.3, 1.37 * MAX_COORDINATE];
const PLANE = [LOW, LOW, HIGH, LOW, HIGH, HIGH, LOW, HIGH];

/** The ground that an edit may reshape. A link only has the patches near its ends halved. */
type Edit = Rect & { link?: Link };

class PolygonRoom extends Room {
  readonly corners: Polygon;
  /** The rooms of one point that it holds, at the ends of links. */
  mouths: PolygonRoom[] | undefined = undefined;

  constructor(
    { corners, box, cost, isCrowded }: Piece,
    readonly face: number,
    cell: number,
    readonly host?: PolygonRoom,
  ) {
    const [minX, minY, maxX, maxY] = [box.minX, box.minY, box.maxX, box.maxY].map(
      (units, k) => (k < 2 ? Math.floor : Math.ceil)(units / cell) | 0,
    );
    super(minX, minY, maxX, maxY, cost, isCrowded, host !== undefined);
    this.corners = corners;
    this.box = box;
    this.shape = corners.reduce((hash, units) => mix(hash, units * 1024), face) + 1;
  }
}

/** A convex part of a face of the mesh, or of the open plane. It has two halves, or rooms. */
class Patch {
  parts: Patch[] | undefined = undefined;
  rooms: PolygonRoom[] = [];
  /** Whether it was cut with more than the mesh in mind. */
  isCluttered = false;
  readonly box: Rect;

  constructor(readonly corners: Polygon) {
    this.box = boundsOf(corners);
  }
}

/** The rooms of a level with exact walls: each face of its mesh, or the open plane, less all that is too near a wall. */
export class PolygonMap extends RoomMap {
  private readonly cutter = new Cutter(this.terrain, this.lattice, this.pass, this.layer);
  /** One for each face. */
  private readonly patches: Patch[] = [];
  private readonly edits: Edit[] = [];
  /** For the node of each mouth: the room that holds it, and its own room. */
  private readonly hosts = new WeakMap<Node, PolygonRoom>();
  private readonly mouthRooms = new WeakMap<Node, PolygonRoom>();
  /** Listed on first need after a change. */
  private allRooms: PolygonRoom[] | undefined = undefined;
  private readonly disc = new Disc();
  /** The state of a nearest-room query. */
  private readonly closest = new Closest();
  private bestSquared = ANY_FLOAT;
  private best: PolygonRoom | undefined = undefined;

  protected noteEdit(area: Rect, link?: Link): void {
    const near = padded(area, this.cutter.reach + this.terrain.settings.wallTileSize);
    if (this.patches.length > 0) this.edits.push({ ...near, link });
  }

  roomAt(node: Node): Room | undefined {
    const { cell } = this.lattice;
    return this.mouthRooms.get(node) ?? this.locate({ x: node.x * cell, y: node.y * cell, z: node.z });
  }

  locate(spot: Spot): PolygonRoom | undefined {
    if (this.isDirty) this.update();
    const { closest, disc } = this;
    const { collider, mesh } = this.terrain.level;
    closest.fromX = disc.x = spot.x;
    closest.fromY = disc.y = spot.y;
    this.foundZ = disc.z = spot.z;
    const face = mesh ? collider.faceUnder(disc) : 0;
    this.best = undefined;
    this.bestSquared = BESIDE * BESIDE * this.lattice.radius * this.lattice.radius;
    this.descend(this.patches[face]);
    if (mesh && this.bestSquared > INSET * INSET) this.lookBeside(face);
    if (this.best) this.settleIn(this.best);
    return this.best;
  }

  stepOut(room: PolygonRoom): Room {
    this.best = room;
    this.bestSquared = 2 * this.lattice.cell * this.lattice.cell;
    for (const other of this.neighboursOf(room))
      if (!other.isCrowded && !other.isMouth) this.consider(other as PolygonRoom);
    this.settleIn(this.best);
    return this.best;
  }

  nearest(spot: Spot, region = ANY_REGION): Room | undefined {
    this.joinUp();
    const { closest } = this;
    const { mesh } = this.terrain.level;
    const isWanted = (room: PolygonRoom): boolean =>
      !room.host && (region === ANY_REGION || this.canReach(region, this.regionOf(room)));
    let best: PolygonRoom | undefined;
    let least = Infinity;
    closest.fromX = spot.x;
    closest.fromY = spot.y;
    for (const room of (this.allRooms ??= this.listRooms())) {
      if (distanceTo(room.box, spot.x, spot.y) >= least || !isWanted(room)) continue;
      closest.measure(room.corners);
      const distance = length(
        Math.sqrt(closest.squared),
        mesh ? mesh.heightAt(room.face, closest.x, closest.y) - spot.z : 0,
      );
      if (distance < least) [best, least] = [room, distance];
    }
    this.foundZ = spot.z;
    if (best) this.settleIn(best);
    return best;
  }

  settleIn({ corners, face }: PolygonRoom): void {
    const { closest } = this;
    const { mesh } = this.terrain.level;
    closest.measure(corners);
    if (closest.squared > 0) {
      const [x, y] = centreOf(corners);
      const share = INSET / (INSET + length(x - closest.x, y - closest.y));
      closest.x += (x - closest.x) * share;
      closest.y += (y - closest.y) * share;
    }
    this.foundX = closest.x / this.lattice.cell;
    this.foundY = closest.y / this.lattice.cell;
    if (mesh) this.foundZ = mesh.heightAt(face, closest.x, closest.y);
  }

  isCorner({ x, y, z }: Node): boolean {
    const { disc, lattice } = this;
    const { collider, mesh } = this.terrain.level;
    disc.x = x * lattice.cell;
    disc.y = y * lattice.cell;
    disc.z = z;
    disc.radius = Math.max(lattice.radius, mesh?.source.erodedBy ?? 0) + TOUCHING;
    disc.layer = this.layer;
    return (
      !collider.fits(disc) || this.terrain.blockers.of(this.pass).findOverlap(disc.x, disc.y, 1.2 * disc.radius, z) >= 0
    );
  }

  nodeBy(spot: Spot): Node | undefined {
    const host = this.locate(spot);
    if (!host) return undefined;
    const node = this.foundNode();
    this.hosts.set(node, host);
    return node;
  }

  protected placeMouths(): void {
    if (this.isDirty) this.update();
  }

  protected cutRooms(): void {
    const { mesh } = this.terrain.level;
    const changed: Rect[] = [];
    this.allRooms = undefined;
    for (let face = this.patches.length; face < (mesh?.faceCount ?? 1); face++)
      this.fill((this.patches[face] = new Patch(mesh?.cornersOf(face) ?? PLANE)), face);
    for (const edit of this.edits.splice(0))
      for (const face of this.facesIn(edit)) this.fill(this.patches[face], face, edit, changed);
    for (const box of changed) this.mouths.touch(box);
    for (const host of new Set(this.mouths.refresh().map((node) => this.hosts.get(node)!))) {
      this.listMouths(host);
      changed.push(host.box);
    }
    for (const box of changed) this.noteChange(padded(box, 1));
  }

  private listMouths(host: PolygonRoom): void {
    const { cell } = this.lattice;
    const byShape = new Map<number, PolygonRoom>();
    for (const node of this.mouths.nodesNear(host.box)) {
      if (this.hosts.get(node) !== host) continue;
      const corners = [node.x * cell, node.y * cell];
      const mouth = this.roomOf({ ...host, corners, box: boundsOf(corners) }, host.face, host);
      // Links may share an end, and then they share its room.
      if (!byShape.has(mouth.shape)) byShape.set(mouth.shape, mouth);
      this.mouthRooms.set(node, byShape.get(mouth.shape)!);
    }
    host.mouths = [...byShape.values()];
  }

  protected listRooms(box?: Rect): PolygonRoom[] {
    const rooms: PolygonRoom[] = [];
    for (const face of box ? this.facesIn(box) : this.patches.keys()) roomsIn(this.patches[face], box, rooms);
    return rooms.concat(rooms.flatMap(({ mouths = [] }) => mouths));
  }

  protected findNeighbours(room: PolygonRoom): Room[] {
    const { mesh } = this.terrain.level;
    const { cell } = this.lattice;
    const neighbours: PolygonRoom[] = [];
    const gates: number[] = (room.gates = []);
    // A side runs from the right to the left of one who leaves by it.
    const meet = (other: PolygonRoom, side: Segment | undefined): void => {
      if (!side || other === room || neighbours.includes(other)) return;
      const { x, y, toX, toY } = side;
      const share = Math.min(INSET / length(toX - x, toY - y), 0.5);
      const [inX, inY] = [(toX - x) * share, (toY - y) * share];
      neighbours.push(other);
      gates.push((toX - inX) / cell, (toY - inY) / cell, (x + inX) / cell, (y + inY) / cell);
    };
    const roomsBy = (branch: Branch<PolygonRoom>, { x, y, toX, toY }: Segment): PolygonRoom[] =>
      roomsIn(branch, padded(boundsOf([x, y, toX, toY]), 1));
    for (const mouth of room.host ? [room] : (room.mouths ?? [])) meet(room.host ?? mouth, sidesOf(mouth.corners)[0]);
    if (room.host) return neighbours;
    const patch = this.patches[room.face];
    const near = { box: room.box, parts: undefined, rooms: roomsIn(patch, padded(room.box, 1)) };
    for (const side of room.corners === patch.corners ? [] : sidesOf(room.corners))
      for (const other of roomsBy(near, side)) meet(other, stretchAlong(other.corners, side));
    for (const whole of mesh?.sidesOf(room.face) ?? []) {
      const side = whole.beyond !== WALL && stretchAlong(room.corners, whole);
      if (!side) continue;
      // Across a crack the two sides are not quite one line, so the other room is measured along its own.
      const back = mesh!.sidesOf(whole.beyond).find(({ beyond }) => beyond === room.face)!;
      for (const other of roomsBy(this.patches[whole.beyond], side)) {
        const theirs = stretchAlong(other.corners, back);
        meet(other, theirs && stretchAlong([theirs.x, theirs.y, theirs.toX, theirs.toY], side, Infinity));
      }
    }
    return neighbours;
  }

  private facesIn(box: Rect): number[] {
    return this.terrain.level.mesh?.tree.collect(box) ?? [0];
  }

  private roomOf(piece: Piece, face: number, host?: PolygonRoom): PolygonRoom {
    const { mesh } = this.terrain.level;
    const { cell } = this.lattice;
    const room = new PolygonRoom(piece, face, cell, host);
    const [x, y] = centreOf(piece.corners);
    const [slopeX, slopeY] = [FaceWord.slopeX, FaceWord.slopeY].map((word) => (mesh?.read(face, word) ?? 0) * cell);
    room.floor = [x / cell, y / cell, mesh?.heightAt(face, x, y) ?? 0, slopeX, slopeY];
    return room;
  }

  /** Cuts a patch, or only what an edit may have changed in it. Adds the boxes of the patches that it cut to `changed`. */
  private fill(patch: Patch, face: number, edit?: Edit, changed?: Rect[]): void {
    const { cutter } = this;
    const { box, corners } = patch;
    const [width, height] = [box.maxX - box.minX, box.maxY - box.minY];
    // A face of a mesh heeds only what is on it, or an edit would have to look at faces far round it.
    const near = this.mesh ? box : padded(box, GRADING * Math.max(width, height));
    if (edit && !overlaps(near, edit)) return;
    const isCluttered = cutter.isCluttered(near);
    const isLarge =
      Math.max(width, height) >
      Math.max(LEAF_TILES * this.terrain.settings.wallTileSize, LEAF_RADII * this.lattice.radius);
    if (isCluttered && isLarge && patch.parts)
      return patch.parts.forEach((part) => this.fill(part, face, edit, changed));
    if (edit && isCluttered === patch.isCluttered && (edit.link || !overlaps(box, edit))) return;
    changed?.push(box);
    patch.isCluttered = isCluttered;
    patch.parts = undefined;
    patch.rooms = [];
    if (isCluttered && isLarge) {
      const halves =
        width > height ? split(corners, 1, 0, box.minX + width / 2) : split(corners, 0, 1, box.minY + height / 2);
      for (const part of (patch.parts = halves.map((half) => new Patch(half!)))) this.fill(part, face);
    } else patch.rooms = cutter.cut(corners, box, face, isCluttered).map((piece) => this.roomOf(piece, face));
  }

  private descend({ parts, rooms }: Patch): void {
    const { fromX, fromY } = this.closest;
    for (let k = 0; parts && k < 2; k++)
      if (distanceTo(parts[k].box, fromX, fromY) < this.lattice.radius) this.descend(parts[k]);
    for (let k = 0; k < rooms.length && this.bestSquared > 0; k++) this.consider(rooms[k]);
  }

  private consider(room: PolygonRoom): void {
    const { closest } = this;
    const toBox = distanceTo(room.box, closest.fromX, closest.fromY);
    if (toBox * toBox >= this.bestSquared) return;
    closest.measure(room.corners);
    if (closest.squared >= this.bestSquared) return;
    this.bestSquared = closest.squared;
    this.best = room;
  }

  /** Goes on into the faces that can be walked to within the best distance so far. */
  private lookBeside(face: number): void {
    const faces = new Set([face]);
    for (const seen of faces) {
      this.descend(this.patches[seen]);
      for (const { x, y, toX, toY, beyond } of this.terrain.level.mesh!.sidesOf(seen)) {
        this.closest.measure([x, y, toX, toY]);
        if (beyond !== WALL && this.closest.squared < this.bestSquared) faces.add(beyond);
      }
    }
  }
}
