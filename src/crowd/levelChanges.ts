// Brings routes, the nav map and the agents' places into line with the level.
import { findBlockers } from '../agents/blockers.js';
import { zOf } from '../agents/floors.js';
import { askAllToAim } from '../agents/modes.js';
import { refreshLayer } from '../agents/profiles.js';
import { whoIgnores } from '../agents/teams.js';
import { QUANTA } from '../base/limits.js';
import { boundsOf, padded } from '../base/rects.js';
import { clamp } from '../base/scalars.js';
import type { Rect } from '../base/types.js';
import { publish } from '../components/sync.js';
import { UNPLACED, Word } from '../kernel/generated/layout.js';
import type { CrowdState } from './crowd.js';
import { markUnplaced, placeAgent, placeAgents } from './placing.js';

/** Hands the level's log of edits to those who depend on it. Call after every edit. */
export function shareEdits(crowd: CrowdState): void {
  const { level, navigation, engine, worldConfig, simConfig } = crowd;
  for (const { bounds, opened, isWholeLevel, link } of level.edits.splice(0)) {
    navigation.levelChanged(bounds, opened, link);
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
  }
  if (crowd.stale.placements) placeAgents(crowd);
  walls.added = walls.lastAdded = undefined;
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
  indices.forEach((index) => {
    if (level.arePassesChanged) refreshLayer(crowd, index);
    if (walls.added) markUnplaced(crowd, walls.added, index, index + 1);
    if (crowd.agents.status[index] & UNPLACED) placeAgent(crowd, index);
  });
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
  for (const group of level.links.timed.size > 0 ? orders.groups : [])
    if (group?.routes.some((route, k) => k % 2 === 1 && navigation.routes.all[route]!.speed === 0))
      orders.releaseRoutes(group.routes);
  for (const group of orders.groups) if (group) group.isOutdated = true;
  askAllToAim(crowd);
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
