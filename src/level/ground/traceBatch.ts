import type { GroundSource, TraceBatch } from './types.js';

/**
 * Raises each entry's hit where this source's is higher. From `trace`, a height that is not finite or is outside the
 * limits counts as a miss; a normal is scaled to unit length and turned to point up, and an unusable one is straight up.
 */
export function traceBatch(source: GroundSource, batch: TraceBatch): void {
  if (source.traceBatch) return source.traceBatch(batch);
  const { count, x, y, top, bottom, z, nx, ny, nz, hit } = batch;
  for (let i = 0; i < count; i++) {
    hit.z = NaN;
    hit.nx = hit.ny = 0;
    hit.nz = 1;
    if (!source.trace(x[i], y[i], top[i], bottom[i], hit) || !Number.isFinite(hit.z)) continue;
    if (hit.z <= z[i] || hit.z > top[i] || hit.z < bottom[i]) continue;
    const scale = (hit.nz < 0 ? -1 : 1) / Math.sqrt(hit.nx * hit.nx + hit.ny * hit.ny + hit.nz * hit.nz);
    const usable = Number.isFinite(scale) && scale !== 0;
    z[i] = hit.z;
    nx[i] = usable ? hit.nx * scale : 0;
    ny[i] = usable ? hit.ny * scale : 0;
    nz[i] = usable ? hit.nz * scale : 1;
  }
}
