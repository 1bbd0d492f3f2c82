import { describe, expect, it } from 'vitest';
import { Watch } from '../motion/watch.js';

/** Walls close in on an agent, and leave it a pocket that is too small. */
function wedge(exact: boolean, options = {}) {
  const watch = new Watch({ radius: 22, wallTileSize: 32 });
  const { crowd } = watch;
  if (exact) {
    crowd.addWallTile(3, 17);
    crowd.addObstacle({ x: 44, y: 488, radius: 27 });
  }
  watch.add(115.6, exact ? 522 : 528);
  watch.run(1);
  if (exact) crowd.addObstacle({ x: 142, y: 485, radius: 32 }, { exact });
  else watch.wall(2, 15, 4, 15).wall(2, 17, 4, 17).wall(2, 16, 2, 16).wall(4, 16, 4, 16);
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
