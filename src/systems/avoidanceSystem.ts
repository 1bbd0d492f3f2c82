import type { Crowd } from '../crowd/crowd.js';
import { Word } from '../kernel/generated/layout.js';
import { steppingSystem } from './frame.js';
import { sortNeighbours } from './neighbours.js';

/** Finds the sidestep with which each agent misses its neighbours. An agent's turn comes 20 times a second, or 10 in a press. */
export const avoidanceSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { kernel } = crowd;
  const count = sortNeighbours(crowd);
  kernel.words[Word.avoidTurns] = crowd.clock.rotas.avoid.advance(dt);
  kernel.words[Word.huddledTurns] = crowd.clock.rotas.huddled.advance(dt);
  kernel.run('avoid', count);
  if (kernel.words[Word.hasGiants]) kernel.code.avoidGiants();
});
