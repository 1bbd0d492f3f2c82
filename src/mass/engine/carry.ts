import { halt } from '../../agents/agentState.js';
import { BLOCK, HEIGHT_FIELD } from '../../kernel/generated/layout.js';
import { mayEnter } from './crowding.js';
import type { Mover } from './mover.js';

/** Carries every far agent by its velocity. One that would enter a full nav cell stands where it was instead. */
export function carryAgents(engine: Mover): void {
  const { crowd, map, occupants } = engine;
  const { kernel, roster, agents } = crowd;
  const { list } = kernel;
  for (let from = 0; from < roster.count; from += BLOCK) {
    const listed = kernel.code.carry(from, Math.min(from + BLOCK, roster.count), map.cellQuanta);
    // Reads their cells ahead of use, in a loop so plain that the cache misses overlap.
    for (let k = 0; k < listed; k += 3) map.fetched = map.cells[Math.abs(occupants.addresses[list[k]])];
    for (let k = 0; k < listed; k += 3) {
      const index = list[k];
      if (crossCells(engine, index)) continue;
      agents.x[index] = list[k + 1];
      agents.y[index] = list[k + 2];
      agents.riseRate[index] = 0;
      halt(crowd, index);
    }
  }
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
