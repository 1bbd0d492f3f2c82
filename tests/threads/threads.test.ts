import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { cross, DT, loadScene } from '../../scenes/index.js';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor, CrowdError } from '../../src/index.js';
import { Kernel } from '../../src/kernel/kernel.js';
import { begin, grounds, play } from '../save/story.js';

const nodeThreads = process.getBuiltinModule('node:worker_threads');
const RealWorker = nodeThreads.Worker;
const crowds: CrowdActor[] = [];

afterEach(() => {
  for (const crowd of crowds.splice(0)) crowd.dispose();
  nodeThreads.Worker = RealWorker;
  vi.unstubAllGlobals();
});

function crossing(count = 6000) {
  const crowd = new CrowdActor();
  loadScene(crowd, cross(count));
  crowds.push(crowd);
  return crowd;
}

function run(crowd: CrowdActor, ticks: number) {
  for (let tick = 0; tick < ticks; tick++) crowd.simTick(DT);
  return crowd.hash();
}

/** Records the workers that start from now on. `prelude` runs in each before the library's own code. */
function watchWorkers(prelude = '') {
  const started: { worker: InstanceType<typeof RealWorker>; exit: Promise<unknown> }[] = [];
  nodeThreads.Worker = class extends RealWorker {
    constructor(source: string, options: object) {
      super(`${prelude};${source}`, options);
      started.push({ worker: this, exit: new Promise((resolve) => this.on('exit', resolve)) });
    }
  };
  return started;
}

/** A prelude that has a worker run this statement in the place of any chunk it takes. */
const insteadOfWork = (statement: string) => `
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...args) {
    const { exports } = new Instance(...args);
    if (exports.setLane) return { exports };
    return { exports: Object.fromEntries(Object.keys(exports).map((name) => [name, () => { ${statement} }])) };
  }`;

test('the hash is the same on 1, 2, 3 and 4 threads, through growth, walls and every kind of command', async () => {
  const hashes = [];
  for (const count of [1, 2, 3, 4]) {
    const crowd = begin({}, {}, 70);
    crowds.push(crowd);
    expect(await crowd.useThreads(count)).toBe(count);
    play(crowd, 4, 0, 30).spawnAgentGrid({ x: -3000, y: 3000 }, 60, 60, 28);
    hashes.push(play(crowd, 4, 30, 60).hash());
  }
  expect(new Set(hashes).size).toBe(1);
});

test('the number of threads may change at any tick, and saves go between them', async () => {
  const [steady, changing] = [crossing(), crossing()];
  for (const count of [3, 1, 2]) {
    await changing.useThreads(count);
    expect(run(changing, 10)).toBe(run(steady, 10));
  }
  expect(changing.getAgentPositions().buffer).toBeInstanceOf(ArrayBuffer);
  const small = begin();
  changing.load(small.save(), { grounds });
  expect(run(changing, 10)).toBe(run(small, 10));
});

test("threads find the game's writes to any one agent, and publish every place", async () => {
  const [alone, shared] = [crossing(9001), crossing(9001)];
  await shared.useThreads(3);
  // Spawning gives the components the shared memory's own arrays, so nothing is copied.
  for (const crowd of [alone, shared]) crowd.spawnAgentGrid({ x: 0, y: 9000 }, 50, 50, 40);
  const last = alone.getAgentCount() - 1;
  for (const index of [0, 4095, 4096, 7001, last]) {
    const [expected, actual] = [alone, shared].map((crowd) => {
      crowd.components.Position.y[crowd.getAgentEntity(index)] = -20_000 - 10 * index;
      return { hash: run(crowd, 2), places: crowd.getAgentPositions() };
    });
    expect(Math.abs(actual.places[3 * index + 1] + 20_000 + 10 * index)).toBeLessThan(10);
    expect(actual).toEqual(expected);
  }
});

test('the calling thread does all the work of workers that never begin', async () => {
  watchWorkers('Atomics.wait = ((wait) => () => wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0))(Atomics.wait)');
  const crowd = crossing();
  expect(await crowd.useThreads(3)).toBe(3);
  expect(run(crowd, 10)).toBe(run(crossing(), 10));
});

