// Who is nearest, and who is in the line of fire. Distances are on the ground plane, in world units.
import { checkTeam } from '../agents/teams.js';
import { checkBoolean, checkInteger, checkNumber, checkObject, isList, outputOf } from '../base/checks.js';
import { length } from '../base/scalars.js';
import type { Point } from '../base/types.js';
import { placeOf } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { INACTIVE } from '../kernel/generated/layout.js';
import { Sight } from './sight.js';
import { TeamTree } from './teamTree.js';

export interface ProximityOptions {
  /** Only agents of this team, or of these. */
  team?: number | ArrayLike<number>;
  /** No agents of this team, or of these. */
  excludeTeam?: number | ArrayLike<number>;
  /** Leave out whoever is behind a wall and, on a walkable mesh, beyond its edge or on another floor. */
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
  const { x, y, height } = crowd.space.readPoint(point, 'point');
  const accepts = readFilter(crowd, options, [...FILTERS, 'maxDistance'], needsEntity);
  let limit = options.maxDistance === undefined ? Infinity : checkNumber(options.maxDistance, 'options.maxDistance', 0);
  checkInteger(count, 'count', 0);
  const sight = options.stopAtWalls ? new Sight(crowd).lookFrom(x, y, height) : undefined;
  const found: { index: number; distance: number }[] = [];
  const keepNearest = (): void => void found.sort((a, b) => a.distance - b.distance || a.index - b.index).splice(count);
  for (let index = 0; index < crowd.roster.count && count > 0; index++) {
    const place = placeOf(crowd, index);
    const distance = length(place.x - x, place.y - y);
    if (distance > limit || !accepts(index) || (sight && !sight.sees(index, place.x, place.y))) continue;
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
  const sight = options.stopAtWalls ? new Sight(crowd).lookFrom(start.x, start.y, start.height) : undefined;
  let distance = Math.min(reach, sight?.distanceToWall(end.x, end.y) ?? Infinity);
  let hit = -1;
  for (let index = crowd.roster.count - 1; index >= 0; index--) {
    const place = placeOf(crowd, index);
    const radius = agents.radius[index] * space.unitScale;
    const along = (place.x - start.x) * directionX + (place.y - start.y) * directionY;
    const beside = (place.y - start.y) * directionX - (place.x - start.x) * directionY;
    if (Math.abs(beside) > radius) continue;
    const halfChord = Math.sqrt(radius * radius - beside * beside);
    const entry = Math.max(along - halfChord, 0);
    if (along + halfChord < 0 || entry > distance || !accepts(index)) continue;
    if (sight && !sight.reachesFloorOf(index, start.x + directionX * entry, start.y + directionY * entry)) continue;
    distance = entry;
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
  const sight = options.stopAtWalls ? new Sight(crowd) : undefined;
  for (let k = 0; k < indices.length; k++) {
    const index = indices[k];
    const isActive = crowd.roster.has(index) && !(flags[index] & INACTIVE);
    const nearest = (result[k] = isActive ? tree.nearestEnemy(index, range) : -1);
    if (!sight || nearest < 0) continue;
    // The nearest of all is usually in sight, which spares a line to each that the search would meet before it.
    sight.lookFrom(x[index], y[index], crowd.agents.height[index]);
    if (sight.sees(nearest, x[nearest], y[nearest])) continue;
    sight.findScreen(x[nearest], y[nearest]);
    result[k] = tree.nearestEnemy(index, range, sight);
  }
  return result;
}
