import { passOf } from '../agents/profiles.js';
import type { AgentScope } from '../agents/scope.js';
import { FLYING } from '../kernel/generated/layout.js';
import type { LevelScope } from '../level/scope.js';

/**
 * A build is one number for all that decides an agent's way: its pass × 4096, plus its radius in sixteenths of a unit,
 * rounded down so that what fits a gap is routed through it. A flyer's is `FLYER`.
 */
export const FLYER = -1;
const PASS_SHIFT = 12;

export function buildOf(crowd: AgentScope & LevelScope, index: number): number {
  const { flags, radius } = crowd.agents;
  return flags[index] & FLYING ? FLYER : (passOf(crowd, index) << PASS_SHIFT) | (radius[index] * 16);
}

export const radiusOfBuild = (build: number): number => (build === FLYER ? 0 : (build & ((1 << PASS_SHIFT) - 1)) / 16);
export const passOfBuild = (build: number): number => Math.max(build, 0) >> PASS_SHIFT;
