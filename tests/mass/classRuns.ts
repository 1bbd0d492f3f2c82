// What the tests of the swarm, traffic, pedestrian and wildlife classes share.
import { CrowdActor, type CrowdConfig, type KindOptions } from '../../src/index.js';

export const DT = 1 / 60;

export interface Spot {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  id: number;
}

/** Every agent is near a player, none is, or the boundary runs through the scene. */
export const DETAIL_DISTANCES = { near: 100_000, far: 0, mixed: 500 };
export type Detail = keyof typeof DETAIL_DISTANCES;
export const DETAILS = Object.keys(DETAIL_DISTANCES) as Detail[];

/** Sets the level of detail, and is nothing else to any class. */
export const onlooker = (x = 0, y = 0) => ({ position: { x, y }, chaseWeight: 0, radius: 0 });

export function startCrowd(detail: Detail, kind: KindOptions, xyz: number[], config: Partial<CrowdConfig> = {}) {
  const crowd = new CrowdActor({ detailDistance: DETAIL_DISTANCES[detail], ...config });
  crowd.setPlayers([onlooker()]);
  crowd.spawnAgents(xyz, crowd.defineKind(kind));
  return crowd;
}

export function block(x: number, y: number, cols: number, rows: number, spacing: number) {
  return Array.from({ length: cols * rows }, (_, k) => [
    x + (k % cols) * spacing,
    y + Math.floor(k / cols) * spacing,
    0,
  ]).flat();
}

export function spots(crowd: CrowdActor): Spot[] {
  const [places, velocities] = [crowd.getAgentPositions(), crowd.getAgentVelocities()];
  return Array.from({ length: crowd.getAgentCount() }, (_, k) => ({
    x: places[3 * k],
    y: places[3 * k + 1],
    z: places[3 * k + 2],
    vx: velocities[3 * k],
    vy: velocities[3 * k + 1],
    id: crowd.getAgentId(k),
  }));
}

/** Calls `look` after every `ticksPerLook` ticks. */
export function run(crowd: CrowdActor, seconds: number, look?: (all: Spot[], time: number) => void, ticksPerLook = 6) {
  for (let tick = 1; tick <= Math.round(seconds / DT); tick++) {
    crowd.simTick(DT);
    if (look && tick % ticksPerLook === 0) look(spots(crowd), tick * DT);
  }
}

type Place = { x: number; y: number };
export const apart = (a: Place, b: Place) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const paceOf = ({ vx, vy }: Spot) => Math.hypot(vx, vy);
export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const middleOf = (all: Place[]) => ({ x: mean(all.map(({ x }) => x)), y: mean(all.map(({ y }) => y)) });
export const quantile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** From each to the nearest other. */
export function nearestGaps(all: Place[]) {
  return all.map((one) =>
    all.reduce((least, other) => (other === one ? least : Math.min(least, apart(one, other))), Infinity),
  );
}

/** From each to the middle of them all. */
export function spreadOf(all: Place[]) {
  const middle = middleOf(all);
  return all.map((one) => apart(one, middle));
}
