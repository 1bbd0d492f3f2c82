// Turns a choice of walls into a grid on the ground plane.
import type { LevelGrid } from '../reading/levelGrid.js';
import { GID_MASK, readGids, type Chunk } from './layerData.js';
import type { Layer } from './layers.js';
import { ObjectReader } from './objects.js';
import type { TiledMap } from './openMap.js';
import { rectangle, type Outline } from './outlines.js';
import type { Pair, Projection } from './projection.js';
import { cellOutlines } from './tileImages.js';
import { WallPainter } from './wallPainter.js';

/** What counts as a wall. */
export interface WallChoice {
  layers: Layer[];
  /** Only tiles whose property has this value are walls. */
  property?: { name: string; value: boolean };
  /** A tile is a wall only where its collision shapes are. */
  collisionShapes?: boolean;
}

/** Painting that waits until everything is measured. */
type Paint = () => void;

/** By default a tile's shorter side is cut into no more cells than this. */
const MAX_CELLS_PER_TILE = 8;

const commonDivisor = (a: number, b: number): number => (b < 1e-6 ? a : commonDivisor(b, a % b));

const groundOffset = ({ offsetToGround }: Projection, layer: Layer | undefined): Pair =>
  offsetToGround(layer?.offsetX ?? 0, layer?.offsetY ?? 0);

/** The largest square cell that puts every tile of the layers on whole cells, unless that would be too small. */
function fittingCellSize({ tileSize: [width, height], hexagon }: Projection, offsets: Pair[]): number {
  const shifts = offsets.flatMap(([x, y]) => [x - offsets[0][0], y - offsets[0][1]]);
  const cellsAcross = Math.round(width / [height, ...shifts].map(Math.abs).reduce(commonDivisor, width));
  return Math.max(hexagon ? 0 : width / cellsAcross, Math.min(width, height) / MAX_CELLS_PER_TILE);
}

function measureChunk(projection: Projection, painter: WallPainter, chunk: Omit<Chunk, 'fields'>, layer?: Layer): void {
  const [offsetX, offsetY] = groundOffset(projection, layer);
  const box = rectangle(...projection.tileSize);
  // On a staggered map, the row or column next to the outermost one may reach further.
  const ends = (count: number): number[] => [0, 1, count - 2, count - 1].filter((at) => at >= 0 && at < count);
  for (const row of ends(chunk.height)) {
    for (const col of ends(chunk.width)) {
      const [x, y] = projection.tileCorner(chunk.x + col, chunk.y + row);
      painter.measure(box, offsetX + x, offsetY + y);
    }
  }
}

/** For each tile id that is a wall, flags included: its outlines within the cell, or true for all of the cell. */
async function wallsOfTiles(
  map: TiledMap,
  choice: WallChoice,
  gids: Uint32Array,
  layer: Layer,
): Promise<Map<number, Outline[] | true>> {
  const { property, collisionShapes } = choice;
  const walls = new Map<number, Outline[] | true>();
  for (const gid of new Set(gids)) {
    if (!(gid & GID_MASK)) continue;
    const tile = await map.tilesets.tile(gid, layer.fields);
    if (property && tile.properties.get(property.name) !== property.value) continue;
    walls.set(gid, collisionShapes ? cellOutlines(map.projection, tile, gid) : true);
  }
  return walls;
}

async function readChunk(
  map: TiledMap,
  choice: WallChoice,
  painter: WallPainter,
  layer: Layer,
  chunk: Chunk,
): Promise<Paint> {
  const { projection } = map;
  const gids = readGids(layer.fields, chunk);
  const walls = choice.property || choice.collisionShapes ? await wallsOfTiles(map, choice, gids, layer) : undefined;
  const [offsetX, offsetY] = groundOffset(projection, layer);
  const eachTile = (visit: (gid: number, left: number, top: number) => void): void => {
    for (let i = 0; i < gids.length; i++) {
      if (!(gids[i] & GID_MASK)) continue;
      const corner = projection.tileCorner(chunk.x + (i % chunk.width), chunk.y + Math.floor(i / chunk.width));
      visit(gids[i], offsetX + corner[0], offsetY + corner[1]);
    }
  };
  measureChunk(projection, painter, chunk, layer);
  // Collision shapes may stick out of their cell, and so out of the layer.
  if (choice.collisionShapes) {
    eachTile((gid, left, top) => {
      for (const outline of (walls!.get(gid) ?? []) as Outline[]) painter.measure(outline, left, top);
    });
  }
  return () =>
    eachTile((gid, left, top) => {
      const wall = walls ? walls.get(gid) : true;
      painter.paintTileValue(projection, left, top, gid & GID_MASK);
      if (wall === true) painter.paintTile(projection, left, top);
      else if (wall) for (const outline of wall) painter.paintOutline(outline, left, top);
    });
}

export async function drawGrid(map: TiledMap, choice: WallChoice, cellSize?: number): Promise<Required<LevelGrid>> {
  const { fields, projection } = map;
  const offsets = choice.layers.filter(({ type }) => type === 'tiles').map((layer) => groundOffset(projection, layer));
  const painter = new WallPainter(cellSize ?? fittingCellSize(projection, offsets), ...(offsets[0] ?? [0, 0]));
  // The grid covers the whole level, not only its walls, so that a border goes round all of it.
  if (fields.flag('infinite')) {
    for (const layer of map.layers) for (const chunk of layer.chunks) measureChunk(projection, painter, chunk, layer);
  } else {
    const [width, height] = [fields.integer('width', 1), fields.integer('height', 1)];
    measureChunk(projection, painter, { x: 0, y: 0, width, height });
  }

  const objects = new ObjectReader(map, !!choice.collisionShapes);
  const paints: Paint[] = [];
  // From the bottom up, so that the topmost layer's tiles give the values.
  for (const layer of map.layers.filter((layer) => choice.layers.includes(layer))) {
    for (const chunk of layer.chunks) paints.push(await readChunk(map, choice, painter, layer, chunk));
    const offset = groundOffset(projection, layer);
    for (const object of layer.fields.children('objects')) {
      for (const outline of await objects.outlines(object)) {
        painter.measure(outline, ...offset);
        paints.push(() => painter.paintOutline(outline, ...offset));
      }
    }
  }
  const grid = painter.createGrid(fields);
  for (const paint of paints) paint();
  return grid;
}
