import { boundsOf } from '../base/rects.js';
import { length } from '../base/scalars.js';
import { cos, sin, TURN } from '../base/trig.js';
import { Disc } from '../level/collider.js';
import { exitOf, linkOfWay, mouthOf, NO_WAY } from '../level/links.js';
import type { TileRuns } from '../level/tiles/tileSet.js';
import { createMap } from './createMap.js';
import type { RoomMap } from './graph/roomMap.js';
import type { Search } from './graph/search.js';
import { bendsOf, type Corner, Smoother } from './path/corners.js';
import { Funnel } from './path/funnel.js';
import { keepPath, planSearch } from './path/legs.js';
import { NO_LEG, Tree } from './path/tree.js';
import type { Route } from './route.js';
import type { Routes } from './routes.js';
import { Blockers } from './terrain/blockers.js';
import { areaOfTiles } from './terrain/edits.js';
import { NO_REGION, Probe, type Terrain } from './terrain/types.js';
import { costOfLink } from './terrain/ways.js';

/** In the search for the nearest free place: the directions tried first, and where turning the best of them ends. */
const DIRECTIONS = 24;
const LEAST_TURN = 1e-3;
const LEAST_GAIN = 1e-4;
const MAX_TRIES = 40;

/** A way on the ground plane, in simulation units. */
export interface Path {
  corners: Corner[];
  length: number;
  cost: number;
}

/** Questions about the level that are answered at once. They use scratch of their own, and change no route. */
export class Queries {
  private readonly spare = new Probe();
  private readonly funnel = new Funnel();

  constructor(
    private readonly terrain: Terrain,
    private readonly routes: Routes,
    private readonly search: Search,
  ) {}

  /** Equal for two places exactly when the disc can walk from one to the other. Valid until the level changes. */
  regionAt(probe: Probe): number {
    if (this.terrain.level.collider.isEmpty) return 0;
    const map = this.routes.mapFor(probe.radius, probe.pass);
    return map.regionOf(map.locate(probe));
  }

  /** Whether the disc can get from a region to where it is, on foot or by links. */
  canReach(region: number, probe: Probe): boolean {
    const there = this.regionAt(probe);
    return (
      there !== NO_REGION && (region === there || this.routes.mapFor(probe.radius, probe.pass).canReach(region, there))
    );
  }

