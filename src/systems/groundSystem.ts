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
  HEIGHT_FIELD,
  INACTIVE,
  UNGROUNDED,
  UNTRACED,
} from '../kernel/generated/layout.js';
import { Disc } from '../level/collider.js';
import { traceBatch } from '../level/ground/traceBatch.js';
import { TraceBatch } from '../level/ground/types.js';
import { enterSystem, leaveSystem } from './frame.js';

/** World units. As good as no limit, and still a number that a source can do arithmetic with. */
const NO_LIMIT = 1e9;

/** With `snapToGround`, traces agents to the ground: all, or the next `maxGroundTracesPerTick` of them. Flyers climb. */
export function groundSystem(crowd: Crowd): void {
  const state = enterSystem(crowd);
  const { ground, roster, simConfig } = state;
  ground.traces = 0;
  if (state.level.mesh && simConfig.alignTransformsToGround) takeSlopes(state);
  if (simConfig.snapToGround && ground.sources.length > 0) {
    const { batch, agents: listed } = (ground.scratch ??= { batch: new TraceBatch(512), agents: new Int32Array(512) });
    const cap = simConfig.maxGroundTracesPerTick;
    if (cap > 0 && cap < roster.count) traceNext(state, cap, batch, listed);
    else traceAll(state, batch, listed);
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

function traceAll(crowd: CrowdState, batch: TraceBatch, listed: Int32Array): void {
  const { flags } = crowd.agents;
  const { count } = crowd.roster;
  for (let index = 0; index < count;) {
    let size = 0;
    for (; index < count && size < listed.length; index++) if (!(flags[index] & INACTIVE)) listed[size++] = index;
    trace(crowd, batch, listed, size);
  }
  crowd.roster.extras.delete('walkedUntraced');
}

/** A round takes in those who were there when it began, so neither spawning nor removing starves anybody. */
function traceNext(crowd: CrowdState, cap: number, batch: TraceBatch, listed: Int32Array): void {
  const { agents, ground, roster, kernel } = crowd;
  const walked = roster.extra('walkedUntraced').data;
  const seconds = crowd.clock.tickSeconds;
  let active = 0;
  for (let index = 0; index < roster.count && active < cap; index++) if (!(agents.flags[index] & INACTIVE)) active++;
  for (let left = active; left > 0;) {
    let size = 0;
    while (left > 0 && size < listed.length) {
      let index = kernel.code.findNext(Column.status, UNTRACED, ground.cursor);
      if (index < 0) index = kernel.code.findNext(Column.status, UNTRACED, 0);
      if (index < 0) for (index = roster.count; index > 0;) agents.status[--index] |= UNTRACED;
      agents.status[index] &= ~UNTRACED;
      ground.cursor = index + 1;
      if (agents.flags[index] & INACTIVE) continue;
      listed[size++] = index;
      left--;
    }
    trace(crowd, batch, listed, size);
    // The ordinary limits cover this tick's walk, which the loop below adds back.
    for (let k = 0; k < size; k++) walked[listed[k]] = -Infinity;
  }
  for (let index = 0; index < roster.count; index++) {
    walked[index] = Math.max(walked[index] + length(agents.velocityX[index], agents.velocityY[index]) * seconds, 0);
  }
}

/** Only a miss is tried again with limits widened by the walk since the last trace, as those may take in a bridge. */
function trace(crowd: CrowdState, batch: TraceBatch, listed: Int32Array, size: number): void {
  traceOnce(crowd, batch, listed, size);
  crowd.ground.traces += size;
  const walked = crowd.roster.valuesOf('walkedUntraced');
  let missed = 0;
  for (let k = 0; walked && k < size; k++) {
    const index = listed[k];
    if (batch.z[k] > -Infinity || !(walked[index] > 0)) continue;
    listed[k] = listed[missed];
    listed[missed++] = index;
  }
  if (missed > 0) traceOnce(crowd, batch, listed, missed, walked);
}

function traceOnce(
  crowd: CrowdState,
  batch: TraceBatch,
  listed: Int32Array,
  size: number,
  walked?: Float32Array,
): void {
  const { sources } = crowd.ground;
  aimTraces(crowd, batch, listed, size, walked);
  for (let k = 0; k < sources.length; k++) {
    try {
      if (sources[k].channel === crowd.simConfig.groundTraceChannel) traceBatch(sources[k].source, batch);
    } catch (error) {
      crowd.events.failures.push(error);
    }
  }
  applyHits(crowd, batch, listed, size);
}

// These two run for every agent in every tick. V8 tests an array against undefined much faster than for truth.
function aimTraces(
  { agents, worldConfig, space, roster }: CrowdState,
  batch: TraceBatch,
  listed: Int32Array,
  size: number,
  walked: Float32Array | undefined,
): void {
  const { x, y, height, status, flags } = agents;
  const groundBelow = roster.valuesOf('groundBelow');
  const { quantum, unitScale } = space;
  const { groundTraceUpLimit: up, groundTraceDownLimit: down } = worldConfig;
  const unlimited = worldConfig.findGroundOnSpawn ? UNGROUNDED : 0;
  const { x: traceX, y: traceY, top, bottom } = batch;
  for (let k = 0; k < size; k++) {
    const index = listed[k];
    const slack = status[index] & unlimited ? NO_LIMIT : walked === undefined ? 0 : walked[index] * unitScale;
    const own = height[index];
    traceX[k] = x[index] * quantum;
    traceY[k] = y[index] * quantum;
    top[k] = own + up + slack;
    bottom[k] = own - down - slack;
    if (groundBelow !== undefined && flags[index] & FLYING) {
      top[k] = Math.max(top[k], groundBelow[index] + up);
      bottom[k] = -NO_LIMIT;
    }
  }
  batch.z.fill(-Infinity);
  batch.count = size;
}

function applyHits(crowd: CrowdState, { z, nx, ny, nz }: TraceBatch, listed: Int32Array, size: number): void {
  const { roster } = crowd;
  const { height, status, flags, unpublished } = crowd.agents;
  const groundBelow = roster.valuesOf('groundBelow');
  const normals = roster.extra('groundNormals').data;
  const { groundOffset } = crowd.worldConfig;
  for (let k = 0; k < size; k++) {
    const index = listed[k];
    const bits = status[index];
    const hit = z[k] + groundOffset;
    if (bits & UNGROUNDED) status[index] = bits & ~UNGROUNDED;
    if (hit === -Infinity || bits & AIRBORNE || flags[index] & CROSSING) continue;
    if (groundBelow !== undefined && flags[index] & FLYING) {
      groundBelow[index] = hit;
      continue;
    }
    const first = Math.imul(index, 3);
    height[index] = hit;
    unpublished[index] |= HEIGHT_FIELD;
    normals[first] = nx[k];
    normals[(first + 1) | 0] = ny[k];
    normals[(first + 2) | 0] = nz[k];
  }
}
