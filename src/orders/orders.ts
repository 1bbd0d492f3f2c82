import { ANY_FLOAT } from '../base/scalars.js';
import type { Spot } from '../base/spots.js';
import type { FormationShape } from '../base/types.js';
import type { Navigation } from '../routing/navigation.js';
import type { Corner } from '../routing/path/corners.js';
import { NO_ROUTE } from '../routing/terrain/types.js';
import { passOfBuild, radiusOfBuild } from './build.js';

/** What was asked for, in simulation units. */
export interface Order {
  goalX: number;
  goalY: number;
  goalZ: number;
  shape: FormationShape;
  /** A unit vector, or 0, 0 for the way of travel. */
  facingX: number;
  facingY: number;
  matchSpeed: boolean;
  /** 0 for a formation. */
  arriveRadius: number;
  waitsForWay: boolean;
  /** The entity that is followed, `NOT_FOLLOWING` or `TARGET_GONE`. */
  followed: number;
  /** From its centre to the nearest followers' centres; 0 for as near as fits. */
  followDistance: number;
  /** How near counts as there: from an agent's edge to a target or a building. Or `NO_RANGE`. */
  range: number;
  needsSight: boolean;
  /** It was given with `interrupt`. */
  interrupts: boolean;
  keepRanks: boolean;
  /** How many of a box stand abreast, or 0 for a square. */
  columns: number;
  /** For members with places of their own: each one's id, and how far forward and left. No list here is ever changed. */
  offsets: readonly number[];
  /** x, y and z of each point of a patrol, starting with the goal. */
  beat: readonly number[];
  /** A patrol makes for its next point once its middle is this near to the present one. */
  turnsWithin: number;
  /** The corners of a building to approach or, with a thickness, the centre of a round one. */
  outline: readonly number[];
  thickness: number;
}

export const NOT_FOLLOWING = -1;
export const TARGET_GONE = -2;
export const NO_GROUP = -1;
export const NO_RANGE = -1;
/** Values of the `ring` extra, beside a ring's number + 1. */
export const NO_PLACE = 0;
export const GAVE_UP = 255;

export const PLAIN_ORDER: Order = {
  ...{
    goalX: 0,
    goalY: 0,
    goalZ: 0,
    shape: 'blob',
    facingX: 0,
    facingY: 0,
    matchSpeed: false,
    arriveRadius: 0,
    waitsForWay: false,
  },
  ...{
    followed: NOT_FOLLOWING,
    followDistance: 0,
    range: NO_RANGE,
    needsSight: false,
    interrupts: false,
    keepRanks: false,
  },
  ...{ columns: 0, offsets: [], beat: [], turnsWithin: 0, outline: [], thickness: 0 },
};

/** Whether its members stand by a target or a building, and whether they march as a body. */
export const isStation = ({ followed, outline }: Order): boolean => followed !== NOT_FOLLOWING || outline.length > 0;
export const isMarch = ({ keepRanks, beat, isWaiting }: Group): boolean => (keepRanks && !isWaiting) || beat.length > 0;

/** Members whose speeds are within this ratio share a route, although a timed link costs each what it would walk. */
const SAME_SPEED = 1.25;

/** The place, with its floor, if an agent fits there and can get there. */
export type Ground = (x: number, y: number) => Spot | undefined;

/** The places round a target for agents of one build. */
export interface Rings {
  /** A ring's points, in order round the target. */
  pointsOf(ring: number): Spot[];
  /** For circles, whose points may lie in walls. Rings that hug the walls have none, as all of theirs can be stood on. */
  ground?: Ground;
}

/** A group on the march. */
export interface March {
  /** The corners that are left, and a sum that changes with the members. */
  way: Corner[];
  roll: number;
  /** Its speed, and its turning in radians a second. */
  speed: number;
  turn: number;
  /** Seconds for which another body has been in its way. */
  waited: number;
  /** It stands where it does not fit, in whatever shape there is room for. */
  isNarrow: boolean;
}

