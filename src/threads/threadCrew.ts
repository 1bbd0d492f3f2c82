import { CrowdError } from '../base/errors.js';
import { forSharedMemory } from '../kernel/annex.js';
import type { Crew, Kernel, Pass } from '../kernel/kernel.js';
import { MAX_PAGES, type Unit } from '../kernel/unit.js';
import * as word from './board.js';
import { startWorker, type Thread } from './startWorker.js';
import type { SharedUnit } from './workerSource.js';

/** Chunks start on a multiple of this many agents, so that no two threads write to one cache line. */
const CHUNK_ALIGNMENT = 64;
/** A worker that holds a chunk for this long is taken to be dead. A chunk takes milliseconds. */
const PATIENCE_MILLISECONDS = 5000;
/** The wait is counted in slices, so that a sleeping laptop or a debugger uses up only one. */
const SLICE_MILLISECONDS = 50;
/** A lost chunk may be half done, so doing it again leaves the crowd sound, but not as one thread would have. */
const WORKER_DIED =
  'A worker thread died in the middle of a tick. The crowd goes on with one thread, ' +
  'but some agents may have been stepped twice, so a lockstep game must load a save';

function sharedUnit({ binary }: Unit<unknown>): SharedUnit {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  return { module: new WebAssembly.Module(forSharedMemory(binary)), memory };
}

/** A page's main thread may not sleep. */
function canSleep(board: Int32Array): boolean {
  try {
    return Atomics.wait(board, word.ROUND, -1, 0) === 'not-equal';
  } catch {
    return false;
  }
}

/** Workers that share one kernel's passes with the calling thread. */
export class ThreadCrew implements Crew {
  workers: Thread[] = [];
  private readonly agents: SharedUnit;
  private readonly level: SharedUnit;
  private readonly passes: string[];
  private readonly board: Int32Array;
  private readonly canSleep: boolean;

  /** Throws where there is no shared memory. `failures` takes the error of a worker that dies at work. */
  constructor(
    private readonly kernel: Kernel,
    private readonly lanes: number,
    private readonly failures: unknown[],
  ) {
    this.agents = sharedUnit(kernel);
    this.level = sharedUnit(kernel.level);
    this.passes = WebAssembly.Module.exports(this.agents.module).map(({ name }) => name);
    this.board = new Int32Array(new SharedArrayBuffer(4 * (word.FIRST_LANE + lanes * word.LANE_WORDS)));
    this.canSleep = canSleep(this.board);
  }

  async start(): Promise<void> {
    const { agents, level, board, lanes } = this;
    const starting = Array.from({ length: lanes - 1 }, (_, k) =>
      startWorker({ agents, level, board, lanes, lane: k + 1 }),
    );
    this.workers = (await Promise.all(starting)).filter((worker) => worker !== undefined);
  }

  /** Moves the kernel into the shared memory, in the place of any crew that it had. */
  takeOver(): void {
    share(this.kernel.level, this.level);
    share(this.kernel, this.agents);
    this.kernel.crew?.end();
    this.kernel.crew = this;
    this.kernel.level.lanes = this.lanes;
  }

  end(): void {
    for (const worker of this.workers.splice(0)) worker.terminate();
    if (this.kernel.crew === this) this.kernel.crew = undefined;
  }

  /** This thread takes every chunk that no worker has, so it only ever waits for one that is being worked on. */
  run(pass: Pass, count: number, argument: number): void {
    const { board, lanes } = this;
    board[word.PASS] = this.passes.indexOf(pass);
    board[word.COUNT] = count;
    board[word.ARGUMENT] = argument;
    board[word.CHUNK_SIZE] = Math.ceil(count / (lanes * word.CHUNKS_PER_LANE * CHUNK_ALIGNMENT)) * CHUNK_ALIGNMENT;
    board[word.MEMORY_WORDS] = this.kernel.words.length + this.kernel.level.words.length;
    for (let at = word.FIRST_LANE; at < board.length; at += word.LANE_WORDS) {
      for (let chunk = 0; chunk < word.CHUNKS_PER_LANE; chunk++) board[at + word.STATES + chunk] = word.PENDING;
      Atomics.store(board, at, word.CHUNKS_PER_LANE);
    }
    Atomics.add(board, word.ROUND, 1);
    Atomics.notify(board, word.ROUND);

    for (let lane = 0; lane < lanes; lane++) {
      const at = word.FIRST_LANE + lane * word.LANE_WORDS;
      for (let left; (left = Atomics.sub(board, at, 1)) > 0;) this.runChunk(pass, lane, word.CHUNKS_PER_LANE - left);
    }
    if (this.collect(pass)) return;
    this.end();
    this.failures.push(new CrowdError(WORKER_DIED));
  }

  /** Returns whether the workers finished every chunk that they took. One that they lost is done again here. */
  private collect(pass: Pass): boolean {
    let isWhole = true;
    for (let lane = 0; lane < this.lanes; lane++) {
      for (let chunk = 0; chunk < word.CHUNKS_PER_LANE; chunk++) {
        if (this.waitFor(stateOf(lane, chunk)) === word.DONE) continue;
        this.runChunk(pass, lane, chunk);
        isWhole = false;
      }
    }
    return isWhole;
  }

  private runChunk(pass: Pass, lane: number, chunk: number): void {
    const { board } = this;
    const from = (lane * word.CHUNKS_PER_LANE + chunk) * board[word.CHUNK_SIZE];
    const to = Math.min(from + board[word.CHUNK_SIZE], board[word.COUNT]);
    if (from < to) this.kernel.code[pass](from, to, board[word.ARGUMENT]);
    board[stateOf(lane, chunk)] = word.DONE;
  }

  /** Returns the chunk's state once it is no longer pending, or patience has run out. */
  private waitFor(at: number): number {
    const { board } = this;
    for (let spins = word.SPINS; spins > 0; spins--) if (Atomics.load(board, at) !== word.PENDING) return board[at];
    for (let waited = 0; waited < PATIENCE_MILLISECONDS && Atomics.load(board, at) === word.PENDING;) {
      if (this.canSleep) Atomics.wait(board, at, word.PENDING, SLICE_MILLISECONDS);
      else this.spinFor(at);
      waited += SLICE_MILLISECONDS;
    }
    return Atomics.load(board, at);
  }

  private spinFor(at: number): void {
    const end = performance.now() + SLICE_MILLISECONDS;
    while (Atomics.load(this.board, at) === word.PENDING && performance.now() < end);
  }
}

const stateOf = (lane: number, chunk: number): number => word.FIRST_LANE + lane * word.LANE_WORDS + word.STATES + chunk;

/** Has a unit carry on in a shared memory. */
function share(unit: Unit<unknown>, { memory, module }: SharedUnit): void {
  unit.arrange(
    unit.arenas.map((arena) => arena.length),
    memory,
    module,
  );
}
