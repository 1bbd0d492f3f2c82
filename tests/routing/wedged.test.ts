import { describe, expect, it } from 'vitest';
import { Watch } from '../motion/watch.js';

/** Walls close in on an agent, and leave it a pocket that is too small. */
function wedge(exact: boolean, options = {}) {
  const watch = new Watch({ radius: 22, wallTileSize: 32 });
  const { crowd } = watch;
  watch.add(115.6, 528);
  watch.run(1);
  watch.wall(2, 15, 4, 15).wall(2, 17, 4, 17).wall(2, 16, 2, 16);
  crowd.addObstacle({ minX: 128, minY: 512, maxX: 160, maxY: 544 }, { exact });
  watch.run(1);
  crowd.setAgentsTarget([0], { x: 688, y: 81 }, options);
  watch.run(15);
  return watch;
}

describe.each([false, true])('an agent that is wedged in (exact: %s)', (exact) => {
  it('ends its order where it is', () => {
    const watch = wedge(exact);
    expect(watch.events('agentsGoalMoved')).toHaveLength(1);
    expect(watch.events('agentsReachedGoal')).toHaveLength(1);
    expect(watch.place(0).x).toBeLessThan(130);
  });

  it('keeps an order that waits for a way', () => {
    expect(wedge(exact, { onUnreachable: 'wait' }).events('agentsReachedGoal')).toHaveLength(0);
  });
});
