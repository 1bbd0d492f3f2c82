import { type GroundHit, type GroundSource, TraceBatch } from './types.js';

/** A source that is written for batches, and answers a single trace as a batch of one. */
export abstract class BatchedGround implements GroundSource {
  private readonly single = new TraceBatch(1);

  abstract traceBatch(batch: TraceBatch): void;

  trace(x: number, y: number, top: number, bottom: number, hit: GroundHit): boolean {
    const { single } = this;
    single.count = 1;
    single.x[0] = x;
    single.y[0] = y;
    single.top[0] = top;
    single.bottom[0] = bottom;
    single.z[0] = -Infinity;
    this.traceBatch(single);
    if (single.z[0] === -Infinity) return false;
    hit.z = single.z[0];
    hit.nx = single.nx[0];
    hit.ny = single.ny[0];
    hit.nz = single.nz[0];
    return true;
  }
}
