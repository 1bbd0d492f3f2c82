// Brings routes, the nav map and the agents' places into line with the level.
import { jump } from '../agents/agentState.js';
import { findBlockers, noteBlocker } from '../agents/blockers.js';
import { slotZOf, standOnFloor, zOf } from '../agents/floors.js';
import { askAllToAim, setSlot } from '../agents/modes.js';
import { refreshLayer } from '../agents/profiles.js';
import { whoIgnores } from '../agents/teams.js';
import { QUANTA } from '../base/limits.js';
import { boundsOf, padded } from '../base/rects.js';
import { clamp } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import type { Rect } from '../base/types.js';
import { publish } from '../components/sync.js';
import {
  AIRBORNE,
  Column,
  CROSSING,
  FIXED,
  FLYING,
  INACTIVE,
  NEEDS_AIM,
  ORDERED,
  PLACE_FIELD,
  UNPLACED,
  Word,
} from '../kernel/generated/layout.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import { currentGroup } from '../orders/lifecycle.js';
import { isStation } from '../orders/orders.js';
import type { CrowdState } from './crowd.js';
import { putOnMesh } from './floors.js';

/** Hands the level's log of edits to those who depend on it. Call after every edit. */
export function shareEdits(crowd: CrowdState): void {
  const { level, navigation, engine, worldConfig, simConfig } = crowd;
  for (const { bounds, opened, isWholeLevel } of level.edits.splice(0)) {
    navigation.levelChanged(bounds, opened);
    engine?.noteEdit(bounds, worldConfig.wallTileSize);
    if (isWholeLevel && level.walls.isSmall) navigation.prepare(simConfig.radius);
  }
}

/** Which walls can be climbed may have changed within a rectangle in world units, or anywhere. */
export function noteClimbable(crowd: CrowdState, rect?: Rect): void {
  const { level, mass, worldConfig } = crowd;
  const walls = level.walls.solid.bounds();
  if (!walls || !mass?.navFlags.length) return;
  const reach = rect && padded(rect, worldConfig.navCellSize);
  level.collider.outdate();
  level.logEdit(
    reach
      ? boundsOf(
          Object.values(reach).map((side) =>
            Math.floor(clamp(side, -crowd.space.limit, crowd.space.limit) / worldConfig.wallTileSize),
          ),
        )
      : walls,
    true,
  );
  shareEdits(crowd);
}

/** Gives the kernel the level as it is now, and puts agents and slots out of its walls. */
export function flushWalls(crowd: CrowdState): void {
  const { level, walls, orders } = crowd;
  if (level.arePassesChanged) {
    level.arePassesChanged = false;
    for (let index = 0; index < crowd.roster.count; index++) refreshLayer(crowd, index);
  }
  if (level.areWaysChanged) reconsiderWays(crowd);
  if (walls.isChanged) {
    walls.isChanged = false;
    tellKernelOfWalls(crowd);
    crowd.stale.goals = true;
    for (const group of orders.groups) if (group) group.isOutdated = true;
    if (walls.added) markUnplaced(crowd, walls.added, 0, crowd.roster.count);
    if (walls.added) crowd.engine?.replanAround(walls.added);
    walls.added = undefined;
  }
  if (crowd.stale.placements) placeAgents(crowd);
  if (!level.isPlain) level.refresh();
  if (crowd.stale.blockers) collectBlockers(crowd);
  // The blockers may have given some teams routes of their own.
  if (level.arePassesChanged) flushWalls(crowd);
  publish(crowd);
}

/** The part of that which a call needs for the agents that it names. The others wait for the next step. */
export function flushWallsFor(crowd: CrowdState, indices: number[]): void {
  const { level, walls } = crowd;
  tellKernelOfWalls(crowd);
  for (const index of indices) {
    if (level.arePassesChanged) refreshLayer(crowd, index);
    if (walls.added) markUnplaced(crowd, walls.added, index, index + 1);
    if (crowd.agents.status[index] & UNPLACED) placeAgent(crowd, index);
  }
  publish(crowd);
}

/** Agents stay on a walkable mesh even when they collide with nothing on it. */
export function tellKernelOfWalls({ kernel: { words }, simConfig, level }: CrowdState): void {
  words[Word.hasWalls] = Number(simConfig.wallCollision ? !level.collider.isEmpty : level.mesh !== undefined);
  words[Word.passesWalls] = Number(!simConfig.wallCollision);
}

