import { ANY_FLOAT } from '../base/scalars.js';
import type { Field } from './field/field.js';
import type { RoomBounds } from './graph/roomGraph.js';
import type { RoomMap } from './graph/roomMap.js';
import { Tree } from './path/tree.js';
import { NO_ROUTE } from './terrain/types.js';
import type { Node } from './terrain/ways.js';

/** What a route takes before it has any legs, roughly, and what each waiting place adds. */
const ROUTE_BYTES = 512;
const WAITING_BYTES = 16;

/** The way to one goal for one class of disc with one pass. Times are in milliseconds of simulated time. */
export class Route {
  /** The goal and the largest radius that has asked for it. */
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  z = ANY_FLOAT;
  radius = ANY_FLOAT;
  pass = 0;
  /** What a second on a link costs, in simulation units. */
  speed = ANY_FLOAT;
  references = 0;
  /** An earlier route that steers those who are far away, and how far the goal has travelled from that one's. */
  base = NO_ROUTE;
  drift = ANY_FLOAT;
  usedAt = 0;
  /** When it was made or, for a chase, when its field was. */
  startedAt = 0;
  /** 0 until the first search. */
  searchedAt = 0;
  /** Since when it has been out of date, and since when somebody has been waiting; 0 for not. */
  staleSince = 0;
  waitingSince = 0;
  /** It leads to a moving player. Its field covers all round that, and its tree is only for those beyond. */
  isChase = false;
  /** The name that orders find it by; empty for a chase, and after a start over. */
  key = '';
  /** Left empty by a start over, until it is next needed. */
  knownMap: RoomMap | undefined = undefined;
  readonly tree = new Tree();
  /** A node for each room in which somebody waits for a search, by `keyOfRoom`. */
  readonly waiting = new Map<number, Node>();
  field: Field | undefined = undefined;
  /** The field before, which steers wherever the new one has yet to reach. */
  oldField: Field | undefined = undefined;
  /** For a chase: the highest cost to go that has been read since its field was renewed, and how far that must grow. */
  askedCost = ANY_FLOAT;
  neededCost = ANY_FLOAT;

  constructor(
    readonly id: number,
    private readonly findMap: (route: Route) => RoomMap,
  ) {}

  get map(): RoomMap {
    return (this.knownMap ??= this.findMap(this));
  }

  get bytes(): number {
    const fields = (this.field?.bytes ?? 0) + (this.oldField?.bytes ?? 0);
    return ROUTE_BYTES + this.tree.bytes + this.waiting.size * WAITING_BYTES + fields;
  }

  /** Drops all that searches found or were to find. */
  forgetTree(): void {
    this.tree.load([]);
    this.waiting.clear();
    this.searchedAt = this.staleSince = this.waitingSince = 0;
    if (this.field) this.field.coveredLegs = 0;
  }

  dropOutdated(): void {
    this.tree.dropOutdated();
    if (this.tree.end === 0) this.searchedAt = 0;
    if (this.field) this.field.coveredLegs = 0;
  }

  /** Makes the field the old one. */
  retireField(): void {
    this.oldField?.dispose();
    this.oldField = this.field;
    this.field = undefined;
  }

  forgetFields(): void {
    this.retireField();
    this.retireField();
  }
}

export const keyOfRoom = ({ minX, minY, shape }: RoomBounds): number => minY * (1 << 22) + minX + shape;
