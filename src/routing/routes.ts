import { length } from '../base/scalars.js';
import { latticeFor, type Obstacles } from './lattice.js';
import { RoomMap } from './roomMap.js';
import { Route } from './route.js';
import { type NavigationSettings, NO_ROUTE } from './types.js';

/** Routes that nobody holds are kept, in case the order comes again, up to this many. */
const MAX_IDLE_ROUTES = 32;
/** Meshes that no route uses are dropped when there are more than this. */
const MAX_MESHES = 12;
/** A route steers for a goal that has travelled at most this many cells from its own. */
const MAX_DRIFT_CELLS = 32;

/** The routes by number and by goal, their meshes, and their memory. */
export class Routes {
  readonly all: (Route | undefined)[] = [];
  readonly meshes = new Map<string, RoomMap>();
  private readonly byRadius = new Map<number, RoomMap>();
  private readonly byKey = new Map<string, number>();
  /** Kept up to date by whoever resizes a route. */
  bytes = 0;
  private idle = 0;

  constructor(
    private readonly obstacles: Obstacles,
    private readonly settings: NavigationSettings,
  ) {}

  meshFor(radius: number): RoomMap {
    return this.byRadius.get(radius) ?? this.findMesh(radius);
  }

  acquire(x: number, y: number, radius: number, now: number): number {
    const mesh = this.meshFor(radius);
    let id = this.byKey.get(keyOf(mesh, x, y));
    if (id === undefined) {
      id = this.all.indexOf(undefined);
      if (id < 0) id = this.all.length;
      this.put(id, Object.assign(new Route(), { x, y, radius, drift: 0 }), true);
    }
    const route = this.all[id]!;
    if (route.references === 0) Object.assign(route, { x, y });
    route.radius = Math.max(route.radius, radius);
    route.usedAt = now;
    this.retain(id);
    return id;
  }

  /** Lets a route that has found nothing yet lean on the previous one, or on what that leans on. */
  lean(id: number, previous: number): void {
    const route = this.all[id]!;
    const last = this.all[previous]!;
    const limit = MAX_DRIFT_CELLS * route.mesh.lattice.cell;
    const moved = length(route.x - last.x, route.y - last.y);
    if (last.mesh !== route.mesh || moved > limit) return;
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
    if (route.tree.end === 0) this.remove(id);
  }

  put(id: number, route: Route, isListed: boolean): void {
    this.all[id] = route;
    route.mesh = this.meshFor(route.radius);
    const key = keyOf(route.mesh, route.x, route.y);
    route.key = isListed && !this.byKey.has(key) ? key : '';
    if (route.key) this.byKey.set(key, id);
    if (route.references === 0) this.idle++;
    this.bytes += route.bytes;
  }

  /** Empties the table and returns what it held. */
  takeAll(): (Route | undefined)[] {
    this.meshes.clear();
    this.byRadius.clear();
    this.byKey.clear();
    this.bytes = this.idle = 0;
    return this.all.splice(0);
  }

  /** Gets within the limits: idle routes go first, then the steps of those in use, least recently used first. */
  trim(spared?: Route): void {
    while (this.bytes > this.settings.maxBytes || this.idle > MAX_IDLE_ROUTES) {
      let oldest: Route | undefined;
      for (const route of this.all) {
        if (!route || route === spared) continue;
        const canGo = this.idle > 0 ? route.references === 0 : route.tree.end + route.waiting.size > 0;
        if (canGo && (!oldest || compareUse(route, oldest) < 0)) oldest = route;
      }
      if (!oldest) return spared && this.trim();
      this.forget(oldest);
    }
  }

  /** Over the limits, drops the meshes that no route uses, but for a level's only one. That changes no answer. */
  trimMeshes(): void {
    const { meshes } = this;
    if (meshes.size < 2) return;
    let { bytes } = this;
    for (const mesh of meshes.values()) bytes += mesh.bytes;
    if (bytes <= this.settings.maxBytes && meshes.size <= MAX_MESHES) return;
    for (const [key, mesh] of meshes) {
      if (meshes.size === 1 || this.all.some((route) => route?.mesh === mesh)) continue;
      meshes.delete(key);
      this.byRadius.clear();
    }
  }

  /** Drops a route's steps, and the route too if nobody holds it. */
  forget(route: Route): void {
    if (route.references === 0) return this.remove(this.all.indexOf(route));
    this.bytes -= route.bytes;
    route.forget();
    this.bytes += route.bytes;
  }

  private remove(id: number): void {
    const route = this.all[id]!;
    this.byKey.delete(route.key);
    this.bytes -= route.bytes;
    this.idle--;
    this.all[id] = undefined;
  }

  private findMesh(radius: number): RoomMap {
    const lattice = latticeFor(radius, this.settings);
    const mesh = this.meshes.get(lattice.key) ?? new RoomMap(this.obstacles, lattice);
    this.meshes.set(lattice.key, mesh);
    if (this.byRadius.size > 4096) this.byRadius.clear();
    this.byRadius.set(radius, mesh);
    return mesh;
  }
}

/** A route that only waits frees little and would lose its turn. A fresh search is spared until it has been read. */
function compareUse(a: Route, b: Route): number {
  return +(a.searchedAt === 0) - +(b.searchedAt === 0) || a.usedAt - b.usedAt || a.searchedAt - b.searchedAt;
}

function keyOf({ lattice }: RoomMap, x: number, y: number): string {
  return `${lattice.key} ${Math.round(x / lattice.cell)} ${Math.round(y / lattice.cell)}`;
}
