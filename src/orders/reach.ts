// Where agents can get to and stand, in simulation units.
import { currentBlockers } from '../agents/blockers.js';
import { crossingOf } from '../agents/crossings.js';
import { zOf } from '../agents/floors.js';
import { passOf } from '../agents/profiles.js';
import { DiscSet } from '../base/discSet.js';
import { QUANTA, WORLD } from '../base/limits.js';
import { holds } from '../base/rects.js';
import { length } from '../base/scalars.js';
import type { Spot } from '../base/spots.js';
import type { FormationGround } from '../formation/types.js';
import { ARRIVED, AT_WALL, DIRECT, FLYING, OUSTED, OVERLAPPING, WAITING } from '../kernel/generated/layout.js';
import { NO_REGION, type Probe } from '../routing/terrain/types.js';
import { FLYER, passOfBuild, radiusOfBuild } from './build.js';
import type { OrderScope } from './scope.js';
import { Surface } from './surface.js';

/** Room for more members than this is first looked for in steps of whole tiles, about a diameter long. */
const MANY = 256;

/** Makes the crowd's probe a disc of this build. */
export function probeAs({ probe, level }: OrderScope, build: number): Probe {
  probe.radius = radiusOfBuild(build);
  probe.pass = passOfBuild(build);
  probe.layer = level.layerOf(probe.pass);
  return probe;
}

/** Whether walls neither stop agents nor guide them. */
export function ignoresWalls({ collider, level, simConfig }: OrderScope): boolean {
  return collider.isEmpty || (!level.mesh && simConfig.navigationMode === 'none' && !simConfig.wallCollision);
}

export function probeAt(crowd: OrderScope, { x, y, z }: Spot, build: number): Probe {
  const probe = probeAs(crowd, build);
  probe.x = x;
  probe.y = y;
  probe.z = z;
  return probe;
}

export function regionAt(crowd: OrderScope, spot: Spot, build: number): number {
  if (build === FLYER || ignoresWalls(crowd)) return NO_REGION;
  const map = crowd.navigation.routes.mapFor(radiusOfBuild(build), passOfBuild(build));
  return map.regionOf(map.locate(spot));
}

/** The nearest to a spot that a disc in the region can get. From no region, that is the spot itself. */
export function nearestReachable(crowd: OrderScope, region: number, spot: Spot, build: number): Spot {
  const probe = probeAt(crowd, spot, build);
  return crowd.navigation.queries.nearestInRegion(region, probe) ? { x: probe.toX, y: probe.toY, z: probe.toZ } : spot;
}

/** Where the agent sets out from: where it is or, on a link, where it will land. */
export function footingOf(crowd: OrderScope, index: number): Spot {
  const crossing = crossingOf(crowd, index);
  const { x, y } = crowd.agents;
  return {
    x: (crossing?.toX ?? x[index]) / QUANTA,
    y: (crossing?.toY ?? y[index]) / QUANTA,
    z: crossing?.toZ ?? zOf(crowd, index),
  };
}

/**
 * For one that has long been stalled: if it is walled in where it does not fit, its order ends there. So it does if its
 * slot is in sight and a wall alone stops it, as where a ramp dips into an obstacle's heights. Returns whether.
 */
export function giveUpIfWedged(crowd: OrderScope, index: number, build: number): boolean {
  const isStopped =
    crowd.level.mesh && (crowd.agents.flags[index] & (DIRECT | AT_WALL | OVERLAPPING | WAITING)) === (DIRECT | AT_WALL);
  if ((!isStopped && regionAt(crowd, footingOf(crowd, index), build) !== NO_REGION) || ignoresWalls(crowd))
    return false;
  crowd.events.pending.agentsGoalMoved.push(crowd.agents.id[index]);
  crowd.agents.status[index] |= ARRIVED | OUSTED;
  return true;
}

export interface SlotGround extends FormationGround {
  /** The height of the anchor's own surface at a point, or NaN where that does not reach. */
  floorAt(x: number, y: number): number;
}

/** The ground round an anchor that slots for these members may be put on. `taken` is by default the agents that never give way. */
export function terrainOf(crowd: OrderScope, members: number[], anchor: Spot, taken?: DiscSet): SlotGround {
  const { probe, navigation, collider, simConfig, agents, level, walls } = crowd;
  const tile = simConfig.wallTileSize;
  const flies = (agents.flags[members[0]] & FLYING) !== 0;
  const isOneTeam = members.every((index) => agents.team[index] === agents.team[members[0]]);
  const pass = isOneTeam ? passOf(crowd, members[0]) : 0;
  const standing = crowd.stale.blockers
    ? currentBlockers(crowd, isOneTeam ? agents.team[members[0]] : -1)
    : navigation.blockers.of(pass);
  const blockers = taken ?? (flies ? new DiscSet() : standing);
  const isWalled = !flies && !ignoresWalls(crowd);
  // Members trade slots, so a gate counts as open only if it is to all.
  const layer = members.every((index) => agents.layer[index] === agents.layer[members[0]])
    ? agents.layer[members[0]]
    : 0;
  const mesh = isWalled ? level.mesh : undefined;
  const largest = mesh ? members.reduce((most, index) => Math.max(most, agents.radius[index]), 0) : 0;
  const roughStep = members.length > MANY ? tile * Math.round((2 * agents.radius[members[0]]) / tile) : 0;
  const cell = Math.max(roughStep, largest / 2, tile / 2);
  const surface = mesh && new Surface(collider, anchor, cell, tile / 2, Math.max(simConfig.agentHeight, 2 * cell));
  const floorAt = (x: number, y: number): number => (surface ? surface.floorAt(x, y) : anchor.z);
  const tileOf = (value: number): number => Math.floor(value / tile);
  const discAt = (x: number, y: number, radius: number): Probe => {
    probe.x = x;
    probe.y = y;
    probe.z = floorAt(x, y);
    probe.toZ = NaN;
    probe.radius = radius;
    probe.layer = layer;
    probe.pass = pass;
    return probe;
  };
  const fits = (x: number, y: number, radius: number): boolean => {
    const { z } = discAt(x, y, radius);
    if (!holds(WORLD, x, y)) return false;
    return !Number.isNaN(z) && blockers.findOverlap(x, y, radius, z) < 0 && (!isWalled || collider.fits(probe));
  };
  return {
    latticeStep: tile / 2,
    roughStep,
    floorAt,
    fits,
    isOpen(minX, minY, maxX, maxY) {
      if (mesh)
        return fits((minX + maxX) / 2, (minY + maxY) / 2, length(maxX - minX, maxY - minY) / 2 + mesh.source.erodedBy);
      if (!holds(WORLD, minX, minY) || !holds(WORLD, maxX, maxY)) return false;
      const box = { minX, minY, maxX, maxY };
      const meetsWall =
        isWalled &&
        (walls.solid.anyIn(tileOf(minX), tileOf(minY), tileOf(maxX), tileOf(maxY)) || walls.exact.index.anyIn(box));
      return !meetsWall && !blockers.some(box);
    },
    passable(fromX, fromY, toX, toY, radius) {
      if (!isWalled) return true;
      const { z } = discAt(fromX, fromY, radius);
      probe.toX = toX;
      probe.toY = toY;
      if (Number.isNaN(z) || !collider.isClear(probe)) return false;
      // From ground that is taken, the way out may lead through those who stand there.
      if (standing.stops(probe) && blockers.findOverlap(fromX, fromY, radius, z) < 0) return false;
      return !surface || surface.claim(toX, toY, probe.toZ);
    },
  };
}
