// A game's bundle takes the modules in the order in which these lines reach them, which `npm run size` can tell.
export { createCrowd, start, stop } from './api/autoTick.js';
export * from './api/terrain.js';
export * from './api/control.js';
export * from './api/mass.js';
export * from './api/massExtras.js';
export * from './api/walls.js';
export * from './api/entities.js';
export * from './api/save.js';
export * from './api/threads.js';
export { type ActorOptions, CrowdActor, getCrowd } from './actor/CrowdActor.js';
export type { AgentId, AgentIds, AgentIndex, Indices } from './actor/indices.js';
export { MassView } from './actor/MassView.js';
export type { ProfileOptions } from './agents/scope.js';
export type { OpenTo } from './level/access.js';
export type { AreaOptions, AreaOverrides } from './level/areas.js';
export type { HeightRange } from './level/exact/outlines.js';
export type { LinkOptions } from './level/links.js';
export type { AreaGrid } from './level/terrainEditing.js';
export type { ApproachOptions, FollowOptions, OrderOptions, PriorityOptions } from './commands/orderOptions.js';
export type { NearestOptions, ProximityOptions, RayHit } from './commands/proximity.js';
export { cameraFromPanZoom } from './commands/selection.js';
export type { CrowdComponents, Field, OwnPosition, PositionComponent } from './components/components.js';
export { dispose } from './crowd/clearing.js';
export type { Substeps } from './agents/clock.js';
export { CONFIG_SCHEMA, type ConfigRule, type CrowdConfig } from './base/config.js';
export type { CreationOptions, CrowdOptions } from './crowd/createCrowd.js';
export type { Crowd } from './crowd/crowd.js';
export type { CrowdEventName } from './agents/events.js';
export type { TeamRule } from './agents/teams.js';
export { CrowdError } from './base/errors.js';
export * from './level/ground/index.js';
export { HordeMovement, type HordeOptions } from './mass/classes/horde.js';
export { PedestrianMovement, type PedestrianOptions, type Walkway } from './mass/classes/pedestrian.js';
export { SwarmMovement, type SwarmOptions } from './mass/classes/swarm.js';
export { type Lane, TrafficMovement, type TrafficOptions } from './mass/classes/traffic.js';
export { WildlifeMovement, type WildlifeOptions } from './mass/classes/wildlife.js';
export { type KindOptions, Movement } from './mass/movement.js';
export type * from './mass/types.js';
export {
  offsetPositions,
  positionsToTransforms,
  type TransformOptions,
  transformPositions,
} from './base/transforms.js';
export { avoidanceSystem } from './systems/avoidanceSystem.js';
export { beginTick, crowdSystem, crowdSystem as simTick, step } from './systems/crowdSystem.js';
export { eventSystem } from './systems/eventSystem.js';
export { flowFieldSystem } from './systems/flowFieldSystem.js';
export { groundSystem } from './systems/groundSystem.js';
export { massSystem } from './systems/massSystem.js';
export { movementSystem } from './systems/movementSystem.js';
export { removalSystem } from './systems/removalSystem.js';
export { settleSystem } from './systems/settleSystem.js';
export { steeringSystem } from './systems/steeringSystem.js';
export * from './base/types.js';
export type { WallGrid } from './level/tiles/wallGrid.js';