/** The members of an order that route to one anchor. Plain data. */
export interface Group extends Order {
  readonly number: number;
  /** The goal, or the nearest that the members can get to it. */
  anchorX: number;
  anchorY: number;
  anchorZ: number;
  /** From the anchor to the furthest slot. */
  extent: number;
  /** From the anchor to the furthest corner that a member has to go round to get to its slot. */
  detour: number;
  /** The time from which its slots are to be planned, or 0 once they have been. Until then all make for the anchor. */
  slotsDueAt: number;
  /** The goal is out of reach, and the members wait for a way to open. */
  isWaiting: boolean;
  /** Walls have changed since its slots were planned. */
  isOutdated: boolean;
  /** The speed that members keep to, or 0. */
  pace: number;
  /** A unit vector: the way of travel, or the way that its ranks face. 0, 0 for none. */
  headingX: number;
  headingY: number;
  /** Of the target that it follows, and how far that has gone since its followers last chose their places afresh. */
  velocityX: number;
  velocityY: number;
  drift: number;
  /** The times at which it was last looked at, had its places planned, and had its anchor checked. */
  reviewedAt: number;
  plannedAt: number;
  anchoredAt: number;
  march: March | null;
  /** Agents that have it as a current, queued or last order; and as an unfinished current one. */
  references: number;
  walkers: number;
  /** Pairs of a build and its route: one pair for each class of radius and each pass. */
  routes: number[];
}

export const goalOf = ({ goalX: x, goalY: y, goalZ: z }: Order): Spot => ({ x, y, z });
/** Whether the target that it follows does. */
export const isWalking = (group: Group): boolean => group.velocityX !== 0 || group.velocityY !== 0;
/** The way that its formation faces. */
export const frontOf = (group: Group): [number, number] =>
  group.facingX || group.facingY ? [group.facingX, group.facingY] : [group.headingX, group.headingY];
export const anchorOf = ({ anchorX: x, anchorY: y, anchorZ: z }: Group): Spot => ({ x, y, z });

/** An order that an agent has yet to start or resume. The slot is in quanta. */
export interface QueuedOrder {
  group: number;
  slotX: number;
  slotY: number;
  slotZ: number;
}

/** The groups, by number, and each agent's queue. */
export class Orders {
  groups: (Group | undefined)[] = [];
  freeNumbers: number[] = [];
  /** By agent id, for those that have one. */
  readonly queues = new Map<number, QueuedOrder[]>();
  /** How many groups follow an entity. */
  followingGroups = 0;
  /** Whether the running orders cannot wait for their turn, as a target has gone or a march has begun. */
  isReviewDue = false;
  /** Whether any agent has the `FOLLOWED` flag. */
  hasMarkedTargets = false;
  /** Seconds until goals may next be looked into, as some may have been cut off or opened up. */
  reviewDelay = ANY_FLOAT;
  /** Seconds until contested ground may be planned again. */
  sharingDelay = ANY_FLOAT;
  /** Whether there was anything to route round in the last step. */
  isRouting = false;
  /** The index from which waypoints are next handed out. */
  aimCursor = 0;
  /** The agents below this index have yet to be looked at by the running review of goals. */
  reviewCursor = 0;
  /** The squares of ground in which agents stand engaged or paused, as of a step. */
  readonly standers = { time: -Infinity, squares: new Set<number>() };
  /** Rings along walls, with the settings and a point of the region that they were made for. Emptied when the level changes. */
  readonly keptRings = new Map<string, { rings: Rings; config: object; from: Spot }>();
  /** The groups that follow each entity. Made on first need, which is after a load has named their targets. */
  private byTarget: Map<number, Set<Group>> | undefined = undefined;

  constructor(private readonly navigation: Navigation) {
    this.reviewDelay = this.sharingDelay = 0;
  }

  createGroup(order: Order, { x: anchorX, y: anchorY, z: anchorZ }: Spot): Group {
    const number = this.freeNumbers.pop() ?? this.groups.length;
    if (order.followed !== NOT_FOLLOWING) this.followingGroups++;
    // Fields that will hold fractions start as one, so that all groups have one shape.
    const group: Group = (this.groups[number] = {
      goalX: order.goalX,
      goalY: order.goalY,
      goalZ: order.goalZ,
      shape: order.shape,
      facingX: order.facingX,
      facingY: order.facingY,
      matchSpeed: order.matchSpeed,
      arriveRadius: order.arriveRadius,
      waitsForWay: order.waitsForWay,
      followed: order.followed,
      followDistance: order.followDistance,
      range: order.range,
      needsSight: order.needsSight,
      interrupts: order.interrupts,
      keepRanks: order.keepRanks,
      columns: order.columns,
      offsets: order.offsets,
      beat: order.beat,
      turnsWithin: order.turnsWithin,
      outline: order.outline,
      thickness: order.thickness,
      number,
      anchorX,
      anchorY,
      anchorZ,
      extent: ANY_FLOAT,
      detour: ANY_FLOAT,
      slotsDueAt: ANY_FLOAT,
      isWaiting: false,
      isOutdated: false,
      pace: ANY_FLOAT,
      headingX: ANY_FLOAT,
      headingY: ANY_FLOAT,
      velocityX: ANY_FLOAT,
      velocityY: ANY_FLOAT,
      drift: ANY_FLOAT,
      reviewedAt: -Infinity,
      plannedAt: -Infinity,
      anchoredAt: -Infinity,
      march: null,
      references: 0,
      walkers: 0,
      routes: [],
    });
    group.extent = group.detour = group.slotsDueAt = group.pace = group.drift = 0;
    group.headingX = group.headingY = group.velocityX = group.velocityY = 0;
    this.fileByTarget(group);
    return group;
  }

