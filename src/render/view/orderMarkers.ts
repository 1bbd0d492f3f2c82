import type { Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';

const COLOUR = 0x9dffb8;
const PING_MILLISECONDS = 500;

export interface Waypoint {
  goal: Vector;
  /** Where its agents go afterwards. */
  next?: Vector;
}

/** Feedback on the player's orders: a ping at the goal, a path, the waypoints, and the arrow of a facing being dragged. */
export class OrderMarkers {
  facing?: { from: Vector; to: Vector };
  waypoints: Waypoint[] = [];
  path: readonly Vector[] = [];
  private lastOrder?: { goal: Vector; time: number };

  ping(goal: Vector): void {
    this.lastOrder = { goal, time: performance.now() };
  }

  /** `pixel` is the size of one in world units, so that markers look the same at every zoom. */
  draw(graphics: Graphics, pixel: number): void {
    graphics.lineStyle(2 * pixel, 0xffffff, 0.85);
    this.path.forEach(({ x, y }, corner) => (corner === 0 ? graphics.moveTo(x, y) : graphics.lineTo(x, y)));
    const end = this.path.at(-1);
    if (end) graphics.drawCircle(end.x, end.y, 5 * pixel);

    for (const { goal, next } of this.waypoints) {
      graphics.lineStyle(1.5 * pixel, COLOUR, 0.5);
      if (next) graphics.moveTo(goal.x, goal.y).lineTo(next.x, next.y);
      graphics.lineStyle(0).beginFill(COLOUR).drawRegularPolygon!(goal.x, goal.y, 6 * pixel, 4).endFill();
    }

    if (this.lastOrder) {
      const { goal, time } = this.lastOrder;
      const age = (performance.now() - time) / PING_MILLISECONDS;
      if (age < 1) graphics.lineStyle(2 * pixel, COLOUR, 1 - age).drawCircle(goal.x, goal.y, (8 + 24 * age) * pixel);
    }

    if (!this.facing) return;
    const { from, to } = this.facing;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    graphics.lineStyle(2 * pixel, COLOUR).moveTo(from.x, from.y);
    graphics.lineTo(to.x, to.y).lineStyle(0).beginFill(COLOUR);
    graphics.drawRegularPolygon!(to.x, to.y, 9 * pixel, 3, angle + Math.PI / 2).endFill();
  }
}
