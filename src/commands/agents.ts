// Spawning, removal and changes to agents, by dense index.
import { displace, halt, knock, queueRemoval, setOwnSpeed, setRadius, teleport, wake } from '../agents/agentState.js';
import { noteBlocker } from '../agents/blockers.js';
import { refreshLayer } from '../agents/profiles.js';
import { checkTeam } from '../agents/teams.js';
import { checkBoolean, checkInteger, checkNumber, expected } from '../base/checks.js';
import type { Point } from '../base/types.js';
import { spawn } from '../components/membership.js';
import { publish } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { flushWallsFor } from '../crowd/levelChanges.js';
import { FIXED, INACTIVE, OWN_RADIUS } from '../kernel/generated/layout.js';
import { applyKind, checkKind } from '../mass/kinds.js';
import { membersOf } from './members.js';

/** The spawned agents, as a range of indices. */
export interface Spawned {
  first: number;
  end: number;
}

export function spawnAt(crowd: CrowdState, xyz: ArrayLike<number>, kind = -1): Spawned {
  if (kind !== -1) checkKind(crowd, kind);
  crowd.roster.checkRoomFor(Math.floor(xyz?.length / 3) || 0);
  crowd.space.checkTriples(xyz, 'xyz');
  const first = spawn(crowd, xyz, kind < 0 ? undefined : (index) => applyKind(crowd, index, kind));
  const end = first + xyz.length / 3;
  if (crowd.level.mesh)
    flushWallsFor(
      crowd,
      Array.from({ length: end - first }, (_, k) => first + k),
    );
  return { first, end };
}

export function spawnGrid(
  crowd: CrowdState,
  origin: Point,
  cols: number,
  rows: number,
  spacing: number,
  name = 'origin',
): Spawned {
  const { space } = crowd;
  const { x, y, height } = space.readPoint(origin, name);
  const count = checkInteger(cols, 'cols', 0) * checkInteger(rows, 'rows', 0);
  checkNumber(spacing, 'spacing');
  crowd.roster.checkRoomFor(count);
  const xyz = new Float64Array(3 * count);
  for (let k = 0; k < count; k++) {
    xyz[3 * k] = space.checkCoordinate(x + (k % cols) * spacing, 'The far side of the grid');
    xyz[3 * k + space.groundAt] = space.checkCoordinate(y + Math.floor(k / cols) * spacing, 'The far side of the grid');
    xyz[3 * k + space.heightAt] = height;
  }
  return spawnAt(crowd, xyz);
}

export function queueRemovals(crowd: CrowdState, indices: ArrayLike<number>): void {
  for (let k = 0; k < indices.length; k++) if (crowd.roster.has(indices[k])) queueRemoval(crowd, indices[k]);
}

export function setPositions(crowd: CrowdState, indices: ArrayLike<number>, xyz: ArrayLike<number>): void {
  const { agents, place, positions, space } = crowd;
  space.checkTriples(xyz, 'xyz');
  if (xyz.length !== 3 * indices.length) throw expected('xyz', `3 numbers for each of ${indices.length} agents`, xyz);
  for (let k = 0; k < indices.length; k++) {
    const index = indices[k];
    if (!crowd.roster.has(index)) continue;
    space.readTriple(xyz, k, place);
    if (agents.entity[index] >= 0) positions.write(agents.entity[index], place);
    teleport(crowd, index, place);
  }
  if (crowd.level.mesh)
    flushWallsFor(
      crowd,
      Array.from(indices).filter((index) => crowd.roster.has(index)),
    );
  publish(crowd);
}

/** Adds to the velocity on the ground plane. */
export function addImpulse(crowd: CrowdState, indices: ArrayLike<number>, vector: Point): void {
  const { agents, space } = crowd;
  const { x, y } = space.readPoint(vector, 'vector');
  for (const index of membersOf(crowd, indices)) {
    knock(crowd, index, agents.driveX[index] + space.toUnits(x), agents.driveY[index] + space.toUnits(y));
  }
}

export function setActive(crowd: CrowdState, indices: ArrayLike<number>, active: boolean): void {
  const { agents } = crowd;
  checkBoolean(active, 'active');
  for (const index of membersOf(crowd, indices)) {
    if (active === !(agents.flags[index] & INACTIVE)) continue;
    agents.flags[index] ^= INACTIVE;
    crowd.stale.paces = true;
    halt(crowd, index);
    displace(crowd, index);
  }
  publish(crowd);
}

export function setSpeeds(crowd: CrowdState, indices: ArrayLike<number>, speed: number): void {
  checkNumber(speed, 'speed');
  for (const index of membersOf(crowd, indices)) setOwnSpeed(crowd, index, speed);
  publish(crowd);
}

export function setRadii(crowd: CrowdState, indices: ArrayLike<number>, radius: number): void {
  const { agents } = crowd;
  const isOwn = checkNumber(radius, 'radius') >= 0;
  const units = isOwn ? crowd.space.toRadius(radius) : crowd.simConfig.radius;
  for (const index of membersOf(crowd, indices)) {
    agents.status[index] = (agents.status[index] & ~OWN_RADIUS) | (isOwn ? OWN_RADIUS : 0);
    setRadius(crowd, index, units);
  }
}

export function setTeams(crowd: CrowdState, indices: ArrayLike<number>, team: number): void {
  const { agents } = crowd;
  checkTeam(team, 'team');
  for (const index of membersOf(crowd, indices)) {
    if (agents.team[index] === team) continue;
    agents.team[index] = team;
    if (agents.flags[index] & FIXED) noteBlocker(crowd, index);
    refreshLayer(crowd, index);
    wake(crowd, index);
  }
}
