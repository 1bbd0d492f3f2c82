import { checkIntegers, isList, outputOf } from '../base/checks.js';
import type { Getter } from '../commands/getters.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { open, openConfigured } from '../crowd/upkeep.js';

declare const brand: unique symbol;

/** Stable, and never reused. Not an index: pass ids as `{ ids }`. */
export type AgentId = number & { readonly [brand]: 'id' };
export type AgentIds = Int32Array & { readonly [brand]: 'id'; readonly [position: number]: AgentId };
/** Dense, from 0 to the count less 1. It holds until the next tick's removals. */
export type AgentIndex = number & { readonly [brand]?: 'index' };
/** Indices, or ids for a selection that is kept across removals. */
export type Indices = (ArrayLike<AgentIndex> & { readonly [brand]?: 'index' }) | { ids: ArrayLike<number> };

export function indicesOfIds({ roster }: CrowdState, ids: ArrayLike<number>, out?: Int32Array): Int32Array {
  const indices = outputOf(Int32Array, checkIntegers(ids, 'ids').length, out);
  for (let k = 0; k < indices.length; k++) indices[k] = roster.byId.get(ids[k]);
  return indices;
}

export function resolve(crowd: CrowdState, indices: Indices): ArrayLike<number> {
  const hasIds = !isList(indices) && typeof indices === 'object' && indices !== null && 'ids' in indices;
  return hasIds ? indicesOfIds(crowd, indices.ids) : checkIntegers(indices, 'indices');
}

/** The first two arguments of a command. */
export function address(crowd: Crowd, indices: Indices): [CrowdState, ArrayLike<number>] {
  const state = openConfigured(crowd);
  return [state, resolve(state, indices)];
}

/** No indices, or an empty list, gives every agent. */
export function read<T>(crowd: Crowd, getter: Getter<T>, indices: Indices | undefined, out: T | undefined): T {
  const state = open(crowd);
  const mask = indices === undefined || indices === null ? undefined : resolve(state, indices);
  return getter(state, mask?.length ? mask : undefined, out);
}
