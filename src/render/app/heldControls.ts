import type { Vector } from '../../../scenes/index.js';

/** The controls that act for as long as they are held: keys, and the stick of a touch screen. */
export class HeldControls {
  /** By `KeyboardEvent.code`. */
  readonly keys = new Set<string>();
  /** At most 1 long. */
  stick: Vector = { x: 0, y: 0 };

  get steering(): Vector {
    const x = this.stick.x + this.axis('KeyD', 'KeyA');
    const y = this.stick.y + this.axis('KeyS', 'KeyW');
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }

  get panning(): Vector {
    return { x: this.axis('ArrowRight', 'ArrowLeft'), y: this.axis('ArrowDown', 'ArrowUp') };
  }

  private axis(forward: string, back: string): number {
    return Number(this.keys.has(forward)) - Number(this.keys.has(back));
  }
}
