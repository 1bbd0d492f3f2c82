import { playStory } from './play.js';
import type { Action, Story } from './story.js';

/** The seconds that each trial waits for arrivals. It is short for speed, so play the result again in full. */
const PATIENCE = 40;

function withoutEachKey<T extends object>(options: T): T[] {
  const entries = Object.entries(options);
  return entries.map((entry) => Object.fromEntries(entries.filter((other) => other !== entry)) as T);
}

/** The action with one option fewer, in every way. */
function plainerActions(action: Action): Action[] {
  if (action.call === 'spawn')
    return (['radius', 'speed', 'team', 'flies'] as const)
      .filter((key) => action[key])
      .map((key) => ({ ...action, [key]: undefined }));
  if (action.call === 'follow') return withoutEachKey(action.options).map((options) => ({ ...action, options }));
  const options = 'args' in action ? action.args[1] : undefined;
  if (!('args' in action) || typeof options !== 'object') return [];
  return withoutEachKey(options).map((fewer) => ({ ...action, args: [action.args[0], fewer] }) as Action);
}

/** Cuts actions and options from a failing story for as long as it breaks the same rule. */
export function shrinkStory(failing: Story, rule: string): Story {
  let story = failing;
  const adopt = (change: Partial<Story>): boolean => {
    const fails = playStory({ ...story, ...change }, PATIENCE)?.rule === rule;
    if (fails) story = { ...story, ...change };
    return fails;
  };
  const replaced = (start: number, count: number, ...others: Action[]): Partial<Story> => ({
    actions: [...story.actions.slice(0, start), ...others, ...story.actions.slice(start + count)],
  });

  adopt({ saveTick: -1 });
  if (story.isYUp) adopt({ isYUp: false });
  for (const count of [16, 8, 4, 2, 1, 1])
    for (let start = story.actions.length - count; start >= 0; start -= count) adopt(replaced(start, count));
  for (let k = 0; k < story.actions.length; k++)
    while (plainerActions(story.actions[k]).some((action) => adopt(replaced(k, 1, action))));
  const isOptional = (config: Story['config']): boolean => 'radius' in config;
  while (withoutEachKey(story.config).some((config) => isOptional(config) && adopt({ config })));
  return story;
}
