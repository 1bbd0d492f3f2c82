// The getter of matrices for instanced drawing.
import { outputOf } from '../base/checks.js';
import { writePoses } from '../base/transforms.js';
import { type Getter, writePlaces } from './getters.js';

export const transforms: Getter<Float32Array> = (crowd, mask, out) => {
  const { agents, roster, simConfig } = crowd;
  const result = outputOf(Float32Array, 16 * (mask?.length ?? roster.count), out);
  const poses = {
    count: roster.count,
    facingX: agents.facingX,
    facingY: agents.facingY,
    normals: simConfig.alignTransformsToGround ? roster.valuesOf('groundNormals') : undefined,
    scale: simConfig.transformScale,
    scales: roster.valuesOf('scale'),
    zeroScale: 1,
  };
  writePoses(result, poses, mask, crowd.space);
  writePlaces(crowd, mask, true, result, 12, 16);
  return result;
};
