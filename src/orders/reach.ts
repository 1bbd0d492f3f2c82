// Where agents can get to and stand, in simulation units.
import { MAX_COORDINATE, QUANTA } from '../base/limits.js';
import { clamp } from '../base/scalars.js';
import type { Terrain } from '../formation/types.js';
import { NO_REGION } from '../routing/types.js';
import type { OrderScope } from './scope.js';

export interface Spot {
  x: number;
  y: number;
}

export const toQuanta = (units: number): number =>
  Math.round(clamp(units, -MAX_COORDINATE, MAX_COORDINATE) * QUANTA) | 0;

/** Radii are routed for in sixteenths of a unit, rounded down so that what fits a gap is routed through it. */
export const sixteenthsOf = (radius: number): number => (radius * 16) | 0;

/** Whether walls neither stop agents nor guide them. */
export function ignoresWalls({ walls, simConfig }: OrderScope): boolean {
  return walls.solid.size === 0 || (simConfig.navigationMode === 'none' && !simConfig.wallCollision);
}

export function regionAt(crowd: OrderScope, x: number, y: number, sixteenths: number): number {
  const { probe } = crowd;
  if (ignoresWalls(crowd)) return NO_REGION;
  probe.x = x;
  probe.y = y;
  probe.radius = sixteenths / 16;
  return crowd.navigation.regionAt(probe);
}

/** The nearest to (x, y) that a disc in the region can get. From no region, that is the point itself. */
export function nearestReachable(crowd: OrderScope, region: number, x: number, y: number, sixteenths: number): Spot {
  const { probe } = crowd;
  probe.x = x;
  probe.y = y;
  probe.radius = sixteenths / 16;
  return region !== NO_REGION && crowd.navigation.nearestInRegion(region, probe)
    ? { x: probe.toX, y: probe.toY }
    : { x, y };
}

/** `blockers` are by default the agents that never give way. */
export function terrainOf(crowd: OrderScope, blockers = crowd.navigation.blockers): Terrain {
  const { probe, navigation, collider, simConfig } = crowd;
  const tile = simConfig.wallTileSize;
  const isWalled = !ignoresWalls(crowd);
  const tileOf = (value: number): number => Math.floor(value / tile);
  return {
    latticeStep: tile / 2,
    isOpen: (minX, minY, maxX, maxY) =>
      !(isWalled && crowd.walls.solid.anyIn(tileOf(minX), tileOf(minY), tileOf(maxX), tileOf(maxY))) &&
      !blockers.some({ minX, minY, maxX, maxY }),
    fits(x, y, radius) {
      probe.x = x;
      probe.y = y;
      probe.radius = radius;
      return (!isWalled || collider.fits(probe)) && blockers.findOverlap(x, y, radius) < 0;
    },
    passable(fromX, fromY, toX, toY, radius) {
      probe.x = fromX;
      probe.y = fromY;
      probe.toX = toX;
      probe.toY = toY;
      probe.radius = radius;
      return !isWalled || navigation.isClear(probe, false) || blockers.findOverlap(fromX, fromY, radius) >= 0;
    },
  };
}
