import type { Work } from '../base/work.js';
import { createSlots } from './layout.js';
import { planMixed } from './planMixed.js';
import { planUniform } from './planUniform.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** A slot for each member: distinct, on ground that can be walked to from the anchor, and in the members' arrangement. */
export function* planFormation(request: FormationRequest, terrain: FormationGround): Work<Slots> {
  const { count, radius } = request;
  if (count <= 1) {
    const slots = createSlots(count);
    slots.x.fill(request.anchorX);
    slots.y.fill(request.anchorY);
    return slots;
  }
  let smallest = Infinity;
  let largest = 0;
  for (let i = 0; i < count; i++) {
    if (radius[i] < smallest) smallest = radius[i];
    if (radius[i] > largest) largest = radius[i];
  }
  return yield* smallest === largest || request.columns
    ? planUniform(request, terrain, largest)
    : planMixed(request, terrain, smallest, largest);
}
