import { describe, expect, it } from 'vitest';
import {
  cellCentre,
  describeMotion,
  loadScene,
  measureMotion,
  MOTION_SCENES,
  STANDARD_SCENES,
  SWEEP_SECONDS,
  sweepScene,
} from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { readMovingAiMap, readMovingAiScenarios } from '../../src/maps/index.js';
import { describeWithData, readData } from '../support/data.js';
import { distance, Watch } from './watch.js';

describe('the standard scenes', () => {
  it.each([...MOTION_SCENES])('meets the motion targets on $kind $count', ({ kind, count, t95, reversals }) => {
    const scene = STANDARD_SCENES[kind](count);
    const motion = measureMotion(loadScene(new CrowdActor(), scene), scene);
    const summary = describeMotion(motion);
    expect(motion, summary).toMatchObject({ arrived: 1, inWalls: 0, drift: 0 });
    expect(motion.t95, summary).toBeLessThanOrEqual(t95);
    expect(motion.overlapP99, summary).toBeLessThanOrEqual(0.04);
    expect(motion.overlapMax, summary).toBeLessThanOrEqual(0.2);
    expect(motion.reversalRate, summary).toBeLessThanOrEqual(reversals);
    expect(motion.topSpeed, summary).toBeLessThanOrEqual(1.5);
  });

  it('does not turn a whole block back when two overfill a wide corridor', () => {
    const scene = STANDARD_SCENES.corridor(400);
    const motion = measureMotion(loadScene(new CrowdActor(), scene), scene);
    // A block that backs out as one needs over 65 s.
    expect(motion.t95, describeMotion(motion)).toBeLessThanOrEqual(60);
  });

  it.each([0, 30, 45, 200])(
    'lets two wide crowds comb through each other, turned by %i° and far from the origin',
    (rotation) => {
      const scene = STANDARD_SCENES.cross(2400, { rotation, offset: { x: 123_456, y: -54_321 } });
      const motion = measureMotion(loadScene(new CrowdActor(), scene), scene, { maxSeconds: 27 });
      // The walk alone takes 18 s, and blocks that pivot round each other take over 40.
      expect(motion.t95, describeMotion(motion)).toBeLessThanOrEqual(27);
    },
  );

  it.each([0, 20, 37, 49, 54, 55, 85, 88, 92, 108, 289])('brings everybody to rest on random map %i', (seed) => {
    const scene = sweepScene(seed);
    const motion = measureMotion(loadScene(new CrowdActor(), scene), scene, { maxSeconds: SWEEP_SECONDS });
    expect(motion).toMatchObject({ inWalls: 0, notFinite: 0, drift: 0 });
    expect(motion.settledAt).toBeLessThan(SWEEP_SECONDS);
  });
});

describeWithData('a lone agent on Moving AI maps', () => {
  describe.each(['flowField', 'aStar'] as const)('in %s mode', (navigationMode) => {
    it.each(['arena', 'den312d', 'Berlin_0_256', '32room_004'])('walks near the optimum on %s', (name) => {
      const watch = new Watch({ navigationMode });
      watch.crowd.addWallGrid(readMovingAiMap(readData(`movingai/${name}.map`)), { border: true });
      const rows = readMovingAiScenarios(readData(`movingai/${name}.map.scen`)).filter((row) => row.optimalLength > 20);
      watch.add(0, 0);
      const ratios = [0.05, 0.15, 0.3].map((share) => {
        const { start, goal, optimalLength } = rows[Math.floor(share * rows.length)];
        let [last, walked] = [cellCentre(start.x, start.y), 0];
        watch.crowd.setAgentsPosition([0], [last.x, last.y, 0]);
        watch.crowd.setAgentTarget(0, cellCentre(goal.x, goal.y));
        watch.settle(watch.time + optimalLength, () => {
          walked += distance(last, watch.place(0));
          last = watch.place(0);
        });
        expect(last).toEqual(cellCentre(goal.x, goal.y));
        return walked / (40 * optimalLength);
      });
      expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThanOrEqual(1.05);
    });
  });
});
