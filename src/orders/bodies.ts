// Who is in the way of a place round a target. Lengths are in simulation units.
import { areFloorsApart, zOf } from '../agents/floors.js';
import { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import type { Spot } from '../base/spots.js';
import {
  ABSENT,
  Column,
  ENGAGED,
  FIXED,
  FLYING,
  FOLLOWED,
  PARKED,
  RULE_IGNORE,
  STATIONED,
  TEAM_COUNT,
} from '../kernel/generated/layout.js';
import { gapToShape } from './rays.js';
import type { OrderScope } from './scope.js';

/** `barred` is by another team. */
export type Finding = 'free' | 'taken' | 'barred';

/** The share of its radius that an agent needs free, so that neighbours in a ring may touch. */
export const WHOLE = 0.98;

/** Those who stand their ground, and the places that have been claimed in this step. */
export class Bodies {
  private readonly set = new DiscSet(64);
  /** For each disc: the agent, or for a claim its complement. */
  private readonly owners: number[] = [];

  constructor(private readonly crowd: OrderScope) {
    const { agents, kernel } = crowd;
    const kinds = ENGAGED | FIXED | FOLLOWED | STATIONED;
    for (let index = -1; (index = kernel.code.findNext(Column.flags, kinds, index + 1)) >= 0;) {
      const flags = agents.flags[index];
      if (flags & ABSENT || !(flags & (PARKED | FIXED))) continue;
      const x = (flags & STATIONED ? agents.slotX : agents.x)[index] / QUANTA;
      const y = (flags & STATIONED ? agents.slotY : agents.y)[index] / QUANTA;
      this.set.add(x, y, agents.radius[index], zOf(crowd, index));
      this.owners.push(index);
    }
  }

  claim(index: number, { x, y, z }: Spot): void {
    this.set.add(x, y, this.crowd.agents.radius[index], z);
    this.owners.push(~index);
  }

  /** `elbow` is the share of its radius that the agent needs free of its own engaged team. `target` is never in the way. */
  look(index: number, { x, y, z }: Spot, elbow: number, target: number): Finding {
    const { owners, crowd } = this;
    const { flags, team } = crowd.agents;
    const radius = crowd.agents.radius[index];
    let finding: Finding = 'free';
    this.set.some(
      { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius },
      (otherX, otherY, otherRadius, otherZ, disc) => {
        const other = owners[disc] < 0 ? ~owners[disc] : owners[disc];
        const isOwn = team[other] === team[index];
        if (
          length(otherX - x, otherY - y) > otherRadius + radius * (isOwn && flags[other] & ENGAGED ? elbow : WHOLE) ||
          other === target ||
          !this.meets(index, z, other, otherZ)
        )
          return false;
        finding = isOwn || owners[disc] < 0 ? 'taken' : 'barred';
        return true;
      },
    );
    return finding;
  }

  /** Whether the agent would walk into anybody at all, even one who is idle. It looks at every agent, so ask it last. */
  isAnyoneBetween(index: number, from: Spot, to: Spot): boolean {
    const { x, y, radius, flags } = this.crowd.agents;
    const way = { corners: [from.x, from.y, to.x, to.y], thickness: 0 };
    for (let other = 0; other < this.crowd.roster.count; other++) {
      const [otherX, otherY] = [x[other] / QUANTA, y[other] / QUANTA];
      if (
        gapToShape(way, otherX, otherY) < WHOLE * radius[index] + radius[other] &&
        !(flags[other] & ABSENT) &&
        this.meets(index, to.z, other, zOf(this.crowd, other))
      )
        return true;
    }
    return false;
  }

  private meets(index: number, z: number, other: number, otherZ: number): boolean {
    const { flags, team } = this.crowd.agents;
    return (
      other !== index &&
      !((flags[other] ^ flags[index]) & FLYING) &&
      !areFloorsApart(this.crowd, z, otherZ) &&
      this.crowd.kernel.teamRules[team[index] * TEAM_COUNT + team[other]] !== RULE_IGNORE
    );
  }
}
