import type { NumberArrayType } from '../base/collections.js';

export interface ArraySpec {
  readonly Type: NumberArrayType;
  /** Values for each agent. Default 1. */
  readonly width?: number;
  /** What a new entry holds. Default 0. */
  readonly initial?: number;
  /** The section of a save that holds an extra. Default: `engine`. */
  readonly section?: 'mass';
}

export const byte = { Type: Uint8Array };
export const int = { Type: Int32Array };
export const float = { Type: Float32Array };
export const double = { Type: Float64Array };
