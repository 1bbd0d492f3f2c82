import { QUANTA } from '../../base/limits.js';
import { BATCH, BLOCK, Look, LookParam } from '../../kernel/generated/layout.js';
import { BEATS_PER_SECOND } from '../beats.js';
import { massCode } from './code.js';
import type { Mover } from './mover.js';

const PARAMS_AT = Look.length * BATCH;
const PLAYERS_AT = PARAMS_AT + LookParam.length;
/** As many as fit into the kernel's list. */
export const MAX_LOOKOUT_PLAYERS: number = Math.floor((BLOCK / 2 - PLAYERS_AT) / 3);

/** What a batch of far agents see round them. It is copied out of the kernel's list, which a class's calls may use. */
export class Lookout {
  /** The rows of `Look`. */
  readonly rows = new Float64Array(PARAMS_AT);
  /** The bits of each agent's nav cell. */
  readonly cellBits = new Uint16Array(BATCH);

  look(engine: Mover, from: number, to: number): void {
    const { crowd, context, map } = engine;
    const { kernel } = crowd;
    const { doubles } = kernel;
    const start = kernel.list.byteOffset >> 3;
    // Units. Within this of an agent in an open cell there is no wall.
    const openReach = map.cellQuanta / (2 * QUANTA);
    doubles[start + PARAMS_AT + LookParam.seconds] = Math.max(engine.farBeats, engine.stepBeats) / BEATS_PER_SECOND;
    doubles[start + PARAMS_AT + LookParam.openReach] = openReach;
    doubles[start + PARAMS_AT + LookParam.farDistance] =
      Math.max(2 * crowd.worldConfig.detailDistance, engine.largestPlayer) + 4 * openReach * context.unitScale;
    // With more players nobody is usual, and the rows are not read.
    if (context.players.length > MAX_LOOKOUT_PLAYERS) return;
    doubles.set(context.targets, start + PLAYERS_AT);
    massCode.in(kernel).lookAround(from, to, context.players.length, map.cellQuanta);
    this.rows.set(rowsIn(kernel.list));

    const { cellBits } = this;
    const { cells } = map;
    const { addresses } = engine.occupants;
    // A loop of its own, so that the cache misses overlap.
    for (let index = from; index < to; index++) cellBits[index - from] = cells[Math.abs(addresses[index])];
  }
}

/** Weak, so that no view keeps a disposed crowd's memory alive. */
const views = new WeakMap<Int32Array, Float64Array>();

function rowsIn(list: Int32Array): Float64Array {
  if (!views.has(list)) views.set(list, new Float64Array(list.buffer, list.byteOffset, PARAMS_AT));
  return views.get(list)!;
}
