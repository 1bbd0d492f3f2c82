import type { Vector } from '../../../scenes/index.js';
import { spotsOf } from '../../../scenes/meshes.js';
import type { CrowdActor } from '../../index.js';

export interface Journey {
  corners: Vector[];
  /** If nobody gets in its way. */
  seconds: number;
}

/** The way left to the first of these agents that has an order. It takes a search, so it is for small levels. */
export function findJourney(crowd: CrowdActor, indices: readonly number[]): Journey | undefined {
  if (indices.length === 0) return undefined;
  const agent = indices[crowd.getAgentSettled(indices).indexOf(0)];
  if (agent === undefined) return undefined;
  const corners = spotsOf(crowd.getAgentPath(agent));
  const [speed] = crowd.getAgentSpeeds([agent]);
  if (corners.length < 2 || speed === 0) return undefined;
  // The demo's areas and links keep their default costs, so a cost is the way that takes as long on plain ground.
  const { cost } = crowd.findPath(corners[0], corners.at(-1)!, {
    radius: crowd.getAgentRadii([agent])[0],
    team: crowd.getAgentTeams([agent])[0],
    profile: crowd.getAgentProfiles([agent])[0],
  });
  return { corners, seconds: cost / speed };
}
