// The way out of every jam: a car leaves its lane, and follows the outline of whatever is in its way.
import type { MoveContext, Neighbours } from '../types.js';
import { Vector } from '../vector.js';
import { CLEARANCE } from './trafficOffRoad.js';

/** The headings that it tries, in a full turn, and their cosines. */
const NOTCHES = 16;
const QUARTER_WAVE = [1, 0.9238795325, 0.7071067812, 0.3826834324];
const HALF_WAVE = [
  ...QUARTER_WAVE,
  0,
  ...QUARTER_WAVE.slice(1)
    .reverse()
    .map((cosine) => -cosine),
];
const COSINES = Float64Array.from([...HALF_WAVE, ...HALF_WAVE.map((cosine) => -cosine)]);
/** Notches that it may turn back at one move. Any more, and it would drive back into the pocket that it is leaving. */
const TURN_BACK = 2;
/** In radii: the free road that makes a heading worth taking. */
const STRIDE = 0.6;
const NEIGHBOURS = 12;

/** A disc that the car's centre must keep out of, seen from the car. */
class Obstacle {
  x = 0.5;
  y = 0.5;
  berth = 0.5;
}

/** Its fields are scratch. */
export class Detour {
  /** The unit vector of the way that the car wants to go, and of the heading that `isOpen` last tried. */
  private readonly wanted = new Vector();
  private readonly heading = new Vector();
  /** From the nearest wall to the car; 0 if none is near. */
  private readonly wall = new Vector();
  /** The free road that ends a detour: more than a car on its lane stops short by. */
  private clearRoad = 0.5;
  /** The first `count` are in use. */
  private readonly obstacles: Obstacle[] = [];
  private count = 0;

  constructor(private readonly gap: number) {}

  /**
   * Turns `predictedMovement` to the first open heading. A detour is the notches from the way that the car wants to go,
   * toward +y from +x, and keeps its sign until that way is open. Takes the last one, or 0, and returns the new one.
   */
  steer(m: MoveContext, last: number): number {
    const { predictedMovement } = m;
    const pace = Math.sqrt(predictedMovement.x * predictedMovement.x + predictedMovement.y * predictedMovement.y);
    if (pace === 0) return last;
    this.wanted.x = predictedMovement.x / pace;
    this.wanted.y = predictedMovement.y / pace;
    this.lookRound(m);
    const detour = last === 0 ? this.nearestOpen(m) : this.nextOpen(m, last);
    if (detour === NOTCHES) {
      predictedMovement.x = predictedMovement.y = 0;
      return 0;
    }
    predictedMovement.x = this.heading.x * pace;
    predictedMovement.y = this.heading.y * pace;
    return detour;
  }

  private lookRound(m: MoveContext): void {
    this.clearRoad = this.gap + m.radius;
    this.wall.x = this.wall.y = this.count = 0;
    const wall = m.awayFromWall(m.radius + this.clearRoad);
    if (wall !== undefined) {
      this.wall.x = wall.x;
      this.wall.y = wall.y;
    }
    const near = m.neighbours(4 * m.radius + this.clearRoad, NEIGHBOURS);
    for (let k = 0; k < near.count; k++) {
      if (!isObstacle(m, near, k)) continue;
      const obstacle = this.addObstacle();
      obstacle.x = near.x[k] - m.x;
      obstacle.y = near.y[k] - m.y;
      obstacle.berth = CLEARANCE * (m.radius + near.radius[k]);
    }
    for (let k = 0; k < m.players.length; k++) {
      const player = m.players[k];
      if (player.radius === 0) continue;
      const obstacle = this.addObstacle();
      obstacle.x = player.x - m.x;
      obstacle.y = player.y - m.y;
      obstacle.berth = CLEARANCE * (m.radius + player.radius);
    }
  }

  private addObstacle(): Obstacle {
    return (this.obstacles[this.count++] ??= new Obstacle());
  }

  /** Ties go to the right, so that two which meet head on get past. `NOTCHES` stands for none. */
  private nearestOpen(m: MoveContext): number {
    for (let notch = 0; notch <= NOTCHES / 2; notch++) {
      if (this.isOpen(m, -notch | 0)) return -notch | 0;
      if (this.isOpen(m, notch)) return notch;
    }
    return NOTCHES;
  }

  private nextOpen(m: MoveContext, last: number): number {
    const side = last < 0 ? -1 : 1;
    for (let notch = Math.max(side * last - TURN_BACK, 0); notch < NOTCHES; notch++) {
      if (this.isOpen(m, (side * notch) | 0)) return (side * notch) | 0;
    }
    return this.nearestOpen(m);
  }

  private isOpen(m: MoveContext, notch: number): boolean {
    const { wanted, heading, wall, obstacles } = this;
    const cosine = COSINES[notch & (NOTCHES - 1)];
    const sine = COSINES[(notch - NOTCHES / 4) & (NOTCHES - 1)];
    heading.x = wanted.x * cosine - wanted.y * sine;
    heading.y = wanted.y * cosine + wanted.x * sine;
    const road = notch === 0 ? this.clearRoad : STRIDE * m.radius;
    const fromWall = Math.sqrt(wall.x * wall.x + wall.y * wall.y);
    const intoWall = -(heading.x * wall.x + heading.y * wall.y);
    if (intoWall > 0 && intoWall * road > (fromWall - m.radius) * fromWall) return false;
    for (let k = 0; k < this.count; k++) {
      const { x, y, berth } = obstacles[k];
      const ahead = x * heading.x + y * heading.y;
      const beside = y * heading.x - x * heading.y;
      const beyond = Math.max(ahead - road, 0);
      if (ahead > 0 && beside * beside + beyond * beyond < berth * berth) return false;
    }
    return true;
  }
}

function isObstacle(m: MoveContext, near: Neighbours, k: number): boolean {
  if (Math.abs(near.z[k] - m.z) > Math.max(near.distance[k], m.radius + near.radius[k])) return false;
  // Two that each followed the other's outline would drive off side by side, so only the younger does.
  const squared = near.velocityX[k] * near.velocityX[k] + near.velocityY[k] * near.velocityY[k];
  return near.id[k] < m.id || squared < m.radius * m.radius;
}
