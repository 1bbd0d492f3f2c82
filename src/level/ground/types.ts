/** A surface's height and unit normal, in ground-plane terms: z is up whatever `upAxis` is. */
export interface GroundHit {
  z: number;
  nx: number;
  ny: number;
  nz: number;
}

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

/** Something to stand on, in ground-plane terms: with `upAxis: 'y'`, y here is the world's +z. */
export interface GroundSource {
  /** Finds the highest surface at (x, y) from `top` down to `bottom`, both included. Fills `hit` if there is one. */
  trace(x: number, y: number, top: number, bottom: number, hit: GroundHit): boolean;
  /**
   * Used in place of `trace` where present. Replaces each entry's hit where this source has a higher one within the
   * entry's limits. What it writes is not checked.
   */
  traceBatch?(batch: TraceBatch): void;
}
