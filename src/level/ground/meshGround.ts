import { checkNumbers, checkObject, checkTriangles, checkUpAxis } from '../../base/checks.js';
import type { TriangleMesh, UpAxis } from '../../base/types.js';
import { SurfaceField } from '../../kernel/generated/layout.js';
import { KernelGround } from './kernelGround.js';
import { buildTriangleGrid, CORNER_STRIDE } from './triangleGrid.js';
import type { GroundSource } from './types.js';

export interface MeshGroundOptions extends TriangleMesh {
  /** Which of the mesh's axes is up; `'z'` by default. With `'y'`, its +z is the ground plane's y. */
  upAxis?: UpAxis;
}

/** A triangle whose unit normal rises less is a wall, which rounding to 32 bits may have tipped a little. */
const MIN_NORMAL_RISE = 1e-4;

/**
 * Ground from triangles, which are copied. They may lie over one another, as bridges do, and be wound either way:
 * normals point up. Vertical triangles and those without area are left out.
 */
export function meshGround(options: MeshGroundOptions): GroundSource {
  checkObject(options, 'the mesh');
  const { positions, indices, upAxis = 'z' } = options;
  checkUpAxis(upAxis);
  checkNumbers(positions, 'positions', 3);
  checkTriangles(indices, 'indices', positions.length / 3);
  const across = upAxis === 'y' ? 2 : 1;
  const up = 3 - across;
  const corners = new Float64Array((CORNER_STRIDE * indices.length) / 3);
  const surfaces = new Float64Array((SurfaceField.length * indices.length) / 3);
  let kept = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const [bx, by, bz] = [0, across, up].map((axis) => positions[b + axis] - positions[a + axis]);
    const [cx, cy, cz] = [0, across, up].map((axis) => positions[c + axis] - positions[a + axis]);
    const nx = by * cz - bz * cy;
    const ny = bz * cx - bx * cz;
    const nz = bx * cy - by * cx;
    const toUnit = Math.sign(nz) / Math.sqrt(nx * nx + ny * ny + nz * nz);
    // Corners in a line leave a normal that is nothing but rounding.
    const inLine = Math.abs(nz) < 1e-12 * (bx * bx + by * by + cx * cx + cy * cy);
    if (inLine || !(nz * toUnit >= MIN_NORMAL_RISE)) continue;
    [a, a + across, b, b + across, c, c + across].forEach(
      (at, n) => (corners[CORNER_STRIDE * kept + n] = positions[at]),
    );
    const at = SurfaceField.length * kept++;
    surfaces.set([positions[a], positions[a + across], cy / nz, -by / nz, -cx / nz, bx / nz], at);
    surfaces.set([positions[a + up], bz, cz, nx * toUnit + 0, ny * toUnit + 0, nz * toUnit], at + SurfaceField.z);
  }
  if (kept === 0) return { trace: () => false };
  const { grids, cells, triangles } = buildTriangleGrid(corners.subarray(0, CORNER_STRIDE * kept));
  return new KernelGround([surfaces, grids, cells, triangles], (code, blocks, count) =>
    code.traceMesh(blocks[0], blocks[1], blocks[2], blocks[3], count),
  );
}
