import type { TraceBatch } from './traceBatch.js';
import type { GroundSource } from './types.js';

export interface GroundState {
  sources: { source: GroundSource; channel: string }[];
  /** Where the round robin goes on. */
  cursor: number;
  /** Agents traced in the last tick. */
  traces: number;
  /** Made on first use: the batch, and the agent that each of its entries is for. */
  scratch?: { batch: TraceBatch; agents: Int32Array };
}

/** Names of the roster's extra columns: ground-plane normals (0 until a hit), and units walked since a trace. */
export const GROUND_NORMALS = 'groundNormals';
export const WALKED_UNTRACED = 'walkedUntraced';
