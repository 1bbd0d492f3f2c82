// Orders and levels that a game has and the other scenes lack. They have no targets: the figures show where a frame is dear.
import { cross, DT, loadScene, sceneBounds, seededRandom, type Vector } from '../../scenes/index.js';
import { CrowdActor, HordeMovement, type Rect } from '../../src/index.js';
import { centreOfCell, readLevel, spawnAround } from '../levels.js';
import type { Report } from '../report.js';
import type { Section } from '../section.js';
import { laterFrames, median, percentile } from '../timing.js';
import { chase, sideOf } from './massScenes.js';

const ARMY = 5000;
const REGIMENT = 100;
const HORDE = 100_000;

function reportFrames(report: Report, label: string, crowd: CrowdActor, frame = (): void => crowd.simTick(DT)): void {
  const frames = laterFrames(frame);
  crowd.dispose();
  report.figure(`${label}: median`, median(frames), 'ms');
  report.figure(`${label}: 99th percentile`, percentile(frames, 0.99), 'ms');
}

function addPillars(crowd: CrowdActor, count: number, { minX, minY, maxX, maxY }: Rect, exact: boolean): void {
  const random = seededRandom(1);
  for (let k = 0; k < count; k++) {
    const [x, y] = [random.integer(minX, maxX), random.integer(minY, maxY)];
    crowd.addObstacle({ x, y, radius: random.integer(30, 70) }, { exact });
  }
}

const ORDERS: Record<string, (crowd: CrowdActor, army: number[], goal: Vector) => void> = {
  'walk to a point': (crowd, army, goal) => crowd.setAgentsTarget(army, goal),
  'approach a building': (crowd, army, goal) => crowd.setAgentsApproach(army, { ...goal, radius: 100 }),
  'follow one that walks'(crowd, [leader, ...others], goal) {
    crowd.setAgentsTarget([leader], goal);
    crowd.setAgentsFollow(others, { entity: crowd.getAgentEntity(leader) });
  },
  [`march in regiments of ${REGIMENT}`](crowd, army, goal) {
    for (let first = 0; first < army.length; first += REGIMENT)
      crowd.setAgentsTarget(army.slice(first, first + REGIMENT), goal, { keepRanks: true });
  },
};

export const games: Section = {
  name: 'games',
  title: 'exact obstacles, and large orders of each sort on Berlin_0_256',
  needsLevels: true,
  run({ report }) {
    const scene = cross(10_000);
    for (const exact of [false, true]) {
      const crowd = new CrowdActor();
      addPillars(crowd, 150, sceneBounds(scene, 400), exact);
      loadScene(crowd, scene);
      reportFrames(report, `cross 10000 among 150 pillars, ${exact ? 'exact' : 'of tiles'}`, crowd);
    }
    for (const count of [1, 500]) {
      const { crowd, tick } = chase(HORDE, new HordeMovement());
      addPillars(crowd, count, { minX: 0, minY: 0, maxX: sideOf(HORDE), maxY: sideOf(HORDE) }, true);
      reportFrames(report, `horde of ${HORDE}, exact pillars: ${count}`, crowd, tick);
    }
    const level = readLevel('Berlin_0_256');
    for (const [name, order] of Object.entries(ORDERS)) {
      const crowd = new CrowdActor();
      crowd.addWallGrid(level.grid, { border: true });
      order(crowd, spawnAround(crowd, level, level.longest.start, ARMY), centreOfCell(level.longest.goal));
      reportFrames(report, `${ARMY} ${name}`, crowd);
    }
  },
};
