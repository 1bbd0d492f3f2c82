import { CrowdError } from '../../base/errors.js';
import type { MoveContext, Neighbours } from '../types.js';
import { Junctions } from './trafficJunctions.js';
import type { Lanes, Piece } from './trafficLanes.js';
import {
  brakeForOthers,
  type DrivingSettings,
  FORKS,
  PHASE,
  PIECE,
  slideRoundOthers,
  WAITED,
} from './trafficOffRoad.js';
import { BERTH, type ForkChooser, Route } from './trafficRoute.js';

// Phases.
const JOINING = 0;
const DRIVING = 1;
/** Has booked the junction that it is in or about to enter. */
const CROSSING = 2;

// In lane widths.
/** The widest car. What is left over covers the corners that it cuts, by up to `CUT`. */
const WIDEST = 0.8;
const CUT = 0.08;
const STOP_SHORT = 0.05;
/** A joining car is on its lane within the first of these from the centre line, and off it again beyond the second. */
const ON_LANE = 0.1;
const OFF_LANE = 0.5;

/** Seconds: of waiting for room before it tries another way, and of standing in a junction before it edges round. */
const REROUTE_SECONDS = 4;
const JAM_SECONDS = 3;
/** A car that gives way counts as having come this much later. */
const GIVE_WAY_SECONDS = 8;
/** Seconds that its steering looks ahead, at the least. */
const STEERING = 0.25;
/** Below this share of its top speed it stands. */
const CREEP = 0.02;
const NEIGHBOURS = 24;
const MAX_NEIGHBOURS = 64;
/** Counts stay exact in 32-bit floats. */
const FORK_MASK = 0xfffff;

/** The steps of one car's move. Its fields are scratch. */
export class Driver {
  private piece!: Piece;
  private forks = 0;
  private phase = 0;
  private waited = 0.5;
  /** The longest until its next move. */
  private seconds = 0.5;
  private speed = 0.5;
  /** To where it must have stopped, and how far it can be sure that the road is as surveyed. */
  private stop = 0.5;
  private seen = 0.5;
  private readonly route: Route;
  private readonly junctions: Junctions;

  constructor(
    readonly lanes: Lanes,
    private readonly settings: DrivingSettings,
    private readonly choose: ForkChooser,
  ) {
    this.route = new Route(choose);
    this.junctions = new Junctions(this.route, settings.turnSeconds);
  }

  /** Returns whether the car is at the end of a lane that leads nowhere. */
  drive(m: MoveContext): boolean {
    this.recall(m);
    this.advance(m);
    this.lookAhead(m);
    const { route } = this;
    const isAtEnd = route.isDeadEnd && route.starts[route.count] < m.radius && this.phase !== JOINING;
    if (this.phase === JOINING) this.edgeForward(m);
    else {
      const near = this.survey(m);
      this.takeTurn(m);
      if (this.piece.isJunction && this.waited > JAM_SECONDS) this.edgeForward(m);
      else {
        this.heedRoad(m);
        this.heedTraffic(m);
        this.steer(m);
        brakeForOthers(m, near);
      }
    }
    this.remember(m);
    return isAtEnd;
  }

  private recall(m: MoveContext): void {
    const { pieces, width } = this.lanes;
    if (2 * m.radius > WIDEST * width * (1 + 1e-6)) refuseWidth(m, this.lanes);
    const index = m.getState(PIECE) | 0;
    this.forks = m.getState(FORKS) | 0;
    this.phase = m.getState(PHASE) | 0;
    this.waited = m.getState(WAITED);
    this.seconds = Math.max(m.maxMoveInterval, m.stepSeconds);
    if (m.isFirstMove || index >= pieces.length) this.findLane(m);
    else this.piece = pieces[index];
  }

  private remember(m: MoveContext): void {
    m.setState(PIECE, this.piece.index);
    m.setState(FORKS, this.forks & FORK_MASK);
    m.setState(PHASE, this.phase);
    m.setState(WAITED, this.waited);
  }

  private findLane(m: MoveContext): void {
    this.piece = this.lanes.nearest(m);
    this.phase = JOINING;
    this.waited = 0;
  }

