import { DT, SPEED, TILE } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import type { MovingAiScenario } from '../../src/maps/index.js';
import { centreOfCell, readLevel } from '../levels.js';
import type { Section } from '../section.js';

const LEVELS = ['arena', 'den312d', 'brc202d', 'Predators', 'deadwaterdrop', '32room_004', 'Berlin_0_256'];
/** Many of its listed lengths are not the optimum of its map. */
const UNRELIABLE_LENGTHS = 'deadwaterdrop';
const SAMPLES = 10;

/** How far a lone agent walks ÷ the listed optimum, or undefined if it doesn't settle at the goal. */
function walkRatio(crowd: CrowdActor, row: MovingAiScenario): number | undefined {
  let { x, y } = centreOfCell(row.start);
  const goal = centreOfCell(row.goal);
  const optimum = row.optimalLength * TILE;
  crowd.spawnAgent({ x, y });
  crowd.setAgentTarget(0, goal);

  const [position, settled] = [new Float32Array(3), new Uint8Array(1)];
  let walked = 0;
  for (let tick = 0; !settled[0] && tick * DT < (3 * optimum) / SPEED + 60; tick++) {
    crowd.simTick(DT);
    crowd.getAgentPositions(undefined, position);
    crowd.getAgentSettled(undefined, settled);
    walked += Math.hypot(position[0] - x, position[1] - y);
    [x, y] = position;
  }
  crowd.removeAgent(0);
  crowd.simTick(DT);
  const left = Math.hypot(goal.x - x, goal.y - y);
  return settled[0] && left <= crowd.config.settleRadius ? (walked + left) / optimum : undefined;
}

export const paths: Section = {
  name: 'paths',
  title: 'a lone agent on sampled Moving AI scenarios',
  needsLevels: true,
  run({ report }) {
    for (const { name, grid, rows } of LEVELS.map(readLevel)) {
      const sampled = Array.from({ length: SAMPLES }, (_, i) => rows[Math.ceil(((i + 1) * rows.length) / SAMPLES) - 1]);
      for (const navigationMode of ['flowField', 'aStar'] as const) {
        const crowd = new CrowdActor({ navigationMode });
        crowd.addWallGrid(grid, { border: true });
        const ratios = sampled.flatMap((row) => walkRatio(crowd, row) ?? []);
        crowd.dispose();
        const mean = ratios.reduce((sum, ratio) => sum + ratio, 0) / ratios.length;
        report.atLeast(`${name}, ${navigationMode}: arrivals`, ratios.length, SAMPLES);
        if (name !== UNRELIABLE_LENGTHS) report.atMost(`${name}, ${navigationMode}: walk ÷ optimum`, mean, 1, '×');
      }
    }
  },
};
