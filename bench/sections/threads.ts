import { availableParallelism } from 'node:os';
import { cross, DT, loadScene } from '../../scenes/index.js';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor } from '../../src/index.js';
import type { Section } from '../section.js';
import { median, milliseconds, TICK } from '../timing.js';

const AGENTS = 100_000;

/** Returns what adds up the milliseconds spent in the passes that threads share, since it was last called. */
function timePasses(crowd: CrowdActor): () => number {
  const { kernel } = stateOf(crowd.crowd);
  const run = kernel.run.bind(kernel);
  let total = 0;
  kernel.run = (...pass) => void (total += milliseconds(() => run(...pass)));
  return () => {
    const taken = total;
    total = 0;
    return taken;
  };
}

/** Threads that come before the agents spare each tick the copying of the components, as docs/threads.md explains. */
async function prepare(
  count: number,
  isEarly = false,
): Promise<{ crowd: CrowdActor; inPasses: () => number; threads: number }> {
  const crowd = new CrowdActor();
  const early = isEarly && (await crowd.useThreads(count));
  loadScene(crowd, cross(AGENTS));
  return { crowd, inPasses: timePasses(crowd), threads: early || (await crowd.useThreads(count)) };
}

export const threads: Section = {
  name: 'threads',
  title: `cross ${AGENTS} on several threads`,
  async run({ report }) {
    const runs = await Promise.all([prepare(1), prepare(2), prepare(4), prepare(2, true)]);
    const ticks = runs.map((): number[] => []);
    const serial = runs.map((): number[] => []);
    // They take turns, so that a noisy moment slows all alike.
    for (let tick = 1; tick <= TICK[1]; tick++) {
      runs.forEach(({ crowd, inPasses }, k) => {
        const time = milliseconds(() => crowd.simTick(DT));
        const outside = time - inPasses();
        if (tick < TICK[0]) return;
        ticks[k].push(time);
        serial[k].push(outside);
      });
    }
    const [one, two, four, early] = ticks.map(median);
    report.figure('cores', availableParallelism());
    runs.slice(0, 3).forEach(({ threads }, k) => report.figure(`tick on ${threads}`, median(ticks[k]), 'ms'));
    report.figure('share of the tick on 1 that threads cannot take', (100 * median(serial[0])) / one, '%');
    report.atLeast('speed on 2 ÷ speed on 1', one / two, 1.7, '×');
    report.atLeast('the same with the threads started before spawning', one / early, 1.7, '×');
    report.figure('speed on 4 ÷ speed on 1', one / four, '×');
    report.atMost('different hashes', new Set(runs.map(({ crowd }) => crowd.hash())).size, 1);
    for (const { crowd } of runs) crowd.dispose();
  },
};
