import { length } from '../base/scalars.js';
import { createMap } from './createMap.js';
import type { RoomMap } from './graph/roomMap.js';
import { Route } from './route.js';
import { latticeOn } from './terrain/lattice.js';
import { NO_ROUTE, type Terrain } from './terrain/types.js';

/** Routes that nobody holds are kept, in case the order comes again, up to this many. */
const MAX_IDLE_ROUTES = 32;
/** Maps that no route uses are dropped when there are more than this. */
const MAX_MAPS = 12;
/** A route steers for a goal that has travelled at most this many cells from its own. */
const MAX_DRIFT_CELLS = 32;

/** The routes by number and by goal, their maps, and their memory. */
export class Routes {
  readonly all: (Route | undefined)[] = [];
  readonly maps = new Map<string, RoomMap>();
  /** By pass, and then by radius. */
  private readonly byRadius = new Map<number, Map<number, RoomMap>>();
  private readonly byKey = new Map<string, number>();
  /** The routes that know their map. Nothing can have been found for any other. */
  private readonly mapped = new Set<Route>();
  /** Kept up to date by whoever resizes a route. */
  bytes = 0;
  private idle = 0;

  /** `onForgotten` is told of each route whose search, if one is under way, is of no more use. */
  constructor(
    private readonly terrain: Terrain,
    private readonly onForgotten: (id: number) => void,
  ) {}

  mapFor(radius: number, pass: number): RoomMap {
    return this.byRadius.get(pass)?.get(radius) ?? this.findMap(radius, pass);
  }

  /** Makes a change to a route that may change its bytes. */
  resize(route: Route, change: () => void): void {
    this.bytes -= route.bytes;
    change();
    this.bytes += route.bytes;
  }

  acquire(asked: Pick<Route, 'x' | 'y' | 'z' | 'radius' | 'pass' | 'speed'> & { isChase?: true }, now: number): number {
    const { x, y, z, radius } = asked;
    let id = asked.isChase ? undefined : this.byKey.get(keyOf(this.mapFor(radius, asked.pass), asked));
    if (id === undefined) {
      id = this.all.indexOf(undefined);
      if (id < 0) id = this.all.length;
      this.put(id, { ...asked, drift: 0, askedCost: 0, neededCost: 0, startedAt: now }, !asked.isChase);
    }
    const route = this.all[id]!;
    if (route.references === 0) Object.assign(route, { x, y, z });
    route.radius = Math.max(route.radius, radius);
    route.usedAt = now;
    this.retain(id);
    return id;
  }

  /** Lets a route that has found nothing yet lean on the previous one, or on what that leans on. */
  lean(id: number, previous: number): void {
    const route = this.all[id]!;
    const last = this.all[previous]!;
    const limit = MAX_DRIFT_CELLS * route.map.lattice.cell;
    const moved = length(route.x - last.x, route.y - last.y);
    if (last.map !== route.map || moved > limit) return;
    const isInherited = last.base !== NO_ROUTE && last.drift + moved <= limit;
    if (!isInherited) this.unlean(last);
    route.base = isInherited ? last.base : previous;
    route.drift = isInherited ? last.drift + moved : moved;
    this.retain(route.base);
  }

  unlean(route: Route): void {
    const { base } = route;
    route.base = NO_ROUTE;
    this.release(base);
  }

  retain(id: number): void {
    const route = this.all[id];
    if (route && route.references++ === 0) this.idle--;
  }

  release(id: number): void {
    const route = this.all[id];
    if (!route || route.references === 0 || --route.references > 0) return;
    this.idle++;
    this.unlean(route);
    this.onForgotten(id);
    if (route.tree.end === 0 || route.isChase) this.remove(route);
  }

  put(id: number, values: Partial<Route>, isListed: boolean): Route {
    const route = (this.all[id] = Object.assign(new Route(id, this.mapOf), values));
    if (isListed) this.byKey.set((route.key = keyOf(route.map, route)), id);
    if (route.references === 0) this.idle++;
    this.bytes += route.bytes;
    return route;
  }

