// What a car keeps from one move to the next. Saves hold these slots, so a value never changes its meaning.
import type { Neighbours } from '../types.js';

/** The index of its piece of lane. Without lanes, the quarter turns from +x that it drives along. */
export const PIECE = 0;
/** How many forks it has passed. */
export const FORKS = 1;
/** Its phase, its excuse and its detour, as one whole number. A bare phase has neither of the others. */
export const STATUS = 2;
/** Seconds at a junction, or of getting nowhere. */
export const WAITED = 3;

// Phases.
export const JOINING = 0;
export const DRIVING = 1;
/** Has booked the junction that it is in or about to enter. */
export const CROSSING = 2;

// Excuses. A queue hands its reason for standing back from car to car, one less at each junction. So the excuse runs
// out where full streets wait for each other in a ring, and lasts where they wait for something else, such as a player.
export const NOT_WAITING = 0;
export const NO_EXCUSE = 1;
export const FULL_EXCUSE = 31;
/** That of a car at a dead end. It is above `FULL_EXCUSE` for those behind and beside it, and one less off the lane. */
export const PARKED = 63;

const EXCUSE_SHIFT = 2;
const DETOUR_SHIFT = 8;

export const packStatus = (phase: number, excuse: number, detour: number): number =>
  phase | (excuse << EXCUSE_SHIFT) | (detour << DETOUR_SHIFT);
export const phaseOf = (status: number): number => status & ((1 << EXCUSE_SHIFT) - 1);
export const detourOf = (status: number): number => status >> DETOUR_SHIFT;

export function excuseOfNeighbour(near: Neighbours, neighbour: number): number {
  const status = near.getState(neighbour, STATUS);
  // Another class keeps something else in that slot, and hardly ever a whole number.
  return status === (status | 0) ? (status >> EXCUSE_SHIFT) & PARKED : NOT_WAITING;
}
