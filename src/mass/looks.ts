// An agent's animation and custom floats. Their columns are made at the first change; until then the kind answers.
import { mix } from '../base/random.js';
import { CLIP_SALT, type Kind, type MassScope } from './state.js';

const CUSTOM = Array.from({ length: 16 }, (_, slot) => `custom${slot}` as const);

/** The extras that hold when a change of either kind was made. */
export type Change = 'animationChanged' | 'customChanged';

function optionsOf(crowd: MassScope, index: number): Kind['options'] | undefined {
  const kind = crowd.agents.kind[index];
  return kind < 0 ? undefined : crowd.mass!.kinds[kind].options;
}

/** A change made between ticks, or by a listener after one, belongs to the next tick. */
function noteChange({ roster, clock, mass }: MassScope, name: Change, index: number): void {
  const { data } = roster.extra(name);
  const tick = clock.steps + (mass?.isStepping ? 0 : 1);
  // Odd and even ticks are kept apart, so that an early change does not hide the last tick's.
  data[2 * index + (tick & 1)] = tick;
}

export function hasChanged(crowd: MassScope, name: Change, index: number): boolean {
  const { steps } = crowd.clock;
  return steps > 0 && crowd.roster.valuesOf(name)?.[2 * index + (steps & 1)] === steps;
}

export function ageOf(crowd: MassScope, index: number): number {
  return crowd.agents.kind[index] < 0
    ? 0
    : Math.max(crowd.clock.time - (crowd.roster.valuesOf('born')?.[index] ?? 0), 0);
}

export function animationOf(crowd: MassScope, index: number): number {
  return Math.max((crowd.roster.valuesOf('animation')?.[2 * index] ?? 0) - 1, 0);
}

export function animationStartOf(crowd: MassScope, index: number): number {
  const data = crowd.roster.valuesOf('animation');
  return data?.[2 * index] ? data[2 * index + 1] : (crowd.roster.valuesOf('born')?.[index] ?? 0);
}

/** The clip that this agent plays for its animation, or -1. */
export function clipOf(crowd: MassScope, index: number): number {
  const animation = animationOf(crowd, index);
  const clips = optionsOf(crowd, index)?.animations?.[animation];
  return clips ? clips[mix(mix(mix(crowd.seed, crowd.agents.id[index]), CLIP_SALT), animation) % clips.length] : -1;
}

export function setAnimation(crowd: MassScope, index: number, animation: number): void {
  if (!optionsOf(crowd, index)?.animations?.[animation] || animation === animationOf(crowd, index)) return;
  const { data } = crowd.roster.extra('animation');
  data[2 * index] = animation + 1;
  data[2 * index + 1] = crowd.clock.time;
  noteChange(crowd, 'animationChanged', index);
}

function hasCustomSlot(crowd: MassScope, index: number, slot: number): boolean {
  return optionsOf(crowd, index)?.customData?.[slot] !== undefined;
}

/** 0 for a slot that its kind lacks. */
export function customDataOf(crowd: MassScope, index: number, slot: number): number {
  if (!hasCustomSlot(crowd, index, slot)) return 0;
  const isSet = ((crowd.roster.valuesOf('customSet')?.[index] ?? 0) >> slot) & 1;
  return isSet ? crowd.roster.valuesOf(CUSTOM[slot])![index] : Math.fround(optionsOf(crowd, index)!.customData![slot]);
}

export function setCustomData(crowd: MassScope, index: number, slot: number, value: number): void {
  if (!hasCustomSlot(crowd, index, slot) || Math.fround(value) === customDataOf(crowd, index, slot)) return;
  crowd.roster.extra('customSet').data[index] |= 1 << slot;
  crowd.roster.extra(CUSTOM[slot]).data[index] = value;
  noteChange(crowd, 'customChanged', index);
}
