import { addComponent, addEntity, createWorld, removeComponent } from 'bitecs';
import { DT, cross, orderScene, spawnScene, type Scene } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { bytesHeldBy, garbageOf } from '../heap.js';
import type { Section } from '../section.js';

const AGENTS = 100_000;
const STEADY_TICKS = 1000;

function runningCrowd(scene: Scene, ticks: number): CrowdActor {
  const crowd = new CrowdActor();
  spawnScene(crowd, scene);
  orderScene(crowd, scene);
  for (let tick = 0; tick < ticks; tick++) crowd.simTick(DT);
  return crowd;
}

/** bitECS's own bookkeeping for agents that had the six components, without data, and then set off. */
function bareWorld(count: number): object {
  const world = createWorld();
  const settled = {};
  const components = [{}, {}, {}, {}, {}, settled];
  for (let made = 0; made < count; made++) {
    const entity = addEntity(world);
    for (const component of components) addComponent(world, entity, component);
    removeComponent(world, entity, settled);
  }
  return world;
}

export const memory: Section = {
  name: 'memory',
  title: 'bytes an agent, and garbage',
  async run({ report }) {
    const scene = cross(AGENTS);
    const bare = await bytesHeldBy(() => bareWorld(AGENTS));
    const ours = await bytesHeldBy(() => runningCrowd(scene, 10));
    report.figure("bitECS's own, an agent", bare.bytes / AGENTS, 'B');
    report.atMost(`beyond that, measured on ${scene.name}`, (ours.bytes - bare.bytes) / AGENTS, 300, 'B');
    report.figure('as getStats() counts it', ours.made.getStats().agentBytes / AGENTS, 'B');
    ours.made.dispose();

    const crowd = runningCrowd(cross(10_000), 600);
    const { collections, bytes } = garbageOf(() => {
      for (let tick = 0; tick < STEADY_TICKS; tick++) crowd.simTick(DT);
    });
    crowd.dispose();
    report.atMost(`garbage collections in ${STEADY_TICKS} ticks of cross 10000`, collections, 0);
    if (collections === 0) report.figure('heap growth, a tick', bytes / STEADY_TICKS, 'B');
  },
};
