import { climbToFlyHeights } from '../agents/profiles.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { publish } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import {
  AIRBORNE,
  Column,
  CROSSING,
  FaceWord,
  FLYING,
  INACTIVE,
  NO_TRACE_LIMIT,
  UNGROUNDED,
  UNTRACED,
} from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { traceBatch } from '../level/ground/traceBatch.js';
import { TraceBatch } from '../level/ground/types.js';
import { enterSystem, leaveSystem } from './frame.js';

/** With `snapToGround`, traces agents to the ground: all, or the next `maxGroundTracesPerTick` of them. Flyers climb. */
export function groundSystem(crowd: Crowd): void {
  const state = enterSystem(crowd);
  const { ground, roster, simConfig } = state;
  ground.traces = 0;
  if (state.level.mesh && simConfig.alignTransformsToGround) takeSlopes(state);
  if (simConfig.snapToGround && ground.sources.length > 0) {
    const cap = simConfig.maxGroundTracesPerTick;
    if (cap > 0 && cap < roster.count) traceNext(state, cap);
    else traceAll(state);
    publish(state, true);
  }
  climbToFlyHeights(state, state.clock.tickSeconds);
  leaveSystem(state);
}

/** Gives each agent the normal of its face of the walkable mesh. A trace may then refine that. */
function takeSlopes({ kernel, level, roster }: CrowdState): void {
  const normals = roster.extra('groundNormals').data;
  const { face, z } = kernel.optional.views;
  const { x, y } = kernel.columns.views;
  for (let index = 0; index < roster.count; index++) {
    face[index] ||=
      level.collider.faceUnder(Object.assign(new Disc(), { x: x[index] / QUANTA, y: y[index] / QUANTA, z: z[index] })) +
      1;
    const slopeX = level.mesh!.read(face[index] - 1, FaceWord.slopeX);
    const slopeY = level.mesh!.read(face[index] - 1, FaceWord.slopeY);
    const up = (normals[3 * index + 2] = 1 / length(1, length(slopeX, slopeY)));
    normals[3 * index] = -slopeX * up;
    normals[3 * index + 1] = -slopeY * up;
  }
}

function traceAll(crowd: CrowdState): void {
  const { kernel, roster } = crowd;
  const { count } = roster;
  const { length } = kernel.traced;
  for (let from = 0; from < count; from += length)
    trace(crowd, kernel.code.listActive(from, Math.min(from + length, count)));
  roster.extras.delete('walkedUntraced');
}

/** A round takes in those who were there when it began, so neither spawning nor removing starves anybody. */
function traceNext(crowd: CrowdState, cap: number): void {
  const { agents, ground, roster, kernel } = crowd;
  const walked = roster.extra('walkedUntraced').data;
  const traced = kernel.traced.views;
  const seconds = crowd.clock.tickSeconds;
  let active = 0;
  for (let index = 0; index < roster.count && active < cap; index++) if (!(agents.flags[index] & INACTIVE)) active++;
  for (let left = active; left > 0;) {
    let size = 0;
    while (left > 0 && size < kernel.traced.length) {
      let index = kernel.code.findNext(Column.status, UNTRACED, ground.cursor);
      if (index < 0) index = kernel.code.findNext(Column.status, UNTRACED, 0);
      if (index < 0) for (index = roster.count; index > 0;) agents.status[--index] |= UNTRACED;
      agents.status[index] &= ~UNTRACED;
      ground.cursor = index + 1;
      if (agents.flags[index] & INACTIVE) continue;
      traced.agent[size++] = index;
      left--;
    }
    trace(crowd, size);
    // The ordinary limits cover this tick's walk, which the loop below adds back.
    for (let k = 0; k < size; k++) walked[traced.agent[k]] = -Infinity;
  }
  for (let index = 0; index < roster.count; index++) {
    walked[index] = Math.max(walked[index] + length(agents.velocityX[index], agents.velocityY[index]) * seconds, 0);
  }
}

/**
 * Traces the first agents of `kernel.traced`. Only a miss is tried again with limits widened by the walk since the last
 * trace, as those may take in a bridge.
 */
function trace(crowd: CrowdState, size: number): void {
  traceOnce(crowd, size);
  crowd.ground.traces += size;
  const walked = crowd.roster.valuesOf('walkedUntraced');
  const { agent: listed, z } = crowd.kernel.traced.views;
  let missed = 0;
  for (let k = 0; walked && k < size; k++) {
    const index = listed[k];
    if (z[k] > -Infinity || !(walked[index] > 0)) continue;
    listed[k] = listed[missed];
    listed[missed++] = index;
  }
  if (missed > 0) traceOnce(crowd, missed, walked);
}

function traceOnce(crowd: CrowdState, size: number, walked?: Float32Array): void {
  const { ground } = crowd;
  const batch = (ground.batch ??= new TraceBatch(crowd.kernel.traced.length));
  batch.count = size;
  aimTraces(crowd, batch, walked);
  for (let k = 0; k < ground.sources.length; k++) {
    const { source, channel } = ground.sources[k];
    try {
      if (channel === crowd.simConfig.groundTraceChannel) traceBatch(source, batch);
    } catch (error) {
      crowd.events.failures.push(error);
    }
  }
  if (!crowd.isDisposed) applyHits(crowd, batch, size);
}

function aimTraces(
  { agents, kernel, worldConfig, space, roster }: CrowdState,
  batch: TraceBatch,
  walked?: Float32Array,
): void {
  const { groundTraceUpLimit: up, groundTraceDownLimit: down } = worldConfig;
  const { agent: listed, x, y, top, bottom } = kernel.traced.views;
  const groundBelow = roster.valuesOf('groundBelow');
  kernel.code.aimTraces(batch.count, up, down, worldConfig.findGroundOnSpawn ? UNGROUNDED : 0);
  for (let k = 0; (walked ?? groundBelow) !== undefined && k < batch.count; k++) {
    const index = listed[k];
    const slack = walked === undefined ? 0 : walked[index] * space.unitScale;
    top[k] += slack;
    bottom[k] -= slack;
    if (groundBelow === undefined || !(agents.flags[index] & FLYING)) continue;
    top[k] = Math.max(top[k], groundBelow[index] + up);
    bottom[k] = -NO_TRACE_LIMIT;
  }
  batch.x.set(x);
  batch.y.set(y);
  batch.top.set(top);
  batch.bottom.set(bottom);
  batch.z.fill(-Infinity);
}

/** A flyer only notes the ground below it. */
function applyHits({ agents, kernel, roster, worldConfig }: CrowdState, batch: TraceBatch, size: number): void {
  roster.extra('groundNormals');
  const { agent: listed, z, nx, ny, nz } = kernel.traced.views;
  const groundBelow = roster.valuesOf('groundBelow');
  z.set(batch.z);
  nx.set(batch.nx);
  ny.set(batch.ny);
  nz.set(batch.nz);
  kernel.code.applyHits(size, worldConfig.groundOffset, groundBelow ? FLYING : 0);
  for (let k = 0; groundBelow !== undefined && k < size; k++) {
    const index = listed[k];
    const isFlying = (agents.flags[index] & (FLYING | CROSSING)) === FLYING && !(agents.status[index] & AIRBORNE);
    if (isFlying && z[k] !== -Infinity) groundBelow[index] = z[k] + worldConfig.groundOffset;
  }
}
