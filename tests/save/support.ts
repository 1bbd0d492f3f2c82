import { pack, seal, type Sections, unpack } from '../../src/save/container.js';

/** A save with something changed, and a checksum that fits. */
export function edited(bytes: Uint8Array, edit: (sections: Sections) => unknown) {
  const sections = unpack(bytes);
  edit(sections);
  return seal(pack(sections));
}

/** The save as a release with another engine sees it: nothing in the engine section is of any use. */
export const fromAnotherRelease = (bytes: Uint8Array) =>
  edited(bytes, (sections) => Object.assign(sections, { build: { engine: 'another' }, engine: { columns: 7 } }));
