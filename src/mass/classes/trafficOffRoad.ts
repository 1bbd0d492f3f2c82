// Driving without a lane: on the way to one, round a jam in a junction, or because the game gave none.
import type { MoveContext, Neighbours } from '../types.js';
import { PIECE, WAITED } from './trafficState.js';

export interface DrivingSettings {
  laneWidth: number;
  gap: number;
  headway: number;
  acceleration: number;
  braking: number;
  turnSeconds: number;
}

const NEIGHBOURS = 12;
const BRAKING_TRIES = 4;
/** In summed radii. */
export const CLEARANCE = 1.05;
/** Seconds of standing after which a car without lanes tries another way. */
const PATIENCE = 2;

/** Bends and shortens `predictedMovement` so that it closes less than half of the gap to anybody by the next move. */
export function slideRoundOthers(m: MoveContext): void {
  const { radius, z, predictedMovement: wanted } = m;
  const seconds = Math.max(m.maxMoveInterval, m.stepSeconds);
  const near = m.neighbours(4 * (radius + m.speed * seconds), NEIGHBOURS);
  for (let pass = 0; pass < 2; pass++) {
    for (let k = 0; k < near.count; k++) {
      const distance = near.distance[k];
      const touching = radius + near.radius[k];
      if (distance === 0 || Math.abs(near.z[k] - z) > Math.max(distance, touching)) continue;
      const x = (near.x[k] - m.x) / distance;
      const y = (near.y[k] - m.y) / distance;
      const oncoming = Math.max(-(near.velocityX[k] * x + near.velocityY[k] * y), 0);
      const allowed = Math.max((distance - CLEARANCE * touching) / (2.5 * seconds) - oncoming, 0);
      const approach = wanted.x * x + wanted.y * y;
      if (approach <= allowed) continue;
      if (pass === 0) {
        // A little to the right as well, so that two which meet head on get past.
        wanted.x -= (x - 0.3 * y) * (approach - allowed);
        wanted.y -= (y + 0.3 * x) * (approach - allowed);
      } else if (approach > allowed + 1e-6 * m.speed) {
        wanted.x *= allowed / approach;
        wanted.y *= allowed / approach;
      }
    }
  }
  brakeForOthers(m, near);
}

/** Slows or stops the car if it would touch somebody by its next move. Standing is safe, as the others allow for it. */
export function brakeForOthers(m: MoveContext, near: Neighbours): void {
  const { predictedMovement: wanted } = m;
  for (let tries = 1; wouldTouch(m, near); tries++) {
    const share = tries < BRAKING_TRIES ? 0.5 : 0;
    wanted.x *= share;
    wanted.y *= share;
  }
}

/** Shortens `predictedMovement` so that it ends short of every player. */
export function stopForPlayers(m: MoveContext): void {
  const { players, predictedMovement: wanted } = m;
  const seconds = Math.max(m.maxMoveInterval, m.stepSeconds);
  for (let k = 0; k < players.length; k++) {
    const x = players[k].x - m.x;
    const y = players[k].y - m.y;
    const distance = Math.sqrt(x * x + y * y);
    const approach = (wanted.x * x + wanted.y * y) * seconds;
    const allowed = Math.max(distance - CLEARANCE * (m.radius + players[k].radius), 0) * distance;
    if (players[k].radius === 0 || approach <= allowed) continue;
    wanted.x *= allowed / approach;
    wanted.y *= allowed / approach;
  }
}

