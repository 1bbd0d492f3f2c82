import { DiscSet } from '../base/discSet.js';
import { clamp, length } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { Collider } from '../level/collider.js';
import type { TileBounds, TileSet } from '../level/tiles/tileSet.js';
import { type Edit, forEachChange, noteEdit } from './edits.js';
import { COOLING_MS } from './jams.js';
import { nodesNear, type Obstacles } from './lattice.js';
import { Pilot } from './pilot.js';
import { Planner } from './planner.js';
import type { Room } from './room.js';
import { packNode, type Route } from './route.js';
import { Routes } from './routes.js';
import { decode, encode } from './snapshot.js';
import { ASKED, NO_STEP, STEP_FIELDS } from './tree.js';
import {
  type Aim,
  AIM_FOUND,
  AIM_PENDING,
  AIM_UNREACHABLE,
  type NavigationSettings,
  NO_REGION,
  NO_ROUTE,
  Probe,
} from './types.js';

/** Rooms that one step may expand: for those who wait, for redoing routes that still answer, and for strays. */
const STEP_WORK = 4000;
const REDO_WORK = 3000;
const JOIN_WORK = 1500;
/** The budget once somebody has waited this long, in ms. */
const RUSH_WORK = 8000;
const RUSH_MS = 100;
/** A route is redone at most this often, in ms, however often walls change. */
const REDO_MS = 150;
/** Jams have a route redone at most this often, in ms, after this much hindrance, and within this many rooms a ms. */
const JAM_MS = 400;
const JAM_HINDRANCE = 12;
const JAM_WORK = 12;
/** The longest that other searches put those off, in ms. */
const PAUSE_MS = 2000;
/** After this many ms, everybody has heard of a change. */
const NEWS_MS = 600;
/** An earlier route steers those who are this many times further from the goal than it has travelled. */
const FAR_PER_DRIFT = 2;
/** Times are stored in 32 bits, so the clock starts again before it gets there. */
const MAX_MS = 1 << 30;

/**
 * Routes over a `TileSet` of walls in a world without bounds. Every answer follows from the walls, the settings and
 * the calls made so far; what happens to be cached never changes one.
 */
export interface Navigation {
  configure(settings: NavigationSettings): void;
  /** Tiles within `bounds` have changed; `opened` says that some were removed. Cheap: `advance` does the work. */
  wallsChanged(bounds: TileBounds, opened: boolean): void;
  /** Does ahead of time, within a bound, what the first order of this radius would have to. Changes no answer. */
  prepare(radius: number): void;
  /**
   * Agents that will not give way, as x, y, radius triples; replaces the last set. Routes go round them where there
   * is another way, and through them where there is none. They never split a region.
   */
  setBlockers(discs: ArrayLike<number>): void;
  readonly blockers: DiscSet;

  /**
   * A counted reference to the route to a goal, a small integer. Goals in the same routing cell share one, and so do
   * radii that fit through the same gaps. `previous` is the route that the same agents had, or `NO_ROUTE`: when its
   * goal is near, it steers those who are far away, so that re-ordering every tick piles up no work.
   */
  acquire(goalX: number, goalY: number, radius: number, previous: number): number;
  /** Whether the route is also the one for this radius. */
  suits(route: number, radius: number): boolean;
  retain(route: number): void;
  release(route: number): void;
  /** Spends one step's budget of work on the routes that have been asked about. `seconds` is the step's length. */
  advance(seconds: number): void;
  /**
   * Where the disc at (x, y) should head: fills (toX, toY), which it can walk straight to, and `beyond`. While a
   * route is being redone the old one answers. Allocates nothing once the route is ready.
   */
  aim(route: number, probe: Probe): Aim;
  /**
   * Whether the disc can slide from (x, y) to (toX, toY) past walls and blockers. A disc that touches a wall, or is
   * pressed a little into it, may slide along it or away. `roomy` also asks for the margin of `nearWallCost`, except
   * near the two ends.
   */
  isClear(probe: Probe, roomy: boolean): boolean;

