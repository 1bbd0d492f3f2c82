import { RADIUS, SPEED, TILE, sceneBounds, wallTest, type Scene, type Vector } from '../../scenes/index.js';

/** The peers work in metres, with y up. */
export const UNITS_PER_METRE = 50;

/** The navmesh crowds' agent: all update flags, and the best-moving query range and separation of those tried. */
export const AGENT_PARAMS = {
  radius: RADIUS / UNITS_PER_METRE,
  height: 2,
  maxSpeed: SPEED / UNITS_PER_METRE,
  maxAcceleration: 400 / UNITS_PER_METRE,
  collisionQueryRange: (3 * RADIUS) / UNITS_PER_METRE,
  pathOptimizationRange: (30 * RADIUS) / UNITS_PER_METRE,
  separationWeight: 2,
  updateFlags: 0b11111,
};

/** Room round the scene for agents to swerve into. */
const MARGIN = 1000;

export function toMetres({ x, y }: Vector): [number, number, number] {
  return [x / UNITS_PER_METRE, 0, y / UNITS_PER_METRE];
}

export interface Floor {
  positions: number[];
  indices: number[];
  /** Side of a voxel, in metres. */
  cellSize: number;
  /** Voxels by which the navmesh keeps off walls. */
  erosion: number;
}

/** The scene's open ground as triangles to bake a navmesh from: a quad for each run of open tiles in a row. */
export function floorOf(scene: Scene): Floor {
  const bounds = sceneBounds(scene, MARGIN);
  const [minCol, maxCol] = [Math.floor(bounds.minX / TILE), Math.ceil(bounds.maxX / TILE)];
  const isWall = wallTest(scene);
  // Open ground needs no detail, and fine voxels would make the largest scenes slow to bake.
  const [cellSize, erosion] = scene.walls.length > 0 ? [0.1, 3] : [1, 1];
  const floor: Floor = { positions: [], indices: [], cellSize, erosion };
  for (let y = Math.floor(bounds.minY / TILE) * TILE; y < bounds.maxY; y += TILE) {
    for (let col = minCol, start = minCol; col <= maxCol; col++) {
      if (col < maxCol && !isWall(col * TILE, y)) continue;
      if (col > start) addQuad(floor, start * TILE, col * TILE, y);
      start = col + 1;
    }
  }
  return floor;
}

function addQuad({ positions, indices }: Floor, minX: number, maxX: number, y: number): void {
  indices.push(...[0, 1, 3, 0, 3, 2].map((corner) => positions.length / 3 + corner));
  for (const x of [minX, maxX]) positions.push(...toMetres({ x, y }), ...toMetres({ x, y: y + TILE }));
}
