export { heightfieldGround, type HeightfieldOptions } from './heightfieldGround.js';
export { meshGround, type MeshGroundOptions } from './meshGround.js';
export type { GroundHit, GroundSource } from './types.js';
