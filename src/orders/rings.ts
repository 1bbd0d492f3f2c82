// The places round a target at which agents of one build can stand, ring by ring. Lengths are in simulation units.
import { DiscSet } from '../base/discSet.js';
import { distanceTo } from '../base/rects.js';
import { distanceBetween, type Spot } from '../base/spots.js';
import { Disc } from '../level/collider.js';
import { tilesOfShape } from '../level/tiles/shapeTiles.js';
import { NO_REGION } from '../routing/terrain/types.js';
import { buildOf, FLYER } from './build.js';
import { anchorOf, goalOf, type Ground, type Group, isWalking, NO_RANGE, NOT_FOLLOWING, type Rings } from './orders.js';
import { gapToShape, PITCH, type Ray, raysAlong, raysRound, ringCapacity, type Shape, spaceOut } from './rays.js';
import { footingOf, probeAt, regionAt, terrainOf } from './reach.js';
import type { OrderScope } from './scope.js';

/** A place in range is this far inside it, and a place beside the target this far from touching. */
const MARGIN = 4;
export const CLEARANCE = 1;
/** In wall tiles: how far out from an outline, or past the nearest free place, the face of a building is looked for. */
const HUGGED_TILES = 3;
/** The first ring has this many points to a place, for those who elbow in between others. */
export const FINENESS = 3;
/** Sets of rings along walls that are kept. */
const MAX_KEPT = 128;

const NOBODY = new DiscSet();

/** `evenly` is how many the first ring is to be divided among, if that leaves room. */
export function ringsFor(
  crowd: OrderScope,
  index: number,
  group: Group,
  shape: Shape,
  region: number,
  evenly: number,
): Rings {
  const { orders, simConfig } = crowd;
  const radius = crowd.agents.radius[index];
  const [anchor, build] = [anchorOf(group), buildOf(crowd, index)];
  const gap =
    group.range === NO_RANGE
      ? Math.max(radius + CLEARANCE, group.followDistance - shape.thickness)
      : radius + Math.max(group.range - MARGIN, Math.min(group.range / 2, CLEARANCE));
  const first = gap + shape.thickness;
  const isBuilding = group.followed === NOT_FOLLOWING;
  const shortfall = isBuilding ? 0 : distanceBetween(anchor, goalOf(group)) - first;
  if (!isBuilding && (shortfall <= 0 || build === FLYER || isWalking(group)))
    return circles(group, first, radius, evenly, groundFor(crowd, index, anchor, region));

  // Rings along walls are dear. They follow from this key and the level alone, so keeping them changes no answer.
  const key = [shape.corners, shape.thickness, Object.values(anchor), build, radius, gap, shortfall, region].join();
  const kept = orders.keptRings.get(key);
  if (kept?.config === simConfig && regionAt(crowd, kept.from, build) === region) return kept.rings;
  const ground = groundFor(crowd, index, anchor, region);
  const rays = hugWalls(crowd, index, shape, gap, shortfall, ground);
  const made: Spot[][] = [];
  const rings = {
    pointsOf(ring: number): Spot[] {
      // Always in order, as the first floor to reach a point keeps it.
      while (made.length <= ring) {
        const out = made.length * PITCH * radius;
        const points = rays.map(({ x, y, outX, outY }) => ({ x: x + outX * out, y: y + outY * out, z: 0 }));
        made.push(spaceOut(points, radius).flatMap(({ x, y }) => ground(x, y) ?? []));
      }
      return made[ring];
    },
  };
  if (orders.keptRings.size >= MAX_KEPT) orders.keptRings.clear();
  orders.keptRings.set(key, { rings, config: simConfig, from: footingOf(crowd, index) });
  return rings;
}

function groundFor(crowd: OrderScope, index: number, anchor: Spot, region: number): Ground {
  const [radius, build] = [crowd.agents.radius[index], buildOf(crowd, index)];
  const terrain = terrainOf(crowd, [index], anchor, NOBODY);
  return (x, y) => {
    if (!terrain.fits(x, y, radius)) return undefined;
    const place = { x, y, z: terrain.floorAt(x, y) };
    return region === NO_REGION || crowd.navigation.queries.canReach(region, probeAt(crowd, place, build))
      ? place
      : undefined;
  };
}

function circles(group: Group, first: number, radius: number, evenly: number, ground: Ground): Rings {
  const { goalX, goalY, anchorZ, headingX, headingY } = group;
  const start = { x: goalX, y: goalY, z: anchorZ, outX: headingX, outY: headingY };
  const made: Spot[][] = [];
  if (group.range === NO_RANGE && evenly < ringCapacity(first, radius)) {
    const spread = raysRound(start, first, evenly);
    if (spread.every(({ x, y }) => ground(x, y))) made[0] = spread;
  }
  return {
    ground,
    pointsOf(ring) {
      const distance = first + ring * PITCH * radius;
      const fineness = ring === 0 && group.range !== NO_RANGE ? FINENESS : 1;
      return (made[ring] ??= raysRound(start, distance, fineness * ringCapacity(distance, radius)));
    },
  };
}

/**
 * Rays round the shape, each moved out to where the agent can first stand. None is nearer than `shortfall`, which is 0
 * for a building. There they must end against the tiles that it blocks, rather than any other wall.
 */
function hugWalls(
  { agents, collider, simConfig }: OrderScope,
  index: number,
  shape: Shape,
  gap: number,
  shortfall: number,
  ground: Ground,
): Ray[] {
  const { corners, thickness } = shape;
  const radius = agents.radius[index];
  const size = simConfig.wallTileSize;
  const most = shortfall + HUGGED_TILES * size;
  const disc = Object.assign(new Disc(), { radius, layer: agents.layer[index] });
  let tiles: Int32Array | undefined;
  const isAtBuilding = (x: number, y: number): boolean => {
    if (gapToShape(shape, x, y) < gap + CLEARANCE) return true;
    tiles ??= tilesOfShape(
      thickness > 0 ? { x: corners[0], y: corners[1], radius: thickness } : { points: corners },
      size,
    );
    for (let k = 0; k < tiles.length; k += 2) {
      const tile = { minX: tiles[k], minY: tiles[k + 1], maxX: tiles[k] + 1, maxY: tiles[k + 1] + 1 };
      if (distanceTo(tile, x / size, y / size) * size < radius + CLEARANCE) return true;
    }
    return false;
  };
  return raysAlong(shape, gap, radius, shortfall > 0 ? most : 2 * radius).flatMap((ray) => {
    for (let out = shortfall; out <= most; out += radius / 2) {
      const place = ground(ray.x + ray.outX * out, ray.y + ray.outY * out);
      if (!place) continue;
      if (out === 0) return ray;
      collider.cast(Object.assign(disc, place, { toX: ray.x, toY: ray.y }));
      const [x, y] = [disc.toX + ray.outX * 0.1, disc.toY + ray.outY * 0.1];
      return shortfall > 0 || isAtBuilding(x, y) ? { ...ray, x, y } : [];
    }
    return [];
  });
}
