import {
  MOTION_SCENES,
  STANDARD_SCENES,
  cross,
  march,
  sceneBounds,
  spawnScene,
  sweepScene,
} from '../../../scenes/index.js';
import { SWEEP_SIZE, TILE, boundsOf, cellCentre, type Scene, type SceneKind } from '../../../scenes/index.js';
import type { CrowdActor } from '../../index.js';
import { AGENT_COLOURS } from '../view/agentLayer.js';
import { sendAgents } from './sendAgents.js';
import type { DemoScene, SceneRun } from './types.js';

const DESCRIPTIONS: Record<SceneKind, string> = {
  march: 'One block marches 4,000 units east.',
  cross: "Two blocks are each ordered to the other's centre.",
  circle: 'Everybody has an order of their own, to the opposite side of the circle.',
  door: 'A block passes through a gap of eight diameters.',
  corridor: 'Two blocks swap ends through one corridor.',
};

const OWN_SIZES: DemoScene['overrides'] = { radius: 'Agents that have a size of their own keep it.' };

/** Loads a shared scene. Each order gets a team of its own, for its colour alone. */
function start(crowd: CrowdActor, scene: Scene): void {
  spawnScene(crowd, scene);
  const colours = Math.min(AGENT_COLOURS.length, scene.orders.length);
  scene.orders.forEach(({ agents }, order) => {
    crowd.setAgentsTeam(agents, Math.floor((order * colours) / scene.orders.length));
  });
  for (const { agents, goal, shape } of scene.orders) sendAgents(crowd, agents, goal, shape ? { shape } : {});
}

function play(crowd: CrowdActor, scene: Scene): SceneRun {
  start(crowd, scene);
  // By id, so that nobody counts twice, and agents that the player spawns not at all.
  const travelling = new Set<number>(crowd.getAgentsIds());
  const strikeOff = (indices: Int32Array): number =>
    crowd.getAgentsIds(indices).filter((id) => travelling.delete(id)).length;
  let [seconds, arrived] = [0, 0];
  crowd.on('agentsReachedGoal', (indices) => (arrived += strikeOff(indices)));
  crowd.on('agentsRemoved', strikeOff);
  return {
    view: sceneBounds(scene, 300),
    update(dt) {
      if (travelling.size > 0) seconds += dt;
    },
    status: () =>
      `${arrived.toLocaleString('en')} of ${(arrived + travelling.size).toLocaleString('en')} arrived in ${seconds.toFixed(1)} s`,
  };
}

function benchmark(id: string, title: string, description: string, make: () => Scene): DemoScene {
  return { id, title, group: 'Benchmark scenes', description, setUp: ({ crowd }) => play(crowd, make()) };
}

const randomMaps: DemoScene = {
  id: 'sweep',
  title: 'random maps',
  group: 'Benchmark scenes',
  description: "The benchmark's sweep of seeded maps, groups and orders. Some goals lie in walls or out of reach.",
  overrides: { ...OWN_SIZES, formationShape: 'Each group has a shape of its own. This shapes only your orders.' },
  setUp({ crowd, recall, remember, restart }) {
    const asked = Number(recall('seed'));
    const seed = Number.isInteger(asked) && asked >= 0 && asked < SWEEP_SIZE ? asked : 0;
    const scene = sweepScene(seed);
    start(crowd, scene);
    const next = (): void => {
      remember('seed', String((seed + 1) % SWEEP_SIZE));
      restart();
    };
    return {
      view: boundsOf([...scene.agents, ...scene.walls.map(({ x, y }) => cellCentre(x, y))], TILE),
      actions: [{ code: 'KeyN', name: 'Next map', tip: 'Go on to the next seed', run: next }],
      status: () => `Seed ${seed}`,
    };
  },
};

export const BENCHMARK_SCENES: DemoScene[] = [
  benchmark('march', 'march 1,000', DESCRIPTIONS.march, () => march(1000)),
  ...MOTION_SCENES.map(({ kind, count }) =>
    benchmark(kind, `${kind} ${count.toLocaleString('en')}`, DESCRIPTIONS[kind], () => STANDARD_SCENES[kind](count)),
  ),
  {
    ...benchmark(
      'cross-mixed',
      'cross 1,000, radii 8 to 45',
      `${DESCRIPTIONS.cross} The large push the small aside.`,
      () => cross(1000, { radii: { min: 8, max: 45 } }),
    ),
    overrides: OWN_SIZES,
  },
  benchmark('cross-10000', 'cross 10,000', DESCRIPTIONS.cross, () => cross(10_000)),
  randomMaps,
];

export const hundredThousand: DemoScene = {
  id: '100000',
  title: '100,000 agents',
  group: 'Showcase',
  description: 'Two blocks of 50,000 walk through each other, and every agent avoids its neighbours. Zoom in.',
  setUp({ crowd }) {
    // One substep a frame: catching up after a slow frame would only make the next one slower.
    crowd.config.maxDeltaSeconds = 1 / 30;
    return play(crowd, cross(100_000));
  },
};
