import {
  MOTION_SCENES,
  STANDARD_SCENES,
  cross,
  march,
  orderScene,
  sceneBounds,
  spawnScene,
  sweepScene,
} from '../../../scenes/index.js';
import { SWEEP_SIZE, TILE, boundsOf, cellCentre, type Scene, type SceneKind } from '../../../scenes/index.js';
import type { CrowdActor } from '../../index.js';
import { AGENT_COLOURS } from '../view/agentLayer.js';
import type { DemoScene, SceneRun } from './types.js';

const DESCRIPTIONS: Record<SceneKind, string> = {
  march: 'One block marches 4,000 units east.',
  cross: "Two blocks are each ordered to the other's centre.",
  circle: 'Everybody has an order of their own, to the opposite side of the circle.',
  door: 'A block passes through a gap of eight diameters.',
  corridor: 'Two blocks swap ends through one corridor.',
};

/** Loads a shared scene. Each order gets a team of its own, for its colour alone. */
function start(crowd: CrowdActor, scene: Scene): void {
  spawnScene(crowd, scene);
  const colours = Math.min(AGENT_COLOURS.length, scene.orders.length);
  scene.orders.forEach(({ agents }, order) => {
    crowd.setAgentsTeam(agents, Math.floor((order * colours) / scene.orders.length));
  });
  orderScene(crowd, scene);
}

function play(crowd: CrowdActor, scene: Scene): SceneRun {
  start(crowd, scene);
  let [seconds, arrivals] = [0, 0];
  crowd.on('agentsReachedGoal', (indices) => (arrivals += indices.length));
  return {
    view: sceneBounds(scene, 300),
    update(dt) {
      if (arrivals < scene.agents.length) seconds += dt;
    },
    status: () => `${arrivals.toLocaleString('en')} arrivals in ${seconds.toFixed(1)} s`,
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
  setUp({ crowd, wallsChanged }) {
    let seed = 0;
    start(crowd, sweepScene(seed));
    const next = (): void => {
      seed = (seed + 1) % SWEEP_SIZE;
      crowd.resetSimulation();
      start(crowd, sweepScene(seed));
      wallsChanged();
    };
    return {
      view: boundsOf([cellCentre(0, 0), cellCentre(56, 56)], TILE),
      keys: [{ code: 'KeyN', help: 'Next map', run: next }],
      status: () => `Seed ${seed}`,
    };
  },
};

export const BENCHMARK_SCENES: DemoScene[] = [
  benchmark('march', 'march 1,000', DESCRIPTIONS.march, () => march(1000)),
  ...MOTION_SCENES.map(({ kind, count }) =>
    benchmark(kind, `${kind} ${count.toLocaleString('en')}`, DESCRIPTIONS[kind], () => STANDARD_SCENES[kind](count)),
  ),
  benchmark('cross-mixed', 'cross 1,000, radii 8 to 45', DESCRIPTIONS.cross, () =>
    cross(1000, { radii: { min: 8, max: 45 } }),
  ),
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
