// A line in the schema is all that a per-agent value needs. These tests cover a new line without being changed.
import { describe, expect, test } from 'vitest';
import type { ExtraName } from '../../src/agents/roster.js';
import type { NumberArray } from '../../src/base/collections.js';
import { publish } from '../../src/components/sync.js';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor, removalSystem } from '../../src/index.js';
import { ALL_FIELDS } from '../../src/kernel/generated/layout.js';
import type { ArraySpec } from '../../src/kernel/arraySpec.js';
import { COLUMNS, EXTRAS } from '../../src/kernel/schema.js';

const LAST = 3;
const SPECS: Record<string, ArraySpec> = { ...COLUMNS, ...EXTRAS };

const NOT_HASHED: Record<string, string> = {
  entity: 'entity ids differ between the machines of one game',
  unpublished: 'it is 0 whenever the game can call',
  layer: 'it follows from the team, the profile and the gates',
  previousPlaces: 'it is for drawing, and depends on frame times',
};
const NOT_SAVED: Record<string, string> = {
  entity: 'a restore makes its own entities',
  unpublished: NOT_HASHED.unpublished,
  layer: NOT_HASHED.layer,
};
/** These tie an agent to something else, so a test cannot just write them. Each has a real value to follow. */
const LINKS = ['entity', 'id', 'group', 'unpublished'];

/** Four agents with a kind, each with an order of its own. The id 0 is free. */
function fourAgents() {
  const crowd = new CrowdActor();
  crowd.spawnAgents([0, 0, 0, 100, 0, 0, 200, 0, 0, 300, 0, 0, 400, 0, 0], crowd.defineKind());
  crowd.defineKind();
  for (let profile = 0; profile < 3; profile++) crowd.defineProfile();
  crowd.removeAgent(0);
  removalSystem(crowd.crowd);
  for (let index = 0; index <= LAST; index++) crowd.setAgentTarget(index, { x: 100 * index, y: 500 });
  return crowd;
}

/** A live view of one agent's values. Makes an extra that is not yet in use. */
function valuesOf(crowd: CrowdActor, name: string, index: number): NumberArray {
  const { agents, roster } = stateOf(crowd.crowd);
  const { width = 1 } = SPECS[name];
  const data = name in COLUMNS ? agents[name as keyof typeof COLUMNS] : roster.extra(name as ExtraName).data;
  return data.subarray(index * width, (index + 1) * width);
}

/** Changes one of the last agent's values to another that is valid. */
function change(crowd: CrowdActor, name: string, part: number) {
  const state = stateOf(crowd.crowd);
  const values = valuesOf(crowd, name, LAST);
  values[part] = name === 'id' || name === 'group' ? 0 : values[part] + 1 + 2 * Number(values[part] < 0);
  // Or the components would differ from the columns, and that would count as the game's write.
  state.roster.unpublish(LAST, ALL_FIELDS);
  publish(state);
}

test('columns and extras have different names', () => {
  expect(Object.keys(COLUMNS).filter((name) => name in EXTRAS)).toEqual([]);
});

describe.each(Object.keys(SPECS))('%s', (name) => {
  const parts = Array.from({ length: SPECS[name].width ?? 1 }, (_, part) => part);

  test('is hashed', ({ skip }) => {
    skip(name in NOT_HASHED, NOT_HASHED[name]);
    const crowd = fourAgents();
    valuesOf(crowd, name, LAST);
    for (const part of parts) {
      const before = crowd.hash();
      change(crowd, name, part);
      expect(crowd.hash()).not.toBe(before);
    }
  });

  test('is saved', ({ skip }) => {
    skip(name in NOT_SAVED, NOT_SAVED[name]);
    const crowd = fourAgents();
    for (const part of parts) change(crowd, name, part);
    expect(valuesOf(CrowdActor.restore(crowd.save()), name, LAST)).toEqual(valuesOf(crowd, name, LAST));
  });

  test('moves with the last agent on a removal', () => {
    const crowd = fourAgents();
    if (!LINKS.includes(name)) for (const part of parts) change(crowd, name, part);
    const before = valuesOf(crowd, name, LAST).slice();
    if (name !== 'unpublished') expect(valuesOf(crowd, name, 1)).not.toEqual(before);
    crowd.removeAgent(1);
    removalSystem(crowd.crowd);
    expect(valuesOf(crowd, name, 1)).toEqual(before);
  });

  test('is reset on spawning', () => {
    const [used, fresh] = [fourAgents(), fourAgents()];
    valuesOf(used, name, LAST + 1).fill(85);
    for (const crowd of [used, fresh]) crowd.spawnAgent({ x: 0, y: -100 });
    expect(valuesOf(used, name, LAST + 1)).toEqual(valuesOf(fresh, name, LAST + 1));
  });
});
