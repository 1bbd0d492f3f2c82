// Where agents can get to and stand, in simulation units.
import { crossingOf } from '../agents/crossings.js';
import { DiscSet } from '../base/discSet.js';
import type { FormationGround } from '../formation/types.js';
import { FLYING } from '../kernel/generated/layout.js';
import { NO_REGION, type Probe } from '../routing/terrain/types.js';
import { FLYER, passOfBuild, radiusOfBuild } from './build.js';
import type { OrderScope } from './scope.js';

export interface Spot {
  x: number;
  y: number;
}

/** Makes the crowd's probe a disc of this build. */
export function probeAs({ probe, level }: OrderScope, build: number): Probe {
  probe.radius = radiusOfBuild(build);
  probe.pass = passOfBuild(build);
  probe.layer = level.layerOf(probe.pass);
  return probe;
}

/** Whether walls neither stop agents nor guide them. */
export function ignoresWalls({ walls, simConfig }: OrderScope): boolean {
  return walls.solid.size === 0 || (simConfig.navigationMode === 'none' && !simConfig.wallCollision);
}

export function regionAt(crowd: OrderScope, x: number, y: number, build: number): number {
  if (build === FLYER || ignoresWalls(crowd)) return NO_REGION;
  const probe = probeAs(crowd, build);
  probe.x = x;
  probe.y = y;
  return crowd.navigation.queries.regionAt(probe);
}

/** The nearest to (x, y) that a disc in the region can get. From no region, that is the point itself. */
export function nearestReachable(crowd: OrderScope, region: number, x: number, y: number, build: number): Spot {
  const probe = probeAs(crowd, build);
  probe.x = x;
  probe.y = y;
  return crowd.navigation.queries.nearestInRegion(region, probe) ? { x: probe.toX, y: probe.toY } : { x, y };
}

/** Where the agent sets out from, in quanta: where it is or, on a link, where it will land. */
export function footingOf(crowd: OrderScope, index: number, axis: 'X' | 'Y'): number {
  return crossingOf(crowd, index)?.[`to${axis}`] ?? (axis === 'X' ? crowd.agents.x : crowd.agents.y)[index];
}

/** The ground that slots for these members may be put on. `taken` is by default the agents that never give way. */
export function terrainOf(crowd: OrderScope, members: number[], taken?: DiscSet): FormationGround {
  const { probe, navigation, collider, simConfig, agents } = crowd;
  const tile = simConfig.wallTileSize;
  const flies = (agents.flags[members[0]] & FLYING) !== 0;
  const blockers = taken ?? (flies ? new DiscSet() : navigation.blockers);
  const isWalled = !flies && !ignoresWalls(crowd);
  // Members trade slots, so a gate counts as open only if it is to all.
  const layer = members.every((index) => agents.layer[index] === agents.layer[members[0]])
    ? agents.layer[members[0]]
    : 0;
  const tileOf = (value: number): number => Math.floor(value / tile);
  const discAt = (x: number, y: number, radius: number): Probe => {
    probe.x = x;
    probe.y = y;
    probe.radius = radius;
    probe.layer = layer;
    return probe;
  };
  return {
    latticeStep: tile / 2,
    isOpen: (minX, minY, maxX, maxY) =>
      !(isWalled && crowd.walls.solid.anyIn(tileOf(minX), tileOf(minY), tileOf(maxX), tileOf(maxY))) &&
      !blockers.some({ minX, minY, maxX, maxY }),
    fits: (x, y, radius) =>
      (!isWalled || collider.fits(discAt(x, y, radius))) && blockers.findOverlap(x, y, radius) < 0,
    passable(fromX, fromY, toX, toY, radius) {
      probe.toX = toX;
      probe.toY = toY;
      return (
        !isWalled ||
        navigation.isClear(discAt(fromX, fromY, radius), false) ||
        blockers.findOverlap(fromX, fromY, radius) >= 0
      );
    },
  };
}
