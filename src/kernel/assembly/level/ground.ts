// What a flood asks of its caller, who knows the standing agents and the floor as well as the walls.

/** `question` is a `GroundTest`, which says what the numbers are. */
export declare function ask(question: i32, a: f64, b: f64, c: f64, d: f64): bool;