  loseTarget(entity: number): void {
    if (this.followingGroups === 0) return;
    if (!this.byTarget) {
      this.byTarget = new Map();
      for (const group of this.groups) if (group) this.fileByTarget(group);
    }
    for (const group of this.byTarget.get(entity) ?? []) group.followed = TARGET_GONE;
    this.isReviewDue ||= this.byTarget.has(entity);
    this.byTarget.delete(entity);
  }

  private fileByTarget(group: Group): void {
    if (group.followed < 0) return;
    this.byTarget?.set(group.followed, (this.byTarget.get(group.followed) ?? new Set<Group>()).add(group));
  }

  /** Drops one reference. */
  release(number: number): void {
    const group = this.groups[number]!;
    if (--group.references > 0) return;
    if (group.followed !== NOT_FOLLOWING) this.followingGroups--;
    const followers = this.byTarget?.get(group.followed);
    if (followers?.delete(group) && followers.size === 0) this.byTarget!.delete(group.followed);
    this.groups[number] = undefined;
    this.freeNumbers.push(number);
  }

  /** Call only for a group that has or is about to get a walker: the last one to stop lets the routes go. */
  routeOf(group: Group, build: number, speed: number, previous = NO_ROUTE): number {
    let route = this.findRoute(group, build, speed);
    if (route !== NO_ROUTE) return route;
    // Speed matters only to what a link costs, and agents of one goal otherwise share a route.
    const linkSpeed = this.navigation.terrain.level.links.timed.size > 0 ? speed : 0;
    route = this.navigation.acquire(
      group.anchorX,
      group.anchorY,
      radiusOfBuild(build),
      previous,
      passOfBuild(build),
      linkSpeed,
      group.anchorZ,
    );
    group.routes.push(build, route);
    return route;
  }

  /** `NO_ROUTE` if the group has none for this build and about this speed yet. */
  findRoute({ routes }: Group, build: number, speed: number): number {
    for (let k = 0; k < routes.length; k += 2) {
      const own = this.navigation.routes.all[routes[k + 1]]!.speed;
      if (own > 0 && speed > 0 && Math.max(own, speed) > SAME_SPEED * Math.min(own, speed)) continue;
      if (routes[k] === build || this.navigation.suits(routes[k + 1], radiusOfBuild(build), passOfBuild(build)))
        return routes[k + 1];
    }
    return NO_ROUTE;
  }

  /** Starts the group's routes from those of an earlier anchor, which steer members that are far away meanwhile. */
  inheritRoutes(group: Group, earlier: readonly number[]): void {
    for (let k = 0; k < earlier.length; k += 2)
      this.routeOf(group, earlier[k], this.navigation.routes.all[earlier[k + 1]]!.speed, earlier[k + 1]);
  }

  moveAnchor(group: Group, { x, y, z }: Spot): void {
    const earlier = group.routes;
    group.anchorX = x;
    group.anchorY = y;
    group.anchorZ = z;
    group.detour = 0;
    if (earlier.length === 0) return;
    group.routes = [];
    this.inheritRoutes(group, earlier);
    this.releaseRoutes(earlier);
  }

  releaseRoutes(routes: number[]): void {
    for (let k = 1; k < routes.length; k += 2) this.navigation.release(routes[k]);
    routes.length = 0;
  }

  clear(): void {
    this.groups = [];
    this.freeNumbers = [];
    this.queues.clear();
    this.keptRings.clear();
    this.standers.time = -1;
    this.byTarget = undefined;
    this.followingGroups = this.reviewDelay = this.sharingDelay = this.aimCursor = this.reviewCursor = 0;
    this.hasMarkedTargets = this.isReviewDue = this.isRouting = false;
  }
}
