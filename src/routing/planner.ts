import { overlaps } from '../base/rects.js';
import { clamp, length } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { SECTOR_NODES } from './lattice.js';
import type { Room } from './room.js';
import { packNode, type Route, unpackX, unpackY } from './route.js';
import { Search, TOLL } from './search.js';
import { ASKED, DISTANCE, EXIT_X, EXIT_Y, MAX_X, MAX_Y, MIN_X, MIN_Y, NO_STEP, STEP_FIELDS, TOLLS } from './tree.js';
import { NO_ROUTE, Probe } from './types.js';

/** Paths may be this much longer than the shortest; in practice they are far closer, for a much smaller search. */
const WEIGHT = 1.15;
/** Weighted paths run together, so a crowd's have no weight up to this many cells, and only as much as they need after. */
const EXACT_CELLS = 250;
const WEIGHT_PER_CELL = 0.00015;
/** A search that has expanded this many rooms turns greedy, so that a huge map cannot hold up a step for long. */
const PATIENCE = 20000;
const GREEDY_WEIGHT = 3;
/** A stray looks through this many rooms for the route, and takes one this many cells off without proof. */
const JOIN_ROOMS = 16;
const JOIN_CELLS = 32;
/** Agents ask more than once a second, so a room that nobody has asked from for this long, in ms, is deserted. */
const DESERTED_MS = 900;

/** Grows and redoes the trees of routes. */
export class Planner {
  readonly search = new Search();
  /** Milliseconds of simulated time; never 0. */
  now = 1;
  private readonly goal = new Probe();
  private goalX = 0;
  private goalY = 0;

  /** The room of the route's goal, or the nearest to it. */
  goalRoom(route: Route): Room {
    const { mesh } = route;
    this.goal.x = route.x;
    this.goal.y = route.y;
    let room = mesh.locate(this.goal) ?? mesh.nearest(this.goal)!;
    if (room.isCrowded) room = mesh.stepOut(room);
    this.goalX = Math.round(mesh.foundX) | 0;
    this.goalY = Math.round(mesh.foundY) | 0;
    return room;
  }

  /** Links a room to the tree, or to the goal, by a short search from one of its nodes. Returns its step, if any. */
  join(route: Route, start: Room, x: number, y: number): number {
    const { search } = this;
    const { mesh, tree } = route;
    const goalRoom = this.goalRoom(route);
    if (tree.find(goalRoom) === NO_STEP) tree.add(goalRoom, NO_STEP, this.goalX, this.goalY, 0, 0);
    if (start === goalRoom) return tree.find(start);
    search.target.minX = search.target.maxX = this.goalX;
    search.target.minY = search.target.maxY = this.goalY;
    search.weight = 1;
    search.begin(mesh, start, x, y);
    let best: Room | undefined;
    let bestCost = Infinity;
    for (let rooms = 0; rooms < JOIN_ROOMS && search.bound < bestCost; rooms++) {
      const room = search.next();
      if (!room) break;
      const links = mesh.linksOf(room);
      for (let i = 0; i < links.length; i++) {
        const link = links[i];
        const step = tree.find(link);
        if (step === NO_STEP) continue;
        const { steps } = tree;
        const across = length(search.entryX(link) - steps[step + EXIT_X], search.entryY(link) - steps[step + EXIT_Y]);
        const cost = search.costOf(link) + across + steps[step + DISTANCE] + steps[step + TOLLS] * TOLL;
        if (cost >= bestCost) continue;
        best = link;
        bestCost = cost;
      }
    }
    if (!best) return NO_STEP;
    const isNear = route.searchedAt > 0 && search.costOf(best) <= JOIN_CELLS;
    if (!isNear && search.bound * WEIGHT < bestCost) return NO_STEP;

    let step = tree.find(best);
    for (let room = best, before; (before = search.parentOf(room)); room = before) {
      const { steps } = tree;
      const exitX = search.entryX(room);
      const exitY = search.entryY(room);
      const across = Math.round(length(exitX - steps[step + EXIT_X], exitY - steps[step + EXIT_Y]));
      const tolls = steps[step + TOLLS] + (before.isCrowded && !room.isCrowded ? 1 : 0);
      const known = tree.find(before);
      step = known === NO_STEP ? tree.add(before, step, exitX, exitY, steps[step + DISTANCE] + across, tolls) : known;
    }
    return step;
  }

