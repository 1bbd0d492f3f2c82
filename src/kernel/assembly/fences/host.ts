// What the fences ask of the level, whose memory they work in.

/** See level/walls.ts. */
export declare function keepTileEdges(layer: i32): i32;
