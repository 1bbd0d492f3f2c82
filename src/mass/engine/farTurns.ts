// The turns of a run of far agents. This loop is most of what a large crowd costs, so it does the usual case itself,
// with every array at hand: an undisturbed agent on open ground. It leaves every other case to turn.ts and plan.ts.
import { QUANTA } from '../../base/limits.js';
import { ASLEEP, BATCH, CARRIED, FLYING, FROZEN, Look, VELOCITY_FIELD } from '../../kernel/generated/layout.js';
import { wrapBeats } from '../beats.js';
import { NEAR_WALL, OCCUPANCY } from '../nav/cellBits.js';
import { capacityFor } from '../nav/navState.js';
import type { Stepper } from './stepper.js';
import { followMove, reportMove, SPEED_SLACK, takeTurn } from './turn.js';

const STATE = CARRIED | ASLEEP | FROZEN | FLYING;
const USUAL_STATE = CARRIED | ASLEEP;
const CHASED = Look.chased * BATCH;
const CLOSEST = Look.closest * BATCH;
const NEAREST = Look.nearest * BATCH;
const REACH = Look.reach * BATCH;

/** For at most `BATCH` agents, none of which is awake. Returns the index that it got to. */
export function takeFarTurns(engine: Stepper, from: number, to: number): number {
  const { crowd, context, mass, lookout, chaser } = engine;
  const { kernel } = crowd;
  const { flags, kind, x, y, speed, radius, velocityX, velocityY, facingX, facingY } = crowd.agents;
  const { nextMoveAt, unpublished } = crowd.agents;
  const lastMoveAt = engine.lastMoveAt.data;
  const memos = engine.memo.data;
  const { quantum, unitScale } = crowd.space;
  const { now } = mass;
  const { words } = kernel;
  const { rows, cellBits } = lookout;
  const wanted = context.predictedMovement;
  const perUnitScale = 1 / unitScale;
  const deadline = wrapBeats(now + engine.farBeats);
  /** The kind that the context is set up for. */
  let usualKind = -2;
  lookout.look(engine, from, to);

  for (let index = from, k = 0; index < to; index++, k++) {
    if ((flags[index] & STATE) !== USUAL_STATE || kind[index] !== usualKind) {
      if ((flags[index] & STATE) !== USUAL_STATE || !engine.runners[kind[index]].isUsual) {
        usualKind = -2;
        takeTurn(engine, index);
        if (kernel.words !== words || !mass.isStepping) return index + 1;
        continue;
      }
      context.runner = engine.runners[(usualKind = kind[index])];
      context.isNear = context.isFirstMove = false;
    }
    const bits = cellBits[k];
    const topSpeed = speed[index];
    const memo = memos[index];
    context.index = index;
    context.cellBits = bits;
    context.x = x[index] * quantum;
    context.y = y[index] * quantum;
    context.speed = topSpeed * unitScale;
    context.deltaBeats = wrapBeats(now - lastMoveAt[index]);
    context.radius = radius[index] * unitScale;
    context.memo = memo;
    context.chased = rows[CHASED + k] | 0;
    context.closestPlayerDistance = rows[CLOSEST + k];
    context.playerDistance = rows[NEAREST + k];
    context.wallsSeenTo = context.draws = 0;
    context.hasFacing = false;
    chaser.toCorner = Infinity;
    wanted.x = wanted.y = wanted.z = 0;
    try {
      context.runner.movement!.move(context);
    } catch (error) {
      reportMove(engine, error);
    }

    let moveX = wanted.x * perUnitScale;
    let moveY = wanted.y * perUnitScale;
    const squared = moveX * moveX + moveY * moveY;
    // The class may have called the crowd, and so replaced these arrays or disturbed its agent.
    const isReplaced = kernel.words !== words || mass.isStepping !== true;
    const reach = rows[REACH + k];
    if (
      isReplaced ||
      !(reach + squared < Infinity) ||
      chaser.toCorner < reach ||
      wanted.z !== 0 ||
      (context.hasFacing as boolean) === true ||
      context.memo !== memo ||
      !(flags[index] & ASLEEP) ||
      ((bits & OCCUPANCY) > 1 && (bits & OCCUPANCY) > capacityFor(engine, index)) ||
      (bits & NEAR_WALL && (context.wallsSeenTo >= reach ? engine.clip.fences > 0 : isByWall(engine, index)))
    ) {
      followMove(engine, index);
      if (isReplaced) return index + 1;
      continue;
    }
    if (squared > 1e-6) {
      const inverse = 1 / Math.sqrt(squared);
      facingX[index] = moveX * inverse;
      facingY[index] = moveY * inverse;
      const scale = squared > topSpeed * topSpeed * SPEED_SLACK ? topSpeed * inverse : 1;
      moveX *= scale;
      moveY *= scale;
    }
    lastMoveAt[index] = now;
    nextMoveAt[index] = deadline;
    velocityX[index] = moveX;
    velocityY[index] = moveY;
    unpublished[index] |= VELOCITY_FIELD;
  }
  return to;
}

/** Whether a wall is in the square that the agent could reach before its next move. */
function isByWall({ crowd: { agents, simConfig, walls }, context }: Stepper, index: number): boolean {
  const perTile = 1 / simConfig.wallTileSize;
  const reach =
    (agents.speed[index] * Math.max(context.maxMoveInterval, context.stepSeconds) + agents.radius[index]) * perTile;
  const x = (agents.x[index] / QUANTA) * perTile;
  const y = (agents.y[index] / QUANTA) * perTile;
  return walls.solid.anyIn(
    Math.floor(x - reach) | 0,
    Math.floor(y - reach) | 0,
    Math.floor(x + reach) | 0,
    Math.floor(y + reach) | 0,
  );
}
