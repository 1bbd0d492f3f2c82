import { centreOf, type Vector } from '../../../scenes/index.js';
import type { Stage } from '../view/stage.js';
import { distance } from './gestures.js';

/** The fingers on the stage. Two of them pan and zoom, so that the ground stays under both. */
export class Pinch {
  private readonly fingers = new Map<number, Vector>();

  constructor(private readonly stage: Stage) {}

  get isActive(): boolean {
    return this.fingers.size > 1;
  }

  press(finger: number, at: Vector): void {
    this.fingers.set(finger, at);
  }

  lift(finger: number): void {
    this.fingers.delete(finger);
  }

  move(finger: number, to: Vector): void {
    if (!this.fingers.has(finger)) return;
    const before = [...this.fingers.values()];
    this.fingers.set(finger, to);
    if (!this.isActive) return;
    const after = [...this.fingers.values()];
    const spread = ([first, second]: Vector[]): number => Math.max(distance(first, second), 1);
    const held = this.stage.toWorld(centreOf(before));
    this.stage.pin(held, centreOf(after), (this.stage.zoom * spread(after)) / spread(before));
  }
}
