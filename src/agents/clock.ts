/** Spreads a recurring job over the steps: agents take turns by the low five bits of their index. */
class Rota {
  /** 0 to 32. */
  phase = 0;

  constructor(private readonly timesPerSecond: number) {}

  /** A bit for each of the 32 turns that fall in the next `seconds`. */
  advance(seconds: number): number {
    const first = Math.floor(this.phase);
    const end = this.phase + seconds * this.timesPerSecond * 32;
    const turns = Math.floor(end) - first;
    this.phase = end % 32;
    if (turns >= 32) return -1;
    const bits = ~(-1 << turns);
    return (bits << first) | (bits >>> (32 - first));
  }
}

export interface Substeps {
  count: number;
  /** Seconds. */
  length: number;
}

/** The passing of simulated time, and the clock time that it took. */
export class Clock {
  steps = 0;
  /** Simulated seconds. */
  time = 0;
  /** Seconds that the current tick simulates. */
  tickSeconds = 0;
  /** Under `fixedStep`: frame time not yet simulated, and how far drawing is from the step before to the last. */
  carry = 0;
  blend = 1;
  isTicking = false;
  readonly substeps: Substeps = { count: 0, length: 0 };
  readonly rotas = {
    avoid: new Rota(20),
    negotiate: new Rota(10),
    huddled: new Rota(10),
    unhurried: new Rota(1.5),
    aim: new Rota(4),
    follow: new Rota(20),
  };
  /** Milliseconds in the last tick, for `getStats` alone. */
  readonly systemMs = new Float64Array(16);
  lapStart = 0;
  tickMs = 0;

  reset(): void {
    this.steps = this.time = this.carry = 0;
    this.blend = 1;
    for (const rota of Object.values(this.rotas)) rota.phase = 0;
  }
}
