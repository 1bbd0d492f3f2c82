// All that this build needs, beyond the other sections, to go on bit for bit. Any other build does without it.
import { type ExtraName, specOfExtra } from '../agents/roster.js';
import { copyRect } from '../base/checks.js';
import { mapKeys, type NumberArrayType } from '../base/collections.js';
import type { Rect } from '../base/types.js';
import type { CrowdState } from '../crowd/crowd.js';
import { shareEdits } from '../crowd/levelChanges.js';
import { OWNED, REMOVING } from '../kernel/generated/layout.js';
import { COLUMN_NAMES, type Columns, type OptionalColumns } from '../kernel/kernel.js';
import { COLUMNS, OPTIONAL_COLUMNS } from '../kernel/schema.js';
import type { Mass } from '../mass/state.js';
import { loadNavigation, type SavedNavigation, saveNavigation } from '../routing/snapshot.js';
import { AGENT_COLUMNS } from './agents.js';
import { columnOf, type Fields } from './fields.js';
import { GROUP_FIELDS, groupsOf } from './orders.js';
import type { Part } from './part.js';

/** Fields that other sections hold, or that are worked out afresh. */
const HELD_ELSEWHERE = [
  'entity',
  'group',
  'kind',
  'profile',
  'layer',
  'groundBelow',
  'unpublished',
  'radii',
  'groundNormals',
  'previousPlaces',
];

const otherThan = (held: readonly string[], keys: Iterable<string>): string[] =>
  [...keys].filter((key) => !held.includes(key) && !HELD_ELSEWHERE.includes(key));

const OWN_COLUMNS = otherThan(AGENT_COLUMNS, COLUMN_NAMES) as (keyof Columns)[];

/** The objects whose every number and boolean is saved, so that none can be left out. */
const countersOf = ({ orders, stale, clock }: CrowdState): Record<string, object> => ({
  orders,
  stale,
  ...clock.rotas,
});

function scalarsOf(owner: object): Record<string, unknown> {
  const scalars: Record<string, unknown> = {};
  for (const key in owner) {
    const value = owner[key as keyof object];
    if ((typeof value === 'number' || typeof value === 'boolean') && !HELD_ELSEWHERE.includes(key))
      scalars[key] = value;
  }
  return scalars;
}

export const enginePart: Part = {
  name: 'engine',
  isOptional: true,
  write(crowd, isSnapshot) {
    const { agents, orders, walls } = crowd;
    const { count } = crowd.roster;
    const status = agents.status.slice(0, count);
    for (let index = 0; index < count; index++) status[index] &= ~(OWNED | REMOVING);
    const groups = groupsOf(crowd) as unknown as Record<string, unknown>[];
    return {
      columns: mapKeys(OWN_COLUMNS, (name) => (name === 'status' ? status : agents[name].subarray(0, count))),
      // Only those with a value, so that a crowd which once used a feature hashes like one that never did.
      optional: Object.fromEntries(
        otherThan(['z', 'slotZ'], Object.keys(OPTIONAL_COLUMNS))
          .map((name) => [name, crowd.kernel.optional.views[name as keyof OptionalColumns].subarray(0, count)] as const)
          .filter(([, values]) => values.some(Boolean)),
      ),
      extras: writeExtras(crowd),
      groups: mapKeys(otherThan(GROUP_FIELDS, Object.keys(groups[0] ?? {})), (key) => columnOf(groups, key)),
      freeNumbers: new Int32Array(orders.freeNumbers),
      counters: Object.fromEntries(Object.entries(countersOf(crowd)).map(([name, owner]) => [name, scalarsOf(owner)])),
      groundCursor: crowd.ground.cursor,
      areWallsChanged: walls.isChanged,
      wallsAdded: walls.added ? [walls.added, walls.lastAdded!].map(copyRect) : [],
      areWaysChanged: crowd.level.areWaysChanged,
      arePassesChanged: crowd.level.arePassesChanged,
      chases: crowd.mass?.chases,
      navigation: saveNavigation(crowd.navigation, isSnapshot),
    };
  },
  read(fields, { crowd, ids, isSameEngine }) {
    if (!isSameEngine) return () => {};
    const steps = [readAgents(fields, crowd, ids.length), readOrders(fields, crowd), readRouting(fields, crowd)];
    return () => steps.forEach((step) => step());
  },
};

