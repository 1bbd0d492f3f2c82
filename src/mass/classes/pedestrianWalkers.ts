// The steps of one pedestrian's move, with walkways and without. The fields of these classes are scratch.
import type { MoveContext, Vector2 } from '../types.js';
import type { Leg, Walkways } from './pedestrianWalkways.js';

export interface StrollSettings {
  placeRadius: number;
  range: number;
  /** 1 keeps left, which is toward +y when walking along +x; -1 keeps right. */
  side: number;
}

// State slots: the seconds of pause left, and of getting nowhere.
export const PAUSE = 0;
export const HELD_UP = 1;
// On walkways.
const PLACE = 2;
const LEG = 3;
const LINE = 4;
const SHORT_BY = 5;
// On open ground.
const GOAL_X = 2;
const GOAL_Y = 3;
const HOME_X = 4;
const HOME_Y = 5;

/** Seconds of walking to the point that it aims at. */
const LOOK_AHEAD = 0.7;
/** Radii within which it makes way for somebody oncoming on open ground. */
const COURTESY = 8;

export interface Walker {
  /** Finds out where it is, before its first walk and after it was held up. */
  begin(m: MoveContext): void;
  /** Starts for the place of this number, or for the next one that will do. */
  setOff(m: MoveContext, place: number): void;
  /** Sets `predictedMovement`. False once it is there. */
  walk(m: MoveContext): boolean;
  /** Sets `predictedMovement` during a pause. */
  stand(m: MoveContext): void;
  readonly placeCount: number;
}

export class WalkwayWalker implements Walker {
  readonly placeCount: number;
  /** How far along its leg the pedestrian is, how far to the side it means to be, and the walk that is left. */
  private along = 0.5;
  private offset = 0.5;
  private left = 0.5;
  /** Drawn for each walk: its line, from 0 by the middle to 1 by the edge, and how short of the place it stops. */
  private line = 0.5;
  private shortBy = 0.5;

  constructor(
    private readonly walkways: Walkways,
    private readonly settings: StrollSettings,
  ) {
    this.placeCount = walkways.places.length;
  }

  begin(m: MoveContext): void {
    m.setState(LEG, this.walkways.legTree.nearestTo(m));
  }

  setOff(m: MoveContext, wanted: number): void {
    const { legs, distances } = this.walkways;
    const index = Math.min(m.getState(LEG), legs.length - 1) | 0;
    const leg = legs[index];
    const along = (m.x - leg.x) * leg.dx + (m.y - leg.y) * leg.dy;
    for (let tried = 0; tried <= this.placeCount; tried++) {
      const place = (wanted + tried) % this.placeCount;
      const onward = distances[place][leg.end] + leg.length - along;
      const back = distances[place][legs[index ^ 1].end] + along;
      const walk = Math.min(onward, back);
      if (tried < this.placeCount && !(walk > this.settings.placeRadius && walk < Infinity)) continue;
      m.setState(PLACE, place);
      m.setState(LEG, back < onward ? index ^ 1 : index);
      m.setState(LINE, m.random());
      m.setState(SHORT_BY, m.random() * this.settings.placeRadius);
      return;
    }
  }

  walk(m: MoveContext): boolean {
    const { legs } = this.walkways;
    const place = Math.min(m.getState(PLACE), this.placeCount - 1) | 0;
    const distances = this.walkways.distances[place];
    let index = Math.min(m.getState(LEG), legs.length - 1) | 0;
    this.line = m.getState(LINE);
    this.shortBy = m.getState(SHORT_BY);
    for (let turns = 0; turns < 8; turns++) {
      this.measure(m, legs[index], distances);
      if (!(this.left < Infinity)) return false;
      const next = this.legAfter(legs[index], distances);
      if (next < 0 || !this.isAtTurn(m, legs[index], legs[next])) break;
      index = next;
    }
    m.setState(LEG, index);
    return this.aim(m, legs[index]);
  }

  /** One that was nudged off the paving steps back onto it. */
  stand(m: MoveContext): void {
    const { legs } = this.walkways;
    const leg = legs[Math.min(m.getState(LEG), legs.length - 1) | 0];
    const along = Math.min(Math.max((m.x - leg.x) * leg.dx + (m.y - leg.y) * leg.dy, 0), leg.length);
    const x = leg.x + leg.dx * along - m.x;
    const y = leg.y + leg.dy * along - m.y;
    const distance = Math.sqrt(x * x + y * y);
    const beyond = distance - Math.max(leg.halfWidth - 0.75 * m.radius, 0.5 * leg.halfWidth);
    if (beyond <= 0) return;
    const pace = Math.min(0.15 * m.speed + 3 * beyond, 0.7 * m.speed);
    m.predictedMovement.x = (x / distance) * pace;
    m.predictedMovement.y = (y / distance) * pace;
  }

  private measure(m: MoveContext, leg: Leg, distances: Float32Array): void {
    const { radius } = m;
    this.along = (m.x - leg.x) * leg.dx + (m.y - leg.y) * leg.dy;
    this.left = distances[leg.end] + leg.length - this.along - this.shortBy;
    const edge = Math.max(leg.halfWidth - radius, 0);
    const inner = Math.min(1.2 * radius, edge);
    // Walkers leave the edge to those who stand, if there is room for both.
    const outer = Math.max(edge - 2 * radius, (inner + edge) / 2);
    const isStopping = this.left < 5 * radius;
    this.offset =
      this.settings.side * (isStopping ? Math.max(edge - 0.25 * radius, outer) : inner + (outer - inner) * this.line);
  }

