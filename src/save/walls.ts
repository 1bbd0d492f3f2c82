import { MAX_COORDINATE, MAX_WALL_SPAN } from '../base/limits.js';
import { boundsOf, unionOf } from '../base/rects.js';
import { MAX_PROFILES } from '../kernel/generated/layout.js';
import { checkAccess, type OpenTo } from '../level/access.js';
import { announceEdit, announceObstacle, liftObstacle } from '../level/editing.js';
import { isBand, type Outline } from '../level/exact/outlines.js';
import type { LevelScope } from '../level/scope.js';
import { CHUNK_TILES, type TileSet } from '../level/tiles/tileSet.js';
import { matchList } from './memory.js';
import type { Part } from './part.js';

/** No tile is smaller than a unit. */
const MAX_TILE = MAX_COORDINATE;

const isOutline = (outline: Outline): boolean =>
  outline?.corners?.length % 2 === 0 &&
  isBand(outline) &&
  [...outline.corners, outline.thickness].every((units) => Math.abs(units) <= 2 * MAX_COORDINATE);

type Blocks = [corners: Int32Array, rows: Int32Array];

/** The blocks of a set as of one of its versions, which all snapshots share until it changes. */
const written = new WeakMap<TileSet, [version: number, blocks: Blocks]>();

function blocksOf(tiles: TileSet): Blocks {
  if (written.get(tiles)?.[0] !== tiles.version) {
    const corners: number[] = [];
    const rows: number[] = [];
    tiles.forEachChunk((x, y, start) => {
      corners.push(x * CHUNK_TILES, y * CHUNK_TILES);
      rows.push(...tiles.rows.subarray(start, start + CHUNK_TILES));
    });
    written.set(tiles, [tiles.version, [new Int32Array(corners), new Int32Array(rows)]]);
  }
  return written.get(tiles)![1];
}

/** Adds or removes the tiles of some blocks that another's lack, and announces an edit for each block. */
function changeTiles(
  crowd: LevelScope,
  [corners, rows]: Blocks,
  [otherCorners, otherRows]: Blocks,
  isWall: boolean,
): void {
  const others = new Map<string, number>();
  for (let k = 0; k < otherCorners.length; k += 2) others.set(`${otherCorners[k]} ${otherCorners[k + 1]}`, k);
  for (let k = 0; k < corners.length; k += 2) {
    const other = others.get(`${corners[k]} ${corners[k + 1]}`) ?? otherCorners.length;
    const changed: number[] = [];
    for (let row = 0; row < CHUNK_TILES; row++) {
      const y = corners[k + 1] + row;
      let bits = rows[(k / 2) * CHUNK_TILES + row] & ~otherRows[(other / 2) * CHUNK_TILES + row];
      for (let x = corners[k]; bits !== 0; x++, bits >>>= 1) {
        if (!(bits & 1)) continue;
        crowd.walls[isWall ? 'addTile' : 'removeTile'](x, y);
        changed.push(x, y);
      }
    }
    if (changed.length > 0) announceEdit(crowd, boundsOf(changed), !isWall);
  }
}

/** Tiles are kept as blocks of 32 × 32 bits, so that the largest map takes 8 MiB. */
export const wallsPart: Part = {
  name: 'walls',
  write({ walls: { plain, obstacles, gates, exact, navMesh, navMeshHeights, isNavMeshPending } }) {
    const [blockCorners, blockRows] = blocksOf(plain);
    return Object.freeze({
      blockCorners,
      blockRows,
      obstacleRuns: [...obstacles.values()],
      gates: gates.size > 0 ? Array.from(obstacles.keys(), (number) => gates.get(number) ?? null) : undefined,
      outlines:
        exact.outlines.size > 0
          ? Array.from(obstacles.keys(), (number) => exact.outlines.get(number) ?? null)
          : undefined,
      navMesh,
      navMeshHeights,
      isNavMeshPending,
    });
  },
  read(fields, { crowd, section }) {
    const { walls, space } = crowd;
    const corners = fields.array('blockCorners', Int32Array, undefined, -MAX_TILE);
    const rows = fields.array('blockRows', Int32Array, (corners.length / 2) * CHUNK_TILES);
    // Release 0.1.0 lists every tile, and each of those is a run of one.
    const [key, width] = fields.values.obstacles ? ['obstacles', 2] : ['obstacleRuns', 4];
    const obstacles = fields
      .list<Int32Array>(key, (tiles) => tiles instanceof Int32Array && tiles.length % width === 0)
      .map((tiles) =>
        width === 4 ? tiles : new Int32Array(2 * tiles.length).map((_, k) => tiles[2 * (k >> 2) + (k & 1)]),
      );
    const gates = fields.values.gates ? fields.list<OpenTo | null>('gates', () => true, obstacles.length) : [];
    const rules = gates.map((openTo) => (openTo ? checkAccess(openTo, 'A saved gate', MAX_PROFILES) : undefined));
    const outlines = fields.values.outlines
      ? fields.list<Outline[] | null>(
          'outlines',
          (list) => list === null || (list?.length > 0 && list.every(isOutline)),
          obstacles.length,
        )
      : [];
    const numbers = section('entities').array('obstacles', Int32Array, obstacles.length);
    const navMesh = fields.values.navMesh ? fields.array('navMesh', Float64Array, undefined, -space.limit) : undefined;
    const heights =
      navMesh && fields.values.navMeshHeights
        ? fields.array('navMeshHeights', Float64Array, navMesh.length / 2, -space.limit)
        : undefined;
    const bounds = obstacles.map((tiles) => boundsOf(tiles)).reduce(unionOf, boundsOf(corners));
    const span = Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY);
    fields.check(corners.length % 2 === 0 && span < MAX_WALL_SPAN + CHUNK_TILES, 'blockCorners');
    return () => {
      const current = blocksOf(walls.plain);
      if (rows !== current[1]) {
        changeTiles(crowd, current, [corners, rows], false);
        changeTiles(crowd, [corners, rows], current, true);
      }
      matchList(
        walls.obstacles,
        numbers,
        (number, k) => [
          [walls.obstacles.get(number), walls.gates.get(number), walls.exact.outlines.get(number)],
          [obstacles[k], rules[k], outlines[k]],
        ],
        (number) => liftObstacle(crowd, number),
        (number, k) => {
          walls.addObstacle(number, obstacles[k], rules[k], outlines[k] ?? undefined);
          announceObstacle(crowd, obstacles[k], outlines[k] ?? undefined, false);
          crowd.level.countRule(rules[k], 1);
          walls.nextObstacle = Math.max(walls.nextObstacle, number + 1);
        },
      );
      walls.navMesh = navMesh;
      walls.navMeshHeights = heights;
      walls.isNavMeshPending = fields.values.isNavMeshPending === true;
    };
  },
};
