import { cross } from '../../scenes/index.js';
import { loadOurs, type Section } from '../section.js';
import { medianTick, medianTicks } from '../timing.js';

export const scale: Section = {
  name: 'scale',
  title: '100,000 agents, sleep, and a few giants',
  run(bench) {
    const { report } = bench;
    const small = bench.crossTick(10_000);
    const moving = bench.crossTick(100_000);
    report.figure('cross 100000', moving, 'ms');
    report.atMost('cross 100000 ÷ cross 10000', moving / small, 11, '×');

    const settled = medianTick(loadOurs({ ...cross(100_000), orders: [] }));
    report.figure('100000 settled', settled, 'ms');
    report.atMost('100000 settled ÷ moving', settled / moving, 0.1, '×');

    const scenes = [cross(10_000), cross(10_000, { giants: { share: 0.01, radius: 60 } })];
    const [uniform, withGiants] = medianTicks(scenes.map(loadOurs));
    report.atMost('cross 10000 with 1% at radius 60 ÷ uniform', withGiants / uniform, 1.5, '×');
  },
};
