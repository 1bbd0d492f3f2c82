// The getter of matrices for instanced drawing.
import { outputOf } from '../base/checks.js';
import { writeTransforms } from '../base/transforms.js';
import type { CrowdState } from '../crowd/crowd.js';
import { type Getter, type Mask, renderPositions } from './getters.js';

const FIRST: readonly number[] = [0];

export const transforms: Getter<Float32Array> = (crowd, mask, out) => {
  const { roster, simConfig } = crowd;
  const result = outputOf(Float32Array, 16 * (mask?.length ?? roster.count), out);
  const isPlain =
    !mask && !simConfig.alignTransformsToGround && simConfig.fixedStep === 0 && !roster.extras.has('scale');
  if (!isPlain || !writeUpright(crowd, result)) writeAny(crowd, mask, result);
  return result;
};

/**
 * All agents, upright and at one scale: nine numbers of the first matrix hold for every other, and are copied in bulk.
 * Returns false, perhaps part way, where Position cannot be read straight from its arrays.
 */
function writeUpright(crowd: CrowdState, result: Float32Array): boolean {
  const { count } = crowd.roster;
  const fields = crowd.positions.fields();
  if (!fields || count === 0) return false;
  writeAny(crowd, FIRST, result);
  for (let filled = 16; filled < result.length; filled *= 2) result.copyWithin(filled, 0, filled);

  const { x, y, height } = fields;
  const { entity: entities, facingX, facingY, height: ownHeight } = crowd.agents;
  const { groundAt, heightAt, forwardAxis } = crowd.space;
  const forward = forwardAxis.endsWith('x') ? 0 : 4 * groundAt;
  const side = 4 * groundAt - forward;
  const ahead = crowd.simConfig.transformScale * (forwardAxis.startsWith('-') ? -1 : 1);
  const aside = forward === 0 ? ahead : -ahead;
  let sum = 0;
  for (let index = 0, at = 0; index < count; index++, at += 16) {
    const entity = entities[index];
    if (entity < 0) return false;
    result[at + forward] = facingX[index] * ahead + 0;
    result[at + forward + groundAt] = facingY[index] * ahead + 0;
    result[at + side] = 0 - facingY[index] * aside;
    result[at + side + groundAt] = facingX[index] * aside + 0;
    sum += result[at + 12] = x[entity];
    sum += result[at + 12 + groundAt] = y[entity];
    sum += result[at + 12 + heightAt] = height ? height[entity] : ownHeight[index];
  }
  return Number.isFinite(sum);
}

function writeAny(crowd: CrowdState, mask: Mask, result: Float32Array): void {
  const { agents, roster, simConfig } = crowd;
  const count = mask?.length ?? roster.count;
  if (crowd.floatScratch.length < 9 * count) crowd.floatScratch = new Float32Array(9 * count);
  const scratch = crowd.floatScratch;
  const places = renderPositions(crowd, mask, scratch);
  const facings = scratch.subarray(3 * count);
  const known = simConfig.alignTransformsToGround ? roster.valuesOf('groundNormals') : undefined;
  const normals = known && scratch.subarray(5 * count);
  const { facingX, facingY } = agents;
  for (let k = 0; k < count; k++) {
    const index = !mask ? k : roster.has(mask[k]) ? mask[k] : 0;
    facings[2 * k] = facingX[index];
    facings[2 * k + 1] = facingY[index];
    if (!known || !normals) continue;
    normals[3 * k] = known[3 * index];
    normals[3 * k + 1] = known[3 * index + 1];
    normals[3 * k + 2] = known[3 * index + 2] || 1;
  }
  const own = roster.valuesOf('scale');
  const scales = own && scratch.subarray(8 * count);
  for (let k = 0; scales && k < count; k++) scales[k] = simConfig.transformScale * (own[mask ? mask[k] : k] || 1);
  writeTransforms(result, count, places, facings, normals, scales ?? simConfig.transformScale, crowd.space);
  if (mask) for (let k = 0; k < count; k++) if (!roster.has(mask[k])) result.fill(0, 16 * k, 16 * k + 16);
}
