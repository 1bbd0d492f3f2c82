import { checkNumber, checkObject } from '../../base/checks.js';
import { Movement } from '../movement.js';
import type { MoveContext } from '../types.js';
import { avoidCliffs, avoidFullCells, jostle, passOtherPlayers } from './hordeCrowding.js';
import { giveBerth, isLost, LED, skirtWalls } from './hordeWalls.js';

/** Lengths are in world units; their defaults are multiplied by `unitScale`. */
export interface HordeOptions {
  /** A player further away than this is not chased. Default: no limit. */
  sightRange?: number;
  /** The gap at which an agent stops before a player. Default 0. */
  stopDistance?: number;
  /** How far apart near agents keep, in summed radii. Default 1.1. */
  spacing?: number;
  /** With `snapToGround`: a larger difference in height between two nav cells is a cliff. Default 150. */
  cliffHeight?: number;
}

/** Seconds in which an agent closes the last of the gap to a player. */
const ARRIVAL = 0.25;
/** A near agent looks at its neighbours in one step of this many. */
const STEPS_PER_LOOK = 4;
/** The same for one that is hemmed in and below this share of its speed. */
const STEPS_PER_RESTING_LOOK = 12;
const RESTING = 0.1;
/** The cosine within which a heading is straight at the player, and the radii within which any heading counts as that. */
const DIRECT = 0.8;
const QUEUE_RADII = 10;
/** The cosine within which the router's way is the straight line, so that there is no more need to ask. */
const STRAIGHT = 0.9995;

/** Between its looks round, a near agent wants what it last did. */
function carriesOn(m: MoveContext): boolean {
  const { x, y } = m.lastMovement;
  const isResting = x * x + y * y < RESTING * RESTING * m.speed * m.speed && m.cellOccupancy > 3;
  if ((m.step + m.id) % (isResting ? STEPS_PER_RESTING_LOOK : STEPS_PER_LOOK) === 0) return false;
  m.predictedMovement.x = x;
  m.predictedMovement.y = y;
  return true;
}

/** Chases the closest player round walls and cliffs, over what it can climb, and surrounds it. Stands without one. */
export class HordeMovement extends Movement {
  readonly sightRange: number;
  readonly stopDistance: number;
  readonly spacing: number;
  readonly cliffHeight: number | undefined;

  constructor(options: HordeOptions = {}) {
    super();
    const {
      sightRange,
      stopDistance = 0,
      spacing = 1.1,
      cliffHeight,
    } = checkObject(options, 'options', ['sightRange', 'stopDistance', 'spacing', 'cliffHeight']);
    this.sightRange = sightRange === undefined ? Number.MAX_VALUE : checkNumber(sightRange, 'options.sightRange', 0);
    this.stopDistance = checkNumber(stopDistance, 'options.stopDistance', 0);
    this.spacing = checkNumber(spacing, 'options.spacing', 1, 4);
    this.cliffHeight = cliffHeight === undefined ? undefined : checkNumber(cliffHeight, 'options.cliffHeight', 0);
  }

  override move(m: MoveContext): void {
    const distance = m.closestPlayerDistance;
    if (distance > this.sightRange || distance === 0) return;
    const wanted = m.predictedMovement;
    const { isNear } = m;
    if (isNear && carriesOn(m)) return;
    // Until it is scaled below, `wanted` is a unit vector.
    const player = m.closestPlayer;
    const nearWay = m.wayToPlayer;
    const way = nearWay ?? (isLost(m) ? m.longWayToPlayer : undefined);
    let isDirect = true;
    if (way === undefined) {
      wanted.x = (player.x - m.x) / distance;
      wanted.y = (player.y - m.y) / distance;
      if (m.memo !== 0 || m.isByWall) skirtWalls(m);
    } else {
      wanted.x = way.x;
      wanted.y = way.y;
      const directness = (way.x * (player.x - m.x) + way.y * (player.y - m.y)) / distance;
      isDirect = directness > DIRECT;
      m.memo = nearWay || (directness > STRAIGHT && !m.isByWall) ? 0 : LED;
      if (!isDirect && m.cellOccupancy > 2) giveBerth(m);
    }
    if (m.isByPlayer && m.players.length > 1) passOtherPlayers(m);
    if (m.hasGround && !m.hasFloors && !m.isFlyer) avoidCliffs(m, this);
    if (!isNear && m.cellOccupancy > 3 && m.memo === 0) avoidFullCells(m);

    const gap = distance - player.radius - m.radius - this.stopDistance;
    const pace = gap > m.speed * ARRIVAL ? m.speed : Math.max(gap, 0) / ARRIVAL;
    wanted.x *= pace;
    wanted.y *= pace;
    if (!isNear || pace === 0) return;
    // Round a corner and along a wall they press on as ordered agents do at a door, which is much the faster way through.
    if ((isDirect && !m.isByWall) || gap < QUEUE_RADII * m.radius) jostle(m, this);
  }
}
