// What the agents' passes ask of the level, which has a memory of its own. Places are in quanta and radii in units.

/** Where a disc ends up that slides along walls toward a place: x in the low 32 bits, y in the high. */
export declare function slide(layer: i32, x: i32, y: i32, toX: i32, toY: i32, radius: f32): i64;

/** Whether there is no room for another disc of this size between it and a wall. */
export declare function isBesideWall(layer: i32, x: i32, y: i32, radius: f32): bool;

/** What the ground there multiplies the top speed by. `profile` is -1 for none. */
export declare function speedAt(profile: i32, x: i32, y: i32, z: f32): f32;

/** On a walkable mesh, call this before the first two. `face` is the one that the disc was last on, or -1. */
export declare function stepOnFloor(face: i32, z: f32): void;

/** After `slide`: the face that the disc has got to. */
export declare function faceReached(): i32;
export declare function heightOfFace(face: i32, x: i32, y: i32): f32;
