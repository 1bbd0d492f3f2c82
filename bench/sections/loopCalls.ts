import { DT } from '../../scenes/index.js';
import { CrowdActor, type Point } from '../../src/index.js';

/** Wide enough for a wall tile between four agents. */
const SPACING = 120;
const TILE = 40;
/** The level's one wall, in tiles, and a place that it hides from all agents. */
const WALL = [-3, -3] as const;
const BEHIND_WALL = { x: -140, y: -140 };

/** Gives a level its one wall. */
export type Ground = (crowd: CrowdActor) => unknown;

export const TILE_WALL: Ground = (crowd) => crowd.addWallTile(...WALL);
export const EXACT_WALL: Ground = (crowd) =>
  crowd.addObstacle({ x: WALL[0] * TILE, y: WALL[1] * TILE, width: TILE, height: TILE }, { exact: true });

/** One call for one agent, which stands at `at`. */
export type Call = (crowd: CrowdActor, index: number, at: Point) => unknown;

const beside = ({ x, y }: Point): Point => ({ x: x + SPACING, y });
const plot = ({ x, y }: Point) => ({ x: x + TILE, y: y + TILE, width: TILE, height: TILE });

/** Calls that name one agent. */
export const AGENT_CALLS: Record<string, Call> = {
  target: (crowd, index, at) => crowd.setAgentTarget(index, beside(at)),
  outOfSight: (crowd, index) => crowd.setAgentTarget(index, BEHIND_WALL),
  party: (crowd, index, at) => crowd.setAgentsTarget([index, index ^ 2], beside(at)),
  queue: (crowd, index, at) => crowd.setAgentTarget(index, beside(at), { queue: true }),
  matchSpeed: (crowd, index, at) => crowd.setAgentTarget(index, beside(at), { matchSpeed: true }),
  follow: (crowd, index) => crowd.setAgentsFollow([index], { entity: crowd.getAgentEntity(index ^ 1) }),
  approach: (crowd, index, at) => crowd.setAgentsApproach([index], plot(at)),
  patrol: (crowd, index, at) => crowd.setAgentsPatrol([index], [beside(at), at]),
  moveVelocity: (crowd, index) => crowd.setAgentsMoveVelocity([index], { x: 50, y: 0 }),
  stop: (crowd, index) => crowd.stopAgents([index]),
  pause: (crowd, index) => crowd.setAgentsPaused([index], true),
  hold: (crowd, index) => crowd.setAgentsHold([index], true),
  freeze: (crowd, index) => crowd.setAgentSpeed(index, 0),
  radius: (crowd, index) => crowd.setAgentsRadius([index], 12),
  team: (crowd, index) => crowd.setAgentsTeam([index], 1),
  profile: (crowd, index) => crowd.setAgentsProfile([index], 0),
  kind: (crowd, index) => crowd.setAgentsKind([index], 0),
  animation: (crowd, index) => crowd.setAgentsAnimation([index], 1),
  customData: (crowd, index) => crowd.setAgentsCustomData([index], 0, 1),
  teleport: (crowd, index, { x, y }) => crowd.setAgentsPosition([index], [x + 10, y, 0]),
  impulse: (crowd, index) => crowd.addAgentsImpulse([index], { x: 50, y: 0 }),
  deactivate: (crowd, index) => crowd.setAgentsActive([index], false),
  spawn: (crowd, _, { x, y }) => crowd.spawnAgent({ x: x + SPACING / 2, y }),
  remove: (crowd, index) => crowd.removeAgent(index),
  read: (crowd, index) => crowd.getAgentTransforms({ ids: [crowd.getAgentId(index)] }),
  path: (crowd, index) => [crowd.getAgentPath(index ^ 1), crowd.getAgentDistances([index ^ 1])],
};

/** Calls that ask about one small place. */
export const PLACE_CALLS: Record<string, Call> = {
  isBlocked: (crowd, _, at) => crowd.isBlocked(at),
  isReachable: (crowd, _, at) => crowd.isReachable(at, beside(at)),
  findPath: (crowd, _, at) => crowd.findPath(at, beside(at)),
  nearestWalkable: (crowd, _, at) => crowd.getNearestWalkable(at),
  raycastWalls: (crowd, _, at) => crowd.raycastWalls(at, beside(at)),
};

/** Calls that change one small place. Each returns what undoes it. */
export const EDIT_CALLS: Record<string, (...args: Parameters<Call>) => () => void> = {
  wallTile: (crowd, _, { x, y }) => {
    crowd.addWallTile(x / TILE + 1, y / TILE + 1);
    return () => crowd.removeWallTile(x / TILE + 1, y / TILE + 1);
  },
  obstacle: (crowd, _, at) => crowd.addObstacle(plot(at)),
  exactObstacle: (crowd, _, at) => crowd.addObstacle(plot(at), { exact: true }),
  gate: (crowd, _, at) => crowd.addObstacle(plot(at), { openTo: { teams: [1] } }),
  area: (crowd, _, at) => crowd.addArea(plot(at), { speed: 0.5 }),
  link: (crowd, _, at) => crowd.addLink({ from: at, to: beside(at) }),
};

/** The same edits, each undone by the next, so that the level does not grow with the agents. */
export const MOVING_EDITS: Record<string, Call> = Object.fromEntries(
  Object.entries(EDIT_CALLS).map(([name, edit]) => {
    const undoers = new WeakMap<CrowdActor, () => void>();
    const move: Call = (crowd, index, at) => {
      undoers.get(crowd)?.();
      undoers.set(crowd, edit(crowd, index, at));
    };
    return [`moving ${name}`, move];
  }),
);

/** Calls that select by place. They look at every agent, since the game may have written any Position. */
export const SELECTIONS: Record<string, Call> = {
  inRadius: (crowd, _, at) => crowd.getAgentsInRadius(at, 50),
  nearestAgents: (crowd, _, at) => crowd.getNearestAgents(at, 2),
  nearestEnemies: (crowd, index) => crowd.getNearestEnemies([index], 200),
  raycastAgents: (crowd, _, at) => crowd.raycastAgents(at, beside(at)),
};

/** Processor time, which other processes disturb less than they do the clock. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Makes one call for each agent, of each sort in turn. It stops early, and gives Infinity, once it is past
 * `limit` milliseconds.
 */
export function loopTime(ground: Ground, calls: Call[], count: number, limit = Infinity): number {
  const cols = Math.ceil(Math.sqrt(count));
  const places = Array.from({ length: count }, (_, k) => ({
    x: SPACING * (k % cols),
    y: SPACING * Math.floor(k / cols),
  }));
  const crowd = new CrowdActor();
  crowd.defineProfile({ mass: 2 });
  crowd.defineKind();
  ground(crowd);
  crowd.spawnAgents(places.flatMap(({ x, y }) => [x, y, 0]));
  crowd.simTick(DT);
  const start = cpuMilliseconds();
  const isLate = places.some((at, index) => {
    calls[index % calls.length](crowd, index, at);
    return index % 100 === 99 && cpuMilliseconds() - start > limit;
  });
  const time = cpuMilliseconds() - start;
  crowd.dispose();
  return isLate ? Infinity : time;
}
