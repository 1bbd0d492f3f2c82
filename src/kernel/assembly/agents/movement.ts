import {
  ASLEEP,
  AT_BARRIER,
  AT_WALL,
  Column,
  EDGE_OF_WORLD,
  ENGAGED,
  Handling,
  JOSTLED,
  KNOCKED,
  LOOSE,
  OVERLAPPING,
  Param,
  PARKED,
  PLACE_FIELD,
  PRESSED,
  Sorted,
  VELOCITY_FIELD,
  WAITING,
  Word,
} from '../../generated/layout';
import { Jam } from '../../jams';
import {
  array,
  float,
  greater,
  int,
  lengthOf,
  lesser,
  param,
  round,
  setFloat,
  setInt,
  TO_QUANTA,
  word,
} from '../memory';
import { keepOffBarriers } from './barriers';
import { shufflingOf } from './bodies';
import { bufferX, bufferY } from './contacts';
import { hasReached, unpublish } from './marks';
import { handlingOf } from './profiles';
import { keepOffWalls, takeFloor } from './walls';

/** The most that a push makes of an agent's top speed. */
const PUSHED_SPEED: f32 = 1.45;
/** A blocked agent that would creep slower than this share of its speed stands instead. */
const CREEP: f32 = 0.02;
/** The same after a second against something that stands, where it would only tremble, and while it waits. */
const STALLED_CREEP: f32 = 0.06;
const WAITING_CREEP: f32 = 0.3;
/** Units a second. What counts as creeping stops growing with an agent's speed here. */
export const BRISK: f32 = 200;
/** Seconds after which agents with too little room put up with more and more of a push, until they stand still. */
export const RESIGN_SECONDS: f32 = 4.5;

/** Takes each agent to where the last of `passes` contact passes left it, walls allowing. Takes sorted indices. */
export function commit(from: i32, to: i32, passes: i32): void {
  const nextX = array(bufferX(passes));
  const nextY = array(bufferY(passes));
  const stride = param(Param.dt) * TO_QUANTA;
  const perStride = <f32>1 / stride;
  const hasWalls = word(Word.hasWalls) != 0;
  for (let s = from; s < to; s++) {
    const touch = int(Sorted.touch, s);
    if (int(Sorted.flags, s) & ASLEEP && !(touch & OVERLAPPING) && int(Column.flags, int(Sorted.agent, s)) & ASLEEP)
      continue;
    const agent = int(Sorted.agent, s);
    let flags = (int(Column.flags, agent) & ~(OVERLAPPING | JOSTLED | PRESSED | AT_WALL | AT_BARRIER)) | touch;
    const x = int(Column.x, agent);
    const y = int(Column.y, agent);
    const addressX = nextX + (s << 2);
    const addressY = nextY + (s << 2);
    if (touch & OVERLAPPING && !(flags & KNOCKED)) {
      const dx = <f32>(load<i32>(addressX) - x);
      const dy = <f32>(load<i32>(addressY) - y);
      const limit = float(Column.speed, agent) * PUSHED_SPEED * stride;
      if (dx * dx + dy * dy > limit * limit) {
        const scale = limit / sqrt(dx * dx + dy * dy);
        store<i32>(addressX, x + round(dx * scale));
        store<i32>(addressY, y + round(dy * scale));
      }
    }
    if ((flags & (ENGAGED | KNOCKED)) == ENGAGED) holdGround(agent, addressX, addressY, stride);
    if (touch & AT_BARRIER) keepOffBarriers(s, passes - 1, addressX, addressY);
    if (hasWalls && keepOffWalls(agent, addressX, addressY)) flags |= AT_WALL;
    let dx = min(max(load<i32>(addressX), -EDGE_OF_WORLD), EDGE_OF_WORLD) - x;
    let dy = min(max(load<i32>(addressY), -EDGE_OF_WORLD), EDGE_OF_WORLD) - y;
    if (
      (flags & (OVERLAPPING | AT_WALL) && !reactToContact(agent, flags, <f32>dx * perStride, <f32>dy * perStride)) ||
      // Sliding along a wall could take it past its leash.
      ((flags & (ENGAGED | KNOCKED | AT_WALL)) == (ENGAGED | AT_WALL) && slackOf(agent, <f32>dx, <f32>dy) < 1)
    ) {
      dx = 0;
      dy = 0;
    }
    if ((dx | dy) != 0) {
      flags &= ~ASLEEP;
      if (word(Word.hasFloors)) takeFloor(agent, x + dx, y + dy);
    }
    unpublish(agent, (dx | dy) != 0 ? PLACE_FIELD | VELOCITY_FIELD : VELOCITY_FIELD);
    setInt(Column.x, agent, x + dx);
    setInt(Column.y, agent, y + dy);
    setFloat(Column.velocityX, agent, <f32>dx * perStride);
    setFloat(Column.velocityY, agent, <f32>dy * perStride);
    setInt(Column.flags, agent, flags);
  }
}

