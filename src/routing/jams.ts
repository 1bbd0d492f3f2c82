import type { Probe } from './types.js';

/** A square's side in simulation units, about one agent. The map repeats every 256 squares. */
const SQUARE = 40;
/** The heat that an agent at a standstill adds each time it asks the way: where it is, and where it is heading. */
const HEAT_HERE = 20;
const HEAT_AHEAD = 30;
/** What a unit of heat adds to the cost of crossing a square, as a share of the length. */
export const HEAT_COST = 0.03;
/** Heat loses a quarter this often, in ms. */
export const COOLING_MS = 256;

export const squareAt = (x: number, y: number): number =>
  ((Math.floor(y / SQUARE) & 255) << 8) | (Math.floor(x / SQUARE) & 255);

/** Where agents have lately held each other up. Searches pay to cross such ground. */
export class Jams {
  readonly heat = new Uint8ClampedArray(1 << 16);
  /** While it is false, all heat is 0. */
  isWarm = false;

  /** Takes an answered probe. */
  note({ x, y, toX, toY, hindrance }: Probe): void {
    this.heat[squareAt(x, y)] += hindrance * HEAT_HERE;
    this.heat[squareAt(toX, toY)] += hindrance * HEAT_AHEAD;
    this.isWarm = true;
  }

  cool(): void {
    const { heat } = this;
    let left = 0;
    for (let i = 0; this.isWarm && i < heat.length; i++) if (heat[i] > 0) left |= heat[i] = (heat[i] * 3) >> 2;
    this.isWarm = left > 0;
  }

  /** Each warm square's number and heat, packed. */
  list(): number[] {
    const packed: number[] = [];
    if (this.isWarm) this.heat.forEach((heat, square) => heat && packed.push((square << 8) | heat));
    return packed;
  }

  load(packed: number[]): void {
    this.heat.fill(0);
    for (const both of packed) this.heat[both >> 8] = both & 255;
    this.isWarm = packed.length > 0;
  }
}
