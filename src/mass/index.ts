export * from '../api/mass.js';
export { massSystem } from '../systems/massSystem.js';
export { Movement } from './movement.js';
export type * from './types.js';
