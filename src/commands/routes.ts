// Questions about the way, in world units. They answer at once, from walls, areas and links, and change nothing.
import { crossingOf } from '../agents/crossings.js';
import { slotZOf, zOf } from '../agents/floors.js';
import { checkProfileNumber } from '../agents/profiles.js';
import { checkTeam } from '../agents/teams.js';
import { checkNumber, checkObject } from '../base/checks.js';
import { MAX_COORDINATE, MAX_RADIUS, QUANTA } from '../base/limits.js';
import { mix, PER_HASH } from '../base/random.js';
import { clamp, length } from '../base/scalars.js';
import type { Place } from '../base/space.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { cos, sin, TURN } from '../base/trig.js';
import type { ObstacleShape, Point } from '../base/types.js';
import type { CrowdState } from '../crowd/crowd.js';
import { DIRECT, PARKED } from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { obstacleTiles } from '../level/editing.js';
import { exitOf, linkOfWay, NO_WAY } from '../level/links.js';
import { buildOf, FLYER } from '../orders/build.js';
import { currentGroup } from '../orders/lifecycle.js';
import { anchorOf } from '../orders/orders.js';
import { MOVED } from '../orders/placement.js';
import { footingOf, probeAs } from '../orders/reach.js';
import type { Corner } from '../routing/path/corners.js';
import type { Path } from '../routing/queries.js';
import { NO_REGION, Probe } from '../routing/terrain/types.js';
import { scalarGetter } from './getters.js';

/** Whom a question is asked for. */
export interface RouteOptions {
  /** Default: the config's. */
  radius?: number;
  /** For gates and links that are open to some. Default: none. */
  team?: number;
  profile?: number;
}

export interface ReachOptions extends RouteOptions {
  /** Answer as if this obstacle stood too. */
  withObstacle?: ObstacleShape;
}

export interface FoundPath {
  /** x, y, z for each corner, ends included. */
  points: Float32Array;
  /** On the ground plane. */
  length: number;
  /** Counts only length, areas and links. */
  cost: number;
  /** False where the path leads only to the nearest point that can be reached. */
  reached: boolean;
}

const ROUTE_OPTIONS = ['radius', 'team', 'profile'];
/** Places tried by `getRandomWalkable`. After the first half of them, each is nearer to the centre. */
const ATTEMPTS = 128;
/** How little a difference in height counts when a place on the ground plane is given a floor. */
const ANY_FLOOR = 1e-3;

/** A disc of the asker's own at a point, in simulation units. A flyer's has no walls and no pass. */
function probeFor(
  crowd: CrowdState,
  place: Place,
  options: RouteOptions,
  keys = ROUTE_OPTIONS,
  least = 1,
): Probe & { flies: boolean } {
  const { level, space } = crowd;
  const { radius = crowd.worldConfig.radius, team, profile = -1 } = checkObject(options, 'options', keys);
  const units = clamp(space.toUnits(checkNumber(radius, 'options.radius', 0)), least, MAX_RADIUS);
  const pass = level.passes.of(
    team === undefined ? -1 : checkTeam(team, 'options.team'),
    checkProfileNumber(crowd, profile, 'options.profile'),
  );
  const flies = crowd.profiles[profile]?.flyHeight !== undefined;
  const at = level.onFloor({
    x: place.x / space.unitScale,
    y: place.y / space.unitScale,
    z: place.height / space.unitScale,
  });
  return Object.assign(new Probe(), at, { radius: units, pass, layer: level.layerOf(pass), flies });
}

/** `height` is for the open plane. A walkable mesh gives its own. */
function toPoint({ space, level }: CrowdState, { x, y, z }: Spot, height: number): Required<Point> {
  if (level.mesh) height = z * space.unitScale;
  const [worldX, worldY] = [x * space.unitScale, y * space.unitScale];
  return space.upAxis === 'y' ? { x: worldX, y: height, z: worldY } : { x: worldX, y: worldY, z: height };
}

/** Moves the probe to the nearest place where its disc fits. */
function putOutOfWalls({ navigation }: CrowdState, probe: Probe & { flies: boolean }): void {
  if (!probe.flies) navigation.queries.putOutOfWalls(probe);
}

