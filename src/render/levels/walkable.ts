import { bakeNavMesh } from '../../../scenes/bakeNavMesh.js';
import type { TriangleMesh } from '../../index.js';

const VOXEL_METRES = 0.3;

/** Groups triangles that are joined through corners at the same place. */
function islandsOf(positions: number[], triangles: number[][]): number[][][] {
  const placeOf = (vertex: number): string => String(positions.slice(3 * vertex, 3 * vertex + 3));
  const meeting = new Map<string, number[][]>();
  for (const triangle of triangles) {
    for (const place of triangle.map(placeOf)) meeting.set(place, [...(meeting.get(place) ?? []), triangle]);
  }
  const unvisited = new Set(triangles);
  const islands: number[][][] = [];
  for (const first of unvisited) {
    unvisited.delete(first);
    const island = [first];
    for (const triangle of island) {
      const neighbours = triangle.flatMap((vertex) => meeting.get(placeOf(vertex))!);
      island.push(...neighbours.filter((neighbour) => unvisited.delete(neighbour)));
    }
    islands.push(island);
  }
  return islands;
}

function groundArea(positions: number[], triangle: number[]): number {
  const [a, b, c] = triangle.map((vertex) => ({ x: positions[3 * vertex], z: positions[3 * vertex + 2] }));
  return Math.abs((b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z)) / 2;
}

/** The navmesh of a y-up mesh in metres: its largest connected piece, which leaves out roofs and table tops. */
export function walkableTriangles(mesh: TriangleMesh): TriangleMesh {
  const { meshes, vertices, triangles } = bakeNavMesh(mesh, VOXEL_METRES, 1).intermediates.polyMeshDetail;
  const all: number[][] = [];
  for (let at = 0; at < meshes.length; at += 4) {
    const [firstVertex, , firstTriangle, count] = meshes.slice(at, at + 4);
    for (let triangle = firstTriangle; triangle < firstTriangle + count; triangle++) {
      all.push(triangles.slice(4 * triangle, 4 * triangle + 3).map((corner) => firstVertex + corner));
    }
  }
  if (all.length === 0) throw new Error('no part of the mesh is flat and wide enough to walk on');
  const areaOf = (island: number[][]): number =>
    island.reduce((sum, triangle) => sum + groundArea(vertices, triangle), 0);
  const [largest] = islandsOf(vertices, all).sort((a, b) => areaOf(b) - areaOf(a));
  return { positions: vertices, indices: largest.flat() };
}