/** Whether the others go on, or stop now or on the way. */
function wouldTouch(m: MoveContext, near: Neighbours): boolean {
  const { radius, z, predictedMovement: wanted } = m;
  const seconds = Math.max(m.maxMoveInterval, m.stepSeconds);
  const pace = Math.sqrt(wanted.x * wanted.x + wanted.y * wanted.y);
  for (let k = 0; k < near.count && pace > 0; k++) {
    const x = near.x[k] - m.x;
    const y = near.y[k] - m.y;
    const touching = 1.01 * (radius + near.radius[k]);
    const closing = pace + Math.abs(near.velocityX[k]) + Math.abs(near.velocityY[k]);
    if (near.distance[k] > touching + closing * seconds) continue;
    const isBehind = wanted.x * x + wanted.y * y < -0.5 * pace * near.distance[k];
    if (isBehind || Math.abs(near.z[k] - z) > Math.max(near.distance[k], touching)) continue;
    const nearest = Math.min(touching, near.distance[k] * (1 - 1e-6));
    // Seen from the car, the other stays within a triangle. Its sides: it stands, it goes on, it stops on the way.
    for (let side = 0; side < 3; side++) {
      const fromX = side < 2 ? x : x - wanted.x * seconds;
      const fromY = side < 2 ? y : y - wanted.y * seconds;
      const closingX = (side < 2 ? wanted.x : 0) - (side > 0 ? near.velocityX[k] : 0);
      const closingY = (side < 2 ? wanted.y : 0) - (side > 0 ? near.velocityY[k] : 0);
      const time = Math.min(
        (closingX * fromX + closingY * fromY) / (closingX * closingX + closingY * closingY),
        seconds,
      );
      const missX = fromX - closingX * time;
      const missY = fromY - closingY * time;
      if (time > 0 && missX * missX + missY * missY < nearest * nearest) return true;
    }
  }
  return false;
}

/** Drives straight on along x or y, queues behind whoever is ahead, and turns right where it gets no further. */
export function driveWithoutLanes(m: MoveContext, settings: DrivingSettings): void {
  if (m.isFirstMove) takeFacing(m);
  const { velocity, predictedMovement, speed } = m;
  const quarter = m.getState(PIECE) | 0;
  const x = quarter & 1 ? 0 : 1 - quarter;
  const y = quarter & 1 ? 2 - quarter : 0;
  const pace = Math.max(velocity.x * x + velocity.y * y, 0);
  const wanted = Math.min(pace + settings.acceleration * m.deltaSeconds, speed);
  predictedMovement.x = x * wanted;
  predictedMovement.y = y * wanted;
  queue(m, settings);
  slideRoundOthers(m);
  noteWait(m);
}

function takeFacing(m: MoveContext): void {
  const { x, y } = m.facing;
  m.setState(PIECE, Math.abs(x) >= Math.abs(y) ? (x >= 0 ? 0 : 2) : y > 0 ? 1 : 3);
  m.setState(WAITED, 0);
}

function queue(m: MoveContext, { gap, headway }: DrivingSettings): void {
  const { radius, predictedMovement: wanted } = m;
  const pace = Math.abs(wanted.x + wanted.y);
  if (pace === 0) return;
  const seconds = Math.max(headway, m.maxMoveInterval, m.stepSeconds);
  const near = m.neighbours(3 * radius + gap + pace * seconds, NEIGHBOURS);
  let share = 1;
  for (let k = 0; k < near.count; k++) {
    const ahead = ((near.x[k] - m.x) * wanted.x + (near.y[k] - m.y) * wanted.y) / pace;
    const beside = ((near.y[k] - m.y) * wanted.x - (near.x[k] - m.x) * wanted.y) / pace;
    const touching = radius + near.radius[k];
    if (ahead > 0 && Math.abs(beside) < touching)
      share = Math.min(share, Math.max(ahead - touching - gap, 0) / (seconds * pace));
  }
  wanted.x *= share;
  wanted.y *= share;
}

function noteWait(m: MoveContext): void {
  const { x, y } = m.velocity;
  const waited = x * x + y * y < 0.0025 * m.speed * m.speed ? m.getState(WAITED) + m.deltaSeconds : 0;
  m.setState(WAITED, waited > PATIENCE ? 0 : waited);
  if (waited > PATIENCE) m.setState(PIECE, (m.getState(PIECE) + 3) & 3);
}