  /** Serves everybody who waits with one search from the goal; if the route is stale, also those who are on it. */
  plan(route: Route, maxBytes: number): void {
    const { search } = this;
    const { mesh, tree } = route;
    const askers = [...route.waiting.values()].map((node) => [unpackX(node), unpackY(node), this.now]);
    if (route.staleSince > 0) {
      const { steps } = tree;
      for (let step = 0; step < tree.end; step += STEP_FIELDS) {
        if (!this.isInUse(steps, step)) continue;
        const x = (steps[step + MIN_X] + steps[step + MAX_X]) >> 1;
        const y = (steps[step + MIN_Y] + steps[step + MAX_Y]) >> 1;
        askers.push([x, y, steps[step + ASKED]]);
      }
    }
    const isCrowded = search.jams.isWarm && (route.staleSince > 0 || route.base !== NO_ROUTE);
    if (route.staleSince > 0 || tree.bytes > maxBytes) route.forget();
    route.waiting.clear();
    route.waitingSince = 0;

    const goalRoom = this.goalRoom(route);
    const region = mesh.regionOf(goalRoom);
    const wanted = new Map<Room, number>();
    const { target } = search;
    target.minX = target.minY = 1 << 29;
    target.maxX = target.maxY = -(1 << 29);
    for (const [x, y, askedAt] of askers) {
      const room = mesh.roomAt(x, y);
      if (!room || room.region !== region) continue;
      wanted.set(room, askedAt);
      target.minX = Math.min(target.minX, x);
      target.minY = Math.min(target.minY, y);
      target.maxX = Math.max(target.maxX, x);
      target.maxY = Math.max(target.maxY, y);
    }
    if (wanted.size === 0) return;
    route.searchedAt = this.now;
    const excess = (distanceTo(target, this.goalX, this.goalY) - EXACT_CELLS) * WEIGHT_PER_CELL;
    search.weight = isCrowded ? clamp(1 + excess, 1, WEIGHT) : WEIGHT;
    search.begin(mesh, goalRoom, this.goalX, this.goalY);
    const impatientAt = search.work + PATIENCE;
    for (const [room, askedAt] of wanted) {
      while (!search.isSettled(room)) {
        search.next();
        if (search.work === impatientAt) search.weight = GREEDY_WEIGHT;
      }
      const step = this.keepPath(route, room);
      tree.steps[step + ASKED] = askedAt;
      // The others ask again, and get their turn.
      if (tree.bytes > maxBytes) break;
    }
  }

  /** Queues a search for the room; (x, y) is a node in it. */
  request(route: Route, room: Room, x: number, y: number): void {
    route.waiting.set(packNode(room.minX, room.minY), packNode(x, y));
    route.waitingSince ||= this.now;
  }

  /** Whether a change to these nodes cuts or reshapes the route or, if some opened, could shorten it. */
  isAffected(route: Route, nodes: Rect, opened: boolean): boolean {
    const { mesh, tree } = route;
    const { steps } = tree;
    const inSector = SECTOR_NODES - 1;
    const [left, top] = [nodes.minX & ~inSector, nodes.minY & ~inSector];
    const [right, bottom] = [nodes.maxX | inSector, nodes.maxY | inSector];
    const toGoal = distanceTo(nodes, route.x / mesh.lattice.cell, route.y / mesh.lattice.cell);
    for (let step = 0; step < tree.end; step += STEP_FIELDS) {
      if (opened && steps[step + ASKED] > 0) {
        const through = distanceTo(nodes, steps[step + EXIT_X], steps[step + EXIT_Y]) + toGoal;
        if (through < steps[step + DISTANCE] + steps[step + TOLLS] * TOLL - 1) return true;
      }
      const isApart =
        steps[step + MIN_X] > right ||
        steps[step + MAX_X] < left ||
        steps[step + MIN_Y] > bottom ||
        steps[step + MAX_Y] < top;
      if (isApart) continue;
      const room = mesh.roomAt(steps[step + MIN_X], steps[step + MIN_Y]);
      if (!room || tree.find(room) !== step || overlaps(room, nodes)) return true;
    }
    return false;
  }

  isInUse(steps: Int32Array, step: number): boolean {
    return steps[step + ASKED] > 0 && this.now - steps[step + ASKED] <= DESERTED_MS;
  }

  /** Copies the search's path from a room into the tree, as far as the tree lacks it. */
  private keepPath({ tree }: Route, start: Room): number {
    const { search } = this;
    const path: Room[] = [];
    let step = NO_STEP;
    for (let room: Room | undefined = start; room; room = search.parentOf(room)) {
      if ((step = tree.find(room)) !== NO_STEP) break;
      path.push(room);
    }
    for (const room of path.reverse()) {
      const tolls = search.tollsOf(room);
      const distance = Math.round(search.costOf(room) - tolls * TOLL - search.delayOf(room));
      step = tree.add(room, step, search.entryX(room), search.entryY(room), distance, tolls);
    }
    return step;
  }
}

function distanceTo(box: Rect, x: number, y: number): number {
  return length(x - clamp(x, box.minX, box.maxX), y - clamp(y, box.minY, box.maxY));
}
