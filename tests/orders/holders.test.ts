import { describe, expect, it, vi } from 'vitest';
import { stateOf } from '../../src/crowd/upkeep.js';
import { CrowdActor } from '../../src/index.js';
import { at, distance, DT, pointOf } from '../actor/support.js';

const POST = { x: 500, y: 0 };

/** Agents 0 and 2 walk, and 1 stands on the post. */
function createCrowd(): CrowdActor {
  const crowd = new CrowdActor();
  crowd.spawnAgents([0, 0, 0, POST.x, POST.y, 0, 0, 40, 0]);
  crowd.simTick(DT);
  return crowd;
}

function isPostTaken(crowd: CrowdActor): boolean {
  const walkers = [0, crowd.getAgentIndex(2)];
  crowd.setAgentsTarget(walkers, POST);
  return walkers.every((_, k) => distance(pointOf(crowd.getAgentTargets(walkers), k), POST) > 29);
}

describe('an order between ticks', () => {
  it.each<[string, (crowd: CrowdActor) => void]>([
    ['let go', (crowd) => crowd.setAgentsHold([1], false)],
    ['ordered away', (crowd) => crowd.setAgentTarget(1, { x: 900, y: 0 })],
    ['teleported', (crowd) => crowd.setAgentsPosition([1], [900, 0, 0])],
    ['made inactive', (crowd) => crowd.setAgentsActive([1], false)],
    ['ignored', (crowd) => crowd.setTeamRule(0, 0, 'ignore')],
    ['removed', (crowd) => (crowd.removeAgent(1), crowd.simTick(0))],
  ])('plans round a new holder, and no longer once that is %s', (_, free) => {
    const crowd = createCrowd();
    expect(isPostTaken(crowd)).toBe(false);
    crowd.setAgentsHold([1], true);
    expect(isPostTaken(crowd)).toBe(true);
    free(crowd);
    expect(isPostTaken(crowd)).toBe(false);
  });

  it('follows a frozen agent from team to team, and goes on alike after a restore', () => {
    const crowd = createCrowd();
    crowd.setTeamRule(0, 1, 'ignore');
    crowd.setAgentSpeed(1, 0);
    expect(isPostTaken(crowd)).toBe(true);
    crowd.setAgentsTeam([1], 1);
    expect(isPostTaken(crowd)).toBe(false);
    crowd.setAgentsTeam([1], 2);
    const copy = CrowdActor.restore(crowd.save());
    expect([crowd, copy].map(isPostTaken)).toEqual([true, true]);
    for (const each of [crowd, copy]) each.simTick(DT);
    expect(copy.hash()).toBe(crowd.hash());
  });

  it('puts its own agents out of a new wall at once, and the others in the next tick', () => {
    const crowd = createCrowd();
    crowd.addObstacle({ minX: -40, minY: -40, maxX: 560, maxY: 40 });
    crowd.setAgentTarget(0, { x: 0, y: 300 });
    expect(crowd.isBlocked(at(crowd, 0))).toBe(false);
    crowd.simTick(DT);
    expect(crowd.isBlocked(at(crowd, 1))).toBe(false);
  });

  it('looks through the crowd no more often in a long loop of holds, edits and orders than in a short one', () => {
    const searchesOf = (count: number): number => {
      const crowd = new CrowdActor();
      crowd.spawnAgentGrid({ x: 0, y: 0 }, count, 1, 40);
      const { kernel } = stateOf(crowd.crowd);
      const findNext = vi.fn(kernel.code.findNext);
      kernel.code = { ...kernel.code, findNext };
      for (let index = 0; index < count; index += 2) {
        crowd.setAgentsHold([index], true);
        crowd.addWallTile(index, -9);
        crowd.setAgentsTarget([1, index + 1], { x: 40 * index, y: 300 });
      }
      return findNext.mock.calls.length;
    };
    expect(searchesOf(200)).toBe(searchesOf(20));
  });
});
