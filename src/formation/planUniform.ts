import { assignSites } from './assign.js';
import { findSites } from './findSites.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** Slots for members of one size, or treated so. */
export function planUniform(request: FormationRequest, terrain: FormationGround, radius: number): Slots {
  const sites = findSites(request, terrain, { count: request.count, radius, pitch: 2 * radius * request.spacing });
  return assignSites(request, request, sites);
}