/** An engaged agent only shuffles, and no further from its target than its leash. Takes the addresses of its next place. */
function holdGround(agent: i32, addressX: usize, addressY: usize, stride: f32): void {
  const x = int(Column.x, agent);
  const y = int(Column.y, agent);
  let dx = <f32>(load<i32>(addressX) - x);
  let dy = <f32>(load<i32>(addressY) - y);
  const scale = lesser((shufflingOf(agent) * stride) / greater(lengthOf(dx, dy), 1), 1);
  dx *= scale;
  dy *= scale;
  const taut = lesser(slackOf(agent, dx, dy), 1);
  store<i32>(addressX, x + round(dx * taut + <f32>(x - int(Column.goalX, agent)) * (taut - 1)));
  store<i32>(addressY, y + round(dy * taut + <f32>(y - int(Column.goalY, agent)) * (taut - 1)));
}

/** Its leash over the distance from its target at which a move, in quanta, would leave it. */
function slackOf(agent: i32, dx: f32, dy: f32): f32 {
  const offX = <f32>(int(Column.x, agent) - int(Column.goalX, agent));
  const offY = <f32>(int(Column.y, agent) - int(Column.goalY, agent));
  const leash = greater(float(Column.leash, agent) * TO_QUANTA, lengthOf(offX, offY));
  return leash / greater(lengthOf(offX + dx, offY + dy), 1);
}

/** Feeds the velocity that a contact left back into the drive. Returns whether it is enough to move the agent. */
// @inline
function reactToContact(agent: i32, flags: i32, velocityX: f32, velocityY: f32): bool {
  const speed = lesser(float(Column.speed, agent), BRISK);
  const squared = velocityX * velocityX + velocityY * velocityY;
  let creep = speed * (!(flags & (JOSTLED | PARKED)) && hasReached(agent, Jam.standsStill) ? STALLED_CREEP : CREEP);
  if (flags & (LOOSE | ASLEEP | WAITING)) {
    const resigned = greater(float(Column.unrest, agent) - RESIGN_SECONDS, 0);
    creep = speed * (flags & WAITING ? WAITING_CREEP : <f32>0.002 + <f32>0.003 * resigned * resigned);
    if (squared < creep * creep) {
      setFloat(Column.driveX, agent, 0);
      setFloat(Column.driveY, agent, 0);
      return false;
    }
  }
  // A push leaves no more speed than the agent had, or than it can brake from within its own width.
  const driveX = float(Column.driveX, agent);
  const driveY = float(Column.driveY, agent);
  const brakable = lesser(
    float(Column.speed, agent) * float(Column.speed, agent),
    handlingOf(agent, Handling.deceleration) * 4 * float(Column.radius, agent),
  );
  const allowed = greater(driveX * driveX + driveY * driveY, brakable);
  const scale = squared > allowed ? sqrt(allowed / squared) : <f32>1;
  setFloat(Column.driveX, agent, velocityX * scale);
  setFloat(Column.driveY, agent, velocityY * scale);
  return squared >= creep * creep;
}
