import type { World } from 'bitecs';
import { checkObject } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import type { OwnPosition, PositionComponent } from '../components/components.js';
import type { Crowd } from '../crowd/crowd.js';
import { open, stateOf } from '../crowd/upkeep.js';
import { pack, seal, unpack } from '../save/container.js';
import { digestOf } from '../save/digest.js';
import { LOAD_OPTIONS, type LoadOptions } from '../save/part.js';
import { restoreInto, type RestoreOptions } from '../save/restore.js';
import { readSections, writeSections } from '../save/sections.js';
import { createCrowd } from './autoTick.js';

export type { LoadOptions, RestoreOptions };

/** All that affects the crowd's future, but for code: listeners, ground sources and movement classes. */
export function save(crowd: Crowd): Uint8Array<ArrayBuffer> {
  return seal(pack(writeSections(open(crowd), true)));
}

/** Makes a crowd in the world from a save. */
export function restoreCrowd<P extends PositionComponent = OwnPosition>(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: RestoreOptions<P> = {},
): Crowd<P> {
  return restoreInto(bytes, options, (creation) => ({ crowd: createCrowd(world, creation) })).crowd;
}

/** Rolls the crowd back to a save. Keeps listeners, debug flags, `autoTick`, and the entities of agents in both. */
export function load(crowd: Crowd, bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): void {
  const state = stateOf(crowd);
  if (state.clock.isTicking && !state.events.isDelivering)
    throw new CrowdError('A save cannot be loaded in the middle of a tick, except by a listener');
  readSections(state, unpack(bytes), checkObject(options, 'options', LOAD_OPTIONS), true);
  state.events.throwFailure();
}

/** 16 hexadecimal digits over the simulation's state, without entity ids, debug flags or leftover frame time. */
export function hash(crowd: Crowd): string {
  return digestOf(pack(writeSections(open(crowd), false)));
}
