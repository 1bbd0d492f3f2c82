// Who may cross a junction. A car books all of its way through at once, so that none waits inside for another, and
// renews the booking at each move, so that one which is removed or ordered away holds nobody up.
import type { MoveContext } from '../types.js';
import type { Route } from './trafficRoute.js';

// Shared floats of each piece that has conflicts. All are simulated times.
const BOOKED_UNTIL = 0;
const WANTED_UNTIL = 1;
/** When the car that has waited longest for it began to. */
const WANTED_SINCE = 2;
export const BOOKING_FLOATS = 3;

/** Seconds. Takes up the rounding of a wait that is counted in 32 bits. */
const ROUNDING = 0.02;

export class Junctions {
  /** Set before `ask`: the time from which the car counts as waiting. */
  since = 0.5;

  constructor(
    private readonly route: Route,
    private readonly turnSeconds: number,
  ) {}

  /** Joins the queue for the route's junction. Returns whether the way is clear and it is this car's turn. */
  ask(m: MoveContext): boolean {
    const { legs, entry, exit } = this.route;
    const { shared, time } = m;
    const until = time + m.maxMoveInterval + 2 * m.stepSeconds;
    let mayGo = true;
    for (let k = entry; k < exit; k++) {
      const { conflicts, booking } = legs[k];
      if (booking < 0) continue;
      for (let n = 0; n < conflicts.length && mayGo; n++) {
        const at = conflicts[n].booking * BOOKING_FLOATS;
        const hasWaitedLonger = shared[at + WANTED_SINCE] + this.turnSeconds + ROUNDING < this.since;
        mayGo = shared[at + BOOKED_UNTIL] <= time && !(shared[at + WANTED_UNTIL] > time && hasWaitedLonger);
      }
      const own = booking * BOOKING_FLOATS;
      if (shared[own + WANTED_UNTIL] > time && shared[own + WANTED_SINCE] + ROUNDING < this.since) continue;
      shared[own + WANTED_UNTIL] = until;
      shared[own + WANTED_SINCE] = this.since;
    }
    return mayGo;
  }

  /** Books what is left of the junction until just after the car's next move. */
  book(m: MoveContext): void {
    const { legs, entry, exit } = this.route;
    const { shared } = m;
    const until = m.time + m.maxMoveInterval + 2 * m.stepSeconds;
    for (let k = entry; k < exit; k++) {
      if (legs[k].booking >= 0) shared[legs[k].booking * BOOKING_FLOATS + BOOKED_UNTIL] = until;
    }
  }
}
