import { checkObject } from '../base/checks.js';
import { mapKeys } from '../base/collections.js';
import type { OwnPosition, PositionComponent } from '../components/components.js';
import { dispose } from '../crowd/clearing.js';
import { CREATION_OPTIONS, type CreationOptions } from '../crowd/createCrowd.js';
import type { Crowd } from '../crowd/crowd.js';
import { stateOf } from '../crowd/upkeep.js';
import { unpack } from './container.js';
import { Fields } from './fields.js';
import { LOAD_OPTIONS, type LoadOptions } from './part.js';
import { readSections } from './sections.js';
import { checkFixedOption, FIXED_OPTIONS } from './settings.js';

/** The axes, scale and seed come from the save. They may be given too, if they are the same. */
export interface RestoreOptions<P extends PositionComponent = OwnPosition> extends LoadOptions, CreationOptions<P> {}

/** Opens a save in what `create` makes from its creation options. A refusal disposes of that again. */
export function restoreInto<P extends PositionComponent, T extends { crowd: Crowd }>(
  bytes: Uint8Array | ArrayBuffer,
  options: RestoreOptions<P>,
  create: (creation: CreationOptions<P>) => T,
): T {
  checkObject(options, 'options', [...LOAD_OPTIONS, ...CREATION_OPTIONS]);
  const sections = unpack(bytes);
  const { values } = new Fields('options', sections.options);
  const creation = mapKeys([...FIXED_OPTIONS, 'seed'], (key) => {
    checkFixedOption(key, values[key], options[key] ?? values[key]);
    return values[key];
  });
  const made = create({ ...(creation as CreationOptions<P>), Position: options.Position });
  try {
    readSections(stateOf(made.crowd), sections, options, false);
  } catch (error) {
    dispose(made.crowd);
    throw error;
  }
  return made;
}
