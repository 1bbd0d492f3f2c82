import { checkChoice, checkNumber, checkPoint, checkPositive } from '../../base/checks.js';
import { CrowdError } from '../../base/errors.js';
import type { ObstacleShape, Point } from '../../base/types.js';
import { fillCircle, fillPolygon } from './rasterize.js';
import { boundsOfPoints, checkBounds, createMask, tilesOfMask } from './tileMask.js';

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

/** The x, y pairs, row by row, of every tile whose interior the shape overlaps. */
export function tilesOfShape(shape: ObstacleShape, tileSize: number): Int32Array {
  const fields = Object(shape) as Fields;
  const type = checkChoice(typeOfShape(fields), 'shape.type', ['rect', 'rectangle', 'circle', 'polygon']);
  const toTiles = (length: number): number => length / tileSize;
  if (type === 'circle') {
    const [x, y] = (fields.center ? pairOf(fields.center, 'shape.center') : pairOf(fields, 'shape')).map(toTiles);
    const radius = toTiles(checkPositive(fields.radius, 'shape.radius'));
    const mask = createMask(checkBounds(boundsOfPoints([x - radius, y - radius, x + radius, y + radius]), 'shape'));
    fillCircle(mask, x, y, radius);
    return tilesOfMask(mask);
  }
  const corners = (type === 'polygon' ? polygonCorners(fields) : rectangleCorners(fields)).map(toTiles);
  const mask = createMask(checkBounds(boundsOfPoints(corners), 'shape'));
  fillPolygon(mask, corners);
  return tilesOfMask(mask);
}
