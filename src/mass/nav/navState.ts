import { zOf } from '../../agents/floors.js';
import { QUANTA } from '../../base/limits.js';
import { FLYING } from '../../kernel/generated/layout.js';
import type { PlayerSpot } from '../playerSpot.js';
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
  /** One for each player, as of the start of the step. */
  readonly spots: readonly PlayerSpot[];
}

/** The share of a square packing that a cell takes, which leaves some room to walk. */
const FILL = 0.85;

export function capacityFor({ map, crowd }: NavState, index: number): number {
  const abreast = map.cellQuanta / (2 * QUANTA * crowd.agents.radius[index]);
  return Math.max(Math.min(abreast * abreast * FILL, OCCUPANCY - 2) | 0, 1);
}

/** Whether the agent stands on a walkable mesh, so that what is on the other floors is nothing to it. */
export function hasFloor({ level, agents }: MassScope, index: number): boolean {
  return level.mesh !== undefined && !(agents.flags[index] & FLYING);
}

export function isPlayerApart({ crowd, spots }: NavState, index: number, player: number): boolean {
  return hasFloor(crowd, index) && Math.abs(spots[player].z - zOf(crowd, index)) > crowd.simConfig.agentHeight;
}

/** For an agent that has a floor. It goes by heights, as the other may be flying. */
export function isAgentApart({ agents, worldConfig }: MassScope, index: number, other: number): boolean {
  return Math.abs(agents.height[other] - agents.height[index]) > worldConfig.agentHeight;
}

/** A cell's bits, with only those on the agent's floor as its occupants. */
export function bitsOnFloor({ crowd, map, occupants }: NavState, index: number, address: number): number {
  const bits = map.cells[address];
  if ((bits & OCCUPANCY) === 0 || !hasFloor(crowd, index)) return bits;
  let count = 0;
  for (let entry = occupants.firstIn(address); entry !== 0 && count < OCCUPANCY; entry = occupants.next[entry - 1])
    if (occupants.addresses[entry - 1] > 0 && !isAgentApart(crowd, index, entry - 1)) count++;
  return (bits & ~OCCUPANCY) | count;
}
