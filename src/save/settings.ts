// The sections for what is not about one agent: options, config, clock, team rules, events and ground channels.
import { EVENT_NAMES } from '../agents/events.js';
import { RULE_NAMES, storeRule, type TeamRule } from '../agents/teams.js';
import { checkFunction, checkObject } from '../base/checks.js';
import { mapKeys } from '../base/collections.js';
import { clampConfig, completeConfig, CONFIG_SCHEMA, type CrowdConfig, isSameConfig } from '../base/config.js';
import { CrowdError } from '../base/errors.js';
import type { CrowdState } from '../crowd/crowd.js';
import { applyConfigChanges } from '../crowd/upkeep.js';
import { REMOVING, TEAM_COUNT, Word } from '../kernel/generated/layout.js';
import type { GroundSource } from '../level/ground/types.js';
import type { Section } from './container.js';
import type { Part } from './part.js';

export const FIXED_OPTIONS = ['upAxis', 'forwardAxis', 'unitScale'] as const;

/** The config keys that say how the crowd is shown and driven, and not what it does. */
const isDisplayKey = (key: string): boolean => /^(draw|show|autoTick)/.test(key);

/** The config's sections while all that has been written is applied, by `appliedConfig`. Snapshots share them. */
const steadySections = new WeakMap<CrowdConfig, [config: Section, display: Section]>();

function pickConfig(config: CrowdConfig, isDisplay: boolean): Partial<CrowdConfig> {
  const keys = Object.keys(CONFIG_SCHEMA).filter((key) => isDisplayKey(key) === isDisplay) as (keyof CrowdConfig)[];
  return Object.freeze(mapKeys(keys, (key) => config[key])) as Partial<CrowdConfig>;
}

function configSections({ config, appliedConfig, space }: CrowdState): [config: Section, display: Section] {
  const isSteady = isSameConfig(config, appliedConfig);
  let sections = isSteady && steadySections.get(appliedConfig);
  if (sections) return sections;
  clampConfig(config, space.unitScale);
  sections = [
    { written: pickConfig(config, false), applied: pickConfig(appliedConfig, false) },
    pickConfig(config, true),
  ];
  if (isSteady) steadySections.set(appliedConfig, sections);
  return sections;
}

export function checkFixedOption(key: string, saved: unknown, given: unknown): void {
  if (given !== saved) throw new CrowdError(`The save was made with ${key} ${saved}, but this crowd has ${given}`);
}

export const optionsPart: Part = {
  name: 'options',
  write: ({ space, seed }) => ({ seed, ...mapKeys(FIXED_OPTIONS, (key) => space[key]) }),
  read(fields, { crowd }) {
    for (const key of FIXED_OPTIONS) checkFixedOption(key, fields.values[key], crowd.space[key]);
    const seed = fields.integer('seed', -Infinity, Infinity);
    return () => void Object.assign(crowd, { seed });
  },
};

/** A change that has been written but not yet applied is still that after a load. */
export const configPart: Part = {
  name: 'config',
  write: (crowd) => configSections(crowd)[0],
  read(fields, { crowd, isRollback, section }) {
    const { config, appliedConfig, space } = crowd;
    const steady = steadySections.get(appliedConfig)?.[0];
    if (steady && steady.written === fields.values.written && isSameConfig(config, appliedConfig)) return () => {};
    const display = isRollback ? pickConfig(config, true) : section('display').child('config').values;
    const [written, applied] = ['written', 'applied'].map((key) =>
      completeConfig({ ...fields.child(key).values, ...display }, space.unitScale),
    );
    for (const each of [written, applied]) clampConfig(each, space.unitScale);
    return () => {
      for (const key in config) if (!(key in applied)) delete config[key as keyof CrowdConfig];
      Object.assign(config, applied);
      applyConfigChanges(crowd);
      Object.assign(config, written);
    };
  },
};

export const clockPart: Part = {
  name: 'clock',
  write: ({ clock }) => ({ steps: clock.steps, time: clock.time }),
  read(fields, { crowd }) {
    const saved = { steps: fields.integer('steps'), time: fields.number('time') };
    return () => void Object.assign(crowd.clock, saved);
  },
};

