import { cross, DT } from '../scenes/index.js';
import { loadDetour } from './peers/detour.js';
import { median, medianOf, medianTick, TICK, type Ticking } from './timing.js';

const TURNS = 5;

/** What `measure` gives in milliseconds ÷ D(count), as the median of five turns. DetourCrowd plays a fifth of its ticks in each. */
export function shareOfDetour(measure: () => number, count: number): number {
  const [first, last] = TICK;
  const detour = loadDetour(cross(count));
  for (let tick = 1; tick < first; tick++) detour.tick(DT);
  const ticksEach = (last - first + 1) / TURNS;
  const shares = Array.from({ length: TURNS }, () => measure() / medianOf(ticksEach, () => detour.tick(DT)));
  detour.dispose();
  return median(shares);
}

/** D(count) ÷ the tick of a scene, by the same turns. */
export function timesFasterThanDetour(load: () => Ticking, count: number): number {
  return 1 / shareOfDetour(() => medianTick(load()), count);
}
