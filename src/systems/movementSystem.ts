import { publish } from '../components/sync.js';
import type { Crowd } from '../crowd/crowd.js';
import { Word } from '../kernel/generated/layout.js';
import { steppingSystem } from './frame.js';
import { sortNeighbours } from './neighbours.js';

/** Moves agents, pushes overlapping ones apart, stops them at walls, and writes Position and Velocity. */
export const movementSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { kernel } = crowd;
  const count = sortNeighbours(crowd);
  // Pressure builds with the square of the step, so longer steps need more passes.
  const passes = dt < 1 / 50 ? 2 : dt < 1 / 36 ? 4 : 6;
  for (let pass = 0; pass < passes; pass++) {
    kernel.run('separate', count, pass);
    if (kernel.words[Word.hasGiants]) kernel.code.separateGiants(pass);
  }
  kernel.run('commit', count, passes);
  kernel.isSorted = false;
  kernel.hasMoved = true;
  crowd.engine?.finishStep();
  publish(crowd, count > 0);
  crowd.clock.time += dt;
});
