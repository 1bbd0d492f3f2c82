// How a horde spreads round what it cannot pass: its own members, and cliffs. Each turns `m.predictedMovement`.
import { octantOf } from '../nav/octants.js';
import type { MoveContext } from '../types.js';

/** The turns that an agent tries, in order: in eighths, and their cosines and sines. One more stops it. */
const TURN_OCTANTS = [0, 1, -1, 2, -2];
const TURN_COS = [1, Math.SQRT1_2, Math.SQRT1_2, 0, 0, 0];
const TURN_SIN = [0, Math.SQRT1_2, -Math.SQRT1_2, 1, -1, 0];
/** Seconds in which an agent would close the gap to a neighbour, or open one that is too small. */
const HEADWAY = 0.25;
/** In spacings. */
const EARSHOT = 1.5;
/** An agent with fewer is on the outside of its mass. */
const NEIGHBOURS = 6;
/** Below this share of its speed toward the player an agent is held up, and sidles at up to this share instead. */
const HELD_UP = 0.6;
const SIDLE = 0.9;
/** Neighbours' worth of lopsidedness below which it stays, so that a round mass comes to rest. */
const LOPSIDED = 0.4;
/** The share of a cell by a wall that is filled from the side. The rest is for those who follow the wall. */
const BY_WALLS = 0.6;

/** A fixed side for each agent, so that it does not dither. */
function handOf(m: MoveContext): number {
  return m.id & 1 ? 1 : -1;
}

function take(m: MoveContext, turn: number): void {
  const wanted = m.predictedMovement;
  const { x, y } = wanted;
  const cos = TURN_COS[turn];
  const sin = TURN_SIN[turn] * handOf(m);
  wanted.x = x * cos - y * sin;
  wanted.y = y * cos + x * sin;
}

const CLIFF_HEIGHT = 150;

export function avoidCliffs(m: MoveContext, options: { cliffHeight: number | undefined }): void {
  const cliffHeight = options.cliffHeight ?? CLIFF_HEIGHT * m.unitScale;
  const { cell, canClimb } = m;
  const { height } = cell;
  const mayDrop = cell.canFall || (canClimb && cell.canClimb);
  let turn = 0;
  for (; turn < TURN_OCTANTS.length; turn++) {
    const { x, y } = m.predictedMovement;
    const cos = (TURN_COS[turn] * m.navCellSize) / 2;
    const sin = (TURN_SIN[turn] * handOf(m) * m.navCellSize) / 2;
    const next = m.getCell(m.x + x * cos - y * sin, m.y + y * cos + x * sin);
    // The height of a blocked cell may be the top of its wall, which is no cliff.
    if (next.blocked || cell.blocked) break;
    const rise = next.height - height;
    if (rise > 0 ? rise <= cliffHeight || (canClimb && next.canClimb) : -rise <= cliffHeight || mayDrop) break;
  }
  take(m, turn);
}

/** For a far agent in company. It goes sideways only to an emptier cell, which is what rounds a mass off. */
export function avoidFullCells(m: MoveContext): void {
  const { cellCapacity } = m;
  const occupancy = m.cellOccupancy;
  const octant = octantOf(m.predictedMovement);
  const hand = handOf(m);
  let turn = 0;
  for (; turn < TURN_OCTANTS.length; turn++) {
    const next = m.cellToward(octant + TURN_OCTANTS[turn] * hand);
    // A choice between a whole number and a fraction would make garbage of the fraction.
    const room = cellCapacity * (next.nearWall ? BY_WALLS : 1);
    if (next.occupancy < (TURN_COS[turn] > 0 ? room : Math.min(occupancy - 1, room))) break;
  }
  take(m, turn);
}

/** The agents in the cell that is a quarter turn round the player from this one, and a little further in. */
function companyAround(m: MoveContext, turn: number): number {
  const { x, y } = m.closestPlayer;
  return m.getCell(x - (m.y - y) * turn * 0.8, y + (m.x - x) * turn * 0.8).occupancy;
}

/** For a near agent, at its full pace. It never leans on a neighbour, so no pressure builds up in a deep mass. */
export function jostle(m: MoveContext, { spacing }: { spacing: number }): void {
  const wanted = m.predictedMovement;
  const { radius, speed } = m;
  const near = m.nearNeighbours(2 * radius * spacing * EARSHOT, NEIGHBOURS);
  const pace = Math.sqrt(wanted.x * wanted.x + wanted.y * wanted.y);
  if (near.count === 0 || pace === 0) return;
  const headingX = wanted.x / pace;
  const headingY = wanted.y / pace;
  let { x, y } = wanted;
  for (let attempt = 0; attempt < 2; attempt++) {
    let lopsided = 0;
    for (let k = 2 * near.count - 1; k >= 0; k--) {
      const other = k < near.count ? k : k - near.count;
      const distance = near.distance[other];
      // One that is parked would never move on, so there is no queueing behind it.
      if (distance === 0 || near.isParked[other]) continue;
      const inverse = 1 / distance;
      const towardX = (near.x[other] - m.x) * inverse;
      const towardY = (near.y[other] - m.y) * inverse;
      const leaving = Math.max(near.velocityX[other] * towardX + near.velocityY[other] * towardY, 0);
      const gap = distance - (radius + near.radius[other]) * spacing;
      const excess = x * towardX + y * towardY - Math.max(gap / HEADWAY + leaving, 0);
      lopsided += (headingX * towardY - headingY * towardX) / 2;
      if (excess <= 0) continue;
      x -= towardX * excess;
      y -= towardY * excess;
    }
    wanted.x = x;
    wanted.y = y;
    if (attempt > 0 || near.count === NEIGHBOURS || x * headingX + y * headingY > pace * HELD_UP) return;
    lopsided += (companyAround(m, -1) - companyAround(m, 1)) / m.cellCapacity;
    if (Math.abs(lopsided) < LOPSIDED) return;
    x = headingY * Math.sign(lopsided) * Math.min(speed * SIDLE, pace);
    y = -headingX * Math.sign(lopsided) * Math.min(speed * SIDLE, pace);
  }
}

/** Turns a unit heading along the edge of a player that is in the way and is not the one chased. */
export function passOtherPlayers(m: MoveContext): void {
  const { players, predictedMovement: wanted } = m;
  for (let k = 0; k < players.length; k++) {
    const dx = players[k].x - m.x;
    const dy = players[k].y - m.y;
    const apart = players[k].radius + m.radius;
    const ahead = dx * wanted.x + dy * wanted.y;
    const beside = dy * wanted.x - dx * wanted.y;
    if (
      Math.abs(beside) >= apart ||
      ahead <= 0 ||
      ahead > 2 * apart ||
      players[k].radius === 0 ||
      k === m.closestPlayer.index ||
      m.isOnOtherFloor(players[k])
    )
      continue;
    // Along the tangent from the agent to the player's edge, on the nearer side.
    const squared = dx * dx + dy * dy;
    const along = Math.sqrt(Math.max(squared - apart * apart, 0));
    const across = Math.min(apart, Math.sqrt(squared)) * (beside > 0 ? -1 : 1);
    wanted.x = (dx * along - dy * across) / squared;
    wanted.y = (dy * along + dx * across) / squared;
  }
}
