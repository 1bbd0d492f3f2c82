import { addComponent, addEntity, createWorld } from 'bitecs';
import { DT } from '../../scenes/index.js';
import { HordeMovement } from '../../src/index.js';
import { bytesHeldBy, garbageOf } from '../heap.js';
import type { Section } from '../section.js';
import { laterFrames, median, medianOf, milliseconds, percentile } from '../timing.js';
import { shareOfDetour } from '../turns.js';
import { chase, fullestCell, growingChase, overlapWithin, OwnChase, siege, slaughter } from './massScenes.js';

const MILLION = 1_000_000;
const SPAWN_FRAMES = 100;
/** By area, with each agent in a square of its diameter. */
const FITS_IN_CELL = Math.floor((100 * 100) / (30 * 30));

/** bitECS's own bookkeeping for the six components of an agent without an order. */
function growingWorld(): (count: number) => object {
  const world = createWorld();
  const components = [{}, {}, {}, {}, {}, {}];
  return (count) => {
    for (let made = 0; made < count; made++) {
      const entity = addEntity(world);
      for (const component of components) addComponent(world, entity, component);
    }
    return world;
  };
}

/** In milliseconds, each frame of a million that come in equal shares. */
function spawnFrames(spawn: (count: number) => unknown): number[] {
  return Array.from({ length: SPAWN_FRAMES }, () => milliseconds(() => spawn(MILLION / SPAWN_FRAMES)));
}

export const mass: Section = {
  name: 'mass',
  title: 'a horde of 100,000, and 50,000 round one player',
  run(bench) {
    const { report } = bench;
    const scene = chase(100_000, new HordeMovement());
    report.figure('horde of 100000', median(laterFrames(scene.tick)), 'ms');
    const { collections } = garbageOf(() => {
      for (let tick = 0; tick < 600; tick++) scene.crowd.simTick(DT);
    });
    report.atMost('garbage collections in 600 more ticks', collections, 0);

    const crowd = siege(50_000, new HordeMovement());
    for (let tick = 0; tick < 2400; tick++) crowd.simTick(DT);
    const ticks = Array.from({ length: 120 }, () => milliseconds(() => crowd.simTick(DT)));
    const positions = crowd.getAgentPositions();
    report.figure('50000 converged', median(ticks), 'ms');
    report.atMost(
      '50000 converged ÷ D(1500)',
      shareOfDetour(() => medianOf(24, () => crowd.simTick(DT)), 1500),
      1,
      '×',
    );
    report.atMost('overlap p99 within detailDistance', overlapWithin(positions, 1500), 0.15);
    // A cell whose centre is this far out lies wholly beyond detailDistance.
    report.atMost('agents in the fullest nav cell beyond it', fullestCell(positions, 1571), FITS_IN_CELL);

    const frame = slaughter(20_000, new HordeMovement());
    for (let tick = 0; tick < 120; tick++) frame();
    // Five turns cover frames 121 to 600.
    const turns: number[] = [];
    const share = shareOfDetour(() => {
      turns.push(medianOf(96, frame));
      return turns.at(-1)!;
    }, 10_000);
    report.figure('20000 with 200 deaths and spawns a frame', median(turns), 'ms');
    report.atLeast('D(10000) ÷ that', 1 / share, 10, '×');
  },
};

export const million: Section = {
  name: 'million',
  title: '1,000,000 agents chasing four players',
  onRequest: true,
  async run(bench) {
    const { report } = bench;
    const small = median(laterFrames(chase(100_000, new HordeMovement()).tick));
    const bare = (await bytesHeldBy(() => growingWorld()(MILLION))).bytes;
    let ticks: number[] = [];
    const { bytes } = await bytesHeldBy(() => {
      const scene = chase(MILLION, new HordeMovement());
      ticks = laterFrames(scene.tick);
      return scene;
    });
    report.figure('horde of 1000000', median(ticks), 'ms');
    report.figure('D(2000)', bench.detourTick(2000), 'ms');
    report.atMost('horde ÷ D(2000)', median(ticks) / bench.detourTick(2000), 1, '×');
    report.atMost('its 99th percentile ÷ its median', percentile(ticks, 0.99) / median(ticks), 2, '×');
    report.atMost('horde of 1000000 ÷ horde of 100000', median(ticks) / small, 12, '×');
    report.figure("bitECS's own, an agent", bare / MILLION, 'B');
    report.atMost('beyond that, walls and nav map included', (bytes - bare) / MILLION, 200, 'B');

    for (const [name, make] of [
      ['shuffled horde', () => chase(MILLION, new HordeMovement(), true)],
      ["a game's own class", () => chase(MILLION, new OwnChase())],
    ] as const) {
      const tick = median(laterFrames(make().tick));
      report.figure(name, tick, 'ms');
      report.atMost(`${name} ÷ D(3000)`, tick / bench.detourTick(3000), 1, '×');
    }

    const [theirs, ours] = [spawnFrames(growingWorld()), spawnFrames(growingChase(MILLION, new HordeMovement()))];
    for (const [name, share] of [
      ['median', 0.5],
      ['worst', 1],
    ] as const) {
      const beyond = percentile(ours, share) - percentile(theirs, share);
      report.atMost(
        `spawned over 100 frames: the ${name}, beyond bitECS's (D(10000))`,
        beyond,
        bench.detourTick(10_000),
        'ms',
      );
    }
  },
};
