import { describe, expect, it } from 'vitest';
import { range } from '../motion/watch.js';
import { Field } from './support.js';

describe('an order ends', () => {
  it('where the way from a slot to its anchor leads through a link', () => {
    const field = new Field().wall(2, -8, 2, 8);
    field.crowd.addLink({ from: { x: 200, y: 0 }, to: { x: 0, y: 0 }, oneWay: true });
    const members = [field.add(-300, 0), field.add(-300, 50)];
    field.crowd.setAgentsTarget(members, { x: 0, y: 0 }, { facing: 0, shape: { offsets: [0, 60, 170, 0] } });
    field.settle(20);
    expect(field.away(1, { x: 0, y: 0 })).toBeLessThan(15);
  });

  it('for one that a fight has left in a pocket, whose only way out a followed agent stands in', () => {
    const field = new Field({ radius: 14 });
    const { crowd } = field;
    const run = (ticks: number) => range(ticks).forEach(() => field.tick(0.1));
    field.wall(-1, -1, 17, -1).wall(-1, 23, 17, 23).wall(-1, 0, -1, 22).wall(17, 0, 17, 22).wall(6, 0, 6, 3);
    field.wall(12, 7, 12, 7).wall(12, 1, 12, 1).wall(5, 9, 5, 9).wall(15, 11, 15, 11);
    crowd.addObstacle({ x: 478, y: 600, radius: 77.5 });
    crowd.addObstacle({ points: [61, 89, 99, 89, 293, 133, 255, 133] });
    crowd.addObstacle({ x: 417, y: 755, width: 89, height: 177 });
    const [xs, ys] = [
      [610, 654, 666, 610, 652.5, 666, 610],
      [426, 444, 444, 494, 486.3, 486, 528],
    ];
    [225, 108, 209, 231, 176, 116, 186].forEach((speed, k) => crowd.setAgentsSpeed([field.add(xs[k], ys[k])], speed));
    crowd.setAgentsTeam(range(7), 1);
    // Two who follow each other drift into the pocket.
    crowd.setAgentsFollow([0, 1, 5, 6], { entity: field.entity(2), distance: 184 });
    crowd.setAgentsFollow(range(6, 1), { entity: field.entity(0), distance: 93 });
    run(73);
    crowd.setAgentsTarget([2, 3, 6], { x: 346, y: 573 });
    run(16);
    crowd.setAgentsSpeed(range(7), 113);
    run(13);
    crowd.setAgentsFollow([0, 1, 2, 3, 4, 6], { entity: field.entity(5), range: 97 });
    run(7);
    crowd.setAgentsApproach([1, 2, 4], { x: 593, y: 551, radius: 62 }, { range: 120, interrupt: true });
    run(41);
    crowd.stopAgents([0, 5]);
    run(600);
    expect(field.count('agentsReachedGoal', 4)).toBe(1);
  });
});
