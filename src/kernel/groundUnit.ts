import type { NumberArray } from '../base/collections.js';
import { GROUND_BINARY } from './generated/binary.js';
import { GROUND_HEADER_BYTES, GroundArray } from './generated/layout.js';
import { GROUND_HEAP, GROUND_SCRATCH, GROUND_TRACES } from './groundSchema.js';
import { Arena, Unit, type Views } from './unit.js';

/** The functions of assembly/ground. All but `count` are blocks of the heap. */
export interface GroundCode {
  traceHeightfield(heightfield: number, count: number): void;
  traceMesh(surfaces: number, grids: number, cells: number, triangles: number, count: number): void;
}

/** A source's arrays, and the blocks that held their copies when it was last in the heap. */
export interface Tenant {
  readonly arrays: NumberArray[];
  readonly blocks: number[];
  /** The heap's `filling` at that time; 0 if it has never been there. */
  filling: number;
}

type Traces = Views<typeof GROUND_TRACES>;

/** Keeps blocks aligned for vectors. */
const bytesOf = ({ byteLength }: NumberArray): number => Math.ceil(byteLength / 16) * 16;

/**
 * One memory for all the built-in ground sources, as a browser allows only about a hundred. Nothing tells when a source has
 * been dropped, so the heap is a cache: when it is full it is emptied, and the sources that are still in use come back.
 */
export class GroundUnit extends Unit<GroundCode> {
  /** Goes up each time that the heap is emptied. */
  private filling = 1;
  private used = 0;
  /** By their length: the first entries of each array of traces. */
  private readonly windows = new Map<number, Traces>();

  constructor(
    private readonly traces = new Arena(GROUND_TRACES, GroundArray.x, 0),
    private readonly heap = new Arena(GROUND_HEAP, GroundArray.heap),
  ) {
    super(GROUND_BINARY, GROUND_HEADER_BYTES, [traces, new Arena(GROUND_SCRATCH, GroundArray.cell, 0), heap]);
    this.onArranged = () => this.windows.clear();
  }

  /** Has the source in the heap. Returns the arrays for so many traces. */
  admit(tenant: Tenant, length: number): Traces {
    if (tenant.filling !== this.filling) this.copyIn(tenant);
    return this.windows.get(length) ?? this.openWindows(length);
  }

  private openWindows(length: number): Traces {
    this.reserve(length, length, 0);
    const windows = { ...this.traces.views };
    for (const [name, array] of Object.entries(windows)) Object.assign(windows, { [name]: array.subarray(0, length) });
    this.windows.set(length, windows);
    return windows;
  }

  private copyIn(tenant: Tenant): void {
    const bytes = tenant.arrays.reduce((sum, array) => sum + bytesOf(array), 0);
    // One that comes back to a full heap shows that those in use do not fit.
    if (this.used + bytes > this.heap.length && tenant.filling === 0) {
      this.filling++;
      this.used = 0;
    }
    if (this.used + bytes > this.heap.length) this.reserve(0, 0, Math.ceil(1.5 * (this.used + bytes)));
    tenant.arrays.forEach((array, k) => {
      this.heap.views.heap.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), this.used);
      tenant.blocks[k] = this.used;
      this.used += bytesOf(array);
    });
    tenant.filling = this.filling;
  }
}
