import type { MoveContext, Neighbours } from '../types.js';
import type { Piece } from './trafficLanes.js';

/** Ends the look-ahead on a loop that is junction all round. */
const MAX_LEGS = 512;
/** Cars that may be in a junction and just beyond it when another enters behind them. */
const PLATOON = 3;
/** In summed radii: how wide a berth a car gives whatever is beside its lane. */
export const BERTH = 1.02;

/** Picks the way on at the `forks`-th fork of a car's life. */
export type ForkChooser = (m: MoveContext, piece: Piece, forks: number) => Piece;

/** The road ahead of one car, and what is on it. Distances are along it, from the car. All of it is scratch. */
export class Route {
  readonly legs: Piece[] = [];
  /** To the start of each leg, and to the end of the last. The first is at most 0. */
  readonly starts = new Float64Array(MAX_LEGS + 1);
  count = 0;
  /** Set before `trace`: how far to look, how near a junction must be to look through it, and a queueing car's room. */
  sight = 0.5;
  approach = 0.5;
  spacing = 0.5;
  /** The first legs of the next junction, of the stretch after it, and of the junction after that; else `count`. */
  entry = 0;
  exit = 0;
  nextEntry = 0;
  isDeadEnd = false;
  /** Where, for all that it can tell, a car stands beyond the junction: a queue packs up behind there at the worst. */
  horizon = 0.5;

  /** How far the car can go before it touches something, and how fast that moves away. */
  free = 0.5;
  leaderSpeed = 0.5;
  /** Its place among the neighbours; -1 if it is a player, or if the road is free. */
  leader = -1;
  isLeaderStanding = false;
  /** How many are on the route before the junction, in it, and from there to the horizon. */
  before = 0;
  inside = 0;
  after = 0;
  isStandingInside = false;
  /** What `locate` looks for. */
  private readonly thing = {
    neighbour: -1,
    isInSamePlace: false,
    x: 0.5,
    y: 0.5,
    radius: 0.5,
    velocityX: 0.5,
    velocityY: 0.5,
  };

  constructor(private readonly choose: ForkChooser) {}

  trace(m: MoveContext, first: Piece, forks: number): void {
    const { legs, starts } = this;
    let distance = Math.min((first.x - m.x) * first.dx + (first.y - m.y) * first.dy, first.length);
    let piece = first;
    let count = 0;
    let entry = MAX_LEGS;
    let exit = MAX_LEGS;
    let nextEntry = MAX_LEGS;
    let horizon = Infinity;
    for (;;) {
      if (piece.isJunction && entry === MAX_LEGS) entry = count;
      else if (!piece.isJunction && entry < count && exit === MAX_LEGS) exit = count;
      else if (piece.isJunction && exit < count && nextEntry === MAX_LEGS) nextEntry = count;
      if (count === exit) horizon = distance + (PLATOON + 1.2) * this.spacing;
      // The queue for another junction, or for the other branch of a fork, may reach back to here.
      if (count === nextEntry || (count > exit && legs[count - 1].next.length > 1))
        horizon = Math.min(horizon, distance + this.spacing);
      legs[count] = piece;
      starts[count++] = distance;
      distance += piece.length;
      this.isDeadEnd = piece.next.length === 0;
      if (this.isDeadEnd || count === MAX_LEGS) break;
      // A junction without end is booked only as far as the car sees.
      const looksThrough = entry < count && starts[entry] <= this.approach && !piece.isEndless;
      if (distance >= this.sight && !(looksThrough && distance < horizon)) break;
      piece = piece.next.length === 1 ? piece.next[0] : this.choose(m, piece, forks++);
    }
    starts[count] = distance;
    this.count = count;
    this.horizon = Math.min(horizon, distance + this.spacing);
    this.entry = Math.min(entry, count);
    this.exit = Math.min(exit, count);
    this.nextEntry = Math.min(nextEntry, count);
  }

  /** Finds the agents and players that are in the way. */
  survey(m: MoveContext, near: Neighbours): void {
    const { thing } = this;
    const { z, radius, players } = m;
    this.free = Infinity;
    this.leader = -1;
    this.isLeaderStanding = this.isStandingInside = false;
    this.leaderSpeed = this.before = this.inside = this.after = 0;
    for (let k = 0; k < near.count; k++) {
      thing.radius = radius + near.radius[k];
      // Up a slope of 45° it is still on the road.
      if (Math.abs(near.z[k] - z) > Math.max(near.distance[k], thing.radius)) continue;
      // Of two in one place, the older goes first.
      if (near.distance[k] === 0 && near.id[k] > m.id) continue;
      thing.isInSamePlace = near.distance[k] === 0;
      thing.neighbour = k;
      thing.x = near.x[k];
      thing.y = near.y[k];
      thing.velocityX = near.velocityX[k];
      thing.velocityY = near.velocityY[k];
      this.locate();
    }
    for (let k = 0; k < players.length; k++) {
      if (players[k].radius === 0) continue;
      thing.radius = radius + players[k].radius;
      thing.isInSamePlace = false;
      thing.neighbour = -1;
      thing.x = players[k].x;
      thing.y = players[k].y;
      thing.velocityX = thing.velocityY = 0;
      this.locate();
    }
  }

  private locate(): void {
    const { legs, starts, thing } = this;
    const berth = BERTH * thing.radius;
    for (let k = 0; k < this.count; k++) {
      const leg = legs[k];
      const beside = (thing.y - leg.y) * leg.dx - (thing.x - leg.x) * leg.dy;
      if (Math.abs(beside) >= berth) continue;
      const along = (thing.x - leg.x) * leg.dx + (thing.y - leg.y) * leg.dy;
      const distance = starts[k] + along;
      const half = Math.sqrt(berth * berth - beside * beside);
      if ((distance <= 0 && !thing.isInSamePlace) || along - half > leg.length || along + half < 0) continue;

      const stands = thing.velocityX === 0 && thing.velocityY === 0;
      if (distance - berth < this.free) {
        this.isLeaderStanding = stands;
        this.free = distance - berth;
        this.leader = thing.neighbour;
        this.leaderSpeed = Math.max(thing.velocityX * leg.dx + thing.velocityY * leg.dy, 0);
      }
      if (distance < starts[this.entry]) this.before++;
      else if (distance < starts[this.exit]) {
        this.inside++;
        this.isStandingInside ||= stands;
      } else if (distance < this.horizon) this.after++;
      return;
    }
  }
}
