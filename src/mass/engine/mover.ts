import type { Extra } from '../../agents/roster.js';
import { IndexList } from '../../base/indexList.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import type { MassScope } from '../state.js';
import { Vector } from '../vector.js';
import { Context } from './context.js';
import { Runner } from './runner.js';
import { Surroundings } from './surroundings.js';

class Plan extends Vector {
  seconds = ANY_FLOAT;
}

/** What it takes to move one agent: its context for the class, and the plan that is made of the class's answer. */
export class Mover extends Surroundings {
  readonly context: Context = new Context(this);
  /** A velocity in simulation units, and the seconds that it must hold for. */
  readonly plan = new Plan();
  runners: Runner[] = [];
  lastMoveAt!: Extra<Int32Array>;
  memo!: Extra<Float32Array>;
  /** In this tick: who entered another nav cell. */
  readonly changedCell = new IndexList();
  /** The length of this step, and the time between the moves of an agent within twice `detailDistance` and beyond. */
  stepBeats = 0;
  midBeats = 0;
  farBeats = 0;
  protected kinds: unknown;

  /** `beforeRoaming` runs for an agent that its class is about to take over. */
  constructor(
    crowd: MassScope,
    readonly beforeRoaming: (index: number) => void,
  ) {
    super(crowd);
  }

  refile(index: number): void {
    if (this.occupants.update(index)) this.changedCell.push(index);
  }

  /** Of an agent that has a kind. */
  runnerOf(index: number): Runner {
    this.takeKinds();
    return this.runners[this.crowd.agents.kind[index]];
  }

  takeKinds(): void {
    if (this.kinds !== this.mass.kinds) this.makeRunners();
  }

  private makeRunners(): void {
    const { kinds } = this.mass;
    const { roster } = this.crowd;
    this.kinds = kinds;
    this.runners = kinds.map(
      (kind, k) => new Runner(kind, k, kinds.findIndex(({ shared }) => shared === kind.shared) === k),
    );
    const length = Math.max(0, ...this.runners.map(({ stateFloats }) => stateFloats));
    this.stateColumns = Array.from({ length }, (_, slot) => roster.extra(`state${slot}`));
    this.lastMoveAt = roster.extra('lastMoveAt');
    this.memo = roster.extra('memo');
  }
}
