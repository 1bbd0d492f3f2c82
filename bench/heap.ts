import { setImmediate } from 'node:timers/promises';
import { GCProfiler, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** Live bytes on the heap and outside it, WebAssembly memories included. */
export async function liveBytes(): Promise<number> {
  // Buffers are freed some time after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    collectGarbage();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The bytes that what `make` returns keeps alive. */
export async function bytesHeldBy<T>(make: () => T): Promise<{ bytes: number; made: T }> {
  const before = await liveBytes();
  const made = make();
  return { bytes: (await liveBytes()) - before, made };
}

/** Garbage collections during `work`, and the bytes it left uncollected, starting from a clean heap. */
export function garbageOf(work: () => void): { collections: number; bytes: number } {
  collectGarbage();
  const profiler = new GCProfiler();
  profiler.start();
  const before = process.memoryUsage().heapUsed;
  work();
  const bytes = process.memoryUsage().heapUsed - before;
  return { collections: profiler.stop().statistics.length, bytes };
}