export function isReachable(crowd: CrowdState, from: Point, to: Point, options: ReachOptions = {}): boolean {
  const { space, collider } = crowd;
  const { queries } = crowd.navigation;
  const places = [space.readPoint(from, 'from'), space.readPoint(to, 'to')];
  const [start, end] = places.map((place) => probeFor(crowd, place, options, [...ROUTE_OPTIONS, 'withObstacle']));
  const tiles = options.withObstacle === undefined ? undefined : obstacleTiles(crowd, options.withObstacle);
  const isOpen = (): boolean =>
    !collider.isInWall(start) && !collider.isInWall(end) && queries.canReach(queries.regionAt(start), end);
  return start.flies || (tiles?.length ? queries.withWalls(tiles, start, isOpen) : isOpen());
}

const cornerAt = ({ x, y, z }: Spot): Corner => ({ x, y, z, way: NO_WAY });
const endOf = ({ toX: x, toY: y, toZ: z }: Disc): Spot => ({ x, y, z });
const headTo = <T extends Disc>(disc: T, { x, y, z }: Spot): T => Object.assign(disc, { toX: x, toY: y, toZ: z });

function straightPath(from: Spot, to: Spot): Path {
  const distance = length(to.x - from.x, to.y - from.y);
  return { corners: [from, to].map(cornerAt), length: distance, cost: distance };
}

/** The same path, after a straight way to its start. */
function pathFrom(start: Spot, path: Path): Path {
  const before = length(path.corners[0].x - start.x, path.corners[0].y - start.y);
  return { corners: [cornerAt(start), ...path.corners], length: path.length + before, cost: path.cost + before };
}

/** On the open plane, corners have the height of the start, or of the last link's far end; the last has `endHeight`, if that is given. */
function pointsOf(crowd: CrowdState, { corners }: Path, height: number, endHeight?: number): Float32Array {
  const points = corners.flatMap((corner, k) => {
    const way = corners[k - 1]?.way ?? NO_WAY;
    const link = crowd.level.links.all[linkOfWay(way)];
    height = (link && exitOf(link, way).height) ?? height;
    return Object.values(toPoint(crowd, corner, k === corners.length - 1 ? (endHeight ?? height) : height));
  });
  return Float32Array.from(points);
}

export function findPath(crowd: CrowdState, from: Point, to: Point, options: RouteOptions = {}): FoundPath {
  const { space } = crowd;
  const { queries } = crowd.navigation;
  const [start, end] = [space.readPoint(from, 'from'), space.readPoint(to, 'to')];
  const [probe, goal] = [start, end].map((place) => probeFor(crowd, place, options));
  const origin = cornerAt(probe);
  let path = straightPath(origin, goal);
  let reached = true;
  if (!probe.flies) {
    if (crowd.collider.isInWall(probe) || queries.regionAt(probe) === NO_REGION) putOutOfWalls(crowd, probe);
    const region = queries.regionAt(probe);
    const free = probeFor(crowd, end, options);
    putOutOfWalls(crowd, free);
    headTo(goal, free);
    if (queries.canReach(region, free) || queries.nearestInRegion(region, goal))
      path = queries.findPath(headTo(probe, endOf(goal)), crowd.simConfig.speed);
    else {
      // It is wedged where no route leads, so it gets only as far as it can slide.
      crowd.collider.cast(headTo(probe, goal));
      path = straightPath(probe, endOf(probe));
    }
    reached =
      length(probe.toX - goal.x, probe.toY - goal.y) <= MOVED &&
      !(crowd.level.mesh && Math.abs(probe.toZ - goal.z) > MOVED);
    if (probe.x !== origin.x || probe.y !== origin.y) path = pathFrom(origin, path);
  }
  const points = pointsOf(crowd, path, start.height, reached && to.z !== undefined ? end.height : undefined);
  return { points, length: path.length * space.unitScale, cost: path.cost * space.unitScale, reached };
}

export function nearestWalkable(crowd: CrowdState, point: Point, options: RouteOptions = {}): Required<Point> {
  const place = crowd.space.readPoint(point, 'point');
  const probe = probeFor(crowd, place, options);
  putOutOfWalls(crowd, probe);
  return toPoint(crowd, probe, place.height);
}

