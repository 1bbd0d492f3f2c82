// Turns the velocity that a class wants into one that is safe to be carried by until the next move.
import { setMode } from '../../agents/modes.js';
import { MAX_QUANTA, QUANTA } from '../../base/limits.js';
import {
  ASLEEP,
  CARRIED,
  FLYING,
  FROZEN,
  IN_JAM,
  KNOCKED,
  STEERED,
  VELOCITY_FIELD,
} from '../../kernel/generated/layout.js';
import { BEATS_PER_SECOND, wrapBeats } from '../beats.js';
import { NEAR_WALL, OCCUPANCY } from '../nav/cellBits.js';
import { planClimb } from './climbing.js';
import { relieve } from './crowding.js';
import type { Mover } from './mover.js';

/** Units. Beside walls an agent moves again after at most this far, so that the search for them stays small. */
const LONGEST_BY_WALLS = 120;
/** Units. A longer step would overflow the kernel's rounding. */
const LONGEST_STEP = 2500;

/** Makes the context's agent far, with `engine.plan` as its velocity for so many beats, or with 0 for one step. */
export function planCarry(engine: Mover, index: number, beats: number): void {
  const { crowd, plan, context, map } = engine;
  const { agents } = crowd;
  const { runner } = context;
  if (agents.flags[index] & FROZEN) plan.x = plan.y = plan.z = 0;
  if (!(agents.flags[index] & FLYING)) {
    const bits = map.cells[Math.abs(engine.occupants.addresses[index])];
    if ((bits & OCCUPANCY) > 1 && !runner.keepsToPath) relieve(engine, index, bits & OCCUPANCY);
    if (runner.climbs && planClimb(engine, index)) beats = 0;
    beats = keepClear(engine, index, beats, bits);
  } else plan.seconds = Math.max(beats, engine.stepBeats) / BEATS_PER_SECOND;
  keepInWorld(engine, index);

  // An impulse adds to the drive, which would otherwise stay as it was when the agent was last near.
  if (agents.flags[index] & STEERED) agents.driveX[index] = agents.driveY[index] = 0;
  setMode(agents, index, CARRIED | ASLEEP, KNOCKED | IN_JAM);
  agents.nextMoveAt[index] = wrapBeats(engine.mass.now + beats);
  agents.velocityX[index] = plan.x;
  agents.velocityY[index] = plan.y;
  agents.riseRate[index] = plan.z;
  crowd.roster.unpublish(index, VELOCITY_FIELD);
  face(engine, index);
}

export function face({ crowd: { agents }, context, plan }: Mover, index: number): void {
  const squared = plan.x * plan.x + plan.y * plan.y;
  if (context.hasFacing) {
    agents.facingX[index] = context.wantedFacing.x;
    agents.facingY[index] = context.wantedFacing.y;
  } else if (squared > 1e-6) {
    const inverse = 1 / Math.sqrt(squared);
    agents.facingX[index] = plan.x * inverse;
    agents.facingY[index] = plan.y * inverse;
  }
}

/** Bends the plan round walls and players. Returns the beats that it holds for, which are fewer for a fast agent. */
export function keepClear(engine: Mover, index: number, beats: number, cellBits: number): number {
  const { crowd, plan, context } = engine;
  plan.seconds = Math.max(beats, engine.stepBeats) / BEATS_PER_SECOND;
  const reach = crowd.agents.speed[index] * plan.seconds + crowd.agents.radius[index];
  const meetsWalls = cellBits & NEAR_WALL || (2 * QUANTA * reach > engine.map.cellQuanta && engine.hasWalls);
  const meetsPlayers = context.playerDistance - engine.largestPlayer < reach * context.unitScale;
  return meetsWalls || meetsPlayers ? clipPlan(engine, index, beats, meetsPlayers) : beats;
}

function clipPlan(engine: Mover, index: number, beats: number, meetsPlayers: boolean): number {
  const { crowd, plan, clip, context } = engine;
  const pace = meetsPlayers ? crowd.agents.speed[index] : Math.sqrt(plan.x * plan.x + plan.y * plan.y);
  if (pace === 0) return beats;
  if (pace * plan.seconds > LONGEST_BY_WALLS) {
    beats = Math.min(beats, Math.floor((LONGEST_BY_WALLS / pace) * BEATS_PER_SECOND));
    plan.seconds = Math.max(beats, engine.stepBeats) / BEATS_PER_SECOND;
  }
  clip.reach = crowd.agents.radius[index] + Math.min(pace * plan.seconds, LONGEST_STEP);
  if (clip.reach > context.wallsSeenTo) {
    clip.begin(index, context.runner.climbs);
    if (engine.hasWalls) clip.fenceWalls(crowd.collider);
  }
  if (meetsPlayers && !context.runner.keepsToPath) clip.fencePlayers();
  if (clip.fences === 0) return beats;
  clip.toX = plan.x * plan.seconds;
  clip.toY = plan.y * plan.seconds;
  clip.keepWithinFences(crowd.collider);
  plan.x = clip.toX / plan.seconds;
  plan.y = clip.toY / plan.seconds;
  return beats;
}

function keepInWorld({ crowd: { agents }, plan }: Mover, index: number): void {
  // A little over, for the rounding of each step.
  const stride = plan.seconds * QUANTA * 1.01;
  if (Math.abs(agents.x[index] + plan.x * stride) > MAX_QUANTA) plan.x = 0;
  if (Math.abs(agents.y[index] + plan.y * stride) > MAX_QUANTA) plan.y = 0;
}
