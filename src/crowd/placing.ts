// Puts agents and their slots out of walls.
import { jump } from '../agents/agentState.js';
import { noteBlocker } from '../agents/blockers.js';
import { slotZOf, standOnFloor, zOf } from '../agents/floors.js';
import { setSlot } from '../agents/modes.js';
import { QUANTA } from '../base/limits.js';
import { boundsOf, holds, padded } from '../base/rects.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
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

export function markUnplaced(
  { agents, simConfig, stale }: CrowdState,
  bounds: TileBounds,
  from: number,
  to: number,
): void {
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

/** Leaves the place in the probe's (toX, toY). */
function findsFreePlace(crowd: CrowdState, index: number, x: Int32Array, y: Int32Array, z: number): boolean {
  const { agents, collider, probe } = crowd;
  probe.z = z;
  probe.x = x[index] / QUANTA;
  probe.y = y[index] / QUANTA;
  probe.radius = agents.radius[index];
  probe.layer = agents.layer[index];
  if (!collider.findFreePlace(probe)) return false;
  if (collider.isInWall(probe)) keepBesideNewWall(crowd);
  return true;
}

/** A free place that is not beside the new wall on top of the probe lies beyond an older one, so one that is comes first. */
function keepBesideNewWall({ walls, collider, probe, simConfig: { wallTileSize: tile } }: CrowdState): void {
  const { x, y, radius } = probe;
  const tiles = [walls.lastAdded, walls.added].find(
    (added) => added && holds(added, Math.floor(x / tile), Math.floor(y / tile)),
  );
  if (!tiles) return;
  const rim = padded(
    boundsOf([tiles.minX, tiles.minY, tiles.maxX + 1, tiles.maxY + 1].map((side) => side * tile)),
    radius,
  );
  if (holds(padded(rim, 1), probe.toX, probe.toY)) return;
  let least = Infinity;
  const offer = (toX: number, toY: number): void => {
    const distance = length(toX - x, toY - y);
    if (distance >= least || !collider.fits(Object.assign(probe, { x: toX, y: toY }))) return;
    least = distance;
    Object.assign(probe, { toX, toY });
  };
  for (let along = rim.minX; along <= rim.maxX; along += tile / 4)
    for (const side of [rim.minY, rim.maxY]) offer(along, side);
  for (let along = rim.minY; along <= rim.maxY; along += tile / 4)
    for (const side of [rim.minX, rim.maxX]) offer(side, along);
}

export function placeAgents(crowd: CrowdState): void {
  for (let index = -1; (index = crowd.kernel.code.findNext(Column.status, UNPLACED, index + 1)) >= 0;)
    placeAgent(crowd, index);
  crowd.stale.placements = false;
}

export function placeAgent(crowd: CrowdState, index: number): void {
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
