import type { CrowdActor } from '../../index.js';

/** Pauses one crowd. With `autoTick` it ticks itself, so that is switched off for the length of a pause. */
export class Pause {
  private isPaused = false;
  private resumesAutoTick = false;

  constructor(private readonly crowd: CrowdActor) {}

  get isOn(): boolean {
    return this.isPaused;
  }

  set isOn(paused: boolean) {
    if (paused === this.isPaused) return;
    this.isPaused = paused;
    if (paused) this.autoTickChanged();
    else if (this.resumesAutoTick) this.crowd.start();
  }

  autoTickChanged(): void {
    if (!this.isPaused) return;
    this.resumesAutoTick = this.crowd.config.autoTick;
    this.crowd.stop();
  }
}