  /** Moves on to the piece that the car is beside. One that has been pushed or put far from it finds a lane anew. */
  private advance(m: MoveContext): void {
    const { width } = this.lanes;
    const reach = width + m.speed * m.deltaSeconds;
    const x = m.x - this.piece.x;
    const y = m.y - this.piece.y;
    if (this.phase !== JOINING && x * x + y * y > 4 * reach * reach) this.findLane(m);
    for (let passed = 0; passed < 256; passed++) {
      const { piece } = this;
      const along = (m.x - piece.x) * piece.dx + (m.y - piece.y) * piece.dy;
      const beside = Math.abs((m.y - piece.y) * piece.dx - (m.x - piece.x) * piece.dy);
      if (piece.next.length > 0 && along > 0) {
        const isFork = piece.next.length > 1;
        const next = isFork ? this.choose(m, piece, this.forks) : piece.next[0];
        // A car that cuts a corner is nearer to the next piece before it has come to the end of this one.
        const alongNext = (m.x - next.x) * next.dx + (m.y - next.y) * next.dy;
        const isRound =
          this.phase !== JOINING && piece.length - along < OFF_LANE * width && alongNext >= piece.length - along;
        if (along >= piece.length || isRound) {
          if (isFork) this.forks++;
          if (piece.isJunction && !next.isJunction && this.phase === CROSSING) this.phase = DRIVING;
          if (piece.isJunction !== next.isJunction) this.waited = 0;
          this.piece = next;
          continue;
        }
      }
      const off = Math.max(beside, -along - OFF_LANE * width);
      if (off > OFF_LANE * width) this.phase = JOINING;
      else if (off < ON_LANE * width && this.phase === JOINING) this.phase = DRIVING;
      if (piece.isJunction && this.phase === DRIVING) this.phase = CROSSING;
      return;
    }
  }

  private lookAhead(m: MoveContext): void {
    const { route, seconds } = this;
    const { gap, headway, braking, acceleration } = this.settings;
    const { velocity, radius } = m;
    const pace = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    const speed = Math.min(pace + acceleration * m.deltaSeconds, m.speed);
    const brakingDistance = (speed * speed) / (2 * braking);
    this.speed = speed;
    route.approach = brakingDistance + 2 * speed * Math.max(seconds, STEERING) + 2 * radius;
    route.sight = Math.max(brakingDistance + speed * Math.max(headway, seconds) + gap + 3 * radius, route.approach);
    route.spacing = 2 * BERTH * radius + gap;
    route.trace(m, this.piece, this.forks);
  }

  private isAtLine(): boolean {
    const { route } = this;
    return this.phase === DRIVING && route.entry < route.count && route.starts[route.entry] <= route.approach;
  }

  private survey(m: MoveContext): Neighbours {
    const { route } = this;
    const isAsking = this.isAtLine();
    const limit = isAsking ? MAX_NEIGHBOURS : NEIGHBOURS;
    const near = m.neighbours(isAsking ? Math.max(route.starts[route.count], route.sight) : route.sight, limit);
    route.survey(m, near);
    this.seen = near.count === limit ? near.distance[limit - 1] - 2 * m.radius : Infinity;
    return near;
  }

  /** Asks for the junction ahead, or keeps the booking of it, and works out where to stop. */
  private takeTurn(m: MoveContext): void {
    const { route, junctions } = this;
    const { starts, entry, count } = route;
    const isObstructed = route.before > 0 ? route.leaderSpeed === 0 : route.isStandingInside;
    const isHeldUp = isObstructed && route.free < this.settings.gap + 0.2 * m.radius;
    if (this.piece.isJunction) this.waited = isHeldUp ? this.waited + m.deltaSeconds : 0;
    // Whoever is held up before the line gives its booking back.
    else if (isHeldUp) this.phase = DRIVING;
    else if (this.isAtLine() && route.before === 0) this.ask(m);
    if (this.phase === CROSSING) junctions.book(m);
    const line = this.phase === CROSSING ? route.nextEntry : entry;
    this.stop = line < count || route.isDeadEnd ? starts[line] - STOP_SHORT * this.lanes.width : Infinity;
  }

  /** A car enters only if there is room for it beyond, so a queue never blocks those who cross it. */
  private ask(m: MoveContext): void {
    const { route, junctions } = this;

    const { givesWay } = route.legs[route.entry].shape;
    const fits = Math.floor((route.horizon - route.starts[route.exit]) / route.spacing - 1.15);
    // One that gives way leaves the last place to the others, which keeps a roundabout turning.
    const mayPrecede = Math.max(givesWay ? fits - 1 : fits, 0);
    const before = this.waited;
    this.waited += m.deltaSeconds;
    if (route.after > mayPrecede || route.isStandingInside) {
      if (Math.floor(this.waited / REROUTE_SECONDS) > Math.floor(before / REROUTE_SECONDS)) this.forks++;
      return;
    }
    junctions.since = m.time - this.waited + (givesWay ? GIVE_WAY_SECONDS : 0);
    if (!junctions.ask(m) || route.inside + route.after > mayPrecede) return;
    this.phase = CROSSING;
    if (!givesWay) junctions.beginTurn(m);
  }