  /** Fills (toX, toY) with the nearest point to (x, y) that the disc can get to from a region and fits at. */
  nearestInRegion(region: number, probe: Probe): boolean {
    const { spare } = this;
    if (region === NO_REGION) return false;
    spare.radius = probe.radius;
    spare.pass = probe.pass;
    spare.layer = probe.layer;
    spare.x = probe.x;
    spare.y = probe.y;
    spare.z = probe.z;
    if (!this.belongs(region)) {
      const map = this.routes.mapFor(probe.radius, probe.pass);
      if (!map.nearest(probe, region)) return false;
      // On a lattice, rooms stop short of walls by up to a cell, so close in from there.
      const { cell } = map.lattice;
      let [x, y] = [map.foundX * cell, map.foundY * cell];
      let share = Math.min((2 * cell) / (length(probe.x - x, probe.y - y) || 1), 1);
      const [dx, dy] = [probe.x - x, probe.y - y];
      spare.z = map.foundZ;
      for (let halvings = 0; halvings < 8 && !map.isExact; halvings++) {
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
    probe.toZ = spare.z;
    return true;
  }

  /** Moves the disc to the nearest place where it fits. */
  putOutOfWalls(probe: Probe): void {
    const { collider } = this.terrain.level;
    if (this.terrain.level.isExact) {
      const map = this.routes.mapFor(probe.radius, probe.pass);
      if (collider.fits(probe) || !map.nearest(probe)) return;
      return void Object.assign(probe, {
        x: map.foundX * map.lattice.cell,
        y: map.foundY * map.lattice.cell,
        z: map.foundZ,
      });
    }
    if (!collider.findFreePlace(probe, true)) return;
    const { x, y, radius, layer } = probe;
    const disc = Object.assign(new Disc(), { radius, layer });
    let best = { x: probe.toX, y: probe.toY };
    // That place is only near. Others are tried as far off, turned about the point, and slid back toward it.
    const tryFrom = (from: { x: number; y: number }, turn: number): boolean => {
      disc.x = x + (from.x - x) * cos(turn) - (from.y - y) * sin(turn);
      disc.y = y + (from.x - x) * sin(turn) + (from.y - y) * cos(turn);
      if (collider.isInWall(disc)) return false;
      if (collider.findFreePlace(disc)) [disc.x, disc.y] = [disc.toX, disc.toY];
      if (!collider.fits(disc)) return false;
      [disc.toX, disc.toY] = [x, y];
      if (collider.cast(disc)) [disc.x, disc.y] = [disc.toX, disc.toY];
      const isNearer = length(disc.x - x, disc.y - y) < length(best.x - x, best.y - y) - LEAST_GAIN;
      if (isNearer) best = { x: disc.x, y: disc.y };
      return isNearer;
    };
    const first = best;
    for (let k = 1; k < DIRECTIONS; k++) tryFrom(first, (k * TURN) / DIRECTIONS);
    for (let turn = TURN / DIRECTIONS / 2, tries = 0; turn > LEAST_TURN && tries < MAX_TRIES; tries++)
      if (!tryFrom(best, turn) && !tryFrom(best, -turn)) turn /= 2;
    Object.assign(probe, best);
  }

  /** Answers a question about this disc's regions as if these tiles were walls too. */
  withWalls<T>(tiles: TileRuns, { radius, pass }: Probe, ask: () => T): T {
    const { level, settings } = this.terrain;
    const map = this.routes.mapFor(radius, pass);
    const area = areaOfTiles(boundsOf(tiles), settings.wallTileSize);
    // A map follows from the walls alone, so it comes out of this as it went in.
    map.touch(area);
    const answer = level.collider.withWalls(tiles, ask);
    map.touch(area);
    return answer;
  }

  /**
   * The cheapest way from (x, y) to (toX, toY), which the disc must be able to reach. `route` is one to the same place
   * or near it, whose tree is read in place of a search if the disc is on that.
   */
  findPath(probe: Probe, speed: number, route?: Route): Path {
    const { level } = this.terrain;
    const map = this.routes.mapFor(probe.radius, probe.pass);
    const smoother = new Smoother(level, map, probe);
    const ends = [
      { x: probe.x, y: probe.y, z: probe.z, way: NO_WAY },
      { x: probe.toX, y: probe.toY, z: probe.toZ, way: NO_WAY },
    ];
    const isShortestCheapest = !level.areas.isUneven && level.links.shortcuts.size === 0 && !map.lattice.hasBand;
    const isStraight = level.isPlain || (isShortestCheapest && level.collider.isClear(probe));
    const corners = isStraight
      ? ends
      : smoother.smooth([ends[0], ...this.bendsBetween(map, probe, speed, route), ends[1]]);
    const path = { corners, length: 0, cost: 0 };
    corners.slice(1).forEach((to, k) => {
      const from = corners[k];
      path.length += length(to.x - from.x, to.y - from.y);
      path.cost +=
        from.way === NO_WAY ? smoother.costOf(from, to) : costOfLink(level.links.all[linkOfWay(from.way)]!, speed);
    });
    return path;
  }

  private bendsBetween(shared: RoomMap, probe: Probe, speed: number, route: Route | undefined): Corner[] {
    const { funnel, search } = this;
    const { cell } = shared.lattice;
    const isCurrent =
      route?.map === shared &&
      route.staleSince === 0 &&
      route.tree.find(shared.locate(probe) ?? shared.nearest(probe)!) !== NO_LEG;
    const map = isCurrent ? shared : this.withoutBlockers(shared);
    const [start, goal] = [probe, Object.assign(this.spare, { x: probe.toX, y: probe.toY, z: probe.toZ })].map(
      (end) => {
        const room = map.locate(end) ?? map.nearest(end)!;
        return { room, x: map.foundX, y: map.foundY, z: map.foundZ, node: map.foundNode() };
      },
    );
    const tree = isCurrent ? route.tree : new Tree();
    if (!isCurrent) {
      const { graph } = map;
      const target = { minX: start.x, minY: start.y, maxX: start.x, maxY: start.y };
      search.begin(graph, { ...planSearch(map, goal.room, goal.node, target, speed), toll: 0 }, 0);
      search.run(graph.count, start.room.number);
      if (!search.isSettled(start.room.number)) return [];
      keepPath(tree, search, graph, start.room.number, 0);
    }
    const [goalX, goalY] = isCurrent ? [route.x / cell, route.y / cell] : [goal.x, goal.y];
    Object.assign(funnel, {
      x: start.x,
      y: start.y,
      z: start.z,
      details: tree.details,
      isFarSighted: map.isExact,
      leg: tree.find(start.room),
      viaFrom: NO_LEG,
      goalX,
      goalY,
    });
    const corners = [{ x: start.x * cell, y: start.y * cell, z: start.z, way: NO_WAY }, ...bendsOf(tree, funnel, cell)];
    // A link is crossed between its own ends, where the disc fits there.
    corners.forEach(({ way }, k) => {
      const link = this.terrain.level.links.all[linkOfWay(way)];
      if (!link) corners[k].way = NO_WAY;
      else
        [mouthOf(link, way), exitOf(link, way)].forEach((end, side) =>
          Object.assign(corners[k + side], this.terrain.level.placeAt(end, probe.radius, probe.layer)),
        );
    });
    return corners;
  }

  /** Blockers cut rooms up, which would bend a path. This map is kept with the others, so that it hears of edits. */
  private withoutBlockers(map: RoomMap): RoomMap {
    const { terrain, routes } = this;
    if (terrain.blockers.isEmpty) return map;
    const key = `${map.lattice.key} ${map.pass} without blockers`;
    if (!routes.maps.has(key))
      routes.maps.set(key, createMap({ ...terrain, blockers: new Blockers() }, map.lattice, map.pass));
    return routes.maps.get(key)!;
  }

  /** Whether the spare probe's disc fits where it is, and can get there from the region. */
  private belongs(region: number): boolean {
    return this.terrain.level.collider.fitsExactly(this.spare) && this.canReach(region, this.spare);
  }
}
