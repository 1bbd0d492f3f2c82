// An agent's animation and custom floats. Their columns are made at the first change; until then the kind answers.
import type { CrowdState } from '../crowd/crowd.js';
import type { Extra } from '../agents/roster.js';
import { CLIP_SALT, mix } from './random.js';
import { BORN, type Kind, kindOf } from './state.js';

/** Names of the roster's extra columns. The animation's has its number + 1, or 0 for no change yet, and its start. */
const ANIMATION = 'mass animation';
/** A bit for each custom float that has been set, and then a column for each. */
const CUSTOM_SET = 'mass customSet';
const CUSTOM = Array.from({ length: 16 }, (_, slot) => `mass custom${slot}`);
/** The tick after which a change of either is reported. */
export const ANIMATION_CHANGED = 'mass animationChanged';
export const CUSTOM_CHANGED = 'mass customChanged';

function optionsOf(crowd: CrowdState, index: number): Kind['options'] | undefined {
  const kind = kindOf(crowd, index);
  return kind < 0 ? undefined : crowd.mass!.kinds[kind].options;
}

function dataOf({ roster }: CrowdState, name: string): Extra['data'] | undefined {
  return roster.extras.get(name)?.data;
}

/** A change made between ticks, or by a listener after one, belongs to the next tick. */
function noteChange({ roster, clock, mass }: CrowdState, name: string, index: number): void {
  const { data } = roster.extra(name, Int32Array, 2);
  const tick = clock.steps + (mass?.engine?.isStepping ? 0 : 1);
  // Odd and even ticks are kept apart, so that an early change does not hide the last tick's.
  data[2 * index + (tick & 1)] = tick;
}

export function hasChanged(crowd: CrowdState, name: string, index: number): boolean {
  const { steps } = crowd.clock;
  return steps > 0 && dataOf(crowd, name)?.[2 * index + (steps & 1)] === steps;
}

export function ageOf(crowd: CrowdState, index: number): number {
  return kindOf(crowd, index) < 0 ? 0 : Math.max(crowd.clock.time - (dataOf(crowd, BORN)?.[index] ?? 0), 0);
}

export function animationOf(crowd: CrowdState, index: number): number {
  return Math.max((dataOf(crowd, ANIMATION)?.[2 * index] ?? 0) - 1, 0);
}

export function animationStartOf(crowd: CrowdState, index: number): number {
  const data = dataOf(crowd, ANIMATION);
  return data?.[2 * index] ? data[2 * index + 1] : (dataOf(crowd, BORN)?.[index] ?? 0);
}

/** The clip that this agent plays for its animation, or -1. */
export function clipOf(crowd: CrowdState, index: number): number {
  const animation = animationOf(crowd, index);
  const clips = optionsOf(crowd, index)?.animations?.[animation];
  return clips ? clips[mix(mix(mix(crowd.seed, crowd.agents.id[index]), CLIP_SALT), animation) % clips.length] : -1;
}

export function setAnimation(crowd: CrowdState, index: number, animation: number): void {
  if (!optionsOf(crowd, index)?.animations?.[animation] || animation === animationOf(crowd, index)) return;
  const { data } = crowd.roster.extra(ANIMATION, Float32Array, 2);
  data[2 * index] = animation + 1;
  data[2 * index + 1] = crowd.clock.time;
  noteChange(crowd, ANIMATION_CHANGED, index);
}

function hasCustomSlot(crowd: CrowdState, index: number, slot: number): boolean {
  return optionsOf(crowd, index)?.customData?.[slot] !== undefined;
}

/** 0 for a slot that its kind lacks. */
export function customDataOf(crowd: CrowdState, index: number, slot: number): number {
  if (!hasCustomSlot(crowd, index, slot)) return 0;
  const isSet = ((dataOf(crowd, CUSTOM_SET)?.[index] ?? 0) >> slot) & 1;
  return isSet ? dataOf(crowd, CUSTOM[slot])![index] : Math.fround(optionsOf(crowd, index)!.customData![slot]);
}

export function setCustomData(crowd: CrowdState, index: number, slot: number, value: number): void {
  if (!hasCustomSlot(crowd, index, slot) || Math.fround(value) === customDataOf(crowd, index, slot)) return;
  crowd.roster.extra(CUSTOM_SET, Uint16Array).data[index] |= 1 << slot;
  crowd.roster.extra(CUSTOM[slot], Float32Array).data[index] = value;
  noteChange(crowd, CUSTOM_CHANGED, index);
}
