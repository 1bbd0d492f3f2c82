import { checkFunction, checkNumber, checkObject, checkString } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { boundsOf } from '../base/rects.js';
import type { Place } from '../base/space.js';
import type { ObstacleShape, Point, TriangleMesh } from '../base/types.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { shareEdits } from '../crowd/levelChanges.js';
import { navigationSettings, open, openConfigured } from '../crowd/upkeep.js';
import * as editing from '../level/editing.js';
import type { GroundSource } from '../level/ground/types.js';
import type { TileSet } from '../level/tiles/tileSet.js';
import type { WallGrid } from '../level/tiles/wallGrid.js';
import { createNavigation, type Navigation } from '../routing/navigation.js';
import { NO_REGION } from '../routing/types.js';

export interface ReachOptions {
  /** Default: the config's. */
  radius?: number;
  /** Answer as if this obstacle stood too. */
  withObstacle?: ObstacleShape;
}

function edit<T>(crowd: Crowd, change: (level: CrowdState) => T): T {
  const state = openConfigured(crowd);
  const result = change(state);
  shareEdits(state);
  return result;
}

/** Tile (x, y) covers `x × wallTileSize` to `(x + 1) × wallTileSize`. */
export function addWallTile(crowd: Crowd, x: number, y: number): void {
  edit(crowd, (level) => editing.setTile(level, x, y, true));
}

/** A tile that an obstacle covers stays blocked until the obstacle goes. */
export function removeWallTile(crowd: Crowd, x: number, y: number): void {
  edit(crowd, (level) => editing.setTile(level, x, y, false));
}

/** Returns the number of tiles added. `border` fences the grid in. */
export function addWallGrid(crowd: Crowd, grid: WallGrid, options: { border?: boolean } = {}): number {
  return edit(crowd, (level) => editing.addGrid(level, grid, options));
}

/** Blocks the tiles under a shape. Returns the function that takes it away, which leaves other walls standing. */
export function addObstacle(crowd: Crowd, shape: ObstacleShape): () => void {
  return edit(crowd, (level) => removerOf(level, editing.placeObstacle(level, shape)));
}

/** The functions that take away the obstacles that stand, oldest first: for a crowd that was restored from a save. */
export function getObstacleRemovers(crowd: Crowd): (() => void)[] {
  const state = open(crowd);
  return Array.from(state.walls.obstacles.keys(), (number) => removerOf(state, number));
}

function removerOf(crowd: CrowdState, number: number): () => void {
  return () => {
    if (crowd.isDisposed) return;
    editing.liftObstacle(crowd, number);
    shareEdits(crowd);
  };
}

/** x, y pairs, the tiles of obstacles included. */
export function getWallTiles(crowd: Crowd): Int32Array {
  const { solid } = open(crowd).walls;
  const tiles = new Int32Array(2 * solid.size);
  let at = 0;
  solid.forEach((x, y) => {
    tiles[at++] = x;
    tiles[at++] = y;
  });
  return tiles;
}

export function isBlocked(crowd: Crowd, point: Point): boolean {
  const { space, walls, worldConfig } = openConfigured(crowd);
  return isOnWall(walls.solid, worldConfig.wallTileSize, space.readPoint(point, 'point'));
}

function isOnWall(walls: TileSet, tileSize: number, { x, y }: Place): boolean {
  return walls.has(Math.floor(x / tileSize), Math.floor(y / tileSize));
}

/** Whether an agent could walk from one point to the other. Other agents don't count. */
export function isReachable(crowd: Crowd, from: Point, to: Point, options: ReachOptions = {}): boolean {
  const state = openConfigured(crowd);
  const { space, probe, worldConfig } = state;
  const ends = [space.readPoint(from, 'from'), space.readPoint(to, 'to')];
  const { radius = worldConfig.radius, withObstacle } = checkObject(options, 'options', ['radius', 'withObstacle']);
  const units = space.toRadius(checkNumber(radius, 'options.radius', 0));
  const tiles = withObstacle === undefined ? undefined : editing.obstacleTiles(state, withObstacle);
  const areJoined = (walls: TileSet, navigation: Navigation): boolean => {
    const [start, end] = ends.map((place) => {
      probe.x = place.x / space.unitScale;
      probe.y = place.y / space.unitScale;
      probe.radius = units;
      return isOnWall(walls, worldConfig.wallTileSize, place) ? NO_REGION : navigation.regionAt(probe);
    });
    return start !== NO_REGION && start === end;
  };
  if (!areJoined(state.walls.solid, state.navigation)) return false;
  return !tiles?.length || standsFree(state, tiles, units, ends) || areJoined(...imagine(state, tiles));
}

/** Whether there is room all round these tiles, with neither a wall nor one of the ends in it: they seal nothing. */
function standsFree(
  { walls, simConfig, worldConfig }: CrowdState,
  tiles: Int32Array,
  radius: number,
  ends: Place[],
): boolean {
  const margin = Math.ceil((2 * (radius + simConfig.pathTileSize)) / simConfig.wallTileSize);
  const { minX, minY, maxX, maxY } = boundsOf(tiles);
  const isNear = (value: number, min: number, max: number): boolean =>
    value / worldConfig.wallTileSize >= min - margin && value / worldConfig.wallTileSize <= max + margin + 1;
  if (ends.some(({ x, y }) => isNear(x, minX, maxX) && isNear(y, minY, maxY))) return false;
  return !walls.solid.anyIn(minX - margin, minY - margin, maxX + margin, maxY + margin);
}

/** A copy of the walls with these tiles in it, so that asking leaves the crowd's own routes alone. */
function imagine(crowd: CrowdState, tiles: Int32Array): [TileSet, Navigation] {
  const walls = crowd.walls.solid.copy();
  for (let k = 0; k < tiles.length; k += 2) walls.add(tiles[k], tiles[k + 1]);
  const navigation = createNavigation(walls);
  navigation.configure(navigationSettings(crowd.simConfig));
  return [walls, navigation];
}

/** Gives the walkable triangles that walls are generated from, by itself before the next tick. */
export function setNavMesh(crowd: Crowd, navMesh: TriangleMesh): void {
  editing.storeNavMesh(openConfigured(crowd), navMesh);
}

/** Blocks the holes in the navmesh, and with `borderWalls` fences it in. Returns the number of tiles added. */
export function generateWallTilesFromNavMesh(crowd: Crowd): number {
  const { navMesh } = openConfigured(crowd).walls;
  if (!navMesh) throw new CrowdError('There is no navmesh to generate walls from: call setNavMesh first');
  return edit(crowd, (level) => editing.addNavMeshWalls(level, navMesh));
}

/** Runs `wallGenerationMethod`. Returns the number of tiles added. */
export function generateWallTiles(crowd: Crowd): number {
  return edit(crowd, editing.generateWalls);
}

/** Adds a surface for `snapToGround`. Returns the function that takes it away. */
export function addGround(crowd: Crowd, source: GroundSource, channel = 'visibility'): () => void {
  const { ground } = open(crowd);
  checkFunction(checkObject(source, 'source').trace, 'source.trace');
  const entry = { source, channel: checkString(channel, 'channel') };
  ground.sources = [...ground.sources, entry];
  return () => {
    ground.sources = ground.sources.filter((other) => other !== entry);
  };
}
