import type { Rect } from '../base/types.js';
import type { Level } from '../level/level.js';
import { type Link, NO_WAY } from '../level/links.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import { Guide } from './guide.js';
import { Planner } from './planner.js';
import { Queries } from './queries.js';
import { Routes } from './routes.js';
import { Scheduler } from './scheduler.js';
import { type BlockerList, Blockers } from './terrain/blockers.js';
import { areaOfTiles, forEachChange, noteEdit } from './terrain/edits.js';
import { COOLING_MS, Jams } from './terrain/jams.js';
import {
  type Aim,
  AIM_FOUND,
  AIM_UNREACHABLE,
  type NavigationSettings,
  type Probe,
  type Terrain,
} from './terrain/types.js';

/** After this many ms, everybody has heard of a change. */
const NEWS_MS = 600;
/** Times are stored in 32 bits, so the clock starts again before it gets there. */
const MAX_MS = 1 << 30;
/** The settings that rooms and fields are made with. */
const SHAPING = ['wallTileSize', 'pathTileSize', 'nearWallCost', 'agentHeight', 'maxHoldDetour'] as const;

/**
 * Routes over a level without bounds. Every answer follows from the level, the settings and the calls made so far;
 * what happens to be cached never changes one. docs/routing.md says how the parts fit together.
 */
export class Navigation {
  readonly terrain: Terrain;
  readonly routes: Routes;
  readonly planner: Planner;
  readonly scheduler: Scheduler;
  readonly guide: Guide;
  readonly queries: Queries;
  /** Milliseconds until the last change is no longer news. */
  newsLeft = 0;
  /** Goes up whenever the level, the blockers or the settings change. */
  edition = 0;

  constructor(level: Level, settings: NavigationSettings) {
    const terrain = (this.terrain = {
      level,
      settings: { ...settings },
      jams: new Jams(level.unit),
      blockers: new Blockers(),
    });
    this.planner = new Planner(terrain);
    this.routes = new Routes(terrain, (id) => this.planner.job?.route === id && this.planner.dropJob());
    this.scheduler = new Scheduler(terrain, this.routes, this.planner);
    this.guide = new Guide(terrain, this.routes, this.planner, this.scheduler);
    this.queries = new Queries(terrain, this.routes, this.planner.scratch);
    this.configure(settings);
  }

  /** Held by routes and their fields. */
  get bytes(): number {
    return this.routes.bytes;
  }

  /** Units of work done so far. */
  get work(): number {
    return this.scheduler.work;
  }

  get blockers(): Blockers {
    return this.terrain.blockers;
  }

  /** Nothing has changed lately, so earlier answers still hold. */
  get isSteady(): boolean {
    return this.newsLeft === 0;
  }

  configure(settings: NavigationSettings): void {
    const { terrain, routes } = this;
    const before = { ...terrain.settings };
    this.edition++;
    Object.assign(terrain.settings, settings);
    terrain.blockers = new Blockers(terrain.blockers.list, settings.agentHeight);
    terrain.level.collider.tileSize = settings.wallTileSize;
    this.guide.pilot.margin = settings.nearWallCost / 3;
    if (SHAPING.some((key) => before[key] !== settings[key])) routes.startOver();
    else if (before.mode === 'flowField' && settings.mode !== 'flowField')
      for (const route of routes.all) if (route && !route.isChase) routes.resize(route, () => route.forgetFields());
    routes.trim();
  }

  /** The level has changed within these tiles; `opened` says that some way may be cheaper. `advance` does the work. */
  levelChanged(tiles: TileBounds, opened: boolean, link?: Link): void {
    const { level, settings } = this.terrain;
    if ([...this.routes.maps.values()].some((map) => map.isExact !== level.isExact || map.mesh !== level.mesh))
      this.routes.startOver();
    this.changed(areaOfTiles(tiles, settings.wallTileSize), opened, link);
  }

  /** Does ahead of time what the first order of this radius would have to. Changes no answer. */
  prepare(radius: number): void {
    this.planner.prepare(this.routes.mapFor(radius, 0).graph);
  }

  /** Replaces the last set. */
  setBlockers(discs: ArrayLike<number>, floors: ArrayLike<number> = [], ignored: BlockerList['ignored'] = []): void {
    const { terrain } = this;
    const before = terrain.blockers.list;
    const isSame = (a: ArrayLike<number>, b: ArrayLike<number> = []): boolean =>
      a.length === b.length && Array.from(a).every((value, k) => value === b[k]);
    const keepsRules = JSON.stringify(ignored) === JSON.stringify(before.ignored ?? []);
    if (keepsRules && isSame(discs, before.discs) && isSame(floors, before.floors)) return;
    // Where those who ignore them have changed, each may as well have come and gone.
    for (const [from, to] of keepsRules
      ? [[before.discs, discs]]
      : [
          [before.discs, []],
          [[], discs],
        ])
      forEachChange(from, to, this.changed);
    terrain.blockers = new Blockers(
      { discs: Float64Array.from(discs), floors: Float64Array.from(floors), ignored },
      terrain.settings.agentHeight,
    );
    this.edition++;
    terrain.level.nameTeams(ignored.map(([team]) => team));
  }

