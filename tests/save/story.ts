// A seeded game that uses every kind of command. It runs in browsers too.
import { seededRandom } from '../../scenes/random.js';
import { type ActorOptions, CrowdActor, type CrowdConfig, heightfieldGround } from '../../src/index.js';

export const DT = 1 / 60;
export const EVENTS = [
  'agentsSpawned',
  'agentsRemoved',
  'agentsOrdersCanceled',
  'agentsGoalMoved',
  'agentsStuck',
  'agentsReachedGoal',
] as const;

export const hills = heightfieldGround({
  heights: Float32Array.from({ length: 400 }, (_, k) => (k * 37) % 23),
  cols: 20,
  rows: 20,
  cellSize: 100,
  origin: { x: -500, y: -500 },
});
export const grounds = { visibility: hills };

export const everybody = (crowd: CrowdActor) => Array.from({ length: crowd.getAgentCount() }, (_, index) => index);

/** Agents beside a wall with two doors, on hills. */
export function begin(config: Partial<CrowdConfig> = {}, options: ActorOptions = {}, side = 9) {
  const crowd = new CrowdActor({ snapToGround: true, maxGroundTracesPerTick: 25, ...config }, options);
  crowd.addGround(hills);
  for (let y = -8; y < 24; y++) if (y % 9 > 1 || y < 0) crowd.addWallTile(12, y);
  crowd.spawnAgentGrid({ x: 400.123 - 36 * side, y: 0.456 }, side, side, 36);
  crowd.setAgentsTarget(everybody(crowd).slice(side), { x: 800, y: 200 });
  return crowd;
}

/** Gives the commands of one tick, which depend on nothing but the seed, the tick and the number of agents. */
export function command(crowd: CrowdActor, seed: number, tick: number) {
  const random = seededRandom(seed * 100_003 + tick).next;
  const below = (end: number) => Math.floor(random() * end);
  const point = () => ({ x: random() * 1000 - 100, y: random() * 700 - 200 });
  const one = () => below(crowd.getAgentCount());
  const some = () => Array.from({ length: 1 + below(12) }, one);
  const entity = () => crowd.getAgentEntity(one());
  const { Position, Velocity, Slot, Speed } = crowd.components;
  const commands = [
    () => crowd.setAgentsTarget(some(), point()),
    () => crowd.setAgentsTarget(some(), point(), { queue: true, shape: 'wedge', facing: random() * 6 }),
    () => crowd.setAgentsTarget(some(), point(), { interrupt: true, matchSpeed: true, shape: 'box' }),
    () => crowd.setAgentsTarget(some(), point(), { arriveRadius: 80 }),
    () => crowd.setAgentsTarget(some(), { x: 500, y: 180 }, { onUnreachable: 'wait' }),
    () => crowd.setAgentsFollow(some(), { entity: entity(), interrupt: random() < 0.5 }),
    () => crowd.stopAgents(some()),
    () => crowd.setAgentsHold([one(), one()], random() < 0.7),
    () => crowd.setAgentsActive([one()], random() < 0.5),
    () => crowd.setAgentsSpeed([one(), one()], below(5) * 50 - 50),
    () => crowd.setAgentsRadius([one()], below(60) - 5),
    () => crowd.setAgentsTeam(some(), below(3)),
    () => crowd.setTeamRule(below(3), below(3), (['yield', 'block', 'ignore'] as const)[below(3)]),
    () => crowd.addAgentsImpulse(some(), point()),
    () => crowd.setAgentsPosition([one()], [random() * 400, random() * 400, 5]),
    () => crowd.spawnAgentGrid(point(), 2, 2, 20),
    () => crowd.removeAgents([one(), one(), one()]),
    () => crowd.addWallTile(below(24), below(12)),
    () => crowd.removeWallTile(12, below(12)),
    () => crowd.addObstacle({ center: point(), radius: 50 }),
    () => crowd.getObstacleRemovers()[0]?.(),
    () => (crowd.config.speed = 80 + below(80)),
    () => (crowd.config.radius = 12 + below(5)),
    () => (Position.x[entity()] += 33.3),
    () => (Velocity.y[entity()] = 250),
    () => (Slot.x[entity()] += 50),
    () => (Speed.value[entity()] = 60),
  ];
  while (random() < 0.3) commands[below(commands.length)]();
}

/** Plays the ticks from `first` up to `end`. Each tick is followed by its commands, which a save then finds fresh. */
export function play(crowd: CrowdActor, seed: number, first: number, end: number) {
  for (let tick = first; tick < end; tick++) {
    crowd.simTick(tick % 50 === 49 ? 0.08 : DT);
    command(crowd, seed, tick);
  }
  return crowd;
}

export function listen(crowd: CrowdActor) {
  const heard: string[] = [];
  for (const name of EVENTS) crowd.on(name, (indices) => heard.push(`${name} ${crowd.getAgentsIds(indices)}`));
  return heard;
}

/** What the getters show, as plain lists. */
export function observe(crowd: CrowdActor) {
  return {
    ids: [...crowd.getAgentsIds(everybody(crowd))],
    positions: [...crowd.getAgentPositions()],
    velocities: [...crowd.getAgentVelocities()],
    targets: [...crowd.getAgentTargets()],
    goals: [...crowd.getAgentNavGoals()],
    normals: [...crowd.getAgentGroundNormals()],
    headings: [...crowd.getAgentHeadings()],
    settled: [...crowd.getAgentSettled()],
    speeds: [...crowd.getAgentSpeeds()],
    radii: [...crowd.getAgentRadii()],
    states: [...crowd.getAgentOrderStates()],
    teams: [...crowd.getAgentTeams()],
    walls: [...crowd.getWallTiles()],
    obstacles: crowd.getObstacleRemovers().length,
    steps: crowd.getStepCount(),
    config: { ...crowd.config },
  };
}