  /** Slows down in time for bends and speed limits. */
  private heedRoad(m: MoveContext): void {
    const { legs, starts, count, sight } = this.route;
    const { braking } = this.settings;
    const seconds = Math.max(this.seconds, STEERING);
    const chord = 4 * CUT * this.lanes.width;
    let speed = Math.min(this.speed, legs[0].shape.speedLimit, m.speed);
    for (let k = 1; k < count && starts[k] < sight; k++) {
      const x = legs[k].dx - legs[k - 1].dx;
      const y = legs[k].dy - legs[k - 1].dy;
      const bend = Math.sqrt(x * x + y * y);
      // The longest straight move that stays within `CUT` of the lane, round one corner or a curve of many.
      const longest =
        bend < 1e-3
          ? Infinity
          : Math.min(chord / bend, Math.sqrt((chord * Math.max(legs[k].length, legs[k - 1].length, chord / 2)) / bend));
      const limit = Math.min(longest / seconds, legs[k].shape.speedLimit);
      if (limit >= speed) continue;
      const lag = braking * seconds;
      speed = Math.min(
        speed,
        Math.max(Math.sqrt(lag * lag + limit * limit + 2 * braking * Math.max(starts[k], 0)) - lag, limit),
      );
    }
    this.speed = speed;
  }

  /** Slow enough to stop behind the leader and at the line, and never to get further by the next move than is free. */
  private heedTraffic(m: MoveContext): void {
    const { route, seconds } = this;
    const { gap, headway, braking } = this.settings;
    const free = Math.max(route.free - gap, 0);
    const stop = Math.max(Math.min(this.stop, this.seen), 0);
    const lag = braking * Math.max(headway, seconds);
    const following = Math.sqrt(lag * lag + 2 * braking * free + route.leaderSpeed * route.leaderSpeed) - lag;
    const reaction = braking * seconds;
    const stopping = Math.sqrt(reaction * reaction + 2 * braking * stop) - reaction;
    const safe = Math.min(following, stopping, free / seconds);
    this.speed = safe < CREEP * Math.min(m.speed, this.lanes.width) ? 0 : Math.min(this.speed, safe);
  }

  /** Heads for the point of the route that it would reach by its next move. */
  private steer(m: MoveContext): void {
    const { legs, starts, count } = this.route;
    const { predictedMovement } = m;
    const least = (this.phase === JOINING ? 0.6 : 0.2) * this.lanes.width;
    const ahead = Math.max(this.speed * Math.max(this.seconds, STEERING), least);
    let k = 0;
    // A point beyond a hairpin lies behind the car, which would turn back before it got round.
    while (k < count - 1 && starts[k + 1] < ahead && legs[k + 1].dx * legs[0].dx + legs[k + 1].dy * legs[0].dy > -0.2)
      k++;
    const along = Math.min(ahead - starts[k], legs[k].length + least);
    const x = legs[k].x + legs[k].dx * along - m.x;
    const y = legs[k].y + legs[k].dy * along - m.y;
    const scale = this.speed / Math.max(Math.sqrt(x * x + y * y), 1e-3 * least);
    predictedMovement.x = x * scale;
    predictedMovement.y = y * scale;
    if (this.speed === 0) m.setFacing(legs[0].dx, legs[0].dy);
  }

  private edgeForward(m: MoveContext): void {
    const { x, y } = this.piece;
    const away = Math.sqrt((m.x - x) * (m.x - x) + (m.y - y) * (m.y - y));
    this.speed = Math.min(this.speed, (0.5 * Math.max(away, this.lanes.width)) / Math.max(this.seconds, 2 * STEERING));
    this.steer(m);
    slideRoundOthers(m);
  }
}

function refuseWidth({ radius }: MoveContext, { width }: Lanes): never {
  throw new CrowdError(`A car of radius ${radius} needs a laneWidth of ${(2 * radius) / WIDEST}, but it is ${width}`);
}
