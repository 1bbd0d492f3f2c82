import type { Vector } from '../../../scenes/index.js';
import type { SceneRun } from '../scenes/types.js';
import { freeArea } from '../ui/layout.js';
import type { Stage } from '../view/stage.js';

/** The time in which a walking player's distance from the middle of the screen halves. */
const RECENTRE_SECONDS = 0.15;

/** Frames a scene, and follows its player. The view may be panned away, and comes back when the player walks. */
export class CameraRig {
  private lastFocus?: Vector;

  constructor(private readonly stage: Stage) {}

  reset(run: SceneRun): void {
    this.stage.frame(run.view, freeArea());
    const focus = run.follow?.();
    this.lastFocus = focus && { ...focus };
    if (focus) this.stage.viewport.moveCenter(focus.x, focus.y);
  }

  follow(run: SceneRun, dt: number): void {
    const [focus, last] = [run.follow?.(), this.lastFocus];
    if (!focus || !last || (focus.x === last.x && focus.y === last.y)) return;
    const { viewport } = this.stage;
    const { x, y } = viewport.center;
    const kept = 0.5 ** (dt / RECENTRE_SECONDS);
    viewport.moveCenter(focus.x + kept * (x - last.x), focus.y + kept * (y - last.y));
    this.lastFocus = { ...focus };
  }
}
