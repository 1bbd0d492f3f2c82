import type { Random } from '../random.js';
import { GATED_TEAM, MANUAL_TAG, type Action, type Story } from './story.js';

/** The share of stories that get each variation, and the share of obstacles, links or groups in those that it is for. */
const STORIES = 0.2;
const THINGS = 0.5;

/** Makes some obstacles gates, some links manual and some groups flyers, has teams block each other, or turns y up. */
export function varyStory(story: Story, random: Random): Story {
  const chance = (share: number): boolean => random.next() < share;
  const [hasGates, hasManualLinks, hasFlyers, blocks, isYUp] = Array.from({ length: 5 }, () => chance(STORIES));
  const openTo = { teams: [GATED_TEAM] };
  const flies = new Map<number, boolean>();

  const vary = (action: Action): Action => {
    // The fence and the wall across are added without options, and stay walls.
    if (action.call === 'addObstacle' && action.args[1] && hasGates && chance(THINGS))
      return { ...action, args: [action.args[0], { ...action.args[1], openTo }] };
    if (action.call === 'addLink') {
      const manual = hasManualLinks && chance(THINGS) && { manual: true, tag: MANUAL_TAG };
      return { ...action, args: [{ ...action.args[0], ...manual, ...(hasGates && chance(THINGS) && { openTo }) }] };
    }
    if (action.call !== 'spawn' || action.isHorde || !hasFlyers) return action;
    const group = Math.floor(action.name / 100);
    if (!flies.has(group)) flies.set(group, chance(THINGS));
    return { ...action, flies: flies.get(group) };
  };
  const rules: Action[] = blocks ? [{ tick: 0, call: 'setTeamRule', args: [0, 1, 'block'] }] : [];
  return { ...story, isYUp, actions: [...rules, ...story.actions.map(vary)] };
}
