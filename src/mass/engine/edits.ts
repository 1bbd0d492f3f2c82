import { QUANTA } from '../../base/limits.js';
import { ASLEEP, CARRIED } from '../../kernel/generated/layout.js';
import type { TileBounds } from '../../level/tiles/tileSet.js';
import type { MassScope } from '../state.js';

/** Brings on the turn of every far agent that could get to these tiles before its next move. */
export function replanAround({ agents, roster, simConfig }: MassScope, { minX, minY, maxX, maxY }: TileBounds): void {
  const { x, y, flags, speed, radius } = agents;
  const tile = simConfig.wallTileSize * QUANTA;
  for (let index = 0; index < roster.count; index++) {
    const reach = (speed[index] * simConfig.maxMoveInterval + radius[index]) * QUANTA;
    if (x[index] + reach < minX * tile || x[index] - reach > (maxX + 1) * tile) continue;
    if (y[index] + reach < minY * tile || y[index] - reach > (maxY + 1) * tile) continue;
    if (flags[index] & CARRIED) flags[index] &= ~ASLEEP;
  }
}
