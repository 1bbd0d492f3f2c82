import { distanceTo, overlaps } from '../base/rects.js';
import { clamp } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { Label } from '../kernel/generated/layout.js';
import { profileOfPass } from '../level/access.js';
import { NO_WAY } from '../level/links.js';
import type { Room } from './graph/room.js';
import type { RoomGraph } from './graph/roomGraph.js';
import { NO_LABEL, Search, type SearchPlan } from './graph/search.js';
import { keepPath, planSearch, WEIGHT } from './path/legs.js';
import {
  ASKED,
  costFrom,
  DISTANCE,
  EXIT_X,
  EXIT_Y,
  LEG_FIELDS,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  NO_LEG,
  OUTDATED,
  TOLLS,
  type Tree,
} from './path/tree.js';
import { keyOfRoom, type Route } from './route.js';
import { Jams } from './terrain/jams.js';
import { SECTOR_NODES } from './terrain/lattice.js';
import { budgetShare, NO_ROUTE, Probe, type Terrain } from './terrain/types.js';
import type { Node } from './terrain/ways.js';

/** Weighted paths run together, so a crowd's have no weight up to this many cells, and only as much as they need after. */
const EXACT_CELLS = 250;
const WEIGHT_PER_CELL = 0.00015;
/** What the fields of a few hundred orders take, for each room of a map. */
const FIELD_BYTES_PER_ROOM = 4096;
/** A stray looks through this many rooms for the route, and takes one this many cells off without proof. */
const JOIN_ROOMS = 16;
const JOIN_CELLS = 32;
/** A search keeps all that it has settled if it was for more rooms than this, and for more than this share of them. */
const MANY_ROOMS = 128;
const CROWDED_SHARE = 0.15;
/** Keeping a room takes as long as settling this many; and the most such work that a search does in a step. */
const KEEP_WORK = 2;
const KEEP_BUDGET = 4000;
/** Rooms: a search that has settled more has taken several steps already. */
const VAST_SEARCH = 50_000;
/** Agents ask more than once a second, so a room that nobody has asked from for this long, in ms, is deserted. */
const DESERTED_MS = 900;

/** A search from a route's goal that is under way. With its rooms and jams, this is enough to run it again to the same point. */
export interface Job {
  route: number;
  plan: SearchPlan;
  /** The rooms that it is for, when somebody last asked from each, and how many of them it has settled. */
  wanted: number[];
  askedAt: number[];
  served: number;
  /** Rooms settled so far. */
  spent: number;
  /** How far it has got with giving paths to the route: through `wanted`, and then perhaps through all labels. */
  kept: number;
  /** It replaces the route's outdated legs, and does not just add to them. */
  isRedo: boolean;
  /** The level has changed since it began. */
  isStale: boolean;
}

/** Grows and redoes the trees of routes. */
export class Planner {
  /** Milliseconds of simulated time; never 0. */
  now = 1;
  /** Rooms settled by all searches. */
  work = 0;
  /** The one search that may outlast a step, the rooms that it runs over, and the jams as they were when it began. */
  job: Job | undefined = undefined;
  graph: RoomGraph | undefined = undefined;
  readonly jams: Jams;
  private readonly search: Search;
  /** For searches that end within one call. */
  readonly scratch: Search;
  private readonly goal = new Probe();
  private goalNode: Node = { x: 0, y: 0, z: 0 };

  constructor(private readonly terrain: Terrain) {
    const { unit } = terrain.level;
    this.jams = new Jams(unit);
    this.search = new Search(unit);
    this.scratch = new Search(unit);
  }

  /** Takes the memory that searches and fields will need, as growing it in a step would copy the whole level. */
  prepare(graph: RoomGraph): void {
    for (const search of [this.search, this.scratch]) search.makeRoom(graph, 0);
    const { level, settings } = this.terrain;
    level.unit.spare(Math.min(graph.count * FIELD_BYTES_PER_ROOM, settings.maxBytes / 4));
  }

