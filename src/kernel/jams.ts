// How a jam escalates, for ordered and self-steered agents alike. TypeScript and AssemblyScript both read this file.

/** Each stage begins once an agent's `stall` has passed this many milliseconds. Any progress ends them all. */
export enum Jam {
  /** Within its last steps, it settles where it is. */
  settlesShort = 300,
  /** Two formations on the same ground plan it together. */
  givesWay = 500,
  /**
   * It stands rather than tremble against whatever stands, and no longer asks for new slots. Beside a wall, the one with
   * less right of way backs out.
   */
  standsStill = 1000,
  /** Between walls it draws lots each second for how readily it is pushed, which breaks arches in doorways. */
  drawsLots = 1100,
  /** It backs out wherever it is on a map with walls, and accepts that there is no room nearer to its slot. Shut out, it waits. */
  crowdedOut = 3000,
  /** One that is being pushed backward escalates no further, as that is no deadlock. */
  retreats = 4500,
  /** It slips through those who stand against it, unless they hold, are frozen or block it. */
  slips = 10000,
  /** The last of a group stops waiting for the others to come to rest. */
  stopsWaiting = 16000,
}
