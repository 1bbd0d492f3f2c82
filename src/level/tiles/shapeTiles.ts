import { checkChoice, checkNumber, checkPoint, checkPositive } from '../../base/checks.js';
import { CrowdError } from '../../base/errors.js';
import type { ObstacleShape, Point } from '../../base/types.js';
import { crossingsAt, fillCircle, fillPolygon } from './rasterize.js';
import {
  boundsOfPoints,
  checkBounds,
  createMask,
  EDGE_TOLERANCE,
  fillRow,
  type TileMask,
  tilesOfMask,
} from './tileMask.js';
import type { TileRuns } from './tileSet.js';

type Fields = Record<string, unknown>;

function pairOf(point: unknown, name: string): number[] {
  const { x, y } = checkPoint(point as Point, name);
  return [x, y];
}

function polygonCorners(shape: Fields): number[] {
  const points = typeof shape.points === 'object' ? Array.from((shape.points ?? []) as ArrayLike<unknown>) : [];
  const check = typeof points[0] === 'number' ? checkNumber : pairOf;
  const corners = points.flatMap((point, i) => check(point, `shape.points[${i}]`));
  if (corners.length < 6 || corners.length % 2) {
    throw new CrowdError('shape.points must be at least 3 points, or as many x, y pairs');
  }
  return corners;
}

function rectangleCorners(shape: Fields): number[] {
  const side = (start: string, size: string, min: string, max: string): number[] => {
    const bySize = 'width' in shape || 'height' in shape;
    const low = checkNumber(shape[bySize ? start : min], `shape.${bySize ? start : min}`);
    if (bySize) return [low, low + checkPositive(shape[size], `shape.${size}`)];
    const high = checkNumber(shape[max], `shape.${max}`);
    if (high <= low) throw new CrowdError(`shape.${max} must be above shape.${min}`);
    return [low, high];
  };
  const [minX, maxX] = side('x', 'width', 'minX', 'maxX');
  const [minY, maxY] = side('y', 'height', 'minY', 'maxY');
  return [minX, minY, maxX, minY, maxX, maxY, minX, maxY];
}

function typeOfShape(shape: Fields): unknown {
  if (shape.type !== undefined) return shape.type;
  if ('points' in shape) return 'polygon';
  if ('radius' in shape || 'center' in shape) return 'circle';
  if ('minX' in shape || 'maxX' in shape || 'width' in shape || 'height' in shape) return 'rect';
  throw new CrowdError(
    'shape must be { minX, minY, maxX, maxY }, { x, y, width, height }, { x, y, radius }, { center, radius } or { points }',
  );
}

/** Checks a shape, and gives it as a circle or as corners, with every length divided by `scale`. */
export function outlineOfShape(shape: ObstacleShape, scale: number): { circle?: number[]; corners: number[] } {
  const fields = Object(shape) as Fields;
  const type = checkChoice(typeOfShape(fields), 'shape.type', ['rect', 'rectangle', 'circle', 'polygon']);
  const scaled = (length: number): number => length / scale;
  if (type !== 'circle')
    return { corners: (type === 'polygon' ? polygonCorners(fields) : rectangleCorners(fields)).map(scaled) };
  const centre = fields.center ? pairOf(fields.center, 'shape.center') : pairOf(fields, 'shape');
  return { circle: [...centre, checkPositive(fields.radius, 'shape.radius')].map(scaled), corners: [] };
}

/** The same in tiles, with an empty mask that covers it. */
function readShape(shape: ObstacleShape, tileSize: number): { mask: TileMask; circle?: number[]; corners: number[] } {
  const { circle, corners } = outlineOfShape(shape, tileSize);
  const [x, y, radius] = circle ?? [];
  const points = circle ? [x - radius, y - radius, x + radius, y + radius] : corners;
  return { mask: createMask(checkBounds(boundsOfPoints(points), 'shape')), circle, corners };
}

/** Every tile whose interior the shape overlaps. */
export function tilesOfShape(shape: ObstacleShape, tileSize: number): TileRuns {
  const { mask, circle, corners } = readShape(shape, tileSize);
  if (circle) fillCircle(mask, circle[0], circle[1], circle[2]);
  else fillPolygon(mask, corners);
  return tilesOfMask(mask);
}

/** A mask of the tiles whose centres the shape holds. A centre on its outline counts on the low sides alone. */
export function centresOfShape(shape: ObstacleShape, tileSize: number): TileMask {
  const { mask, circle, corners } = readShape(shape, tileSize);
  for (let row = mask.minY; row <= mask.maxY; row++) {
    const y = row + 0.5 + EDGE_TOLERANCE;
    const crossings = crossingsAt(corners, y);
    if (circle && Math.abs(y - circle[1]) < circle[2]) {
      const half = Math.sqrt(circle[2] * circle[2] - (y - circle[1]) * (y - circle[1]));
      crossings.push(circle[0] - half, circle[0] + half);
    }
    const cols = crossings.map((x) => Math.ceil(x - 0.5 - EDGE_TOLERANCE));
    for (let k = 0; k < cols.length; k += 2) fillRow(mask, row, cols[k], cols[k + 1] - 1);
  }
  return mask;
}
