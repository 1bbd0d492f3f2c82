import { createWorld } from 'bitecs';
import { cross, door, loadScene, march, measureMotion, type Scene, type Space } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { loadOurs, type Section } from '../section.js';
import { medianTicks } from '../timing.js';

const METRES_Y_UP: Space = { unitScale: 0.01, upAxis: 'y' };

function arrivalTime(scene: Scene, space: Space): number {
  const simulator = loadScene(new CrowdActor({}, space), scene, space);
  const { t95 } = measureMotion(simulator, scene);
  simulator.dispose();
  return t95;
}

export const worlds: Section = {
  name: 'worlds',
  title: "the game's own Position store, and metres with y up",
  run({ report }) {
    const scene = cross(10_000);
    const field = (): Float32Array => new Float32Array(scene.agents.length + 1);
    const guest = new CrowdActor({}, { world: createWorld(), Position: { x: field(), y: field(), z: field() } });
    const [own, typed] = medianTicks([loadOurs(scene), loadScene(guest, scene)]);
    report.atMost("cross 10000 with the game's typed arrays ÷ with our own", typed / own, 1.15, '×');

    for (const walk of [march(100), door(500), cross(1000)]) {
      const difference = Math.abs(arrivalTime(walk, METRES_Y_UP) / arrivalTime(walk, {}) - 1);
      report.atMost(`${walk.name}: t95 in metres and y-up differs by`, 100 * difference, 2, '%');
    }
  },
};
