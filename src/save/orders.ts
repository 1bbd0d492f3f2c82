import { refreshSpeed } from '../agents/agentState.js';
import { slotZOf } from '../agents/floors.js';
import { takeControl } from '../agents/modes.js';
import { mapKeys } from '../base/collections.js';
import { FORMATION_SHAPES } from '../base/config.js';
import { MAX_COORDINATE, QUANTA } from '../base/limits.js';
import { toQuanta } from '../base/space.js';
import type { FormationShape } from '../base/types.js';
import type { CrowdState } from '../crowd/crowd.js';
import { Column, CONTROLLED, IN_FORMATION, LOOSE, ORDERED, TURNING } from '../kernel/generated/layout.js';
import { startOrder } from '../orders/lifecycle.js';
import {
  anchorOf,
  type Group,
  isMarch,
  isStation,
  NO_GROUP,
  NO_RANGE,
  NOT_FOLLOWING,
  type Order,
  PLAIN_ORDER,
  TARGET_GONE,
} from '../orders/orders.js';
import { marksOf } from './agents.js';
import { columnOf } from './fields.js';
import type { Part } from './part.js';

const NUMBERS = [
  'number',
  'goalX',
  'goalY',
  'anchorX',
  'anchorY',
  'facingX',
  'facingY',
  'arriveRadius',
  'followDistance',
  'extent',
] as const;
/** A save from before these is without them, and they are then as in a plain order. */
const LATER_NUMBERS = [
  'goalZ',
  'anchorZ',
  'range',
  'columns',
  'turnsWithin',
  'thickness',
  'headingX',
  'headingY',
  'slotsDueAt',
] as const;
const LATER_SWITCHES = ['needsSight', 'interrupts', 'keepRanks'] as const;
const LISTS = ['offsets', 'beat', 'outline'] as const;
const SWITCHES = ['matchSpeed', 'waitsForWay', 'isWaiting'] as const;
/** The fields of a group that this section holds, or that follow from it. */
export const GROUP_FIELDS: readonly string[] = [
  ...NUMBERS,
  ...LATER_NUMBERS,
  ...SWITCHES,
  ...LATER_SWITCHES,
  ...LISTS,
  'shape',
  'followed',
  'references',
];
const MAX_GROUPS = 1 << 24;

export const groupsOf = ({ orders }: CrowdState): Group[] => orders.groups.filter((group) => group !== undefined);

