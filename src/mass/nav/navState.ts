import { QUANTA } from '../../base/limits.js';
import type { Mass, MassScope } from '../state.js';
import { OCCUPANCY } from './cellBits.js';
import type { NavMap } from './navMap.js';
import type { Occupants } from './occupants.js';

/** The nav map and who stands where on it. Both are replaced when the size of the cells changes. */
export interface NavState {
  readonly crowd: MassScope;
  readonly mass: Mass;
  readonly map: NavMap;
  readonly occupants: Occupants;
}

/** The share of a square packing that a cell takes, which leaves some room to walk. */
export const FILL = 0.85;

export function capacityFor({ map, crowd }: NavState, index: number): number {
  const abreast = map.cellQuanta / (2 * QUANTA * crowd.agents.radius[index]);
  return Math.max(Math.min(abreast * abreast * FILL, OCCUPANCY - 2) | 0, 1);
}
