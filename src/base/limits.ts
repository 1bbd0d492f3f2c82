export const MAX_AGENTS = 2_000_000;
/** In world units, before `unitScale`. */
export const MAX_COORDINATE = 1_000_000;
export const MAX_RADIUS = 240;
/** The most tiles that the walls may span along either axis. */
export const MAX_WALL_SPAN = 8192;
/** After decompression. */
export const MAX_LEVEL_BYTES = 256 * 1024 * 1024;
export const MAX_SAVE_BYTES = 1024 * 1024 * 1024;