  /** The room of the route's goal, or the nearest to it. */
  goalRoom({ map, x, y, z }: Route): Room {
    this.goal.x = x;
    this.goal.y = y;
    this.goal.z = z;
    let room = map.locate(this.goal) ?? map.nearest(this.goal)!;
    if (room.isCrowded) room = map.stepOut(room);
    this.goalNode = map.foundNode();
    return room;
  }

  /** Links a room to the tree, or to the goal, by a short search from one of its nodes. Returns its leg, if any. */
  join(route: Route, start: Room, { x, y }: Node): number {
    const { scratch: search } = this;
    const { map, tree } = route;
    const goalRoom = this.goalRoom(route);
    const { x: goalX, y: goalY } = this.goalNode;
    const { graph } = map;
    if (tree.find(goalRoom) === NO_LEG)
      tree.add(goalRoom, NO_LEG, goalX, goalY, 0, 0, NO_WAY, graph.describe(goalRoom.number, -1, goalX, goalY));
    if (start === goalRoom) return tree.find(start);
    const target = { minX: goalX, minY: goalY, maxX: goalX, maxY: goalY };
    const leastCost = this.terrain.level.areas.leastCost(profileOfPass(route.pass));
    const plan = {
      room: start.number,
      x,
      y,
      target,
      cell: map.lattice.cell,
      weight: 1,
      leastCost,
      shortcut: 1e12,
      toll: map.toll,
      ways: [],
    };
    search.begin(graph, plan, this.terrain.jams.heat);
    let best = NO_LABEL;
    let bestCost = Infinity;
    for (let settled = 0; settled < JOIN_ROOMS && search.bound < bestCost && search.run(1) > 0; settled++) {
      this.work++;
      for (const room of graph.roomOf(search.lastRoom).neighbours!) {
        const leg = tree.find(room);
        if (leg === NO_LEG) continue;
        const label = search.labelOf(room.number);
        const cost =
          search.read(label, Label.cost) + this.costFrom(tree, leg, label) + tree.legs[leg + TOLLS] * map.toll;
        if (cost >= bestCost) continue;
        best = label;
        bestCost = cost;
      }
    }
    if (best === NO_LABEL) return NO_LEG;
    const isNear = route.searchedAt > 0 && search.read(best, Label.cost) <= JOIN_CELLS;
    // This search takes no links, so where there are any it proves nothing.
    if (
      !isNear &&
      (map.ways.length > 0 || search.bound * (this.terrain.level.isEven && !map.isExact ? WEIGHT : 1) < bestCost)
    )
      return NO_LEG;

    let room = graph.roomOf(search.read(best, Label.room));
    let leg = tree.find(room);
    for (let label = best, parent; (parent = search.read(label, Label.parent) | 0) !== NO_LABEL; label = parent) {
      const before = graph.roomOf(search.read(parent, Label.room));
      const tolls = tree.legs[leg + TOLLS] + (before.isCrowded && !room.isCrowded ? 1 : 0);
      const known = tree.find(before);
      const [exitX, exitY] = [search.entry(label, Label.x), search.entry(label, Label.y)];
      leg =
        known === NO_LEG
          ? tree.add(
              before,
              leg,
              exitX,
              exitY,
              this.costFrom(tree, leg, label),
              tolls,
              NO_WAY,
              graph.describe(before.number, room.number, exitX, exitY),
            )
          : known;
      room = before;
    }
    return leg;
  }

