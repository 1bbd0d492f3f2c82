// The getters of places and of matrices for instanced drawing. The kernel works them out, a batch at a time.
import { outputOf } from '../base/checks.js';
import type { Axes } from '../base/transforms.js';
import type { CrowdState } from '../crowd/crowd.js';
import { HEIGHT_FIELD, PLACE_FIELD } from '../kernel/generated/layout.js';
import type { Kernel } from '../kernel/kernel.js';
import type { Getter, Mask } from './getters.js';

export const MATRIX = 16;
/** Once a mask has more than one agent in this many, a game's own Position is copied in for all of them at once. */
const BULK_SHARE = 8;

/** Turns the first `count` agents of `kernel.drawn` into matrices, all but their translations. */
export function writePoses({ code }: Kernel, count: number, { upAxis, forwardAxis }: Axes, isTilted: boolean): void {
  const heightAt = upAxis === 'y' ? 1 : 2;
  const forwardAt = forwardAxis.endsWith('x') ? 0 : 3 - heightAt;
  code.writePoses(count, heightAt, forwardAt, forwardAxis.startsWith('-') ? -1 : 1, isTilted);
}

/** Gives the kernel so many agents of a mask, from `first` on, and their scales. */
function listBatch({ kernel, roster, simConfig }: CrowdState, mask: Mask, first: number, length: number): void {
  const { agent, size } = kernel.drawn.views;
  const { count } = roster;
  const { transformScale } = simConfig;
  const scales = roster.valuesOf('scale');
  // V8 tests an array against undefined in one instruction, and for truth in ten.
  for (let k = 0; k < length; k++) {
    const index = mask === undefined ? first + k : mask[first + k];
    const isAgent = index >= 0 && index < count;
    agent[k] = isAgent ? index : -1;
    size[k] = isAgent ? (scales === undefined ? transformScale : transformScale * (scales[index] || 1)) : 0;
  }
}

/** For drawing under `fixedStep`, each place is moved back toward that of the step before, by the frame time not yet simulated. */
function placeGetter(width: number, isDrawn: boolean): Getter<Float32Array> {
  return (crowd, mask, out) => {
    const { kernel, roster, simConfig, space, stores } = crowd;
    const { agent, values } = kernel.drawn.views;
    const total = mask?.length ?? roster.count;
    const result = outputOf(Float32Array, width * total, out);
    const lag = isDrawn && simConfig.fixedStep > 0 && roster.extras.has('previousPlaces') ? 1 - crowd.clock.blend : 0;
    const isTilted = simConfig.alignTransformsToGround && roster.extras.has('groundNormals');
    const apart = stores.apartFields & (PLACE_FIELD | HEIGHT_FIELD);
    const isBulk = BULK_SHARE * total > roster.count;
    if (apart && isBulk) stores.copyIn(0, roster.count, apart);
    for (let first = 0; first < total; first += values.length / width) {
      const count = Math.min(values.length / width, total - first);
      listBatch(crowd, mask, first, count);
      for (let k = 0; apart && !isBulk && k < count; k++)
        if (agent[k] >= 0) stores.copyIn(agent[k], agent[k] + 1, apart);
      kernel.code.writePlaces(count, width, space.heightAt, stores.fields & HEIGHT_FIELD, lag);
      if (width === MATRIX) writePoses(kernel, count, space, isTilted);
      // A view of the last, shorter batch would be garbage in every frame.
      if (count * width === values.length) result.set(values, first * width);
      else for (let k = 0; k < count * width; k++) result[first * width + k] = values[k];
    }
    return result;
  };
}

export const positions = placeGetter(3, false);
export const renderPositions = placeGetter(3, true);
export const transforms = placeGetter(MATRIX, true);
