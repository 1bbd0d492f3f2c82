import { DT, MOTION_SCENES, STANDARD_SCENES, cross, type Scene } from '../../scenes/index.js';
import { reportMotion } from '../motionTargets.js';
import { loadOurs, recordMotion, type Section } from '../section.js';

export const motion: Section = {
  name: 'motion',
  title: 'our motion on the four scenes and on cross 10000, with trails drawn to artifacts/',
  run(bench) {
    for (const { kind, count, t95 } of MOTION_SCENES) {
      const scene = STANDARD_SCENES[kind](count);
      reportMotion(bench.report, scene.name, bench.ourMotion(scene), t95);
    }
    const large = cross(10_000);
    const { t95, settledAt, overlapP99 } = recordMotion(loadOurs(large), large, large.name, { maxSeconds: 150 });
    bench.report.atMost(`${large.name}: t95`, t95, 65, 's');
    bench.report.atMost(`${large.name}: all settled at`, settledAt, 85, 's');
    bench.report.atMost(`${large.name}: overlap p99`, overlapP99, 0.08);
  },
};

export const variants: Section = {
  name: 'variants',
  title: 'the same scenes turned, halved, doubled, at 30 Hz and with mixed radii',
  run({ report }) {
    const run = (scene: Scene, suffix: string, allowed: number, dt = DT): void => {
      const name = scene.name + suffix;
      reportMotion(report, name, recordMotion(loadOurs(scene), scene, name, { dt, maxSeconds: 3 * allowed }), allowed);
    };
    for (const { kind, count, t95 } of MOTION_SCENES) {
      const make = STANDARD_SCENES[kind];
      const [usual, doubled] = [make(count), make(2 * count)];
      if (usual.walls.length === 0) run(make(count, { rotation: 30 }), ' turned 30°', t95);
      run(make(count / 2), '', t95);
      // Twice the agents double a queue and the circle's width, but only deepen the blocks of `cross`.
      const growth = kind === 'cross' ? distanceOf(doubled) / distanceOf(usual) : 2;
      run(doubled, '', growth * t95);
      run(usual, ' at 30 Hz', t95, 1 / 30);
    }

    const scene = cross(1000, { radii: { min: 8, max: 45 } });
    const name = `${scene.name} with radii 8 to 45`;
    const mixed = recordMotion(loadOurs(scene), scene, name, { maxSeconds: 240 });
    report.atLeast(`${name}: arrived`, 100 * mixed.arrived, 100, '%');
    report.atMost(`${name}: overlap p99`, mixed.overlapP99, 0.1);
    report.figure(`${name}: t95`, mixed.t95, 's');
  },
};

/** Between the two blocks' centres. */
function distanceOf({ orders: [west, east] }: Scene): number {
  return Math.hypot(west.goal.x - east.goal.x, west.goal.y - east.goal.y);
}
