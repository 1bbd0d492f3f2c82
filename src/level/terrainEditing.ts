// Edits to areas and links, each checked in full before anything changes. Shapes come in world units.
import { checkInteger, checkObject } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { boundsOf } from '../base/rects.js';
import type { ObstacleShape } from '../base/types.js';
import { type Area, type AreaOptions, checkTerrain } from './areas.js';
import { onGroundPlane } from './editing.js';
import { checkBand, type HeightRange } from './exact/outlines.js';
import { checkLink, type Link, type LinkOptions } from './links.js';
import type { LevelScope } from './scope.js';
import { placeGrid } from './tiles/gridTiles.js';
import { centresOfShape } from './tiles/shapeTiles.js';
import { createMask } from './tiles/tileMask.js';
import type { WallGrid } from './tiles/wallGrid.js';

/** A value for each cell, row by row, placed as a `WallGrid` is. The level readers give one. */
export type AreaGrid = Omit<WallGrid, 'blocked'> & { values: ArrayLike<number> };

const MAX_GRID_TERRAINS = 255;

function placeArea({ level, space, worldConfig }: LevelScope, area: Area): number {
  const { bounds } = area;
  const isEmpty = bounds.minX > bounds.maxX || bounds.minY > bounds.maxY;
  if (isEmpty) area = { ...area, bounds: { minX: 0, minY: 0, maxX: 0, maxY: 0 }, cells: new Uint8Array(1) };
  for (const side of Object.values(area.bounds))
    space.checkCoordinate(side * worldConfig.wallTileSize, 'The side of the area');
  level.areas.add(level.nextHandle, area);
  level.logEdit(area.bounds, true);
  level.areWaysChanged = true;
  return level.nextHandle++;
}

/** This and the next two return the handle of what they add. */
export function addArea(crowd: LevelScope, shape: ObstacleShape, options: AreaOptions & HeightRange): number {
  const { name, speed, cost } = checkObject(options, 'options', ['name', 'speed', 'cost', 'minHeight', 'maxHeight']);
  const terrains = [checkTerrain({ name, speed, cost }, 'options')];
  const band = checkBand(options, crowd.space);
  const { cells, minX, minY, maxX, maxY } = centresOfShape(onGroundPlane(crowd, shape), crowd.worldConfig.wallTileSize);
  return placeArea(crowd, { bounds: { minX, minY, maxX, maxY }, cells, terrains, ...band });
}

export function addAreaGrid(crowd: LevelScope, grid: AreaGrid, areasByValue: Record<number, AreaOptions>): number {
  const { bounds, cellAt } = placeGrid(grid, 'values', crowd.worldConfig.wallTileSize);
  const entries = Object.entries(checkObject(areasByValue, 'areasByValue'));
  if (entries.length > MAX_GRID_TERRAINS)
    throw new CrowdError(`areasByValue is past the limit of ${MAX_GRID_TERRAINS} values`);
  const terrains = entries.map(([value, options]) => checkTerrain(options, `areasByValue[${value}]`));
  const places = new Map(
    entries.map(([value], k) => [checkInteger(Number(value), `The key "${value}" of areasByValue`), k + 1]),
  );
  const { cells, cols } = createMask(bounds);
  for (let at = 0; at < cells.length; at++)
    cells[at] = places.get(grid.values[cellAt(bounds.minX + (at % cols), bounds.minY + Math.floor(at / cols))]) ?? 0;
  return placeArea(crowd, { bounds, cells, terrains });
}

export function addLink(crowd: LevelScope, options: LinkOptions, profileCount: number): number {
  const { level } = crowd;
  const link = checkLink(options, crowd.space, profileCount);
  level.links.add(level.nextHandle, link);
  logLink(crowd, link, true);
  return level.nextHandle++;
}

export function removeArea({ level }: LevelScope, handle: number): void {
  const bounds = level.areas.remove(handle);
  if (!bounds) return;
  level.logEdit(bounds, true);
  level.areWaysChanged = true;
}

export function removeLink(crowd: LevelScope, handle: number): void {
  const link = crowd.level.links.remove(handle);
  if (link) logLink(crowd, link, false);
}

export function logLink({ level, simConfig }: LevelScope, link: Link, opened: boolean): void {
  level.countRule(link.openTo, opened ? 1 : -1);
  level.areWaysChanged = true;
  const tiles = link.ends.flatMap(({ x, y }) => [x, y]).map((units) => Math.floor(units / simConfig.wallTileSize));
  for (const at of [0, 2]) level.edits.push({ bounds: boundsOf(tiles.slice(at, at + 2)), opened, link });
}
