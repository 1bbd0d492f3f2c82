import { seededRandom, type Vector } from '../../../scenes/index.js';
import type { WallGrid } from '../../index.js';
import { TOUR_OVERRIDES, areaOf, emptyGrid, paintBox, paintDisc, paintWhere, startTour } from './sketch.js';
import type { DemoScene } from './types.js';

const [COLS, ROWS] = [137, 105];
const MIDDLE = { x: (COLS - 1) / 2, y: (ROWS - 1) / 2 };
/** Tiles from the middle to the town wall, which is a rectangle with its corners cut. */
const RAMPART = { x: 48, y: 38, diagonal: 68 };
const HOUSE_PITCH = 11;
const AVENUE_HALF_WIDTH = 5;

/** Tiles outside the town wall; negative inside it. */
function beyondRampart(x: number, y: number): number {
  const [dx, dy] = [Math.abs(x - MIDDLE.x), Math.abs(y - MIDDLE.y)];
  return Math.max(dx - RAMPART.x, dy - RAMPART.y, Math.ceil((dx + dy - RAMPART.diagonal) * 0.7));
}

const mirrored = (dx: number, dy: number): Vector[] =>
  [-1, 1].flatMap((sx) => [-1, 1].map((sy) => ({ x: MIDDLE.x + sx * dx, y: MIDDLE.y + sy * dy })));

function buildHouses(grid: WallGrid): void {
  const random = seededRandom(7);
  for (let dy = 9; dy < RAMPART.y; dy += HOUSE_PITCH) {
    for (let dx = 9; dx < RAMPART.x; dx += HOUSE_PITCH) {
      for (const { x, y } of mirrored(dx, dy)) {
        if (beyondRampart(x, y) > -6 || Math.hypot(dx, dy) < 18) continue;
        const [width, height] = [random.integer(5, 7), random.integer(4, 7)];
        const corner = { x: x - (width >> 1), y: y - (height >> 1) };
        paintBox(grid, true, corner, width, height);
        const notch = { x: corner.x + random.pick([0, width - 2]), y: corner.y + random.pick([0, height - 2]) };
        if (random.next() < 0.6) paintBox(grid, false, notch, 2, 2);
      }
    }
  }
}

function buildTown(): WallGrid {
  const grid = emptyGrid(COLS, ROWS);
  buildHouses(grid);
  paintWhere(grid, true, (x, y) => [0, 1].includes(beyondRampart(x, y)));
  paintWhere(grid, false, (x, y) => Math.min(Math.abs(x - MIDDLE.x), Math.abs(y - MIDDLE.y)) <= AVENUE_HALF_WIDTH);
  for (const breach of mirrored(39, 29)) paintDisc(grid, false, breach, 4.5);
  const towers = [mirrored(RAMPART.x, 8), mirrored(8, RAMPART.y), mirrored(RAMPART.x, 20), mirrored(30, RAMPART.y)];
  for (const tower of towers.flat()) paintDisc(grid, true, tower, 2.5);
  paintDisc(grid, true, MIDDLE, 3.5);
  return grid;
}

export const town: DemoScene = {
  id: 'town',
  title: 'Walled town',
  group: 'Showcase',
  description: 'Six companies tour the town. Select some agents and send them elsewhere, or open a level file.',
  overrides: TOUR_OVERRIDES,
  setUp({ crowd, commanded }) {
    const grid = buildTown();
    crowd.addWallGrid(grid);
    const [northWest, southWest, northEast, southEast] = mirrored(54, 39);
    const [west, east] = [-24, 24].map((dx) => ({ x: MIDDLE.x + dx, y: MIDDLE.y }));
    const stops = [northWest, west, southWest, southEast, east, northEast, { x: MIDDLE.x, y: MIDDLE.y - 11 }];
    return {
      view: areaOf(grid),
      update: startTour(crowd, commanded, { grid, stops, companies: 6, size: 330, stride: 3 }),
    };
  },
};
