import { halt } from '../../agents/agentState.js';
import { QUANTA } from '../../base/limits.js';
import { HEIGHT_FIELD } from '../../kernel/generated/layout.js';
import { NEAR_WALL } from '../nav/cellBits.js';
import { massCode } from './code.js';
import { mayEnter } from './crowding.js';
import type { Mover } from './mover.js';

/** Carries the far agents of one `BLOCK` by their velocity. One that would enter a full nav cell stands instead. */
export function carryAgents(engine: Mover, from: number, to: number, isInStores: boolean): number {
  const { crowd, map, occupants } = engine;
  const { kernel, agents } = crowd;
  const { list } = kernel;
  const code = massCode.in(kernel);
  if (crowd.level.isExact && engine.hasWalls) {
    // Clipping goes by the places, so the game's writes have to be taken in first.
    if (isInStores) return from;
    code.clipCarries(listByWalls(engine, from, to));
  }
  const answer = isInStores ? code.carryInStores(from, to, map.cellQuanta) : code.carry(from, to, map.cellQuanta);
  const listed = answer & 0xffff;
  // Reads their cells ahead of use, in a loop so plain that the cache misses overlap.
  for (let k = 0; k < listed; k++) map.fetched = map.cells[Math.abs(occupants.addresses[list[k]])];
  for (let k = 0; k < listed; k++) {
    const index = list[k];
    if (crossCells(engine, index)) continue;
    code.uncarry(index);
    if (crowd.level.mesh) code.shift(index, agents.x[index], agents.y[index]);
    agents.riseRate[index] = 0;
    halt(crowd, index);
  }
  return from + (answer >> 16);
}

/** Puts in the kernel's list those that may meet a wall in this step, and returns how many. On a mesh all need their floor. */
function listByWalls({ crowd, context, map, occupants }: Mover, from: number, to: number): number {
  const { radius, velocityX, velocityY } = crowd.agents;
  const { list } = crowd.kernel;
  const { cells } = map;
  const { addresses } = occupants;
  const seconds = context.stepSeconds;
  // No wall is within half a cell of one that is not `NEAR_WALL`. A unit is taken off for rounding.
  const openReach = context.hasFloors ? 0 : map.cellQuanta / QUANTA / 2 - 1;
  let count = 0;
  for (let index = from; index < to; index++) {
    const reach = radius[index] + (Math.abs(velocityX[index]) + Math.abs(velocityY[index])) * seconds;
    if (reach >= openReach || cells[Math.abs(addresses[index])] & NEAR_WALL) list[count++] = index;
  }
  return count;
}

/** Changes the height of an agent that rises or sinks, and files it under its new cell. False if that is full. */
function crossCells(engine: Mover, index: number): boolean {
  const { crowd, map, occupants } = engine;
  const { agents } = crowd;
  if (agents.riseRate[index] !== 0) rise(engine, index);
  const before = occupants.addresses[index];
  const address = map.addressOf(map.lineOf(agents.x[index]), map.lineOf(agents.y[index]));
  if (address === Math.abs(before)) return true;
  if (before > 0 && !mayEnter(engine, index, before, address) && !engine.runnerOf(index).keepsToPath) return false;
  occupants.file(index, before < 0 ? -address : address);
  engine.changedCell.push(index);
  return true;
}

export function rise({ crowd: { agents, space, roster }, context }: Mover, index: number): void {
  const height = agents.height[index] + agents.riseRate[index] * space.unitScale * context.stepSeconds;
  agents.height[index] = Math.min(Math.max(height, -space.limit), space.limit);
  roster.unpublish(index, HEIGHT_FIELD);
}
