/** Milliseconds between ticks where there are no animation frames. */
const TIMER_MS = 1000 / 60;

/** Calls `tick` with the seconds since the last call: each animation frame, or on a timer that lets Node exit. */
export class AutoTicker {
  private cancel: (() => void) | undefined;
  private last = 0;

  constructor(private readonly tick: (seconds: number) => void) {}

  run(isOn: boolean): void {
    if (isOn === (this.cancel !== undefined)) return;
    this.cancel?.();
    this.cancel = undefined;
    this.last = performance.now();
    if (isOn) this.schedule();
  }

  private schedule(): void {
    if (typeof requestAnimationFrame === 'function') {
      const frame = requestAnimationFrame(this.onFrame);
      this.cancel = () => cancelAnimationFrame(frame);
    } else {
      const timer = setTimeout(this.onFrame, TIMER_MS);
      timer.unref?.();
      this.cancel = () => clearTimeout(timer);
    }
  }

  /** Schedules first, so that a listener that throws does not end the ticking, and one that stops it does. */
  private readonly onFrame = (): void => {
    const seconds = (performance.now() - this.last) / 1000;
    this.last += seconds * 1000;
    this.schedule();
    this.tick(Math.max(seconds, 0));
  };
}
