import { ANY_FLOAT } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { TOLL } from '../../kernel/generated/layout.js';
import type { Link } from '../../level/links.js';
import type { Lattice } from '../terrain/lattice.js';
import { NO_REGION, type Terrain } from '../terrain/types.js';
import { findWays, type Node, type Way } from '../terrain/ways.js';
import { Mouths } from './mouths.js';
import { Regions } from './regions.js';
import type { Room } from './room.js';
import { RoomGraph } from './roomGraph.js';

export const ANY_REGION = -2;
/** What a room takes with its neighbours and its share of the tree that finds it, roughly. */
const ROOM_BYTES = 250;
/** Regions are found afresh, which frees their old numbers, after edits to this many times the rooms, and this many more. */
const TURNOVER = 4;
const LEAST_TURNOVER = 1024;

/**
 * A level, for one class of disc, as rooms: convex pieces of the ground where its centre can be. It follows from the
 * terrain alone, whatever edits led there, so it is never saved. A subclass cuts the rooms, and this class joins them up.
 */
export abstract class RoomMap {
  /** The point of the room that `locate` or `nearest` last found, in cells, and the height of the floor there. */
  foundX = ANY_FLOAT;
  foundY = ANY_FLOAT;
  foundZ = ANY_FLOAT;
  /** As of the last time that all regions were found. */
  bytes = 0;
  /** Whether its rooms are polygons along exact walls, and the mesh that they were cut from. */
  readonly isExact: boolean;
  readonly mesh: object | undefined;
  readonly layer: number;
  protected isDirty = true;
  protected readonly mouths: Mouths;
  private foundWays: Way[] | undefined = undefined;
  /** Undefined while all are to be found afresh. */
  protected regions: Regions | undefined = undefined;
  /** The boxes in which rooms have changed since the regions and the graph last heard. */
  private readonly changed: Rect[] = [];
  private turnoverLeft = 0;
  private kernelGraph: RoomGraph | undefined = undefined;
  /** The regions that links lead to from each, for those that have been asked about. */
  private readonly reach = new Map<number, Set<number>>();

  constructor(
    readonly terrain: Terrain,
    readonly lattice: Lattice,
    readonly pass: number,
  ) {
    this.layer = terrain.level.layerOf(pass);
    this.isExact = terrain.level.isExact;
    this.mesh = terrain.level.mesh;
    this.mouths = new Mouths(this);
  }

  abstract roomAt(node: Node): Room | undefined;
  /** The room that the disc is in or beside. */
  abstract locate(spot: Spot): Room | undefined;
  /** After `locate` found a crowded room: the free one beside it that the disc is leaning in from, or the same. */
  abstract stepOut(room: Room): Room;
  /** The nearest room, however far, that can be reached from a region. */
  abstract nearest(spot: Spot, region?: number): Room | undefined;
  /** Moves the found point into another room. */
  abstract settleIn(room: Room): void;
  /** Whether an obstacle juts out at a point where rooms meet. */
  abstract isCorner(node: Node): boolean;
  /** Where a route enters or leaves a link, given the nearest place to its end at which the disc fits. */
  abstract nodeBy(spot: Spot): Node | undefined;
  protected abstract noteEdit(area: Rect, link?: Link): void;
  /** Brings the mouths up to date. */
  protected abstract placeMouths(): void;
  protected abstract cutRooms(): void;
  /** Those that reach into a box, in the units of `Room.box`, or all. Their order depends only on the rooms. */
  protected abstract listRooms(box?: Rect): Room[];
  protected abstract findNeighbours(room: Room): Room[];

  /** The ways through links. On a lattice they need no rooms, so a chase over a vast level never cuts any. */
  get ways(): Way[] {
    if (!this.foundWays) this.placeMouths();
    return (this.foundWays ??= findWays(this.terrain.level, this.pass, (link) => this.mouths.nodesOf(link)));
  }

  /** Notes that obstacles changed in an area, given in simulation units, or that a link with an end there came or went. */
  touch(area: Rect, link?: Link): void {
    this.isDirty = true;
    this.foundWays = undefined;
    this.mouths.touch(area, link);
    this.noteEdit(area, link);
  }

  /** What going in among blockers costs a route, in cells. */
  get toll(): number {
    return Math.min(this.terrain.settings.maxHoldDetour / this.lattice.cell || TOLL, TOLL);
  }

  /** The rooms as the kernel searches them. */
  get graph(): RoomGraph {
    this.joinUp();
    return (this.kernelGraph ??= RoomGraph.of(this.terrain.level.unit, this.listRooms(), this.isExact));
  }

  /** The found point, as a search starts from it: on a lattice, the nearest node. */
  foundNode(): Node {
    const { foundX: x, foundY: y, foundZ: z } = this;
    return this.isExact ? { x, y, z } : { x: Math.round(x) | 0, y: Math.round(y) | 0, z: 0 };
  }

  /** Lets go of what it has in the kernel. */
  dispose(): void {
    this.kernelGraph?.release();
    this.kernelGraph = undefined;
  }

  /** Whether one can get from a region to another, on foot or by links. */
  canReach(from: number, to: number): boolean {
    if (from === to || this.ways.length === 0) return from === to;
    if (!this.reach.has(from)) {
      const regionAt = (node: Node): number => this.regionOf(this.roomAt(node));
      const joins = this.ways.map(({ mouth, exit }) => [regionAt(mouth), regionAt(exit)]);
      const reached = new Set([from]);
      for (const region of reached)
        for (const [mouth, exit] of joins) if (mouth === region && exit !== NO_REGION) reached.add(exit);
      this.reach.set(from, reached);
    }
    return this.reach.get(from)!.has(to);
  }

  regionOf(room: Room | undefined): number {
    return room ? this.joinUp().of(room) : NO_REGION;
  }

  neighboursOf(room: Room): Room[] {
    return (room.neighbours ??= this.findNeighbours(room));
  }

  protected update(): void {
    this.isDirty = false;
    this.reach.clear();
    this.cutRooms();
  }

  /** Call once the rooms in a box are cut, with a box that reaches those beside them too. */
  protected noteChange(box: Rect): void {
    const rooms = this.listRooms(box);
    for (const room of rooms) room.neighbours = undefined;
    this.turnoverLeft -= rooms.length + 1;
    if (this.turnoverLeft < 0) this.regions = undefined;
    else this.changed.push(box);
  }

  /** Brings the regions and the graph up to date with the rooms. */
  protected joinUp(): Regions {
    if (this.isDirty) this.update();
    if (this.regions && this.changed.length === 0) return this.regions;
    const boxes = this.changed.splice(0);
    const rooms = this.regions ? [...new Set(boxes.flatMap((box) => this.listRooms(box)))] : this.listRooms();
    if (!this.regions) {
      this.dispose();
      this.bytes = rooms.length * ROOM_BYTES;
      this.turnoverLeft = TURNOVER * rooms.length + LEAST_TURNOVER;
    }
    (this.regions ??= new Regions((room) => this.joinedTo(room))).mend(rooms);
    this.kernelGraph = this.kernelGraph?.with(rooms);
    return this.regions;
  }

  /** Rounding may leave a sliver of a side that only one of two polygons finds. */
  private joinedTo(room: Room): Room[] {
    const neighbours = this.neighboursOf(room);
    return this.isExact ? neighbours.filter((other) => this.neighboursOf(other).includes(room)) : neighbours;
  }
}
