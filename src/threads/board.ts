// The shared 32-bit words by which threads hand out a pass. Each thread has a lane of chunks, so that it meets the
// same agents in every pass, and takes from the other lanes once its own is empty.

/** Goes up by one for each pass. Idle workers sleep on it. */
export const ROUND = 0;
/** The pass, by its place among the module's exports. It and the next four hold until every chunk is done. */
export const PASS = 1;
export const COUNT = 2;
export const ARGUMENT = 3;
export const CHUNK_SIZE = 4;
export const MEMORY_WORDS = 5;

export const CHUNKS_PER_LANE = 16;
/** A lane's words: how many of its chunks are unclaimed, then, a cache line on, the state of each. */
export const STATES = 16;
export const LANE_WORDS = STATES + CHUNKS_PER_LANE;
export const FIRST_LANE = 16;

export const PENDING = 0;
export const DONE = 1;
export const FAILED = 2;

/** Looks at a word this often before sleeping on it: some tens of microseconds, about what a wake-up costs. */
export const SPINS = 4000;