/** Areas or links have come or gone. */
function reconsiderWays(crowd: CrowdState): void {
  const { level, agents, orders, navigation } = crowd;
  level.areWaysChanged = false;
  crowd.stale.goals = true;
  if (!level.areas.isUneven) agents.speed.set(agents.plainSpeed);
  // A route that was made without a speed cannot tell what a timed link costs.
  for (const group of level.links.areTimed ? orders.groups : [])
    if (group?.routes.some((route, k) => k % 2 === 1 && navigation.routes.all[route]!.speed === 0))
      orders.releaseRoutes(group.routes);
  for (const group of orders.groups) if (group) group.isOutdated = true;
  askAllToAim(crowd);
}

function markUnplaced({ agents, simConfig, stale }: CrowdState, bounds: TileBounds, from: number, to: number): void {
  const tile = simConfig.wallTileSize * QUANTA;
  const centreX = ((bounds.minX + bounds.maxX + 1) * tile) / 2;
  const centreY = ((bounds.minY + bounds.maxY + 1) * tile) / 2;
  const halfWidth = centreX - bounds.minX * tile;
  const halfHeight = centreY - bounds.minY * tile;
  const { x, y, slotX, slotY, radius, status } = agents;
  for (let index = from; index < to; index++) {
    const reachX = halfWidth + radius[index] * QUANTA;
    const reachY = halfHeight + radius[index] * QUANTA;
    const isUnder = Math.abs(x[index] - centreX) < reachX && Math.abs(y[index] - centreY) < reachY;
    if (isUnder || (Math.abs(slotX[index] - centreX) < reachX && Math.abs(slotY[index] - centreY) < reachY))
      status[index] |= UNPLACED;
  }
  stale.placements = true;
}

function findsFreePlace(
  { agents, collider, probe }: CrowdState,
  index: number,
  x: Int32Array,
  y: Int32Array,
  z: number,
): boolean {
  probe.z = z;
  probe.x = x[index] / QUANTA;
  probe.y = y[index] / QUANTA;
  probe.radius = agents.radius[index];
  probe.layer = agents.layer[index];
  return collider.findFreePlace(probe);
}

function placeAgents(crowd: CrowdState): void {
  for (let index = -1; (index = crowd.kernel.code.findNext(Column.status, UNPLACED, index + 1)) >= 0;)
    placeAgent(crowd, index);
  crowd.stale.placements = false;
}

function placeAgent(crowd: CrowdState, index: number): void {
  const { agents, probe } = crowd;
  const { words } = crowd.kernel;
  const isOverWalls = (agents.status[index] & (AIRBORNE | ORDERED)) === AIRBORNE;
  if (crowd.level.mesh && !(agents.flags[index] & CROSSING)) putOnMesh(crowd, index);
  if (
    words[Word.hasWalls] &&
    !words[Word.passesWalls] &&
    !(agents.flags[index] & (INACTIVE | FLYING | CROSSING)) &&
    !isOverWalls
  ) {
    if (findsFreePlace(crowd, index, agents.x, agents.y, zOf(crowd, index))) {
      if (crowd.level.mesh) standOnFloor(crowd, index, probe.toZ);
      jump(crowd, index, toQuanta(probe.toX), toQuanta(probe.toY));
      crowd.roster.unpublish(index, PLACE_FIELD);
    }
    if (findsFreePlace(crowd, index, agents.slotX, agents.slotY, slotZOf(crowd, index))) {
      setSlot(crowd, index, toQuanta(probe.toX), toQuanta(probe.toY), probe.toZ);
      if (agents.status[index] & ORDERED) agents.status[index] |= NEEDS_AIM;
    }
  }
  const group = currentGroup(crowd, index);
  if (group && isStation(group)) group.isOutdated = true;
  if (agents.flags[index] & FIXED) noteBlocker(crowd, index);
  agents.status[index] &= ~UNPLACED;
}

function collectBlockers(crowd: CrowdState): void {
  const { agents } = crowd;
  const discs: number[] = [];
  const floors: number[] = [];
  const teams: number[] = [];
  for (const index of findBlockers(crowd)) {
    discs.push(agents.x[index] / QUANTA, agents.y[index] / QUANTA, agents.radius[index]);
    teams.push(agents.team[index]);
    if (crowd.level.mesh) floors.push(zOf(crowd, index));
  }
  crowd.navigation.setBlockers(discs, floors, whoIgnores(crowd.kernel, teams));
  crowd.stale.blockers = false;
  crowd.blockerSets.clear();
}
