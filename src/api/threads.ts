import { checkInteger } from '../base/checks.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { stateOf } from '../crowd/upkeep.js';

const MAX_THREADS = 32;

/**
 * Spreads ticks over this many threads, the calling one included, and resolves to the number in use: 1 where shared
 * memory or workers are not to be had. The result of a tick is the same for any number.
 */
export async function useThreads(crowd: Crowd, count: number): Promise<number> {
  const state = stateOf(crowd);
  const wanted = Math.min(checkInteger(count, 'count', 1), MAX_THREADS);
  const { kernel } = state;
  if (!kernel.hiring) state.cleanUps.push(() => kernel.crew?.end());
  // Calls take effect in the order they were made.
  return (kernel.hiring = Promise.resolve(kernel.hiring).then(() => hire(state, wanted)));
}

async function hire(crowd: CrowdState, count: number): Promise<number> {
  const { kernel } = crowd;
  let crew;
  try {
    if (count > 1 && typeof SharedArrayBuffer === 'function') {
      const { ThreadCrew } = await import('../threads/threadCrew.js');
      crew = new ThreadCrew(kernel, count, crowd.events.failures);
      await crew.start();
      if (crew.workers.length > 0 && !crowd.isDisposed) {
        crew.takeOver();
        return crew.workers.length + 1;
      }
    }
  } catch {
    // The code could not be fetched or the memory reserved. One thread needs neither.
  }
  crew?.end();
  kernel.crew?.end();
  return 1;
}
