import * as word from './board.js';

export interface SharedUnit {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** What a worker is sent, once. It answers when it is ready, and from then on listens to the board alone. */
export interface Briefing {
  agents: SharedUnit;
  level: SharedUnit;
  board: Int32Array;
  lane: number;
  lanes: number;
}

/** Text rather than a file, so that no bundler has to be told about it. */
export const WORKER_SOURCE = `
const port = typeof postMessage === 'function' ? self : process.getBuiltinModule('node:worker_threads').parentPort;
port.onmessage = ({ data: { agents, level, board, lane, lanes } }) => {
  const start = ({ module, memory }, imports) => new WebAssembly.Instance(module, { env: { memory }, ...imports }).exports;
  // Only the calling thread lays out formations.
  const levelCode = start(level, { ground: { ask() {} } });
  levelCode.setLane(lane);
  const passes = Object.values(start(agents, { level: levelCode }));
  let knownWords = 0;
  const runChunk = (chunk) => {
    // Growing by nothing makes this thread see growth that another has made.
    if (board[${word.MEMORY_WORDS}] !== knownWords) for (const { memory } of [agents, level]) memory.grow(0);
    knownWords = board[${word.MEMORY_WORDS}];
    const from = chunk * board[${word.CHUNK_SIZE}];
    const to = Math.min(from + board[${word.CHUNK_SIZE}], board[${word.COUNT}]);
    if (from < to) passes[board[${word.PASS}]](from, to, board[${word.ARGUMENT}]);
  };
  port.postMessage('ready');
  for (let round = 0; ; ) {
    for (let spins = ${word.SPINS}; spins > 0 && Atomics.load(board, ${word.ROUND}) === round; spins--);
    Atomics.wait(board, ${word.ROUND}, round);
    round = Atomics.load(board, ${word.ROUND});
    for (let turn = 0; turn < lanes; turn++) {
      const taken = (lane + turn) % lanes;
      const at = ${word.FIRST_LANE} + taken * ${word.LANE_WORDS};
      for (let left; (left = Atomics.sub(board, at, 1)) > 0; ) {
        const chunk = ${word.CHUNKS_PER_LANE} - left;
        let state = ${word.FAILED};
        try {
          runChunk(taken * ${word.CHUNKS_PER_LANE} + chunk);
          state = ${word.DONE};
        } finally {
          Atomics.store(board, at + ${word.STATES} + chunk, state);
          Atomics.notify(board, at + ${word.STATES} + chunk);
        }
      }
    }
  }
};
`;
