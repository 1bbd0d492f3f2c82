// Where agents can get to and stand, in simulation units.
import type { CrowdState } from '../crowd/crowd.js';
import type { Terrain } from '../formation/types.js';
import { QUANTA } from '../kernel/layout.js';
import { MAX_COORDINATE } from '../base/limits.js';
import { clamp } from '../base/scalars.js';
import { NO_REGION } from '../routing/types.js';

export interface Spot {
  x: number;
  y: number;
}

export const toQuanta = (units: number): number =>
  Math.round(clamp(units, -MAX_COORDINATE, MAX_COORDINATE) * QUANTA) | 0;

/** Radii are routed for in sixteenths of a unit, rounded down so that what fits a gap is routed through it. */
export const sixteenthsOf = (radius: number): number => (radius * 16) | 0;

/** Whether walls neither stop agents nor guide them. */
export function ignoresWalls({ walls, settings }: CrowdState): boolean {
  return walls.solid.size === 0 || (settings.navigationMode === 'none' && !settings.wallCollision);
}

export function regionAt(crowd: CrowdState, x: number, y: number, sixteenths: number): number {
  const { probe } = crowd;
  if (ignoresWalls(crowd)) return NO_REGION;
  probe.x = x;
  probe.y = y;
  probe.radius = sixteenths / 16;
  return crowd.navigation.regionAt(probe);
}

/** The nearest to (x, y) that a disc in the region can get. From no region, that is the point itself. */
export function nearestReachable(crowd: CrowdState, region: number, x: number, y: number, sixteenths: number): Spot {
  const { probe } = crowd;
  probe.x = x;
  probe.y = y;
  probe.radius = sixteenths / 16;
  return region !== NO_REGION && crowd.navigation.nearestInRegion(region, probe)
    ? { x: probe.toX, y: probe.toY }
    : { x, y };
}

/** `blockers` are by default the agents that never give way. */
export function terrainOf(crowd: CrowdState, blockers = crowd.orders.blockers): Terrain {
  const { probe, navigation, kernel, settings } = crowd;
  const tile = settings.wallTileSize;
  const isWalled = !ignoresWalls(crowd);
  const tileOf = (value: number): number => Math.floor(value / tile);
  return {
    latticeStep: tile / 2,
    isOpen: (minX, minY, maxX, maxY) =>
      !(isWalled && crowd.walls.solid.anyIn(tileOf(minX), tileOf(minY), tileOf(maxX), tileOf(maxY))) &&
      !blockers.anyIn(minX, minY, maxX, maxY),
    fits: (x, y, radius) =>
      (!isWalled || kernel.code.fits(toQuanta(x), toQuanta(y), toQuanta(radius)) === 1) &&
      !blockers.overlaps(x, y, radius),
    passable(fromX, fromY, toX, toY, radius) {
      probe.x = fromX;
      probe.y = fromY;
      probe.toX = toX;
      probe.toY = toY;
      probe.radius = radius;
      return !isWalled || navigation.isClear(probe, false) || blockers.overlaps(fromX, fromY, radius);
    },
  };
}
