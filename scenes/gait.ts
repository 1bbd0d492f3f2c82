import { SPEED } from './scene.js';

/** An agent slower than this is not travelling, and its reversals don't count. */
const MOVING_SPEED = 0.1 * SPEED;
/** Sideways speed that counts as going to a side. Less is invisible, and would count rounding noise. */
const SIDEWAYS_SPEED = 0.05 * SPEED;
/** Seconds over which an agent's way of travel is averaged. */
const COURSE_SECONDS = 0.5;

/** Follows how agents move from tick to tick: how fast, how far, and how often they switch from side to side. */
export class GaitMeter {
  topSpeed = 0;
  /** The longest step that anybody took in the last tick. */
  longestStep = 0;
  readonly walked: Float64Array;
  private reversals = 0;
  private movingSeconds = 0;
  private readonly previous: Float64Array;
  private readonly course: Float64Array;
  private readonly side: Int8Array;

  /** `start` holds x, y per agent. */
  constructor(start: Float64Array) {
    this.previous = start.slice();
    this.course = new Float64Array(start.length);
    this.walked = new Float64Array(start.length / 2);
    this.side = new Int8Array(start.length / 2);
  }

  /** Sideways reversals for each second that an agent spends moving. */
  get reversalRate(): number {
    return this.movingSeconds > 0 ? this.reversals / this.movingSeconds : 0;
  }

  sample(positions: Float64Array, dt: number): void {
    const { previous, course, side, walked } = this;
    const blend = Math.min(1, dt / COURSE_SECONDS);
    let fastest = 0;
    for (let agent = 0; agent < side.length; agent++) {
      const vx = (positions[2 * agent] - previous[2 * agent]) / dt;
      const vy = (positions[2 * agent + 1] - previous[2 * agent + 1]) / dt;
      const speed = Math.sqrt(vx * vx + vy * vy);
      const courseX = (course[2 * agent] += blend * (vx - course[2 * agent]));
      const courseY = (course[2 * agent + 1] += blend * (vy - course[2 * agent + 1]));
      walked[agent] += speed * dt;
      if (speed > fastest) fastest = speed;
      if (!(speed >= MOVING_SPEED)) continue;

      this.movingSeconds += dt;
      const sideways = (courseX * vy - courseY * vx) / Math.sqrt(courseX * courseX + courseY * courseY);
      if (!(Math.abs(sideways) >= SIDEWAYS_SPEED)) continue;
      if (side[agent] * sideways < 0) this.reversals++;
      side[agent] = Math.sign(sideways);
    }
    this.topSpeed = Math.max(this.topSpeed, fastest);
    this.longestStep = fastest * dt;
    previous.set(positions);
  }
}
