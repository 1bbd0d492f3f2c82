import { CrowdError } from '../../base/errors.js';
import type { MoveContext, Neighbours } from '../types.js';
import { Detour } from './trafficDetour.js';
import { Junctions } from './trafficJunctions.js';
import type { Lanes, Piece } from './trafficLanes.js';
import { brakeForOthers, type DrivingSettings, slideRoundOthers, stopForPlayers } from './trafficOffRoad.js';
import { Patience } from './trafficPatience.js';
import { BERTH, type ForkChooser, Route } from './trafficRoute.js';
import {
  CROSSING,
  detourOf,
  DRIVING,
  FORKS,
  FULL_EXCUSE,
  JOINING,
  NO_EXCUSE,
  NOT_WAITING,
  packStatus,
  phaseOf,
  PIECE,
  STATUS,
  WAITED,
} from './trafficState.js';

// In lane widths.
/** The widest car. What is left over covers the corners that it cuts, by up to `CUT`. */
const WIDEST = 0.8;
const CUT = 0.08;
const STOP_SHORT = 0.05;
/** A joining car is on its lane within the first of these from the centre line, and off it again beyond the second. */
const ON_LANE = 0.1;
const OFF_LANE = 0.5;

/** A car that gives way counts as having come this much later. */
const GIVE_WAY_SECONDS = 8;
/** Seconds that its steering looks ahead, at the least. */
const STEERING = 0.25;
/** Below this share of its top speed it stands. */
const CREEP = 0.02;
/** Off the lanes, it gets nowhere below this share of the velocity that it wants. */
const HEADWAY_SHARE = 0.25;
const NEIGHBOURS = 24;
const MAX_NEIGHBOURS = 64;
/** Counts stay exact in 32-bit floats. */
const FORK_MASK = 0xfffff;

/** The steps of one car's move. Its fields are scratch. */
export class Driver {
  private piece!: Piece;
  private forks = 0;
  private phase = 0;
  private detour = 0;
  /** From the start of its piece. */
  private away = 0.5;
  /** The longest until its next move. */
  private seconds = 0.5;
  private speed = 0.5;
  /** To where it must have stopped, and how far it can be sure that the road is as surveyed. */
  private stop = 0.5;
  private seen = 0.5;
  private readonly route: Route;
  private readonly junctions: Junctions;
  private readonly patience: Patience;
  private readonly detours: Detour;

  constructor(
    readonly lanes: Lanes,
    private readonly settings: DrivingSettings,
    private readonly choose: ForkChooser,
  ) {
    this.route = new Route(choose);
    this.junctions = new Junctions(this.route, settings.turnSeconds);
    this.patience = new Patience(this.route, settings);
    this.detours = new Detour(settings.gap);
  }

  /** Returns whether the car is at the end of a lane that leads nowhere. */
  drive(m: MoveContext): boolean {
    this.recall(m);
    this.advance(m);
    this.lookAhead(m);
    const { route } = this;
    const isAtEnd = route.isDeadEnd && route.starts[route.count] < m.radius && this.phase !== JOINING;
    if (this.phase === JOINING) this.driveOffLane(m);
    else this.driveOnLane(m);
    this.remember(m);
    return isAtEnd;
  }

  private driveOnLane(m: MoveContext): void {
    const { patience } = this;
    const near = this.survey(m);
    patience.heedLeader(m, near);
    const hasAsked = this.takeTurn(m);
    this.heedRoad(m);
    this.heedTraffic(m);
    this.steer(m);
    brakeForOthers(m, near);
    const stands = m.predictedMovement.x === 0 && m.predictedMovement.y === 0;
    // A car that the game has frozen is an obstacle like any other.
    if (!stands || m.speed === 0) patience.excuse = NOT_WAITING;
    if (hasAsked) return;
    // One that has been let in keeps its place in the queue until it is in the junction.
    if (!stands && (this.phase === DRIVING || this.piece.isJunction)) patience.waited = 0;
    if (patience.excuse === NO_EXCUSE) patience.waited += m.deltaSeconds;
    if (stands && patience.isOutOnLane()) {
      this.phase = JOINING;
      this.lookAhead(m);
      this.driveOffLane(m);
    }
  }

