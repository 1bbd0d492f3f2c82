import type { GroundHit, GroundSource } from './types.js';

/** Downward traces and their best hits so far, in ground-plane terms. Made once and refilled. */
export class TraceBatch {
  /** Entries in use. */
  count = 0;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly top: Float64Array;
  readonly bottom: Float64Array;
  /** The height of the hit. Whoever fills an entry sets this to -Infinity, for no hit yet. */
  readonly z: Float64Array;
  readonly nx: Float32Array;
  readonly ny: Float32Array;
  readonly nz: Float32Array;
  /** Lent to sources that trace one point at a time. */
  readonly hit: GroundHit = { z: NaN, nx: 0, ny: 0, nz: 1 };

  constructor(readonly capacity = 512) {
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.top = new Float64Array(capacity);
    this.bottom = new Float64Array(capacity);
    this.z = new Float64Array(capacity).fill(-Infinity);
    this.nx = new Float32Array(capacity);
    this.ny = new Float32Array(capacity);
    this.nz = new Float32Array(capacity);
  }
}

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
