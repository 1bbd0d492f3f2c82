import { cross, DT } from '../scenes/index.js';
import { loadDetour } from './peers/detour.js';
import { median, medianOf, medianTicks, TICK, type Ticking } from './timing.js';

const TURNS = 5;

/** D(count) ÷ the tick of a scene, as the median of five turns. DetourCrowd plays a fifth of its ticks in each. */
export function timesFasterThanDetour(load: () => Ticking, count: number): number {
  const [first, last] = TICK;
  const detour = loadDetour(cross(count));
  for (let tick = 1; tick < first; tick++) detour.tick(DT);
  const ratios = Array.from({ length: TURNS }, () => {
    const [ours] = medianTicks([load()]);
    return medianOf((last - first + 1) / TURNS, () => detour.tick(DT)) / ours;
  });
  detour.dispose();
  return median(ratios);
}
