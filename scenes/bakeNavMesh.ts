import { generateSoloNavMesh, type SoloNavMeshResult } from 'navcat/blocks';
import type { TriangleMesh } from '../src/base/types.js';

const CELL_HEIGHT = 0.2;

/** Bakes a y-up mesh in metres with navcat. `cellSize` is a voxel's side, and `erosion` the voxels kept off edges. */
export function bakeNavMesh(mesh: TriangleMesh, cellSize: number, erosion: number): SoloNavMeshResult {
  return generateSoloNavMesh(mesh, {
    cellSize,
    cellHeight: CELL_HEIGHT,
    walkableRadiusVoxels: erosion,
    walkableRadiusWorld: erosion * cellSize,
    walkableClimbVoxels: 4,
    walkableClimbWorld: 4 * CELL_HEIGHT,
    walkableHeightVoxels: 10,
    walkableHeightWorld: 10 * CELL_HEIGHT,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.3,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6 * cellSize,
    detailSampleMaxError: CELL_HEIGHT,
  });
}
