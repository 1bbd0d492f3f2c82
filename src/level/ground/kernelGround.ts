import type { NumberArray } from '../../base/collections.js';
import { type GroundCode, GroundUnit, type Tenant } from '../../kernel/groundUnit.js';
import { type GroundHit, type GroundSource, TraceBatch } from './types.js';

let sharedUnit: GroundUnit | undefined;

/** A source that the kernel traces. It answers a single trace as a batch of one. */
export class KernelGround implements GroundSource {
  private readonly single = new TraceBatch(1);
  private readonly tenant: Tenant;

  /** `run` is given the block of each of the arrays. */
  constructor(
    arrays: NumberArray[],
    private readonly run: (code: GroundCode, blocks: number[], count: number) => void,
  ) {
    this.tenant = { arrays, blocks: [], filling: 0 };
  }

  traceBatch(batch: TraceBatch): void {
    const unit = (sharedUnit ??= new GroundUnit());
    const { x, y, top, bottom, z, nx, ny, nz } = unit.admit(this.tenant, batch.capacity);
    x.set(batch.x);
    y.set(batch.y);
    top.set(batch.top);
    bottom.set(batch.bottom);
    z.set(batch.z);
    nx.set(batch.nx);
    ny.set(batch.ny);
    nz.set(batch.nz);
    this.run(unit.code, this.tenant.blocks, batch.count);
    batch.z.set(z);
    batch.nx.set(nx);
    batch.ny.set(ny);
    batch.nz.set(nz);
  }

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
