import { ANY_FLOAT } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { TOLL } from '../../kernel/generated/layout.js';
import type { LinkEnd } from '../../level/links.js';
import type { Lattice } from '../terrain/lattice.js';
import { NO_REGION, type Terrain } from '../terrain/types.js';
import { findWays, type Node, type Way } from '../terrain/ways.js';
import type { Room } from './room.js';
import { RoomGraph } from './roomGraph.js';

export const ANY_REGION = -2;
/** What a room takes with its neighbours and its share of the tree that finds it, roughly. */
const ROOM_BYTES = 250;

/**
 * A level, for one class of disc, as rooms: convex pieces of the ground where its centre can be. It follows from the
 * terrain alone, whatever edits led there, so it is never saved. A subclass cuts the rooms, and this class joins them up.
 */
export abstract class RoomMap {
  /** The point of the room that `locate` or `nearest` last found, in cells, and the height of the floor there. */
  foundX = ANY_FLOAT;
  foundY = ANY_FLOAT;
  foundZ = ANY_FLOAT;
  /** As of the last numbering of regions. */
  bytes = 0;
  /** By number, as of the last numbering. */
  rooms: Room[] = [];
  /** Whether its rooms are polygons along exact walls, and the mesh that they were cut from. */
  readonly isExact: boolean;
  readonly mesh: object | undefined;
  readonly layer: number;
  protected isDirty = true;
  protected foundWays: Way[] | undefined = undefined;
  /** The rooms again, region by region, and where each region starts among them. */
  protected byRegion: Room[] = [];
  protected regionStarts: number[] = [];
  private hasRegions = false;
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
  }

  /** Notes that obstacles changed in an area, given in simulation units. */
  abstract touch(area: Rect): void;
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
  protected abstract mouthAt(end: Spot): Node | undefined;
  protected abstract cutRooms(): void;
  /** In an order that depends only on the rooms. */
  protected abstract listRooms(): Room[];
  protected abstract findNeighbours(room: Room): Room[];

  /** The ways through links. */
  get ways(): Way[] {
    return (this.foundWays ??= findWays(this.terrain.level, this.pass, (end) => this.mouthFor(end)));
  }

  /** What going in among blockers costs a route, in cells. */
  get toll(): number {
    return Math.min(this.terrain.settings.maxHoldDetour / this.lattice.cell || TOLL, TOLL);
  }

  /** The rooms as the kernel searches them. */
  get graph(): RoomGraph {
    this.label();
    return (this.kernelGraph ??= RoomGraph.of(this.terrain.level.unit, this.rooms));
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
    if (this.isDirty || !this.hasRegions) this.label();
    return room ? room.region : NO_REGION;
  }

  neighboursOf(room: Room): Room[] {
    return (room.neighbours ??= this.findNeighbours(room));
  }

  /** Numbers the rooms and the regions. */
  label(): void {
    if (this.isDirty) this.update();
    if (this.hasRegions) return;
    this.hasRegions = true;
    const rooms = (this.rooms = this.listRooms());
    this.bytes = rooms.length * ROOM_BYTES;
    for (let number = 0; number < rooms.length; number++) {
      rooms[number].number = number;
      rooms[number].region = NO_REGION;
    }
    const reached: Room[] = (this.byRegion = []);
    const starts = (this.regionStarts = [0]);
    for (let number = 0, at = 0; number < rooms.length; number++) {
      if (rooms[number].region !== NO_REGION) continue;
      const region = (rooms[number].region = starts.length - 1);
      for (reached.push(rooms[number]); at < reached.length; at++) {
        const neighbours = this.neighboursOf(reached[at]);
        for (let k = 0; k < neighbours.length; k++) {
          if (neighbours[k].region !== NO_REGION) continue;
          neighbours[k].region = region;
          reached.push(neighbours[k]);
        }
      }
      starts.push(at);
    }
  }

  protected mouthFor(end: LinkEnd): Node | undefined {
    return this.mouthAt(this.terrain.level.placeAt(end, this.lattice.radius, this.layer));
  }

  protected update(): void {
    this.isDirty = this.hasRegions = false;
    this.dispose();
    this.reach.clear();
    this.cutRooms();
  }
}
