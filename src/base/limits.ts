import type { Rect } from './types.js';

export const MAX_AGENTS = 2_000_000;
/** In world units, before `unitScale`. */
export const MAX_COORDINATE = 1_000_000;
export const WORLD: Rect = { minX: -MAX_COORDINATE, minY: -MAX_COORDINATE, maxX: MAX_COORDINATE, maxY: MAX_COORDINATE };
/** Places are 32-bit integers of this many steps to a simulation unit: as exact at the world's edge as at its origin. */
export const QUANTA = 1024;
/** The difference of two places still fits in 32 bits. */
export const MAX_QUANTA = MAX_COORDINATE * QUANTA;
export const MAX_RADIUS = 240;
/** The most tiles that the walls may span along either axis. */
export const MAX_WALL_SPAN = 8192;
/** After decompression. */
export const MAX_LEVEL_BYTES = 256 * 1024 * 1024;
export const MAX_SAVE_BYTES = 1024 * 1024 * 1024;
export const MAX_TRIANGLES = 1_000_000;
