import type { Motion } from '../scenes/index.js';
import type { Report } from './report.js';

/** Reports a scene's motion against the full targets. */
export function reportMotion(report: Report, name: string, motion: Motion, allowedT95: number): void {
  report.atLeast(`${name}: arrived`, 100 * motion.arrived, 100, '%');
  report.atMost(`${name}: t95`, motion.t95, allowedT95, 's');
  report.atMost(`${name}: overlap p99`, motion.overlapP99, 0.04);
  report.atMost(`${name}: overlap max`, motion.overlapMax, 0.2);
  report.atMost(`${name}: centres ever in a wall`, motion.inWalls + motion.notFinite, 0);
  report.atMost(`${name}: top speed, pushes included`, motion.topSpeed, 1.5, '×');
  report.figure(`${name}: all settled at`, motion.settledAt, 's');
  report.atMost(`${name}: farthest walk in the 5 s after all settle`, motion.drift, 0);
  report.figure(`${name}: sideways reversals`, motion.reversalRate, '/s');
}
