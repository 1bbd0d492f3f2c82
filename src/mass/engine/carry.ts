// Carries every far agent by its velocity, a block at a time so that the block's part of Position stays in the cache.
import type { PositionFields } from '../../components/positionStore.js';
import { publishHeight, publishPosition } from '../../agents/agentState.js';
import { agrees, readAgent } from '../../components/sync.js';
import { flushWalls } from '../../crowd/upkeep.js';
import { Sorted } from '../../kernel/layout.js';
import { mayEnter } from './crowding.js';
import type { MassEngine } from './engine.js';
import { PositionWindow } from './positionWindow.js';
import { stand } from './roaming.js';

/** Agents. The kernel's sorted arrays, which are idle until steering is done, serve as scratch for one block. */
export const BLOCK = 4096;

// Bits of an entry in the list that the kernel's `carry` makes.
const UNPUBLISHED = 1;
const CROSSING = 2;

export function carryAgents(engine: MassEngine): void {
  const { crowd, written, windows } = engine;
  const { kernel, roster } = crowd;
  const fields = crowd.positions.fields();
  written.clear();
  kernel.reserveSorted(Math.min(BLOCK, roster.count));
  const { words } = kernel;
  const list = words[Sorted.agent];
  const size = words[Sorted.agent + 1] - list;
  for (let from = 0; from < roster.count; from += BLOCK) {
    const to = Math.min(from + BLOCK, roster.count);
    const view = (windows[from / BLOCK] ??= new PositionWindow());
    view.open(fields, crowd.agents.entity, from, to, words, list + 4 * size, 2 * size);
    const listed = kernel.code.carry(
      from,
      to,
      list,
      list + 4 * size,
      2 * size,
      engine.map.cellQuanta,
      view.offset,
      crowd.space.quantum,
    );
    view.close();
    fetchCells(engine, listed);
    serveList(engine, fields, listed);
  }
  for (let k = 0; k < written.length; k++) {
    readAgent(crowd, written.items[k]);
    stand(crowd, written.items[k]);
  }
  flushWalls(crowd);
  for (let k = 0; k < written.length; k++) engine.refile(written.items[k]);
}

/** Reads the cells of the listed agents ahead of their use, in a loop so plain that the cache misses overlap. */
function fetchCells({ crowd, map: { cells }, occupants: { addresses }, batchBits }: MassEngine, listed: number): void {
  const { words } = crowd.kernel;
  const list = words[Sorted.agent] >> 2;
  for (let k = 0; k < listed; k += 3) batchBits[0] = cells[Math.abs(addresses[words[list + k] >> 2])];
}

/** In index order whichever way an agent is published, so that entity ids never decide who gets into a cell. */
function serveList(engine: MassEngine, fields: PositionFields | undefined, listed: number): void {
  const { crowd } = engine;
  const { words } = crowd.kernel;
  const { x, y, entity: entities } = crowd.agents;
  const { quantum } = crowd.space;
  const list = words[Sorted.agent] >> 2;
  for (let k = 0; k < listed; k += 3) {
    const entry = words[list + k];
    const index = entry >> 2;
    const oldX = words[list + k + 1];
    const oldY = words[list + k + 2];
    let isWritten = false;
    if (entry & UNPUBLISHED && entities[index] >= 0) {
      const entity = entities[index];
      if (fields && fields.x[entity] === oldX * quantum && fields.y[entity] === oldY * quantum) {
        fields.x[entity] = x[index] * quantum;
        fields.y[entity] = y[index] * quantum;
      } else isWritten = !publishUnlessWritten(engine, index, oldX, oldY);
    }
    if (!isWritten && (!(entry & CROSSING) || crossCells(engine, index))) continue;
    x[index] = oldX;
    y[index] = oldY;
    if (isWritten) engine.written.push(index);
    else {
      publishPosition(crowd, index);
      stand(crowd, index);
    }
  }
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

export function rise({ crowd, context, storedHeight }: MassEngine, index: number): void {
  const { agents, space } = crowd;
  const entity = agents.entity[index];
  if (storedHeight && entity >= 0 && Math.abs(storedHeight[entity]) <= space.limit)
    agents.height[index] = storedHeight[entity];
  const height = agents.height[index] + agents.beyond[index] * space.unitScale * context.stepSeconds;
  agents.height[index] = Math.min(Math.max(height, -space.limit), space.limit);
  if (storedHeight && entity >= 0) storedHeight[entity] = agents.height[index];
  else publishHeight(crowd, index);
}

/** For any Position. Returns false if the game has put the agent elsewhere than where it was before the carry. */
function publishUnlessWritten({ crowd }: MassEngine, index: number, oldX: number, oldY: number): boolean {
  const { agents, place, space } = crowd;
  crowd.positions.read(agents.entity[index], place);
  if (!agrees(place.x, oldX, space.quantum) || !agrees(place.y, oldY, space.quantum)) return false;
  if (agents.x[index] !== oldX || agents.y[index] !== oldY) publishPosition(crowd, index);
  return true;
}
