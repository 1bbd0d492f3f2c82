// Brings routes, the nav map and the agents' places into line with the level.
import { jump } from '../agents/agentState.js';
import { setSlot } from '../agents/modes.js';
import { QUANTA } from '../base/limits.js';
import { publish } from '../components/sync.js';
import {
  ABSENT,
  AIRBORNE,
  Column,
  FIXED,
  HOLDING,
  INACTIVE,
  NEEDS_AIM,
  ORDERED,
  PLACE_FIELD,
  UNPLACED,
  Word,
} from '../kernel/generated/layout.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import { replanAround } from '../mass/engine/edits.js';
import { currentGroup } from '../orders/lifecycle.js';
import { NOT_FOLLOWING } from '../orders/orders.js';
import { toQuanta } from '../orders/reach.js';
import type { CrowdState } from './crowd.js';

/** A larger level is more likely for masses than for orders, and routing over it takes 4 bytes a tile, so it waits. */
const MAX_PREPARED_TILES = 2048 * 2048;

/** Hands the level's log of edits to those who depend on it. Call after every edit. */
export function shareEdits({ walls, navigation, engine, worldConfig, simConfig }: CrowdState): void {
  for (const { bounds, opened, isWholeLevel } of walls.edits.splice(0)) {
    navigation.wallsChanged(bounds, opened);
    engine?.noteEdit(bounds, worldConfig.wallTileSize);
    const tiles = (bounds.maxX - bounds.minX) * (bounds.maxY - bounds.minY);
    if (isWholeLevel && tiles < MAX_PREPARED_TILES) navigation.prepare(simConfig.radius);
  }
}

/** Gives the kernel the walls as they are now, and puts agents and slots out of them. */
export function flushWalls(crowd: CrowdState): void {
  const { walls, kernel, orders } = crowd;
  if (walls.isChanged) {
    walls.isChanged = false;
    kernel.words[Word.hasWalls] = Number(crowd.simConfig.wallCollision && walls.solid.size > 0);
    crowd.stale.goals = true;
    for (const group of orders.groups) if (group) group.isOutdated = true;
    if (walls.added) markUnplaced(crowd, walls.added);
    if (walls.added && crowd.engine) replanAround(crowd, walls.added);
    walls.added = undefined;
  }
  if (kernel.words[Word.hasWalls]) crowd.collider.refresh();
  if (crowd.stale.placements) placeAgents(crowd);
  if (crowd.stale.blockers) collectBlockers(crowd);
  publish(crowd);
}

function markUnplaced({ agents, roster, simConfig, stale }: CrowdState, bounds: TileBounds): void {
  const tile = simConfig.wallTileSize * QUANTA;
  const centreX = ((bounds.minX + bounds.maxX + 1) * tile) / 2;
  const centreY = ((bounds.minY + bounds.maxY + 1) * tile) / 2;
  const halfWidth = centreX - bounds.minX * tile;
  const halfHeight = centreY - bounds.minY * tile;
  const { x, y, slotX, slotY, radius, status } = agents;
  for (let index = 0; index < roster.count; index++) {
    const reachX = halfWidth + radius[index] * QUANTA;
    const reachY = halfHeight + radius[index] * QUANTA;
    const isUnder = Math.abs(x[index] - centreX) < reachX && Math.abs(y[index] - centreY) < reachY;
    if (isUnder || (Math.abs(slotX[index] - centreX) < reachX && Math.abs(slotY[index] - centreY) < reachY))
      status[index] |= UNPLACED;
  }
  stale.placements = true;
}

function findsFreePlace({ agents, collider, probe }: CrowdState, index: number, x: Int32Array, y: Int32Array): boolean {
  probe.x = x[index] / QUANTA;
  probe.y = y[index] / QUANTA;
  probe.radius = agents.radius[index];
  return collider.findFreePlace(probe);
}

function placeAgents(crowd: CrowdState): void {
  const { agents, kernel, probe } = crowd;
  const { code, words } = kernel;
  for (
    let index = code.findNext(Column.status, UNPLACED, 0);
    index >= 0;
    index = code.findNext(Column.status, UNPLACED, index + 1)
  ) {
    const isOverWalls = (agents.status[index] & (AIRBORNE | ORDERED)) === AIRBORNE;
    if (words[Word.hasWalls] && !(agents.flags[index] & INACTIVE) && !isOverWalls) {
      if (findsFreePlace(crowd, index, agents.x, agents.y)) {
        jump(crowd, index, toQuanta(probe.toX), toQuanta(probe.toY));
        crowd.roster.unpublish(index, PLACE_FIELD);
      }
      if (findsFreePlace(crowd, index, agents.slotX, agents.slotY)) {
        setSlot(crowd, index, toQuanta(probe.toX), toQuanta(probe.toY));
        if (agents.status[index] & ORDERED) agents.status[index] |= NEEDS_AIM;
      }
    }
    const group = currentGroup(crowd, index);
    if (group && group.followed !== NOT_FOLLOWING) group.isOutdated = true;
    agents.status[index] &= ~UNPLACED;
  }
  crowd.stale.placements = false;
}

/** Those that a config speed of 0 freezes are left out: then nobody else has anywhere to go round them. */
function collectBlockers(crowd: CrowdState): void {
  const { agents } = crowd;
  const { code } = crowd.kernel;
  const discs: number[] = [];
  for (
    let index = code.findNext(Column.flags, FIXED, 0);
    index >= 0;
    index = code.findNext(Column.flags, FIXED, index + 1)
  ) {
    if (agents.flags[index] & ABSENT || !(agents.flags[index] & HOLDING || agents.ownSpeed[index] === 0)) continue;
    discs.push(agents.x[index] / QUANTA, agents.y[index] / QUANTA, agents.radius[index]);
  }
  crowd.navigation.setBlockers(discs);
  crowd.stale.blockers = false;
}
