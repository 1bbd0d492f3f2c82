/** A face's corners as 2D points, seen along the axis nearest its normal so that they run anticlockwise. */
function flatten(positions: number[], corners: number[]): number[][] {
  const points = corners.map((vertex) =>
    [0, 1, 2].map((axis) => positions[vertex * 3 + axis] - positions[corners[0] * 3 + axis]),
  );
  const normal = [0, 1, 2].map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return points.reduce((sum, b, i) => sum + points.at(i - 1)![u] * b[v] - points.at(i - 1)![v] * b[u], 0);
  });
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return points.map((point) => [point.at(axis - 2)!, point.at(axis - 1)! * Math.sign(normal[axis])]);
}

const turn = (a: number[], b: number[], c: number[]): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

function isEar(points: number[][], at: number): boolean {
  const [a, b, c] = [points[at - 1], points[at], points[(at + 1) % points.length]];
  const isCorner = (point: number[]): boolean => [a, b, c].some(([u, v]) => u === point[0] && v === point[1]);
  const isInside = (point: number[]): boolean =>
    turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && turn(c, a, point) >= 0;
  return turn(a, b, c) > 0 && !points.some((point) => isInside(point) && !isCorner(point));
}

/**
 * Appends the n − 2 triangles of a face, in its winding. A convex face becomes a fan. A concave one has its ears
 * clipped, as a fan would cover the notch of an L-shaped floor.
 */
export function triangulate(positions: number[], face: number[], indices: number[]): void {
  const corners = [...face];
  const points = corners.length > 3 ? flatten(positions, corners) : [];
  const isConcave = (): boolean => points.some((point, i) => turn(points.at(i - 2)!, points.at(i - 1)!, point) < 0);
  // A face that crosses itself runs out of ears, and the rest of it becomes a fan.
  for (let at = 1, misses = 0, concave = isConcave(); concave && corners.length > 3 && misses < corners.length;) {
    if (at >= corners.length) at = 1;
    if (isEar(points, at)) {
      indices.push(corners[at - 1], corners[at], corners[(at + 1) % corners.length]);
      corners.splice(at, 1);
      points.splice(at, 1);
      misses = 0;
    } else {
      misses++;
    }
    at++;
  }
  for (let i = 2; i < corners.length; i++) indices.push(corners[0], corners[i - 1], corners[i]);
}
