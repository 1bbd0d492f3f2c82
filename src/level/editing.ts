// Wall edits, each checked in full before anything changes. Shapes and meshes come in world units.
import { checkBoolean, checkInteger, checkNumber, checkObject, checkTriangles, isList } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { MAX_TRIANGLES } from '../base/limits.js';
import { boundsOf, unionOf } from '../base/rects.js';
import type { ObstacleShape, Point, Rect, TriangleMesh } from '../base/types.js';
import type { Access } from './access.js';
import { WalkableMesh } from './exact/mesh.js';
import { type Band, boundsOfOutline, type Outline, outlinesOfTiles } from './exact/outlines.js';
import type { LevelScope } from './scope.js';
import { gridTileBounds, tilesOfGrid } from './tiles/gridTiles.js';
import { navMeshWallTiles } from './tiles/navMeshTiles.js';
import { outlineOfShape, tilesOfShape } from './tiles/shapeTiles.js';
import type { TileBounds, TileRuns } from './tiles/tileSet.js';
import type { WallGrid } from './tiles/wallGrid.js';

const NO_TILES: TileRuns = new Int32Array(0);
/** In simulation units. */
const DEFAULT_STEP = 50;

function checkRoom({ space, worldConfig, walls }: LevelScope, bounds: TileBounds): void {
  for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) {
    space.checkCoordinate(bounds[side] * worldConfig.wallTileSize, `The place of wall tile ${bounds[side]}`);
  }
  walls.checkSpan(bounds);
}

export function announceEdit({ level }: LevelScope, bounds: TileBounds, opened: boolean, isWholeLevel = false): void {
  level.walls.touch(bounds, opened);
  level.collider.outdate();
  level.logEdit(bounds, opened, isWholeLevel);
}

export function setTile(crowd: LevelScope, x: number, y: number, isWall: boolean): void {
  const bounds = { minX: checkInteger(x, 'x'), minY: checkInteger(y, 'y'), maxX: x, maxY: y };
  if (isWall) checkRoom(crowd, bounds);
  else if ((x | 0) !== x || (y | 0) !== y) return;
  if (isWall ? crowd.walls.addTile(x, y) : crowd.walls.removeTile(x, y)) announceEdit(crowd, bounds, !isWall);
}

/** Adds the tiles that `list` visits, all within `bounds`. Returns how many are new. */
function addTiles(crowd: LevelScope, bounds: TileBounds, list: (add: (x: number, y: number) => void) => void): number {
  const { walls } = crowd;
  if (bounds.minX > bounds.maxX || bounds.minY > bounds.maxY) return 0;
  checkRoom(crowd, bounds);
  const before = walls.solid.size;
  list((x, y) => void walls.addTile(x, y));
  if (walls.solid.size === before && walls.gates.size === 0) return 0;
  announceEdit(crowd, bounds, false, true);
  return walls.solid.size - before;
}

export function addGrid(crowd: LevelScope, grid: WallGrid, options: { border?: boolean }): number {
  const { border = false } = checkObject(options, 'options', ['border']);
  const size = crowd.worldConfig.wallTileSize;
  const bounds = gridTileBounds(grid, size, checkBoolean(border, 'options.border'));
  return addTiles(crowd, bounds, (add) => tilesOfGrid(grid, size, border, add));
}

const SHAPE_KEYS = 'type x y z width height radius center points minX minY maxX maxY'.split(' ');

/** With y up, the points of a shape that have a z are world points, and the others are on the ground plane. */
export function onGroundPlane(crowd: LevelScope, shape: ObstacleShape): ObstacleShape {
  if (crowd.space.upAxis === 'z' || typeof shape !== 'object' || shape === null) return shape;
  const flatten = (point: unknown): unknown => {
    const { x, z } = Object(point) as Partial<Point>;
    return z === undefined ? point : { x, y: z };
  };
  // A spread would lose the fields that are getters of a class, as those of Babylon's vectors are.
  const flat: Record<string, unknown> = {};
  for (const key of SHAPE_KEYS) if (key in shape) flat[key] = Reflect.get(shape, key);
  if ('center' in flat) flat.center = flatten(flat.center);
  if (isList(flat.points)) flat.points = Array.from(flat.points, flatten);
  if (flat.z !== undefined) flat.y = flat.z;
  return flat as ObstacleShape;
}

/** The tiles of a shape, once it is known that the walls have room for them. */
export function obstacleTiles(crowd: LevelScope, shape: ObstacleShape): TileRuns {
  const tiles = tilesOfShape(onGroundPlane(crowd, shape), crowd.worldConfig.wallTileSize);
  if (tiles.length > 0) checkRoom(crowd, boundsOf(tiles));
  return tiles;
}

/** Checks a shape, and gives its true outline. */
export function exactOutline(crowd: LevelScope, shape: ObstacleShape): Outline {
  const { circle, corners } = outlineOfShape(onGroundPlane(crowd, shape), crowd.space.unitScale);
  const outline = circle ? { corners: circle.slice(0, 2), thickness: circle[2] } : { corners, thickness: 0 };
  for (const side of Object.values(boundsOfOutline(outline)))
    crowd.space.checkCoordinate(side * crowd.space.unitScale, 'The side of the shape');
  return outline;
}

