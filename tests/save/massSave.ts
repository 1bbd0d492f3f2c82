// The classes that version-1-mass.crowd was made with, and how its values are read. The maker and the test share them.
import {
  type CrowdActor,
  HordeMovement,
  MassView,
  type MoveContext,
  type Movement,
  PedestrianMovement,
  type StepContext,
  SwarmMovement,
  TrafficMovement,
  WildlifeMovement,
} from '../../src/index.js';

const line = (fromX: number, fromY: number, toX: number, toY: number) => ({
  points: [
    { x: fromX, y: fromY },
    { x: toX, y: toY },
  ],
});

/** Keeps a tally of its moves and a mark of its own after its parent's state floats, and two shared floats. */
export class TaggedWildlife extends WildlifeMovement {
  readonly firstSlot: number;

  constructor() {
    super();
    this.firstSlot = this.stateFloats;
    this.stateFloats += 2;
    this.sharedFloats = 2;
  }

  override beginStep(step: StepContext): void {
    super.beginStep(step);
    step.shared[0]++;
  }

  override move(m: MoveContext): void {
    super.move(m);
    m.setState(this.firstSlot, m.getState(this.firstSlot) + 1);
    if (m.getState(this.firstSlot + 1) === 0) {
      m.setState(this.firstSlot + 1, ++m.shared[1] + 0.5);
      m.setScale(1 + m.shared[1] / 4);
    }
    m.setCustomData(0, m.getState(this.firstSlot + 1));
  }
}

/** By kind name. Two pairs of kinds share an instance, and so its shared floats. */
export function createMovements() {
  const horde = new HordeMovement();
  const traffic = new TrafficMovement({
    lanes: [line(-600, 3000, 1500, 3000), line(0, 2400, 0, 4500)],
    atEnd: 'stop',
  });
  return {
    zombie: horde,
    climber: horde,
    bat: new SwarmMovement(),
    deer: new WildlifeMovement(),
    walker: new PedestrianMovement({ walkways: [line(-3000, -600, -3000, 600), line(-3600, 0, -2400, 0)] }),
    car: traffic,
    van: traffic,
    tagged: new TaggedWildlife(),
  };
}

/** The ids of the agents. Each is also its index in the save. */
export const AGENTS = {
  nearZombies: [0, 1],
  farZombies: [2, 3],
  proxyByDistance: 4,
  keptProxy: 5,
  proxyByImpact: 6,
  orderedZombie: 7,
  climber: 8,
  bats: [9, 10, 11],
  deer: [12, 13, 14],
  walkers: [15, 16, 17],
  cars: [18, 19],
  vans: [20, 21],
  tagged: [22, 23],
  crates: [24, 25],
  withoutKind: 26,
};

/** The shortest decimals that give the same 32-bit float. */
function shorten(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

const list = (values: ArrayLike<number>) => Array.from(values, (value) => shorten(value) + 0);

/** What the getters give. */
export function readGetters(crowd: CrowdActor) {
  const mass = new MassView(crowd);
  const cellAt = ([x, y]: number[]) => {
    const { col, row, blocked, canClimb, canFall, height } = mass.getNavCell(x, y);
    return [col, row, blocked, canClimb, canFall, height];
  };
  return {
    clock: [crowd.getStepCount(), mass.getSimulatedTime()],
    ids: list(crowd.getAgentsIds()),
    kinds: list(crowd.getAgentKinds()),
    positions: list(crowd.getAgentPositions()),
    velocities: list(crowd.getAgentVelocities()),
    headings: list(crowd.getAgentHeadings()),
    // On level ground, this entry of a transform is the scale.
    scales: list(crowd.getAgentTransforms().filter((_, k) => k % 16 === 10)),
    speeds: list(crowd.getAgentSpeeds()),
    radii: list(crowd.getAgentRadii()),
    teams: list(crowd.getAgentTeams()),
    orderStates: list(crowd.getAgentOrderStates()),
    settled: list(crowd.getAgentSettled()),
    ages: list(mass.getAgentAges()),
    animations: list(mass.getAgentAnimations()),
    animationClips: list(mass.getAgentAnimationClips()),
    animationStarts: list(mass.getAgentAnimationStarts()),
    customData: [0, 1].map((slot) => list(mass.getAgentCustomData(slot))),
    proxies: list(mass.getProxyAgents()),
    wallTiles: list(crowd.getWallTiles()),
    navBounds: mass.getNavBounds(),
    navCells: [
      [450, 50],
      [450, 550],
      [-450, -450],
      [-250, -250],
      [9000, 9000],
    ].map(cellAt),
  };
}

export const readTargets = (crowd: CrowdActor) => ({
  targets: list(crowd.getAgentTargets()),
  navGoals: list(crowd.getAgentNavGoals()),
});

/**
 * What the classes find when they next run: the players and the shared floats in the next step, and each agent's state
 * floats at its next move. Runs the crowd on, and ends the order and the proxies, which keep agents from their classes.
 */
export function readClasses(crowd: CrowdActor, movements: Record<string, Movement>) {
  const shared: Record<string, number[]> = {};
  const states: Record<number, number[]> = {};
  let players: number[][] | undefined;
  for (const movement of new Set(Object.values(movements))) {
    const name = Object.keys(movements).find((key) => movements[key] === movement)!;
    const { beginStep, move } = movement;
    movement.beginStep = (step) => {
      players ??= step.players.map((p) => [p.index, p.x, p.y, p.z, p.chaseWeight, p.radius, p.spawnWeight]);
      shared[name] ??= [...step.shared];
      beginStep.call(movement, step);
    };
    movement.move = (m) => {
      states[m.id] ??= list(Array.from({ length: movement.stateFloats }, (_, slot) => m.getState(slot)));
      move.call(movement, m);
    };
  }
  crowd.step();
  crowd.setPlayers([]);
  crowd.stopAgents([AGENTS.orderedZombie]);
  new MassView(crowd).keepAsProxy([AGENTS.keptProxy], false);
  for (let step = 0; step < 150; step++) crowd.step();
  return { players, shared, states };
}

/** Spawns agents of each kind, to show what the kinds give to new ones, whatever the random numbers. */
export function readKinds(crowd: CrowdActor) {
  const mass = new MassView(crowd);
  const distinct = (values: ArrayLike<number>) => [...new Set(list(values))].sort((a, b) => a - b);
  return Array.from({ length: 9 }, (_, kind) => {
    const places = Array.from({ length: 60 }, (_, k) => [1000 + 60 * k, -2000 + 60 * kind, 0]);
    const agents = { ids: crowd.spawnAgents(places.flat(), kind) };
    const speeds = distinct(crowd.getAgentSpeeds(agents));
    return {
      speed: speeds.length > 1 ? 'varies' : speeds[0],
      radius: crowd.getAgentRadii(agents)[0],
      team: crowd.getAgentTeams(agents)[0],
      scale: crowd.getAgentTransforms(agents)[10],
      clips: distinct(mass.getAgentAnimationClips(agents)),
      data: [0, 1].map((slot) => mass.getAgentCustomData(slot, agents)[0]),
    };
  });
}