  /** Heads for its lane and slides along whoever is in the way. Where that gets it nowhere, it takes a detour. */
  private driveOffLane(m: MoveContext): void {
    const { patience, away } = this;
    const { width } = this.lanes;
    const perSecond = 0.5 / Math.max(this.seconds, 2 * STEERING);
    this.speed = Math.min(this.speed, Math.max(away, width) * perSecond);
    this.steer(m);
    const { velocity, predictedMovement: wanted } = m;
    const least = HEADWAY_SHARE * Math.min(width * perSecond, m.speed);
    const getsOn = velocity.x * wanted.x + velocity.y * wanted.y >= least * this.speed;
    patience.waited = getsOn ? 0 : patience.waited + m.deltaSeconds;
    patience.excuse = NO_EXCUSE;
    if (this.detour !== 0 || patience.isOutOffLane()) {
      if (patience.parksBesideOthers(m)) wanted.x = wanted.y = this.detour = 0;
      else this.detour = this.detours.steer(m, this.detour);
    }
    slideRoundOthers(m);
    stopForPlayers(m);
  }

  private recall(m: MoveContext): void {
    const { pieces, width } = this.lanes;
    if (2 * m.radius > WIDEST * width * (1 + 1e-6)) refuseWidth(m, this.lanes);
    const index = m.getState(PIECE) | 0;
    this.forks = m.getState(FORKS) | 0;
    const status = m.getState(STATUS) | 0;
    this.phase = phaseOf(status);
    this.detour = detourOf(status);
    this.patience.waited = m.getState(WAITED);
    this.seconds = Math.max(m.maxMoveInterval, m.stepSeconds);
    if (m.isFirstMove || index >= pieces.length) this.findLane(m);
    else this.piece = pieces[index];
  }

  private remember(m: MoveContext): void {
    m.setState(PIECE, this.piece.index);
    m.setState(FORKS, this.forks & FORK_MASK);
    m.setState(STATUS, packStatus(this.phase, this.patience.excuse, this.detour));
    m.setState(WAITED, this.patience.waited);
  }

  private findLane(m: MoveContext): void {
    this.piece = this.lanes.nearest(m);
    this.phase = JOINING;
    this.patience.waited = this.detour = 0;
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
          if (piece.isJunction !== next.isJunction) this.patience.waited = 0;
          this.piece = next;
          continue;
        }
      }
      this.away = Math.sqrt(along * along + beside * beside);
      const off = Math.max(beside, -along - OFF_LANE * width);
      if (off > OFF_LANE * width) this.phase = JOINING;
      else if (off < ON_LANE * width && this.phase === JOINING && this.detour === 0) this.phase = DRIVING;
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

  /** Asks for the junction ahead, or keeps the booking of it, and works out where to stop. Returns whether it asked. */
  private takeTurn(m: MoveContext): boolean {
    const { route, junctions } = this;
    const { starts, entry, count } = route;
    const isObstructed = route.before > 0 ? route.leaderSpeed === 0 : route.isStandingInside;
    const isHeldUp = isObstructed && route.free < this.settings.gap + 0.2 * m.radius;
    const asks = !isHeldUp && this.isAtLine() && route.before === 0;
    if (asks) this.ask(m);
    // Whoever is held up before the line gives its booking back.
    else if (isHeldUp && !this.piece.isJunction) this.phase = DRIVING;
    if (this.phase === CROSSING) junctions.book(m);
    const line = this.phase === CROSSING ? route.nextEntry : entry;
    this.stop = line < count || route.isDeadEnd ? starts[line] - STOP_SHORT * this.lanes.width : Infinity;
    return asks;
  }

  /** Short of a gridlock, a car enters only if there is room for it beyond, so a queue never blocks those who cross it. */
  private ask(m: MoveContext): void {
    const { route, junctions, patience } = this;
    const { givesWay } = route.legs[route.entry].shape;
    const fits = Math.floor((route.horizon - route.starts[route.exit]) / route.spacing - 1.15);
    // One that gives way leaves the last place to the others, which keeps a roundabout turning.
    const mayPrecede = Math.max(givesWay ? fits - 1 : fits, 0);
    const isFull = route.after > mayPrecede || route.isStandingInside;
    const needsRoom = patience.waitAtLine(m, isFull);
    if (isFull && needsRoom) {
      if (patience.triesAnotherWay(m)) this.forks++;
      return;
    }
    // Its turn will come, so those behind have only to wait.
    patience.excuse = FULL_EXCUSE;
    junctions.since = m.time - patience.waited + (givesWay ? GIVE_WAY_SECONDS : 0);
    const mayGo = junctions.ask(m) && !(needsRoom && route.inside + route.after > mayPrecede);
    if (!mayGo && !patience.isOutOnLane()) return;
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
}

function refuseWidth({ radius }: MoveContext, { width }: Lanes): never {
  throw new CrowdError(`A car of radius ${radius} needs a laneWidth of ${(2 * radius) / WIDEST}, but it is ${width}`);
}
