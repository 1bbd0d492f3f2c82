import { writeFileSync } from 'node:fs';
import { cross, DT, loadScene } from '../../scenes/index.js';
import { artifactPath } from '../../scenes/trails.js';
import { CrowdActor } from '../../src/index.js';
import { plotTicks } from '../plot.js';
import type { Section } from '../section.js';
import { median, PACKED_TICK, TICK } from '../timing.js';

const OUR_COUNTS = [1000, 2000, 4000, 10_000, 30_000, 100_000];
const DETOUR_COUNTS = [1000, 2000, 4000, 10_000];

export const growth: Section = {
  name: 'growth',
  title: 'the tick against the number of agents, and by system',
  run(bench) {
    const ours = OUR_COUNTS.map((count) => ({ count, ms: bench.crossTick(count) }));
    const detour = DETOUR_COUNTS.map((count) => ({ count, ms: bench.detourTick(count) }));
    const path = artifactPath('tick.svg');
    writeFileSync(path, plotTicks({ 'bitecs-crowd': ours, DetourCrowd: detour }));
    bench.report.note('plot', path);

    const crowd = new CrowdActor();
    loadScene(crowd, cross(10_000));
    const ticks = Array.from({ length: PACKED_TICK[1] }, () => {
      crowd.simTick(DT);
      return crowd.getStats().systems;
    });
    crowd.dispose();
    for (const name of Object.keys(ticks[0])) {
      const [usual, packed] = [TICK, PACKED_TICK].map(([first, last]) =>
        median(ticks.slice(first - 1, last).map((systems) => systems[name])),
      );
      bench.report.note(`cross 10000: ${name}`, `${usual.toFixed(2)} ms, packed ${packed.toFixed(2)} ms`, {
        usual,
        packed,
      });
    }
  },
};