export const displayPart: Part = {
  name: 'display',
  isLocal: true,
  write: (crowd) => ({
    config: configSections(crowd)[1],
    carry: crowd.clock.carry,
    blend: crowd.clock.blend,
    previousPlaces: crowd.roster.valuesOf('previousPlaces')?.subarray(0, 4 * crowd.roster.count),
  }),
  read(fields, { crowd, ids, isSameEngine }) {
    const saved = { carry: fields.number('carry', -1, 60), blend: fields.number('blend', 0, 1) };
    const hasPlaces = isSameEngine && fields.values.previousPlaces !== undefined;
    const places = hasPlaces && fields.array('previousPlaces', Int32Array, 4 * ids.length);
    return () => {
      Object.assign(crowd.clock, saved);
      if (places) crowd.roster.extra('previousPlaces').data.set(places);
    };
  },
};

type SavedRule = [a: number, b: number, rule: TeamRule];

export const teamsPart: Part = {
  name: 'teams',
  write({ kernel }) {
    const rules: SavedRule[] = [];
    for (let a = 0; a < TEAM_COUNT && kernel.words[Word.hasTeamRules]; a++) {
      for (let b = a; b < TEAM_COUNT; b++) {
        const rule = kernel.teamRules[a * TEAM_COUNT + b];
        if (rule) rules.push([a, b, RULE_NAMES[rule]]);
      }
    }
    return { rules };
  },
  read(fields, { crowd }) {
    const isTeam = (team: number): boolean => Number.isInteger(team) && team >= 0 && team < TEAM_COUNT;
    const rules = fields.list<SavedRule>(
      'rules',
      (rule) => isTeam(rule?.[0]) && isTeam(rule[1]) && RULE_NAMES.includes(rule[2]),
    );
    return () => {
      const { teamRules, words } = crowd.kernel;
      teamRules.fill(0);
      words[Word.hasTeamRules] = 0;
      for (const [a, b, rule] of rules) storeRule(crowd.kernel, a, b, rule);
    };
  },
};

/** Queued removals go by the agents' own mark: while `agentsRemoved` is being delivered, its list is already empty. */
function idsBeingRemoved({ agents, roster }: CrowdState): number[] {
  const ids: number[] = [];
  for (let index = 0; index < roster.count; index++) if (agents.status[index] & REMOVING) ids.push(agents.id[index]);
  return ids;
}

export const eventsPart: Part = {
  name: 'events',
  write: (crowd) =>
    mapKeys(
      EVENT_NAMES,
      (name) => new Int32Array(name === 'agentsRemoved' ? idsBeingRemoved(crowd) : crowd.events.pending[name]),
    ),
  read(fields, { crowd }) {
    const { agents, events, roster } = crowd;
    const pending = mapKeys(EVENT_NAMES, (name) => (name in fields.values ? [...fields.array(name, Int32Array)] : []));
    return () => {
      Object.assign(events.pending, pending);
      for (const id of pending.agentsRemoved) agents.status[roster.byId.get(id)] |= REMOVING;
    };
  },
};

export const groundPart: Part = {
  name: 'ground',
  isLocal: true,
  write: ({ ground }) => ({ channels: ground.sources.map(({ channel }) => channel) }),
  read(fields, { crowd: { ground }, options: { grounds } }) {
    const channels = fields.list<string>('channels', (channel) => typeof channel === 'string');
    let { sources } = ground;
    if (grounds !== undefined) {
      const given: [string, GroundSource | readonly GroundSource[]][] = Array.isArray(grounds)
        ? grounds.map((source, k) => [channels[k] ?? 'visibility', source])
        : Object.entries(checkObject(grounds, 'options.grounds'));
      sources = given.flatMap(([channel, listed]) =>
        [listed].flat().map((source) => {
          checkFunction(source?.trace, `The trace of a source in options.grounds for channel "${channel}"`);
          // An entry that is kept can still be taken away by the function that addGround returned.
          return ground.sources.find((old) => old.source === source && old.channel === channel) ?? { source, channel };
        }),
      );
    }
    const spare = sources.map(({ channel }) => channel);
    for (const channel of channels) {
      if (!spare.includes(channel))
        throw new CrowdError(
          `The save has a ground source on channel "${channel}" that options.grounds must hand back`,
        );
      spare.splice(spare.indexOf(channel), 1);
    }
    return () => void (ground.sources = sources);
  },
};
