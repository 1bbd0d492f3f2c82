import { centreOfCell, type Level, readLevel } from '../levels.js';
import type { Section } from '../section.js';
import { median, milliseconds } from '../timing.js';
import { againstDijkstra, crowdOn, MODES, readUnevenLevel, sampleRows, UNEVEN_LEVELS } from './routingScenes.js';

/** Each is 512 × 512. */
const LARGE_LEVELS = ['Predators', '32room_004'];
const TIMED_ROWS = 200;
const WALKED_ROWS = 40;

function medianPathTime(level: Level): number {
  const crowd = crowdOn(level);
  const times = sampleRows(level, TIMED_ROWS).map(({ start, goal }) =>
    milliseconds(() => crowd.findPath(centreOfCell(start), centreOfCell(goal))),
  );
  crowd.dispose();
  return median(times);
}

export const routing: Section = {
  name: 'routing',
  title: 'the time that findPath takes, and routes over swamps and roads against Dijkstra',
  needsLevels: true,
  run(bench) {
    const { report } = bench;
    const detour = bench.detourTick(100);
    report.figure('D(100)', detour, 'ms');
    for (const name of LARGE_LEVELS)
      report.atMost(`${name}: findPath ÷ D(100)`, medianPathTime(readLevel(name)) / detour, 1, '×');
    report.figure(
      'Predators with areas: findPath ÷ D(100)',
      medianPathTime(readUnevenLevel('Predators')) / detour,
      '×',
    );
    for (const level of UNEVEN_LEVELS.map(readUnevenLevel)) {
      const { walks, paths } = againstDijkstra(level, sampleRows(level, WALKED_ROWS, 20));
      for (const mode of MODES) report.atMost(`${level.name}, ${mode}: time ÷ Dijkstra's`, walks(mode), 1.05, '×');
      report.atMost(`${level.name}, findPath: cost ÷ Dijkstra's`, paths(), 1.02, '×');
    }
  },
};
