const { max, min, sqrt } = Math;

// These are small enough for V8 always to inline, so no number is boxed on the way in or out.
export const clamp = (value: number, low: number, high: number): number => min(max(value, low), high);
export const length = (x: number, y: number): number => sqrt(x * x + y * y);

/**
 * The first value of a field that is always set before it is read. V8 stores a field as a plain double only if it
 * starts as a fraction; otherwise later fractions change the object's shape, or are boxed as garbage.
 */
export const ANY_FLOAT = 0.5;