export const ordersPart: Part = {
  name: 'orders',
  write(crowd) {
    const { agents, orders, roster } = crowd;
    const groups = groupsOf(crowd);
    const queued = [...orders.queues]
      .map(([id, queue]) => ({ agent: roster.byId.get(id), queue }))
      .sort((a, b) => a.agent - b.agent)
      .flatMap(({ agent, queue }) => queue.map((order) => ({ agent, ...order })));
    const isAnyControlled = crowd.kernel.code.findNext(Column.flags, CONTROLLED, 0) >= 0;
    const controlOf = (name: 'slotVelocityX' | 'slotVelocityY'): Float32Array =>
      crowd.kernel.optional.views[name].subarray(0, roster.count);
    return {
      agentOrder: agents.group.subarray(0, roster.count),
      ...mapKeys([...NUMBERS, ...LATER_NUMBERS], (key) => new Float64Array(groups.map((group) => group[key]))),
      ...mapKeys([...SWITCHES, ...LATER_SWITCHES, ...LISTS, 'shape'] as const, (key) => columnOf(groups, key)),
      isFollowing: groups.map(({ followed }) => followed !== NOT_FOLLOWING),
      followedAgent: new Int32Array(groups.map(({ followed }) => roster.indexOfEntity(followed))),
      ...(isAnyControlled && {
        isControlled: marksOf(agents.flags, roster.count, CONTROLLED),
        controlX: controlOf('slotVelocityX'),
        controlY: controlOf('slotVelocityY'),
      }),
      isUnfinished: marksOf(agents.status, roster.count, ORDERED),
      queuedAgent: Int32Array.from(queued, ({ agent }) => agent),
      queuedOrder: Int32Array.from(queued, ({ group }) => group),
      queuedX: Float64Array.from(queued, ({ slotX }) => slotX / QUANTA),
      queuedY: Float64Array.from(queued, ({ slotY }) => slotY / QUANTA),
      queuedZ: Float64Array.from(queued, ({ slotZ }) => slotZ),
    };
  },
  read(fields, { crowd, ids, isSameEngine }) {
    const { agents, orders } = crowd;
    const { length } = fields.array('number', Float64Array, undefined, 0, MAX_GROUPS);
    const numbers = mapKeys(NUMBERS, (key) => fields.array(key, Float64Array, length, -Number.MAX_VALUE));
    const laterOf = (key: string, count: number): Float64Array =>
      key in fields.values
        ? fields.array(key, Float64Array, count, -Number.MAX_VALUE)
        : new Float64Array(count).fill(key === 'range' ? NO_RANGE : 0);
    const later = mapKeys(LATER_NUMBERS, (key) => laterOf(key, length));
    const switches = mapKeys([...SWITCHES, 'isFollowing'], (key) =>
      fields.list<boolean>(key, (value) => typeof value === 'boolean', length),
    );
    const others = [...LATER_SWITCHES, ...LISTS]
      .filter((key) => key in fields.values)
      .map((key) => {
        const isSound = (value: unknown): boolean =>
          typeof PLAIN_ORDER[key] === 'boolean'
            ? typeof value === 'boolean'
            : Array.isArray(value) && value.every(Number.isFinite);
        return [key, fields.list(key, isSound, length)] as const;
      });
    const shapes = fields.list<FormationShape>('shape', (shape) => FORMATION_SHAPES.includes(shape), length);
    const current = fields.array('agentOrder', Int32Array, ids.length);
    const isUnfinished = fields.array('isUnfinished', Uint8Array, ids.length);
    const queuedAgent = fields.array('queuedAgent', Int32Array);
    const queuedOrder = fields.array('queuedOrder', Int32Array, queuedAgent.length);
    const [queuedX, queuedY] = ['queuedX', 'queuedY'].map((key) =>
      fields.array(key, Float64Array, queuedAgent.length, -MAX_COORDINATE),
    );
    const queuedZ = laterOf('queuedZ', queuedAgent.length);
    const isControlled = fields.values.isControlled ? fields.array('isControlled', Uint8Array, ids.length) : undefined;
    const control = isControlled
      ? ['controlX', 'controlY'].map((key) => fields.array(key, Float32Array, ids.length, -2 * MAX_COORDINATE))
      : [];
    const known = new Set(numbers.number.filter(Number.isInteger));
    fields.check(known.size === length, 'number');
    fields.check(
      current.every((number, index) => known.has(number) || (number === NO_GROUP && !isUnfinished[index])),
      'agentOrder',
    );
    fields.check(
      queuedOrder.every((number, k) => known.has(number) && isUnfinished[queuedAgent[k]] > 0),
      'queuedOrder',
    );
    return () => {
      numbers.number.forEach((number, k) => {
        const saved = {
          ...PLAIN_ORDER,
          ...Object.fromEntries(others.map(([key, values]) => [key, values[k]])),
          ...mapKeys(NUMBERS, (key) => numbers[key][k]),
          ...mapKeys(LATER_NUMBERS, (key) => later[key][k]),
          ...mapKeys(SWITCHES, (key) => switches[key][k]),
          shape: shapes[k],
          // The `entities` section names the targets that are still there.
          followed: switches.isFollowing[k] ? TARGET_GONE : NOT_FOLLOWING,
        };
        if (saved.followed !== NOT_FOLLOWING || isMarch(saved as Group)) crowd.kernel.useOptionalColumns();
        orders.freeNumbers.push(number);
        Object.assign(orders.createGroup(saved as Order, anchorOf(saved as Group)), saved);
      });
      for (let number = 0; number < orders.groups.length; number++) {
        if (!orders.groups[number]) orders.freeNumbers.push(number);
      }
      queuedAgent.forEach((index, k) => {
        const order = {
          group: queuedOrder[k],
          slotX: toQuanta(queuedX[k]),
          slotY: toQuanta(queuedY[k]),
          slotZ: queuedZ[k],
        };
        if (!orders.queues.get(ids[index])?.push(order)) orders.queues.set(ids[index], [order]);
        orders.groups[order.group]!.references++;
      });
      current.forEach((number, index) => {
        if (number !== NO_GROUP) orders.groups[number]!.references++;
        if (!isSameEngine) resume(crowd, index, orders.groups[number], isUnfinished[index] > 0);
        agents.group[index] = number;
        if (!isControlled?.[index]) return;
        crowd.kernel.useOptionalColumns();
        if (!isSameEngine) takeControl(crowd, index, control[0][index], control[1][index]);
      });
    };
  },
};

/** Sets the agent going again by the means that a new order would, to the slot that it already has. */
function resume(crowd: CrowdState, index: number, group: Group | undefined, isUnfinished: boolean): void {
  const { agents } = crowd;
  const slotX = (agents.aimX[index] = agents.slotX[index]);
  const slotY = (agents.aimY[index] = agents.slotY[index]);
  refreshSpeed(crowd, index);
  if (slotX !== agents.x[index] || slotY !== agents.y[index]) agents.flags[index] &= ~LOOSE;
  if (isUnfinished) startOrder(crowd, index, group!, slotX, slotY, slotZOf(crowd, index));
  else if (group?.arriveRadius === 0 && !isStation(group)) {
    if (group.offsets.length === 0) agents.flags[index] |= IN_FORMATION;
    if (group.facingX || group.facingY) agents.status[index] |= TURNING;
  }
}
