import type { Work } from '../base/work.js';
import { assignSites } from './assign.js';
import { findSites } from './findSites.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** Slots for members of one size, or treated so. */
export function* planUniform(request: FormationRequest, terrain: FormationGround, radius: number): Work<Slots> {
  const sites = yield* findSites(request, terrain, {
    count: request.count,
    radius,
    pitch: 2 * radius * request.spacing,
  });
  return yield* assignSites(request, request, sites);
}
