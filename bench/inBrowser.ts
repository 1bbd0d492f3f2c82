// Imported by a page: the same measure as in Node.
import { cross, loadScene } from '../scenes/index.js';
import { CrowdActor } from '../src/index.js';
import { medianTick } from './timing.js';

export function crossTick(count: number): number {
  return medianTick(loadScene(new CrowdActor(), cross(count)));
}