  /** Equal for two places exactly when the disc can get from one to the other. Valid until the walls change. */
  regionAt(probe: Probe): number;
  /** Fills (toX, toY) with the nearest point to (x, y) in the region where the disc fits; (x, y) itself if it does. */
  nearestInRegion(region: number, probe: Probe): boolean;

  /** No wall or blocker has changed lately, so earlier answers still hold. */
  readonly isSteady: boolean;
  /** Bytes held by routes. */
  readonly bytes: number;
  /** Units of search work done so far. */
  readonly work: number;
  clear(): void;
  /** Everything that affects later answers, but for walls and settings. Equal states give equal bytes. */
  snapshot(): Uint8Array;
  /** Call with the same walls and settings in place. Route numbers and their counts come back as they were. */
  restore(snapshot: Uint8Array): void;

  /** For overlays: visits the routes in use, if routing is in this mode. */
  forEachRoute(mode: NavigationSettings['mode'], visit: (route: Route, pilot: Pilot) => void): void;
}

export function createNavigation(walls: TileSet, collider = new Collider(walls)): Navigation {
  return new RoomNavigation(walls, collider);
}

class RoomNavigation implements Navigation {
  private readonly settings: NavigationSettings = {
    mode: 'flowField',
    wallTileSize: 40,
    pathTileSize: 20,
    smoothFlow: true,
    nearWallCost: 3,
    maxBytes: 64 << 20,
  };
  private readonly obstacles: Obstacles;
  private readonly routes: Routes;
  private readonly pilot: Pilot;
  private readonly planner = new Planner();
  private readonly spare = new Probe();
  /** Changes that routes have not been checked against. */
  private edits: Edit[] = [];
  /** Work that the last search did beyond its step's budget, and that strays have done since that step. */
  private debt = 0;
  private joinWork = 0;
  /** Recent work that puts off searches round jams, and the hindrance reported since the last of those. */
  private backlog = 0;
  private hindrance = 0;
  /** Milliseconds until the last change to obstacles is no longer news. */
  private newsLeft = 0;

  constructor(walls: TileSet, collider: Collider) {
    this.obstacles = { walls, tileSize: 40, collider, blockers: new DiscSet() };
    this.routes = new Routes(this.obstacles, this.settings);
    this.pilot = new Pilot(this.obstacles);
    this.configure(this.settings);
  }

  get bytes(): number {
    return this.routes.bytes;
  }

  get blockers(): DiscSet {
    return this.obstacles.blockers;
  }

  get work(): number {
    return this.planner.search.work;
  }

  get isSteady(): boolean {
    return this.newsLeft === 0;
  }

  configure(settings: NavigationSettings): void {
    const { wallTileSize, pathTileSize } = this.settings;
    Object.assign(this.settings, settings);
    this.obstacles.tileSize = this.obstacles.collider.tileSize = settings.wallTileSize;
    this.pilot.margin = settings.nearWallCost / 3;
    if (wallTileSize !== settings.wallTileSize || pathTileSize !== settings.pathTileSize) this.startOver();
    this.routes.trim();
  }

  wallsChanged({ minX, minY, maxX, maxY }: TileBounds, opened: boolean): void {
    const size = this.obstacles.tileSize;
    this.changed({ minX: minX * size, minY: minY * size, maxX: (maxX + 1) * size, maxY: (maxY + 1) * size }, opened);
  }

  prepare(radius: number): void {
    this.routes.meshFor(radius).label();
  }

  setBlockers(discs: ArrayLike<number>): void {
    const before = this.obstacles.blockers.discs;
    if (discs.length === before.length && before.every((value, k) => value === discs[k])) return;
    forEachChange(before, discs, this.changed);
    this.obstacles.blockers = DiscSet.of(discs);
  }

