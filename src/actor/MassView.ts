import type { Crowd } from '../crowd/crowd.js';
import { stateOf } from '../crowd/upkeep.js';
import { MassCalls } from './MassCalls.js';

/** An actor's calls of mass movement, apart from the rest. The actor has them all itself. */
export class MassView extends MassCalls {
  protected readonly crowd: Crowd;

  constructor(actor: { crowd: Crowd }) {
    super();
    this.crowd = stateOf(actor?.crowd);
  }
}