  /**
   * A counted reference to the route to a goal, a small integer. Goals in the same routing cell share one, and so do
   * radii that fit through the same gaps. `previous` is the route that the same agents had, or `NO_ROUTE`: when its
   * goal is near, it steers those who are far away, so that re-ordering every tick piles up no work.
   */
  acquire(goalX: number, goalY: number, radius: number, previous: number, pass = 0, speed = 0, goalZ = 0): number {
    const { routes } = this;
    const id = routes.acquire({ x: goalX, y: goalY, z: goalZ, radius, pass, speed }, this.planner.now);
    const route = routes.all[id]!;
    const last = routes.all[previous];
    if (last && last !== route && route.references === 1 && route.searchedAt === 0) {
      // A goal that jumped a wall may be far away on foot.
      const line = {
        x: last.x,
        y: last.y,
        z: last.z,
        toX: goalX,
        toY: goalY,
        toZ: goalZ,
        radius: 0.5,
        layer: route.map.layer,
      };
      if (last.references > 0 && Object.assign(this.guide.pilot.sweep, line).passesWalls()) routes.lean(id, previous);
    }
    routes.trim();
    return id;
  }

  /** Whether the route is also the one for this radius and pass. */
  suits(route: number, radius: number, pass = 0): boolean {
    return this.routes.all[route]?.map === this.routes.mapFor(radius, pass);
  }

  release(route: number): void {
    this.routes.release(route);
    // A load trims, so a crowd that was saved over its limits would not come back the same.
    this.routes.trim();
  }

  /** Spends one step's budget of work on the routes that have been asked about. `seconds` is the step's length. Returns the load of its searches, from 0 to 1. */
  advance(seconds: number): number {
    const { planner } = this;
    const ms = Math.ceil(seconds * 1000);
    planner.now += ms;
    this.newsLeft = Math.max(this.newsLeft - ms, 0);
    if (planner.now % COOLING_MS < ms) {
      this.terrain.jams.cool();
      this.routes.trimMaps();
    }
    if (planner.now > MAX_MS) {
      planner.now = 1;
      this.routes.startOver();
      for (const route of this.routes.all) if (route) route.usedAt = route.startedAt = 1;
    }
    return this.scheduler.advance(ms);
  }

  /**
   * Where the disc at (x, y) should head: fills (toX, toY), which it can walk straight to, `beyond` and `way`. While a
   * route is being redone the old one answers. `isByTree` asks for the next corner, however far, even where there is a field.
   */
  aim(id: number, probe: Probe, isByTree = false): Aim {
    const route = this.routes.all[id];
    const { level, settings, blockers } = this.terrain;
    probe.way = NO_WAY;
    if (!route) return AIM_UNREACHABLE;
    if ((settings.mode === 'none' && !route.isChase) || (level.isPlain && blockers.isEmpty)) {
      probe.toX = route.x;
      probe.toY = route.y;
      probe.toZ = route.z;
      probe.beyond = 0;
    } else {
      const aim = this.guide.aim(route, probe, isByTree);
      if (aim !== AIM_FOUND) return aim;
    }
    this.snap(probe);
    return AIM_FOUND;
  }

  /** Without `smoothFlow`, replaces an answer with the first leg of a way there along the axes and diagonals. */
  snap(probe: Probe): void {
    const { smoothFlow, mode } = this.terrain.settings;
    if (!smoothFlow && mode === 'flowField' && probe.way === NO_WAY) this.guide.pilot.snapToEight(probe);
  }

  /**
   * Whether the disc can slide from (x, y) to (toX, toY) past walls and blockers. `roomy` also asks for the margin of
   * `nearWallCost`, except near the two ends.
   */
  isClear(probe: Probe, roomy: boolean): boolean {
    const { pilot } = this.guide;
    if (!pilot.sweep.set(probe).isClear()) return false;
    probe.toZ = pilot.sweep.toZ;
    return !roomy || this.terrain.level.collider.isEmpty || pilot.isRoomy(probe);
  }

  /** `keepsMaps` spares the room maps, and the blockers that they were cut round. */
  clear(keepsMaps = false): void {
    const { planner, scheduler } = this;
    this.routes.clear(keepsMaps);
    planner.dropJob();
    if (!keepsMaps) this.setBlockers([]);
    this.terrain.jams.load([]);
    scheduler.edits = [];
    planner.now = 1;
    planner.work = this.newsLeft = 0;
    for (const key in scheduler.counters) scheduler.counters[key as keyof typeof scheduler.counters] = 0;
  }

  private readonly changed = (area: Rect, opened: boolean, link?: Link): void => {
    this.newsLeft = NEWS_MS;
    this.edition++;
    for (const map of this.routes.maps.values()) map.touch(area, link);
    if (this.routes.bytes > 0) noteEdit(this.scheduler.edits, area, opened);
  };
}
