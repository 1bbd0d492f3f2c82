import { ANY_FLOAT } from '../base/scalars.js';
import type { Vector3 } from './types.js';

/** For vectors that are written in every turn. An object literal shares its shape with others, and so may box its numbers. */
export class Vector implements Vector3 {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  z = ANY_FLOAT;
}