/** The roster's extras of one section. Those of `mass` carry its name before their own. */
export function writeExtras({ roster: { count, extras } }: CrowdState, section?: 'mass'): object {
  const names = otherThan([], extras.keys()).filter((name) => specOfExtra(name)!.section === section);
  return Object.fromEntries(
    names.sort().map((name) => {
      const { data, width } = extras.get(name as ExtraName)!;
      return [section ? `${section} ${name}` : name, { width, data: data.subarray(0, count * width) }];
    }),
  );
}

export function readExtras(fields: Fields, { roster }: CrowdState, count: number, section?: 'mass'): () => void {
  const saved = fields.child('extras');
  const extras = Object.keys(saved.values).map((key) => {
    const name = key.slice(section ? section.length + 1 : 0) as ExtraName;
    const spec = specOfExtra(name);
    saved.check(spec !== undefined, key);
    return { name, data: saved.child(key).array('data', spec!.Type, count * (spec!.width ?? 1)) };
  });
  return () => extras.forEach(({ name, data }) => roster.extra(name).data.set(data));
}

function readAgents(fields: Fields, crowd: CrowdState, count: number): () => void {
  const { agents } = crowd;
  const columns = OWN_COLUMNS.map((name) =>
    fields.child('columns').array(name, COLUMNS[name].Type as NumberArrayType, count),
  );
  const optional = Object.entries(OPTIONAL_COLUMNS).flatMap(([name, { Type }]) =>
    name in fields.child('optional').values
      ? [
          {
            name: name as keyof OptionalColumns,
            values: fields.child('optional').array(name, Type as NumberArrayType, count),
          },
        ]
      : [],
  );
  const putExtras = readExtras(fields, crowd, count);
  const groundCursor = fields.integer('groundCursor');
  return () => {
    OWN_COLUMNS.forEach((name, k) => agents[name].set(columns[k]));
    if (optional.length > 0) crowd.kernel.useOptionalColumns();
    for (const { name, values } of optional) crowd.kernel.optional.views[name].set(values);
    putExtras();
    crowd.ground.cursor = groundCursor;
  };
}

function readOrders(fields: Fields, crowd: CrowdState): () => void {
  const { orders } = crowd;
  const columns = Object.entries(fields.child('groups').values) as [string, unknown[]][];
  const freeNumbers = [...fields.array('freeNumbers', Int32Array)];
  const counters = Object.entries(countersOf(crowd)).map(([name, owner]) => {
    const saved = fields.child('counters').child(name);
    const current = scalarsOf(owner);
    for (const key in current) {
      saved.check(typeof saved.values[key] === typeof current[key], key);
      current[key] = saved.values[key];
    }
    return [owner, current] as const;
  });
  return () => {
    const groups = groupsOf(crowd);
    groups.forEach((group, k) => Object.assign(group, Object.fromEntries(columns.map(([key, all]) => [key, all[k]]))));
    orders.freeNumbers = freeNumbers;
    orders.groups = Array.from({ length: groups.length + freeNumbers.length }, (_, number) => orders.groups[number]);
    for (const [owner, values] of counters) Object.assign(owner, values);
  };
}

function readRouting(fields: Fields, crowd: CrowdState): () => void {
  const { navigation, walls } = crowd;
  const saved = fields.child('navigation');
  saved.list(
    'routes',
    (route: SavedNavigation['routes'][number]) => route === null || route?.legs instanceof Int32Array,
  );
  const added = fields.list<Rect>('wallsAdded', Boolean).map(copyRect);
  return () => {
    walls.isChanged = fields.values.areWallsChanged === true;
    [walls.added, walls.lastAdded] = added;
    shareEdits(crowd);
    loadNavigation(navigation, saved.values as unknown as SavedNavigation);
    crowd.level.areWaysChanged = fields.values.areWaysChanged === true;
    crowd.level.arePassesChanged = fields.values.arePassesChanged === true;
    if (crowd.mass) crowd.mass.chases = fields.values.chases as Mass['chases'];
  };
}
