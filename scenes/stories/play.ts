import { Breach, Referee } from './referee.js';
import { Stage } from './stage.js';
import type { Deed, Story } from './story.js';

/** After the story's end, the seconds within which every order must end. */
const ARRIVAL_SECONDS = 300;
/** After that, the seconds within which everybody must come to rest. */
const RESTING_SECONDS = 30;
/** Rest is this many seconds in which nobody moves at all. */
const STILL_SECONDS = 3;
/** The seconds for which the restored copy is played beside the original. */
const COPY_SECONDS = 5;
/** Manual links are finished at this interval, in seconds. */
const CLIMBING_SECONDS = 0.7;

export interface Failure {
  /** The invariant that failed. */
  rule: string;
  detail: string;
  seconds: number;
  /** The calls that led to it, as code. */
  script: string;
}

/** One playing of a story, with its referee and, for a while, a copy restored from a save. */
class Performance {
  readonly stage: Stage;
  ticks = 0;
  private readonly referee: Referee;
  private readonly hasHorde: boolean;
  private copy?: Stage;

  constructor(
    private readonly story: Story,
    private readonly patience: number,
  ) {
    this.stage = Stage.open(story);
    this.referee = new Referee(this.stage);
    this.hasHorde = story.actions.some(({ call }) => call === 'setPlayers');
  }

  play(): void {
    const { actions, endTick } = this.story;
    while (this.ticks < endTick) {
      for (const action of actions) if (action.tick === this.ticks) this.perform(action);
      this.tick();
    }
    for (const deed of this.referee.ending()) this.perform(deed);
    if (this.referee.followers().length > 0) this.awaitFollowers();
    this.awaitArrivals();
    if (this.hasHorde) this.perform({ call: 'setPlayers', args: [[]] });
    this.awaitRest('never still', RESTING_SECONDS);
    this.referee.checkRoom();
  }

  dispose(): void {
    this.stage.crowd.dispose();
    this.copy?.crowd.dispose();
  }

  private awaitFollowers(): void {
    const stop = (who: number[]): void => this.perform({ call: 'stopAgents', who, args: [] });
    // A horde that presses on a follower would keep it moving.
    if (!this.hasHorde) {
      this.awaitRest('followers never still', this.patience, () => stop(this.referee.followedFollowers()));
      const breach = this.referee.laggingFollower();
      if (breach) throw breach;
    }
    stop(this.referee.followers());
  }

  private awaitArrivals(): void {
    for (let second = 0; ; second++) {
      this.runSecond();
      const breach = this.referee.unfinished();
      if (!breach) return;
      if (second === this.patience) throw breach;
    }
  }

  private awaitRest(rule: string, limit: number, eachSecond?: () => void): void {
    const { crowd } = this.stage;
    for (let second = 0, stillFor = 0; stillFor < STILL_SECONDS; second++) {
      eachSecond?.();
      const before = crowd.getAgentPositions().slice();
      this.runSecond();
      const moved = crowd.getAgentPositions().findIndex((value, k) => value !== before[k]);
      stillFor = moved < 0 ? stillFor + 1 : 0;
      if (moved >= 0 && second >= limit) throw new Breach(rule, this.referee.report(Math.floor(moved / 3)));
    }
  }

  private runSecond(): void {
    for (let left = Math.round(1 / this.story.dt); left > 0; left--) this.tick();
  }

  private perform(deed: Deed): void {
    this.referee.note(deed, this.stage.perform(deed));
    this.copy?.perform(deed);
  }

  private tick(): void {
    const { saveTick, dt } = this.story;
    if (this.ticks === saveTick) {
      this.copy = this.stage.copy();
      this.compareHashes(this.copy, 'restores to another hash');
    }
    this.stage.tick();
    this.copy?.tick();
    this.ticks++;
    this.referee.checkPlaces();
    if (this.hasHorde) this.perform(this.referee.arrivedHorde());
    if (this.ticks % Math.round(CLIMBING_SECONDS / dt) === 0) this.perform(this.referee.finishedClimbs());
    if (this.copy && (this.ticks - saveTick) * dt >= COPY_SECONDS) {
      this.compareHashes(this.copy, 'restored copy diverges');
      this.copy.crowd.dispose();
      this.copy = undefined;
    }
  }

  private compareHashes({ crowd }: Stage, rule: string): void {
    if (crowd.hash() === this.stage.crowd.hash()) return;
    const isSamePlace = String(crowd.getAgentPositions()) === String(this.stage.crowd.getAgentPositions());
    throw new Breach(rule, isSamePlace ? 'the positions agree' : 'the positions differ too');
  }
}

/** Plays a story to its end, and returns the first invariant that fails. `patience` is the seconds allowed for arriving. */
export function playStory(story: Story, patience = ARRIVAL_SECONDS): Failure | undefined {
  const performance = new Performance(story, patience);
  try {
    performance.play();
    return undefined;
  } catch (error) {
    const { message, stack = message } = error as Error;
    const [rule, detail] = error instanceof Breach ? [error.rule, message] : [`throws ${message}`, stack];
    return { rule, detail, seconds: performance.ticks * story.dt, script: performance.stage.script() };
  } finally {
    performance.dispose();
  }
}

export function describeFailure(seed: number, { rule, detail, seconds }: Failure): string {
  return `${rule} at ${seconds.toFixed(1)} s: ${detail}. Replay it with: npm run stories -- ${seed}`;
}
