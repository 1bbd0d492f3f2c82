// Brings what is derived up to date with what the game and the commands have changed.
import { expected } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { ABSENT, Column, FIXED, HOLDING, INACTIVE, NEEDS_AIM, PARKED, Param, QUANTA, Word } from '../kernel/layout.js';
import { AIRBORNE } from '../mass/state.js';
import type { NavigationSettings } from '../routing/types.js';
import { toQuanta } from '../orders/reach.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import { displace, jump, publishPosition, publishSlot, refreshSpeed, wake } from '../agents/agentState.js';
import { clampConfig, type CrowdConfig, isSameConfig, toSimulationUnits } from '../base/config.js';
import type { Crowd, CrowdState } from './crowd.js';
import { admitJoiners, hasLostWorld } from '../components/membership.js';
import { ORDERED, OWN_RADIUS, UNPLACED } from '../agents/roster.js';

/** What "instant" is to the kernel, in units a second squared. */
const INSTANT = 1e9;

/** The way into every public function: checks the crowd, and lets in the entities that were given `Agent`. */
export function open(crowd: Crowd): CrowdState {
  const state = stateOf(crowd);
  admitJoiners(state);
  state.events.throwFailure();
  return state;
}

/** The same for orders and wall calls, which also apply the config. */
export function openConfigured(crowd: Crowd): CrowdState {
  applyConfigChanges(stateOf(crowd));
  return open(crowd);
}

export function stateOf(crowd: Crowd, mayHaveLostWorld = false): CrowdState {
  const state = crowd as CrowdState | undefined;
  if (!state?.roster) throw expected('crowd', 'what createCrowd returned', crowd);
  if (state.isDisposed) throw new CrowdError('The crowd has been disposed');
  if (!mayHaveLostWorld && hasLostWorld(state))
    throw new CrowdError("The crowd's world has been reset or deleted: dispose of the crowd, and make a new one");
  return state;
}

export function applyConfigChanges(crowd: CrowdState): void {
  if (isSameConfig(crowd.config, crowd.applied)) return;
  const before = crowd.settings;
  crowd.effective = clampConfig(crowd.config, crowd.space.unitScale);
  crowd.settings = toSimulationUnits(crowd.effective, crowd.space.unitScale);
  crowd.applied = { ...crowd.config };
  configureEngines(crowd);
  adaptAgents(crowd, before);
  crowd.onConfigApplied?.();
}

/** Hands the settings to the kernel and to routing. */
export function configureEngines({ kernel, navigation, settings, walls }: CrowdState): void {
  const { params } = kernel;
  params[Param.acceleration] = settings.acceleration || INSTANT;
  params[Param.deceleration] = settings.deceleration || INSTANT;
  params[Param.turnRate] = (settings.turnRate * Math.PI) / 180;
  params[Param.settleRadius] = settings.settleRadius;
  params[Param.stuckTimeout] = settings.stuckTimeout || Infinity;
  params[Param.avoidance] = settings.avoidanceStrength / 300;
  params[Param.settlePush] = settings.settlePush / 50;
  params[Param.squeeze] = Math.min(settings.slotSpacing, 1);
  params[Param.tileSize] = settings.wallTileSize;
  // So that the next step's length is handed over afresh, with the turn that depends on it.
  params[Param.dt] = 0;
  kernel.words[Word.hasWalls] = Number(settings.wallCollision && walls.solid.size > 0);
  kernel.isSorted = false;
  navigation.configure(navigationSettings(settings));
}

export function navigationSettings(settings: CrowdConfig): NavigationSettings {
  const { navigationMode: mode, wallTileSize, pathTileSize, smoothFlow, nearWallCost } = settings;
  return { mode, wallTileSize, pathTileSize, smoothFlow, nearWallCost, maxBytes: settings.maxFlowFieldBytes };
}

function adaptAgents(crowd: CrowdState, before: CrowdConfig): void {
  const { agents, roster, settings, stale, walls } = crowd;
  const changed = (...keys: (keyof CrowdConfig)[]): boolean => keys.some((key) => settings[key] !== before[key]);
  if (changed('speed')) {
    for (let index = 0; index < roster.count; index++) refreshSpeed(crowd, index);
    stale.paces = true;
  }
  if (changed('radius')) {
    for (let index = 0; index < roster.count; index++) {
      if (!(agents.status[index] & OWN_RADIUS)) setRadius(crowd, index, settings.radius);
    }
  }
  if (changed('slotSpacing') && before.slotSpacing < 1)
    for (let index = 0; index < roster.count; index++) wake(crowd, index);
  if (changed('navigationMode', 'smoothFlow', 'nearWallCost')) askAllToAim(crowd);
  const bounds = changed('wallTileSize', 'wallCollision', 'navigationMode') && walls.solid.bounds();
  if (bounds) walls.noteEdit(bounds, false);
}

export function setRadius(crowd: CrowdState, index: number, radius: number): void {
  if (crowd.agents.radius[index] === radius) return;
  crowd.agents.radius[index] = radius;
  crowd.stale.radii = true;
  displace(crowd, index);
}

export function askAllToAim({ agents, roster }: CrowdState): void {
  for (let index = 0; index < roster.count; index++)
    if (!(agents.flags[index] & PARKED)) agents.flags[index] |= NEEDS_AIM;
}

/** Gives the kernel the walls as they are now, and puts agents and slots out of them. */
export function flushWalls(crowd: CrowdState): void {
  const { walls, kernel, orders } = crowd;
  if (walls.isChanged) {
    walls.isChanged = false;
    kernel.copyWalls(walls.solid);
    kernel.words[Word.hasWalls] = Number(crowd.settings.wallCollision && walls.solid.size > 0);
    orders.needsReview = true;
    for (const group of orders.groups) if (group) group.isOutdated = true;
    if (walls.added) markUnplaced(crowd, walls.added);
    if (walls.added) crowd.mass?.engine?.replan(walls.added);
    walls.added = undefined;
  }
  if (crowd.stale.placements) placeAgents(crowd);
  if (crowd.stale.blockers) collectBlockers(crowd);
}

function markUnplaced({ agents, roster, settings, stale }: CrowdState, bounds: TileBounds): void {
  const tile = settings.wallTileSize * QUANTA;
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

function placeAgents(crowd: CrowdState): void {
  const { agents, kernel } = crowd;
  const { code, words } = kernel;
  for (
    let index = code.findNext(Column.status, UNPLACED, 0);
    index >= 0;
    index = code.findNext(Column.status, UNPLACED, index + 1)
  ) {
    const isOverWalls = (agents.status[index] & (AIRBORNE | ORDERED)) === AIRBORNE;
    if (words[Word.hasWalls] && !(agents.flags[index] & INACTIVE) && !isOverWalls) {
      const radius = toQuanta(agents.radius[index]);
      if (code.findFreePlace(agents.x[index], agents.y[index], radius)) {
        jump(crowd, index, words[Word.placeX], words[Word.placeY]);
        publishPosition(crowd, index);
      }
      if (code.findFreePlace(agents.slotX[index], agents.slotY[index], radius)) {
        agents.slotX[index] = words[Word.placeX];
        agents.slotY[index] = words[Word.placeY];
        publishSlot(crowd, index);
        if (agents.status[index] & ORDERED) agents.flags[index] |= NEEDS_AIM;
      }
    }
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
  crowd.orders.blockers.set(Float64Array.from(discs));
  crowd.navigation.setBlockers(crowd.orders.blockers.discs);
  crowd.stale.blockers = false;
}