export function randomWalkable(
  crowd: CrowdState,
  center: Point,
  distance: number,
  seed: number,
  options: RouteOptions = {},
): Required<Point> {
  const { queries } = crowd.navigation;
  const place = crowd.space.readPoint(center, 'center');
  const reach = checkNumber(distance, 'distance', 0, 2 * crowd.space.limit) / crowd.space.unitScale;
  const [start, probe] = [place, place].map((at) => probeFor(crowd, at, options));
  let hash = mix(mix(1, checkNumber(seed, 'seed')), (seed % 1) * 0x40000000 + seed / 0x100000000);
  const random = (): number => (hash = mix(hash, 1)) * PER_HASH;
  const { x, y, z } = start;
  putOutOfWalls(crowd, start);
  const region = queries.regionAt(start);
  for (let attempt = 0, range = reach; attempt < ATTEMPTS; attempt++, range *= attempt > ATTEMPTS / 2 ? 0.85 : 1) {
    const [angle, away] = [random() * TURN, Math.sqrt(random()) * range];
    probe.x = clamp(x + cos(angle) * away, -MAX_COORDINATE, MAX_COORDINATE);
    probe.y = clamp(y + sin(angle) * away, -MAX_COORDINATE, MAX_COORDINATE);
    if (crowd.level.mesh) {
      Object.assign(
        probe,
        crowd.level.onFloor({ x: probe.x, y: probe.y, z: z + (2 * random() - 1) * range }, ANY_FLOOR),
      );
      if (distanceBetween(probe, { x, y, z }) > reach) continue;
    }
    if (probe.flies || (crowd.collider.fitsExactly(probe) && queries.canReach(region, probe)))
      return toPoint(crowd, probe, place.height);
  }
  return toPoint(crowd, start, place.height);
}

export function raycastWalls(
  crowd: CrowdState,
  from: Point,
  to: Point,
  options: RouteOptions = {},
): Required<Point> | undefined {
  const { space } = crowd;
  const [start, end] = [space.readPoint(from, 'from'), space.readPoint(to, 'to')];
  const probe = probeFor(crowd, start, options, ROUTE_OPTIONS, 1e-6);
  Object.assign(probe, { toX: end.x / space.unitScale, toY: end.y / space.unitScale });
  const whole = length(probe.toX - probe.x, probe.toY - probe.y);
  if (probe.flies || !crowd.collider.cast(probe)) return undefined;
  const share = length(probe.toX - probe.x, probe.toY - probe.y) / (whole || 1);
  return toPoint(crowd, endOf(probe), start.height + (end.height - start.height) * share);
}

/** An agent's way to its slot, in simulation units; undefined without an order. */
export function pathOfAgent(crowd: CrowdState, index: number): Path | undefined {
  const { agents, navigation } = crowd;
  const group = currentGroup(crowd, index);
  if (!group) return undefined;
  const here = { x: agents.x[index] / QUANTA, y: agents.y[index] / QUANTA, z: zOf(crowd, index) };
  // The slot of one on the march is only where it should be now.
  const end = group.march?.way.at(-1);
  const slot = end ?? { x: agents.slotX[index] / QUANTA, y: agents.slotY[index] / QUANTA, z: slotZOf(crowd, index) };
  const build = buildOf(crowd, index);
  const crossing = crossingOf(crowd, index);
  const isStraight = agents.flags[index] & (DIRECT | PARKED) && !crossing && !end;
  if (build === FLYER || isStraight || crowd.simConfig.navigationMode === 'none') return straightPath(here, slot);
  const { radius, pass, layer } = probeAs(crowd, build);
  const probe = headTo(Object.assign(new Probe(), footingOf(crowd, index), { radius, pass, layer }), slot);
  // The group's route leads to the anchor, which serves a member that is far from it and sees its slot from there.
  const line = headTo(Object.assign(new Disc(), anchorOf(group), { radius, layer }), slot);
  const isShared = !end && length(here.x - line.x, here.y - line.y) > 4 * group.extent && crowd.collider.isClear(line);
  const route = isShared
    ? navigation.routes.all[crowd.orders.findRoute(group, build, agents.plainSpeed[index])]
    : undefined;
  const path = navigation.queries.findPath(probe, agents.plainSpeed[index], route);
  return crossing ? pathFrom(here, path) : path;
}

export function agentPath(crowd: CrowdState, index: number): Float32Array {
  const path = crowd.roster.has(index) ? pathOfAgent(crowd, index) : undefined;
  return path ? pointsOf(crowd, path, crowd.agents.height[index]) : new Float32Array(0);
}

export const agentDistances = /* @__PURE__ */ scalarGetter<Float32Array>(
  Float32Array,
  (crowd, index) => (pathOfAgent(crowd, index)?.length ?? 0) * crowd.space.unitScale,
);