  acquire(goalX: number, goalY: number, radius: number, previous: number): number {
    const { routes } = this;
    const id = routes.acquire(goalX, goalY, radius, this.planner.now);
    const route = routes.all[id]!;
    const last = routes.all[previous];
    if (last && last !== route && route.references === 1 && route.searchedAt === 0) {
      // A goal that jumped a wall may be far away on foot.
      const sweep = Object.assign(this.pilot.sweep, { x: last.x, y: last.y, toX: goalX, toY: goalY, radius: 0.5 });
      if (last.references > 0 && sweep.passesWalls()) routes.lean(id, previous);
    }
    routes.trim();
    return id;
  }

  suits(route: number, radius: number): boolean {
    return this.routes.all[route]?.mesh === this.routes.meshFor(radius);
  }

  retain(route: number): void {
    this.routes.retain(route);
  }

  release(route: number): void {
    this.routes.release(route);
  }

  advance(seconds: number): void {
    const { planner, routes } = this;
    const ms = Math.ceil(seconds * 1000);
    planner.now += ms;
    this.newsLeft = Math.max(this.newsLeft - ms, 0);
    if (planner.now % COOLING_MS < ms) {
      planner.search.jams.cool();
      routes.trimMeshes();
    }
    if (planner.now > MAX_MS) {
      planner.now = 1;
      this.startOver();
    }
    this.joinWork = 0;
    if (this.edits.length > 0) this.markStale();
    const start = this.work - this.debt;
    for (let route; (route = this.mostUrgent(this.work - start));) {
      routes.bytes -= route.bytes;
      planner.plan(route, this.settings.maxBytes / 4);
      routes.bytes += route.bytes;
      routes.trim(route);
    }
    this.backlog = clamp(this.backlog + this.work - start - ms * JAM_WORK, 0, PAUSE_MS * JAM_WORK);
    this.debt = clamp(this.work - start - RUSH_WORK, 0, RUSH_WORK);
    routes.trim();
  }

  aim(id: number, probe: Probe): Aim {
    const route = this.routes.all[id];
    if (!route) return AIM_UNREACHABLE;
    const { walls, blockers } = this.obstacles;
    if (this.settings.mode === 'none' || (walls.size === 0 && blockers.discs.length === 0)) {
      probe.toX = route.x;
      probe.toY = route.y;
      probe.beyond = 0;
    } else {
      const aim = route.base === NO_ROUTE ? this.follow(route, probe) : this.followEither(route, probe);
      if (aim !== AIM_FOUND) return aim;
    }
    if (!this.settings.smoothFlow && this.settings.mode === 'flowField') this.pilot.snapToEight(probe);
    return AIM_FOUND;
  }

  isClear(probe: Probe, roomy: boolean): boolean {
    const { walls, blockers } = this.obstacles;
    if (walls.size === 0) return !blockers.stops(probe);
    return this.pilot.sweep.set(probe).isClear() && (!roomy || this.pilot.isRoomy(probe));
  }

  regionAt(probe: Probe): number {
    if (this.obstacles.walls.size === 0) return 0;
    const mesh = this.routes.meshFor(probe.radius);
    return mesh.regionOf(mesh.locate(probe));
  }

  nearestInRegion(region: number, probe: Probe): boolean {
    const { spare } = this;
    if (region === NO_REGION) return false;
    spare.radius = probe.radius;
    spare.x = probe.x;
    spare.y = probe.y;
    if (!this.belongs(region)) {
      const mesh = this.routes.meshFor(probe.radius);
      if (!mesh.nearest(probe, region)) return false;
      // Rooms stop short of walls by up to a cell, so close in from there.
      const { cell } = mesh.lattice;
      let [x, y] = [mesh.foundX * cell, mesh.foundY * cell];
      let share = Math.min((2 * cell) / (length(probe.x - x, probe.y - y) || 1), 1);
      const [dx, dy] = [probe.x - x, probe.y - y];
      for (let halvings = 0; halvings < 8; halvings++) {
        share /= 2;
        spare.x = x + dx * share;
        spare.y = y + dy * share;
        if (this.belongs(region)) [x, y] = [spare.x, spare.y];
      }
      spare.x = x;
      spare.y = y;
    }
    probe.toX = spare.x;
    probe.toY = spare.y;
    return true;
  }

