// Values for agents by dense index, in world units. None of these changes anything.
import { heightOnFloor, slotZOf, zOf } from '../agents/floors.js';
import { type Output, outputOf } from '../base/checks.js';
import { OrderState } from '../base/types.js';
import type { CrowdState } from '../crowd/crowd.js';
import { CONTROLLED, CROSSING, HOLDING, IN_RANGE, INACTIVE, PAUSED, ROAMING } from '../kernel/generated/layout.js';
import { currentGroup } from '../orders/lifecycle.js';
import { anchorOf, NOT_FOLLOWING } from '../orders/orders.js';

/** Undefined for every agent. An index that is out of range gives zeros. */
export type Mask = ArrayLike<number> | undefined;
export type Getter<T> = (crowd: CrowdState, mask: Mask, out?: T) => T;

export function scalarGetter<T extends Output>(
  Type: new (length: number) => T,
  valueOf: (crowd: CrowdState, index: number) => number,
  miss = 0,
): Getter<T> {
  return (crowd, mask, out) => {
    const result = outputOf(Type, mask?.length ?? crowd.roster.count, out);
    for (let k = 0; k < result.length; k++) {
      const index = mask ? mask[k] : k;
      result[k] = crowd.roster.has(index) ? valueOf(crowd, index) : miss;
    }
    return result;
  };
}

/** `find` leaves the agent's value in `crowd.place`. */
function vectorGetter(find: (crowd: CrowdState, index: number) => void): Getter<Float32Array> {
  return (crowd, mask, out) => {
    const { place, roster } = crowd;
    const { groundAt, heightAt } = crowd.space;
    const result = outputOf(Float32Array, 3 * (mask?.length ?? roster.count), out);
    for (let k = 0; 3 * k < result.length; k++) {
      const index = mask ? mask[k] : k;
      if (roster.has(index)) find(crowd, index);
      else place.x = place.y = place.height = 0;
      result[3 * k] = place.x;
      result[3 * k + groundAt] = place.y;
      result[3 * k + heightAt] = place.height;
    }
    return result;
  };
}

export const velocities = vectorGetter(({ agents, place, space }, index) => {
  place.x = agents.velocityX[index] * space.unitScale;
  place.y = agents.velocityY[index] * space.unitScale;
  place.height = 0;
});

function findSlot(crowd: CrowdState, index: number): void {
  const { agents, place, space } = crowd;
  const isRoaming = agents.flags[index] & ROAMING;
  place.x = (isRoaming ? agents.x : agents.slotX)[index] * space.quantum;
  place.y = (isRoaming ? agents.y : agents.slotY)[index] * space.quantum;
  place.height = agents.height[index] + (isRoaming ? 0 : (slotZOf(crowd, index) - zOf(crowd, index)) * space.unitScale);
}

export const targets = vectorGetter(findSlot);

export const navGoals = vectorGetter((crowd, index) => {
  const group = crowd.orders.groups[crowd.agents.group[index]];
  findSlot(crowd, index);
  if (!group) return;
  const { x, y, z } = group.march?.way.at(-1) ?? anchorOf(group);
  crowd.place.x = x * crowd.space.unitScale;
  crowd.place.y = y * crowd.space.unitScale;
  if (crowd.level.mesh) crowd.place.height = heightOnFloor(crowd, z);
});

export const groundNormals = vectorGetter(({ roster, place }, index) => {
  const normals = roster.valuesOf('groundNormals');
  place.x = normals?.[3 * index] ?? 0;
  place.y = normals?.[3 * index + 1] ?? 0;
  place.height = normals?.[3 * index + 2] || (place.x === 0 && place.y === 0 ? 1 : 0);
});

export const ids = scalarGetter<Int32Array>(Int32Array, ({ agents }, index) => agents.id[index], -1);
export const headings = scalarGetter<Float32Array>(Float32Array, ({ agents }, index) =>
  Math.atan2(agents.facingY[index], agents.facingX[index]),
);
export const settled = scalarGetter<Uint8Array>(Uint8Array, (crowd, index) =>
  currentGroup(crowd, index) || crowd.agents.flags[index] & (CROSSING | CONTROLLED) ? 0 : 1,
);
export const radii = scalarGetter<Float32Array>(
  Float32Array,
  ({ agents, space }, index) => agents.radius[index] * space.unitScale,
);
export const teams = scalarGetter<Int32Array>(Int32Array, ({ agents }, index) => agents.team[index]);

export const kinds = scalarGetter<Int32Array>(Int32Array, ({ agents }, index) => agents.kind[index]);

export const speeds = scalarGetter<Float32Array>(Float32Array, ({ agents, components, worldConfig }, index) => {
  const entity = agents.entity[index];
  const own = entity >= 0 ? components.Speed.value[entity] : agents.ownSpeed[index];
  return own >= 0 ? own : worldConfig.speed;
});

export const orderStates = scalarGetter<Int32Array>(Int32Array, (crowd, index) => {
  const flags = crowd.agents.flags[index];
  const group = currentGroup(crowd, index);
  if (flags & INACTIVE) return OrderState.inactive;
  if (flags & CROSSING) return OrderState.moving;
  if (flags & PAUSED) return OrderState.paused;
  if (flags & CONTROLLED) return OrderState.moving;
  if (crowd.agents.status[index] & IN_RANGE && group!.followed >= 0) return OrderState.engaged;
  if (!group) return flags & HOLDING ? OrderState.holding : OrderState.idle;
  if (group.followed !== NOT_FOLLOWING) return OrderState.following;
  return group.isWaiting ? OrderState.waiting : OrderState.moving;
});

export const followTargets = scalarGetter<Int32Array>(
  Int32Array,
  (crowd, index) => Math.max(currentGroup(crowd, index)?.followed ?? -1, -1),
  -1,
);
