// Reading and changing what agents have from their kind, by dense index.
import { wake } from '../agents/agentState.js';
import { checkBoolean, checkInteger, checkNumber } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import type { Point, Rect } from '../base/types.js';
import { publish } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import { PROXY } from '../kernel/generated/layout.js';
import { boundsOfOutline } from '../level/exact/outlines.js';
import { agentsWhere, applyKind, checkKind } from '../mass/kinds.js';
import * as looks from '../mass/looks.js';
import type { NavCell } from '../mass/types.js';
import { type Getter, scalarGetter } from './getters.js';
import { membersOf } from './members.js';
import { inRadius } from './selection.js';

export const ages = /* @__PURE__ */ scalarGetter<Float32Array>(Float32Array, looks.ageOf);
export const animations = /* @__PURE__ */ scalarGetter<Int32Array>(Int32Array, looks.animationOf);
export const animationClips = /* @__PURE__ */ scalarGetter<Int32Array>(Int32Array, looks.clipOf);
export const animationStarts = /* @__PURE__ */ scalarGetter<Float32Array>(Float32Array, looks.animationStartOf);

const checkSlot = (slot: number): number => checkInteger(slot, 'slot', 0, 15);

export function customData(slot: number): Getter<Float32Array> {
  checkSlot(slot);
  return scalarGetter<Float32Array>(Float32Array, (crowd, index) => looks.customDataOf(crowd, index, slot));
}

export function setAnimations(crowd: CrowdState, indices: ArrayLike<number>, animation: number): void {
  checkInteger(animation, 'animation', 0, 254);
  for (const index of membersOf(crowd, indices)) looks.setAnimation(crowd, index, animation);
}

export function setCustomData(crowd: CrowdState, indices: ArrayLike<number>, slot: number, value: number): void {
  checkSlot(slot);
  checkNumber(value, 'value', -3e38, 3e38);
  for (const index of membersOf(crowd, indices)) looks.setCustomData(crowd, index, slot, value);
}

/** For agents that joined without a kind, such as the game's own entities. */
export function setKinds(crowd: CrowdState, indices: ArrayLike<number>, kind: number): void {
  checkKind(crowd, kind);
  const members = membersOf(crowd, indices).filter((index) => crowd.agents.kind[index] !== kind);
  const taken = members.find((index) => crowd.agents.kind[index] >= 0);
  if (taken !== undefined)
    throw new CrowdError(
      `Entity ${crowd.agents.entity[taken]} already has kind ${crowd.agents.kind[taken]}, which is for life`,
    );
  for (const index of members) {
    applyKind(crowd, index, kind);
    wake(crowd, index);
  }
  publish(crowd);
}

export function proxies(crowd: CrowdState, out?: Int32Array): Int32Array {
  return agentsWhere(crowd, (index) => crowd.agents.status[index] & PROXY, out);
}

function withMovement(crowd: CrowdState, indices: Iterable<number>): number[] {
  return [...indices].filter((index) => crowd.mass?.kinds[crowd.agents.kind[index]]?.movement);
}

export function keepAsProxy(crowd: CrowdState, indices: ArrayLike<number>, keep: boolean): void {
  checkBoolean(keep, 'keep');
  for (const index of withMovement(crowd, membersOf(crowd, indices))) crowd.engine!.keepAsProxy(index, keep);
}

export function proxyImpact(crowd: CrowdState, center: Point, radius: number, seconds: number): Int32Array {
  const until = crowd.clock.time + checkNumber(seconds, 'seconds', 0, 1e9);
  const hit = withMovement(crowd, inRadius(crowd, center, radius));
  for (const index of hit) crowd.engine!.makeProxyUntil(index, until);
  return Int32Array.from(hit);
}

/** A copy of the cell at a point on the ground plane, with the occupants that it had after the last tick. */
export function navCellAt(crowd: CrowdState, x: number, y: number): NavCell {
  checkNumber(x, 'x');
  checkNumber(y, 'y');
  if (!crowd.engine) throw new CrowdError('A crowd has no nav map until a kind with a movement is defined');
  return crowd.engine.copyCell(x, y);
}

/** Those that were set, or else the whole cells that cover the walls, the walkable mesh and the agents. */
export function navBounds(crowd: CrowdState): Rect {
  const { agents, worldConfig, space, walls, roster } = crowd;
  if (crowd.mass?.navBounds) return { ...crowd.mass.navBounds };
  const tiles = walls.solid.bounds();
  const { mesh, outlines } = walls.exact;
  const exact = [...outlines.values()]
    .flat()
    .map(boundsOfOutline)
    .concat(mesh?.bounds ?? []);
  const along = (axis: 'X' | 'Y', places: Int32Array, firstTile = Infinity, lastTile = -Infinity): number[] => {
    let low = firstTile * worldConfig.wallTileSize;
    let high = (lastTile + 1) * worldConfig.wallTileSize - space.quantum;
    for (const rect of exact) {
      low = Math.min(low, rect[`min${axis}`] * space.unitScale);
      high = Math.max(high, rect[`max${axis}`] * space.unitScale - space.quantum);
    }
    for (let index = 0; index < roster.count; index++) {
      low = Math.min(low, places[index] * space.quantum);
      high = Math.max(high, places[index] * space.quantum);
    }
    const size = worldConfig.navCellSize;
    return low > high ? [0, 0] : [Math.floor(low / size) * size, (Math.floor(high / size) + 1) * size];
  };
  const [minX, maxX] = along('X', agents.x, tiles?.minX, tiles?.maxX);
  const [minY, maxY] = along('Y', agents.y, tiles?.minY, tiles?.maxY);
  return { minX, minY, maxX, maxY };
}
