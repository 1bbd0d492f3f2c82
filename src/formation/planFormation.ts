import { assignSites } from './assign.js';
import { findSites } from './findSites.js';
import { createSlots } from './layout.js';
import type { FormationRequest, Slots, Terrain } from './types.js';

/** A slot for each member: distinct, on ground that can be walked to from the anchor, and in the members' arrangement. */
export function planFormation(request: FormationRequest, terrain: Terrain): Slots {
  const { count } = request;
  if (count <= 1) {
    const slots = createSlots(count);
    slots.x.fill(request.anchorX);
    slots.y.fill(request.anchorY);
    return slots;
  }
  let radius = 0;
  for (let i = 0; i < count; i++) radius = Math.max(radius, request.radius[i]);
  const sites = findSites(request, terrain, { count, radius, pitch: 2 * radius * request.spacing });
  return assignSites(request, request, sites);
}
