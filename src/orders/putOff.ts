// Plans the formations that `spreadPlanning` has put off.
import { QUANTA } from '../base/limits.js';
import { mix } from '../base/random.js';
import { toQuanta } from '../base/space.js';
import { finish, type Work } from '../base/work.js';
import { buildOf } from './build.js';
import { membersByGroup } from './lifecycle.js';
import { anchorOf, type Group } from './orders.js';
import { footingOf } from './reach.js';
import type { OrderScope } from './scope.js';
import { type FloorSlots, giveSlots, workOutSlots } from './slots.js';

/** Seconds. The first steps after an order go to its route. */
const DELAY = 0.04;
/** A step starts no further formation once it has given out this many slots. */
const SLOTS_PER_STEP = 200;
/** A larger formation is due later by a second for this many slots, but by no more than the second figure. */
const SLOTS_PER_SECOND = 12_000;
const MAX_SECONDS = 0.4;
/** Before it is due, a formation gets this many slices of work for each of its slots. That leaves some to spare. */
const SLICES_PER_SLOT = 0.008;

/** Work on a large formation ahead of its time. Its result is that of planning in one piece, so no save holds it. */
interface Draft {
  inputs: number;
  /** A copy of the group, as planning sets its heading. */
  group: Group;
  work: Work<FloorSlots>;
  slots?: FloorSlots;
}

const drafts = new WeakMap<Group, Draft>();

const secondsFor = ({ length }: number[]): number =>
  length > SLOTS_PER_STEP ? Math.min(length / SLOTS_PER_SECOND, MAX_SECONDS) : 0;

/** Notes when the group's slots are due, and where its members stand. */
export function putOffSlots(crowd: OrderScope, group: Group, members: number[]): void {
  const { data } = crowd.roster.extra('orderedAt');
  for (const index of members) {
    const { x, y } = footingOf(crowd, index);
    data[2 * index] = toQuanta(x);
    data[2 * index + 1] = toQuanta(y);
  }
  group.slotsDueAt = crowd.clock.time + DELAY + secondsFor(members);
  crowd.stale.slots = true;
}

/** Gives out a step's share of the slots that are due, oldest first, and goes on with the drafts. Without `dt`, gives out all. */
export function planPutOffSlots(crowd: OrderScope, dt?: number): void {
  if (!crowd.stale.slots) return;
  const waiting = [...membersByGroup(crowd, (group) => group.slotsDueAt > 0)];
  let budget = SLOTS_PER_STEP;
  crowd.stale.slots = waiting.length > 0;
  if (!crowd.stale.slots) crowd.roster.extras.delete('orderedAt');
  for (const [group, members] of waiting.sort(([a], [b]) => a.slotsDueAt - b.slotsDueAt)) {
    const seconds = secondsFor(members);
    if (!dt || (budget > 0 && group.slotsDueAt <= crowd.clock.time)) {
      budget -= members.length;
      const draft = draftFor(crowd, group, members);
      giveSlots(crowd, members, draft.slots ?? finish(draft.work));
      group.headingX = draft.group.headingX;
      group.headingY = draft.group.headingY;
      drafts.delete(group);
    } else if (seconds > 0 && group.slotsDueAt - seconds <= crowd.clock.time) {
      const draft = draftFor(crowd, group, members);
      for (let slices = (SLICES_PER_SLOT * dt * members.length) / seconds; slices > 0; slices--)
        draft.slots ??= draft.work.next().value ?? undefined;
    }
  }
}

/** The group's draft, or a new one if anything that planning reads has changed. */
function draftFor(crowd: OrderScope, group: Group, members: number[]): Draft {
  const { agents, navigation, roster, stale } = crowd;
  let inputs = navigation.edition;
  for (const index of members)
    inputs = mix(
      mix(mix(mix(inputs, agents.id[index]), agents.radius[index] * 2 ** 22), agents.team[index]),
      buildOf(crowd, index),
    );
  // Routing has yet to hear of these blockers, so its edition does not tell them apart.
  if (stale.blockers) inputs = NaN;
  const last = drafts.get(group);
  if (last?.inputs === inputs) return last;
  // A save from another build has none.
  const places = roster.valuesOf('orderedAt');
  const startOf = places && ((index: number) => ({ x: places[2 * index] / QUANTA, y: places[2 * index + 1] / QUANTA }));
  const copy = { ...group };
  const draft = {
    inputs,
    group: copy,
    work: workOutSlots(crowd, copy, members, anchorOf(group), undefined, { startOf }),
  };
  drafts.set(group, draft);
  return draft;
}