  /** Starts one search from the goal for everybody who waits; if the route is stale, also for those on outdated legs. */
  begin(id: number, route: Route, maxBytes: number): void {
    const { map, tree } = route;
    const { legs } = tree;
    const askers = [...route.waiting.values()].map((node) => ({ node, askedAt: this.now }));
    if (tree.bytes > maxBytes) tree.outdate();
    tree.spreadOutdated();
    for (let leg = 0; route.staleSince > 0 && leg < tree.end; leg += LEG_FIELDS) {
      if (!legs[leg + OUTDATED] || !this.isInUse(legs, leg)) continue;
      askers.push({ node: tree.middleOf(leg), askedAt: legs[leg + ASKED] });
    }
    const isJammed = this.terrain.jams.heat !== 0 && (route.staleSince > 0 || route.base !== NO_ROUTE);
    const isRedo = route.staleSince > 0 || tree.bytes > maxBytes;
    route.waiting.clear();
    route.waitingSince = route.staleSince = 0;

    const goalRoom = this.goalRoom(route);
    const wanted = new Map<Room, number>();
    const target = { minX: 1 << 29, minY: 1 << 29, maxX: -(1 << 29), maxY: -(1 << 29) };
    for (const { node, askedAt } of askers) {
      const { x, y } = node;
      const room = map.roomAt(node);
      if (!room || !map.canReach(map.regionOf(room), map.regionOf(goalRoom))) continue;
      wanted.set(room, askedAt);
      target.minX = Math.min(target.minX, x);
      target.minY = Math.min(target.minY, y);
      target.maxX = Math.max(target.maxX, x);
      target.maxY = Math.max(target.maxY, y);
    }
    if (wanted.size === 0) return isRedo ? route.dropOutdated() : undefined;
    const { graph } = map;
    const plan = planSearch(map, goalRoom, this.goalNode, target, route.speed);
    if (isJammed)
      plan.weight = clamp(
        1 + (distanceTo(target, this.goalNode.x, this.goalNode.y) - EXACT_CELLS) * WEIGHT_PER_CELL,
        1,
        plan.weight,
      );
    this.jams.copy(this.terrain.jams);
    const job = {
      route: id,
      plan,
      wanted: Array.from(wanted.keys(), (room) => room.number),
      askedAt: [...wanted.values()],
      served: 0,
      spent: 0,
      kept: 0,
      isRedo,
      isStale: false,
    };
    this.resume(job, graph.hold());
  }

  /** Takes up a job where it had got to. `jams` must hold its heat. */
  resume(job: Job, graph: RoomGraph): void {
    this.job = job;
    this.graph = graph;
    this.search.begin(graph, job.plan, this.jams.heat);
    this.search.run(job.spent);
  }

  /** Spends at most `budget` on the job. Once it has served all, it gives their paths to the route, and ends. */
  proceed(route: Route, budget: number, maxBytes: number): void {
    const { search } = this;
    const job = this.job!;
    const { wanted } = job;
    for (; job.served < wanted.length; job.served++) {
      const work = search.run(budget, wanted[job.served]);
      budget -= work;
      job.spent += work;
      this.work += work;
      if (!search.isSettled(wanted[job.served]) && search.bound < Infinity) return;
    }
    const keepBudget = KEEP_BUDGET * budgetShare(this.terrain.settings);
    // A long search that has left too little for this goes on in the next step.
    if (job.spent > keepBudget && budget < keepBudget) return;
    const { tree } = route;
    if (job.isRedo && job.kept === 0) route.dropOutdated();
    // Where so many rooms have somebody in them, so will the rest, and keeping them saves a search for each latecomer.
    // Among exact walls, that is what a flow field is: each room that the search has passed holds its way to the goal.
    const isField = route.map.isExact && (route.isChase || this.terrain.settings.mode === 'flowField');
    const isCrowdEverywhere = isField || wanted.length > Math.max(MANY_ROOMS, job.spent * CROWDED_SHARE);
    const count = wanted.length + (isCrowdEverywhere ? search.labelCount : 0);
    // A vast search sets out gently, as the engine may have yet to compile this loop.
    const limit = job.spent > VAST_SEARCH ? Math.min(keepBudget, (job.kept + 10) * 100) : keepBudget;
    // Those for whom there is no room ask again, and get their turn.
    for (const start = this.work; job.kept < count && (job.kept === 0 || tree.bytes <= maxBytes); job.kept++) {
      if (this.work - start > limit) return;
      const room = wanted[job.kept] ?? search.read(job.kept - wanted.length, Label.room);
      if (!search.isSettled(room)) continue;
      const { end } = tree;
      const leg = keepPath(tree, search, this.graph!, room, job.plan.toll);
      if (job.kept < wanted.length) tree.legs[leg + ASKED] = job.askedAt[job.kept];
      this.work += (KEEP_WORK * (tree.end - end)) / LEG_FIELDS;
    }
    // The field was worked out with other jams, or none.
    if (job.isRedo && this.jams.heat !== 0 && route.field?.isFinished && !route.isChase) route.retireField();
    route.waiting.clear();
    route.waitingSince = 0;
    route.staleSince = job.isStale ? route.staleSince || this.now : job.isRedo ? 0 : route.staleSince;
    route.searchedAt = this.now;
    if (job.isStale) tree.outdate();
    this.dropJob();
  }

