import type { TraceBatch } from './traceBatch.js';

/** A surface's height and unit normal, in ground-plane terms: z is up whatever `upAxis` is. */
export interface GroundHit {
  z: number;
  nx: number;
  ny: number;
  nz: number;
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
