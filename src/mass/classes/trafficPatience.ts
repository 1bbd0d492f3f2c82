// How long a car has got nowhere, whether that has a reason which waiting will outlast, and when it gives up.
import type { MoveContext, Neighbours } from '../types.js';
import type { DrivingSettings } from './trafficOffRoad.js';
import type { Route } from './trafficRoute.js';
import { excuseOfNeighbour, FULL_EXCUSE, NO_EXCUSE, NOT_WAITING, PARKED } from './trafficState.js';

// Seconds of getting nowhere.
/** Off the lanes, and in a junction, before it takes a detour. */
const OFF_LANE_SECONDS = 1;
const JAM_SECONDS = 3;
/** Before a full street, until it tries other ways, and until it enters the junction without room beyond. */
const REROUTE_SECONDS = 4;
const GRIDLOCK_SECONDS = 10;
/** Anywhere else, on top of the turns of three other lanes, until it goes without its turn or takes a detour. */
const PATIENCE_SECONDS = 11;
/** The same before a junction without end. The cars in that never ask, so it may give nobody a turn. */
const ENDLESS_SECONDS = 6;

/** Its fields are scratch. The driver recalls and remembers the first two. */
export class Patience {
  /** Seconds. */
  waited = 0.5;
  excuse = 0;
  /** At least 1: how many times longer everything takes, for a car that is slow or seldom moved. */
  private slowness = 0.5;

  constructor(
    private readonly route: Route,
    private readonly settings: DrivingSettings,
  ) {}

  /** Takes on the leader's excuse, if that is a waiting car. Anything else ahead is a full excuse. */
  heedLeader(m: MoveContext, near: Neighbours): void {
    const { leader, free, isDeadEnd, legs, starts, count } = this.route;
    const theirs = leader < 0 ? NOT_WAITING : excuseOfNeighbour(near, leader);
    // Two that overlap can each be ahead of the other.
    const overlaps = free < 0 && theirs !== NOT_WAITING;
    if (free === Infinity) this.excuse = isDeadEnd && starts[count] < m.radius ? PARKED : NO_EXCUSE;
    else if (overlaps || legs[0].isJunction) this.excuse = NO_EXCUSE;
    else this.excuse = theirs === NOT_WAITING ? FULL_EXCUSE : theirs;
    this.slowness = Math.max((2 * this.settings.laneWidth) / m.speed, 2 * m.maxMoveInterval, 2 * m.stepSeconds, 1);
  }

  /** Counts a move at the line of a junction. Returns whether the car should go on waiting for room beyond. */
  waitAtLine(m: MoveContext, isFull: boolean): boolean {
    const handedBack = Math.min(Math.max(this.excuse - 1, NO_EXCUSE), FULL_EXCUSE);
    this.excuse = this.route.isLeaderStanding ? handedBack : NO_EXCUSE;
    const isExcused = this.excuse > NO_EXCUSE;
    if (!(isFull && isExcused && this.waited > REROUTE_SECONDS)) this.waited += m.deltaSeconds;
    return isExcused || this.waited <= GRIDLOCK_SECONDS * this.slowness;
  }

  /** True once in each second, for one that has waited a while. */
  triesAnotherWay(m: MoveContext): boolean {
    return this.waited > REROUTE_SECONDS && Math.floor(m.time) > Math.floor(m.time - m.deltaSeconds);
  }

  isOutOnLane(): boolean {
    const { legs, entry, count } = this.route;
    if (legs[0].isJunction) return this.waited > JAM_SECONDS;
    if (entry < count && legs[entry].isEndless) return this.waited > ENDLESS_SECONDS * this.slowness;
    return this.waited > PATIENCE_SECONDS * this.slowness + 3 * this.settings.turnSeconds;
  }

  isOutOffLane(): boolean {
    return this.waited > OFF_LANE_SECONDS;
  }

  /** Whether cars at a dead end are in its way. They stay, so one that tried to get round would circle for good. */
  parksBesideOthers(m: MoveContext): boolean {
    const { predictedMovement: wanted } = m;
    const near = m.neighbours(3 * m.radius + this.settings.gap);
    for (let k = 0; k < near.count; k++) {
      const isAhead = (near.x[k] - m.x) * wanted.x + (near.y[k] - m.y) * wanted.y > 0;
      const excuse = excuseOfNeighbour(near, k) - 1;
      if (isAhead && excuse > FULL_EXCUSE) this.excuse = Math.max(this.excuse, excuse);
    }
    return this.excuse > FULL_EXCUSE;
  }
}
