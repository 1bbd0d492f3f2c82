import { checkBoolean, checkChoice, checkInteger, checkObject, checkPositive } from '../../base/checks.js';
import { Movement } from '../movement.js';
import type { MoveContext, Vector2 } from '../types.js';
import { Driver } from './trafficDriver.js';
import { BOOKING_FLOATS } from './trafficJunctions.js';
import { Lanes, type LaneShape, type Piece } from './trafficLanes.js';
import { driveWithoutLanes, type DrivingSettings } from './trafficOffRoad.js';
import { PerScale, readList, readNumbers, readPath } from './tuning.js';

export interface Lane {
  /** Its centre line in the direction of travel, on the ground plane. Its first and last join any lane they lie on. */
  points: readonly Vector2[];
  speedLimit?: number;
  /** Its cars let others go first at a junction that begins on it, as those entering a roundabout must. */
  givesWay?: boolean;
}

export interface TrafficOptions {
  /** One-way lanes. Without them, cars drive straight on, and turn right where they get no further. */
  lanes?: readonly Lane[];
  /** Lanes that come nearer each other than this make a junction. At least 2.5 × a car's radius. Default 40. */
  laneWidth?: number;
  /** Between two standing cars, edge to edge. Default 12. */
  gap?: number;
  /** Seconds that it keeps behind the car ahead, beyond the gap. Default 0.4. */
  headway?: number;
  /** Default 200. */
  acceleration?: number;
  /** Default 400. */
  braking?: number;
  /** How long a lane keeps its turn at a junction while others wait. Default 3. */
  turnSeconds?: number;
  /** What becomes of a car at the end of a lane that leads nowhere. Default `'remove'`. */
  atEnd?: 'remove' | 'stop';
}

const RULES = {
  laneWidth: { fallback: 40, scales: true, isPositive: true },
  gap: { fallback: 12, scales: true },
  headway: { fallback: 0.4, max: 60 },
  acceleration: { fallback: 200, scales: true, isPositive: true },
  braking: { fallback: 400, scales: true, isPositive: true },
  turnSeconds: { fallback: 3 },
};

/** Follows one-way lanes, keeps its distance, queues, and takes turns at junctions. */
export class TrafficMovement extends Movement {
  override stateFloats = 4;
  override keepsToPath = true;
  private readonly roads: PerScale<{ settings: DrivingSettings; driver: Driver | undefined }>;
  private readonly removesAtEnd: boolean;

  constructor(options: TrafficOptions = {}) {
    super();
    const settingsAt = readNumbers(options, RULES, ['lanes', 'atEnd']);
    const { lanes = [], atEnd = 'remove' } = options;
    const shapes = readList(lanes, 'options.lanes', readLane);
    this.removesAtEnd = checkChoice(atEnd, 'options.atEnd', ['remove', 'stop']) === 'remove';
    const choose = (m: MoveContext, { next, nextLanes }: Piece, forks: number): Piece => {
      const choice = this.chooseLane(m, nextLanes, forks);
      return next[choice] ?? next[checkInteger(choice, 'What chooseLane returns', 0, next.length - 1)];
    };
    this.roads = new PerScale((unitScale) => {
      const settings = settingsAt(unitScale);
      const driver =
        shapes.length > 0 ? new Driver(new Lanes(shapes, settings.laneWidth), settings, choose) : undefined;
      return { settings, driver };
    });
  }

  override prepare(unitScale: number): void {
    const bookings = this.roads.at({ unitScale }).driver?.lanes.bookings ?? 0;
    this.sharedFloats = bookings * BOOKING_FLOATS;
  }

  override move(m: MoveContext): void {
    const { settings, driver } = this.roads.at(m);
    if (!driver) driveWithoutLanes(m, settings);
    else if (driver.drive(m)) this.reachEnd(m);
  }

  /**
   * Picks the way on at a fork, as an index into `lanes`, which are numbered as in the options. A car looks ahead, so
   * the same agent and `draw` must give the same answer. `draw` changes after each fork, and when the way stays full.
   */
  protected chooseLane(m: MoveContext, lanes: readonly number[], draw: number): number {
    return Math.floor(m.trait(draw) * lanes.length) | 0;
  }

  /** Runs at each move of a car that is at the end of a lane that leads nowhere. */
  protected reachEnd(m: MoveContext): void {
    if (this.removesAtEnd) m.remove();
  }
}

function readLane(lane: Lane, name: string): LaneShape {
  const { points, speedLimit, givesWay = false } = checkObject(lane, name, ['points', 'speedLimit', 'givesWay']);
  return {
    points: readPath(points, `${name}.points`),
    speedLimit: speedLimit === undefined ? Infinity : checkPositive(speedLimit, `${name}.speedLimit`),
    givesWay: checkBoolean(givesWay, `${name}.givesWay`),
  };
}
