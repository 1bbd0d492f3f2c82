import { checkIntegers, isList } from '../crowd/checks.js';
import type { CrowdState } from '../crowd/crowd.js';

declare const brand: unique symbol;

/** Stable, and never reused. Not an index: pass ids as `{ ids }`. */
export type AgentId = number & { readonly [brand]: 'id' };
export type AgentIds = Int32Array & { readonly [brand]: 'id'; readonly [position: number]: AgentId };
/** Dense, from 0 to the count less 1. It holds until the next tick's removals. */
export type AgentIndex = number & { readonly [brand]?: 'index' };
/** Indices, or ids for a selection that is kept across removals. */
export type Indices = (ArrayLike<AgentIndex> & { readonly [brand]?: 'index' }) | { ids: ArrayLike<number> };

export function indicesOfIds({ roster }: CrowdState, ids: ArrayLike<number>): Int32Array {
  return Int32Array.from(checkIntegers(ids, 'ids'), (id) => roster.byId.get(id));
}

export function resolve(crowd: CrowdState, indices: Indices): ArrayLike<number> {
  const hasIds = !isList(indices) && typeof indices === 'object' && indices !== null && 'ids' in indices;
  return hasIds ? indicesOfIds(crowd, indices.ids) : checkIntegers(indices, 'indices');
}
