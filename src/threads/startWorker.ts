import { type Briefing, WORKER_SOURCE } from './workerSource.js';

/** A worker that has not answered by then is done without. */
const START_MILLISECONDS = 20_000;

export interface Thread {
  terminate(): unknown;
}

/** As much of Node's `worker_threads` as is used, so that the package needs neither its types nor an import of it. */
interface NodeThreads {
  Worker: new (
    source: string,
    options: { eval: true; execArgv: string[] },
  ) => Thread & { postMessage(message: unknown): void; on(event: string, listener: () => void): void; unref(): void };
}

type Host = { process?: { getBuiltinModule?(name: string): unknown } };

/** Resolves to undefined where a worker cannot be had: no support, a content security policy, or too little memory. */
export async function startWorker(briefing: Briefing): Promise<Thread | undefined> {
  let thread: Thread | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const isReady = await new Promise<boolean>((answer) => {
    timer = setTimeout(() => answer(false), START_MILLISECONDS);
    thread = typeof Worker === 'function' ? startInBrowser(briefing, answer) : startInNode(briefing, answer);
  }).catch(() => false);
  clearTimeout(timer);
  if (isReady) return thread;
  thread?.terminate();
  return undefined;
}

function startInBrowser(briefing: Briefing, answer: (isReady: boolean) => void): Thread {
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  const worker = new Worker(url, { type: 'module', name: 'bitecs-crowd' });
  worker.onmessage = worker.onerror = (event: Event): void => {
    URL.revokeObjectURL(url);
    answer(event.type === 'message');
  };
  worker.postMessage(briefing);
  return worker;
}

/** The timer keeps Node alive until the worker answers; the worker itself never does. */
function startInNode(briefing: Briefing, answer: (isReady: boolean) => void): Thread {
  const { Worker } = (globalThis as Host).process!.getBuiltinModule!('node:worker_threads') as NodeThreads;
  const worker = new Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
  for (const event of ['message', 'error', 'exit']) worker.on(event, () => answer(event === 'message'));
  worker.unref();
  worker.postMessage(briefing);
  return worker;
}
