import type { FormationShape } from '../base/types.js';
import type { Kernel } from '../kernel/kernel.js';
import type { LevelUnit } from '../kernel/levelUnit.js';

/** The ground that slots may be put on. Lengths are in simulation units. */
export interface FormationGround {
  /** Whether the rectangle is free of walls and fixed agents. */
  isOpen(minX: number, minY: number, maxX: number, maxY: number): boolean;
  /** Whether a disc can stand here. */
  fits(x: number, y: number, radius: number): boolean;
  /** Whether a disc can slide along the segment without crossing a wall. */
  passable(fromX: number, fromY: number, toX: number, toY: number, radius: number): boolean;
  /** Multiples of this lie on the middle line of every passage, so a flood over them misses no door. */
  readonly latticeStep: number;
  /** An even multiple of that, to try first where a flood would be long. Its nodes lie on odd multiples: mid-tile. */
  readonly roughStep?: number;
}

export interface FormationRequest {
  /** Lends its scratch, and does the pairing. */
  kernel: Kernel;
  /** Its unit does the flood, once `refresh` has brought that up to date. */
  level: { unit: LevelUnit; refresh(): void };
  count: number;
  /** Where the members are now, and their radii. At least `count` long. */
  x: Float64Array;
  y: Float64Array;
  radius: Float64Array;
  /** The formation's centre. The members can reach it. */
  anchorX: number;
  anchorY: number;
  /** A unit vector. */
  facingX: number;
  facingY: number;
  shape: FormationShape;
  /** For a box: how many stand abreast, or 0 for a square. */
  columns?: number;
  /** Between neighbours' centres, in summed radii. */
  spacing: number;
}

export type Members = Pick<FormationRequest, 'count' | 'x' | 'y'>;

/** One slot for each member, in the request's order. */
export interface Slots {
  x: Float64Array;
  y: Float64Array;
}