  /** Keeps the numbers and goals of the routes in use, and nothing that was found. Doing so again costs next to nothing. */
  startOver(): void {
    for (const route of this.mapped) {
      this.forget(route);
      route.key = '';
      route.knownMap = undefined;
    }
    this.dropLookups(false);
  }

  clear(keepsMaps: boolean): void {
    for (const route of this.all.splice(0)) route?.forgetFields();
    this.bytes = this.idle = 0;
    this.dropLookups(keepsMaps);
  }

  /** Gets within the limits: idle routes go first, then the legs of those in use, least recently used first. */
  trim(spared?: Route): void {
    while (this.bytes > this.terrain.settings.maxBytes || this.idle > MAX_IDLE_ROUTES) {
      let oldest: Route | undefined;
      for (const route of this.all) {
        if (!route || route === spared) continue;
        const canGo =
          this.idle > 0 ? route.references === 0 : route.tree.end + route.waiting.size > 0 || route.field !== undefined;
        if (canGo && (!oldest || compareUse(route, oldest) < 0)) oldest = route;
      }
      if (!oldest) return spared && this.trim();
      this.forget(oldest);
    }
  }

  /** Over the limits, drops the maps that no route uses, but for a level's only one. That changes no answer. */
  trimMaps(): void {
    const { maps } = this;
    if (maps.size < 2) return;
    let { bytes } = this;
    for (const map of maps.values()) bytes += map.bytes;
    if (bytes <= this.terrain.settings.maxBytes && maps.size <= MAX_MAPS) return;
    for (const [key, map] of maps) {
      if (maps.size === 1 || this.all.some((route) => route?.knownMap === map)) continue;
      map.dispose();
      maps.delete(key);
      this.byRadius.clear();
    }
  }

  /** Drops a route's legs, and the route too if nobody holds it. */
  forget(route: Route): void {
    if (route.references === 0) return this.remove(route);
    this.onForgotten(route.id);
    this.resize(route, () => {
      route.forgetTree();
      route.forgetFields();
    });
  }

  /** Drops the least recently used route that nobody holds, for a field that is short of room. */
  makeRoom(): void {
    const idle = this.all.filter((route) => route?.references === 0) as Route[];
    if (idle.length > 0) this.forget(idle.sort(compareUse)[0]);
  }

  private remove(route: Route): void {
    this.mapped.delete(route);
    this.byKey.delete(route.key);
    this.bytes -= route.bytes;
    route.forgetFields();
    this.idle--;
    this.all[route.id] = undefined;
  }

  private readonly mapOf = (route: Route): RoomMap => {
    this.mapped.add(route);
    return this.mapFor(route.radius, route.pass);
  };

  private dropLookups(keepsMaps: boolean): void {
    this.mapped.clear();
    this.byKey.clear();
    if (keepsMaps) return;
    for (const map of this.maps.values()) map.dispose();
    this.maps.clear();
    this.byRadius.clear();
  }

  private findMap(radius: number, pass: number): RoomMap {
    const lattice = latticeOn(this.terrain.level, radius, this.terrain.settings);
    const key = `${lattice.key} ${pass}`;
    const map = this.maps.get(key) ?? createMap(this.terrain, lattice, pass);
    this.maps.set(key, map);
    const byRadius = this.byRadius.get(pass) ?? new Map<number, RoomMap>();
    if (byRadius.size > 4096) byRadius.clear();
    this.byRadius.set(pass, byRadius.set(radius, map));
    return map;
  }
}

/** A route that only waits frees little and would lose its turn. A fresh search is spared until it has been read. */
function compareUse(a: Route, b: Route): number {
  return +(a.searchedAt === 0) - +(b.searchedAt === 0) || a.usedAt - b.usedAt || a.searchedAt - b.searchedAt;
}

/** Among exact walls, two goals in one cell may have a wall or a ceiling between them. */
function keyOf(
  { lattice: { key, cell }, pass, isExact }: RoomMap,
  { x, y, z, speed }: Pick<Route, 'x' | 'y' | 'z' | 'speed'>,
): string {
  return `${key} ${pass} ${speed} ${isExact ? [x, y, z] : [Math.round(x / cell), Math.round(y / cell)]}`;
}
