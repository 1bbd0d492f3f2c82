import { MOTION_SCENES, STANDARD_SCENES, describeMotion } from '../../scenes/index.js';
import type { Motion, Scene, Simulator } from '../../scenes/index.js';
import { loadDetour } from '../peers/detour.js';
import { loadNavcat } from '../peers/navcat.js';
import { loadYuka } from '../peers/yuka.js';
import type { Report } from '../report.js';
import { recordMotion, type Section } from '../section.js';

/** navcat takes minutes over a scene with more agents than this. */
const NAVCAT_QUICK_LIMIT = 250;

const motionScenes = (): Scene[] => MOTION_SCENES.map(({ kind, count }) => STANDARD_SCENES[kind](count));

function reportPeer(report: Report, peer: string, load: (scene: Scene) => Simulator, scene: Scene): Motion {
  const motion = recordMotion(load(scene), scene, `${scene.name} ${peer}`);
  report.note(`${scene.name}: ${peer}`, describeMotion(motion), motion);
  return motion;
}

export const peers: Section = {
  name: 'peers',
  title: 'motion beside the peers, whose agents each have a fixed target',
  run(bench) {
    const { report } = bench;
    for (const scene of motionScenes()) {
      const ours = bench.ourMotion(scene);
      report.note(`${scene.name}: bitecs-crowd`, describeMotion(ours), ours);
      const detour = reportPeer(report, 'DetourCrowd', loadDetour, scene);
      if (scene.agents.length <= NAVCAT_QUICK_LIMIT) reportPeer(report, 'navcat', loadNavcat, scene);
      if (scene.walls.length === 0) reportPeer(report, 'Yuka', loadYuka, scene);
      report.atMost(`${scene.name}: sideways reversals (DetourCrowd's)`, ours.reversalRate, detour.reversalRate, '/s');
    }
  },
};

export const largePeers: Section = {
  name: 'navcat',
  title: "navcat's motion on the larger scenes",
  onRequest: true,
  run({ report }) {
    for (const scene of motionScenes()) {
      if (scene.agents.length > NAVCAT_QUICK_LIMIT) reportPeer(report, 'navcat', loadNavcat, scene);
    }
  },
};