/** The tiles under a rectangle in simulation units. */
export function tilesUnder({ simConfig }: LevelScope, { minX, minY, maxX, maxY }: Rect): TileBounds {
  return boundsOf([minX, minY, maxX, maxY].map((units) => Math.floor(units / simConfig.wallTileSize)));
}

/** Tells of an obstacle that has come or gone. */
export function announceObstacle(
  crowd: LevelScope,
  tiles: TileRuns,
  outlines: Outline[] | undefined,
  opened: boolean,
): void {
  if (outlines) announceEdit(crowd, tilesUnder(crowd, outlines.map(boundsOfOutline).reduce(unionOf)), opened);
  else if (tiles.length > 0) announceEdit(crowd, boundsOf(tiles), opened);
}

/** Tiles hold on every floor, so one that holds on some only is kept as the outline of its tiles. Returns the obstacle's number. */
export function placeObstacle(
  crowd: LevelScope,
  shape: ObstacleShape,
  openTo?: Access,
  isExact = false,
  band?: Band,
): number {
  let tiles = isExact ? NO_TILES : obstacleTiles(crowd, shape);
  const shapes = isExact
    ? [exactOutline(crowd, shape)]
    : band
      ? outlinesOfTiles(tiles, crowd.simConfig.wallTileSize)
      : [];
  const outlines = shapes.length > 0 ? shapes.map((outline) => ({ ...outline, ...band })) : undefined;
  if (outlines) tiles = NO_TILES;
  const number = crowd.walls.nextObstacle++;
  crowd.walls.addObstacle(number, tiles, openTo, outlines);
  crowd.level.countRule(openTo, 1);
  announceObstacle(crowd, tiles, outlines, false);
  return number;
}

export function liftObstacle(crowd: LevelScope, number: number): void {
  const openTo = crowd.walls.gates.get(number);
  const outlines = crowd.walls.exact.outlines.get(number);
  const tiles = crowd.walls.removeObstacle(number);
  crowd.level.countRule(openTo, -1);
  if (tiles) announceObstacle(crowd, tiles, outlines, true);
}

/** What `setWalkableMesh` takes. Both are in world units. */
export interface WalkableMeshOptions {
  /** The radius that the bake has already taken off the edges. Default 0. */
  erodedBy?: number;
  /** Edges that meet on the ground plane join if their heights are within this. Default: 50 × `unitScale`. */
  stepHeight?: number;
}

/** Checks a mesh and works out how it joins. Changes nothing. */
export function readWalkableMesh(
  { space }: LevelScope,
  mesh: TriangleMesh,
  options: WalkableMeshOptions,
): WalkableMesh {
  const { positions, indices } = checkObject(mesh, 'mesh');
  const { erodedBy = 0, stepHeight = DEFAULT_STEP * space.unitScale } = checkObject(options, 'options', [
    'erodedBy',
    'stepHeight',
  ]);
  if (indices?.length > 3 * MAX_TRIANGLES)
    throw new CrowdError(
      `The mesh's ${Math.ceil(indices.length / 3)} triangles are past the limit of ${MAX_TRIANGLES}`,
    );
  space.checkTriples(positions, 'mesh.positions');
  checkTriangles(indices, 'mesh.indices', positions.length / 3);
  const vertices = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    vertices[at] = positions[at] / space.unitScale;
    vertices[at + 1] = positions[at + space.groundAt] / space.unitScale;
    vertices[at + 2] = positions[at + space.heightAt] / space.unitScale;
  }
  return new WalkableMesh({
    vertices,
    indices: new Int32Array(indices),
    erodedBy: space.toUnits(checkNumber(erodedBy, 'options.erodedBy', 0, space.limit)),
    stepHeight: space.toUnits(checkNumber(stepHeight, 'options.stepHeight', 0, space.limit)),
  });
}

export function storeNavMesh({ space, walls }: LevelScope, mesh: TriangleMesh): void {
  const { positions, indices } = checkObject(mesh, 'navMesh');
  space.checkTriples(positions, 'navMesh.positions');
  checkTriangles(indices, 'navMesh.indices', positions.length / 3);
  const triangles = new Float64Array(indices.length * 2);
  for (let k = 0; k < indices.length; k++) {
    const vertex = indices[k];
    triangles[2 * k] = positions[3 * vertex];
    triangles[2 * k + 1] = positions[3 * vertex + space.groundAt];
  }
  walls.navMesh = triangles;
  walls.navMeshHeights = Float64Array.from(indices, (vertex) => positions[3 * vertex + space.heightAt]);
  walls.isNavMeshPending = true;
}

export function addNavMeshWalls(crowd: LevelScope, triangles: Float64Array): number {
  crowd.walls.isNavMeshPending = false;
  const { wallTileSize, borderWalls } = crowd.worldConfig;
  const tiles = navMeshWallTiles(
    triangles,
    wallTileSize,
    borderWalls,
    crowd.walls.navMeshHeights,
    crowd.space.unitScale,
  );
  return addTiles(crowd, boundsOf(tiles), (add) => {
    for (let k = 0; k < tiles.length; k += 4) for (let x = tiles[k]; x <= tiles[k + 2]; x++) add(x, tiles[k + 1]);
  });
}

export function generateWalls(crowd: LevelScope): number {
  const { navMesh } = crowd.walls;
  crowd.walls.isNavMeshPending = false;
  return navMesh && crowd.simConfig.wallGenerationMethod === 'navMesh' ? addNavMeshWalls(crowd, navMesh) : 0;
}