test('a worker that dies between ticks changes nothing', async () => {
  const started = watchWorkers();
  const crowd = crossing();
  await crowd.useThreads(3);
  run(crowd, 5);
  await started[0].worker.terminate();
  expect(run(crowd, 5)).toBe(run(crossing(), 10));
});

test.each([
  ['throws', 'throw new Error()'],
  ['vanishes', 'process.exit()'],
  ['hangs', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'],
])('a worker that %s at work gives an error, and the crowd goes on alone', async (_, statement) => {
  const started = watchWorkers(insteadOfWork(statement));
  const crowd = crossing();
  await crowd.useThreads(2);
  expect(() => run(crowd, 5000)).toThrow(/worker thread died/);
  await started[0].exit;
  // These workers die before they touch their chunk, so redoing it is exact.
  expect(run(crowd, 3)).toBe(run(crossing(), crowd.getStepCount()));
});

test('a small crowd stays on one thread', async () => {
  const crowd = crossing(1000);
  await crowd.useThreads(2);
  const shared = vi.spyOn(stateOf(crowd.crowd).kernel.crew!, 'run');
  run(crowd, 3);
  expect(shared).not.toHaveBeenCalled();
  crowd.spawnAgentGrid({ x: 0, y: 9000 }, 70, 70, 40);
  run(crowd, 1);
  expect(shared).toHaveBeenCalled();
});

test('idle workers sleep', async () => {
  const crowd = crossing();
  await crowd.useThreads(3);
  run(crowd, 3);
  const { board } = stateOf(crowd.crowd).kernel.crew as unknown as { board: Int32Array };
  await vi.waitFor(() => expect(Atomics.notify(board, 0)).toBe(2), { timeout: 20_000 });
});

test('dispose and a later call end the workers, also those that are still starting', async () => {
  const started = watchWorkers();
  const [first, second] = [crossing(10), crossing(10)];
  expect(await Promise.all([first.useThreads(3), first.useThreads(2)])).toEqual([3, 2]);
  await Promise.all([started[0].exit, started[1].exit]);
  first.dispose();
  const starting = second.useThreads(2);
  second.dispose();
  expect(await starting).toBe(1);
  await Promise.all(started.map(({ exit }) => exit));
  await expect(first.useThreads(2)).rejects.toThrow('disposed');
});

test('resolves to 1 without shared memory, and where workers cannot start', async () => {
  const crowd = crossing();
  watchWorkers('throw new Error()');
  expect(await crowd.useThreads(4)).toBe(1);
  nodeThreads.Worker = RealWorker;
  vi.stubGlobal('SharedArrayBuffer', undefined);
  expect(await crowd.useThreads(4)).toBe(1);
  expect(run(crowd, 2)).toBe(run(crossing(), 2));
});

test.each([0, 1.5, NaN, '2'])('refuses a count of %s', async (count) => {
  await expect(crossing(10).useThreads(count as number)).rejects.toThrow(CrowdError);
});

test('Node waits for workers to start, and then exits without a dispose', async () => {
  const script = `
    import { CrowdActor } from ${JSON.stringify(new URL('../../src/index.ts', import.meta.url))};
    const crowd = new CrowdActor();
    crowd.spawnAgentGrid({ x: 0, y: 0 }, 80, 80, 25);
    const threads = await crowd.useThreads(3);
    crowd.simTick(0.1);
    console.log(String(threads));`;
  const flags = ['--import', 'tsx', '--input-type=module', '--eval', script];
  expect((await promisify(execFile)(process.execPath, flags, { timeout: 100_000 })).stdout).toBe('3\n');
});

test.each([new Kernel(), new Kernel().level])(
  'unit %# has no start function or data, which each new worker would write over the crowd',
  ({ binary }) => {
    const sections = [];
    for (let at = 8; at < binary.length;) {
      sections.push(binary[at++]);
      let size = 0;
      for (let shift = 0; shift === 0 || binary[at - 1] & 128; shift += 7) size |= (binary[at++] & 127) << shift;
      at += size;
    }
    const [START, CODE, DATA] = [8, 10, 11];
    expect(sections.filter((id) => [START, CODE, DATA].includes(id))).toEqual([CODE]);
  },
);
