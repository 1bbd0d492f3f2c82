import { SWEEP_SECONDS, SWEEP_SIZE, describeMotion, measureMotion, sweepScene } from '../../scenes/index.js';
import { loadOurs, recordMotion, type Section } from '../section.js';

export const sweep: Section = {
  name: 'sweep',
  title: `${SWEEP_SIZE} seeded random maps, groups and orders; trails are drawn for those that fail`,
  run({ report }) {
    const options = { maxSeconds: SWEEP_SECONDS };
    const motions = Array.from({ length: SWEEP_SIZE }, (_, seed) => {
      const scene = sweepScene(seed);
      const simulator = loadOurs(scene);
      const motion = measureMotion(simulator, scene, options);
      simulator.dispose();
      if (motion.settledAt === Infinity || motion.inWalls > 0 || motion.notFinite > 0) {
        report.note(scene.name, describeMotion(recordMotion(loadOurs(scene), scene, scene.name, options)), motion);
      }
      return motion;
    });
    const unsettled = motions.filter(({ settledAt }) => settledAt === Infinity);
    report.atMost(`maps on which not everybody settles in ${SWEEP_SECONDS} s`, unsettled.length, 0);
    report.atMost('maps on which somebody enters a wall', motions.filter(({ inWalls }) => inWalls > 0).length, 0);
    report.atMost(
      'maps with a position that is not finite',
      motions.filter(({ notFinite }) => notFinite > 0).length,
      0,
    );
    report.atMost(
      'maps on which somebody moves after all have settled',
      motions.filter(({ drift }) => drift > 0).length,
      0,
    );
  },
};
