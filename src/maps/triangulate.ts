import earcut from 'earcut';

/** A face's corners as u, v pairs, seen along the axis nearest its normal so that they run anticlockwise. */
function flatten(positions: number[], face: number[]): number[] {
  const points = face.map((vertex) =>
    [0, 1, 2].map((axis) => positions[vertex * 3 + axis] - positions[face[0] * 3 + axis]),
  );
  const normal = [0, 1, 2].map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return points.reduce((sum, b, i) => sum + points.at(i - 1)![u] * b[v] - points.at(i - 1)![v] * b[u], 0);
  });
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return points.flatMap((point) => [point.at(axis - 2)!, point.at(axis - 1)! * Math.sign(normal[axis])]);
}

/** Appends the triangles of a face, which may be concave, in its winding. */
export function triangulate(positions: number[], face: number[], indices: number[]): void {
  if (face.length === 3) return void indices.push(...face);
  // earcut fans a convex ring from its last corner but one. Modelling tools fan a face from its first.
  const ring = [...face.slice(2), face[0], face[1]];
  for (const corner of earcut(flatten(positions, ring))) indices.push(ring[corner]);
}
