// Who is nearest, and who is in the line of fire. Distances are on the ground plane, in world units.
import { checkTeam } from '../agents/teams.js';
import { checkBoolean, checkInteger, checkNumber, checkObject, isList, outputOf } from '../base/checks.js';
import { length } from '../base/scalars.js';
import type { Point } from '../base/types.js';
import { placeOf } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { INACTIVE } from '../kernel/generated/layout.js';
import { distanceToWall } from '../level/tiles/ray.js';
import { TeamTree } from './teamTree.js';

export interface ProximityOptions {
  /** Only agents of this team, or of these. */
  team?: number | ArrayLike<number>;
  /** No agents of this team, or of these. */
  excludeTeam?: number | ArrayLike<number>;
  /** Leave out whoever is behind a wall. */
  stopAtWalls?: boolean;
}

export interface NearestOptions extends ProximityOptions {
  maxDistance?: number;
}

export interface RayHit {
  index: number;
  entity: number;
  /** From the start of the ray to where it enters the agent's disc. */
  distance: number;
  point: Required<Point>;
}

const FILTERS = ['team', 'excludeTeam', 'stopAtWalls'];

/** With `needsEntity`, agents whose entity the game has removed are passed over, as there is no naming them. */
function readFilter(
  { agents }: CrowdState,
  options: ProximityOptions,
  keys: string[],
  needsEntity: boolean,
): (index: number) => boolean {
  const { team, excludeTeam = [], stopAtWalls = false } = checkObject(options, 'options', keys);
  const teamsOf = (value: unknown, name: string): number[] =>
    Array.from(isList(value) ? value : [value], (team) => checkTeam(team, name));
  const only = team === undefined ? undefined : teamsOf(team, 'options.team');
  const excluded = teamsOf(excludeTeam, 'options.excludeTeam');
  checkBoolean(stopAtWalls, 'options.stopAtWalls');
  return (index) => {
    if (needsEntity && agents.entity[index] < 0) return false;
    const own = agents.team[index];
    return !(agents.flags[index] & INACTIVE) && (!only || only.includes(own)) && !excluded.includes(own);
  };
}

function isInSight({ walls, worldConfig }: CrowdState, x: number, y: number, toX: number, toY: number): boolean {
  return distanceToWall(walls.solid, worldConfig.wallTileSize, x, y, toX, toY) === Infinity;
}

/** Nearest first; of two as near, the lower index. */
export function nearestAgents(
  crowd: CrowdState,
  point: Point,
  count: number,
  options: NearestOptions | Int32Array = {},
  out?: Int32Array,
  needsEntity = false,
): Int32Array {
  if (ArrayBuffer.isView(options)) return nearestAgents(crowd, point, count, {}, options, needsEntity);
  const { x, y } = crowd.space.readPoint(point, 'point');
  const accepts = readFilter(crowd, options, [...FILTERS, 'maxDistance'], needsEntity);
  let limit = options.maxDistance === undefined ? Infinity : checkNumber(options.maxDistance, 'options.maxDistance', 0);
  checkInteger(count, 'count', 0);
  const found: { index: number; distance: number }[] = [];
  const keepNearest = (): void => void found.sort((a, b) => a.distance - b.distance || a.index - b.index).splice(count);
  for (let index = 0; index < crowd.roster.count && count > 0; index++) {
    const place = placeOf(crowd, index);
    const distance = length(place.x - x, place.y - y);
    if (distance > limit || !accepts(index) || (options.stopAtWalls && !isInSight(crowd, x, y, place.x, place.y)))
      continue;
    if (found.push({ index, distance }) < 2 * count + 16) continue;
    keepNearest();
    limit = found[count - 1].distance;
  }
  keepNearest();
  const result = outputOf(Int32Array, found.length, out);
  found.forEach(({ index }, k) => (result[k] = index));
  return result;
}

export function raycast(
  crowd: CrowdState,
  from: Point,
  to: Point,
  options: ProximityOptions = {},
  needsEntity = false,
): RayHit | undefined {
  const { agents, space } = crowd;
  const start = space.readPoint(from, 'from');
  const end = space.readPoint(to, 'to');
  const accepts = readFilter(crowd, options, FILTERS, needsEntity);
  const reach = length(end.x - start.x, end.y - start.y);
  const directionX = reach > 0 ? (end.x - start.x) / reach : 1;
  const directionY = reach > 0 ? (end.y - start.y) / reach : 0;
  const toWall = options.stopAtWalls
    ? distanceToWall(crowd.walls.solid, crowd.worldConfig.wallTileSize, start.x, start.y, end.x, end.y)
    : Infinity;
  let distance = Math.min(reach, toWall);
  let hit = -1;
  for (let index = crowd.roster.count - 1; index >= 0; index--) {
    const place = placeOf(crowd, index);
    const radius = agents.radius[index] * space.unitScale;
    const along = (place.x - start.x) * directionX + (place.y - start.y) * directionY;
    const beside = (place.y - start.y) * directionX - (place.x - start.x) * directionY;
    if (Math.abs(beside) > radius) continue;
    const halfChord = Math.sqrt(radius * radius - beside * beside);
    if (along + halfChord < 0 || Math.max(along - halfChord, 0) > distance || !accepts(index)) continue;
    distance = Math.max(along - halfChord, 0);
    hit = index;
  }
  if (hit < 0) return undefined;
  const xyz = [start.x + directionX * distance, 0, 0];
  xyz[space.groundAt] = start.y + directionY * distance;
  xyz[space.heightAt] = agents.height[hit];
  return { index: hit, entity: agents.entity[hit], distance, point: { x: xyz[0], y: xyz[1], z: xyz[2] } };
}

/** For each agent, the nearest of another team whose centre is within `range`, or -1. */
export function nearestEnemies(
  crowd: CrowdState,
  indices: ArrayLike<number>,
  range: number,
  options: ProximityOptions | Int32Array = {},
  out?: Int32Array,
  needsEntity = false,
): Int32Array {
  if (ArrayBuffer.isView(options)) return nearestEnemies(crowd, indices, range, {}, options, needsEntity);
  const { flags } = crowd.agents;
  checkNumber(range, 'range', 0);
  const tree = new TeamTree(crowd, indices, range, readFilter(crowd, options, FILTERS, needsEntity));
  const result = outputOf(Int32Array, indices.length, out);
  const { x, y } = tree;
  for (let k = 0; k < indices.length; k++) {
    const index = indices[k];
    const isSeen = options.stopAtWalls
      ? (other: number): boolean => isInSight(crowd, x[index], y[index], x[other], y[other])
      : undefined;
    result[k] = crowd.roster.has(index) && !(flags[index] & INACTIVE) ? tree.nearestEnemy(index, range, isSeen) : -1;
  }
  return result;
}
