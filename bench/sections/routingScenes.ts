// Levels with slow and fast ground, and a plain Dijkstra to hold routes over them against. The tests use these too.
import { DT, seededRandom, SPEED, TILE } from '../../scenes/index.js';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';
import { type MovingAiScenario, readMovingAiMap } from '../../src/maps/index.js';
import { centreOfCell, type Level, readLevel, readLevelFile } from '../levels.js';

const SWAMP = 'S'.charCodeAt(0);
const ROAD = 'R'.charCodeAt(0);
const AREAS: Record<number, { name: string; speed: number }> = {
  [SWAMP]: { name: 'swamp', speed: 0.25 },
  [ROAD]: { name: 'road', speed: 1.6 },
};

export const UNEVEN_LEVELS = ['Berlin_0_256', 'Predators', 'deadwaterdrop'];
export const MODES = ['flowField', 'aStar'] as const;

export interface UnevenLevel extends Level {
  /** A letter's code for each cell. */
  values: Uint8Array;
}

/** A map with its own swamps or, if it has none, with seeded round swamps and straight roads. */
export function readUnevenLevel(name: string): UnevenLevel {
  const level = readLevel(name);
  const { cols, rows } = level.grid;
  const values = Uint8Array.from(readMovingAiMap(readLevelFile(`movingai/${name}.map`)).values!);
  if (values.includes(SWAMP)) return { ...level, values };
  const random = seededRandom(1);
  const paint = (x: number, y: number, value: number): void => {
    if (x >= 0 && y >= 0 && x < cols && y < rows) values[y * cols + x] = value;
  };
  for (let swamp = 0; swamp < (cols * rows) / 1200; swamp++) {
    const [x, y, radius] = [random.integer(0, cols), random.integer(0, rows), random.integer(3, 14)];
    for (let dy = -radius; dy <= radius; dy++)
      for (let dx = -radius; dx <= radius; dx++) if (Math.hypot(dx, dy) <= radius) paint(x + dx, y + dy, SWAMP);
  }
  for (let road = 0; road < (cols * rows) / 4000; road++) {
    const [x, y, length] = [random.integer(0, cols), random.integer(0, rows), random.integer(40, 160)];
    for (let along = -length >> 1; along < length >> 1; along++)
      for (let across = 0; across < 3; across++)
        paint(x + (road % 2 ? along : across), y + (road % 2 ? across : along), ROAD);
  }
  return { ...level, values };
}

export function crowdOn(level: Level | UnevenLevel, config: Partial<CrowdConfig> = {}): CrowdActor {
  const crowd = new CrowdActor(config);
  const { cols, rows } = level.grid;
  crowd.addWallGrid(level.grid, { border: true });
  if ('values' in level) crowd.addAreaGrid({ cols, rows, values: level.values }, AREAS);
  return crowd;
}

/** Rows at even steps through those whose listed length, in cells, is within the range. */
export function sampleRows({ rows }: Level, count: number, least = 0, most = Infinity): MovingAiScenario[] {
  const within = rows.filter(({ optimalLength }) => optimalLength >= least && optimalLength <= most);
  return Array.from({ length: count }, (_, k) => within[Math.floor(((k + 0.5) * within.length) / count)]);
}

/** The least seconds for a row by steps in eight directions that cut no corner. Half of a step lies in each cell. */
export function dijkstraSeconds({ grid, values }: UnevenLevel, { start, goal }: MovingAiScenario): number {
  const { cols, rows, blocked } = grid;
  const isOpen = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < cols && y < rows && !blocked[y * cols + x];
  const slowness = Array.from({ length: 256 }, (_, value) => 1 / (AREAS[value]?.speed ?? 1));
  const costs = new Float64Array(cols * rows).fill(Infinity);
  const [first, last] = [start, goal].map(({ x, y }) => y * cols + x);
  // No step costs less than a bucket is wide, so the order within a bucket doesn't matter.
  const buckets: number[][] = [[first]];
  costs[first] = 0;
  for (let bucket = 0; bucket < buckets.length && bucket <= 2 * costs[last]; bucket++) {
    for (const cell of buckets[bucket] ?? []) {
      const [x, y] = [cell % cols, Math.floor(cell / cols)];
      for (let side = 0; side < 9; side++) {
        const dx = (side % 3) - 1;
        const dy = Math.floor(side / 3) - 1;
        if (!isOpen(x + dx, y + dy) || !isOpen(x + dx, y) || !isOpen(x, y + dy)) continue;
        const next = cell + dy * cols + dx;
        const cost =
          costs[cell] + ((dx && dy ? Math.SQRT2 : 1) * (slowness[values[cell]] + slowness[values[next]])) / 2;
        if (cost >= costs[next]) continue;
        costs[next] = cost;
        (buckets[Math.floor(2 * cost)] ??= []).push(next);
      }
    }
  }
  return (costs[last] * TILE) / SPEED;
}

/** A lone agent's time and distance from its order to its arrival, in an empty crowd. Infinite if it never arrives. */
export function walkRow(crowd: CrowdActor, row: MovingAiScenario, limit: number): { seconds: number; length: number } {
  let { x, y } = centreOfCell(row.start);
  const goal = centreOfCell(row.goal);
  let [ticks, length, hasArrived] = [0, 0, false];
  const stopListening = crowd.on('agentsReachedGoal', () => void (hasArrived = true));
  crowd.spawnAgent({ x, y });
  crowd.setAgentTarget(0, goal);
  for (const position = new Float32Array(3); !hasArrived && ticks * DT < limit; ticks++) {
    crowd.simTick(DT);
    crowd.getAgentPositions(undefined, position);
    length += Math.hypot(position[0] - x, position[1] - y);
    [x, y] = position;
  }
  stopListening();
  crowd.removeAgent(0);
  crowd.simTick(DT);
  const left = Math.hypot(goal.x - x, goal.y - y);
  if (!hasArrived || left > crowd.config.settleRadius) return { seconds: Infinity, length: Infinity };
  return { seconds: ticks * DT, length: length + left };
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The means, over some rows, of what walks in each mode and `findPath` take ÷ Dijkstra's time. */
export function againstDijkstra(level: UnevenLevel, rows: MovingAiScenario[]) {
  const best = rows.map((row) => dijkstraSeconds(level, row));
  const meanRatio = (config: Partial<CrowdConfig>, time: (crowd: CrowdActor, k: number) => number): number => {
    const crowd = crowdOn(level, config);
    const ratio = mean(best.map((seconds, k) => time(crowd, k) / seconds));
    crowd.dispose();
    return ratio;
  };
  return {
    walks: (navigationMode: (typeof MODES)[number]): number =>
      meanRatio({ navigationMode }, (crowd, k) => walkRow(crowd, rows[k], 3 * best[k] + 10).seconds),
    paths: (): number =>
      meanRatio({}, (crowd, k) => {
        const { cost, reached } = crowd.findPath(centreOfCell(rows[k].start), centreOfCell(rows[k].goal));
        return reached ? cost / SPEED : Infinity;
      }),
  };
}
