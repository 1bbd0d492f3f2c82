// How an agent passes between its class and the rest of the crowd.
import { displace } from '../../agents/agentState.js';
import { parkHere, setMode } from '../../agents/modes.js';
import {
  AIRBORNE,
  ASLEEP,
  CARRIED,
  CONTROLLED,
  HOLDING,
  INACTIVE,
  ORDERED,
  PAUSED,
} from '../../kernel/generated/layout.js';
import { BEATS_PER_SECOND, wrapBeats } from '../beats.js';
import type { Mover } from './mover.js';

/** Beats. The first move after a load counts as this long after the last. */
const USUAL_STEP = BEATS_PER_SECOND / 60;

export function startRoaming(engine: Mover, index: number): void {
  const { agents } = engine.crowd;
  engine.beforeRoaming(index);
  if (engine.context.runner.flies) agents.status[index] |= AIRBORNE;
  setMode(agents, index, CARRIED | ASLEEP);
  engine.lastMoveAt.data[index] = agents.nextMoveAt[index] = wrapBeats(engine.mass.now - engine.stepBeats);
  engine.memo.data[index] = 0;
}

export function takeBack(engine: Mover, index: number, wasRoaming: boolean, wasAirborne: boolean): void {
  const { agents, roster, mass } = engine.crowd;
  if (wasAirborne) agents.status[index] |= AIRBORNE;
  if (!wasRoaming || agents.status[index] & ORDERED || agents.flags[index] & (HOLDING | INACTIVE | PAUSED | CONTROLLED))
    return;
  engine.beforeRoaming(index);
  setMode(agents, index, CARRIED);
  roster.extra('lastMoveAt').data[index] = wrapBeats(mass!.now - USUAL_STEP);
}

/** Parks the agent where it is, as one without a kind would be. It keeps its pace, and brakes. */
export function stopRoaming(engine: Mover, index: number): void {
  const { crowd } = engine;
  const { agents } = crowd;
  if (agents.flags[index] & CARRIED) {
    agents.driveX[index] = agents.velocityX[index];
    agents.driveY[index] = agents.velocityY[index];
  }
  parkHere(crowd, index);
  agents.riseRate[index] = agents.best[index] = 0;
  crowd.kernel.isSorted = false;
  if (!(agents.status[index] & AIRBORNE)) return;
  // Steering knows nothing of passing over walls.
  if (!engine.runnerOf(index).flies) agents.status[index] &= ~AIRBORNE;
  displace(crowd, index);
}
