import { IndexList } from '../../base/indexList.js';
import type { MassScope } from '../state.js';
import { Detail } from './detail.js';
import { Lookout } from './lookout.js';
import { Mover } from './mover.js';

/** Room in a step is made ahead of need for this many agents. Most of a larger mass are carried. */
const EXPECTED_IN_STEP = 65536;

/** What a step of all the agents needs beyond one agent's move. step.ts drives it. */
export class Stepper extends Mover {
  readonly detail: Detail = new Detail(this);
  /** In this tick: the carried agents that something other than the carry moved. */
  readonly displaced = new IndexList();
  /** In this step: the awake agents that no class moves. */
  readonly walkers = new IndexList();
  readonly lookout = new Lookout();
  listedTick = -1;

  constructor(crowd: MassScope, beforeRoaming: (index: number) => void) {
    super(crowd, beforeRoaming);
    crowd.roster.expectedInStep = EXPECTED_IN_STEP;
  }

  finishStep(): void {
    const { walkers } = this;
    if (!this.baked) return;
    this.detail.finish();
    for (let k = 0; k < walkers.length; k++) this.refile(walkers.items[k]);
    walkers.clear();
  }

  swapAndPop(index: number): void {
    this.dropIndices();
    if (this.baked) this.occupants.swapAndPop(index);
  }

  forget(): void {
    this.baked = this.kinds = undefined;
    this.dropIndices();
  }

  private dropIndices(): void {
    this.walkers.length = this.changedCell.length = this.displaced.length = 0;
    this.detail.clear();
  }
}
