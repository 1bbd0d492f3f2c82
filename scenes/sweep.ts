import type { WallGrid } from '../src/level/tiles/wallGrid.js';
import { fencedWalls, openCellsNear } from './grid.js';
import { seededRandom, type Random } from './random.js';
import { RADIUS, TILE, tilesBetween, type Scene, type Vector } from './scene.js';

export const SWEEP_SIZE = 200;
/** Simulated seconds within which everybody in a sweep scene must have settled. */
export const SWEEP_SECONDS = 240;

function randomCell(random: Random, { cols, rows }: WallGrid): Vector {
  return { x: random.integer(0, cols - 1), y: random.integer(0, rows - 1) };
}

function setCells(grid: WallGrid, cells: Vector[], value: 0 | 1): void {
  for (const { x, y } of cells) if (x < grid.cols && y < grid.rows) grid.blocked[y * grid.cols + x] = value;
}

function scatterPillars(random: Random, grid: WallGrid): void {
  const density = 0.03 + 0.17 * random.next();
  grid.blocked = grid.blocked.map(() => Number(random.next() < density));
}

function scatterBuildings(random: Random, grid: WallGrid): void {
  for (let left = random.integer(4, 18); left > 0; left--) {
    const { x, y } = randomCell(random, grid);
    setCells(grid, tilesBetween(x, y, x + random.integer(0, 8), y + random.integer(0, 8)), 1);
  }
}

/** Rooms, joined by doors one to four tiles wide. */
function divideIntoRooms(random: Random, grid: WallGrid): void {
  const side = random.integer(9, 16);
  for (let y = 0; y < grid.rows; y += side) {
    for (let x = 0; x < grid.cols; x += side) {
      const [east, south] = [x + side - 1, y + side - 1];
      setCells(grid, [...tilesBetween(east, y, east, south), ...tilesBetween(x, south, east, south)], 1);
      const [doorY, doorX] = [y + random.integer(0, side - 5), x + random.integer(0, side - 5)];
      setCells(grid, tilesBetween(east, doorY, east, doorY + random.integer(0, 3)), 0);
      setCells(grid, tilesBetween(doorX, south, doorX + random.integer(0, 3), south), 0);
    }
  }
}

/** A fenced random map with one to four groups, each sent anywhere on it: perhaps into a wall or out of reach. */
export function sweepScene(seed: number): Scene {
  const random = seededRandom(seed);
  const [cols, rows] = [random.integer(24, 56), random.integer(24, 56)];
  const grid: WallGrid = { cols, rows, blocked: new Uint8Array(cols * rows) };
  random.pick([scatterPillars, scatterBuildings, divideIntoRooms])(random, grid);

  const scene: Scene = { name: `sweep ${seed}`, agents: [], walls: fencedWalls(grid), orders: [] };
  const unoccupied = { ...grid, blocked: grid.blocked.slice() };
  const groupCount = random.integer(1, 4);
  while (scene.orders.length < groupCount) {
    const size = random.integer(1, random.pick([4, 30, 120]));
    const places = openCellsNear(unoccupied, randomCell(random, grid), size);
    if (places.length === 0) continue;
    const mixed = random.next() < 0.25;
    const agents = places.map((place) => {
      unoccupied.blocked[Math.floor(place.y / TILE) * cols + Math.floor(place.x / TILE)] = 1;
      return scene.agents.push({ ...place, radius: mixed ? random.integer(8, 19) : RADIUS }) - 1;
    });
    const goal = { x: random.next() * cols * TILE, y: random.next() * rows * TILE };
    scene.orders.push({ agents, goal, shape: random.pick(['blob', 'box', 'wedge'] as const) });
  }
  return scene;
}
