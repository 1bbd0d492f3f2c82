import { seededRandom, type Vector } from '../../../scenes/index.js';
import type { WallGrid } from '../../index.js';
import { TOUR_OVERRIDES, areaOf, emptyGrid, paintBox, paintWhere, startTour } from './sketch.js';
import type { DemoScene } from './types.js';

const ROOMS = { x: 11, y: 8 };
/** Tiles from one wall to the next. */
const PITCH = 6;
/** The chance of a second way into a room, which makes loops. */
const SHORTCUTS = 0.04;

/** Carved depth first. */
function buildMaze(): WallGrid {
  const grid = emptyGrid(ROOMS.x * PITCH - 1, ROOMS.y * PITCH - 1);
  paintWhere(grid, true, (x, y) => x % PITCH === PITCH - 1 || y % PITCH === PITCH - 1);
  const random = seededRandom(3);
  const visited = new Set<number>();
  const carve = (room: Vector): void => {
    visited.add(room.y * ROOMS.x + room.x);
    const firstTurn = random.integer(0, 3);
    for (let turn = firstTurn; turn < firstTurn + 4; turn++) {
      const next = { x: room.x + [1, 0, -1, 0][turn % 4], y: room.y + [0, 1, 0, -1][turn % 4] };
      if (next.x < 0 || next.y < 0 || next.x >= ROOMS.x || next.y >= ROOMS.y) continue;
      const isNew = !visited.has(next.y * ROOMS.x + next.x);
      if (!isNew && random.next() > SHORTCUTS) continue;
      const corner = { x: Math.min(room.x, next.x) * PITCH, y: Math.min(room.y, next.y) * PITCH };
      const [width, height] = [next.x - room.x, next.y - room.y].map((step) => (1 + Math.abs(step)) * PITCH - 1);
      paintBox(grid, false, corner, width, height);
      if (isNew) carve(next);
    }
  };
  carve({ x: 0, y: 0 });
  return grid;
}

export const maze: DemoScene = {
  id: 'maze',
  title: 'A* maze',
  group: 'Showcase',
  description: 'Squads follow smoothed A* paths. Paint a wall across one, or change the way of routing under Settings.',
  overrides: TOUR_OVERRIDES,
  setUp({ crowd, commanded }) {
    Object.assign(crowd.config, { navigationMode: 'aStar', showAStarPaths: true });
    const grid = buildMaze();
    crowd.addWallGrid(grid, { border: true });
    const rooms = { x: [0, 5, 10, 10, 7, 3, 0], y: [0, 0, 0, 5, 7, 7, 4] };
    const stops = rooms.x.map((x, stop) => ({ x: x * PITCH + 2, y: rooms.y[stop] * PITCH + 2 }));
    return {
      view: areaOf(grid),
      update: startTour(crowd, commanded, { grid, stops, companies: 5, size: 16, stride: 3 }),
    };
  },
};
