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
import type { Roaming } from '../state.js';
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

export function takeBack(engine: Mover, { isRoaming, isAirborne, memo, climbBase }: Roaming): void {
  const { crowd } = engine;
  const { agents, roster } = crowd;
  const { kinds, now } = crowd.mass!;
  if (memo) roster.extra('memo').data.set(memo);
  if (climbBase) roster.extra('climbBase').data.set(climbBase);
  for (let index = 0; index < roster.count; index++) {
    if (!kinds[agents.kind[index]]?.movement) continue;
    if (isAirborne[index]) agents.status[index] |= AIRBORNE;
    const isTaken = agents.status[index] & ORDERED || agents.flags[index] & (HOLDING | INACTIVE | PAUSED | CONTROLLED);
    if (!isRoaming[index] || isTaken) continue;
    engine.beforeRoaming(index);
    setMode(agents, index, CARRIED);
    roster.extra('lastMoveAt').data[index] = wrapBeats(now - USUAL_STEP);
  }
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
