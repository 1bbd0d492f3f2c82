// Lays out a group's slots. Lengths are in simulation units.
import { slotZOf } from '../agents/floors.js';
import { sendToSlot } from '../agents/modes.js';
import type { DiscSet } from '../base/discSet.js';
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import type { Spot } from '../base/spots.js';
import type { Point } from '../base/types.js';
import { finish, type Work } from '../base/work.js';
import { createSlots } from '../formation/layout.js';
import { planFormation } from '../formation/planFormation.js';
import type { Slots } from '../formation/types.js';
import { ORDERED } from '../kernel/generated/layout.js';
import { currentGroup } from './lifecycle.js';
import { frontOf, type Group } from './orders.js';
import { footingOf, type SlotGround, terrainOf } from './reach.js';
import type { OrderScope } from './scope.js';

/** On a walkable mesh they have floors. */
export type FloorSlots = Slots & { z?: Float64Array };

export interface SlotOptions {
  /** Where a member sets out from. Default: its footing. */
  startOf?: (index: number) => Point;
  /** No slot overlaps these. Default: the agents that never give way. */
  taken?: DiscSet;
  ground?: SlotGround;
  /** Members with places of their own have those moved to centre on the anchor. */
  isCentred?: boolean;
}

export const OPEN_GROUND: SlotGround = {
  latticeStep: 20,
  floorAt: () => 0,
  fits: () => true,
  isOpen: () => true,
  passable: () => true,
};

/** Units. A group that is nearer than this to its anchor has no way of travel. */
const AT_ANCHOR = 0.5;

/** Where the agent sets out from: for an order that is queued, the end of the last one. */
export function startOf(crowd: OrderScope, index: number, isQueued: boolean): Spot {
  const { agents, orders } = crowd;
  if (!isQueued || !(agents.status[index] & ORDERED)) return footingOf(crowd, index);
  const last = orders.queues.get(agents.id[index])?.at(-1);
  if (last) return { x: last.slotX / QUANTA, y: last.slotY / QUANTA, z: last.slotZ };
  const [x, y] = [agents.slotX[index] / QUANTA, agents.slotY[index] / QUANTA];
  const { march, anchorX, anchorY } = currentGroup(crowd, index)!;
  const end = march?.way.at(-1);
  return end ? { x: x + end.x - anchorX, y: y + end.y - anchorY, z: end.z } : { x, y, z: slotZOf(crowd, index) };
}

/** On its own, as V8 compiles a long loop while it runs, and may then bail out of what follows it on every call. */
function readStarts(crowd: OrderScope, members: number[], { startOf }: SlotOptions): Slots & { radius: Float64Array } {
  // A spread would give each of the first few results a shape of its own.
  const { x: xs, y: ys } = createSlots(members.length);
  const starts = { x: xs, y: ys, radius: new Float64Array(members.length) };
  for (let k = 0; k < members.length; k++) {
    const { x, y } = startOf?.(members[k]) ?? footingOf(crowd, members[k]);
    starts.x[k] = x;
    starts.y[k] = y;
    starts.radius[k] = crowd.agents.radius[members[k]];
  }
  return starts;
}

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < values.length; k++) sum += values[k];
  return sum;
}

/** Without a `heading` the formation faces as its order says, or else along the way of travel, which the group then keeps. */
export function* workOutSlots(
  crowd: OrderScope,
  group: Group,
  members: number[],
  anchor: Spot,
  heading?: [number, number],
  options: SlotOptions = {},
): Work<FloorSlots> {
  const count = members.length;
  const starts = readStarts(crowd, members, options);
  if (!heading) {
    const travelX = anchor.x * count - sumOf(starts.x);
    const travelY = anchor.y * count - sumOf(starts.y);
    const travel = length(travelX, travelY);
    [group.headingX, group.headingY] = travel > AT_ANCHOR * count ? [travelX / travel, travelY / travel] : [1, 0];
  }
  const [facingX, facingY] = heading ?? frontOf(group);
  const ground = options.ground ?? terrainOf(crowd, members, anchor, options.taken);
  const { shape, columns } = group;
  const slots =
    group.offsets.length > 0
      ? placeOffsets(
          crowd,
          group,
          members,
          anchor,
          facingX,
          facingY,
          ground,
          options.isCentred ?? options.ground !== undefined,
        )
      : yield* planFormation(
          {
            kernel: crowd.kernel,
            level: crowd.level,
            count,
            ...starts,
            anchorX: anchor.x,
            anchorY: anchor.y,
            facingX,
            facingY,
            shape,
            columns,
            spacing: crowd.simConfig.slotSpacing,
          },
          ground,
        );
  if (!crowd.level.mesh) return slots;
  const z = slots.x.map((x, k) => {
    const floor = ground.floorAt(x, slots.y[k]);
    if (!Number.isNaN(floor)) return floor;
    [slots.x[k], slots.y[k]] = [anchor.x, anchor.y];
    return anchor.z;
  });
  return { ...slots, z };
}

/** The same in one piece. */
export const planSlots = (...args: Parameters<typeof workOutSlots>): FloorSlots => finish(workOutSlots(...args));

/** For members who are already on their way. */
export function giveSlots(crowd: OrderScope, members: number[], { x, y, z }: FloorSlots): void {
  members.forEach((index, k) => {
    const own = currentGroup(crowd, index)!;
    own.slotsDueAt = 0;
    own.extent = Math.max(own.extent, length(x[k] - own.anchorX, y[k] - own.anchorY));
    sendToSlot(crowd, index, toQuanta(x[k]), toQuanta(y[k]), z?.[k]);
  });
}

/** Each member's own place. One that is in a wall comes in toward the anchor until it is not. */
function placeOffsets(
  { agents }: OrderScope,
  { offsets }: Group,
  members: number[],
  anchor: Spot,
  facingX: number,
  facingY: number,
  ground: SlotGround,
  isCentred: boolean,
): Slots {
  const starts = new Map<number, number>();
  for (let at = 0; at < offsets.length; at += 3) starts.set(offsets[at], at);
  const [ahead, left] = [1, 2].map((axis) =>
    Float64Array.from(members, (index) => offsets[starts.get(agents.id[index])! + axis] ?? 0),
  );
  const [meanAhead, meanLeft] = [ahead, left].map((values) => (isCentred ? sumOf(values) / values.length : 0));
  const slots = createSlots(members.length);
  members.forEach((index, k) => {
    const offX = (ahead[k] - meanAhead) * facingX - (left[k] - meanLeft) * facingY;
    const offY = (ahead[k] - meanAhead) * facingY + (left[k] - meanLeft) * facingX;
    const step = Math.max(agents.radius[index] / length(offX, offY), 1 / 64);
    let share = 1;
    while (share > 0 && !ground.fits(anchor.x + offX * share, anchor.y + offY * share, agents.radius[index]))
      share = Math.max(share - step, 0);
    slots.x[k] = anchor.x + offX * share;
    slots.y[k] = anchor.y + offY * share;
  });
  return slots;
}
