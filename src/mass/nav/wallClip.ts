import { zOf } from '../../agents/floors.js';
import { passOf } from '../../agents/profiles.js';
import { QUANTA } from '../../base/limits.js';
import { length } from '../../base/scalars.js';
import { MAX_EDGES } from '../../kernel/generated/layout.js';
import { CLIMBS } from '../../level/access.js';
import { FencedDisc, fencesIn } from '../../level/fencedDisc.js';
import { isPlayerApart, type NavState } from './navState.js';

/** The fences of the agent whose turn it is: for the walls that stop it, and for the players. */
export class WallClip extends FencedDisc {
  private index = 0;

  constructor(private readonly nav: NavState) {
    super();
  }

  /** Starts afresh at an agent. To one that climbs, tiles in climbable cells are no obstacle. */
  begin(index: number, climbs: boolean): void {
    const { agents } = this.nav.crowd;
    this.index = index;
    this.x = agents.x[index] / QUANTA;
    this.y = agents.y[index] / QUANTA;
    this.z = zOf(this.nav.crowd, index);
    this.radius = agents.radius[index];
    this.layer = climbs ? this.nav.crowd.level.layerOf(passOf(this.nav.crowd, index) | CLIMBS) : agents.layer[index];
    this.fences = 0;
  }

  /** Adds the fences of the players within `reach`, on the agent's floor. */
  fencePlayers(): void {
    const { spots } = this.nav;
    const { collider } = this.nav.crowd;
    for (let k = 0; k < spots.length && this.fences < MAX_EDGES; k++) {
      const awayX = this.x - spots[k].x;
      const awayY = this.y - spots[k].y;
      const distance = length(awayX, awayY);
      const gap = distance - spots[k].radius;
      if (gap >= this.reach || spots[k].radius === 0 || isPlayerApart(this.nav, this.index, k)) continue;
      const fences = fencesIn(collider);
      const at = 3 * this.fences++;
      fences[at] = distance === 0 ? 1 : awayX / distance;
      fences[at + 1] = distance === 0 ? 0 : awayY / distance;
      fences[at + 2] = gap;
    }
  }
}
