// What the agents' passes ask of the level, which has a memory of its own. Places are in quanta and radii in units.

/** Where a disc ends up that slides along walls toward a place: x in the low 32 bits, y in the high. */
export declare function slide(layer: i32, x: i32, y: i32, toX: i32, toY: i32, radius: f32): i64;

/** Whether there is no room for another disc of this size between it and a wall. */
export declare function isBesideWall(layer: i32, x: i32, y: i32, radius: f32): bool;

/** What the ground there multiplies the top speed by. `profile` is -1 for none. */
export declare function speedAt(profile: i32, x: i32, y: i32): f32;