  /** -1 at the place. */
  private legAfter(leg: Leg, distances: Float32Array): number {
    const { legs, exits } = this.walkways;
    if (distances[leg.end] === 0) return -1;
    const choices = exits[leg.end];
    let best = -1;
    let shortest = Infinity;
    for (let k = 0; k < choices.length; k++) {
      const walk = legs[choices[k]].length + distances[legs[choices[k]].end];
      if (walk >= shortest) continue;
      shortest = walk;
      best = choices[k];
    }
    return best;
  }

  /** A turn toward its own side begins early, where its lines on the two legs meet. */
  private isAtTurn(m: MoveContext, leg: Leg, next: Leg): boolean {
    const sine = leg.dx * next.dy - leg.dy * next.dx;
    const cosine = leg.dx * next.dx + leg.dy * next.dy;
    const early = Math.max((this.offset * sine) / Math.max(1 + cosine, 0.3), 0);
    return leg.length - this.along <= early + Math.min(m.radius, m.speed * m.maxMoveInterval);
  }

  /** False when it stands at its spot. */
  private aim(m: MoveContext, leg: Leg): boolean {
    const { radius, speed, predictedMovement } = m;
    const across = this.offset - ((m.y - leg.y) * leg.dx - (m.x - leg.x) * leg.dy);
    const isOnPaving = Math.abs(across) <= 2 * leg.halfWidth;
    if (this.left <= 0 && isOnPaving) return false;
    // From the wrong side it crosses over sharply.
    const seconds = Math.max(LOOK_AHEAD * (Math.abs(across) > 2 * radius ? 0.5 : 1), m.maxMoveInterval);
    const ahead = Math.min(Math.max(speed * seconds, radius), Math.max(leg.length - this.along, 2 * radius));
    const forward = isOnPaving ? ahead : Math.min(Math.max(this.along, 0), leg.length) - this.along;
    const scale =
      (speed * Math.min(0.4 + Math.max(this.left, Math.abs(across)) / (4 * radius), 1)) /
      Math.sqrt(forward * forward + across * across);
    predictedMovement.x = (leg.dx * forward - leg.dy * across) * scale;
    predictedMovement.y = (leg.dy * forward + leg.dx * across) * scale;
    return true;
  }
}

/** Walks straight to the places, or without any, to spots round where it began. */
export class OpenWalker implements Walker {
  readonly placeCount: number;

  constructor(
    private readonly places: readonly Vector2[],
    private readonly settings: StrollSettings,
  ) {
    this.placeCount = Math.max(places.length, 1);
  }

  begin(m: MoveContext): void {
    if (!m.isFirstMove) return;
    m.setState(HOME_X, m.x);
    m.setState(HOME_Y, m.y);
  }

  setOff(m: MoveContext, place: number): void {
    const hasPlaces = this.places.length > 0;
    const x = 2 * m.random() - 1;
    const y = 2 * m.random() - 1;
    // Squeezes the square of draws into a disc.
    const squeeze = Math.max(Math.abs(x), Math.abs(y)) / Math.sqrt(x * x + y * y + 1e-12);
    const spread = squeeze * (hasPlaces ? this.settings.placeRadius : this.settings.range);
    m.setState(GOAL_X, (hasPlaces ? this.places[place].x : m.getState(HOME_X)) + x * spread);
    m.setState(GOAL_Y, (hasPlaces ? this.places[place].y : m.getState(HOME_Y)) + y * spread);
  }

  walk(m: MoveContext): boolean {
    const { radius, speed, predictedMovement } = m;
    const x = m.getState(GOAL_X) - m.x;
    const y = m.getState(GOAL_Y) - m.y;
    const distance = Math.sqrt(x * x + y * y);
    if (distance <= Math.max(radius, speed * m.maxMoveInterval)) return false;
    predictedMovement.x = x / distance;
    predictedMovement.y = y / distance;
    this.makeWay(m);
    predictedMovement.x *= speed;
    predictedMovement.y *= speed;
    return true;
  }

  stand(): void {}

  /** Turns the unit vector in `predictedMovement` to its own side while somebody comes the other way. */
  private makeWay(m: MoveContext): void {
    const { radius, predictedMovement } = m;
    const { x, y } = predictedMovement;
    const { side } = this.settings;
    const near = m.neighbours(COURTESY * radius + m.speed * m.maxMoveInterval, 6);
    for (let k = 0; k < near.count; k++) {
      const ahead = (near.x[k] - m.x) * x + (near.y[k] - m.y) * y;
      const beside = (near.y[k] - m.y) * x - (near.x[k] - m.x) * y;
      const isOncoming = near.velocityX[k] * x + near.velocityY[k] * y < 0;
      if (!isOncoming || ahead <= 0 || Math.abs(beside) > 1.2 * (radius + near.radius[k])) continue;
      predictedMovement.x = 0.9 * x - 0.43 * side * y;
      predictedMovement.y = 0.9 * y + 0.43 * side * x;
      return;
    }
  }
}