  clear(): void {
    this.routes.takeAll();
    this.obstacles.blockers = new DiscSet();
    this.edits = [];
    this.planner.now = 1;
    this.planner.search.work = this.debt = this.joinWork = this.backlog = this.hindrance = this.newsLeft = 0;
    this.planner.search.jams.load([]);
  }

  snapshot(): Uint8Array {
    return encode({
      counters: [
        this.planner.now,
        this.work,
        this.debt,
        this.joinWork,
        this.backlog,
        this.hindrance,
        this.newsLeft,
        ...this.planner.search.jams.list(),
      ],
      blockers: Float64Array.from(this.blockers.discs),
      edits: this.edits,
      routes: this.routes.all,
    });
  }

  restore(snapshot: Uint8Array): void {
    const { counters, blockers, edits, routes } = decode(snapshot);
    this.clear();
    this.setBlockers(blockers);
    [this.planner.now, this.planner.search.work, this.debt, this.joinWork] = counters;
    [this.backlog = 0, this.hindrance = 0, this.newsLeft = 0] = counters.slice(4);
    this.planner.search.jams.load(counters.slice(7));
    this.edits = edits;
    routes.forEach((route, id) => (route ? this.routes.put(id, route, route.key !== '') : this.routes.all.push(route)));
  }

  forEachRoute(mode: NavigationSettings['mode'], visit: (route: Route, pilot: Pilot) => void): void {
    if (this.settings.mode !== mode) return;
    for (const route of this.routes.all) if (route?.references) visit(route, this.pilot);
  }

  private readonly changed = (area: Rect, opened: boolean): void => {
    this.newsLeft = NEWS_MS;
    for (const mesh of this.routes.meshes.values()) mesh.touch(area);
    if (this.routes.bytes > 0) noteEdit(this.edits, area, opened);
  };

  /** Keeps the routes' numbers and goals, and nothing that was found for them. */
  private startOver(): void {
    const { routes } = this;
    routes.takeAll().forEach((route, id) => {
      routes.all.push(undefined);
      if (!route?.references) return;
      route.forget();
      route.usedAt = this.planner.now;
      routes.put(id, route, true);
    });
  }

  /** Whether the spare probe's disc fits where it is, and in the region. */
  private belongs(region: number): boolean {
    const { spare } = this;
    spare.toX = spare.x;
    spare.toY = spare.y;
    return this.pilot.sweep.set(spare).fitsAtEnd() && this.regionAt(spare) === region;
  }

  private markStale(): void {
    const { planner } = this;
    for (const route of this.routes.all) {
      if (!route || route.staleSince > 0 || route.tree.end === 0) continue;
      const { lattice } = route.mesh;
      if (!this.edits.some((edit) => planner.isAffected(route, nodesNear(lattice, edit), edit.opened))) continue;
      let step = 0;
      while (step < route.tree.end && !planner.isInUse(route.tree.steps, step)) step += STEP_FIELDS;
      if (route.references > 0 && step < route.tree.end + route.waiting.size) route.staleSince = planner.now;
      else this.routes.forget(route);
    }
    this.edits.length = 0;
  }

  /** The route to search for next, given the work done in this step: the longest overdue that the budget allows. */
  private mostUrgent(spent: number): Route | undefined {
    if (spent >= RUSH_WORK) return undefined;
    const { now } = this.planner;
    const { all } = this.routes;
    let best: Route | undefined;
    let bestSince = 2 * MAX_MS - 1;
    for (let id = 0; id < all.length; id++) {
      const route = all[id];
      if (!route || route.references === 0) continue;
      const canRedo = route.staleSince > 0 && spent < REDO_WORK && now - route.searchedAt >= REDO_MS;
      const canServe = route.waitingSince > 0 && (spent < STEP_WORK || now - route.waitingSince >= RUSH_MS);
      const since = canServe ? route.waitingSince : canRedo ? route.staleSince + REDO_MS : bestSince;
      if (since >= bestSince) continue;
      best = route;
      bestSince = since;
    }
    return best;
  }

