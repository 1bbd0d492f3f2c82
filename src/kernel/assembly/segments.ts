/** How far along a segment, from 0 to 1, it is nearest to a point. Both are given from the segment's start. */
export function shareNearest(x: f64, y: f64, alongX: f64, alongY: f64): f64 {
  const ahead = x * alongX + y * alongY;
  const squared = alongX * alongX + alongY * alongY;
  return ahead <= 0 ? 0 : ahead >= squared ? 1 : ahead / squared;
}
