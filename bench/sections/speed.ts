import { cross } from '../../scenes/index.js';
import { loadNavcat } from '../peers/navcat.js';
import { loadYuka } from '../peers/yuka.js';
import { loadOurs, type Section } from '../section.js';
import { timesFasterThanDetour } from '../turns.js';
import { PACKED_TICK, medianTick, type Window } from '../timing.js';

/** navcat would take over half a minute to reach the usual window with 10,000 agents. */
const EARLY_TICK: Window = [21, 30];

export const speed: Section = {
  name: 'speed',
  title: 'the tick on cross, beside the peers',
  run(bench) {
    const { report } = bench;
    // Ours first: the peers leave garbage behind.
    const tick = bench.crossTick(10_000);
    const packed = medianTick(loadOurs(cross(10_000)), PACKED_TICK);
    report.figure('cross 1000: bitecs-crowd', bench.crossTick(1000), 'ms');
    report.figure('cross 1000: DetourCrowd', bench.detourTick(1000), 'ms');
    report.figure('cross 1000: navcat', medianTick(loadNavcat(cross(1000))), 'ms');
    report.figure('cross 1000: Yuka', medianTick(loadYuka(cross(1000))), 'ms');
    report.figure('cross 10000: bitecs-crowd', tick, 'ms');
    report.figure('cross 10000: bitecs-crowd, packed', packed, 'ms');
    report.figure('cross 10000: DetourCrowd', bench.detourTick(10_000), 'ms');
    report.figure('cross 10000: navcat, ticks 21 to 30', medianTick(loadNavcat(cross(10_000)), EARLY_TICK), 'ms');
    report.figure('cross 10000: Yuka', medianTick(loadYuka(cross(10_000))), 'ms');
    report.atLeast(
      'D(10000) ÷ our tick',
      timesFasterThanDetour(() => loadOurs(cross(10_000)), 10_000),
      50,
      '×',
    );
    report.atMost('packed tick ÷ tick', packed / tick, 1.75, '×');
  },
};
