import { describe, expect, it } from 'vitest';
import { randomStory } from '../../scenes/stories/generate.js';
import { describeFailure, playStory } from '../../scenes/stories/play.js';

describe('random stories', () => {
  it.each([
    1, 3, 4, 7, 8, 76, 120, 211, 573, 666, 739, 815, 844, 846, 871, 898, 1061, 1227, 1297, 1530, 1719, 1721, 1893, 2319,
    2752, 2911, 3026, 3135,
  ])('keeps every invariant in story %i', (seed) => {
    const failure = playStory(randomStory(seed));
    expect(failure && describeFailure(seed, failure)).toBeUndefined();
  });

  it('reports an agent that goes through a wall, with the calls that led to it', () => {
    const failure = playStory({
      config: { navigationMode: 'none', wallCollision: false },
      dt: 0.1,
      saveTick: 1,
      endTick: 30,
      actions: [
        { tick: 0, call: 'addWallTile', args: [2, 0] },
        { tick: 0, call: 'spawn', name: 0, place: { x: 0, y: 20, z: 0 } },
        { tick: 0, call: 'setAgentsTarget', who: [0], args: [{ x: 200, y: 20 }] },
      ],
    });
    expect(failure?.rule).toBe('in a wall');
    expect(failure?.script).toContain('crowd.addWallTile(2, 0);');
  });
});
