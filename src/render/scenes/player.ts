import type { Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';
import type { Rect } from '../../index.js';
import type { SceneContext, SceneRun } from './types.js';

const RADIUS = 18;
const SPEED = 320;
/** World units. Less than a wall tile, so that a long frame does not carry the player through one. */
const LONGEST_STRIDE = 10;

/** The player of the mass movement scenes, steered by keys or the stick, and followed by the camera. */
export class SteeredPlayer {
  readonly position: Vector;

  constructor(
    private readonly context: SceneContext,
    start: Vector,
  ) {
    this.position = { ...start };
    this.update(0);
  }

  /** A scene that shows `reach` world units round the player. `drawGround` draws under it. */
  run(reach: number, drawGround?: SceneRun['draw']): SceneRun {
    const { x, y } = this.position;
    const view: Rect = { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
    return {
      view,
      update: (dt) => this.update(dt),
      follow: () => this.position,
      draw: (graphics, pixel) => {
        drawGround?.(graphics, pixel);
        this.draw(graphics, pixel);
      },
    };
  }

  update(dt: number): void {
    const { crowd, steering } = this.context;
    const { x, y } = steering();
    const strides = Math.ceil((SPEED * dt) / LONGEST_STRIDE);
    const stride = (SPEED * dt) / strides;
    for (let k = 0; k < strides; k++) {
      if (x !== 0) this.step('x', x * stride);
      if (y !== 0) this.step('y', y * stride);
    }
    crowd.setPlayers([{ position: this.position, radius: RADIUS }]);
  }

  /** One axis at a time, which slides along walls. */
  private step(axis: 'x' | 'y', distance: number): void {
    const across = axis === 'x' ? 'y' : 'x';
    const front = this.position[axis] + distance + Math.sign(distance) * RADIUS;
    const isBlocked = [-0.9, 0.9].some((side) =>
      this.context.crowd.isBlocked({
        ...this.position,
        [axis]: front,
        [across]: this.position[across] + side * RADIUS,
      }),
    );
    if (!isBlocked) this.position[axis] += distance;
  }

  /** The wide ring is `detailDistance`: agents within it get full avoidance. */
  private draw(graphics: Graphics, pixel: number): void {
    const { x, y } = this.position;
    const radius = Math.max(RADIUS, 4 * pixel);
    graphics.lineStyle(pixel, 0xffffff, 0.25).drawCircle(x, y, this.context.crowd.config.detailDistance);
    graphics.lineStyle(2 * pixel, 0xffffff, 0.6).drawCircle(x, y, radius + 5 * pixel);
    graphics.lineStyle(0).beginFill(0xffffff).drawCircle(x, y, radius).endFill();
  }
}
