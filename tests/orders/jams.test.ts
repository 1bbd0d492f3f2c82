// Ways in which orders never ended or agents never came to rest, each cut down from a random story.
import { describe, expect, it } from 'vitest';
import { MODES } from '../terrain/support.js';
import { Field } from './support.js';

describe.each(MODES)('a fast agent that runs along a wall, under %s', (navigationMode) => {
  it.each([
    [284, 307],
    [284, 455],
    [284, 603],
    [400, 270],
    [400, 492],
    [400, 640],
  ])('turns in at a narrow door at a speed of %i, from %i', (speed, y) => {
    const field = new Field({ radius: 6, wallTileSize: 32, speed, navigationMode });
    field.wall(14, -60, 14, 6).wall(14, 8, 14, 60);
    field.walk(field.add(400, y), { x: 720, y: 200 }, 12);
  });
});

it('an engaged agent that is pushed along a wall stays in range', () => {
  const field = new Field().wall(-5, 1, 15, 1);
  const [archer, enemy, pusher] = [field.add(100, 25), field.add(50, -60), field.add(70, 20)];
  field.crowd.setAgentsFollow([archer], { entity: field.entity(enemy), range: 70 });
  field.run(1);
  field.crowd.setAgentsMoveVelocity([pusher], { x: 20, y: 10 });
  field.run(4, () => expect(field.state(archer)).toBe('engaged'));
});
