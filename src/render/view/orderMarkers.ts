import type { Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';

const COLOUR = 0x9dffb8;
const PING_MILLISECONDS = 500;

/** Feedback on the player's orders: a ping at the goal, the waypoints, and the arrow of a facing being dragged. */
export class OrderMarkers {
  facing?: { from: Vector; to: Vector };
  private waypoints: Vector[] = [];
  private orderedAt = 0;

  add(goal: Vector, queued: boolean): void {
    this.waypoints = queued ? [...this.waypoints, goal] : [goal];
    this.orderedAt = performance.now();
  }

  get isShowing(): boolean {
    return this.waypoints.length > 0;
  }

  clear(): void {
    this.waypoints = [];
  }

  /** `pixel` is the size of one in world units, so that markers look the same at every zoom. */
  draw(graphics: Graphics, pixel: number): void {
    this.waypoints.forEach(({ x, y }, index) => {
      const previous = this.waypoints[index - 1];
      graphics.lineStyle(1.5 * pixel, COLOUR, 0.5);
      if (previous) graphics.moveTo(previous.x, previous.y).lineTo(x, y);
      graphics.lineStyle(0).beginFill(COLOUR).drawRegularPolygon!(x, y, 6 * pixel, 4).endFill();
    });

    const goal = this.waypoints.at(-1);
    const age = (performance.now() - this.orderedAt) / PING_MILLISECONDS;
    if (goal && age < 1) {
      graphics.lineStyle(2 * pixel, COLOUR, 1 - age).drawCircle(goal.x, goal.y, (8 + 24 * age) * pixel);
    }

    if (!this.facing) return;
    const { from, to } = this.facing;
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    graphics.lineStyle(2 * pixel, COLOUR).moveTo(from.x, from.y);
    graphics.lineTo(to.x, to.y).lineStyle(0).beginFill(COLOUR);
    graphics.drawRegularPolygon!(to.x, to.y, 9 * pixel, 3, angle + Math.PI / 2).endFill();
  }
}
