import { addComponent, addEntity, createWorld, removeComponent } from 'bitecs';
import { DT, march, orderScene, spawnScene } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import type { Section } from '../section.js';
import { median, milliseconds } from '../timing.js';

const RUNS = 5;
/** Runs before those, in which the engine is still compiling. The very first is reported by itself. */
const WARM_UPS = 3;

/** What bitECS alone takes to remove a tag from so many entities. */
function untagTime(count: number): number {
  const [world, tag] = [createWorld(), {}];
  const entities = Array.from({ length: count }, () => addEntity(world));
  for (const entity of entities) addComponent(world, entity, tag);
  return milliseconds(() => {
    for (const entity of entities) removeComponent(world, entity, tag);
  });
}

/** One order to a block of settled agents, beyond bitECS's own cost for the `Settled` tag; and the tick after it. */
function orderTime(count: number): { order: number; first: number; nextTick: number } {
  const scene = march(count);
  const runs = Array.from({ length: WARM_UPS + RUNS }, () => {
    const crowd = new CrowdActor();
    spawnScene(crowd, scene);
    crowd.simTick(DT);
    const order = milliseconds(() => orderScene(crowd, scene));
    const nextTick = milliseconds(() => crowd.simTick(DT));
    crowd.dispose();
    return { order, nextTick, untag: untagTime(count) };
  });
  const typical = (key: keyof (typeof runs)[0]): number => median(runs.slice(WARM_UPS).map((run) => run[key]));
  return { order: typical('order') - typical('untag'), first: runs[0].order, nextTick: typical('nextTick') };
}

export const calls: Section = {
  name: 'calls',
  title: 'giving orders',
  run(bench) {
    const { report } = bench;
    const [small, large] = [orderTime(10_000), orderTime(100_000)];
    report.atMost('ordering 10000, beyond the Settled tag (D(1000))', small.order, bench.detourTick(1000), 'ms');
    report.figure('the first such call, tag and compiling included', small.first, 'ms');
    report.figure('the tick after it', small.nextTick, 'ms');
    report.atMost('ordering 100000 (15 × D(1000))', large.order, 15 * bench.detourTick(1000), 'ms');
    report.figure('the tick after it', large.nextTick, 'ms');
    report.figure('ordering 100000 ÷ ordering 10000', large.order / small.order, '×');
  },
};
