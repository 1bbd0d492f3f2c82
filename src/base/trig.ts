// Engines differ in the last bits of Math.sin and Math.cos. These use arithmetic alone, so all agree.
export const TURN = 2 * Math.PI;

/** Within 1e-12, for angles of moderate size. */
export function sin(radians: number): number {
  const x = radians - TURN * Math.round(radians / TURN);
  let series = 1;
  for (let n = 25; n > 1; n -= 2) series = 1 - (series * x * x) / (n * (n - 1));
  return x * series;
}

export function cos(radians: number): number {
  return sin(radians + Math.PI / 2);
}
