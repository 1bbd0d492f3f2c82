export * from '../api/mass.js';
export { massSystem } from '../systems/massSystem.js';
export { HordeMovement, type HordeOptions } from './classes/horde.js';
export { Movement } from './movement.js';
export type * from './types.js';
