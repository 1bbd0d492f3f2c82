import { DT } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { centreOfCell, readLevel, spawnAround, type Level } from '../levels.js';
import type { Section } from '../section.js';
import { medianTicks, type Ticking } from '../timing.js';
import { timesFasterThanDetour } from '../turns.js';

/** Agents gathered at one end of the level's longest scenario, ordered to the other. */
function crossTheCity(level: Level, count: number): CrowdActor {
  const crowd = new CrowdActor();
  crowd.addWallGrid(level.grid, { border: true });
  crowd.setAgentsTarget(spawnAround(crowd, level, level.longest.start, count), centreOfCell(level.longest.goal));
  return crowd;
}

function secondsToSettle(crowd: CrowdActor, maxSeconds: number): number {
  const settled = new Uint8Array(crowd.getAgentCount());
  let ticks = 0;
  for (; crowd.getAgentSettled(undefined, settled).includes(0) && ticks * DT < maxSeconds; ticks++) crowd.simTick(DT);
  crowd.dispose();
  return settled.includes(0) ? Infinity : ticks * DT;
}

export const city: Section = {
  name: 'city',
  title: 'crowds across Berlin_0_256',
  needsLevels: true,
  run(bench) {
    const { report } = bench;
    const level = readLevel('Berlin_0_256');
    const load = (): Ticking => {
      const crowd = crossTheCity(level, 10_000);
      return { tick: (dt) => crowd.simTick(dt), dispose: () => crowd.dispose() };
    };
    const [tick] = medianTicks([load()]);
    report.figure('10000 walking', tick, 'ms');
    report.atLeast('D(10000) ÷ that', timesFasterThanDetour(load, 10_000), 25, '×');
    report.atMost('10000 walking ÷ cross 10000', tick / bench.crossTick(10_000), 1.5, '×');

    const alone = secondsToSettle(crossTheCity(level, 1), 600);
    if (alone === Infinity) throw new Error('A lone agent did not get across in 600 s.');
    const allowed = 2 * alone + 120;
    report.figure('a lone agent settles at', alone, 's');
    report.atMost('2000 have all settled at', secondsToSettle(crossTheCity(level, 2000), 1.5 * allowed), allowed, 's');
  },
};
