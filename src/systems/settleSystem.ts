import { publishSlot } from '../crowd/agentState.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { ARRIVED, Column, FROZEN, LOOSE, Param, SLOT_MOVED, STUCK, TURNING, Word } from '../kernel/layout.js';
import { arrive, currentGroup } from '../orders/lifecycle.js';
import { steppingSystem } from './frame.js';

const REQUESTS = ARRIVED | STUCK | SLOT_MOVED | TURNING;

/** Lets neighbours trade slots and give way, ends the orders of those who arrive, and puts the still to sleep. */
export const settleSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  const { kernel, clock, orders, settings } = crowd;
  const { code, words } = kernel;
  const aimTurns = clock.rotas.aim.advance(dt);
  words[Word.aimTurns] = orders.isRouting || !settings.smoothFlow ? aimTurns : 0;
  words[Word.negotiateTurns] = clock.rotas.negotiate.advance(dt);
  if (kernel.hasMoved) code.negotiate();
  kernel.hasMoved = false;
  kernel.run('settle', crowd.roster.count);
  for (
    let index = code.findNext(Column.flags, REQUESTS, 0);
    index >= 0;
    index = code.findNext(Column.flags, REQUESTS, index + 1)
  ) {
    serveRequests(crowd, index);
  }
});

function serveRequests(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  const flags = agents.flags[index];
  if (flags & SLOT_MOVED) publishSlot(crowd, index);
  if (flags & TURNING) turnToFacing(crowd, index);
  agents.flags[index] &= ~(ARRIVED | STUCK);
  if (!currentGroup(crowd, index)) return;
  if (flags & ARRIVED) arrive(crowd, index, (flags & LOOSE) !== 0);
  else if (flags & STUCK && !currentGroup(crowd, index)!.isWaiting)
    crowd.events.pending.agentsStuck.push(agents.id[index]);
}

function turnToFacing({ agents, orders, kernel }: CrowdState, index: number): void {
  const { facingX, facingY } = orders.groups[agents.group[index]]!;
  const x = agents.facingX[index];
  const y = agents.facingY[index];
  const cos = kernel.params[Param.turnCos];
  const sin = kernel.params[Param.turnSin] * (x * facingY < y * facingX ? -1 : 1);
  const isDone = x * facingX + y * facingY >= cos - 1e-6;
  if (agents.flags[index] & FROZEN) return;
  agents.facingX[index] = isDone ? facingX : x * cos - y * sin;
  agents.facingY[index] = isDone ? facingY : y * cos + x * sin;
  if (isDone) agents.flags[index] &= ~TURNING;
}