  dropJob(): void {
    this.graph?.release();
    this.job = this.graph = undefined;
  }

  /** Queues a search for the room, from a point in it. */
  request(route: Route, room: Room, node: Node): void {
    route.waiting.set(keyOfRoom(room), node);
    route.waitingSince ||= this.now;
  }

  /** Marks the legs that a change to these nodes cuts or reshapes or, if some opened, could make cheaper. Returns whether any. */
  outdate(route: Route, nodes: Rect, opened: boolean): boolean {
    const { map, tree } = route;
    const { legs } = tree;
    const { level } = this.terrain;
    const inSector = SECTOR_NODES - 1;
    const minX = nodes.minX & ~inSector;
    const minY = nodes.minY & ~inSector;
    const maxX = nodes.maxX | inSector;
    const maxY = nodes.maxY | inSector;
    const toGoal = distanceTo(nodes, route.x / map.lattice.cell, route.y / map.lattice.cell);
    // With links, no place is too far out of the way.
    const leastCost = level.links.count > 0 ? 0 : level.areas.leastCost(profileOfPass(route.pass));
    let isAny = false;
    // Without calls for the usual leg, as the first edits of a game run this before the engine has compiled it.
    for (let leg = 0; leg < tree.end; leg += LEG_FIELDS) {
      const mayGain =
        opened &&
        !legs[leg + OUTDATED] &&
        (distanceTo(nodes, legs[leg + EXIT_X], legs[leg + EXIT_Y]) + toGoal) * leastCost <
          legs[leg + DISTANCE] + legs[leg + TOLLS] * map.toll - 1;
      const isBeside =
        legs[leg + MIN_X] <= maxX &&
        legs[leg + MAX_X] >= minX &&
        legs[leg + MIN_Y] <= maxY &&
        legs[leg + MAX_Y] >= minY;
      if (!legs[leg + OUTDATED] && !mayGain && !(isBeside && isReshaped(route, leg, nodes))) continue;
      legs[leg + OUTDATED] = 1;
      isAny = true;
    }
    return isAny;
  }

  isInUse(legs: Int32Array, leg: number): boolean {
    return legs[leg + ASKED] > 0 && this.now - legs[leg + ASKED] <= DESERTED_MS;
  }

  /** From where a label of the scratch search enters a leg's room, to the goal. */
  private costFrom({ legs }: Tree, leg: number, label: number): number {
    return costFrom(legs, leg, this.scratch.entry(label, Label.x), this.scratch.entry(label, Label.y));
  }
}

/** Whether a leg's room is gone, has been cut anew, or holds some of these nodes. */
function isReshaped({ map, tree }: Route, leg: number, nodes: Rect): boolean {
  const room = map.roomAt(tree.middleOf(leg));
  return !room || tree.find(room) !== leg || overlaps(room, nodes);
}
