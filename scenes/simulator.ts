/** What the measures need of a crowd simulator that has a scene loaded. Arrays hold x, y per agent, in scene units. */
export interface Simulator {
  tick(dt: number): void;
  readPositions(out: Float64Array): void;
  /** Each agent's own slot or target. */
  readTargets(out: Float64Array): void;
  /** Left out by a simulator that has no notion of settling. */
  allSettled?(): boolean;
  dispose(): void;
}
