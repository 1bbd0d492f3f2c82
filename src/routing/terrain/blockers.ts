import { DiscSet } from '../../base/discSet.js';
import { teamOfPass } from '../../level/access.js';

/** What a save keeps of them. */
export interface BlockerList {
  /** x, y, radius triples. */
  discs: ArrayLike<number>;
  /** On a walkable mesh, the floor of each. */
  floors?: ArrayLike<number>;
  /** For each team that ignores any of them: the team, and the numbers of those. */
  ignored?: [team: number, numbers: number[]][];
}

/** Agents that will not give way. Routes go round them where they can. They never split a region. */
export class Blockers {
  readonly all: DiscSet;
  private readonly byTeam = new Map<number, DiscSet>();

  constructor(
    readonly list: BlockerList = { discs: [] },
    headroom = Infinity,
  ) {
    const { discs, floors, ignored = [] } = list;
    this.all = DiscSet.of(discs, floors, headroom);
    for (const [team, numbers] of ignored) {
      const own = DiscSet.of(discs, floors, headroom);
      for (const number of numbers) own.remove(3 * number);
      this.byTeam.set(team, own);
    }
  }

  get isEmpty(): boolean {
    return this.all.discs.length === 0;
  }

  /** Those that stop an agent with this pass. */
  of(pass: number): DiscSet {
    return (this.byTeam.size > 0 && this.byTeam.get(teamOfPass(pass))) || this.all;
  }
}
