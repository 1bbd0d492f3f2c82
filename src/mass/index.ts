export * from '../api/mass.js';
export { massSystem } from '../systems/massSystem.js';
export { HordeMovement, type HordeOptions } from './classes/horde.js';
export { PedestrianMovement, type PedestrianOptions, type Walkway } from './classes/pedestrian.js';
export { SwarmMovement, type SwarmOptions } from './classes/swarm.js';
export { type Lane, TrafficMovement, type TrafficOptions } from './classes/traffic.js';
export { WildlifeMovement, type WildlifeOptions } from './classes/wildlife.js';
export { Movement } from './movement.js';
export type * from './types.js';
