import { TILE, cellCentre, tilesBetween } from '../../../scenes/index.js';
import type { CrowdActor, Rect } from '../../index.js';
import { indicesOf } from './sendAgents.js';
import { TOUR_OVERRIDES, areaOf, emptyGrid, keepTouring, paintBox, spawnTeam, type Company } from './sketch.js';
import { TerrainCanvas } from './terrainCanvas.js';
import type { DemoScene } from './types.js';

const [COLS, ROWS] = [54, 36];
/** The columns of the two camps, and the first of the wall's two. */
const [WEST, EAST, WALL] = [4, 49, 26];
/** Teams, which give the colours. */
const [BLUE, RED, TANKS, FLYERS] = [0, 1, 2, 4];
const FLY_HEIGHT = 120;
/** How far a shadow lies from its flyer, for each unit of height. */
const SHADOW = { x: 0.15, y: 0.25 };

const cells = (col: number, row: number, cols: number, rows: number): Rect => ({
  minX: col * TILE,
  minY: row * TILE,
  maxX: (col + cols) * TILE,
  maxY: (row + rows) * TILE,
});

const ROAD = [cellCentre(6, 17), cellCentre(14, 23), cellCentre(17, 23), cellCentre(25, 16), cellCentre(45, 16)];
const SWAMPS = [cellCentre(15, 16), cellCentre(38, 30)];

function layTerrain(crowd: CrowdActor): TerrainCanvas {
  const canvas = new TerrainCanvas(crowd, COLS, ROWS);
  for (const centre of SWAMPS) canvas.paint('swamp', 4.3 * TILE, centre);
  ROAD.slice(1).forEach((to, leg) => canvas.paint('road', 1.5 * TILE, ROAD[leg], to));
  crowd.addObstacle(cells(WALL, 14, 2, 5), { openTo: { teams: [BLUE] } });
  const [from, to] = [cellCentre(WALL - 2, 4), cellCentre(WALL + 3, 4)];
  crowd.addLink({ from, to, oneWay: true, seconds: 0.5, openTo: { teams: [BLUE, RED] } });
  return canvas;
}

/** A square of agents that goes to and fro along a row of the map. */
function muster(crowd: CrowdActor, team: number, row: number, side: number, radius: number, profile = -1): Company {
  const camp = cellCentre(WEST, row);
  const offset = (at: number): number => (at - (side - 1) / 2) * 2.5 * radius;
  const places = tilesBetween(0, 0, side - 1, side - 1).map(({ x, y }) => ({
    x: camp.x + offset(x),
    y: camp.y + offset(y),
  }));
  const members = spawnTeam(crowd, places, team);
  crowd.setAgentsRadius(members, radius);
  crowd.setAgentsProfile(members, profile);
  return {
    ids: Array.from(crowd.getAgentsIds(members)),
    stops: [WEST, EAST].map((col) => cellCentre(col, row)),
    shape: 'box',
  };
}

const OWN_HANDLING = 'The tanks have a profile with a value of their own. This reaches the others.';

export const frontier: DemoScene = {
  id: 'frontier',
  title: 'Swamps, gates and flyers',
  group: 'Showcase',
  description:
    'Blue has the road and the gate, red jumps the wall, yellow tanks cross swamps, and purple flies. Select one to see its way, and paint roads or swamps to change it.',
  overrides: {
    ...TOUR_OVERRIDES,
    radius: 'Each company has its own size. This reaches only agents that you spawn.',
    acceleration: OWN_HANDLING,
    turnRate: OWN_HANDLING,
  },
  setUp({ crowd, commanded }) {
    const grid = emptyGrid(COLS, ROWS);
    paintBox(grid, true, { x: WALL, y: 0 }, 2, 14);
    paintBox(grid, true, { x: WALL, y: 19 }, 2, 8);
    crowd.addWallGrid(grid, { border: true });
    const terrainCanvas = layTerrain(crowd);

    const areas = { swamp: { speed: 1 }, road: { speed: 1 } };
    const tank = crowd.defineProfile({ name: 'tank', turnRate: 90, acceleration: 80, mass: 20, areas });
    const flyer = crowd.defineProfile({ name: 'flyer', flyHeight: FLY_HEIGHT });
    const walkers = [
      muster(crowd, BLUE, 17, 6, 15),
      muster(crowd, RED, 4, 4, 15),
      muster(crowd, TANKS, 30, 2, 32, tank),
    ];
    // Last, so that they are drawn over the others.
    const flyers = muster(crowd, FLYERS, 10, 3, 18, flyer);
    return {
      view: areaOf(grid),
      hasLandmarks: true,
      terrainCanvas,
      showsJourney: true,
      update: keepTouring(crowd, commanded, [...walkers, flyers]),
      draw(graphics) {
        graphics.beginFill(0x000000, 0.55);
        for (const index of indicesOf(crowd, flyers.ids)) {
          const [x, y, height] = crowd.getAgentRenderPositions([index]);
          graphics.drawCircle(x + SHADOW.x * height, y + SHADOW.y * height, crowd.getAgentRadii([index])[0]);
        }
      },
    };
  },
};
