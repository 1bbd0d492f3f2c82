import type { World } from 'bitecs';
import type { OwnPosition, PositionComponent } from '../components/components.js';
import { assembleCrowd, type CrowdOptions } from '../crowd/createCrowd.js';
import type { Crowd } from '../crowd/crowd.js';
import { openConfigured, stateOf } from '../crowd/upkeep.js';
import { crowdSystem } from '../systems/crowdSystem.js';

/** Milliseconds between ticks where there are no animation frames. */
const TIMER_MS = 1000 / 60;

/** Calls `tick` with the seconds since the last call: each animation frame, or on a timer that lets Node exit. */
class AutoTicker {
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

/** Has the crowd call `tick` for as long as its `autoTick` is on. Only the first call for a crowd counts. */
export function followAutoTick(crowd: Crowd, tick = (seconds: number): void => crowdSystem(crowd, seconds)): void {
  const state = stateOf(crowd);
  if (state.onConfigApplied) return;
  const ticker = new AutoTicker(tick);
  state.cleanUps.push(() => ticker.run(false));
  state.onConfigApplied = () => ticker.run(state.simConfig.autoTick);
  state.onConfigApplied();
}

/** Makes a crowd in a bitECS world. Entities join it by being given `crowd.components.Agent`. */
export function createCrowd<P extends PositionComponent = OwnPosition>(
  world: World,
  options?: CrowdOptions<P>,
): Crowd<P> {
  const crowd = assembleCrowd(world, options);
  followAutoTick(crowd);
  return crowd;
}

/** Switches `autoTick` on. */
export function start(crowd: Crowd): void {
  setAutoTick(crowd, true);
}

/** Switches `autoTick` off. */
export function stop(crowd: Crowd): void {
  setAutoTick(crowd, false);
}

function setAutoTick(crowd: Crowd, isOn: boolean): void {
  openConfigured(crowd).config.autoTick = isOn;
  followAutoTick(crowd);
  openConfigured(crowd);
}
