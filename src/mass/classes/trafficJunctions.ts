// Who may cross a junction. A car books all of its way through at once, so that none waits inside for another, and
// renews the booking at each move, so that one which is removed or ordered away holds nobody up.
import type { MoveContext } from '../types.js';
import type { Route } from './trafficRoute.js';

// Shared floats of each piece that has a booking. All are simulated times.
const BOOKED_UNTIL = 0;
const WANTED_UNTIL = 1;
/** When the car that has waited longest for it began to. */
const WANTED_SINCE = 2;
/** Of a piece that leads into a junction: until then, its cars need not let those who wait elsewhere go first. */
const TURN_UNTIL = 3;
export const BOOKING_FLOATS = 4;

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
    const hasTurn = shared[legs[entry - 1].booking * BOOKING_FLOATS + TURN_UNTIL] > time;
    let mayGo = true;
    for (let k = entry; k < exit; k++) {
      const { conflicts, booking } = legs[k];

      for (let n = 0; n < conflicts.length && mayGo; n++) {
        const at = conflicts[n].booking * BOOKING_FLOATS;
        const hasWaitedLonger = !hasTurn && shared[at + WANTED_SINCE] + 2 * ROUNDING < this.since;
        mayGo = shared[at + BOOKED_UNTIL] <= time && !(shared[at + WANTED_UNTIL] > time && hasWaitedLonger);
      }
      const own = booking * BOOKING_FLOATS;
      if (shared[own + WANTED_UNTIL] > time && shared[own + WANTED_SINCE] + ROUNDING < this.since) continue;
      shared[own + WANTED_UNTIL] = until;
      shared[own + WANTED_SINCE] = this.since;
    }
    return mayGo;
  }

  /** Lets those behind a car that has been let in follow it for a while, which is far quicker than one at a time. */
  beginTurn(m: MoveContext): void {
    const { shared, time } = m;
    const at = this.route.legs[this.route.entry - 1].booking * BOOKING_FLOATS + TURN_UNTIL;
    if (shared[at] <= time) shared[at] = time + this.turnSeconds;
  }

  /** Books what is left of the junction until just after the car's next move. */
  book(m: MoveContext): void {
    const { legs, entry, exit } = this.route;
    const { shared } = m;
    const until = m.time + m.maxMoveInterval + 2 * m.stepSeconds;
    for (let k = entry; k < exit; k++) {
      shared[legs[k].booking * BOOKING_FLOATS + BOOKED_UNTIL] = until;
    }
  }
}
