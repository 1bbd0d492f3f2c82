/** Work that can be done in slices: it yields after each, and returns its result. */
export type Work<T> = Generator<void, T, void>;

/** Does all that is left of it. */
export function finish<T>(work: Work<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
