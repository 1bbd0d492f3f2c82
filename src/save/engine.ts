// All that this build needs, beyond the other sections, to go on bit for bit. Any other build does without it.
import { mapKeys, type NumberArray } from '../base/collections.js';
import type { CrowdState } from '../crowd/crowd.js';
import { PREVIOUS_PLACES } from '../agents/interpolation.js';
import { OWNED, REMOVING } from '../agents/roster.js';
import { GROUND_NORMALS } from '../level/ground/groundState.js';
import type { Columns } from '../kernel/kernel.js';
import { MASS_EXTRA } from '../mass/state.js';
import { decode } from '../routing/snapshot.js';
import type { TileBounds } from '../level/tiles/tileSet.js';
import { AGENT_COLUMNS } from './agents.js';
import { columnOf, type Fields } from './fields.js';
import { GROUP_FIELDS, groupsOf } from './orders.js';
import type { Part } from './part.js';

/** Fields that other sections hold, or that are worked out afresh. */
const HELD_ELSEWHERE = ['entity', 'group', 'isWatchingTargets', 'radii', GROUND_NORMALS, PREVIOUS_PLACES];

const otherThan = (held: readonly string[], keys: Iterable<string>): string[] =>
  [...keys].filter((key) => !held.includes(key) && !HELD_ELSEWHERE.includes(key));

const columnsOf = ({ agents }: CrowdState): (keyof Columns)[] =>
  otherThan(AGENT_COLUMNS, Object.keys(agents)) as (keyof Columns)[];

/** Every number and boolean of these objects, so that none is left out. Saved by place: the package renames them. */
function countersOf({ orders, stale, clock }: CrowdState): [Record<string, unknown>, string][] {
  return [orders, stale, ...Object.values(clock.rotas)].flatMap((owner: object) => {
    const values = owner as Record<string, unknown>;
    const keys = otherThan([], Object.keys(owner)).filter((key) => ['number', 'boolean'].includes(typeof values[key]));
    return keys.map((key): [Record<string, unknown>, string] => [values, key]);
  });
}

export const enginePart: Part = {
  name: 'engine',
  isOptional: true,
  write(crowd) {
    const { agents, orders, walls } = crowd;
    const { count } = crowd.roster;
    const groups = groupsOf(crowd) as unknown as Record<string, unknown>[];
    return {
      columns: {
        ...mapKeys(columnsOf(crowd), (name) => agents[name].subarray(0, count)),
        status: agents.status.subarray(0, count).map((bits) => bits & ~(OWNED | REMOVING)),
      },
      extras: writeExtras(crowd, false),
      groups: mapKeys(otherThan(GROUP_FIELDS, Object.keys(groups[0] ?? {})), (key) => columnOf(groups, key)),
      freeNumbers: Int32Array.from(orders.freeNumbers),
      counters: Float64Array.from(countersOf(crowd), ([owner, key]) => Number(owner[key])),
      groundCursor: crowd.ground.cursor,
      areWallsChanged: walls.isChanged,
      wallsAdded: walls.added && [walls.added.minX, walls.added.minY, walls.added.maxX, walls.added.maxY],
      blockers: orders.blockers.discs,
      navigation: crowd.navigation.snapshot(),
    };
  },
  read(fields, { crowd, ids, isSameEngine }) {
    if (!isSameEngine) return () => {};
    const steps = [readAgents(fields, crowd, ids.length), readOrders(fields, crowd), readRouting(fields, crowd)];
    return () => steps.forEach((step) => step());
  },
};

const typeOf = (array: unknown): new (length: number) => NumberArray =>
  (ArrayBuffer.isView(array) ? array.constructor : Uint8Array) as new (length: number) => NumberArray;

/** The roster's extra columns: those of mass movement, or the others. */
export function writeExtras({ roster: { count, extras } }: CrowdState, ofMass: boolean): object {
  const names = otherThan([], extras.keys()).filter((name) => name.startsWith(MASS_EXTRA) === ofMass);
  return mapKeys(names.sort(), (name) => {
    const { data, width } = extras.get(name)!;
    return { width, data: data.subarray(0, count * width) };
  });
}

export function readExtras(fields: Fields, { roster }: CrowdState, count: number): () => void {
  const extras = Object.keys(fields.child('extras').values).map((name) => {
    const extra = fields.child('extras').child(name);
    const width = extra.integer('width', 1, 1024);
    return { name, width, data: extra.array('data', typeOf(extra.values.data), count * width) };
  });
  return () => extras.forEach(({ name, width, data }) => roster.extra(name, typeOf(data), width).data.set(data));
}

function readAgents(fields: Fields, crowd: CrowdState, count: number): () => void {
  const { agents } = crowd;
  const names = columnsOf(crowd);
  const columns = names.map((name) => fields.child('columns').array(name, typeOf(agents[name]), count));
  const putExtras = readExtras(fields, crowd, count);
  const groundCursor = fields.integer('groundCursor');
  return () => {
    names.forEach((name, k) => agents[name].set(columns[k]));
    putExtras();
    crowd.ground.cursor = groundCursor;
  };
}

function readOrders(fields: Fields, crowd: CrowdState): () => void {
  const { orders } = crowd;
  const columns = Object.entries(fields.child('groups').values) as [string, unknown[]][];
  const freeNumbers = [...fields.array('freeNumbers', Int32Array)];
  const counters = fields.array('counters', Float64Array, countersOf(crowd).length);
  return () => {
    const groups = groupsOf(crowd);
    groups.forEach((group, k) => Object.assign(group, Object.fromEntries(columns.map(([key, all]) => [key, all[k]]))));
    orders.freeNumbers = freeNumbers;
    orders.groups = Array.from({ length: groups.length + freeNumbers.length }, (_, number) => orders.groups[number]);
    countersOf(crowd).forEach(([owner, key], k) => {
      owner[key] = typeof owner[key] === 'boolean' ? counters[k] !== 0 : counters[k];
    });
  };
}

function readRouting(fields: Fields, { kernel, navigation, orders, walls }: CrowdState): () => void {
  const blockers = fields.array('blockers', Float64Array);
  const snapshot = fields.array('navigation', Uint8Array);
  let added: TileBounds | undefined;
  if (fields.values.wallsAdded) {
    const [minX, minY, maxX, maxY] = fields.list<number>('wallsAdded', Number.isInteger, 4);
    added = { minX, minY, maxX, maxY };
  }
  try {
    decode(snapshot);
  } catch {
    fields.check(false, 'navigation');
  }
  return () => {
    kernel.copyWalls(walls.solid);
    walls.isChanged = fields.values.areWallsChanged === true;
    walls.added = added;
    orders.blockers.set(blockers);
    navigation.restore(snapshot);
  };
}