  /** Far from a goal that has moved, the earlier route is as good; nearer, it stands in until the search is done. */
  private followEither(route: Route, probe: Probe): Aim {
    const base = this.routes.all[route.base]!;
    const isFar = length(probe.x - route.x, probe.y - route.y) > FAR_PER_DRIFT * route.drift;
    const isOwn = !isFar || route.searchedAt > 0 || base.mesh !== route.mesh;
    const own = isOwn ? this.follow(route, probe) : AIM_PENDING;
    if (own !== AIM_PENDING) return own;
    if (!isOwn || base.tree.end > 0) {
      const aim = this.follow(base, probe);
      if (aim === AIM_UNREACHABLE) return this.follow(route, probe);
      if (aim === AIM_FOUND) probe.beyond += route.drift;
      return aim;
    }
    return AIM_PENDING;
  }

  private follow(route: Route, probe: Probe): Aim {
    const { mesh, tree } = route;
    let room = mesh.locate(probe) ?? mesh.nearest(probe)!;
    if (room.isCrowded) {
      const outside = mesh.stepOut(room);
      if (tree.leadsThrough(outside, room)) mesh.settleIn(room);
      else room = outside;
    }
    const funnel = this.pilot.start(route, tree.find(room));
    funnel.x = mesh.foundX;
    funnel.y = mesh.foundY;
    route.usedAt = this.planner.now;
    if (funnel.step === NO_STEP) {
      const aim = this.extend(route, room);
      if (aim !== AIM_FOUND) return aim;
    }
    tree.steps[funnel.step + ASKED] = this.planner.now;
    this.pilot.steer(route, probe);
    // A stale route that sends somebody into a wall cannot wait for its turn.
    if (route.staleSince > 0 && !this.pilot.sweep.set(probe).passesWalls()) route.waitingSince ||= this.planner.now;
    if (probe.hindrance > 0 && probe.isRoutine) this.reportJam(route, probe);
    return AIM_FOUND;
  }

  private reportJam(route: Route, probe: Probe): void {
    const { now, search } = this.planner;
    search.jams.note(probe);
    if (this.backlog > 0 || now - route.searchedAt < JAM_MS || (this.hindrance += probe.hindrance) < JAM_HINDRANCE)
      return;
    route.staleSince ||= now;
    this.hindrance = 0;
    this.backlog = 1;
  }

  /** Gives the funnel, which stands in a room that is not on the route, a step to start from; or queues a search. */
  private extend(route: Route, room: Room): Aim {
    const { planner, routes } = this;
    const { funnel } = this.pilot;
    const { mesh } = route;
    if (mesh.regionOf(room) !== mesh.regionOf(planner.goalRoom(route))) return AIM_UNREACHABLE;
    if (route.waiting.size > 0 && route.waiting.has(packNode(room.minX, room.minY))) return AIM_PENDING;
    const x = Math.round(funnel.x) | 0;
    const y = Math.round(funnel.y) | 0;
    routes.bytes -= route.bytes;
    // Once a first search is due anyway, it serves everybody better than joining them up one by one.
    if (this.joinWork < JOIN_WORK && (route.searchedAt > 0 || route.waiting.size === 0)) {
      const before = this.work;
      funnel.step = planner.join(route, room, x, y);
      this.joinWork += this.work - before;
    }
    if (funnel.step === NO_STEP) planner.request(route, room, x, y);
    routes.bytes += route.bytes;
    routes.trim(route);
    return funnel.step === NO_STEP || route.tree.end === 0 ? AIM_PENDING : AIM_FOUND;
  }
}
