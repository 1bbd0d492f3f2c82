// One agent's turn: its `move`, and what becomes of the answer.
import { displace } from '../../agents/agentState.js';
import { zOf } from '../../agents/floors.js';
import { CrowdError } from '../../base/errors.js';
import {
  AIRBORNE,
  ASLEEP,
  CARRIED,
  CONTROLLED,
  CROSSING,
  FLYING,
  HOLDING,
  INACTIVE,
  KNOCKED,
  ORDERED,
  PAUSED,
  PROXY,
  ROAMING,
} from '../../kernel/generated/layout.js';
import { wrapBeats } from '../beats.js';
import { bitsOnFloor, hasFloor, isPlayerApart } from '../nav/navState.js';
import type { Context } from './context.js';
import { corneringSpeed } from './cornering.js';
import { planCarry } from './plan.js';
import { reviewProxy } from './proxies.js';
import { startRoaming, stopRoaming } from './roaming.js';
import type { Stepper } from './stepper.js';

/** Full detail starts this many radii early, so that those just inside `detailDistance` have nobody unseen beside them. */
const DETAIL_MARGIN = 4;
/** A squared speed this little over the top one is rounding, and is left alone. */
export const SPEED_SLACK = 1.000001;
/** Units a second, up or down. */
const MAX_CLIMB = 1e6;

export function takeTurn(engine: Stepper, index: number): void {
  const { crowd, context } = engine;
  const { agents } = crowd;
  const status = agents.status[index];
  const flags = agents.flags[index];
  if (flags & CROSSING) return;
  const runner = agents.kind[index] < 0 ? undefined : engine.runners[agents.kind[index]];
  if (runner === undefined || !runner.moves || status & ORDERED || flags & (HOLDING | INACTIVE | PAUSED | CONTROLLED)) {
    if (flags & ROAMING) stopRoaming(engine, index);
    if (runner !== undefined && (runner.proxyDistance >= 0 || status & PROXY)) reviewIdleProxy(engine, index);
    if (!(flags & (ASLEEP | INACTIVE))) engine.walkers.push(index);
    return;
  }
  context.runner = runner;
  context.isFirstMove = !(flags & ROAMING);
  if (context.isFirstMove) startRoaming(engine, index);
  if ((flags & (CARRIED | ASLEEP)) === CARRIED) engine.displaced.push(index);
  if (context.hasFloors && (status & (AIRBORNE | PROXY)) === AIRBORNE && !(flags & FLYING)) endClimb(engine, index);

  aimContext(engine, index);
  if ((status & PROXY || context.playerDistance < runner.proxyDistance) && reviewProxy(engine, index)) {
    engine.detail.pin(index);
    return;
  }
  try {
    runner.movement!.move(context);
  } catch (error) {
    reportMove(engine, error);
  }
  followMove(engine, index);
}

/** For one that was climbing when the crowd got its walkable mesh. */
function endClimb(engine: Stepper, index: number): void {
  engine.crowd.agents.status[index] &= ~AIRBORNE;
  displace(engine.crowd, index);
  engine.refile(index);
}

function reviewIdleProxy(engine: Stepper, index: number): void {
  engine.context.runner = engine.runnerOf(index);
  aimContext(engine, index);
  reviewProxy(engine, index);
}

function aimContext(engine: Stepper, index: number): void {
  const { context, mass, map, occupants } = engine;
  const { agents, space } = engine.crowd;
  const lastMoveAt = engine.lastMoveAt.data[index];
  context.index = index;
  context.x = agents.x[index] * space.quantum;
  context.y = agents.y[index] * space.quantum;
  if (engine.crowd.level.areas.isUneven && !(agents.flags[index] & FLYING))
    agents.speed[index] =
      agents.plainSpeed[index] *
      engine.crowd.level.code.speedAt(
        agents.profile[index],
        agents.x[index],
        agents.y[index],
        engine.crowd.level.mesh ? zOf(engine.crowd, index) : NaN,
      );
  context.speed = agents.speed[index] * space.unitScale;
  context.deltaBeats = wrapBeats(mass.now - lastMoveAt);
  context.cellBits = map.cells[Math.abs(occupants.addresses[index])];
  context.isNear =
    !(agents.flags[index] & CARRIED) || (lastMoveAt === agents.nextMoveAt[index] && !context.isFirstMove);
  context.radius = agents.radius[index] * space.unitScale;
  context.memo = engine.memo.data[index];
  context.wallsSeenTo = context.draws = 0;
  context.hasFacing = false;
  engine.chaser.toCorner = Infinity;
  const { predictedMovement } = context;
  predictedMovement.x = predictedMovement.y = predictedMovement.z = 0;
  if (context.hasFloors && hasFloor(engine.crowd, index)) lookRoundFloor(engine, index);
  else findPlayers(context);
}

