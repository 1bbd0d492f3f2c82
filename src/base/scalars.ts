const { max, min, sqrt } = Math;

// These are small enough for V8 always to inline, so no number is boxed on the way in or out.
export const clamp = (value: number, low: number, high: number): number => min(max(value, low), high);
export const length = (x: number, y: number): number => sqrt(x * x + y * y);
