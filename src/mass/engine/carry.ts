// Carries every far agent by its velocity, a block at a time so that each block is still in the cache when it is published.
import type { Field } from '../../components/components.js';
import { publishHeight, publishPosition } from '../../crowd/agentState.js';
import { readAgent } from '../../crowd/sync.js';
import { flushWalls } from '../../crowd/upkeep.js';
import { FAR, Sorted } from '../../kernel/layout.js';
import { mayEnter } from './crowding.js';
import type { MassEngine } from './engine.js';
import { stand } from './roaming.js';

/** Agents. The kernel's sorted arrays, which are idle until steering is done, serve as scratch for one block. */
export const BLOCK = 4096;

export function carryAgents(engine: MassEngine): void {
  const { crowd, written } = engine;
  const { kernel, roster } = crowd;
  const fields = crowd.positions.fields();
  written.clear();
  kernel.reserveSorted(Math.min(BLOCK, roster.count));
  const { words } = kernel;
  const list = words[Sorted.agent];
  const oldX = words[Sorted.evenX];
  const oldY = words[Sorted.evenY];
  for (let from = 0; from < roster.count; from += BLOCK) {
    const to = Math.min(from + BLOCK, roster.count);
    const listed = kernel.code.carry(from, to, list, oldX, oldY, engine.map.cellQuanta);
    const xAt = (oldX >> 2) - from;
    const yAt = (oldY >> 2) - from;
    for (let k = 0; k < listed; k++) {
      const index = words[(list >> 2) + k];
      if (crossCells(engine, index)) continue;
      crowd.agents.x[index] = words[xAt + index];
      crowd.agents.y[index] = words[yAt + index];
      stand(crowd, index);
    }
    const unsure = fields ? publishBlock(engine, fields.x, fields.y, from, to) : to - from;
    for (let k = 0; k < unsure; k++) {
      const index = fields ? words[(list >> 2) + k] : from + k;
      if (crowd.agents.flags[index] & FAR) publishOne(engine, index, words[xAt + index], words[yAt + index]);
    }
  }
  for (let k = 0; k < written.length; k++) {
    stand(crowd, written.items[k]);
    readAgent(crowd, written.items[k]);
  }
  flushWalls(crowd);
  for (let k = 0; k < written.length; k++) engine.refile(written.items[k]);
}

/** Changes the height of an agent that rises or sinks, and files it under its new cell. False if that is full. */
function crossCells(engine: MassEngine, index: number): boolean {
  const { crowd, map, occupants } = engine;
  const { agents } = crowd;
  if (agents.beyond[index] !== 0) rise(engine, index);
  const before = occupants.addresses[index];
  const address = map.addressOf(map.lineOf(agents.x[index]), map.lineOf(agents.y[index]));
  if (address === Math.abs(before)) return true;
  if (before > 0 && !mayEnter(engine, index, before, address) && !engine.runnerOf(index).keepsToPath) return false;
  occupants.file(index, before < 0 ? -address : address);
  engine.changedCell.push(index);
  return true;
}

function rise({ crowd, context, storedHeight }: MassEngine, index: number): void {
  const { agents, space } = crowd;
  const entity = agents.entity[index];
  const written = storedHeight && entity >= 0 ? storedHeight[entity] : NaN;
  const height =
    (Math.abs(written) <= space.limit ? Math.fround(written) : agents.height[index]) +
    agents.beyond[index] * space.unitScale * context.stepSeconds;
  agents.height[index] = Math.min(Math.max(height, -space.limit), space.limit);
  if (storedHeight && entity >= 0) storedHeight[entity] = agents.height[index];
  else publishHeight(crowd, index);
}

/**
 * Writes Position where it still holds exactly the place before the carry, and lists the other agents. This loop is
 * most of what a far agent costs, so it makes no call, and does not ask who is far: the others have not moved yet.
 */
function publishBlock({ crowd }: MassEngine, storedX: Field, storedY: Field, from: number, to: number): number {
  const { words } = crowd.kernel;
  const { quantum } = crowd.space;
  const { x, y, entity: entities } = crowd.agents;
  const list = words[Sorted.agent] >> 2;
  const xAt = (words[Sorted.evenX] >> 2) - from;
  const yAt = (words[Sorted.evenY] >> 2) - from;
  const isSingle = storedX instanceof Float32Array;
  let unsure = 0;
  for (let index = from; index < to; index++) {
    const entity = entities[index];
    if (entity < 0) continue;
    const oldX = words[(xAt + index) | 0] * quantum;
    const oldY = words[(yAt + index) | 0] * quantum;
    if (
      isSingle
        ? storedX[entity] === Math.fround(oldX) && storedY[entity] === Math.fround(oldY)
        : storedX[entity] === oldX && storedY[entity] === oldY
    ) {
      storedX[entity] = x[index] * quantum;
      storedY[entity] = y[index] * quantum;
    } else words[list + unsure++] = index;
  }
  return unsure;
}

/** The same for any Position. An agent that the game has put elsewhere goes back to where it was, to be read later. */
function publishOne({ crowd, written }: MassEngine, index: number, oldX: number, oldY: number): void {
  const { agents, place, space } = crowd;
  if (agents.entity[index] < 0) return;
  crowd.positions.read(agents.entity[index], place);
  const x = oldX * space.quantum;
  const y = oldY * space.quantum;
  const isOnSpot =
    (Math.abs(place.x - x) <= space.quantum * 0.501 || place.x === Math.fround(x)) &&
    (Math.abs(place.y - y) <= space.quantum * 0.501 || place.y === Math.fround(y));
  if (!isOnSpot) {
    agents.x[index] = oldX;
    agents.y[index] = oldY;
    written.push(index);
  } else if (agents.x[index] !== oldX || agents.y[index] !== oldY) publishPosition(crowd, index);
}
