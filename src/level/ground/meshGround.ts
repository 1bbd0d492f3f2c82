import { checkNumbers, checkObject, checkTriangles, checkUpAxis } from '../../base/checks.js';
import type { TriangleMesh, UpAxis } from '../../base/types.js';
import { BatchedGround } from './batchedGround.js';
import { buildTriangleGrid, CORNER_STRIDE, type TriangleGrid } from './triangleGrid.js';
import type { GroundSource, TraceBatch } from './types.js';

export interface MeshGroundOptions extends TriangleMesh {
  /** Which of the mesh's axes is up; `'z'` by default. With `'y'`, its +z is the ground plane's y. */
  upAxis?: UpAxis;
}

/**
 * Numbers for each surface: its first corner's x and y; the 2 × 2 matrix from an offset to the weights of the other two
 * corners; the first corner's height and the rise to the other two; and the unit normal.
 */
const SURFACE_STRIDE = 12;
/** In corner weights. Triangles overlap by this much, so that no point on a shared edge falls between them. */
const EDGE_TOLERANCE = 1e-9;
/** A triangle whose unit normal rises less is a wall, which rounding to 32 bits may have tipped a little. */
const MIN_NORMAL_RISE = 1e-4;

class Mesh extends BatchedGround {
  constructor(
    private readonly surfaces: Float64Array,
    private readonly index: TriangleGrid,
  ) {
    super();
  }

  traceBatch({ count, x, y, top, bottom, z, nx, ny, nz }: TraceBatch): void {
    const { surfaces } = this;
    const { grids, cells, triangles } = this.index;
    for (let i = 0; i < count; i++) {
      const pointX = x[i];
      const pointY = y[i];
      let start = -1;
      let end = 0;
      while (start < 0) {
        // A point outside is given to some cell, whose triangles then all miss it.
        const grid = end;
        const cols = grids[grid + 4] | 0;
        const col = Math.max(0, Math.min(cols - 1, ((pointX - grids[grid]) * grids[grid + 2]) | 0));
        const row = Math.max(
          0,
          Math.min((grids[grid + 5] | 0) - 1, ((pointY - grids[grid + 1]) * grids[grid + 3]) | 0),
        );
        const cell = 2 * ((grids[grid + 6] | 0) + row * cols + col);
        start = cells[cell];
        end = cells[cell + 1];
      }
      for (let entry = start; entry < end; entry++) {
        const at = triangles[entry] * SURFACE_STRIDE;
        const dx = pointX - surfaces[at];
        const dy = pointY - surfaces[at + 1];
        const u = dx * surfaces[at + 2] + dy * surfaces[at + 3];
        const v = dx * surfaces[at + 4] + dy * surfaces[at + 5];
        // One branch to mispredict rather than three.
        if (!(+(u >= -EDGE_TOLERANCE) & +(v >= -EDGE_TOLERANCE) & +(u + v <= 1 + EDGE_TOLERANCE))) continue;
        const height = surfaces[at + 6] + u * surfaces[at + 7] + v * surfaces[at + 8];
        if (!(height > z[i] && height <= top[i] && height >= bottom[i])) continue;
        z[i] = height;
        nx[i] = surfaces[at + 9];
        ny[i] = surfaces[at + 10];
        nz[i] = surfaces[at + 11];
      }
    }
  }
}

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
  const surfaces = new Float64Array((SURFACE_STRIDE * indices.length) / 3);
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
    const at = SURFACE_STRIDE * kept++;
    surfaces.set([positions[a], positions[a + across], cy / nz, -cx / nz, -by / nz, bx / nz], at);
    surfaces.set([positions[a + up], bz, cz, nx * toUnit + 0, ny * toUnit + 0, nz * toUnit], at + 6);
  }
  if (kept === 0) return { trace: () => false };
  return new Mesh(surfaces, buildTriangleGrid(corners.subarray(0, CORNER_STRIDE * kept)));
}
