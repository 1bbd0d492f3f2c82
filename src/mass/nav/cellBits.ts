// The low 16 bits of a nav cell, which are what chunks keep. docs/mass-movement.md has all 64.
export const OCCUPANCY = 0xff;
export const BLOCKED = 1 << 8;
export const NEAR_WALL = 1 << 9;
export const CAN_CLIMB = 1 << 10;
export const CAN_FALL = 1 << 11;
/** A bit for each side, set where the shorter way round turns from +x toward +y. */
export const HINT_SHIFT = 12;
export const DIRECTION_SHIFT = 16;

/** A chunk is 16 × 16 cells. A cell's address is its chunk's number × 256, plus its row × 16, plus its column. */
export const CHUNK_SHIFT = 4;
export const CHUNK_SIDE = 16;
export const CHUNK_CELLS = 256;
