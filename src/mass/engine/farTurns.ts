// The turns of a run of far agents. This loop is most of what a large crowd costs, so it does the usual case itself,
// with every array at hand: an undisturbed agent on open ground. It leaves every other case to turn.ts and plan.ts.
import { ASLEEP, FAR, FROZEN, MAX_QUANTA, QUANTA } from '../../kernel/layout.js';
import { NEAR_WALL, OCCUPANCY } from '../nav/cellBits.js';
import { KIND_SHIFT } from '../state.js';
import { FILL } from './crowding.js';
import type { MassEngine } from './engine.js';
import { BEATS_PER_SECOND, wrapBeats } from './time.js';
import { findPlayers, followMove, reportMove, SPEED_SLACK, takeTurn } from './turn.js';

/** Agents whose nav cells are fetched together, so that the cache misses overlap. */
export const BATCH = 256;

/** For at most `BATCH` agents, none of which is awake. Returns the index that it got to. */
export function takeFarTurns(engine: MassEngine, from: number, to: number): number {
  const { crowd, context, runners, batchBits, farBeats, storedHeight } = engine;
  const { kernel, roster } = crowd;
  const { flags, status, entity: entities, x, y, height, speed, ownSpeed, radius, aimX, aimY } = crowd.agents;
  const { velocityX, velocityY, facingX, facingY, best, beyond } = crowd.agents;
  const { x: storedVelocityX, y: storedVelocityY } = crowd.components.Velocity;
  const storedSpeed = crowd.components.Speed.value;
  const { quantum, unitScale } = crowd.space;
  const { now } = engine.mass;
  const { words } = kernel;
  const { byEntity } = roster;
  const wanted = context.predictedMovement;
  const perUnitScale = 1 / unitScale;
  const seconds = Math.max(farBeats, engine.stepBeats) / BEATS_PER_SECOND;
  const deadline = wrapBeats(now + farBeats);
  // Units. Within this of an agent in an open cell there is no wall.
  const openReach = engine.map.cellQuanta / (2 * QUANTA);
  const farDistance = Math.max(2 * crowd.effective.detailDistance, engine.largestPlayer) + 4 * openReach * unitScale;
  const inland = MAX_QUANTA - 2 * engine.map.cellQuanta;
  const roomy = FILL * openReach * openReach;
  fetchCells(engine, from, to);

  for (let index = from; index < to; index++) {
    const beats = wrapBeats(now - aimX[index]);
    const entity = entities[index];
    const isUsual =
      (flags[index] & (FAR | ASLEEP | FROZEN)) === (FAR | ASLEEP) &&
      runners[(status[index] >> KIND_SHIFT) - 1].isUsual &&
      entity >= 0 &&
      storedSpeed[entity] === ownSpeed[index] &&
      storedVelocityX[entity] === Math.fround(velocityX[index] * unitScale) &&
      storedVelocityY[entity] === Math.fround(velocityY[index] * unitScale) &&
      (storedHeight === undefined || Math.fround(storedHeight[entity]) === height[index]);
    if (!isUsual) {
      takeTurn(engine, index);
      if (kernel.words !== words || roster.byEntity !== byEntity || !engine.isStepping) return index + 1;
      continue;
    }
    const runner = runners[(status[index] >> KIND_SHIFT) - 1];
    const bits = batchBits[index - from];
    const topSpeed = speed[index];
    const memo = best[index];
    const isInland = Math.abs(x[index]) < inland && Math.abs(y[index]) < inland;
    if (context.runner !== runner) context.runner = runner;
    context.index = index;
    context.cellBits = bits;
    context.x = x[index] * quantum;
    context.y = y[index] * quantum;
    context.speed = topSpeed * unitScale;
    context.deltaSeconds = beats / BEATS_PER_SECOND;
    context.radius = radius[index] * unitScale;
    context.memo = memo === Infinity ? 0 : memo;
    context.wallsSeenTo = context.draws = 0;
    context.isNear = false;
    context.isFirstMove = context.hasFacing = false;
    wanted.x = wanted.y = wanted.z = 0;
    findPlayers(context);
    try {
      runner.movement!.move(context);
    } catch (error) {
      reportMove(engine, error);
    }

    let moveX = wanted.x * perUnitScale;
    let moveY = wanted.y * perUnitScale;
    const squared = moveX * moveX + moveY * moveY;
    // The class may have called the crowd, and so replaced these arrays or disturbed its agent.
    const isReplaced = kernel.words !== words || roster.byEntity !== byEntity || !engine.isStepping;
    const reach = topSpeed * seconds + radius[index];
    const isOpen =
      reach <= openReach &&
      ((bits & OCCUPANCY) * radius[index] * radius[index] < roomy || (bits & OCCUPANCY) < 2) &&
      (!(bits & NEAR_WALL) || (context.wallsSeenTo >= reach ? engine.clip.end === 0 : !isByWall(engine, index)));
    if (
      isReplaced ||
      !isOpen ||
      !isInland ||
      !(squared < Infinity) ||
      context.playerDistance < farDistance ||
      wanted.z !== 0 ||
      beyond[index] !== 0 ||
      context.hasFacing ||
      context.memo !== memo ||
      !(flags[index] & ASLEEP)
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
    aimX[index] = now;
    aimY[index] = deadline;
    velocityX[index] = moveX;
    velocityY[index] = moveY;
    storedVelocityX[entity] = Math.fround(moveX) * unitScale;
    storedVelocityY[entity] = Math.fround(moveY) * unitScale;
  }
  return to;
}

/** Whether a wall is in the square that the agent could reach before its next move. */
function isByWall({ crowd: { agents, settings, walls }, context }: MassEngine, index: number): boolean {
  const perTile = 1 / settings.wallTileSize;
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

/** A loop of its own, so that the cache misses overlap. */
function fetchCells(
  { map: { cells }, occupants: { addresses }, batchBits }: MassEngine,
  from: number,
  to: number,
): void {
  for (let index = from; index < to; index++) batchBits[index - from] = cells[Math.abs(addresses[index])];
}
