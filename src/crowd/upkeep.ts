// The way into a crowd: checks it, and brings it up to date with its config.
import { displace, refreshSpeed, setRadius, wake } from '../agents/agentState.js';
import { askAllToAim } from '../agents/modes.js';
import { expected } from '../base/checks.js';
import { clampConfig, type CrowdConfig, isSameConfig, toSimulationUnits } from '../base/config.js';
import { CrowdError } from '../base/errors.js';
import { admitJoiners, hasLostWorld } from '../components/membership.js';
import { publish } from '../components/sync.js';
import { OWN_RADIUS, Param, Word } from '../kernel/generated/layout.js';
import type { NavigationSettings } from '../routing/terrain/types.js';
import type { Crowd, CrowdState } from './crowd.js';
import { noteClimbable, tellKernelOfWalls } from './levelChanges.js';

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
  if (isSameConfig(crowd.config, crowd.appliedConfig)) return;
  const before = crowd.simConfig;
  crowd.worldConfig = clampConfig(crowd.config, crowd.space.unitScale);
  crowd.simConfig = toSimulationUnits(crowd.worldConfig, crowd.space.unitScale);
  crowd.appliedConfig = { ...crowd.config };
  configureEngines(crowd);
  adaptAgents(crowd, before);
  publish(crowd);
  crowd.onConfigApplied?.();
}

/** Hands the settings to the kernel and to routing. */
export function configureEngines(crowd: CrowdState): void {
  const { kernel, navigation, simConfig } = crowd;
  // Ahead of need, as the components are copied in every tick once the memory has moved since the last spawn.
  if (simConfig.snapToGround || simConfig.alignTransformsToGround)
    kernel.useOptionalColumns(kernel.extras.groundNormals);
  if (simConfig.fixedStep > 0) kernel.useOptionalColumns(kernel.extras.previousPlaces);
  const { params } = kernel;
  params[Param.settleRadius] = simConfig.settleRadius;
  params[Param.stuckTimeout] = simConfig.stuckTimeout || Infinity;
  params[Param.avoidance] = simConfig.avoidanceStrength / 300;
  params[Param.settlePush] = simConfig.settlePush / 50;
  params[Param.squeeze] = Math.min(simConfig.slotSpacing, 1);
  // So that the next step's length is handed over afresh, with the turn that depends on it.
  params[Param.dt] = 0;
  params[Param.agentHeight] = simConfig.agentHeight;
  params[Param.groundOffset] = simConfig.groundOffset;
  kernel.words[Word.isSnapping] = Number(simConfig.snapToGround);
  tellKernelOfWalls(crowd);
  kernel.isSorted = false;
  navigation.configure(navigationSettings(simConfig));
}

export function navigationSettings(simConfig: CrowdConfig): NavigationSettings {
  return { ...simConfig, mode: simConfig.navigationMode, maxBytes: simConfig.maxFlowFieldBytes };
}

function adaptAgents(crowd: CrowdState, before: CrowdConfig): void {
  const { agents, roster, simConfig, stale, walls } = crowd;
  const changed = (...keys: (keyof CrowdConfig)[]): boolean => keys.some((key) => simConfig[key] !== before[key]);
  if (changed('speed')) {
    for (let index = 0; index < roster.count; index++) refreshSpeed(crowd, index);
    stale.paces = true;
  }
  if (changed('radius')) {
    for (let index = 0; index < roster.count; index++) {
      if (!(agents.status[index] & OWN_RADIUS)) setRadius(crowd, index, simConfig.radius);
    }
  }
  if (changed('slotSpacing') && before.slotSpacing < 1)
    for (let index = 0; index < roster.count; index++) wake(crowd, index);
  if (changed('navigationMode', 'smoothFlow', 'nearWallCost', 'pathTileSize')) askAllToAim(crowd);
  if (crowd.level.isExact && changed('groundOffset', 'snapToGround', 'agentHeight', 'wallCollision', 'navigationMode'))
    for (let index = 0; index < roster.count; index++) displace(crowd, index);
  if (changed('navCellSize', 'wallTileSize')) noteClimbable(crowd);
  const bounds = changed('wallTileSize', 'wallCollision', 'navigationMode') && walls.solid.bounds();
  if (bounds) walls.touch(bounds, false);
}
