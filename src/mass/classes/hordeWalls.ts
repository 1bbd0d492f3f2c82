// How a horde gets round walls where it knows no way to the player: Pledge's rule. An agent follows the wall that it
// meets, counts how far that turns it from where it wants to go, and leaves when the count is back at 0.
// `m.memo` holds the count, in quarter turns. Its sign is the way the agent first turned; 0 is not following.
import type { CellSide, MoveContext, Vector2 } from '../types.js';

/** In radii: the distance kept from a wall, and within which one is met. */
const STANDOFF = 1.3;
const CONTACT = 1.4;
/** Two whole turns mean a loop round an island or a closed room. */
const MAX_WINDING = 8;
/** Above this share of the heading along the wall, the agent keeps to that side whatever the hint says. */
const GLANCING = 0.5;
/** Times a second. */
const TURN_BACK = 0.03;
/** Files that round a corner side by side, and the radii between them. */
const LANES = 4;
const BERTH = 2.2;
const HEAD_ON = 0.9;

/** In place of a count: it has been led by the router, and asks again until it is in the open and heading straight. */
export const LED = 100;
/** Quarter turns. No wall that merely stands in the way turns an agent this far. */
const LOST = 1.5;

/** Whether following walls has taken the agent into a pocket, so that it is worth asking for the way. */
export function isLost(m: MoveContext): boolean {
  return Math.abs(m.memo) > LOST;
}

/** Turns `m.predictedMovement`, a unit vector, along the wall that the agent is following or has just met. */
export function skirtWalls(m: MoveContext): void {
  if (m.memo === LED) m.memo = 0;
  const winding = m.memo;
  if (winding === 0 && !m.isByWall) return;
  const away = m.wallInReach;
  if (!away) m.memo = 0;
  else if (winding !== 0 || away.x * away.x + away.y * away.y < CONTACT * CONTACT * m.radius * m.radius)
    follow(m, away);
}

/** Bends a unit heading off a wall nearer than the agent's own berth, so that a horde rounds a corner several abreast. */
export function giveBerth(m: MoveContext): void {
  const wanted = m.predictedMovement;
  const berth = m.radius * (1 + BERTH * (m.id % LANES));
  const away = m.id % LANES > 0 ? m.awayFromWall(berth) : undefined;
  if (!away) return;
  const distance = Math.sqrt(away.x * away.x + away.y * away.y);
  const into = -(wanted.x * away.x + wanted.y * away.y) / distance;
  // Head on, the wall is the side of a door that the way leads through.
  if (into > HEAD_ON) return;
  const push = Math.max(into + Math.min((berth - distance) / (4 * m.radius), 0.4), 0) / distance;
  const x = wanted.x + away.x * push;
  const y = wanted.y + away.y * push;
  const size = Math.sqrt(x * x + y * y);
  wanted.x = x / size;
  wanted.y = y / size;
}

function follow(m: MoveContext, away: Readonly<Vector2>): void {
  const wanted = m.predictedMovement;
  const before = m.memo < 0 && isJammed(m) ? Math.max(2 + m.memo, 0) : m.memo;
  const distance = Math.sqrt(away.x * away.x + away.y * away.y);
  const outX = away.x / distance;
  const outY = away.y / distance;
  const into = -(wanted.x * outX + wanted.y * outY);
  const along = wanted.x * outY - wanted.y * outX;
  m.memo = 0;
  if (before === 0 && into <= 0) return;
  const turn = before !== 0 ? Math.sign(before) : Math.abs(along) > GLANCING ? Math.sign(along) : hintAt(m, away);

  // The angle from the wanted heading to the wall's, measured on a diamond so that it needs no trigonometry.
  const share = into / (Math.abs(into) + Math.abs(along));
  let winding = along * turn >= 0 ? share : 2 - share;
  // Outer corners unwind it little by little, and an inner one winds it by up to a half turn at once.
  winding += 4 * Math.ceil((Math.abs(before) - 1.5 - winding) / 4);
  if (winding <= 0 || winding > MAX_WINDING) return;
  m.memo = winding * turn;

  const stride = Math.max(m.speed * m.deltaSeconds, m.radius);
  const outward = Math.min(Math.max((m.radius * STANDOFF - distance) / stride, -1), 1);
  const scale = 1 / Math.sqrt(1 + outward * outward);
  wanted.x = (outY * turn + outX * outward) * scale;
  wanted.y = (outY * outward - outX * turn) * scale;
}

/** Two files that meet in full cells would wait for ever, so now and then one that turned the second way turns back. */
function isJammed(m: MoveContext): boolean {
  return m.lastMovement.x === 0 && m.lastMovement.y === 0 && m.random() < TURN_BACK * m.deltaSeconds;
}

/** The flow hint of the cell that the wall is in, for the side that faces the agent. */
function hintAt(m: MoveContext, away: Readonly<Vector2>): number {
  const side: CellSide = Math.abs(away.x) > Math.abs(away.y) ? (away.x > 0 ? 0 : 2) : away.y > 0 ? 1 : 3;
  return m.getCell(m.x - away.x * 1.01, m.y - away.y * 1.01).flowHint(side) || 1;
}
