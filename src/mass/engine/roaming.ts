// How an agent passes between its class and the rest of the crowd.
import { displace, halt, publishSlot } from '../../agents/agentState.js';
import type { CrowdState } from '../../crowd/crowd.js';
import { ASLEEP, FAR, IN_FORMATION, LOOSE, PARKED, SELF_STEERED, TURNING } from '../../kernel/layout.js';
import { forgetOrders } from '../../orders/lifecycle.js';
import { AIRBORNE, ROAMING } from '../state.js';
import type { MassEngine } from './engine.js';
import { wrapBeats } from './time.js';

/** The flags of an agent that the engine carries. Whatever disturbs it clears `ASLEEP`, and so brings its turn on. */
export const CARRIED = FAR | ASLEEP | PARKED;

export function startRoaming({ crowd, mass, stepBeats, context }: MassEngine, index: number): void {
  const { agents } = crowd;
  forgetOrders(crowd, index);
  agents.status[index] |= ROAMING | (context.runner.flies ? AIRBORNE : 0);
  agents.flags[index] = (agents.flags[index] & ~(LOOSE | IN_FORMATION | TURNING)) | CARRIED;
  agents.aimX[index] = agents.aimY[index] = wrapBeats(mass.now - stepBeats);
  agents.beyond[index] = agents.arriveRadius[index] = agents.best[index] = 0;
}

/** Parks the agent where it is, as one without a kind would be. It keeps its pace, and brakes. */
export function stopRoaming(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  if (agents.flags[index] & FAR) {
    agents.driveX[index] = agents.velocityX[index];
    agents.driveY[index] = agents.velocityY[index];
  }
  agents.flags[index] = (agents.flags[index] & ~(CARRIED | SELF_STEERED)) | PARKED | LOOSE;
  agents.aimX[index] = agents.slotX[index] = agents.x[index];
  agents.aimY[index] = agents.slotY[index] = agents.y[index];
  agents.beyond[index] = agents.stall[index] = agents.sidestepX[index] = agents.sidestepY[index] = 0;
  agents.status[index] &= ~ROAMING;
  publishSlot(crowd, index);
  crowd.kernel.isSorted = false;
  if (!(agents.status[index] & AIRBORNE)) return;
  // Steering knows nothing of passing over walls.
  if (!crowd.mass!.engine!.runnerOf(index).flies) agents.status[index] &= ~AIRBORNE;
  displace(crowd, index);
}

/** Has a far agent stand until its next move. */
export function stand(crowd: CrowdState, index: number): void {
  halt(crowd, index);
  crowd.agents.beyond[index] = 0;
}