/** As `findPlayers`, with the height to those on other floors. It also leaves other floors out of the cell's count. */
function lookRoundFloor(engine: Stepper, index: number): void {
  const { context, spots, crowd } = engine;
  const { targets, x, y } = context;
  context.cellBits = bitsOnFloor(engine, index, Math.abs(engine.occupants.addresses[index]));
  context.chased = -1;
  context.playerDistance = context.closestPlayerDistance = Infinity;
  for (let player = 0, best = Infinity; player < spots.length; player++) {
    const dx = targets[3 * player] - x;
    const dy = targets[3 * player + 1] - y;
    const dz = isPlayerApart(engine, index, player) ? (spots[player].z - zOf(crowd, index)) * context.unitScale : 0;
    const squared = dx * dx + dy * dy + dz * dz;
    const score = squared * targets[3 * player + 2];
    context.playerDistance = Math.min(context.playerDistance, Math.sqrt(squared));
    if (!(score < best)) continue;
    best = score;
    context.chased = player;
    context.closestPlayerDistance = Math.sqrt(squared);
  }
}

function findPlayers(context: Context): void {
  const { targets, x, y } = context;
  let nearest = Infinity;
  let chased = -1;
  let chasedSquared = Infinity;
  let chasedScore = Infinity;
  for (let at = 0, player = 0; at < targets.length; at += 3, player++) {
    const dx = targets[at] - x;
    const dy = targets[at + 1] - y;
    const squared = dx * dx + dy * dy;
    if (squared < nearest) nearest = squared;
    if (squared * targets[at + 2] < chasedScore) {
      chased = player;
      chasedSquared = squared;
      chasedScore = squared * targets[at + 2];
    }
  }
  context.chased = chased;
  context.closestPlayerDistance = Math.sqrt(chasedSquared);
  context.playerDistance = nearest === chasedSquared ? context.closestPlayerDistance : Math.sqrt(nearest);
}

/** The agent stands. */
export function reportMove(engine: Stepper, cause: unknown): void {
  const wanted = engine.context.predictedMovement;
  wanted.x = wanted.y = wanted.z = 0;
  reportFailure(engine, `move of entity ${engine.context.entity}`, cause);
}

/** Only the first failure of a tick is thrown, so a class that fails for a million agents makes one error. */
export function reportFailure({ crowd: { events }, context }: Stepper, call: string, cause: unknown): void {
  if (events.failures.length > 0) return;
  const reason = cause instanceof Error ? cause.message : String(cause);
  const { kind, number } = context.runner;
  const error = new CrowdError(`The ${call}, of kind ${number} ("${kind.options.name}"), failed: ${reason}`);
  events.failures.push(Object.assign(error, { cause }));
}

/** Acts on the context's `predictedMovement`, unless the class has meanwhile ordered its agent or reset the crowd. */
export function followMove(engine: Stepper, index: number): void {
  const { context, crowd, plan } = engine;
  const { agents } = crowd;
  const wanted = context.predictedMovement;
  if (!engine.mass.isStepping || !(agents.flags[index] & ROAMING)) return;
  if (!Number.isFinite(wanted.x + wanted.y + wanted.z))
    reportMove(engine, `predictedMovement must be finite numbers, but is ${wanted.x}, ${wanted.y}, ${wanted.z}`);
  engine.memo.data[index] = Number.isFinite(context.memo) ? context.memo : 0;
  const perUnitScale = 1 / context.unitScale;
  const speed = context.hasFloors || !context.isNear ? corneringSpeed(engine, index) : agents.speed[index];
  plan.x = wanted.x * perUnitScale;
  plan.y = wanted.y * perUnitScale;
  plan.z =
    context.runner.flies || !(context.hasGround || context.hasFloors)
      ? Math.min(Math.max(wanted.z * perUnitScale, -MAX_CLIMB), MAX_CLIMB)
      : 0;
  const squared = plan.x * plan.x + plan.y * plan.y;
  if (squared > speed * speed * SPEED_SLACK) {
    const scale = speed * (1 / Math.sqrt(squared));
    plan.x *= scale;
    plan.y *= scale;
  }
  engine.lastMoveAt.data[index] = engine.mass.now;
  const beyondDetail = context.playerDistance / context.unitScale - crowd.simConfig.detailDistance;
  const isNear = beyondDetail < DETAIL_MARGIN * agents.radius[index] && crowd.simConfig.detailDistance > 0;
  if (isNear || agents.flags[index] & KNOCKED) engine.detail.nominate(index);
  else planCarry(engine, index, beyondDetail < crowd.simConfig.detailDistance ? engine.midBeats : engine.farBeats);
}
